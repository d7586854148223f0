//! Turns a setup into a draw, or lists everything that is wrong with it.

use std::collections::{BTreeMap, BTreeSet};

use super::engine::{self, Category, Constraint, Model, Seating, Tier};
use crate::{
    Draw, DrawSetup, MAX_CATEGORIES, MAX_PLAYERS, MAX_RULES, MAX_TRIBES, MAX_VALUES, OddPlayers,
    Rule, SetupError, SetupProblem, Strength,
};

impl<P: Clone + Ord, T: Clone + Ord> DrawSetup<P, T> {
    /// Checks the setup. Whether the rules can all hold at once is found out by the draw.
    ///
    /// # Errors
    ///
    /// Lists every problem at once, except that a setup past a limit is not looked at further.
    pub fn check(self) -> Result<Draw<P, T>, SetupError<P, T>> {
        SetupError::unless_empty(self.past_limits())?;

        let mut checker = Checker::new(self.players, self.tribes.clone());
        let seating = checker.seating(self.sizes.clone(), self.odd_players);
        let rules = canonical(self.rules);
        let categories = checker.categories(&rules, self.categories, self.several);
        let mut constraints = checker.constraints(&rules, &categories);
        let reader = rules.iter().find(|rule| rule.reads_strengths());
        let is_given = !self.strengths.is_empty() || !self.exact_strengths.is_empty();
        let lacking = reader.filter(|_| !is_given).cloned();
        checker.problems.extend(lacking.map(SetupProblem::RuleNeedsStrengths));
        let strengths = checker.strengths(self.strengths, reader.is_some());
        checker.problems.extend(self.transfer.iter().flat_map(|it| it.misfits(&self.tribes)));
        SetupError::unless_empty(checker.problems)?;

        let mut fixed_sizes = self.sizes;
        fixed_sizes.sort_unstable();
        fixed_sizes.dedup();
        let sorted_tribes = checker.tribes;
        let tribe_indices: Vec<usize> = self
            .tribes
            .iter()
            .filter_map(|tribe| sorted_tribes.binary_search(tribe).ok())
            .collect();
        let transfer = self.transfer;
        let transfer =
            transfer.map(|it| it.over_indices(&checker.players, &sorted_tribes, &tribe_indices));
        let seating = transfer.as_ref().map_or(seating, engine::Transfer::seating);

        // Strengths come from one of the two, and tiers can only be cut once all else is sound.
        let exact = strengths.iter().copied().map(Strength::nearest).chain(self.exact_strengths);
        let exact: Vec<i64> = exact.filter(|_| reader.is_some()).map(|it| it.millionths).collect();
        for (constraint, rule) in constraints.iter_mut().zip(&rules) {
            if let Rule::SpreadExtremes { each } = *rule {
                *constraint = Constraint::Extremes(Tier::extremes(&exact, &seating, each));
            }
        }
        let players = checker.players.len();
        Ok(Draw {
            tribe_indices,
            model: Model { players, seating, categories, constraints, strengths: exact, transfer },
            players: checker.players,
            tribes: self.tribes,
            fixed_sizes,
            odd_players: self.odd_players,
            rules,
            strengths,
            work_limit: self.work_limit,
            fallback: self.fallback,
        })
    }

