use std::fmt::Write;
use std::time::Duration;

use showrunner_castlist::{
    PlanStatus, PlanWarning, PlannedEpisode, PlannedSwap, PlannedSwapId, SwapEffect, SwapNumber,
    Trigger,
};

use crate::island::{Guild, HOST, archive_as, at, guild};

fn planned(trigger: Trigger, tribes: &str) -> PlannedSwap<u32, char> {
    PlannedSwap::new(trigger, HOST, tribes.chars(), archive_as("Old", true))
}

fn plan(guild: &mut Guild, trigger: Trigger, tribes: &str) -> PlannedSwapId {
    guild.plan_swap(planned(trigger, tribes)).unwrap()
}

fn due(guild: &Guild, seconds: u64) -> Vec<PlannedSwapId> {
    guild.due_swaps(at(seconds)).collect()
}

fn table(guild: &Guild) -> String {
    let mut table = String::new();
    for row in guild.project(at(0)).episodes {
        let (players, out) = (row.players, row.eliminations);
        writeln!(table, "{}: {players} -{out} {:?} {:?}", row.episode, row.swaps, row.tribes)
            .unwrap();
    }
    table
}

fn warnings(guild: &Guild) -> Vec<String> {
    guild.project(at(0)).warnings.iter().map(PlanWarning::to_string).collect()
}

#[test]
fn swaps_come_due_by_episode_time_or_players_left() {
    let mut guild = guild(&[4, 4]);
    let by_episode = plan(&mut guild, Trigger::Episode(3), "XY");
    let by_time = plan(&mut guild, Trigger::Time(at(60)), "XY");
    let by_players = plan(&mut guild, Trigger::PlayersLeft(6), "M");
    assert_eq!((due(&guild, 59), due(&guild, 60)), (vec![], vec![by_time]));
    assert_eq!(guild.plan().next_time(), Some(at(60)));

    guild.begin_episode(2).unwrap();
    guild.eliminate([1]).unwrap();
    assert!(due(&guild, 0).is_empty());
    guild.eliminate([2, 3]).unwrap();
    assert_eq!(due(&guild, 0), [by_players], "a double elimination may pass the number");
    guild.begin_episode(3).unwrap();
    assert_eq!(due(&guild, 0), [by_episode, by_players]);

    guild.set_plan_status(by_episode, PlanStatus::Started(SwapNumber::new(1))).unwrap();
    guild.set_plan_status(by_time, PlanStatus::Held).unwrap();
    guild.unplan_swap(by_players).unwrap();
    assert_eq!((due(&guild, 60), guild.plan().next_time()), (vec![], None));
}

#[test]
fn a_cast_that_is_still_being_entered_sets_off_no_merge() {
    let mut guild = guild(&[2]);
    plan(&mut guild, Trigger::PlayersLeft(12), "M");
    assert!(due(&guild, 0).is_empty());
}

#[test]
fn a_new_season_has_an_empty_plan_and_reuses_no_id() {
    let mut guild = guild(&[2]);
    let old = plan(&mut guild, Trigger::Episode(9), "M");
    guild.start_season("Next", &"End".parse().unwrap(), HOST, at(0)).unwrap();
    assert_eq!(guild.plan().swaps().len(), 0);
    assert_ne!(plan(&mut guild, Trigger::Episode(9), "M"), old);
}

