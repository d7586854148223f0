//! Every screen of every game in a terminal. This is all that a front end is: it reads what
//! people do (`typed`), keeps what they can see (`room`) and shows it (`print`).

mod chat;
mod print;
mod room;
mod typed;

use std::error::Error;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use showrunner::{AnyStore, MemoryStore};
use showrunner_screens::{Text, msg};
use showrunner_store::SqliteStore;
use tokio::sync::mpsc;

use crate::chat::Chat;

type Outcome<R = ()> = Result<R, Box<dyn Error>>;

const LONGEST_LINE: usize = 4000;

/// Try Showrunner's screens without Discord. It reads lines such as `ana: /avalon open` and
/// `bo: click Join` from a terminal or a pipe; `help` says what else can be typed.
#[derive(Parser)]
struct Arguments {
    /// The language. A database remembers the last one.
    #[arg(long, value_parser = ["en", "es"])]
    lang: Option<String>,
    /// Keep the games in this SQLite file. Without one, it starts with a small made-up cast.
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// Make every draw and deal repeatable.
    #[arg(long)]
    seed: Option<u64>,
}

/// The next line, or what is wrong with it. No more of a long one is kept than shows it to be.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, Text>>> {
    let (mut bytes, most_bytes) = (Vec::new(), 4 * LONGEST_LINE + 1);
    if input.take(most_bytes as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let too_long = Err(msg!("bot-too-long", most = LONGEST_LINE));
    if bytes.len() == most_bytes && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(too_long));
    }
    Ok(Some(match String::from_utf8(bytes) {
        Ok(line) if line.trim().chars().count() > LONGEST_LINE => too_long,
        Ok(line) if !line.contains('\0') => Ok(line.trim_start_matches('\u{feff}').trim().into()),
        _ => Err(msg!("bot-unreadable")),
    }))
}

/// Says whether every line was understood.
async fn run(arguments: Arguments) -> Outcome<bool> {
    let store = match &arguments.db {
        Some(file) => AnyStore::new(SqliteStore::open(file).await?),
        None => AnyStore::new(MemoryStore::new()),
    };
    let mut chat = Chat::open(store, arguments.lang.as_deref(), arguments.seed).await?;
    chat.room.note(&msg!("bot-help"))?;
    if arguments.db.is_none() {
        chat.make_up_a_cast().await?;
        chat.room.note(&msg!("bot-welcome"))?;
    }

    // On a thread, so that a ceremony goes on while nobody types.
    let (sender, mut lines) = mpsc::channel(1);
    std::thread::spawn(move || {
        while let Some(line) = read_line(&mut io::stdin().lock()).transpose()
            && sender.blocking_send(line).is_ok()
        {}
    });
    let (is_piped, mut understood) = (!io::stdin().is_terminal(), true);
    loop {
        let idle = chat.catch_up().await?;
        let Ok(line) = tokio::time::timeout(idle, lines.recv()).await else { continue };
        let Some(line) = line.transpose()? else { break };
        if is_piped && let Some(line) = line.as_ref().ok().filter(|line| !line.is_empty()) {
            chat.room.write(&format!("> {}\n", print::inert(line)))?;
        }
        let slip = match line {
            Ok(line) if matches!(line.to_lowercase().as_str(), "quit" | "salir") => break,
            Ok(line) => chat.obey(&line).await?.err(),
            Err(slip) => Some(slip),
        };
        if let Some(slip) = slip {
            understood = false;
            chat.room.write(&format!("! {}\n", chat.room.printer().text(&slip)))?;
        }
    }
    chat.skip(None).await?;
    Ok(understood || !is_piped)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    match run(Arguments::parse()).await {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => {
            eprintln!("error: some lines were not understood; the answers to them begin with `!`");
            ExitCode::FAILURE
        }
        // Whoever was reading, such as `head`, has seen enough.
        Err(error)
            if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {}", print::inert(&error.to_string()));
            ExitCode::FAILURE
        }
    }
}
