//! Puzzles for standard and Void Shogi: random positions, filtered for a forced mate by checks with a unique first
//! move.

use rand::Rng;
use saisho_rules::shogi::{PieceKind, Position, ShogiMove, Variant};
use saisho_rules::{Game, GameKind, Move, Setup};

use super::mate::Attack;
use super::sketch::Sketch;
use super::{Defence, Grade, Puzzle};

const SKETCHES_TRIED: usize = 50_000;
const LONGEST_MATE: u16 = 3;
/// With fewer checks to choose from, the first move is too obvious.
const MIN_CHECKS: usize = 3;

pub(super) fn compose(kind: GameKind, grade: Grade, rng: &mut impl Rng) -> Option<Puzzle> {
    let variant = kind.variant()?;
    let moves_to_mate = match grade {
        Grade::Easy => 1,
        Grade::Medium => 2,
        Grade::Hard => LONGEST_MATE,
    };
    let (position, line) = (0..SKETCHES_TRIED).find_map(|_| refine(Sketch::random(variant, rng)?, moves_to_mate))?;
    let mut setup = Setup::new(kind);
    setup.sfen = Some(position.to_sfen(1));
    Some(Puzzle { game: Game::new(&setup).ok()?, moves_to_mate, solution: line.into_iter().map(Move::Shogi).collect() })
}

/// A puzzle made from the sketch, with its main line. The cheap tests come first.
fn refine(mut sketch: Sketch, moves: u16) -> Option<(Position, Vec<ShogiMove>)> {
    let works = |sketch: &Sketch| {
        sketch.position().is_some_and(|position| Attack::Checks.shortest(&position, moves) == Some(moves))
    };
    if !works(&sketch) {
        return None;
    }
    // Remove every attacker that the mate does not need, as tsume convention asks. That also removes most second
    // solutions.
    loop {
        let Some(less) = sketch.with_one_attacker_removed().find(works) else { break };
        sketch = less;
    }
    let position = sketch.position()?;
    let first = only(Attack::Checks.mating_moves(&position, moves))?;
    let checks = position.legal_moves().into_iter().filter(|&found| position.after_legal(found).in_check());
    // By convention, a longer problem does not start with a capture.
    if checks.count() < MIN_CHECKS || (moves > 1 && position.describe(first).captured.is_some()) {
        return None;
    }
    let line = main_line(position, moves).filter(|_| moves == 1 || !Attack::AnyMove.mates(&position, moves - 1))?;
    only(Attack::AnyMove.mating_moves(&position, moves)).map(|_| (position, line))
}

fn only(mut moves: impl Iterator<Item = ShogiMove>) -> Option<ShogiMove> {
    moves.next().filter(|_| moves.next().is_none())
}

/// The mating line against the longest defence. Returns `None` if it is shorter than `moves`, or if in Void Shogi it
/// uses none of that variant's own pieces.
fn main_line(mut position: Position, moves: u16) -> Option<Vec<ShogiMove>> {
    let mut line = Vec::new();
    let mut suits_variant = position.variant() != Variant::Void;
    for moves_left in (1..=moves).rev() {
        let check = Attack::Checks.mating_moves(&position, moves_left).next()?;
        suits_variant |= moves_or_makes_void_piece(&position, check);
        position = position.after_legal(check);
        line.push(check);
        if moves_left > 1 {
            let (reply, _) =
                longest_reply(&position, moves_left - 1).filter(|&(_, mate)| mate == Some(moves_left - 1))?;
            position = position.after_legal(reply);
            line.push(reply);
        }
    }
    suits_variant.then_some(line)
}

fn moves_or_makes_void_piece(position: &Position, chosen: ShogiMove) -> bool {
    use PieceKind::{Gold, Knight, Lance, Silver};
    let landed = chosen.destination().and_then(|square| position.after_legal(chosen).piece_at(square));
    landed.is_some_and(|piece| piece.promoted && matches!(piece.kind, Lance | Knight | Silver | Gold))
}

/// The reply that puts mate off longest, with the mate's length if it is within `most`.
fn longest_reply(position: &Position, most: u16) -> Option<(ShogiMove, Option<u16>)> {
    let replies = position.legal_moves().into_iter();
    let rated = replies.map(|reply| (reply, Attack::AnyMove.shortest(&position.after_legal(reply), most)));
    // Futile drops come last. Among equally long replies, prefer a capture and then a king's move, as a person would.
    rated.max_by_key(|&(reply, mate)| {
        let played = position.describe(reply);
        let is_futile = Attack::AnyMove.is_futile(position, reply, mate.map_or(most, |moves| moves - 1));
        (
            !is_futile,
            mate.unwrap_or(u16::MAX),
            played.captured.map(|piece| piece.kind),
            played.piece.map(|piece| piece.kind),
        )
    })
}

/// Whether the player to move has only futile drops left.
pub(super) fn is_mate(position: &Position) -> bool {
    Attack::AnyMove.is_mate(position)
}

pub(super) fn best_defence(position: &Position, moves_left: u16) -> Option<Defence> {
    // With no moves left, every reply escapes. Still search one move, so as not to show a reply that is mated at once.
    let (reply, mated_in) = longest_reply(position, moves_left.clamp(1, LONGEST_MATE - 1))?;
    Some(Defence { reply: Move::Shogi(reply), mated_in })
}
