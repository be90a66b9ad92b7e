//! Japanese notation, as in print and in KI2 and KIF files.

use super::modifier::{Attackers, Modifier};
use super::pattern::{Name, Pattern, Promotion, Route};
use super::scanner::{KANJI_NUMERALS, Scanner};
use crate::shogi::PieceKind::{Bishop, Gold, King, Knight, Lance, Pawn, Rook, Silver};
use crate::shogi::{Piece, Shogi, ShogiMove, Square};

/// The accepted names of each piece, separated by spaces. The first is the one that is printed.
pub(super) const NAMES: &[(&str, Name)] = &[
    ("歩 歩兵", Name::plain(Pawn)),
    ("香 香車", Name::plain(Lance)),
    ("桂 桂馬", Name::plain(Knight)),
    ("銀 銀将", Name::plain(Silver)),
    ("金 金将", Name::plain(Gold)),
    ("角 角行", Name::plain(Bishop)),
    ("飛 飛車", Name::plain(Rook)),
    ("玉 王 玉将 王将", Name::plain(King)),
    ("と と金 ト", Name::promoted(Pawn)),
    ("成香 杏 白駒", Name::promoted(Lance)),
    ("成桂 圭", Name::promoted(Knight)),
    ("成銀 全", Name::promoted(Silver)),
    ("成金 空 v", Name::promoted(Gold)),
    ("馬 龍馬 竜馬", Name::promoted(Bishop)),
    ("龍 竜 龍王 竜王", Name::promoted(Rook)),
];
const MODIFIERS: &[(&str, Modifier)] = &[
    ("右", Modifier::FromRight),
    ("左", Modifier::FromLeft),
    ("直", Modifier::Straight),
    ("上 上る 上がる 行 入", Modifier::Forward),
    ("引 引く", Modifier::Back),
    ("寄 寄る", Modifier::Sideways),
];
const PROMOTIONS: &[(&str, Promotion)] =
    &[("成 成る 成り なる なり", Promotion::Taken), ("不成 生 成らず ならず", Promotion::Declined)];
const SAME_SQUARE: &str = "同 同じく 仝";
const DROP: &str = "打 打つ 打ち";
const IN_PLACE: &str = "居喰い 居食い 居喰 居食";
const FULL_WIDTH_DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];

/// Reads `[via 経由] [square] [同] [piece] [modifiers] [打 or 居喰い] [成 or 不成] [(origin)]`.
pub(super) fn read(text: &str) -> Option<Pattern> {
    let mut scanner = Scanner::new(text);
    scanner.take("先手 後手");
    let pattern = if scanner.take("パス ぱす") { Pattern::pass() } else { read_move(&mut scanner)? };
    scanner.is_done().then_some(pattern)
}

fn read_move(scanner: &mut Scanner) -> Option<Pattern> {
    let mut pattern = Pattern { to: scanner.square(), ..Pattern::default() };
    if scanner.take("経由") {
        (pattern.route, pattern.to) = (Route::Via(pattern.to?), scanner.square());
    }
    pattern.recaptures = scanner.take(SAME_SQUARE);
    pattern.to = pattern.to.or_else(|| scanner.square());
    pattern.name = scanner.meaning(NAMES);
    pattern.modifiers = std::iter::from_fn(|| scanner.meaning(MODIFIERS)).collect();
    if pattern.route == Route::Unstated {
        pattern.route = scanner.meaning(&[(DROP, Route::Drop), (IN_PLACE, Route::InPlace)]).unwrap_or_default();
    }
    let promotion = scanner.meaning(PROMOTIONS);
    if scanner.take("(00)") {
        // Some programs write a drop's origin as `(00)`, as CSA does.
        matches!(pattern.route, Route::Unstated | Route::Drop).then_some(())?;
        pattern.route = Route::Drop;
    } else if scanner.take("(") {
        pattern.from = Some(scanner.square()?);
        scanner.take(")").then_some(())?;
    }
    let default_promotion = if pattern.is_bare() { Promotion::Unstated } else { Promotion::OnlyIfForced };
    pattern.promotion = promotion.unwrap_or(default_promotion);
    (pattern.to.is_some() || pattern.recaptures || pattern.route == Route::InPlace).then_some(pattern)
}

pub(super) fn write(game: &Shogi, chosen: ShogiMove) -> String {
    let position = game.position();
    match (chosen, position.describe(chosen).piece) {
        (ShogiMove::Board { from, to, promote }, Some(piece)) => {
            let modifiers = Attackers { piece, to, rivals: position.rivals(piece, to) }.single_out(from);
            let mut rest = name(piece).to_owned();
            rest.extend(modifiers.iter().flatten().map(|modifier| modifier.kanji()));
            rest += match promote {
                true => "成",
                false if position.could_promote(from, to) => "不成",
                false => "",
            };
            if modifiers.is_none() {
                rest += &format!("({}{})", from.file(), from.rank());
            }
            match game.last_destination() == Some(to) {
                // KI2 pads the shortest moves to three characters.
                true if rest.chars().count() == 1 => format!("同\u{3000}{rest}"),
                true => format!("同{rest}"),
                false => square(to) + &rest,
            }
        }
        (ShogiMove::Drop { to, .. }, Some(piece)) => {
            square(to) + name(piece) + if position.rivals(piece, to).is_empty() { "" } else { "打" }
        }
        (ShogiMove::Through { from, via, to }, _) if to == from => format!("{}成金居喰い", square(via)),
        (ShogiMove::Through { via, to, .. }, _) => format!("{}経由{}成金", square(via), square(to)),
        (ShogiMove::Pass, _) => "パス".to_owned(),
        (_, None) => chosen.to_string(),
    }
}

pub(super) fn square(square: Square) -> String {
    String::from_iter([
        FULL_WIDTH_DIGITS[usize::from(square.file() - 1)],
        KANJI_NUMERALS[usize::from(square.rank() - 1)],
    ])
}

pub(super) fn name(piece: Piece) -> &'static str {
    let entry = NAMES.iter().find(|(_, name)| *name == Name::of(piece));
    entry.and_then(|(words, _)| words.split(' ').next()).unwrap_or_default()
}
