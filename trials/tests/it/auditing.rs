//! The other trials mean something only if the audit can fail.

use std::time::Duration;

use showrunner::{GuildId, MemoryStore};
use showrunner_trials::{Entry, Journal, Step, audit, begin};

#[tokio::test]
async fn it_finds_a_repeat_and_refuses_a_lost_misplaced_or_redrawn_step() {
    let folder = tempfile::tempdir().unwrap();
    let journal = Journal::open(&folder.path().join("journal"), Duration::ZERO).unwrap();
    let show = journal.builder(MemoryStore::new()).build();
    begin(&show, &GuildId::new(0), Duration::ZERO).await.unwrap();
    show.run_until_idle().await.unwrap();
    let repeats_after = async |change: &dyn Fn(&mut Vec<Entry>)| {
        let mut entries = journal.entries().unwrap();
        change(&mut entries);
        audit(&show, &entries, 1).await.ok().map(|repeats| repeats.len())
    };

    assert_eq!(repeats_after(&|_| {}).await, Some(0));
    assert_eq!(repeats_after(&|entries| entries.insert(3, entries[3].clone())).await, Some(1));
    assert_eq!(repeats_after(&|entries| drop(entries.remove(3))).await, None);
    assert_eq!(repeats_after(&|entries| entries.swap(1, 2)).await, None);
    let redraw = |entries: &mut Vec<Entry>| {
        let Step::Reveal(player, tribe) = entries[1].step else { panic!("{:?}", entries[1]) };
        entries.insert(1, Entry { step: Step::Reveal(player, tribe ^ 1), ..entries[1].clone() });
    };
    assert_eq!(repeats_after(&redraw).await, None);
}
