//! The lobby's three selects, as tables that both show and change a configuration.

use showrunner::avalon::{MerlinMode, Oberon, Role, RoleConfig};

use super::actions::Menu;
use crate::prelude::*;

struct Switch {
    /// Travels in messages that outlive a release: never change one.
    value: &'static str,
    label: fn() -> Text,
    description: fn() -> Text,
    is_on: fn(RoleConfig) -> bool,
    set: fn(RoleConfig, bool) -> RoleConfig,
}

macro_rules! role {
    ($value:literal, $description:literal, $role:ident, $set:expr) => {
        Switch {
            value: $value,
            label: || Role::$role.to_text(),
            description: || msg!($description),
            is_on: |config| config.has_role(Role::$role),
            set: $set,
        }
    };
}

macro_rules! mode {
    ($value:literal, $label:literal, $description:literal, $mode:ident) => {
        Switch {
            value: $value,
            label: || msg!($label),
            description: || msg!($description),
            is_on: |config| config.mode() == MerlinMode::$mode,
            set: |config, on| if on { config.merlin_mode(MerlinMode::$mode) } else { config },
        }
    };
}

const OBERON: &str = "oberon";
const CHAOS: &str = "chaos";

const ROLES: &[Switch] = &[
    role!("merlin", "avalon-about-merlin", Merlin, RoleConfig::merlin),
    role!("percival", "avalon-about-percival", Percival, RoleConfig::percival),
    role!("morgana", "avalon-about-morgana", Morgana, RoleConfig::morgana),
    role!("mordred", "avalon-about-mordred", Mordred, RoleConfig::mordred),
    role!("oberon", "avalon-about-oberon", OberonStandard, |config, on| {
        config.oberon(on.then_some(Oberon::Standard))
    }),
    // It comes after the standard Oberon, who has cleared both.
    role!("chaos", "avalon-about-chaos", OberonChaos, |config, on| {
        if on { config.oberon(Some(Oberon::Chaos)) } else { config }
    }),
    role!("lunatic", "avalon-about-lunatic", Lunatic, RoleConfig::lunatic),
    role!("brute", "avalon-about-brute", Brute, RoleConfig::brute),
];

const INTEL: &[Switch] = &[
    mode!("standard", "avalon-intel-standard", "avalon-about-intel-standard", Standard),
    mode!("decoy", "avalon-intel-decoy", "avalon-about-intel-decoy", Decoy),
    mode!("split", "avalon-intel-split", "avalon-about-intel-split", SplitIntel),
    mode!("oberon", "avalon-intel-oberon", "avalon-about-intel-oberon", OberonSplitIntel),
];

const RULES: &[Switch] = &[
    Switch {
        value: "lady",
        label: || msg!("avalon-rule-lady"),
        description: || msg!("avalon-about-lady"),
        is_on: RoleConfig::has_lady_of_the_lake,
        set: RoleConfig::lady_of_the_lake,
    },
    Switch {
        value: "ring",
        label: || msg!("avalon-rule-ring"),
        description: || msg!("avalon-about-ring"),
        is_on: RoleConfig::has_evil_ring,
        set: RoleConfig::evil_ring,
    },
    Switch {
        value: "fifth",
        label: || msg!("avalon-rule-fifth"),
        description: || msg!("avalon-about-fifth"),
        is_on: RoleConfig::passes_fifth_proposal,
        set: RoleConfig::fifth_proposal_passes,
    },
];

impl Menu {
    pub(super) const ALL: [Self; 3] = [Self::Roles, Self::Intel, Self::Rules];

    fn switches(self) -> &'static [Switch] {
        match self {
            Self::Roles => ROLES,
            Self::Intel => INTEL,
            Self::Rules => RULES,
        }
    }

    pub(super) fn select(self, config: RoleConfig) -> Select {
        let select = Select::of(self.switches().iter().map(|switch| {
            Choice::new(switch.value, (switch.label)())
                .description((switch.description)())
                .selected((switch.is_on)(config))
        }));
        match self {
            Self::Roles => select.placeholder(msg!("avalon-menu-roles")).pick(0, ROLES.len()),
            Self::Intel => select.placeholder(msg!("avalon-menu-intel")),
            Self::Rules => select.placeholder(msg!("avalon-menu-rules")).pick(0, RULES.len()),
        }
    }

    /// What choosing exactly `values` does to a configuration.
    pub(super) fn change(
        self,
        values: Vec<String>,
    ) -> Result<impl Fn(RoleConfig) -> RoleConfig + Send + Sync, Fault> {
        let is_known = |value: &String| self.switches().iter().any(|switch| switch.value == value);
        if !values.iter().all(is_known) || self == Self::Intel && values.len() != 1 {
            return Err(Fault::Malformed);
        }
        let is_chosen = move |name: &str| values.iter().any(|value| value == name);
        if is_chosen(OBERON) && is_chosen(CHAOS) {
            return Err(Fault::Refused(msg!("avalon-one-oberon")));
        }
        Ok(move |config| {
            let switches = self.switches().iter();
            switches.fold(config, |config, switch| (switch.set)(config, is_chosen(switch.value)))
        })
    }
}

/// The cards in play, and the options that are not a card.
pub(super) fn summary(roles: &[Role], config: RoleConfig) -> Text {
    let cards = roles.chunk_by(PartialEq::eq).map(|same| match same.len() {
        1 => same[0].to_text(),
        count => md!("{} × {}", count, same[0]),
    });
    let mut summary = msg!("avalon-summary-roles", roles = Text::join(cards, ", "));
    let options = INTEL[1..].iter().chain(RULES).filter(|switch| (switch.is_on)(config));
    let options = Text::join(options.map(|switch| (switch.label)()), ", ");
    if !options.is_empty() {
        summary.push_line(&msg!("avalon-summary-options", options = options));
    }
    summary
}

#[cfg(test)]
mod tests {
    use super::Menu;

    #[test]
    fn a_posted_lobby_keeps_its_values() {
        let posted = [
            "merlin percival morgana mordred oberon chaos lunatic brute",
            "standard decoy split oberon",
            "lady ring fifth",
        ];
        for (menu, values) in Menu::ALL.into_iter().zip(posted) {
            for value in values.split(' ') {
                assert!(menu.change(vec![value.to_owned()]).is_ok(), "{menu:?} lost {value}");
            }
        }
    }
}
