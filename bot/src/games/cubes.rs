//! Words that both cube games share.

use saisho_rules::cube::{Cube, CubeCodeError, CubeMove, Direction, IllegalCubeMove, Orientation, Roll};
use saisho_rules::{Game, Move, MoveError, Side, race};

use super::cards::{Cards, marked_command};
use super::{Choice, Step, side_name};
use crate::command::{self, Command, MoveText};
use crate::domain::Deal;
use crate::text::{Locale, Text, either, say};

/// The emoji that stands for each turn of a cube.
const REACTIONS: [(&str, CubeMove); 4] = [
    ("⬅️", CubeMove::Roll(Roll::Left)),
    ("⬆️", CubeMove::Roll(Roll::Front)),
    ("➡️", CubeMove::Roll(Roll::Right)),
    ("🔄", CubeMove::Rotate),
];

/// The command that a reaction to a board stands for.
pub fn command_of_reaction(emoji: &str) -> Option<Command> {
    // Clients differ on whether an arrow ends in a variation selector, and on which emoji they call "clockwise".
    let bare = |emoji: &str| emoji.trim_end_matches(['\u{fe0e}', '\u{fe0f}']).replace('🔃', "🔄");
    REACTIONS.into_iter().find(|(known, _)| bare(known) == bare(emoji)).map(|(_, cube_move)| command_of(cube_move))
}

pub struct CubeGame<'a> {
    pub locale: Locale,
    pub game: &'a Game,
    pub cube: &'a Cube,
    pub cards: Cards,
}

/// A direction as `seat` sees it, for messages to select on.
fn way(direction: Direction, seat: Side) -> &'static str {
    match direction.seen_from(seat) {
        Direction::North => "away",
        Direction::East => "right",
        Direction::South => "near",
        Direction::West => "left",
    }
}

pub fn move_name(cube_move: CubeMove) -> &'static str {
    match cube_move {
        CubeMove::Drop(_) => "drop",
        CubeMove::Roll(roll) => roll.name(),
        CubeMove::Rotate => "rotate",
    }
}

/// The name of a move as it looks from `seat`. The other player's left is the reader's right.
pub fn as_seen(cube_move: CubeMove, mover: Side, seat: Side) -> &'static str {
    match cube_move {
        CubeMove::Roll(Roll::Left) if mover != seat => "to-your-right",
        CubeMove::Roll(Roll::Right) if mover != seat => "to-your-left",
        CubeMove::Roll(Roll::Front) if mover != seat => "toward-you",
        _ => move_name(cube_move),
    }
}

fn dropped_as(cube_move: CubeMove) -> String {
    match cube_move {
        CubeMove::Drop(lie) => lie.to_string(),
        CubeMove::Roll(_) | CubeMove::Rotate => String::new(),
    }
}

fn command_of(cube_move: CubeMove) -> Command {
    match cube_move {
        CubeMove::Drop(lie) => command::Drop { position: MoveText(lie.to_string()), id: None, exercise: None }.into(),
        CubeMove::Roll(direction) => command::Roll { direction, id: None, exercise: None }.into(),
        CubeMove::Rotate => command::Rotate::default().into(),
    }
}

fn as_typed(cube_move: CubeMove) -> Text {
    Text::command(command_of(cube_move).to_string())
}

fn as_cube_move(any: Move) -> Option<CubeMove> {
    match any {
        Move::Cube(cube_move) => Some(cube_move),
        Move::Shogi(_) => None,
    }
}

