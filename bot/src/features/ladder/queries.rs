//! The `rungs` table. A lower position is nearer the top, and positions may have gaps.

use saisho_rules::GameKind;
use sqlx::{query, query_as, query_scalar};

use super::rules::{LADDER_WAIT, Ladder, LadderGame};
use crate::db::{Result, Tx};
use crate::domain::{CommunityId, HostedGame, PlayerId, Timestamp};

pub async fn load(tx: &mut Tx, community: CommunityId, kind: GameKind, now: Timestamp) -> Result<Ladder> {
    let ids = query_scalar! {
        "SELECT player_id FROM rungs WHERE community_id = ? AND kind = ? ORDER BY position",
        community, kind.name()
    };
    let ids = ids.fetch_all(tx.conn()).await?;
    let games = query_as! {
        LadderGame,
        r#"SELECT games.id AS "id!", mine.player_id AS "challenger!", theirs.player_id AS "defender!",
               created_at AS began_at, phase = 'running' AS "is_running: bool"
           FROM games INDEXED BY ladder_games
           CROSS JOIN seats AS mine ON mine.game_id = games.id AND mine.side = challenger
           CROSS JOIN seats AS theirs ON theirs.game_id = games.id AND theirs.side <> challenger
           WHERE is_ladder AND community_id = ? AND kind = ? AND (phase = 'running' OR created_at > ?)"#,
        community, kind.name(), now - LADDER_WAIT
    };
    Ok(Ladder { kind, players: tx.members(community, &ids).await?, games: games.fetch_all(tx.conn()).await? })
}

/// Puts a player at the bottom. False if they are on the ladder already.
pub async fn join(tx: &mut Tx, community: CommunityId, kind: GameKind, player: PlayerId) -> Result<bool> {
    let insert = query! {
        "INSERT OR IGNORE INTO rungs (community_id, kind, player_id, position)
         SELECT ?1, ?2, ?3, coalesce(max(position) + 1, 1) FROM rungs WHERE community_id = ?1 AND kind = ?2",
        community, kind.name(), player
    };
    tx.changes_any(insert).await
}

/// Takes a player off one game's ladder, or with `None` off all. False if they were on none.
pub async fn leave(tx: &mut Tx, community: CommunityId, kind: Option<GameKind>, player: PlayerId) -> Result<bool> {
    let kind = kind.map(GameKind::name);
    // Whoever is playing them for their place can still win it.
    let vacate = query! {
        "UPDATE games SET vacated_rung = position FROM seats, rungs
         WHERE seats.player_id = ?2 AND live = 1 AND games.id = game_id AND is_ladder AND side <> challenger
             AND vacated_rung IS NULL AND games.community_id = ?1 AND games.kind = coalesce(?3, games.kind)
             AND (rungs.community_id, rungs.player_id, rungs.kind) = (?1, ?2, games.kind)",
        community, player, kind
    };
    tx.execute(vacate).await?;
    let delete = query! {
        "DELETE FROM rungs WHERE community_id = ? AND player_id = ? AND kind = coalesce(?, kind)",
        community, player, kind
    };
    tx.changes_any(delete).await
}

/// Moves the winner of a game to just above its loser, or to where the loser was on leaving the ladder, if that
/// is upward. Returns the new place.
pub async fn climb(tx: &mut Tx, hosted: &HostedGame, winner: PlayerId, loser: PlayerId) -> Result<Option<u32>> {
    let kind = hosted.game.kind().name();
    let climb = query! {
        "UPDATE rungs SET position = iif(player_id = ?3, high, position + 1)
         FROM (SELECT position AS low FROM rungs WHERE (community_id, kind, player_id) = (?1, ?2, ?3)),
             (SELECT coalesce(vacated_rung, (SELECT position FROM rungs
             WHERE (community_id, kind, player_id) = (?1, ?2, ?4)))
                 AS high FROM games WHERE id = ?5)
         WHERE community_id = ?1 AND kind = ?2 AND position BETWEEN high AND low",
        hosted.community, kind, winner, loser, hosted.id
    };
    if !tx.changes_any(climb).await? {
        return Ok(None);
    }
    let place = query_scalar! {
        r#"SELECT count(*) AS "place: u32" FROM rungs WHERE community_id = ?1 AND kind = ?2
               AND position <= (SELECT position FROM rungs WHERE (community_id, kind, player_id) = (?1, ?2, ?3))"#,
        hosted.community, kind, winner
    };
    Ok(Some(place.fetch_one(tx.conn()).await?))
}

/// Those who are only on the ladders of `from` go below the others, in their order. Nobody banned in either stays.
pub async fn merge(tx: &mut Tx, from: CommunityId, into: CommunityId) -> Result<()> {
    let append = query! {
        "INSERT OR IGNORE INTO rungs (community_id, player_id, kind, position)
         SELECT ?1, player_id, kind,
             position + (SELECT coalesce(max(position), 0) FROM rungs
             WHERE community_id = ?1 AND kind = absorbed.kind)
         FROM rungs AS absorbed WHERE community_id = ?2",
        into, from
    };
    let remove_banned = query! {
        "DELETE FROM rungs WHERE community_id = ?1 AND player_id IN (SELECT player_id FROM bans
         WHERE community_id IN (?1, ?2))",
        into, from
    };
    tx.execute_all([append, remove_banned]).await
}
