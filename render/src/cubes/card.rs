//! The contents of the cards. A card shows one legal move and what it leads to.

use saisho_rules::cube::{CubeMove, Orientation};
use saisho_rules::race::{self, Next};
use saisho_rules::{Game, Move, Side, State};

use super::cube_view::Face;
use crate::art::Icon;
use crate::words::Message;
use crate::{Cards, Language, View};

pub(crate) struct Card {
    pub icon: Icon,
    /// The move's name, as on its button. For a drop it is only the orientation.
    pub name: String,
    /// The face that ends on top.
    pub face: Face,
    pub effect: Option<Effect>,
}

/// What a card does to a game of Saisho, for the player who chooses it.
pub(crate) struct Effect {
    pub moves: u16,
    pub gained: u16,
    pub conceded: u16,
    pub next: Next,
    pub is_marked_as_trap: bool,
}

/// The icon of a move, as seen from `seat`.
pub(super) fn icon(played: CubeMove, mover: Side, seat: Side) -> Icon {
    match played {
        CubeMove::Drop(_) => Icon::Drop,
        CubeMove::Roll(roll) => Icon::Roll(roll.direction(mover).seen_from(seat)),
        CubeMove::Rotate => Icon::Rotate,
    }
}

fn name(chosen: CubeMove, language: Language) -> String {
    match chosen {
        CubeMove::Drop(drop) => drop.to_string(),
        CubeMove::Roll(roll) => Message::Roll.with(language, &[("roll", roll.name())]),
        CubeMove::Rotate => Message::Rotate.text(language),
    }
}

impl Card {
    /// A card of Saisho, seen from the seat of `mover`.
    pub(crate) fn of(card: &race::Card, mover: Side, shows_traps: bool, language: Language) -> Option<Self> {
        let race::Card { chosen, moves, gained, conceded, next, .. } = *card;
        Some(Self {
            icon: icon(chosen, mover, mover),
            name: name(chosen, language),
            face: Face::new(card.after.cube(), card.after.position().orientation()?, mover),
            effect: Some(Effect { moves, gained, conceded, next, is_marked_as_trap: shows_traps && card.is_trap }),
        })
    }

    /// A card for each legal move, in the order of the buttons. In fog only drops have cards, since any other card
    /// would reveal a hidden face.
    pub(crate) fn all(game: &Game, view: &View, seat: Side) -> Vec<Self> {
        let mut moves: Vec<CubeMove> = game
            .legal_moves()
            .into_iter()
            .filter_map(|legal| if let Move::Cube(it) = legal { Some(it) } else { None })
            .collect();
        race::sort_for_display(&mut moves);
        let is_for_the_mover = seat == game.turn() && !game.is_fogged();
        moves.retain(|chosen| view.cards != Cards::Hidden && (is_for_the_mover || matches!(chosen, CubeMove::Drop(_))));
        let with_face = |chosen: CubeMove, cube, orientation: Option<Orientation>| {
            let face = Face::new(cube, orientation?, seat);
            Some(Self { icon: icon(chosen, game.turn(), seat), name: name(chosen, view.language), face, effect: None })
        };
        let card = |chosen| match game.state() {
            State::Saisho(state) if is_for_the_mover && view.cards == Cards::Full => Self::of(
                &race::Card::of(state, chosen, view.race)?,
                seat,
                race::shows_traps(game, view.race),
                view.language,
            ),
            State::Saisho(state) => {
                with_face(chosen, state.cube(), state.position().after(state.cube(), chosen).ok()?.orientation())
            }
            State::Bushi(state) => with_face(
                chosen,
                state.cube(),
                state.position().after(state.cube(), chosen).ok()?.orientation(game.turn()),
            ),
            State::Shogi(_) => None,
        };
        moves.into_iter().filter_map(card).collect()
    }

    pub(crate) fn is_drop(&self) -> bool {
        self.icon == Icon::Drop
    }

    pub(crate) fn is_marked_as_trap(&self) -> bool {
        self.effect.as_ref().is_some_and(|effect| effect.is_marked_as_trap)
    }
}

impl Effect {
    /// The chooser's gain as text, such as "you +2", or `None` if there is no gain.
    pub(crate) fn own_gain(&self, language: Language) -> Option<String> {
        (self.gained > 0).then(|| Message::CardOwnGain.with(language, &[("checks", &self.gained.to_string())]))
    }

    /// Who decides next, or how the game ends.
    pub(crate) fn next_text(&self, opponent: &str, language: Language) -> String {
        let next = if self.is_marked_as_trap { "trap" } else { self.next.name() };
        Message::CardNext.with(language, &[("next", next), ("side", opponent)])
    }

    /// The whole effect as one line of text.
    pub(crate) fn in_words(&self, opponent: &str, language: Language) -> String {
        let parts = match self.is_marked_as_trap {
            true => [Some(Message::CardTrap.text(language)), None],
            false => [self.own_gain(language), (self.conceded > 0).then(|| gain_of(opponent, self.conceded))],
        };
        Vec::from_iter(parts.into_iter().flatten().chain([self.next_text(opponent, language)])).join(" · ")
    }
}

/// A player's gain as text, such as "bob +1".
pub(super) fn gain_of(name: &str, checks: u16) -> String {
    format!("{name} +{checks}")
}
