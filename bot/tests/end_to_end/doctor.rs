//! `saisho doctor`, on settings, databases and Discord. Its Matrix checks are tested beside the other Matrix tests.

use std::time::Duration;

use saisho_stand_in::{Fault, Requests, Route, StandIn};

use crate::support::*;

/// Runs `doctor`, and expects these faults in order and no others, each with its remedy. Returns all that it printed.
pub async fn doctor(bot: &Bot, faults: &[[&str; 2]]) -> String {
    let output = tokio::time::timeout(Duration::from_secs(120), bot.command("doctor").output()).await.unwrap().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    let found: Vec<&[&str]> = lines.windows(2).filter(|pair| pair[0].starts_with("FAULT")).collect();
    assert_eq!(found.len(), faults.len(), "{text}");
    for (found, [fault, remedy]) in found.iter().zip(faults) {
        assert!(found[0].contains(fault) && found[1].contains(remedy), "expected {fault:?} and {remedy:?} in\n{text}");
    }
    assert_eq!(output.status.code(), Some(i32::from(!faults.is_empty())), "{text}");
    assert!(!text.contains("hunter2") && !text.contains("not-a-real-token"), "{text}");
    println!("{text}");
    text
}

pub fn assert_untouched(bot: &Bot) {
    assert_eq!(std::fs::read_dir(bot.folder.path()).unwrap().count(), 0);
}

async fn discord_with_a_server() -> StandIn {
    let discord = StandIn::start().await;
    discord.add_channel(&HALL);
    discord
}

#[cfg(unix)]
fn write_env(bot: &Bot, text: &str, mode: u32) {
    let path = bot.folder.path().join(".env");
    std::fs::write(&path, text).unwrap();
    std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode)).unwrap();
}

#[tokio::test]
async fn a_sound_setup_passes_and_nothing_is_created_or_sent() {
    let discord = discord_with_a_server().await;
    let bot = Bot::new().on_discord(&discord).with("RUST_LOG", "saisho=debug");
    assert!(doctor(&bot, &[]).await.contains("in 1 server, 1 with every permission"));
    assert_untouched(&bot);
    assert!(discord.identifies() == 0 && discord.requests().iter().all(|request| request.method == "GET"));
    discord.assert_no_violations();
}

#[tokio::test]
async fn it_is_safe_beside_a_running_bot() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let board = server.begin(&HALL, &ann, &bob, &[]).await;
    assert!(doctor(&server.bot, &[]).await.contains("saisho.db is sound, with 1 game"));
    server.press_moves(board, [&ann, &bob], "*6e").await;
    assert_eq!(server.discord.identifies(), 1);
}

#[tokio::test]
async fn it_names_a_channel_that_refuses_posts_until_one_gets_through() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let blocked = "SELECT count(*) FROM places WHERE blocked_since IS NOT NULL";
    let board = server.begin(&HALL, &ann, &bob, &[]).await;
    server.discord.fail(Requests::all().in_channel(&HALL), Fault::MISSING_PERMISSIONS);
    server.discord.send(&server.discord.prepare_select(&ann, &board, "Drop 6e"));
    server.bot.wait_for_sql(blocked).await;
    let fault = format!("channel {} refused the bot's last post, which holds up 1 game", HALL.id);
    doctor(&server.bot, &[[&fault, "Edit Channel"]]).await;

    server.discord.clear_faults();
    server.discord.slash(&bob, &HALL, "board", &[]).await;
    server.bot.wait_for_sql(&format!("SELECT ({blocked}) = 0")).await;
    doctor(&server.bot, &[]).await;
}

#[tokio::test]
async fn it_reads_a_database_that_is_yet_to_be_migrated() {
    let discord = discord_with_a_server().await;
    let bot = Bot::new().on_discord(&discord);
    std::fs::write(bot.folder.path().join("saisho.db"), include_bytes!("../fixtures/schema-1.sqlite")).unwrap();
    assert!(doctor(&bot, &[]).await.contains("with 8 games; the next start backs it up and migrates it"));
}

#[cfg(unix)]
#[tokio::test]
async fn it_names_every_fault_in_the_settings() {
    let bot = Bot::new();
    write_env(
        &bot,
        "DISCORD_TOKNE=hunter2\nHTTPS_PROXY=hunter2\nMATRIX_USERNAME=bot\nhunter2=x\nRUST_LOG=inof\n",
        0o644,
    );
    let faults = [
        ["can read it", "chmod 600"],
        ["no network", "DISCORD_TOKEN"],
        ["DISCORD_TOKNE", "DISCORD_TOKEN"],
        ["HTTPS_PROXY in .env is ignored", "environment"],
        ["MATRIX_USERNAME", "MATRIX_USER,"],
        ["RUST_LOG", "info"],
    ];
    assert!(!doctor(&bot, &faults).await.contains("HUNTER2"));

    write_env(&bot, "\nDISCORD_TOKEN hunter2\n", 0o600);
    doctor(&bot, &[["line 2", "Correct that line"]]).await;

    let discord = discord_with_a_server().await;
    write_env(&bot, "DATABASE_URL=postgres://hunter2\nMATRIX_PASSWORD=hunter2\nLOG_FORMAT=xml\n", 0o600);
    let faults = [["DATABASE_URL", "Correct"], ["MATRIX_HOMESERVER", "Set it"], ["LOG_FORMAT", "Correct"]];
    let text = doctor(&bot.on_discord(&discord), &faults).await;
    assert!(text.contains("ok     Discord token") && !text.contains("Database"), "{text}");
}

