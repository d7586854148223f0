//! What a deal draws for the roles that need more than a card: false sights, the loyalty deck and
//! a disguise.

use rand::{
    Rng,
    seq::{IndexedRandom, SliceRandom},
};
use serde::{Deserialize, Serialize};

use crate::{
    Deal, KnownRole, MAX_PLAYERS, Role, SetupProblem, Side, Token, opaque_debug,
    seats::{Seat, Seats},
    traits::Power,
};

/// A card of the Lancelots' deck. One is turned up before each of quests 3, 4 and 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LoyaltyCard {
    /// Nothing happens.
    Blank,
    /// The two Lancelots exchange sides and roles.
    Switch,
}

const LOYALTY_DECK: [LoyaltyCard; 5] = {
    use LoyaltyCard::{Blank, Switch};
    [Switch, Switch, Blank, Blank, Blank]
};

/// What Melron or Moregano was shown. Lists are in seating order.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FalseSight<P> {
    /// Who was misled.
    pub player: P,
    /// Their list: under Split Intel the Certain Evil group, and in the Evil Ring one player.
    pub sees: Vec<P>,
    /// Their mixed pair, under Split Intel.
    pub pair: Vec<P>,
    /// Those on the list whose role they were told.
    pub known: Vec<KnownRole<P>>,
}
opaque_debug!(FalseSight);

/// The secret draws that some roles need. A site with its own tables stores this as one JSON value.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, bound(deserialize = "P: Deserialize<'de>"))]
#[non_exhaustive]
pub struct Draws<P> {
    /// One for each of Melron and Moregano who is dealt, in seating order.
    pub false_sights: Vec<FalseSight<P>>,
    /// With the Lancelots, two switches and three blanks, top card first.
    pub loyalty_deck: Vec<LoyaltyCard>,
    /// The evil role as which the Lady of the Sea shows the Troublemaker, if both are in play.
    pub disguise: Option<Role>,
}
opaque_debug!(Draws);

impl<P> Default for Draws<P> {
    fn default() -> Self {
        Self { false_sights: Vec::new(), loyalty_deck: Vec::new(), disguise: None }
    }
}

impl<P> Draws<P> {
    /// Whether the deal needed none of them.
    pub fn is_empty(&self) -> bool {
        self.false_sights.is_empty() && self.loyalty_deck.is_empty() && self.disguise.is_none()
    }
}

/// Whom one seat is shown, truly or falsely.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct SeatsShown {
    pub(crate) seen: Seats,
    pub(crate) pair: Seats,
    /// By seat, the role that comes with a player in `seen`.
    pub(crate) labels: [Option<Role>; MAX_PLAYERS],
}

impl SeatsShown {
    /// All that is left when the players are taken out.
    fn shape(&self) -> (usize, usize, Vec<Role>) {
        let mut labels: Vec<Role> = self.labels.iter().flatten().copied().collect();
        labels.sort_unstable();
        (self.seen.len(), self.pair.len(), labels)
    }
}

impl<P: Clone + Ord> Deal<P> {
    /// The true sight of the role that `seat` wrongly believes it has.
    fn imitated(&self, seat: Seat) -> Option<SeatsShown> {
        let believed = self.roles()[seat].traits().believes?;
        Some(self.glimpse(self.holding(|role| role == believed).first()?))
    }

    pub(crate) fn false_glimpse(&self, seat: Seat) -> Option<SeatsShown> {
        let mut misled = self.choices.false_sights.iter();
        misled.find(|&&(misled, _)| misled == seat).map(|&(_, glimpse)| glimpse)
    }

    fn needs_deck(&self) -> bool {
        self.roles().iter().any(|role| role.traits().power == Some(Power::SwitchesSides))
    }

    /// The roles that a good player who checks as evil may be shown as. Empty if none is needed.
    fn disguises(&self) -> Vec<Role> {
        let is_needed = self.config.has_token(Token::LadyOfTheSea)
            && self.roles().iter().any(|role| role.traits().checks_as == Some(Side::Evil));
        let fits = |role: &Role| role.side() == Side::Evil && role.traits().checks_as.is_none();
        let mut roles: Vec<Role> = self.roles().iter().copied().filter(fits).collect();
        roles.sort_unstable();
        roles.dedup();
        if is_needed { roles } else { Vec::new() }
    }

