//! Tournaments and their players.

use serde::{Deserialize, Serialize};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;

use super::people::{place_columns, place_from, player_from};
use super::{Result, Tx};
use crate::domain::pairing::{self, Format, Pairing, Placing, Scoresheet, Seed, Verdict};
use crate::domain::{
    CommunityId, Deal, GameId, GameTerms, Named, Place, PlaceId, Player, PlayerId, Record, TimeLimit, Timestamp,
    Tournament, TournamentId, TournamentPhase, record,
};

/// [`GameTerms`] as they are stored, in JSON. A new field needs a default.
#[derive(Serialize, Deserialize)]
struct StoredTerms {
    start: Record,
    deal: Deal,
    time: String,
    rated: bool,
}

fn terms_from(json: &str) -> Result<GameTerms> {
    let StoredTerms { start, deal, time, rated } = serde_json::from_str(json)?;
    Ok(GameTerms {
        start: start.replay()?,
        deal,
        limit: record::read("time", &time, TimeLimit::read_stored)?,
        wants_rating: rated,
    })
}

/// An annulled game scores nothing. But in a knockout its winner has gone on, and that stands.
fn pairing_from(row: &SqliteRow, format: Format) -> Result<Pairing> {
    let verdict: Option<&str> = row.try_get("result")?;
    let verdict = verdict.map(|name| record::read("result", name, Verdict::from_name)).transpose()?;
    let is_struck = row.try_get::<Option<bool>, _>("annulled")? == Some(true) && format != Format::Knockout;
    Ok(Pairing {
        round: row.try_get("round")?,
        board: row.try_get::<u32, _>("board")? as usize,
        black: row.try_get::<u32, _>("black")? as usize,
        white: row.try_get::<Option<u32>, _>("white")?.map(|seed| seed as usize),
        game: row.try_get::<Option<i64>, _>("game_id")?.map(GameId),
        verdict: verdict.map(|verdict| if is_struck { Verdict::Void } else { verdict }),
        is_forfeit: row.try_get("is_forfeit")?,
    })
}

/// Enough of a tournament to choose among several.
pub struct Listed {
    pub id: TournamentId,
    pub place: Place,
    pub state: TournamentPhase,
    pub maker: PlayerId,
    /// The player who asks has joined it.
    pub has_joined: bool,
    /// The same, and they have not withdrawn.
    pub has_player: bool,
}

impl Tx {
    pub async fn tournament(&mut self, id: TournamentId) -> Result<Option<Tournament>> {
        let row = sqlx::query(concat!(
            "SELECT tournaments.*, ",
            place_columns!(),
            " FROM tournaments JOIN places ON places.id = tournaments.place_id JOIN communities ON communities.id = community_id
            WHERE tournaments.id = ?"
        ));
        let Some(row) = row.bind(id.0).fetch_optional(self.connection()).await? else { return Ok(None) };
        let (place, format) = (place_from(&row)?, record::read("format", row.try_get("format")?, Format::from_name)?);
        let entrants = sqlx::query(
            "SELECT entrants.player_id, external_id AS user, preferences, name, is_out FROM entrants
            CROSS JOIN players ON players.id = entrants.player_id
            LEFT JOIN members ON (community_id, members.player_id) = (?, players.id) WHERE tournament_id = ? ORDER BY seed",
        );
        let entrants = entrants.bind(place.community.0).bind(id.0).fetch_all(self.connection()).await?;
        let pairings = sqlx::query(
            "SELECT pairings.*, annulled FROM pairings LEFT JOIN games ON games.id = game_id WHERE tournament_id = ? ORDER BY number",
        );
        let pairings = pairings.bind(id.0).fetch_all(self.connection()).await?;
        let rounds_asked = row.try_get("rounds")?;
        let mut tournament = Tournament {
            id,
            name: row.try_get("name")?,
            place,
            denied_medals: Vec::new(),
            maker: PlayerId(row.try_get("maker_id")?),
            terms: terms_from(row.try_get("terms")?)?,
            allows_takebacks: row.try_get("takebacks")?,
            allows_vacations: row.try_get("vacations")?,
            rounds_asked,
            starts_at: row.try_get::<Option<i64>, _>("starts_at")?.map(Timestamp),
            is_weekly: row.try_get("is_weekly")?,
            state: record::read("state", row.try_get("state")?, TournamentPhase::from_name)?,
            mark: row.try_get("mark")?,
            card: row.try_get("card")?,
            players: entrants.iter().map(player_from).collect::<Result<_>>()?,
            sheet: Scoresheet {
                format,
                rounds: pairing::rounds_for(format, entrants.len(), rounds_asked),
                is_out: entrants.iter().map(|entrant| entrant.try_get("is_out")).collect::<sqlx::Result<_>>()?,
                pairings: pairings.iter().map(|row| pairing_from(row, format)).collect::<Result<_>>()?,
            },
        };
        if tournament.state == TournamentPhase::Finished {
            tournament.denied_medals = self.denied_medals(&tournament).await?;
        }
        Ok(Some(tournament))
    }

