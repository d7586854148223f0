//! The rules of play.

use std::fmt;

use rand::{Rng, RngExt};
use serde::Deserialize;

use crate::{
    Card, Deal, Event, Finding, Inspection, Move, MoveError, PrivateEvent, PublicEvent,
    QuestResult, Role, SavedGame, SetupError, SetupProblem, Step, Vote, WinReason,
    quest::{PROPOSALS, QUESTS, QUESTS_TO_WIN, fails_needed, team_size},
    seats::{Seat, Seats},
};

/// The answers to a vote or a quest so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Answers {
    /// Approvals, or success cards.
    pub(crate) yes: Seats,
    /// Rejections, or fail cards.
    pub(crate) no: Seats,
}

impl Answers {
    fn with(self, seat: Seat, yes: bool) -> Self {
        Self { yes: self.yes | Seats::only_if(seat, yes), no: self.no | Seats::only_if(seat, !yes) }
    }

    pub(crate) fn given(self) -> Seats {
        self.yes | self.no
    }

    pub(crate) fn has_majority(self) -> bool {
        self.yes.len() > self.no.len()
    }
}

/// The open step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Proposal,
    Vote { team: Seats, votes: Answers },
    Quest { team: Seats, cards: Answers },
    Lady,
    Assassination,
    Over { reason: WinReason, target: Option<Seat> },
}

/// A completed step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    Proposal { leader: Seat, team: Seats },
    Vote(Answers),
    Quest(Answers),
    Lady { holder: Seat, target: Seat },
    Assassination(Seat),
}

/// A game from its first proposal to its end.
///
/// It holds every secret, and so it cannot be serialised, into a reply or anywhere else:
///
/// ```compile_fail,E0277
/// fn reply(game: &showrunner_avalon::Game<u64>) -> String {
///     serde_json::to_string(game).unwrap()
/// }
/// ```
///
/// Send a [view](Self::public_view), and save its [`secret_state`](Self::secret_state), which
/// deserialises as a `Game`.
#[derive(Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "SavedGame<P>", bound = "P: Deserialize<'de> + Clone + Ord")]
pub struct Game<P> {
    pub(crate) deal: Deal<P>,
    pub(crate) first_leader: Seat,
    pub(crate) turns: Vec<Turn>,
    pub(crate) stage: Stage,
    step: Step,
    pub(crate) leader: Seat,
    pub(crate) rejections: usize,
    successes: usize,
    failures: usize,
    pub(crate) lady: Seat,
    pub(crate) held_lady: Seats,
}

type Played<P> = Result<(), MoveError<P>>;

impl<P: Clone + Ord> Game<P> {
    /// Starts a game, with a first leader chosen at random.
    pub fn new(deal: Deal<P>, rng: &mut (impl Rng + ?Sized)) -> Self {
        let leader = deal.by_id()[rng.random_range(0..deal.players().len())];
        Self::start(deal, leader)
    }

    /// Starts a game with a given first leader.
    ///
    /// # Errors
    ///
    /// If the leader has no seat.
    pub fn with_leader(deal: Deal<P>, leader: &P) -> Result<Self, SetupError> {
        let leader = deal.seat_of(leader).ok_or(SetupProblem::LeaderNotSeated)?;
        Ok(Self::start(deal, leader))
    }

    fn start(deal: Deal<P>, leader: Seat) -> Self {
        let lady = leader.checked_sub(1).unwrap_or(deal.players().len() - 1);
        Self {
            deal,
            first_leader: leader,
            turns: Vec::new(),
            stage: Stage::Proposal,
            step: Step::new(0),
            leader,
            rejections: 0,
            successes: 0,
            failures: 0,
            lady,
            held_lady: Seats::only(lady),
        }
    }

    /// The deal that this game is played with.
    pub fn deal(&self) -> &Deal<P> {
        &self.deal
    }

    /// The step that moves must name.
    pub fn step(&self) -> Step {
        self.step
    }

