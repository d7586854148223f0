//! Rules about strength and several values, and the formats that move only some, in stored swaps.

use serde_json::Value;
use showrunner::castlist::Profile;
use showrunner::swap::{DrawError, Format, Randomness, Rule, TemplateSetup};
use showrunner::{CommitmentState, Error, SwapError, SwapRequest};

use crate::camp::{Camp, FIRST, request};

const PINNED: &str = include_str!("../../fixtures/strengths-backup-2.json");

/// Player `n` has strength `n`. Players 1 and 2 can cook, and 2 and 3 can dive.
async fn rated_camp() -> Camp {
    let camp = Camp::new(&[3, 3]).await;
    let jobs: [&[&str]; 6] = [&["cook"], &["cook", "diver"], &["diver"], &[], &[], &[]];
    let rate = |castlists: &mut showrunner::castlist::Castlists<u64, u64>| {
        (1..=6_u8).zip(jobs).try_for_each(|(player, jobs)| {
            let rated = |it: Profile<u64>| it.strength(player).several("jobs", jobs.to_vec());
            castlists.edit_profile(player.into(), rated)
        })
    };
    camp.show.edit_castlists(&camp.guild, rate).await.unwrap();
    camp
}

async fn count(camp: &Camp, request: &SwapRequest<u64, u64>) -> Option<u128> {
    let preview = camp.show.preview_swap(&camp.guild, request).await.unwrap();
    preview.odds().await.unwrap().unwrap().count().to_u128()
}

/// The kinds of record that the first release would call newer.
pub(super) async fn in_format_2(camp: &Camp) -> Vec<String> {
    let backup = camp.show.backup_with_secrets(&camp.guild).await.unwrap();
    let backup: Value = serde_json::from_str(&backup).unwrap();
    let newer = backup["records"].as_array().unwrap().iter().filter(|it| it["format"] == 2);
    newer.map(|record| record["kind"].as_str().unwrap().to_owned()).collect()
}

async fn plays_to_a_good_receipt(camp: &Camp) {
    camp.show.contribute(&camp.guild, FIRST, &1, "rice").await.unwrap();
    camp.settle().await;
    let status = camp.show.commitment(&camp.guild, FIRST).await.unwrap();
    let CommitmentState::Published(receipt) = status.state else { panic!("{status:?}") };
    let (plan, tribes) = (receipt.verify(&status.commitment).unwrap(), camp.tribes().await);
    assert_eq!(plan.allocation().count(), 6);
    for (player, tribe) in plan.allocation() {
        assert!(tribes[&tribe.parse().unwrap()].contains(&player.parse().unwrap()));
    }
}

async fn commit(camp: &Camp, request: &SwapRequest<u64, u64>) {
    let randomness = Randomness::Contributions(vec![1]);
    camp.show.commit_to_swap(&camp.guild, request, &randomness).await.unwrap();
}

#[tokio::test]
async fn rules_read_strengths_and_several_values_from_profiles() {
    let (camp, plain) = (rated_camp().await, request(&[200, 201]));
    // Sums of 10 and 11 are the closest, and three sets of three add up to 10.
    assert_eq!(count(&camp, &plain.clone().rule(Rule::mean_gap(0.34))).await, Some(6));
    assert_eq!(count(&camp, &plain.clone().rule(Rule::spread_extremes(1))).await, Some(8));
    assert_eq!(count(&camp, &plain.clone().rule(Rule::spread("jobs"))).await, Some(6));

    let started = camp.show.start_swap(&camp.guild, &plain.rule(Rule::mean_gap(0))).await;
    let Err(Error::Swap(SwapError::Draw(DrawError::Impossible(conflict)))) = started else {
        panic!("{started:?}")
    };
    assert!((conflict.least_gap().unwrap().to_f64() - 1.0 / 3.0).abs() < 1e-5);
}

#[tokio::test]
async fn a_preview_estimates_the_same_odds_each_time() {
    let camp = Camp::new(&[3, 3]).await;
    let preview = camp.show.preview_swap(&camp.guild, &request(&[200, 201])).await.unwrap();
    let together =
        async || preview.estimate_odds().await.unwrap().unwrap().together(&1, &2).unwrap();
    let estimate = together().await;
    assert!((estimate.to_f64() - 0.4).abs() < 2.0 * estimate.margin());
    assert_eq!(together().await.to_string(), estimate.to_string());
}

#[tokio::test]
async fn an_expansion_and_a_drawn_trade_have_odds_and_a_receipt() {
    let expansion = request(&[100, 101, 200]).format(Format::Expansion);
    let trade = request(&[100, 101]).format(Format::DrawnTrade(1));
    for request in [expansion, trade] {
        let camp = Camp::new(&[3, 3]).await;
        assert_eq!(count(&camp, &request).await, Some(9));
        commit(&camp, &request).await;
        assert_eq!(in_format_2(&camp).await, ["commitment"]);
        plays_to_a_good_receipt(&camp).await;
        assert_eq!(camp.reveals().len(), 2);
    }
}

#[tokio::test]
async fn only_what_holds_something_new_is_in_format_2() {
    let camp = Camp::new(&[3, 3]).await;
    let save = async |rule| {
        let template = TemplateSetup::new("Ours").rule(rule).check().unwrap();
        camp.show.save_template(&camp.guild, &template).await.unwrap();
        let request = serde_json::to_value(request(&[200, 201]).template(&template)).unwrap();
        (request["format"].as_u64().unwrap(), in_format_2(&camp).await)
    };
    assert_eq!(save(Rule::mean_gap(1)).await, (2, vec!["template".to_owned()]));
    assert_eq!(save(Rule::apart([1, 2])).await, (1, vec![]));
    assert_eq!(in_format_2(&rated_camp().await).await, ["castlists"]);
}

#[tokio::test]
async fn a_commitment_and_a_template_in_format_2_play_on() {
    let camp = Camp::new(&[3, 3]).await;
    camp.show.delete_guild(&camp.guild).await.unwrap();
    camp.show.restore_backup(&camp.guild, PINNED.as_bytes()).await.unwrap();
    plays_to_a_good_receipt(&camp).await;
    let is_even = |tribe: &Vec<u64>| (10..=11).contains(&tribe.iter().sum::<u64>());
    assert!(camp.tribes().await.values().all(is_even));
    assert_eq!(camp.show.template(&camp.guild, "Fair").await.unwrap().rules().len(), 3);
}
