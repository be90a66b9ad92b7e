//! Reads a board's message as a player would.

use saisho_rules::shogi::{Notation, ShogiMove};
use saisho_rules::{Game, Move, Side, State, race};
use saisho_stand_in::Message;

/// A public message that shows a game.
#[derive(Clone, Debug)]
pub struct Board {
    pub game: i64,
    pub channel: u64,
    pub message: u64,
    /// How many moves had been played, going by its words. The last board of a race may not say: 0.
    pub moves: usize,
    pub is_final: bool,
    /// False while it is only words, with its picture still to come.
    pub is_whole: bool,
    /// What its picture shows, if it has one.
    pub alt_text: Option<String>,
    /// Without Markdown's escapes.
    pub text: String,
    /// Each move of a race that its picture's description tells, with its number.
    pub recap: Vec<(usize, String)>,
}

impl Board {
    pub fn read(message: &Message) -> Option<Self> {
        let heading = message.content.lines().next().filter(|_| message.ephemeral_for.is_none())?;
        let is_final = message.buttons().iter().any(|button| ["Rematch", "Standings"].contains(&&*button.label));
        let alt_text = message.attachments.first().and_then(|picture| picture.alt_text.clone());
        let text = message.content.replace('\\', "");
        let recap = recap_in(alt_text.as_ref().unwrap_or(&text));
        let (game, moves) = match heading.split_once("** · ")? {
            (standing, game) if game.starts_with("Game ") => (game, moves_in_race(standing)?),
            (game, "the check race is over") => (game, recap.last().map_or(0, |(number, _)| *number)),
            (game, progress) => {
                let number: usize = progress.split_once("· move ")?.1.split(' ').next()?.parse().ok()?;
                // A running game's heading has the number of the move to come.
                (game, number - usize::from(!is_final))
            }
        };
        let game = game.trim_start_matches('*').strip_prefix("Game ")?.parse().ok()?;
        let Message { id, channel, .. } = *message;
        let is_whole = message.is_whole();
        Some(Self { game, channel, message: id, moves, is_final, is_whole, alt_text, text, recap })
    }

    /// Whether this is `other` as the bot sends it when Discord refuses the picture: with a description in its place.
    pub fn is_in_words(&self, other: &Self) -> bool {
        let added = self.text.strip_prefix(&other.text).and_then(|rest| rest.strip_prefix('\n'));
        // The description is the alt text without its first sentences, which the board's words already say.
        let is_described = added.zip(other.alt_text.as_ref()).is_some_and(|(added, alt)| alt.ends_with(added));
        self.alt_text.is_none() && is_described
    }
}

/// From the heading of a running race: "ann leads 3–2 · 12 moves left".
fn moves_in_race(standing: &str) -> Option<usize> {
    let left = match standing.rsplit_once(" · ")?.1 {
        "last move" => 1,
        left => left.strip_suffix(" moves left")?.parse().ok()?,
    };
    usize::from(race::LENGTH).checked_sub(left)
}

/// Stands in for a move that a long description only counts in a total.
const SUMMED: &str = "summed";

/// From sentences such as "Moves 2 to 6: Black +1." and "Move 7, forced: Black rotated (White +1)."
fn recap_in(description: &str) -> Vec<(usize, String)> {
    let summed = || {
        let (from, to) = description.split_once("Moves ")?.1.split_once(':')?.0.split_once(" to ")?;
        Some(from.parse::<usize>().ok()?..=to.parse().ok()?)
    };
    let read = |rest: &str| {
        let (number, told) = rest.split_once('.')?.0.split_at(rest.find([',', ':'])?.min(2));
        Some((number.parse().ok()?, told.split(" (").next()?.to_owned()))
    };
    let summed = summed().into_iter().flatten().map(|number| (number, SUMMED.to_owned()));
    summed.chain(description.split("Move ").skip(1).filter_map(read)).collect()
}

/// How a board describes one move.
pub enum Telling {
    /// The board after the move has these words.
    Words(String),
    /// The drop of a race, which only the picture shows.
    Dealt,
    /// A sentence of a race's description, in the words of either seat.
    Recap { number: usize, deeds: [String; 2] },
}

impl Telling {
    pub fn is_on(&self, board: &Board) -> bool {
        match self {
            Self::Words(words) => board.text.contains(words),
            Self::Dealt => board.moves == 1,
            Self::Recap { number, deeds } => {
                board.recap.iter().any(|(told, deed)| told == number && (deeds.contains(deed) || deed == SUMMED))
            }
        }
    }
}

/// How a race's board describes `played`, the next move in `game`.
pub fn telling_in_race(game: &Game, played: Move) -> Telling {
    let State::Saisho(state) = game.state() else { panic!("a race is of Saisho") };
    let is_forced = race::forced_move(state, false).is_some();
    let mover = format!("{}: {}", if is_forced { ", forced" } else { "" }, ["Black", "White"][game.turn().index()]);
    let deeds = match played.to_string() {
        _ if game.moves().is_empty() => return Telling::Dealt,
        word if word == "rotate" => [format!("{mover} rotated"), format!("{mover} rotated")],
        word => [format!("{mover} rolled {word}"), format!("{mover} rolled {}", from_other_seat(&word))],
    };
    Telling::Recap { number: game.moves().len() + 1, deeds }
}

fn from_other_seat(direction: &str) -> &'static str {
    match direction {
        "left" => "to your right",
        "right" => "to your left",
        _ => "toward you",
    }
}

/// How a board describes `played`, the next move in `game`.
///
/// `computer` is the side that the computer has, at level 1, if it plays.
pub fn telling(game: &Game, played: Move, computer: Option<Side>) -> Telling {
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
            None => format!("rolled {}.", from_other_seat(&word)),
        },
    };
    let mover = if computer == Some(game.turn()) { "level 1" } else { ["Black", "White"][game.turn().index()] };
    Telling::Words(format!("({mover}) {deed}"))
}
