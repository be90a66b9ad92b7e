//! What one seat sees of a cube game. Every direction here is the screen's, with north for up.

use saisho_rules::cube::{CubeMove, Roll};
use saisho_rules::{Game, Move, Outcome, Reason, Side, State, race};

use super::card::{Card, icon};
use super::comparison::Line;
use super::cube_view::{CubeView, Face};
use crate::art::{Figure, Icon};
use crate::names::Names;
use crate::words::{self, Message};
use crate::{Language, View};

/// The most important thing to show about a player.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Badge {
    Winner,
    Mated,
    InCheck,
    /// In check by their own move, so that it is the other player's turn.
    SelfCheck,
    ToMove,
}

impl Badge {
    pub(crate) fn text(self, language: Language) -> String {
        match self {
            Self::Winner => Message::BadgeWinner.text(language),
            Self::Mated => Message::BadgeMated.text(language),
            Self::InCheck => Message::BadgeInCheck.text(language),
            Self::SelfCheck => Message::BadgeSelfCheck.text(language),
            Self::ToMove => Message::BadgeToMove.text(language),
        }
    }
}

pub(crate) struct Player {
    pub side: Side,
    /// The cube that this player moves. In Saisho, both have the same one.
    pub cube: CubeView,
    /// The checks that this player has given, in a game that counts them.
    pub checks_given: Option<u16>,
    pub in_check: bool,
    pub badge: Option<Badge>,
}

impl Player {
    fn new(game: &Game, side: Side, cube: CubeView, in_check: bool) -> Self {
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

    /// Whether the player is in check or mated. `in_check` is not enough, since a sword also points at the winner of a
    /// Bushi checkmate.
    pub(crate) fn is_in_danger(&self) -> bool {
        matches!(self.badge, Some(Badge::InCheck | Badge::Mated))
    }
}

/// One of the latest moves of Saisho.
pub(crate) struct RecentMove {
    pub mover: Side,
    /// False for a move that was played automatically.
    pub was_chosen: bool,
    pub icon: Icon,
    pub top: Face,
    /// Whether Black and White each gained a check by this move.
    pub has_scored: [bool; 2],
    /// Black's and White's checks after it.
    pub score: [u16; 2],
}

/// The extra information in the last picture of a game of Saisho.
pub(crate) struct Ending {
    /// Black's and White's checks after each move.
    pub scores: Vec<[u16; 2]>,
    /// The number of the move that decided the game, and who played it.
    pub turning_point: Option<(usize, Side)>,
    pub wins: Option<[u32; 2]>,
}

pub(crate) struct Scene {
    pub language: Language,
    pub figure: Figure,
    pub names: Names,
    pub fogged: bool,
    pub near: Player,
    pub far: Player,
    /// The player to move, while the game lasts.
    pub mover: Option<Side>,
    pub headline: String,
    /// The label with the number of the next move, or of the last move in a finished game.
    pub move_number: String,
    pub last_move: Option<(Icon, String)>,
    pub cards: Vec<Card>,
    pub is_race: bool,
    /// Whether the player at the bottom is about to choose a move for the first time.
    pub is_first_decision: bool,
    /// The label with the number of moves left. It is empty in a game with no set length.
    pub moves_left: String,
    pub recent: Vec<RecentMove>,
    pub ending: Option<Ending>,
    pub comparison: Option<[Line; 2]>,
}

impl Scene {
    /// `None` unless the game is played with cubes.
    pub(crate) fn new(game: &Game, view: &View) -> Option<Self> {
        let seat = view.seat.unwrap_or(game.turn());
        let language = view.language;
        let names = Names::new(view);
        let is_race = view.race && game.kind().counts_checks();
        let (figure, cube, orientation, in_check) = match game.state() {
            State::Saisho(saisho) => {
                let orientation = [saisho.position().orientation(); 2];
                (Figure::Emperor, saisho.cube(), orientation, Side::BOTH.map(|side| saisho.in_check(side)))
            }
            State::Bushi(bushi) => {
                let orientation = Side::BOTH.map(|side| bushi.position().orientation(side));
                (Figure::Samurai, bushi.cube(), orientation, Side::BOTH.map(|side| bushi.in_check(side)))
            }
            State::Shogi(_) => return None,
        };
        let outcome = game.outcome();
        let turn = game.turn();
        let fogged = game.is_fogged();
        let player = |side: Side| {
            Player::new(
                game,
                side,
                CubeView::new(cube, orientation[side.index()], seat, fogged),
                in_check[side.index()],
            )
        };
        let turns = race::turns(game);
        let prompt = match (orientation[turn.index()], figure) {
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
            cards: Card::all(game, view, seat),
            is_race,
            is_first_decision: outcome.is_none()
                && seat == turn
                && !turns.iter().any(|played| played.mover == seat && (played.was_chosen || !is_race)),
            moves_left: match view.comparison {
                Some(_) => Message::ReviewOfMove.with(language, &[("number", &(game.moves().len() + 1).to_string())]),
                None => moves_left(game, language),
            },
            recent: recent_moves(&turns, view, seat),
            ending: ending(game, &turns, view),
            comparison: comparison(game, view),
            names,
        })
    }