impl CubeGame<'_> {
    /// In the order of their buttons, which has the left roll on the left.
    fn legal_moves(&self) -> Vec<CubeMove> {
        let mut legal: Vec<CubeMove> = self.game.legal_moves().into_iter().filter_map(as_cube_move).collect();
        race::sort_for_display(&mut legal);
        legal
    }

    fn first_drop(&self) -> Option<CubeMove> {
        self.legal_moves().into_iter().find(|cube_move| matches!(cube_move, CubeMove::Drop(_)))
    }

    /// "looks right, flame at you".
    fn face(&self, lie: Orientation, seat: Side) -> Text {
        let direction = |direction| say!(self.locale, "cube-way", way = way(direction, seat));
        let aimed: Vec<Text> =
            Direction::ALL.into_iter().filter(|&target| self.cube.points(lie, target)).map(direction).collect();
        let game = self.game.kind().name();
        say!(
            self.locale,
            "cube-face",
            game = game,
            look = direction(lie.look()),
            count = aimed.len(),
            weapons = Text::join(aimed, ", ")
        )
    }

    pub fn label(&self, cube_move: CubeMove) -> Text {
        say!(self.locale, "cube-move-label", name = move_name(cube_move), position = dropped_as(cube_move))
    }

    /// The top face of a cube, and its sides where [`CubeGame::options`] will not tell them.
    pub fn view(&self, lie: Orientation, seat: Side, with_sides: bool) -> Text {
        let shown: &[Direction] = match (self.game.is_fogged(), with_sides) {
            (true, _) => &[Direction::South, Direction::East],
            (false, true) => &Direction::ALL,
            (false, false) => &[],
        };
        let sides = shown.iter().map(|edge| edge.seen_from(seat)).map(|edge| {
            let side = self.cube.neighbour(lie, edge);
            say!(
                self.locale,
                "alt-side-face",
                way = way(edge, seat),
                number = side.face(),
                face = self.face(side, seat)
            )
        });
        Text::sentences(
            [say!(self.locale, "alt-top-face", number = lie.face(), face = self.face(lie, seat))]
                .into_iter()
                .chain(sides),
        )
    }

    /// The legal moves, each with the top face that it leads to. In fog, none is told.
    pub fn options(&self, results: impl Iterator<Item = (CubeMove, Orientation)>, seat: Side) -> Text {
        let locale = self.locale;
        if self.game.outcome().is_some() {
            Text::default()
        } else if self.first_drop().is_some() {
            let drops = results.map(|(drop, lie)| {
                let position = self.cards.marked(locale, drop, Text::words(lie.to_string()));
                match self.game.is_fogged() {
                    true => position,
                    false => say!(locale, "alt-drop", position = position, face = self.face(lie, seat)),
                }
            });
            say!(locale, "alt-drops", drops = Text::join(drops, "; "))
        } else if self.game.is_fogged() {
            say!(
                locale,
                "alt-legal-moves",
                moves = Text::join(results.map(|(cube_move, _)| self.label(cube_move)), ", ")
            )
        } else {
            let (results, legal) = (Vec::from_iter(results), self.legal_moves());
            let in_order = legal.iter().filter_map(|legal| results.iter().find(|(cube_move, _)| cube_move == legal));
            Text::sentences(in_order.map(|&(cube_move, lie)| self.gives(cube_move, lie, seat)))
        }
    }

    /// The card of a move, or without one the face that it brings on top.
    fn gives(&self, cube_move: CubeMove, lie: Orientation, seat: Side) -> Text {
        let (locale, label, lie) = (self.locale, self.label(cube_move), self.cards.ends_as(cube_move).unwrap_or(lie));
        let (number, face) = (lie.face(), self.face(lie, seat));
        match self.cards.in_words(locale, cube_move) {
            Some(card) => say!(locale, "alt-card", label = label, card = card, number = number, face = face),
            None => say!(locale, "alt-move-gives", label = label, number = number, face = face),
        }
    }

    /// One of the `results` of the legal moves, for the mover.
    pub fn effect(&self, chosen: Move, mut results: impl Iterator<Item = (CubeMove, Orientation)>) -> Text {
        let found = results.find(|(cube_move, _)| Move::Cube(*cube_move) == chosen);
        found.map_or_else(Text::default, |(cube_move, lie)| self.gives(cube_move, lie, self.game.turn()))
    }

    pub fn choice(&self, chosen: Move) -> Choice {
        let Some(cube_move) = as_cube_move(chosen) else { return Choice::by_notation(chosen, Text::default(), None) };
        let detail = match cube_move {
            CubeMove::Drop(lie) => Some(say!(
                self.locale,
                "cube-drop-detail",
                number = lie.face(),
                face = self.face(lie, self.game.turn())
            )),
            CubeMove::Roll(_) | CubeMove::Rotate => None,
        };
        let emoji = REACTIONS.into_iter().find(|(_, plays)| *plays == cube_move).map(|(emoji, _)| emoji);
        let label = self.cards.marked(self.locale, cube_move, self.label(cube_move));
        let (is_trap, card) = (self.cards.is_trap(cube_move), self.cards.facts(cube_move));
        Choice { label, detail, emoji, command: command_of(cube_move), is_trap, card }
    }

    /// A cube move is chosen in one step.
    pub fn step(&self, path: &str) -> Option<Step> {
        path.is_empty().then(|| Step {
            question: say!(self.locale, "cube-drop-menu"),
            choices: self.legal_moves().into_iter().map(|cube_move| self.choice(Move::Cube(cube_move))).collect(),
            as_menu: self.first_drop().is_some(),
        })
    }

    pub fn last_move(&self, names: &[Text; 2], seat: Side) -> Text {
        let side = self.game.turn().opponent();
        let mover = names[side.index()].clone();
        self.game.moves().last().copied().and_then(as_cube_move).map_or_else(Text::default, |last| {
            say!(
                self.locale,
                "cube-moved",
                mover = mover,
                name = as_seen(last, side, seat),
                position = dropped_as(last)
            )
        })
    }

    pub fn prompt(&self, forced: Option<CubeMove>) -> Text {
        match forced {
            Some(forced) => say!(self.locale, "cube-forced", name = move_name(forced)),
            None => self.first_drop().map_or_else(Text::default, |_| say!(self.locale, "cube-drop-prompt")),
        }
    }

    pub fn settings(&self, deal: Deal, with_code: bool) -> Text {
        let origin = match deal {
            Deal::Race => "dealt",
            Deal::Shuffled => "shuffled",
            Deal::Chosen if *self.cube == Cube::CLASSIC => "classic",
            Deal::Chosen => "custom",
        };
        let cube = say!(self.locale, "cube-origin", origin = origin);
        // The code would give away every hidden face.
        if self.game.is_fogged() {
            say!(self.locale, "cube-in-fog", cube = cube)
        } else if origin == "custom" || origin != "classic" && with_code {
            say!(self.locale, "cube-with-code", cube = cube, code = self.cube.to_string())
        } else {
            cube
        }
    }

    /// The rule that a move breaks, and the moves that break none.
    pub fn explain(&self, typed: &str, error: &MoveError) -> Text {
        let locale = self.locale;
        let opponent = side_name(locale, self.game.turn().opponent());
        let cause = match error {
            MoveError::Cube(IllegalCubeMove::NotDropped) => say!(locale, "cube-not-dropped"),
            MoveError::Cube(IllegalCubeMove::AlreadyDropped) => say!(locale, "cube-already-dropped"),
            MoveError::Cube(IllegalCubeMove::DropGivesCheck) => {
                say!(locale, "cube-drop-checks", game = self.game.kind().name(), opponent = opponent)
            }
            MoveError::Cube(IllegalCubeMove::Undo) => say!(locale, "saisho-undo", opponent = opponent),
            MoveError::Cube(IllegalCubeMove::SelfCheckmate) => say!(locale, "saisho-self-mate"),
            _ => say!(locale, "unreadable-move", typed = Text::quote(typed)),
        };
        let legal = self.legal_moves().into_iter();
        let way_on = match self.first_drop() {
            Some(first) => say!(
                locale,
                "cube-can-drop",
                positions = either(locale, legal.map(dropped_as).map(Text::words)),
                example = as_typed(first)
            ),
            None => say!(
                locale,
                "cube-can-play",
                commands = either(
                    locale,
                    legal.map(|legal| marked_command(
                        locale,
                        as_typed(legal),
                        self.cards.is_trap(legal),
                        self.cards.facts(legal)
                    ))
                )
            ),
        };
        Text::sentences([cause, way_on])
    }
}

pub fn explain_code(locale: Locale, typed: &str, error: &CubeCodeError) -> Text {
    let fault = match error {
        CubeCodeError::Face { number, text } => {
            say!(locale, "cube-code-face", number = *number, face = Text::quote(text))
        }
        CubeCodeError::FaceCount(count) => say!(locale, "cube-code-count", count = *count),
        _ => Text::default(),
    };
    Text::sentences([
        say!(locale, "cube-code-refused", typed = Text::quote(typed)),
        fault,
        say!(locale, "cube-code-help"),
    ])
}
