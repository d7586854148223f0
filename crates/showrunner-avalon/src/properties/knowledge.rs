//! What the rules let a viewer know.
//!
//! This is worked out from the revealed secrets and the roles' names. It uses neither the code
//! behind the views nor the roles' descriptions, so that a leak there cannot excuse itself.

use crate::{Role, Secrets, Side};

pub(super) type Table = Secrets<usize>;

pub(super) fn role_of(table: &Table, id: usize) -> Option<Role> {
    table.players.iter().find(|player| player.id == id).map(|player| player.revealed_special_role)
}

/// The players with a wanted role, by id.
pub(super) fn those(table: &Table, wanted: impl Fn(Role) -> bool) -> Vec<usize> {
    let players = table.players.iter().filter(|player| wanted(player.revealed_special_role));
    players.map(|player| player.id).collect()
}

/// What a viewer learns from the deal. A spectator's is the default.
#[derive(Default, PartialEq)]
pub(super) struct Knowledge {
    pub(super) role: Option<Role>,
    has_duty: bool,
    /// Whom they see, each with their role if that is told too.
    sees: Vec<(Option<Role>, usize)>,
    pair: Vec<usize>,
}

impl Knowledge {
    pub(super) fn of(table: &Table, viewer: usize) -> Self {
        use Role::{
            Assassin, Brute, Cleric, EvilLancelot, GoodLancelot, Guinevere, Hitberon, Isolde,
            Lunatic, Melron, Merlin, MerlinPure, Minion, Mordred, MordredAssassin, Moregano,
            Morgana, OberonChaos, OberonStandard, Percival, Revealer, Servant, Trickster, Tristan,
            Troublemaker,
        };
        let Some(mut role) = role_of(table, viewer) else { return Self::default() };
        let among = |roles: &[Role]| those(table, |role| roles.contains(&role));
        let evil_except = |roles: &[Role]| {
            those(table, |role| role.side() == Side::Evil && !roles.contains(&role))
        };
        let visible_evil = || evil_except(&[Mordred, MordredAssassin, OberonChaos]);
        let unnamed = |ids: Vec<usize>| ids.into_iter().map(|id| (None, id)).collect::<Vec<_>>();
        let named = |ids: Vec<usize>| ids.into_iter().map(|id| (role_of(table, id), id)).collect();

        let mut pair = Vec::new();
        // No catch-all arm: a new role does not compile until it is stated here.
        let mut sees = match role {
            Merlin => unnamed(if let Some(groups) = table.columns.groups() {
                pair = vec![groups.mixed_evil_id, groups.mixed_good_id];
                groups.certain_evil_ids
            } else {
                visible_evil().into_iter().chain(table.columns.merlin_decoy_player_id).collect()
            }),
            MerlinPure => named(visible_evil()),
            Percival => unnamed(among(&[Merlin, MerlinPure, Morgana])),
            Tristan | Isolde => named(among(&[Tristan, Isolde])),
            Guinevere => unnamed(among(&[GoodLancelot, EvilLancelot])),
            Servant | Troublemaker | Cleric | GoodLancelot | EvilLancelot | Hitberon
            | OberonStandard | OberonChaos => Vec::new(),
            Melron | Moregano => {
                role = if role == Melron { Merlin } else { Morgana };
                let shown = table.draws.false_sights.iter().filter(|it| it.player == viewer);
                let mut sees = Vec::new();
                for shown in shown {
                    pair.clone_from(&shown.pair);
                    let label =
                        |id| shown.known.iter().find(|it| it.player == id).map(|it| it.role);
                    sees.extend(shown.sees.iter().map(|&id| (label(id), id)));
                }
                sees
            }
            Assassin | MordredAssassin | Morgana | Mordred | Lunatic | Brute | Minion
            | Trickster | Revealer => {
                if let Some(ring) = &table.ring {
                    let twice_round = ring.iter().chain(ring).copied();
                    unnamed(twice_round.skip_while(|&id| id != viewer).skip(1).take(1).collect())
                } else {
                    let mut sees: Vec<_> = named(among(&[Hitberon, EvilLancelot]));
                    let others =
                        evil_except(&[OberonStandard, OberonChaos, Hitberon, EvilLancelot]);
                    sees.extend(unnamed(others));
                    sees
                }
            }
        };
        sees.retain(|&(_, id)| id != viewer);
        sees.sort_unstable();
        pair.sort_unstable();
        Self { role: Some(role), has_duty: table.assassin == Some(viewer), sees, pair }
    }

    /// The players that it mentions, in an order that is the same for any knowledge of its shape.
    pub(super) fn mentioned(&self) -> impl Iterator<Item = usize> {
        self.sees.iter().map(|&(_, id)| id).chain(self.pair.iter().copied())
    }
}

/// What a check on `id` may show: a side, and with `exact` an evil player's role.
pub(super) fn checked(
    table: &Table,
    id: usize,
    switched: bool,
    exact: bool,
) -> Option<(Side, Option<Role>)> {
    let (side, role) = match role_of(table, id)? {
        Role::Troublemaker => (Side::Evil, table.draws.disguise),
        Role::Trickster => (Side::Good, None),
        Role::GoodLancelot if switched => (Side::Evil, Some(Role::EvilLancelot)),
        Role::EvilLancelot if switched => (Side::Good, None),
        role => (role.side(), Some(role)),
    };
    Some((side, role.filter(|_| exact && side == Side::Evil)))
}
