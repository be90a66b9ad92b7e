//! Tournaments, the ladder and the news on Discord.

use saisho_stand_in::{Argument, Channel, Fault, Message, Requests, Route, User};

use crate::support::*;
use crate::tournament::{EVENTS, MISSED_ROUNDS, Venue, play_rounds, play_tournament, reach_the_last_friday_of_winter};

const NEWS: Channel = Channel::in_guild(300, 401);

fn player(number: usize) -> User {
    User::new(210 + number as u64, &format!("p{number}"))
}

impl Venue for Server {
    fn bot(&mut self) -> &mut Bot {
        &mut self.bot
    }

    async fn restart(&mut self) {
        self.crash_and_restart().await;
    }

    async fn say(&self, number: usize, command: &str, options: &[(&str, String)]) {
        let options: Vec<(&str, Argument)> = options.iter().map(|(name, value)| (*name, value.into())).collect();
        self.discord.slash(&player(number), &HALL, command, &options).await;
    }
}

#[tokio::test]
async fn each_format_runs_to_its_podium_through_a_kill_and_a_no_show() {
    for event in EVENTS {
        let mut server = Server::start().await;
        server.discord.slash(&admin(), &NEWS, "admin", &[("news", true.into())]).await;
        play_tournament(&mut server, event).await;
        let podium = server.discord.wait_for_text(&HALL, "is over. Thank you").await;
        assert_says(&podium, &format!("🥇 {}", player(0).mention()));
        assert_png(&podium.attachments[0].bytes);
        let standings = server.discord.press(&player(1), &podium, "Standings").await;
        assert_private(&standings, "Finished");
        assert_png(&standings.message().attachments[0].bytes);
        let results = server.discord.press(&player(1), &podium, "Results as a file").await;
        assert!(results.message().attachments[0].bytes.starts_with(b"number,"));
        server.discord.wait_for_text(&NEWS, "**p0** has won **Cup**").await;
        let links_to_game = |news: &Message| news.content.contains("https://discord.com/channels/300/400/");
        assert!(server.discord.messages(&NEWS).iter().any(links_to_game));
    }
}

#[tokio::test]
async fn the_card_follows_who_joins_and_each_game_gets_a_thread_that_pings_both_players() {
    let server = Server::start().await;
    let discord = &server.discord;
    discord.slash(&admin(), &HALL, "admin", &[("threads", "on".into())]).await;
    let card =
        discord.slash(&player(0), &HALL, "tournament create", &[("format", "knockout".into())]).await.message().clone();
    let shows = async |text: &str| discord.wait_for_edit(&card, |card| card.content.contains(text)).await;
    for number in 0..5 {
        assert_private(&discord.press(&player(number), &card, "Join").await, "You are in");
    }
    discord.slash(&player(2), &HALL, "tournament leave", &[]).await;
    shows("p0, p1, p3, p4.").await;
    discord.press(&player(0), &card, "Start now").await;
    shows("has begun").await;
    assert_eq!(discord.current(&card).unwrap().button_labels(), ["Standings", "Manage"]);

    discord.wait_until("two threads", |discord| discord.threads(&HALL).len() == 2).await;
    let thread = discord.threads(&HALL)[0];
    let board = discord.wait_for_message(&thread, Message::is_whole).await;
    assert_eq!(board.pinged.len(), 2);
    discord.slash(&player(board.pinged[0] as usize - 210), &thread, "resign", &[]).await;
    let line = discord.wait_for_text(&HALL, " beat ").await;
    assert_says(&line, &format!("https://discord.com/channels/300/{}/", thread.id));
}

