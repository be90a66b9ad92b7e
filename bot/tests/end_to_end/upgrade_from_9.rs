//! An upgrade from schema 9 loses nothing of its races, clubs, clocks and waiting work.
//!
//! The binary of schema 9 wrote every row of `everything-9.sqlite`, and was killed while it could finish none of its
//! later work. `everything-9.json` has the messages with buttons or menus that it had posted. All is in server 300.
//!
//! | games | channel | what |
//! | --- | --- | --- |
//! | 1, 2 | 400 | Finished races. ann beat bob on checks, and eve resigned to cat while 3–4 behind |
//! | 3, 4 | 400 | Running races: ann against bob, and in fog bob against cat. The first named is to move |
//! | 5, 6 | 400 | Races against the computer: eve's is finished, and in cat's the computer owes a move |
//! | 7 | 400 | Shogi at `3d+1d`. ann is to move, and bob plans to answer 2g2f with 8c8d |
//! | 8 | 400 | Shogi at `14d+14d`. ivy has given hal more time three times in one turn, 14 days apart |
//! | 9 | 400 | Shogi, which waits for fay, who is on vacation |
//! | 10, 11 | 400 | Annulled. 11 went with all the games of gus, who is banned, and its ratings are still to be mended |
//! | 12 | 400 | cat's challenge to bob on the shogi ladder, which reads ann, bob, cat |
//! | 13 to 15 | 403 | Tournament 1, a finished round robin. The review of 13 is owed |
//! | 16, 17 | 403 | The first round of tournament 2, a Swiss. 17, cat against bob, has just begun |
//! | 18, 19 | 403 | The finished semi-finals of tournament 5, whose final is still to be paired |
//! | 20, 21 | 401 | A race whose board waits in the outbox, and fay's open challenge to a race |
//!
//! Tournament 3 is open, and starts in three days. Tournament 4 was cancelled. ann has study boards 1, of a pasted
//! game, and 2, of game 1. The news of game 19 waits for channel 402.

use saisho_rules::{Game, Move, Outcome, Reason, Side, record};
use saisho_stand_in::{Answer, Channel, Message, User};

use crate::released::{Fixture, Upgraded, command_in, wait_for_picture};
use crate::support::*;

const SIDE_ROOM: Channel = Channel::in_guild(300, 401);
const NEWS: Channel = Channel::in_guild(300, 402);
const ARENA: Channel = Channel::in_guild(300, 403);

const EVERYTHING_9: Fixture = Fixture {
    database: include_bytes!("../fixtures/everything-9.sqlite"),
    posted: include_str!("../fixtures/everything-9.json"),
    other_channels: &[NEWS],
    shift_newer_columns: |shift, days| {
        format!(
            "UPDATE games SET started_at = started_at + {shift};
             UPDATE tournaments SET starts_at = starts_at + {shift};
             UPDATE agenda SET due_at = due_at + {shift};
             UPDATE studies SET touched_at = touched_at + {shift};
             UPDATE players SET preferences = json_replace(preferences,
               '$.away-until', CAST((preferences ->> 'away-until') + {shift} AS TEXT));
             UPDATE results SET day = day + {days};
             UPDATE pair_games SET day = day + {days};"
        )
    },
};

/// The id of each button on a board that rolls or rotates the cube of a game, with that move as it is typed.
fn cube_moves(board: &Message, game: u32) -> Vec<(String, String)> {
    let typed = |id: &str| {
        let command = command_in(id).strip_suffix(&format!(" id:{game}"))?;
        command.strip_prefix("roll ").or((command == "rotate").then_some(command)).map(str::to_owned)
    };
    let buttons = board.buttons().into_iter().filter(|button| !button.disabled);
    buttons.filter_map(|button| Some((button.custom_id.clone(), typed(&button.custom_id)?))).collect()
}

#[track_caller]
fn assert_is_board(answer: &Answer) {
    assert!(!answer.is_private(), "{}", answer.message());
    assert_png(&answer.message().attachments[0].bytes);
}

impl Upgraded {
    /// A game as it stands, read from the record that `player` is given.
    async fn game(&self, player: &User, channel: &Channel, id: u32) -> Game {
        let export = self.slash(player, channel, "export", &[("id", &id.to_string()), ("format", "text")]).await;
        record::import(&record::decode(&export.attachments[0].bytes)).unwrap().game
    }
}

