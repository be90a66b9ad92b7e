//! Games and their seats.

use saisho_engine::Level;
use saisho_rules::cube::Cube;
use saisho_rules::{Game, GameKind, Side};
use sqlx::sqlite::SqliteRow;

use super::game_rows::{game_from, record_from, write_offer};
use super::people::place_columns;
use super::{Result, StoreError, Tx};
use crate::domain::{
    CommunityId, Deal, Event, GameId, HostedGame, Named, Phase, PlaceId, PlayerId, Record, Seat, Timestamp,
    UncountedReason, millis,
};

impl Tx {
    pub async fn hosted_game(&mut self, id: GameId) -> Result<Option<HostedGame>> {
        let rows = sqlx::query(concat!(
            "SELECT games.*, seats.board, seats.card, seats.player_id, players.external_id AS user, players.preferences, members.name,
                tournament_id, tournaments.name AS tournament, takebacks, vacations, iif(format = 'round-robin', NULL, round) AS round, ",
            place_columns!(),
            " FROM games
              JOIN seats ON seats.game_id = games.id
              JOIN places ON places.id = seats.place_id
              JOIN communities ON communities.id = places.community_id
              LEFT JOIN players ON players.id = seats.player_id
              LEFT JOIN members ON members.community_id = places.community_id AND members.player_id = seats.player_id
              LEFT JOIN pairings ON pairings.game_id = games.id LEFT JOIN tournaments ON tournaments.id = tournament_id
            WHERE games.id = ? ORDER BY seats.side"
        ))
        .bind(id.0)
        .fetch_all(self.connection())
        .await?;
        let Ok(rows) = <[SqliteRow; 2]>::try_from(rows) else { return Ok(None) };
        let game = self.replay_once(record_from(&rows[0])?)?;
        game_from(&rows, game).map(Some)
    }

    /// A command may load a game more than once, as when it first works out which game is meant.
    pub(super) fn replay_once(&mut self, record: Record) -> Result<Game> {
        /// More than a player has in one place. A transaction that loads more is going through them one by one.
        const MOST_KEPT: usize = 128;
        if let Some((_, game)) = self.replayed.iter().find(|(known, _)| *known == record) {
            return Ok(game.clone());
        }
        let game = record.replay()?;
        if self.replayed.len() < MOST_KEPT {
            self.replayed.push((record, game.clone()));
        }
        Ok(game)
    }

    /// Loads each game. A damaged one is left out, so that it does not block the others.
    pub async fn hosted_games(&mut self, ids: Vec<i64>) -> Result<Vec<HostedGame>> {
        let mut hosted_games = Vec::new();
        for id in ids {
            match self.hosted_game(GameId(id)).await {
                Err(error @ StoreError::Damaged(_)) => tracing::error!(game = id, %error, "cannot load a game"),
                loaded => hosted_games.extend(loaded?),
            }
        }
        Ok(hosted_games)
    }

    /// A player's challenges and running games in a community, oldest first.
    pub async fn live_games_of(&mut self, player: PlayerId, community: CommunityId) -> Result<Vec<HostedGame>> {
        let ids = sqlx::query_scalar(
            "SELECT game_id FROM seats JOIN places ON places.id = seats.place_id
             WHERE player_id = ? AND live = 1 AND places.community_id = ? ORDER BY game_id",
        )
        .bind(player.0)
        .bind(community.0)
        .fetch_all(self.connection())
        .await?;
        self.hosted_games(ids).await
    }

    pub async fn running_games_of(&mut self, player: PlayerId, community: CommunityId) -> Result<usize> {
        let count: u32 = sqlx::query_scalar(
            "SELECT count(*) FROM seats JOIN places ON places.id = seats.place_id JOIN games ON games.id = seats.game_id
             WHERE player_id = ? AND live = 1 AND places.community_id = ? AND phase = 'running'",
        )
        .bind(player.0)
        .bind(community.0)
        .fetch_one(self.connection())
        .await?;
        Ok(count as usize)
    }

