//! The start positions that KIF and JKF give by name.

use crate::input::compact_lowercase;
use crate::shogi::{Handicap, START_SFEN};

/// Handicaps besides [`Handicap`]'s: their names without 落ち, White's three ranks, and the hands.
const RARE: &[(&[&str], &str, &str)] = &[
    (&["右香"], "1nsgkgsnl/1r5b1/ppppppppp", "-"),
    (&["両香"], "1nsgkgsn1/1r5b1/ppppppppp", "-"),
    (&["三枚", "3枚"], "lnsgkgsn1/9/ppppppppp", "-"),
    (&["五枚", "5枚", "右五枚"], "2sgkgsn1/9/ppppppppp", "-"),
    (&["左五枚"], "1nsgkgs2/9/ppppppppp", "-"),
    (&["七枚", "7枚", "右七枚"], "3gkgs2/9/ppppppppp", "-"),
    (&["左七枚"], "2sgkg3/9/ppppppppp", "-"),
    (&["トンボ"], "4k4/1r5b1/ppppppppp", "-"),
    (&["トンボ+香"], "l3k3l/1r5b1/ppppppppp", "-"),
    (&["トンボ+桂香"], "ln2k2nl/1r5b1/ppppppppp", "-"),
    (&["歩三兵"], "4k4/9/9", "3p"),
    (&["裸玉"], "4k4/9/9", "-"),
    // In these handicaps, Black starts with White's missing pieces in hand.
    (&["香得"], "lnsgkgsn1/1r5b1/ppppppppp", "L"),
    (&["角得"], "lnsgkgsnl/1r7/ppppppppp", "B"),
    (&["飛車得"], "lnsgkgsnl/7b1/ppppppppp", "R"),
    (&["飛香得"], "lnsgkgsn1/7b1/ppppppppp", "RL"),
    (&["二枚得"], "lnsgkgsnl/9/ppppppppp", "RB"),
    (&["四枚得"], "1nsgkgsn1/9/ppppppppp", "RB2L"),
    (&["六枚得"], "2sgkgs2/9/ppppppppp", "RB2N2L"),
    (&["八枚得"], "3gkg3/9/ppppppppp", "RB2S2N2L"),
];

/// The SFEN for the name on KIF's handicap line (手合割).
pub(super) fn of_kif(name: &str) -> Option<String> {
    let name = compact_lowercase(name);
    let short = name.trim_end_matches(['落', 'ち']);
    if matches!(short, "" | "平手") {
        return Some(START_SFEN.to_owned());
    }
    let rare = RARE.iter().find(|(names, ..)| names.contains(&short));
    rare.map(|(_, ranks, hand)| format!("{ranks}/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w {hand} 1"))
        .or_else(|| Handicap::from_name(&name).map(Handicap::sfen))
}

/// The SFEN for JKF's `preset` field.
pub(super) fn of_jkf(name: &str) -> Option<String> {
    of_kif(match name {
        "HIRATE" => "平手",
        "KY" => "香",
        "KY_R" => "右香",
        "KA" => "角",
        "HI" => "飛車",
        "HIKY" => "飛香",
        "3" => "三枚",
        "5" => "五枚",
        "5_L" => "左五枚",
        "7_L" => "左七枚",
        "7_R" => "右七枚",
        "2" | "4" | "6" | "8" | "10" => name,
        _ => return None,
    })
}
