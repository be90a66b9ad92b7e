//! What the benchmarks of the real binary share.

#![allow(dead_code, reason = "each benchmark uses its own part")]

#[path = "../../tests/end_to_end/support.rs"]
mod support;

use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use saisho_rules::{Game, GameKind, Setup};
use saisho_stand_in::{Channel, Interaction, Message, User};
pub use support::*;

/// Two players in a channel of their own, and the 100 moves that they will play.
pub struct Table {
    pub channel: Channel,
    pub players: [User; 2],
    pub moves: Vec<String>,
    pub first_board: Message,
}

impl Table {
    pub fn typed_move(&self, server: &Server, index: usize) -> Interaction {
        let options = [("move", self.moves[index].as_str().into())];
        server.discord.prepare_slash(&self.players[index % 2], &self.channel, "move", &options)
    }
}

fn shogi_moves(seed: usize) -> Vec<String> {
    let mut game = Game::new(&Setup::new(GameKind::Shogi)).unwrap();
    while game.moves().len() < 100 {
        let legal = game.legal_moves();
        let mut next = game.clone();
        next.play(legal[(seed * 31 + game.moves().len() * 17 + legal.len()) % legal.len()]).unwrap();
        if next.outcome().is_some() {
            return shogi_moves(seed + 1000);
        }
        game = next;
    }
    game.moves().iter().map(ToString::to_string).collect()
}

/// Starts games, Saisho at the even numbers and shogi at the odd ones, each in the server that `guild_of` gives.
pub async fn seat(
    server: &Server,
    numbers: impl IntoIterator<Item = u64>,
    guild_of: impl Fn(u64) -> u64,
) -> Vec<Table> {
    let case = case("saisho", "black wins on checks");
    let start = async |number: u64| {
        let players = [1, 2].map(|seat| User::new(5000 + number * 2 + seat, "player"));
        let channel = Channel::in_guild(guild_of(number), 1000 + number);
        let (option, moves) = match number % 2 {
            0 => (("cube", case[1].as_str()), case[2].split_whitespace().map(String::from).collect()),
            _ => (("game", "shogi"), shogi_moves(number as usize)),
        };
        let first_board = server.begin(&channel, &players[0], &players[1], &[option]).await;
        Table { channel, players, moves, first_board }
    };
    let tables = stream::iter(numbers).map(start).buffered(10).collect().await;
    server.bot.wait_for_empty_outbox().await;
    tables
}

/// A bot with games stored in the server of `HALL`, and the time that it took to connect.
pub async fn filled(games: u32, players: u32, days: u32) -> (Server, Duration) {
    let (mut server, [ann, ..]) = Server::with_people().await;
    server.discord.slash(&ann, &HALL, "settings", &[("pings", "on".into())]).await;
    server.bot.terminate().await;
    let fill = include_str!("fill.sql").replace("GAMES", &games.to_string()).replace("PLAYERS", &players.to_string());
    server.bot.sql(&fill.replace("DAYS", &days.to_string())).await;
    let started = Instant::now();
    server.bot.start();
    server.discord.wait_until_ready().await;
    (server, started.elapsed())
}

pub fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let at = |percent: usize| times[(times.len() * percent / 100).min(times.len() - 1)];
    format!("median {:.1?}, p99 {:.1?}, slowest {:.1?}", at(50), at(99), at(100))
}
