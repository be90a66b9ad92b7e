//! Each day's opening, each player's first try at it, and who is on each community's table.

use saisho_engine::race::daily::{self, Cost};
use saisho_rules::Game;
use sqlx::types::Json;
use sqlx::{query, query_scalar};

use crate::db::{Result, Tx};
use crate::domain::{CommunityId, Fingerprint, PlaceId, PlayerId, Record, RecordError, User, streak};

/// The letter that each cost is stored as.
const LETTERS: [(Cost, char); 3] = [(Cost::Nothing, 'g'), (Cost::OneCheck, 'y'), (Cost::More, 'r')];

/// How a finished race went.
#[derive(Clone, Debug, PartialEq)]
pub struct RaceResult {
    /// `None` if the player was checkmated, which ranks last.
    pub lead: Option<i32>,
    pub costs: Vec<Cost>,
}

impl RaceResult {
    fn read(lead: Option<i32>, letters: &str) -> Self {
        let cost = |letter| LETTERS.into_iter().find(|it| it.1 == letter).map(|(cost, _)| cost);
        Self { lead, costs: letters.chars().filter_map(cost).collect() }
    }

    fn letters(&self) -> String {
        let letter = |cost: &Cost| LETTERS.into_iter().find(|it| it.0 == *cost).map(|(_, letter)| letter);
        self.costs.iter().filter_map(letter).collect()
    }
}

/// A player's first try at a day's race.
pub struct FirstTry {
    pub day: i64,
    pub game: Game,
    /// `None` until it is finished.
    pub result: Option<RaceResult>,
    /// The room from which the race was sent to a direct chat.
    pub asked_in: Option<PlaceId>,
    pub shared_in: Vec<PlaceId>,
}

fn replay(json: &str) -> Result<Game> {
    Ok(serde_json::from_str::<Record>(json)?.replay()?)
}

/// A day's race before the player's first move.
pub async fn opening(tx: &mut Tx, day: i64) -> Result<Game> {
    match query_scalar!("SELECT record FROM daily_openings WHERE day = ?", day).fetch_optional(tx.conn()).await? {
        Some(stored) => replay(&stored),
        None => Ok(daily::opening(day).game(false).ok_or_else(|| RecordError::Field("opening", day.to_string()))?),
    }
}

/// The same, and from now on no upgrade changes it.
pub async fn fix_opening(tx: &mut Tx, day: i64) -> Result<Game> {
    let game = opening(tx, day).await?;
    tx.execute(query!("INSERT OR IGNORE INTO daily_openings VALUES (?, ?)", day, Json(Record::of(&game)))).await?;
    Ok(game)
}

pub async fn find(tx: &mut Tx, player: PlayerId, day: i64) -> Result<Option<FirstTry>> {
    let row = query!("SELECT * FROM daily_tries WHERE player_id = ? AND day = ?", player, day);
    let Some(row) = row.fetch_optional(tx.conn()).await? else { return Ok(None) };
    let result = row.is_finished.then(|| RaceResult::read(row.lead, &row.squares));
    Ok(Some(FirstTry {
        day,
        game: replay(&row.record)?,
        result,
        asked_in: row.asked_in,
        shared_in: serde_json::from_str(&row.shared_in)?,
    }))
}

/// The player is gone from a room, so a race that they asked for there can no longer be shared with it.
pub async fn leave_room(tx: &mut Tx, player: PlayerId, room: PlaceId) -> Result<()> {
    tx.execute(query!("UPDATE daily_tries SET asked_in = NULL WHERE player_id = ? AND asked_in = ?", player, room))
        .await
}

