//! `/season import`: a CastBot file that a host attached.

use std::slice;

use showrunner::castlist::{
    CastBotFile, CastlistId, ImportReport, MAX_CASTBOT_BYTES, Note, NoteKind,
};

use super::{Castlists, Viewing};
use crate::RoleId;
use crate::router::{Context, Fault};
use crate::ui::{Card, Markdown, md};

const ROOM: usize = 750;

pub(super) async fn run(cx: &Context<'_>) -> Result<Card, Fault> {
    let bytes = cx.download(cx.command()?.attachment("file")?, MAX_CASTBOT_BYTES).await?;
    let file = CastBotFile::parse(&bytes)?;
    // The file may name any guild, but this member is a host of this one only.
    let own = file.guild(cx.guild.as_str()).ok_or_else(|| {
        Fault::Refused(md!("That file has nothing for this server. Export one from CastBot here."))
    })?;
    let reports = cx.show.import_castbot_with_roster(slice::from_ref(own)).await?;
    let castlists = cx.show.castlists(cx.guild).await?;
    reports.first().map(|report| screen(&castlists, report)).ok_or(Fault::Malformed)
}

fn screen(castlists: &Castlists, report: &ImportReport) -> Card {
    let mut card = Card::from(if report.changed {
        md!("## ✅ Imported from CastBot")
    } else {
        md!("## Nothing new\nEverything in that file is here already.")
    });
    if !report.added.is_empty() {
        let names = report.added.iter().filter_map(|id| Some(castlists.castlist(id)?.name()));
        card = card.text(md!("**Castlists:** {}", Markdown::list(names, ", ", ROOM)));
    }
    for notes in report.notes.chunk_by(|a, b| a.kind() == b.kind()) {
        let heading = match notes[0].kind() {
            NoteKind::Missing => "Missing",
            NoteKind::Ambiguous => "Please check",
            NoteKind::Recovered => "Recovered",
            _ => "Left out",
        };
        let lines = notes.iter().map(|note| line(castlists, note));
        card = card.text(md!("### {}\n{}", heading, Markdown::list(lines, "\n", ROOM)));
    }
    card.buttons([Viewing::button(&CastlistId::active())])
}

fn line(castlists: &Castlists, note: &Note) -> Markdown {
    let role = note.subject().and_then(|key| key.parse::<RoleId>().ok());
    let role = role.filter(|role| castlists.tribe(role).is_some());
    md!("- {}", Markdown::reason(&note.to_string(), role.as_slice()))
}
