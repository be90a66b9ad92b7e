//! What one seat sees of a game. Every direction here is the screen's, with north for up.

use saisho_rules::cube::{Cube, CubeMove, Direction, Orientation, Roll, Weapon};
use saisho_rules::saisho::Saisho;
use saisho_rules::{Game, Move, Outcome, Reason, Side};

use crate::art::Icon;
use crate::words::{self, Message};

/// A face, as it lies on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    pub number: u8,
    pub weapon: Weapon,
    pub look: Direction,
}

impl Face {
    fn new(cube: &Cube, orientation: Orientation, seat: Side) -> Self {
        Self { number: orientation.face(), weapon: cube.weapon(orientation), look: orientation.look().seen_from(seat) }
    }
}

/// The cube, unfolded around its top face, with the underside at the far right.
pub struct Net([Face; 6]);

impl Net {
    /// The column and row of the top face, its four neighbours clockwise from above, and the underside.
    pub const CELLS: [(i32, i32); 6] = [(1, 1), (1, 0), (2, 1), (1, 2), (0, 1), (3, 1)];

    fn new(cube: &Cube, top: Orientation, seat: Side) -> Self {
        let beside = |face, edge: Direction| cube.neighbour(face, edge.seen_from(seat));
        let [far, right, near, left] = Direction::ALL.map(|edge| beside(top, edge));
        Self([top, far, right, near, left, beside(right, Direction::East)].map(|face| Face::new(cube, face, seat)))
    }

    pub fn top(&self) -> Face {
        self.0[0]
    }

    pub fn beside(&self, edge: Direction) -> Face {
        self.0[1 + edge as usize]
    }

    pub fn cells(&self) -> impl Iterator<Item = ((i32, i32), Face)> {
        Self::CELLS.into_iter().zip(self.0)
    }
}

/// The most pressing thing to say about a player.
#[derive(Clone, Copy, PartialEq)]
pub enum Badge {
    Winner,
    Mated,
    InCheck,
    ToMove,
}

impl Badge {
    pub fn text(self) -> String {
        match self {
            Self::Winner => Message::BadgeWinner.text(),
            Self::Mated => Message::BadgeMated.text(),
            Self::InCheck => Message::BadgeInCheck.text(),
            Self::ToMove => Message::BadgeToMove.text(),
        }
    }
}

pub struct Player {
    pub side: Side,
    pub checks_given: u16,
    pub in_check: bool,
    pub badge: Option<Badge>,
}

impl Player {
    fn new(saisho: &Saisho, outcome: Option<Outcome>, side: Side) -> Self {
        let in_check = saisho.in_check(side);
        let badge = match outcome {
            Some(Outcome::Win(winner, _)) if winner == side => Some(Badge::Winner),
            Some(Outcome::Win(_, Reason::Checkmate)) => Some(Badge::Mated),
            _ if in_check => Some(Badge::InCheck),
            None if saisho.position().turn() == side => Some(Badge::ToMove),
            _ => None,
        };
        Self { side, checks_given: saisho.checks_given(side), in_check, badge }
    }
}

/// A legal roll, and the way that it tips the cube. The face on the opposite side comes on top.
pub struct LegalRoll {
    pub name: String,
    pub way: Direction,
}

pub struct Scene {
    pub near: Player,
    pub far: Player,
    /// The player to move, while the game lasts.
    pub mover: Option<Side>,
    pub headline: String,
    /// The move to be played, or the last one of a finished game.
    pub move_number: String,
    pub last_move: Option<(Icon, String)>,
    /// Before the drop, the net lies as the cube's code describes it.
    pub net: Net,
    pub dropped: bool,
    pub drops: Vec<(String, Face)>,
    pub rolls: Vec<LegalRoll>,
    pub may_rotate: bool,
}

impl Scene {
    pub fn new(game: &Game, saisho: &Saisho, seat: Side) -> Self {
        let (cube, outcome, turn) = (saisho.cube(), game.outcome(), game.turn());
        let lying = saisho.position().orientation();
        let as_coded = || Orientation::new(1, cube.faces()[0].look).expect("1 is a face");
        let legal = if outcome.is_none() { saisho.legal_moves() } else { Vec::new() };
        let number = saisho.moves_played() + u16::from(outcome.is_none());
        let prompt = match lying {
            None => Message::ToDrop,
            Some(_) if game.in_check() => Message::ToMoveInCheck,
            Some(_) => Message::ToMove,
        };
        Self {
            near: Player::new(saisho, outcome, seat),
            far: Player::new(saisho, outcome, seat.opponent()),
            mover: outcome.is_none().then_some(turn),
            headline: outcome.map_or_else(|| prompt.with(&[("side", &words::side(turn))]), words::outcome),
            move_number: Message::MoveNumber
                .with(&[("number", &number.to_string()), ("length", &saisho.length().to_string())]),
            last_move: match game.moves().last() {
                Some(&Move::Cube(played)) => Some(describe(played, turn.opponent(), seat)),
                _ => None,
            },
            net: Net::new(cube, lying.unwrap_or_else(as_coded), seat),
            dropped: lying.is_some(),
            drops: Orientation::all()
                .filter(|&drop| legal.contains(&CubeMove::Drop(drop)))
                .map(|drop| (drop.to_string(), Face::new(cube, drop, seat)))
                .collect(),
            rolls: Roll::ALL
                .into_iter()
                .filter(|&roll| legal.contains(&CubeMove::Roll(roll)))
                .map(|roll| LegalRoll {
                    name: Message::Roll.with(&[("roll", roll.name())]),
                    way: roll.direction(turn).seen_from(seat),
                })
                .collect(),
            may_rotate: legal.contains(&CubeMove::Rotate),
        }
    }
}

fn describe(played: CubeMove, mover: Side, seat: Side) -> (Icon, String) {
    let name = words::side(mover);
    let side = ("side", name.as_str());
    match played {
        CubeMove::Drop(drop) => (Icon::Drop, Message::LastDrop.with(&[side, ("drop", &drop.to_string())])),
        CubeMove::Roll(roll) => {
            (Icon::Roll(roll.direction(mover).seen_from(seat)), Message::LastRoll.with(&[side, ("roll", roll.name())]))
        }
        CubeMove::Rotate => (Icon::Rotate, Message::LastRotate.with(&[side])),
    }
}

#[cfg(test)]
mod tests {
    use saisho_rules::{GameKind, Setup};

    use super::*;
    use crate::View;

    #[test]
    fn each_roll_is_tagged_on_the_face_that_it_brings_to_the_top() {
        let moves = ["*6e", "left", "right", "right", "left", "front", "rotate", "left", "rotate", "right"];
        for (played, seat) in (1..=moves.len()).flat_map(|played| Side::BOTH.map(|seat| (played, seat))) {
            let view = View { seat: Some(seat), ..View::default() };
            let game = Game::replay(&Setup::new(GameKind::Saisho), &moves[..played]).unwrap();
            let before = crate::scene(&game, &view).unwrap();
            for roll in &before.rolls {
                let mut next = game.clone();
                next.play(game.read_move(&roll.name).unwrap()).unwrap();
                assert_eq!(crate::scene(&next, &view).unwrap().net.top(), before.net.beside(roll.way.opposite()));
            }
        }
    }
}
