//! A use case whose future stopped being `Send` would break bots, yet change no signature.

use std::str::FromStr;

use showrunner::{Error, Id, Showrunner, SwapPreview};

fn is_send(_: impl Send) {}

fn is_shareable<S: Send + Sync + 'static>() {}

fn any<A>() -> A {
    unreachable!("the calls are compiled, and never made")
}

fn every_use_case<P: Id + FromStr, T: Id + FromStr>(
    show: &Showrunner<P, T>,
    preview: &SwapPreview<P, T>,
) {
    is_shareable::<Showrunner<P, T>>();
    is_shareable::<Error<P, T>>();
    is_send(preview.odds());
    is_send(show.open_avalon(any(), any()));
    is_send(show.join_avalon(any(), any(), any()));
    is_send(show.leave_avalon(any(), any(), any()));
    is_send(show.configure_avalon(any(), any(), |config| config));
    is_send(show.start_avalon(any(), any()));
    is_send(show.avalon_table(any(), any()));
    is_send(show.avalon_seat(any(), any(), any()));
    is_send(show.play_avalon(any(), any(), any(), any(), any()));
    is_send(show.cancel_avalon(any(), any()));
    is_send(show.castlists(any()));
    is_send(show.edit_castlists(any(), |_| Ok(())));
    is_send(show.sync_castlists(any()));
    is_send(show.backup_with_secrets(any()));
    is_send(show.restore_backup(any(), any()));
    is_send(show.members(any()));
    is_send(show.roles(any()));
    is_send(show.backlogs(any()));
    is_send(show.retry_backlog(any(), any(), any()));
    is_send(show.skip_backlog(any(), any(), any()));
    is_send(show.run_due());
    is_send(show.run_until_idle());
    is_send(show.delete_guild(any()));
    is_send(show.prune(any(), any()));
    is_send(show.form::<u8>(any(), any()));
    is_send(show.edit_form(any(), any(), |_: &mut Option<u8>| ()));
    is_send(show.import_castbot(any()));
    is_send(show.export_castbot(any(), any()));
    is_send(show.import_castbot_with_roster(any()));
    is_send(show.open_rotation(any(), any()));
    is_send(show.rotation_table(any(), any()));
    is_send(show.play_rotation(any(), any(), any()));
    is_send(show.end_rotation(any(), any()));
    is_send(show.plan_swap(any(), any()));
    is_send(show.start_planned_swap(any(), any()));
    is_send(show.project_season(any()));
    is_send(show.undo_swap(any(), any(), any(), any()));
    is_send(show.ceremony(any(), any()));
    is_send(show.pause_ceremony(any(), any()));
    is_send(show.resume_ceremony(any(), any()));
    is_send(show.skip_ceremony_to_end(any(), any()));
    is_send(show.retry_ceremony_step(any(), any(), any()));
    is_send(show.skip_ceremony_step(any(), any(), any()));
    is_send(show.cancel_ceremony(any(), any(), any()));
    is_send(show.current_swap(any()));
    is_send(show.start_draft(any(), any(), any(), any()));
    is_send(show.draft(any(), any()));
    is_send(show.pick_in_draft(any(), any(), any(), any(), any()));
    is_send(show.cancel_draft(any(), any(), any()));
    is_send(show.drive_ceremony(any(), any()));
    is_send(show.place_players(any(), any(), any()));
    is_send(show.end_split(any()));
    is_send(show.preview_swap(any(), any()));
    is_send(show.start_swap(any(), any()));
    is_send(show.templates(any()));
    is_send(show.template(any(), any()));
    is_send(show.save_template(any(), any()));
    is_send(show.delete_template(any(), any()));
    is_send(show.commit_to_swap(any(), any(), any()));
    is_send(show.commitment(any(), any()));
    is_send(show.seal_contribution(any(), any(), any(), any()));
    is_send(show.contribute(any(), any(), any(), any()));
    is_send(show.cancel_commitment(any(), any(), any()));
    is_send(show.add_tribe(any(), any(), any()));
}

/// The compiler does the checking.
#[test]
fn every_use_case_can_be_spawned_with_any_ids() {
    is_send(every_use_case::<u64, String>);
}
