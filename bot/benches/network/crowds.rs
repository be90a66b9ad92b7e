//! Many players at once. The stand-in fails a scenario in which an answer is late or a rate limit is broken.

use std::time::Duration;

use futures_util::future::join_all;
use saisho_stand_in::{Answer, Channel, Conditions, Fault, Message, Requests, Route, User};
use tokio::time::{Instant, sleep, sleep_until};

use crate::common::*;

const SECOND: Duration = Duration::from_secs(1);

async fn in_100_servers(tables: u64) -> (Server, Vec<Table>) {
    let server = Server::start().await;
    let tables = seat(&server, 0..tables, |number| 300 + number % 100).await;
    (server, tables)
}

/// Each table types a move every `round`, and the tables are spread evenly over it. Each board must ping once.
async fn type_moves(server: &Server, tables: &[Table], moves: u32, round: Duration) -> Vec<Answer> {
    let started = Instant::now();
    let play = async |(place, table): (u32, &Table)| {
        let mut answers = Vec::new();
        for index in 0..moves {
            let due = started + round * index + round * place / tables.len() as u32;
            sleep_until(due).await;
            let interaction = table.typed_move(server, index as usize);
            server.discord.send(&interaction);
            // Sleep first: hundreds of tables polling the stand-in would take a core from the bot.
            sleep_until(due + round * 19 / 20).await;
            let answer = server.discord.answer_to(&interaction).await;
            assert!(answer.message().attachments[0].bytes.starts_with(b"\x89PNG"), "{}", answer.text());
            assert_eq!(answer.message().pinged, [table.players[(index as usize + 1) % 2].id]);
            answers.push(answer);
        }
        answers
    };
    join_all((0..).zip(tables).map(play)).await.into_iter().flatten().collect()
}

fn report(what: &str, answers: &[Answer]) {
    let times = |time: fn(&Answer) -> Duration| spread(answers.iter().map(time).collect());
    println!("  {} {what}: {}", answers.len(), times(|answer| answer.took));
    println!("    the stand-in's own delay: {}", times(|answer| answer.delayed));
    println!("    the rest: {}", times(|answer| answer.took.saturating_sub(answer.delayed)));
}

fn requests(server: &Server, wanted: impl Fn(&saisho_stand_in::Request) -> bool) -> usize {
    server.discord.requests().into_iter().filter(wanted).count()
}

/// From a press to its board, in 20 games at once.
pub async fn presses() {
    let server = Server::start().await;
    let tables = seat(&server, (0..40).step_by(2), |number| 300 + number).await;
    server.discord.set_conditions(Conditions::DISTANT);
    let play = async |table: &Table| {
        let mut board = server.press_moves(table.first_board.clone(), table.players.each_ref(), &table.moves[0]).await;
        let mut answers = Vec::new();
        for (index, notation) in table.moves.iter().enumerate().skip(1).take(30) {
            sleep(SECOND / 2).await;
            let label = if notation == "rotate" { "Rotate".to_owned() } else { format!("Roll {notation}") };
            let answer = server.discord.press(&table.players[index % 2], &board, &label).await;
            board = answer.message().clone();
            assert_says(&board, &format!("move {}", index + 2));
            answers.push(answer);
        }
        answers
    };
    report("presses", &join_all(tables.iter().map(play)).await.concat());
}

pub async fn slow_uploads() {
    let (server, tables) = in_100_servers(1000).await;
    server.discord.set_conditions(Conditions::SLOW_UPLOADS);
    let discord = &server.discord;
    let pick = async |table: &Table| discord.select(&table.players[0], &table.first_board, "Rook").await;
    let learn =
        async |table: &Table| discord.slash(&User::new(table.channel.id, "pupil"), &table.channel, "learn", &[]).await;
    let shogi = || tables.iter().skip(1).step_by(2).take(60);
    let (picks, lessons) = tokio::join!(join_all(shogi().map(pick)), join_all(shogi().map(learn)));
    assert!(picks.iter().chain(&lessons).all(|answer| answer.message().attachments.len() == 1));
    println!("  60 picks of a piece and 60 lessons at once: each answered, with its picture");
    report("moves at 200 a second", &type_moves(&server, &tables, 4, 5 * SECOND).await);
    let twice = requests(&server, |request| matches!(request.route, Route::CreateMessage | Route::FollowUp));
    println!("  boards sent a second time: {twice}; peak memory {}", server.bot.memory("VmHWM"));
}

