//! One round of play: the proposal, Excalibur, the vote, the cards, and what a quest sets off.

use crate::{
    Card, Event, Game, KnownRole, LoyaltyCard, MoveError, PrivateEvent, PublicEvent, Side, Source,
    TurnedCard, WinReason,
    game::{Answers, Played, Stage, Turn},
    quest::{PROPOSALS, QUESTS_TO_WIN},
    seats::{Seat, Seats},
    traits::Power,
};

/// The loyalty deck is first turned once this many quests are over.
const QUESTS_BEFORE_LOYALTY: usize = 2;
/// So many failed quests show the Revealer.
const FAILURES_THAT_REVEAL: usize = 2;

impl<P: Clone + Ord> Game<P> {
    pub(crate) fn propose(
        &mut self,
        seat: Seat,
        members: &[P],
        events: &mut Vec<Event<P>>,
    ) -> Played<P> {
        self.check_turn(seat)?;
        let needed = self.team_size();
        if members.len() != needed {
            return Err(MoveError::WrongTeamSize { needed, given: members.len() });
        }
        let mut team = Seats::NONE;
        for member in members {
            let member_seat = self.named_seat(member)?;
            if team.contains(member_seat) {
                return Err(MoveError::RepeatedPlayer(member.clone()));
            }
            team = team.with(member_seat);
        }

        let leader = self.deal.player(seat);
        events.push(Event::Public(PublicEvent::Proposed { leader, team: self.deal.list(team) }));
        let next = if self.deal.config.has_excalibur() {
            Stage::GiveExcalibur { team }
        } else {
            self.put_to_the_table(team, events)
        };
        self.complete(Turn::Proposal { leader: seat, team }, next);
        Ok(())
    }

    fn teammate(&self, seat: Seat, team: Seats, player: &P) -> Result<Seat, MoveError<P>> {
        let other = Some(self.target_seat(seat, player)?).filter(|&other| team.contains(other));
        other.ok_or_else(|| MoveError::NotOnTheTeam(player.clone()))
    }

    pub(crate) fn give_excalibur(
        &mut self,
        seat: Seat,
        team: Seats,
        player: &P,
        events: &mut Vec<Event<P>>,
    ) -> Played<P> {
        self.wielder = self.teammate(seat, team, player)?;
        events.push(Event::Public(PublicEvent::ExcaliburGiven(player.clone())));
        let next = self.put_to_the_table(team, events);
        self.complete(Turn::GiveExcalibur(self.wielder), next);
        Ok(())
    }

    fn put_to_the_table(&mut self, team: Seats, events: &mut Vec<Event<P>>) -> Stage {
        if self.rejections + 1 == PROPOSALS && self.deal.config.passes_fifth_proposal() {
            events.push(Event::Public(PublicEvent::PassedUnvoted));
            self.send(team)
        } else {
            Stage::Vote { team, votes: Answers::default() }
        }
    }

    fn send(&mut self, team: Seats) -> Stage {
        self.rejections = 0;
        Stage::Quest { team, cards: Answers::default() }
    }

    pub(crate) fn vote(
        &mut self,
        seat: Seat,
        team: Seats,
        votes: Answers,
        events: &mut Vec<Event<P>>,
    ) -> Played<P> {
        self.check_turn(seat)?;
        events.push(Event::Public(PublicEvent::Voted(self.deal.player(seat))));
        if votes.given() != self.deal.everyone() {
            self.stage = Stage::Vote { team, votes };
            return Ok(());
        }
        events.push(Event::Public(PublicEvent::VotesRevealed(self.ballot(votes))));
        let next = if votes.has_majority() {
            self.send(team)
        } else {
            self.rejections += 1;
            if self.rejections == PROPOSALS {
                self.decide(WinReason::FiveRejections)
            } else {
                Stage::Proposal
            }
        };
        self.complete(Turn::Vote(votes), next);
        Ok(())
    }

