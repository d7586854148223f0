//! The JSON form of a configuration.

use std::{collections::BTreeSet, fmt, ops::Not};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{
    Lineup, MerlinMode, Oberon, Role, RoleConfig, SetupError, SetupProblem, SetupWarning,
    config::Rule, traits::Dealt,
};

/// A configuration as JSON has it, where nothing stops two of Merlin's modes from being set.
///
/// Read this in place of a [`RoleConfig`] to tell a host about such a clash together with every
/// other problem, and about keys that mean nothing.
///
/// | Keys | Value | Written |
/// |---|---|---|
/// | `percival`, `morgana`, `mordred`, `ladyOfLake`, `merlin_decoy_enabled`, `merlin_split_intel_enabled` | boolean | always |
/// | `oberon` | `"standard"`, `"chaos"` or `false` | always |
/// | `oberon_split_intel_enabled`, `evil_ring_visibility_enabled`, `lunatic`, `brute`, `without_merlin`, `fifth_proposal_passes` | boolean | when true |
/// | `tristan_isolde`, `mordred_assassin`, `hitberon`, `melron`, `moregano`, `merlin_pure`, `lancelots`, `guinevere`, `troublemaker`, `trickster`, `cleric`, `revealer` | boolean | when true |
/// | `ref_of_the_rain`, `sire_of_the_sea`, `lady_of_the_sea`, `excalibur`, `merlin_quiz` | boolean | when true |
///
/// A key that is missing or `null` is false.
///
/// ```
/// use showrunner_avalon::RoleFlags;
///
/// let json = r#"{"merlin_decoy_enabled": true, "merlin_split_intel_enabled": true, "brute": true}"#;
/// let error = serde_json::from_str::<RoleFlags>(json)?.check(5).unwrap_err();
/// assert_eq!(error.problems().len(), 2);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, expecting = "an object of role options")]
pub struct RoleFlags {
    percival: Flag,
    morgana: Flag,
    mordred: Flag,
    oberon: OberonFlag,
    #[serde(rename = "ladyOfLake")]
    lady_of_lake: Flag,
    merlin_decoy_enabled: Flag,
    merlin_split_intel_enabled: Flag,
    #[serde(skip_serializing_if = "Not::not")]
    oberon_split_intel_enabled: Flag,
    #[serde(skip_serializing_if = "Not::not")]
    evil_ring_visibility_enabled: Flag,
    #[serde(skip_serializing_if = "Not::not")]
    lunatic: Flag,
    #[serde(skip_serializing_if = "Not::not")]
    brute: Flag,
    #[serde(skip_serializing_if = "Not::not")]
    without_merlin: Flag,
    #[serde(skip_serializing_if = "Not::not")]
    fifth_proposal_passes: Flag,
    #[serde(flatten)]
    others: OtherKeys,
}

impl RoleFlags {
    /// Like [`RoleConfig::check`], with a warning for each unknown key.
    ///
    /// # Errors
    ///
    /// Every problem at once: each two modes that clash, and whatever else stops the deal.
    pub fn check(&self, players: usize) -> Result<Lineup, SetupError> {
        let mut problems = self.clashes();
        let config = self.config();
        let found = self.modes().into_iter().map(|mode| config.merlin_mode(mode)).chain([config]);
        for problem in found.flat_map(|config| config.problems(players)) {
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
        let mut warnings = config.warnings(players);
        warnings.extend(self.others.unknown.iter().cloned().map(SetupWarning::UnknownKey));
        Lineup::new(config, players, problems, warnings)
    }

    fn modes(&self) -> Vec<MerlinMode> {
        let modes = [
            (self.merlin_decoy_enabled, MerlinMode::Decoy),
            (self.merlin_split_intel_enabled, MerlinMode::SplitIntel),
            (self.oberon_split_intel_enabled, MerlinMode::OberonSplitIntel),
        ];
        modes.into_iter().filter_map(|(flag, mode)| flag.0.then_some(mode)).collect()
    }

    fn clashes(&self) -> Vec<SetupProblem> {
        let modes = self.modes();
        let mut clashes = Vec::new();
        for (index, &first) in modes.iter().enumerate() {
            let later = &modes[index + 1..];
            clashes.extend(later.iter().map(|&second| SetupProblem::ModesClash(first, second)));
        }
        clashes
    }

    fn config(&self) -> RoleConfig {
        (self.others.config)
            .merlin(!self.without_merlin.0)
            .percival(self.percival.0)
            .morgana(self.morgana.0)
            .mordred(self.mordred.0)
            .oberon(self.oberon.0)
            .lunatic(self.lunatic.0)
            .brute(self.brute.0)
            .merlin_mode(self.modes().first().copied().unwrap_or_default())
            .lady_of_the_lake(self.lady_of_lake.0)
            .evil_ring(self.evil_ring_visibility_enabled.0)
            .fifth_proposal_passes(self.fifth_proposal_passes.0)
    }
}

impl TryFrom<RoleFlags> for RoleConfig {
    type Error = SetupError;

