//! Finding the games that an admin may annul or restore.

use super::{Result, Tx};
use crate::domain::{CommunityId, GameId, HostedGame, PlayerId, Viewer};

/// What a player has had, or may yet have, from a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gain {
    Win,
    Draw,
    /// The game is running, or was when it was annulled.
    Unfinished,
}

impl Tx {
    /// With `struck`, a player's games in a community that `annul-player` has struck for them. Otherwise those that
    /// it would strike: the wins and draws that count here or in a tournament, and what is running against a person.
    /// A game that is struck only for the opponent is among the latter.
    pub async fn games_to_moderate(
        &mut self,
        player: PlayerId,
        community: CommunityId,
        struck: bool,
    ) -> Result<Vec<(GameId, Gain)>> {
        let games = sqlx::query_as(
            "SELECT games.id, coalesce(outcome, 'aborted') FROM seats AS mine
             CROSS JOIN games ON games.id = mine.game_id CROSS JOIN places ON places.id = mine.place_id
             CROSS JOIN seats AS theirs ON theirs.game_id = games.id AND theirs.side <> mine.side
             WHERE mine.player_id = ?1 AND places.community_id = ?2 AND mine.is_struck = ?3
               AND (?3 OR coalesce(outcome, '') NOT LIKE theirs.side || ' %'
                          AND (counts OR theirs.is_struck OR phase = 'running' AND level IS NULL
                               OR NOT annulled AND outcome <> 'aborted'
                                  AND EXISTS (SELECT 1 FROM pairings WHERE pairings.game_id = games.id)))
             ORDER BY games.id",
        );
        let games: Vec<(i64, String)> =
            games.bind(player.0).bind(community.0).bind(struck).fetch_all(self.connection()).await?;
        let gain = |outcome: &str| match outcome {
            "aborted" => Gain::Unfinished,
            _ if outcome.starts_with("draw") => Gain::Draw,
            _ => Gain::Win,
        };
        Ok(games.into_iter().map(|(id, outcome)| (GameId(id), gain(&outcome))).collect())
    }

    /// Notes whether a game is struck for one of its players, or with `None` for both.
    pub async fn set_struck(&mut self, game: GameId, player: Option<PlayerId>, is_struck: bool) -> Result<()> {
        let update =
            sqlx::query("UPDATE seats SET is_struck = ?3 WHERE game_id = ?1 AND (?2 IS NULL OR +player_id = ?2)");
        let update = update.bind(game.0).bind(player.map(|player| player.0)).bind(is_struck);
        Ok(update.execute(self.connection()).await.map(drop)?)
    }

    /// The players for whom a game is struck. One that was annulled by its number has none.
    pub async fn struck_for(&mut self, game: GameId) -> Result<Vec<PlayerId>> {
        let players = sqlx::query_scalar("SELECT player_id FROM seats WHERE game_id = ? AND is_struck").bind(game.0);
        Ok(players.fetch_all(self.connection()).await?.into_iter().map(PlayerId).collect())
    }

    /// Of the latest games that the viewer may see, annulled or not, a menu's worth whose number or a player's name
    /// has `typed` in it.
    pub async fn search_games(&mut self, viewer: &Viewer, annulled: bool, typed: &str) -> Result<Vec<HostedGame>> {
        // An older game is still found by its whole number.
        let ids = sqlx::query_scalar(
            "SELECT id FROM (SELECT * FROM (SELECT id, annulled, phase FROM games WHERE community_id = ?1 ORDER BY id DESC LIMIT 2000)
                             UNION SELECT id, annulled, phase FROM games WHERE id = ?3 AND community_id = ?1) AS found
             WHERE annulled = ?2 AND phase IN ('running', 'finished') AND (instr(id, ?3) OR EXISTS (
                 SELECT 1 FROM seats CROSS JOIN members ON members.community_id = ?1 AND members.player_id = seats.player_id
                 WHERE game_id = found.id AND instr(lower(name), lower(?3))))
             ORDER BY id = CAST(?3 AS INTEGER) DESC, id DESC",
        );
        let ids = ids.bind(viewer.here.community.0).bind(annulled).bind(typed).fetch_all(self.connection()).await?;
        let mut ids = self.visible_games(viewer, &ids).await?;
        ids.truncate(25);
        self.hosted_games(ids).await
    }
}
