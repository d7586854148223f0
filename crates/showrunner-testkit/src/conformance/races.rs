//! The rules on calls that overlap.

use std::future;
use std::pin::pin;
use std::task::Poll;

use futures_util::future::{join, join_all};
use showrunner::{Commit, Record, Store, Write};

use super::probe::{Detail, Probe, Verdict, delete, record, require, update, won};

const ROUNDS: i64 = 12;
const RACERS: i64 = 8;
const GROUP: i64 = 6;

/// Makes the commits together, through both handles, and requires that just one is saved.
async fn race(probe: &Probe, what: &str, writes: impl Fn(i64) -> Vec<Write>) -> Verdict<i64> {
    let commits: Vec<_> = (0..RACERS).map(|racer| probe.commit_of(writes(racer))).collect();
    let calls = commits.iter().enumerate().map(|(turn, commit)| probe.handle(turn).commit(commit));
    let mut winners = Vec::new();
    for ((result, commit), racer) in join_all(calls).await.into_iter().zip(&commits).zip(0..) {
        if won(result)? {
            winners.push((racer, commit));
        }
    }
    let [(racer, commit)] = winners[..] else {
        return Err(Detail(format!("{} of {RACERS} racing {what} succeeded", winners.len())));
    };
    for write in commit.writes() {
        probe.expect(write.key(), write.record(), &format!("after racing {what}")).await?;
    }
    Ok(racer)
}

pub(super) async fn one_winner(probe: &Probe) -> Verdict {
    for round in 0..ROUNDS {
        let key = &probe.key(round);
        let first = race(probe, "inserts", |n| vec![Write::Insert(record(key, n, None))]).await?;
        let second = race(probe, "updates", |n| vec![update(record(key, 100 + n, None), first)]);
        let second = 100 + second.await?;
        let own = |n| Write::Insert(record(&probe.key(format!("{round}-{n}")), n, None));
        let both = |n| vec![update(record(key, 200 + n, None), second), own(n)];
        let third = 200 + race(probe, "commits of two writes", both).await?;
        race(probe, "deletes", |_| vec![delete(key, third)]).await?;
    }
    Ok(())
}

/// Records that are only ever changed together.
fn group(probe: &Probe, version: i64) -> Vec<Record> {
    (0..GROUP).map(|id| record(&probe.key(id), version, None)).collect()
}

fn move_group(probe: &Probe, from: i64, to: i64) -> Commit {
    probe.commit_of(group(probe, to).into_iter().map(|record| update(record, from)))
}

async fn group_version(probe: &Probe, when: &str) -> Verdict<i64> {
    let listed = probe.list(&probe.guild, None).await?;
    let version = listed.first().map_or(0, |record| record.version().get());
    require(listed == group(probe, version), format!("{when}, a list showed part of it"))?;
    Ok(version)
}

pub(super) async fn isolation(probe: &Probe) -> Verdict {
    probe.insert(&group(probe, 0)).await?;
    for version in 0..ROUNDS {
        let commit = move_group(probe, version, version + 1);
        let watch = async {
            for _ in 0..GROUP {
                group_version(probe, "during a commit").await?;
            }
            Ok(())
        };
        let (watched, saved): (Verdict, _) = join(watch, probe.handle(0).commit(&commit)).await;
        watched?;
        saved?;
    }
    Ok(())
}

/// Drops `call` when it has had to wait `waits` times.
async fn abandon(call: impl Future, mut waits: i64) {
    let mut call = pin!(call);
    future::poll_fn(|context| {
        waits -= 1;
        let done = call.as_mut().poll(context).is_ready();
        if done || waits <= 0 { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}

pub(super) async fn cancellation(probe: &Probe) -> Verdict {
    const WHEN: &str = "after a commit was dropped";
    probe.insert(&group(probe, 0)).await?;
    for round in 0..2 * ROUNDS {
        let (before, after) = (2 * round, 2 * round + 2);
        abandon(probe.handle(0).commit(&move_group(probe, before, before + 1)), round + 1).await;
        group_version(probe, WHEN).await?;
        // It may still be on its way, but if this is saved first, it never can be.
        if !won(probe.handle(1).commit(&move_group(probe, before, after)).await)? {
            let whole = won(probe.handle(0).commit(&move_group(probe, before + 1, after)).await)?;
            require(whole, format!("{WHEN}, only part of it was saved"))?;
        }
        require(group_version(probe, WHEN).await? == after, format!("{WHEN}, the next was lost"))?;
    }
    Ok(())
}
