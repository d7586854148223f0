use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
    time::SystemTime,
};

use rand::{Rng, RngExt};

use crate::{
    Cause, CustomOrder, MAX_PLAYERS, MAX_TEAMS, Order, Rotation, Rules, Scope, SetupError,
    SetupProblem,
    game::Progress,
    order::{Attached, Chance},
    seat::Seat,
    team::Team,
};

#[derive(Clone, Debug)]
enum First<P> {
    Listed,
    Player(P),
    Random,
}

/// Who sits down to play. [`start`](Self::start) checks it and deals round 1.
///
/// ```
/// # use std::time::SystemTime;
/// # use rand::{SeedableRng, rngs::StdRng};
/// use showrunner_rotation::{Role, RotationSetup, RulesSetup, Scope};
///
/// # let (now, rng) = (SystemTime::UNIX_EPOCH, &mut StdRng::seed_from_u64(1));
/// let rules = RulesSetup::new()
///     .role(Role::rotating("actor", 1))
///     .role(Role::rest("guesser"))
///     .role(Role::inactive("audience"))
///     .scope(Scope::OneTeamAtATime)
///     .check()?;
/// let teams = [('A', [1, 2]), ('B', [3, 4])];
/// let charades = RotationSetup::with_teams(rules, teams).first(4).start(now, rng)?;
/// assert_eq!((charades.role_of(&4), charades.role_of(&1)), (Some("actor"), Some("audience")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct RotationSetup<P, T = String> {
    rules: Rules,
    teams: Vec<(Option<T>, Vec<P>)>,
    scores: Vec<(P, i64)>,
    first: First<P>,
    custom: Attached<P>,
}

impl<P: Clone + Ord> RotationSetup<P> {
    /// An empty table. If teams are added, their ids are `String`s.
    pub fn new(rules: Rules) -> Self {
        Self::with_teams(rules, Vec::<(String, Vec<P>)>::new())
    }
}

impl<P: Clone + Ord, T: Clone + Ord> RotationSetup<P, T> {
    /// A table of teams, with ids of any type. Teams that take turns do so in this order.
    pub fn with_teams(
        rules: Rules,
        teams: impl IntoIterator<Item = (T, impl IntoIterator<Item = P>)>,
    ) -> Self {
        let (scores, first, custom) = (Vec::new(), First::Listed, Attached(None));
        let setup = Self { rules, teams: Vec::new(), scores, first, custom };
        teams.into_iter().fold(setup, |setup, (team, players)| setup.team(team, players))
    }

    /// The rules that the table will play by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Seats players who have no team, in this order.
    pub fn players(self, players: impl IntoIterator<Item = P>) -> Self {
        self.seat(None, players)
    }

    /// Seats players in a team. A team with no players yet is one that joiners can fill.
    pub fn team(self, team: T, players: impl IntoIterator<Item = P>) -> Self {
        self.seat(Some(team), players)
    }

    fn seat(mut self, team: Option<T>, players: impl IntoIterator<Item = P>) -> Self {
        self.teams.push((team, players.into_iter().take(MAX_PLAYERS + 1).collect()));
        self
    }

    /// Sets players' scores. The default is 0.
    pub fn scores(mut self, scores: impl IntoIterator<Item = (P, i64)>) -> Self {
        self.scores.extend(scores);
        self
    }

    /// Starts a sequential or fixed order with this player and their team, not the first listed.
    pub fn first(mut self, player: P) -> Self {
        self.first = First::Player(player);
        self
    }

    /// Starts a sequential or fixed order with a player drawn at random.
    pub fn random_first(mut self) -> Self {
        self.first = First::Random;
        self
    }

    /// Supplies the code of the order that the rules name in [`Order::Custom`].
    pub fn custom_order(mut self, order: impl CustomOrder<P> + 'static) -> Self {
        self.custom = Attached(Some(Arc::new(order)));
        self
    }

