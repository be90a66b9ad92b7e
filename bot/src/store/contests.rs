//! Games and their seats.

use saisho_rules::Side;
use sqlx::Row;
use sqlx::sqlite::SqliteRow;

use super::people::{place_columns, place_from, player_from};
use super::{Result, StoreError, Tx};
use crate::clock::Timestamp;
use crate::model::{CommunityId, Contest, GameId, Phase, PlaceId, PlayerId, Seat};
use crate::record::{self, Record};

fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::Challenge => "challenge",
        Phase::Cancelled => "cancelled",
        Phase::Running => "running",
        Phase::Finished => "finished",
    }
}

fn read_phase(name: &str) -> Option<Phase> {
    [Phase::Challenge, Phase::Cancelled, Phase::Running, Phase::Finished]
        .into_iter()
        .find(|&phase| phase_name(phase) == name)
}

fn seat_from(row: &SqliteRow) -> Result<Seat> {
    let is_taken = row.try_get::<Option<i64>, _>("player_id")?.is_some();
    Ok(Seat { player: is_taken.then(|| player_from(row)).transpose()?, place: place_from(row)? })
}

fn contest_from([black, white]: &[SqliteRow; 2]) -> Result<Contest> {
    let record = Record {
        kind: black.try_get("kind")?,
        cube: black.try_get("cube")?,
        length: black.try_get("length")?,
        fog: black.try_get("fog")?,
        sfen: black.try_get("sfen")?,
        moves: black.try_get("moves")?,
        outcome: black.try_get("outcome")?,
    };
    Ok(Contest {
        id: GameId(black.try_get("id")?),
        community: CommunityId(black.try_get("community_id")?),
        game: record.replay()?,
        shuffled: black.try_get("shuffled")?,
        challenger: record::read("challenger", black.try_get("challenger")?, Side::from_name)?,
        random_sides: black.try_get("random_sides")?,
        follows: black.try_get::<Option<i64>, _>("follows")?.map(GameId),
        phase: record::read("phase", black.try_get("phase")?, read_phase)?,
        revision: black.try_get("revision")?,
        seats: [seat_from(black)?, seat_from(white)?],
        changed_at: Timestamp(black.try_get("changed_at")?),
    })
}

impl Tx {
    pub async fn contest(&mut self, id: GameId) -> Result<Option<Contest>> {
        let rows = sqlx::query(concat!(
            "SELECT games.*, seats.player_id, players.external_id AS user, players.preferences, members.name, ",
            place_columns!(),
            " FROM games
              JOIN seats ON seats.game_id = games.id
              JOIN places ON places.id = seats.place_id
              JOIN communities ON communities.id = places.community_id
              LEFT JOIN players ON players.id = seats.player_id
              LEFT JOIN members ON members.community_id = places.community_id AND members.player_id = seats.player_id
              WHERE games.id = ? ORDER BY seats.side"
        ))
        .bind(id.0)
        .fetch_all(&mut *self.0)
        .await?;
        <[SqliteRow; 2]>::try_from(rows).ok().as_ref().map(contest_from).transpose()
    }

    /// Loads each game. A damaged one is left out, so that it does not block the others.
    async fn contests(&mut self, ids: Vec<i64>) -> Result<Vec<Contest>> {
        let mut contests = Vec::new();
        for id in ids {
            match self.contest(GameId(id)).await {
                Err(error @ StoreError::Damaged(_)) => tracing::error!(game = id, %error, "cannot load a game"),
                loaded => contests.extend(loaded?),
            }
        }
        Ok(contests)
    }

    /// A player's challenges and running games in a community, oldest first.
    pub async fn live_contests_of(&mut self, player: PlayerId, community: CommunityId) -> Result<Vec<Contest>> {
        let ids = sqlx::query_scalar(
            "SELECT game_id FROM seats JOIN places ON places.id = seats.place_id
             WHERE player_id = ? AND live = 1 AND places.community_id = ? ORDER BY game_id",
        )
        .bind(player.0)
        .bind(community.0)
        .fetch_all(&mut *self.0)
        .await?;
        self.contests(ids).await
    }

