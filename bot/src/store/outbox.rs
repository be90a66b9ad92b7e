//! Messages that are stored but not yet shown.

use sqlx::Row;

use super::people::{place_columns, place_from};
use super::{Result, Tx};
use crate::chat::{Notice, Post};
use crate::domain::{CommunityId, GameId, Named, Network, NoticeId, PlaceId, Timestamp};

/// How things stand in a place once a notice has been shown there.
pub struct AfterShowing {
    pub is_blocked: bool,
    /// Other notices wait for the place.
    pub has_more: bool,
    /// The board whose buttons are now needless: the one before, or this one if a later one was recorded first.
    pub outdated: Option<String>,
}

/// The first of some notices that must be sent in order.
pub struct Head {
    pub id: NoticeId,
    pub community: CommunityId,
    pub place: PlaceId,
    /// Set if the others are only those about this game.
    pub game: Option<GameId>,
    /// Somebody waits for it, or for one behind it.
    pub is_awaited: bool,
}

impl Tx {
    pub async fn queue(&mut self, post: Post, nonce: String) -> Result<Notice> {
        let inserted = sqlx::query(
            "INSERT INTO outbox (place_id, game_id, is_board, message, nonce, is_awaited) VALUES (?, ?, ?, ?, ?, ?)",
        )
        .bind(post.place.id.0)
        .bind(post.about.map(|id| id.0))
        .bind(post.board_of().is_some())
        .bind(serde_json::to_string(&post.message)?)
        .bind(&nonce)
        .bind(self.is_awaited)
        .execute(self.connection())
        .await?;
        Ok(Notice { id: NoticeId(inserted.last_insert_rowid()), post, nonce, attempts: 0, is_awaited: self.is_awaited })
    }

