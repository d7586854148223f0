//! Joins the room to the screens and the use cases, and keeps the time.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use showrunner::{
    AnyStore, CastlistOnly, CeremonyState, ChannelId, Clock, GuildId, GuildMember, ManualClock,
    NoRoster, Showrunner,
};
use showrunner_screens::{Input, Request, Screens, Text, Wording, msg};

use crate::room::{Place, Room};
use crate::{Outcome, typed};

/// The form that keeps the time skipped so far, so that a restart does not turn the clock back.
const SKIPPED: &str = "chat-skipped-time";
const LONGEST_WAIT_SECONDS: i64 = 24 * 60 * 60;

pub(crate) struct Chat {
    pub(crate) room: Room,
    show: Showrunner<String, String>,
    guild: GuildId,
    clock: ManualClock,
    skipped: Duration,
}

impl Chat {
    pub(crate) async fn open(
        store: AnyStore,
        language: Option<&str>,
        seed: Option<u64>,
    ) -> Outcome<Self> {
        let wording = Wording::new()
            .add("en", include_str!("../locales/en.ftl"))?
            .add("es", include_str!("../locales/es.ftl"))?;
        let clock = ManualClock::new(SystemTime::now());
        let room = Room::new(Screens::new().without_roles().wording(wording), clock.clone());
        let mut builder = Showrunner::builder(store, room.clone(), CastlistOnly::new(NoRoster))
            .hosts(|_, member| member.id == "host")
            .lease(Duration::from_secs(2))
            .clock(clock.clone());
        if let Some(seed) = seed {
            builder = builder.seed(seed);
        }
        let (show, guild) = (builder.build(), GuildId::new("chat"));
        if language.is_some() {
            show.set_locale(&guild, language).await?;
        }
        room.speak(show.locale(&guild).await?);
        let skipped = show.form(&guild, SKIPPED).await?.unwrap_or_default();
        Ok(Self { room, show, guild, clock, skipped })
    }

    pub(crate) async fn make_up_a_cast(&self) -> Outcome {
        for (tribe, names) in [("Reef", ["ana", "bo", "cy"]), ("Dune", ["dee", "eli", "fay"])] {
            let tribe = tribe.to_owned();
            self.show.add_tribe(&self.guild, &tribe, None).await?;
            self.show.place_players(&self.guild, &names.map(String::from), &tribe).await?;
        }
        Ok(())
    }

    /// Does the scheduler's work up to now, and says how long it can rest.
    pub(crate) async fn catch_up(&self) -> Outcome<Duration> {
        self.clock.advance_to(SystemTime::now() + self.skipped);
        let next = self.run_due().await?;
        Ok(next.map_or(Duration::MAX, |at| at.duration_since(self.clock.now()).unwrap_or_default()))
    }

    async fn run_due(&self) -> Outcome<Option<SystemTime>> {
        let next = self.show.run_due().await?;
        self.room.check_output()?;
        Ok(next)
    }

    /// Skips `time`, or else to the end of the ceremony that is running.
    pub(crate) async fn skip(&mut self, time: Option<Duration>) -> Outcome {
        let end = time.map(|time| self.clock.now() + time);
        while let Some(next) = self.run_due().await? {
            let goes_on = match end {
                Some(end) => next <= end,
                None => self.is_in_ceremony().await?,
            };
            if !goes_on {
                break;
            }
            self.jump_to(next).await?;
        }
        self.jump_to(end.unwrap_or(self.clock.now())).await
    }

    async fn jump_to(&mut self, time: SystemTime) -> Outcome {
        self.skipped += time.duration_since(self.clock.now()).unwrap_or_default();
        self.clock.advance_to(time);
        let skipped = self.skipped;
        Ok(self.show.edit_form(&self.guild, SKIPPED, |form| *form = Some(skipped)).await?)
    }

    async fn is_in_ceremony(&self) -> Outcome<bool> {
        let Some(swap) = self.show.current_swap(&self.guild).await? else { return Ok(false) };
        let status = self.show.ceremony(&self.guild, swap.number).await;
        Ok(status.is_ok_and(|status| matches!(status.state, CeremonyState::Running(_))))
    }

    /// Carries out one line. The inner error is a slip, for the person who typed it.
    pub(crate) async fn obey(&mut self, line: &str) -> Outcome<Result<(), Text>> {
        self.catch_up().await?;
        let (word, rest) = typed::first_word(line);
        match (word.to_lowercase().trim_start_matches('/'), rest) {
            _ if line.is_empty() || line.starts_with('#') => {}
            ("help" | "ayuda" | "?", "") => self.room.help()?,
            ("wait" | "esperar", "") => self.skip(None).await?,
            ("wait" | "esperar", seconds) => {
                match typed::number(seconds, 0, LONGEST_WAIT_SECONDS) {
                    Ok(seconds) => {
                        self.skip(Some(Duration::from_secs(seconds.unsigned_abs()))).await?;
                    }
                    Err(slip) => return Ok(Err(slip)),
                }
            }
            _ => match self.understand(line) {
                Ok((who, input, place)) => self.answer(who, input, place).await?,
                Err(slip) => return Ok(Err(slip)),
            },
        }
        Ok(Ok(()))
    }

    fn understand(&self, line: &str) -> Result<(String, Input, Option<Place>), Text> {
        let spoken = line.split_once(':').filter(|(who, _)| !who.contains('/'));
        let (who, said) = spoken.ok_or_else(|| msg!("bot-no-speaker"))?;
        let (who, (verb, rest)) = (typed::person(who)?, typed::first_word(said));
        let (input, place) = match (verb.to_lowercase().as_str(), said.trim().strip_prefix('/')) {
            (_, Some(command)) => (typed::command(&self.room.commands(), command)?, None),
            ("click" | "pulsar", _) => self.room.click(&who, rest)?,
            ("choose" | "elegir", _) => self.room.choose(&who, rest)?,
            ("submit" | "enviar", _) => self.room.submit(&who, rest)?,
            _ => return Err(msg!("bot-no-verb")),
        };
        Ok((who, input, place))
    }

    async fn answer(&self, who: String, input: Input, place: Option<Place>) -> Outcome {
        let member = GuildMember::new(who.clone(), &who, []);
        let (id, channel) = (UNIX_EPOCH.elapsed()?.as_nanos(), ChannelId::new("camp"));
        let request = Request::new(&self.show, id, self.guild.clone(), channel, &member, input)
            .on_public_message(place.as_ref().is_some_and(Place::is_public));
        let reply = self.room.screens().answer(&self.show, &request, &self.room).await;
        self.room.speak(self.show.locale(&self.guild).await?);
        Ok(self.room.reply(who, reply, place)?)
    }
}
