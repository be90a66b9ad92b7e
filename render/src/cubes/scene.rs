//! What one seat sees of a cube game. Every direction here is the screen's, with north for up.

use saisho_rules::cube::{CubeMove, Direction, Orientation, Roll};
use saisho_rules::{Game, Move, Outcome, Reason, Side, State, race};

use super::sight::{Face, Sight};
use crate::art::{Figure, Icon};
use crate::names::Names;
use crate::words::{self, Message};
use crate::{Language, View};

/// The most pressing thing to say about a player.
#[derive(Clone, Copy, PartialEq)]
pub enum Badge {
    Winner,
    Mated,
    InCheck,
    /// In check by their own move, so that it is the other player's turn.
    SelfCheck,
    ToMove,
}

impl Badge {
    pub fn text(self, language: Language) -> String {
        match self {
            Self::Winner => Message::BadgeWinner.text(language),
            Self::Mated => Message::BadgeMated.text(language),
            Self::InCheck => Message::BadgeInCheck.text(language),
            Self::SelfCheck => Message::BadgeSelfCheck.text(language),
            Self::ToMove => Message::BadgeToMove.text(language),
        }
    }
}

pub struct Player {
    pub side: Side,
    /// The cube that this player moves. In Saisho, both have the same one.
    pub cube: Sight,
    /// In a game that counts them.
    pub checks_given: Option<u16>,
    pub in_check: bool,
    pub badge: Option<Badge>,
}

impl Player {
    fn new(game: &Game, side: Side, cube: Sight, in_check: bool) -> Self {
        let badge = match game.outcome() {
            Some(Outcome::Win(winner, _)) if winner == side => Some(Badge::Winner),
            Some(Outcome::Win(_, Reason::Checkmate)) => Some(Badge::Mated),
            Some(Outcome::Win(_, Reason::Checks) | Outcome::Draw(Reason::Checks)) => None,
            _ if in_check && game.turn() != side && game.kind().counts_checks() => Some(Badge::SelfCheck),
            // In Bushi, a sword that points at the player who has just moved forces nothing.
            _ if in_check && game.turn() == side => Some(Badge::InCheck),
            None if game.turn() == side => Some(Badge::ToMove),
            _ => None,
        };
        Self { side, cube, checks_given: game.checks().map(|checks| checks[side.index()]), in_check, badge }
    }

    /// In check or mated. A weapon also points at the winner of a Bushi checkmate, who is neither.
    pub fn is_in_danger(&self) -> bool {
        matches!(self.badge, Some(Badge::InCheck | Badge::Mated))
    }
}

/// A legal roll, and the way that it tips the cube. The face on the opposite side comes on top.
pub struct LegalRoll {
    pub name: String,
    /// The name, broken for a narrow tag.
    pub two_lines: String,
    pub way: Direction,
    pub is_trap: bool,
}

pub struct LegalRotation {
    pub name: String,
    pub is_trap: bool,
}

/// One of the latest moves of a race.
pub struct RecentMove {
    pub mover: Side,
    pub was_chosen: bool,
    pub icon: Icon,
    pub top: Face,
    /// Black's and White's, after it.
    pub checks: [u16; 2],
    pub has_scored: bool,
}

pub struct Scene {
    pub language: Language,
    pub figure: Figure,
    pub names: Names,
    pub fogged: bool,
    pub near: Player,
    pub far: Player,
    /// The player to move, while the game lasts.
    pub mover: Option<Side>,
    pub headline: String,
    /// The move to be played, or the last one of a finished game.
    pub move_number: String,
    pub last_move: Option<(Icon, String)>,
    pub drops: Vec<(String, Face)>,
    pub rolls: Vec<LegalRoll>,
    pub rotation: Option<LegalRotation>,
    /// Set in a race.
    pub moves_left: Option<String>,
    pub recent: Vec<RecentMove>,
}

