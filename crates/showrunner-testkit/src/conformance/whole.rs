//! The rules on calls that cross guilds, which a store need not offer.

use showrunner::{GuildId, Key, PortError, PortErrorKind, Record, Store, Version};

use super::probe::{Probe, Verdict, delete, record, require};

fn is_refused<R>(result: &Result<R, PortError>) -> bool {
    result.as_ref().is_err_and(|error| error.kind() == PortErrorKind::Refused)
}

async fn expect_guilds(probe: &Probe, expected: &[GuildId], when: &str) -> Verdict {
    for limit in [1, 3, usize::MAX] {
        let mut found = Vec::new();
        while found.len() <= expected.len() {
            let page = probe.handle(1).guilds(found.last(), limit).await?;
            require(page.len() <= limit, format!("asked for {limit} guilds, it gave {page:?}"))?;
            if page.is_empty() {
                break;
            }
            found.extend(page);
        }
        let detail = format!("{when}: pages of {limit} gave {found:?}, not {expected:?}");
        require(found == expected, detail)?;
    }
    Ok(())
}

pub(super) async fn guilds(probe: &Probe) -> Verdict {
    if is_refused(&probe.handle(1).guilds(None, 1).await) {
        return Ok(());
    }
    expect_guilds(probe, &[], "in a database that should be empty").await?;
    // In the order of their bytes, which is neither that of numbers nor that of a dictionary.
    let guilds = ["", "10", "9", "B", "a", "a ", "ab", "z", "é", "🏝"].map(GuildId::new);
    let key = |guild: &GuildId, kind| Key::new(guild.clone(), kind, "");
    let keys = guilds.iter().flat_map(|guild| [key(guild, "one"), key(guild, "two")]);
    probe.insert(&keys.map(|key| record(&key, 1, None)).collect::<Vec<_>>()).await?;
    expect_guilds(probe, &guilds, "after inserts").await?;

    let page = probe.handle(1).guilds(Some(&GuildId::new("b")), 1).await?;
    require(page == guilds[7..8], format!("after \"b\", which is no guild, it gave {page:?}"))?;

    let emptied = [key(&guilds[0], "one"), key(&guilds[0], "two"), key(&guilds[1], "one")];
    probe.commit(emptied.iter().map(|key| delete(key, 1)).collect()).await?;
    expect_guilds(probe, &guilds[1..], "after a guild's last record was deleted").await
}

pub(super) async fn search(probe: &Probe) -> Verdict {
    let store = probe.handle(1);
    if is_refused(&store.guilds(None, 1).await) && is_refused(&store.search(&["a"], "a").await) {
        return Ok(());
    }
    let bodies = [r#"{"é":"idle"}"#, r#"{"É":"IDLE"}"#, r#"["100%"]"#, r#"["a_\\"]"#];
    let mut all = Vec::new();
    for guild in [probe.guild.clone(), probe.other_guild()] {
        for kind in ["a", "ab", "b"] {
            all.extend(bodies.iter().zip(1..).map(|(&body, id)| {
                let key = Key::new(guild.clone(), kind, id.to_string());
                Record::new(key, Version::new(id), body.into(), None)
            }));
        }
    }
    probe.insert(&all).await?;
    for kinds in [&[][..], &["a"], &["b", "ab"]] {
        for text in [r#""é":"idle""#, "%", "_", "\\", ".*", "'"] {
            let matches =
                |it: &&Record| kinds.contains(&it.key().kind()) && it.body().contains(text);
            let expected: Vec<_> = all.iter().filter(matches).cloned().collect();
            let mut found = store.search(kinds, text).await?;
            found.sort_by(|a, b| a.key().cmp(b.key()));
            let detail = format!("searching {kinds:?} for {text} gave {found:?}, not {expected:?}");
            require(found == expected, detail)?;
        }
    }
    Ok(())
}
