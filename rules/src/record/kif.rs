//! Writes KIF, the record that most shogi programs open.

use super::details::{start_of, unusual_start};
use super::{Details, one_line};
use crate::shogi::Handicap;
use crate::{Game, Move, Outcome, Reason, Side};

/// What KIF calls Black and White in an even game.
pub(super) const EVEN_TITLES: [&str; 2] = ["先手", "後手"];
/// What KIF calls Black and White in a handicap game.
pub(super) const HANDICAP_TITLES: [&str; 2] = ["下手", "上手"];

/// A game of standard shogi as KIF, with LF line ends and no encoding declaration; `None` for any other game.
///
/// It includes the dates and the times of the moves where `details` has them.
pub fn kif_with(game: &Game, details: &Details) -> Option<String> {
    let mut shogi = start_of(game)?;
    let sfen = unusual_start(game);
    let handicap = sfen.and_then(Handicap::of_sfen);
    let titles = if handicap.is_some() { HANDICAP_TITLES } else { EVEN_TITLES };
    let mut lines = details.dates(["開始日時：", "終了日時："]);
    match handicap {
        Some(handicap) => lines.push(format!("手合割：{}", handicap.japanese_name())),
        None if sfen.is_some() => lines.extend(shogi.position().kif_diagram()),
        None => lines.push("手合割：平手".to_owned()),
    }
    lines.extend(titles.iter().zip(&details.names).map(|(title, name)| format!("{title}：{}", one_line(name))));
    lines.push("手数----指手---------消費時間--".to_owned());
    let mut totals = [0_u64; 2];
    for (index, &played) in game.moves().iter().enumerate() {
        let Move::Shogi(played) = played else { return None };
        let mut text = shogi.kif_move(played)?;
        if let Some(&spent) = details.seconds.get(index) {
            totals[index % 2] = totals[index % 2].saturating_add(spent);
            text = with_time(&text, spent, totals[index % 2]);
        }
        lines.push(format!("{:>4} {text}", index + 1));
        shogi.play(played).ok()?;
    }
    if let Some(outcome) = game.outcome() {
        let count = game.moves().len();
        lines.push(format!("{:>4} {}", count + 1, ending_keyword(outcome, game.turn())));
        lines.extend(comment(outcome, game.turn(), titles));
        lines.push(format!("まで{count}手で{}", summary(outcome, titles)));
    }
    Some(lines.join("\n") + "\n")
}

/// Pads a move to a fixed width, and appends the time spent on it and the player's total so far.
fn with_time(text: &str, spent: u64, total: u64) -> String {
    let width: usize = text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum();
    let gap = " ".repeat(13_usize.saturating_sub(width));
    let total = format!("{:02}:{:02}:{:02}", total / 3600, total / 60 % 60, total % 60);
    format!("{text}{gap}({:>2}:{:02}/{total})", spent / 60, spent % 60)
}

/// The keyword that ends the list of moves. Each keyword describes the player to move, so a resignation by the other
/// player has to be written as an interruption.
fn ending_keyword(outcome: Outcome, turn: Side) -> &'static str {
    match outcome {
        Outcome::Win(winner, Reason::Impasse) if winner == turn => "入玉勝ち",
        Outcome::Win(winner, Reason::PerpetualCheck | Reason::Forfeit) if winner == turn => "反則勝ち",
        Outcome::Win(winner, _) if winner == turn => "中断",
        Outcome::Win(_, Reason::PerpetualCheck | Reason::Forfeit) => "反則負け",
        Outcome::Win(_, Reason::Checkmate | Reason::NoMove) => "詰み",
        Outcome::Win(_, Reason::Time) => "切れ負け",
        Outcome::Win(..) => "投了",
        Outcome::Draw(Reason::Repetition) => "千日手",
        Outcome::Draw(_) => "持将棋",
        Outcome::Aborted => "中断",
    }
}

/// A comment line that gives the exact reason, for an outcome whose keyword does not.
pub(super) fn comment(outcome: Outcome, turn: Side, titles: [&str; 2]) -> Option<String> {
    let player = |side: Side| titles[side.index()];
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

fn summary(outcome: Outcome, titles: [&str; 2]) -> String {
    let player = |side: Side| titles[side.index()];
    match outcome {
        Outcome::Win(winner, Reason::Impasse) => format!("{}の入玉勝ち", player(winner)),
        Outcome::Win(winner, Reason::PerpetualCheck | Reason::Forfeit) => format!("{}の反則勝ち", player(winner)),
        Outcome::Win(winner, _) => format!("{}の勝ち", player(winner)),
        Outcome::Draw(Reason::Repetition) => "千日手".to_owned(),
        Outcome::Draw(_) => "持将棋".to_owned(),
        Outcome::Aborted => "中断".to_owned(),
    }
}