    /// The first notice of each place on a network, or `by_game` of each game there, if it is due. Oldest first.
    pub async fn outbox_heads(&mut self, network: Network, by_game: bool, now: Timestamp) -> Result<Vec<Head>> {
        // CROSS JOIN keeps SQLite to this order, starting from the outbox, which is nearly empty.
        let heads: Vec<(i64, i64, i64, Option<i64>, bool)> = sqlx::query_as(
            "SELECT first, community_id, place_id, game, awaited > 0 FROM (
               SELECT min(id) AS first, place_id, iif(?2, game_id, NULL) AS game, due_at, sum(is_awaited) AS awaited
               FROM outbox GROUP BY place_id, game)
             CROSS JOIN places ON places.id = place_id CROSS JOIN communities ON communities.id = community_id
             WHERE network = ?1 AND due_at <= ?3 ORDER BY first",
        )
        .bind(network.name())
        .bind(by_game)
        .bind(now.0)
        .fetch_all(self.connection())
        .await?;
        let head = |(id, community, place, game, is_awaited): (i64, i64, i64, Option<i64>, bool)| Head {
            id: NoticeId(id),
            community: CommunityId(community),
            place: PlaceId(place),
            game: game.map(GameId),
            is_awaited,
        };
        Ok(heads.into_iter().map(head).collect())
    }

    pub async fn notice(&mut self, id: NoticeId) -> Result<Option<Notice>> {
        let row = sqlx::query(concat!(
            "SELECT game_id, message, nonce, attempts, is_awaited, ",
            place_columns!(),
            " FROM outbox JOIN places ON places.id = outbox.place_id
              JOIN communities ON communities.id = places.community_id WHERE outbox.id = ?"
        ))
        .bind(id.0)
        .fetch_optional(self.connection())
        .await?;
        let Some(row) = row else { return Ok(None) };
        let post = Post {
            place: place_from(&row)?,
            about: row.try_get::<Option<i64>, _>("game_id")?.map(GameId),
            message: serde_json::from_str(row.try_get("message")?)?,
        };
        Ok(Some(Notice {
            id,
            post,
            nonce: row.try_get("nonce")?,
            attempts: row.try_get("attempts")?,
            is_awaited: row.try_get("is_awaited")?,
        }))
    }

    pub async fn remove_notice(&mut self, id: NoticeId) -> Result<()> {
        sqlx::query("DELETE FROM outbox WHERE id = ?").bind(id.0).execute(self.connection()).await?;
        Ok(())
    }

    /// Removes what was queued for a place about a game before its board `newer`.
    pub async fn remove_notices_before(&mut self, newer: NoticeId, place: PlaceId, game: GameId) -> Result<()> {
        sqlx::query("DELETE FROM outbox WHERE place_id = ? AND game_id = ? AND id < ?")
            .bind(place.0)
            .bind(game.0)
            .bind(newer.0)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    /// Of what waits for a place, keeps for each game only its latest board and what came after.
    pub async fn remove_outdated_notices(&mut self, place: PlaceId) -> Result<()> {
        sqlx::query(
            "DELETE FROM outbox WHERE place_id = ?1
               AND id < (SELECT max(id) FROM outbox AS later WHERE place_id = ?1 AND game_id = outbox.game_id AND is_board)",
        )
        .bind(place.0)
        .execute(self.connection())
        .await?;
        Ok(())
    }

    /// Takes a notice out of the outbox. If it is a game's board, `shown_as` is recorded as the latest in its place.
    pub async fn record_shown(
        &mut self,
        notice: NoticeId,
        place: PlaceId,
        board_of: Option<GameId>,
        shown_as: Option<&str>,
    ) -> Result<AfterShowing> {
        // One trip to SQLite's thread, since every move makes it.
        let rows: Vec<(bool, bool, Option<String>, Option<i64>)> = sqlx::query_as(
            "DELETE FROM outbox WHERE id = ?1;
             SELECT blocked_since IS NOT NULL, EXISTS (SELECT 1 FROM outbox WHERE place_id = ?2), board, board_notice
               FROM places LEFT JOIN seats ON game_id = ?3 AND +place_id = ?2 WHERE places.id = ?2 LIMIT 1;
             UPDATE seats SET board = ?4, board_notice = ?1 WHERE game_id = ?3 AND +place_id = ?2 AND board_notice <= ?1",
        )
        .bind(notice.0)
        .bind(place.0)
        .bind(board_of.map(|game| game.0))
        .bind(shown_as)
        .fetch_all(self.connection())
        .await?;
        let (is_blocked, has_more, known, known_notice) = rows.into_iter().next().unwrap_or_default();
        let outdated = match known_notice {
            _ if known.as_deref() == shown_as => None,
            Some(later) if later > notice.0 => shown_as.map(str::to_owned),
            _ => known,
        };
        Ok(AfterShowing { is_blocked, has_more, outdated })
    }

    /// Whether a board is to overwrite a message that has, or may have, a later board of its game.
    ///
    /// A later board that still waits may be showing already, if the bot died before it could record that.
    pub async fn would_replace_later_board(&mut self, Notice { id, post, .. }: &Notice) -> Result<bool> {
        let (Some(game), Some(message)) = (post.board_of(), &post.message.replaces) else { return Ok(false) };
        let found = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM seats WHERE game_id = ?1 AND +place_id = ?2 AND board_notice > ?3 AND board = ?4)
               OR EXISTS (SELECT 1 FROM outbox WHERE game_id = ?1 AND +place_id = ?2 AND id > ?3 AND is_board
                 AND json_valid(message) AND message ->> 'replaces' = ?4)",
        );
        Ok(found.bind(game.0).bind(post.place.id.0).bind(id.0).bind(message).fetch_one(self.connection()).await?)
    }

    /// The boards of a game that wait behind `notice`.
    pub async fn boards_after(&mut self, notice: NoticeId, game: GameId, place: PlaceId) -> Result<Vec<NoticeId>> {
        let waiting =
            sqlx::query_scalar("SELECT id FROM outbox WHERE game_id = ? AND +place_id = ? AND id > ? AND is_board");
        let waiting: Vec<i64> = waiting.bind(game.0).bind(place.0).bind(notice.0).fetch_all(self.connection()).await?;
        Ok(waiting.into_iter().map(NoticeId).collect())
    }

    /// The messages and the jobs that wait, on every network.
    pub async fn backlog(&mut self) -> Result<(i64, i64)> {
        Ok(sqlx::query_as("SELECT (SELECT count(*) FROM outbox), (SELECT count(*) FROM jobs)")
            .fetch_one(self.connection())
            .await?)
    }

    pub async fn notices_waiting_in(&mut self, place: PlaceId) -> Result<u32> {
        Ok(sqlx::query_scalar("SELECT count(*) FROM outbox WHERE place_id = ?")
            .bind(place.0)
            .fetch_one(self.connection())
            .await?)
    }

    /// Removes the changes to a posted message that still wait.
    pub async fn remove_edits_of(&mut self, place: PlaceId, message: &str) -> Result<()> {
        let delete =
            sqlx::query("DELETE FROM outbox WHERE place_id = ? AND game_id IS NULL AND message ->> 'replaces' = ?");
        Ok(delete.bind(place.0).bind(message).execute(self.connection()).await.map(drop)?)
    }

    pub async fn clear_outbox(&mut self, place: PlaceId) -> Result<()> {
        sqlx::query("DELETE FROM outbox WHERE place_id = ?").bind(place.0).execute(self.connection()).await?;
        Ok(())
    }

    /// Counts a failed attempt, and holds a notice back until `due`, and with it those that must follow it.
    pub async fn postpone_notice(&mut self, id: NoticeId, due: Timestamp) -> Result<()> {
        let update = sqlx::query("UPDATE outbox SET attempts = attempts + 1, due_at = ? WHERE id = ?");
        update.bind(due.0).bind(id.0).execute(self.connection()).await?;
        Ok(())
    }

    /// Counts a failed attempt, and holds back everything for the place until `due`.
    pub async fn postpone(&mut self, place: PlaceId, due: Timestamp) -> Result<()> {
        sqlx::query("UPDATE outbox SET attempts = attempts + 1, due_at = ? WHERE place_id = ?")
            .bind(due.0)
            .bind(place.0)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    /// Makes everything that waits for a place due now. True if anything was held back.
    pub async fn make_due(&mut self, place: PlaceId) -> Result<bool> {
        let updated = sqlx::query("UPDATE outbox SET due_at = 0 WHERE place_id = ? AND due_at > 0")
            .bind(place.0)
            .execute(self.connection())
            .await?;
        Ok(updated.rows_affected() > 0)
    }
}
