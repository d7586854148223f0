//! `/season export`: a guild's seasons as a file, to keep or to take to CastBot.

use showrunner::castlist::MAX_CASTBOT_BYTES;

use crate::prelude::*;

const NOTES_ROOM: usize = 2500;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Backup,
    CastBot,
}

pub(super) fn subcommand() -> Parameter {
    Parameter::subcommand("export")
        .with(Parameter::new(Kind::Text, "format").choice("backup").choice("castbot"))
        .with(Parameter::new(Kind::Attachment, "file"))
}

pub(super) async fn run<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let command = cx.command()?;
    let has_earlier = command.optional::<String>("file")?.is_some();
    match (command.optional("format")?, has_earlier) {
        (Some(Format::Backup), true) => Err(Fault::Refused(msg!("export-file-is-for-castbot"))),
        (Some(Format::Backup) | None, false) => {
            let backup = cx.show.backup_for_hosts(cx.guild).await?;
            Ok(Card::from(msg!("export-backup")).file("showrunner-backup.json", backup))
        }
        (_, true) => castbot(cx, Some(&cx.download("file", MAX_CASTBOT_BYTES).await?)).await,
        (Some(Format::CastBot), false) => castbot(cx, None).await,
    }
}

async fn castbot<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    earlier: Option<&[u8]>,
) -> Result<Card, Fault> {
    let export = cx.show.export_castbot(cx.guild, earlier).await?;
    let advice = if earlier.is_some() { msg!("export-laid-over") } else { msg!("export-lay-over") };
    let notes = export.notes.iter().map(|note| md!("- {}", note));
    Ok(Card::from(msg!("export-castbot"))
        .text(Text::list(notes, "\n", NOTES_ROOM))
        .text(advice)
        .file("showrunner-for-castbot.json", export.json))
}
