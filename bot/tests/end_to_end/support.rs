//! Starts the binary, and the things that tests ask of its answers.

use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use saisho_stand_in::{Answer, Channel, Message, StandIn, User};
use tempfile::TempDir;
use tokio::process::{Child, Command};

pub const HALL: Channel = Channel::in_guild(300, 400);

pub fn people() -> [User; 3] {
    [User::new(201, "ann"), User::new(202, "bob"), User::new(203, "cat")]
}

/// The binary, in `folder` and with none of the developer's own settings, so that it can reach no real network.
pub fn saisho(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_saisho"));
    command.env_clear().env("TMPDIR", folder).current_dir(folder).stdin(Stdio::null()).kill_on_drop(true);
    command
}

/// A bot process, its folder and its settings, which outlive a restart.
pub struct Bot {
    pub folder: TempDir,
    settings: Vec<(String, String)>,
    process: Option<Child>,
}

impl Bot {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), settings: Vec::new(), process: None }
            .with("COMMANDS_PER_MINUTE", "100000")
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.set(name, value);
        self
    }

    /// From the next start on.
    pub fn set(&mut self, name: &str, value: &str) {
        self.settings.push((name.into(), value.into()));
    }

    pub fn on_discord(self, discord: &StandIn) -> Self {
        self.with("DISCORD_API_URL", discord.url()).with("DISCORD_TOKEN", discord.token())
    }

    pub fn start(&mut self) {
        let log = std::fs::File::options().create(true).append(true).open(self.folder.path().join("log")).unwrap();
        self.process = Some(saisho(self.folder.path()).envs(self.settings.clone()).stderr(log).spawn().unwrap());
    }

    /// Another command of the binary, with this bot's folder and settings.
    #[allow(dead_code, reason = "the benchmarks do not use it")]
    pub fn command(&self, name: &str) -> Command {
        let mut command = saisho(self.folder.path());
        command.envs(self.settings.clone()).arg(name);
        command
    }

    /// `kill -9`.
    pub async fn kill(&mut self) {
        self.process.take().unwrap().kill().await.unwrap();
    }

    #[allow(dead_code, reason = "it is for the benchmarks")]
    pub fn memory(&self, field: &str) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process_id())).unwrap_or_default();
        status
            .lines()
            .find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))
            .map_or("unknown", str::trim)
            .to_owned()
    }

    #[allow(dead_code, reason = "it is for the benchmarks")]
    pub fn processor_time(&self) -> Duration {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.process_id())).unwrap();
        // User and system time, in hundredths of a second.
        Duration::from_millis(
            10 * stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum::<u64>(),
        )
    }

    fn process_id(&self) -> u32 {
        self.process.as_ref().unwrap().id().unwrap()
    }

    pub async fn terminate(&mut self) -> ExitStatus {
        let id = self.process_id();
        assert!(Command::new("sh").args(["-c", &format!("kill -TERM {id}")]).status().await.unwrap().success());
        self.exit_status().await
    }

    pub async fn exit_status(&mut self) -> ExitStatus {
        tokio::time::timeout(Duration::from_secs(30), self.process.as_mut().unwrap().wait()).await.unwrap().unwrap()
    }

    /// Runs SQL on the bot's database, which is how these tests let days pass. Returns the first value, or 0.
    pub async fn sql(&self, statements: &str) -> i64 {
        use sqlx::{Connection, Row};
        let mut database =
            sqlx::SqliteConnection::connect(&format!("sqlite://{}/saisho.db", self.folder.path().display()))
                .await
                .unwrap();
        sqlx::raw_sql("PRAGMA wal_autocheckpoint = 0").execute(&mut database).await.unwrap();
        let rows = sqlx::raw_sql(sqlx::AssertSqlSafe(statements)).fetch_all(&mut database).await.unwrap();
        database.close().await.unwrap();
        rows.first().map_or(0, |row| row.get(0))
    }

    pub async fn wait_for_sql(&self, count: &str) {
        let wait = async {
            while self.sql(count).await == 0 {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(60), wait).await.expect(count);
    }

    pub async fn wait_for_empty_outbox(&self) {
        self.wait_for_sql("SELECT count(*) = 0 FROM outbox").await;
    }

    pub async fn wait_for_log(&self, text: &str) {
        let wait = async {
            while !self.log().contains(text) {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(60), wait).await.expect(text);
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("log")).unwrap_or_default()
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The bot's log:\n{}", self.log());
        }
    }
}

