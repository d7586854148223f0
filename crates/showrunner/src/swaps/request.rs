use std::fmt;
use std::ops::Not;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use showrunner_castlist::{ArchiveName, ArchiveNameError, SwapEffect, SwapNumber};
use showrunner_swap::{
    DEFAULT_PACE, DEFAULT_WORK_LIMIT, Fallback, Format, OddPlayers, PickOrder, Rule, SwapSetup,
    Template,
};

use crate::format_version::FormatVersion;
use crate::{ChannelId, Id};

/// A swap or merge as a host asks for it. The cast is whoever is in the game when it starts.
///
/// See [`Showrunner::start_swap`](crate::Showrunner::start_swap) for an example.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(bound = "P: Id, T: Id")]
#[must_use]
#[expect(clippy::struct_excessive_bools, reason = "they are separate choices, and not a state")]
pub struct SwapRequest<P, T> {
    #[serde(rename = "format")]
    version: FormatVersion<2>,
    pub(crate) host: P,
    pub(crate) channel: ChannelId,
    pub(crate) destinations: Vec<T>,
    pub(crate) archive_name: String,
    pub(crate) vanity: bool,
    pub(crate) remove_old_roles: bool,
    pub(crate) pace_ms: u64,
    pub(crate) leave_out: Vec<P>,
    pub(crate) template: Option<String>,
    #[serde(rename = "swap")]
    pub(crate) format: Format<P, T>,
    pub(crate) rules: Vec<Rule<P, T>>,
    pub(crate) sizes: Vec<(T, usize)>,
    pub(crate) odd_players: OddPlayers,
    pub(crate) work_limit: u64,
    pub(crate) fallback: Fallback,
    pub(crate) number: Option<SwapNumber>,
    pub(crate) seed: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) pick_order: Option<PickOrder>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) pick_time_limit_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "Not::not")]
    marooning: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    merge_in_one_message: bool,
    /// `None` asks about nobody.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) vouched_for: Option<Vec<P>>,
}

impl<P: Id, T: Id> SwapRequest<P, T> {
    /// A random swap that `host` announces in `channel`, with 15 s between reveals.
    ///
    /// One destination makes a merge. The reveals go round the destinations in this order.
    /// All but a marooning and a temporary split also need an
    /// [`archive_name`](Self::archive_name).
    pub fn new(host: P, channel: ChannelId, destinations: impl IntoIterator<Item = T>) -> Self {
        let request = Self {
            version: FormatVersion::FIRST,
            host,
            channel,
            destinations: destinations.into_iter().collect(),
            archive_name: String::new(),
            vanity: false,
            remove_old_roles: false,
            pace_ms: 0,
            leave_out: Vec::new(),
            template: None,
            format: Format::Random,
            rules: Vec::new(),
            sizes: Vec::new(),
            odd_players: OddPlayers::default(),
            work_limit: DEFAULT_WORK_LIMIT,
            fallback: Fallback::default(),
            number: None,
            seed: None,
            pick_order: None,
            pick_time_limit_ms: None,
            marooning: false,
            merge_in_one_message: false,
            vouched_for: None,
        };
        request.pace(DEFAULT_PACE)
    }

    /// Names the archive of the old tribes, in 1 to 50 characters. Only a marooning or a temporary
    /// split can start without one.
    pub fn archive_name(mut self, name: impl Into<String>) -> Self {
        self.archive_name = name.into();
        self
    }

    /// Makes the destinations the season's first tribes. A marooning takes any format and rules,
    /// archives nothing, and is [numbered apart](SwapNumber::is_marooning) from the swaps. To place
    /// the players in secret, give it [`Format::Host`].
    ///
    /// It is refused unless the season
    /// [awaits one](showrunner_castlist::Castlists::awaits_marooning). A temporary split stays a
    /// split.
    pub fn marooning(mut self, is_marooning: bool) -> Self {
        self.marooning = is_marooning;
        self.with_its_format()
    }

    /// Whether a merge changes the roles and posts its summary, with no opening and no reveals.
    /// By default it is revealed like any swap. Only a merge reads it.
    pub fn merge_in_one_message(mut self, in_one: bool) -> Self {
        self.merge_in_one_message = in_one;
        self.with_its_format()
    }

    /// Deals in nobody [doubtful](showrunner_castlist::Disagreement::is_doubtful) but `players`,
    /// who may be none. Any other who is not [left out](Self::leave_out) stops the swap with
    /// [`SwapError::Doubtful`](crate::SwapError::Doubtful).
    ///
    /// Without this call the castlist alone decides, and only the preview names them.
    pub fn vouch_for(mut self, players: impl IntoIterator<Item = P>) -> Self {
        self.vouched_for.get_or_insert_default().extend(players);
        self.with_its_format()
    }

    /// Whether players' old tribes show as history on the active castlist. By default they do not.
    pub fn vanity(mut self, vanity: bool) -> Self {
        self.vanity = vanity;
        self
    }

    /// Whether players lose their old tribe's role. By default they keep it, unless that tribe is
    /// a destination again.
    pub fn remove_old_roles(mut self, remove: bool) -> Self {
        self.remove_old_roles = remove;
        self
    }

    /// Sets the pause between reveals, in whole milliseconds. It may be zero.
    pub fn pace(mut self, pace: Duration) -> Self {
        self.pace_ms = u64::try_from(pace.as_millis()).unwrap_or(u64::MAX);
        self
    }

