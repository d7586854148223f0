//! Random guilds, and what hosts do to them.

use std::time::UNIX_EPOCH;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use crate::{
    ArchiveName, CancelledSwap, CastlistId, CastlistKind, Castlists, DEFAULT_UNDO_WINDOW,
    FinishedSwap, Member, PlannedSwap, Profile, SwapEffect, SwapMethod, SwapNumber, Tribe, Trigger,
};

const PLAYERS: u8 = 12;
const TRIBES: u8 = 5;
const HOST: u8 = u8::MAX;

/// Something that a host might do, whether or not it makes sense at the time.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Brings a tribe into play.
    AddTribe(u8),
    /// Removes a tribe from the active castlist.
    RemoveTribe(u8),
    /// Gives a tribe another name.
    RenameTribe(u8, String),
    /// Adds a player on no tribe.
    AddPlayer(u8),
    /// Puts a player on a tribe.
    Place(u8, u8),
    /// Takes a player off their tribe.
    Unplace(u8),
    /// Exiles a player.
    Exile(u8),
    /// Eliminates players together.
    Eliminate(Vec<u8>),
    /// Brings a player back.
    BringBack(u8),
    /// Strikes a player from the season.
    RemovePlayer(u8),
    /// Gives a player another name.
    RenamePlayer(u8, String),
    /// Applies a swap, which may name players who are not in the game and omit some who are.
    Swap(FinishedSwap<u8, u8>),
    /// Records the cancelling of the ceremony with this number.
    Cancel(SwapNumber),
    /// Undoes the last swap.
    Undo,
    /// Ends the temporary split.
    EndSplit,
    /// Syncs with a roster.
    Sync(Vec<Member<u8, u8>>),
    /// Begins the next episode.
    NextEpisode,
    /// Starts a new season.
    NewSeason,
    /// Creates a custom castlist with one tribe on it.
    CreateCastlist(u8),
    /// Deletes the oldest custom castlist.
    DeleteCastlist,
    /// Plans a swap.
    Plan(PlannedSwap<u8, u8>),
}

impl Command {
    /// Runs the command, and says whether it was accepted. Everything happens at the Unix epoch.
    pub fn apply(&self, guild: &mut Castlists<u8, u8>) -> bool {
        let active = CastlistId::active();
        match self.clone() {
            Self::AddTribe(tribe) => guild.add_tribe(&active, tribe).is_ok(),
            Self::RemoveTribe(tribe) => guild.remove_tribe(&active, tribe).is_ok(),
            Self::RenameTribe(tribe, name) => {
                guild.set_tribe(tribe, Tribe::new().name(name)).is_ok()
            }
            Self::AddPlayer(player) => guild.add_player(player).is_ok(),
            Self::Place(player, tribe) => guild.place(player, tribe).is_ok(),
            Self::Unplace(player) => guild.unplace(player).is_ok(),
            Self::Exile(player) => guild.exile(player).is_ok(),
            Self::Eliminate(players) => guild.eliminate(players).is_ok(),
            Self::BringBack(player) => guild.bring_back(player).is_ok(),
            Self::RemovePlayer(player) => guild.remove_player(player).is_ok(),
            Self::RenamePlayer(player, name) => {
                guild.set_profile(player, Profile::new().name(name)).is_ok()
            }
            Self::Swap(swap) => guild.apply_swap(swap).is_ok(),
            Self::Cancel(number) => guild
                .record_cancelled(CancelledSwap::new(number, HOST, UNIX_EPOCH, SwapMethod::Uniform))
                .is_ok(),
            Self::Undo => guild.last_swap().map(|swap| swap.number).is_some_and(|last| {
                guild.undo_swap(last, HOST, DEFAULT_UNDO_WINDOW, UNIX_EPOCH).is_ok()
            }),
            Self::EndSplit => guild.end_split().is_ok(),
            Self::Sync(roster) => guild.sync(&roster).is_ok(),
            Self::NextEpisode => {
                guild.begin_episode(guild.season().episode().saturating_add(1)).is_ok()
            }
            Self::NewSeason => ArchiveName::new("Last Tribes")
                .is_ok_and(|name| guild.start_season("Another", &name, HOST, UNIX_EPOCH).is_ok()),
            Self::CreateCastlist(tribe) => guild
                .create_castlist("Jury", HOST, UNIX_EPOCH)
                .and_then(|id| guild.add_tribe(&id, tribe))
                .is_ok(),
            Self::DeleteCastlist => {
                let oldest = guild.castlists().find(|list| list.kind() == CastlistKind::Custom);
                oldest
                    .map(|list| list.id().clone())
                    .is_some_and(|id| guild.delete_castlist(&id).is_ok())
            }
            Self::Plan(swap) => guild.plan_swap(swap).is_ok(),
        }
    }
}

