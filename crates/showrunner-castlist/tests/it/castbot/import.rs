use std::time::UNIX_EPOCH;

use showrunner_castlist::{
    CastBotFile, CastlistId, FinishedSwap, NoteKind, Status, SwapEffect, SwapMethod, SwapNumber,
    ViewOptions,
};

use super::{FILE, Guild, import, import_with_members, listed, role, subjects, user};

#[test]
fn the_file_alone_gives_the_castlists_and_says_what_is_missing() {
    let mut guild = Guild::new();
    let report = import(&mut guild, FILE);
    assert_eq!(
        listed(&guild),
        ["Pelican Cay: 2 1 (3)", "First Tribes: 3", "Second Tribes: 6", "Finalists: 4"]
    );
    assert_eq!((guild.season().id().as_str(), guild.season().name()), ("pelican", "Season 7"));
    assert_eq!(guild.season().placement(&user(2)), Some(4));
    assert_eq!(guild.active().order(), [user(4), user(3)]);
    assert_eq!(report.added.len(), 4);

    let finalists =
        guild.view(&"virtual_RmluYWxpc3Rz".into(), &ViewOptions::new(UNIX_EPOCH)).unwrap();
    let section = &finalists.sections[0];
    assert_eq!((section.cards[0].player, section.cards[0].placement), (user(9), Some(2)));
    assert!(!section.is_complete);
    let notes: Vec<_> =
        report.notes.iter().map(|note| format!("{:?}: {note}", note.kind())).collect();
    insta::assert_snapshot!(notes.join("\n"));
}

#[test]
fn the_member_list_seats_the_players() {
    let mut guild = Guild::new();
    let report = import_with_members(&mut guild);
    assert!(report.notes.iter().all(|note| note.kind() != NoteKind::Missing));
    assert!(report.notes.iter().any(|note| note.to_string().contains("several active tribes")));
    let statuses = (1..=5).map(|n| guild.lineup().status(&user(n)));
    assert!(statuses.eq([
        Some(Status::Placed),
        Some(Status::Eliminated),
        Some(Status::Placed),
        Some(Status::Placed),
        None
    ]));
    let archive = guild.archives().next().unwrap();
    assert_eq!(guild.tribes_on(archive)[0].members, Some(vec![&user(1), &user(3)]));

    let view = guild.view(&CastlistId::active(), &ViewOptions::new(UNIX_EPOCH)).unwrap();
    let card = &view.sections[1].cards[0];
    assert_eq!(
        (card.name.as_deref(), card.pronouns.as_deref(), card.age),
        (Some("P1"), Some("they/them"), Some(28))
    );
    assert_eq!(card.local_time.unwrap().to_string(), "05:45 UTC+5:45");
    assert!(
        card.former_tribes
            .iter()
            .map(|former| former.name.as_deref())
            .eq([Some("S1"), Some("Origin")])
    );
}

#[test]
fn the_member_list_can_come_in_a_second_import() {
    let (mut at_once, mut later) = (Guild::new(), Guild::new());
    import_with_members(&mut at_once);
    import(&mut later, FILE);
    assert!(import_with_members(&mut later).changed);
    for castlist in at_once.castlists() {
        let options = ViewOptions::new(UNIX_EPOCH);
        assert_eq!(later.view(castlist.id(), &options), at_once.view(castlist.id(), &options));
    }
}

#[test]
fn importing_again_adds_nothing_even_after_play_has_moved_on() {
    let mut guild = Guild::new();
    import_with_members(&mut guild);
    let again = |guild: &mut Guild| {
        let before = guild.clone();
        let reports = [import(guild, FILE), import_with_members(guild)];
        assert_eq!(*guild, before);
        assert!(reports.iter().all(|report| !report.changed && report.added.is_empty()));
    };
    again(&mut guild);

    guild.delete_castlist(&"virtual_RmluYWxpc3Rz".into()).unwrap();
    guild.bring_back(user(2)).unwrap();
    let effect = SwapEffect::replace("Pre-Merge".parse().unwrap());
    let merge =
        FinishedSwap::new(SwapNumber::new(1), user(99), UNIX_EPOCH, SwapMethod::Manual, effect);
    guild.apply_swap(merge.destinations([role(50)])).unwrap();
    again(&mut guild);

    guild.start_season("Season 8", &"Merge".parse().unwrap(), user(99), UNIX_EPOCH).unwrap();
    again(&mut guild);
}

#[test]
fn a_season_in_play_is_left_alone() {
    let mut guild = Guild::new();
    guild.add_tribe(&CastlistId::active(), role(50)).unwrap();
    guild.place(user(1), role(50)).unwrap();
    let season = guild.season().clone();
    import_with_members(&mut guild);

    assert_eq!(*guild.season(), season);
    assert_eq!(listed(&guild)[0], "Active Castlist: 50");
    assert_eq!(listed(&guild)[4], "Imported Castlist: 2 1 3");
    assert_eq!(guild.placement(Some(&"pelican".into()), &user(2)), Some(4));
    assert!(!import_with_members(&mut guild).changed);
}

#[test]
fn a_name_that_only_looks_like_the_default_is_pointed_out() {
    let mut guild = Guild::new();
    let report = import(&mut guild, &FILE.replace(r#""Finalists""#, r#""Default ""#));
    assert_eq!(listed(&guild)[3], "Default: 4");
    assert_eq!(subjects(&report, NoteKind::Ambiguous), ["Default "]);
}

#[test]
fn a_secret_draft_is_kept_nowhere() {
    let mut guild = Guild::new();
    let report = import_with_members(&mut guild);
    let file = CastBotFile::parse(FILE.as_bytes()).unwrap();
    let everything = format!("{guild:?} {report:?} {file:?}");
    assert!(!everything.contains("Surprise") && !everything.contains(&role(5).to_string()));
}

#[test]
fn importing_again_moves_nobody_back_to_their_role() {
    let mut guild = Guild::new();
    import_with_members(&mut guild);
    guild.place(user(1), role(2)).unwrap();
    assert!(!import_with_members(&mut guild).changed);
}

#[test]
fn tribes_that_a_swap_here_made_are_not_imported_as_another_cast() {
    let mut guild = Guild::new();
    let effect = SwapEffect::replace("Old".parse().unwrap());
    let draw = FinishedSwap::new(SwapNumber::new(1), 9, UNIX_EPOCH, SwapMethod::Manual, effect);
    guild.apply_swap(draw.destinations([role(1), role(2)])).unwrap();
    let report = import(&mut guild, FILE);
    assert_eq!(listed(&guild)[0], "Active Castlist: 1 2");
    assert!(guild.castlists().all(|castlist| castlist.name() != "Imported Castlist"));
    assert!(subjects(&report, NoteKind::Skipped).contains(&"03"));
}
