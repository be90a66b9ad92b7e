//! Where there are no buttons: the moves that were last listed for a game, which a typed number picks from.

use sqlx::types::Json;
use sqlx::{query, query_as};

use crate::chat::{Action, Post};
use crate::db::{Result, Tx};
use crate::domain::{GameId, PlaceId, Timestamp};

pub struct Prompt {
    /// Higher for a later prompt.
    pub id: i64,
    /// The player asked for it, as a step toward a move.
    pub is_step: bool,
    pub choices: Json<Vec<Action>>,
    pub made_at: Timestamp,
    /// The network has so far refused to show it.
    pub is_undelivered: bool,
}

pub async fn find(tx: &mut Tx, game: GameId, place: PlaceId) -> Result<Option<Prompt>> {
    let prompt = query_as! {
        Prompt,
        r#"SELECT id AS "id!", is_step, choices AS "choices: _", made_at,
               EXISTS (SELECT 1 FROM outbox WHERE place_id = ?2 AND attempts > 0) AS "is_undelivered: bool"
           FROM prompts WHERE game_id = ?1 AND place_id = ?2"#,
        game, place
    };
    Ok(prompt.fetch_optional(tx.conn()).await?)
}

pub(super) async fn save(tx: &mut Tx, game: GameId, post: &Post, now: Timestamp) -> Result<()> {
    let replace = query! {
        "REPLACE INTO prompts (game_id, place_id, is_step, choices, made_at) VALUES (?, ?, ?, ?, ?)",
        game, post.place.id, post.message.is_private(), Json(post.message.numbered_choices()), now
    };
    tx.execute(replace).await
}
