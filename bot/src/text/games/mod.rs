//! Words about each game. Through these the service speaks of any game without knowing one.

mod cubes;
mod saisho;

use saisho_rules::{Game, GameKind, Move, MoveError, Outcome, Setup, SetupError, Side, State};

pub use cubes::explain_code;

use super::{Text, Words, say};

/// A legal move, as it is offered to the player.
pub struct Choice {
    pub chosen: Move,
    pub label: Text,
    pub detail: Option<Text>,
    pub emoji: Option<&'static str>,
    /// The command that plays it, without a game id.
    pub command: String,
}

/// Tells one kind of game in words.
pub trait Narrator {
    /// The game's settings, the cube code among them.
    fn settings(&self, shuffled: bool) -> Text;
    /// What a newcomer must know before the first move.
    fn aim(&self) -> Text;
    /// The move number.
    fn progress(&self) -> Text;
    /// What `mover` just did.
    fn last_move(&self, mover: Text) -> Text;
    /// The running score, if the game keeps one. `names` are Black's and White's.
    fn score(&self, names: [Text; 2]) -> Text;
    /// What the player to move must know, such as that they are in check.
    fn prompt(&self) -> Text;
    /// The position as `seat` sees it: enough to play from.
    fn position(&self, seat: Side) -> Text;
    fn choice(&self, chosen: Move) -> Choice;
    /// The prompt of a menu of the moves, or `None` if they are few enough for buttons.
    fn menu_prompt(&self) -> Option<Text>;
    /// Teaches why a move is refused.
    fn explain(&self, typed: &str, error: &MoveError) -> Text;
}

pub fn narrator(words: Words, game: &Game) -> Box<dyn Narrator + '_> {
    match game.state() {
        State::Saisho(state) => Box::new(saisho::SaishoNarrator { words, game, state }),
        _ => unreachable!("a test holds that every kind of game has a narrator"),
    }
}

pub fn choices(words: Words, game: &Game) -> Vec<Choice> {
    let narrator = narrator(words, game);
    let mut legal = game.legal_moves();
    legal.sort_by_key(|&chosen| cubes::button_order(chosen));
    legal.into_iter().map(|chosen| narrator.choice(chosen)).collect()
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

/// A position to show beside the rules.
pub fn example(kind: GameKind) -> Option<Game> {
    let moves = match kind {
        GameKind::Saisho => "*6e left right right",
        _ => "",
    };
    Game::replay(&Setup::new(kind), moves.split_whitespace()).ok()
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
        other => say!(words, "setup-refused", fault = other.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    #[test]
    fn every_game_is_told_from_start_to_end_within_the_limits_of_alt_text() {
        let words = Words::english();
        let mut rng = StdRng::seed_from_u64(5);
        for &kind in GameKind::ALL {
            assert!(rules(words, kind).plain().chars().count() < 1900, "{kind}");
            assert!(example(kind).is_some());
            for _ in 0..10 {
                let mut game = Game::new(&Setup::new(kind)).unwrap();
                for _ in 0..150 {
                    let alt = alt_text(words, &game, game.turn());
                    assert!(alt.chars().count() <= 1024, "{alt}");
                    let choices = choices(words, &game);
                    let Some(choice) = choices.choose(&mut rng) else { break };
                    let (_, typed) = choice.command.split_once(' ').unwrap_or(("", &choice.command));
                    assert_eq!(game.read_move(typed), Ok(choice.chosen));
                    game.play(choice.chosen).unwrap();
                }
            }
        }
    }
}
