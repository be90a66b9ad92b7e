//! Engines that behave and misbehave, as shell scripts.

use std::path::Path;
use std::process::{self, Command};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, thread};

use super::*;
use crate::shogi::Score;

const MOMENT: Duration = Duration::from_millis(20);
const BRIEF: Duration = Duration::from_millis(300);
const PLENTY: Duration = Duration::from_secs(120);

/// A fake engine: a script in its own folder. It logs each start to `pids`, and each command to `heard`.
struct Fake {
    folder: PathBuf,
    engine: OutsideEngine,
}

impl Fake {
    fn running(script: &str) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("saisho-engine-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let folder = env::temp_dir().join(name);
        fs::create_dir_all(&folder).unwrap();
        // A shell writes the script. If this process had the file open while another test forked, running it would
        // fail.
        let write = r#"printf '#!/bin/sh\necho $$ >>pids\n%s\n' "$0" >engine && chmod +x engine"#;
        assert!(Command::new("sh").args(["-c", write, script]).current_dir(&folder).status().unwrap().success());
        let mut engine = OutsideEngine::new(folder.join("engine"));
        engine.timeouts.restart = Duration::MAX;
        Self { folder, engine }
    }

    fn on_go(action: &str) -> Self {
        Self::running(&format!(
            r#"while read -r line; do echo "$line" >>heard; case $line in
                usi) echo 'id name Fake 1.0'; echo usiok;;
                isready) echo readyok;;
                go*) {action};;
            esac; done"#
        ))
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).unwrap_or_default()
    }

    fn is_alive(&self) -> bool {
        self.read("pids").lines().any(|pid| {
            let pid = rustix::process::Pid::from_raw(pid.parse().unwrap()).unwrap();
            rustix::process::test_kill_process(pid).is_ok()
        })
    }
}

