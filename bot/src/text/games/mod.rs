//! Words about each game. Through these the service speaks of any game without knowing one.

mod bushi;
mod cubes;
pub mod lessons;
mod saisho;
mod shogi;
mod shogi_refusals;
#[cfg(test)]
mod tests;

use saisho_rules::{Game, GameKind, Move, MoveError, Outcome, SetupError, Side, State};

use cubes::CubeGame;
#[cfg(feature = "matrix")]
pub use cubes::REACTIONS;
pub use cubes::explain_code;
pub use shogi::piece_moves;

use super::{Text, Words, say};

/// A legal move, or a step toward one, as it is offered to the player.
#[derive(Default)]
pub struct Choice {
    pub label: Text,
    pub detail: Option<Text>,
    pub emoji: Option<&'static str>,
    /// The command that takes it, without a game id.
    pub command: String,
}

/// One question on the way to a move.
pub struct Step {
    pub question: Text,
    pub choices: Vec<Choice>,
    /// The choices are too many, or too wordy, for buttons.
    pub as_menu: bool,
}

/// Tells one kind of game in words.
pub trait Narrator: Send + Sync {
    /// The game's settings, the cube code among them.
    fn settings(&self, shuffled: bool) -> Text;
    /// What a newcomer must know before the first move.
    fn aim(&self) -> Text;
    /// The move number.
    fn progress(&self) -> Text;
    /// What `mover` just did.
    fn last_move(&self, mover: Text) -> Text;
    /// The running score, if the game keeps one. `names` are Black's and White's.
    fn score(&self, _names: [Text; 2]) -> Text {
        Text::default()
    }
    /// What the player to move must know, such as that they are in check.
    fn prompt(&self) -> Text;
    /// The position as `seat` sees it: enough to play from.
    fn position(&self, seat: Side) -> Text;
    fn choice(&self, chosen: Move) -> Choice;
    /// A legal move together with what it brings about.
    fn effect(&self, chosen: Move) -> Text;
    /// The next question, after the answers in `path`. The empty path starts, and leads to every legal move.
    fn step(&self, path: &str) -> Option<Step>;
    /// Whether the player to move could win by declaring.
    fn may_declare(&self) -> bool {
        false
    }
    /// Whether it is played with pieces, which come in sets and are hard to read upside down.
    fn has_pieces(&self) -> bool {
        false
    }
    /// Teaches why a move is refused.
    fn explain(&self, typed: &str, error: &MoveError) -> Text;
}

pub fn narrator(words: Words, game: &Game) -> Box<dyn Narrator + '_> {
    match game.state() {
        State::Saisho(state) => {
            Box::new(saisho::SaishoNarrator { table: CubeGame { words, game, cube: state.cube() }, state })
        }
        State::Bushi(state) => {
            Box::new(bushi::BushiNarrator { table: CubeGame { words, game, cube: state.cube() }, state })
        }
        State::Shogi(state) => Box::new(shogi::ShogiNarrator { words, game, state }),
        _ => unreachable!("a test holds that every kind of game has a narrator"),
    }
}

/// "Check!", if the game goes on with the player to move in check.
fn check(words: Words, game: &Game) -> Text {
    if game.outcome().is_none() && game.in_check() { say!(words, "check") } else { Text::default() }
}

pub fn name(words: Words, kind: GameKind) -> Text {
    say!(words, &format!("name-{kind}"))
}

pub fn rules(words: Words, kind: GameKind) -> Text {
    say!(words, &format!("rules-{kind}"))
}

/// How to make a move by typing.
pub fn how_to_move(words: Words, kind: GameKind) -> Text {
    say!(words, &format!("how-to-move-{kind}"))
}

pub fn side_name(words: Words, side: Side) -> Text {
    say!(words, "side", side = side)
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

/// The whole picture in words.
pub fn alt_text(words: Words, game: &Game, seat: Side) -> String {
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
        narrator.last_move(side_name(words, game.turn().opponent())),
        state,
        narrator.score(sides),
        narrator.position(seat),
    ])
    .plain()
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
