//! Standard shogi perft on one thread. Both sides copy the position for each move, and count the last ply in bulk.

use std::hint::black_box;

use haitaka::Board;
use saisho_rules::shogi::{Position, START_SFEN, Variant};

use crate::Result;
use crate::race::{self, Entrant};

const ROUNDS: usize = 21;
const PEER: &str = if cfg!(feature = "qugiy") { "haitaka 0.3.2, Qugiy" } else { "haitaka 0.3.2, magic" };
/// Rich in drops and promotions, which the first five plies of a game nearly lack.
const MIDDLE_GAME: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";

pub fn run() -> Result<()> {
    compare("Perft 5, start", START_SFEN, 5, 19_861_490)?;
    compare("Perft 3, middle game", MIDDLE_GAME, 3, 4_809_015)
}

fn compare(task: &str, sfen: &str, depth: u32, expected: u64) -> Result<()> {
    let theirs = Board::from_sfen(sfen).map_err(|error| format!("{PEER}: {error:?}"))?;
    let (ours, _) = Position::from_sfen(Variant::Standard, sfen)?;
    let check = |nodes: u64| {
        if nodes == expected {
            Ok(format!("{nodes} nodes"))
        } else {
            Err(format!("{nodes} nodes, not {expected}").into())
        }
    };
    let entrants = [
        Entrant::new(task, PEER, || Ok(haitaka_perft(black_box(&theirs), depth)), check),
        Entrant::new(task, "Saisho", || Ok(black_box(&ours).perft(depth)), check),
    ];
    race::run(ROUNDS, &entrants)
}

/// Makes the calls that haitaka's own example makes in its bulk mode. `depth` is at least 1.
fn haitaka_perft(board: &Board, depth: u32) -> u64 {
    let mut nodes = 0;
    if depth == 1 {
        // The iterator's length counts promotions, which the set's own does not.
        let mut count = |moves: haitaka::PieceMoves| {
            nodes += moves.into_iter().len() as u64;
            false
        };
        board.generate_board_moves(&mut count);
        board.generate_drops(&mut count);
    } else {
        let mut descend = |moves: haitaka::PieceMoves| {
            for chosen in moves {
                let mut next = board.clone();
                next.play_unchecked(chosen);
                nodes += haitaka_perft(&next, depth - 1);
            }
            false
        };
        board.generate_board_moves(&mut descend);
        board.generate_drops(&mut descend);
    }
    nodes
}