#[tokio::test]
async fn the_waiting_board_tasks_and_news_get_done_unasked() {
    let (upgraded, [ann, bob, cat, _, eve, fay, ..]) = EVERYTHING_9.start().await;
    let Server { discord, bot } = &upgraded.server;
    let is_new = |board: &Message| board.attachments.iter().any(|file| !file.bytes.is_empty());
    let waiting = discord.wait_for_message(&SIDE_ROOM, |it| is_new(it) && !cube_moves(it, 20).is_empty()).await;
    let mover = [&eve, &fay][upgraded.game(&eve, &SIDE_ROOM, 20).await.turn().index()];
    assert_is_board(&discord.press_custom_id(mover, &waiting, &cube_moves(&waiting, 20)[0].0).await);

    // On this cube the computer's random choices can, rarely, keep the turn until the race is over.
    let is_answer =
        |it: &Message| !cube_moves(it, 6).is_empty() || it.content.contains("Game 6** · the check race is over");
    let answered = discord.wait_for_message(&HALL, |it| is_new(it) && is_answer(it)).await;
    assert!(upgraded.game(&cat, &HALL, 6).await.moves().len() > 2);
    if let Some((button, _)) = cube_moves(&answered, 6).first() {
        assert_is_board(&discord.press_custom_id(&cat, &answered, button).await);
    }

    wait_for_picture(discord, &ARENA, &["Review of game 13"]).await;
    let last_round = wait_for_picture(discord, &ARENA, &["Game 22", "Night Cup"]).await;
    assert_eq!(last_round.pinged, [ann.id, bob.id]);
    discord.wait_for_message(&NEWS, |news| news.content.contains("bob") && news.content.contains("eve")).await;

    bot.wait_for_sql("SELECT count(*) = 0 FROM tasks WHERE lane = 'records'").await;
    let ratings = upgraded.slash(&ann, &HALL, "leaderboard", &[("game", "shogi"), ("by", "rating")]).await;
    assert_says(&ratings, "ann");
    assert!(!ratings.content.contains("gus"), "{ratings}");
    let gus_is_rated = "SELECT count(*) FROM ratings JOIN players ON id = player_id WHERE external_id = '207'";
    assert_eq!(bot.sql(gus_is_rated).await, 0);
}

/// Whether a move leaves the opponent no win at once.
fn is_safe(game: &Game, chosen: Move) -> bool {
    let ends_early = |game: &Game| game.outcome().is_some_and(|outcome| outcome.reason() != Some(Reason::Checks));
    let next = after(game, chosen);
    !ends_early(&next) && !next.legal_moves().into_iter().any(|reply| ends_early(&after(&next, reply)))
}

fn after(game: &Game, chosen: Move) -> Game {
    let mut next = game.clone();
    next.play(chosen).unwrap();
    next
}

/// Whether both players together can bring a race from this move to Black's win on checks, by safe moves alone.
fn leads_to_check_win(game: &Game, chosen: Move) -> bool {
    let next = after(game, chosen);
    is_safe(game, chosen)
        && (next.outcome() == Some(Outcome::Win(Side::Black, Reason::Checks))
            || next.legal_moves().into_iter().any(|reply| leads_to_check_win(&next, reply)))
}

#[tokio::test]
async fn a_running_race_is_played_from_its_old_board_to_the_leaderboard() {
    let (upgraded, [ann, bob, ..]) = EVERYTHING_9.start().await;
    let Server { discord, bot } = &upgraded.server;
    let check_wins =
        "SELECT check_wins FROM scores JOIN players ON id = player_id WHERE external_id = '201' AND kind = 'saisho'";
    assert_eq!(bot.sql(check_wins).await, 1);
    assert!(upgraded.press(&ann, "968622081|rotate id:3").await.is_private(), "that board is of an earlier move");
    assert!(upgraded.press_command(&bob, "rotate id:3").await.is_private(), "it is not his turn");

    let mut game = upgraded.game(&ann, &HALL, 3).await;
    assert_eq!(game.moves().len(), 4);
    assert_eq!(bot.sql("SELECT asked_until FROM games WHERE id = 3").await, 5);
    let mut board = discord.wait_for_message(&HALL, |board| !cube_moves(board, 3).is_empty()).await;
    while game.outcome().is_none() {
        let mut offered = cube_moves(&board, 3).into_iter();
        let (id, _) = offered.find(|(_, typed)| leads_to_check_win(&game, game.read_move(typed).unwrap())).unwrap();
        let answer = discord.press_custom_id([&ann, &bob][game.turn().index()], &board, &id).await;
        assert_is_board(&answer);
        (board, game) = (answer.message().clone(), upgraded.game(&ann, &HALL, 3).await);
    }
    assert_eq!(game.outcome(), Some(Outcome::Win(Side::Black, Reason::Checks)));
    assert_eq!(bot.sql(check_wins).await, 2);

    let mut ids = board.buttons().into_iter().map(|button| button.custom_id);
    let to_leaderboard = ids.find(|id| command_in(id).starts_with("leaderboard")).unwrap();
    assert_says(discord.press_custom_id(&bob, &board, &to_leaderboard).await.message(), "**#1** ann · 2 ");
}