    /// Those who would be on the podium, but are banned or never made a move.
    async fn denied_medals(&mut self, tournament: &Tournament) -> Result<Vec<Seed>> {
        let (banned, mut denied) = (self.bans(tournament.place.community).await?, Vec::new());
        let was_played =
            |pairing: &Pairing| pairing.game.is_some() && !pairing.is_forfeit && pairing.verdict != Some(Verdict::Void);
        for Placing { seed, .. } in tournament.podium() {
            let player = tournament.players[seed].id;
            let has_moved =
                tournament.sheet.of(seed).any(was_played) || self.has_moved_in(tournament.id, player).await?;
            if !has_moved || banned.contains(&Some(player)) {
                denied.push(seed);
            }
        }
        Ok(denied)
    }

    /// A community's open and running tournaments, and then its latest others. Within each, the latest first.
    pub async fn tournaments_in(&mut self, community: CommunityId, asker: PlayerId) -> Result<Vec<Listed>> {
        let rows = sqlx::query(concat!(
            "SELECT tournaments.id, state, maker_id, is_out, ",
            place_columns!(),
            " FROM communities CROSS JOIN places ON community_id = communities.id
              CROSS JOIN tournaments ON tournaments.place_id = places.id
              LEFT JOIN entrants ON tournament_id = tournaments.id AND player_id = ?
              WHERE communities.id = ? ORDER BY state IN ('finished', 'cancelled'), tournaments.id DESC LIMIT 200"
        ));
        let listed = |row: &SqliteRow| {
            let is_out: Option<bool> = row.try_get("is_out")?;
            Ok(Listed {
                id: TournamentId(row.try_get("id")?),
                place: place_from(row)?,
                state: record::read("state", row.try_get("state")?, TournamentPhase::from_name)?,
                maker: PlayerId(row.try_get("maker_id")?),
                has_joined: is_out.is_some(),
                has_player: is_out == Some(false),
            })
        };
        rows.bind(asker.0).bind(community.0).fetch_all(self.connection()).await?.iter().map(listed).collect()
    }

    /// Those in a state that a player has joined, on any community of their network, the latest first.
    pub async fn tournaments_of(
        &mut self,
        player: PlayerId,
        state: TournamentPhase,
    ) -> Result<Vec<(TournamentId, CommunityId)>> {
        let rows = sqlx::query_as(
            "SELECT tournaments.id, community_id FROM entrants CROSS JOIN tournaments ON tournaments.id = tournament_id
            CROSS JOIN places ON places.id = place_id WHERE player_id = ? AND state = ? ORDER BY tournaments.id DESC",
        );
        let rows: Vec<(i64, i64)> = rows.bind(player.0).bind(state.name()).fetch_all(self.connection()).await?;
        Ok(rows.into_iter().map(|(id, community)| (TournamentId(id), CommunityId(community))).collect())
    }

    /// Stores a tournament that has no players yet, and gives it its id.
    pub async fn add_tournament(&mut self, tournament: &mut Tournament) -> Result<()> {
        let GameTerms { ref start, deal, limit, wants_rating: rated } = tournament.terms;
        let inserted = sqlx::query(
            "INSERT INTO tournaments (place_id, maker_id, name, format, rounds, terms, takebacks, starts_at, is_weekly, state, mark, vacations)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 'open', ?, ?)",
        )
        .bind(tournament.place.id.0)
        .bind(tournament.maker.0)
        .bind(&tournament.name)
        .bind(tournament.format().name())
        .bind(tournament.rounds_asked)
        .bind(serde_json::to_string(&StoredTerms { start: Record::of(start), deal, time: limit.to_string(), rated })?)
        .bind(tournament.allows_takebacks)
        .bind(tournament.starts_at.map(|at| at.0))
        .bind(tournament.is_weekly)
        .bind(tournament.mark)
.bind(tournament.allows_vacations)
        .execute(self.connection())
        .await?;
        tournament.id = TournamentId(inserted.last_insert_rowid());
        Ok(())
    }

    pub async fn set_tournament_state(&mut self, id: TournamentId, state: TournamentPhase) -> Result<()> {
        let update = sqlx::query("UPDATE tournaments SET state = ? WHERE id = ?").bind(state.name()).bind(id.0);
        Ok(update.execute(self.connection()).await.map(drop)?)
    }

