use showrunner::{Commit, Key, PortError, Record, Store, Write};

/// A record that has been damaged in its store, and how it was before.
///
/// ```
/// use showrunner::{Error, GuildId, Key, MemoryAnnouncer, MemoryStore, NoRole, NoRoster, Showrunner};
/// use showrunner_testkit::Damage;
///
/// # #[tokio::main(flavor = "current_thread")] async fn main() -> Result<(), Error<u64, NoRole>> {
/// let (store, guild) = (MemoryStore::new(), GuildId::new(1));
/// let show = Showrunner::<u64, _>::builder(store.clone(), MemoryAnnouncer::new(), NoRoster).build();
/// show.edit_form(&guild, "pace", |pace| *pace = Some(15_u32)).await?;
///
/// let damage = Damage::inflict(&store, &Key::new(guild.clone(), "form", "pace")).await?;
/// assert_eq!(show.damaged_records(&guild).await?.len(), 1);
/// assert!(damage.repair(&store).await?);
/// assert_eq!(show.form::<u32>(&guild, "pace").await?, Some(15));
/// # Ok(()) }
/// ```
#[derive(Debug, Clone)]
pub struct Damage {
    intact: Record,
}

impl Damage {
    /// Cuts the record at `key` off halfway. Its version and due time stay, as on a bad disk.
    ///
    /// # Errors
    /// If there is no such record, or the store fails.
    pub async fn inflict(store: &impl Store, key: &Key) -> Result<Self, PortError> {
        let missing = || PortError::refused(format!("there is no record {key} to damage"));
        let damage = Self { intact: store.load(key).await?.ok_or_else(missing)? };
        let (expected, due) = (damage.intact.version(), damage.intact.due());
        let record = Record::new(key.clone(), expected, damage.cut_off().to_owned(), due);
        store.commit(&Commit::new([Write::Update { record, expected }])).await?;
        Ok(damage)
    }

    /// Puts the record back as it was, and says so. It does nothing, and gives `false`, if the
    /// record has since been rebuilt, set aside or deleted.
    ///
    /// # Errors
    /// If the store fails.
    pub async fn repair(self, store: &impl Store) -> Result<bool, PortError> {
        let found = store.load(self.intact.key()).await?;
        let Some(found) = found.filter(|found| found.body() == self.cut_off()) else {
            return Ok(false);
        };
        let write = Write::Update { record: self.intact, expected: found.version() };
        store.commit(&Commit::new([write])).await.map(|()| true)
    }

    fn cut_off(&self) -> &str {
        let body = self.intact.body();
        &body[..body.floor_char_boundary(body.len() / 2)]
    }
}