    /// Makes `player`'s move in answer to `step`, and says what that made known.
    ///
    /// ```
    /// use showrunner_avalon::{DealSetup, Game, Move, MoveError, Role::*, Vote};
    ///
    /// let deal = DealSetup::new((0..).zip([Merlin, Assassin, Servant, Minion, Servant])).check()?;
    /// let mut game = Game::with_leader(deal, &0)?;
    /// game.play(&0, game.step(), &Move::Propose(vec![0, 2]))?;
    ///
    /// let (step, approve) = (game.step(), Move::Vote(Vote::Approve));
    /// game.play(&3, step, &approve)?;
    /// game.play(&1, step, &approve)?;
    /// assert_eq!(game.play(&1, step, &approve), Err(MoveError::AlreadyMoved));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the move is stale, repeated, out of turn or against the rules. Nothing changes then.
    pub fn play(
        &mut self,
        player: &P,
        step: Step,
        action: &Move<P>,
    ) -> Result<Vec<Event<P>>, MoveError<P>> {
        let seat = self.deal.seat_of(player).ok_or(MoveError::NotSeated)?;
        if matches!(self.stage, Stage::Over { .. }) {
            return Err(MoveError::GameOver);
        }
        if step != self.step {
            return Err(MoveError::Stale { given: step, current: self.step });
        }
        let mut events = Vec::new();
        match (self.stage, action) {
            (Stage::Proposal, Move::Propose(team)) => self.propose(seat, team, &mut events),
            (Stage::Vote { team, votes }, Move::Vote(vote)) => {
                self.vote(seat, team, votes.with(seat, *vote == Vote::Approve), &mut events)
            }
            (Stage::Quest { team, cards }, &Move::Quest(card)) => {
                self.check_card(seat, card)?;
                self.add_card(seat, team, cards.with(seat, card == Card::Success), &mut events);
                Ok(())
            }
            (Stage::Lady, Move::Inspect(target)) => self.inspect(seat, target, &mut events),
            (Stage::Assassination, Move::Assassinate(target)) => {
                self.assassinate(seat, target, &mut events)
            }
            _ => Err(MoveError::WrongMove),
        }?;
        if self.step != step {
            let began = PublicEvent::StepBegan { step: self.step, phase: self.phase() };
            events.push(Event::Public(began));
        }
        Ok(events)
    }

    /// The seats whose answer is still needed. A secret during the assassination.
    pub(crate) fn waiting_for(&self) -> Seats {
        match self.stage {
            Stage::Proposal => Seats::only(self.leader),
            Stage::Vote { votes, .. } => self.deal.everyone().except(votes.given()),
            Stage::Quest { team, cards } => team.except(cards.given()),
            Stage::Lady => Seats::only(self.lady),
            Stage::Assassination => self.deal.choices.assassin,
            Stage::Over { .. } => Seats::NONE,
        }
    }

    /// The quest being chosen or played, from 1. It stays on the last one once they are decided.
    pub(crate) fn quest(&self) -> usize {
        let decided = self.successes.max(self.failures) == QUESTS_TO_WIN;
        self.successes + self.failures + usize::from(!decided)
    }

    pub(crate) fn team_size(&self) -> usize {
        team_size(self.deal.players().len(), self.quest())
    }

    pub(crate) fn quest_result(&self, quest: usize, cards: Answers) -> QuestResult {
        let fails = cards.no.len();
        QuestResult { fails, succeeded: fails < fails_needed(self.deal.players().len(), quest) }
    }

    /// Comes before any look at what the move says, which could otherwise be used to probe.
    fn check_turn(&self, seat: Seat) -> Played<P> {
        match self.stage {
            _ if self.waiting_for().contains(seat) => Ok(()),
            Stage::Vote { votes: answers, .. } | Stage::Quest { cards: answers, .. }
                if answers.given().contains(seat) =>
            {
                Err(MoveError::AlreadyMoved)
            }
            _ => Err(MoveError::NotYourMove),
        }
    }

    fn named_seat(&self, player: &P) -> Result<Seat, MoveError<P>> {
        self.deal.seat_of(player).ok_or_else(|| MoveError::UnknownPlayer(player.clone()))
    }

    fn target_seat(&self, seat: Seat, target: &P) -> Result<Seat, MoveError<P>> {
        self.check_turn(seat)?;
        Some(self.named_seat(target)?).filter(|&other| other != seat).ok_or(MoveError::TargetIsSelf)
    }

    fn complete(&mut self, turn: Turn, next: Stage) {
        if next == Stage::Proposal {
            self.leader = (self.leader + 1) % self.deal.players().len();
        }
        self.turns.push(turn);
        self.stage = next;
        self.step = Step::new(self.step.get() + 1);
    }

