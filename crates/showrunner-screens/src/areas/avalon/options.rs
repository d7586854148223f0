//! The lobby's selects, as tables that both show and change a configuration.

use showrunner::avalon::{MAX_PLAYERS, MerlinMode, Preset, Role, RoleConfig, Side, Token};

use super::actions::Menu;
use super::lists::lines;
use crate::errors::avalon::{about, stored_name};
use crate::prelude::*;

/// One option of a select.
#[derive(Clone, Copy, PartialEq)]
enum Switch {
    Role(Role),
    Mode(MerlinMode),
    Token(Token),
    Ring,
    Fifth,
    Excalibur,
    Quiz,
    Preset(Preset),
}

/// The roles of the first select. Lobbies that were posted long ago send exactly these.
const USUAL_ROLES: [Role; 8] = [
    Role::Merlin,
    Role::Percival,
    Role::Morgana,
    Role::Mordred,
    Role::OberonStandard,
    Role::OberonChaos,
    Role::Lunatic,
    Role::Brute,
];

impl Switch {
    /// Travels in messages that outlive a release: never change one.
    fn value(self) -> String {
        match self {
            Self::Role(Role::OberonStandard) | Self::Mode(MerlinMode::OberonSplitIntel) => {
                "oberon".into()
            }
            Self::Role(Role::OberonChaos) => "chaos".into(),
            Self::Mode(MerlinMode::SplitIntel) => "split".into(),
            Self::Token(Token::LadyOfTheLake) => "lady".into(),
            Self::Ring => "ring".into(),
            Self::Fifth => "fifth".into(),
            Self::Excalibur => "excalibur".into(),
            Self::Quiz => "quiz".into(),
            Self::Role(role) => stored_name(&role),
            Self::Mode(mode) => stored_name(&mode),
            Self::Token(token) => stored_name(&token),
            Self::Preset(preset) => stored_name(&preset),
        }
    }

    /// Its label, and the line that explains it.
    fn words(self) -> (Text, Text) {
        let group = match self {
            Self::Role(role) => {
                if role.partner().is_none() {
                    return (role.to_text(), about(role));
                }
                "pair"
            }
            Self::Token(token) => {
                return (
                    token.to_text(),
                    msg!(format!("avalon-about-token-{}", stored_name(&token))),
                );
            }
            Self::Mode(_) => "intel",
            Self::Preset(_) => "set",
            Self::Ring | Self::Fifth | Self::Excalibur | Self::Quiz => "rule",
        };
        let id = format!("{group}-{}", self.value());
        (msg!(format!("avalon-{id}")), msg!(format!("avalon-about-{id}")))
    }

    fn is_on(self, config: RoleConfig) -> bool {
        match self {
            // Merlin stays chosen beneath Merlin Pure, and comes back when he is dropped.
            Self::Role(Role::Merlin) => config.role(Role::MerlinPure, false).has_role(Role::Merlin),
            Self::Role(role) => config.has_role(role),
            Self::Mode(mode) => config.mode() == mode,
            Self::Token(token) => config.has_token(token),
            Self::Ring => config.has_evil_ring(),
            Self::Fifth => config.passes_fifth_proposal(),
            Self::Excalibur => config.has_excalibur(),
            Self::Quiz => config.has_merlin_quiz(),
            // A set grows with the table, so it can be chosen again once more have joined.
            Self::Preset(_) => false,
        }
    }

    fn set(self, config: RoleConfig, on: bool, players: usize) -> RoleConfig {
        match self {
            Self::Role(role) => config.role(role, on),
            Self::Token(token) => config.token(token, on),
            Self::Ring => config.evil_ring(on),
            Self::Fifth => config.fifth_proposal_passes(on),
            Self::Excalibur => config.excalibur(on),
            Self::Quiz => config.merlin_quiz(on),
            Self::Mode(_) | Self::Preset(_) if !on => config,
            Self::Mode(mode) => config.merlin_mode(mode),
            // A lobby that is still too small gets the set for the first table that has one.
            Self::Preset(preset) => {
                (players..=MAX_PLAYERS).find_map(|size| preset.config(size)).unwrap_or(config)
            }
        }
    }
}

impl Menu {
    pub(super) const ALL: [Self; 7] =
        [Self::Sets, Self::Roles, Self::Good, Self::Evil, Self::Intel, Self::Rules, Self::Cards];

