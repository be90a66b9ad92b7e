//! The keywords that end a line of play. Those of other formats are translated to KIF's.

use crate::input::compact_lowercase;
use crate::record::kif::{EVEN_TITLES, HANDICAP_TITLES, comment};
use crate::record::writer::result;
use crate::{Outcome, Reason, Side};

/// What a word means for the player to move.
#[derive(Clone, Copy)]
enum Meaning {
    Wins(Reason),
    Loses(Reason),
    Draw(Reason),
    Aborted,
    NoResult,
}

/// KIF's ending keywords. The first match wins, so a keyword is listed before any shorter one that it contains.
const WORDS: &[(&str, Meaning)] = &[
    ("反則勝ち", Meaning::Wins(Reason::Forfeit)),
    ("反則負け", Meaning::Loses(Reason::Forfeit)),
    ("反則手", Meaning::Loses(Reason::Forfeit)),
    ("反則", Meaning::Loses(Reason::Forfeit)),
    ("不戦勝", Meaning::Wins(Reason::Forfeit)),
    ("不戦敗", Meaning::Loses(Reason::Forfeit)),
    ("接続切れ", Meaning::Loses(Reason::Forfeit)),
    ("切断", Meaning::Loses(Reason::Forfeit)),
    ("トライ", Meaning::Loses(Reason::Forfeit)),
    ("投了", Meaning::Loses(Reason::Resignation)),
    ("切れ負け", Meaning::Loses(Reason::Time)),
    ("時間切れ", Meaning::Loses(Reason::Time)),
    ("Time-up", Meaning::Loses(Reason::Time)),
    ("入玉勝ち", Meaning::Wins(Reason::Impasse)),
    ("入玉宣言", Meaning::Wins(Reason::Impasse)),
    ("宣言勝ち", Meaning::Wins(Reason::Impasse)),
    ("勝ち宣言", Meaning::Wins(Reason::Impasse)),
    ("不詰", Meaning::NoResult),
    ("詰み", Meaning::Loses(Reason::Checkmate)),
    ("詰", Meaning::Loses(Reason::Checkmate)),
    ("千日手", Meaning::Draw(Reason::Repetition)),
    ("最大手数", Meaning::Draw(Reason::MoveLimit)),
    ("持将棋", Meaning::Draw(Reason::Agreement)),
    ("引き分け", Meaning::Draw(Reason::Agreement)),
    ("引分", Meaning::Draw(Reason::Agreement)),
    ("中断", Meaning::Aborted),
    ("封じ手", Meaning::NoResult),
    ("待った", Meaning::NoResult),
    ("エラー", Meaning::NoResult),
];

fn meaning(word: &str) -> Option<Meaning> {
    WORDS.iter().find(|(known, _)| *known == word).map(|&(_, meaning)| meaning)
}

/// The ending keyword that `text` starts with, if any.
pub(super) fn leading_word(text: &str) -> Option<&'static str> {
    WORDS.iter().map(|&(word, _)| word).find(|word| text.starts_with(word))
}

/// The ending keyword and the winner in a closing line, such as `まで3手で時間切れにより先手の勝ち`. The keyword may be
/// empty.
pub(super) fn summary(text: &str) -> (&'static str, Option<Side>) {
    let word = WORDS.iter().map(|&(word, _)| word).find(|word| text.contains(word)).unwrap_or_default();
    let titles = [EVEN_TITLES, HANDICAP_TITLES].into_iter().flat_map(|titles| titles.into_iter().zip(Side::BOTH));
    let named = titles.filter_map(|(title, side)| Some((text.rfind(title)?, side))).max();
    let winner = named.and_then(|(place, side)| match &text[place..] {
        rest if rest.contains('勝') => Some(side),
        rest if rest.contains(['負', '敗']) => Some(side.opponent()),
        _ => None,
    });
    (word, winner)
}

/// The number of moves in a closing line.
pub(super) fn stated_count(text: &str) -> Option<usize> {
    compact_lowercase(text).strip_prefix("まで")?.split_once('手')?.0.parse().ok()
}

/// The ending keyword and the winner in a summary from the floodgate server, such as `summary:time up:Aiko lose:Ben
/// win`.
///
/// Some floodgate records have no other ending, and only the summary shows that a declaration of impasse failed.
pub(super) fn of_floodgate(remark: &str) -> Option<(&'static str, Side)> {
    let (cause, players) = remark.strip_prefix("summary:")?.split_once(':')?;
    let winner = match players.rsplit_once(' ')?.1 {
        "lose" => Side::Black,
        "win" => Side::White,
        _ => return None,
    };
    let word = match cause {
        "toryo" => "投了",
        "time up" => "時間切れ",
        "kachi" => "入玉勝ち",
        "abnormal" => "接続切れ",
        _ => "反則",
    };
    Some((word, winner))
}

/// Translates an ending keyword of CSA, which JKF also uses, to KIF's.
pub(super) fn of_csa(word: &str, turn: Side) -> Option<&'static str> {
    Some(match (word, turn) {
        ("TORYO", _) => "投了",
        ("CHUDAN", _) => "中断",
        ("SENNICHITE", _) => "千日手",
        ("TIME_UP", _) => "切れ負け",
        ("ILLEGAL_MOVE", _) | ("+ILLEGAL_ACTION", Side::Black) | ("-ILLEGAL_ACTION", Side::White) => "反則負け",
        ("+ILLEGAL_ACTION" | "-ILLEGAL_ACTION" | "ILLEGAL_ACTION" | "OUTE_SENNICHITE", _) => "反則勝ち",
        ("JISHOGI", _) => "持将棋",
        ("KACHI", _) => "入玉勝ち",
        ("HIKIWAKE", _) => "引き分け",
        ("MAX_MOVES", _) => "最大手数",
        ("MATTA", _) => "待った",
        ("TSUMI", _) => "詰み",
        ("FUZUMI", _) => "不詰",
        ("ERROR", _) => "エラー",
        _ => return None,
    })
}

pub(super) fn outcome(word: &str, turn: Side) -> Option<Outcome> {
    Some(match meaning(word)? {
        Meaning::Wins(reason) => Outcome::Win(turn, reason),
        Meaning::Loses(reason) => Outcome::Win(turn.opponent(), reason),
        Meaning::Draw(reason) => Outcome::Draw(reason),
        Meaning::Aborted => Outcome::Aborted,
        Meaning::NoResult => return None,
    })
}

pub(super) fn is_foul(word: &str) -> bool {
    word.starts_with("反則")
}

/// Whether the keyword carries detail that its [`outcome`] loses, and so should be kept as a comment.
pub(super) fn needs_comment(word: &str) -> bool {
    matches!(meaning(word), Some(Meaning::Wins(Reason::Forfeit) | Meaning::Loses(Reason::Forfeit) | Meaning::NoResult))
}

/// Recognises the comments that this crate's KIF and CSA writers add for results that have no keyword.
pub(super) fn outcome_in_comment(remark: &str, turn: Side) -> Option<Outcome> {
    let wordless =
        [Outcome::Win(turn, Reason::Resignation), Outcome::Win(turn, Reason::Time), Outcome::Draw(Reason::MoveLimit)];
    wordless.into_iter().find(|&outcome| {
        let is_kif = |titles| comment(outcome, turn, titles).is_some_and(|line| line.strip_prefix('*') == Some(remark));
        is_kif(EVEN_TITLES) || is_kif(HANDICAP_TITLES) || result(Some(outcome)) == remark
    })
}
