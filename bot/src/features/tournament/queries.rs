//! Loads and stores tournaments, with their players and pairings.

use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use sqlx::{query, query_as, query_scalar};

use super::model::{Tournament, TournamentPhase};
use super::pairing::{self, Pairing, Placing, Scoresheet, Seed, Verdict};
use crate::db::{Result, Tx};
use crate::domain::{
    CommunityId, Deal, Format, PlaceId, PlayerId, Record, TimeLimit, TournamentId, Viewer, Zone, record,
};
use crate::play::terms::GameTerms;

/// [`GameTerms`] as they are stored, in JSON. A new field needs a default.
#[derive(Serialize, Deserialize)]
struct StoredTerms {
    start: Record,
    deal: Deal,
    time: String,
    rated: bool,
}

/// Enough of a tournament to choose among several.
pub struct Listed {
    pub id: TournamentId,
    pub place: PlaceId,
    pub state: TournamentPhase,
    pub maker: PlayerId,
    /// Whether the caller has withdrawn. `None` if they never joined.
    is_out: Option<bool>,
}

impl Listed {
    pub fn is_live(&self) -> bool {
        matches!(self.state, TournamentPhase::Open | TournamentPhase::Running)
    }

    /// Whether the caller has joined it, and has not withdrawn.
    pub fn includes_caller(&self) -> bool {
        self.is_out == Some(false)
    }
}

/// The tournament with this id, whoever may see it. For one that a player names, use [`load_visible`].
pub async fn load(tx: &mut Tx, id: TournamentId) -> Result<Option<Tournament>> {
    let row = query!("SELECT * FROM tournaments WHERE id = ?", id).fetch_optional(tx.conn()).await?;
    let Some(row) = row else { return Ok(None) };
    let Some(place) = tx.place(row.place_id).await? else { return Ok(None) };
    let entrants =
        query!("SELECT player_id, is_out, confirmed_at FROM entrants WHERE tournament_id = ? ORDER BY seed", id);
    let entrants = entrants.fetch_all(tx.conn()).await?;
    let (ids, is_out): (Vec<_>, _) = entrants.iter().map(|row| (row.player_id, row.is_out)).unzip();
    let StoredTerms { start, deal, time, rated } = serde_json::from_str(&row.terms)?;
    let limit = record::read("time", &time, TimeLimit::read_stored)?;
    let mut tournament = Tournament {
        id,
        name: row.name,
        players: tx.members(place.community, &ids).await?,
        place,
        denied_medals: Vec::new(),
        maker: row.maker_id,
        terms: GameTerms { start: start.replay()?, deal, limit, wants_rating: rated },
        allows_takebacks: row.takebacks,
        allows_vacations: row.vacations,
        rounds_asked: row.rounds,
        starts_at: row.starts_at,
        usual_start: row.usual_start,
        own_zone: row.zone.and_then(|name| Zone::read(&name)),
        is_weekly: row.is_weekly,
        next: row.next_id,
        confirmed_at: entrants.iter().filter_map(|row| Some((row.player_id, row.confirmed_at?))).collect(),
        state: row.state,
        mark: row.mark,
        card: row.card,
        sheet: Scoresheet {
            format: row.format,
            rounds: row.fixed_rounds.unwrap_or(pairing::rounds_for(row.format, ids.len(), row.rounds)),
            is_out,
            pairings: pairings(tx, id, row.format).await?,
        },
    };
    if tournament.state == TournamentPhase::Finished {
        tournament.denied_medals = denied_medals(tx, &tournament).await?;
    }
    Ok(Some(tournament))
}

pub async fn load_visible(tx: &mut Tx, viewer: &Viewer, id: TournamentId) -> Result<Option<Tournament>> {
    Ok(load(tx, id).await?.filter(|tournament| tournament.is_visible_to(viewer)))
}

/// The open tournament that follows a weekly one. With a slow clock, others may have started in between.
pub async fn next_weeks(tx: &mut Tx, tournament: &Tournament) -> Result<Option<Tournament>> {
    let mut next = tournament.next;
    while let Some(id) = next {
        match load(tx, id).await? {
            Some(open) if open.state == TournamentPhase::Open => return Ok(Some(open)),
            later => next = later.and_then(|later| later.next),
        }
    }
    Ok(None)
}

pub async fn was_removed(tx: &mut Tx, id: TournamentId, player: PlayerId) -> Result<bool> {
    let removal = query!("SELECT 1 AS found FROM removals WHERE tournament_id = ? AND player_id = ?", id, player);
    Ok(removal.fetch_optional(tx.conn()).await?.is_some())
}

async fn pairings(tx: &mut Tx, id: TournamentId, format: Format) -> Result<Vec<Pairing>> {
    let rows = query! {
        r#"SELECT round, board, black, white, game_id, result, is_forfeit, annulled AS "annulled?"
           FROM pairings LEFT JOIN games ON games.id = game_id WHERE tournament_id = ? ORDER BY number"#,
        id
    };
    let pairings = rows.map(|row| {
        // An annulled game scores nothing. In a knockout its result stands, since the winner has advanced.
        let is_struck = row.annulled == Some(true) && format != Format::Knockout;
        Pairing {
            round: row.round,
            board: row.board.into(),
            black: row.black.into(),
            white: row.white.map(Seed::from),
            game: row.game_id,
            verdict: row.result.map(|verdict| if is_struck { Verdict::Void } else { verdict }),
            is_forfeit: row.is_forfeit,
        }
    });
    Ok(pairings.fetch_all(tx.conn()).await?)
}

