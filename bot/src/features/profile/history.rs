//! What a player's finished games add up to. Each function looks at one community, or with `None` at all.

use saisho_rules::GameKind;
use saisho_rules::cube::Cube;
use sqlx::query;
use strum::{IntoStaticStr, VariantArray, VariantNames};

use crate::db::{Result, Tx};
use crate::domain::{CommunityId, GameId, PlayerId};

/// How many of a player's latest games are searched for their streak, and for those that can be seen here.
const GAMES_LOOKED_AT: u32 = 100;

/// How a game went for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum GameResult {
    Won,
    Lost,
    Drawn,
}

pub struct PastGame {
    pub id: GameId,
    pub kind: GameKind,
    pub result: GameResult,
    /// Whether it is on the leaderboards.
    pub counts: bool,
}

/// A player's latest games, the last to end first. A community sees those that count, and those against the computer.
pub async fn latest(tx: &mut Tx, player: PlayerId, community: Option<CommunityId>) -> Result<Vec<PastGame>> {
    let rows = query! {
        r#"SELECT game_id AS "id!: GameId", kind AS "kind!", side AS "side!", outcome AS "outcome!", counts AS "counts!: bool"
           FROM (SELECT game_id, kind, side, outcome, counts, changed_at FROM seats CROSS JOIN games ON games.id = game_id
                 WHERE player_id = ?1 AND live = 0 AND phase = 'finished' AND outcome <> 'aborted' AND NOT annulled
                     AND (?2 IS NULL OR community_id = ?2 AND (counts OR level IS NOT NULL))
                 ORDER BY game_id DESC LIMIT ?3)
           ORDER BY changed_at DESC, game_id DESC"#,
        player, community, GAMES_LOOKED_AT
    };
    let games = rows.fetch_all(tx.conn()).await?.into_iter().filter_map(|row| {
        let result = match row.outcome.split(' ').next() {
            Some("draw") => GameResult::Drawn,
            Some(winner) if winner == row.side => GameResult::Won,
            _ => GameResult::Lost,
        };
        Some(PastGame { id: row.id, kind: GameKind::from_name(&row.kind)?, result, counts: row.counts })
    });
    Ok(games.collect())
}

/// The results of some games that count.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl Tally {
    pub fn is_empty(self) -> bool {
        self.won + self.drawn + self.lost == 0
    }
}

/// A player's results in one kind of game, and how many of their wins were check wins.
pub async fn totals(
    tx: &mut Tx,
    player: PlayerId,
    community: Option<CommunityId>,
    kind: GameKind,
) -> Result<(Tally, u32)> {
    let sums = query! {
        r#"SELECT coalesce(sum(wins), 0) AS "won!: u32", coalesce(sum(draws), 0) AS "drawn!: u32",
               coalesce(sum(games - wins - draws), 0) AS "lost!: u32", coalesce(sum(check_wins), 0) AS "check_wins!: u32"
           FROM scores INDEXED BY scores_by_player
           WHERE player_id = ? AND community_id = coalesce(?, community_id) AND kind = ?"#,
        player, community, kind.name()
    };
    let sums = sums.fetch_one(tx.conn()).await?;
    Ok((Tally { won: sums.won, drawn: sums.drawn, lost: sums.lost }, sums.check_wins))
}

/// A player's results against one opponent.
pub async fn against(tx: &mut Tx, player: PlayerId, opponent: PlayerId, community: CommunityId) -> Result<Tally> {
    let mut games_and_wins = async |player: PlayerId, opponent: PlayerId| {
        let counts = query! {
            r#"SELECT count(*) AS "games: u32", count(won_by) AS "wins: u32" FROM results
               WHERE player_id = ? AND community_id = ? AND opponent_id = ?"#,
            player, community, opponent
        };
        counts.fetch_one(tx.conn()).await.map(|row| (row.games, row.wins))
    };
    let (games, won) = games_and_wins(player, opponent).await?;
    let (_, lost) = games_and_wins(opponent, player).await?;
    Ok(Tally { won, drawn: games.saturating_sub(won + lost), lost })
}

/// For each kind of game, the highest level of the computer that a player has beaten without a hint or a takeback,
/// and from a start that they did not set up.
pub async fn levels_beaten(
    tx: &mut Tx,
    player: PlayerId,
    community: Option<CommunityId>,
) -> Result<Vec<(GameKind, u8)>> {
    // The hint is looked up by itself, so that the player's other games are passed over in the indexes alone.
    let rows = query! {
        r#"SELECT kind AS "kind!", max(level) AS "level!: u8"
           FROM seats CROSS JOIN games INDEXED BY computer_games ON games.id = game_id
           WHERE player_id = ? AND live = 0 AND level IS NOT NULL AND community_id = coalesce(?, community_id)
               AND outcome LIKE side || ' %' AND NOT annulled AND credited_moves = 0
               AND NOT EXISTS (SELECT 1 FROM seats AS hinted WHERE hinted.game_id = games.id AND hinted.took_hint)
               AND friendly IS NULL AND sfen IS NULL AND (cube IS NULL OR shuffled OR cube = ?)
           GROUP BY kind"#,
        player, community, Cube::CLASSIC.to_string()
    };
    let rows = rows.fetch_all(tx.conn()).await?;
    Ok(rows.iter().filter_map(|row| Some((GameKind::from_name(&row.kind)?, row.level))).collect())
}
