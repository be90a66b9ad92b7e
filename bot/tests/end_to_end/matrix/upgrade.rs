//! An upgrade loses nothing on Matrix. [`crate::upgrade`] says what the fixture holds.

use saisho_stand_in::StandIn;
use serde::Deserialize;
use serde_json::{Value, json};

use super::harness::*;
use crate::released::wait_for_picture;
use crate::support::{assert_board, people};
use crate::upgrade::{EVERYTHING_3, SIDE_ROOM};

/// The ids on the homeserver where the fixture was made, and the messages there that offered moves.
#[derive(Deserialize)]
struct OldRoom {
    room: String,
    ann: String,
    bob: String,
    messages: Vec<Posted>,
}

#[derive(Deserialize)]
struct Posted {
    event_id: String,
    first_line: String,
    #[serde(rename = "saisho.offer")]
    offer: Value,
}

/// The fixture's room, made again on the tests' homeserver. The bot is down until [`Self::start`].
struct Upgraded {
    table: Table,
    discord: StandIn,
    posted: Vec<Posted>,
}

impl Upgraded {
    async fn new() -> Self {
        let discord = EVERYTHING_3.discord_as_it_was().await;
        let mut old = EVERYTHING_3.field::<OldRoom>("matrix");
        // A first run leaves the login and the room in the bot's Matrix store, which the fixture cannot hold.
        let mut table = Table::on(&shared_homeserver(), false, |bot| bot.on_discord(&discord)).await;
        discord.wait_until_ready().await;
        table.bot.kill().await;
        let Table { bot, account, ann, bob, room } = &table;

        let mut renamed =
            vec![(old.room, room.clone()), (old.ann, ann.account.id.clone()), (old.bob, bob.account.id.clone())];
        for posted in &mut old.messages {
            let content = json!({"msgtype": "m.text", "body": posted.first_line, "saisho.offer": posted.offer});
            let new_id = account.send_plainly(room, "m.room.message", content).await;
            renamed.push((std::mem::replace(&mut posted.event_id, new_id.clone()), new_id));
        }

        EVERYTHING_3.copy_database(bot).await;
        let renames = renamed.iter().map(|(old, new)| {
            format!(
                "UPDATE communities SET external_id = '{new}' WHERE external_id = '{old}';
                 UPDATE places SET external_id = '{new}' WHERE external_id = '{old}';
                 UPDATE players SET external_id = '{new}' WHERE external_id = '{old}';
                 UPDATE seats SET board = '{new}' WHERE board = '{old}';
                 UPDATE bookmarks SET key = '{new}' WHERE key = '{old}';
                 UPDATE outbox SET message = replace(message, '{old}', '{new}');"
            )
        });
        bot.sql(&renames.collect::<String>()).await;
        // A sync token means something only to the homeserver that gave it.
        let sync = account.call("GET", "sync", Value::Null).await;
        let token = sync["next_batch"].as_str().unwrap();
        let bookmark =
            format!("UPDATE bookmarks SET value = json_replace(value, '$.token', '{token}') WHERE key = '{room}'");
        bot.sql(&bookmark).await;
        Self { table, discord, posted: old.messages }
    }

    /// Starts the bot, and waits for the boards that were pending, so that the answers to later commands come last.
    async fn start(&mut self) {
        self.table.bot.start();
        self.discord.wait_until_ready().await;
        self.find(&["Game 17", "move 2"]).await;
        self.find(&["Game 21", "move 3"]).await;
    }

    /// Waits for a picture, which no restored message has, with all these phrases.
    async fn find(&self, phrases: &[&str]) -> Value {
        let is_wanted =
            |event: &Value| !event["picture"].is_null() && phrases.iter().all(|phrase| body(event).contains(phrase));
        eventually(&phrases.join(", "), async || self.table.said().await.into_iter().find(is_wanted)).await
    }

    /// The last old message about a `game` or an `exercise`.
    fn old_message(&self, subject: &str, id: i64) -> Value {
        json!({"event_id": self.posted.iter().rfind(|posted| posted.offer[subject] == id).unwrap().event_id})
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_game_of_saisho_is_played_to_its_end_from_a_reaction_sent_during_the_upgrade() {
    let mut upgraded = Upgraded::new().await;
    upgraded.table.bob.react(&upgraded.table.room, &upgraded.old_message("game", 19), "⬆️").await;
    upgraded.start().await;
    let table @ Table { ann, bob, room, .. } = &upgraded.table;
    let board = upgraded.find(&["Game 19", "move 3"]).await;
    assert_pings(&board, ann);
    ann.react(room, &board, "⬅️").await;
    let end = table.hear("ann wins").await;
    assert_pings(&end, bob);
    bob.assert_sees_picture(&end).await;
    // She won game 18 with the same moves, but only a check win can be a repeat.
    table.ask(bob, "!leaderboard by:wins", "ann · 2 wins, 0 check wins · 1 opponent").await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn the_waiting_board_and_the_owed_move_are_posted_and_a_game_with_discord_goes_on() {
    let mut upgraded = Upgraded::new().await;
    let [_, _, cat] = people();
    upgraded.start().await;
    let Upgraded { table: Table { ann, room, .. }, discord, .. } = &upgraded;
    ann.assert_sees_picture(&upgraded.find(&["Game 21", "move 3"]).await).await;
    let waiting = upgraded.find(&["Game 17", "move 2"]).await;
    assert_pings(&waiting, ann);

    ann.react(room, &waiting, "⬆️").await;
    let board = wait_for_picture(discord, &SIDE_ROOM, &["Game 17", "move 3"]).await;
    assert_board(&board, &cat);
    discord.press(&cat, &board, "Roll left").await;
    assert_pings(&upgraded.table.hear("cat wins").await, ann);
    discord.assert_no_violations();
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn old_numbered_choices_the_lesson_the_settings_and_the_invitation_still_work() {
    let mut upgraded = Upgraded::new().await;
    upgraded.start().await;
    let table @ Table { ann, bob, .. } = &upgraded.table;
    ann.reply(&table.room, &upgraded.old_message("game", 19), "!1").await;
    table.hear("not your turn").await;
    ann.reply(&table.room, &upgraded.old_message("game", 20), "!7").await;
    table.hear("Pawn 7g").await;
    bob.reply(&table.room, &upgraded.old_message("exercise", 4), "!1").await;
    table.hear("Right!").await;

    table.ask(bob, "!settings", "Japanese, as in").await;
    table.ask(ann, "!challenge", "5 days").await;
    table.ask(bob, &format!("!join {}", EVERYTHING_3.field::<String>("invitation")), "Game 11").await;
}
