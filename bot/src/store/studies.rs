//! Study boards.

use saisho_rules::Side;

use super::{Result, Tx};
use crate::domain::{GameId, PlaceId, PlayerId, Study, StudyId, Timestamp};

/// A player's older boards make way for new ones.
const MOST_KEPT: u32 = 10;

impl Tx {
    /// A player's board with this id, or else the one that they last used in `place`.
    pub async fn study(&mut self, player: PlayerId, place: PlaceId, id: Option<StudyId>) -> Result<Option<Study>> {
        let query = sqlx::query_as(
            "SELECT id, game_id, node, seat, tree FROM studies INDEXED BY studies_by_player
             WHERE player_id = ?1 AND iif(?3 IS NULL, place_id = ?2, id = ?3) ORDER BY touched_at DESC, id DESC LIMIT 1",
        );
        let row: Option<(i64, Option<i64>, u32, String, String)> =
            query.bind(player.0).bind(place.0).bind(id.map(|id| id.0)).fetch_optional(self.connection()).await?;
        let Some((id, game, node, seat, tree)) = row else { return Ok(None) };
        Ok(Some(Study {
            id: StudyId(id),
            game: game.map(GameId),
            tree: serde_json::from_str(&tree)?,
            node: node as usize,
            seat: Side::from_name(&seat).unwrap_or(Side::Black),
        }))
    }

    /// Stores a new board, and gives it its id.
    pub async fn add_study(
        &mut self,
        study: &mut Study,
        player: PlayerId,
        place: PlaceId,
        now: Timestamp,
    ) -> Result<()> {
        let make_room = sqlx::query(
            "DELETE FROM studies WHERE id IN
                 (SELECT id FROM studies WHERE player_id = ? ORDER BY touched_at DESC, id DESC LIMIT -1 OFFSET ?)",
        );
        make_room.bind(player.0).bind(MOST_KEPT - 1).execute(self.connection()).await?;
        let insert = sqlx::query(
            "INSERT INTO studies (player_id, place_id, game_id, touched_at, node, seat, tree) VALUES (?, ?, ?, ?, 0, '', '')",
        );
        let insert = insert.bind(player.0).bind(place.0).bind(study.game.map(|id| id.0)).bind(now.0);
        study.id = StudyId(insert.execute(self.connection()).await?.last_insert_rowid());
        self.save_tree(study).await?;
        self.save_place_in(study, now).await
    }

    /// The tree may be large, so a mere step does not write it.
    pub async fn save_tree(&mut self, study: &Study) -> Result<()> {
        let update = sqlx::query("UPDATE studies SET tree = ? WHERE id = ?").bind(serde_json::to_string(&study.tree)?);
        Ok(update.bind(study.id.0).execute(self.connection()).await.map(drop)?)
    }

    pub async fn save_place_in(&mut self, study: &Study, now: Timestamp) -> Result<()> {
        let update = sqlx::query("UPDATE studies SET touched_at = ?, node = ?, seat = ? WHERE id = ?");
        let update = update.bind(now.0).bind(study.node as i64).bind(study.seat.name());
        Ok(update.bind(study.id.0).execute(self.connection()).await.map(drop)?)
    }
}
