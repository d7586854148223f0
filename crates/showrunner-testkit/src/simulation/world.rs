//! Everything that outlives a process, and how two such worlds are compared.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};
use showrunner::{
    Announcement, Commit, Due, GuildId, GuildMember, Id, Key, MemoryStore, PortError, Record, Store,
};

use crate::{Damage, Faults};

/// When a simulation begins, in seconds since 1970.
const START: u64 = 1_800_000_000;

/// A number this many seconds after [`START`], or fewer, is taken for a time.
const SPAN: u64 = 400 * 24 * 60 * 60;

#[derive(Clone)]
pub(super) struct World<P, T> {
    pub(super) now: SystemTime,
    pub(super) records: BTreeMap<Key, Record>,
    pub(super) members: BTreeMap<(GuildId, P), GuildMember<P, T>>,
    /// With repeats.
    pub(super) announcements: Vec<Arc<Announcement<P, T>>>,
}

/// A store in memory that remembers which keys were written.
#[derive(Clone, Default)]
pub(super) struct Watched {
    pub(super) store: MemoryStore,
    written: Arc<Mutex<BTreeSet<Key>>>,
    /// The number of the call whose record is to be damaged, and what counts the calls.
    doomed_call: Option<(usize, Faults)>,
    damage: Arc<Mutex<Option<(GuildId, Damage)>>>,
}

impl Watched {
    pub(super) fn damage_at(&mut self, call: usize, faults: &Faults) {
        self.doomed_call = Some((call, faults.clone()));
    }

    /// Undoes the damage, if there was any, and says in which guild.
    pub(super) async fn repair(&self) -> Result<Option<GuildId>, PortError> {
        let damage = self.damage.lock().unwrap_or_else(PoisonError::into_inner).take();
        let Some((guild, damage)) = damage else { return Ok(None) };
        damage.repair(&self.store).await.map(|_| Some(guild))
    }

