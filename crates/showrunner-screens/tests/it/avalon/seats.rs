//! Who is at the table: the lobby, substitutes, the vote to end, and the rematch.

use serde_json::json;
use showrunner::avalon::Role::{Assassin, Cleric, Merlin, Minion, Servant};
use showrunner::avalon::{MoveError, RoleConfig, StepKind};
use showrunner::{
    Audience, AvalonError, AvalonEvent, AvalonState, EndVote, Error, GuildMember, PortError,
    SeatOffer,
};
use showrunner_screens::{Card, Screens};
use showrunner_testkit::{Call, Fault};

use super::night::{Night, Outcome, SECOND, at, event, guild, timed};
use super::timers::FIVE;
use super::{Plot, Seen, Table, state};
use crate::room::{HOST, LOCALES, Room, assert_says, text};

impl Night {
    async fn offer(&self, substitute: u64, holder: u64) -> Outcome<SeatOffer> {
        let name = Some("squire");
        self.show.offer_avalon_substitute(&guild(), &self.game, &substitute, name, &holder).await
    }

    async fn answer(&self, player: u64, offer: SeatOffer, agrees: bool) -> Outcome<Option<usize>> {
        self.show.answer_avalon_offer(&guild(), &self.game, &player, offer, agrees).await
    }

    async fn end(&self, player: u64, vote: EndVote) -> Outcome<usize> {
        self.show.vote_to_end_avalon(&guild(), &self.game, &player, vote).await
    }
}

#[track_caller]
fn assert_refused<R>(outcome: Outcome<R>, expected: impl Into<AvalonError<u64>>) {
    let Err(Error::Avalon(error)) = outcome else { panic!("it was not refused") };
    assert_eq!(error, expected.into());
}

async fn posted(room: &Room) -> Vec<Card> {
    room.news().await.into_iter().flat_map(|(_, cards)| cards).collect()
}

#[tokio::test]
async fn a_substitute_is_sent_the_seats_role_and_findings_under_todays_names() {
    let roles = [Minion, Cleric, Merlin, Assassin, Servant];
    let night = Night::deal(&roles, |it| it, timed()).await;
    night.play_until(|view| view.quest == 2).await;
    for (substitute, holder) in [(8, 1), (9, 2)] {
        night.pass(SECOND).await;
        night.answer(holder, night.offer(substitute, holder).await.unwrap(), true).await.unwrap();
    }
    let heard = night.pass(SECOND).await;
    let private: Vec<_> =
        heard.iter().filter(|it| matches!(it.1.audience, Audience::Player(_))).collect();
    let [(_, inherited)] = private[..] else { panic!("{private:?}") };
    assert_eq!(inherited.audience, Audience::Player(9));
    let card = Screens::new().announcement(inherited).remove(0);
    assert_says(&card, "Your role: Cleric");
    assert_says(&card, "squire #8 @8 shows as evil");
    assert!(json!(night.seat(3).await.unwrap().role).to_string().contains("[8,4]"));
    assert_refused(night.seat(2).await, MoveError::NotSeated);
    assert_eq!(night.table().await.host, 8);
}