#[tokio::test]
async fn the_finished_races_the_one_in_fog_and_the_open_challenge_are_kept() {
    let (upgraded, [ann, bob, cat, _, eve, ..]) = EVERYTHING_9.start().await;
    for (player, id, reason, checks) in [(&ann, 1, Reason::Checks, [8, 7]), (&cat, 2, Reason::Resignation, [4, 3])] {
        let game = upgraded.game(player, &HALL, id).await;
        assert_eq!((game.outcome(), game.checks()), (Some(Outcome::Win(Side::Black, reason)), Some(checks)));
    }
    assert_eq!(upgraded.game(&eve, &HALL, 5).await.moves().len(), 20);
    assert_says(upgraded.press_command(&bob, "review id:1").await.message(), "game 1");

    assert_is_board(&upgraded.press_command(&bob, "rotate id:4").await);
    assert_refused(&upgraded.server.discord.slash(&bob, &HALL, "export", &[("id", 4.into())]).await, "fog");
    upgraded.press_command(&ann, "accept id:21").await;
    let is_first_board = |board: &Message| !cube_moves(board, 21).is_empty();
    upgraded.server.discord.wait_for_message(&SIDE_ROOM, is_first_board).await;
}

#[tokio::test]
async fn tournaments_in_each_state_and_the_ladder_go_on() {
    let (upgraded, [ann, bob, cat, dan, ..]) = EVERYTHING_9.start().await;
    let Server { discord, bot } = &upgraded.server;
    let finished = upgraded.press_command(&bob, "tournament standings id:1").await;
    assert_says(finished.message(), "Finished");
    assert_says(finished.message(), "ann · **2 points**");
    assert_refused(&upgraded.press_command(&cat, "tournament join id:4").await, "Winter Cup");

    let keeps_its_start_and_gains_a_reminder = "
        SELECT count(*) FROM tournaments JOIN tasks ON key IN ('start 3', 'remind 3')
        WHERE tournaments.id = 3 AND usual_start = starts_at AND starts_at - due_at = iif(key = 'start 3', 0, 900000)";
    assert_eq!(bot.sql(keeps_its_start_and_gains_a_reminder).await, 2);
    assert_private(&upgraded.press_command(&cat, "tournament join id:3").await, "You are in");
    upgraded.press_command(&dan, "tournament start id:3").await;
    wait_for_picture(discord, &ARENA, &["Autumn Cup", "move 1"]).await;

    upgraded.slash(&cat, &ARENA, "resign", &[("id", "17")]).await;
    bot.wait_for_sql("SELECT count(game_id) = 2 FROM pairings WHERE tournament_id = 2 AND round = 2").await;

    assert_is_board(&upgraded.press_command(&bob, "move 4f4e id:12").await);
    upgraded.slash(&bob, &HALL, "resign", &[("id", "12")]).await;
    let ladder = upgraded.slash(&ann, &HALL, "ladder show", &[("game", "shogi")]).await;
    ["**#1** ann", "**#2** cat", "**#3** bob"].into_iter().for_each(|rung| assert_says(&ladder, rung));
}

#[tokio::test]
async fn the_bank_the_plan_the_vacation_and_the_studies_go_on() {
    let (upgraded, [ann, _, _, _, _, fay, ..]) = EVERYTHING_9.start().await;
    let bot = &upgraded.server.bot;
    let board = upgraded.slash(&ann, &HALL, "move", &[("move", "2g2f"), ("id", "7")]).await;
    assert_eq!(upgraded.game(&ann, &HALL, 7).await.moves()[3].to_string(), "8c8d");
    // Each began with three days and has gained two. ann gets back the hour for which the bot was down.
    assert_eq!(board.content.matches("4d 23h").count(), 2, "{board}");

    let days_left = "SELECT (deadline / 1000 - unixepoch() + 43200) / 86400 FROM games WHERE id = 9";
    assert_eq!(bot.sql(days_left).await, 10);
    upgraded.press_command(&fay, "vacation days:0").await;
    assert_eq!(bot.sql(days_left).await, 3);

    assert_private(&upgraded.press_command(&ann, "study back board:1 at:5").await, "after move 3 of 4");
    assert_private(&upgraded.press_command(&ann, "study drop 2w board:2 at:1").await, "Study of game 1");
}

#[tokio::test]
async fn the_ban_holds_and_the_annulled_game_can_be_restored() {
    let (upgraded, [_, _, _, dan, _, _, gus, ..]) = EVERYTHING_9.start().await;
    assert_refused(&upgraded.server.discord.slash(&gus, &HALL, "play", &[]).await, "banned");
    let wins = async || upgraded.slash(&dan, &HALL, "leaderboard", &[("game", "shogi"), ("by", "wins")]).await;
    assert_says(&wins().await, "ann · 4 wins");
    upgraded.slash(&dan, &HALL, "admin", &[("restore", "10")]).await;
    assert_says(&wins().await, "ann · 5 wins");
}

#[tokio::test]
async fn the_game_whose_bank_was_given_too_much_time_opens_and_goes_on() {
    let (upgraded, [.., hal, ivy]) = EVERYTHING_9.start().await;
    for player in [&hal, &ivy] {
        assert_says(&upgraded.slash(player, &HALL, "games", &[]).await, "Game 8");
    }
    assert_is_board(&upgraded.press_command(&hal, "move 7g7f id:8").await);
}

#[tokio::test]
async fn every_posted_id_is_still_understood() {
    assert_eq!(EVERYTHING_9.press_everything().await, 1116);
}
