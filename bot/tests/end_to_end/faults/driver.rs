//! Starts the bot, lets the players play while Discord fails, kills it, and starts it again.
//!
//! A "life" is one run of the process. On a slow machine each life does less, and the test takes more of them.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use rand::prelude::*;
use saisho_rules::GameKind;
use saisho_stand_in::{Conditions, Disconnect, Fault, Request, Requests, Route, StandIn};
use tempfile::TempDir;
use tokio::time::sleep;

use super::audit::Evidence;
use super::players::{CHANNELS, Players};
use super::scripts::Scripts;
use super::shown::Board;
use super::stored::{Database, FIRST_ID, StoredGame};
use super::{Tally, tournaments};
use crate::support::Bot;

/// The faults to inject, each with the status that the stand-in records for it and a name for the report.
const FAULTS: [(Fault, Option<u16>, &str); 5] = [
    (Fault::RateLimit(Duration::from_millis(200)), Some(429), "429"),
    (Fault::SERVER_ERROR, Some(500), "500"),
    (Fault::MISSING_PERMISSIONS, Some(403), "403"),
    (Fault::Silence, None, "silence"),
    (Fault::LostReply, Some(502), "502 after taking effect"),
];
/// The routes that may fail. The gateway's is not one, since the bot exits if that is refused.
const ROUTES: [Route; 5] =
    [Route::Callback, Route::EditReply, Route::FollowUp, Route::CreateMessage, Route::EditMessage];
const DISCONNECTS: [Disconnect; 4] = [
    Disconnect::Abrupt,
    Disconnect::Reconnect,
    Disconnect::Close(4000),
    Disconnect::InvalidSession { resumable: false },
];
/// The longest run between kills. Without a limit, every player might wait for a board whose request hangs.
const LONGEST_LIFE: Duration = Duration::from_secs(3);
const MOST_EXTRA_KILLS: u64 = 200;
const PATIENCE: Duration = Duration::from_secs(180);
/// Lets the back-off of every waiting message pass, which after a 403 is half a minute or more.
const SKIP_BACK_OFF: &str = "UPDATE outbox SET due_at = 0 WHERE due_at > 0";

pub struct Driver {
    discord: StandIn,
    bot: Bot,
    chance: StdRng,
    players: Players,
    scripts: Scripts,
    /// How many times longer everything takes than on loopback.
    slowness: u32,
    forbidden_channels: BTreeSet<u64>,
    pub tally: Tally,
}

impl Driver {
    pub async fn new(seed: u64, is_slow: bool) -> Self {
        let discord = StandIn::start().await;
        let mut chance = StdRng::seed_from_u64(seed);
        let bot = Bot::new().on_discord(&discord);
        let players = Players::new(StdRng::from_rng(&mut chance));
        let scripts = Scripts::new(StdRng::from_rng(&mut chance));
        discord.set_conditions(if is_slow { Conditions::SLOW_UPLOADS } else { Conditions::LOOPBACK });
        let slowness = if is_slow { 4 } else { 1 };
        Self {
            discord,
            bot,
            chance,
            players,
            scripts,
            slowness,
            forbidden_channels: BTreeSet::new(),
            tally: Tally::default(),
        }
    }

    /// Kills the bot `kills` times, and more if by then something that the audit checks has not happened.
    pub async fn run(&mut self, kills: u64) -> Evidence {
        for life in 1.. {
            self.start().await;
            self.play().await;
            self.bot.kill().await;
            let games = self.check_after_kill().await;
            if life >= kills {
                let Some(missing) = self.still_missing(&games) else { break };
                assert!(life < kills + MOST_EXTRA_KILLS, "after {life} kills there has been no {missing}");
            }
        }
        self.start().await;
        self.settle().await;
        self.bot.kill().await;
        self.gather_evidence().await
    }

    async fn start(&mut self) {
        self.discord.clear_faults();
        self.discord.start_new_day();
        CHANNELS.iter().for_each(|channel| self.discord.allow_channel(channel));
        let sessions = self.discord.identifies();
        self.bot.start();
        let is_ready = |discord: &StandIn| discord.identifies() > sessions && !discord.commands().is_empty();
        self.discord.wait_until("the bot to connect", is_ready).await;
    }

