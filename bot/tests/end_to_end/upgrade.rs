//! An upgrade loses nothing: the binary takes over a database, and posted buttons, that a released version left.
//!
//! The binary of schema 3 wrote every row of `everything-3.sqlite`, and was killed. `everything-3.json` has what it
//! had posted: each version of a Discord message that had buttons or menus or is a game's latest board, and each
//! Matrix `saisho.offer`. Neither is ever remade. Only SQL that runs before the bot starts may rely on the schema.
//!
//! | games | where | what |
//! | --- | --- | --- |
//! | 1, 3, 5, 7 | channel 400 | ann against bob, finished: Saisho, Bushi, Void Shogi, shogi. 1 and 5 are reviewed, and the review of 7 is owed |
//! | 2, 4, 6, 8 | channel 400 | The same, running. 4 is in fog and has a draw offer; in 8 bob asks for a takeback |
//! | 9 | channel 400 | Saisho, which ann won on checks |
//! | 10, 11 | channel 400 | cat's challenge to bob, and cat's invitation |
//! | 12, 22 | channel 400 | Against the computer, which owes a move in 22 |
//! | 13 | channel 400 | cat may declare an impasse |
//! | 14, 15 | a thread, a direct chat | Just begun |
//! | 16 | channel 401 | Saisho, with its board in the outbox, since Discord was failing |
//! | 17 | channel 401 and Matrix | Saisho, with the board for Matrix in the outbox |
//! | 18, 19, 20, 21 | Matrix | Saisho finished and running, Void Shogi running, and a move that the computer owes |
//!
//! On Discord ann has the daily puzzle open and bob a lesson, and on Matrix bob has another. bob, eve, servers 500
//! and 700 and the room have settings.

use std::collections::HashSet;
use std::time::{SystemTime, UNIX_EPOCH};

use saisho_stand_in::{Answer, Attachment, Channel, Message, StandIn, User};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::support::*;

pub const SIDE_ROOM: Channel = Channel::in_guild(300, 401);
const CLUB: Channel = Channel::in_guild(500, 600);
const JAPANESE_CLUB: Channel = Channel::in_guild(700, 800);

/// A field of `everything-3.json`.
pub fn kept<T: DeserializeOwned>(field: &str) -> T {
    let all: Value = serde_json::from_str(include_str!("../fixtures/everything-3.json")).unwrap();
    T::deserialize(&all[field]).unwrap()
}

/// Gives `bot` a copy of the database, with its times moved so that it was left an hour ago, whatever the year.
pub async fn copy_database(bot: &Bot) {
    const HOUR: i64 = 3_600_000;
    // An earlier database's log would be applied to the copy.
    for leftover in ["saisho.db-wal", "saisho.db-shm"] {
        let _ = std::fs::remove_file(bot.folder.path().join(leftover));
    }
    std::fs::write(bot.folder.path().join("saisho.db"), include_bytes!("../fixtures/everything-3.sqlite")).unwrap();
    let now = i64::try_from(SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis()).unwrap();
    let made_at: i64 = kept("made_at");
    let (shift, days) = (now - HOUR - made_at, now / (24 * HOUR) - made_at / (24 * HOUR));
    bot.sql(&format!(
        "UPDATE games SET created_at = created_at + {shift}, changed_at = changed_at + {shift},
           nudge_at = nudge_at + {shift}, remind_at = remind_at + {shift}, deadline = deadline + {shift};
         UPDATE requests SET handled_at = handled_at + {shift};
         UPDATE outbox SET due_at = due_at + {shift} WHERE due_at > 0;
         UPDATE bookmarks SET value = CAST(value + {shift} AS TEXT) WHERE key IN ('first-run', 'last-reachable');
         UPDATE prompts SET made_at = made_at + {shift};
         UPDATE rated_games SET ended_at = ended_at + {shift};
         UPDATE ratings SET played_at = played_at + {shift};
         UPDATE exercises SET touched_at = touched_at + {shift},
           state = json_replace(state, '$.task.puzzle.day', (state ->> '$.task.puzzle.day') + {days});
         UPDATE daily_puzzles SET day = day + {days};
         UPDATE puzzle_results SET day = day + {days};
         UPDATE opening_scores SET day = day + {days};"
    ))
    .await;
}

/// A message as the released binary posted it on Discord.
#[derive(Deserialize)]
struct Posted {
    id: u64,
    channel: u64,
    server: Option<u64>,
    parent: Option<u64>,
    /// Who it was addressed to, and so may press it. It is ann if it was for anybody.
    user: u64,
    #[serde(default)]
    private: bool,
    file: Option<String>,
    first_line: String,
    components: Vec<Value>,
}

