//! The words that most pictures and diagrams share.

use saisho_rules::{Outcome, Side};

use crate::Language;
use crate::names::Names;

crate::locale::messages! {
    "pictures.ftl";
    Black = "black",
    White = "white",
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
    MovesLeft = "moves-left",
    FinalScore = "final-score",
    RecentChosen = "recent-chosen",
    RecentForced = "recent-forced",
    Fog = "fog",
    ChecksGiven = "checks-given",
    BadgeToMove = "badge-to-move",
    BadgeInCheck = "badge-in-check",
    BadgeSelfCheck = "badge-self-check",
    BadgeMated = "badge-mated",
    BadgeWinner = "badge-winner",
    Dealt = "dealt",
    LastDrop = "last-drop",
    LastRoll = "last-roll",
    LastRollAcross = "last-roll-across",
    LastRotate = "last-rotate",
    DropOrder = "drop-order",
    Roll = "roll",
    RollInTwoLines = "roll-in-two-lines",
    Rotate = "rotate",
    Top = "top",
    Underside = "underside",
    WholeCube = "whole-cube",
    OwnCube = "own-cube",
    RollsHint = "rolls-hint",
    RollsHintAcross = "rolls-hint-across",
    HiddenRollHint = "hidden-roll-hint",
    CheckHint = "check-hint",
    SelfCheckHint = "self-check-hint",
    TrapHint = "trap-hint",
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
    DiagramTrap = "diagram-trap",
    DiagramDrops = "diagram-drops",
    DiagramLegend = "diagram-legend",
    DiagramBushiLegend = "diagram-bushi-legend",
    DiagramNear = "diagram-near",
    DiagramRight = "diagram-right",
    DiagramFog = "diagram-fog",
}

pub fn side(language: Language, side: Side) -> String {
    match side {
        Side::Black => Message::Black.text(language),
        Side::White => Message::White.text(language),
    }
}

pub fn outcome(language: Language, names: &Names, outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(winner, reason) => Message::Win.with(
            language,
            &[("side", names.of(winner)), ("other", names.of(winner.opponent())), ("reason", reason.name())],
        ),
        Outcome::Draw(reason) => Message::Draw.with(language, &[("reason", reason.name())]),
        Outcome::Aborted => Message::Aborted.text(language),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use saisho_rules::Reason;

    use super::*;

    #[test]
    fn every_result_has_its_own_words() {
        for language in Language::ALL {
            let wins = Reason::ALL.iter().map(|&reason| Outcome::Win(Side::Black, reason));
            let draws = Reason::ALL.iter().map(|&reason| Outcome::Draw(reason));
            let names = Names::new(&crate::View { language, ..Default::default() });
            let mut said: BTreeSet<String> =
                wins.chain(draws).map(|result| outcome(language, &names, result)).collect();
            for general in [Message::Win, Message::Draw] {
                said.remove(&general.with(language, &[("side", &side(language, Side::Black)), ("reason", "")]));
            }
            assert_eq!(said.len(), 2 * Reason::ALL.len());
        }
    }
}