    /// The cards on offer to a seat: those of the role that it believes it has.
    pub(crate) fn hand(&self, seat: Seat) -> &'static [Card] {
        self.role_at(seat).believed().traits().hand.on(self.quest())
    }

    pub(crate) fn play_card(
        &mut self,
        seat: Seat,
        card: Card,
        (team, cards): (Seats, Answers),
        events: &mut Vec<Event<P>>,
    ) -> Played<P> {
        self.check_turn(seat)?;
        // A card that was changed in silence would hide a bug in the bot.
        if !self.hand(seat).contains(&card) {
            return Err(MoveError::CardNotAllowed);
        }
        events.push(Event::Public(PublicEvent::CardPlayed(self.deal.player(seat))));
        let cards = cards.with(seat, card == Card::Success);
        if cards.given() != team {
            self.stage = Stage::Quest { team, cards };
            return Ok(());
        }
        let next = if self.deal.config.has_excalibur() {
            Stage::UseExcalibur { cards }
        } else {
            self.score(self.counted_fails(cards), events)
        };
        self.complete(Turn::Quest(cards), next);
        Ok(())
    }

    /// A good player who believes herself evil may play a fail, which counts as a success.
    fn counted_fails(&self, cards: Answers) -> Seats {
        cards.no.iter().filter(|&seat| self.role_at(seat).side() == Side::Evil).collect()
    }

    pub(crate) fn use_excalibur(
        &mut self,
        seat: Seat,
        cards: Answers,
        player: Option<&P>,
        events: &mut Vec<Event<P>>,
    ) -> Played<P> {
        self.check_turn(seat)?;
        let target = player.map(|player| self.teammate(seat, cards.given(), player)).transpose()?;
        let holder = self.deal.player(seat);
        events.push(Event::Public(PublicEvent::ExcaliburUsed { holder, target: player.cloned() }));
        let mut fails = self.counted_fails(cards);
        if let Some(target) = target {
            // The target is shown the card that they played, or Moregano would learn who she is.
            for (learner, fails) in [(seat, fails), (target, cards.no)] {
                let was = if fails.contains(target) { Card::Fail } else { Card::Success };
                let player = self.deal.player(target);
                let turned = TurnedCard { quest: self.quest(), player, was };
                events.push(self.whisper(learner, PrivateEvent::CardTurned(turned.clone())));
                self.turned_cards.push((learner, turned));
            }
            fails = fails.toggled(target);
        }
        let next = self.score(fails, events);
        self.complete(Turn::UseExcalibur(target), next);
        Ok(())
    }

    /// Ends the quest, and plays out what follows from it up to the next question.
    fn score(&mut self, fails: Seats, events: &mut Vec<Event<P>>) -> Stage {
        let quest = self.quest();
        self.fails.push(fails);
        if quest == 1 {
            self.cleric_looks(events);
        }
        let result = self.quest_result(quest);
        events.push(Event::Public(PublicEvent::QuestEnded { quest, result }));
        *(if result.succeeded { &mut self.successes } else { &mut self.failures }) += 1;
        if !result.succeeded
            && self.failures == FAILURES_THAT_REVEAL
            && let Some(revealer) = self.with_power(Power::ShownAtSecondFailure)
        {
            self.show(revealer, events);
        }

        if self.failures == QUESTS_TO_WIN {
            self.decide(WinReason::ThreeFails)
        } else if self.successes == QUESTS_TO_WIN && self.deal.config.has_assassin() {
            Stage::Assassination
        } else if self.successes == QUESTS_TO_WIN {
            self.decide(WinReason::ThreeSuccesses)
        } else {
            self.turn_loyalty_card(quest, events);
            self.next_token(None)
        }
    }

    fn with_power(&self, power: Power) -> Option<Seat> {
        self.deal.holding(|role| role.traits().power == Some(power)).first()
    }

    /// Shows a seat's role to everyone, for the rest of the game.
    pub(crate) fn show(&mut self, seat: Seat, events: &mut Vec<Event<P>>) {
        self.shown = self.shown.with(seat);
        let known = KnownRole { player: self.deal.player(seat), role: self.role_at(seat) };
        events.push(Event::Public(PublicEvent::RoleShown(known)));
    }

    /// Everybody gets a private event, so that the address on one does not name the Cleric.
    fn cleric_looks(&mut self, events: &mut Vec<Event<P>>) {
        let Some(cleric) = self.with_power(Power::ChecksFirstLeader) else { return };
        for seat in self.deal.everyone().iter() {
            let event = if seat == cleric && seat != self.leader {
                self.check(seat, self.leader, Source::Cleric)
            } else {
                PrivateEvent::NothingLearned
            };
            events.push(self.whisper(seat, event));
        }
    }

    /// After a switch everybody gets their role again, so that no address names a Lancelot.
    fn turn_loyalty_card(&mut self, quests_over: usize, events: &mut Vec<Event<P>>) {
        let Some(deck) = self.deal.choices.loyalty else { return };
        let Some(place) = quests_over.checked_sub(QUESTS_BEFORE_LOYALTY) else { return };
        self.loyalty.push(deck[place]);
        events.push(Event::Public(PublicEvent::LoyaltyTurned(deck[place])));
        if deck[place] == LoyaltyCard::Switch {
            for seat in self.deal.everyone().iter() {
                events.push(self.whisper(seat, PrivateEvent::RoleNow(self.role_view_at(seat))));
            }
        }
    }
}
