//! Slips, the jury and the finale.

use showrunner_castlist::{CastlistError, DEFAULT_UNDO_WINDOW, SwapNumber};

use crate::island::{Guild, HOST, active, at, guild, refused, swap};

fn reloaded(guild: &Guild) -> Guild {
    serde_json::from_str(&serde_json::to_string(guild).unwrap()).unwrap()
}

fn length(guild: &Guild) -> usize {
    guild.season().history().len()
}

#[test]
fn a_retracted_elimination_is_in_the_history_and_nowhere_else() {
    let before = guild(&[2, 2]);
    let (mut guild, from) = (before.clone(), length(&before));
    guild.eliminate([1]).unwrap();
    guild.set_juror(1, true).unwrap();
    guild.retract(from..from + 2).unwrap();

    let (season, clean) = (guild.season(), before.season());
    assert_eq!((season.lineup(), season.story()), (clean.lineup(), clean.history()));
    assert_eq!((season.paths(), season.as_of(1)), (clean.paths(), clean.as_of(1)));
    assert_eq!((length(&guild), guild.stored_format()), (from + 3, 2));
    refused(&guild, |it| it.retract(from..from + 2));

    guild.eliminate([2]).unwrap();
    assert_eq!(guild.season().placement(&2), Some(4));
    assert_eq!(reloaded(&guild), guild);
}

#[test]
fn only_a_draw_that_came_to_nothing_may_follow_what_is_retracted() {
    let mut guild = guild(&[2, 2]);
    let slip = length(&guild);
    guild.eliminate([1]).unwrap();
    swap(&mut guild, 1, "CD");
    for entries in [slip..slip + 1, slip + 1..slip + 2, slip..99] {
        assert_eq!(refused(&guild, |it| it.retract(entries)), CastlistError::NothingToRetract);
    }
    guild.undo_swap(SwapNumber::new(1), HOST, DEFAULT_UNDO_WINDOW, at(1)).unwrap();
    guild.retract(slip..slip + 1).unwrap();
    assert_eq!((active(&guild), guild.lineup().players_left()), ("A[1, 2] B[3, 4]".into(), 4));
    assert_eq!(guild.season().story().len(), slip + 2, "the swap and its undo still show");
    assert_eq!(reloaded(&guild), guild);
}

#[test]
fn an_edit_to_tribes_that_were_then_undone_stands() {
    let mut guild = guild(&[2, 2]);
    swap(&mut guild, 1, "CD");
    let slip = length(&guild);
    guild.eliminate([1]).unwrap();
    guild.undo_swap(SwapNumber::new(1), HOST, DEFAULT_UNDO_WINDOW, at(1)).unwrap();
    refused(&guild, |it| it.retract(slip..slip + 1));
}

#[test]
fn an_episode_goes_back_with_what_happened_in_it() {
    let mut guild = guild(&[2, 2]);
    guild.begin_episode(22).unwrap();
    guild.correct_episode(21).unwrap();
    assert_eq!(guild.stored_format(), 1, "nothing had happened in it");
    guild.eliminate([1]).unwrap();
    guild.correct_episode(2).unwrap();
    assert_eq!(guild.season().path(&1)[0].until, Some(2));
    assert_eq!(reloaded(&guild), guild);
    refused(&guild, |it| it.correct_episode(0));

    let correction = length(&guild) - 1..length(&guild);
    refused(&guild, |it| it.retract(correction.clone()));
    guild.begin_episode(21).unwrap();
    guild.retract(correction).unwrap();
    assert_eq!(guild.season().path(&1)[0].until, Some(21));
}

#[test]
fn a_finale_has_ties_and_a_second_one_replaces_it() {
    let mut guild = guild(&[5]);
    guild.eliminate([5]).unwrap();
    let places = |guild: &Guild| [1, 2, 3, 4, 5].map(|it| guild.season().placement(&it).unwrap());
    for ranks in [vec![], vec![vec![5]], vec![vec![1], vec![1]], vec![vec![9]]] {
        refused(&guild, |it| it.crown(ranks));
    }
    guild.crown(vec![vec![2, 3], vec![1]]).unwrap();
    assert_eq!((places(&guild), guild.season().winners()), ([3, 1, 1, 4, 5], vec![&2, &3]));
    guild.crown(vec![vec![4]]).unwrap();
    assert_eq!(places(&guild), [2, 2, 2, 1, 5]);
}

#[test]
fn a_juror_is_out_and_a_replacement_is_new() {
    let mut guild = guild(&[2, 2]);
    assert_eq!(refused(&guild, |it| it.set_juror(1, true)), CastlistError::NotEliminated(1));
    guild.eliminate([1]).unwrap();
    guild.set_juror(1, true).unwrap();
    for (leaving, joining) in [(1, 7), (2, 3), (8, 7)] {
        refused(&guild, |it| it.replace_player(leaving, joining));
    }
    guild.replace_player(3, 7).unwrap();
    assert_eq!(active(&guild), "A[1, 2] B[4, 7]");
    guild.bring_back(1).unwrap();
    assert_eq!(guild.season().jury().count(), 0);
}

const STORED: &str = include_str!("../fixtures/castlists-corrected-2.json");

#[test]
fn the_corrected_format_is_pinned() {
    let guild: Guild = serde_json::from_str(STORED).unwrap();
    assert_eq!(serde_json::to_string(&guild).unwrap(), STORED.trim_end());
    assert_eq!((guild.season().winners(), guild.season().jury().collect()), (vec![&1], vec![&3]));

    for range in [r#""from":4,"to":3"#, r#""from":3,"to":9"#, r#""from":0,"to":1"#] {
        let damaged = STORED.replace(r#""from":3,"to":4"#, range);
        let error = serde_json::from_str::<Guild>(&damaged).unwrap_err().to_string();
        assert!(error.contains("impossible entry"), "{error}");
    }
}

#[test]
fn seating_a_juror_twice_records_it_once_and_a_player_in_the_game_is_refused() {
    let mut guild = guild(&[3]);
    guild.eliminate([1]).unwrap();
    guild.set_juror(1, true).unwrap();
    let once = guild.clone();
    guild.set_juror(1, true).unwrap();
    assert_eq!(guild, once);
    assert!(guild.set_juror(2, false).is_err());
}