    fn try_from(flags: RoleFlags) -> Result<Self, SetupError> {
        SetupError::unless_empty(flags.clashes())?;
        Ok(flags.config())
    }
}

impl From<RoleConfig> for RoleFlags {
    fn from(config: RoleConfig) -> Self {
        let role = |role| Flag(config.has_role(role));
        let mode = |mode| Flag(config.mode() == mode);
        let standard = config.has_role(Role::OberonStandard).then_some(Oberon::Standard);
        let chaos = config.has_role(Role::OberonChaos).then_some(Oberon::Chaos);
        Self {
            percival: role(Role::Percival),
            morgana: role(Role::Morgana),
            mordred: role(Role::Mordred),
            oberon: OberonFlag(standard.or(chaos)),
            lady_of_lake: Flag(config.has_lady_of_the_lake()),
            merlin_decoy_enabled: mode(MerlinMode::Decoy),
            merlin_split_intel_enabled: mode(MerlinMode::SplitIntel),
            oberon_split_intel_enabled: mode(MerlinMode::OberonSplitIntel),
            evil_ring_visibility_enabled: Flag(config.has_evil_ring()),
            lunatic: role(Role::Lunatic),
            brute: role(Role::Brute),
            without_merlin: Flag(config.leaves_out_merlin()),
            fifth_proposal_passes: Flag(config.passes_fifth_proposal()),
            others: OtherKeys { config, unknown: BTreeSet::new() },
        }
    }
}

/// The keys that have no field: those that roles and rules declare, and a site's own settings.
#[derive(Clone, Debug, Default)]
struct OtherKeys {
    config: RoleConfig,
    unknown: BTreeSet<String>,
}

/// Each role that is chosen by a key, and for a pair only the first.
fn keyed_roles() -> impl Iterator<Item = (&'static str, Role)> {
    Role::ALL.iter().filter_map(|&role| match role.traits().dealt {
        Dealt::ByKey(key) if role.partner().is_none_or(|other| role < other) => Some((key, role)),
        _ => None,
    })
}

impl Serialize for OtherKeys {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let roles = keyed_roles().map(|(key, role)| (key, self.config.has_role(role)));
        let others = Rule::KEYED.map(|(key, rule)| (key, self.config.has_rule(rule)));
        serializer.collect_map(roles.chain(others).filter(|&(_, on)| on))
    }
}

impl<'de> Deserialize<'de> for OtherKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> de::Visitor<'de> for OtherKeys {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of role options")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let mut given = BTreeSet::new();
        while let Some(name) = map.next_key::<String>()? {
            let mut read = |key| {
                if !given.insert(key) {
                    return Err(de::Error::duplicate_field(key));
                }
                let flag = map.next_value::<Flag>();
                flag.map(|Flag(on)| on).map_err(|why| de::Error::custom(format!("{why} for {key}")))
            };
            if let Some((key, role)) = keyed_roles().find(|&(key, _)| key == name) {
                self.config = self.config.role(role, read(key)?);
            } else if let Some(&(key, rule)) = Rule::KEYED.iter().find(|&&(key, _)| key == name) {
                self.config = self.config.rule(rule, read(key)?);
            } else {
                map.next_value::<de::IgnoredAny>()?;
                self.unknown.insert(name);
            }
        }
        Ok(self)
    }
}

/// A boolean that reads `null` as false.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(transparent)]
struct Flag(bool);

impl Not for &Flag {
    type Output = bool;

    fn not(self) -> bool {
        !self.0
    }
}

impl<'de> Deserialize<'de> for Flag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Option::deserialize(deserializer)?.unwrap_or(false)))
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct OberonFlag(Option<Oberon>);

impl Serialize for OberonFlag {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(Oberon::Standard) => serializer.serialize_str("standard"),
            Some(Oberon::Chaos) => serializer.serialize_str("chaos"),
            None => serializer.serialize_bool(false),
        }
    }
}

impl<'de> Deserialize<'de> for OberonFlag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OberonVisitor).map(Self)
    }
}

struct OberonVisitor;

impl de::Visitor<'_> for OberonVisitor {
    type Value = Option<Oberon>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#""standard", "chaos" or false for oberon"#)
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Self::Value, E> {
        match value {
            "standard" => Ok(Some(Oberon::Standard)),
            "chaos" => Ok(Some(Oberon::Chaos)),
            _ => Err(E::invalid_value(de::Unexpected::Str(value), &self)),
        }
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self::Value, E> {
        if value { Err(E::invalid_value(de::Unexpected::Bool(value), &self)) } else { Ok(None) }
    }

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }
}
