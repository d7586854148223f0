//! A forgotten person's name, picture and profile are in no stored byte.

use showrunner::castlist::SwapNumber;
use showrunner::rotation::{Command, Role, RotationSetup, RulesSetup};
use showrunner::swap::{DraftOrder, Randomness, Rule};
use showrunner::{
    CeremonyState, ChannelId, CommitmentState, GuildId, GuildMember, PortError, RotationRequest,
    Store,
};
use showrunner_testkit::{Call, Fault};

use crate::camp::{Camp, FIRST, opening_night, request};

const ZEPHYR: u64 = 1;

/// The name holds what a careless search or rewrite would trip over.
const NAME: &str = r#"Zéphyr {"id":1,"name":"x","avatar":null} \"#;
const TRACES: [&str; 7] = ["Zéphyr", "cdn.test/z", "xe/xem", "Patagonia", "4321", "-777", "86.125"];

async fn camp_with_zephyr() -> Camp {
    let camp = Camp::new(&[2, 2]).await;
    let member = GuildMember::new(ZEPHYR, NAME, [100]).avatar("https://cdn.test/z.png");
    camp.roster.add_member(&camp.guild, member.joined_at(opening_night()));
    camp.show.sync_castlists(&camp.guild).await.unwrap();
    let described = camp.show.edit_castlists(&camp.guild, |castlists| {
        castlists.edit_profile(ZEPHYR, |profile| {
            let profile = profile.pronouns("xe/xem").age(4321).utc_offset_minutes(-777);
            profile.category("home", "Patagonia").strength(86.125)
        })
    });
    described.await.unwrap();
    camp
}

/// The kinds of record in which any trace can be read.
async fn traced(camp: &Camp, guild: &GuildId) -> Vec<String> {
    // A lease's random numbers and a receipt's digits may hold a short number by chance.
    let holds = |body: &str, trace: &str| match trace.parse::<i32>() {
        Ok(_) => body.contains(&format!(":{trace},")),
        Err(_) => body.contains(trace),
    };
    let mut records = camp.store.list(guild, None).await.unwrap();
    records.retain(|record| TRACES.iter().any(|trace| holds(record.body(), trace)));
    let mut kinds: Vec<_> = records.iter().map(|it| it.key().kind().to_owned()).collect();
    kinds.dedup();
    kinds
}

#[tokio::test]
async fn no_trace_is_left_and_history_placements_and_receipts_hold() {
    let camp = camp_with_zephyr().await;
    let (show, guild) = (&camp.show, &camp.guild);
    let randomness = Randomness::Contributions(vec![2]);
    let draw = show.commit_to_swap(guild, &request(&[200, 201]), &randomness).await.unwrap();
    show.contribute(guild, FIRST, &2, "coconut").await.unwrap();
    camp.settle().await;
    show.edit_castlists(guild, |it| it.eliminate([4])).await.unwrap();
    // The draft's messages stay in their outbox.
    camp.faults.inject(Fault::fail(PortError::refused("no")).on(Call::Announce).always());
    show.start_draft(guild, &request(&[202, 203]), &[ZEPHYR, 2], DraftOrder::Snake).await.unwrap();
    show.run_due().await.unwrap();
    let other = GuildId::new("other");
    let backup = show.backup_with_secrets(guild).await.unwrap();
    show.restore_backup(&other, backup.as_bytes()).await.unwrap();
    let everywhere = ["castlists", "ceremony", "draft", "outbox"];
    assert_eq!(traced(&camp, guild).await, everywhere);
    let (before, archives) = (camp.castlists().await, camp.archives().await);

    let forgotten = show.forget_player(guild, &ZEPHYR).await.unwrap();
    assert_eq!(traced(&camp, guild).await, [""; 0]);
    assert_eq!(traced(&camp, &other).await, everywhere);
    assert_eq!((forgotten.changed, forgotten.unsearched.len()), (4, 0));
    assert_eq!(forgotten.draws, [camp.key("commitment", "1"), camp.key("draft", "2")]);
    assert_eq!(show.forget_player(guild, &ZEPHYR).await.unwrap().changed, 0);

    let after = camp.castlists().await;
    assert_eq!((after.season(), after.profile(&2)), (before.season(), before.profile(&2)));
    assert_eq!((after.season().placement(&4), camp.archives().await), (Some(4), archives));
    let CommitmentState::Published(receipt) = show.commitment(guild, FIRST).await.unwrap().state
    else {
        panic!("the receipt is gone");
    };
    receipt.verify(&draw.commitment).unwrap();
    let draft = show.draft(guild, SwapNumber::new(2)).await.unwrap();
    let captains: Vec<_> = draft.tribes.iter().map(|(_, members)| &members[0].name).collect();
    assert_eq!(captains, ["1", "P2"]);
    assert_eq!(show.damaged_records(guild).await.unwrap(), []);
}

