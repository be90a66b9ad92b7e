//! The check race: Saisho Shogi from a dealt opening, in which a player is asked only for real decisions.
//!
//! A race uses the ordinary rules. This module only classifies moves as traps, forced moves or decisions.

use strum::IntoStaticStr;

use crate::cube::{CubeMove, Roll};
use crate::saisho::Saisho;
use crate::{Game, Move, Outcome, Reason, Side, State};

/// The number of moves in a race, including the dealt drop.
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

/// The move to play automatically, if the player has no real choice: it is the only legal move, or the only one that is
/// not a trap.
///
/// In `fog` a player cannot see the traps, so avoiding them is left to the player.
pub fn forced_move(game: &Saisho, fog: bool) -> Option<CubeMove> {
    let mut moves = game.legal_moves();
    if moves.len() > 1 && !fog {
        moves.retain(|&legal| !is_trap(game, legal));
    }
    if let [only] = moves[..] { Some(only) } else { None }
}

/// Plays each [forced move](forced_move), up to the next decision or the end.
pub fn play_forced_moves(game: &mut Game) {
    while let State::Saisho(state) = game.state()
        && let Some(forced) = forced_move(state, game.setup().fog)
        && game.play(Move::Cube(forced)).is_ok()
    {}
}

/// What one legal move leads to. In a race, that is the move together with the forced moves that follow it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Card {
    /// The move.
    pub chosen: CubeMove,
    /// Whether the move lets the opponent win at once.
    pub is_trap: bool,
    /// How many moves the card covers: the chosen move and the forced moves after it.
    pub moves: u16,
    /// The checks that the player who chooses it gains.
    pub gained: u16,
    /// The checks that their opponent gains.
    pub conceded: u16,
    /// What comes next, for the player who chooses it.
    pub next: Next,
    /// The game after all its moves.
    pub after: Saisho,
}

/// What follows a [`Card`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Next {
    /// The same player decides again.
    You,
    /// Their opponent decides.
    Opponent,
    /// The game is over, and they have won.
    Win,
    /// The game is over, and they have lost.
    Loss,
    /// The game is over, and drawn.
    Draw,
}

impl Next {
    /// A stable name, such as `opponent`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Card {
    /// The card for a move, or `None` if the move is illegal.
    pub fn of(game: &Saisho, chosen: CubeMove, is_race: bool) -> Option<Self> {
        let mover = game.position().turn();
        let mut end = after(game, chosen)?;
        while is_race && let Some(forced) = forced_move(&end, false) {
            end = after(&end, forced)?;
        }
        let gain_of = |side| end.checks_given(side) - game.checks_given(side);
        let next = match end.outcome().map(Outcome::winner) {
            None if end.position().turn() == mover => Next::You,
            None => Next::Opponent,
            Some(Some(winner)) if winner == mover => Next::Win,
            Some(Some(_)) => Next::Loss,
            Some(None) => Next::Draw,
        };
        Some(Self {
            chosen,
            is_trap: is_trap(game, chosen),
            moves: end.moves_played() - game.moves_played(),
            gained: gain_of(mover),
            conceded: gain_of(mover.opponent()),
            next,
            after: end,
        })
    }
}

/// Puts moves in the order in which they are offered: left, front, right, rotate. Drops keep their order.
pub fn sort_for_display(moves: &mut [CubeMove]) {
    moves.sort_by_key(|cube_move| match cube_move {
        CubeMove::Drop(_) | CubeMove::Roll(Roll::Left) => 0,
        CubeMove::Roll(Roll::Front) => 1,
        CubeMove::Roll(Roll::Right) => 2,
        CubeMove::Rotate => 3,
    });
}

/// A card for each legal move, in [the order in which they are offered](sort_for_display).
pub fn cards(game: &Saisho, is_race: bool) -> Vec<Card> {
    let mut moves = game.legal_moves();
    sort_for_display(&mut moves);
    moves.into_iter().filter_map(|chosen| Card::of(game, chosen, is_race)).collect()
}

/// Whether a player is warned of the traps in a game: in a race and on the classic cube, but never in fog.
pub fn shows_traps(game: &Game, is_race: bool) -> bool {
    !game.is_fogged() && (is_race || game.setup().cube == Some(crate::cube::Cube::CLASSIC))
}

/// One move of a race.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn {
    /// Whose move it was.
    pub mover: Side,
    /// The move.
    pub played: CubeMove,
    /// Whether the mover had more than one legal move. It is false for the drop.
    pub had_choice: bool,
    /// Whether the mover chose it, which is false for the dealt drop and for a [forced move](forced_move).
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
        let had_choice = state.moves_played() > 0 && state.legal_moves().len() > 1;
        let was_chosen = had_choice && forced_move(&state, game.setup().fog) != Some(played);
        state.play(played).ok().map(|()| Turn { mover, played, had_choice, was_chosen, after: state.clone() })
    };
    game.moves().iter().map_while(turn).collect()
}
