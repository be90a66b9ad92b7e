//! The words in the diagrams of the rules.

use saisho_rules::GameKind;

use crate::Language;

crate::locale::messages! {
    "guide.ftl";
    Game = "guide-game",
    MovesTitle = "moves-title",
    MovesBefore = "moves-before",
    MovesAfter = "moves-after",
    MovesRoll = "moves-roll",
    MovesRotate = "moves-rotate",
    MovesFoot = "moves-foot",
    ChecksTitle = "checks-title",
    ChecksSafe = "checks-safe",
    ChecksCheck = "checks-check",
    ChecksCheckmate = "checks-checkmate",
    ChecksFoot = "checks-foot",
    SaishoSafe = "saisho-safe",
    SaishoCheck = "saisho-check",
    SaishoCheckmate = "saisho-checkmate",
    BushiSafe = "bushi-safe",
    BushiMustRotate = "bushi-must-rotate",
    BushiMustRoll = "bushi-must-roll",
    BushiCheckmate = "bushi-checkmate",
    PiecesTitle = "pieces-title",
    PromotionsTitle = "promotions-title",
    Piece = "piece",
    PromotedPiece = "promoted-piece",
    WhiteHorse = "white-horse",
    PromotedFrom = "promoted-from",
    KeyStep = "key-step",
    KeySlide = "key-slide",
    VoidGeneral = "void-general",
}

pub(crate) fn game(language: Language, kind: GameKind) -> String {
    Message::Game.with(language, &[("game", kind.name())])
}
