//! What each role of format 2 sees, who sees it, and which tables may have it.

use std::collections::BTreeMap;

use serde_json::json;
use showrunner_avalon::{
    Card, Deal, DealSetup, MerlinMode, Move, Preset, Prompt,
    Role::{
        self, Assassin, Cleric, EvilLancelot, GoodLancelot, Guinevere, Hitberon, Isolde, Melron,
        Merlin, MerlinPure, Minion, Mordred, MordredAssassin, Moregano, Morgana, OberonChaos,
        OberonStandard, Percival, Revealer, Servant, Trickster, Tristan, Troublemaker,
    },
    RoleConfig, RoleFlags, SetupProblem as Problem, SetupWarning, Side, Sight, Token,
};

use crate::table::{Table, config, everyone_seen, labels, rng, setup, split_intel};

fn deal(roles: &[Role], options: impl Fn(RoleConfig) -> RoleConfig, seed: u64) -> Deal<usize> {
    setup(roles, options).draw(&mut rng(seed)).unwrap()
}

/// Each seat's list, with a label as `seat:Role`.
fn sightings(roles: &[Role]) -> Vec<String> {
    let deal = deal(roles, |rules| rules, 0);
    let views = deal.secret_role_views().map(|(_, view)| {
        let labels = BTreeMap::from_iter(labels(&view));
        let seen = everyone_seen(&view.sight).into_iter();
        let name = |id| labels.get(&id).map_or(format!("{id}"), |role| format!("{id}:{role:?}"));
        seen.map(name).collect::<Vec<_>>().join(" ")
    });
    views.collect()
}

fn problems(keys: &str, players: usize) -> Vec<Problem> {
    config(keys).check(players).err().map(|error| error.problems().to_vec()).unwrap_or_default()
}

#[test]
fn the_lovers_know_each_other_by_name_and_nobody_else_sees_them() {
    let seen = sightings(&[Merlin, Percival, Tristan, Isolde, Assassin, Minion]);
    assert_eq!(seen, ["4 5", "0", "3:Isolde", "2:Tristan", "5", "4"]);
    let alone = DealSetup::new((0..).zip([Merlin, Tristan, Servant, Assassin, Minion])).check();
    assert_eq!(alone.unwrap_err().problems(), [Problem::RoleNeedsRole(Tristan, Isolde)]);
}

#[test]
fn the_mordred_assassin_hides_from_merlin_and_replaces_the_assassin() {
    let roles = [Merlin, Servant, Servant, MordredAssassin, Minion];
    assert_eq!(sightings(&roles), ["4", "", "", "4", "3"]);
    assert_eq!(config("mordred_assassin").check(5).unwrap().roles(), roles);
    let dealt = setup(&roles, |rules| rules).check().unwrap();
    assert_eq!(dealt.secrets().assassin, Some(3));
    assert!(matches!(dealt.role_view(&0).unwrap().sight, Sight::Evil { hidden_count: 1, .. }));

    let both = setup(&[Merlin, Servant, Servant, MordredAssassin, Assassin], |rules| rules);
    assert_eq!(both.check().unwrap_err().problems(), [Problem::RepeatedRole(Assassin)]);
    let hidden = problems("mordred_assassin mordred merlin_split_intel_enabled", 5);
    assert_eq!(hidden, [Problem::NoVisibleEvil]);
}

#[test]
fn hitberon_sees_nobody_and_only_the_cabal_knows_his_name() {
    let seen = sightings(&[Merlin, Servant, Servant, Servant, Assassin, Morgana, Hitberon]);
    assert_eq!(seen, ["4 5 6", "", "", "", "5 6:Hitberon", "4 6:Hitberon", ""]);
}

#[test]
fn merlin_pure_takes_merlins_place_and_reads_the_roles_that_he_sees() {
    let good = [MerlinPure, Percival, GoodLancelot, Servant, Servant, Servant];
    let seen = sightings(&[&good[..], &[Morgana, Mordred, OberonChaos, EvilLancelot]].concat());
    assert_eq!(seen[..2], ["6:Morgana 9:EvilLancelot", "0 6"]);
    let roles = [MerlinPure, Servant, Servant, Assassin, Minion];
    for keys in ["merlin_pure", "merlin_pure without_merlin"] {
        assert_eq!(config(keys).check(5).unwrap().roles(), roles);
    }
    let both = setup(&[MerlinPure, Merlin, Servant, Assassin, Minion], |rules| rules);
    assert_eq!(both.check().unwrap_err().problems(), [Problem::RepeatedRole(Merlin)]);
    for mode in [MerlinMode::Decoy, MerlinMode::SplitIntel, MerlinMode::OberonSplitIntel] {
        let error = config("merlin_pure").role(OberonStandard, true).merlin_mode(mode).check(7);
        assert_eq!(error.unwrap_err().problems(), [Problem::ModeExcludesRole(mode, MerlinPure)]);
    }
    assert!(!config("merlin_pure").split_intel_viability(7).unwrap().viable);
}