/// A bot that is connected to a stand-in for Discord. At the end, Discord must have refused nothing.
pub struct Server {
    pub discord: StandIn,
    pub bot: Bot,
}

impl Server {
    pub async fn start() -> Self {
        Self::start_with(Bot::new()).await
    }

    pub async fn start_with(bot: Bot) -> Self {
        let discord = StandIn::start().await;
        let mut bot = bot.on_discord(&discord);
        bot.start();
        discord.wait_until_ready().await;
        Self { discord, bot }
    }

    pub async fn crash_and_restart(&mut self) {
        self.bot.kill().await;
        self.bot.start();
        self.discord.wait_until_ready().await;
    }

    /// Starts a game and returns its first board.
    pub async fn begin(&self, channel: &Channel, black: &User, white: &User, options: &[(&str, &str)]) -> Message {
        let mut arguments = vec![("opponent", white.into()), ("side", "black".into())];
        arguments.extend(options.iter().map(|&(name, value)| {
            (name, if let Ok(flag) = value.parse::<bool>() { flag.into() } else { value.into() })
        }));
        let challenge = self.discord.slash(black, channel, "challenge", &arguments).await;
        assert!(!challenge.is_private(), "{}", challenge.text());
        assert_eq!(challenge.message().pinged, [white.id]);
        let board = self.discord.press(white, challenge.message(), "Accept").await;
        assert_board(board.message(), black);
        board.message().clone()
    }

    /// Plays cube moves by menu and button, the two players in turn, and returns the last board.
    pub async fn press_moves(&self, mut board: Message, mut players: [&User; 2], moves: &str) -> Message {
        for notation in moves.split_whitespace() {
            let answer = match notation.strip_prefix('*') {
                Some(position) => self.discord.select(players[0], &board, &format!("Drop {position}")).await,
                None if notation == "rotate" => self.discord.press(players[0], &board, "Rotate").await,
                None => self.discord.press(players[0], &board, &format!("Roll {notation}")).await,
            };
            board = answer.message().clone();
            assert_picture(&board);
            players.reverse();
        }
        board
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.discord.assert_no_violations();
            assert!(!self.bot.log().contains("panicked"), "{}", self.bot.log());
        }
    }
}

#[track_caller]
pub fn assert_png(bytes: &[u8]) {
    assert!(bytes.len() < 60_000, "{} bytes", bytes.len());
    assert!(image::load_from_memory_with_format(bytes, image::ImageFormat::Png).unwrap().width() >= 800);
}

#[track_caller]
pub fn assert_picture(message: &Message) {
    let [picture] = &message.attachments[..] else { panic!("not one picture: {message}") };
    assert_png(&picture.bytes);
    assert!(format!("{:?}", picture.alt_text).contains("seat"));
}

/// A public board that pings `next` and nobody else.
#[track_caller]
pub fn assert_board(message: &Message, next: &User) {
    assert_picture(message);
    assert!(message.ephemeral_for.is_none());
    assert_eq!(message.pinged, [next.id], "{message}");
}

#[track_caller]
pub fn assert_says(message: &Message, expected: &str) {
    assert!(message.content.contains(expected), "expected {expected:?} in {message}");
}

#[track_caller]
pub fn assert_private(answer: &Answer, expected: &str) {
    assert_says(answer.message(), expected);
    assert!(answer.is_private());
}

/// A refusal is private, pings nobody and has no picture.
#[track_caller]
pub fn assert_refused(answer: &Answer, expected: &str) {
    assert_private(answer, expected);
    assert!(answer.message().pinged.is_empty() && answer.message().attachments.is_empty(), "{}", answer.message());
}

/// The columns of a row of one of the rules' tables of cases.
pub fn case(table: &str, name: &str) -> Vec<String> {
    let table = std::fs::read_to_string(format!("../rules/tests/cases/{table}.tsv")).unwrap();
    table.lines().find(|row| row.starts_with(&format!("{name}\t"))).unwrap().split('\t').map(String::from).collect()
}
