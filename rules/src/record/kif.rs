//! Writes KIF, the record that most shogi programs open.

use super::one_line;
use crate::shogi::{START_SFEN, Shogi, Variant};
use crate::{Game, GameKind, Move, Outcome, Reason, Side};

/// A game of standard shogi as KIF, with LF line ends and no encoding declaration; `None` for any other game.
///
/// `names` are Black's and White's, and may hold anything.
pub fn kif(game: &Game, names: [&str; 2]) -> Option<String> {
    let variant = match game.kind() {
        GameKind::Shogi => Variant::Standard,
        GameKind::Saisho | GameKind::Bushi | GameKind::Void => return None,
    };
    let sfen = game.setup().sfen.as_deref();
    let mut shogi = Shogi::new(variant, sfen.unwrap_or(START_SFEN)).ok()?;
    let mut lines = if sfen.is_some() { shogi.position().kif_diagram() } else { vec!["手合割：平手".to_owned()] };
    lines.extend(Side::BOTH.map(|side| format!("{}：{}", player(side), one_line(names[side.index()]))));
    lines.push("手数----指手---------消費時間--".to_owned());
    for (number, &played) in (1..).zip(game.moves()) {
        let Move::Shogi(played) = played else { return None };
        lines.push(format!("{number:>4} {}", shogi.kif_move(played)?));
        shogi.play(played).ok()?;
    }
    if let Some(outcome) = game.outcome() {
        let count = game.moves().len();
        lines.push(format!("{:>4} {}", count + 1, last_word(outcome, game.turn())));
        lines.extend(comment(outcome, game.turn()));
        lines.push(format!("まで{count}手で{}", summary(outcome)));
    }
    Some(lines.join("\n") + "\n")
}

fn player(side: Side) -> &'static str {
    match side {
        Side::Black => "先手",
        Side::White => "後手",
    }
}

/// The word that stands in place of a move. Each speaks of the player to move, so none fits a resignation out of turn.
fn last_word(outcome: Outcome, turn: Side) -> &'static str {
    match outcome {
        Outcome::Win(winner, Reason::Impasse) if winner == turn => "入玉勝ち",
        Outcome::Win(winner, Reason::PerpetualCheck) if winner == turn => "反則勝ち",
        Outcome::Win(winner, _) if winner == turn => "中断",
        Outcome::Win(_, Reason::PerpetualCheck) => "反則負け",
        Outcome::Win(_, Reason::Checkmate | Reason::NoMove) => "詰み",
        Outcome::Win(_, Reason::Time) => "切れ負け",
        Outcome::Win(..) => "投了",
        Outcome::Draw(Reason::Repetition) => "千日手",
        Outcome::Draw(_) => "持将棋",
        Outcome::Aborted => "中断",
    }
}

/// A comment line, where the last word does not tell the whole reason.
fn comment(outcome: Outcome, turn: Side) -> Option<String> {
    Some(match outcome {
        Outcome::Win(winner, Reason::Resignation) if winner == turn => format!("*{}の投了", player(turn.opponent())),
        Outcome::Win(winner, Reason::Time) if winner == turn => format!("*{}の時間切れ", player(turn.opponent())),
        Outcome::Win(_, Reason::PerpetualCheck) => "*連続王手の千日手".to_owned(),
        Outcome::Win(_, Reason::NoMove) => "*合法手なし".to_owned(),
        Outcome::Draw(Reason::Agreement) => "*合意による引き分け".to_owned(),
        Outcome::Draw(Reason::MoveLimit) => "*最大手数による引き分け".to_owned(),
        _ => return None,
    })
}

fn summary(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(winner, Reason::Impasse) => format!("{}の入玉勝ち", player(winner)),
        Outcome::Win(winner, Reason::PerpetualCheck) => format!("{}の反則勝ち", player(winner)),
        Outcome::Win(winner, _) => format!("{}の勝ち", player(winner)),
        Outcome::Draw(Reason::Repetition) => "千日手".to_owned(),
        Outcome::Draw(_) => "持将棋".to_owned(),
        Outcome::Aborted => "中断".to_owned(),
    }
}