impl Posted {
    fn channel(&self) -> Channel {
        Channel { id: self.channel, guild: self.server, parent: self.parent }
    }

    fn user(&self) -> User {
        let mut everybody = people().into_iter().chain([dan(), eve()]);
        everybody.find(|user| user.id == self.user).unwrap()
    }

    fn message(&self) -> Message {
        let file =
            |name: &String| Attachment { id: self.id, filename: name.clone(), alt_text: None, bytes: Vec::new() };
        Message {
            id: self.id,
            channel: self.channel,
            content: self.first_line.clone(),
            ephemeral_for: self.private.then_some(self.user),
            components: self.components.clone(),
            attachments: self.file.iter().map(file).collect(),
            ..Message::default()
        }
    }

    /// The id of each button, and the value of each menu entry with the id of its menu.
    fn actions(&self) -> Vec<(String, Option<String>)> {
        let message = self.message();
        let buttons = message.buttons().into_iter().map(|button| (button.custom_id, None));
        buttons.chain(message.menu_options().into_iter().map(|entry| (entry.value, Some(entry.custom_id)))).collect()
    }
}

fn dan() -> User {
    User::new(204, "dan").with_permissions(User::MANAGE_SERVER)
}

fn eve() -> User {
    User::new(205, "eve")
}

/// A stand-in with the channels and messages that the released binary left.
pub async fn discord_as_it_was() -> StandIn {
    let discord = StandIn::start().await;
    // A server that READY does not list would count as having removed the bot.
    for channel in [CLUB, JAPANESE_CLUB] {
        discord.add_channel(&channel);
    }
    for posted in kept::<Vec<Posted>>("discord") {
        discord.restore(&posted.channel(), &posted.message());
    }
    discord
}

/// Waits for a message with all these phrases, whose picture the running bot drew.
pub async fn wait_for_picture(discord: &StandIn, channel: &Channel, phrases: &[&str]) -> Message {
    let is_new = |message: &Message| message.attachments.iter().any(|file| !file.bytes.is_empty());
    let is_wanted = |message: &Message| phrases.iter().all(|phrase| message.content.contains(phrase));
    discord.wait_for_message(channel, |message| is_new(message) && is_wanted(message)).await
}

struct Upgraded {
    server: Server,
    posted: Vec<Posted>,
}

impl Upgraded {
    async fn start() -> Self {
        Self::start_with(Bot::new()).await
    }

    async fn start_with(bot: Bot) -> Self {
        let discord = discord_as_it_was().await;
        let mut bot = bot.on_discord(&discord);
        copy_database(&bot).await;
        bot.start();
        discord.wait_until_ready().await;
        Self { server: Server { discord, bot }, posted: kept("discord") }
    }

    /// Presses the button, or chooses the menu entry, that was last posted with this id.
    async fn press(&self, user: &User, id: &str) -> Answer {
        let find = |posted: &Posted| Some((posted.message(), posted.actions().into_iter().find(|(it, _)| it == id)?.1));
        let mut visible = self.posted.iter().rev().filter(|posted| !posted.private || posted.user == user.id);
        let (message, menu) = visible.find_map(find).unwrap_or_else(|| panic!("{id} was never posted"));
        let discord = &self.server.discord;
        let press = match menu {
            Some(menu) => discord.prepare_component(user, &message, &menu, &[id]),
            None => discord.prepare_component(user, &message, id, &[]),
        };
        discord.send(&press);
        discord.answer_to(&press).await
    }

    /// Presses each id in turn, and holds that the answer has its phrase.
    async fn assert_presses(&self, script: &[(&User, &str, &str)]) {
        for (user, id, expected) in script {
            let answer = self.press(user, id).await;
            assert!(answer.text().contains(expected), "{id}: expected {expected:?} in {}", answer.message());
        }
    }

    async fn slash(&self, user: &User, channel: &Channel, name: &str, options: &[(&str, &str)]) -> Message {
        let options: Vec<_> = options.iter().map(|&(name, value)| (name, value.into())).collect();
        self.server.discord.slash(user, channel, name, &options).await.message().clone()
    }
}

#[tokio::test]
async fn the_waiting_board_the_owed_move_and_the_owed_review_are_posted_unasked() {
    let upgraded = Upgraded::start().await;
    let discord = &upgraded.server.discord;
    let waiting = wait_for_picture(discord, &SIDE_ROOM, &["Game 16", "move 2"]).await;
    assert_board(&waiting, &dan());
    assert_says(discord.press(&dan(), &waiting, "Roll left").await.message(), "move 3");
    assert_picture(&wait_for_picture(discord, &HALL, &["Game 22", "move 3"]).await);
    assert_png(&wait_for_picture(discord, &HALL, &["Review of game 7"]).await.attachments[0].bytes);
}