    /// Makes the draws that are needed and missing. A false sight copies the shape of the true one
    /// and fills it with other players at random, so it follows every mode without knowing any.
    ///
    /// `order` lists every seat, in an order that owes nothing to the seating.
    #[cold]
    pub(crate) fn draw_for_roles(&mut self, order: &[Seat], rng: &mut (impl Rng + ?Sized)) {
        for &seat in order {
            let Some(real) = self.imitated(seat) else { continue };
            if self.false_glimpse(seat).is_some() {
                continue;
            }
            let (seen, pair, labels) = real.shape();
            let mut others: Vec<Seat> = order.iter().copied().filter(|&it| it != seat).collect();
            others.shuffle(rng);
            let mut glimpse = SeatsShown {
                seen: others[..seen].iter().copied().collect(),
                pair: others[seen..seen + pair].iter().copied().collect(),
                ..SeatsShown::default()
            };
            for (&other, role) in others.iter().zip(labels) {
                glimpse.labels[other] = Some(role);
            }
            self.choices.false_sights.push((seat, glimpse));
        }
        self.choices.false_sights.sort_by_key(|&(seat, _)| seat);

        if self.needs_deck() && self.choices.loyalty.is_none() {
            self.choices.loyalty.insert(LOYALTY_DECK).shuffle(rng);
        }
        if self.choices.disguise.is_none() {
            self.choices.disguise = self.disguises().choose(rng).copied();
        }
    }

    pub(crate) fn draws(&self) -> Draws<P> {
        let false_sights = self.choices.false_sights.iter().map(|(seat, glimpse)| FalseSight {
            player: self.player(*seat),
            sees: self.list(glimpse.seen),
            pair: self.list(glimpse.pair),
            known: self.known(glimpse),
        });
        Draws {
            false_sights: false_sights.collect(),
            loyalty_deck: self.choices.loyalty.map(Vec::from).unwrap_or_default(),
            disguise: self.choices.disguise,
        }
    }

    /// Takes the draws that are given and fit this table. Call it once the intel and ring are set.
    pub(crate) fn read_draws(&mut self, draws: &Draws<P>, problems: &mut Vec<SetupProblem>) {
        let sights = draws.false_sights.iter().try_for_each(|sight| {
            let read = self.read_false_sight(sight)?;
            self.choices.false_sights.push(read);
            Some(())
        });
        self.choices.false_sights.sort_by_key(|&(seat, _)| seat);
        problems.extend(sights.is_none().then_some(SetupProblem::InvalidFalseSight));

        let switches =
            |deck: &[LoyaltyCard]| deck.iter().filter(|&&card| card == LoyaltyCard::Switch).count();
        let deck = &draws.loyalty_deck[..];
        self.choices.loyalty = deck.try_into().ok();
        let fits = self.choices.loyalty.is_some() && switches(deck) == switches(&LOYALTY_DECK);
        if !(deck.is_empty() || fits && self.needs_deck()) {
            problems.push(SetupProblem::InvalidLoyaltyDeck);
        }

        self.choices.disguise = draws.disguise;
        if draws.disguise.is_some_and(|role| !self.disguises().contains(&role)) {
            problems.push(SetupProblem::InvalidDisguise);
        }
    }

    /// A problem for each kind of draw that this table needs and lacks.
    pub(crate) fn missing_draws(&self) -> impl Iterator<Item = SetupProblem> {
        let Self { choices, .. } = self;
        let misled = self.holding(|role| role.traits().believes.is_some());
        let missing = [
            (choices.false_sights.len() < misled.len(), SetupProblem::InvalidFalseSight),
            (choices.loyalty.is_none() && self.needs_deck(), SetupProblem::InvalidLoyaltyDeck),
            (
                choices.disguise.is_none() && !self.disguises().is_empty(),
                SetupProblem::InvalidDisguise,
            ),
        ];
        missing.into_iter().filter_map(|(is_missing, problem)| is_missing.then_some(problem))
    }

    fn read_false_sight(&self, sight: &FalseSight<P>) -> Option<(Seat, SeatsShown)> {
        let seat = self.seat_of(&sight.player).filter(|&it| self.false_glimpse(it).is_none())?;
        let shape = self.imitated(seat)?.shape();
        let mut glimpse = SeatsShown {
            seen: self.exact_seats(&sight.sees, shape.0, |_| true)?,
            pair: self.exact_seats(&sight.pair, shape.1, |_| true)?,
            ..SeatsShown::default()
        };
        for known in &sight.known {
            let other = self.seat_of(&known.player).filter(|&it| glimpse.seen.contains(it))?;
            glimpse.labels[other].replace(known.role).is_none().then_some(())?;
        }
        let all_differ = (glimpse.seen | glimpse.pair).with(seat).len() == shape.0 + shape.1 + 1;
        (all_differ && glimpse.shape() == shape).then_some((seat, glimpse))
    }
}