    fn switches(self) -> Vec<Switch> {
        use MerlinMode::{Decoy, OberonSplitIntel, SplitIntel, Standard};
        // A pair is one option, under its first role.
        let more_roles = |side| {
            let roles = Role::all().iter().copied().filter(|role| {
                let is_first = role.partner().is_none_or(|partner| *role < partner);
                role.side() == side && role.is_optional() && is_first && !USUAL_ROLES.contains(role)
            });
            roles.map(Switch::Role).collect()
        };
        let lady = Switch::Token(Token::LadyOfTheLake);
        match self {
            Self::Sets => Preset::all().iter().copied().map(Switch::Preset).collect(),
            Self::Roles => USUAL_ROLES.map(Switch::Role).into(),
            Self::Good => more_roles(Side::Good),
            Self::Evil => more_roles(Side::Evil),
            Self::Intel => [Standard, Decoy, SplitIntel, OberonSplitIntel].map(Switch::Mode).into(),
            Self::Rules => vec![lady, Switch::Ring, Switch::Fifth],
            Self::Cards => {
                let tokens =
                    Token::all().iter().copied().map(Switch::Token).filter(|it| *it != lady);
                tokens.chain([Switch::Excalibur, Switch::Quiz]).collect()
            }
        }
    }

    fn takes_one(self) -> bool {
        matches!(self, Self::Sets | Self::Intel)
    }

    pub(super) fn select(self, config: RoleConfig) -> Select {
        let switches = self.switches();
        let select = Select::of(switches.iter().map(|switch| {
            let (label, description) = switch.words();
            Choice::new(switch.value(), label)
                .description(description)
                .selected(switch.is_on(config))
        }));
        let select = select.placeholder(match self {
            Self::Sets => msg!("avalon-menu-sets"),
            Self::Roles => msg!("avalon-menu-roles"),
            Self::Good => msg!("avalon-menu-good"),
            Self::Evil => msg!("avalon-menu-evil"),
            Self::Intel => msg!("avalon-menu-intel"),
            Self::Rules => msg!("avalon-menu-rules"),
            Self::Cards => msg!("avalon-menu-cards"),
        });
        if self.takes_one() { select } else { select.pick(0, switches.len()) }
    }

    /// What choosing exactly `values` does to the configuration of a lobby of this many players.
    pub(super) fn change(
        self,
        values: &[String],
        players: usize,
    ) -> Result<impl Fn(RoleConfig) -> RoleConfig + Send + Sync + use<>, Fault> {
        let switches = self.switches();
        let named = |value: &String| switches.iter().copied().find(|it| it.value() == *value);
        let chosen: Vec<Switch> =
            values.iter().map(named).collect::<Option<_>>().ok_or(Fault::Malformed)?;
        if self.takes_one() && chosen.len() != 1 {
            return Err(Fault::Malformed);
        }
        if [Role::OberonStandard, Role::OberonChaos]
            .iter()
            .all(|&it| chosen.contains(&Switch::Role(it)))
        {
            return Err(Fault::Refused(msg!("avalon-one-oberon")));
        }
        Ok(move |config| {
            switches.iter().fold(config, |config, it| it.set(config, chosen.contains(it), players))
        })
    }
}

/// The options in play that are not roles.
fn extras(config: RoleConfig) -> impl Iterator<Item = Switch> {
    let switches = [Menu::Intel, Menu::Rules, Menu::Cards].into_iter().flat_map(Menu::switches);
    switches.filter(move |it| it.is_on(config) && *it != Switch::Mode(MerlinMode::Standard))
}

/// The cards in play, and the options that are not a card.
pub(super) fn summary(roles: &[Role], config: RoleConfig) -> Text {
    let cards = roles.chunk_by(PartialEq::eq).map(|same| match same.len() {
        1 => same[0].to_text(),
        count => md!("{} × {}", count, same[0]),
    });
    let mut summary = msg!("avalon-summary-roles", roles = Text::join(cards, ", "));
    let options = Text::join(extras(config).map(|switch| switch.words().0), ", ");
    if !options.is_empty() {
        summary.push_line(&msg!("avalon-summary-options", options = options));
    }
    summary
}

/// A line on each of `roles`, and on each option in play. It is the same for every reader.
pub(super) fn guide(roles: &[Role], config: RoleConfig) -> Card {
    let roles = roles.chunk_by(PartialEq::eq).map(|same| (same[0].to_text(), about(same[0])));
    let entries = roles.chain(extras(config).map(Switch::words));
    Card::from(msg!("avalon-guide-title"))
        .text(lines(entries.map(|(name, line)| md!("**{}:** {}", name, line))))
}

/// What a role's own card says of it beyond its sight. The usual roles need no more.
pub(super) fn reminder(role: Role) -> Option<Text> {
    (role.is_optional() && !USUAL_ROLES.contains(&role)).then(|| about(role))
}
