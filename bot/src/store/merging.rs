//! Making one community of two, when a room is upgraded after the bot has been used in its successor.
//!
//! Where a statement moves rows, ?1 is what is kept and ?2 is what it absorbs.

use saisho_rules::GameKind;

use super::{Result, Tx};
use crate::domain::{
    Chore, ChoreId, CommunityId, Fingerprint, Named, Network, Place, PlaceId, PlayerId, Score, Timestamp, record,
};

type DayOfScores = (String, i64, i64, i64, i64, i64, i64, i64, i64);

impl Tx {
    /// It stops counting once the smaller community has run out of games.
    pub async fn has_more_games(&mut self, one: CommunityId, other: CommunityId) -> Result<bool> {
        let mut most = 100;
        loop {
            let counts = sqlx::query_as(
                "SELECT (SELECT count(*) FROM (SELECT 1 FROM games WHERE community_id = ?1 LIMIT ?3)),
                        (SELECT count(*) FROM (SELECT 1 FROM games WHERE community_id = ?2 LIMIT ?3))",
            );
            let (ones, others): (i64, i64) =
                counts.bind(one.0).bind(other.0).bind(most).fetch_one(self.connection()).await?;
            if ones.min(others) < most {
                return Ok(ones > others);
            }
            most *= 2;
        }
    }

