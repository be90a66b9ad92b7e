//! Localised text that every game has: its name, rules, result and summary.

use saisho_render::Topic;
use saisho_rules::{Game, GameKind, Outcome, SetupError, Side, State};

use super::{narrator, shogi_names, shogi_refusals, side_name, side_names};
use crate::text::{Locale, Text, say};

pub fn name(locale: Locale, kind: GameKind) -> Text {
    say!(locale, &format!("name-{kind}"))
}

/// What the game is, in one sentence.
pub fn pitch(locale: Locale, kind: GameKind) -> Text {
    say!(locale, &format!("pitch-{kind}"))
}

pub fn rules(locale: Locale, kind: GameKind) -> Text {
    say!(locale, &format!("rules-{kind}"))
}

/// How to make a move by typing.
pub fn how_to_move(locale: Locale, kind: GameKind) -> Text {
    say!(locale, &format!("how-to-move-{kind}"))
}

/// Alt text for a rules diagram, if it needs more than its caption.
pub fn topic_in_words(locale: Locale, kind: GameKind, topic: Topic) -> Option<Text> {
    let variant = kind.variant().filter(|_| matches!(topic, Topic::Pieces | Topic::Promotions))?;
    Some(shogi_names::piece_moves(locale, variant, topic == Topic::Promotions))
}

/// How a game ended. `names` are Black's and White's.
pub fn result(locale: Locale, game: &Game, names: &[Text; 2]) -> Text {
    let checks = game.checks().unwrap_or_default();
    match game.outcome() {
        Some(Outcome::Win(side, reason)) => say!(
            locale,
            "result-win",
            reason = reason.name(),
            winner = names[side.index()].clone(),
            loser = names[side.opponent().index()].clone(),
            more = checks[side.index()],
            fewer = checks[side.opponent().index()],
        ),
        Some(Outcome::Draw(reason)) => say!(locale, "result-draw", reason = reason.name(), checks = checks[0]),
        Some(Outcome::Aborted) => say!(locale, "result-aborted"),
        None => Text::default(),
    }
}

/// Alt text for everything in a board's picture except the position.
pub fn summary(locale: Locale, game: &Game, seat: Side) -> Text {
    let narrator = narrator(locale, game);
    let sides = side_names(locale);
    let state = match game.outcome() {
        Some(_) => result(locale, game, &sides),
        None => say!(locale, "alt-to-move", side = side_name(locale, game.turn())),
    };
    let title = name(locale, game.kind());
    let viewer = side_name(locale, seat);
    let heading = say!(locale, "alt-heading", game = title, progress = narrator.progress(), seat = viewer);
    Text::sentences([heading, narrator.last_move(&sides, seat), state, narrator.score(&sides)])
}

pub fn explain_setup(locale: Locale, error: &SetupError) -> Text {
    match error {
        SetupError::NoLegalDrop => say!(locale, "cube-has-no-drop"),
        SetupError::ForeignSetting(kind, setting) => {
            say!(locale, "foreign-setting", game = name(locale, *kind), setting = *setting)
        }
        SetupError::Sfen(error) => shogi_refusals::explain_sfen(locale, error),
        other => say!(locale, "setup-refused", fault = other.to_string()),
    }
}

/// How many moves came before the game's starting position, according to its SFEN's move number.
pub fn moves_before_start(game: &Game) -> usize {
    match game.state() {
        State::Shogi(state) => (state.move_number() as usize).saturating_sub(game.moves().len() + 1),
        State::Saisho(_) | State::Bushi(_) => 0,
    }
}