    pub(crate) fn player(&self, side: Side) -> &Player {
        if self.near.side == side { &self.near } else { &self.far }
    }

    pub(crate) fn has_drops(&self) -> bool {
        self.cards.iter().any(Card::is_drop)
    }

    /// The player to move, while the game lasts.
    pub(crate) fn moving(&self) -> Option<&Player> {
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
    let Some(length) = game.setup().length else { return String::new() };
    if game.outcome().is_some() {
        return Message::FinalScore.text(language);
    }
    let left = usize::from(length).saturating_sub(game.moves().len());
    Message::MovesLeft
        .with(language, &[("count", if left == 1 { "one" } else { "other" }), ("moves", &left.to_string())])
}

fn recent_moves(turns: &[race::Turn], view: &View, seat: Side) -> Vec<RecentMove> {
    let recent = |turn: &race::Turn| {
        Some(RecentMove {
            mover: turn.mover,
            was_chosen: turn.was_chosen || !view.race,
            icon: icon(turn.played, turn.mover, seat),
            top: Face::new(turn.after.cube(), turn.after.position().orientation()?, seat),
            has_scored: Side::BOTH.map(|side| turn.after.in_check(side.opponent())),
            score: Side::BOTH.map(|side| turn.after.checks_given(side)),
        })
    };
    turns[turns.len().saturating_sub(view.recent_moves.max(1))..].iter().filter_map(recent).collect()
}

fn ending(game: &Game, turns: &[race::Turn], view: &View) -> Option<Ending> {
    let summary = view.summary.filter(|_| game.outcome().is_some_and(|outcome| outcome != Outcome::Aborted))?;
    Some(Ending {
        scores: turns.iter().map(|turn| Side::BOTH.map(|side| turn.after.checks_given(side))).collect(),
        turning_point: summary.turning_point.and_then(|index| Some((index + 1, turns.get(index)?.mover))),
        wins: summary.wins,
    })
}

fn comparison(game: &Game, view: &View) -> Option<[Line; 2]> {
    let (State::Saisho(start), Some(lines)) = (game.state(), &view.comparison) else { return None };
    let kind = (view.race, race::shows_traps(game, view.race));
    let [played, best] = lines.each_ref().map(|moves| Line::new(start, moves, kind, view.language));
    Some([played?, best?])
}

/// Describes the last move. A roll is described as seen from `seat`, so that the words agree with the arrow.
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
    fn each_card_has_the_face_that_its_move_brings_on_top_and_only_the_mover_gets_any() {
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
                    assert_cards_are_true(&game, seat);
                }
            }
        }
    }

    fn assert_cards_are_true(game: &Game, seat: Side) {
        let scene = |game: &Game| Scene::new(game, &View { seat: Some(seat), ..View::default() }).unwrap();
        let before = scene(game);
        if before.has_drops() {
            return;
        }
        let has_cards = seat == game.turn() && !game.is_fogged();
        assert_eq!(before.cards.len(), if has_cards { game.legal_moves().len() } else { 0 });
        for card in &before.cards {
            let mut next = game.clone();
            next.enter(&card.name).unwrap();
            assert_eq!(scene(&next).near.cube.top(), Some(card.face));
        }
    }
}