#[tokio::test]
async fn nobody_takes_a_seat_alone_or_after_holding_another() {
    let night = Night::deal(&FIVE, |it| it, timed()).await;
    assert_refused(night.offer(3, 1).await, MoveError::AlreadySeated(3));
    assert_refused(night.offer(8, 7).await, MoveError::UnknownPlayer(7));
    let offer = night.offer(8, 2).await.unwrap();
    for stranger in [8, 9] {
        assert_refused(night.answer(stranger, offer, true).await, MoveError::NotSeated);
    }
    // Neither the table's host nor both evil players are enough, however often they ask.
    for (player, agrees, missing) in
        [(1, true, 2), (1, true, 2), (1, false, 3), (3, true, 2), (5, true, 1)]
    {
        assert_eq!(night.answer(player, offer, agrees).await.unwrap(), Some(missing));
        assert_refused(night.seat(8).await, MoveError::NotSeated);
    }
    // Agreement to one seat is no agreement to another.
    let other = night.offer(8, 1).await.unwrap();
    assert_refused(night.answer(4, offer, true).await, AvalonError::UnknownOffer);
    assert_eq!(night.answer(4, other, true).await.unwrap(), Some(2));
    assert_eq!(night.answer(1, other, false).await.unwrap(), None);
    assert_refused(night.answer(2, other, true).await, AvalonError::UnknownOffer);

    night.roster.remove_member(&guild(), &5);
    let offer = night.offer(8, 2).await.unwrap();
    assert_eq!(night.answer(1, offer, true).await.unwrap(), Some(1));
    assert_eq!(night.answer(3, offer, true).await.unwrap(), Some(0));
    assert_refused(night.offer(2, 5).await, AvalonError::KnowsAnotherSeat);
    night.answer(8, night.offer(2, 8).await.unwrap(), true).await.unwrap();
    assert_eq!(night.view().await.players, [1, 2, 3, 4, 5]);
    assert_refused(night.offer(8, 5).await, AvalonError::KnowsAnotherSeat);
}

#[tokio::test]
async fn a_majority_of_those_still_there_ends_a_game_and_most_of_it_decides_about_the_roles() {
    use EndVote::{HideRoles, PlayOn, ShowRoles};
    let night = Night::deal(&FIVE, |it| it, timed()).await;
    assert_refused(night.end(9, ShowRoles).await, MoveError::NotSeated);
    for (player, vote, missing) in
        [(1, ShowRoles, 2), (1, ShowRoles, 2), (2, HideRoles, 1), (2, PlayOn, 2)]
    {
        assert_eq!(night.end(player, vote).await.unwrap(), missing);
    }
    night.play_until(|view| view.quest == 2).await;
    assert_eq!(night.end(2, ShowRoles).await.unwrap(), 2, "the first vote has lapsed");
    night.roster.remove_member(&guild(), &4);
    night.roster.remove_member(&guild(), &5);
    assert_eq!(night.end(3, HideRoles).await.unwrap(), 0);
    assert!(matches!(event(night.pass(SECOND).await.last().unwrap()), AvalonEvent::Closed(_)));
    assert!(!night.backup().await.contains("minion"));
    assert_eq!(night.show.avalon_totals(&guild()).await.unwrap().good.games, 0);

    let night = Night::deal(&FIVE, |it| it.merlin_quiz(true), timed()).await;
    night.play_until(at(StepKind::Quiz)).await;
    assert_refused(night.end(1, ShowRoles).await, MoveError::GameOver);
    assert_refused(night.offer(8, 1).await, MoveError::GameOver);
}

#[tokio::test]
async fn a_rematch_keeps_the_table_the_options_and_the_timers() {
    let night = Night::deal(&FIVE, |it| it.lady_of_the_lake(true), timed()).await;
    let rematch = async |host| night.show.rematch_avalon(&guild(), &night.game, &host).await;
    assert_refused(rematch(1).await, AvalonError::ChannelBusy);
    let played = night.view().await.config;
    night.play_until(|_| false).await;
    let AvalonState::Over(ending) = night.table().await.state else { panic!("not over") };
    assert_eq!(ending.revealed.players[2].nickname, "knight3");
    assert_refused(rematch(9).await, MoveError::NotSeated);
    let table = rematch(3).await.unwrap();
    assert_eq!((table.host, table.timers, table.names.len()), (3, Some(timed()), 5));
    assert!(
        matches!(table.state, AvalonState::Lobby { players, config, .. } if players == [3, 4, 5, 1, 2] && config == played)
    );
    assert_refused(rematch(4).await, AvalonError::ChannelBusy);
}

#[tokio::test]
async fn a_roster_that_fails_drops_nobody() {
    let night = Night::gather(5, RoleConfig::new(), timed()).await;
    night.roster.remove_member(&guild(), &5);
    night.faults.inject(Fault::fail(PortError::refused("no intent")).on(Call::Members).always());
    night.show.start_avalon(&guild(), &night.game).await.unwrap();
    assert_eq!(night.view().await.players.len(), 5);
}

