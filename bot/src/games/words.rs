//! What is said of any game.

use saisho_render::Topic;
use saisho_rules::{Game, GameKind, Outcome, SetupError, Side, State};

use super::{Descriptor, narrator, shogi_names, shogi_refusals, side_name};
use crate::text::{Text, Words, say};

pub fn name(words: Words, kind: GameKind) -> Text {
    say!(words, &format!("name-{kind}"))
}

/// What the game is, in one sentence.
pub fn pitch(words: Words, kind: GameKind) -> Text {
    say!(words, &format!("pitch-{kind}"))
}

pub fn rules(words: Words, kind: GameKind) -> Text {
    say!(words, &format!("rules-{kind}"))
}

/// How to make a move by typing.
pub fn how_to_move(words: Words, kind: GameKind) -> Text {
    say!(words, &format!("how-to-move-{kind}"))
}

/// A diagram of the rules in words, where that takes more than its caption.
pub fn topic_in_words(words: Words, kind: GameKind, topic: Topic) -> Option<Text> {
    let variant = Descriptor::of(kind).pieces.filter(|_| matches!(topic, Topic::Pieces | Topic::Promotions))?;
    Some(shogi_names::piece_moves(words, variant, topic == Topic::Promotions))
}

/// How a game ended. `names` are Black's and White's.
pub fn result(words: Words, game: &Game, names: &[Text; 2]) -> Text {
    let checks = game.checks().unwrap_or_default();
    match game.outcome() {
        Some(Outcome::Win(side, reason)) => say!(
            words,
            "result-win",
            reason = reason.name(),
            winner = names[side.index()].clone(),
            loser = names[side.opponent().index()].clone(),
            more = checks[side.index()],
            fewer = checks[side.opponent().index()],
        ),
        Some(Outcome::Draw(reason)) => say!(words, "result-draw", reason = reason.name(), checks = checks[0]),
        Some(Outcome::Aborted) => say!(words, "result-aborted"),
        None => Text::default(),
    }
}

/// What a picture shows apart from the position.
pub fn summary(words: Words, game: &Game, seat: Side) -> Text {
    let narrator = narrator(words, game);
    let sides = Side::BOTH.map(|side| side_name(words, side));
    let state = match game.outcome() {
        Some(_) => result(words, game, &sides),
        None => say!(words, "alt-to-move", side = side_name(words, game.turn())),
    };
    Text::sentences([
        say!(
            words,
            "alt-heading",
            game = name(words, game.kind()),
            progress = narrator.progress(),
            seat = side_name(words, seat)
        ),
        narrator.last_move(&sides, seat),
        state,
        narrator.score(&sides),
    ])
}

pub fn explain_setup(words: Words, error: &SetupError) -> Text {
    match error {
        SetupError::NoLegalDrop => say!(words, "cube-has-no-drop"),
        SetupError::ForeignSetting(kind, setting) => {
            say!(words, "foreign-setting", game = name(words, *kind), setting = *setting)
        }
        SetupError::Sfen(error) => shogi_refusals::explain_sfen(words, error),
        other => say!(words, "setup-refused", fault = other.to_string()),
    }
}

/// The moves that were played before a game's start, as its SFEN counts them.
pub fn moves_before_start(game: &Game) -> usize {
    match game.state() {
        State::Shogi(state) => (state.move_number() as usize).saturating_sub(game.moves().len() + 1),
        State::Saisho(_) | State::Bushi(_) => 0,
    }
}