    fn past_limits(&self) -> Vec<SetupProblem<P, T>> {
        let rules = self.rules.iter().map(|rule| rule.players().len().max(1)).sum();
        let (players, tribes) = (self.players.len(), self.tribes.len());
        let only_several = self.several.keys().filter(|name| !self.categories.contains_key(*name));
        let categories = self.categories.len() + only_several.count();
        [
            (players > MAX_PLAYERS).then_some(SetupProblem::TooManyPlayers(players)),
            (tribes > MAX_TRIBES).then_some(SetupProblem::TooManyTribes(tribes)),
            (categories > MAX_CATEGORIES).then_some(SetupProblem::TooManyCategories(categories)),
            (rules > MAX_RULES).then_some(SetupProblem::TooManyRules(rules)),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

/// Sorts the rules and the players in them, so that the order they came in changes nothing.
fn canonical<P: Ord, T: Ord>(mut rules: Vec<Rule<P, T>>) -> Vec<Rule<P, T>> {
    for rule in &mut rules {
        if let Rule::Apart { players } | Rule::Together { players } = rule {
            players.sort_unstable();
        }
    }
    rules.sort_unstable();
    rules.dedup();
    rules
}

/// Sorts `ids` and removes the repeats, returning each repeated id once.
fn take_repeats<Id: Clone + Ord>(ids: &mut Vec<Id>) -> Vec<Id> {
    ids.sort_unstable();
    let repeats = ids.chunk_by(Id::eq).filter_map(|run| run.get(1)).cloned().collect();
    ids.dedup();
    repeats
}

/// What a table says about one id.
#[derive(Clone)]
enum Entry<V> {
    Missing,
    One(V),
    Ambiguous,
}

/// Lines a table up with the sorted `ids`, ignoring rows about anything else.
fn align<Id: Ord, V: Clone + PartialEq>(
    ids: &[Id],
    rows: impl IntoIterator<Item = (Id, V)>,
) -> Vec<Entry<V>> {
    let mut entries = vec![Entry::Missing; ids.len()];
    for (id, value) in rows {
        let Ok(index) = ids.binary_search(&id) else { continue };
        match &entries[index] {
            Entry::Missing => entries[index] = Entry::One(value),
            Entry::One(earlier) if *earlier == value => {}
            _ => entries[index] = Entry::Ambiguous,
        }
    }
    entries
}

/// Each step notes its problems and carries on, so its result is only sound if there were none.
struct Checker<P, T> {
    players: Vec<P>,
    tribes: Vec<T>,
    unknown_tribes: BTreeSet<T>,
    problems: Vec<SetupProblem<P, T>>,
}

impl<P: Clone + Ord, T: Clone + Ord> Checker<P, T> {
    fn new(mut players: Vec<P>, mut tribes: Vec<T>) -> Self {
        let mut problems = Vec::new();
        problems.extend(take_repeats(&mut players).into_iter().map(SetupProblem::RepeatedPlayer));
        problems.extend(take_repeats(&mut tribes).into_iter().map(SetupProblem::RepeatedTribe));
        if players.is_empty() {
            problems.push(SetupProblem::NoPlayers);
        } else if tribes.len() > players.len() {
            let (players, tribes) = (players.len(), tribes.len());
            problems.push(SetupProblem::MoreTribesThanPlayers { players, tribes });
        }
        if tribes.is_empty() {
            problems.push(SetupProblem::NoTribes);
        }
        Self { players, tribes, unknown_tribes: BTreeSet::new(), problems }
    }

    fn tribe_index(&mut self, tribe: &T) -> Option<usize> {
        let index = self.tribes.binary_search(tribe).ok();
        if index.is_none() && self.unknown_tribes.insert(tribe.clone()) {
            self.problems.push(SetupProblem::UnknownTribe(tribe.clone()));
        }
        index
    }

    fn seating(&mut self, mut sizes: Vec<(T, usize)>, odd_players: OddPlayers) -> Seating {
        sizes.retain(|(tribe, _)| self.tribe_index(tribe).is_some());
        let mut fixed = Vec::with_capacity(self.tribes.len());
        for (tribe, entry) in self.tribes.iter().zip(align(&self.tribes, sizes)) {
            match entry {
                Entry::One(0) => self.problems.push(SetupProblem::EmptyTribe(tribe.clone())),
                Entry::Ambiguous => self.problems.push(SetupProblem::AmbiguousSize(tribe.clone())),
                Entry::One(_) | Entry::Missing => {}
            }
            fixed.push(if let Entry::One(size) = entry { Some(size) } else { None });
        }

        let players = self.players.len();
        let seats = fixed.iter().map(|size| size.unwrap_or(1)).fold(0, usize::saturating_add);
        let unseated =
            seats < players && !fixed.contains(&None) && odd_players == OddPlayers::DrawnIn;
        if fixed.iter().any(Option::is_some) && (seats > players || unseated) {
            self.problems.push(SetupProblem::SizesDoNotAddUp { seats, players });
        }
        Seating::new(players, &fixed, odd_players == OddPlayers::DrawnIn)
    }

    /// The categories that the rules name, in order of name.
    fn categories(
        &mut self,
        rules: &[Rule<P, T>],
        mut given: BTreeMap<String, Vec<(P, String)>>,
        mut several: BTreeMap<String, Vec<(P, Vec<String>)>>,
    ) -> Vec<Category> {
        let named: BTreeSet<&str> = rules.iter().filter_map(Rule::category).collect();
        let mut categories = Vec::new();
        for name in named {
            let values = match (given.remove(name), several.remove(name)) {
                (None, None) => {
                    self.problems.push(SetupProblem::UnknownCategory(name.to_owned()));
                    continue;
                }
                (Some(rows), None) => self.one_value_each(name, rows),
                (single, Some(rows)) => {
                    let single = single.into_iter().flatten().map(|(id, value)| (id, vec![value]));
                    self.any_values(name, single.chain(rows))
                }
            };
            categories.push(Category::new(name, &values));
        }
        categories
    }

    fn one_value_each(&mut self, name: &str, rows: Vec<(P, String)>) -> Vec<Vec<String>> {
        let rows = rows.into_iter().filter(|(_, value)| !value.trim().is_empty());
        let mut values = Vec::with_capacity(self.players.len());
        for (player, entry) in self.players.iter().zip(align(&self.players, rows)) {
            let problem = match entry {
                Entry::One(value) => {
                    values.push(vec![value]);
                    continue;
                }
                Entry::Missing => {
                    SetupProblem::MissingValue { player: player.clone(), category: name.into() }
                }
                Entry::Ambiguous => {
                    SetupProblem::AmbiguousValue { player: player.clone(), category: name.into() }
                }
            };
            self.problems.push(problem);
        }
        values
    }

    /// A player's rows add up, and blank or repeated values count for nothing.
    fn any_values(
        &mut self,
        name: &str,
        rows: impl Iterator<Item = (P, Vec<String>)>,
    ) -> Vec<Vec<String>> {
        let mut sets: Vec<Option<BTreeSet<String>>> = vec![None; self.players.len()];
        for (id, values) in rows {
            if let Ok(player) = self.players.binary_search(&id) {
                let values = values.into_iter().filter(|value| !value.trim().is_empty());
                sets[player].get_or_insert_default().extend(values);
            }
        }
        for (player, set) in self.players.iter().zip(&sets) {
            let (player, category) = (|| player.clone(), || name.to_owned());
            self.problems.push(match set {
                None => SetupProblem::MissingValue { player: player(), category: category() },
                Some(set) if set.len() > MAX_VALUES => {
                    SetupProblem::TooManyValues { player: player(), category: category() }
                }
                Some(_) => continue,
            });
        }
        sets.into_iter().map(|set| set.into_iter().flatten().collect()).collect()
    }

    fn constraints(&mut self, rules: &[Rule<P, T>], categories: &[Category]) -> Vec<Constraint> {
        let named = rules.iter().flat_map(Rule::players);
        let unknown: BTreeSet<&P> =
            named.filter(|player| self.players.binary_search(player).is_err()).collect();
        self.problems.extend(unknown.into_iter().cloned().map(SetupProblem::UnknownPlayer));
        self.problems.extend(rules.iter().filter_map(Rule::out_of_range));
        rules.iter().filter_map(|rule| self.constraint(rule, categories)).collect()
    }

    fn constraint(&mut self, rule: &Rule<P, T>, categories: &[Category]) -> Option<Constraint> {
        let find = |name: &String| categories.binary_search_by(|other| other.name.cmp(name)).ok();
        Some(match rule {
            Rule::Spread { category, slack } => {
                Constraint::Spread { category: find(category)?, slack: *slack }
            }
            Rule::Bounds { category: name, value, min, max } => {
                if min > max {
                    self.problems.push(SetupProblem::ReversedBounds(rule.clone()));
                }
                let category = find(name)?;
                let Ok(value) = categories[category].values.binary_search(value) else {
                    let (category, value) = (name.clone(), value.clone());
                    self.problems.push(SetupProblem::UnknownValue { category, value });
                    return None;
                };
                Constraint::Bounds { category, value, min: *min, max: *max }
            }
            Rule::NobodyAlone { category } => Constraint::NobodyAlone { category: find(category)? },
            Rule::Apart { .. } => Constraint::Apart(self.group(rule)?),
            Rule::Together { .. } => Constraint::Together(self.group(rule)?),
            Rule::Pin { player, tribe } => Constraint::Pin {
                tribe: self.tribe_index(tribe)?,
                player: self.players.binary_search(player).ok()?,
            },
            Rule::MeanGap { gap } => Constraint::MeanGap(gap.millionths),
            Rule::SpreadExtremes { .. } => Constraint::Extremes(Vec::new()),
        })
    }

    fn group(&mut self, rule: &Rule<P, T>) -> Option<Vec<usize>> {
        let players = rule.players();
        if players.len() < 2 || players.windows(2).any(|pair| pair[0] == pair[1]) {
            self.problems.push(SetupProblem::InvalidGroup(rule.clone()));
        }
        players.iter().map(|player| self.players.binary_search(player).ok()).collect()
    }

    fn strengths(&mut self, rows: Vec<(P, f64)>, are_read: bool) -> Vec<f64> {
        if rows.is_empty() {
            return Vec::new();
        }
        let rows = rows.into_iter().map(|(id, value)| (id, value.is_finite().then_some(value)));
        let mut strengths = Vec::with_capacity(self.players.len());
        for (player, entry) in self.players.iter().zip(align(&self.players, rows)) {
            let problem = match entry {
                Entry::One(Some(strength))
                    if are_read && !Strength::nearest(strength).is_in_range() =>
                {
                    SetupProblem::StrengthTooLarge
                }
                Entry::One(Some(strength)) => {
                    strengths.push(strength);
                    continue;
                }
                Entry::One(None) => SetupProblem::StrengthNotFinite,
                Entry::Missing => SetupProblem::MissingStrength,
                Entry::Ambiguous => SetupProblem::AmbiguousStrength,
            };
            self.problems.push(problem(player.clone()));
        }
        strengths
    }
}
