//! The Universal Shogi Interface, by which a GUI runs the engine.

mod go;
mod setup;
mod think;

use std::io::{self, BufRead, Write};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};

use saisho_rules::shogi::Shogi;

use self::go::Go;
use self::setup::{Options, read_position};
use super::limits::Signals;
use super::{Limits, Searcher};

/// Reads the arguments of each `setoption`, `position` and `go`, and searches nothing. It is for the fuzzer.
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
            ["go", words @ ..] => drop(saisho_rules::Side::BOTH.map(|side| Go::read(words, side))),
            _ => {}
        }
    }
}

/// Speaks USI until `quit` or the end of the input. A bad command gets an `info string` that says why.
///
/// # Errors
///
/// Only those of reading and writing.
pub fn usi(input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    let output = Output(Mutex::new(output));
    thread::scope(|scope| {
        let options = Options::default();
        let game = read_position(options.variant, &["startpos"]).ok();
        let mut session = Session { scope, output: &output, options, game, searcher: None, thinking: None };
        for line in input.split(b'\n') {
            let line = line?;
            match String::from_utf8_lossy(&line).split_whitespace().collect::<Vec<_>>().as_slice() {
                [] => {}
                ["quit", ..] => return session.stop(),
                [command, arguments @ ..] => session.obey(command, arguments)?,
            }
        }
        session.finish()
    })
}

/// Where both threads write whole lines.
struct Output<W>(Mutex<W>);

impl<W: Write> Output<W> {
    fn say(&self, line: &str) -> io::Result<()> {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        writeln!(output, "{line}")?;
        output.flush()
    }

    fn complain(&self, cause: &str) -> io::Result<()> {
        self.say(&format!("info string {cause}"))
    }
}

/// A search on its own thread, which hands the searcher back.
struct Thinking<'scope> {
    thread: ScopedJoinHandle<'scope, io::Result<Searcher>>,
    signals: Arc<Signals>,
    is_endless: bool,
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
    fn obey(&mut self, command: &str, arguments: &[&str]) -> io::Result<()> {
        match command {
            "usi" => {
                self.output.say(concat!("id name Saisho ", env!("CARGO_PKG_VERSION")))?;
                self.output.say("id author the Saisho authors")?;
                self.output.say(&Options::declarations())?;
                self.output.say("usiok")
            }
            "isready" => {
                if self.thinking.is_none() {
                    self.searcher.get_or_insert_with(|| Searcher::new(self.options.megabytes));
                }
                self.output.say("readyok")
            }
            "setoption" => self.set_option(arguments),
            "usinewgame" => {
                self.finish()?;
                // The old table goes before the new one comes.
                self.searcher = None;
                self.searcher = Some(Searcher::new(self.options.megabytes));
                Ok(())
            }
            "position" => {
                let game = read_position(self.options.variant, arguments);
                self.game = game.as_ref().ok().cloned();
                game.map_or_else(|cause| self.output.complain(&cause), |_| Ok(()))
            }
            "go" => self.go(arguments),
            "ponderhit" => {
                if let Some(thinking) = &self.thinking {
                    thinking.signals.pondering.store(false, Ordering::Relaxed);
                    thinking.thread.thread().unpark();
                }
                Ok(())
            }
            "stop" | "gameover" => self.stop(),
            _ => self.output.complain(&format!("there is no command {command}")),
        }
    }

    fn set_option(&mut self, arguments: &[&str]) -> io::Result<()> {
        let before = self.options;
        if let Err(cause) = self.options.set(arguments) {
            return self.output.complain(&cause);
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
            self.output.complain("there is no position to search, since the last one was refused")?;
            return self.output.say(if arguments.contains(&"mate") { "checkmate nomate" } else { "bestmove resign" });
        };
        let go = match Go::read(arguments, game.position().turn()) {
            Ok(go) => go,
            Err(cause) => return self.output.complain(&cause),
        };
        let signals = Arc::new(Signals { pondering: go.ponder.into(), ..Signals::default() });
        let mut searcher = self.searcher.take().unwrap_or_else(|| Searcher::new(self.options.megabytes));
        let (output, options, shared) = (self.output, self.options, Arc::clone(&signals));
        let thread = thread::Builder::new().spawn_scoped(self.scope, move || {
            think::answer(&mut searcher, &game, go, options, &shared, output).map(|()| searcher)
        })?;
        self.thinking = Some(Thinking { thread, signals, is_endless: go.infinite || go.limits == Limits::NONE });
        Ok(())
    }

    /// Waits for a search that will end by itself, and stops any other.
    fn finish(&mut self) -> io::Result<()> {
        let Some(thinking) = self.thinking.take() else { return Ok(()) };
        if thinking.is_endless || thinking.signals.pondering.load(Ordering::Relaxed) {
            thinking.interrupt();
        }
        self.searcher = Some(thinking.thread.join().map_err(|_| io::Error::other("the search failed"))??);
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

/// After an error, the scope would otherwise wait for ever for an endless search.
impl<W> Drop for Session<'_, '_, W> {
    fn drop(&mut self) {
        self.thinking.iter().for_each(Thinking::interrupt);
    }
}
