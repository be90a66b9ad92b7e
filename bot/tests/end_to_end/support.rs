//! Runs the binary against a stand-in for Discord, and checks its answers.

use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use saisho_stand_in::{Answer, Channel, Message, StandIn, User};
use sqlx::{Connection, Row, SqliteConnection};
use tempfile::TempDir;
use tokio::process::{Child, Command};

pub const HALL: Channel = Channel::in_guild(300, 400);
pub const ATTIC: Channel = Channel::in_guild(300, 402);

pub fn people() -> [User; 3] {
    [User::new(201, "ann"), User::new(202, "bob"), User::new(203, "cat")]
}

pub fn admin() -> User {
    User::new(9, "boss").with_permissions(User::MANAGE_SERVER)
}

/// Polls until `holds` is true, and panics after a minute.
pub async fn wait_until(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let wait = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), wait).await.expect(what);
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

    /// Changes a setting, from the next start on.
    pub fn set(&mut self, name: &str, value: &str) {
        self.settings.push((name.into(), value.into()));
    }

    pub fn on_discord(self, discord: &StandIn) -> Self {
        self.with("DISCORD_API_URL", discord.url()).with("DISCORD_TOKEN", discord.token())
    }

    pub fn started(mut self) -> Self {
        self.start();
        self
    }

    pub fn start(&mut self) {
        let log = std::fs::File::options().create(true).append(true).open(self.folder.path().join("log")).unwrap();
        self.process = Some(saisho(self.folder.path()).envs(self.settings.clone()).stderr(log).spawn().unwrap());
    }

    /// Another command of the binary, with this bot's folder and settings.
    pub fn command(&self, name: &str) -> Command {
        let mut command = saisho(self.folder.path());
        command.envs(self.settings.clone()).arg(name);
        command
    }

    /// `kill -9`.
    pub async fn kill(&mut self) {
        self.process.take().unwrap().kill().await.unwrap();
    }

    /// `kill -9`, and a new start.
    pub async fn restart(&mut self) {
        self.kill().await;
        self.start();
    }

    /// The same with a setting changed.
    pub async fn restart_with(&mut self, name: &str, value: &str) {
        self.set(name, value);
        self.restart().await;
    }

    #[allow(dead_code, reason = "it is for the benchmarks")]
    pub fn memory(&self, field: &str) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process_id())).unwrap_or_default();
        let value = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'));
        value.map_or("unknown", str::trim).to_owned()
    }

    #[allow(dead_code, reason = "it is for the benchmarks")]
    pub fn processor_time(&self) -> Duration {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.process_id())).unwrap();
        // User and system time, in hundredths of a second.
        let ticks = stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap());
        Duration::from_millis(10 * ticks.sum::<u64>())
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

    /// A connection to the bot's database, as another program would open one.
    pub async fn connect(&self) -> SqliteConnection {
        SqliteConnection::connect(&format!("sqlite://{}/saisho.db", self.folder.path().display())).await.unwrap()
    }

    /// Runs SQL on the bot's database, which is how these tests let days pass. Returns the first value, or 0.
    pub async fn sql(&self, statements: &str) -> i64 {
        let mut database = self.connect().await;
        sqlx::raw_sql("PRAGMA wal_autocheckpoint = 0").execute(&mut database).await.unwrap();
        let rows = sqlx::raw_sql(sqlx::AssertSqlSafe(statements)).fetch_all(&mut database).await.unwrap();
        database.close().await.unwrap();
        rows.first().map_or(0, |row| row.get(0))
    }

    pub async fn wait_for_sql(&self, count: &str) {
        wait_until(count, async || self.sql(count).await != 0).await;
    }

    pub async fn wait_for_empty_outbox(&self) {
        self.wait_for_sql("SELECT count(*) = 0 FROM outbox").await;
    }

    pub async fn wait_for_log(&self, text: &str) {
        wait_until(text, async || self.log().contains(text)).await;
    }

    /// The status and body of a page of its HTTP server, whose address is in the log, be that text or JSON.
    pub async fn get(&self, path: &str) -> (u16, String) {
        let log = self.log();
        let in_json =
            |line| Some(serde_json::from_str::<serde_json::Value>(line).ok()?["address"].as_str()?.to_owned());
        let in_text = || Some(log.split_once("address=")?.1.lines().next()?.to_owned());
        let address = log.lines().find_map(in_json).or_else(in_text).unwrap();
        let client = reqwest::Client::builder().no_proxy().build().unwrap();
        let response = client.get(format!("http://{address}/{path}")).send().await.unwrap();
        (response.status().as_u16(), response.text().await.unwrap())
    }

    /// Waits until `/healthz` has this status, with `text` in its body.
    pub async fn wait_for_health(&self, status: u16, text: &str) {
        let is_so = |(found, body): (u16, String)| found == status && body.contains(text);
        wait_until(text, async || is_so(self.get("healthz").await)).await;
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

    pub async fn with_people() -> (Self, [User; 3]) {
        (Self::start().await, people())
    }

    pub async fn start_with(bot: Bot) -> Self {
        Self::start_on(StandIn::start().await, bot).await
    }

    /// Connects `bot` to a stand-in that the test has prepared.
    pub async fn start_on(discord: StandIn, bot: Bot) -> Self {
        let bot = bot.on_discord(&discord).started();
        discord.wait_until_ready().await;
        Self { discord, bot }
    }

    pub async fn crash_and_restart(&mut self) {
        self.bot.restart().await;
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

    /// Starts Saisho Shogi in the hall with ann as Black and bob as White, presses `moves`, and returns the last board.
    pub async fn play(&self, moves: &str) -> Message {
        let [ann, bob, _] = people();
        let first = self.begin(&HALL, &ann, &bob, &[]).await;
        self.press_moves(first, [&ann, &bob], moves).await
    }

    /// Starts such a game, and waits until the challenge has been edited, so that no planned fault is spent on that.
    pub async fn begin_and_settle(&self) -> Message {
        let board = self.play("").await;
        self.bot.wait_for_empty_outbox().await;
        board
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
    assert!(message.text().contains(expected), "expected {expected:?} in {message}");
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

/// The entries of a board's menus, apart from its last one, "More…".
pub fn moves_in_menus(board: &Message) -> Vec<saisho_stand_in::MenuOption> {
    let mut options = board.menu_options();
    let more = options.pop().unwrap().custom_id;
    options.retain(|option| option.custom_id != more);
    options
}