    /// Gives both communities the settings of both. Where they differ, `newer` decides.
    pub async fn share_settings(&mut self, older: CommunityId, newer: CommunityId) -> Result<()> {
        let update = sqlx::query(
            "UPDATE communities SET preferences = (SELECT json_patch(older.preferences, newer.preferences)
               FROM communities AS older, communities AS newer WHERE older.id = ?1 AND newer.id = ?2) WHERE id IN (?1, ?2)",
        );
        Ok(update.bind(older.0).bind(newer.0).execute(self.connection()).await.map(drop)?)
    }

    /// Forgets the ids of the latest boards and cards in a room, since they mean nothing in its successor.
    pub async fn forget_posted_messages(&mut self, place: PlaceId) -> Result<()> {
        let statements = sqlx::query(
            "UPDATE seats SET board = NULL, card = NULL WHERE place_id = ?1 AND live = 1;
             UPDATE tournaments SET card = NULL WHERE place_id = ?1 AND state IN ('open', 'running')",
        );
        Ok(statements.bind(place.0).execute(self.connection()).await.map(drop)?)
    }

    /// Moves everything of `absorbed` and its community to `kept` and its community, and deletes what is left.
    /// `users` are tried against the bans of players who have been forgotten.
    pub async fn absorb(&mut self, kept: &Place, absorbed: &Place, users: &[String]) -> Result<()> {
        let (into, from) = (kept.community, absorbed.community);
        self.move_duties(kept, absorbed.id).await?;
        self.move_place(kept.id, absorbed.id).await?;
        let mut settings = self.community_settings(into).await?;
        settings.news = settings.news.map(|news| if news == absorbed.id { kept.id } else { news });
        self.save_community_settings(into, &settings).await?;

        self.move_bans(into, from, users).await?;
        self.move_daily_limits(into, from).await?;
        self.move_scores(into, from).await?;
        self.move_chores(into, from).await?;
        self.move_ratings(kept.address.network, into, from).await?;
        self.move_members_and_games(into, from).await
    }

    /// Some duties are known by their place or community, so each is scheduled anew.
    async fn move_duties(&mut self, into: &Place, from: PlaceId) -> Result<()> {
        let duties = sqlx::query_as("SELECT duty, due_at FROM agenda WHERE place_id = ? ORDER BY id");
        let duties: Vec<(String, Option<i64>)> = duties.bind(from.0).fetch_all(self.connection()).await?;
        for (duty, due_at) in duties {
            self.schedule(into, serde_json::from_str(&duty)?, due_at.map(Timestamp)).await?;
        }
        Ok(())
    }

    async fn move_place(&mut self, into: PlaceId, from: PlaceId) -> Result<()> {
        // A player has one exercise in a place, so of two the one that was used last stays.
        let statements = sqlx::query(
            "UPDATE games SET clock_place = ?1
               WHERE clock_place = ?2 AND id IN (SELECT game_id FROM seats WHERE place_id = ?2 AND live = 1);
             UPDATE seats SET place_id = ?1 WHERE place_id = ?2;
             UPDATE outbox SET place_id = ?1 WHERE place_id = ?2;
             UPDATE OR REPLACE prompts SET place_id = ?1 WHERE place_id = ?2;
             UPDATE OR REPLACE jobs SET place_id = ?1 WHERE place_id = ?2;
             UPDATE OR REPLACE exercises SET place_id = ?1 WHERE place_id = ?2 AND NOT EXISTS (
               SELECT 1 FROM exercises AS other
               WHERE other.place_id = ?1 AND other.player_id = exercises.player_id AND other.touched_at > exercises.touched_at);
             UPDATE studies SET place_id = ?1 WHERE place_id = ?2;
             UPDATE tournaments SET place_id = ?1 WHERE place_id = ?2;
             UPDATE news SET place_id = ?1 WHERE place_id = ?2;
             DELETE FROM places WHERE id = ?2",
        );
        Ok(statements.bind(into.0).bind(from.0).execute(self.connection()).await.map(drop)?)
    }

    /// A ban's fingerprint is a hash of its community and its user, so it is made again from the user's id.
    async fn move_bans(&mut self, into: CommunityId, from: CommunityId, users: &[String]) -> Result<()> {
        let bans = sqlx::query_as(
            "SELECT fingerprint, player_id, external_id FROM bans LEFT JOIN players ON players.id = player_id
             WHERE community_id = ?",
        );
        let bans: Vec<(Vec<u8>, Option<i64>, Option<String>)> = bans.bind(from.0).fetch_all(self.connection()).await?;
        for (fingerprint, player, user) in bans {
            let matching = || users.iter().find(|user| Fingerprint::of(from, [user]).0 == fingerprint);
            let Some(user) = user.as_ref().or_else(matching) else { continue };
            let insert =
                sqlx::query("INSERT OR IGNORE INTO bans (community_id, fingerprint, player_id) VALUES (?, ?, ?)");
            insert.bind(into.0).bind(Fingerprint::of(into, [user]).0).bind(player).execute(self.connection()).await?;
        }
        Ok(())
    }

    /// The count of a pair's games today goes by such a fingerprint too.
    async fn move_daily_limits(&mut self, into: CommunityId, from: CommunityId) -> Result<()> {
        let pairs = sqlx::query_as(
            "SELECT games.id, min(external_id), max(external_id) FROM games CROSS JOIN pair_games ON pair_games.game_id = games.id
             CROSS JOIN seats ON seats.game_id = games.id CROSS JOIN players ON players.id = player_id
             WHERE community_id = ? GROUP BY games.id HAVING count(external_id) = 2",
        );
        let pairs: Vec<(i64, String, String)> = pairs.bind(from.0).fetch_all(self.connection()).await?;
        for (game, one, other) in pairs {
            let update = sqlx::query("UPDATE pair_games SET fingerprint = ? WHERE game_id = ?");
            update.bind(Fingerprint::of(into, [&one, &other]).0).bind(game).execute(self.connection()).await?;
        }
        Ok(())
    }

    /// Adds what each player scored on each day, so that the leaderboard of any period is right.
    async fn move_scores(&mut self, into: CommunityId, from: CommunityId) -> Result<()> {
        // A day's score is what the player's next day opened with, or else their total, less what it opened with.
        let days = sqlx::query_as(
            "SELECT kind, player_id, day,
                    lead(opening.games, 1, total.games) OVER days - opening.games,
                    lead(opening.wins, 1, total.wins) OVER days - opening.wins,
                    lead(opening.draws, 1, total.draws) OVER days - opening.draws,
                    lead(opening.mates, 1, total.mates) OVER days - opening.mates,
                    lead(opening.check_wins, 1, total.check_wins) OVER days - opening.check_wins,
                    lead(opening.checks, 1, total.checks) OVER days - opening.checks
             FROM opening_scores AS opening JOIN scores AS total USING (community_id, kind, player_id)
             WHERE community_id = ? WINDOW days AS (PARTITION BY kind, player_id ORDER BY day)",
        );
        let days: Vec<DayOfScores> = days.bind(from.0).fetch_all(self.connection()).await?;
        for (kind, player, day, games, wins, draws, mates, check_wins, checks) in days {
            let kind = record::read("game", &kind, GameKind::from_name)?;
            let score = Score { games, wins, draws, mates, check_wins, checks };
            self.add_score(into, kind, PlayerId(player), day, score).await?;
        }
        Ok(())
    }

    /// Each gets a new id, so that one which is under way stops and begins again.
    async fn move_chores(&mut self, into: CommunityId, from: CommunityId) -> Result<()> {
        let chores = sqlx::query_as(
            "SELECT chores.id, network, json_set(chore, fullkey || '.community', ?1) FROM chores, json_each(chore)
             WHERE chore ->> (fullkey || '.community') = ?2 ORDER BY chores.id",
        );
        let chores: Vec<(i64, String, String)> = chores.bind(into.0).bind(from.0).fetch_all(self.connection()).await?;
        for (id, network, chore) in chores {
            let network = record::read("network", &network, Network::from_name)?;
            self.remove_chore(ChoreId(id)).await?;
            self.add_chore(network, &serde_json::from_str(&chore)?).await?;
        }
        Ok(())
    }

    /// The ratings are then worked out afresh from the games of both, in the order in which those ended.
    async fn move_ratings(&mut self, network: Network, into: CommunityId, from: CommunityId) -> Result<()> {
        let kinds = sqlx::query_scalar("SELECT DISTINCT kind FROM rated_games WHERE community_id = ?");
        for kind in kinds.bind(from.0).fetch_all(self.connection()).await? {
            self.add_chore(network, &Chore::Rerate { community: into, kind }).await?;
        }
        let update = sqlx::query("UPDATE rated_games SET community_id = ?1 WHERE community_id = ?2");
        Ok(update.bind(into.0).bind(from.0).execute(self.connection()).await.map(drop)?)
    }

    async fn move_members_and_games(&mut self, into: CommunityId, from: CommunityId) -> Result<()> {
        let newcomers = sqlx::query_as(
            "SELECT player_id, name FROM members WHERE community_id = ?2
               AND player_id NOT IN (SELECT player_id FROM members WHERE community_id = ?1) ORDER BY player_id",
        );
        let newcomers: Vec<(i64, String)> = newcomers.bind(into.0).bind(from.0).fetch_all(self.connection()).await?;
        for (player, name) in newcomers {
            let name = self.distinct_name(into, PlayerId(player), &name).await?;
            let insert = sqlx::query("INSERT INTO members (community_id, player_id, name) VALUES (?, ?, ?)");
            insert.bind(into.0).bind(player).bind(name).execute(self.connection()).await?;
        }
        // Those who are only on the absorbed ladder go below the others, in their order. Nobody banned stays on it.
        let statements = sqlx::query(
            "INSERT OR IGNORE INTO rungs (community_id, player_id, kind, position)
               SELECT ?1, player_id, kind,
                      position + (SELECT coalesce(max(position), 0) FROM rungs WHERE community_id = ?1 AND kind = absorbed.kind)
               FROM rungs AS absorbed WHERE community_id = ?2;
             DELETE FROM rungs WHERE community_id = ?1 AND player_id IN (SELECT player_id FROM bans WHERE community_id = ?1);
             UPDATE OR IGNORE leaders SET community_id = ?1 WHERE community_id = ?2;
             UPDATE results SET community_id = ?1 WHERE game_id IN (SELECT id FROM games WHERE community_id = ?2);
             UPDATE games SET community_id = ?1 WHERE community_id = ?2;
             UPDATE places SET community_id = ?1 WHERE community_id = ?2;
             DELETE FROM standing_changes WHERE community_id = ?2;
             DELETE FROM communities WHERE id = ?2",
        );
        Ok(statements.bind(into.0).bind(from.0).execute(self.connection()).await.map(drop)?)
    }
}