impl Scene {
    /// `None` unless the game is played with cubes.
    pub fn new(game: &Game, view: &View) -> Option<Self> {
        let (seat, language, names) = (view.seat.unwrap_or(game.turn()), view.language, Names::new(view));
        let is_race = view.race && game.kind().counts_checks();
        let (figure, cube, lying, in_check) = match game.state() {
            State::Saisho(saisho) => {
                let lying = [saisho.position().orientation(); 2];
                (Figure::Emperor, saisho.cube(), lying, Side::BOTH.map(|side| saisho.in_check(side)))
            }
            State::Bushi(bushi) => {
                let lying = Side::BOTH.map(|side| bushi.position().orientation(side));
                (Figure::Samurai, bushi.cube(), lying, Side::BOTH.map(|side| bushi.in_check(side)))
            }
            State::Shogi(_) => return None,
        };
        let (outcome, turn, fogged) = (game.outcome(), game.turn(), game.is_fogged());
        let player = |side: Side| {
            Player::new(game, side, Sight::new(cube, lying[side.index()], seat, fogged), in_check[side.index()])
        };
        let legal_moves = game.legal_moves();
        let is_legal = |cube_move| legal_moves.contains(&Move::Cube(cube_move));
        let traps = if is_race && !fogged { race::traps(game) } else { Vec::new() };
        let is_trap = |cube_move| traps.contains(&Move::Cube(cube_move));
        let prompt = match (lying[turn.index()], figure) {
            (None, Figure::Emperor) => Message::ToDrop,
            (None, Figure::Samurai) => Message::ToDropOwn,
            _ if game.in_check() => Message::ToMoveInCheck,
            _ => Message::ToMove,
        };
        Some(Self {
            language,
            figure,
            fogged,
            near: player(seat),
            far: player(seat.opponent()),
            mover: outcome.is_none().then_some(turn),
            headline: outcome.map_or_else(
                || prompt.with(language, &[("side", names.of(turn))]),
                |outcome| words::outcome(language, &names, outcome),
            ),
            move_number: move_number(game, language),
            last_move: match game.moves().last() {
                Some(_) if is_race && game.moves().len() == 1 => Some((Icon::Drop, Message::Dealt.text(language))),
                Some(&Move::Cube(played)) => Some((
                    icon(played, turn.opponent(), seat),
                    describe(played, turn.opponent(), seat, &names, language),
                )),
                Some(Move::Shogi(_)) | None => None,
            },
            drops: Orientation::all()
                .filter(|&drop| is_legal(CubeMove::Drop(drop)))
                .map(|drop| (drop.to_string(), Face::new(cube, drop, seat)))
                .collect(),
            rolls: Roll::ALL
                .into_iter()
                .filter(|&roll| is_legal(CubeMove::Roll(roll)))
                .map(|roll| LegalRoll {
                    name: Message::Roll.with(language, &[("roll", roll.name())]),
                    two_lines: Message::RollInTwoLines.with(language, &[("roll", roll.name())]),
                    way: roll.direction(turn).seen_from(seat),
                    is_trap: is_trap(CubeMove::Roll(roll)),
                })
                .collect(),
            rotation: is_legal(CubeMove::Rotate)
                .then(|| LegalRotation { name: Message::Rotate.text(language), is_trap: is_trap(CubeMove::Rotate) }),
            moves_left: is_race.then(|| moves_left(game, language)),
            recent: if is_race { recent_moves(game, view.recent_moves, seat) } else { Vec::new() },
            names,
        })
    }

    pub fn player(&self, side: Side) -> &Player {
        if self.near.side == side { &self.near } else { &self.far }
    }

    pub fn has_traps(&self) -> bool {
        self.rolls.iter().any(|roll| roll.is_trap) || self.rotation.as_ref().is_some_and(|rotation| rotation.is_trap)
    }

    /// The player to move, while the game lasts.
    pub fn moving(&self) -> Option<&Player> {
        [&self.near, &self.far].into_iter().find(|player| self.mover == Some(player.side))
    }
}

