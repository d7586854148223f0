//! `/season import`: a CastBot file that a host attached, or how to get one.

use std::slice;
use std::str::FromStr;

use showrunner::castlist::{
    CastBotFile, CastlistId, Castlists, ImportReport, MAX_CASTBOT_BYTES, NoteKind,
};

use super::actions::castlist_button;
use crate::errors::castlist_name;
use crate::prelude::*;

/// For each of a report's six lists, out of a screen's 4,000 characters.
const ROOM: usize = 620;

pub(super) async fn run<P: Id + FromStr, T: Id + FromStr>(
    cx: &Context<'_, P, T>,
) -> Result<Card, Fault> {
    if cx.command()?.optional::<String>("file")?.is_none() {
        let help = Card::from(msg!("import-help"));
        return Ok(if cx.show.has_roles() { help.text(msg!("import-without-file")) } else { help });
    }
    let file = CastBotFile::parse(&cx.download("file", MAX_CASTBOT_BYTES).await?)?;
    // The file may name any guild, but this member is a host of this one only.
    let own = file.guild(cx.guild.as_str());
    let own = own.ok_or_else(|| Fault::Refused(msg!("import-other-server")))?;
    let reports = cx.show.import_castbot_with_roster(slice::from_ref(own)).await?;
    let castlists = cx.show.castlists(cx.guild).await?;
    reports.first().map(|report| screen(&castlists, report)).ok_or(Fault::Malformed)
}

fn screen<P: Id, T: Id>(castlists: &Castlists<P, T>, report: &ImportReport) -> Card {
    let title = if report.changed { msg!("import-done") } else { msg!("import-nothing-new") };
    let mut card = Card::from(title);
    if !report.added.is_empty() {
        let added = report.added.iter().filter_map(|id| castlists.castlist(id));
        let names = Text::list(added.map(|it| castlist_name(it.name())), ", ", ROOM);
        card = card.text(msg!("import-castlists", names = names));
    }
    for notes in report.notes.chunk_by(|a, b| a.kind() == b.kind()) {
        let heading = match notes[0].kind() {
            NoteKind::Missing => msg!("import-missing"),
            NoteKind::Ambiguous => msg!("import-ambiguous"),
            NoteKind::Skipped => msg!("import-skipped"),
            NoteKind::Recovered => msg!("import-recovered"),
            NoteKind::Inferred => msg!("import-inferred"),
            _ => unworded(),
        };
        let lines = notes.iter().map(|note| md!("- {}", note));
        card = card.text(md!("### {}\n{}", heading, Text::list(lines, "\n", ROOM)));
    }
    card.buttons([castlist_button(&CastlistId::active())])
}