pub async fn replays() {
    let (server, mut tables) = in_100_servers(21).await;
    let pests = tables.remove(0);
    let discord = &server.discord;
    server.press_moves(pests.first_board.clone(), pests.players.each_ref(), &pests.moves.join(" ")).await;
    discord.set_conditions(Conditions::SLOW_UPLOADS);
    let replay = async |number: u32| {
        sleep(SECOND / 4 * number).await;
        discord.slash(&pests.players[number as usize % 2], &pests.channel, "replay", &[]).await
    };
    let (replays, moves) = tokio::join!(join_all((0..60).map(replay)), type_moves(&server, &tables, 3, 5 * SECOND));
    let drawn = replays.iter().filter(|answer| !answer.is_private()).count();
    println!("  two users asked for 60 replays in 15 s: {drawn} drawn, the rest refused");
    report("moves in other servers, none told \"busy\"", &moves);
}

pub async fn forbidden_channels() {
    for is_announced in [true, false] {
        let (server, tables) = in_100_servers(500).await;
        if is_announced {
            tables.iter().for_each(|table| server.discord.forbid_channel(&table.channel));
        }
        for route in [Route::CreateMessage, Route::EditMessage] {
            server.discord.fail(Requests::to(route), Fault::MISSING_PERMISSIONS);
        }
        server.discord.set_conditions(Conditions::DISTANT);
        let remind = async {
            for _ in 0..6 {
                sleep(10 * SECOND).await;
                server.bot.sql("UPDATE games SET remind_at = 1; UPDATE outbox SET due_at = 0").await;
            }
        };
        let (moves, ()) = tokio::join!(type_moves(&server, &tables, 12, 5 * SECOND), remind);
        let invalid = requests(&server, |request| matches!(request.status, Some(401 | 403 | 429)));
        let how = if is_announced { "that app_permissions shows to be closed" } else { "that refuse without warning" };
        println!("  {} moves and 5 rounds of reminders in 500 channels {how}: {invalid} invalid answers", moves.len());
    }
}

pub async fn reminders() {
    let (server, tables) = in_100_servers(40 + 172).await;
    server.discord.set_conditions(Conditions::DISTANT);
    let deadlines = async || server.bot.sql("SELECT sum(deadline) FROM games WHERE moves = '' AND id <= 30").await;
    let before = deadlines().await;
    let remind = async {
        sleep(3 * SECOND).await;
        server.bot.sql("UPDATE games SET remind_at = 1 WHERE moves = ''").await;
        let began = Instant::now();
        while requests(&server, |request| request.route == Route::CreateMessage && request.status == Some(200)) < 40 {
            sleep(SECOND / 4).await;
        }
        began.elapsed()
    };
    let (moves, reminded) = tokio::join!(type_moves(&server, &tables[40..], 8, 2 * SECOND), remind);
    report("moves at 86 a second", &moves);
    println!(
        "  40 reminders beside them, all sent in {reminded:.1?}; deadlines moved by {} ms",
        deadlines().await - before
    );
}

/// The times from each of five moves of a player's to the strongest computer's answer.
async fn computer_replies(server: &Server, channel: &Channel, player: u64) -> Vec<Duration> {
    let player = User::new(player, "player");
    let discord = &server.discord;
    let options = [("game", "shogi".into()), ("level", 5.into()), ("side", "black".into())];
    let first = discord.slash(&player, channel, "challenge", &options).await;
    let heading = first.text().split_inclusive("** ").next().unwrap().to_owned();
    let mut times = Vec::new();
    for (index, notation) in ["9i9h", "1i1h", "5i5h", "5h5i", "5i5h"].into_iter().enumerate() {
        let began = Instant::now();
        let wanted = format!("move {}", 2 * index + 3);
        discord.slash(&player, channel, "move", &[("move", notation.into())]).await;
        let is_reply = |board: &Message| board.content.starts_with(&heading) && board.content.contains(&wanted);
        discord.wait_for_message(channel, is_reply).await;
        times.push(began.elapsed());
    }
    times
}

pub async fn mass_expiry() {
    let (server, _) = in_100_servers(5000).await;
    server.discord.set_conditions(Conditions::DISTANT);
    server.bot.sql("UPDATE games SET remind_at = NULL, deadline = 1").await;
    let mut times = Vec::new();
    for player in 1..=5 {
        times.extend(computer_replies(&server, &HALL, player).await);
    }
    let left = server.bot.sql("SELECT count(*) FROM outbox").await;
    println!(
        "  5000 games expired, with {left} boards still to send at the end; the computer's replies: {}",
        spread(times)
    );
}

pub async fn computers_in_one_channel() {
    let server = Server::start().await;
    server.discord.set_conditions(Conditions::DISTANT);
    let times = join_all((1..=10).map(|player| computer_replies(&server, &HALL, player))).await.concat();
    println!("  10 games in one channel; the computer's replies: {}", spread(times));
}
