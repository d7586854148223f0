//! From a deal to rows, and from rows back to what each player may see.

use std::collections::BTreeMap;

use serde::Serialize;
use showrunner_avalon::{
    Deal, DealSetup, IntelColumns, Role, RoleConfig, RoleFlags, RoleView, Secrets, Sight,
    SplitIntelVisibility,
};
use sqlx::Row;
use uuid::Uuid;

use crate::{Site, SiteError};

/// The answer to "what is my role?".
#[derive(Debug, Serialize)]
pub struct RoleReveal {
    /// The player's card, and whom it sees.
    #[serde(flatten)]
    pub view: RoleView<Uuid>,
    /// Merlin's groups with names and labels, if this is Merlin under Split Intel.
    pub split_intel: Option<SplitIntelVisibility<Uuid>>,
}

struct StoredGame {
    deal: Deal<Uuid>,
    nicknames: BTreeMap<Uuid, String>,
    is_over: bool,
}

impl Site {
    /// Registers a player.
    ///
    /// # Errors
    /// If PostgreSQL fails.
    pub async fn add_player(&self, nickname: &str) -> Result<Uuid, SiteError> {
        let insert = sqlx::query_scalar("INSERT INTO players (nickname) VALUES ($1) RETURNING id");
        Ok(insert.bind(nickname).fetch_one(&self.pool).await?)
    }

    /// Opens a room.
    ///
    /// # Errors
    /// If PostgreSQL fails.
    pub async fn add_room(&self, config: RoleConfig) -> Result<Uuid, SiteError> {
        let insert =
            sqlx::query_scalar("INSERT INTO rooms (role_config) VALUES ($1::jsonb) RETURNING id");
        Ok(insert.bind(serde_json::to_string(&config)?).fetch_one(&self.pool).await?)
    }

