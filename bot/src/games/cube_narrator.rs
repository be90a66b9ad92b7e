//! Describes Saisho Shogi and Bushi Shogi in words.

use saisho_rules::bushi::Bushi;
use saisho_rules::cube::{Cube, CubeMove, Direction, IllegalCubeMove, Orientation};
use saisho_rules::saisho::Saisho;
use saisho_rules::{Game, Move, MoveError, Outcome, Reason, Side, race};

use super::cards::{Cards, marked_command};
use super::cubes::{as_seen, command_of, emoji_of, move_name};
use super::narrator::check;
use super::{Choice, Narrator, Step, side_name};
use crate::domain::Deal;
use crate::text::{Locale, Text, either, say};

#[derive(Clone, Copy)]
pub enum CubeState<'a> {
    Saisho(&'a Saisho),
    Bushi(&'a Bushi),
}

pub struct CubeNarrator<'a> {
    pub locale: Locale,
    pub game: &'a Game,
    pub state: CubeState<'a>,
    pub cube: &'a Cube,
    pub cards: Cards,
}

/// The Fluent selector for a direction as seen from `seat`.
fn direction_key(direction: Direction, seat: Side) -> &'static str {
    match direction.seen_from(seat) {
        Direction::North => "away",
        Direction::East => "right",
        Direction::South => "near",
        Direction::West => "left",
    }
}

/// The orientation of a drop, such as `6e`. Empty for any other move.
fn drop_position(cube_move: CubeMove) -> String {
    if let CubeMove::Drop(top) = cube_move { top.to_string() } else { String::new() }
}

fn as_cube_move(any: Move) -> Option<CubeMove> {
    if let Move::Cube(cube_move) = any { Some(cube_move) } else { None }
}

impl CubeNarrator<'_> {
    /// In button order, which puts the left roll on the left.
    fn legal_moves(&self) -> Vec<CubeMove> {
        let mut legal: Vec<CubeMove> = self.game.legal_moves().into_iter().filter_map(as_cube_move).collect();
        race::sort_for_display(&mut legal);
        legal
    }

    fn first_drop(&self) -> Option<CubeMove> {
        self.legal_moves().into_iter().find(|cube_move| matches!(cube_move, CubeMove::Drop(_)))
    }

    /// Each legal move, with the orientation of the moved cube after it.
    fn successors(&self) -> Vec<(CubeMove, Orientation)> {
        match self.state {
            CubeState::Saisho(state) => (state.position().successors(self.cube))
                .filter_map(|(cube_move, next)| Some((cube_move, next.orientation()?)))
                .collect(),
            CubeState::Bushi(state) => (state.position().successors(self.cube))
                .filter_map(|(cube_move, next)| Some((cube_move, next.orientation(state.position().turn())?)))
                .collect(),
        }
    }

    /// Describes the top face: "looks right, flame at you".
    fn face(&self, top: Orientation, seat: Side) -> Text {
        let name = |direction| say!(self.locale, "cube-way", way = direction_key(direction, seat));
        let aimed: Vec<Text> = Direction::ALL.into_iter().filter(|&to| self.cube.points(top, to)).map(name).collect();
        let game = self.game.kind().name();
        let look = name(top.look());
        say!(self.locale, "cube-face", game = game, look = look, count = aimed.len(), weapons = Text::join(aimed, ", "))
    }

    fn label(&self, cube_move: CubeMove) -> Text {
        say!(self.locale, "cube-move-label", name = move_name(cube_move), position = drop_position(cube_move))
    }

    /// Describes a cube's top face, and its side faces if `with_sides`. In fog, two sides are always described.
    fn describe_cube(&self, top: Option<Orientation>, seat: Side, with_sides: bool) -> Text {
        let Some(top) = top else { return say!(self.locale, "alt-empty-square") };
        let shown: &[Direction] = match (self.game.is_fogged(), with_sides) {
            (true, _) => &[Direction::South, Direction::East],
            (false, true) => &Direction::ALL,
            (false, false) => &[],
        };
        let sides = shown.iter().map(|edge| edge.seen_from(seat)).map(|edge| {
            let side = self.cube.neighbour(top, edge);
            let way = direction_key(edge, seat);
            say!(self.locale, "alt-side-face", way = way, number = side.face(), face = self.face(side, seat))
        });
        let top_face = say!(self.locale, "alt-top-face", number = top.face(), face = self.face(top, seat));
        Text::sentences([top_face, Text::sentences(sides)])
    }

    /// Lists the legal moves, each with the face that it brings on top unless the game is in fog.
    fn describe_legal_moves(&self, seat: Side) -> Text {
        let successors = self.successors();
        if self.game.outcome().is_some() {
            Text::default()
        } else if self.first_drop().is_some() {
            let drops = successors.into_iter().map(|(drop, top)| {
                let position = self.cards.marked(self.locale, drop, Text::words(top.to_string()));
                match self.game.is_fogged() {
                    true => position,
                    false => say!(self.locale, "alt-drop", position = position, face = self.face(top, seat)),
                }
            });
            say!(self.locale, "alt-drops", drops = Text::join(drops, "; "))
        } else if self.game.is_fogged() {
            let labels = successors.into_iter().map(|(cube_move, _)| self.label(cube_move));
            say!(self.locale, "alt-legal-moves", moves = Text::join(labels, ", "))
        } else {
            Text::sentences(self.legal_moves().into_iter().filter_map(|legal| self.describe_move(legal, seat)))
        }
    }

    /// Describes the face that a move brings on top, and the move's card if it has one. `None` if it is illegal.
    fn describe_move(&self, cube_move: CubeMove, seat: Side) -> Option<Text> {
        let (_, top) = self.successors().into_iter().find(|(legal, _)| *legal == cube_move)?;
        let top = self.cards.ends_as(cube_move).unwrap_or(top);
        let label = self.label(cube_move);
        let face = self.face(top, seat);
        Some(match self.cards.in_words(self.locale, cube_move) {
            Some(card) => say!(self.locale, "alt-card", label = label, card = card, number = top.face(), face = face),
            None => say!(self.locale, "alt-move-gives", label = label, number = top.face(), face = face),
        })
    }

    /// Tells a player whose move was refused what they can play instead.
    fn suggest_moves(&self) -> Text {
        let typed = |cube_move| Text::command(command_of(cube_move).to_string());
        let legal = self.legal_moves().into_iter();
        if let Some(first) = self.first_drop() {
            let positions = either(self.locale, legal.map(drop_position).map(Text::words));
            return say!(self.locale, "cube-can-drop", positions = positions, example = typed(first));
        }
        let marked = |turn| marked_command(self.locale, typed(turn), self.cards.is_trap(turn), self.cards.facts(turn));
        say!(self.locale, "cube-can-play", commands = either(self.locale, legal.map(marked)))
    }
}

