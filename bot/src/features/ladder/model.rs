//! A ladder, who may challenge whom on it, and its queries. In `rungs`, position 1 is the top, and there may be gaps.

use std::time::Duration;

use saisho_rules::GameKind;
use sqlx::{query, query_as, query_scalar};

use crate::db::{self, Tx};
use crate::domain::{CommunityId, DAY, GameId, HostedGame, Place, Player, PlayerId, Timestamp};

/// The most running games that a player may have as the challenger, and also as the defender.
pub const MOST_LADDER_CHALLENGES: usize = 3;
/// How long a player must wait before challenging the same player again.
const LADDER_WAIT: Duration = DAY.saturating_mul(7);

/// A ladder game that is running, or is recent enough to matter.
pub struct LadderGame {
    pub id: GameId,
    pub challenger: PlayerId,
    pub defender: PlayerId,
    pub began_at: Timestamp,
    pub is_running: bool,
}

pub struct Ladder {
    pub kind: GameKind,
    /// From the top down.
    pub players: Vec<Player>,
    pub games: Vec<LadderGame>,
}

/// Why one player may not challenge another now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OutOfReach {
    ChallengerNotOnIt,
    DefenderNotOnIt,
    NotAbove,
    AlreadyPlaying(GameId),
    TooManyOut,
    TooManyIn,
    Until(Timestamp),
}

impl Ladder {
    /// Counted from 1.
    pub fn place_of(&self, player: PlayerId) -> Option<usize> {
        self.players.iter().position(|known| known.id == player).map(|at| at + 1)
    }

    pub fn running(&self) -> impl Iterator<Item = &LadderGame> {
        self.games.iter().filter(|game| game.is_running)
    }

    pub fn check_reach(&self, challenger: PlayerId, defender: PlayerId, now: Timestamp) -> Result<(), OutOfReach> {
        let from = self.place_of(challenger).ok_or(OutOfReach::ChallengerNotOnIt)?;
        let to = self.place_of(defender).ok_or(OutOfReach::DefenderNotOnIt)?;
        let is_theirs =
            |game: &&LadderGame| [game.challenger, game.defender].iter().all(|id| [challenger, defender].contains(id));
        let earlier = self.games.iter().filter(|game| (game.challenger, game.defender) == (challenger, defender));
        if to >= from {
            Err(OutOfReach::NotAbove)
        } else if let Some(game) = self.running().find(is_theirs) {
            Err(OutOfReach::AlreadyPlaying(game.id))
        } else if let Some(until) = earlier.map(|game| game.began_at + LADDER_WAIT).max().filter(|until| now < *until) {
            Err(OutOfReach::Until(until))
        } else if self.running().filter(|game| game.challenger == challenger).count() >= MOST_LADDER_CHALLENGES {
            Err(OutOfReach::TooManyOut)
        } else if self.running().filter(|game| game.defender == defender).count() >= MOST_LADDER_CHALLENGES {
            Err(OutOfReach::TooManyIn)
        } else {
            Ok(())
        }
    }
}

pub async fn load(tx: &mut Tx, community: CommunityId, kind: GameKind, now: Timestamp) -> db::Result<Ladder> {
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

/// Whether a player has had a game in this place's channel, or in a thread of it.
pub async fn has_played_in(tx: &mut Tx, player: PlayerId, place: &Place) -> db::Result<bool> {
    let found = query_scalar! {
        "SELECT game_id FROM seats INDEXED BY seats_by_player CROSS JOIN places ON places.id = place_id
         WHERE player_id = ? AND community_id = ? AND coalesce(parent, external_id) = ? LIMIT 1",
        player, place.community, place.address.main_channel()
    };
    Ok(found.fetch_optional(tx.conn()).await?.is_some())
}

/// Puts a player at the bottom. False if they are on the ladder already.
pub async fn join(tx: &mut Tx, community: CommunityId, kind: GameKind, player: PlayerId) -> db::Result<bool> {
    let insert = query! {
        "INSERT OR IGNORE INTO rungs (community_id, kind, player_id, position)
         SELECT ?1, ?2, ?3, coalesce(max(position) + 1, 1) FROM rungs WHERE community_id = ?1 AND kind = ?2",
        community, kind.name(), player
    };
    tx.changes_any(insert).await
}

/// Takes a player off one game's ladder, or with `None` off all. False if they were on none.
pub async fn leave(tx: &mut Tx, community: CommunityId, kind: Option<GameKind>, player: PlayerId) -> db::Result<bool> {
    let kind = kind.map(GameKind::name);
    // Record the place that they leave, so that a challenger in a running game can still win it.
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
pub async fn climb(tx: &mut Tx, hosted: &HostedGame, winner: PlayerId, loser: PlayerId) -> db::Result<Option<u32>> {
    let kind = hosted.game.kind().name();
    let climb = query! {
        "UPDATE rungs SET position = iif(player_id = ?3, high, position + 1)
         FROM (SELECT position AS low FROM rungs WHERE (community_id, kind, player_id) = (?1, ?2, ?3)),
             (SELECT coalesce(vacated_rung,
                  (SELECT position FROM rungs WHERE (community_id, kind, player_id) = (?1, ?2, ?4))) AS high
              FROM games WHERE id = ?5)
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

/// Appends the players of `from` to the ladders of `into`, in order, and removes anyone banned in either community.
pub async fn merge(tx: &mut Tx, from: CommunityId, into: CommunityId) -> db::Result<()> {
    let append = query! {
        "INSERT OR IGNORE INTO rungs (community_id, player_id, kind, position)
         SELECT ?1, player_id, kind,
             position + (SELECT coalesce(max(position), 0) FROM rungs WHERE community_id = ?1 AND kind = absorbed.kind)
         FROM rungs AS absorbed WHERE community_id = ?2",
        into, from
    };
    let remove_banned = query! {
        "DELETE FROM rungs WHERE community_id = ?1
             AND player_id IN (SELECT player_id FROM bans WHERE community_id IN (?1, ?2))",
        into, from
    };
    tx.execute_all([append, remove_banned]).await
}
