use showrunner::{
    Commit, Due, GuildId, Key, MemoryStore, PortError, Record, Store, UnixMillis, Version, Write,
};
use showrunner_testkit::{StoreRule, check_store};
use tokio::task::yield_now;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Bug {
    ReformatsJson,
    RoundsVersions,
    FoldsCase,
    ListsByPrefix,
    ListsOnePage,
    HidesTheFuture,
    SortsTimesAsText,
    LastWriterWins,
    ChecksThenWrites,
    CallsConflictsFailures,
    StopsAtTheConflict,
    WritesOneAtATime,
}

/// A store in memory with one mistake that a real one might make.
#[derive(Clone)]
struct Broken(MemoryStore, Bug);

impl Broken {
    fn key(&self, key: &Key) -> Key {
        match self.1 {
            Bug::FoldsCase => Key::new(key.guild().clone(), key.kind(), key.id().to_lowercase()),
            _ => key.clone(),
        }
    }

    fn stored(&self, record: &Record) -> Record {
        let (mut version, mut body) = (record.version(), record.body().to_owned());
        match self.1 {
            Bug::ReformatsJson => body.retain(|c| !c.is_whitespace()),
            Bug::RoundsVersions if version.get() > 1 << 53 => {
                version = Version::new(version.get() & !1);
            }
            _ => {}
        }
        Record::new(self.key(record.key()), version, body, record.due())
    }

    async fn check(&self, write: &Write) -> Result<(), PortError> {
        let found = self.load(write.key()).await?.map(|record| record.version());
        match self.1 {
            _ if found == write.expected() => Ok(()),
            Bug::LastWriterWins => Ok(()),
            Bug::CallsConflictsFailures => Err(PortError::retry("duplicate key")),
            _ => Err(PortError::conflict()),
        }
    }

    async fn force(&self, write: &Write) -> Result<(), PortError> {
        let key = self.key(write.key());
        let old = self.0.load(&key).await?.map(|record| record.version());
        self.0.commit(&Commit::new(old.map(|expected| Write::Delete { key, expected }))).await?;
        let new = write.record().map(|record| Write::Insert(self.stored(record)));
        self.0.commit(&Commit::new(new)).await
    }
}

impl Store for Broken {
    async fn load(&self, key: &Key) -> Result<Option<Record>, PortError> {
        self.0.load(&self.key(key)).await
    }

    async fn list(&self, guild: &GuildId, kind: Option<&str>) -> Result<Vec<Record>, PortError> {
        yield_now().await;
        let mut records = self.0.list(guild, kind.filter(|_| self.1 != Bug::ListsByPrefix)).await?;
        records.retain(|record| record.key().kind().starts_with(kind.unwrap_or_default()));
        if self.1 == Bug::ListsOnePage {
            records.truncate(1000);
        }
        Ok(records)
    }

    async fn commit(&self, commit: &Commit) -> Result<(), PortError> {
        if self.1 != Bug::StopsAtTheConflict {
            for write in commit.writes() {
                self.check(write).await?;
            }
        }
        if self.1 == Bug::ChecksThenWrites {
            yield_now().await;
        }
        for write in commit.writes() {
            if self.1 == Bug::StopsAtTheConflict {
                self.check(write).await?;
            }
            self.force(write).await?;
            if self.1 == Bug::WritesOneAtATime {
                yield_now().await;
            }
        }
        Ok(())
    }

    async fn due(&self, limit: usize) -> Result<Vec<Due>, PortError> {
        let mut due = self.0.due(usize::MAX).await?;
        match self.1 {
            Bug::HidesTheFuture => due.retain(|due| due.at() < UnixMillis::new(1 << 41)),
            Bug::SortsTimesAsText => due.sort_by_key(|due| due.at().get().to_string()),
            _ => {}
        }
        due.truncate(limit);
        Ok(due)
    }
}