    /// Leaves these players out. They stay in the game, and on their tribe if it is a destination.
    pub fn leave_out(mut self, players: impl IntoIterator<Item = P>) -> Self {
        self.leave_out.extend(players);
        self
    }

    /// Takes a template's format and its way with odd players, and adds its rules. The history
    /// keeps the template's name.
    pub fn template(mut self, template: &Template<P, T>) -> Self {
        self.template = Some(template.name().to_owned());
        self.format(template.format().clone())
            .odd_players(template.odd_players())
            .rules(template.rules().iter().cloned())
    }

    /// Chooses who moves and how: a manual swap, the host's own allocation, a mutiny, and so on.
    ///
    /// [`Format::Balanced`] reads each player's [strength](showrunner_castlist::Profile::strength)
    /// from their profile.
    pub fn format(mut self, format: Format<P, T>) -> Self {
        self.format = format;
        self
    }

    /// Adds a rule. It may name [`OLD_TRIBE`](showrunner_swap::OLD_TRIBE), any category of the
    /// players' [profiles](showrunner_castlist::Profile), or `timezone` for their offsets. A rule
    /// about strength reads that from their profiles too.
    pub fn rule(self, rule: Rule<P, T>) -> Self {
        self.rules([rule])
    }

    /// Adds several rules.
    pub fn rules(mut self, rules: impl IntoIterator<Item = Rule<P, T>>) -> Self {
        self.rules.extend(rules);
        self.with_its_format()
    }

    /// Gives destinations a size of their own. The others share the remaining players evenly.
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = (T, usize)>) -> Self {
        self.sizes.extend(sizes);
        self
    }

    /// Says whether players who do not divide evenly are drawn in, which is the default, or left
    /// for the host to place.
    pub fn odd_players(mut self, odd_players: OddPlayers) -> Self {
        self.odd_players = odd_players;
        self
    }

    /// Bounds the work of a draw under rules, in place of [`DEFAULT_WORK_LIMIT`].
    pub fn work_limit(mut self, steps: u64) -> Self {
        self.work_limit = steps;
        self
    }

    /// Says whether a draw that is past its work limit is searched for, which is the default, or
    /// refused.
    pub fn fallback(mut self, fallback: Fallback) -> Self {
        self.fallback = fallback;
        self
    }

    /// Gives a [draft](crate::Showrunner::start_draft) any order of picks, in which A is the
    /// captain of the first destination. Only a draft reads it.
    pub fn pick_order(mut self, order: PickOrder) -> Self {
        self.pick_order = Some(order);
        self.with_its_format()
    }

    /// Gives each pick of a [draft](crate::Showrunner::start_draft) this long, after which the
    /// [scheduler](crate::Showrunner::scheduler) draws it. Only a draft reads it.
    pub fn pick_time_limit(mut self, limit: Duration) -> Self {
        self.pick_time_limit_ms = Some(u64::try_from(limit.as_millis()).unwrap_or(u64::MAX));
        self.with_its_format()
    }

    /// Starts the swap only if it gets this [number](crate::SwapPreview::number), so that a
    /// confirmation which is repeated, or overtaken by another swap, starts nothing.
    pub fn number(mut self, number: SwapNumber) -> Self {
        self.number = Some(number);
        self
    }

    /// Fixes the draw, for tests and demonstrations. Never let a host choose the seed: they could
    /// try seeds until they liked the result.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    pub(crate) fn stored_format(&self) -> u32 {
        let is_plain = self.pick_order.is_none()
            && self.pick_time_limit_ms.is_none()
            && self.vouched_for.is_none()
            && !self.marooning
            && !self.merge_in_one_message;
        self.rules.iter().map(Rule::stored_format).fold(if is_plain { 1 } else { 2 }, u32::max)
    }

    fn with_its_format(self) -> Self {
        Self { version: FormatVersion::new(self.stored_format()), ..self }
    }

    /// The request as it is kept once its cast is settled, when there is nobody left to ask about.
    pub(super) fn settled(&self) -> Self {
        Self { vouched_for: None, ..self.clone() }.with_its_format()
    }

    pub(crate) fn is_marooning(&self) -> bool {
        self.marooning && !self.is_split()
    }

    pub(crate) fn is_one_message(&self) -> bool {
        self.merge_in_one_message
            && self.destinations.len() == 1
            && !self.marooning
            && !self.is_split()
    }

    pub(crate) fn is_split(&self) -> bool {
        self.format == Format::TemporarySplit
    }

    pub(crate) fn effect(&self) -> Result<SwapEffect, ArchiveNameError> {
        if self.is_split() {
            return Ok(SwapEffect::Split);
        }
        if self.marooning {
            return Ok(SwapEffect::Maroon);
        }
        Ok(SwapEffect::replace(ArchiveName::new(&self.archive_name)?).vanity(self.vanity))
    }

    /// The swap without its cast.
    pub(crate) fn setup(&self) -> SwapSetup<P, T> {
        SwapSetup::new(self.destinations.iter().cloned())
            .format(self.format.clone())
            .rules(self.rules.iter().cloned())
            .sizes(self.sizes.iter().cloned())
            .odd_players(self.odd_players)
            .work_limit(self.work_limit)
            .fallback(self.fallback)
    }
}

// The seed, the rules and a host's own allocation all give the result away.
impl<P: fmt::Debug, T: fmt::Debug> fmt::Debug for SwapRequest<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SwapRequest")
            .field("host", &self.host)
            .field("channel", &self.channel)
            .field("destinations", &self.destinations)
            .field("archive_name", &self.archive_name)
            .finish_non_exhaustive()
    }
}
