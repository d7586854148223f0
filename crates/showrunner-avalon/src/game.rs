//! A game's state, and the way in for every move.
//!
//! A round is a proposal, Excalibur's giving, the vote, the cards and Excalibur's use (`rounds`),
//! and then whichever tokens are due (`token`). Three successes lead to the assassin's one or two
//! steps (`strike`). Every ending passes through [`Game::decide`], which puts the quiz (`quiz`)
//! before the reveal. Options that are off are skipped, and no player's move needs a random number:
//! whatever is left to chance was drawn with the deal.

use std::fmt;

use rand::{Rng, RngExt};
use serde::Deserialize;

use crate::{
    Deal, Event, Finding, LoyaltyCard, Move, MoveError, PrivateEvent, PublicEvent, QuestResult,
    Role, RoleView, SavedGame, SetupError, SetupProblem, Step, Target, Token, TurnedCard, Vote,
    WinReason,
    quest::{QUESTS_TO_WIN, fails_needed, team_size},
    quiz::Guesses,
    seats::{Seat, Seats},
    token::{Holding, TOKENS},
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
    pub(crate) fn with(self, seat: Seat, yes: bool) -> Self {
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
    GiveExcalibur { team: Seats },
    Vote { team: Seats, votes: Answers },
    Quest { team: Seats, cards: Answers },
    UseExcalibur { cards: Answers },
    Token(Token),
    Assassination,
    Unmasking { found_cleric: bool },
    Quiz(WinReason),
    Over(WinReason),
}

/// A completed step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    Proposal {
        leader: Seat,
        team: Seats,
    },
    GiveExcalibur(Seat),
    Vote(Answers),
    /// The cards as they were played.
    Quest(Answers),
    UseExcalibur(Option<Seat>),
    Token {
        token: Token,
        holder: Seat,
        target: Seat,
    },
    Strike(Target, Seats),
    Unmask(Seat, Role),
    Quiz,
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
    pub(crate) successes: usize,
    pub(crate) failures: usize,
    /// For each quest that is over, the seats whose card counted as a fail.
    pub(crate) fails: Vec<Seats>,
    /// By token, whether or not it is in play.
    pub(crate) holdings: [Holding; TOKENS.len()],
    /// Who was last given Excalibur.
    pub(crate) wielder: Seat,
    /// The loyalty cards turned up so far.
    pub(crate) loyalty: Vec<LoyaltyCard>,
    /// The seats whose role everyone has been shown.
    pub(crate) shown: Seats,
    /// What checks have shown, each with the seat that saw it.
    pub(crate) findings: Vec<(Seat, Finding<P>)>,
    /// What Excalibur has shown, likewise.
    pub(crate) turned_cards: Vec<(Seat, TurnedCard<P>)>,
    pub(crate) guesses: Guesses,
}

