//! Each limit admits a body that just meets it, and refuses one that is a step over.

use serde_json::{Value, json};

use crate::raw_bot::{COMMANDS, MESSAGES, RawBot, saying};

/// What is limited, its greatest size, and a body of any size.
type Limit = (&'static str, usize, fn(usize) -> Value);

fn letters(count: usize) -> String {
    "歩".repeat(count)
}

fn many(count: usize, make: impl Fn(String) -> Value) -> Value {
    (1..=count).map(|number| make(number.to_string())).collect()
}

fn with(mut object: Value, field: &str, value: impl Into<Value>) -> Value {
    object[field] = value.into();
    object
}

fn button(id: String) -> Value {
    json!({"type": 2, "style": 1, "label": "b", "custom_id": id})
}

fn entry(value: String) -> Value {
    json!({"label": "l", "value": value})
}

fn menu(options: Value) -> Value {
    json!({"type": 3, "custom_id": "menu", "options": options})
}

fn row(components: Value) -> Value {
    json!({"components": [{"type": 1, "components": components}]})
}

fn embed(embed: Value) -> Value {
    json!({"embeds": [embed]})
}

fn command(name: String) -> Value {
    json!({"name": name, "description": "d"})
}

fn option(name: String) -> Value {
    with(command(name), "type", 3)
}

fn taking(options: Value) -> Value {
    json!([with(command("c".into()), "options", options)])
}

fn choosing(choices: Value) -> Value {
    taking(json!([with(option("o".into()), "choices", choices)]))
}

const MESSAGE_LIMITS: &[Limit] = &[
    ("content", 2000, |n| saying(&letters(n))),
    ("nonce", 25, |n| with(saying("x"), "nonce", letters(n))),
    ("named users", 100, |n| with(saying("x"), "allowed_mentions", json!({"users": many(n, Value::from)}))),
    ("rows", 5, |n| json!({"components": many(n, |id| json!({"type": 1, "components": [button(id)]}))})),
    ("buttons", 5, |n| row(many(n, button))),
    ("button label", 80, |n| row(json!([with(button("b".into()), "label", letters(n))]))),
    ("custom_id", 100, |n| row(json!([button(letters(n))]))),
    ("uses of a custom_id", 1, |n| row(many(n, |_| button("same".into())))),
    ("buttons beside a menu", 0, |n| row([menu(many(1, entry)), button("b".into())].into_iter().take(n + 1).collect())),
    ("menu entries", 25, |n| row(json!([menu(many(n, entry))]))),
    ("uses of a menu value", 1, |n| row(json!([menu(many(n, |_| entry("same".into())))]))),
    ("menu value", 100, |n| row(json!([menu(json!([entry(letters(n))]))]))),
    ("menu label", 100, |n| row(json!([menu(json!([with(entry("v".into()), "label", letters(n))]))]))),
    ("menu description", 100, |n| row(json!([menu(json!([with(entry("v".into()), "description", letters(n))]))]))),
    ("placeholder", 150, |n| row(json!([with(menu(many(1, entry)), "placeholder", letters(n))]))),
    ("max_values", 2, |n| row(json!([with(menu(many(2, entry)), "max_values", n)]))),
    ("embeds", 10, |n| json!({"embeds": many(n, |title| json!({"title": title}))})),
    ("embed title", 256, |n| embed(json!({"title": letters(n)}))),
    ("embed description", 4096, |n| embed(json!({"description": letters(n)}))),
    ("embed footer", 2048, |n| embed(json!({"footer": {"text": letters(n)}}))),
    ("embed author", 256, |n| embed(json!({"author": {"name": letters(n)}}))),
    ("embed fields", 25, |n| embed(json!({"fields": many(n, |name| json!({"name": name, "value": "v"}))}))),
    ("field name", 256, |n| embed(json!({"fields": [{"name": letters(n), "value": "v"}]}))),
    ("field value", 1024, |n| embed(json!({"fields": [{"name": "n", "value": letters(n)}]}))),
    ("all embeds", 6000, |n| json!({"embeds": [{"description": letters(3000)}, {"description": letters(n - 3000)}]})),
];

const COMMAND_LIMITS: &[Limit] = &[
    ("commands", 100, |n| many(n, command)),
    ("uses of a name", 1, |n| many(n, |_| command("same".into()))),
    ("name", 32, |n| json!([command(letters(n))])),
    ("translated name", 32, |n| json!([with(command("c".into()), "name_localizations", json!({"ja": letters(n)}))])),
    ("description", 100, |n| json!([with(command("c".into()), "description", letters(n))])),
    ("options", 25, |n| taking(many(n, option))),
    ("choices", 25, |n| choosing(many(n, |name| json!({"name": name, "value": name})))),
    ("choice name", 100, |n| choosing(json!([{"name": letters(n), "value": "v"}]))),
    ("choice value", 100, |n| choosing(json!([{"name": "n", "value": letters(n)}]))),
    ("options of 2000 characters", 3, |n| {
        let choices = many(10, |_| json!({"name": letters(100), "value": letters(100)}));
        taking(many(n, |name| with(option(name), "choices", choices.clone())))
    }),
];

#[tokio::test]
async fn each_limit_is_exact() {
    let bot = RawBot::start().await;
    for (method, path, limits) in [("POST", MESSAGES, MESSAGE_LIMITS), ("PUT", COMMANDS, COMMAND_LIMITS)] {
        for (what, most, body) in limits {
            let before = bot.discord.violations().len();
            assert_eq!(bot.send(method, path, body(*most)).await, (200, 0), "{what} at the limit");
            assert_eq!(bot.send(method, path, body(most + 1)).await, (400, 50035), "{what} over the limit");
            assert_eq!(bot.discord.violations().len(), before + 1, "{what}");
        }
    }
}

#[tokio::test]
async fn malformed_bodies_are_refused() {
    let bot = RawBot::start().await;
    let with_emoji = |name| row(json!([with(button("b".into()), "emoji", json!({"name": name}))]));
    assert_eq!(bot.send("POST", MESSAGES, with_emoji("⬅️")).await, (200, 0));
    assert_eq!(bot.send("POST", MESSAGES, saying("")).await, (400, 50006));
    for body in [
        with_emoji("←"),
        row(json!([])),
        row(json!([button(String::new())])),
        row(json!([menu(json!([]))])),
        with(saying("x"), "allowed_mentions", json!({"parse": ["users"], "users": ["1"]})),
        with(saying("x"), "attachments", json!([{"id": 0}])),
        with(saying("x"), "flags", 64),
    ] {
        assert_eq!(bot.send("POST", MESSAGES, body.clone()).await, (400, 50035), "{body}");
    }
    let subcommand = with(command("s".into()), "type", 1);
    for body in [
        json!([command("Upper".into())]),
        json!([command("two words".into())]),
        json!([{"name": "c"}]),
        taking(json!([option("a".into()), with(option("b".into()), "required", true)])),
        taking(json!([subcommand, option("a".into())])),
        taking(json!([with(subcommand.clone(), "options", json!([subcommand]))])),
        taking(json!([with(
            with(option("a".into()), "autocomplete", true),
            "choices",
            json!([{"name": "n", "value": "v"}])
        )])),
    ] {
        assert_eq!(bot.send("PUT", COMMANDS, body.clone()).await, (400, 50035), "{body}");
    }
}

#[tokio::test]
async fn files_and_alt_text_are_limited() {
    let bot = RawBot::start().await;
    let described = |length| json!({"attachments": [{"id": 0, "description": letters(length)}]});
    assert_eq!(bot.upload("POST", MESSAGES, described(1024), vec![0; 10 << 20]).await, (200, 0));
    assert_eq!(bot.upload("POST", MESSAGES, described(1025), vec![0]).await, (400, 50035));
    assert_eq!(bot.upload("POST", MESSAGES, described(1), vec![0; (10 << 20) + 1]).await, (413, 40005));
}

#[tokio::test]
async fn suggestions_are_limited() {
    let bot = RawBot::start().await;
    bot.send("PUT", COMMANDS, taking(json!([with(option("o".into()), "autocomplete", true)]))).await;
    let typing = bot.discord.prepare_autocomplete(&bot.ann, &crate::raw_bot::CHANNEL, "c", ("o", ""), &[]);
    bot.discord.send(&typing);
    let suggesting = |count| json!({"choices": many(count, |name| json!({"name": name, "value": name}))});
    assert_eq!(bot.answer(&typing, 5, json!({})).await, (400, 50035));
    assert_eq!(bot.answer(&typing, 8, json!({"choices": [{"name": "n", "value": letters(101)}]})).await, (400, 50035));
    assert_eq!(bot.answer(&typing, 8, suggesting(26)).await, (400, 50035));
    assert_eq!(bot.answer(&typing, 8, suggesting(25)).await, (204, 0));
}
