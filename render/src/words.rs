//! The words in pictures and diagrams, from the Fluent files.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use saisho_rules::{Outcome, Side};

const ENGLISH: &str = concat!(include_str!("../locales/en/pictures.ftl"), include_str!("../locales/en/shogi.ftl"));

static BUNDLE: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
    let mut bundle = FluentBundle::new_concurrent(vec!["en".parse().unwrap_or_default()]);
    // The fonts have no glyphs for isolation marks.
    bundle.set_use_isolating(false);
    bundle
        .add_resource_overriding(FluentResource::try_new(ENGLISH.to_owned()).unwrap_or_else(|(readable, _)| readable));
    bundle
});

pub fn format(id: &str, arguments: &[(&str, &str)]) -> String {
    let Some(pattern) = BUNDLE.get_message(id).and_then(|message| message.value()) else {
        return id.to_owned();
    };
    let arguments: FluentArgs = arguments.iter().copied().collect();
    BUNDLE.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
}

/// Defines `Message`, with a case for each message of one Fluent file, and a test that the two agree.
macro_rules! messages {
    ($file:literal; $($name:ident = $id:literal,)*) => {
        /// A message of the Fluent file. The compiler reports one that nothing uses.
        #[derive(Clone, Copy, Debug)]
        pub enum Message { $($name,)* }

        const IDS: &[&str] = &[$($id,)*];

        impl Message {
            pub fn text(self) -> String {
                self.with(&[])
            }

            pub fn with(self, arguments: &[(&str, &str)]) -> String {
                $crate::words::format(IDS[self as usize], arguments)
            }
        }

        #[test]
        fn the_file_has_exactly_the_messages_that_the_code_uses() {
            let file = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/locales/en/", $file));
            assert!(fluent_bundle::FluentResource::try_new(file.to_owned()).is_ok());
            let entries = file.lines().filter(|line| line.starts_with(|first: char| first.is_ascii_alphabetic()));
            assert_eq!(entries.filter_map(|line| line.split(' ').next()).collect::<Vec<_>>(), IDS);
        }
    };
}
pub(crate) use messages;

messages! {
    "pictures.ftl";
    Black = "black",
    White = "white",
    EmperorKanji = "emperor-kanji",
    FlameKanji = "flame-kanji",
    BlackCannonKanji = "black-cannon-kanji",
    WhiteCannonKanji = "white-cannon-kanji",
    SamuraiKanji = "samurai-kanji",
    SwordKanji = "sword-kanji",
    BlackKanji = "black-kanji",
    WhiteKanji = "white-kanji",
    ToDrop = "to-drop",
    ToDropOwn = "to-drop-own",
    ToMove = "to-move",
    ToMoveInCheck = "to-move-in-check",
    Win = "win",
    Draw = "draw",
    Aborted = "aborted",
    RatingTitle = "rating-title",
    RatingStart = "rating-start",
    RatingEnd = "rating-end",
    EvaluationTitle = "evaluation-title",
    EvaluationAhead = "evaluation-ahead",
    EvaluationEven = "evaluation-even",
    EvaluationMove = "evaluation-move",
    MoveNumber = "move-number",
    OpenMoveNumber = "open-move-number",
    Fog = "fog",
    ChecksGiven = "checks-given",
    BadgeToMove = "badge-to-move",
    BadgeInCheck = "badge-in-check",
    BadgeMated = "badge-mated",
    BadgeWinner = "badge-winner",
    LastDrop = "last-drop",
    LastRoll = "last-roll",
    LastRotate = "last-rotate",
    DropOrder = "drop-order",
    Roll = "roll",
    Rotate = "rotate",
    Top = "top",
    Underside = "underside",
    WholeCube = "whole-cube",
    OwnCube = "own-cube",
    RollsHint = "rolls-hint",
    RollsHintAcross = "rolls-hint-across",
    HiddenRollHint = "hidden-roll-hint",
    CheckHint = "check-hint",
    ForcedHint = "forced-hint",
    DropHint = "drop-hint",
    FogHint = "fog-hint",
    FogDropHint = "fog-drop-hint",
    LegendLook = "legend-look",
    LegendFlame = "legend-flame",
    LegendBoth = "legend-both",
    LegendSword = "legend-sword",
    LegendDuel = "legend-duel",
    DiagramPlayer = "diagram-player",
    DiagramSide = "diagram-side",
    DiagramRoll = "diagram-roll",
    DiagramHiddenRoll = "diagram-hidden-roll",
    DiagramRotate = "diagram-rotate",
    DiagramDrops = "diagram-drops",
    DiagramLegend = "diagram-legend",
    DiagramBushiLegend = "diagram-bushi-legend",
    DiagramNear = "diagram-near",
    DiagramRight = "diagram-right",
    DiagramFog = "diagram-fog",
}

pub fn side(side: Side) -> String {
    match side {
        Side::Black => Message::Black.text(),
        Side::White => Message::White.text(),
    }
}

pub fn outcome(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(winner, reason) => Message::Win.with(&[
            ("side", &side(winner)),
            ("other", &side(winner.opponent())),
            ("reason", reason.name()),
        ]),
        Outcome::Draw(reason) => Message::Draw.with(&[("reason", reason.name())]),
        Outcome::Aborted => Message::Aborted.text(),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use saisho_rules::Reason;

    use super::*;
    use crate::raster::font::Glyph;

    #[test]
    fn every_result_has_its_own_words() {
        let wins = Reason::ALL.iter().map(|&reason| Outcome::Win(Side::Black, reason));
        let draws = Reason::ALL.iter().map(|&reason| Outcome::Draw(reason));
        let mut said: BTreeSet<String> = wins.chain(draws).map(outcome).collect();
        said.retain(|text| text != "Black wins" && text != "Draw");
        assert_eq!(said.len(), 2 * Reason::ALL.len());
    }

    #[test]
    fn the_fonts_cover_every_character() {
        let pieces = "武士刀王玉将飛車角行金銀桂馬香歩兵龍竜と成全圭杏白駒騎象醉持一二三四五六七八九";
        let lines = ENGLISH.lines().filter(|line| !line.starts_with('#')).chain([pieces, "0123456789nesw"]);
        let missing: String =
            lines.flat_map(str::chars).filter(|&character| Glyph::find(character).is_none()).collect();
        assert_eq!(missing, "");
    }
}
