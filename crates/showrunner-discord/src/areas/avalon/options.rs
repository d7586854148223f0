//! The lobby's three selects, as tables that both show and change a configuration.

use serde::{Deserialize, Serialize};
use showrunner::avalon::{MerlinMode, Oberon, Role, RoleConfig};

use crate::router::Fault;
use crate::ui::{Choice, Markdown, Select, md};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::areas) enum Menu {
    Roles,
    Intel,
    Rules,
}

struct Switch {
    /// Travels in messages that outlive a release: never change one.
    value: &'static str,
    label: &'static str,
    description: &'static str,
    is_on: fn(RoleConfig) -> bool,
    set: fn(RoleConfig, bool) -> RoleConfig,
}

macro_rules! role {
    ($value:literal, $label:literal, $description:literal, $role:ident, $set:expr) => {
        Switch {
            value: $value,
            label: $label,
            description: $description,
            is_on: |config| config.has_role(Role::$role),
            set: $set,
        }
    };
}

macro_rules! mode {
    ($value:literal, $label:literal, $description:literal, $mode:ident) => {
        Switch {
            value: $value,
            label: $label,
            description: $description,
            is_on: |config| config.mode() == MerlinMode::$mode,
            set: |config, on| if on { config.merlin_mode(MerlinMode::$mode) } else { config },
        }
    };
}

const OBERON: &str = "oberon";
const CHAOS: &str = "chaos";

const ROLES: &[Switch] = &[
    role!("merlin", "Merlin", "Good. Sees evil, and must stay hidden", Merlin, RoleConfig::merlin),
    role!("percival", "Percival", "Good. Sees Merlin and Morgana", Percival, RoleConfig::percival),
    role!("morgana", "Morgana", "Evil. Poses as Merlin", Morgana, RoleConfig::morgana),
    role!("mordred", "Mordred", "Evil. Hidden from Merlin", Mordred, RoleConfig::mordred),
    role!("oberon", "Oberon", "Evil. Unknown to evil", OberonStandard, |config, on| {
        config.oberon(on.then_some(Oberon::Standard))
    }),
    // It comes after the standard Oberon, who has cleared both.
    role!("chaos", "Oberon (chaos)", "Evil. Unknown to everyone", OberonChaos, |config, on| {
        if on { config.oberon(Some(Oberon::Chaos)) } else { config }
    }),
    role!("lunatic", "Lunatic", "Evil. Must fail. 7+ players", Lunatic, RoleConfig::lunatic),
    role!(
        "brute",
        "Brute",
        "Evil. Cannot fail quests 4 and 5. 7+ players",
        Brute,
        RoleConfig::brute
    ),
];

const INTEL: &[Switch] = &[
    mode!("standard", "Standard", "Merlin sees one list of evil players", Standard),
    mode!("decoy", "Decoy", "One good player joins Merlin's list", Decoy),
    mode!("split", "Split Intel", "Certain evil, and a pair of whom one is evil", SplitIntel),
    mode!("oberon", "Oberon Split Intel", "Oberon is the pair's evil half", OberonSplitIntel),
];

const RULES: &[Switch] = &[
    Switch {
        value: "lady",
        label: "Lady of the Lake",
        description: "After quests 2, 3 and 4, one player learns another's side",
        is_on: RoleConfig::has_lady_of_the_lake,
        set: RoleConfig::lady_of_the_lake,
    },
    Switch {
        value: "ring",
        label: "Evil Ring",
        description: "Each evil player sees only one other",
        is_on: RoleConfig::has_evil_ring,
        set: RoleConfig::evil_ring,
    },
    Switch {
        value: "fifth",
        label: "Fifth proposal passes",
        description: "A quest's fifth team goes without a vote",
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
            Choice::new(switch.value, switch.label)
                .description(switch.description)
                .selected((switch.is_on)(config))
        }));
        match self {
            Self::Roles => select.placeholder("Special roles").pick(0, ROLES.len()),
            Self::Intel => select.placeholder("Merlin's intel"),
            Self::Rules => select.placeholder("House rules").pick(0, RULES.len()),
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
            return Err(Fault::Refused(md!("Choose one Oberon, not both.")));
        }
        Ok(move |config| {
            let switches = self.switches().iter();
            switches.fold(config, |config, switch| (switch.set)(config, is_chosen(switch.value)))
        })
    }
}

/// The cards in play, and the options that are not a card.
pub(super) fn summary(roles: &[Role], config: RoleConfig) -> Markdown {
    let cards = roles.chunk_by(PartialEq::eq).map(|same| match same.len() {
        1 => md!("{}", same[0].to_string()),
        count => md!("{} × {}", count, same[0].to_string()),
    });
    let mut summary = md!("**Roles:** {}", Markdown::join(cards, ", "));
    let options = INTEL[1..].iter().chain(RULES).filter(|switch| (switch.is_on)(config));
    let options = Markdown::join(options.map(|switch| switch.label), ", ");
    if !options.is_empty() {
        summary.push_line(&md!("**With:** {}", options));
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