    /// Plays for a while, and returns just after somebody has acted, so that the kill interrupts some work.
    async fn play(&mut self) {
        // Clocks are judged a second after the start, so some lives end before that, some during it and some after.
        let began = Instant::now();
        let span = self.slowness * Duration::from_millis(self.chance.random_range(100..1500));
        // On a busy machine, time alone would end most lives before their first picture was drawn.
        let mut quota: usize = self.chance.random_range(3..25);
        let mut database = Database::open(self.bot.folder.path()).await;
        database.finds(SKIP_BACK_OFF).await;
        loop {
            let acted = self.players.act(&self.discord, &mut database, &mut self.tally).await
                + self.scripts.act(&self.discord, &mut database, &mut self.tally).await;
            for _ in 0..acted {
                self.make_trouble(&mut database).await;
            }
            quota = quota.saturating_sub(acted);
            if acted > 0 && quota == 0 && began.elapsed() > span || began.elapsed() > self.slowness * LONGEST_LIFE {
                break;
            }
            sleep(Duration::from_millis(10)).await;
        }
        // An open connection would keep SQLite's WAL index alive, and the next start would skip crash recovery.
        database.close().await;
        sleep(Duration::from_millis(self.chance.random_range(0..15))).await;
    }

    async fn make_trouble(&mut self, database: &mut Database) {
        let channel = CHANNELS.choose(&mut self.chance).unwrap();
        match self.chance.random_range(0..200) {
            0..40 => {
                let route = *ROUTES.choose(&mut self.chance).unwrap();
                self.discord.fail(Requests::to(route).times(1), FAULTS.choose(&mut self.chance).unwrap().0);
            }
            40..43 => {
                self.discord.forbid_channel(channel);
                self.forbidden_channels.insert(channel.id);
            }
            43..55 => {
                self.discord.allow_channel(channel);
                database.finds(SKIP_BACK_OFF).await;
            }
            55..59 if self.discord.is_connected() => {
                self.discord.disconnect(*DISCONNECTS.choose(&mut self.chance).unwrap());
                self.tally.add("gateway drops", 1);
            }
            _ => {}
        }
    }

    /// Checks the database straight after a kill. Later, a lost move might have been played again, hiding the loss.
    async fn check_after_kill(&mut self) -> Vec<StoredGame> {
        // A copy, since opening the files would recover them, and that is the bot's job.
        let copy = TempDir::new().unwrap();
        for file in ["saisho.db", "saisho.db-wal"].into_iter().filter(|file| self.bot.folder.path().join(file).exists())
        {
            std::fs::copy(self.bot.folder.path().join(file), copy.path().join(file)).unwrap();
        }
        let mut remains = Database::open(copy.path()).await;
        let mut games = remains.games("phase <> 'challenge'").await;
        games.retain(|game| game.channel < FIRST_ID);
        self.players.read_the_chat(&self.discord);
        for board in &self.players.boards {
            let game = games.binary_search_by_key(&board.game, |game| game.id).map(|at| &games[at]);
            let is_kept =
                game.is_ok_and(|game| game.moves.len() >= board.moves && (game.outcome.is_some() || !board.is_final));
            assert!(is_kept, "a kill has lost what was shown: {board:?}, {game:?}");
        }
        self.scripts.give_up_waiting(&mut remains).await;
        let is_unshown = |game: &StoredGame| !self.players.seen.contains(&(game.id, game.moves.len()));
        self.tally.add("kills", 1);
        self.tally.add("kills with a board stored and not yet shown", games.iter().any(is_unshown).into());
        let unstored = self.players.give_up_waiting(&mut remains).await;
        self.tally.add("kills with an interaction sent and not yet stored", (unstored > 0).into());
        remains.close().await;
        games
    }