#[tokio::test]
async fn a_weekly_swiss_is_run_by_its_buttons_across_a_change_of_the_clocks() {
    let mut server = Server::start().await;
    let discord = &server.discord;
    let maker = player(0);
    let zones = discord.autocomplete(&admin(), &HALL, "admin", ("timezone", "berl"), &[]).await;
    discord.slash(&admin(), &HALL, "admin", &[("timezone", zones[0].1.as_str().into())]).await;
    let reading = discord.autocomplete(&maker, &HALL, "tournament create", ("starts", "friday at 7 PM"), &[]).await;
    assert!(reading[0].0.contains("Friday at 19:00, Europe/Berlin"), "{reading:?}");
    let options = [("format", "swiss".into()), ("game", "shogi".into())];
    let card = discord.slash(&maker, &HALL, "tournament create", &options).await.message().clone();
    for number in 0..5 {
        discord.press(&player(number), &card, "Join").await;
    }
    assert_refused(&discord.press(&player(1), &card, "Manage").await, "Only the maker");
    let panel = discord.press(&maker, &card, "Manage").await;
    let panel = discord.type_in(&maker, panel.message(), "Rename", "Friday Cup").await;
    let panel = discord.type_in(&maker, panel.message(), "Set the time", "friday at 7 PM").await;
    let panel = discord.press(&maker, panel.message(), "Repeat weekly").await;
    let panel = discord.select(&maker, panel.message(), "Postpone by 1 hour").await;
    let panel = discord.pick_user(&maker, panel.message(), "Add a player", &player(5)).await;
    assert_private(&panel, "has added p5");
    discord
        .wait_for_edit(&card, |card| card.content.contains("every Friday at 19:00") && card.content.contains("p5"))
        .await;

    server.bot.wait_for_empty_outbox().await;
    // This holds up the channel's own messages, which the boards must not overtake.
    discord.fail(Requests::to(Route::CreateMessage).times(1), Fault::SERVER_ERROR);
    reach_the_last_friday_of_winter(&server.bot).await;
    assert_eq!(discord.wait_for_text(&HALL, "⏰").await.pinged.len(), 6);
    // 30 March 2040, at 17:00 UTC.
    assert_says(&discord.wait_for_text(&HALL, "(tournament 2) is open").await, "<t:2216739600:f>");
    assert_eq!(discord.wait_for_text(&HALL, "Will you play in next week").await.pinged.len(), 6);
    let round = discord.wait_for_text(&HALL, "Round 1 of 3").await;
    assert!(discord.wait_for_text(&HALL, "Round 1 of **Friday Cup**").await.id > round.id);
    assert_private(&discord.press(&player(6), &round, "Join late").await, "this week's Friday Cup");
    play_rounds(&mut server, 1, 5).await;

    let discord = &server.discord;
    assert_private(&discord.press(&player(5), &card, "Join").await, "from round 3");
    let panel = discord.press(&maker, &card, "Manage").await;
    let question = discord.select(&maker, panel.message(), "p4").await;
    assert_private(&discord.press(&maker, question.message(), "Yes, remove").await, "has removed p4");
    server.bot.wait_for_sql("SELECT count(*) = 0 FROM tasks WHERE key = 'direct 1'").await;
    play_rounds(&mut server, 3, 4).await;
    assert_says(&server.discord.wait_for_text(&HALL, "Thank you to all 7 players").await, "🥇");
    assert_eq!(server.bot.sql(MISSED_ROUNDS).await, 3);
}

#[tokio::test]
async fn a_ladder_s_button_starts_a_game() {
    let server = Server::start().await;
    let empty = server.discord.slash(&player(0), &HALL, "ladder show", &[]).await;
    server.discord.press(&player(0), empty.message(), "Join the ladder").await;
    let ladder = server.discord.slash(&player(1), &HALL, "ladder join", &[]).await;
    assert_png(&ladder.message().attachments[0].bytes);
    let board = server.discord.press(&player(1), ladder.message(), "Challenge p0").await;
    assert!(!board.is_private() && board.message().pinged.contains(&player(0).id));
    let again = server.discord.slash(&player(1), &HALL, "ladder challenge", &[("opponent", player(0).into())]).await;
    assert_refused(&again, "already playing");
}
