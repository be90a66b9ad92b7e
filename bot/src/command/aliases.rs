//! Other words for an option's values, so that whatever the bot writes for one can be typed back.

/// Each value with the other words for it, in lower case and without spaces.
const ALIASES: &[(&str, &[&str])] = &[
    ("black", &["先手", "下手", "sente", "☗", "▲"]),
    ("white", &["後手", "上手", "gote", "☖", "△"]),
    ("random", &["ランダム", "振り駒"]),
    ("saisho", &["最小将棋", "最小"]),
    ("bushi", &["武士将棋", "武士"]),
    ("void", &["ヴォイド将棋", "ヴォイド"]),
    ("shogi", &["将棋", "本将棋"]),
    ("race", &["王手レース", "レース", "checkrace"]),
    ("shuffled", &["シャッフルキューブ", "シャッフル"]),
    ("classic", &["クラシックキューブ", "クラシック"]),
    ("left", &["左に転がす", "左"]),
    ("right", &["右に転がす", "右"]),
    ("front", &["前に転がす", "前", "forward", "forwards"]),
    ("rotate", &["回す"]),
    ("round-robin", &["総当たり戦", "総当たり"]),
    ("swiss", &["スイス式"]),
    ("knockout", &["勝ち抜き戦", "トーナメント"]),
    ("wins", &["勝ち数"]),
    ("check-wins", &["王手勝ち"]),
    ("mates", &["詰み勝ち"]),
    ("checks", &["王手数"]),
    ("rating", &["レート"]),
    ("week", &["過去7日間"]),
    ("month", &["過去30日間"]),
    ("season", &["今シーズン"]),
    ("all", &["全期間"]),
    ("easy", &["初級"]),
    ("medium", &["中級"]),
    ("hard", &["上級"]),
    ("kanji", &["漢字"]),
    ("international", &["国際式"]),
    ("western", &["欧米式"]),
    ("japanese", &["日本語", "日本式"]),
    ("english", &["英語"]),
    ("yes", &["はい", "あり"]),
    ("no", &["いいえ", "なし"]),
    ("on", &["オン"]),
    ("off", &["オフ"]),
];

/// The value that `word` is another word for, or else `word`.
pub fn unalias(word: &str) -> &str {
    ALIASES.iter().find(|(_, aliases)| aliases.contains(&word)).map_or(word, |(value, _)| value)
}
