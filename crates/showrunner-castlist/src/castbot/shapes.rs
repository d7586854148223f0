//! The parts of CastBot's data that we read. Every key is optional, and unknown ones are ignored.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::loose::{Entries, Loose};

macro_rules! shapes {
    ($($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Clone, Default, Deserialize)]
        #[serde(default, rename_all = "camelCase", expecting = "an object")]
        pub(super) struct $name {
            $($(#[$attribute])* pub(super) $field: $type,)*
        }
    )*};
}

shapes! {
    GuildData {
        players: Entries<PlayerData>,
        tribes: Entries<TribeData>,
        castlist_configs: Entries<CastlistData>,
        /// Archives that CastBot saved here and then never read.
        castlists: Entries<CastlistData>,
        placements: Entries<Entries<Ranking>>,
        application_configs: Entries<SeasonData>,
        #[serde(rename = "pronounRoleIDs")]
        pronoun_roles: Loose,
        timezones: Entries<Timezone>,
    }

    PlayerData {
        age: Loose,
        vanity_roles: Loose,
    }

    TribeData {
        castlist_ids: Loose,
        castlist_id: Loose,
        castlist: Loose,
        emoji: Loose,
        color: Loose,
        analytics_name: Loose,
        rankings: Entries<Ranking>,
        is_vanity: Loose,
        #[serde(rename = "type")]
        kind: Loose,
    }

    CastlistData {
        name: Loose,
        season_id: Loose,
        created_at: Loose,
        created_by: Loose,
        settings: Loose<Settings>,
        metadata: Loose<Metadata>,
        /// Positions in the list, not finishes.
        rankings: Entries<Ranking>,
    }

    Settings {
        sort_strategy: Loose,
    }

    Metadata {
        description: Loose,
        emoji: Loose,
        /// Our own addition: CastBot has one order of tribes for all castlists.
        tribe_order: Loose,
    }

    Ranking {
        placement: Loose,
    }

    SeasonData {
        season_id: Loose,
        season_name: Loose,
        button_text: Loose,
        draft_tribes: Entries<IgnoredAny>,
    }

    Timezone {
        offset: Loose,
    }
}
