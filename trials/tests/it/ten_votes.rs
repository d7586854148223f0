use showrunner::avalon::Phase;
use showrunner::{AvalonEvent, GuildId, MemoryAnnouncer, MemoryRoster, Message, Showrunner};
use showrunner_trials::{SEATS, Show, deal, play, play_next, sqlite_url};
use tokio::task::JoinSet;

use crate::postgres_url;

/// Each voter has a store of their own, as if each click reached another process.
async fn all_count(url: &str) {
    let (guild, announcer) = (GuildId::new(1), MemoryAnnouncer::new());
    let mut shows: Vec<Show> = Vec::new();
    for _ in SEATS {
        let store = showrunner_store::open(url).await.unwrap();
        shows.push(Showrunner::builder(store, announcer.clone(), MemoryRoster::new()).build());
    }
    let id = deal(&shows[0], &guild).await.unwrap();
    assert!(play_next(&shows[0], &guild, &id).await.unwrap());
    shows[0].run_until_idle().await.unwrap();
    announcer.take();

    let vote = |(show, player): (&Show, u64)| {
        let (show, guild, id) = (show.clone(), guild.clone(), id.clone());
        async move { play(&show, &guild, &id, player).await.unwrap() }
    };
    let voted = shows.iter().zip(SEATS).map(vote).collect::<JoinSet<_>>().join_all().await;
    assert_eq!(voted, [true; 10]);

    let phase = shows[0].avalon_seat(&guild, &id, &0).await.unwrap().public.phase;
    assert!(matches!(phase, Phase::Quest { .. }), "{phase:?}");
    shows[0].run_until_idle().await.unwrap();
    let Message::Avalon { event: AvalonEvent::Moved { view, .. }, .. } =
        announcer.take().pop().unwrap().message
    else {
        panic!("the result was not announced");
    };
    assert_eq!(view.phase, phase);
}

#[tokio::test]
async fn on_sqlite_they_all_count() {
    let folder = tempfile::tempdir().unwrap();
    all_count(&sqlite_url(&folder.path().join("bot.db"))).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn on_postgres_they_all_count() {
    all_count(&postgres_url("votes").await).await;
}
