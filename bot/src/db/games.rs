//! Loads and saves a game with its two seats.

use std::time::Duration;

use saisho_engine::Level;
use saisho_rules::Side;
use sqlx::query;

use super::places::PlaceRow;
use super::players::PlayerRow;
use super::{Result, StoreError, Tx};
use crate::domain::{
    Alarms, Deal, Event, GameId, HostedGame, Named, Occupant, Offer, OfferKind, Phase, Record, RecordError, Seat,
    Stage, TimeLimit, millis, record,
};

fn read_offer(text: &str) -> Option<Offer> {
    let (by, kind) = text.split_once(' ')?;
    Some(Offer { by: Side::from_name(by)?, kind: OfferKind::from_name(kind)? })
}

fn duration(milliseconds: i64) -> Duration {
    Duration::from_millis(milliseconds.try_into().unwrap_or(0))
}

impl Tx {
    /// The game with this id, whoever may see it. For a game that a player names, use [`Tx::visible_game`].
    pub async fn hosted_game(&mut self, id: GameId) -> Result<Option<HostedGame>> {
        let row = query! {
            r#"SELECT games.community_id, kind, cube, length, fog, sfen, moves, outcome, phase, code, offer, annulled,
                   nudge_at, remind_at, deadline, paused_until, race, shuffled, friendly, bank, increment, time_limit,
                   black_bank, white_bank, credited_moves, won_ahead, asked_until, wants_rating, challenger, level,
                   random_sides, follows, revision, changed_at, is_ladder, tournament_id AS "tournament_id?",
                   name AS "name?", takebacks AS "takebacks?", vacations AS "vacations?",
                   iif(format = 'round-robin', NULL, round) AS "round?: u32"
               FROM games LEFT JOIN pairings ON game_id = games.id
               LEFT JOIN tournaments ON tournaments.id = tournament_id
               WHERE games.id = ?"#,
            id
        };
        let Some(row) = row.fetch_optional(self.conn()).await? else { return Ok(None) };
        let Ok(seats) = self.seats(id, row.level.and_then(Level::up_to_outside)).await?.try_into() else {
            return Ok(None);
        };
        let stage = match row.phase {
            Phase::Offered => {
                let expires_at = row.deadline.ok_or(RecordError::Field("deadline", String::new()))?;
                Stage::Offered { code: row.code, expires_at }
            }
            Phase::Cancelled => Stage::Cancelled { annulled: row.annulled },
            Phase::Running => Stage::Running {
                offer: row.offer.map(|offer| record::read("offer", &offer, read_offer)).transpose()?,
                alarms: Alarms {
                    nudge: row.nudge_at,
                    reminder: row.remind_at,
                    deadline: row.deadline,
                    paused_until: row.paused_until,
                },
            },
            Phase::Over => Stage::over(row.annulled),
        };
        let tournament = row.tournament_id.zip(row.name).map(|(id, name)| Event::Tournament {
            id,
            name,
            round: row.round,
            allows_takebacks: row.takebacks == Some(true),
            allows_vacations: row.vacations == Some(true),
        });
        let record = Record {
            kind: row.kind,
            cube: row.cube,
            length: row.length,
            fog: row.fog,
            sfen: row.sfen,
            problem: false,
            moves: row.moves,
            outcome: row.outcome,
        };
        Ok(Some(HostedGame {
            id,
            community: row.community_id,
            game: self.replay_once(record)?,
            stage,
            seats,
            deal: match (row.race, row.shuffled) {
                (true, _) => Deal::Race,
                (false, true) => Deal::Shuffled,
                (false, false) => Deal::Chosen,
            },
            uncounted: row.friendly,
            limit: TimeLimit {
                bank: duration(row.bank),
                increment: duration(row.increment),
                each_move: duration(row.time_limit.unwrap_or(0)),
            },
            banks: [row.black_bank, row.white_bank].map(duration),
            credited_moves: row.credited_moves.into(),
            won_ahead: row.won_ahead,
            asked_until: row.asked_until,
            planned_moves: 0,
            wants_rating: row.wants_rating,
            challenger: record::read("challenger", &row.challenger, Side::from_name)?,
            random_sides: row.random_sides,
            follows: row.follows,
            event: tournament.or(row.is_ladder.then_some(Event::Ladder)),
            revision: row.revision,
            changed_at: row.changed_at,
        }))
    }

    /// Black's seat and White's. In a game against the computer, it has the seat with no player.
    async fn seats(&mut self, game: GameId, computer: Option<Level>) -> Result<Vec<Seat>> {
        let rows = query! {
            r#"SELECT board, card, seats.player_id, external_id AS "user?", preferences AS "preferences?", name
                   AS "name?",
                   place_id, place.community_id, place.network, community, channel, parent,
                   language AS "language: String", timezone AS "timezone: String", is_private
               FROM seats CROSS JOIN full_places AS place ON place.id = place_id
               LEFT JOIN players ON players.id = seats.player_id
               LEFT JOIN members ON (members.community_id, members.player_id) = (place.community_id, seats.player_id)
               WHERE game_id = ? ORDER BY side"#,
            game
        };
        let mut seats = Vec::new();
        for row in rows.fetch_all(self.conn()).await? {
            let occupant = match row.player_id.zip(row.preferences) {
                Some((id, preferences)) => {
                    Occupant::Person(PlayerRow { id, user: row.user, preferences, name: row.name }.into())
                }
                None => computer.map_or(Occupant::Vacant, Occupant::Computer),
            };
            let place = PlaceRow {
                id: row.place_id,
                community_id: row.community_id,
                network: row.network,
                community: row.community,
                channel: row.channel,
                parent: row.parent,
                language: row.language,
                timezone: row.timezone,
                is_private: row.is_private,
            };
            seats.push(Seat { occupant, place: place.into(), board: row.board, card: row.card });
        }
        Ok(seats)
    }

