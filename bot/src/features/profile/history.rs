//! A player's finished games, as far as a profile needs them.

use saisho_rules::GameKind;
use saisho_rules::cube::Cube;
use sqlx::query;
use strum::{IntoStaticStr, VariantArray, VariantNames};

use crate::db::{Result, Tx};
use crate::domain::{CommunityId, GameId, PlayerId};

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
    pub community: CommunityId,
    pub kind: GameKind,
    /// `None` for the computer.
    pub opponent: Option<PlayerId>,
    pub result: GameResult,
    /// Whether it is on the leaderboards.
    pub counts: bool,
    pub is_check_win: bool,
    /// The computer's level, if the player beat it without a hint, and from a start that they did not set up.
    pub level_beaten: Option<u8>,
}

/// A player's games in every community, latest first. Aborted and annulled ones are left out.
pub async fn of(tx: &mut Tx, player: PlayerId) -> Result<Vec<PastGame>> {
    let rows = query! {
        r#"SELECT mine.game_id, community_id, kind, theirs.player_id AS opponent, mine.side, outcome AS "outcome!",
               counts, won_ahead, level,
               NOT mine.took_hint AND friendly IS NULL AND sfen IS NULL
                   AND (cube IS NULL OR shuffled OR cube = ?) AS "is_fair!: bool"
           FROM seats AS mine CROSS JOIN games ON games.id = mine.game_id
           CROSS JOIN seats AS theirs ON theirs.game_id = mine.game_id AND theirs.side <> mine.side
           WHERE mine.player_id = ? AND mine.live = 0 AND phase = 'finished' AND outcome <> 'aborted' AND NOT annulled
           ORDER BY changed_at DESC, games.id DESC"#,
        Cube::CLASSIC.to_string(), player
    };
    let games = rows.fetch_all(tx.conn()).await?.into_iter().filter_map(|row| {
        let (winner, reason) = row.outcome.split_once(' ').unwrap_or((&row.outcome, ""));
        let result = match winner {
            "draw" => GameResult::Drawn,
            _ if winner == row.side => GameResult::Won,
            _ => GameResult::Lost,
        };
        let has_won = result == GameResult::Won;
        Some(PastGame {
            id: row.game_id,
            community: row.community_id,
            kind: GameKind::from_name(&row.kind)?,
            opponent: row.opponent,
            result,
            counts: row.counts != 0,
            is_check_win: has_won && (reason == "checks" || row.won_ahead),
            level_beaten: row.level.filter(|_| has_won && row.is_fair),
        })
    });
    Ok(games.collect())
}
