//! Writes CSA, the record format of computer shogi.

use super::details::{start_of, unusual_start};
use super::writer::result;
use super::{Details, one_line};
use crate::shogi::{Piece, PieceKind, Position, Square};
use crate::{Game, Move, Outcome, Reason, Side};

/// A game of standard shogi as CSA V2.2, with LF line ends; `None` for any other game.
pub fn csa(game: &Game, details: &Details) -> Option<String> {
    let mut position = *start_of(game)?.position();
    let mut lines = vec!["V2.2".to_owned()];
    // A comma would start another statement.
    let name = |side: Side| one_line(&details.names[side.index()].replace(',', " "));
    lines.extend(Side::BOTH.map(|side| format!("N{}{}", sign(side), name(side))));
    lines.extend(details.dates(["$START_TIME:", "$END_TIME:"]));
    lines.extend(if unusual_start(game).is_some() { diagram(&position) } else { vec!["PI".to_owned()] });
    lines.push(sign(position.turn()).to_string());
    for (index, &played) in game.moves().iter().enumerate() {
        let Move::Shogi(played) = played else { return None };
        lines.push(format!("{}{}", sign(position.turn()), position.csa_move(played)?));
        lines.extend(details.seconds.get(index).map(|spent| format!("T{spent}")));
        position = position.after(played).ok()?;
    }
    if let Some(outcome) = game.outcome() {
        lines.push(format!("%{}", ending_keyword(outcome, game.turn())));
        // Several endings share one CSA keyword, so a comment gives the exact result.
        lines.push(format!("'{}", result(Some(outcome))));
    }
    Some(lines.join("\n") + "\n")
}

fn sign(side: Side) -> char {
    match side {
        Side::Black => '+',
        Side::White => '-',
    }
}

fn diagram(position: &Position) -> Vec<String> {
    let cell = |square| match position.piece_at(square) {
        Some(piece) => format!("{}{}", sign(piece.side), piece.csa_name()),
        None => " * ".to_owned(),
    };
    let ranks = (1..=9).map(|rank| {
        let cells: String = (1..=9).rev().filter_map(|file| Square::new(file, rank)).map(cell).collect();
        format!("P{rank}{cells}")
    });
    let hands = Side::BOTH.into_iter().filter_map(|side| {
        let entries = PieceKind::IN_HAND.map(|kind| {
            let name = Piece { side, kind, promoted: false }.csa_name();
            format!("00{name}").repeat(position.in_hand(side, kind).into())
        });
        Some(entries.concat()).filter(|hand| !hand.is_empty()).map(|hand| format!("P{}{hand}", sign(side)))
    });
    ranks.chain(hands).collect()
}

/// The CSA keyword for an outcome. As in KIF, most keywords describe the player to move, so a loss by the other player
/// has to be written as an interruption.
fn ending_keyword(outcome: Outcome, turn: Side) -> &'static str {
    match outcome {
        Outcome::Win(Side::Black, Reason::PerpetualCheck | Reason::Forfeit) => "-ILLEGAL_ACTION",
        Outcome::Win(Side::White, Reason::PerpetualCheck | Reason::Forfeit) => "+ILLEGAL_ACTION",
        Outcome::Win(winner, Reason::Impasse) if winner == turn => "KACHI",
        Outcome::Win(winner, _) if winner == turn => "CHUDAN",
        Outcome::Win(_, Reason::Checkmate | Reason::NoMove) => "TSUMI",
        Outcome::Win(_, Reason::Time) => "TIME_UP",
        Outcome::Win(..) => "TORYO",
        Outcome::Draw(Reason::Repetition) => "SENNICHITE",
        Outcome::Draw(_) => "JISHOGI",
        Outcome::Aborted => "CHUDAN",
    }
}