    pub async fn save_tournament_card(&mut self, id: TournamentId, card: &str) -> Result<()> {
        let update = sqlx::query("UPDATE tournaments SET card = ? WHERE id = ?").bind(card).bind(id.0);
        Ok(update.execute(self.connection()).await.map(drop)?)
    }

    pub async fn add_entrant(&mut self, id: TournamentId, player: PlayerId) -> Result<()> {
        let insert = sqlx::query(
            "INSERT INTO entrants (tournament_id, player_id, seed)
            SELECT ?1, ?2, coalesce(max(seed) + 1, 0) FROM entrants WHERE tournament_id = ?1",
        );
        Ok(insert.bind(id.0).bind(player.0).execute(self.connection()).await.map(drop)?)
    }

    /// Before the start, since pairings name players by their seeds.
    pub async fn remove_entrant(&mut self, id: TournamentId, player: PlayerId) -> Result<()> {
        let delete = sqlx::query("DELETE FROM entrants WHERE tournament_id = ? AND player_id = ?");
        Ok(delete.bind(id.0).bind(player.0).execute(self.connection()).await.map(drop)?)
    }

    pub async fn mark_out(&mut self, id: TournamentId, player: PlayerId) -> Result<()> {
        let update = sqlx::query("UPDATE entrants SET is_out = 1 WHERE tournament_id = ? AND player_id = ?");
        Ok(update.bind(id.0).bind(player.0).execute(self.connection()).await.map(drop)?)
    }

    /// `players` are the best first.
    pub async fn save_seeds(&mut self, id: TournamentId, players: &[Player]) -> Result<()> {
        let ids: Vec<PlayerId> = players.iter().map(|player| player.id).collect();
        let update = sqlx::query(
            "UPDATE entrants SET seed = key FROM json_each(?) WHERE tournament_id = ? AND player_id = value",
        );
        Ok(update.bind(serde_json::to_string(&ids)?).bind(id.0).execute(self.connection()).await.map(drop)?)
    }

    /// `first` is how many it has already.
    pub async fn add_pairings(&mut self, id: TournamentId, first: usize, pairings: &[Pairing]) -> Result<()> {
        let rows: Vec<_> = pairings.iter().map(|it| (it.round, it.board, it.black, it.white, it.verdict)).collect();
        let insert = sqlx::query(
            "INSERT INTO pairings (tournament_id, number, round, board, black, white, result)
            SELECT ?, ? + key, value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4 FROM json_each(?)",
        );
        Ok(insert
            .bind(id.0)
            .bind(first as i64)
            .bind(serde_json::to_string(&rows)?)
            .execute(self.connection())
            .await
            .map(drop)?)
    }

    /// Stores what has become of a pairing, which is known by its index among the tournament's.
    pub async fn save_pairing(&mut self, id: TournamentId, number: usize, pairing: &Pairing) -> Result<()> {
        let update = sqlx::query(
            "UPDATE pairings SET game_id = ?, result = ?, is_forfeit = ? WHERE tournament_id = ? AND number = ?",
        );
        let update = update
            .bind(pairing.game.map(|game| game.0))
            .bind(pairing.verdict.map(Verdict::name))
            .bind(pairing.is_forfeit);
        Ok(update.bind(id.0).bind(number as i64).execute(self.connection()).await.map(drop)?)
    }

    /// Stores the result of a game's pairing, and returns the place of its tournament.
    pub async fn save_verdict(&mut self, game: GameId, verdict: Verdict, is_forfeit: bool) -> Result<Option<PlaceId>> {
        let update = sqlx::query_scalar(
            "UPDATE pairings SET result = ?, is_forfeit = ? WHERE game_id = ?
            RETURNING (SELECT place_id FROM tournaments WHERE id = tournament_id)",
        );
        let places: Vec<i64> =
            update.bind(verdict.name()).bind(is_forfeit).bind(game.0).fetch_all(self.connection()).await?;
        Ok(places.first().copied().map(PlaceId))
    }

    /// Whether a player has made a move of their own in any game of a tournament.
    pub async fn has_moved_in(&mut self, id: TournamentId, player: PlayerId) -> Result<bool> {
        let games = sqlx::query_scalar(
            "SELECT game_id FROM pairings JOIN seats USING (game_id) WHERE tournament_id = ? AND player_id = ?",
        );
        let games = games.bind(id.0).bind(player.0).fetch_all(self.connection()).await?;
        let games = self.hosted_games(games).await?;
        Ok(games.iter().any(|game| game.side_of(player).is_some_and(|side| game.has_moved(side))))
    }
}