    /// Deals a room's roles to `players`. The answer is the game's id, and so reveals nothing.
    ///
    /// # Errors
    /// If the room's options cannot be dealt to these players. Nothing is stored then.
    pub async fn deal(&self, room: Uuid, players: &[Uuid]) -> Result<Uuid, SiteError> {
        let select = sqlx::query_scalar("SELECT role_config::text FROM rooms WHERE id = $1");
        let json: Option<String> = select.bind(room).fetch_optional(&self.pool).await?;
        let flags: RoleFlags = serde_json::from_str(&json.ok_or(SiteError::NotFound)?)?;
        let config = flags.check(players.len())?.config();
        let Secrets { players, columns, assassin, ring, draws, .. } =
            Deal::new(players.iter().copied(), config, &mut rand::rng())?.secrets();

        let mut tx = self.pool.begin().await?;
        let game = sqlx::query_scalar(
            "INSERT INTO games (room_id, role_config, assassin_id, evil_ring_ids,
                 merlin_decoy_player_id, split_intel_certain_evil_ids,
                 split_intel_mixed_evil_id, split_intel_mixed_good_id)
             VALUES ($1, $2::jsonb, $3, $4, $5, $6, $7, $8) RETURNING id",
        )
        .bind(room)
        .bind(serde_json::to_string(&config)?)
        .bind(assassin)
        .bind(ring)
        .bind(columns.merlin_decoy_player_id)
        .bind(columns.split_intel_certain_evil_ids)
        .bind(columns.split_intel_mixed_evil_id)
        .bind(columns.split_intel_mixed_good_id)
        .fetch_one(&mut *tx)
        .await?;
        if !draws.is_empty() {
            let update = sqlx::query("UPDATE games SET draws = $2::jsonb WHERE id = $1").bind(game);
            update.bind(serde_json::to_string(&draws)?).execute(&mut *tx).await?;
        }
        for (position, player) in (0_i32..).zip(players) {
            let role = serde_json::to_value(player.revealed_special_role)?;
            sqlx::query(
                "INSERT INTO seats (game_id, position, player_id, role) VALUES ($1, $2, $3, $4)",
            )
            .bind(game)
            .bind(position)
            .bind(player.id)
            .bind(role.as_str())
            .execute(&mut *tx)
            .await?;
        }
        tx.commit().await?;
        Ok(game)
    }

    /// What one player may know, worked out from the stored columns.
    ///
    /// # Errors
    /// If they are not in the game, or its rows contradict one another.
    pub async fn role(&self, game: Uuid, player: Uuid) -> Result<RoleReveal, SiteError> {
        let StoredGame { deal, nicknames, .. } = self.load(game).await?;
        let view = deal.role_view(&player).ok_or(SiteError::NotSeated)?;
        let split_intel = match &view.sight {
            Sight::SplitIntel(intel) => Some(intel.visibility(|id| nicknames[id].clone())),
            _ => None,
        };
        Ok(RoleReveal { view, split_intel })
    }

    /// Marks a game as over. This site runs the quests itself.
    ///
    /// # Errors
    /// If there is no such game.
    pub async fn finish(&self, game: Uuid) -> Result<(), SiteError> {
        let update = sqlx::query("UPDATE games SET phase = 'game_over' WHERE id = $1").bind(game);
        let found = update.execute(&self.pool).await?.rows_affected() == 1;
        found.then_some(()).ok_or(SiteError::NotFound)
    }

    /// Every role, and the groups.
    ///
    /// # Errors
    /// While the game is not over.
    pub async fn game_over(&self, game: Uuid) -> Result<Secrets<Uuid>, SiteError> {
        let StoredGame { deal, nicknames, is_over } = self.load(game).await?;
        let mut revealed = is_over.then(|| deal.secrets()).ok_or(SiteError::NotOver)?;
        for player in &mut revealed.players {
            player.nickname.clone_from(&nicknames[&player.id]);
        }
        Ok(revealed)
    }

    async fn load(&self, game: Uuid) -> Result<StoredGame, SiteError> {
        let select = sqlx::query(
            // Through `to_jsonb`, a table that still lacks the column reads as null.
            "SELECT *, role_config::text AS config, to_jsonb(games) ->> 'draws' AS draws_json
             FROM games WHERE id = $1",
        );
        let row = select.bind(game).fetch_optional(&self.pool).await?.ok_or(SiteError::NotFound)?;
        let seats: Vec<(Uuid, String, String)> = sqlx::query_as(
            "SELECT player_id, nickname, role FROM seats JOIN players ON id = player_id
             WHERE game_id = $1 ORDER BY position",
        )
        .bind(game)
        .fetch_all(&self.pool)
        .await?;

        let (mut table, mut nicknames) = (Vec::new(), BTreeMap::new());
        for (player, nickname, role) in seats {
            let role = serde_json::from_value::<Role>(role.into());
            table.push((player, role.map_err(|_| SiteError::UnknownRole)?));
            nicknames.insert(player, nickname);
        }
        let mut columns = IntelColumns::default();
        columns.split_intel_certain_evil_ids = row.try_get("split_intel_certain_evil_ids")?;
        columns.split_intel_mixed_evil_id = row.try_get("split_intel_mixed_evil_id")?;
        columns.split_intel_mixed_good_id = row.try_get("split_intel_mixed_good_id")?;
        columns.merlin_decoy_player_id = row.try_get("merlin_decoy_player_id")?;

        let config = serde_json::from_str(row.try_get("config")?)?;
        let mut setup = DealSetup::new(table).config(config).columns(columns);
        if let Some(assassin) = row.try_get("assassin_id")? {
            setup = setup.assassin(assassin);
        }
        if let Some(ring) = row.try_get::<Option<Vec<Uuid>>, _>("evil_ring_ids")? {
            setup = setup.ring(ring);
        }
        if let Some(draws) = row.try_get::<Option<&str>, _>("draws_json")? {
            setup = setup.draws(serde_json::from_str(draws)?);
        }
        let is_over = row.try_get::<&str, _>("phase")? == "game_over";
        Ok(StoredGame { deal: setup.check()?, nicknames, is_over })
    }
}