    fn propose(&mut self, seat: Seat, members: &[P], events: &mut Vec<Event<P>>) -> Played<P> {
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
        let is_last = self.rejections + 1 == PROPOSALS;
        let next = if is_last && self.deal.config.passes_fifth_proposal() {
            events.push(Event::Public(PublicEvent::PassedUnvoted));
            self.send(team)
        } else {
            Stage::Vote { team, votes: Answers::default() }
        };
        self.complete(Turn::Proposal { leader: seat, team }, next);
        Ok(())
    }

    fn send(&mut self, team: Seats) -> Stage {
        self.rejections = 0;
        Stage::Quest { team, cards: Answers::default() }
    }

    fn vote(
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
                Stage::Over { reason: WinReason::FiveRejections, target: None }
            } else {
                Stage::Proposal
            }
        };
        self.complete(Turn::Vote(votes), next);
        Ok(())
    }

    fn check_card(&self, seat: Seat, card: Card) -> Played<P> {
        self.check_turn(seat)?;
        let allowed = self.deal.roles()[seat].cards(self.quest()).contains(&card);
        allowed.then_some(()).ok_or(MoveError::CardNotAllowed)
    }

    fn add_card(&mut self, seat: Seat, team: Seats, cards: Answers, events: &mut Vec<Event<P>>) {
        events.push(Event::Public(PublicEvent::CardPlayed(self.deal.player(seat))));
        if cards.given() != team {
            self.stage = Stage::Quest { team, cards };
            return;
        }
        let quest = self.quest();
        let result = self.quest_result(quest, cards);
        events.push(Event::Public(PublicEvent::QuestEnded { quest, result }));
        *(if result.succeeded { &mut self.successes } else { &mut self.failures }) += 1;

        let config = self.deal.config;
        let next = if self.failures == QUESTS_TO_WIN {
            Stage::Over { reason: WinReason::ThreeFails, target: None }
        } else if self.successes == QUESTS_TO_WIN && config.has_role(Role::Merlin) {
            Stage::Assassination
        } else if self.successes == QUESTS_TO_WIN {
            Stage::Over { reason: WinReason::ThreeSuccesses, target: None }
        } else if config.has_lady_of_the_lake() && (2..QUESTS).contains(&quest) {
            Stage::Lady
        } else {
            Stage::Proposal
        };
        self.complete(Turn::Quest(cards), next);
    }

    fn inspect(&mut self, seat: Seat, player: &P, events: &mut Vec<Event<P>>) -> Played<P> {
        let target = self.target_seat(seat, player)?;
        if self.held_lady.contains(target) {
            return Err(MoveError::HeldTheLady(player.clone()));
        }
        let holder = self.deal.player(seat);
        let inspection = Inspection { holder: holder.clone(), target: player.clone() };
        events.push(Event::Public(PublicEvent::Inspected(inspection)));
        let event = PrivateEvent::LadyShowed(self.finding(target));
        events.push(Event::Private { to: holder, event });
        self.lady = target;
        self.held_lady = self.held_lady.with(target);
        self.complete(Turn::Lady { holder: seat, target }, Stage::Proposal);
        Ok(())
    }

    pub(crate) fn finding(&self, target: Seat) -> Finding<P> {
        Finding { target: self.deal.player(target), side: self.deal.roles()[target].side() }
    }

    /// A teammate is a legal target: to refuse evil ones would show the assassin who Oberon is.
    fn assassinate(&mut self, seat: Seat, player: &P, events: &mut Vec<Event<P>>) -> Played<P> {
        let target = self.target_seat(seat, player)?;
        let assassin = self.deal.player(seat);
        events.push(Event::Public(PublicEvent::Assassinated { assassin, target: player.clone() }));
        let reason = match self.deal.roles()[target] {
            Role::Merlin => WinReason::MerlinAssassinated,
            _ => WinReason::ThreeSuccesses,
        };
        self.complete(Turn::Assassination(target), Stage::Over { reason, target: Some(target) });
        Ok(())
    }
}

/// Shows what a spectator knows.
impl<P: Clone + Ord + fmt::Debug> fmt::Debug for Game<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("players", &self.deal.players())
            .field("step", &self.step)
            .field("phase", &self.phase())
            .finish_non_exhaustive()
    }
}