    /// Loads each game. A damaged one is left out, so that it does not block the others.
    pub async fn hosted_games(&mut self, ids: Vec<GameId>) -> Result<Vec<HostedGame>> {
        let mut games = Vec::new();
        for id in ids {
            match self.hosted_game(id).await {
                Err(error @ StoreError::Damaged(_)) => tracing::error!(game = id.0, %error, "cannot load a game"),
                loaded => games.extend(loaded?),
            }
        }
        Ok(games)
    }

    /// Stores a new game, and gives it its id.
    pub async fn add_game(&mut self, hosted: &mut HostedGame) -> Result<()> {
        let record = Record::of(&hosted.game);
        let insert = query! {
            "INSERT INTO games (community_id, kind, cube, length, fog, sfen, shuffled, race, challenger, random_sides,
                 follows,
                 created_at, changed_at, time_limit, bank, increment, wants_rating, level, is_ladder, phase, moves,
                     revision, turn_times)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?12, nullif(?13, 0), ?14, ?15, ?16, ?17, ?18,
                 'challenge', '', 0, '')",
            hosted.community, record.kind, record.cube, record.length, record.fog, record.sfen,
            hosted.deal != Deal::Chosen, hosted.is_race(), hosted.challenger.name(), hosted.random_sides,
            hosted.follows, hosted.changed_at, millis(hosted.limit.each_move), millis(hosted.limit.bank),
            millis(hosted.limit.increment), hosted.wants_rating, hosted.level().map(Level::number),
            hosted.event == Some(Event::Ladder)
        };
        hosted.id = GameId(insert.execute(self.conn()).await?.last_insert_rowid());
        self.save_seats(hosted).await?;
        self.save_progress(hosted).await
    }

    /// Stores what can change while the seats stay as they are.
    pub async fn save_progress(&mut self, hosted: &HostedGame) -> Result<()> {
        let record = Record::of(&hosted.game);
        let alarms = hosted.alarms();
        let awaited = hosted.waiting_for().map(|side| &hosted.seat(side).place);
        let update = query! {
            "UPDATE games SET phase = ?2, moves = ?3, changed_at = ?4,
                 started_at = iif(phase = 'challenge' AND ?2 = 'running', ?4, started_at),
                 turn_times = iif(moves = ?3, turn_times, turn_times || ' ' || ?5 || ':' || max(0,
                     (?4 - changed_at) / 1000)),
                 revision = ?6, outcome = ?7, mover = ?8, offer = ?9, code = ?10, friendly = ?11, annulled = ?12,
                     counts = ?13,
                 won_ahead = ?14, clock_network = ?15, clock_place = ?16, nudge_at = ?17, remind_at = ?18,
                     deadline = ?19,
                 paused_until = ?20, black_bank = ?21, white_bank = ?22, credited_moves = ?23
             WHERE id = ?1",
            hosted.id, hosted.phase(), record.moves, hosted.changed_at, hosted.game.moves().len() as i64,
            hosted.revision, record.outcome, hosted.is_running().then(|| hosted.game.turn().name()),
            hosted.offer().map(|offer| format!("{} {}", offer.by, offer.kind.name())), hosted.code(), hosted.uncounted,
            hosted.is_annulled(), hosted.phase() == Phase::Over && hosted.counts(), hosted.won_ahead,
            awaited.map(|place| place.address.network), awaited.map(|place| place.id), alarms.nudge, alarms.reminder,
            alarms.deadline, alarms.paused_until, millis(hosted.banks[0]), millis(hosted.banks[1]),
            hosted.credited_moves as i64
        };
        self.execute(update).await?;
        if hosted.is_live() {
            return Ok(());
        }
        self.execute(query!("DELETE FROM prompts WHERE game_id = ?", hosted.id)).await?;
        self.execute(query!("DELETE FROM plans WHERE game_id = ?", hosted.id)).await?;
        self.save_seats(hosted).await
    }

    pub async fn save_seats(&mut self, hosted: &HostedGame) -> Result<()> {
        let save = |side: Side| {
            query! {
                "INSERT INTO seats (game_id, side, player_id, place_id, live) VALUES (?, ?, ?, ?, ?)
                 ON CONFLICT DO UPDATE SET player_id = excluded.player_id, place_id = excluded.place_id,
                     live = excluded.live",
                hosted.id, side.name(), hosted.player(side).map(|player| player.id), hosted.seat(side).place.id,
                hosted.is_live()
            }
        };
        self.execute_all(Side::BOTH.map(save)).await
    }
}
