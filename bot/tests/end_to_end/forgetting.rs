//! After `/forget-me`, the player's name and id are in none of the database's files.

use saisho_stand_in::User;
use sqlx::SqliteConnection;

use crate::support::*;

const NAME: &str = "wilhelmina";
const ID: u64 = 7_311_904_466_125;

/// Whether the name or the id is in any of the files. Another process reads them, since closing a file would release
/// this one's locks on it.
async fn files_name_her(bot: &Bot) -> bool {
    let search = format!("cat saisho.db* | grep -aq -e {NAME} -e {ID}");
    let mut shell = tokio::process::Command::new("sh");
    shell.args(["-c", &search]).current_dir(bot.folder.path()).status().await.unwrap().success()
}

/// A server where the player is in a game, with her name in both the database file and its write-ahead log.
async fn server_that_knows_her() -> (Server, User) {
    let (mut server, [ann, ..]) = Server::with_people().await;
    let her = User::new(ID, NAME);
    let board = server.begin(&HALL, &her, &ann, &[]).await;
    server.crash_and_restart().await;
    server.press_moves(board, [&her, &ann], "*6e left").await;
    server.bot.wait_for_empty_outbox().await;
    assert!(files_name_her(&server.bot).await);
    (server, her)
}

async fn forget(server: &Server, her: &User) {
    let question = server.discord.slash(her, &HALL, "forget-me", &[]).await;
    assert_private(&server.discord.press(her, question.message(), "Yes, forget me").await, "forgotten");
}

/// Another program, such as a backup, in the middle of reading.
async fn begin_reading(bot: &Bot) -> SqliteConnection {
    let mut reader = bot.connect().await;
    sqlx::raw_sql("PRAGMA wal_autocheckpoint = 0; BEGIN; SELECT * FROM members").execute(&mut reader).await.unwrap();
    reader
}

async fn wait_until_gone(bot: &Bot) {
    wait_until("she should go from the files", async || !files_name_her(bot).await).await;
}

#[tokio::test]
async fn she_goes_from_the_files_of_a_bot_that_has_nothing_else_to_do() {
    let (server, her) = server_that_knows_her().await;
    forget(&server, &her).await;
    wait_until_gone(&server.bot).await;
}

#[tokio::test]
async fn she_goes_once_a_long_read_has_ended_even_if_the_bot_was_killed_meanwhile() {
    for is_killed in [false, true] {
        let (mut server, her) = server_that_knows_her().await;
        let mut reader = begin_reading(&server.bot).await;
        forget(&server, &her).await;
        if is_killed {
            server.crash_and_restart().await;
        }
        assert!(files_name_her(&server.bot).await, "the reader still needs the old pages");
        // The reader stays connected, since closing it would empty the write-ahead log without the bot's help.
        sqlx::raw_sql("COMMIT").execute(&mut reader).await.unwrap();
        wait_until_gone(&server.bot).await;
        assert_eq!(server.bot.sql("SELECT integrity_check = 'ok' FROM pragma_integrity_check").await, 1);
    }
}
