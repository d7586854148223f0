//! What a spectator and a player may know during play.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Ballot, Finding, Game, Inspection, KnownRole, LoyaltyCard, Outcome, Prompt, Proposal, Quest,
    Role, RoleConfig, RoleView, Source, Step, Target, Token, TurnedCard,
    game::{Answers, Stage, Turn},
    quest::{QUESTS, fails_needed, team_size},
    seats::{Seat, Seats},
};

/// What the open step asks, and of whom. Public. Lists of players are in seating order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase<P> {
    /// The leader names a team.
    #[non_exhaustive]
    Proposal {
        /// Whose move it is.
        leader: P,
        /// How many players to name.
        team_size: usize,
    },
    /// Everyone votes.
    #[non_exhaustive]
    Vote {
        /// The proposed team.
        team: Vec<P>,
        /// Who has yet to vote.
        waiting_for: Vec<P>,
    },
    /// The team plays its cards.
    #[non_exhaustive]
    Quest {
        /// The team.
        team: Vec<P>,
        /// Who has yet to play.
        waiting_for: Vec<P>,
    },
    /// The holder of a Lady, or of another token, chooses a player.
    #[non_exhaustive]
    Lady {
        /// Whose move it is.
        holder: P,
        /// Those who have never held it.
        candidates: Vec<P>,
        /// Which token it is.
        #[serde(default, skip_serializing_if = "Token::is_default")]
        token: Token,
    },
    /// The assassin makes their attempt. Who that is shows only in their own [`SeatView`].
    Assassination,
    /// The game has ended.
    Over(Outcome),
    /// Before the vote, the leader gives Excalibur to a member of the team.
    #[non_exhaustive]
    GiveExcalibur {
        /// Whose move it is.
        leader: P,
        /// The team, without the leader.
        candidates: Vec<P>,
    },
    /// The cards are in, and Excalibur's holder may turn one over.
    #[non_exhaustive]
    UseExcalibur {
        /// Whose move it is.
        holder: P,
        /// The team, without the holder.
        candidates: Vec<P>,
    },
    /// The assassin has tried for the Cleric, and must name another good player's role.
    #[non_exhaustive]
    Unmasking {
        /// The roles on offer.
        roles: Vec<Role>,
    },
    /// The game is decided, and everyone guesses who Merlin is.
    #[non_exhaustive]
    Quiz {
        /// Who has yet to guess or skip.
        waiting_for: Vec<P>,
    },
}

/// The game as a spectator sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PublicView<P> {
    /// The players, in seating order.
    pub players: Vec<P>,
    /// The modes and house rules.
    pub config: RoleConfig,
    /// The cards in play, good ones first, whoever holds them.
    pub roles: Vec<Role>,
    /// The step that moves must name.
    pub step: Step,
    /// What that step asks.
    pub phase: Phase<P>,
    /// Who is proposing, or who proposed last.
    pub leader: P,
    /// The quest being chosen or played, from 1; the last one played once they are decided.
    pub quest: usize,
    /// How many proposals in a row have been rejected.
    pub rejections: usize,
    /// All five quests.
    pub quests: Vec<Quest<P>>,
    /// Who holds the Lady of the Lake, if she is in play. [`holders`](Self::holders) has every token.
    pub lady_holder: Option<P>,
    /// The uses of all tokens so far, oldest first.
    pub inspections: Vec<Inspection<P>>,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    other_holders: Vec<(Token, P)>,
    /// The Lancelots' cards that have been turned up, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub loyalty: Vec<LoyaltyCard>,
    /// The roles that everyone has been shown, in seating order.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub shown: Vec<KnownRole<P>>,
}

impl<P> PublicView<P> {
    /// Each token in play with its holder, in the order of use.
    pub fn holders(&self) -> impl Iterator<Item = (Token, &P)> {
        let lady = self.lady_holder.iter().map(|holder| (Token::LadyOfTheLake, holder));
        lady.chain(self.other_holders.iter().map(|(token, holder)| (*token, holder)))
    }
}

