//! Every refusal names its cause, and changes nothing.

use std::fmt::Write;

use showrunner::castlist::SwapNumber;
use showrunner::swap::{Format, MAX_TRIBES, Rule};
use showrunner::{Error, GuildId, Store, SwapError, SwapRequest};

use crate::camp::{Camp, FIRST, request};

async fn refusal(camp: &Camp, request: &SwapRequest<u64, u64>) -> Error<u64, u64> {
    let stored = camp.store.list(&camp.guild, None).await.unwrap();
    let error = camp.show.start_swap(&camp.guild, request).await.unwrap_err();
    assert_eq!(camp.store.list(&camp.guild, None).await.unwrap(), stored);
    error
}

#[tokio::test]
async fn unfit_requests() {
    let camp = Camp::new(&[2, 2]).await;
    let too_many: Vec<u64> = (0..=MAX_TRIBES as u64).collect();
    let cases = [
        ("no destination", request(&[])),
        ("more tribes than players", request(&[200, 201, 202, 203, 204])),
        ("past the limit", request(&too_many)),
        ("repeated tribe", request(&[200, 200])),
        ("blank name", request(&[200]).archive_name(" \t")),
        ("long name", request(&[200]).archive_name("é".repeat(51))),
        ("unknown player", request(&[200]).format(Format::Host(vec![(1, 200), (77, 200)]))),
        ("repeated player", request(&[200, 201]).format(Format::Host(vec![(1, 200), (1, 201)]))),
        ("leaving out a stranger", request(&[200]).leave_out([77])),
        ("no players", request(&[200]).leave_out(1..=4)),
        ("impossible rules", request(&[200]).rule(Rule::apart([1, 2]))),
        ("split into a tribe in play", request(&[100, 200]).format(Format::TemporarySplit)),
        ("stale confirmation", request(&[200]).number(SwapNumber::new(7))),
    ];
    let mut texts = String::new();
    for (case, request) in cases {
        writeln!(texts, "{case}: {}", refusal(&camp, &request).await).unwrap();
    }
    camp.start(&request(&[200])).await;
    writeln!(texts, "second ceremony: {}", refusal(&camp, &request(&[201])).await).unwrap();
    let unknown = camp.show.pause_ceremony(&camp.guild, SwapNumber::new(9)).await.unwrap_err();
    writeln!(texts, "unknown ceremony: {unknown}").unwrap();
    for guild in ["g".repeat(257), "a\0b".to_owned()] {
        let error = camp.show.castlists(&GuildId::new(guild)).await.unwrap_err();
        writeln!(texts, "bad guild id: {error}").unwrap();
    }
    insta::assert_snapshot!(texts);
}

#[tokio::test]
async fn of_ten_simultaneous_starts_one_wins() {
    let camp = Camp::new(&[4, 4]).await;
    // A rule sends the draw to a thread, so that all ten are under way at once.
    let request = request(&[200, 201]).rule(Rule::apart([1, 2]));
    let starts = (0..10).map(|_| camp.show.start_swap(&camp.guild, &request));
    let results = futures_util::future::join_all(starts).await;

    let is_busy =
        |result: &&Result<_, _>| matches!(result, Err(Error::Swap(SwapError::Busy { .. })));
    assert_eq!(results.iter().filter(is_busy).count(), 9);
    camp.settle().await;
    assert_eq!(camp.reveals().len(), 8);
}

#[tokio::test]
async fn a_confirmation_clicked_again_after_the_swap_starts_no_other() {
    let camp = Camp::new(&[2, 2]).await;
    let preview = camp.show.preview_swap(&camp.guild, &request(&[200])).await.unwrap();
    let confirmed = request(&[200]).number(preview.number);
    camp.swap(&confirmed).await;
    assert!(matches!(refusal(&camp, &confirmed).await, Error::Swap(SwapError::Stale(FIRST))));
}