#[test]
fn a_sound_plan_projects_the_sizes_ahead() {
    let mut guild = guild(&[7, 7]);
    guild.eliminate([1]).unwrap();
    guild.plan_finale(9, 3).unwrap();
    guild.plan_episode(2, PlannedEpisode::new(2)).unwrap();
    guild.plan_episode(7, PlannedEpisode::new(2)).unwrap();
    guild.plan_swap(planned(Trigger::Episode(3), "XYZ").leave_odd_players(true)).unwrap();
    plan(&mut guild, Trigger::PlayersLeft(9), "M");
    guild
        .plan_swap(PlannedSwap::new(Trigger::Episode(7), HOST, ['S', 'T'], SwapEffect::Split))
        .unwrap();

    assert_eq!(warnings(&guild), [""; 0]);
    insta::assert_snapshot!(table(&guild), @r"
    1: 13 -0 [] [('A', 6..=6), ('B', 7..=7)]
    2: 13 -2 [] [('A', 6..=6), ('B', 7..=7)]
    3: 11 -1 [PlannedSwapId(1)] [('X', 3..=3), ('Y', 3..=3), ('Z', 3..=3)]
    4: 10 -1 [] [('X', 2..=3), ('Y', 2..=3), ('Z', 2..=3)]
    5: 9 -1 [PlannedSwapId(2)] [('M', 9..=9)]
    6: 8 -1 [] [('M', 8..=8)]
    7: 7 -2 [PlannedSwapId(3)] [('S', 3..=4), ('T', 3..=4)]
    8: 5 -1 [] [('M', 5..=5)]
    9: 4 -1 [] [('M', 4..=4)]
    ");
}

#[test]
fn a_timed_swap_falls_in_the_episode_that_the_dates_give() {
    let mut guild = guild(&[4, 4]);
    for episode in 2..=4 {
        guild
            .plan_episode(episode, PlannedEpisode::new(1).starts_at(at(u64::from(episode) * 100)))
            .unwrap();
    }
    let ids = [0, 350, 400, 450].map(|seconds| plan(&mut guild, Trigger::Time(at(seconds)), "XY"));
    let projection = guild.project(at(0));
    let swaps: Vec<_> = projection.episodes.iter().take(4).map(|row| row.swaps.clone()).collect();
    assert_eq!(swaps, [vec![ids[0]], vec![], vec![ids[1]], vec![ids[2]]]);
    assert_eq!(projection.undated, [ids[3]]);
}

#[test]
fn a_plan_that_cannot_work_is_warned_of() {
    let mut guild = guild(&[3, 3]);
    guild.plan_finale(5, 2).unwrap();
    plan(&mut guild, Trigger::Episode(2), "XY");
    plan(&mut guild, Trigger::PlayersLeft(5), "M");
    plan(&mut guild, Trigger::Episode(4), "WXYZ");
    plan(&mut guild, Trigger::Episode(6), "M");
    insta::assert_snapshot!(warnings(&guild).join("\n"), @r"
    planned swaps 1 and 2 are due together; move or drop one
    planned swap 3 makes 4 tribes, but the players left will number 3; plan it earlier, or with fewer tribes
    episode 5 would leave too few finalists; plan fewer eliminations or episodes
    the season ends before planned swap 4 is due; plan it earlier
    ");

    guild.plan_finale(1, 2).unwrap();
    assert_eq!(guild.project(at(0)).warnings[0], PlanWarning::TooFewEliminations(5));
}

#[test]
fn a_planned_swap_reads_back_with_its_time_in_whole_milliseconds() {
    let mut guild = guild(&[2]);
    let time = Trigger::Time(at(60) + Duration::from_micros(900));
    let id = guild.plan_swap(planned(time, "XY").template("Even")).unwrap();
    let (swap, status) = guild.plan().swap(id).unwrap();
    assert_eq!((swap.template.as_deref(), status), (Some("Even"), PlanStatus::Waiting));
    assert_eq!(swap.trigger, Trigger::Time(at(60)));
}

#[test]
fn a_projection_puts_a_swap_in_the_episode_when_it_would_come_due() {
    // The trigger, who is out already, the eliminations planned for episode 1, and the episode.
    let cases = [
        (Trigger::PlayersLeft(12), None, 1, 2),
        (Trigger::PlayersLeft(12), None, 0, 3),
        (Trigger::PlayersLeft(12), Some(1), 1, 1),
        (Trigger::Time(at(0)), None, 1, 1),
    ];
    for (trigger, out, eliminations, episode) in cases {
        let mut guild = guild(&[3, 3]);
        guild.eliminate(out).unwrap();
        guild.plan_episode(1, PlannedEpisode::new(eliminations)).unwrap();
        let id = plan(&mut guild, trigger, "M");
        assert_eq!(guild.project(at(0)).episodes[episode - 1].swaps, [id], "{trigger:?}");
    }
}

#[test]
fn a_split_may_follow_a_swap_in_one_episode_but_not_another_split() {
    for (first, clashes) in [(archive_as("Old", true), 0), (SwapEffect::Split, 1)] {
        // One player for each tribe is enough.
        let mut guild = guild(&[2]);
        for effect in [first, SwapEffect::Split] {
            guild
                .plan_swap(PlannedSwap::new(Trigger::Episode(1), HOST, ['X', 'Y'], effect))
                .unwrap();
        }
        assert_eq!(warnings(&guild).len(), clashes);
    }
}