    /// Checks the table and deals round 1. An empty table deals when it first advances, as does
    /// one that [waits for its first turn](crate::RulesSetup::wait_for_first_turn).
    ///
    /// # Errors
    /// Lists every problem, such as a repeated player, or one without a team in a team game.
    pub fn start(
        self,
        now: SystemTime,
        mut rng: &mut (impl Rng + ?Sized),
    ) -> Result<Rotation<P, T>, SetupError<P>> {
        let players = self.check()?;
        let first = match &self.first {
            First::Player(player) => Some(player),
            First::Random if !players.is_empty() => {
                players.iter().nth(rng.random_range(0..players.len())).copied()
            }
            First::Random | First::Listed => None,
        };
        let teams = self.seated(first);
        let dealt = !players.is_empty() && !self.rules.waits_for_first_turn();
        let Self { rules, custom, .. } = self;
        let progress = Progress::default();
        let mut rotation = Rotation {
            rules,
            teams,
            round: 0,
            turn: 0,
            paused: false,
            clock: None,
            progress,
            custom,
        };
        if dealt {
            rotation.next_round(&mut Chance::Draw(&mut rng));
            rotation.begin_turn(Cause::Start);
        }
        rotation.update_clock(true, now);
        Ok(rotation)
    }

    fn check(&self) -> Result<BTreeSet<&P>, SetupError<P>> {
        if self.teams.iter().map(|(_, players)| players.len()).sum::<usize>() > MAX_PLAYERS {
            return Err(SetupError::only(SetupProblem::TooManyPlayers));
        }
        let by_team = self.rules.scope() != Scope::Everyone;
        let mut problems = Vec::new();
        if by_team && self.teams.iter().map(|it| &it.0).collect::<BTreeSet<_>>().len() > MAX_TEAMS {
            problems.push(SetupProblem::TooManyTeams);
        }
        let (mut seen, mut repeated) = (BTreeSet::new(), BTreeSet::new());
        for (team, players) in &self.teams {
            for player in players {
                if !seen.insert(player) {
                    repeated.insert(player);
                } else if by_team && team.is_none() {
                    problems.push(SetupProblem::NoTeam(player.clone()));
                }
            }
        }
        problems.extend(repeated.into_iter().cloned().map(SetupProblem::RepeatedPlayer));
        let first = if let First::Player(player) = &self.first { Some(player) } else { None };
        let named = self.scores.iter().map(|(player, _)| player).chain(first);
        let unknown = named.filter(|player| !seen.contains(player));
        problems.extend(unknown.cloned().map(SetupProblem::UnknownPlayer));
        problems.extend(self.order_problems());
        SetupError::unless_empty(problems).map(|()| seen)
    }

    fn order_problems(&self) -> impl Iterator<Item = SetupProblem<P>> {
        let order = self.rules.order();
        let problem =
            |allowed: String| SetupProblem::invalid("order", format!("\"{order}\""), allowed);
        let first = (!matches!(self.first, First::Listed) && !order.follows_seats())
            .then(|| problem(r#""sequential" or "fixed", to say who goes first"#.into()));
        let custom = match (order, self.custom.0.as_ref().map(CustomOrder::name)) {
            (Order::Custom(named), Some(given)) if named == given => None,
            (_, Some(given)) => Some(format!("\"custom:{given}\", the custom order supplied")),
            (Order::Custom(_), None) => Some("built in, or supplied with `custom_order`".into()),
            (_, None) => None,
        };
        first.into_iter().chain(custom.map(problem))
    }

    fn seated(&self, first: Option<&P>) -> VecDeque<Team<P, T>> {
        let (rules, by_team) = (&self.rules, self.rules.scope() != Scope::Everyone);
        let scores: BTreeMap<&P, i64> = self.scores.iter().map(|it| (&it.0, it.1)).collect();
        let mut teams: VecDeque<_> =
            (!by_team).then(|| Team::new(None, rules)).into_iter().collect();
        for (id, players) in self.teams.iter().filter(|(id, _)| id.is_some() || !by_team) {
            let index = teams.iter().position(|it| !by_team || it.id == *id).unwrap_or_else(|| {
                teams.push_back(Team::new(id.clone(), rules));
                teams.len() - 1
            });
            for player in players {
                let score = scores.get(player).copied().unwrap_or(0);
                let seat = Seat { score, ..teams[index].new_seat(player.clone(), rules) };
                teams[index].seats.push_back(seat);
            }
        }
        let mut starting = 0;
        for (index, team) in teams.iter_mut().enumerate() {
            if let Some(seat) = team.seats.iter().position(|seat| Some(&seat.player) == first) {
                team.seats.rotate_left(seat);
                starting = index;
            }
            team.recount();
        }
        teams.rotate_left(starting);
        if rules.scope() == Scope::TeamsTogether {
            // They draw in turn from one generator, and how they were listed must not matter.
            teams.make_contiguous().sort_by(|a, b| a.id.cmp(&b.id));
        }
        teams
    }
}