#[tokio::test]
async fn a_ceremony_goes_on_without_the_name_and_a_sync_does_not_bring_it_back() {
    let camp = camp_with_zephyr().await;
    camp.start(&request(&[200, 201])).await;
    camp.reveal(1).await;
    camp.announcer.take();
    camp.show.forget_player(&camp.guild, &ZEPHYR).await.unwrap();
    camp.settle().await;
    assert_eq!(
        camp.show.ceremony(&camp.guild, FIRST).await.unwrap().state,
        CeremonyState::Finished
    );
    assert!(!format!("{:?}", camp.events()).contains("Zéphyr"));

    camp.show.sync_castlists(&camp.guild).await.unwrap();
    assert_eq!(traced(&camp, &camp.guild).await, [""; 0]);
}

#[tokio::test]
async fn so_does_a_large_ceremony_whose_plan_its_driver_keeps_in_memory() {
    let camp = Camp::new(&[30, 30]).await;
    camp.roster.add_member(&camp.guild, GuildMember::new(ZEPHYR, NAME, [100]));
    camp.start(&request(&[200, 201])).await;
    camp.reveal(3).await;
    camp.announcer.take();
    camp.show.forget_player(&camp.guild, &ZEPHYR).await.unwrap();
    camp.settle().await;
    assert!(!format!("{:?}", camp.summary()).contains("Zéphyr"));
}

#[tokio::test]
async fn a_reformatted_backup_hides_no_portrait() {
    let camp = camp_with_zephyr().await;
    camp.swap(&request(&[200])).await;
    let backup = camp.show.backup_with_secrets(&camp.guild).await.unwrap();
    let sorted_and_indented = format!("{:#}", backup.parse::<serde_json::Value>().unwrap());
    let copy = GuildId::new("copy");
    camp.show.restore_backup(&copy, sorted_and_indented.as_bytes()).await.unwrap();
    camp.show.forget_player(&copy, &ZEPHYR).await.unwrap();
    assert_eq!(traced(&camp, &copy).await, [""; 0]);
}

#[tokio::test]
async fn what_has_to_stay_is_named() {
    let camp = camp_with_zephyr().await;
    let (show, guild) = (&camp.show, &camp.guild);
    let described = show.edit_castlists(guild, |castlists| {
        (2..=4).try_for_each(|id| castlists.edit_profile(id, |it| it.category("home", "Peru")))
    });
    described.await.unwrap();
    let spread = request(&[200, 201]).rule(Rule::spread("home"));
    show.commit_to_swap(guild, &spread, &Randomness::Contributions(vec![2])).await.unwrap();
    show.contribute(guild, FIRST, &2, "coconut").await.unwrap();
    camp.settle().await;
    let ceremony = camp.key("ceremony", "1");
    camp.harm(&ceremony, |body| body[1..].to_owned()).await;

    let forgotten = show.forget_player(guild, &ZEPHYR).await.unwrap();
    assert_eq!(traced(&camp, guild).await, ["ceremony", "commitment"]);
    assert_eq!(forgotten.draws, [camp.key("commitment", "1")]);
    assert_eq!(forgotten.unsearched, std::slice::from_ref(&ceremony));

    show.set_record_aside(&ceremony).await.unwrap();
    assert_eq!(show.forget_player(guild, &ZEPHYR).await.unwrap().unsearched.len(), 2);
    show.delete_records_set_aside(guild).await.unwrap();
    assert_eq!(traced(&camp, guild).await, ["commitment"]);

    let stranger = show.forget_player(guild, &770_077).await.unwrap();
    assert_eq!((stranger.changed, stranger.draws.len()), (0, 0));
}

#[tokio::test]
async fn a_score_goes_and_the_seat_stays() {
    let (camp, channel) = (Camp::new(&[2]).await, ChannelId::new("easel"));
    let rules = RulesSetup::new().role(Role::rotating("drawer", 1)).check().unwrap();
    let request =
        RotationRequest::new(1, channel.clone(), RotationSetup::new(rules).players([1, 2]));
    let id = camp.show.open_rotation(&camp.guild, &request).await.unwrap().id;
    for player in [1, 2] {
        camp.show.play_rotation(&camp.guild, &id, &Command::SetScore(player, 40)).await.unwrap();
    }
    camp.show.forget_player(&camp.guild, &1).await.unwrap();
    let table = camp.show.rotation_table(&camp.guild, &channel).await.unwrap().unwrap();
    let scores: Vec<_> = table.rotation.players().map(|it| (*it.id, it.score)).collect();
    assert_eq!(scores, [(1, 0), (2, 40)]);
}