    pub(super) fn written(&self) -> BTreeSet<Key> {
        self.written.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Store for Watched {
    async fn load(&self, key: &Key) -> Result<Option<Record>, PortError> {
        let is_doomed = |(call, faults): &(usize, Faults)| faults.calls().len() == call + 1;
        // An idle outbox is replaced and not kept, so its later messages would have other keys.
        if self.doomed_call.as_ref().is_some_and(is_doomed)
            && let Some(record) = self.store.load(key).await?
            && (key.kind() != "outbox" || record.due().is_some())
        {
            let damage = (key.guild().clone(), Damage::inflict(&self.store, key).await?);
            *self.damage.lock().unwrap_or_else(PoisonError::into_inner) = Some(damage);
        }
        self.store.load(key).await
    }

    async fn list(&self, guild: &GuildId, kind: Option<&str>) -> Result<Vec<Record>, PortError> {
        self.store.list(guild, kind).await
    }

    async fn commit(&self, commit: &Commit) -> Result<(), PortError> {
        self.store.commit(commit).await?;
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        written.extend(commit.writes().iter().map(|write| write.key().clone()));
        Ok(())
    }

    async fn due(&self, limit: usize) -> Result<Vec<Due>, PortError> {
        self.store.due(limit).await
    }

    async fn guilds(
        &self,
        after: Option<&GuildId>,
        limit: usize,
    ) -> Result<Vec<GuildId>, PortError> {
        self.store.guilds(after, limit).await
    }

    async fn search(&self, kinds: &[&str], text: &str) -> Result<Vec<Record>, PortError> {
        self.store.search(kinds, text).await
    }
}

fn is_time(number: u64) -> bool {
    [number, number / 1000].iter().any(|seconds| (START..START + SPAN).contains(seconds))
}

/// A recovery takes time, so times are left out of every comparison, even those inside an id.
fn timeless(mut value: Value) -> Value {
    fn blank(value: &mut Value) {
        match value {
            Value::Number(number) if number.as_u64().is_some_and(is_time) => *value = json!("TIME"),
            Value::String(text) => {
                let digits = text.split(|c: char| !c.is_ascii_digit());
                let times = digits.filter(|digits| digits.parse().is_ok_and(is_time));
                *text = times.fold(text.clone(), |text, time| text.replace(time, "TIME"));
            }
            Value::Array(items) => items.iter_mut().for_each(blank),
            Value::Object(fields) => {
                // It is random, and only tells a process whether to read a plan again.
                fields.remove("plan_stamp");
                fields.values_mut().for_each(blank);
            }
            _ => {}
        }
    }
    blank(&mut value);
    value
}

fn state(record: &Record) -> Value {
    timeless(serde_json::from_str(record.body()).unwrap_or_else(|_| record.body().into()))
}

fn content<P: Id, T: Id>(announcement: &Announcement<P, T>) -> Value {
    let Announcement { key, audience, message, .. } = announcement;
    let body = serde_json::to_value((audience, message));
    let key = timeless(json!(key)).as_str().unwrap_or(key).to_owned();
    timeless(json!({ key: body.unwrap_or_else(|_| format!("{audience:?} {message:?}").into()) }))
}

/// The ceremony or game that a message belongs to.
fn source<P, T>(announcement: &Announcement<P, T>) -> &str {
    announcement.key.rsplit_once('#').map_or("", |(source, _)| source)
}

impl<P: Id, T: Id> World<P, T> {
    pub(super) fn new() -> Self {
        Self {
            now: UNIX_EPOCH + Duration::from_secs(START),
            records: BTreeMap::new(),
            members: BTreeMap::new(),
            announcements: Vec::new(),
        }
    }

    /// The first deliveries of each source to each audience, from the announcement at `since` on.
    fn deliveries(&self, since: usize) -> Result<BTreeMap<(&str, String), Vec<Value>>, String> {
        let mut seen = BTreeMap::new();
        let mut repeated = BTreeSet::new();
        let mut deliveries = BTreeMap::<_, Vec<_>>::new();
        for (index, announcement) in self.announcements.iter().enumerate() {
            let key = &announcement.key;
            let earlier = seen.insert(key, announcement);
            if index < since {
                continue;
            }
            let flaw = match earlier {
                None => {
                    let lane = (source(announcement), format!("{:?}", announcement.audience));
                    deliveries.entry(lane).or_default().push(content(announcement));
                    continue;
                }
                Some(earlier) if content(earlier) != content(announcement) => "with other content",
                Some(_) if announcement.earlier_attempt.is_none() => "with no `earlier_attempt`",
                Some(_) if !repeated.insert(source(announcement)) => "and is not the first repeat",
                Some(_) => continue,
            };
            return Err(format!("the message {key} came again {flaw}"));
        }
        Ok(deliveries)
    }

    /// Says how this differs from `clean`, with which it shares its first `since` announcements.
    pub(super) fn compare(&self, clean: &Self, since: usize) -> Result<(), String> {
        let (ours, theirs) = (self.deliveries(since)?, clean.deliveries(since)?);
        for source in ours.keys().chain(theirs.keys()) {
            let [ours, theirs] = [&ours, &theirs].map(|all| all.get(source).map_or(&[][..], |v| v));
            let longest = ours.len().max(theirs.len());
            if let Some(index) = (0..longest).find(|&index| ours.get(index) != theirs.get(index)) {
                return Err(differs("messages", ours.get(index), theirs.get(index)));
            }
        }
        for key in self.records.keys().chain(clean.records.keys()) {
            let (ours, theirs) = (self.records.get(key), clean.records.get(key));
            if ours.map(Record::body) == theirs.map(Record::body) {
                continue;
            }
            let (ours, theirs) = (ours.map(state), theirs.map(state));
            if ours != theirs {
                return Err(differs(&format!("the record {key}"), ours.as_ref(), theirs.as_ref()));
            }
        }
        for (ours, theirs) in self.members.values().zip(clean.members.values()) {
            let [held, expected] = [ours, theirs].map(|member| BTreeSet::from_iter(&member.roles));
            if held != expected {
                return Err(format!(
                    "{} holds {held:?}, and {expected:?} in the clean run",
                    ours.id
                ));
            }
        }
        Ok(())
    }
}

/// Quotes the smallest part of two values that differs.
fn differs(what: &str, ours: Option<&Value>, clean: Option<&Value>) -> String {
    let part = match (ours, clean) {
        (Some(Value::Object(ours)), Some(Value::Object(clean))) => {
            let field = ours.keys().chain(clean.keys()).find(|f| ours.get(*f) != clean.get(*f));
            field.map(|field| (format!("{what}.{field}"), ours.get(field), clean.get(field)))
        }
        (Some(Value::Array(ours)), Some(Value::Array(clean))) => {
            let index = (0..ours.len().max(clean.len())).find(|&i| ours.get(i) != clean.get(i));
            index.map(|index| (format!("{what}[{index}]"), ours.get(index), clean.get(index)))
        }
        _ => None,
    };
    if let Some((what, ours, clean)) = part {
        return differs(&what, ours, clean);
    }
    let [ours, clean] = [ours, clean].map(|value| value.map_or("missing".into(), Value::to_string));
    format!("{what} is {ours}, and in the clean run {clean}")
}
