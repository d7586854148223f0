//! The rules on what comes back.

use showrunner::{Due, GuildId, Key, MAX_ID_BYTES, Record, Store, UnixMillis, Version};

use super::probe::{Probe, Verdict, delete, record, require, update, won};

/// Past the thousand at which databases that page tend to stop.
const MANY: i64 = 1_100;

pub(super) async fn round_trip(probe: &Probe) -> Verdict {
    let large = format!("\"{}\"", "é".repeat(1 << 20));
    let cases = [
        (0, None, "null"),
        (-1, Some(0), " {\"b\": 1,\n\t\"a\": 2, \"a\": 3} "),
        (i64::MAX, Some(i64::MAX), "[18446744073709551615, 1.10, 1e400, -0]"),
        (i64::MIN, Some(1_800_000_000_001), r#"{"$set": "'); -- %s ?1 \u0000 \\ 🏝", "a.b": ""}"#),
        ((1 << 53) + 1, None, &large),
    ];
    for (id, (version, due, body)) in cases.into_iter().enumerate() {
        let key = probe.key(id);
        probe.expect(&key, None, "before any write").await?;
        let saved = Record::new(key, Version::new(version), body.into(), due.map(UnixMillis::new));
        probe.insert(std::slice::from_ref(&saved)).await?;
        probe.expect(saved.key(), Some(&saved), "after an insert").await?;
        let listed = probe.list(&probe.guild, None).await?;
        require(listed.contains(&saved), format_args!("a list lacks or alters {saved:?}"))?;
    }
    Ok(())
}

pub(super) async fn opaque_keys(probe: &Probe) -> Verdict {
    let longest = "x".repeat(MAX_ID_BYTES - 1);
    let (long_a, long_b) = (format!("{longest}a"), format!("{longest}b"));
    let parts = [
        "", " ", "a", "A", "a ", "ab", "1", "01", "é", "e\u{301}", "🏝", "🌋", "%", "_", "*", ".*",
        "'", "\"", "\\", "$a", "{a,b}", "NULL", "\n", "..", &long_a, &long_b,
    ];
    let key = |guild: &str, kind: &str, id: &str| Key::new(GuildId::new(guild), kind, id);
    let guild = probe.guild.as_str();
    let mut keys = vec![key(&long_a, &long_a, &long_a), key("ab", "c", "d"), key("a", "bc", "d")];
    for part in parts {
        keys.extend([key(part, "kind", "id"), key(guild, part, "id"), key(guild, "kind", part)]);
    }
    for joint in [":", "/", "|", ".", "#", "-", "\u{1f}"] {
        let joined = format!("p{joint}q");
        keys.extend([key(&joined, "r", "s"), key("p", &format!("q{joint}r"), "s")]);
        keys.extend([key(guild, &joined, "r"), key(guild, "p", &format!("q{joint}r"))]);
    }
    keys.sort();
    let records: Vec<_> = keys.iter().zip(1..).map(|(key, n)| record(key, n, None)).collect();
    let distinct = won(probe.insert(&records).await)?;
    require(distinct, "keys that differ only in case, accents, spaces or punctuation conflict")?;
    for saved in &records {
        probe.expect(saved.key(), Some(saved), "with look-alike keys").await?;
    }
    for part in parts {
        expect_list(probe, &records, &GuildId::new(part), None).await?;
        expect_list(probe, &records, &probe.guild, Some(part)).await?;
    }
    Ok(())
}

/// Requires a list to be the matching part of `all`, which is sorted by key.
async fn expect_list(
    probe: &Probe,
    all: &[Record],
    guild: &GuildId,
    kind: Option<&str>,
) -> Verdict {
    let matches = |key: &Key| key.guild() == guild && kind.is_none_or(|kind| key.kind() == kind);
    let expected: Vec<_> = all.iter().filter(|record| matches(record.key())).cloned().collect();
    let found = probe.list(guild, kind).await?;
    let (wanted, got) = (expected.len(), found.len());
    let detail =
        format!("listing {guild:?}, kind {kind:?}, gave {got} records, not the {wanted} saved");
    require(found == expected, detail)
}

pub(super) async fn lists(probe: &Probe) -> Verdict {
    let (guild, other) = (&probe.guild, &probe.other_guild());
    expect_list(probe, &[], guild, None).await?;
    let mut keys: Vec<_> = (0..MANY).map(|id| probe.key(id)).collect();
    keys.extend([Key::new(guild.clone(), "records", ""), Key::new(other.clone(), "record", "0")]);
    keys.sort();
    let mut records: Vec<_> = keys.iter().map(|key| record(key, 1, None)).collect();
    probe.insert(&records).await?;
    probe.commit(vec![delete(&keys[0], 1), update(record(&keys[1], 2, None), 1)]).await?;
    records.splice(..2, [record(&keys[1], 2, None)]);
    for kind in [None, Some("record"), Some("records"), Some("rec")] {
        expect_list(probe, &records, guild, kind).await?;
        expect_list(probe, &records, other, kind).await?;
    }
    Ok(())
}

async fn expect_due(probe: &Probe, records: &[Record], when: &str) -> Verdict {
    let entry = |record: &Record| Some(Due::new(record.key().clone(), record.due()?));
    let mut all: Vec<_> = records.iter().filter_map(entry).collect();
    all.sort();
    for limit in [0, 1, 3, all.len(), usize::MAX] {
        let expected = &all[..limit.min(all.len())];
        let found = probe.handle(1).due(limit).await?;
        require(found == expected, format!("{when}: due({limit}) is {found:?}, not {expected:?}"))?;
    }
    Ok(())
}

pub(super) async fn due_order(probe: &Probe) -> Verdict {
    expect_due(probe, &[], "in a database that should be empty").await?;
    // Of different lengths, so that sorting them as text goes wrong. One is in the year 5138.
    let times = [Some(100), None, Some(9), Some(99_999_999_999_999), Some(0), Some(20)];
    let mut keys: Vec<_> = (0..5).map(|id| probe.key(id)).collect();
    keys.push(Key::new(probe.other_guild(), "other", ""));
    let mut records: Vec<_> = keys.iter().zip(times).map(|(key, at)| record(key, 1, at)).collect();
    probe.insert(&records).await?;
    expect_due(probe, &records, "after inserts").await?;

    for (index, due) in [(0, Some(1)), (1, Some(50)), (2, None), (4, Some(7_000))] {
        records[index] = record(&keys[index], 2, due);
        probe.commit(vec![update(records[index].clone(), 1)]).await?;
        expect_due(probe, &records, "after an update").await?;
    }
    probe.commit(vec![delete(&keys[5], 1)]).await?;
    expect_due(probe, &records[..5], "after a delete").await?;

    let tied: Vec<_> = (5..8).map(|id| record(&probe.key(id), 1, Some(1))).collect();
    probe.insert(&tied).await?;
    let mut found = probe.handle(1).due(4).await?;
    found.sort();
    let expected = [0, 5, 6, 7].map(|id| Due::new(probe.key(id), UnixMillis::new(1)));
    require(found == expected, format!("of four records due together, due(4) gave {found:?}"))
}