/// The game as one player sees it. For their eyes only; `Debug` shows just the public part.
#[derive(Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SeatView<P> {
    /// What everyone knows.
    pub public: PublicView<P>,
    /// Their card, and whom it lets them see.
    pub role: RoleView<P>,
    /// What a Lady showed them. Nobody holds her twice.
    pub finding: Option<Finding<P>>,
    /// What they may do, if the game is waiting for them.
    pub prompt: Option<Prompt<P>>,
    /// What every check has shown them, oldest first. JSON leaves it out if it has no more than the
    /// Lady of the Lake's `finding`.
    #[serde(skip_serializing_if = "are_the_ladys")]
    pub findings: Vec<Finding<P>>,
    /// The cards that Excalibur has shown them, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub turned_cards: Vec<TurnedCard<P>>,
}

fn are_the_ladys<P>(findings: &[Finding<P>]) -> bool {
    findings.iter().all(|finding| finding.source.is_default())
}

/// The entries that belong to `seat`.
fn seen_by<T: Clone>(seat: Seat, entries: &[(Seat, T)]) -> Vec<T> {
    entries.iter().filter(|&&(learner, _)| learner == seat).map(|(_, it)| it.clone()).collect()
}

impl<P: fmt::Debug> fmt::Debug for SeatView<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SeatView").field("public", &self.public).finish_non_exhaustive()
    }
}

impl<P: Clone + Ord> Game<P> {
    /// What the open step asks, and of whom, as far as everyone may know.
    pub fn phase(&self) -> Phase<P> {
        let deal = &self.deal;
        let waiting_for = || deal.list(self.waiting_for());
        match self.stage {
            Stage::Proposal => {
                Phase::Proposal { leader: deal.player(self.leader), team_size: self.team_size() }
            }
            Stage::Vote { team, .. } => {
                Phase::Vote { team: deal.list(team), waiting_for: waiting_for() }
            }
            Stage::Quest { team, .. } => {
                Phase::Quest { team: deal.list(team), waiting_for: waiting_for() }
            }
            Stage::GiveExcalibur { team } => Phase::GiveExcalibur {
                leader: deal.player(self.leader),
                candidates: self.others_among(team),
            },
            Stage::UseExcalibur { cards } => Phase::UseExcalibur {
                holder: deal.player(self.wielder),
                candidates: self.others_among(cards.given()),
            },
            Stage::Token(token) => Phase::Lady {
                holder: deal.player(self.holding(token).holder),
                candidates: self.all_but(self.holding(token).held_by),
                token,
            },
            Stage::Assassination => Phase::Assassination,
            Stage::Unmasking { .. } => Phase::Unmasking { roles: self.roles_to_unmask() },
            Stage::Quiz(_) => Phase::Quiz { waiting_for: waiting_for() },
            Stage::Over(reason) => Phase::Over(reason.into()),
        }
    }

    /// What `player` may do now, or `None` if the game is not waiting for them.
    pub fn prompt(&self, player: &P) -> Option<Prompt<P>> {
        let seat = self.deal.seat_of(player).filter(|&seat| self.waiting_for().contains(seat))?;
        let others = || self.all_but(Seats::only(seat));
        Some(match self.stage {
            Stage::Proposal => Prompt::Propose(self.team_size()),
            Stage::Vote { .. } => Prompt::Vote,
            Stage::Quest { .. } => Prompt::Quest(self.hand(seat)),
            Stage::GiveExcalibur { team } => Prompt::GiveExcalibur(self.others_among(team)),
            Stage::UseExcalibur { cards } => Prompt::UseExcalibur(self.others_among(cards.given())),
            Stage::Token(token) => Prompt::Inspect(self.all_but(self.holding(token).held_by)),
            Stage::Assassination => match self.deal.config.targets() {
                targets if targets == [Target::Merlin] => Prompt::Assassinate(others()),
                targets => Prompt::Strike { targets, candidates: others() },
            },
            Stage::Unmasking { .. } => {
                Prompt::Unmask { candidates: others(), roles: self.roles_to_unmask() }
            }
            Stage::Quiz(_) => Prompt::Guess(others()),
            Stage::Over(_) => return None,
        })
    }