#[tokio::test]
async fn it_goes_on_from_a_bad_database_to_a_bad_token() {
    let discord = discord_with_a_server().await;
    let bot = Bot::new().on_discord(&discord).with("DISCORD_TOKEN", "hunter2");
    let file = bot.folder.path().join("saisho.db");
    let junk = "no database ".repeat(100);
    std::fs::write(&file, &junk).unwrap();
    doctor(&bot, &[["damaged", "Restore a backup"], ["Discord token", "Reset the token"]]).await;
    assert_eq!(std::fs::read_to_string(file).unwrap(), junk);

    let bot = Bot::new().on_discord(&discord).with("DATABASE_URL", "sqlite://no/folder/saisho.db");
    doctor(&bot, &[["cannot be opened", "folder exists"]]).await;
    assert_untouched(&bot);
}

#[tokio::test]
async fn it_finds_what_is_wrong_in_the_developer_portal() {
    let discord = StandIn::start().await;
    discord.set_in_portal("interactions_endpoint_url", "https://example.invalid/hunter2".into());
    discord.use_logins(990);
    let link = "authorize?client_id=100&scope=bot+applications.commands&permissions=309237763072";
    let faults = [["Interactions Endpoint URL", "Clear it"], ["10 of 1000", "24 hours"], ["in no server", link]];
    doctor(&Bot::new().on_discord(&discord), &faults).await;
}

#[tokio::test]
async fn it_names_a_gateway_that_cannot_be_reached() {
    let discord = discord_with_a_server().await;
    discord.refuse_connections(1);
    doctor(&Bot::new().on_discord(&discord), &[["no command would arrive", "WebSockets"]]).await;
}

#[cfg(unix)]
#[tokio::test]
async fn a_named_file_of_settings_takes_the_place_of_the_usual_one() {
    let discord = discord_with_a_server().await;
    let bot = Bot::new();
    write_env(&bot, &format!("discord_token={} # mine\nDISCORD_API_URL={}\n", discord.token(), discord.url()), 0o644);
    std::fs::rename(bot.folder.path().join(".env"), bot.folder.path().join("other.env")).unwrap();
    write_env(&bot, "not read\n", 0o600);
    let run = async |arguments: &[&str]| {
        let output = saisho(bot.folder.path()).args(arguments).output().await.unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    for arguments in [["--env-file", "other.env", "doctor"], ["doctor", "--env-file", "other.env"]] {
        let text = run(&arguments).await;
        assert!(text.contains("chmod 600 other.env") && text.contains("ok     Discord token"), "{text}");
        assert!(text.contains("found 1 fault"), "{text}");
    }
    assert!(run(&["--env-file", "missing.env"]).await.contains("cannot read missing.env"));
}

#[tokio::test]
async fn it_names_missing_permissions_on_every_page_of_servers() {
    let discord = StandIn::start().await;
    (1..=400).for_each(|guild| discord.add_to_guild(guild));
    discord.add_to_guild_without(200, 1 << 14 | 1 << 15);
    discord.add_to_guild_without(400, 1 << 38);
    discord.fail(Requests::to(Route::Guilds).times(1), Fault::RateLimit(Duration::from_millis(200)));
    let faults = [
        ["server-200 (200) does not grant Embed Links, Attach Files", "guild_id=200"],
        ["server-400 (400) does not grant Send Messages in Threads", "guild_id=400"],
    ];
    assert!(doctor(&Bot::new().on_discord(&discord), &faults).await.contains("in 400 servers, 398 with"));
    discord.assert_no_violations();
}

#[tokio::test]
async fn it_gives_up_on_a_silent_discord_and_goes_on_after_an_error() {
    let discord = discord_with_a_server().await;
    let bot = Bot::new().on_discord(&discord);
    discord.fail(Requests::to(Route::GatewayBot), Fault::SERVER_ERROR);
    assert!(doctor(&bot, &[["Discord logins", "Try again"]]).await.contains("in 1 server"));
    discord.fail(Requests::all(), Fault::Silence);
    doctor(&bot, &[["no answer", "connection"]]).await;
}
