//! Bots whose tribes are not roles.

use std::collections::BTreeMap;
use std::time::Duration;

use showrunner::castlist::{CastBotFile, DEFAULT_UNDO_WINDOW, Sort, Trigger};
use showrunner::rotation::{Role, RotationSetup, RulesSetup};
use showrunner::swap::{DraftOrder, Format};
use showrunner::{
    CastlistOnly, CeremonyEvent, ChannelId, GuildId, GuildMember, ManualClock, MemoryAnnouncer,
    MemoryRoster, MemoryStore, Message, NoRole, NoRoster, PortError, RoleAction, Roster,
    RotationRequest, Showrunner,
};
use showrunner_testkit::{Call, Fault, Faults};

use crate::camp::{HOST, opening_night, request};

struct Island {
    show: Showrunner<u64, u64>,
    guild: GuildId,
    announcer: MemoryAnnouncer<u64, u64>,
}

impl Island {
    /// Players 1 to 4 on tribes 100 and 101.
    async fn new(roster: impl Roster<u64, u64>) -> Self {
        let (guild, announcer) = (GuildId::new(1), MemoryAnnouncer::new());
        let show = Showrunner::builder(MemoryStore::new(), announcer.clone(), roster);
        let show = show.clock(ManualClock::new(opening_night())).seed(1).build();
        for (tribe, players) in [(100, [1, 2]), (101, [3, 4])] {
            show.add_tribe(&guild, &tribe, None).await.unwrap();
            for id in players {
                let player = GuildMember::new(id, format!("P{id}"), []);
                show.seat_player(&guild, &player, &tribe).await.unwrap();
            }
        }
        Self { show, guild, announcer }
    }

    async fn sizes(&self) -> BTreeMap<u64, usize> {
        assert_eq!(self.show.run_due().await.unwrap(), None);
        assert_eq!(self.show.backlogs(&self.guild).await.unwrap(), []);
        let castlists = self.show.castlists(&self.guild).await.unwrap();
        let lineup = castlists.lineup();
        lineup.tribes().iter().map(|tribe| (*tribe, lineup.members(tribe).count())).collect()
    }

    fn revealed_names(&self) -> Vec<String> {
        let names = self.announcer.take().into_iter().filter_map(|it| match it.message {
            Message::Ceremony { event: CeremonyEvent::Reveal { player, .. }, .. } => {
                Some(player.name)
            }
            _ => None,
        });
        let mut names: Vec<_> = names.collect();
        names.sort();
        names
    }
}

fn swap(destinations: &[u64]) -> showrunner::SwapRequest<u64, u64> {
    request(destinations).pace(Duration::ZERO).remove_old_roles(true)
}

#[tokio::test]
async fn a_forgotten_player_is_not_named_again_by_a_move() {
    let Island { show, guild, .. } = &Island::new(CastlistOnly::new(NoRoster)).await;
    show.forget_player(guild, &1).await.unwrap();
    show.seat_player(guild, &GuildMember::new(1, "P1", []), &101).await.unwrap();
    assert_eq!(show.castlists(guild).await.unwrap().profile(&1), None);
}

#[tokio::test]
async fn a_whole_season_needs_no_list_of_members() {
    let island = Island::new(CastlistOnly::new(NoRoster)).await;
    let Island { show, guild, .. } = &island;
    let first = swap(&[200, 201]);
    assert_eq!(show.roles_touched(guild, RoleAction::Swap(&first)).await.unwrap(), [0_u64; 0]);
    let number = show.start_swap(guild, &first).await.unwrap();
    assert_eq!(island.sizes().await, [(200, 2), (201, 2)].into());
    assert_eq!(island.revealed_names(), ["P1", "P2", "P3", "P4"]);

    show.undo_swap(guild, number, &HOST, DEFAULT_UNDO_WINDOW).await.unwrap();
    show.place_players(guild, &[3, 5], &100).await.unwrap();
    assert_eq!(island.sizes().await, [(100, 4), (101, 1)].into());

    show.start_swap(guild, &swap(&[300, 301]).format(Format::TemporarySplit)).await.unwrap();
    island.sizes().await;
    show.end_split(guild).await.unwrap();
    show.edit_castlists(guild, |it| it.eliminate([5])).await.unwrap();

    let draft = show.start_draft(guild, &first, &[1, 2], DraftOrder::Snake).await.unwrap();
    show.pick_in_draft(guild, draft.number, 1, &1, &3).await.unwrap();
    show.pick_in_draft(guild, draft.number, 2, &2, &4).await.unwrap();
    assert_eq!(island.sizes().await, [(200, 2), (201, 2)].into());

    let merge = swap(&[400]).to_planned(Trigger::Episode(2), None).unwrap();
    show.plan_swap(guild, merge).await.unwrap();
    show.edit_castlists(guild, |it| it.begin_episode(2)).await.unwrap();
    assert_eq!(island.sizes().await, [(400, 4)].into());
}

