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
    RecentForced = "recent-forced",
    RecentForcedBriefly = "recent-forced-briefly",
    Fog = "fog",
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
    Rotate = "rotate",
    Top = "top",
    Underside = "underside",
    WholeCube = "whole-cube",
    OwnCube = "own-cube",
    DropHint = "drop-hint",
    FogHint = "fog-hint",
    FogDropHint = "fog-drop-hint",
    LegendLook = "legend-look",
    LegendSword = "legend-sword",
    LegendDuel = "legend-duel",
    DiagramPlayer = "diagram-player",
    DiagramSide = "diagram-side",
    DiagramDrops = "diagram-drops",
    DiagramLegend = "diagram-legend",
    DiagramBushiLegend = "diagram-bushi-legend",
    DiagramNear = "diagram-near",
    DiagramRight = "diagram-right",
    DiagramFog = "diagram-fog",
    DiagramDropsAndTraps = "diagram-drops-and-traps",
    DiagramCard = "diagram-card",
    Edge = "edge",
    CardOwnGain = "card-own-gain",
    CardNoGain = "card-no-gain",
    CardMoves = "card-moves",
    CardTrap = "card-trap",
    CardLoses = "card-loses",
    CardNext = "card-next",
    LastMoveTitle = "last-move-title",
    RecentTitle = "recent-title",
    RecentBothScore = "recent-both-score",
    RecentEarlier = "recent-earlier",
    ScoringTitle = "scoring-title",
    ScoringUp = "scoring-up",
    ScoringDown = "scoring-down",
    ScoringMate = "scoring-mate",
    TurningPoint = "turning-point",
    WinsSoFar = "wins-so-far",
    LinePlayed = "line-played",
    LineBest = "line-best",
    LineThen = "line-then",
    LineEnd = "line-end",
    ReviewOfMove = "review-of-move",
}

pub(crate) fn side(language: Language, side: Side) -> String {
    match side {
        Side::Black => Message::Black.text(language),
        Side::White => Message::White.text(language),
    }
}

pub(crate) fn outcome(language: Language, names: &Names, outcome: Outcome) -> String {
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
