//! The check race: Saisho Shogi from a dealt opening, with its traps shown and its forced moves played.
//!
//! It changes no rule. This module only says what the rules make of each move.

use crate::cube::CubeMove;
use crate::saisho::Saisho;
use crate::{Game, Move, Outcome, Reason, Side, State};

/// The moves of a race, the dealt drop included.
pub const LENGTH: u16 = 20;

fn after(game: &Saisho, cube_move: CubeMove) -> Option<Saisho> {
    let mut next = game.clone();
    next.play(cube_move).ok().map(|()| next)
}

/// Whether, after this move, the opponent can win at once: by checkmate, or by leaving no move.
pub fn is_trap(game: &Saisho, cube_move: CubeMove) -> bool {
    let Some(next) = after(game, cube_move) else { return false };
    let wins = |end: Saisho| matches!(end.outcome(), Some(Outcome::Win(_, Reason::Checkmate | Reason::NoMove)));
    next.legal_moves().into_iter().filter_map(|reply| after(&next, reply)).any(wins)
}

/// The legal moves that are [traps](is_trap). Only Saisho Shogi has any.
pub fn traps(game: &Game) -> Vec<Move> {
    let State::Saisho(saisho) = game.state() else { return Vec::new() };
    let is_one = |legal: &Move| matches!(*legal, Move::Cube(cube_move) if is_trap(saisho, cube_move));
    game.legal_moves().into_iter().filter(is_one).collect()
}

/// Plays on for as long as only one move is legal.
pub fn play_forced_moves(game: &mut Game) {
    while let [only] = game.legal_moves()[..]
        && game.play(only).is_ok()
    {}
}

/// One move of a race.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn {
    /// Whose move it was.
    pub mover: Side,
    /// The move.
    pub played: CubeMove,
    /// The mover picked it: it is neither the dealt drop nor an only move.
    pub was_chosen: bool,
    /// The game after it.
    pub after: Saisho,
}

/// Each move of a game of Saisho Shogi, in order. Other games have none.
pub fn turns(game: &Game) -> Vec<Turn> {
    let State::Saisho(end) = game.state() else { return Vec::new() };
    let Ok(mut state) = Saisho::new(*end.cube(), end.length()) else { return Vec::new() };
    let turn = |played: &Move| {
        let Move::Cube(played) = *played else { return None };
        let mover = state.position().turn();
        let was_chosen = state.moves_played() > 0 && state.legal_moves().len() > 1;
        state.play(played).ok().map(|()| Turn { mover, played, was_chosen, after: state.clone() })
    };
    game.moves().iter().map_while(turn).collect()
}
