//! The console on a real terminal, where it edits lines itself.

use std::fs::File;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex};

use nix::pty::{Winsize, openpty};

use crate::support::*;

#[tokio::test]
async fn keys_that_arrive_together_are_all_taken_at_once() {
    let terminal = openpty(&Winsize { ws_row: 50, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 }, None).unwrap();
    let bot = Bot::new();
    let mut console = bot.command("console");
    console.env("TERM", "xterm").stdin(terminal.slave.try_clone().unwrap()).stdout(terminal.slave);
    let _console = console.spawn().unwrap();
    let mut keyboard = File::from(terminal.master);
    let mut output = keyboard.try_clone().unwrap();
    let screen = Arc::new(Mutex::new(Vec::new()));
    let written = Arc::clone(&screen);
    std::thread::spawn(move || {
        let mut chunk = [0; 4096];
        while let Ok(length @ 1..) = output.read(&mut chunk) {
            written.lock().unwrap().extend(&chunk[..length]);
        }
    });
    let shows = async |text: &str| {
        wait_until(text, async || String::from_utf8_lossy(&screen.lock().unwrap()).contains(text)).await;
    };

    // The editor turns on bracketed paste when it is ready for a line.
    shows("\x1b[?2004h").await;
    keyboard.write_all("アン: /play bob".as_bytes()).unwrap();
    shows("アン: /play bob").await;
    keyboard.write_all(b"\rbob: /accept\r").unwrap();
    bot.wait_for_sql("SELECT count(*) FROM games WHERE phase = 'running'").await;
}
