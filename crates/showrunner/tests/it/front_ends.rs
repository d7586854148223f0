//! The rules that every front end asks for, so that none has its own.

use std::collections::BTreeSet;

use showrunner::avalon::RoleConfig;
use showrunner::castlist::{DEFAULT_UNDO_WINDOW, LeftOut, Trigger};
use showrunner::rotation::{Command, Role, RotationSetup, RulesSetup};
use showrunner::swap::{DraftOrder, Format, Rule};
use showrunner::{
    AvalonRequest, ChannelId, Commit, Error, GuildId, GuildMember, Key, Message, Record,
    RoleAction, Roster, RotationRequest, Store, SwapError, Version, Write,
};

use crate::camp::{Camp, FIRST, HOST, request};

#[tokio::test]
async fn a_turn_is_ended_by_its_holder_a_manager_or_anyone_once_the_holder_is_away() {
    let Camp { show, guild, .. } = Camp::new(&[]).await;
    let rules = RulesSetup::new().role(Role::rotating("drawer", 1)).check().unwrap();
    let setup = RotationSetup::new(rules).players([1, 2, 3]);
    let request = RotationRequest::new(HOST, ChannelId::new("easel"), setup);
    let table = show.open_rotation(&guild, &request).await.unwrap();
    let next = Command::Advance(table.rotation.turn());
    let everyone = [1, 2, 7, HOST];
    assert_eq!(everyone.map(|who| table.may_play(&who, false, &next)), [true, false, false, true]);
    let pauses = everyone.map(|who| table.may_play(&who, false, &Command::Pause));
    assert_eq!(pauses, [false, false, false, true]);
    assert!(table.may_play(&7, true, &Command::Pause) && table.may_end_turn(&7, true));

    show.play_rotation(&guild, &table.id, &Command::Pause).await.unwrap();
    let table = show.play_rotation(&guild, &table.id, &Command::GoAway(1)).await.unwrap().table;
    assert_eq!([2, 7].map(|who| table.may_end_turn(&who, false)), [true, false]);
}

#[tokio::test]
async fn a_lobby_is_its_openers_and_a_pick_its_captains_unless_a_host_steps_in() {
    let Camp { show, guild, .. } = Camp::new(&[2, 2]).await;
    let lobby = AvalonRequest::new(1, ChannelId::new("table"), RoleConfig::new());
    let table = show.open_avalon(&guild, &lobby).await.unwrap();
    let askers = [(1, false), (2, false), (2, true)];
    assert_eq!(askers.map(|(who, is_host)| table.may_manage(&who, is_host)), [true, false, true]);

    let draft = show.start_draft(&guild, &request(&[200, 201]), &[1, 2], DraftOrder::Snake).await;
    let draft = draft.unwrap();
    assert_eq!(askers.map(|(who, host)| draft.picks_as(&who, host)), [Some(&1), None, Some(&1)]);
}

#[tokio::test]
async fn a_season_does_not_end_during_a_swap_or_twice() {
    let camp = Camp::new(&[2, 2]).await;
    let (season, archive) = (camp.castlists().await.season().id().clone(), "Last".parse().unwrap());
    let end = || camp.show.end_season(&camp.guild, &season, "Two", &archive, &HOST);
    camp.start(&request(&[200, 201])).await;
    assert!(matches!(end().await, Err(Error::Swap(SwapError::Busy { .. }))));
    camp.settle().await;
    end().await.unwrap();
    assert!(matches!(end().await, Err(Error::StaleSeason)));
    assert_eq!(camp.castlists().await.seasons().count(), 2);
}

#[tokio::test]
async fn only_what_a_plan_can_keep_is_planned() {
    let camp = Camp::new(&[2, 2]).await;
    let (swap, when) = (|| request(&[200, 201]), Trigger::Episode(2));
    let template = camp.show.template(&camp.guild, "Temporary split").await.unwrap();
    let planned = swap().template(&template).to_planned(when, Some(&template)).unwrap();
    assert_eq!(planned.template.as_deref(), Some(template.name()));

    for (unfit, template, expected) in [
        (swap().sizes([(200, 1)]), None, SwapError::UnplannableCast),
        (swap().leave_out([1]), None, SwapError::UnplannableCast),
        (swap().format(Format::Manual), None, SwapError::UnplannableRules),
        (swap().rule(Rule::apart([1, 2])), None, SwapError::UnplannableRules),
        (swap(), Some(&template), SwapError::UnplannableRules),
    ] {
        assert!(matches!(unfit.to_planned(when, template), Err(Error::Swap(it)) if it == expected));
    }
}

