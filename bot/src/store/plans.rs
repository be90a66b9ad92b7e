//! Conditional moves.

use saisho_rules::Side;

use super::{Result, Tx};
use crate::domain::{GameId, Plan};

impl Tx {
    /// Black's and White's. One that has not been made has no lines.
    pub async fn plans(&mut self, game: GameId) -> Result<[Plan; 2]> {
        let rows = sqlx::query_as("SELECT side, plan FROM plans WHERE game_id = ?").bind(game.0);
        let rows: Vec<(String, String)> = rows.fetch_all(self.connection()).await?;
        let mut plans: [Plan; 2] = Default::default();
        for (side, json) in rows {
            plans[Side::from_name(&side).map_or(0, Side::index)] = serde_json::from_str(&json)?;
        }
        Ok(plans)
    }

    pub async fn save_plan(&mut self, game: GameId, side: Side, plan: &Plan) -> Result<()> {
        let replace =
            sqlx::query("REPLACE INTO plans (game_id, side, plan) VALUES (?, ?, ?)").bind(game.0).bind(side.name());
        Ok(replace.bind(serde_json::to_string(plan)?).execute(self.connection()).await.map(drop)?)
    }

    pub async fn clear_plans(&mut self, game: GameId) -> Result<()> {
        Ok(sqlx::query("DELETE FROM plans WHERE game_id = ?")
            .bind(game.0)
            .execute(self.connection())
            .await
            .map(drop)?)
    }
}
