//! Plays a tournament to its end on any network, with a kill and a player who never comes.

use crate::support::Bot;

/// Each format, with its number of players and the fewest games that it must have.
pub const EVENTS: [(&str, usize, i64); 3] = [("swiss", 9, 16), ("round-robin", 5, 10), ("knockout", 6, 5)];

/// Counts 3 if p6 came late, p5 missed round 2 alone, and p4 was removed before round 3.
pub const MISSED_ROUNDS: &str = "
    SELECT count(*) FROM (
        SELECT name, group_concat(round ORDER BY round) AS rounds FROM entrants JOIN members USING (player_id)
        JOIN pairings USING (tournament_id) WHERE seed IN (black, white) GROUP BY name
    ) WHERE (name, rounds) IN (VALUES ('p6', '2,3'), ('p5', '1,3'), ('p4', '1,2'))";

/// A chat whose players are called `p0`, `p1` and so on.
pub trait Venue {
    fn bot(&mut self) -> &mut Bot;
    async fn restart(&mut self);
    /// `command` has no prefix. It returns once that has been sent.
    async fn say(&self, player: usize, command: &str, options: &[(&str, String)]);
}

async fn player(bot: &Bot, game: i64, side: &str) -> usize {
    let number = format!(
        "SELECT CAST(substr(name, 2) AS INTEGER) FROM seats JOIN members USING (player_id) WHERE game_id = {game} AND side = '{side}'"
    );
    bot.sql(&number).await as usize
}

/// Ends a game of shogi. The player with the higher number resigns, unless `absent` is to move and runs out of time.
async fn play_game(venue: &mut impl Venue, game: i64, absent: usize) {
    let (black, white) = (player(venue.bot(), game, "black").await, player(venue.bot(), game, "white").await);
    let turns = [(black, "move", Some("7g7f")), (white, "move", Some("3c3d")), (black.max(white), "resign", None)];
    for (played, (who, command, notation)) in turns.into_iter().enumerate() {
        if who == absent {
            let pass_time =
                format!("UPDATE games SET deadline = 1, remind_at = NULL WHERE id = {game} AND phase = 'running'");
            venue.bot().sql(&pass_time).await;
            break;
        }
        let mut options = Vec::from_iter(notation.map(|notation| ("move", notation.into())));
        options.push(("id", game.to_string()));
        venue.say(who, command, &options).await;
        let is_stored =
            format!("SELECT length(moves) > 5 * {played} OR phase = 'finished' FROM games WHERE id = {game}");
        venue.bot().wait_for_sql(&is_stored).await;
    }
    venue.bot().wait_for_sql(&format!("SELECT phase = 'finished' FROM games WHERE id = {game}")).await;
}

/// Plays tournament 1 until it is over, or `last_round` is.
pub async fn play_rounds(venue: &mut impl Venue, last_round: u32, absent: usize) {
    let next = "SELECT min(id) FROM games WHERE phase = 'running' HAVING count(*) > 0";
    let is_over = format!(
        "SELECT state = 'finished' OR (SELECT max(round) FROM pairings) > {last_round} FROM tournaments WHERE id = 1"
    );
    loop {
        venue.bot().wait_for_sql(&format!("SELECT EXISTS ({next}) OR ({is_over})")).await;
        if venue.bot().sql(&is_over).await == 1 {
            break;
        }
        let game = venue.bot().sql(next).await;
        play_game(venue, game, absent).await;
    }
}

/// Lets time pass until tournament 1, which is set for a Friday at 19:00 in Berlin, is due to start. That Friday becomes
/// the last before the clocks go forward in 2040, and any postponement is kept.
pub async fn reach_the_last_friday_of_winter(bot: &Bot) {
    let friday = "unixepoch('2040-03-23 18:00') * 1000";
    bot.sql(&format!(
        "BEGIN IMMEDIATE;
         UPDATE tournaments SET starts_at = starts_at - usual_start + {friday}, usual_start = {friday};
         UPDATE tasks SET due_at = 1 WHERE key IN ('remind 1', 'start 1');
         COMMIT"
    ))
    .await;
}

/// The player with the lower number wins each game, so p0 wins the tournament.
pub async fn play_tournament(venue: &mut impl Venue, (format, players, least_games): (&str, usize, i64)) {
    let options = [("name", "Cup".into()), ("format", format.into()), ("game", "shogi".into())];
    venue.say(0, "tournament create", &options).await;
    venue.bot().wait_for_sql("SELECT count(*) FROM tournaments").await;
    for player in 0..players {
        venue.say(player, "tournament join", &[]).await;
    }
    venue.bot().wait_for_sql(&format!("SELECT count(*) = {players} FROM entrants")).await;
    venue.say(0, "tournament start", &[]).await;
    venue.bot().wait_for_sql("SELECT count(*) FROM games").await;
    venue.restart().await;

    play_rounds(venue, u32::MAX, players - 1).await;
    let bot = venue.bot();
    assert_eq!(bot.sql("SELECT group_concat(name) = 'p' || (SELECT count(*) - 1 FROM entrants) FROM entrants JOIN members USING (player_id) WHERE is_out").await, 1);
    assert_eq!(bot.sql("SELECT count(*) FROM games").await, bot.sql("SELECT count(game_id) FROM pairings").await);
    assert!(bot.sql("SELECT count(white) FROM pairings").await >= least_games);
    assert_eq!(bot.sql("SELECT count(*) - count(DISTINCT min(black, white) * 1000 + max(black, white)) FROM pairings WHERE white IS NOT NULL").await, 0);
}
