//! The `outbox` table. A `+` before a column keeps SQLite from choosing that column's index.

use sqlx::types::Json;
use sqlx::{query, query_as, query_scalar};

use crate::chat::{Post, QueuedPost};
use crate::db::{Result, Tx};
use crate::domain::{CommunityId, GameId, Network, PlaceId, PostId, Timestamp};

/// How things stand in a place once a post has been shown there.
#[derive(Default)]
pub struct AfterShowing {
    pub is_blocked: bool,
    /// Other posts wait for the place.
    pub has_more: bool,
    /// The board whose buttons are now needless: the one before, or this one if a later one was recorded first.
    pub outdated: Option<String>,
}

/// The first message of a queue. Messages for one place, or for one game there, are sent in order.
pub struct Head {
    pub id: PostId,
    pub community: CommunityId,
    pub place: PlaceId,
    /// Set if the queue holds only this game's messages.
    pub game: Option<GameId>,
    /// Somebody is waiting for a message in this queue.
    pub is_awaited: bool,
}

pub async fn add(tx: &mut Tx, post: Post, holds_clock_since: Option<Timestamp>) -> Result<QueuedPost> {
    // Not from the seeded generator, or the network would drop a later run's message as a duplicate.
    let nonce = format!("{:016x}", rand::random::<u64>());
    let message = &post.message;
    let insert = query! {
        "INSERT INTO outbox (place_id, game_id, is_board, message, nonce, is_awaited, replaces, asked_in,
             named_users, holds_clock_since)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        post.place.id, post.about, post.board_of().is_some(), Json(message), nonce, tx.is_awaited, message.replaces(),
        message.delivery.asked_in, Json(message.named_users()), holds_clock_since
    };
    let id = PostId(insert.execute(tx.conn()).await?.last_insert_rowid());
    Ok(QueuedPost { id, post, thread: None, nonce, attempts: 0, is_awaited: tx.is_awaited })
}

/// The first post of each place on a network, or `by_game` of each game there, if it is due. Oldest first.
pub async fn heads(tx: &mut Tx, network: Network, by_game: bool, now: Timestamp) -> Result<Vec<Head>> {
    // CROSS JOIN keeps SQLite to this order, starting from the outbox, which is nearly empty.
    let heads = query_as! {
        Head,
        r#"SELECT first AS "id!: _", community_id AS community, place_id AS "place!", game AS "game: _", awaited > 0
               AS "is_awaited!: _"
           FROM (SELECT min(id) AS first, place_id, iif(?2, game_id, NULL) AS game, due_at, sum(is_awaited) AS awaited
                 FROM outbox GROUP BY place_id, game)
           CROSS JOIN places ON places.id = place_id CROSS JOIN communities ON communities.id = community_id
           WHERE network = ?1 AND due_at <= ?3 ORDER BY first"#,
        network, by_game, now
    };
    Ok(heads.fetch_all(tx.conn()).await?)
}

pub async fn find(tx: &mut Tx, id: PostId) -> Result<Option<QueuedPost>> {
    let row = query! {
        r#"SELECT place_id, game_id, message, nonce, attempts, is_awaited,
               (SELECT max(thread) FROM seats WHERE game_id = outbox.game_id AND +place_id = outbox.place_id)
                   AS "thread?: String"
           FROM outbox WHERE id = ?"#,
        id
    };
    let Some(row) = row.fetch_optional(tx.conn()).await? else { return Ok(None) };
    let Some(place) = tx.place(row.place_id).await? else { return Ok(None) };
    let post = Post { place, about: row.game_id, message: serde_json::from_str(&row.message)? };
    Ok(Some(QueuedPost {
        id,
        post,
        thread: row.thread,
        nonce: row.nonce,
        attempts: row.attempts,
        is_awaited: row.is_awaited,
    }))
}

pub async fn remove(tx: &mut Tx, id: PostId) -> Result<()> {
    tx.execute(query!("DELETE FROM outbox WHERE id = ?", id)).await
}

pub async fn clear(tx: &mut Tx, place: PlaceId) -> Result<()> {
    tx.execute(query!("DELETE FROM outbox WHERE place_id = ?", place)).await
}

/// Removes what was queued for a place about a game before its board `newer`.
pub async fn remove_before(tx: &mut Tx, newer: PostId, place: PlaceId, game: GameId) -> Result<()> {
    tx.execute(query!("DELETE FROM outbox WHERE place_id = ? AND game_id = ? AND id < ?", place, game, newer)).await
}

/// Of what waits for a place, keeps for each game only its latest board and what came after.
pub async fn remove_outdated(tx: &mut Tx, place: PlaceId) -> Result<()> {
    let delete = query! {
        "DELETE FROM outbox WHERE place_id = ?1
         AND id < (SELECT max(id) FROM outbox AS later
         WHERE place_id = ?1 AND game_id = outbox.game_id AND is_board)",
        place
    };
    tx.execute(delete).await
}

/// Removes the edits of a posted message that still wait.
pub async fn remove_edits_of(tx: &mut Tx, place: PlaceId, message: &str) -> Result<()> {
    tx.execute(query!("DELETE FROM outbox WHERE place_id = ? AND game_id IS NULL AND replaces = ?", place, message))
        .await
}