    pub async fn running_games_of(&mut self, player: PlayerId, community: CommunityId) -> Result<usize> {
        let count: u32 = sqlx::query_scalar(
            "SELECT count(*) FROM seats JOIN places ON places.id = seats.place_id JOIN games ON games.id = seats.game_id
             WHERE player_id = ? AND live = 1 AND places.community_id = ? AND phase = 'running'",
        )
        .bind(player.0)
        .bind(community.0)
        .fetch_one(&mut *self.0)
        .await?;
        Ok(count as usize)
    }

    /// The challenges and running games in a place at which `player` sits, oldest first.
    /// `None` finds those with a seat that anyone may take.
    pub async fn live_contests_seating(&mut self, player: Option<PlayerId>, place: PlaceId) -> Result<Vec<Contest>> {
        let ids = sqlx::query_scalar(
            "SELECT game_id FROM seats INDEXED BY seats_by_player WHERE player_id IS ? AND live = 1 AND place_id = ? ORDER BY game_id",
        )
        .bind(player.map(|player| player.0))
        .bind(place.0)
        .fetch_all(&mut *self.0)
        .await?;
        self.contests(ids).await
    }

    /// The newest `most` games in a place that are live, or that are not.
    pub async fn contests_in(&mut self, place: PlaceId, live: bool, most: u32) -> Result<Vec<Contest>> {
        let ids = sqlx::query_scalar(
            "SELECT DISTINCT game_id FROM seats WHERE place_id = ? AND live = ? ORDER BY game_id DESC LIMIT ?",
        )
        .bind(place.0)
        .bind(live)
        .bind(most)
        .fetch_all(&mut *self.0)
        .await?;
        self.contests(ids).await
    }

    /// The challenge or game that was offered from a finished one.
    pub async fn sequel_of(&mut self, id: GameId) -> Result<Option<Contest>> {
        let ids = sqlx::query_scalar("SELECT id FROM games WHERE follows = ? AND phase <> 'cancelled'")
            .bind(id.0)
            .fetch_all(&mut *self.0)
            .await?;
        Ok(self.contests(ids).await?.pop())
    }

    /// Stores a new contest, and gives it its id.
    pub async fn add_contest(&mut self, contest: &mut Contest) -> Result<()> {
        let record = Record::of(&contest.game);
        let inserted = sqlx::query(
            "INSERT INTO games (community_id, kind, cube, shuffled, length, challenger, random_sides, follows,
                                phase, moves, revision, created_at, changed_at, fog, sfen)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, 'challenge', '', 0, ?9, ?9, ?10, ?11)",
        )
        .bind(contest.community.0)
        .bind(record.kind)
        .bind(record.cube)
        .bind(contest.shuffled)
        .bind(record.length)
        .bind(contest.challenger.name())
        .bind(contest.random_sides)
        .bind(contest.follows.map(|id| id.0))
        .bind(contest.changed_at.0)
        .bind(record.fog)
        .bind(record.sfen)
        .execute(&mut *self.0)
        .await?;
        contest.id = GameId(inserted.last_insert_rowid());
        self.save_seats(contest).await
    }

    /// Stores what can change while the seats stay as they are.
    pub async fn save_progress(&mut self, contest: &Contest) -> Result<()> {
        let record = Record::of(&contest.game);
        sqlx::query("UPDATE games SET phase = ?, moves = ?, revision = ?, outcome = ?, changed_at = ? WHERE id = ?")
            .bind(phase_name(contest.phase))
            .bind(record.moves)
            .bind(contest.revision)
            .bind(record.outcome)
            .bind(contest.changed_at.0)
            .bind(contest.id.0)
            .execute(&mut *self.0)
            .await?;
        if contest.phase.is_live() {
            return Ok(());
        }
        sqlx::query("DELETE FROM prompts WHERE game_id = ?").bind(contest.id.0).execute(&mut *self.0).await?;
        self.save_seats(contest).await
    }

    pub async fn save_seats(&mut self, contest: &Contest) -> Result<()> {
        for side in Side::BOTH {
            sqlx::query(
                "INSERT INTO seats (game_id, side, player_id, place_id, live) VALUES (?, ?, ?, ?, ?)
                 ON CONFLICT DO UPDATE SET player_id = excluded.player_id, place_id = excluded.place_id, live = excluded.live",
            )
            .bind(contest.id.0)
            .bind(side.name())
            .bind(contest.player(side).map(|player| player.id.0))
            .bind(contest.seat(side).place.id.0)
            .bind(contest.phase.is_live())
            .execute(&mut *self.0)
            .await?;
        }
        Ok(())
    }
}
