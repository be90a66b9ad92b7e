//! How the chat behaves, and who gets the blame for an error.

use std::time::Duration;

use saisho_stand_in::{Channel, Fault, Message, Requests, Route};
use serde_json::json;

use crate::raw_bot::{CHANNEL, MESSAGES, RawBot, saying, webhook};

#[tokio::test]
async fn an_interaction_takes_one_fitting_answer() {
    let bot = RawBot::start().await;
    let command = bot.command();
    assert_eq!(bot.send("POST", &webhook(&command), saying("early")).await, (404, 10015));
    for callback in [6, 7, 8] {
        assert_eq!(bot.answer(&command, callback, saying("x")).await, (400, 50035));
    }
    assert_eq!(bot.answer(&command, 4, saying("x")).await, (204, 0));
    assert_eq!(bot.answer(&command, 4, saying("x")).await, (400, 40060));
    assert_eq!(bot.discord.violations().len(), 5);
}

#[tokio::test]
async fn an_answer_after_three_seconds_is_too_late() {
    let bot = RawBot::start().await;
    let command = bot.command();
    assert!(bot.discord.try_answer_to(&command).await.is_none());
    assert_eq!(bot.answer(&command, 4, saying("x")).await, (404, 10062));
}

#[tokio::test]
async fn only_new_messages_ping_and_only_whom_they_allow() {
    let bot = RawBot::start().await;
    let everybody = "<@201> <@202> <@&7> @everyone";
    let pings = || (bot.latest().pinged, bot.latest().pinged_roles, bot.latest().pinged_everyone);
    let command = bot.command();
    bot.answer(&command, 5, json!({})).await;
    bot.send("POST", &webhook(&command), saying(everybody)).await;
    assert_eq!(bot.discord.answer_to(&command).await.text(), everybody);
    assert_eq!(pings(), (vec![], vec![], false));
    bot.send("POST", &webhook(&command), saying(everybody)).await;
    assert_eq!(pings(), (vec![202], vec![], false));
    bot.discord.assert_no_violations();

    bot.send("POST", MESSAGES, json!({"content": everybody})).await;
    assert_eq!(pings(), (vec![201, 202], vec![7], true));
    assert_eq!(bot.discord.violations().len(), 1);
}

#[tokio::test]
async fn only_a_live_token_edits_an_ephemeral_message() {
    let bot = RawBot::start().await;
    let command = bot.command();
    bot.answer(&command, 5, json!({"flags": 64})).await;
    let original = format!("{}/messages/@original", webhook(&command));
    assert_eq!(bot.send("PATCH", &original, saying("secret")).await, (200, 0));
    let answer = bot.discord.answer_to(&command).await;
    assert!(answer.is_private() && bot.discord.messages(&CHANNEL).is_empty());
    assert_eq!(bot.send("PATCH", &format!("{MESSAGES}/{}", answer.message().id), saying("x")).await, (404, 10008));
    bot.discord.expire_interaction_tokens();
    assert_eq!(bot.send("PATCH", &original, saying("x")).await, (401, 50027));
}

#[tokio::test]
async fn an_edit_keeps_the_files_that_it_lists() {
    let bot = RawBot::start().await;
    let files = || bot.latest().attachments.iter().map(|file| file.bytes[0]).collect::<Vec<_>>();
    bot.upload("POST", MESSAGES, saying("x"), vec![1]).await;
    let path = format!("{MESSAGES}/{}", bot.latest().id);
    bot.upload("PATCH", &path, json!({}), vec![2]).await;
    assert_eq!(files(), [1, 2]);
    let kept = bot.latest().attachments[1].id.to_string();
    bot.upload("PATCH", &path, json!({"attachments": [{"id": kept}, {"id": 0}]}), vec![3]).await;
    assert_eq!(files(), [2, 3]);
    bot.send("PATCH", &path, json!({"attachments": []})).await;
    assert_eq!((files(), bot.latest().edits), (vec![], 3));
}

