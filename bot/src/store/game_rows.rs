//! Turns the rows of a game and its two seats into a [`HostedGame`].

use std::time::Duration;

use saisho_engine::Level;
use saisho_rules::{Game, Side};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;

use super::Result;
use super::people::{place_from, player_from};
use crate::domain::{
    Alarms, CommunityId, Deal, Event, GameId, HostedGame, Named, Occupant, Offer, OfferKind, Phase, Record,
    RecordError, Seat, Stage, TimeLimit, Timestamp, TournamentId, UncountedReason, record,
};

pub fn write_offer(offer: Offer) -> String {
    format!("{} {}", offer.by, offer.kind.name())
}

fn read_offer(text: &str) -> Option<Offer> {
    let (by, kind) = text.split_once(' ')?;
    Some(Offer { by: Side::from_name(by)?, kind: OfferKind::from_name(kind)? })
}

pub fn record_from(row: &SqliteRow) -> Result<Record> {
    Ok(Record {
        kind: row.try_get("kind")?,
        cube: row.try_get("cube")?,
        length: row.try_get("length")?,
        fog: row.try_get("fog")?,
        sfen: row.try_get("sfen")?,
        problem: false,
        moves: row.try_get("moves")?,
        outcome: row.try_get("outcome")?,
    })
}

/// In a game against the computer, the seat that has no player is the computer's.
fn seat_from(row: &SqliteRow) -> Result<Seat> {
    let level = row.try_get::<Option<u8>, _>("level")?.and_then(Level::up_to_outside);
    let occupant = match row.try_get::<Option<i64>, _>("player_id")? {
        Some(_) => Occupant::Person(player_from(row)?),
        None => level.map_or(Occupant::Vacant, Occupant::Computer),
    };
    Ok(Seat { occupant, place: place_from(row)?, board: row.try_get("board")?, card: row.try_get("card")? })
}

fn stage_from(row: &SqliteRow) -> Result<Stage> {
    let time = |column| row.try_get::<Option<i64>, _>(column).map(|at| at.map(Timestamp));
    Ok(match record::read("phase", row.try_get("phase")?, Phase::from_name)? {
        Phase::Offered => Stage::Offered {
            code: row.try_get("code")?,
            expires_at: time("deadline")?.ok_or(RecordError::Field("deadline", String::new()))?,
        },
        Phase::Cancelled => Stage::Cancelled { annulled: row.try_get("annulled")? },
        Phase::Running => {
            let offer: Option<&str> = row.try_get("offer")?;
            Stage::Running {
                offer: offer.map(|offer| record::read("offer", offer, read_offer)).transpose()?,
                alarms: Alarms {
                    nudge: time("nudge_at")?,
                    reminder: time("remind_at")?,
                    deadline: time("deadline")?,
                    paused_until: time("paused_until")?,
                },
            }
        }
        Phase::Over => Stage::over(row.try_get("annulled")?),
    })
}

fn event_from(row: &SqliteRow) -> Result<Option<Event>> {
    let Some(id) = row.try_get::<Option<i64>, _>("tournament_id")?.map(TournamentId) else {
        return Ok(row.try_get::<bool, _>("is_ladder")?.then_some(Event::Ladder));
    };
    let (name, round) = (row.try_get("tournament")?, row.try_get("round")?);
    Ok(Some(Event::Tournament {
        id,
        name,
        round,
        allows_takebacks: row.try_get("takebacks")?,
        allows_vacations: row.try_get("vacations")?,
    }))
}

/// Each row has the game's columns and one seat's. `game` is the replay of their record.
pub fn game_from([black, white]: &[SqliteRow; 2], game: Game) -> Result<HostedGame> {
    let time = |column| black.try_get::<Option<u64>, _>(column).map(|time| Duration::from_millis(time.unwrap_or(0)));
    let uncounted: Option<&str> = black.try_get("friendly")?;
    Ok(HostedGame {
        id: GameId(black.try_get("id")?),
        community: CommunityId(black.try_get("community_id")?),
        game,
        stage: stage_from(black)?,
        seats: [seat_from(black)?, seat_from(white)?],
        deal: match (black.try_get("race")?, black.try_get("shuffled")?) {
            (true, _) => Deal::Race,
            (false, true) => Deal::Shuffled,
            (false, false) => Deal::Chosen,
        },
        uncounted: uncounted.map(|why| record::read("friendly", why, UncountedReason::from_name)).transpose()?,
        limit: TimeLimit { bank: time("bank")?, increment: time("increment")?, each_move: time("time_limit")? },
        banks: [time("black_bank")?, time("white_bank")?],
        credited_moves: black.try_get::<u32, _>("credited_moves")? as usize,
        won_ahead: black.try_get("won_ahead")?,
        asked_until: black.try_get("asked_until")?,
        planned_moves: 0,
        wants_rating: black.try_get("wants_rating")?,
        challenger: record::read("challenger", black.try_get("challenger")?, Side::from_name)?,
        random_sides: black.try_get("random_sides")?,
        follows: black.try_get::<Option<i64>, _>("follows")?.map(GameId),
        event: event_from(black)?,
        revision: black.try_get("revision")?,
        changed_at: Timestamp(black.try_get("changed_at")?),
    })
}
