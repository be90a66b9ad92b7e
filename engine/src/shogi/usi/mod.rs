//! The Universal Shogi Interface, by which a GUI runs the engine.

mod go;
mod setup;
mod think;

use std::io::{self, BufRead, Write};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

use saisho_rules::Side;
use saisho_rules::shogi::Shogi;

use self::go::{FALLBACK, Go};
use self::setup::{Options, read_position};
use super::limits::Signals;
use super::{Limits, Searcher};

const COMMANDS: [&str; 10] =
    ["usi", "isready", "setoption", "usinewgame", "position", "go", "ponderhit", "stop", "gameover", "quit"];

/// For the fuzzer: parses each `setoption`, `position` and `go` command without searching.
///
/// # Panics
///
/// If a position does not print and read back the same.
#[doc(hidden)]
pub fn check_usi_arguments(text: &str) {
    let mut options = Options::default();
    for line in text.lines() {
        match line.split_whitespace().collect::<Vec<_>>().as_slice() {
            ["setoption", words @ ..] => drop(options.set(words)),
            ["position", words @ ..] => {
                let Ok(game) = read_position(options.variant, words) else { continue };
                let again = read_position(options.variant, &["sfen", &game.sfen()]);
                assert_eq!(again.map(|again| again.sfen()), Ok(game.sfen()));
            }
            ["go", words @ ..] => drop(Side::BOTH.map(|side| Go::read(words, side))),
            _ => {}
        }
    }
}

/// Speaks USI until `quit` or the end of the input. A bad command gets an `info string` that says why.
///
/// # Errors
///
/// Only if reading `input` or writing `output` fails.
pub fn usi(input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    let output = Output(Mutex::new(output));
    thread::scope(|scope| {
        let options = Options::default();
        let game = read_position(options.variant, &["startpos"]).ok();
        let mut session = Session { scope, output: &output, options, game, searcher: None, thinking: None };
        for line in input.split(b'\n') {
            let line = line?;
            let line = String::from_utf8_lossy(&line);
            let words: Vec<&str> = line.split_whitespace().collect();
            // The protocol says to skip unknown words and carry out any command that follows them.
            let start = words.iter().position(|word| COMMANDS.contains(word)).unwrap_or(0);
            if start > 0 {
                session.handle(words[0], &[])?;
            }
            match &words[start..] {
                [] => {}
                ["quit", ..] => return session.stop(),
                [command, arguments @ ..] => session.handle(command, arguments)?,
            }
        }
        session.finish()
    })
}

/// The output, shared by the command thread and the search thread so that their lines never mix.
struct Output<W>(Mutex<W>);

impl<W: Write> Output<W> {
    fn send(&self, line: &str) -> io::Result<()> {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        writeln!(output, "{line}")?;
        output.flush()
    }

    fn report_error(&self, cause: &str) -> io::Result<()> {
        // The message quotes the input and may go to a terminal, so remove control characters.
        self.send(&format!("info string {}", cause.replace(char::is_control, " ")))
    }
}

/// A search that is running on its own thread. The thread returns the `Searcher`, if it was given one.
struct Thinking<'scope> {
    thread: ScopedJoinHandle<'scope, io::Result<Option<Searcher>>>,
    signals: Arc<Signals>,
    turn: Side,
    limits: Limits,
    is_infinite: bool,
}

struct Session<'scope, 'env, W> {
    scope: &'scope Scope<'scope, 'env>,
    output: &'env Output<W>,
    options: Options,
    /// `None` after a bad `position`, so that no move is given for the wrong one.
    game: Option<Shogi>,
    searcher: Option<Searcher>,
    thinking: Option<Thinking<'scope>>,
}

impl<W: Write + Send> Session<'_, '_, W> {
    fn handle(&mut self, command: &str, arguments: &[&str]) -> io::Result<()> {
        match command {
            "usi" => {
                self.output.send(concat!("id name Saisho ", env!("CARGO_PKG_VERSION")))?;
                self.output.send("id author the Saisho authors")?;
                self.output.send(&Options::declarations())?;
                self.output.send("usiok")
            }
            "isready" => {
                if self.thinking.is_none() {
                    self.searcher.get_or_insert_with(|| Searcher::new(self.options.megabytes));
                }
                self.output.send("readyok")
            }
            "setoption" => self.set_option(arguments),
            "usinewgame" => {
                self.finish()?;
                // Free the old table first, so that both are never in memory at once.
                self.searcher = None;
                self.searcher = Some(Searcher::new(self.options.megabytes));
                Ok(())
            }
            "position" => {
                let game = read_position(self.options.variant, arguments);
                self.game = game.as_ref().ok().cloned();
                game.map_or_else(|cause| self.output.report_error(&cause), |_| Ok(()))
            }
            "go" => self.go(arguments),
            "ponderhit" => self.ponder_hit(arguments),
            "stop" | "gameover" => self.stop(),
            _ => self.output.report_error(&format!("there is no command {command}")),
        }
    }

