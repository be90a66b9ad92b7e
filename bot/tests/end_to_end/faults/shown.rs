//! Reads a board's message as a player would.

use saisho_rules::shogi::{Notation, ShogiMove};
use saisho_rules::{Game, Move, Side, State};
use saisho_stand_in::Message;

/// A public message that shows a game.
#[derive(Clone, Debug)]
pub struct Board {
    pub game: i64,
    pub channel: u64,
    pub message: u64,
    /// How many moves had been played, going by its heading.
    pub moves: usize,
    pub is_final: bool,
    /// False while it is only words, with its picture still to come.
    pub is_whole: bool,
    pub has_picture: bool,
    /// Without Markdown's escapes.
    pub text: String,
}

impl Board {
    pub fn read(message: &Message) -> Option<Self> {
        let heading = message.content.lines().next().filter(|_| message.ephemeral_for.is_none())?;
        let game = heading.strip_prefix("**Game ")?.split_once("**")?.0.parse().ok()?;
        let number: usize = heading.split_once("· move ")?.1.split(' ').next()?.parse().ok()?;
        let is_final = message.buttons().iter().any(|button| ["Rematch", "Standings"].contains(&&*button.label));
        // A running game's heading has the number of the move to come.
        let moves = number - usize::from(!is_final);
        Some(Self {
            game,
            channel: message.channel,
            message: message.id,
            moves,
            is_final,
            is_whole: message.is_whole(),
            has_picture: !message.attachments.is_empty(),
            text: message.content.replace('\\', ""),
        })
    }

    /// Whether this is `other` as the bot sends it when Discord refuses the picture: with a description in its place.
    pub fn is_in_words(&self, other: &Self) -> bool {
        let description = self.text.strip_prefix(&other.text);
        !self.has_picture && other.has_picture && description.is_some_and(|text| text.starts_with('\n'))
    }
}

/// The words in which a board tells of `played`, the next move in `game`.
///
/// `computer` is the side that the computer has, at level 1, if it plays.
pub fn telling(game: &Game, played: Move, computer: Option<Side>) -> String {
    // A board is drawn from the other player's seat, unless that is the computer's.
    let is_from_own_seat = computer == Some(game.turn().opponent());
    let deed = match (game.state(), played, played.to_string()) {
        (_, Move::Shogi(ShogiMove::Pass), _) => "passed.".to_owned(),
        (State::Shogi(state), Move::Shogi(played), _) => {
            format!("played {}:", state.write_move(played, Notation::Western))
        }
        (.., word) if word == "rotate" => "rotated.".to_owned(),
        (.., word) => match word.strip_prefix('*') {
            Some(position) => format!("dropped the cube as {position}."),
            None if is_from_own_seat => format!("rolled {word}."),
            None if word == "front" => "rolled toward you.".to_owned(),
            None => format!("rolled to your {}.", if word == "left" { "right" } else { "left" }),
        },
    };
    let mover = if computer == Some(game.turn()) { "level 1" } else { ["Black", "White"][game.turn().index()] };
    format!("({mover}) {deed}")
}
