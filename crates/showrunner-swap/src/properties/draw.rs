//! Draws under rules, held against trying every allocation.

use std::collections::BTreeSet;
use std::fmt::Debug;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;

use crate::draw::transfer::{Transfer, TransferKind};
use crate::{
    Castaway, Chance, Draw, DrawError, DrawSetup, Forced, Format, OddPlayers, Plan, Rule, SwapSetup,
};

/// The most placings that the brute-force properties will try.
const MOST_PLACINGS: usize = 2_000_000;

/// Rules of every kind that needs no strengths, about players `0..players`, tribes `0..tribes`, and
/// the categories `"a"` and `"b"` with values `"0"` to `"2"`.
pub fn rules(players: u32, tribes: u8) -> impl Strategy<Value = Rule<u32, u8>> {
    let category = || prop_oneof![Just("a"), Just("b")];
    let everyone: Vec<u32> = (0..players.max(3)).collect();
    let group = || prop_oneof![3 => subsequence(everyone.clone(), 2), 1 => subsequence(everyone.clone(), 3)];
    prop_oneof![
        3 => category().prop_map(Rule::spread),
        1 => category().prop_map(|category| Rule::spread_with_slack(category, 1)),
        2 => (category(), 0..3_u8, 0..2_usize, 1..3_usize).prop_map(|(category, value, min, max)| {
            Rule::bounds(category, value.to_string(), min..=max)
        }),
        2 => category().prop_map(Rule::nobody_alone),
        4 => group().prop_map(Rule::apart),
        2 => group().prop_map(Rule::together),
        2 => (0..players.max(1), 0..tribes.max(1)).prop_map(|(p, t)| Rule::pin(p, t)),
    ]
}

/// Checked draws small enough for brute force: up to 9 players and 4 tribes, with any rules, sizes
/// and strengths. Some are impossible.
pub fn small_draws() -> impl Strategy<Value = Draw<u32, u8>> {
    let shape = prop_oneof![1 => Just(1_u8), 4 => 2..=3_u8, 1 => Just(4_u8)]
        .prop_flat_map(|tribes| (Just(tribes), 4..=if tribes == 4 { 7 } else { 9_u32 }));
    let parts = shape.prop_flat_map(|(tribes, players)| {
        let cast = vec((0..2_u8, 0..3_u8, 0..50_u8), players as usize);
        let sizes = vec(proptest::option::weighted(0.25, 1..4_usize), usize::from(tribes));
        let odd = prop_oneof![2 => Just(OddPlayers::DrawnIn), 1 => Just(OddPlayers::LeftOver)];
        (cast, sizes, odd, vec(rules(players, tribes), 0..5))
    });
    parts.prop_filter_map("the setup has problems", |(cast, sizes, odd_players, rules)| {
        let players = || (0..).zip(&cast);
        let tribes = || (0..).zip(&sizes);
        DrawSetup::new(players().map(|(id, _)| id), tribes().map(|(id, _)| id))
            .sizes(tribes().filter_map(|(id, &size)| Some((id, size?))))
            .category("a", players().map(|(id, player)| (id, player.0.to_string())))
            .category("b", players().map(|(id, player)| (id, player.1.to_string())))
            .strengths(players().map(|(id, player)| (id, player.2.into())))
            .odd_players(odd_players)
            .rules(rules)
            .check()
            .ok()
    })
}

/// The draws of swaps small enough for brute force: expansions, drawn trades and others, with
/// rules about strength and several values in a category. Some are impossible.
pub fn small_swap_draws() -> impl Strategy<Value = Draw<u32, u8>> {
    let format = prop_oneof![
        3 => Just(Format::Random),
        1 => Just(Format::Exile),
        3 => Just(Format::Expansion),
        3 => (1..3_usize).prop_map(Format::DrawnTrade),
    ];
    let parts = (2..=4_u8, 4..=8_u32, format).prop_flat_map(|(tribes, players, format)| {
        let players = players.min(10 - u32::from(tribes));
        let homes = if format == Format::Expansion { 1..tribes } else { tribes..tribes + 1 };
        let cast = homes.prop_flat_map(move |homes| {
            let home = proptest::option::weighted(0.9, 0..homes);
            let roles = subsequence(vec!["0", "1", "2"], 0..=2);
            vec((home, 0..2_u8, roles, -4..12_i8), players as usize)
        });
        let rule = prop_oneof![
            4 => rules(players, tribes),
            2 => (0..16_u8).prop_map(|quarters| Rule::mean_gap(f64::from(quarters) / 4.0)),
            1 => (1..3_usize).prop_map(Rule::spread_extremes),
        ];
        let order = Just((0..tribes).collect::<Vec<_>>()).prop_shuffle();
        (order, cast, Just(format), vec(rule, 0..4))
    });
    parts.prop_filter_map("the setup has problems", |(tribes, cast, format, rules)| {
        let cast = (0..).zip(cast).map(|(id, (home, a, roles, halves))| {
            let player = Castaway::new(id).category("a", a.to_string()).several("b", roles);
            home.into_iter().fold(player.strength(f64::from(halves) / 2.0), Castaway::tribe)
        });
        let swap = SwapSetup::new(tribes).players(cast).format(format).rules(rules).check().ok()?;
        swap.as_draw().cloned()
    })
}

