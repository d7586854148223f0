//! Moves for two twin games that show their viewer the same in both.
//!
//! Whatever is hidden differs where it can: cards, guesses, and who strikes. When the rules
//! themselves would have to tell the games apart, the script ends.

use rand::{
    RngExt,
    rngs::SmallRng,
    seq::{IndexedRandom, SliceRandom},
};

use super::{
    knowledge::{Table, checked, role_of, those},
    legal_move,
};
use crate::{Card, Game, LoyaltyCard, Move, Phase, Prompt, Role, Target, Token, Vote};

/// Who moves, and how, in each of the two games.
pub(super) type TwinMove = [(usize, Move<usize>); 2];
type Games = [Game<usize>; 2];

/// How many random ways of playing a quest are weighed.
const TRIES: usize = 24;

fn both(player: usize, action: Move<usize>) -> TwinMove {
    [(player, action.clone()), (player, action)]
}

/// Each member's card in the two games, and whose card Excalibur then turns over.
struct QuestPlan {
    cards: Vec<(usize, [Card; 2])>,
    turned: Option<usize>,
}

pub(super) struct Script {
    tables: [Table; 2],
    viewer: usize,
    rng: SmallRng,
    /// Whether quests fail where they can. Half of all games must reach the assassin.
    wants_fails: bool,
    turned: Option<usize>,
}

impl Script {
    pub(super) fn new(games: &Games, viewer: usize, mut rng: SmallRng) -> Self {
        let tables = games.each_ref().map(|game| game.deal().secrets());
        Self { tables, viewer, wants_fails: rng.random_bool(0.4), rng, turned: None }
    }

    /// The moves of the open step, if it can be played alike in both games. For the quiz, they
    /// leave out the last answer.
    pub(super) fn next_step(&mut self, games: &Games) -> Option<Vec<TwinMove>> {
        let mut moves = match games[0].phase() {
            Phase::Proposal { .. } | Phase::GiveExcalibur { .. } => {
                let command = legal_move(&games[0], &mut self.rng)?;
                vec![both(command.player, command.action)]
            }
            Phase::Vote { waiting_for, .. } => {
                let mut vote =
                    || if self.rng.random_bool(0.75) { Vote::Approve } else { Vote::Reject };
                waiting_for.into_iter().map(|player| both(player, Move::Vote(vote()))).collect()
            }
            Phase::Quest { team, .. } => {
                let QuestPlan { cards, turned } = self.plan_quest(games, &team)?;
                self.turned = turned;
                let play =
                    |(player, cards): (usize, [Card; 2])| cards.map(|it| (player, Move::Quest(it)));
                cards.into_iter().map(play).collect()
            }
            Phase::UseExcalibur { holder, .. } => {
                vec![both(holder, Move::UseExcalibur(self.turned))]
            }
            Phase::Lady { holder, mut candidates, token } => {
                candidates.retain(|&chosen| match token {
                    Token::SireOfTheSea => {
                        chosen != self.viewer || self.checks_alike(games, holder, false)
                    }
                    _ => {
                        holder != self.viewer
                            || self.checks_alike(games, chosen, token == Token::LadyOfTheSea)
                    }
                });
                vec![both(holder, Move::Inspect(*candidates.choose(&mut self.rng)?))]
            }
            Phase::Assassination | Phase::Unmasking { .. } => vec![self.hidden_attempt(games)?],
            Phase::Quiz { waiting_for } => self.guesses(games, &waiting_for)?,
            Phase::Over(_) => return None,
        };
        moves.shuffle(&mut self.rng);
        Some(moves)
    }

    fn checks_alike(&self, games: &Games, id: usize, exact: bool) -> bool {
        let turned = games[0].public_view().loyalty;
        let switched = turned.iter().filter(|&&card| card == LoyaltyCard::Switch).count() % 2 == 1;
        let [first, second] = self.tables.each_ref().map(|it| checked(it, id, switched, exact));
        first == second
    }