#[tokio::test]
async fn a_list_of_members_gives_names_but_does_not_say_who_plays() {
    let (members, faults) = (MemoryRoster::<u64, NoRole>::new(), Faults::new());
    members.add_member(&GuildId::new(1), GuildMember::new(9, "Onlooker", []));
    let island = Island::new(faults.wrap(CastlistOnly::new(members.clone()))).await;
    let Island { show, guild, .. } = &island;
    members.add_member(guild, GuildMember::new(1, "Renamed", []));

    faults.inject(Fault::fail(PortError::retry("timed out")).on(Call::Members));
    assert!(show.start_swap(guild, &swap(&[200, 201])).await.is_err());
    show.start_swap(guild, &swap(&[200, 201])).await.unwrap();
    assert_eq!(island.sizes().await, [(200, 2), (201, 2)].into());
    assert_eq!(island.revealed_names(), ["P2", "P3", "P4", "Renamed"]);
    assert!(!faults.calls().iter().any(|call| matches!(call, Call::Grant | Call::Revoke)));

    show.place_players(guild, &[9], &200).await.unwrap();
    let castlists = show.castlists(guild).await.unwrap();
    assert_eq!(castlists.profile(&9).unwrap().name.as_deref(), Some("Onlooker"));
}

/// Lists members, and answers every role change without making it.
struct Forgetful;

impl Roster<u64, u64> for Forgetful {
    async fn members(&self, _: &GuildId) -> Result<Vec<GuildMember<u64, u64>>, PortError> {
        Ok((1..=4).map(|id| GuildMember::new(id, "Someone", [])).collect())
    }

    async fn grant(&self, _: &GuildId, _: &u64, _: &u64) -> Result<(), PortError> {
        Ok(())
    }

    async fn revoke(&self, _: &GuildId, _: &u64, _: &u64) -> Result<(), PortError> {
        Ok(())
    }
}

async fn keeps_its_tribes(island: Island) {
    let Island { show, guild, .. } = &island;
    let jury = show.edit_castlists(guild, |it| {
        let jury = it.create_castlist("Jury", HOST, opening_night())?;
        it.set_sort(&jury, Sort::Alphabetical)?;
        it.add_tribe(&jury, 500)?;
        it.set_members(500, [1]).map(|()| jury)
    });
    let jury = jury.await.unwrap();
    island.sizes().await;

    assert_eq!(show.sync_castlists(guild).await.unwrap().unplaced, [0_u64; 0]);
    show.add_tribe(guild, &102, None).await.unwrap();
    let file = br#"{"1": {"tribes": {"200000000000000001": {"castlist": "Old"}}}}"#;
    show.import_castbot_with_roster(CastBotFile::parse(file).unwrap().guilds()).await.unwrap();

    assert_eq!(island.sizes().await, [(100, 2), (101, 2), (102, 0)].into());
    let castlists = show.castlists(guild).await.unwrap();
    let listed = castlists.tribes_on(castlists.castlist(&jury).unwrap());
    assert_eq!(listed[0].members, Some(vec![&1]));
}

#[tokio::test]
async fn nothing_that_reads_the_roster_empties_a_tribe() {
    keeps_its_tribes(Island::new(CastlistOnly::new(NoRoster)).await).await;
    keeps_its_tribes(Island::new(CastlistOnly::new(MemoryRoster::new())).await).await;
}

#[tokio::test]
async fn nor_does_a_roster_that_never_said_it_has_no_roles() {
    let show = Showrunner::builder(MemoryStore::new(), MemoryAnnouncer::new(), Forgetful);
    let show = show.clock(ManualClock::new(opening_night())).build();
    let island = Island { show, guild: GuildId::new(1), announcer: MemoryAnnouncer::new() };
    for (tribe, players) in [(100, [1, 2]), (101, [3, 4])] {
        island.show.add_tribe(&island.guild, &tribe, None).await.unwrap();
        island.show.place_players(&island.guild, &players, &tribe).await.unwrap();
        island.sizes().await;
    }
    keeps_its_tribes(island).await;
}

#[tokio::test]
async fn a_rotation_is_refused_a_holders_role() {
    let Island { show, guild, .. } = Island::new(CastlistOnly::new(NoRoster)).await;
    let rules = RulesSetup::new().role(Role::rotating("drawer", 1)).check().unwrap();
    let request = RotationRequest::new(HOST, ChannelId::new("easel"), RotationSetup::new(rules));
    let error = show.open_rotation(&guild, &request.holder_role(7)).await.unwrap_err();
    assert_eq!(error.to_string(), "this bot has no roles to hand out");
}
