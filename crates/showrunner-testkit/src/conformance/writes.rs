//! The rules on what a commit may change.

use showrunner::{Key, Store, Write};

use super::probe::{Probe, Verdict, delete, record, require, update, won};

/// It equals its neighbours as a float, and 5 in 32 bits.
const VERSION: i64 = (1 << 60) + 5;

/// Every way to fail a condition, given a key that holds [`VERSION`] and one that is free.
fn failing(taken: &Key, free: &Key) -> [(Write, &'static str); 8] {
    let next = |key| record(key, 7, Some(7));
    [
        (Write::Insert(next(taken)), "an insert at a taken key"),
        (update(next(taken), VERSION - 1), "an update that expects a lower version"),
        (update(next(taken), VERSION + 1), "an update that expects a higher version"),
        (update(next(taken), 5), "an update that expects a version with the same low bits"),
        (update(next(free), VERSION), "an update of a missing record"),
        (delete(taken, VERSION - 1), "a delete that expects a lower version"),
        (delete(taken, VERSION + 1), "a delete that expects a higher version"),
        (delete(free, VERSION), "a delete of a missing record"),
    ]
}

pub(super) async fn conditions(probe: &Probe) -> Verdict {
    let (key, free) = (probe.key("taken"), probe.key("free"));
    let first = record(&key, VERSION, None);
    probe.commit(Vec::new()).await?;
    probe.commit(vec![Write::Insert(first.clone())]).await?;
    for (write, what) in failing(&key, &free) {
        require(!won(probe.commit(vec![write]).await)?, format!("{what} succeeded"))?;
        probe.expect(&key, Some(&first), what).await?;
        probe.expect(&free, None, what).await?;
    }

    let allowed = [
        (update(record(&key, -3, None), VERSION), "an update to a lower version"),
        (update(record(&key, -3, Some(8)), -3), "an update that keeps the version"),
        (update(record(&key, -3, Some(8)), -3), "an update that changes nothing"),
        (delete(&key, -3), "a delete"),
        (Write::Insert(record(&key, 4, None)), "an insert after a delete"),
    ];
    for (write, what) in allowed {
        let expected = write.record().cloned();
        require(won(probe.commit(vec![write]).await)?, format!("{what} met a conflict"))?;
        probe.expect(&key, expected.as_ref(), what).await?;
    }
    Ok(())
}

pub(super) async fn atomicity(probe: &Probe) -> Verdict {
    let (added, changed) = (probe.key("b"), probe.key("d"));
    let removed = Key::new(probe.other_guild(), "record", "b");
    let good = vec![
        Write::Insert(record(&added, 2, Some(2))),
        update(record(&changed, 2, Some(2)), 1),
        delete(&removed, 1),
    ];
    let before = [record(&changed, 1, None), record(&removed, 1, None)];
    probe.insert(&before).await?;

    // The write that fails comes first, between the others, and last.
    for taken in [probe.key("a"), probe.key("c"), Key::new(probe.other_guild(), "record", "z")] {
        probe.insert(&[record(&taken, VERSION, None)]).await?;
        let free = Key::new(taken.guild().clone(), "record", format!("{}-free", taken.id()));
        for (bad, what) in failing(&taken, &free) {
            let what = format!("a commit with {what}");
            let saved = won(probe.commit([&good[..], &[bad]].concat()).await)?;
            require(!saved, format!("{what} succeeded"))?;
            probe.expect(&added, None, &what).await?;
            for record in &before {
                probe.expect(record.key(), Some(record), &what).await?;
            }
            let due = probe.handle(1).due(usize::MAX).await?;
            let stray = due.iter().any(|due| *due.key() == added || *due.key() == changed);
            require(!stray, format!("{what} left a due time behind"))?;
        }
    }

    probe.commit(good.clone()).await?;
    for write in &good {
        probe.expect(write.key(), write.record(), "after a commit of several writes").await?;
    }
    Ok(())
}
