//! A child process with line-based input and output, which never makes a caller wait past a deadline.

use std::env;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{self, Path};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread;
use std::time::Instant;

use super::OutsideError;

pub(super) const LONGEST_LINE: usize = 16 << 10;
/// The most lines that may be queued in either direction.
const BACKLOG: usize = 64;
/// Environment variables with these prefixes hold the bot's secrets, and are not passed to the engine.
const SECRETS: [&str; 2] = ["DISCORD_", "MATRIX_"];

/// Pipes have no timeouts, so one thread writes and another reads. Both end when the process does.
#[derive(Debug)]
pub(super) struct Process {
    child: Child,
    commands: SyncSender<String>,
    replies: Receiver<Result<String, OutsideError>>,
}

impl Process {
    pub(super) fn start(path: &Path) -> io::Result<Self> {
        let mut child = command(path)?.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (commands, unwritten) = mpsc::sync_channel::<String>(BACKLOG);
        let (read, replies) = mpsc::sync_channel(BACKLOG);
        let process = Self { child, commands, replies };
        let (mut input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        thread::Builder::new().spawn(move || unwritten.iter().try_for_each(|line| input.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || read_lines(output, &read))?;
        Ok(process)
    }

    pub(super) fn send(&self, line: &str) -> Result<(), OutsideError> {
        match self.commands.try_send(format!("{line}\n")) {
            Err(TrySendError::Full(_)) => Err(OutsideError::NotReading),
            // If the process has ended, the next `receive` reports it.
            Ok(()) | Err(TrySendError::Disconnected(_)) => Ok(()),
        }
    }

    /// The next line. `awaited` is the word that an error names.
    pub(super) fn receive(&self, awaited: &'static str, deadline: Instant) -> Result<String, OutsideError> {
        // Check the deadline here: if the engine floods its output, a line is always waiting and the channel never
        // times out.
        let left = deadline.checked_duration_since(Instant::now()).ok_or(OutsideError::NoAnswer(awaited))?;
        self.replies.recv_timeout(left).map_err(|error| match error {
            RecvTimeoutError::Timeout => OutsideError::NoAnswer(awaited),
            RecvTimeoutError::Disconnected => OutsideError::Died(awaited),
        })?
    }

    /// Discards the output since the last answer, so that it is not mistaken for the next answer.
    pub(super) fn discard_replies(&self) {
        self.replies.try_iter().take(BACKLOG).for_each(drop);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Kill the whole group, since the program may be a script with the engine as its child. An error means that it
        // has already ended.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn command(path: &Path) -> io::Result<Command> {
    let is_on_search_path = path.parent() == Some(Path::new("")) && !path.is_file();
    let program = if is_on_search_path { path.to_owned() } else { path::absolute(path)? };
    let mut command = Command::new(&program);
    // Engines look for their evaluation files in the working folder.
    if let Some(folder) = program.parent().filter(|_| !is_on_search_path) {
        command.current_dir(folder);
    }
    for (name, _) in env::vars_os() {
        if SECRETS.iter().any(|start| name.as_encoded_bytes().starts_with(start.as_bytes())) {
            command.env_remove(name);
        }
    }
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    Ok(command)
}

fn read_lines(output: impl Read, lines: &SyncSender<Result<String, OutsideError>>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let line = match output.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line) {
            Ok(0) | Err(_) => return,
            Ok(length) if length > LONGEST_LINE => Err(OutsideError::EndlessLine),
            Ok(_) => Ok(String::from_utf8_lossy(&line).into_owned()),
        };
        if lines.send(line).is_err() {
            return;
        }
    }
}
