//! Reads lines on a separate thread, with editing and history if the input is a terminal.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc;

use rustyline::error::ReadlineError;
use rustyline::{DefaultEditor, ExternalPrinter};
use tokio::sync::oneshot;

/// Longer than any command. It keeps an endless line from filling the memory.
const LONGEST_LINE: u64 = 64 * 1024;

/// Prints above the line that is being typed.
pub type Printer = Box<dyn ExternalPrinter + Send>;
type Line = io::Result<Option<String>>;

pub struct Input {
    /// The thread reads only when asked, so that the prompt follows the answer to the last line.
    ask: mpsc::Sender<oneshot::Sender<Line>>,
    pending: Option<oneshot::Receiver<Line>>,
}

fn edited_line(editor: &mut DefaultEditor) -> Line {
    match editor.readline("> ") {
        Ok(line) => {
            editor.add_history_entry(&line).map_err(io::Error::other)?;
            Ok(Some(line))
        }
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
        Err(error) => Err(io::Error::other(error)),
    }
}

fn piped_line() -> Line {
    let mut stdin = io::stdin().lock();
    let mut bytes = Vec::new();
    if stdin.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        stdin.skip_until(b'\n')?;
    }
    Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
}

impl Input {
    pub fn open(plain: bool) -> anyhow::Result<(Self, Option<Printer>)> {
        let at_terminal = !plain && io::stdin().is_terminal() && io::stdout().is_terminal();
        let mut editor = at_terminal.then(DefaultEditor::new).transpose()?;
        let printer = editor.as_mut().and_then(|editor| editor.create_external_printer().ok());
        let (ask, asked) = mpsc::channel::<oneshot::Sender<Line>>();
        std::thread::spawn(move || {
            for answer in asked {
                let _ = answer.send(editor.as_mut().map_or_else(piped_line, edited_line));
            }
        });
        Ok((Self { ask, pending: None }, printer.map(|printer| Box::new(printer) as Printer)))
    }

    /// Returns `None` at the end of input. It is cancel safe.
    pub async fn next_line(&mut self) -> Line {
        let pending = self.pending.get_or_insert_with(|| {
            let (answer, pending) = oneshot::channel();
            let _ = self.ask.send(answer);
            pending
        });
        let line = pending.await.unwrap_or(Ok(None));
        self.pending = None;
        line
    }
}