    /// What anybody may see.
    pub fn public_view(&self) -> PublicView<P> {
        let deal = &self.deal;
        let mut roles = deal.roles().to_vec();
        Role::sort(&mut roles);
        let inspections = self.turns.iter().filter_map(|turn| match *turn {
            Turn::Token { token, holder, target } => {
                Some(Inspection { holder: deal.player(holder), target: deal.player(target), token })
            }
            _ => None,
        });
        let holder = |token| deal.player(self.holding(token).holder);
        let other_tokens = deal.config.tokens().filter(|token| !token.is_default());
        let shown = |seat| KnownRole { player: deal.player(seat), role: self.role_at(seat) };
        PublicView {
            players: deal.players().to_vec(),
            config: deal.config,
            roles,
            step: self.step(),
            phase: self.phase(),
            leader: deal.player(self.leader),
            quest: self.quest(),
            rejections: self.rejections,
            quests: self.quests(),
            lady_holder: deal.config.has_lady_of_the_lake().then(|| holder(Token::LadyOfTheLake)),
            inspections: inspections.collect(),
            other_holders: other_tokens.map(|token| (token, holder(token))).collect(),
            loyalty: self.loyalty.clone(),
            shown: self.shown.iter().map(shown).collect(),
        }
    }

    /// What `player` may see, or `None` if they have no seat.
    ///
    /// ```
    /// use showrunner_avalon::{DealSetup, Game, Prompt, Role::*};
    ///
    /// let deal = DealSetup::new((0..).zip([Merlin, Assassin, Servant, Minion, Servant])).check()?;
    /// let view = Game::with_leader(deal, &2)?.seat_view(&2).unwrap();
    /// assert_eq!((view.role.role, view.prompt), (Servant, Some(Prompt::Propose(2))));
    /// # Ok::<(), showrunner_avalon::SetupError>(())
    /// ```
    pub fn seat_view(&self, player: &P) -> Option<SeatView<P>> {
        let seat = self.deal.seat_of(player)?;
        let findings = seen_by(seat, &self.findings);
        let is_a_ladys =
            |it: &&Finding<P>| matches!(it.source, Source::Token(token) if token.is_lady());
        Some(SeatView {
            public: self.public_view(),
            role: self.role_view_at(seat),
            finding: findings.iter().find(is_a_ladys).cloned(),
            prompt: self.prompt(player),
            findings,
            turned_cards: seen_by(seat, &self.turned_cards),
        })
    }

    /// The team without the one player whose move it is.
    fn others_among(&self, team: Seats) -> Vec<P> {
        self.deal.list(team.except(self.waiting_for()))
    }

    fn all_but(&self, seats: Seats) -> Vec<P> {
        self.deal.list(self.deal.everyone().except(seats))
    }

    pub(crate) fn ballot(&self, votes: Answers) -> Ballot<P> {
        Ballot {
            approved_by: self.deal.list(votes.yes),
            rejected_by: self.deal.list(votes.no),
            approved: votes.has_majority(),
        }
    }

    fn quests(&self) -> Vec<Quest<P>> {
        let players = self.deal.players().len();
        let blank = |quest| Quest {
            team_size: team_size(players, quest),
            fails_needed: fails_needed(players, quest),
            proposals: Vec::new(),
            result: (quest <= self.fails.len()).then(|| self.quest_result(quest)),
            turned_over: None,
        };
        let mut quests: Vec<Quest<P>> = (1..=QUESTS).map(blank).collect();
        let mut played = 0;
        for turn in &self.turns {
            match *turn {
                Turn::Proposal { leader, team } => quests[played].proposals.push(Proposal {
                    leader: self.deal.player(leader),
                    team: self.deal.list(team),
                    ballot: None,
                    excalibur: None,
                }),
                Turn::Vote(votes) => {
                    if let Some(proposal) = quests[played].proposals.last_mut() {
                        proposal.ballot = Some(self.ballot(votes));
                    }
                }
                Turn::GiveExcalibur(holder) => {
                    if let Some(proposal) = quests[played].proposals.last_mut() {
                        proposal.excalibur = Some(self.deal.player(holder));
                    }
                }
                Turn::Quest(_) => played += 1,
                Turn::UseExcalibur(target) => {
                    quests[played - 1].turned_over = target.map(|seat| self.deal.player(seat));
                }
                Turn::Token { .. } | Turn::Strike(..) | Turn::Unmask(..) | Turn::Quiz => {}
            }
        }
        quests
    }
}
