//! The host's choice of roles and house rules.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Role, RoleFlags, Target, Token, token::TOKENS, traits::Roles};

/// What Merlin is told about evil.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MerlinMode {
    /// One list of every visible evil player.
    #[default]
    Standard,
    /// That list, with one good player slipped in.
    Decoy,
    /// Up to two certain evil players, and a pair of whom one is evil and one good.
    SplitIntel,
    /// Like `SplitIntel`, but the pair holds Oberon, and all other visible evil is certain.
    OberonSplitIntel,
}

impl fmt::Display for MerlinMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Standard => "Standard Mode",
            Self::Decoy => "Merlin Decoy Mode",
            Self::SplitIntel => "Split Intel Mode",
            Self::OberonSplitIntel => "Oberon Split Intel Mode",
        })
    }
}

/// Which Oberon is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Oberon {
    /// Hidden from evil, but seen by Merlin.
    Standard,
    /// Hidden from everyone.
    Chaos,
}

/// The roles and house rules of a game, not yet checked against a number of players.
///
/// It is stored as the JSON that [`RoleFlags`] describes. JSON that sets two of Merlin's modes is
/// refused.
///
/// ```
/// use showrunner_avalon::{MerlinMode, RoleConfig};
///
/// let json = r#"{"mordred": true, "merlin_split_intel_enabled": true}"#;
/// let config = RoleConfig::new().mordred(true).merlin_mode(MerlinMode::SplitIntel);
/// assert_eq!(serde_json::from_str::<RoleConfig>(json)?, config);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "RoleFlags", into = "RoleFlags")]
pub struct RoleConfig {
    /// The chosen roles. Merlin is in it when he is left out, so that the default includes him.
    roles: Roles,
    mode: MerlinMode,
    /// A bit for each [`Rule`].
    rules: u8,
}

/// An option that is not a role.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    Token(Token),
    EvilRing,
    FifthPasses,
    Excalibur,
    MerlinQuiz,
}

impl Rule {
    /// The rules that format 1 cannot hold, with their JSON keys.
    pub(crate) const KEYED: [(&str, Self); 5] = [
        ("ref_of_the_rain", Self::Token(Token::RefOfTheRain)),
        ("sire_of_the_sea", Self::Token(Token::SireOfTheSea)),
        ("lady_of_the_sea", Self::Token(Token::LadyOfTheSea)),
        ("excalibur", Self::Excalibur),
        ("merlin_quiz", Self::MerlinQuiz),
    ];

    #[inline]
    const fn bit(self) -> u8 {
        1 << match self {
            Self::EvilRing => 0,
            Self::FifthPasses => 1,
            Self::Excalibur => 2,
            Self::MerlinQuiz => 3,
            Self::Token(token) => 4 + token as u8,
        }
    }
}

impl RoleConfig {
    /// The basic game: Merlin, the Assassin, servants and minions.
    pub fn new() -> Self {
        Self::default()
    }

    /// The configuration that chooses exactly the special roles among `roles`.
    pub fn for_roles(roles: impl IntoIterator<Item = Role>) -> Self {
        roles.into_iter().fold(Self::new().merlin(false), |config, role| config.role(role, true))
    }

    /// Deals any optional role, with its [partner](Role::partner) if it has one.
    ///
    /// One Oberon replaces the other, and Merlin Pure is dealt in Merlin's place. For a role that
    /// is not [optional](Role::is_optional), nothing changes.
    ///
    /// ```
    /// use showrunner_avalon::{Role::*, RoleConfig};
    ///
    /// let lineup = RoleConfig::new().role(Tristan, true).role(MordredAssassin, true).check(5)?;
    /// assert_eq!(lineup.roles(), [Merlin, Tristan, Isolde, MordredAssassin, Minion]);
    /// # Ok::<(), showrunner_avalon::SetupError>(())
    /// ```
    #[must_use]
    pub fn role(self, role: Role, dealt: bool) -> Self {
        match role {
            Role::OberonStandard if dealt => self.oberon(Some(Oberon::Standard)),
            Role::OberonChaos if dealt => self.oberon(Some(Oberon::Chaos)),
            _ if !role.is_optional() => self,
            _ => self.choose(role, dealt).choose(role.partner().unwrap_or(role), dealt),
        }
    }

    fn choose(self, role: Role, dealt: bool) -> Self {
        Self { roles: self.roles.set(role, dealt != (role == Role::Merlin)), ..self }
    }

    pub(crate) fn rule(self, rule: Rule, on: bool) -> Self {
        Self { rules: self.rules & !rule.bit() | if on { rule.bit() } else { 0 }, ..self }
    }

    #[inline]
    pub(crate) fn has_rule(self, rule: Rule) -> bool {
        self.rules & rule.bit() != 0
    }

    /// Deals Merlin, as is the default. Without him or another target there is no assassin.
    #[must_use]
    pub fn merlin(self, dealt: bool) -> Self {
        self.choose(Role::Merlin, dealt)
    }

    /// Deals Percival.
    #[must_use]
    pub fn percival(self, dealt: bool) -> Self {
        self.choose(Role::Percival, dealt)
    }

    /// Deals Morgana.
    #[must_use]
    pub fn morgana(self, dealt: bool) -> Self {
        self.choose(Role::Morgana, dealt)
    }

    /// Deals Mordred.
    #[must_use]
    pub fn mordred(self, dealt: bool) -> Self {
        self.choose(Role::Mordred, dealt)
    }

    /// Deals one of the two Oberons, or neither.
    #[must_use]
    pub fn oberon(self, oberon: Option<Oberon>) -> Self {
        self.choose(Role::OberonStandard, oberon == Some(Oberon::Standard))
            .choose(Role::OberonChaos, oberon == Some(Oberon::Chaos))
    }

