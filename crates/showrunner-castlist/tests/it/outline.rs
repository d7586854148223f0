//! A season planned from a few answers, and traits for many players.

use std::time::{Duration, UNIX_EPOCH};

use showrunner_castlist::{CastlistError, Castlists, Outline, PlanWarning, PlannedEpisode};

type Guild = Castlists<u64, u64>;

const DAY: Duration = Duration::from_hours(24);

fn outline(cast: usize, swaps: usize, finalists: usize) -> Outline {
    let mut outline = Outline::new(cast);
    (outline.swaps, outline.finalists) = (swaps, finalists);
    outline
}

#[test]
fn every_outline_that_is_accepted_projects_to_its_finalists_with_no_warning() {
    let mut accepted = 0;
    for (cast, swaps, finalists) in
        (1..=30).flat_map(|c| (0..16).map(move |n| (c, n / 4, n % 4 + 1)))
    {
        let mut guild = Guild::new();
        if guild.plan_season(outline(cast, swaps, finalists)).is_err() {
            assert_eq!(guild, Guild::new());
            continue;
        }
        accepted += 1;
        let (projection, mut turns) = (guild.project(UNIX_EPOCH), guild.plan().swap_episodes());
        assert_eq!(projection.warnings, []);
        let ends = [projection.episodes.first(), projection.episodes.last()];
        assert_eq!(ends.map(|it| it.unwrap().players), [cast, finalists]);
        turns.extend(guild.plan().merge_episode());
        assert!(turns.len() == swaps + 1 && turns.is_sorted_by(|a, b| a < b), "{turns:?}");
        assert!(swaps == 0 || turns[0] > 1);
    }
    assert!(accepted > 350, "{accepted}");
}

#[test]
fn planning_again_keeps_what_was_changed_and_follows_the_real_cast() {
    let mut guild = Guild::new();
    guild.plan_season(outline(18, 1, 3)).unwrap();
    guild.plan_episode(3, PlannedEpisode::new(2)).unwrap();
    guild.date_episodes(1, (0..).map(|n| UNIX_EPOCH + 2 * n * DAY)).unwrap();
    assert_eq!(guild.project(UNIX_EPOCH).warnings, [PlanWarning::TooManyEliminations(15)]);
    guild.plan_season(outline(18, 1, 3)).unwrap();
    assert_eq!((guild.plan().last_episode(), guild.plan().merge_episode()), (Some(15), Some(7)));
    assert_eq!(guild.plan().episode(16).starts_at, None);

    (1..=20).try_for_each(|player| guild.add_player(player)).unwrap();
    guild.eliminate([1]).unwrap();
    guild.begin_episode(2).unwrap();
    guild.eliminate([2]).unwrap();
    guild.plan_season(outline(18, 1, 3)).unwrap();
    assert_eq!(
        (guild.plan().last_episode(), guild.project(UNIX_EPOCH).warnings),
        (Some(17), vec![])
    );
    assert_eq!(guild.plan().episode(17).starts_at, Some(UNIX_EPOCH + 32 * DAY));
}

#[test]
fn numbers_that_cannot_work_are_refused_by_name() {
    let refusal = |outline| Guild::new().plan_season(outline).unwrap_err().to_string();
    assert!(refusal(outline(18, 7, 3)).contains("swaps before the merge; the limit is 6"));
    assert!(refusal(outline(2, 0, 3)).contains("finalists; the limit is 2"));
    assert!(refusal(outline(5000, 0, 3)).contains("episodes"));
    assert!(refusal(outline(usize::MAX, 0, 3)).contains("players"));
}

const STORED: &str = include_str!("../fixtures/castlists-outline-2.json");

#[test]
fn an_outline_is_stored_in_format_2_and_checked_when_loaded() {
    let mut guild = Guild::new();
    guild.plan_season(outline(7, 1, 3)).unwrap();
    assert_eq!(serde_json::to_string(&guild).unwrap(), STORED.trim_end());
    assert_eq!(serde_json::from_str::<Guild>(STORED).unwrap(), guild);
    let damaged = STORED.replace(r#""merge_episode":3"#, r#""merge_episode":0"#);
    assert!(serde_json::from_str::<Guild>(&damaged).is_err());
}

#[test]
fn a_trait_goes_to_all_who_are_named_or_to_none() {
    let mut guild = Guild::new();
    (1..=2).try_for_each(|player| guild.add_player(player)).unwrap();
    let before = guild.clone();
    assert_eq!(guild.set_strength(&[1, 9], Some(7.0)), Err(CastlistError::UnknownPlayer(9)));
    assert!(guild.set_category(&[1], "gender", Some(" ")).is_err());
    assert_eq!(guild, before);
    guild.set_category(&[1, 2], "gender", Some(" F ")).unwrap();
    assert_eq!(guild.profile(&2).unwrap().categories["gender"], "F");
    guild.set_category(&[1, 2], "gender", None).unwrap();
    assert_eq!(guild, before);
}

#[test]
fn planning_again_keeps_an_episode_in_which_nobody_goes_out() {
    let mut guild = Guild::new();
    guild.plan_season(outline(18, 1, 3)).unwrap();
    guild.plan_episode(3, PlannedEpisode::new(0)).unwrap();
    guild.plan_season(outline(18, 1, 3)).unwrap();
    let out = [3, 16].map(|episode| guild.plan().episode(episode).eliminations);
    assert_eq!((out, guild.plan().last_episode()), ([0, 1], Some(17)));
}
