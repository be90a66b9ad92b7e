//! `saisho rooms` on Discord. Its Matrix side is tested beside the other Matrix tests.

use saisho_stand_in::Route;

use crate::support::*;

/// What `saisho rooms` prints, with single spaces, or else its error.
pub async fn rooms(bot: &Bot, arguments: &[&str]) -> Result<Vec<String>, String> {
    let output = bot.command("rooms").args(arguments).output().await.unwrap();
    let lines = str::from_utf8(&output.stdout).unwrap().lines();
    let lines = lines.map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect();
    if output.status.success() { Ok(lines) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

#[tokio::test]
async fn it_lists_servers_with_their_games_and_leaves_one_beside_a_running_bot() {
    let server = Server::start().await;
    server.discord.add_to_guild(299);
    server.play("*2w front left").await;
    server.play("").await;
    let header = "network id running finished name";
    let listed = rooms(&server.bot, &[]).await.unwrap();
    assert_eq!(listed, [header, "discord 300 1 1 server-300", "discord 299 0 0 server-299"]);

    for unknown in ["301", "0", "server-300", "!room:example.org"] {
        assert!(rooms(&server.bot, &["leave", unknown]).await.unwrap_err().contains("in no server or room"));
    }
    assert_eq!(server.discord.count(Route::LeaveGuild), 0);
    assert!(rooms(&server.bot, &["leave", "300"]).await.unwrap()[0].starts_with("Left 300, with 1 game running."));
    server.bot.wait_for_sql("SELECT count(removed_at) FROM communities").await;
    assert_eq!(rooms(&server.bot, &[]).await.unwrap(), [header, "discord 299 0 0 server-299"]);
    assert_eq!(server.discord.identifies(), 1);
}

#[tokio::test]
async fn it_says_when_no_network_is_set() {
    assert!(rooms(&Bot::new(), &[]).await.unwrap_err().contains("no network is configured"));
}