#[tokio::test]
async fn a_game_of_saisho_is_played_to_its_end_from_an_old_board() {
    let (upgraded, [ann, bob, _]) = (Upgraded::start().await, people());
    let discord = &upgraded.server.discord;
    assert_refused(&upgraded.press(&ann, "0|drop 6e id:2").await, "earlier position");
    assert_refused(&upgraded.press(&ann, "1|roll front id:2").await, "not your turn");
    let board = upgraded.press(&bob, "1|roll front id:2").await;
    assert_board(board.message(), &ann);
    let takes_old_moves = |message: &Message| message.buttons().iter().any(|it| it.custom_id == "1|roll front id:2");
    discord.wait_until("the old board to be retired", |it| !it.messages(&HALL).iter().any(takes_old_moves)).await;

    let end = discord.press(&ann, board.message(), "Roll left").await;
    assert_board(end.message(), &bob);
    assert_says(end.message(), "ann wins");

    for period in ["all", "week"] {
        let leaderboard = upgraded.slash(&bob, &HALL, "leaderboard", &[("by", "mates"), ("period", period)]).await;
        assert_says(&leaderboard, "ann · 2 checkmates · 1 opponent");
    }
}

#[tokio::test]
async fn every_posted_id_is_still_understood() {
    let bot = Bot::new().with("HTTP_LISTEN", "127.0.0.1:0").with("LOG_FORMAT", "json");
    let upgraded = Upgraded::start_with(bot).await;
    let address_in = |line: &str| Some(serde_json::from_str::<Value>(line).ok()?["address"].as_str()?.to_owned());
    let url = format!("http://{}/metrics", upgraded.server.bot.log().lines().find_map(address_in).unwrap());
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    // The counters tell a misreading from a refusal, however either is worded.
    let has_misread = async || {
        let metrics = client.get(&url).send().await.unwrap().text().await.unwrap();
        metrics.contains(r#"command="unreadable""#) || metrics.contains(r#"cause="database""#)
    };

    let mut pressed = HashSet::new();
    for posted in &upgraded.posted {
        for (id, _) in posted.actions().into_iter().filter(|(id, _)| pressed.insert(id.clone())) {
            let answer = upgraded.press(&posted.user(), &id).await;
            assert!(!has_misread().await, "{id}: {}", answer.message());
        }
    }
    assert_eq!(pressed.len(), 805);

    let (discord, posted) = (&upgraded.server.discord, &upgraded.posted[0]);
    discord.press_custom_id(&posted.user(), &posted.message(), "|board nonsense:1").await;
    assert!(has_misread().await, "this test can no longer see a misreading");
}

#[tokio::test]
async fn the_other_running_games_go_on_from_their_buttons_and_menus() {
    let (upgraded, [ann, bob, cat]) = (Upgraded::start().await, people());
    let discord = &upgraded.server.discord;
    let in_fog = upgraded.press(&ann, "2|roll right id:4").await;
    assert_board(in_fog.message(), &bob);
    assert_says(in_fog.message(), "move 4");
    upgraded
        .assert_presses(&[
            (&bob, "2|accept id:4 offer:draw", "no longer open"),
            (&ann, "|games", "Game 2"),
            (&ann, "|board id:2", "move 2"),
            (&ann, "|rules game:void", "Void Shogi"),
            (&ann, "|help topic:playing", "/roll left"),
            (&bob, "|view id:6", "White"),
            (&ann, "2|pick 8h id:6", "Bishop 8h"),
            (&ann, "2|move 8h2b+ id:6", "Bishop on 2b"),
            (&bob, "|resign id:6", "Resign game 6"),
            (&bob, "|resign id:6 confirm:yes", "ann wins"),
            (&cat, "0|declare id:13", "cat wins"),
            (&cat, "0|drop 1s id:14", "move 2"),
            (&bob, "0|drop 6e id:15", "Game 15"),
            (&ann, "|hint id:12", "Hint"),
            (&ann, "2|rotate id:12", "Game 12"),
        ])
        .await;
    wait_for_picture(discord, &HALL, &["Game 12", "move 5"]).await;
    let fogged_export = discord.slash(&ann, &HALL, "export", &[("id", 4.into())]).await;
    assert_refused(&fogged_export, "fog");
}

#[tokio::test]
async fn offers_the_challenge_and_the_invitation_can_be_accepted() {
    let (upgraded, [ann, bob, cat]) = (Upgraded::start().await, people());
    upgraded
        .assert_presses(&[
            (&bob, "2|accept id:4 offer:draw", "draw by agreement"),
            (&ann, "2|accept id:8 offer:takeback", "move 2"),
        ])
        .await;
    let accepted = upgraded.press(&bob, "|accept id:10").await;
    assert_board(accepted.message(), &cat);
    assert_says(accepted.message(), "Bushi");

    assert_says(&upgraded.slash(&ann, &HALL, "join", &[("code", &kept::<String>("invitation"))]).await, "Game 11");
    assert_board(&wait_for_picture(&upgraded.server.discord, &HALL, &["Game 11", "move 1"]).await, &cat);
}

#[tokio::test]
async fn offers_and_challenges_can_be_declined_and_made_from_old_buttons() {
    let (upgraded, [ann, bob, cat]) = (Upgraded::start().await, people());
    upgraded
        .assert_presses(&[
            (&bob, "2|decline id:4 offer:draw", "declined"),
            (&ann, "2|decline id:8 offer:takeback", "declined"),
            (&bob, "|decline id:10", "declined"),
            (&cat, "|decline id:11", "withdrew"),
            (&ann, "|draw id:8", "offers a draw"),
            (&bob, "2|takeback id:6", "take back"),
            (&bob, "|rematch id:5", "game 23"),
            (&bob, "|challenge game:saisho cube:shuffled length:20 after:1", "20 moves"),
        ])
        .await;
}

#[tokio::test]
async fn results_ratings_and_reviews_are_kept() {
    let (upgraded, [ann, bob, _]) = (Upgraded::start().await, people());
    upgraded
        .assert_presses(&[
            (&ann, "|leaderboard game:saisho", "ann · 2 wins, 1 check win"),
            (&ann, "|leaderboard game:bushi", "bob · 1 win"),
            (&ann, "|leaderboard game:shogi", "ann · 1 win"),
            (&bob, "|review id:1", "Review of game 1"),
            (&bob, "|review id:5", "Review of game 5"),
            (&bob, "|review id:5 page:1", "Pawn 2g to 2f"),
            (&bob, "|replay id:1 page:1", "Game 1"),
            (&bob, "|cube id:1", "Tn-Fs-Lw-Rw-Fe-Rs"),
            (&ann, "|export id:7 format:kif", "KIF"),
        ])
        .await;
    assert!(upgraded.press(&bob, "|replay id:3").await.message().attachments[0].bytes.starts_with(b"GIF89a"));
    let record = upgraded.press(&bob, "|export id:1").await;
    assert!(String::from_utf8_lossy(&record.message().attachments[0].bytes).contains("*2w"));
    assert_says(&upgraded.slash(&ann, &HALL, "profile", &[]).await, "1662");

    // A second win builds on the stored rating, deviation and volatility.
    assert_says(upgraded.press(&bob, "|resign id:6 confirm:yes").await.message(), "ann 1720");
    assert_says(&upgraded.slash(&bob, &HALL, "leaderboard", &[("game", "void"), ("by", "rating")]).await, "ann · 1720");
}

#[tokio::test]
async fn the_settings_of_players_and_servers_are_kept() {
    let (upgraded, [ann, bob, _]) = (Upgraded::start().await, people());
    let settings = upgraded.press(&bob, "|settings").await;
    assert_says(settings.message(), "**international**");
    assert_says(settings.message(), "**USI**");
    upgraded.assert_presses(&[(&bob, "|settings pieces:kanji", "**kanji**")]).await;
    let unwanted = upgraded.server.discord.slash(&ann, &HALL, "challenge", &[("opponent", eve().into())]).await;
    assert_refused(&unwanted, "not taking challenges");
    upgraded.assert_presses(&[(&eve(), "|forget-me confirm:yes", "forgotten")]).await;

    let challenge = upgraded.slash(&ann, &CLUB, "challenge", &[]).await;
    assert_says(&challenge, "Bushi");
    assert_says(&challenge, "2 days");
    assert_says(&upgraded.slash(&bob, &CLUB, "accept", &[]).await, "thread");
    assert_says(&upgraded.slash(&ann, &Channel::in_guild(500, 601), "challenge", &[]).await, "<#600>");
    assert_says(&upgraded.slash(&ann, &JAPANESE_CLUB, "challenge", &[]).await, "最小将棋");
}

#[tokio::test]
async fn the_open_puzzle_and_the_open_lesson_go_on() {
    let (upgraded, [ann, bob, _]) = (Upgraded::start().await, people());
    upgraded
        .assert_presses(&[
            (&bob, "1|next exercise:3", "earlier position"),
            (&bob, "2|roll front exercise:3", "✅"),
            (&bob, "|solution exercise:1", "not open"),
            (&bob, "|puzzle game:bushi grade:easy", "Bushi"),
            (&bob, "|learn game:void", "lesson"),
            (&ann, "0|rotate exercise:2", "Checkmate in 4"),
            (&ann, "|solution exercise:2", "White: Rotate\nBlack: Roll front"),
        ])
        .await;
}