async fn broken_rules(first: impl Store, second: impl Store) -> Vec<StoreRule> {
    let flaws = check_store(first, second).await.unwrap_err();
    flaws.flaws().iter().map(|flaw| flaw.rule).collect()
}

#[tokio::test]
async fn the_store_in_memory_conforms_and_is_left_empty() {
    let store = MemoryStore::new();
    for _ in 0..2 {
        tokio::spawn(check_store(store.clone(), store.clone())).await.unwrap().unwrap();
    }
}

#[tokio::test]
async fn each_broken_store_fails_the_rules_it_breaks() {
    use StoreRule::{
        Atomicity, Cancellation, Conditions, DueOrder, Isolation, Lists, OneWinner, OpaqueKeys,
        RoundTrip,
    };
    let cases: [(Bug, &[StoreRule]); 12] = [
        (Bug::ReformatsJson, &[RoundTrip]),
        (Bug::RoundsVersions, &[RoundTrip, Conditions, Atomicity]),
        (Bug::FoldsCase, &[OpaqueKeys]),
        (Bug::ListsByPrefix, &[OpaqueKeys, Lists]),
        (Bug::ListsOnePage, &[Lists]),
        (Bug::HidesTheFuture, &[DueOrder]),
        (Bug::SortsTimesAsText, &[DueOrder]),
        (Bug::LastWriterWins, &[Conditions, Atomicity, OneWinner]),
        (Bug::ChecksThenWrites, &[OneWinner]),
        (Bug::CallsConflictsFailures, &[Conditions, Atomicity, OneWinner, Cancellation]),
        (Bug::StopsAtTheConflict, &[Atomicity]),
        (Bug::WritesOneAtATime, &[Isolation, Cancellation]),
    ];
    for (bug, rules) in cases {
        let store = Broken(MemoryStore::new(), bug);
        assert_eq!(broken_rules(store.clone(), store).await, rules, "{bug:?}");
    }
}

/// A store that lists its guilds as `arrange` leaves them, and searches by the provided method.
#[derive(Clone)]
struct Listing(MemoryStore, fn(&mut Vec<GuildId>));

impl Store for Listing {
    async fn load(&self, key: &Key) -> Result<Option<Record>, PortError> {
        self.0.load(key).await
    }

    async fn list(&self, guild: &GuildId, kind: Option<&str>) -> Result<Vec<Record>, PortError> {
        self.0.list(guild, kind).await
    }

    async fn commit(&self, commit: &Commit) -> Result<(), PortError> {
        self.0.commit(commit).await
    }

    async fn due(&self, limit: usize) -> Result<Vec<Due>, PortError> {
        self.0.due(limit).await
    }

    async fn guilds(
        &self,
        after: Option<&GuildId>,
        limit: usize,
    ) -> Result<Vec<GuildId>, PortError> {
        let mut guilds = self.0.guilds(after, usize::MAX).await?;
        self.1(&mut guilds);
        guilds.truncate(limit);
        Ok(guilds)
    }
}

#[tokio::test]
async fn a_store_that_lists_its_guilds_must_list_each_once_and_in_order() {
    let store = Listing(MemoryStore::new(), |_| {});
    check_store(store.clone(), store).await.unwrap();

    let store = Listing(MemoryStore::new(), |all| all.sort_by_key(|it| it.as_str().to_lowercase()));
    assert_eq!(broken_rules(store.clone(), store).await, [StoreRule::Guilds]);
    let store = Listing(MemoryStore::new(), |all| all.extend(all.clone()));
    assert_eq!(broken_rules(store.clone(), store).await, [StoreRule::Guilds, StoreRule::Search]);
}

#[tokio::test]
async fn a_store_that_keeps_its_writes_to_itself_fails() {
    let rules = broken_rules(MemoryStore::new(), MemoryStore::new()).await;
    assert!(rules.contains(&StoreRule::RoundTrip), "{rules:?}");
}