/// Checks that `act` changes the roles that `action` said it would, and no others.
async fn touches(camp: &Camp, action: RoleAction<'_, u64, u64>, act: impl Future) {
    let (before, stored) = (camp.roles().await, camp.store.list(&camp.guild, None).await.unwrap());
    let said = camp.show.roles_touched(&camp.guild, action).await.unwrap();
    assert_eq!(camp.store.list(&camp.guild, None).await.unwrap(), stored);
    act.await;
    camp.settle().await;
    let after = camp.roles().await;
    let changed = before.iter().flat_map(|(player, roles)| roles ^ &after[player]);
    assert_eq!(BTreeSet::from_iter(said), changed.collect());
}

#[tokio::test]
async fn the_roles_that_an_action_names_are_those_that_it_changes() {
    let camp = &Camp::new(&[2, 2, 0]).await;
    let Camp { show, guild, .. } = camp;
    let swap = request(&[200, 201]).remove_old_roles(true);
    touches(camp, RoleAction::Swap(&swap), Box::pin(camp.start(&swap))).await;
    let undo =
        async { _ = show.undo_swap(guild, FIRST, &HOST, DEFAULT_UNDO_WINDOW).await.unwrap() };
    touches(camp, RoleAction::Undo(FIRST), undo).await;
    let place = async { show.place_players(guild, &[1], &101).await.unwrap() };
    touches(camp, RoleAction::Place(&[1], &101), place).await;

    let split = swap.clone().format(Format::TemporarySplit);
    touches(camp, RoleAction::Swap(&split), Box::pin(camp.start(&split))).await;
    touches(camp, RoleAction::EndSplit, async { show.end_split(guild).await.unwrap() }).await;

    let id = show.plan_swap(guild, swap.to_planned(Trigger::Episode(9), None).unwrap()).await;
    let id = id.unwrap();
    let start = async { _ = show.start_planned_swap(guild, id).await.unwrap() };
    touches(camp, RoleAction::PlannedSwap(id), Box::pin(start)).await;
}

#[tokio::test]
async fn the_bots_own_hosts_are_not_dealt_in_and_a_former_ones_plan_is_held() {
    const PRODUCERS: u64 = 7;
    let mut camp = Camp::new(&[3, 2]).await;
    camp.show = camp.process(&camp.faults).hosts(|_, it| it.roles.contains(&PRODUCERS)).build();
    let Camp { show, guild, roster, .. } = &camp;
    roster.grant(guild, &1, &PRODUCERS).await.unwrap();
    roster.add_member(guild, GuildMember::new(HOST, "Jeff", []).host(true));
    let preview = show.preview_swap(guild, &request(&[200, 201])).await.unwrap();
    let left_out: Vec<_> = preview.left_out.into_iter().map(|(who, why)| (who.id, why)).collect();
    assert_eq!(left_out, [(1, LeftOut::Host)]);

    let planned = request(&[200, 201]).to_planned(Trigger::PlayersLeft(4), None).unwrap();
    show.plan_swap(guild, planned).await.unwrap();
    show.edit_castlists(guild, |it| it.eliminate([1])).await.unwrap();
    camp.settle().await;
    let Message::PlannedSwapHeld { why, .. } = camp.announcer.take().remove(0).message else {
        panic!("the swap was not held")
    };
    assert!(why.to_string().contains("no longer a host"), "{why}");
}

#[tokio::test]
async fn announcements_carry_their_guilds_locale_of_the_moment() {
    let camp = Camp::new(&[2, 2]).await;
    let Camp { show, guild, .. } = &camp;
    show.set_locale(&GuildId::new(2), Some("fr")).await.unwrap();
    camp.start(&request(&[200, 201])).await;
    camp.reveal(1).await;
    show.set_locale(guild, Some("es-419")).await.unwrap();
    for unfit in ["", "e", "Spanish", "es_ES", "es-", "es\0", "ñu", &"es-".repeat(99)] {
        assert!(matches!(show.set_locale(guild, Some(unfit)).await, Err(Error::BadLocale)));
    }
    camp.reveal(2).await;
    show.set_locale(guild, None).await.unwrap();
    camp.reveal(3).await;
    let locales: Vec<_> = camp.announcer.take().into_iter().map(|it| it.locale).collect();
    assert_eq!(locales, [None, None, Some("es-419".into()), None]);
}

#[tokio::test]
async fn damaged_settings_hold_up_no_message() {
    let camp = Camp::new(&[2, 2]).await;
    let key = Key::new(camp.guild.clone(), "settings", "");
    let damaged = Record::new(key, Version::new(1), "{".into(), None);
    camp.store.commit(&Commit::new([Write::Insert(damaged)])).await.unwrap();
    camp.swap(&request(&[200, 201])).await;
    assert_eq!(camp.reveals().len(), 4);
    assert!(matches!(camp.show.locale(&camp.guild).await, Err(Error::Record(_))));
}