#[test]
fn the_lancelots_see_nobody_and_guinevere_sees_both_unlabelled() {
    let seen =
        sightings(&[Merlin, Guinevere, GoodLancelot, Servant, Assassin, Minion, EvilLancelot]);
    assert_eq!(seen, ["4 5 6", "2 6", "", "", "5 6:EvilLancelot", "4 6:EvilLancelot", ""]);
}

#[test]
fn merlin_and_the_cabal_see_true_sides_whatever_a_check_would_show() {
    let seen = sightings(&[Merlin, Troublemaker, Cleric, Servant, Assassin, Trickster, Revealer]);
    assert_eq!(seen, ["4 5 6", "", "", "", "5 6", "4 6", "4 5"]);
}

#[test]
fn nobody_sees_melron_or_moregano() {
    let seen = sightings(&[Merlin, Percival, Melron, Moregano, Assassin, Morgana, Minion]);
    assert_eq!([&seen[..2], &seen[4..]].concat(), ["4 5 6", "0 5", "5 6", "4 6", "4 5"]);
    let lineup = config("melron moregano morgana").check(5).unwrap();
    assert_eq!(lineup.roles(), [Merlin, Melron, Moregano, Assassin, Morgana]);
}

/// A view's JSON with its lists' players blanked.
fn shape(deal: &Deal<usize>, seat: usize) -> (String, Vec<Role>) {
    let mut view = deal.role_view(&seat).unwrap();
    let mut labels: Vec<Role> = view.known.drain(..).map(|known| known.role).collect();
    labels.sort();
    let seen = everyone_seen(&view.sight);
    assert!(!seen.contains(&seat));
    let counts = match &view.sight {
        Sight::Evil { hidden_count, .. } => (*hidden_count, 0),
        Sight::SplitIntel(intel) => (intel.hidden_count, intel.evil_not_shown),
        _ => (0, 0),
    };
    (format!("{counts:?} {}", json!(view).to_string().replace(char::is_numeric, "#")), labels)
}

#[test]
fn a_false_view_has_the_shape_of_the_true_one_in_every_mode() {
    use MerlinMode::{Decoy, OberonSplitIntel, SplitIntel, Standard};
    let mut compared = 0;
    for evil in [
        [Morgana, Assassin, Minion, Minion],
        [Morgana, Mordred, OberonStandard, Trickster],
        [Morgana, MordredAssassin, Hitberon, EvilLancelot],
        [Morgana, Revealer, Hitberon, Trickster],
    ] {
        let sixth = if evil.contains(&EvilLancelot) { GoodLancelot } else { Servant };
        let roles = [&[Merlin, Melron, Moregano, Servant, Servant, sixth], &evil[..]].concat();
        for (mode, ring) in [Standard, Decoy, SplitIntel, OberonSplitIntel]
            .map(|it| [(it, false), (it, true)])
            .concat()
        {
            let given = setup(&roles, |rules| rules.merlin_mode(mode).evil_ring(ring));
            for deal in (0..6).filter_map(|seed| given.clone().draw(&mut rng(seed)).ok()) {
                assert_eq!(shape(&deal, 1), shape(&deal, 0));
                assert_eq!(shape(&deal, 2), shape(&deal, 6));
                compared += 1;
            }
        }
    }
    assert_eq!(compared, 6 * (6 + 8 + 3 + 6));
}

#[test]
fn a_false_list_is_a_uniform_sample_of_the_others_and_is_published() {
    let roles = [Merlin, Melron, Moregano, Assassin, Morgana];
    let mut counts = BTreeMap::new();
    for seed in 0..1200 {
        let deal = deal(&roles, |rules| rules, seed);
        for sight in deal.secrets().draws.false_sights {
            assert_eq!(sight.sees, everyone_seen(&deal.role_view(&sight.player).unwrap().sight));
            *counts.entry((sight.player, sight.sees)).or_insert(0_usize) += 1;
        }
    }
    // Six pairs of four players for Melron, and four single players for Moregano.
    assert_eq!(counts.len(), 6 + 4);
    for ((player, sees), count) in counts {
        let expected = if player == 1 { 200 } else { 300 };
        assert!(count.abs_diff(expected) < 55, "{player} saw {sees:?} {count} times");
    }
}