    /// An event that the audit needs, to be meaningful, and that has not happened yet.
    fn still_missing(&self, games: &[StoredGame]) -> Option<String> {
        let requests = self.discord.requests();
        let faults = FAULTS.map(|(_, status, name)| (name.to_owned(), count(&requests, status) > 0));
        let rated = GameKind::ALL.iter().map(|&kind| {
            let is_rated = |game: &StoredGame| game.setup.kind == kind && game.rated_as.is_some();
            (format!("rated game of {kind}"), games.iter().any(is_rated))
        });
        let has_forced_move = |board: &Board| board.recap.iter().any(|(_, deed)| deed.contains("forced"));
        let tournament_posts = self.discord.messages(&tournaments::CHANNEL);
        let others = [
            ("rated race", games.iter().any(|game| game.is_race && game.rated_as.is_some())),
            (
                "forced move in a race",
                self.players.boards.iter().any(|board| !board.is_final && has_forced_move(board)),
            ),
            ("time-out", games.iter().any(|game| game.ended_by("time"))),
            ("move by the computer", games.iter().any(|game| game.has_computer() && game.moves.len() >= 2)),
            ("podium", tournament_posts.iter().any(|message| message.content.contains("🥇"))),
            ("resumed session", self.discord.resumes() > 0),
        ];
        let mut wanted = rated.chain(faults).chain(others.map(|(what, happened)| (what.to_owned(), happened)));
        wanted.find(|(_, happened)| !happened).map(|(what, _)| what).or_else(|| self.scripts.still_missing())
    }

    /// Waits, with no faults and no players, until the bot has no work left.
    async fn settle(&mut self) {
        let owed = "SELECT 1 FROM outbox UNION SELECT 1 FROM tasks WHERE coalesce(due_at, 1) = 1 OR key LIKE 'direct%'
                    UNION SELECT 1 FROM games JOIN places ON places.id = clock_place WHERE deadline < changed_at AND blocked_since IS NULL";
        let mut database = Database::open(self.bot.folder.path()).await;
        let began = Instant::now();
        while database.finds(owed).await {
            assert!(began.elapsed() < PATIENCE, "a message, a computer's move or a time-out is never dealt with");
            database.finds(SKIP_BACK_OFF).await;
            sleep(Duration::from_millis(50)).await;
        }
        database.close().await;
    }

    async fn gather_evidence(&mut self) -> Evidence {
        assert!(!self.bot.log().contains("panicked"));
        // A loaded machine answers late, and a new process cannot know what the dead one was told to wait for.
        let mut violations = self.discord.violations();
        violations.retain(|violation| !violation.contains("answered after") && !violation.contains("Rate limited"));
        assert!(violations.is_empty(), "the bot broke Discord's rules: {violations:#?}");

        let requests = self.discord.requests();
        for (_, status, name) in FAULTS {
            self.tally.add(&format!("requests met with {name}"), count(&requests, status));
        }
        self.tally.add("gateway sessions resumed", self.discord.resumes());
        self.players.read_the_chat(&self.discord);
        let refused_in = requests.iter().filter(|request| request.status == Some(403)).filter_map(|post| post.channel);
        let answers = requests.iter().filter(|request| request.route == Route::Callback);
        let mut database = Database::open(self.bot.folder.path()).await;
        let mut evidence = Evidence {
            script_faults: [self.scripts.stuck(&mut database).await, self.scripts.unshown(&self.discord)].concat(),
            boards: self.players.boards.clone(),
            answers: answers.map(|answer| (answer.path.clone(), answer.body["data"]["content"].to_string())).collect(),
            forbidden_channels: refused_in.chain(self.forbidden_channels.clone()).collect(),
            sent_moves: self.players.sent_moves.clone(),
            expired: self.players.expired.clone(),
            games: database.games("phase <> 'challenge'").await,
            scores: database.scores().await,
            ratings: database.ratings().await,
            damage: database.damage().await,
            tournaments: tournaments::stored(&self.discord, &mut database).await,
        };
        database.close().await;
        // The scripts' games may go backwards, by a takeback or an annulment, so only their own steps check them.
        evidence.games.retain(|game| game.channel < FIRST_ID);
        evidence.scores.iter_mut().for_each(|scores| scores.retain(|(.., user), _| *user < FIRST_ID));
        evidence.ratings.retain(|(.., user), _| *user < FIRST_ID);
        evidence
    }
}

fn count(requests: &[Request], status: Option<u16>) -> usize {
    requests.iter().filter(|request| request.status == status).count()
}
