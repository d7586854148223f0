//! Takes the site through its migration and one Split Intel game.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use example_avalon_postgres::{Migration, Site};
use showrunner_avalon::{MerlinMode, RoleConfig};

/// Adds Split Intel to a site's own tables, deals a game, and shows what the site would serve.
#[derive(Parser)]
struct Arguments {
    /// A PostgreSQL server, such as `postgres://user:password@localhost/database`.
    #[arg(long, env = "DATABASE_URL", hide_env_values = true)]
    database_url: String,
    /// Where the tables go. It is created if it is missing.
    #[arg(long, default_value = "avalon_example")]
    schema: String,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Err(error) = run(&Arguments::parse(), &mut io::stdout()).await else {
        return ExitCode::SUCCESS;
    };
    if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::FAILURE
}

async fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let site = Site::connect(&arguments.database_url, &arguments.schema).await?;
    site.migrate(Migration::Site).await?;
    let mut players = Vec::new();
    for name in ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"] {
        players.push(site.add_player(name).await?);
    }
    let insert = sqlx::query_scalar(include_str!("../sql/earlier_game.sql"));
    let earlier = insert.bind(&players[..5]).fetch_one(&site.pool).await?;

    site.migrate(Migration::SplitIntel).await?;
    site.migrate(Migration::SplitIntel).await?;
    site.migrate(Migration::Draws).await?;
    let role = site.role(earlier, players[0]).await?.view.role;
    writeln!(out, "Migrated twice. In a game from before that, Ada is still {role}.")?;

    let config = RoleConfig::new().percival(true).morgana(true).merlin_mode(MerlinMode::SplitIntel);
    let game = site.deal(site.add_room(config).await?, &players).await?;
    writeln!(out, "Dealt game {game}.")?;
    for &player in &players {
        if let Some(groups) = site.role(game, player).await?.split_intel {
            writeln!(out, "\nServed to Merlin:\n{}", serde_json::to_string_pretty(&groups)?)?;
        }
    }
    if let Err(refusal) = site.game_over(game).await {
        writeln!(out, "\nAsked too early: {refusal}.")?;
    }

    site.finish(game).await?;
    writeln!(out, "\nGame over:")?;
    for player in site.game_over(game).await?.players {
        let marker = if player.was_mixed_group { "  🔀 Mixed Group" } else { "" };
        writeln!(out, "  {:<4}{}{marker}", player.nickname, player.revealed_special_role)?;
    }
    Ok(())
}
