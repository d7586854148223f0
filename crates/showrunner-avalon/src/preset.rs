//! Ready-made sets of roles and cards.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{MerlinMode, Role, RoleConfig, Token};

/// A ready-made set, which grows with the table.
///
/// ```
/// use showrunner_avalon::{Preset, Role};
///
/// let config = Preset::Lovers.config(7).unwrap();
/// assert!(config.check(7)?.roles().contains(&Role::Isolde));
/// assert_eq!(Preset::Lancelots.config(5), None);
/// # Ok::<(), showrunner_avalon::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Preset {
    /// Merlin and the Assassin, for a first game.
    Basic,
    /// Percival and Morgana; from 7 players the Lady of the Lake, and from 9 Mordred.
    Classic,
    /// The classic set, with Split Intel and the Merlin quiz.
    SplitIntel,
    /// Tristan and Isolde against the Mordred-Assassin; from 7 players Percival and Morgana.
    Lovers,
    /// Melron, Moregano and Morgana; from 7 players Percival, and from 8 Hitberon.
    Delusions,
    /// From 7 players: the Lancelots, Guinevere and Excalibur; from 8 Percival and Morgana.
    Lancelots,
    /// From 7 players: the Cleric, the Troublemaker, the Trickster and the Lady of the Sea; from 8
    /// the Revealer, and from 9 the Ref of the Rain.
    Inquisition,
}

impl Preset {
    /// Every set, simplest first.
    pub fn all() -> &'static [Self] {
        &[
            Self::Basic,
            Self::Classic,
            Self::SplitIntel,
            Self::Lovers,
            Self::Delusions,
            Self::Lancelots,
            Self::Inquisition,
        ]
    }

    /// The set for this many players, or `None` if it has none. It passes
    /// [`RoleConfig::check`] without a warning.
    pub fn config(self, players: usize) -> Option<RoleConfig> {
        let from = |size| players >= size;
        let basic = RoleConfig::new();
        let with_percival = |dealt| basic.percival(dealt).morgana(dealt);
        let classic = with_percival(true).lady_of_the_lake(from(7)).mordred(from(9));
        let config = match self {
            Self::Basic => basic,
            Self::Classic => classic,
            Self::SplitIntel => classic.merlin_mode(MerlinMode::SplitIntel).merlin_quiz(true),
            Self::Lovers => {
                with_percival(from(7)).role(Role::Tristan, true).role(Role::MordredAssassin, true)
            }
            Self::Delusions => (basic.morgana(true).percival(from(7)))
                .role(Role::Melron, true)
                .role(Role::Moregano, true)
                .role(Role::Hitberon, from(8)),
            Self::Lancelots | Self::Inquisition if !from(7) => return None,
            Self::Lancelots => (with_percival(from(8)).excalibur(true))
                .role(Role::GoodLancelot, true)
                .role(Role::Guinevere, true),
            Self::Inquisition => (basic.token(Token::LadyOfTheSea, true))
                .token(Token::RefOfTheRain, from(9))
                .role(Role::Cleric, true)
                .role(Role::Troublemaker, true)
                .role(Role::Trickster, true)
                .role(Role::Revealer, from(8)),
        };
        config.problems(players).is_empty().then_some(config)
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Basic => "Basic",
            Self::Classic => "Classic",
            Self::SplitIntel => "Split Intel",
            Self::Lovers => "Lovers",
            Self::Delusions => "Delusions",
            Self::Lancelots => "Lancelots",
            Self::Inquisition => "Inquisition",
        })
    }
}