    /// The challenges and running games in a place at which `player` sits, oldest first.
    /// `None` finds those with a seat that anyone may take.
    pub async fn live_games_seating(&mut self, player: Option<PlayerId>, place: PlaceId) -> Result<Vec<HostedGame>> {
        let ids = sqlx::query_scalar(
            "SELECT game_id FROM seats INDEXED BY seats_by_player WHERE player_id IS ? AND live = 1 AND place_id = ? ORDER BY game_id",
        )
        .bind(player.map(|player| player.0))
        .bind(place.0)
        .fetch_all(self.connection())
        .await?;
        self.hosted_games(ids).await
    }

    /// Whether a player has had a game of this kind, apart from `this_one`.
    pub async fn has_played(&mut self, player: PlayerId, kind: GameKind, this_one: GameId) -> Result<bool> {
        let found = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM seats CROSS JOIN games ON games.id = game_id
             WHERE player_id = ? AND game_id <> ? AND kind = ? AND phase IN ('running', 'finished'))",
        );
        Ok(found.bind(player.0).bind(this_one.0).bind(kind.name()).fetch_one(self.connection()).await?)
    }

    /// The newest game in a place that was played to its end.
    pub async fn last_finished_in(&mut self, place: PlaceId) -> Result<Vec<HostedGame>> {
        let ids = sqlx::query_scalar(
            "SELECT game_id FROM seats CROSS JOIN games ON games.id = game_id
             WHERE place_id = ? AND live = 0 AND phase = 'finished' ORDER BY game_id DESC LIMIT 1",
        );
        let ids = ids.bind(place.0).fetch_all(self.connection()).await?;
        self.hosted_games(ids).await
    }

    /// The newest `most` challenges and running games in a place.
    pub async fn live_games_in(&mut self, place: PlaceId, most: u32) -> Result<Vec<HostedGame>> {
        let ids = sqlx::query_scalar(
            "SELECT DISTINCT game_id FROM seats WHERE place_id = ? AND live = 1 ORDER BY game_id DESC LIMIT ?",
        )
        .bind(place.0)
        .bind(most)
        .fetch_all(self.connection())
        .await?;
        self.hosted_games(ids).await
    }

    /// The challenge or game that was offered from a finished one.
    pub async fn follow_up_of(&mut self, id: GameId) -> Result<Option<HostedGame>> {
        let ids = sqlx::query_scalar("SELECT id FROM games WHERE follows = ? AND phase <> 'cancelled'")
            .bind(id.0)
            .fetch_all(self.connection())
            .await?;
        Ok(self.hosted_games(ids).await?.pop())
    }

    pub async fn game_by_code(&mut self, code: &str) -> Result<Option<HostedGame>> {
        let ids =
            sqlx::query_scalar("SELECT id FROM games WHERE code = ?").bind(code).fetch_all(self.connection()).await?;
        Ok(self.hosted_games(ids).await?.pop())
    }

    pub async fn live_games_anywhere_of(&mut self, player: PlayerId) -> Result<Vec<HostedGame>> {
        let ids = sqlx::query_scalar("SELECT game_id FROM seats WHERE player_id = ? AND live = 1 ORDER BY game_id")
            .bind(player.0)
            .fetch_all(self.connection())
            .await?;
        self.hosted_games(ids).await
    }

    /// The player's game in a place that ended last.
    pub async fn last_finished_of(&mut self, player: PlayerId, place: PlaceId) -> Result<Option<HostedGame>> {
        let ids = sqlx::query_scalar(
            "SELECT game_id FROM seats INDEXED BY seats_by_player CROSS JOIN games ON games.id = game_id
             WHERE player_id = ? AND live = 0 AND place_id = ? AND phase = 'finished' ORDER BY changed_at DESC, game_id DESC LIMIT 1",
        );
        let ids = ids.bind(player.0).bind(place.0).fetch_all(self.connection()).await?;
        Ok(self.hosted_games(ids).await?.pop())
    }

    /// The network's id of the latest board of a game that was shown in a place.
    pub async fn latest_board(&mut self, game: GameId, place: PlaceId) -> Result<Option<String>> {
        let board = sqlx::query_scalar("SELECT max(board) FROM seats WHERE game_id = ? AND +place_id = ?");
        Ok(board.bind(game.0).bind(place.0).fetch_one(self.connection()).await?)
    }

    /// Moves a game's seats in one place to another, with its clock and the boards that wait.
    pub async fn relocate(&mut self, game: GameId, from: PlaceId, to: PlaceId) -> Result<()> {
        for statement in [
            "UPDATE seats SET place_id = ?3, board = NULL WHERE game_id = ?1 AND +place_id = ?2",
            "UPDATE games SET clock_place = ?3 WHERE id = ?1 AND clock_place = ?2",
            "UPDATE jobs SET place_id = ?3 WHERE game_id = ?1 AND place_id = ?2",
            "UPDATE outbox SET place_id = ?3 WHERE game_id = ?1 AND is_board AND place_id = ?2",
        ] {
            sqlx::query(statement).bind(game.0).bind(from.0).bind(to.0).execute(self.connection()).await?;
        }
        Ok(())
    }

    /// Forgets what a game has shown in a place, and what waits to be shown there.
    pub async fn forget_posts(&mut self, game: GameId, place: PlaceId) -> Result<()> {
        let statements = sqlx::query(
            "UPDATE seats SET board = NULL, card = NULL WHERE game_id = ?1 AND +place_id = ?2;
             DELETE FROM outbox WHERE game_id = ?1 AND +place_id = ?2",
        );
        Ok(statements.bind(game.0).bind(place.0).execute(self.connection()).await.map(drop)?)
    }

    /// Stores a new game, and gives it its id.
    pub async fn add_game(&mut self, hosted: &mut HostedGame) -> Result<()> {
        let record = Record::of(&hosted.game);
        let inserted = sqlx::query(
            "INSERT INTO games (community_id, kind, cube, shuffled, length, challenger, random_sides, follows,
                                phase, moves, revision, created_at, changed_at, fog, sfen, time_limit, wants_rating, level, race, is_ladder, bank, increment, turn_times)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, 'challenge', '', 0, ?9, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, '')",
        )
        .bind(hosted.community.0)
        .bind(record.kind)
        .bind(record.cube)
        .bind(hosted.deal != Deal::Chosen)
        .bind(record.length)
        .bind(hosted.challenger.name())
        .bind(hosted.random_sides)
        .bind(hosted.follows.map(|id| id.0))
        .bind(hosted.changed_at.0)
        .bind(record.fog)
        .bind(record.sfen)
        .bind(Some(millis(hosted.limit.each_move)).filter(|time| *time > 0))
        .bind(hosted.wants_rating)
        .bind(hosted.level().map(Level::number))