#[tokio::test]
async fn a_bot_with_no_roster_plays_and_takes_substitutes() {
    let room = &Room::without_roles("en").await;
    let table = Table::start(room, 5, &[]).await;
    room.choose(8, &room.run(8, "avalon substitute").await, "avalon-players", [5]).await;
    room.click(5, &posted(room).await.pop().unwrap(), "avalon-agree").await;
    assert!(table.seat(8).await.public.players.contains(&8));
}

#[tokio::test]
async fn long_names_are_all_given_and_leave_room_for_the_rest_of_the_ending() {
    let room = &Room::new("en").await;
    let name = |id: u64| format!("{id:x>32}");
    for id in 1..=10 {
        room.roster.add_member(&room.guild, GuildMember::new(id, name(id), []));
    }
    let table = Table::start(room, 10, &[("rules", "ring"), ("cards", "quiz")]).await;
    table.play(&mut Seen::default(), Plot::Escape, |_| false).await;
    let ending = text(&room.run(1, "avalon status").await);
    assert!((1..=10).all(|id| ending.contains(&format!("{}: ", name(id)))), "{ending}");
    assert!(ending.matches('x').count() < 1250, "{ending}");
}

/// A lobby that loses players, a substitute, an early end and a rematch, with each slip on the way.
async fn an_evening(room: &Room) -> Vec<Card> {
    let top = |mut card: Card, blocks| {
        card.blocks.truncate(blocks);
        card
    };
    room.roster.add_member(&room.guild, GuildMember::new(8, "p2", []));
    room.run(1, "avalon open").await;
    let lobby = posted(room).await.remove(0);
    for id in 2..=6 {
        room.click(id, &lobby, "avalon-join").await;
    }
    let mut shown = vec![room.click(2, &lobby, "avalon-remove").await];
    let list = room.click(1, &lobby, "avalon-remove").await;
    shown.push(top(room.choose(1, &list, "avalon-players", [6]).await, 2));
    shown.push(room.choose(1, &list, "avalon-players", [6]).await);
    room.roster.remove_member(&room.guild, &1);
    shown.extend([list, top(room.click(HOST, &lobby, "avalon-start").await, 3)]);
    shown.extend(posted(room).await);
    room.click(7, &lobby, "avalon-join").await;
    room.click(2, &lobby, "avalon-start").await;
    room.news().await;

    shown.push(room.run(3, "avalon substitute").await);
    let seats = room.run(8, "avalon substitute").await;
    for (holder, button) in [(3, "avalon-refuse"), (4, "avalon-agree")] {
        shown.push(room.choose(8, &seats, "avalon-players", [holder]).await);
        let offer = posted(room).await.remove(0);
        for (id, button) in
            [(HOST, "avalon-agree"), (2, "avalon-agree"), (holder, button), (5, button)]
        {
            shown.push(room.click(id, &offer, button).await);
        }
        shown.push(offer);
        shown.extend(posted(room).await);
    }
    shown.extend([seats, room.run(4, "avalon role").await, room.run(4, "avalon end").await]);
    let ballot = room.run(2, "avalon end").await;
    for (id, vote) in [
        (2, "avalon-end-hidden"),
        (2, "avalon-play-on"),
        (3, "avalon-end-shown"),
        (5, "avalon-end-hidden"),
        (8, "avalon-end-shown"),
    ] {
        shown.push(room.click(id, &ballot, vote).await);
    }
    shown.extend(posted(room).await);
    assert!(matches!(state(room).await, AvalonState::Revealed(_)));
    let ending = shown.last().unwrap().clone();
    shown.extend([ballot, room.run(4, "avalon rematch").await]);
    shown.push(room.click(8, &ending, "avalon-rematch").await);
    shown.push(top(posted(room).await.remove(0), 2));
    shown
}

#[tokio::test]
async fn an_evening_of_comings_and_goings_reads_well() {
    for locale in LOCALES {
        let shown: Vec<_> = an_evening(&Room::new(locale).await).await.iter().map(text).collect();
        if locale != LOCALES[2] {
            insta::assert_snapshot!(locale, shown.join("\n\n"));
        }
    }
}