impl Narrator for CubeNarrator<'_> {
    fn settings(&self, deal: Deal, with_code: bool) -> Text {
        let origin = match deal {
            Deal::Race => "dealt",
            Deal::Shuffled => "shuffled",
            Deal::Chosen if *self.cube == Cube::CLASSIC => "classic",
            Deal::Chosen => "custom",
        };
        let mut cube = say!(self.locale, "cube-origin", origin = origin);
        // In fog, the cube's code would give away every hidden face.
        if self.game.is_fogged() {
            cube = say!(self.locale, "cube-in-fog", cube = cube);
        } else if origin == "custom" || origin != "classic" && with_code {
            cube = say!(self.locale, "cube-with-code", cube = cube, code = self.cube.to_string());
        }
        match self.state {
            CubeState::Saisho(state) => say!(self.locale, "saisho-settings", cube = cube, length = state.length()),
            CubeState::Bushi(_) => say!(self.locale, "bushi-settings", cube = cube),
        }
    }

    fn aim(&self) -> Text {
        match self.state {
            CubeState::Saisho(state) => say!(self.locale, "saisho-aim", length = state.length()),
            CubeState::Bushi(_) => say!(self.locale, "bushi-aim"),
        }
    }

    fn progress(&self) -> Text {
        let number = self.game.moves().len() + usize::from(self.game.outcome().is_none());
        match self.state {
            CubeState::Saisho(state) => say!(self.locale, "saisho-progress", number = number, length = state.length()),
            CubeState::Bushi(_) => say!(self.locale, "move-number", number = number),
        }
    }

    fn last_move(&self, names: &[Text; 2], seat: Side) -> Text {
        let Self { locale, game, .. } = *self;
        let Some(&Move::Cube(last)) = game.moves().last() else { return check(locale, game) };
        let side = game.turn().opponent();
        let mover = names[side.index()].clone();
        let name = as_seen(last, side, seat);
        let moved = say!(locale, "cube-moved", mover = mover, name = name, position = drop_position(last));
        let checked_self = matches!(self.state, CubeState::Saisho(state) if state.in_check(side));
        let checked = match (checked_self, game.in_check()) {
            (false, _) => check(locale, game),
            (true, false) => say!(locale, "saisho-self-check", scorer = names[game.turn().index()].clone()),
            (true, true) if game.outcome().is_none() => say!(locale, "saisho-both-checked"),
            (true, true) => Text::default(),
        };
        Text::sentences([moved, checked])
    }

    fn score(&self, names: &[Text; 2]) -> Text {
        let CubeState::Saisho(state) = self.state else { return Text::default() };
        let [black, white] = Side::BOTH.map(|side| state.checks_given(side));
        let (more, fewer) = (black.max(white), black.min(white));
        let result_shows_score = state.outcome().and_then(Outcome::reason) == Some(Reason::Checks);
        if more == 0 || result_shows_score {
            return Text::default();
        }
        let leader = names[usize::from(white > black)].clone();
        say!(self.locale, "saisho-score", level = black == white, leader = leader, more = more, fewer = fewer)
    }

    fn prompt(&self) -> Text {
        let forced = match self.state {
            CubeState::Saisho(state) => state.position().forced_roll(self.cube).map(CubeMove::Roll),
            CubeState::Bushi(state) => state.position().forced_move(self.cube),
        };
        match forced {
            Some(forced) => say!(self.locale, "cube-forced", name = move_name(forced)),
            None => self.first_drop().map_or_else(Text::default, |_| say!(self.locale, "cube-drop-prompt")),
        }
    }

    fn barred_moves(&self) -> Text {
        let CubeState::Saisho(state) = self.state else { return Text::default() };
        let barred_by = |(rule, name): (IllegalCubeMove, &'static str)| {
            let is_barred = |turn: &CubeMove| state.position().after(self.cube, *turn) == Err(rule.into());
            let barred: Vec<_> = CubeMove::TURNS.into_iter().filter(is_barred).map(|turn| self.label(turn)).collect();
            (!barred.is_empty() && self.game.outcome().is_none())
                .then(|| say!(self.locale, "saisho-missing-move", label = either(self.locale, barred), rule = name))
        };
        let rules = [(IllegalCubeMove::Undo, "undo"), (IllegalCubeMove::SelfCheckmate, "self-mate")];
        Text::sentences(rules.into_iter().filter_map(barred_by))
    }

    fn why_over(&self, names: &[Text; 2]) -> Text {
        let CubeState::Saisho(state) = self.state else { return Text::default() };
        let rule = match state.outcome().and_then(Outcome::reason) {
            Some(Reason::Checkmate) => "checkmate",
            Some(Reason::NoMove) if self.game.in_check() => "forced-self-mate",
            Some(Reason::NoMove) => "all-barred",
            _ => return Text::default(),
        };
        say!(self.locale, "saisho-why-over", rule = rule, loser = names[self.game.turn().index()].clone())
    }

    fn position(&self, seat: Side) -> Text {
        let cubes = match self.state {
            CubeState::Saisho(state) => self.describe_cube(state.position().orientation(), seat, false),
            CubeState::Bushi(state) => Text::sentences([seat, seat.opponent()].map(|side| {
                // The list of legal moves already describes the sides of the mover's cube.
                let view = self.describe_cube(state.position().orientation(side), seat, side != self.game.turn());
                say!(self.locale, "alt-cube-of", side = side_name(self.locale, side), view = view)
            })),
        };
        Text::sentences([cubes, self.describe_legal_moves(seat), self.barred_moves()])
    }

    fn choice(&self, chosen: Move) -> Choice {
        let Move::Cube(cube_move) = chosen else { return Choice::by_notation(chosen, Text::default(), None) };
        let describe_drop = |top: Orientation| {
            say!(self.locale, "cube-drop-detail", number = top.face(), face = self.face(top, self.game.turn()))
        };
        Choice {
            label: self.cards.marked(self.locale, cube_move, self.label(cube_move)),
            detail: if let CubeMove::Drop(top) = cube_move { Some(describe_drop(top)) } else { None },
            emoji: emoji_of(cube_move),
            command: command_of(cube_move),
            is_trap: self.cards.is_trap(cube_move),
            card: self.cards.facts(cube_move),
        }
    }

    fn effect(&self, chosen: Move) -> Text {
        as_cube_move(chosen).and_then(|cube_move| self.describe_move(cube_move, self.game.turn())).unwrap_or_default()
    }

    /// A cube move is chosen in one step.
    fn step(&self, path: &str) -> Option<Step> {
        path.is_empty().then(|| Step {
            question: say!(self.locale, "cube-drop-menu"),
            choices: self.legal_moves().into_iter().map(|cube_move| self.choice(Move::Cube(cube_move))).collect(),
            as_menu: self.first_drop().is_some(),
        })
    }

    fn explain(&self, typed: &str, error: &MoveError) -> Text {
        let locale = self.locale;
        let opponent = side_name(locale, self.game.turn().opponent());
        let cause = match error {
            MoveError::Cube(IllegalCubeMove::Forced(forced)) if matches!(self.state, CubeState::Bushi(_)) => {
                return Text::sentences([self.prompt(), say!(locale, "bushi-why-forced", name = move_name(*forced))]);
            }
            MoveError::Cube(IllegalCubeMove::Forced(_)) => return self.prompt(),
            MoveError::Cube(IllegalCubeMove::NotDropped) => say!(locale, "cube-not-dropped"),
            MoveError::Cube(IllegalCubeMove::AlreadyDropped) => say!(locale, "cube-already-dropped"),
            MoveError::Cube(IllegalCubeMove::DropGivesCheck) => {
                say!(locale, "cube-drop-checks", game = self.game.kind().name(), opponent = opponent)
            }
            MoveError::Cube(IllegalCubeMove::Undo) => say!(locale, "saisho-undo", opponent = opponent),
            MoveError::Cube(IllegalCubeMove::SelfCheckmate) => say!(locale, "saisho-self-mate"),
            _ => say!(locale, "unreadable-move", typed = Text::quote(typed)),
        };
        Text::sentences([cause, self.suggest_moves()])
    }
}
