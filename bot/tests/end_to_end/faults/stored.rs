//! Reads the bot's database with none of the bot's own code.

use std::collections::BTreeMap;
use std::path::Path;

use saisho_rules::{Game, GameKind, Setup, Side, race};
use sqlx::sqlite::SqliteRow;
use sqlx::{AssertSqlSafe, Connection, Row, SqliteConnection};

/// The ids of the scripts' servers, channels and users begin here.
pub const FIRST_ID: u64 = 1000;

/// A community, a kind of game and a user id.
pub type Standing = (i64, String, u64);

#[derive(Clone, Debug)]
pub struct StoredGame {
    pub id: i64,
    pub community: i64,
    pub channel: u64,
    pub setup: Setup,
    pub is_race: bool,
    pub phase: String,
    /// Black's and White's user ids. The computer has none.
    pub players: [Option<u64>; 2],
    pub moves: Vec<String>,
    pub revision: i64,
    pub outcome: Option<String>,
    /// Why it does not count.
    pub uncounted: Option<String>,
    /// Its place in the order of rated games.
    pub rated_as: Option<i64>,
}

impl StoredGame {
    fn from_row(row: &SqliteRow) -> Self {
        let mut setup = Setup::new(GameKind::from_name(row.get("kind")).unwrap());
        setup.cube = row.get::<Option<&str>, _>("cube").map(|code| code.parse().unwrap());
        setup.length = row.get("length");
        let id_in = |column| row.get::<Option<&str>, _>(column).map(|id| id.parse().unwrap());
        Self {
            id: row.get("id"),
            community: row.get("community_id"),
            // Only the scripts play on ladders, and after a 403 such a game moves to a direct chat with no number.
            channel: if row.get("is_ladder") { FIRST_ID } else { id_in("channel").unwrap() },
            setup,
            is_race: row.get("race"),
            phase: row.get("phase"),
            players: ["black", "white"].map(id_in),
            moves: row.get::<&str, _>("moves").split_whitespace().map(String::from).collect(),
            revision: row.get("revision"),
            outcome: row.get("outcome"),
            uncounted: row.get("friendly"),
            rated_as: row.get("rated_as"),
        }
    }

    pub fn replay(&self) -> Option<Game> {
        Game::replay(&self.setup, &self.moves).ok()
    }

    /// Whether a player chose the move at this index. In a race the bot makes the drop and every forced move.
    pub fn was_chosen(&self, at: usize) -> bool {
        !self.is_race || self.replay().is_some_and(|game| race::turns(&game)[at].was_chosen)
    }

    /// Whether each side has made a move of its own. Until then, resigning or a time-out only aborts it.
    pub fn has_begun(&self) -> bool {
        (0..2).all(|first| (first..self.moves.len()).step_by(2).any(|at| self.was_chosen(at)))
    }

    /// Whether its winner has a check win: on the count, or in a race that the loser gave up while behind.
    pub fn is_check_win_of(&self, winner: Side) -> bool {
        let was_mated = self.ended_by("checkmate") || self.ended_by("no-move");
        let before_the_trap = &self.moves[..self.moves.len().saturating_sub(if was_mated { 2 } else { 0 })];
        let was_given_up = |game: Game| {
            let checks = game.checks().unwrap();
            let was_needless = !was_mated || race::traps(&game).len() < game.legal_moves().len();
            was_needless && checks[winner.index()] > checks[winner.opponent().index()]
        };
        self.ended_by("checks") || self.is_race && Game::replay(&self.setup, before_the_trap).is_ok_and(was_given_up)
    }

    pub fn has_computer(&self) -> bool {
        self.players.contains(&None)
    }

    pub fn ended_by(&self, reason: &str) -> bool {
        self.outcome.as_ref().is_some_and(|outcome| outcome.ends_with(reason))
    }
}

pub struct Database(SqliteConnection);

impl Database {
    pub async fn open(folder: &Path) -> Self {
        Self(SqliteConnection::connect(&format!("sqlite://{}/saisho.db", folder.display())).await.unwrap())
    }

    pub async fn close(self) {
        self.0.close().await.unwrap();
    }

    pub async fn rows(&mut self, query: &str) -> Vec<SqliteRow> {
        sqlx::raw_sql(AssertSqlSafe(query)).fetch_all(&mut self.0).await.unwrap()
    }

    /// Whether the statement gives a row. A write that finds the bot holding the lock for long gives none.
    pub async fn finds(&mut self, statement: &str) -> bool {
        match sqlx::raw_sql(AssertSqlSafe(statement)).fetch_all(&mut self.0).await {
            Err(sqlx::Error::Database(error)) if error.message().contains("locked") => false,
            rows => !rows.unwrap().is_empty(),
        }
    }

    /// Runs statements as one transaction. False if the bot held the lock for too long.
    pub async fn writes(&mut self, statements: &str) -> bool {
        self.finds(&format!("BEGIN IMMEDIATE; {statements}; COMMIT; SELECT 1")).await
    }

    pub async fn has_handled(&mut self, interaction: u64) -> bool {
        self.finds(&format!("SELECT 1 FROM requests WHERE network = 'discord' AND external_id = '{interaction}'")).await
    }

    pub async fn games(&mut self, condition: &str) -> Vec<StoredGame> {
        let seat = "SELECT external_id FROM seats JOIN players ON players.id = player_id WHERE game_id = games.id";
        let query = format!(
            "SELECT *, ({seat} AND side = 'black') AS black, ({seat} AND side = 'white') AS white,
               (SELECT external_id FROM seats JOIN places ON places.id = place_id WHERE game_id = games.id) AS channel,
               (SELECT id FROM rated_games WHERE game_id = games.id) AS rated_as
             FROM games WHERE {condition} ORDER BY id"
        );
        self.rows(&query).await.iter().map(StoredGame::from_row).collect()
    }

    /// Games, wins, draws, mates, check wins and checks: for all time, and since the player's first day.
    pub async fn scores(&mut self) -> [BTreeMap<Standing, [i64; 6]>; 2] {
        let all_time = "SELECT community_id, kind, external_id, games, wins, draws, mates, check_wins, checks
            FROM scores JOIN players ON players.id = player_id";
        let since_first_day = "SELECT community_id, kind, external_id, sum(games), sum(wins), sum(draws), sum(mates),
              sum(check_wins), sum(checks) FROM day_scores JOIN players ON players.id = player_id GROUP BY 1, 2, 3";
        [self.rows(all_time).await, self.rows(since_first_day).await]
            .map(|rows| rows.iter().map(|row| (standing(row), std::array::from_fn(|at| row.get(3 + at)))).collect())
    }

    /// Rating, deviation and volatility.
    pub async fn ratings(&mut self) -> BTreeMap<Standing, [f64; 3]> {
        let query = "SELECT community_id, kind, external_id, rating, deviation, volatility
                     FROM ratings JOIN players ON players.id = player_id";
        self.rows(query).await.iter().map(|row| (standing(row), std::array::from_fn(|at| row.get(3 + at)))).collect()
    }

    /// What SQLite finds wrong with the file.
    pub async fn damage(&mut self) -> Vec<String> {
        let complaints = self.rows("PRAGMA integrity_check; PRAGMA foreign_key_check").await;
        complaints.iter().map(|row| row.get::<String, _>(0)).filter(|complaint| complaint != "ok").collect()
    }
}

fn standing(row: &SqliteRow) -> Standing {
    (row.get(0), row.get(1), row.get::<&str, _>(2).parse().unwrap())
}