    /// The best of some random plans: fails as wanted, and then as many hidden cards as can differ.
    fn plan_quest(&mut self, games: &Games, team: &[usize]) -> Option<QuestPlan> {
        let view = games[0].public_view();
        let quest = &view.quests[view.quest - 1];
        let [first, second] = &self.tables;
        let next_card =
            |table: &Table| table.draws.loyalty_deck.get(view.quest.checked_sub(2)?).copied();
        let is_cleric = role_of(first, self.viewer) == Some(Role::Cleric);
        if next_card(first) != next_card(second)
            || view.quest == 1 && is_cleric && !self.checks_alike(games, view.leader, false)
        {
            return None;
        }
        let failures = view.quests.iter().filter(|it| it.result.is_some_and(|it| !it.succeeded));
        let revealer = |table| those(table, |role| role == Role::Revealer);
        let must_succeed = failures.count() == 1 && revealer(first) != revealer(second);

        let wielder = quest.proposals.last()?.excalibur;
        let mut hands = Vec::new();
        for &player in team {
            let [Some(Prompt::Quest(first)), Some(Prompt::Quest(second))] =
                games.each_ref().map(|game| game.prompt(&player))
            else {
                return None;
            };
            hands.push((player, [first, second]));
        }
        let plans = (0..TRIES).filter_map(|_| {
            let plan = self.random_plan(&hands, wielder)?;
            let fails = self.fails(&plan, wielder)?;
            let is_failure = fails >= quest.fails_needed;
            let differing = plan.cards.iter().filter(|(_, [first, second])| first != second);
            let turned_differs = differing.clone().any(|&(player, _)| Some(player) == plan.turned);
            let merit = (is_failure == self.wants_fails, turned_differs, differing.count());
            (!(is_failure && must_succeed)).then_some((merit, plan))
        });
        plans.max_by_key(|(merit, _)| *merit).map(|(_, plan)| plan)
    }

    fn random_plan(
        &mut self,
        hands: &[(usize, [&[Card]; 2])],
        wielder: Option<usize>,
    ) -> Option<QuestPlan> {
        let mut cards = Vec::new();
        for &(player, [first, second]) in hands {
            let first = *first.choose(&mut self.rng)?;
            let second =
                if player == self.viewer { first } else { *second.choose(&mut self.rng)? };
            cards.push((player, [first, second]));
        }
        let (member, _) = *hands.choose(&mut self.rng)?;
        Some(QuestPlan { cards, turned: wielder.filter(|&it| it != member).map(|_| member) })
    }

    /// The quest's count of fails, if it is the same in both games, and so is any card that the
    /// viewer would be shown.
    fn fails(&self, plan: &QuestPlan, wielder: Option<usize>) -> Option<usize> {
        let mut fails = [0, 0];
        for &(player, cards) in &plan.cards {
            let counts = [0, 1].map(|game| {
                cards[game] == Card::Fail
                    && role_of(&self.tables[game], player) != Some(Role::Moregano)
            });
            let is_turned = plan.turned == Some(player);
            if is_turned && wielder == Some(self.viewer) && counts[0] != counts[1] {
                return None;
            }
            fails = [0, 1].map(|game| fails[game] + usize::from(counts[game] != is_turned));
        }
        (fails[0] == fails[1]).then_some(fails[0])
    }

    /// Only the quiz hides an attempt. It aims at the first game's target, so the results differ.
    fn hidden_attempt(&mut self, games: &Games) -> Option<TwinMove> {
        games[0].deal().config().has_merlin_quiz().then_some(())?;
        let assassins = [self.tables[0].assassin?, self.tables[1].assassin?];
        let mut players = games[0].deal().players().to_vec();
        players.retain(|player| !assassins.contains(player));
        players.shuffle(&mut self.rng);
        let role = |player| role_of(&self.tables[0], player);
        let action = if let Phase::Unmasking { roles } = games[0].phase() {
            let right = players
                .iter()
                .find_map(|&it| Some((it, role(it).filter(|it| roles.contains(it))?)));
            let (player, role) = right.or(players.first().copied().zip(roles.first().copied()))?;
            Move::Unmask(player, role)
        } else {
            let target: Target = *games[0].deal().config().targets().choose(&mut self.rng)?;
            players.sort_by_key(|&it| role(it).is_none_or(|it| it.traits().target != Some(target)));
            players.truncate(target.players());
            Move::Strike(target, players)
        };
        Some(assassins.map(|assassin| (assassin, action.clone())))
    }

    fn guesses(&mut self, games: &Games, waiting_for: &[usize]) -> Option<Vec<TwinMove>> {
        let mut players = waiting_for.to_vec();
        players.shuffle(&mut self.rng);
        players.pop().filter(|_| !players.is_empty())?;
        let guesses = players.into_iter().map(|player| {
            let [first, second] = [(); 2].map(|()| {
                let named = games[0].deal().players().choose(&mut self.rng).copied();
                (player, Move::Guess(named.filter(|&named| named != player)))
            });
            [first.clone(), if player == self.viewer { first } else { second }]
        });
        Some(guesses.collect())
    }
}
