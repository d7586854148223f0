use showrunner_castlist::{
    ArchiveName, CastlistId, Conflict, DEFAULT_UNDO_WINDOW, LeftOut, MAX_PLAYERS, MAX_TRIBES,
    Member, PlanStatus, PlannedSwap, PlannedSwapId, Profile, SwapNumber, Tribe, Trigger, UndoError,
};

use crate::island::{Guild, HOST, archive_as, at, deal, guild, refused, swap};

#[test]
fn refused_edits_say_what_to_do_and_change_nothing() {
    let mut guild = guild(&[2, 2]);
    guild.eliminate([4]).unwrap();
    guild.begin_episode(3).unwrap();
    let planned = |trigger| PlannedSwap::new(trigger, HOST, ['X'], archive_as("Old", true));
    let started = guild.plan_swap(planned(Trigger::Episode(3))).unwrap();
    guild.set_plan_status(started, PlanStatus::Started(SwapNumber::new(1))).unwrap();
    let (guild, active) = (&guild, &CastlistId::active());
    let drawn = || deal(guild, 1, "XY", archive_as("Old", true));

    let errors = [
        refused(guild, |guild| guild.eliminate([1, 50])),
        refused(guild, |guild| guild.eliminate([1, 1])),
        refused(guild, |guild| guild.eliminate(0..)),
        refused(guild, |guild| guild.place(4, 'A')),
        refused(guild, |guild| guild.place(50, 'Z')),
        refused(guild, |guild| guild.add_player(1)),
        refused(guild, |guild| guild.bring_back(1)),
        refused(guild, |guild| guild.add_tribe(active, 'A')),
        refused(guild, |guild| guild.set_members('A', [1])),
        refused(guild, |guild| guild.delete_castlist(active)),
        refused(guild, |guild| guild.delete_castlist(&"gone".into())),
        refused(guild, |guild| guild.create_castlist("\u{200b} ", HOST, at(0))),
        refused(guild, |guild| guild.rename_castlist(active, &"x".repeat(101))),
        refused(guild, |guild| guild.set_order(active, [1, 2, 1])),
        refused(guild, |guild| guild.set_placement(Some(&"gone".into()), 1, Some(1))),
        refused(guild, |guild| guild.set_placement(None, 1, Some(0))),
        refused(guild, |guild| guild.set_profile(1, Profile::new().utc_offset_minutes(i16::MIN))),
        refused(guild, |guild| guild.set_tribe('A', Tribe::new().color(0x0100_0000))),
        refused(guild, |guild| guild.begin_episode(2)),
        refused(guild, Guild::end_split),
        refused(guild, |guild| guild.apply_swap(drawn().destinations([]))),
        refused(guild, |guild| guild.apply_swap(drawn().destinations(['X', 'Y', 'X']))),
        refused(guild, |guild| guild.apply_swap(drawn().destinations(['X']))),
        refused(guild, |guild| guild.apply_swap(drawn().unplaced([2]))),
        refused(guild, |guild| guild.participants(&[], &[50])),
        refused(guild, |guild| guild.sync(&[Member::new(1, ['B']), Member::new(1, [])])),
        refused(guild, |guild| guild.plan_swap(planned(Trigger::Episode(2)))),
        refused(guild, |guild| guild.plan_swap(planned(Trigger::PlayersLeft(0)))),
        refused(guild, |guild| guild.plan_finale(u32::MAX, 3)),
        refused(guild, |guild| guild.unplan_swap(PlannedSwapId::new(8))),
        refused(guild, |guild| guild.set_plan_status(started, PlanStatus::Waiting)),
    ];
    insta::assert_snapshot!(errors.map(|error| error.to_string()).join("\n"));
}

#[test]
fn refused_undos_say_why() {
    let mut guild = guild(&[7]);
    let undo = |guild: &Guild, number, seconds| {
        refused(guild, |guild| guild.undo_swap(number, HOST, DEFAULT_UNDO_WINDOW, at(seconds)))
            .to_string()
    };
    let mut errors = vec![undo(&guild, SwapNumber::new(1), 0)];
    swap(&mut guild, 2, "X");
    errors.extend([undo(&guild, SwapNumber::new(1), 0), undo(&guild, SwapNumber::new(2), 342)]);
    guild.add_tribe(&CastlistId::active(), 'Y').unwrap();
    (1..=7).for_each(|player| guild.place(player, 'Y').unwrap());
    errors.push(undo(&guild, SwapNumber::new(2), 0));
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn an_archives_name_has_1_to_50_characters() {
    assert_eq!(
        ArchiveName::new(format!(" {} ", "🔥".repeat(50))).unwrap().as_str(),
        "🔥".repeat(50)
    );
    assert_eq!(ArchiveName::new(" Pre-Merge").unwrap().to_string(), "Pre-Merge");
    assert!(ArchiveName::new("\u{7}").is_err());
    let errors = ["", "\n\u{feff}", &"é".repeat(51)]
        .map(|name| ArchiveName::new(name).unwrap_err().to_string());
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn the_limits_can_be_reached_but_not_passed() {
    let mut guild = guild(&[MAX_PLAYERS]);
    ('\u{100}'..)
        .take(MAX_TRIBES - 1)
        .for_each(|tribe| guild.add_tribe(&CastlistId::active(), tribe).unwrap());
    let errors = [guild.place(0, 'A'), guild.add_tribe(&CastlistId::active(), 'B')];
    assert_eq!(
        errors.map(|result| result.unwrap_err().to_string()),
        [
            "there are too many players; the limit is 100000",
            "there are too many tribes; the limit is 1000"
        ]
    );
}

#[test]
fn five_conflicts_are_all_named() {
    let text = UndoError::<u32, _>::Conflicts("VWXYZ".chars().map(Conflict::TribeAdded).collect());
    assert!(text.to_string().ends_with("tribe Z was added; reverse those first"));
}

#[test]
fn a_reason_for_being_left_out_follows_the_players_name() {
    for (reason, text) in [
        (LeftOut::Eliminated, "Bo has been eliminated"),
        (LeftOut::SeveralTribes(vec!['A', 'B']), "Bo holds the roles of 2 tribes"),
    ] {
        assert_eq!(format!("Bo {reason}"), text);
    }
}