/// Any archive's name, in several scripts.
pub fn archive_names() -> impl Strategy<Value = ArchiveName> {
    "[A-Za-zÉß部族🔥<&][ a-z部🔥]{0,12}"
        .prop_filter_map("a valid name", |name| ArchiveName::new(name).ok())
}

fn swap_numbers() -> impl Strategy<Value = SwapNumber> {
    (0..64_u64).prop_map(SwapNumber::new)
}

fn effect() -> impl Strategy<Value = SwapEffect> {
    let replace = (archive_names(), any::<bool>())
        .prop_map(|(name, vanity)| SwapEffect::replace(name).vanity(vanity));
    prop_oneof![5 => replace, 1 => Just(SwapEffect::Split)]
}

/// Any well-formed swap, merge or split. Numbers repeat now and then.
pub fn finished_swaps() -> impl Strategy<Value = FinishedSwap<u8, u8>> {
    let fates = vec(0..14_usize, usize::from(PLAYERS));
    (swap_numbers(), effect(), btree_set(0..TRIBES, 1..=3), fates).prop_map(
        |(number, effect, tribes, fates)| {
            let mut swap = FinishedSwap::new(number, HOST, UNIX_EPOCH, SwapMethod::Uniform, effect)
                .destinations(tribes);
            for (player, fate) in (0..PLAYERS).zip(fates) {
                match fate {
                    12 => swap.unplaced.push(player),
                    13 => {}
                    _ => {
                        swap.seats
                            .push((player, swap.destinations[fate % swap.destinations.len()]));
                    }
                }
            }
            swap
        },
    )
}

/// Any well-formed planned swap.
pub fn planned_swaps() -> impl Strategy<Value = PlannedSwap<u8, u8>> {
    let trigger = prop_oneof![
        (1..12_u32).prop_map(Trigger::Episode),
        (1..12_usize).prop_map(Trigger::PlayersLeft),
        Just(Trigger::Time(UNIX_EPOCH)),
    ];
    (trigger, btree_set(0..TRIBES, 1..=3), effect(), any::<bool>()).prop_map(
        |(trigger, tribes, effect, leaves)| {
            PlannedSwap::new(trigger, HOST, tribes, effect).leave_odd_players(leaves)
        },
    )
}

/// Any roster, with members who hold no tribe's role or several, and a few bots.
pub fn rosters() -> impl Strategy<Value = Vec<Member<u8, u8>>> {
    let member = (vec(0..TRIBES, 0..3), proptest::bool::weighted(0.1));
    vec(member, 0..=usize::from(PLAYERS)).prop_map(|members| {
        (0..).zip(members).map(|(id, (roles, is_bot))| Member::new(id, roles).bot(is_bot)).collect()
    })
}

/// Any command.
pub fn commands() -> impl Strategy<Value = Command> {
    let (player, tribe) = (|| 0..PLAYERS, || 0..TRIBES);
    let players = prop_oneof![
        1 => player().prop_map(Command::AddPlayer),
        4 => (player(), tribe()).prop_map(|(player, tribe)| Command::Place(player, tribe)),
        1 => player().prop_map(Command::Unplace),
        1 => player().prop_map(Command::Exile),
        4 => vec(player(), 1..3).prop_map(Command::Eliminate),
        3 => player().prop_map(Command::BringBack),
        1 => player().prop_map(Command::RemovePlayer),
        1 => (player(), "[a-zé]{1,6}").prop_map(|(player, name)| Command::RenamePlayer(player, name)),
        1 => rosters().prop_map(Command::Sync),
    ];
    let castlists = prop_oneof![
        tribe().prop_map(Command::AddTribe),
        tribe().prop_map(Command::RemoveTribe),
        (tribe(), "[a-zé]{1,6}").prop_map(|(tribe, name)| Command::RenameTribe(tribe, name)),
        tribe().prop_map(Command::CreateCastlist),
        Just(Command::DeleteCastlist),
        planned_swaps().prop_map(Command::Plan),
    ];
    prop_oneof![
        40 => players,
        14 => castlists,
        16 => finished_swaps().prop_map(Command::Swap),
        16 => Just(Command::Undo),
        2 => swap_numbers().prop_map(Command::Cancel),
        2 => Just(Command::EndSplit),
        8 => Just(Command::NextEpisode),
        1 => Just(Command::NewSeason),
    ]
}

/// Commands that put eight players on two tribes, and then up to 50 of any kind.
pub fn command_runs() -> impl Strategy<Value = Vec<Command>> {
    vec(commands(), 0..=50).prop_map(|rest| {
        let cast = (0..8).map(|player| Command::Place(player, player % 2));
        (0..2).map(Command::AddTribe).chain(cast).chain(rest).collect()
    })
}

/// Any guild that [`command_runs`] can lead to.
pub fn castlists() -> impl Strategy<Value = Castlists<u8, u8>> {
    command_runs().prop_map(|commands| {
        let mut guild = Castlists::new();
        for command in commands {
            command.apply(&mut guild);
        }
        guild
    })
}