#[test]
fn moreganos_fail_is_accepted_and_counts_as_a_success() {
    let mut table = Table::new(&[Merlin, Servant, Moregano, Assassin, Morgana], |rules| rules);
    table.send(&[0, 2]);
    assert_eq!(table.0.prompt(&2), Some(Prompt::Quest(&[Card::Success, Card::Fail])));
    table.play(2, &Move::Quest(Card::Fail));
    table.play(0, &Move::Quest(Card::Success));
    assert_eq!(table.0.public_view().quests[0].result.unwrap().fails, 0);
    table.quests(&[&[], &[]]);
    table.play(3, &Move::Assassinate(2));
    let ending = table.0.game_over_view().unwrap();
    let (her, card) = (&ending.revealed.players[2], &ending.cards[0][1]);
    assert_eq!((her.revealed_special_role, her.revealed_role), (Moregano, ending.outcome.winner));
    assert_eq!((card.player, card.played, card.counted), (2, Card::Fail, Card::Success));
    assert_eq!(ending.outcome.winner, Side::Good);
}

#[test]
fn the_duty_does_not_tell_morgana_from_moregano() {
    let roles = [Merlin, Servant, Moregano, Mordred, Morgana];
    assert!((0..20).all(|seed| deal(&roles, |rules| rules, seed).secrets().assassin == Some(3)));
    let given = setup(&roles, |rules| rules).assassin(4).check();
    assert_eq!(given.unwrap_err().problems(), [Problem::InvalidAssassin]);
    assert_eq!(
        problems("moregano morgana hitberon", 5),
        [Problem::NobodyCanStrike(vec![Morgana, Hitberon])]
    );
}

#[test]
fn the_ring_leaves_out_hitberon_and_the_lancelots() {
    for (sixth, outsider, key) in
        [(Servant, Hitberon, "hitberon"), (GoodLancelot, EvilLancelot, "lancelots")]
    {
        let roles =
            [Merlin, Servant, Servant, Servant, Servant, sixth, Assassin, Minion, Minion, outsider];
        let deal = deal(&roles, |rules| rules.evil_ring(true), 0);
        assert!(!deal.secrets().ring.unwrap().contains(&9));
        assert!(deal.secret_role_views().all(|(_, view)| view.known.is_empty()));
        let refused = problems(&format!("{key} evil_ring_visibility_enabled"), 9);
        assert_eq!(refused, [Problem::RingLeavesOut(outsider)]);
    }
}

#[test]
fn split_intel_pairs_any_visible_evil_with_any_good_player_but_merlin() {
    let good = [Merlin, Melron, Troublemaker, GoodLancelot, Tristan, Isolde];
    let roles = [&good[..], &[MordredAssassin, Trickster, Hitberon, EvilLancelot]].concat();
    let paired = (0..80).flat_map(|seed| {
        let groups = deal(&roles, split_intel, seed).secrets().columns.groups().unwrap();
        [(groups.mixed_good_id, Side::Good), (groups.mixed_evil_id, Side::Evil)]
    });
    let paired: std::collections::BTreeSet<_> = paired.collect();
    assert!(paired.into_iter().eq([1, 2, 3, 4, 5, 7, 8, 9].map(|seat| (seat, roles[seat].side()))));
}

#[test]
fn a_combination_without_a_rule_is_refused_by_name() {
    let refusals = [
        ("guinevere", 7),
        ("melron without_merlin", 7),
        ("melron merlin_pure", 7),
        ("moregano", 7),
        ("ladyOfLake lady_of_the_sea", 7),
        ("merlin_quiz without_merlin", 7),
        ("tristan_isolde percival", 5),
        ("hitberon lancelots", 5),
        ("merlin_pure merlin_decoy_enabled", 5),
        ("hitberon evil_ring_visibility_enabled", 7),
    ];
    let refusals = refusals
        .map(|(keys, players)| format!("{keys}: {}", config(keys).check(players).unwrap_err()));
    insta::assert_snapshot!(refusals.join("\n"));
    assert_eq!(problems("hitberon lancelots without_merlin", 5), []);
}

