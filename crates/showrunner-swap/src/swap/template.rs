//! A named format with its rules, to use again.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Format, OLD_TRIBE};
use crate::format_version::FormatVersion;
use crate::{MAX_PLAYERS, MAX_RULES, OddPlayers, Rule, SetupError, SetupProblem};

/// The longest name of a template.
pub const MAX_TEMPLATE_NAME_CHARS: usize = 50;

/// A template before its check. See [`Template`] for an example.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct TemplateSetup<P, T> {
    name: String,
    format: Format<P, T>,
    odd_players: OddPlayers,
    rules: Vec<Rule<P, T>>,
}

impl<P, T> TemplateSetup<P, T> {
    /// Starts a template for a random draw with no rules.
    pub fn new(name: impl Into<String>) -> Self {
        let (format, odd_players) = (Format::Random, OddPlayers::default());
        Self { name: name.into().trim().to_owned(), format, odd_players, rules: Vec::new() }
    }

    /// Sets how the players are allocated.
    pub fn format(mut self, format: Format<P, T>) -> Self {
        self.format = format;
        self
    }

    /// Says what happens to the players who do not divide evenly.
    pub fn odd_players(mut self, odd_players: OddPlayers) -> Self {
        self.odd_players = odd_players;
        self
    }

    /// Adds a rule.
    pub fn rule(self, rule: Rule<P, T>) -> Self {
        self.rules([rule])
    }

    /// Adds several rules.
    pub fn rules(mut self, rules: impl IntoIterator<Item = Rule<P, T>>) -> Self {
        self.rules.extend(rules);
        self
    }

    /// Checks what can be checked without a cast. The swap that uses it checks the rest.
    ///
    /// # Errors
    ///
    /// If the name is blank, too long or not one line, or the template is past a limit.
    pub fn check(self) -> Result<Template<P, T>, SetupError<P, T>> {
        SetupError::unless_empty(self.problems()).map(|()| Template(self))
    }

    fn problems(&self) -> Vec<SetupProblem<P, T>> {
        let length = self.name.chars().take(MAX_TEMPLATE_NAME_CHARS + 1).count();
        let is_named = (1..=MAX_TEMPLATE_NAME_CHARS).contains(&length)
            && !self.name.contains(char::is_control);
        let rules = self.rules.iter().map(|rule| rule.players().len().max(1)).sum();
        let players = match &self.format {
            Format::Host(moves) | Format::Mutiny(moves) => moves.len(),
            Format::Trade(pairs) => pairs.len() * 2,
            _ => 0,
        };
        let is_manual = matches!(self.format, Format::Manual);
        let problems = [
            (!is_named).then_some(SetupProblem::InvalidTemplateName),
            (rules > MAX_RULES).then_some(SetupProblem::TooManyRules(rules)),
            (players > MAX_PLAYERS).then_some(SetupProblem::TooManyPlayers(players)),
            (is_manual && rules > 0).then_some(SetupProblem::RulesNotTaken),
        ];
        problems
            .into_iter()
            .flatten()
            .chain(self.rules.iter().filter_map(Rule::out_of_range))
            .collect()
    }
}

/// A format and rules under a name, which can be saved and used for any cast.
///
/// ```
/// use showrunner_swap::{Castaway, Rule, SwapSetup, TemplateSetup};
///
/// let template = TemplateSetup::new("Time zones").rule(Rule::spread("zone")).check()?;
///
/// let cast = (0..8).map(|id| Castaway::new(id).category("zone", if id < 4 { "EU" } else { "US" }));
/// let swap = SwapSetup::new(["Luzon", "Solana"]).players(cast).template(&template).check()?;
/// assert_eq!(swap.reveal_count(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Template<P, T>(TemplateSetup<P, T>);

impl<P, T> Template<P, T> {
    /// The templates that come with the library. Later releases may add to them.
    pub fn built_in() -> Vec<Self> {
        let new = TemplateSetup::new;
        let setups = [
            new("Buff draw"),
            new("Even split").rule(Rule::spread(OLD_TRIBE)),
            new("Nobody alone").rule(Rule::nobody_alone(OLD_TRIBE)),
            new("Gender balanced").rule(Rule::spread("gender")),
            new("Odd one exiled").format(Format::Exile),
            new("Dissolve").format(Format::Dissolve),
            new("Expansion").format(Format::Expansion),
            new("Trade one each").format(Format::DrawnTrade(1)),
            new("Temporary split").format(Format::TemporarySplit),
        ];
        setups.into_iter().map(Self).collect()
    }

    /// Its name, without spaces at either end.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// How the players are allocated.
    pub fn format(&self) -> &Format<P, T> {
        &self.0.format
    }

    /// What happens to the players who do not divide evenly.
    pub fn odd_players(&self) -> OddPlayers {
        self.0.odd_players
    }

    /// Its rules.
    pub fn rules(&self) -> &[Rule<P, T>] {
        &self.0.rules
    }

    /// The format that it is saved in: the lowest that can hold its rules.
    pub fn stored_format(&self) -> u32 {
        self.rules().iter().map(Rule::stored_format).fold(1, u32::max)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<Name, SwapFormat, Rules> {
    format: FormatVersion<2>,
    name: Name,
    swap: SwapFormat,
    odd_players: OddPlayers,
    rules: Rules,
}

impl<P: Serialize, T: Serialize> Serialize for Template<P, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let TemplateSetup { name, format: swap, odd_players, rules } = &self.0;
        Stored {
            format: FormatVersion::new(self.stored_format()),
            name,
            swap,
            odd_players: *odd_players,
            rules,
        }
        .serialize(serializer)
    }
}

impl<'de, P: Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for Template<P, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::<String, _, Vec<_>> { name, swap, odd_players, rules, .. } =
            Stored::deserialize(deserializer)?;
        let setup = TemplateSetup::new(name).format(swap).odd_players(odd_players).rules(rules);
        setup.check().map_err(|_| {
            de::Error::custom(
                "the saved template is damaged: its name or its rules are not allowed",
            )
        })
    }
}
