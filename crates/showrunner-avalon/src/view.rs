//! What a spectator and a player may know during play.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Ballot, Game, Outcome, Prompt, Proposal, Quest, Role, RoleConfig, RoleView, Side, Step,
    game::{Answers, Stage, Turn},
    opaque_debug,
    quest::{QUESTS, fails_needed, team_size},
    seats::Seats,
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
    /// The Lady's holder chooses a player.
    #[non_exhaustive]
    Lady {
        /// Whose move it is.
        holder: P,
        /// Those who have never held her.
        candidates: Vec<P>,
    },
    /// The assassin names Merlin. Who that is shows only in their own [`SeatView`].
    Assassination,
    /// The game has ended.
    Over(Outcome),
}

/// Who looked at whom with the Lady of the Lake. Public.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Inspection<P> {
    /// Who looked.
    pub holder: P,
    /// Who was looked at.
    pub target: P,
}

/// What the Lady of the Lake showed her holder.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding<P> {
    /// Who was looked at.
    pub target: P,
    /// Their true side, even if they hide from Merlin.
    pub side: Side,
}
opaque_debug!(Finding);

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
    /// Who holds the Lady of the Lake, if she is in play.
    pub lady_holder: Option<P>,
    /// Her uses so far, oldest first.
    pub inspections: Vec<Inspection<P>>,
}

/// The game as one player sees it. For their eyes only; `Debug` shows just the public part.
#[derive(Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SeatView<P> {
    /// What everyone knows.
    pub public: PublicView<P>,
    /// Their card, and whom it lets them see.
    pub role: RoleView<P>,
    /// What the Lady showed them. Nobody holds her twice.
    pub finding: Option<Finding<P>>,
    /// What they may do, if the game is waiting for them.
    pub prompt: Option<Prompt<P>>,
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
            Stage::Lady => Phase::Lady {
                holder: deal.player(self.lady),
                candidates: self.all_but(self.held_lady),
            },
            Stage::Assassination => Phase::Assassination,
            Stage::Over { reason, .. } => Phase::Over(reason.into()),
        }
    }

    /// What `player` may do now, or `None` if the game is not waiting for them.
    pub fn prompt(&self, player: &P) -> Option<Prompt<P>> {
        let seat = self.deal.seat_of(player).filter(|&seat| self.waiting_for().contains(seat))?;
        Some(match self.stage {
            Stage::Proposal => Prompt::Propose(self.team_size()),
            Stage::Vote { .. } => Prompt::Vote,
            Stage::Quest { .. } => Prompt::Quest(self.deal.roles()[seat].cards(self.quest())),
            Stage::Lady => Prompt::Inspect(self.all_but(self.held_lady)),
            Stage::Assassination => Prompt::Assassinate(self.all_but(Seats::only(seat))),
            Stage::Over { .. } => return None,
        })
    }

    /// What anybody may see.
    pub fn public_view(&self) -> PublicView<P> {
        let deal = &self.deal;
        let mut roles = deal.roles().to_vec();
        roles.sort_unstable();
        let inspections = self.turns.iter().filter_map(|turn| match *turn {
            Turn::Lady { holder, target } => {
                Some(Inspection { holder: deal.player(holder), target: deal.player(target) })
            }
            _ => None,
        });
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
            lady_holder: deal.config.has_lady_of_the_lake().then(|| deal.player(self.lady)),
            inspections: inspections.collect(),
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
        let finding = self.turns.iter().find_map(|turn| match *turn {
            Turn::Lady { holder, target } if holder == seat => Some(self.finding(target)),
            _ => None,
        });
        Some(SeatView {
            public: self.public_view(),
            role: self.deal.role_view_at(seat),
            finding,
            prompt: self.prompt(player),
        })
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
            result: None,
        };
        let mut quests: Vec<Quest<P>> = (1..=QUESTS).map(blank).collect();
        let mut played = 0;
        for turn in &self.turns {
            match *turn {
                Turn::Proposal { leader, team } => quests[played].proposals.push(Proposal {
                    leader: self.deal.player(leader),
                    team: self.deal.list(team),
                    ballot: None,
                }),
                Turn::Vote(votes) => {
                    if let Some(proposal) = quests[played].proposals.last_mut() {
                        proposal.ballot = Some(self.ballot(votes));
                    }
                }
                Turn::Quest(cards) => {
                    quests[played].result = Some(self.quest_result(played + 1, cards));
                    played += 1;
                }
                Turn::Lady { .. } | Turn::Assassination(_) => {}
            }
        }
        quests
    }
}