    /// Deals the Lunatic, who needs 7 players.
    #[must_use]
    pub fn lunatic(self, dealt: bool) -> Self {
        self.choose(Role::Lunatic, dealt)
    }

    /// Deals the Brute, who needs 7 players.
    #[must_use]
    pub fn brute(self, dealt: bool) -> Self {
        self.choose(Role::Brute, dealt)
    }

    /// Sets what Merlin is told, replacing the earlier mode.
    #[must_use]
    pub fn merlin_mode(self, mode: MerlinMode) -> Self {
        Self { mode, ..self }
    }

    /// After quests 2, 3 and 4, the Lady's holder learns one player's side and passes her to them.
    #[must_use]
    pub fn lady_of_the_lake(self, lady: bool) -> Self {
        self.token(Token::LadyOfTheLake, lady)
    }

    /// Puts a token in play. Any may be combined, except the two Ladies.
    #[must_use]
    pub fn token(self, token: Token, in_play: bool) -> Self {
        self.rule(Rule::Token(token), in_play)
    }

    /// Each leader gives Excalibur to another member of their team, who may turn over one
    /// teammate's card before the quest is scored.
    #[must_use]
    pub fn excalibur(self, in_play: bool) -> Self {
        self.rule(Rule::Excalibur, in_play)
    }

    /// Once the game is decided, and before anything is revealed, each player guesses who Merlin is.
    #[must_use]
    pub fn merlin_quiz(self, quiz: bool) -> Self {
        self.rule(Rule::MerlinQuiz, quiz)
    }

    /// The evil players who know one another form a ring in which each sees only the next. It
    /// takes three.
    #[must_use]
    pub fn evil_ring(self, ring: bool) -> Self {
        self.rule(Rule::EvilRing, ring)
    }

    /// A quest's fifth proposal goes ahead without a vote, so rejections never end the game.
    #[must_use]
    pub fn fifth_proposal_passes(self, fifth_passes: bool) -> Self {
        self.rule(Rule::FifthPasses, fifth_passes)
    }

    /// Whether `role` was chosen. Servants, minions and the Assassin fill the seats that are left
    /// and are never chosen: [`Lineup::roles`](crate::Lineup::roles) lists those.
    #[inline]
    pub fn has_role(self, role: Role) -> bool {
        self.chosen().contains(role)
    }

    /// What Merlin is told.
    pub fn mode(self) -> MerlinMode {
        self.mode
    }

    /// Whether the Lady of the Lake is in play.
    pub fn has_lady_of_the_lake(self) -> bool {
        self.has_token(Token::LadyOfTheLake)
    }

    /// Whether `token` is in play.
    pub fn has_token(self, token: Token) -> bool {
        self.has_rule(Rule::Token(token))
    }

    /// Whether Excalibur is in play.
    pub fn has_excalibur(self) -> bool {
        self.has_rule(Rule::Excalibur)
    }

    /// Whether the game ends with the Merlin quiz.
    pub fn has_merlin_quiz(self) -> bool {
        self.has_rule(Rule::MerlinQuiz)
    }

    /// Whether evil players see only the next in a ring.
    #[inline]
    pub fn has_evil_ring(self) -> bool {
        self.has_rule(Rule::EvilRing)
    }

    /// Whether a quest's fifth proposal goes ahead without a vote.
    pub fn passes_fifth_proposal(self) -> bool {
        self.has_rule(Rule::FifthPasses)
    }

    /// What the assassin may choose among. With none, three successes win at once.
    pub fn targets(self) -> Vec<Target> {
        let mut targets: Vec<_> =
            self.chosen().iter().filter_map(|it| it.traits().target).collect();
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    /// The lowest format that can hold this configuration, or a game of it: 1 or 2.
    ///
    /// A configuration's own JSON has no number, and a release ignores the keys that it does not
    /// know. Store this beside it if an earlier release may read it.
    #[inline]
    pub fn stored_format(&self) -> u32 {
        let has_keyed_rule = Rule::KEYED.iter().any(|&(_, rule)| self.has_rule(rule));
        1 + u32::from(has_keyed_rule || self.has_keyed_roles())
    }

    #[inline]
    pub(crate) fn has_keyed_roles(self) -> bool {
        !self.roles.among(Roles::KEYED).is_empty()
    }

    /// The optional roles that are dealt.
    #[inline]
    pub(crate) fn chosen(self) -> Roles {
        self.roles
            .set(Role::Merlin, !self.leaves_out_merlin() && !self.roles.contains(Role::MerlinPure))
    }

    #[inline]
    pub(crate) fn leaves_out_merlin(self) -> bool {
        self.roles.contains(Role::Merlin)
    }

    /// Whether Merlin or Merlin Pure is dealt.
    pub(crate) fn has_any_merlin(self) -> bool {
        self.has_role(Role::Merlin) || self.has_role(Role::MerlinPure)
    }

    #[inline]
    pub(crate) fn has_assassin(self) -> bool {
        !self.chosen().among(Roles::TARGETS).is_empty()
    }

    /// Whether the duty may fall to `role`. It never falls to a role that somebody wrongly believes
    /// they have: having the duty or lacking it would tell the two apart.
    #[inline]
    pub(crate) fn may_strike(self, role: Role) -> bool {
        role.conspires() && !self.chosen().iter().any(|it| it.traits().believes == Some(role))
    }

    pub(crate) fn tokens(self) -> impl Iterator<Item = Token> {
        TOKENS.into_iter().filter(move |&token| self.has_token(token))
    }
}
