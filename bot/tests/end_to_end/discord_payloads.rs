//! The bot plays on whatever Discord puts in the fields that it has no use for.

use rand::prelude::*;
use saisho_stand_in::{Argument, StandIn};
use serde_json::{Value, json};

use crate::support::*;

/// The paths that the bot reads in each event, with all that is below them. `*` is any index or id.
fn used_in(event: &str) -> Vec<String> {
    let below =
        |parent: &str, fields: &str| fields.split(' ').map(|field| format!("{parent}/{field} ")).collect::<String>();
    let user = "id username global_name bot";
    let option = "name type value focused";
    let channel = "id flags permission_overwrites/*/id permission_overwrites/*/allow permission_overwrites/*/deny";
    let paths = match event {
        "READY" => "session_id resume_gateway_url application/id guilds/*/id guilds/*/unavailable".to_owned(),
        "GUILD_CREATE" => below("channels/*", channel) + "id unavailable owner_id roles/*/id roles/*/permissions",
        "CHANNEL_CREATE" => format!("guild_id {channel}"),
        "INTERACTION_CREATE" => [
            "id application_id type token locale guild_id channel_id app_permissions context authorizing_integration_owners ".to_owned(),
            below("channel", "id type parent_id"),
            below("member", "nick roles permissions"),
            below("member/user", user),
            below("message", "id flags components attachments/*/id"),
            below("data", "name target_id custom_id values components/*/component/value"),
            below("data/options/*", option),
            below("data/options/*/options/*", option),
            below("data/resolved/users/*", user),
            below("data/resolved", "members/*/nick members/*/roles attachments/*/url attachments/*/size"),
        ]
        .concat(),
        other => panic!("this test should know what the bot reads in {other}"),
    };
    paths.split_whitespace().map(str::to_owned).collect()
}

#[derive(Clone, Copy)]
enum Damage {
    Null,
    Drop,
    Retype,
}

/// Damages the unused fields in `value`. Where `choose` gives `None` for an object, it goes on to that one's fields.
fn spoil(value: &mut Value, path: &str, used: &[String], choose: &mut impl FnMut(&Value) -> Option<Damage>) -> usize {
    let below = |key: &str| format!("{path}{}/", if key.parse::<u64>().is_ok() { "*" } else { key });
    let mut spoilt = 0;
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| spoilt += spoil(item, &below("0"), used, choose)),
        Value::Object(fields) => fields.retain(|key, field| {
            let path = below(key);
            if used.iter().any(|used| format!("{used}/") == path) {
                return true;
            }
            let holds_used = used.iter().any(|used| used.starts_with(&path));
            let damage = if holds_used { None } else { choose(field) };
            spoilt += if damage.is_some() { 1 } else { spoil(field, &path, used, choose) };
            match damage {
                Some(Damage::Drop) => return false,
                Some(Damage::Null) => *field = Value::Null,
                Some(Damage::Retype) => *field = if field.is_string() { json!([-1.5]) } else { json!("odd") },
                None => {}
            }
            true
        }),
        _ => {}
    }
    spoilt
}

/// Uses every kind of interaction: commands with each type of option, a button, a menu, a text box and autocomplete.
async fn play_with(mut choose: impl FnMut(&Value) -> Option<Damage> + Send + 'static) {
    let discord = StandIn::start().await;
    discord.add_channel(&HALL);
    discord.tamper_with_events(move |event, data| {
        assert!(spoil(data, "", &used_in(event), &mut choose) > 0, "{event} should have unused fields");
    });
    let server = Server::start_on(discord, Bot::new()).await;
    let discord = &server.discord;
    let [ann, bob, _] = people();
    server.play("*2w front").await;
    assert_says(discord.slash(&ann, &HALL, "roll left", &[]).await.message(), "ann wins");

    let board = server.begin(&ATTIC, &ann, &bob, &[("game", "shogi")]).await;
    assert_eq!(discord.autocomplete(&ann, &ATTIC, "move", ("move", "7g7f"), &[]).await[0].1, "7g7f");
    assert_board(discord.type_in(&ann, &board, "Type a move", "7g7f").await.message(), &bob);
    let file = Argument::File("game.ki2".into(), "▲２六歩 △８四歩".into());
    assert_private(&discord.slash(&people()[2], &HALL, "analyse", &[("file", file)]).await, "2: P-8d");
    assert!(!server.bot.log().contains("cannot be read"), "{}", server.bot.log());
}

#[tokio::test]
async fn each_unused_field_may_be_null_or_missing_or_of_another_type() {
    for damage in [Damage::Null, Damage::Drop, Damage::Retype] {
        play_with(move |field| (!field.is_object()).then_some(damage)).await;
    }
}

#[tokio::test]
async fn so_may_any_mix_of_them_and_whole_objects_too() {
    for seed in 0..3 {
        let mut rng = StdRng::seed_from_u64(seed);
        play_with(move |field| {
            let damage = [Damage::Null, Damage::Drop, Damage::Retype].choose(&mut rng).copied();
            damage.filter(|_| !field.is_object() || rng.random())
        })
        .await;
    }
}

#[tokio::test]
async fn an_unreadable_autocomplete_gets_no_suggestions_and_no_message() {
    let (server, [ann, ..]) = Server::with_people().await;
    let mut typing = server.discord.prepare_autocomplete(&ann, &HALL, "move", ("move", "7"), &[]);
    typing.payload["data"] = json!(7);
    server.discord.send(&typing);
    let answer = server.discord.answer_to(&typing).await;
    assert_eq!((answer.callback_type, answer.choices.len()), (8, 0));
}