/// The players who would be on the podium, but are banned or never made a move.
async fn denied_medals(tx: &mut Tx, tournament: &Tournament) -> Result<Vec<Seed>> {
    let banned = tx.bans(tournament.place.community).await?;
    let was_played =
        |pairing: &Pairing| pairing.game.is_some() && !pairing.is_forfeit && pairing.verdict != Some(Verdict::Void);
    let mut denied = Vec::new();
    for Placing { seed, .. } in tournament.podium() {
        let player = tournament.players[seed].id;
        let has_moved = tournament.sheet.of(seed).any(was_played) || has_moved_in(tx, tournament.id, player).await?;
        if !has_moved || banned.contains(&Some(player)) {
            denied.push(seed);
        }
    }
    Ok(denied)
}

/// Whether a player has made a move of their own in any game of a tournament.
pub async fn has_moved_in(tx: &mut Tx, id: TournamentId, player: PlayerId) -> Result<bool> {
    let games = query_scalar! {
        "SELECT seats.game_id FROM pairings JOIN seats USING (game_id) WHERE tournament_id = ? AND player_id = ?",
        id, player
    };
    let games = games.fetch_all(tx.conn()).await?;
    let games = tx.hosted_games(games).await?;
    Ok(games.iter().any(|game| game.side_of(player).is_some_and(|side| game.has_moved(side))))
}

/// A community's tournaments: open and running ones first, then the rest. Each group has the latest first.
pub async fn list(tx: &mut Tx, community: CommunityId, caller: PlayerId) -> Result<Vec<Listed>> {
    let listed = query_as! {
        Listed,
        r#"SELECT tournaments.id AS "id!", place_id AS place, state, maker_id AS maker, is_out AS "is_out?"
           FROM places CROSS JOIN tournaments ON place_id = places.id
           LEFT JOIN entrants ON tournament_id = tournaments.id AND player_id = ?
           WHERE community_id = ? ORDER BY state IN ('finished', 'cancelled'), tournaments.id DESC LIMIT 200"#,
        caller, community
    };
    Ok(listed.fetch_all(tx.conn()).await?)
}

/// The tournaments of [`list`] that the viewer may see.
pub async fn list_visible(tx: &mut Tx, viewer: &Viewer, caller: PlayerId) -> Result<Vec<Listed>> {
    let mut listed = list(tx, viewer.here.community, caller).await?;
    let places = tx.places(listed.iter().map(|listed| listed.place).collect()).await?;
    listed.retain(|listed| {
        let is_entrant = |player| player == caller && listed.is_out.is_some();
        places.get(&listed.place).is_some_and(|place| viewer.may_see(place, is_entrant))
    });
    Ok(listed)
}

/// The tournaments in `state` that a player has joined, in one community or with `None` in any, latest first.
pub async fn joined_by(
    tx: &mut Tx,
    player: PlayerId,
    state: TournamentPhase,
    community: Option<CommunityId>,
) -> Result<Vec<TournamentId>> {
    let ids = query_scalar! {
        r#"SELECT tournaments.id AS "id!" FROM entrants CROSS JOIN tournaments ON tournaments.id = tournament_id
           CROSS JOIN places ON places.id = place_id
           WHERE player_id = ? AND state = ? AND community_id = coalesce(?, community_id)
           ORDER BY tournaments.id DESC"#,
        player, state, community
    };
    Ok(ids.fetch_all(tx.conn()).await?)
}

/// Stores a tournament that has no players yet, and gives it its id.
pub async fn add(tx: &mut Tx, tournament: &mut Tournament) -> Result<()> {
    let insert = query! {
        "INSERT INTO tournaments (place_id, maker_id, mark, state, name, format, terms, takebacks, is_weekly)
         VALUES (?, ?, ?, 'open', '', '', '', 0, 0)",
        tournament.place.id, tournament.maker, tournament.mark
    };
    tournament.id = TournamentId(insert.execute(tx.conn()).await?.last_insert_rowid());
    save(tx, tournament).await
}

/// Stores all that an organiser can change.
pub async fn save(tx: &mut Tx, tournament: &Tournament) -> Result<()> {
    let GameTerms { ref start, deal, limit, wants_rating: rated } = tournament.terms;
    let terms = StoredTerms { start: Record::of(start), deal, time: limit.to_string(), rated };
    let update = query! {
        "UPDATE tournaments SET name = ?, format = ?, rounds = ?, terms = ?, takebacks = ?, vacations = ?,
             starts_at = ?, usual_start = ?, zone = ?, is_weekly = ?, next_id = ? WHERE id = ?",
        tournament.name, tournament.format(), tournament.rounds_asked, Json(terms), tournament.allows_takebacks,
        tournament.allows_vacations, tournament.starts_at, tournament.usual_start,
        tournament.own_zone.as_ref().map(Zone::to_string), tournament.is_weekly, tournament.next, tournament.id
    };
    tx.execute(update).await
}

/// Appends pairings, numbered from `first`.
pub async fn add_pairings(tx: &mut Tx, id: TournamentId, first: usize, pairings: &[Pairing]) -> Result<()> {
    let rows: Vec<_> = pairings.iter().map(|it| (it.round, it.board, it.black, it.white, it.verdict)).collect();
    let insert = query! {
        "INSERT INTO pairings (tournament_id, number, round, board, black, white, result)
         SELECT ?, ? + key, value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4 FROM json_each(?)",
        id, first as i64, Json(rows)
    };
    tx.execute(insert).await
}

/// Stores a pairing's game and result. `number` is its index among the tournament's pairings.
pub async fn save_pairing(tx: &mut Tx, id: TournamentId, number: usize, pairing: &Pairing) -> Result<()> {
    let update = query! {
        "UPDATE pairings SET game_id = ?, result = ?, is_forfeit = ? WHERE tournament_id = ? AND number = ?",
        pairing.game, pairing.verdict, pairing.is_forfeit, id, number as i64
    };
    tx.execute(update).await
}