/// Takes a post out of the outbox. If it is a game's board, `shown_as` is recorded as the latest in its place.
pub async fn record_shown(tx: &mut Tx, id: PostId, post: &Post, shown_as: Option<&str>) -> Result<AfterShowing> {
    remove(tx, id).await?;
    let game = post.board_of();
    let place = post.place.id;
    let before = query! {
        r#"SELECT blocked_since, EXISTS (SELECT 1 FROM outbox WHERE place_id = ?2) AS "has_more: bool", board,
               board_notice AS "board_notice?"
           FROM places LEFT JOIN seats ON game_id = ?1 AND +place_id = ?2 WHERE places.id = ?2 LIMIT 1"#,
        game, place
    };
    let Some(before) = before.fetch_optional(tx.conn()).await? else { return Ok(AfterShowing::default()) };
    let update = query! {
        "UPDATE seats SET board = ?4, board_notice = ?3 WHERE game_id = ?1 AND +place_id = ?2 AND board_notice <= ?3",
        game, place, id, shown_as
    };
    tx.execute(update).await?;
    let outdated = match before.board_notice {
        _ if before.board.as_deref() == shown_as => None,
        Some(later) if later > id => shown_as.map(str::to_owned),
        _ => before.board,
    };
    Ok(AfterShowing { is_blocked: before.blocked_since.is_some(), has_more: before.has_more, outdated })
}

/// The network's id of the latest board of a game that was shown in a place.
pub async fn latest_board(tx: &mut Tx, game: GameId, place: PlaceId) -> Result<Option<String>> {
    let board = query_scalar! {
        r#"SELECT max(board) AS "board?: String" FROM seats WHERE game_id = ? AND +place_id = ?"#,
        game, place
    };
    Ok(board.fetch_one(tx.conn()).await?)
}

/// Whether a board is to overwrite a message that has, or may have, a later board of its game.
///
/// A later board that still waits may be showing already, if the bot died before it could record that.
pub async fn would_replace_later_board(tx: &mut Tx, QueuedPost { id, post, .. }: &QueuedPost) -> Result<bool> {
    let (Some(game), Some(message)) = (post.board_of(), post.message.replaces()) else { return Ok(false) };
    let found = query_scalar! {
        r#"SELECT EXISTS (SELECT 1 FROM seats
           WHERE game_id = ?1 AND +place_id = ?2 AND board_notice > ?3 AND board = ?4)
               OR EXISTS (SELECT 1 FROM outbox
               WHERE game_id = ?1 AND +place_id = ?2 AND id > ?3 AND is_board AND replaces = ?4)
               AS "found!: bool""#,
        game, post.place.id, id, message
    };
    Ok(found.fetch_one(tx.conn()).await?)
}

/// The boards of a game that wait behind the post `id`.
pub async fn boards_after(tx: &mut Tx, id: PostId, game: GameId, place: PlaceId) -> Result<Vec<PostId>> {
    let waiting = query_scalar! {
        r#"SELECT id AS "id!" FROM outbox WHERE game_id = ? AND +place_id = ? AND id > ? AND is_board"#,
        game, place, id
    };
    Ok(waiting.fetch_all(tx.conn()).await?)
}

/// Moves a game's seats from a channel to its new thread, with its clock and the boards that wait.
pub async fn move_to_thread(tx: &mut Tx, game: GameId, from: PlaceId, to: PlaceId) -> Result<()> {
    tx.execute_all([
        query!("UPDATE seats SET place_id = ?3, board = NULL WHERE game_id = ?1 AND +place_id = ?2", game, from, to),
        query!("UPDATE games SET clock_place = ?3 WHERE id = ?1 AND clock_place = ?2", game, from, to),
        query!("UPDATE outbox SET place_id = ?3 WHERE game_id = ?1 AND is_board AND place_id = ?2", game, from, to),
    ])
    .await
}

/// Notes the message under which a game's posts in a place go from now on.
pub async fn set_thread(tx: &mut Tx, game: GameId, place: PlaceId, root: &str) -> Result<()> {
    tx.execute(query!("UPDATE seats SET thread = ? WHERE game_id = ? AND +place_id = ?", root, game, place)).await
}

/// Counts a failed attempt, and holds a post back until `due`, and with it those that must follow it.
pub async fn postpone(tx: &mut Tx, id: PostId, due: Timestamp) -> Result<()> {
    tx.execute(query!("UPDATE outbox SET attempts = attempts + 1, due_at = ? WHERE id = ?", due, id)).await
}

/// Counts a failed attempt, and holds back everything for the place until `due`.
pub async fn postpone_all(tx: &mut Tx, place: PlaceId, due: Timestamp) -> Result<()> {
    tx.execute(query!("UPDATE outbox SET attempts = attempts + 1, due_at = ? WHERE place_id = ?", due, place)).await
}

/// Makes everything that waits for a place due now.
pub async fn make_due(tx: &mut Tx, place: PlaceId) -> Result<()> {
    tx.execute(query!("UPDATE outbox SET due_at = 0 WHERE place_id = ? AND due_at > 0", place)).await
}

/// How many messages wait for one place.
pub async fn count_in(tx: &mut Tx, place: PlaceId) -> Result<i64> {
    Ok(query_scalar!("SELECT count(*) FROM outbox WHERE place_id = ?", place).fetch_one(tx.conn()).await?)
}

/// Whether a new message waits for a place that is neither about a game nor an answer to somebody.
pub async fn has_announcement_for(tx: &mut Tx, place: PlaceId) -> Result<bool> {
    let found = query! {
        "SELECT id FROM outbox WHERE place_id = ? AND game_id IS NULL AND replaces IS NULL AND NOT is_awaited LIMIT 1",
        place
    };
    Ok(found.fetch_optional(tx.conn()).await?.is_some())
}

/// How many messages wait, on every network.
pub async fn count(tx: &mut Tx) -> Result<i64> {
    Ok(query_scalar!("SELECT count(*) FROM outbox").fetch_one(tx.conn()).await?)
}