/// The plan seats everyone once, in tribes of the draw's sizes, and obeys every rule.
///
/// # Errors
///
/// Fails the test case if that is not so.
pub fn plan_obeys_the_rules<P: Clone + Ord + Debug, T: Clone + Ord + Debug>(
    draw: &Draw<P, T>,
    plan: &Plan<P, T>,
) -> Result<(), TestCaseError> {
    prop_assert_eq!(plan.tribes(), draw.tribes());
    let (players, seats) = seats_of(plan);
    prop_assert_eq!(players, draw.players().iter().collect::<Vec<_>>());
    prop_assert!(has_the_sizes(draw, &seats), "the sizes are wrong in {seats:?}");
    prop_assert!(follows(draw, draw.transfer().as_ref(), &seats), "{seats:?} breaks the format");
    prop_assert_eq!(draw.broken_rules(&seats).next(), None);
    Ok(())
}

/// The count and all the odds equal those found by trying every allocation.
///
/// # Errors
///
/// Fails the test case if that is not so, and rejects it if there are too many to try.
pub fn odds_match_brute_force<P: Clone + Ord + Debug, T: Clone + Ord + Debug>(
    draw: &Draw<P, T>,
) -> Result<(), TestCaseError> {
    let valid = brute_force(draw)?;
    prop_assert!(draw.some_allocation().map_or(valid.is_empty(), |seats| valid.contains(&seats)));
    let odds = match draw.allocations().and_then(|all| all.odds()) {
        Err(DrawError::Impossible(_)) if valid.is_empty() => return Ok(()),
        odds => odds.map_err(|error| TestCaseError::fail(format!("{error:?}")))?,
    };
    let ways =
        |holds: &dyn Fn(&Seats) -> bool| Some(valid.iter().filter(|s| holds(s)).count() as u128);
    let claimed = |chance: Option<Chance>| chance?.favourable().to_u128();
    prop_assert_eq!(odds.count().to_u128(), ways(&|_| true));
    let mut forced_pairs = Vec::new();
    for (a, player) in draw.players().iter().enumerate() {
        prop_assert_eq!(claimed(odds.left_over(player)), ways(&|seats| seats[a].is_none()));
        for (t, tribe) in draw.tribes().iter().enumerate() {
            prop_assert_eq!(claimed(odds.on_tribe(player, tribe)), ways(&|s| s[a] == Some(t)));
        }
        for (b, other) in draw.players().iter().enumerate() {
            let together = ways(&|seats| seats[a].is_some() && seats[a] == seats[b]);
            prop_assert_eq!(claimed(odds.together(player, other)), together);
            if a < b && together == Some(0) {
                forced_pairs.push(Forced::Apart(player.clone(), other.clone()));
            } else if a < b && together == Some(valid.len() as u128) {
                forced_pairs.push(Forced::Together(player.clone(), other.clone()));
            }
        }
    }
    let is_pair = |fact: &Forced<P, T>| matches!(fact, Forced::Apart(..) | Forced::Together(..));
    prop_assert_eq!(odds.forced().filter(is_pair).collect::<Vec<_>>(), forced_pairs);
    Ok(())
}

/// A uniform draw picks a rank below the count. The ranks give each valid allocation exactly once.
///
/// # Errors
///
/// Fails the test case if that is not so, and rejects it if there are too many to try.
pub fn ranks_give_each_allocation_once<P: Clone + Ord + Debug, T: Clone + Ord + Debug>(
    draw: &Draw<P, T>,
) -> Result<(), TestCaseError> {
    let mut valid = brute_force(draw)?;
    let mut ranked = draw.every_rank().unwrap_or_default();
    valid.sort_unstable();
    ranked.sort_unstable();
    prop_assert_eq!(ranked, valid);
    Ok(())
}

/// If the draw is impossible, so are the rules that it blames, and not once any of them is removed.
///
/// # Errors
///
/// Fails the test case if that is not so, and rejects it if there are too many allocations to try.
pub fn conflict_is_minimal<P: Clone + Ord + Debug, T: Clone + Ord + Debug>(
    draw: &Draw<P, T>,
) -> Result<(), TestCaseError> {
    let Err(DrawError::Impossible(conflict)) = draw.prepare() else { return Ok(()) };
    prop_assert!(conflict.is_minimal());
    let mut only_culprit = BTreeSet::new();
    for seats in placings(draw)? {
        let mut broken = draw.broken_rules(&seats).filter(|rule| conflict.rules().contains(rule));
        match (broken.next(), broken.next()) {
            (None, _) => prop_assert!(false, "{seats:?} obeys {conflict:?}"),
            (Some(rule), None) => only_culprit.extend([rule.clone()]),
            (Some(_), Some(_)) => {}
        }
    }
    prop_assert_eq!(only_culprit.into_iter().collect::<Vec<_>>(), conflict.rules());
    Ok(())
}