#[test]
fn a_role_that_fools_checks_warns_when_there_are_none() {
    let warnings = |keys| config(keys).check(7).unwrap().warnings().to_vec();
    assert_eq!(warnings("trickster"), [SetupWarning::NoCheckToFool(Trickster)]);
    assert_eq!([warnings("trickster cleric"), warnings("troublemaker ref_of_the_rain")], [[], []]);
}

#[test]
fn a_new_key_is_checked_like_the_old_ones() {
    let read = |text| serde_json::from_str::<RoleFlags>(text).map_err(|error| error.to_string());
    assert_eq!(read(r#"{"cleric": null}"#).unwrap().check(5).unwrap().config(), RoleConfig::new());
    assert!(read(r#"{"cleric": "yes"}"#).unwrap_err().contains("expected a boolean for cleric"));
    assert!(read(r#"{"cleric": true, "cleric": false}"#).unwrap_err().contains("duplicate field"));
    let lineup = read(r#"{"witch": true, "excalibur": true}"#).unwrap().check(5).unwrap();
    assert_eq!(lineup.warnings(), [SetupWarning::UnknownKey("witch".into())]);
}

#[test]
fn given_draws_that_contradict_the_table_are_refused() {
    let roles = [Merlin, Moregano, Troublemaker, GoodLancelot, Morgana, Trickster, EvilLancelot];
    let dealt = deal(&roles, |rules| rules.token(Token::LadyOfTheSea, true), 0);
    let saved = json!(dealt.secret_state());
    let known = &saved["draws"]["false_sights"][0]["known"][0];
    for (at, value, problem) in [
        ("/false_sights", json!([]), Problem::InvalidFalseSight),
        ("/false_sights/0/player", json!(4), Problem::InvalidFalseSight),
        ("/false_sights/0/sees", json!([known["player"], 1]), Problem::InvalidFalseSight),
        ("/false_sights/0/sees", json!([known["player"]]), Problem::InvalidFalseSight),
        ("/false_sights/0/known", json!([]), Problem::InvalidFalseSight),
        ("/false_sights/0/known", json!([known, known]), Problem::InvalidFalseSight),
        ("/false_sights/0/known/0/role", json!("hitberon"), Problem::InvalidFalseSight),
        ("/loyalty_deck", json!([]), Problem::InvalidLoyaltyDeck),
        ("/loyalty_deck", json!(vec!["blank"; 5]), Problem::InvalidLoyaltyDeck),
        ("/loyalty_deck", json!(vec!["switch"; 2]), Problem::InvalidLoyaltyDeck),
        (
            "/loyalty_deck",
            json!(["switch", "switch", "switch", "blank", "blank"]),
            Problem::InvalidLoyaltyDeck,
        ),
        ("/disguise", json!(null), Problem::InvalidDisguise),
        ("/disguise", json!("trickster"), Problem::InvalidDisguise),
        ("/disguise", json!("mordred"), Problem::InvalidDisguise),
    ] {
        let mut changed = saved.clone();
        *changed["draws"].pointer_mut(at).unwrap() = value;
        let error =
            serde_json::from_value::<DealSetup<usize>>(changed).unwrap().check().unwrap_err();
        assert_eq!(error.problems(), [problem], "{at}");
    }
    let plain = setup(&crate::table::FIVE, |rules| rules).draws(dealt.secrets().draws);
    assert_eq!(plain.draw(&mut rng(0)).unwrap_err().problems().len(), 3);
}

#[test]
fn every_table_has_several_ready_made_sets_without_a_warning() {
    for (players, expected) in (5..).zip([5, 5, 7, 7, 7, 7]) {
        let configs: Vec<_> = Preset::all().iter().filter_map(|set| set.config(players)).collect();
        assert_eq!(configs.len(), expected, "{players}");
        assert!(configs.iter().all(|config| config.check(players).unwrap().warnings().is_empty()));
    }
    assert_eq!([4, 11].map(|players| Preset::Basic.config(players)), [None, None]);
}

#[test]
fn the_new_sights_describe_themselves() {
    let good = [MerlinPure, Tristan, Isolde, Guinevere, GoodLancelot, Cleric];
    let deal = deal(
        &[&good[..], &[Assassin, Hitberon, EvilLancelot, Revealer]].concat(),
        |rules| rules,
        0,
    );
    let texts =
        [0, 1, 3, 6].map(|seat| deal.role_view(&seat).unwrap().describe(|id| format!("#{id}")));
    insta::assert_snapshot!(texts.join("\n\n"));
}