#[tokio::test]
async fn a_nonce_makes_a_retry_safe() {
    let bot = RawBot::start().await;
    let mut body = saying("once");
    (body["nonce"], body["enforce_nonce"]) = (json!("n"), json!(true));
    bot.discord.fail(Requests::to(Route::CreateMessage).times(1), Fault::LostReply);
    assert_eq!(bot.send("POST", MESSAGES, body.clone()).await, (502, 0));
    assert_eq!(bot.send("POST", MESSAGES, body).await, (200, 0));
    assert_eq!(bot.discord.messages(&CHANNEL).len(), 1);
}

#[tokio::test]
async fn mishaps_give_discords_errors_and_are_not_violations() {
    let bot = RawBot::start().await;
    let discord = &bot.discord;
    let thread = Channel::thread(&CHANNEL, 401);
    let post = || bot.send("POST", "channels/401/messages", saying("x"));
    discord.add_channel(&thread);
    post().await;
    let path = format!("channels/401/messages/{}", discord.messages(&thread)[0].id);
    let edit = || bot.send("PATCH", &path, saying("y"));

    discord.archive_thread(&thread);
    assert_eq!([edit().await, post().await, edit().await], [(400, 50083), (200, 0), (200, 0)]);
    discord.lock_thread(&thread);
    assert_eq!(post().await, (403, 160005));
    discord.revive_thread(&thread);
    discord.forbid_channel(&CHANNEL);
    assert_eq!(post().await, (403, 50001));
    discord.allow_channel(&CHANNEL);

    discord.fail(Requests::all().in_channel(&thread), Fault::SERVER_ERROR);
    assert_eq!([post().await, bot.send("POST", MESSAGES, saying("x")).await], [(500, 0), (200, 0)]);
    discord.clear_faults();
    discord.fail(Requests::all(), Fault::Silence);
    assert!(tokio::time::timeout(Duration::from_millis(200), post()).await.is_err());
    discord.clear_faults();
    discord.delete_channel(&CHANNEL);
    assert_eq!(post().await, (404, 10003));
    discord.assert_no_violations();
}

#[tokio::test]
async fn retrying_before_retry_after_is_a_violation() {
    let bot = RawBot::start().await;
    let post = || bot.send("POST", MESSAGES, saying("x"));
    let moment = Duration::from_millis(20);
    bot.discord.fail(Requests::all().times(1), Fault::RateLimit(moment));
    assert_eq!(post().await, (429, 0));
    tokio::time::sleep(moment).await;
    assert_eq!(post().await, (200, 0));

    bot.discord.fail(Requests::all().times(1), Fault::RateLimit(Duration::from_secs(60)));
    assert_eq!(post().await, (429, 0));
    bot.discord.assert_no_violations();
    assert_eq!(post().await, (429, 0));
    assert_eq!(bot.discord.violations().len(), 1);
}

#[tokio::test]
#[should_panic(expected = "would not send /board: \"size\" is not among []")]
async fn an_unregistered_option_cannot_be_typed() {
    let bot = RawBot::start().await;
    bot.discord.prepare_slash(&bot.ann, &CHANNEL, "board", &[("size", 9.into())]);
}

#[tokio::test]
async fn a_restored_message_can_be_edited_and_comes_before_new_ones() {
    let bot = RawBot::start().await;
    let old = Message { id: u64::MAX / 4, channel: CHANNEL.id, content: "old".into(), ..Message::default() };
    bot.discord.restore(&CHANNEL, &old);
    assert_eq!(bot.send("PATCH", &format!("{MESSAGES}/{}", old.id), saying("edited")).await, (200, 0));
    bot.send("POST", MESSAGES, saying("new")).await;
    let texts: Vec<String> = bot.discord.messages(&CHANNEL).into_iter().map(|message| message.content).collect();
    assert_eq!(texts, ["edited", "new"]);
}
