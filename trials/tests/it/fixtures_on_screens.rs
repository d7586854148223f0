//! The first release's SQLite file, played to the end by commands and clicks alone.

use std::fs;
use std::time::Duration;

use showrunner::{Audience, ChannelId, GuildId, GuildMember, PortError};
use showrunner_screens::{
    Block, Card, FrontEnd, Input, Invocation, Options, Reply, Request, Screens,
};
use showrunner_trials::{HOST, SEATS, sqlite_url};

use crate::fixtures::Resumed;

struct Room<'a> {
    resumed: &'a Resumed,
    screens: Screens<u64, u64>,
    guild: GuildId,
    channel: ChannelId,
}

impl FrontEnd<u64> for Room<'_> {
    async fn post(&self, _: &Audience<u64>, _: Card) -> Result<(), PortError> {
        Ok(())
    }
}

impl<'a> Room<'a> {
    fn new(resumed: &'a Resumed, guild: &str, channel: &str) -> Self {
        let (guild, channel) = (GuildId::new(guild), ChannelId::new(channel));
        Self { resumed, screens: Screens::new(), guild, channel }
    }

    async fn send(&self, who: u64, input: Input) -> Card {
        let (show, member) = (&self.resumed.show, GuildMember::new(who, "", []).host(who == HOST));
        let request =
            Request::new(show, 0, self.guild.clone(), self.channel.clone(), &member, input);
        match self.screens.answer(show, &request, self).await {
            Reply::Screen(card) | Reply::Private(card) => card,
            Reply::Form(_) => panic!("a form opened"),
        }
    }

    async fn run(&self, who: u64, command: &str) -> Card {
        self.send(who, Input::Command(Invocation::new(command))).await
    }

    /// Everything that the guild has been told, after `minutes` more.
    async fn told(&self, minutes: u64) -> String {
        self.resumed.wait(Duration::from_mins(minutes), &self.guild).await;
        let all = self.resumed.announcer.announcements();
        let ours = all.iter().filter(|it| it.guild == self.guild);
        ours.flat_map(|it| self.screens.announcement(it)).map(|card| text(&card)).collect()
    }
}

fn text(card: &Card) -> String {
    let texts = card.blocks.iter().filter_map(|block| match block {
        Block::Text(text) | Block::Portrait(text, _) => Some(format!("{text}\n")),
        _ => None,
    });
    texts.collect()
}

/// A use of the first button whose label begins with `label`, or of a list that comes before it.
fn control(card: &Card, label: &str) -> Option<Input> {
    card.blocks.iter().find_map(|block| match block {
        Block::Buttons(row) => {
            let button = row.iter().find(|it| it.label.to_string().starts_with(label))?;
            Some(Input::Click { token: button.token.clone(), values: vec![] })
        }
        Block::Select(token, select) if label.is_empty() => {
            let Options::Choices(choices) = &select.options else { return None };
            let first = choices.iter().take(select.picks.map_or(1, |(least, _)| least));
            Some(Input::Click {
                token: token.clone(),
                values: first.map(|it| it.value.clone()).collect(),
            })
        }
        _ => None,
    })
}

#[track_caller]
fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "{words:?} is not in:\n{text}");
}

#[tokio::test]
async fn a_ceremony_a_game_and_a_rotation_of_the_first_release_end_on_todays_screens() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bot.db");
    fs::write(&file, include_bytes!("../fixtures/sqlite-1.db")).unwrap();
    let resumed = Resumed::new(showrunner_store::open(&sqlite_url(&file)).await.unwrap()).await;

    let camp = Room::new(&resumed, "ceremony", "camp");
    let controls = camp.run(HOST, "swap").await;
    assert_has(&text(&controls), "2 of 6 revealed");
    _ = camp.send(HOST, control(&controls, "Skip to the end").unwrap()).await;
    assert_has(&camp.told(1).await, "The swap is complete");
    let finale = Invocation::new("season finale").option("winner", 4);
    let question = camp.send(HOST, Input::Command(finale)).await;
    _ = camp.send(HOST, control(&question, "Go ahead and announce").unwrap()).await;
    assert_has(&camp.told(1).await, "wins Season 1");

    // Everyone uses the first control of each screen, until that leads nowhere.
    let table = Room::new(&resumed, "avalon", "table");
    for player in SEATS.cycle().take(100) {
        let mut screen = table.run(player, "avalon status").await;
        if control(&screen, "Rematch").is_some() {
            break;
        }
        while let Some(input) = control(&screen, "") {
            screen = table.send(player, input).await;
        }
    }
    assert_has(&table.told(10).await, "Cards played");

    let easel = Room::new(&resumed, "rotation", "easel");
    _ = easel.run(HOST, "rotation next").await;
    assert_has(&text(&easel.run(HOST, "rotation end").await), "The rotation has ended");
    assert_has(&easel.told(1).await, "The rotation ended with round");
}