fn move_number(game: &Game, language: Language) -> String {
    let number = (game.moves().len() + usize::from(game.outcome().is_none())).to_string();
    match game.setup().length {
        _ if number == "0" => String::new(),
        Some(length) => Message::MoveNumber.with(language, &[("number", &number), ("length", &length.to_string())]),
        None => Message::OpenMoveNumber.with(language, &[("number", &number)]),
    }
}

fn moves_left(game: &Game, language: Language) -> String {
    if game.outcome().is_some() {
        return Message::FinalScore.text(language);
    }
    let left = usize::from(game.setup().length.unwrap_or(0)).saturating_sub(game.moves().len());
    Message::MovesLeft
        .with(language, &[("count", if left == 1 { "one" } else { "other" }), ("moves", &left.to_string())])
}

fn recent_moves(game: &Game, count: usize, seat: Side) -> Vec<RecentMove> {
    let turns = if count > 0 { race::turns(game) } else { Vec::new() };
    let recent = |turn: &race::Turn| {
        Some(RecentMove {
            mover: turn.mover,
            was_chosen: turn.was_chosen,
            icon: icon(turn.played, turn.mover, seat),
            top: Face::new(turn.after.cube(), turn.after.position().orientation()?, seat),
            checks: Side::BOTH.map(|side| turn.after.checks_given(side)),
            has_scored: Side::BOTH.into_iter().any(|side| turn.after.in_check(side)),
        })
    };
    turns[turns.len().saturating_sub(count)..].iter().filter_map(recent).collect()
}

fn icon(played: CubeMove, mover: Side, seat: Side) -> Icon {
    match played {
        CubeMove::Drop(_) => Icon::Drop,
        CubeMove::Roll(roll) => Icon::Roll(roll.direction(mover).seen_from(seat)),
        CubeMove::Rotate => Icon::Rotate,
    }
}

/// A roll is told as it looks from `seat`, so that the words agree with the arrow.
fn describe(played: CubeMove, mover: Side, seat: Side, names: &Names, language: Language) -> String {
    let side = ("side", names.of(mover));
    match played {
        CubeMove::Drop(drop) => Message::LastDrop.with(language, &[side, ("drop", &drop.to_string())]),
        CubeMove::Roll(roll) if mover == seat => Message::LastRoll.with(language, &[side, ("roll", roll.name())]),
        CubeMove::Roll(roll) => {
            let way = match roll {
                Roll::Left => "right",
                Roll::Right => "left",
                Roll::Front => "near",
            };
            Message::LastRollAcross.with(language, &[side, ("way", way)])
        }
        CubeMove::Rotate => Message::LastRotate.with(language, &[side]),
    }
}

#[cfg(test)]
mod tests {
    use saisho_rules::{GameKind, Setup};

    use super::*;

    #[test]
    fn each_roll_is_tagged_on_the_face_that_it_brings_to_the_top() {
        let games = [
            (GameKind::Saisho, "*6e left right right left front rotate left rotate"),
            (GameKind::Bushi, "*1s *1n right rotate right rotate rotate front front rotate"),
        ];
        for (kind, moves) in games {
            for (fog, seat) in [false, true].into_iter().flat_map(|fog| Side::BOTH.map(|seat| (fog, seat))) {
                let mut setup = Setup::new(kind);
                setup.fog = fog;
                let mut game = Game::new(&setup).unwrap();
                for played in moves.split(' ') {
                    game.enter(played).unwrap();
                    assert_tags_are_true(&game, seat);
                }
            }
        }
    }

    fn assert_tags_are_true(game: &Game, seat: Side) {
        let before = Scene::new(game, &View { seat: Some(seat), ..View::default() }).unwrap();
        for roll in &before.rolls {
            let mut next = game.clone();
            next.enter(&roll.name).unwrap();
            let after = Scene::new(&next, &View { seat: Some(seat), ..View::default() }).unwrap();
            let rolled = if game.turn() == seat { after.near.cube } else { after.far.cube };
            match before.moving().unwrap().cube.brought_up(roll.way) {
                None => assert!(before.fogged),
                tagged => assert_eq!(rolled.top(), tagged),
            }
        }
    }
}
