//! The stored form of a guild in mid-ceremony.

use showrunner::swap::Format;
use showrunner::{Store, SwapRequest};

use crate::camp::{Camp, request};

fn fixed_request() -> SwapRequest<u64, u64> {
    let seats = vec![(1, 200), (2, 201)];
    request(&[200, 201]).format(Format::Host(seats)).vanity(true)
}

#[tokio::test]
async fn the_records_of_a_ceremony_are_pinned() {
    let camp = Camp::new(&[2, 1]).await;
    camp.start(&fixed_request()).await;
    camp.reveal(1).await;

    let records = camp.store.list(&camp.guild, None).await.unwrap();
    let lines: Vec<_> = records.iter().map(|it| format!("{}\n{}\n", it.key(), it.body())).collect();
    insta::assert_snapshot!(lines.join("\n"));
    insta::assert_snapshot!("request", serde_json::to_string(&fixed_request()).unwrap());
}

#[tokio::test]
async fn a_backup_in_format_1_plays_on_to_the_end() {
    let camp = Camp::new(&[2, 1]).await;
    camp.show.delete_guild(&camp.guild).await.unwrap();
    let backup = include_bytes!("../../fixtures/backup-1.json");
    camp.show.restore_backup(&camp.guild, backup).await.unwrap();
    camp.settle().await;

    assert_eq!(camp.reveals(), [(2, 201)]);
    assert!(camp.tribes().await.into_iter().eq([(200, vec![1]), (201, vec![2])]));
    assert_eq!(camp.summary().unplaced[0].name, "P3");
}

#[test]
fn a_request_in_format_1_loads_and_a_newer_one_is_refused_by_name() {
    let stored = include_str!("../../fixtures/swap-request-1.json");
    let load = serde_json::from_str::<SwapRequest<u64, u64>>;
    assert_eq!(load(stored).unwrap(), fixed_request());

    let newer = stored.replacen("\"format\":1", "\"format\":99", 1);
    assert!(load(&newer).unwrap_err().to_string().contains("format 99"));
}