impl Drop for Fake {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

fn game(moves: &str) -> Game {
    Game::replay(&Setup::new(GameKind::Shogi), moves.split_whitespace()).unwrap()
}

#[test]
fn it_tells_the_whole_game_and_keeps_the_legal_part_of_the_line() {
    let mut fake = Fake::on_go(
        "echo 'info depth 7 nodes 90 score cp -35 multipv 1 pv 2g2f 8c8d 2f2d 8d8e'
         echo 'info depth 7 score cp -90 multipv 2 pv 1g1f'; echo 'info string score mate 1'; echo 'bestmove 2g2f'",
    );
    assert_eq!(fake.engine.check().unwrap(), "Fake 1.0");
    let analysis = fake.engine.analyse(&game("7g7f 3c3d"), BRIEF).unwrap();
    assert_eq!(analysis.line.iter().map(ToString::to_string).collect::<Vec<_>>(), ["2g2f", "8c8d"]);
    assert_eq!((analysis.score, analysis.depth, analysis.nodes), (Score::Centipawns(-35), 7, 90));
    assert!(fake.read("heard").contains("position startpos moves 7g7f 3c3d\ngo btime 0 wtime 0 byoyomi 300\n"));
    assert!(fake.is_alive() && fake.read("pids").lines().count() == 1);
    fake.engine = OutsideEngine::new("another");
    assert!(!fake.is_alive());
}

#[test]
fn an_engine_that_thinks_too_long_is_stopped() {
    let fake = Fake::on_go("read -r _; echo 'info score mate -4'; echo 'bestmove 7g7f'");
    assert_eq!(fake.engine.analyse(&game(""), MOMENT).unwrap().score, Score::MatedIn(4));
}

#[test]
fn an_engine_that_misses_a_stop_gets_another() {
    let fake = Fake::on_go("read -r _; read -r _; echo 'bestmove 7g7f'");
    assert!(fake.engine.analyse(&game(""), MOMENT).is_ok());
}

#[test]
fn a_score_with_no_line_behind_it_stays_out_of_a_review() {
    let fake = Fake::on_go("echo 'info depth 2 score cp -1148897 pv resign'; echo 'bestmove 7g7f'");
    assert!(matches!(fake.engine.check(), Err(OutsideError::Resigned)));
    assert!(fake.engine.review(&game(""), BRIEF).unwrap().evaluations[0].abs() < 400);
}

#[test]
fn a_failure_is_named_and_ends_the_process() {
    for (action, is_slow, cause) in [
        ("sleep 600", true, "did not say `bestmove` in time"),
        ("yes 'info depth 1 score cp 0 pv 7g7f'", true, "did not say `bestmove` in time"),
        ("exit 1", false, "ended before it said `bestmove`"),
        (r"yes | tr -d '\n'", false, "a line of more than 16384 bytes"),
        ("echo 'bestmove 7g7e'", false, "played `7g7e`, which is not a legal move"),
        ("echo 'bestmove win'", false, "played `win`"),
    ] {
        let mut fake = Fake::on_go(action);
        if is_slow {
            fake.engine.timeouts.after_stop = MOMENT;
        }
        let error = fake.engine.analyse(&game(""), MOMENT).unwrap_err().to_string();
        assert!(error.contains(cause) && !fake.is_alive(), "{action}: {error}");
        assert!(matches!(fake.engine.check(), Err(OutsideError::Resting)));
    }
}

#[test]
fn a_program_that_is_no_engine_is_refused() {
    let mut deaf = Fake::running("sleep 600");
    deaf.engine.timeouts.handshake = BRIEF;
    assert!(matches!(deaf.engine.check(), Err(OutsideError::NoAnswer("usiok"))));
    assert!(matches!(OutsideEngine::new(deaf.folder.join("none")).check(), Err(OutsideError::CannotStart { .. })));
}

#[test]
fn an_engine_that_answers_without_reading_is_found_out() {
    let fake = Fake::running("echo usiok; echo readyok; yes 'bestmove 7g7f'");
    let process = super::process::Process::start(&fake.engine.path).unwrap();
    let error = (0..10_000).find_map(|_| process.send(&"x".repeat(1_000)).err());
    assert!(matches!(error, Some(OutsideError::NotReading)));
}

#[test]
fn it_starts_again_after_a_rest() {
    let mut fake = Fake::on_go("[ -e failed ] || { touch failed; exit; }; echo 'bestmove 7g7f'");
    fake.engine.timeouts.restart = Duration::ZERO;
    assert!(matches!(fake.engine.check(), Err(OutsideError::Died("bestmove"))));
    assert_eq!(fake.engine.check().unwrap(), "Fake 1.0");
}

#[test]
fn a_second_caller_gives_up_on_a_busy_engine() {
    let mut fake = Fake::on_go("until [ -e done ]; do sleep 0.02; done; echo 'bestmove 7g7f'");
    fake.engine.timeouts.queue = MOMENT;
    thread::scope(|scope| {
        let first = scope.spawn(|| fake.engine.analyse(&game(""), Duration::from_secs(60)));
        while !fake.read("heard").contains("byoyomi") && !first.is_finished() {
            thread::sleep(MOMENT);
        }
        let second = fake.engine.check();
        fs::write(fake.folder.join("done"), "").unwrap();
        assert!(matches!(second, Err(OutsideError::Busy)) && first.join().unwrap().is_ok());
    });
}

#[test]
fn a_resignation_costs_neither_the_process_nor_a_review() {
    let fake = Fake::on_go("echo 'bestmove resign'");
    assert!(matches!(fake.engine.check(), Err(OutsideError::Resigned)));
    assert_eq!(fake.engine.review(&game("7g7f 3c3d"), BRIEF).unwrap().evaluations.len(), 3);
    assert_eq!(fake.read("pids").lines().count(), 1);
}

#[test]
fn other_games_never_reach_the_engine() {
    let mut problem = Setup::new(GameKind::Shogi);
    (problem.sfen, problem.problem) = (Some("4k4/9/4P4/9/9/9/9/9/9 b G".to_owned()), true);
    for setup in [problem, Setup::new(GameKind::Void), Setup::new(GameKind::Saisho)] {
        let answer = OutsideEngine::new("none").analyse(&Game::new(&setup).unwrap(), MOMENT);
        assert!(matches!(answer, Err(OutsideError::Unsupported)));
    }
}

#[test]
fn the_bots_secrets_stay_out_of_its_environment() {
    // A test cannot set its own environment, so this one runs itself again.
    if env::var_os("SAISHO_TEST_INNER").is_none() {
        let mut again = Command::new(env::current_exe().unwrap());
        again
            .arg("the_bots_secrets")
            .envs(["SAISHO_TEST_INNER", "DISCORD_TOKEN", "MATRIX_PASSWORD"].map(|it| (it, "x")));
        assert!(String::from_utf8_lossy(&again.output().unwrap().stdout).contains(" 1 passed"));
        return;
    }
    let fake = Fake::on_go(r#"echo "$SAISHO_TEST_INNER,$DISCORD_TOKEN,$MATRIX_PASSWORD" >seen; echo 'bestmove 7g7f'"#);
    fake.engine.check().unwrap();
    assert_eq!(fake.read("seen"), "x,,\n");
}

#[test]
#[ignore = "needs gpsshogi"]
fn a_real_engine_moves_and_finds_a_blunder() {
    const GPSUSI: &str = "/usr/games/gpsusi";
    assert!(Path::new(GPSUSI).exists(), "there is no {GPSUSI}: install gpsshogi");
    // It would otherwise take every core.
    let mut real = Fake::running(&format!("exec {GPSUSI} -N 1"));
    // Other tests may leave it little of the processor.
    real.engine.timeouts = Timeouts { handshake: PLENTY, after_stop: PLENTY, queue: PLENTY, ..real.engine.timeouts };
    let engine = &real.engine;
    assert!(engine.check().unwrap().starts_with("gpsshogi"));
    let analysis = engine.analyse(&game("7g7f 3c3d 8h3c+"), Duration::from_secs(2)).unwrap();
    assert!(analysis.best.unwrap().to_string().ends_with("3c"), "{analysis:?}");
    let review = engine.review(&game("7g7f 3c3d 8h3c+ 2b3c 2g2f 4a3b"), Duration::from_secs(6)).unwrap();
    assert!(review.mistakes.iter().any(|mistake| mistake.index == 2), "{review:?}");
}
