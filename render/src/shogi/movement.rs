//! How a piece moves, read back from the rules so that its marks cannot disagree with them.

use saisho_rules::Side;
use saisho_rules::shogi::{Piece, Square, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Movement {
    Step,
    Slide,
    Jump,
}

/// Each way in which the piece can move, with its offset to the right and ahead from its owner's point of view.
pub(super) fn movements(variant: Variant, piece: Piece) -> Vec<(Movement, (i8, i8))> {
    let Some(centre) = Square::new(5, 5) else { return Vec::new() };
    let reach: Vec<(i8, i8)> = variant
        .reach(Piece { side: Side::Black, ..piece }, centre)
        .map(|to| (5 - to.file().cast_signed(), 5 - to.rank().cast_signed()))
        .collect();
    let movement = |&(right, ahead): &(i8, i8)| {
        let distance = right.abs().max(ahead.abs());
        let way = (right.signum(), ahead.signum());
        // No piece jumps four squares, so reaching the edge from the centre means that it slides.
        let slides = (way.0 * distance, way.1 * distance) == (right, ahead) && reach.contains(&(way.0 * 4, way.1 * 4));
        let movement = match (slides, distance) {
            (true, 1) => Movement::Slide,
            (true, _) => return None,
            (false, 1) => Movement::Step,
            (false, _) => Movement::Jump,
        };
        Some((movement, (right, ahead)))
    };
    reach.iter().filter_map(movement).collect()
}

#[cfg(test)]
mod tests {
    use saisho_rules::shogi::PieceKind::{Gold, Knight, Lance, Rook};

    use super::*;

    #[test]
    fn steps_slides_and_jumps_are_told_apart() {
        for (variant, kind, expected) in [
            (Variant::Standard, Rook, [4, 4, 0]),
            (Variant::Standard, Lance, [6, 0, 0]),
            (Variant::Void, Lance, [0, 4, 0]),
            (Variant::Void, Knight, [0, 0, 8]),
            (Variant::Void, Gold, [6, 0, 1]),
        ] {
            let found = movements(variant, Piece { side: Side::White, kind, promoted: true });
            let count = |wanted| found.iter().filter(|(movement, _)| *movement == wanted).count();
            assert_eq!([Movement::Step, Movement::Slide, Movement::Jump].map(count), expected, "{variant:?} {kind:?}");
        }
    }
}