.bind(hosted.is_race())
.bind(hosted.event == Some(Event::Ladder))
.bind(millis(hosted.limit.bank))
.bind(millis(hosted.limit.increment))
        .execute(self.connection())
        .await?;
        hosted.id = GameId(inserted.last_insert_rowid());
        self.save_seats(hosted).await?;
        self.save_progress(hosted).await
    }

    /// Stores what is settled only as a game starts: the seats, and a race's cube.
    pub async fn save_start(&mut self, hosted: &HostedGame) -> Result<()> {
        let cube = Record::of(&hosted.game).cube;
        let update = sqlx::query("UPDATE games SET cube = ?, challenger = ? WHERE id = ?").bind(&cube);
        update.bind(hosted.challenger.name()).bind(hosted.id.0).execute(self.connection()).await?;
        for player in hosted.seats.iter().filter_map(Seat::player).filter(|_| hosted.is_race()) {
            let update = sqlx::query("UPDATE players SET last_race_cube = ? WHERE id = ?");
            update.bind(&cube).bind(player.id.0).execute(self.connection()).await?;
        }
        self.save_seats(hosted).await
    }

    /// The cube of the last race that a player began.
    pub async fn last_race_cube(&mut self, player: PlayerId) -> Result<Option<Cube>> {
        let code = sqlx::query_scalar("SELECT last_race_cube FROM players WHERE id = ?").bind(player.0);
        let code: Option<String> = code.fetch_one(self.connection()).await?;
        Ok(code.and_then(|code| code.parse().ok()))
    }

    pub async fn first_game_at(&mut self, community: CommunityId) -> Result<Option<Timestamp>> {
        let at = sqlx::query_scalar("SELECT created_at FROM games WHERE community_id = ? ORDER BY id LIMIT 1");
        Ok(at.bind(community.0).fetch_optional(self.connection()).await?.map(Timestamp))
    }

    /// Notes the network's id of the challenge or offer that waits for an answer in a place.
    pub async fn save_card(&mut self, game: GameId, place: PlaceId, card: &str) -> Result<()> {
        let update = sqlx::query("UPDATE seats SET card = ? WHERE game_id = ? AND +place_id = ?");
        update.bind(card).bind(game.0).bind(place.0).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn forget_cards(&mut self, game: GameId) -> Result<()> {
        sqlx::query("UPDATE seats SET card = NULL WHERE game_id = ?").bind(game.0).execute(self.connection()).await?;
        Ok(())
    }

    /// Stores what can change while the seats stay as they are.
    pub async fn save_progress(&mut self, hosted: &HostedGame) -> Result<()> {
        let record = Record::of(&hosted.game);
        let awaited = hosted.waiting_for().map(|side| &hosted.seat(side).place);
        sqlx::query(
            "UPDATE games SET friendly = ?1, code = ?2, offer = ?3, annulled = ?4, counts = ?5, clock_network = ?6, clock_place = ?7,
               nudge_at = ?8, remind_at = ?9, deadline = ?10, phase = ?11, moves = ?12, revision = ?13, outcome = ?14, changed_at = ?15,
                black_bank = ?16, white_bank = ?17, mover = ?18,
                              paused_until = ?21, credited_moves = ?22, won_ahead = ?23,
                 started_at = iif(phase = 'challenge' AND ?11 = 'running', ?15, started_at),
                 turn_times = iif(moves = ?12, turn_times,
                     turn_times || ' ' || ?20 || ':' || max(0, (?15 - changed_at) / 1000))
             WHERE id = ?19",
        )
        .bind(hosted.uncounted.map(UncountedReason::name))
        .bind(hosted.code())
        .bind(hosted.offer().map(write_offer))
        .bind(hosted.is_annulled())
        .bind(hosted.phase() == Phase::Over && hosted.counts())
        .bind(awaited.map(|place| place.address.network.name()))
        .bind(awaited.map(|place| place.id.0))
        .bind(hosted.alarms().nudge.map(|at| at.0))
        .bind(hosted.alarms().reminder.map(|at| at.0))
        .bind(hosted.alarms().deadline.map(|at| at.0))
        .bind(hosted.phase().name())
        .bind(record.moves)
        .bind(hosted.revision)
        .bind(record.outcome)
.bind(hosted.changed_at.0)
.bind(millis(hosted.banks[0]))
.bind(millis(hosted.banks[1]))
.bind(hosted.is_running().then(|| hosted.game.turn().name()))
        .bind(hosted.id.0).bind(hosted.game.moves().len() as i64)
        .bind(hosted.alarms().paused_until.map(|at| at.0))
        .bind(hosted.credited_moves as i64)
        .bind(hosted.won_ahead)
            .execute(self.connection())
            .await?;
        if hosted.is_live() {
            return Ok(());
        }
        sqlx::query("DELETE FROM prompts WHERE game_id = ?1; DELETE FROM plans WHERE game_id = ?1")
            .bind(hosted.id.0)
            .execute(self.connection())
            .await?;
        self.save_seats(hosted).await
    }

    pub async fn save_seats(&mut self, hosted: &HostedGame) -> Result<()> {
        for side in Side::BOTH {
            sqlx::query(
                "INSERT INTO seats (game_id, side, player_id, place_id, live) VALUES (?, ?, ?, ?, ?)
                 ON CONFLICT DO UPDATE SET player_id = excluded.player_id, place_id = excluded.place_id, live = excluded.live",
            )
            .bind(hosted.id.0)
            .bind(side.name())
            .bind(hosted.player(side).map(|player| player.id.0))
            .bind(hosted.seat(side).place.id.0)
            .bind(hosted.is_live())
            .execute(self.connection())
            .await?;
        }
        Ok(())
    }
}