pub async fn save(tx: &mut Tx, player: PlayerId, first: &FirstTry) -> Result<()> {
    let result = first.result.as_ref();
    let save = query! {
        "REPLACE INTO daily_tries VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        player, first.day, Json(Record::of(&first.game)), result.is_some(), result.and_then(|it| it.lead),
        result.map(RaceResult::letters).unwrap_or_default(), first.asked_in, Json(&first.shared_in)
    };
    tx.execute(save).await?;
    // A finished race keeps up the streak of each community whose table the player is on.
    let note_day = query! {
        "INSERT OR IGNORE INTO daily_days SELECT community_id, ?2 FROM daily_players WHERE player_id = ?1 AND ?3
             AND NOT EXISTS (SELECT 1 FROM bans WHERE community_id = daily_players.community_id AND bans.player_id = ?1)",
        player, first.day, result.is_some()
    };
    tx.execute(note_day).await
}

/// A try is the player's own, in no community.
fn fingerprint(user: &User) -> Vec<u8> {
    Fingerprint::of(CommunityId::default(), [&user.id]).0
}

/// Erases a player's tries. If they have begun today's, a hash of their id stays for the rest of the day.
pub async fn forget(tx: &mut Tx, player: PlayerId, user: &User, today: i64) -> Result<()> {
    let note = query! {
        "INSERT OR IGNORE INTO daily_forgotten SELECT day, ? FROM daily_tries WHERE player_id = ? AND day = ?",
        fingerprint(user), player, today
    };
    tx.execute_all([note, query!("DELETE FROM daily_tries WHERE player_id = ?", player)]).await
}

/// Whether a player had their try of that day, and then had it erased.
pub async fn was_forgotten(tx: &mut Tx, user: &User, day: i64) -> Result<bool> {
    let row = query!("SELECT day FROM daily_forgotten WHERE day = ? AND fingerprint = ?", day, fingerprint(user));
    Ok(row.fetch_optional(tx.conn()).await?.is_some())
}

/// Puts a player on a community's table, for today and from now on.
pub async fn join(tx: &mut Tx, community: CommunityId, player: PlayerId) -> Result<()> {
    tx.execute(query!("INSERT OR IGNORE INTO daily_players VALUES (?, ?)", community, player)).await
}

pub async fn has_joined(tx: &mut Tx, community: CommunityId, player: PlayerId) -> Result<bool> {
    let row = query!("SELECT player_id FROM daily_players WHERE community_id = ? AND player_id = ?", community, player);
    Ok(row.fetch_optional(tx.conn()).await?.is_some())
}

/// The days in a row on which a player has finished the race.
pub async fn streak_of_player(tx: &mut Tx, player: PlayerId, today: i64) -> Result<usize> {
    let days = query_scalar! {
        r#"SELECT json_group_array(day) AS "days!: Json<Vec<i64>>"
           FROM (SELECT day FROM daily_tries WHERE player_id = ? AND is_finished ORDER BY day DESC)"#,
        player
    };
    Ok(streak(&days.fetch_one(tx.conn()).await?, today))
}

/// The days in a row on which somebody on a community's table has finished the race.
pub async fn streak_of_community(tx: &mut Tx, community: CommunityId, today: i64) -> Result<usize> {
    let days = query_scalar! {
        r#"SELECT json_group_array(day) AS "days!: Json<Vec<i64>>"
           FROM (SELECT day FROM daily_days WHERE community_id = ? ORDER BY day DESC)"#,
        community
    };
    Ok(streak(&days.fetch_one(tx.conn()).await?, today))
}

/// A community's table of one day, best first. Banned players are left out.
pub async fn results(tx: &mut Tx, community: CommunityId, day: i64) -> Result<Vec<(PlayerId, RaceResult)>> {
    let rows = query! {
        "SELECT daily_tries.player_id, lead, squares FROM daily_players CROSS JOIN daily_tries USING (player_id)
         WHERE community_id = ?1 AND day = ?2 AND is_finished
             AND NOT EXISTS (SELECT 1 FROM bans WHERE community_id = ?1 AND bans.player_id = daily_tries.player_id)
         ORDER BY lead DESC NULLS LAST, daily_tries.player_id",
        community, day
    };
    Ok(rows.map(|row| (row.player_id, RaceResult::read(row.lead, &row.squares))).fetch_all(tx.conn()).await?)
}