pub(crate) type Played<P> = Result<(), MoveError<P>>;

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
        let holdings =
            TOKENS.map(|token| Holding::first(token, deal.config, leader, deal.players().len()));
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
            fails: Vec::new(),
            holdings,
            wielder: leader,
            loyalty: Vec::new(),
            shown: Seats::NONE,
            findings: Vec::new(),
            turned_cards: Vec::new(),
            guesses: Guesses::default(),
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
        self.answer(step, |game, events| match (game.stage, action) {
            (Stage::Proposal, Move::Propose(team)) => game.propose(seat, team, events),
            (Stage::GiveExcalibur { team }, Move::GiveExcalibur(holder)) => {
                game.give_excalibur(seat, team, holder, events)
            }
            (Stage::Vote { team, votes }, Move::Vote(vote)) => {
                game.vote(seat, team, votes.with(seat, *vote == Vote::Approve), events)
            }
            (Stage::Quest { team, cards }, &Move::Quest(card)) => {
                game.play_card(seat, card, (team, cards), events)
            }
            (Stage::UseExcalibur { cards }, Move::UseExcalibur(target)) => {
                game.use_excalibur(seat, cards, target.as_ref(), events)
            }
            (Stage::Token(token), Move::Inspect(target)) => {
                game.inspect(seat, token, target, events)
            }
            (Stage::Assassination, Move::Assassinate(merlin)) => {
                game.strike(seat, Target::Merlin, std::slice::from_ref(merlin), events)
            }
            (Stage::Assassination, Move::Strike(target, players)) => {
                game.strike(seat, *target, players, events)
            }
            (Stage::Unmasking { found_cleric }, Move::Unmask(player, role)) => {
                game.unmask(seat, found_cleric, (player, *role), events)
            }
            (Stage::Quiz(reason), Move::Guess(merlin)) => {
                game.guess(seat, reason, merlin.as_ref(), events)
            }
            _ => Err(MoveError::WrongMove),
        })
    }

    /// Runs `change` if `step` is the open one, and announces the next step if it began one.
    pub(crate) fn answer(
        &mut self,
        step: Step,
        change: impl FnOnce(&mut Self, &mut Vec<Event<P>>) -> Played<P>,
    ) -> Result<Vec<Event<P>>, MoveError<P>> {
        if matches!(self.stage, Stage::Over(_)) {
            return Err(MoveError::GameOver);
        }
        if step != self.step {
            return Err(MoveError::Stale { given: step, current: self.step });
        }
        let mut events = Vec::new();
        change(self, &mut events)?;
        if self.step != step {
            let began = PublicEvent::StepBegan { step: self.step, phase: self.phase() };
            events.push(Event::Public(began));
        }
        Ok(events)
    }

    /// The seats whose answer is still needed. A secret during the assassination.
    pub(crate) fn waiting_for(&self) -> Seats {
        match self.stage {
            Stage::Proposal | Stage::GiveExcalibur { .. } => Seats::only(self.leader),
            Stage::Vote { votes, .. } => self.deal.everyone().except(votes.given()),
            Stage::Quest { team, cards } => team.except(cards.given()),
            Stage::UseExcalibur { .. } => Seats::only(self.wielder),
            Stage::Token(token) => Seats::only(self.holding(token).holder),
            Stage::Assassination | Stage::Unmasking { .. } => self.deal.choices.assassin,
            Stage::Quiz(_) => self.deal.everyone().except(self.guesses.answered),
            Stage::Over(_) => Seats::NONE,
        }
    }

    /// Whether each Lancelot now has the role that the other was dealt.
    pub(crate) fn lancelots_switched(&self) -> bool {
        self.loyalty.iter().filter(|&&card| card == LoyaltyCard::Switch).count() % 2 == 1
    }

    fn current(&self, dealt: Role) -> Role {
        if self.lancelots_switched() { dealt.switched() } else { dealt }
    }

    /// The true role of a seat now.
    pub(crate) fn role_at(&self, seat: Seat) -> Role {
        self.current(self.deal.roles()[seat])
    }

    /// A seat's view of the deal, with the Lancelots' names as they are now.
    pub(crate) fn role_view_at(&self, seat: Seat) -> RoleView<P> {
        let mut view = self.deal.role_view_at(seat);
        for role in view.known.iter_mut().map(|known| &mut known.role).chain([&mut view.role]) {
            *role = self.current(*role);
        }
        view
    }

    /// The quest being chosen or played, from 1. It stays on the last one once they are decided.
    pub(crate) fn quest(&self) -> usize {
        let decided = self.successes.max(self.failures) == QUESTS_TO_WIN;
        self.successes + self.failures + usize::from(!decided)
    }

    pub(crate) fn team_size(&self) -> usize {
        team_size(self.deal.players().len(), self.quest())
    }

    /// How a quest that is over went.
    pub(crate) fn quest_result(&self, quest: usize) -> QuestResult {
        let fails = self.fails[quest - 1].len();
        QuestResult { fails, succeeded: fails < fails_needed(self.deal.players().len(), quest) }
    }

    /// Comes before any look at what the move says, which could otherwise be used to probe.
    pub(crate) fn check_turn(&self, seat: Seat) -> Played<P> {
        match self.stage {
            _ if self.waiting_for().contains(seat) => Ok(()),
            Stage::Vote { votes: answers, .. } | Stage::Quest { cards: answers, .. }
                if answers.given().contains(seat) =>
            {
                Err(MoveError::AlreadyMoved)
            }
            Stage::Quiz(_) => Err(MoveError::AlreadyMoved),
            _ => Err(MoveError::NotYourMove),
        }
    }

    pub(crate) fn named_seat(&self, player: &P) -> Result<Seat, MoveError<P>> {
        self.deal.seat_of(player).ok_or_else(|| MoveError::UnknownPlayer(player.clone()))
    }

    pub(crate) fn target_seat(&self, seat: Seat, target: &P) -> Result<Seat, MoveError<P>> {
        self.check_turn(seat)?;
        Some(self.named_seat(target)?).filter(|&other| other != seat).ok_or(MoveError::TargetIsSelf)
    }

    pub(crate) fn complete(&mut self, turn: Turn, next: Stage) {
        if next == Stage::Proposal {
            self.leader = (self.leader + 1) % self.deal.players().len();
        }
        self.turns.push(turn);
        self.stage = next;
        self.step = Step::new(self.step.get() + 1);
    }

    /// What follows once `reason` has decided the game.
    pub(crate) fn decide(&self, reason: WinReason) -> Stage {
        if self.deal.config.has_merlin_quiz() { Stage::Quiz(reason) } else { Stage::Over(reason) }
    }

    pub(crate) fn whisper(&self, seat: Seat, event: PrivateEvent<P>) -> Event<P> {
        Event::Private { to: self.deal.player(seat), event }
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