    fn set_option(&mut self, arguments: &[&str]) -> io::Result<()> {
        let before = self.options;
        if let Err(cause) = self.options.set(arguments) {
            return self.output.report_error(&cause);
        }
        if (before.variant, before.megabytes) != (self.options.variant, self.options.megabytes) {
            self.finish()?;
            self.searcher = None;
        }
        if before.variant != self.options.variant {
            self.game = read_position(self.options.variant, &["startpos"]).ok();
        }
        Ok(())
    }

    fn go(&mut self, arguments: &[&str]) -> io::Result<()> {
        self.finish()?;
        let Some(game) = self.game.clone() else {
            self.output.report_error("there is no position to search, since the last one was refused")?;
            return self.output.send(if arguments.contains(&"mate") { "checkmate timeout" } else { "bestmove resign" });
        };
        let turn = game.position().turn();
        let mut go = Go::read(arguments, turn);
        let illegal = go.only.extract_if(.., |chosen| !game.position().is_legal(*chosen));
        go.faults.extend(illegal.map(|chosen| format!("searchmoves {chosen} is illegal")));
        if go.mate && !go.only.is_empty() {
            go.faults.push("go mate tries every check, whatever searchmoves says".to_owned());
        }
        go.faults.iter().try_for_each(|fault| self.output.report_error(fault))?;

        let signals = Arc::new(Signals { pondering: go.ponder.into(), ..Signals::default() });
        let limits = go.limits;
        let is_infinite = go.infinite;
        // The solver's tables take the place of the search's, so that together they keep within `USI_Hash`.
        let searcher = self.searcher.take().filter(|_| !go.mate);
        let searcher = searcher.or_else(|| (!go.mate).then(|| Searcher::new(self.options.megabytes)));
        let output = self.output;
        let options = self.options;
        let shared = Arc::clone(&signals);
        let thread = thread::Builder::new().spawn_scoped(self.scope, move || match searcher {
            Some(mut it) => think::choose_move(&mut it, &game, &go, options, &shared, output).map(|()| Some(it)),
            None => think::solve_problem(&game, &go, options, &shared, output).map(|()| None),
        })?;
        self.thinking = Some(Thinking { thread, signals, turn, limits, is_infinite });
        Ok(())
    }

    /// Starts the clock of a search that is pondering. Some GUIs tell the clocks only now.
    fn ponder_hit(&mut self, arguments: &[&str]) -> io::Result<()> {
        let Some(thinking) = self.thinking.as_mut().filter(|it| it.signals.pondering.load(Ordering::Relaxed)) else {
            return Ok(());
        };
        let told = Go::read(arguments, thinking.turn);
        told.faults.iter().try_for_each(|fault| self.output.report_error(fault))?;
        let has_clock = told.limits.time != Duration::MAX && told.limits != FALLBACK;
        if has_clock || thinking.limits == Limits::NONE && !thinking.is_infinite {
            thinking.limits = *thinking.signals.clock.get_or_init(|| if has_clock { told.limits } else { FALLBACK });
        }
        thinking.signals.pondering.store(false, Ordering::Relaxed);
        thinking.thread.thread().unpark();
        Ok(())
    }

    /// Waits for a search that will end by itself, and stops any other.
    fn finish(&mut self) -> io::Result<()> {
        let Some(thinking) = self.thinking.take() else { return Ok(()) };
        let is_endless = thinking.is_infinite || thinking.limits == Limits::NONE;
        if is_endless || thinking.signals.pondering.load(Ordering::Relaxed) {
            thinking.interrupt();
        }
        self.searcher = thinking.thread.join().map_err(|_| io::Error::other("the search failed"))??;
        Ok(())
    }

    fn stop(&mut self) -> io::Result<()> {
        self.thinking.iter().for_each(Thinking::interrupt);
        self.finish()
    }
}

impl Thinking<'_> {
    fn interrupt(&self) {
        self.signals.stop.store(true, Ordering::Relaxed);
        self.thread.thread().unpark();
    }
}

/// Stops any running search. Otherwise, after an error, the thread scope would wait forever for an infinite search.
impl<W> Drop for Session<'_, '_, W> {
    fn drop(&mut self) {
        self.thinking.iter().for_each(Thinking::interrupt);
    }
}
