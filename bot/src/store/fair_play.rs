//! What keeps a leaderboard honest: hints taken, games between one pair, repeated wins, and bans.

use saisho_rules::cube::Cube;
use saisho_rules::{Game, GameKind, Side};

use super::{Result, Tx};
use crate::domain::{CommunityId, Fingerprint, GameId, HostedGame, Player, PlayerId, Record};

/// How many running games are loaded to see whether the computer would help in one.
const MOST_GAMES_COMPARED: u32 = 50;

impl Tx {
    /// Running games between people that were dealt this cube, however it is unfolded: in a community and in those
    /// of one of its members, or with `None` anywhere.
    pub async fn running_on_cube(
        &mut self,
        cube: Cube,
        near: Option<(CommunityId, PlayerId)>,
    ) -> Result<Vec<HostedGame>> {
        let codes: Vec<String> = cube.unfoldings().map(|unfolded| unfolded.to_string()).collect();
        let ids = sqlx::query_scalar(
            "SELECT id FROM games INDEXED BY games_by_dealt_cube
             WHERE shuffled AND level IS NULL AND cube IN (SELECT value FROM json_each(?1)) AND phase = 'running'
               AND (?2 IS NULL OR community_id = ?2 OR community_id IN (SELECT community_id FROM members WHERE player_id = ?3))
             ORDER BY wants_rating DESC LIMIT ?4",
        );
        let ids = ids.bind(serde_json::to_string(&codes)?).bind(near.map(|(community, _)| community.0));
        let ids = ids.bind(near.map(|(_, player)| player.0)).bind(MOST_GAMES_COMPARED);
        let ids = ids.fetch_all(self.connection()).await?;
        self.hosted_games(ids).await
    }

    /// Running games between people that were dealt no cube, in a community and in those of one of its members.
    /// The member's own come first, and then the latest.
    pub async fn running_near(
        &mut self,
        kind: GameKind,
        community: CommunityId,
        player: PlayerId,
    ) -> Result<Vec<HostedGame>> {
        let ids = sqlx::query_scalar(
            "SELECT id FROM games INDEXED BY live_games
             WHERE community_id IN (SELECT ?1 UNION SELECT community_id FROM members WHERE player_id = ?2)
               AND phase IN ('challenge', 'running') AND phase <> 'challenge' AND kind = ?3 AND NOT shuffled AND level IS NULL
             ORDER BY id IN (SELECT game_id FROM seats WHERE player_id = ?2 AND live = 1) DESC, changed_at DESC LIMIT ?4",
        );
        let ids = ids.bind(community.0).bind(player.0).bind(kind.name()).bind(MOST_GAMES_COMPARED);
        let ids = ids.fetch_all(self.connection()).await?;
        self.hosted_games(ids).await
    }

    /// The cubes of the races that are running in a community.
    pub async fn cubes_in_play(&mut self, community: CommunityId) -> Result<Vec<Cube>> {
        let codes = sqlx::query_scalar(
            "SELECT DISTINCT cube FROM games INDEXED BY live_games
             WHERE community_id = ? AND phase IN ('challenge', 'running') AND race",
        );
        let codes: Vec<String> = codes.bind(community.0).fetch_all(self.connection()).await?;
        Ok(codes.iter().filter_map(|code| code.parse().ok()).collect())
    }
    pub async fn note_hint(&mut self, game: GameId, side: Side) -> Result<()> {
        let update = sqlx::query("UPDATE seats SET took_hint = 1 WHERE game_id = ? AND side = ?");
        update.bind(game.0).bind(side.name()).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn took_hint(&mut self, game: GameId, side: Side) -> Result<bool> {
        let took = sqlx::query_scalar("SELECT took_hint FROM seats WHERE game_id = ? AND side = ?");
        Ok(took.bind(game.0).bind(side.name()).fetch_one(self.connection()).await?)
    }

    pub async fn games_of_pair(&mut self, pair: &Fingerprint, day: i64) -> Result<u32> {
        let count = sqlx::query_scalar("SELECT count(*) FROM pair_games WHERE day = ? AND fingerprint = ?");
        Ok(count.bind(day).bind(&pair.0).fetch_one(self.connection()).await?)
    }

    pub async fn add_pair_game(&mut self, game: GameId, pair: &Fingerprint, day: i64) -> Result<()> {
        let insert = sqlx::query("INSERT INTO pair_games (game_id, day, fingerprint) VALUES (?, ?, ?)");
        insert.bind(game.0).bind(day).bind(&pair.0).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn remove_pair_game(&mut self, game: GameId) -> Result<()> {
        sqlx::query("DELETE FROM pair_games WHERE game_id = ?").bind(game.0).execute(self.connection()).await?;
        Ok(())
    }

    /// Forgets some of the pairs of earlier days. True if there may be more.
    pub async fn forget_pairs_before(&mut self, day: i64) -> Result<bool> {
        let delete = sqlx::query(
            "DELETE FROM pair_games WHERE game_id IN (SELECT game_id FROM pair_games WHERE day < ? LIMIT 500)",
        );
        Ok(delete.bind(day).execute(self.connection()).await?.rows_affected() > 0)
    }

    /// Whether the player has a check win on the record here with this game's cube and moves.
    pub async fn has_same_check_win(&mut self, player: PlayerId, community: CommunityId, game: &Game) -> Result<bool> {
        let Record { kind, cube, moves, .. } = Record::of(game);
        let found = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM results CROSS JOIN games ON games.id = game_id
               WHERE player_id = ? AND results.community_id = ? AND results.kind = ? AND won_by = 'checks'
                 AND cube IS ? AND moves = ?)",
        );
        Ok(found
            .bind(player.0)
            .bind(community.0)
            .bind(kind)
            .bind(cube)
            .bind(moves)
            .fetch_one(self.connection())
            .await?)
    }

    pub async fn is_banned(&mut self, community: CommunityId, user: &str) -> Result<bool> {
        let found = sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM bans WHERE community_id = ? AND fingerprint = ?)");
        Ok(found.bind(community.0).bind(Fingerprint::of(community, [user]).0).fetch_one(self.connection()).await?)
    }

    pub async fn ban(&mut self, community: CommunityId, player: &Player) -> Result<()> {
        sqlx::query("REPLACE INTO bans (community_id, fingerprint, player_id) VALUES (?, ?, ?)")
            .bind(community.0)
            .bind(Fingerprint::of(community, [&player.user.id]).0)
            .bind(player.id.0)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    /// False if the user was not banned.
    pub async fn unban(&mut self, community: CommunityId, user: &str) -> Result<bool> {
        let delete = sqlx::query("DELETE FROM bans WHERE community_id = ? AND fingerprint = ?");
        let deleted = delete.bind(community.0).bind(Fingerprint::of(community, [user]).0).execute(self.connection());
        Ok(deleted.await?.rows_affected() > 0)
    }

    /// Each ban in a community, with its player unless they have since been forgotten.
    pub async fn bans(&mut self, community: CommunityId) -> Result<Vec<Option<PlayerId>>> {
        let bans = sqlx::query_scalar("SELECT player_id FROM bans WHERE community_id = ? ORDER BY player_id DESC");
        let bans: Vec<Option<i64>> = bans.bind(community.0).fetch_all(self.connection()).await?;
        Ok(bans.into_iter().map(|player| player.map(PlayerId)).collect())
    }
}
