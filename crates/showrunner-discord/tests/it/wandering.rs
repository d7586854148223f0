//! Members who use every control that they are shown, in a language that is not English.
//!
//! They follow the custom ids and not the labels, so a new screen is visited as soon as a button
//! leads to it. The world checks Discord's limits on every request, and each walk that no screen
//! depends on a placeholder or a mention that a client may not show.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value;
use showrunner::swap::{DraftOrder, Randomness};
use showrunner::{ChannelId, SwapRequest};
use showrunner_discord::Screens;
use showrunner_discord::screens::{Wording, msg};
use showrunner_testkit::discord::{self as local, Argument, Member, Message};

use crate::languages::handle_in;
use crate::legible::{captions, needs_a_mention, shows_an_id};
use crate::swap::Camp;
use crate::world::{World, role, user};

const STEPS: usize = 450;
const STEPS_UNDER_WAY: usize = 40;
const AREAS: &str = "avl cast dft edit his hub log me open pic plan put rot rule run sea see stat swap tpl trait ver year";
const COMMANDS: [&str; 16] = [
    "castlists",
    "swap",
    "backlog",
    "season show",
    "season history",
    "season new",
    "season setup",
    "season stats",
    "season traits",
    "avalon open",
    "avalon status",
    "avalon role",
    "rotation start",
    "rotation status",
    "rotation join",
    "game-language",
];

fn nodes<'a>(json: &'a Value, found: &mut Vec<&'a Value>) {
    found.extend(json.is_object().then_some(json));
    let children = json.as_array().into_iter().flatten();
    for child in children.chain(json.as_object().into_iter().flat_map(|it| it.values())) {
        nodes(child, found);
    }
}

fn all_nodes(json: &Value) -> Vec<&Value> {
    let mut found = Vec::new();
    nodes(json, &mut found);
    found
}

/// `sr:AREA:SEAL:{"Variant":…}` without its seal and its numbers.
fn kind_of(control: &Value) -> String {
    let parts: Vec<&str> = control["custom_id"].as_str().unwrap().splitn(4, ':').collect();
    format!("{} {}", parts[1], parts[3].replace(|c: char| !c.is_alphabetic(), ""))
}

/// What takes so many right clicks in a row that a walk may never start it.
#[derive(Clone, Copy)]
enum UnderWay {
    Ceremony,
    Draft,
    VerifiableDraw,
}

struct Wanderer {
    camp: Camp,
    locale: &'static str,
    rng: TestRng,
    uses: BTreeMap<String, usize>,
    /// Every text and label that anyone was shown, with whether it is a label.
    read: BTreeSet<(String, bool)>,
    /// Every kind of select that was shown with a default, with whether it had a caption.
    defaults: BTreeSet<(String, bool)>,
    named: Vec<(Member, String)>,
    /// Every direct message, with whether its reader needs a mention to understand it.
    direct: BTreeSet<(String, bool)>,
}

impl Wanderer {
    async fn new(locale: &'static str) -> Self {
        let screens = Screens::new().wording(Wording::new().with_pseudo_locale());
        let camp = Camp::within(World::with(|discord| discord.screens(screens)), 6).await;
        // No name has a Latin letter, so any that is shown is the bot's.
        let members = camp.cast.iter().chain([&camp.host]).cloned();
        let named: Vec<_> = members.zip((0..).map(|index| format!("若菜{index}"))).collect();
        for (member, name) in &named {
            member.set_nick(name);
        }
        for (index, tribe) in camp.old.iter().chain(&camp.new).enumerate() {
            tribe.set_name(&format!("島{index}"));
        }
        camp.show.sync_castlists(&camp.guild_id()).await.unwrap();
        camp.show.set_locale(&camp.guild_id(), Some(locale)).await.unwrap();
        let rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        let [read, defaults, direct] = Default::default();
        Self { camp, locale, rng, uses: BTreeMap::new(), read, defaults, named, direct }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.rng.next_u32() as usize % bound
    }

    fn note(&mut self, json: &Value) {
        let selects = captions(json).into_iter();
        self.defaults.extend(selects.map(|(select, has_caption)| (kind_of(select), has_caption)));
        for node in all_nodes(json) {
            for key in ["content", "label", "description", "placeholder", "title"] {
                self.read
                    .extend(node[key].as_str().map(|text| (text.to_owned(), key != "content")));
            }
        }
    }