/// Balancing obeys the rules, reports the gap that it reached, and no allocation has a narrower one.
///
/// # Errors
///
/// Fails the test case if that is not so, and rejects it if there are too many allocations to try.
pub fn balance_matches_brute_force<P: Clone + Ord + Debug, T: Clone + Ord + Debug>(
    draw: &Draw<P, T>,
    rng: &mut (impl rand::Rng + ?Sized),
) -> Result<(), TestCaseError> {
    let strengths = draw.to_setup().strengths;
    let gap = |seats: &Seats| {
        let means = (0..draw.tribes().len()).map(|tribe| {
            let members = strengths.iter().zip(seats).filter(|(_, seat)| **seat == Some(tribe));
            let (sum, size) = members.fold((0.0, 0.0), |(sum, n), (row, _)| (sum + row.1, n + 1.0));
            sum / size
        });
        means.clone().fold(f64::MIN, f64::max) - means.fold(f64::MAX, f64::min)
    };
    let narrowest = brute_force(draw)?.iter().map(gap).reduce(f64::min);
    let (balanced, narrowest) = match (draw.balance(rng), narrowest) {
        (Err(DrawError::Impossible(_)), None) => return Ok(()),
        (Ok(balanced), Some(narrowest)) => (balanced, narrowest),
        other => return Err(TestCaseError::fail(format!("{other:?}"))),
    };
    plan_obeys_the_rules(draw, &balanced.plan)?;
    let rounding = 1e-9 * strengths.iter().map(|row| row.1.abs()).fold(0.0, f64::max);
    prop_assert!(balanced.is_optimal && !balanced.plan.is_uniform());
    prop_assert!((balanced.gap - gap(&seats_of(&balanced.plan).1)).abs() <= rounding);
    prop_assert!((balanced.gap - narrowest).abs() <= rounding, "{balanced:?}, not {narrowest}");
    Ok(())
}

/// Each player's index into the draw's tribes, or none for a leftover.
type Seats = Vec<Option<usize>>;

/// In order of id.
fn seats_of<P: Ord, T>(plan: &Plan<P, T>) -> (Vec<&P>, Seats) {
    let mut entries: Vec<_> = plan.entries().collect();
    entries.sort_unstable();
    entries.into_iter().unzip()
}

fn has_the_sizes<P, T>(draw: &Draw<P, T>, seats: &Seats) -> bool {
    let holds = |place| seats.iter().filter(|&&seat| seat == place).count();
    holds(None) == draw.leftover_count()
        && draw.sizes().enumerate().all(|(tribe, (_, size))| size.contains(&holds(Some(tribe))))
}

/// In an expansion only new tribes take anyone in. In a trade each tribe passes its share on.
fn follows<P: Ord, T: Ord>(
    draw: &Draw<P, T>,
    transfer: Option<&Transfer<P, T>>,
    seats: &Seats,
) -> bool {
    let Some(Transfer { kind, homes }) = transfer else { return true };
    let home = |player: &P| {
        let (_, home) = homes.iter().find(|(who, _)| who == player)?;
        draw.tribes().iter().position(|tribe| tribe == home)
    };
    let moves = draw.players().iter().map(home).zip(seats.iter().copied());
    let mut moves: Vec<_> = moves.filter(|(from, to)| from != to).collect();
    moves.sort_unstable();
    let tribes = draw.tribes();
    match *kind {
        TransferKind::Expansion => {
            let is_new = |to: usize| homes.iter().all(|(_, home)| *home != tribes[to]);
            moves.iter().all(|(_, to)| to.is_some_and(is_new))
        }
        TransferKind::DrawnTrade(each) => {
            let passed = |from| vec![(Some(from), Some((from + 1) % tribes.len())); each];
            moves.into_iter().eq((0..tribes.len()).flat_map(passed))
        }
    }
}

fn brute_force<P: Clone + Ord, T: Clone + Ord>(
    draw: &Draw<P, T>,
) -> Result<Vec<Seats>, TestCaseError> {
    let mut placings = placings(draw)?;
    placings.retain(|seats| draw.broken_rules(seats).next().is_none());
    Ok(placings)
}

/// Every way to fill the seats that the format allows, whatever the rules.
pub(crate) fn placings<P: Clone + Ord, T: Clone + Ord>(
    draw: &Draw<P, T>,
) -> Result<Vec<Seats>, TestCaseError> {
    let tribes = draw.sizes().enumerate().map(|(tribe, (_, size))| (Some(tribe), *size.end()));
    let places: Vec<_> = tribes.chain([(None, draw.leftover_count())]).collect();
    let mut placings = vec![Seats::new()];
    for _ in draw.players() {
        let mut longer = Vec::new();
        for seats in &placings {
            for &(place, most) in &places {
                if seats.iter().filter(|&&seat| seat == place).count() < most {
                    longer.push([&seats[..], &[place]].concat());
                }
            }
            prop_assume!(longer.len() <= MOST_PLACINGS, "too many allocations to try");
        }
        placings = longer;
    }
    let transfer = draw.transfer();
    placings.retain(|seats| has_the_sizes(draw, seats) && follows(draw, transfer.as_ref(), seats));
    Ok(placings)
}