    fn values(&mut self, control: &Value) -> Vec<String> {
        let offered: Vec<String> = match control["type"].as_u64() {
            Some(3) => control["options"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["value"].as_str().unwrap().to_owned())
                .collect(),
            Some(5) => self.camp.cast.iter().map(|it| it.id().to_string()).collect(),
            Some(6) => {
                let pair =
                    if self.camp.sizes() == [0, 0] { &self.camp.new } else { &self.camp.old };
                return pair.iter().map(|it| it.id().to_string()).collect();
            }
            Some(8) => vec![self.camp.guild.general().id().to_string()],
            Some(4) if control["required"] == false && self.below(3) > 0 => {
                return vec![String::new()];
            }
            Some(4) => return vec![(3 + self.below(9)).to_string()],
            _ => return Vec::new(),
        };
        let count = usize::try_from(control["min_values"].as_u64().unwrap_or(1)).unwrap().max(1);
        // The first option is the usual one, and the others often lead only to a refusal.
        let first = if self.below(2) == 0 { 0 } else { self.below(offered.len()) };
        offered.iter().cycle().skip(first).take(count).cloned().collect()
    }

    async fn act(&mut self, member: &Member, acted: local::Interaction) -> Option<Message> {
        handle_in(&self.camp, self.locale, &acted).await;
        let Some(modal) = member.modal().filter(|_| acted.reply().is_none()) else {
            return acted.reply();
        };
        self.note(&modal);
        let fields =
            all_nodes(&modal["components"]).into_iter().filter(|it| it["custom_id"].is_string());
        let fields: Vec<_> =
            fields.map(|it| (it["custom_id"].as_str().unwrap(), self.values(it))).collect();
        let typed: Vec<Vec<&str>> =
            fields.iter().map(|(_, it)| it.iter().map(String::as_str).collect()).collect();
        let entries: Vec<_> =
            fields.iter().zip(&typed).map(|((name, _), it)| (*name, &it[..])).collect();
        let submitted = member.submit(&entries).ok()?;
        handle_in(&self.camp, self.locale, &submitted).await;
        submitted.reply()
    }

    /// Uses the control of `message` that has been used least.
    async fn follow(&mut self, member: &Member, message: &Message) -> Option<Message> {
        let mut controls = all_nodes(&message.body);
        controls.retain(|it| it["custom_id"].is_string() && it["disabled"] != true);
        // Choosing another language would end the test.
        controls.retain(|it| !kind_of(it).starts_with("lang"));
        let turn = self.below(controls.len().max(1));
        controls.rotate_left(turn);
        let control = controls.into_iter().min_by_key(|it| self.uses.get(&kind_of(it)))?;
        *self.uses.entry(kind_of(control)).or_default() += 1;
        let values = self.values(control);
        let values: Vec<&str> = values.iter().map(String::as_str).collect();
        let acted = member.forge(message, control["custom_id"].as_str().unwrap(), &values).ok()?;
        self.act(member, acted).await
    }

    /// Starts it, and uses a control of the host's screen and of the channel's last message.
    async fn begin(&mut self, under_way: UnderWay) {
        let Camp { cast, new, .. } = &self.camp;
        let (show, guild, host) = (&self.camp.show, self.camp.guild_id(), self.camp.host.clone());
        let channel = ChannelId::new(self.camp.guild.general().id());
        let request =
            SwapRequest::new(user(&host), channel, new.each_ref().map(role)).archive_name("島");
        let two = [user(&cast[0]), user(&cast[1])];
        match under_way {
            UnderWay::Ceremony => {
                show.start_swap(&guild, &request).await.unwrap();
            }
            UnderWay::Draft => {
                show.start_draft(&guild, &request, &two, DraftOrder::Snake).await.unwrap();
            }
            UnderWay::VerifiableDraw => {
                let randomness = Randomness::Contributions(two.into());
                show.commit_to_swap(&guild, &request, &randomness).await.unwrap();
            }
        }
        self.camp.run_for(Duration::ZERO).await;
        let public = self.camp.guild.general().messages().pop();
        let asked = host.command("swap", Vec::<(&str, Argument)>::new()).unwrap();
        let private = self.act(&host, asked).await;
        for message in public.iter().chain(&private) {
            self.note(&message.body);
            self.follow(&host, message).await;
        }
    }

    /// One walk in a quiet camp, and one in each where something is under way.
    async fn everywhere(locale: &'static str) -> Self {
        let mut all = Self::new(locale).await;
        all.wander(STEPS).await;
        for under_way in [UnderWay::Ceremony, UnderWay::Draft, UnderWay::VerifiableDraw] {
            let mut one = Self::new(locale).await;
            one.begin(under_way).await;
            one.wander(STEPS_UNDER_WAY).await;
            all.uses.append(&mut one.uses);
            all.read.append(&mut one.read);
            all.defaults.append(&mut one.defaults);
            all.direct.append(&mut one.direct);
        }
        // Every new control changes the route, so the walk goes on until it has been everywhere.
        for _ in 0..10 {
            if !all.unvisited().is_empty() {
                all.wander(STEPS / 3).await;
            }
        }
        assert_eq!(all.unvisited(), [""; 0], "these areas were never visited");
        all.assert_legible();
        all
    }

    fn assert_legible(&self) {
        assert!(!self.defaults.is_empty() && !self.direct.is_empty());
        let bare: Vec<_> = self.defaults.iter().filter(|(_, has_caption)| !has_caption).collect();
        assert!(bare.is_empty(), "a default hides what these selects are for: {bare:#?}");
        let unnamed: Vec<_> = self.direct.iter().filter(|(_, needs_one)| *needs_one).collect();
        assert!(unnamed.is_empty(), "these direct messages lack a name: {unnamed:#?}");
        self.assert_nothing_is("labels with an id", |text, is_label| is_label && shows_an_id(text));
    }

    fn unvisited(&self) -> Vec<&'static str> {
        let seen: BTreeSet<&str> = self.uses.keys().filter_map(|it| it.split(' ').next()).collect();
        AREAS.split(' ').filter(|area| !seen.contains(area)).collect()
    }

    /// Leaves a screen for the channel's last message or a command, as any member.
    async fn start_afresh(
        &mut self,
        commands: &mut impl Iterator<Item = &'static str>,
    ) -> (Member, Option<Message>) {
        self.camp.run_for(Duration::from_secs(20)).await;
        let (public, player) = (self.camp.guild.general().messages(), self.below(18));
        let member = self.camp.cast.get(player).unwrap_or(&self.camp.host).clone();
        let screen = if let Some(message) = public.last().filter(|_| self.below(4) == 0) {
            self.follow(&member, message).await
        } else {
            let name = if self.below(2) == 0 { "swap" } else { commands.next().unwrap() };
            let acted = member.command(name, Vec::<(&str, Argument)>::new()).unwrap();
            self.act(&member, acted).await
        };
        (member, screen)
    }

    async fn wander(&mut self, steps: usize) {
        let (mut member, mut screen) = (self.camp.host.clone(), None::<Message>);
        let mut commands = COMMANDS.into_iter().cycle();
        for _ in 0..steps {
            if let Some(message) = screen.filter(|_| self.below(12) > 0) {
                screen = self.follow(&member, &message).await;
            } else {
                (member, screen) = self.start_afresh(&mut commands).await;
            }
            if let Some(message) = &screen {
                self.note(&message.body);
            }
        }
        for message in self.camp.guild.general().messages() {
            self.note(&message.body);
        }
        for dm in self.named.iter().flat_map(|(member, _)| member.dms()) {
            self.direct.insert((dm.text(), needs_a_mention(&dm, &self.named)));
        }
    }

    fn assert_nothing_is(&self, what: &str, is_so: impl Fn(&str, bool) -> bool) {
        let found: Vec<_> =
            self.read.iter().filter(|(text, is_label)| is_so(text, *is_label)).collect();
        assert!(found.is_empty(), "these are {what}: {found:#?}");
    }
}

#[tokio::test]
async fn in_the_pseudo_locale_no_english_shows_and_the_longer_text_fits() {
    let wanderer = Wanderer::everywhere("en-XA").await;
    wanderer.assert_nothing_is("in English", |text, _| {
        // A time's markup, a hash, what to type for a wait or a date, and a language's own name.
        let text = text
            .replace("<t:", "")
            .replace(":R>", "")
            .replace("2h 30m", "")
            .replace("20:00 EST", "")
            .replace("Español", "")
            .replace("English", "");
        let mut words = text.split(|c: char| !c.is_ascii_alphanumeric());
        words.any(|word| word.len() < 64 && word.contains(char::is_alphabetic))
    });
    wanderer.assert_nothing_is("cut", |text, is_label| !is_label && text.ends_with('…'));
}

#[tokio::test]
async fn in_spanish_everything_has_words_and_no_label_is_cut() {
    let wanderer = Wanderer::everywhere("es").await;
    let unworded = Screens::new().say(&msg!("unworded"), "es").to_string();
    wanderer
        .assert_nothing_is("unworded", |text, _| text.contains('⟦') || text.contains(&unworded));
    wanderer.assert_nothing_is("cut", |text, _| text.ends_with('…'));
}
