//! The parts of a board's text, and its long form. `brief.rs` has the short form.

use saisho_rules::race::Turn;
use saisho_rules::{Outcome, Side};

use super::Occasion;
use crate::chat::Capabilities;
use crate::domain::{Event, Notices, TimeLimit, record};
use crate::games;
use crate::play::view::audience::{Audience, names_in};
use crate::play::view::{cards, clocks, ending, plans};
use crate::text::{Text, say};

/// The words of one board.
pub struct Report<'a> {
    pub audience: &'a Audience<'a>,
    pub occasion: Occasion,
    /// The side from which the board is drawn and described.
    pub seat: Side,
    /// The moves of Saisho that the player at `seat` may have missed.
    pub recent: Vec<Turn>,
    pub offers_lesson: bool,
}

impl Report<'_> {
    /// The long form, with a line for each part.
    pub fn in_full(&self) -> Text {
        let Audience { locale, hosted, .. } = *self.audience;
        let what_now = match hosted.game.outcome() {
            None => self.call_to_move(),
            Some(_) => {
                let record = ending::record(self.audience, &names_in(locale, hosted));
                Text::lines([self.result(true), Text::lines(record), self.cube_out_of_fog()])
            }
        };
        let terms = (self.may_be_first_seen() && !self.follows_its_challenge())
            .then(|| cards::terms(locale, hosted, self.occasion == Occasion::Requested));
        let kind = hosted.game.kind();
        let lesson = self
            .offers_lesson
            .then(|| say!(locale, "lesson-offer", game = games::name(locale, kind), name = kind.name()));
        Text::lines([
            self.heading(),
            self.why_uncounted(),
            plans::played(self.audience),
            self.incident().unwrap_or_else(|| Text::lines(self.news(true))),
            what_now,
            Text::lines(clocks::both(self.audience, &names_in(locale, hosted))),
            Text::sentences([self.event(), self.players(), terms.unwrap_or_default()]),
            lesson.unwrap_or_default(),
        ])
    }

    pub(super) fn heading(&self) -> Text {
        let Audience { locale, hosted, .. } = *self.audience;
        let game = games::name(locale, hosted.game.kind());
        let progress = games::narrator(locale, &hosted.game).progress();
        say!(locale, "board-heading", id = hosted.id, game = game, progress = progress)
    }

    pub(super) fn may_be_first_seen(&self) -> bool {
        matches!(self.occasion, Occasion::Started | Occasion::Requested | Occasion::Relocated)
    }

    /// Whether a first board leaves out what its challenge has just said.
    fn follows_its_challenge(&self) -> bool {
        let Audience { hosted, place, .. } = *self.audience;
        self.occasion == Occasion::Started
            && Capabilities::at(place).prefers_few_messages
            && hosted.game.kind().variant().is_some()
    }

    /// Why the game will not count. It is said before the first move, while the players can still abort.
    pub(super) fn why_uncounted(&self) -> Text {
        let Audience { locale, hosted, .. } = *self.audience;
        let is_due = matches!(self.occasion, Occasion::Started | Occasion::Requested) && hosted.is_running();
        hosted.uncounted.filter(|_| is_due).map(|why| ending::why_uncounted(locale, hosted, why)).unwrap_or_default()
    }

    /// The game's tournament or ladder, on a board that may be the first that its reader sees.
    pub(super) fn event(&self) -> Text {
        let Audience { locale, hosted, .. } = *self.audience;
        match hosted.event.as_ref().filter(|_| self.may_be_first_seen()) {
            Some(Event::Tournament { name, round, .. }) => {
                say!(locale, "board-tournament", name = Text::quote(name), round = round.unwrap_or(0))
            }
            Some(Event::Ladder) => say!(locale, "board-ladder", challenger = self.audience.name(hosted.challenger)),
            None => Text::default(),
        }
    }

    /// Who has each side, on a board that may be the first that its reader sees.
    pub(super) fn players(&self) -> Text {
        let audience = self.audience;
        let hosted = self.audience.hosted;
        if !self.may_be_first_seen() {
            return Text::default();
        }
        // The game of a tournament or ladder starts without being accepted, so the second player is pinged too.
        let is_told = |side| hosted.event.is_some() && self.occasion == Occasion::Started && side != hosted.game.turn();
        let [black, white] =
            Side::BOTH.map(|side| if is_told(side) { audience.ping(side) } else { audience.name(side) });
        say!(audience.locale, "board-players", black = black, white = white)
    }

    /// What has happened, if it was not a move.
    pub(super) fn incident(&self) -> Option<Text> {
        let audience @ &Audience { locale, hosted, .. } = self.audience;
        Some(match self.occasion {
            Occasion::TimedOut if !hosted.has_begun() => {
                say!(locale, "board-not-begun", player = audience.name(hosted.game.turn()))
            }
            Occasion::Concluded { .. } if hosted.game.outcome() == Some(Outcome::Aborted) => {
                say!(locale, "board-left-early")
            }
            Occasion::Forfeited(side) => say!(locale, "board-forfeited", player = audience.name(side)),
            Occasion::Departed(side) => say!(locale, "board-departed", player = audience.name(side)),
            Occasion::Withdrawn(side) => say!(locale, "board-withdrawn", player = audience.name(side)),
            Occasion::CalledOff => say!(locale, "board-called-off"),
            Occasion::Relocated => say!(locale, "board-relocated"),
            Occasion::Concluded { .. } | Occasion::TimedOut | Occasion::Annulled => Text::default(),
            Occasion::TakenBack => Text::sentences([say!(locale, "board-taken-back"), self.score()]),
            Occasion::Started
            | Occasion::Moved { .. }
            | Occasion::BeforeAutomove
            | Occasion::Requested
            | Occasion::Restored => return None,
        })
    }

    fn score(&self) -> Text {
        let Audience { locale, hosted, .. } = *self.audience;
        let is_told = hosted.is_running() && !hosted.is_race();
        if is_told { games::narrator(locale, &hosted.game).score(&names_in(locale, hosted)) } else { Text::default() }
    }

    /// The aim of a game that has just started, or else the moves that led here.
    pub(super) fn news(&self, with_score: bool) -> Vec<Text> {
        let Audience { locale, hosted, .. } = *self.audience;
        let narrator = games::narrator(locale, &hosted.game);
        let mover = hosted.game.turn().opponent();
        if self.occasion == Occasion::Started {
            return Vec::from_iter((!self.follows_its_challenge()).then(|| narrator.aim()));
        }
        let mut names = names_in(locale, hosted);
        if !hosted.is_computer(mover) {
            names[mover.index()] =
                say!(locale, "player-as", player = self.audience.name(mover), side = games::side_name(locale, mover));
        }
        let score = if with_score { self.score() } else { Text::default() };
        let last_move = Text::sentences([narrator.last_move(&names, self.audience.viewer()), score]);
        vec![self.move_before_the_computers(), last_move]
    }

    /// Where the person's move got no board of its own, the computer's board describes it.
    fn move_before_the_computers(&self) -> Text {
        let Audience { locale, hosted, place, .. } = *self.audience;
        let is_untold = matches!(self.occasion, Occasion::Moved { .. })
            && Capabilities::at(place).prefers_few_messages
            && hosted.is_computer(hosted.game.turn().opponent());
        let before = is_untold.then(|| record::rewound(&hosted.game, 1)).flatten();
        before
            .map(|game| games::narrator(locale, &game).last_move(&names_in(locale, hosted), self.audience.viewer()))
            .unwrap_or_default()
    }

    /// Whose turn it is, and until when.
    pub(super) fn call_to_move(&self) -> Text {
        let audience @ &Audience { locale, hosted, .. } = self.audience;
        let turn = hosted.game.turn();
        let name = audience.name(turn);
        let side = games::side_name(locale, turn);
        if self.occasion == Occasion::BeforeAutomove {
            return say!(locale, "board-only-move", player = name);
        } else if hosted.waits_for_computer() {
            return say!(locale, "board-computer-thinks");
        } else if audience.reader.is_some() && !audience.is_place_of(turn) {
            return say!(locale, "board-their-turn", player = name, side = side);
        }
        // A game with no limit may still have a deadline for its first moves, which is not mentioned.
        let deadline = hosted.alarms().deadline.filter(|_| hosted.limit != TimeLimit::NONE);
        let deadline =
            deadline.map(|at| say!(locale, "board-deadline", deadline = clocks::due(locale, audience.place, at)));
        let player = if hosted.notices() == Notices::Channel { self.occasion.address(audience, turn) } else { name };
        let call = match hosted.is_race() {
            true => say!(locale, "race-call", player = player, again = hosted.has_kept_the_turn()),
            false => say!(locale, "board-turn", player = player, side = side),
        };
        Text::sentences([call, games::narrator(locale, &hosted.game).prompt(), deadline.unwrap_or_default()])
    }

    /// How the game ended, with a ping for whoever does not know yet.
    pub(super) fn result(&self, with_rule: bool) -> Text {
        ending::result(self.audience, with_rule, self.farewell())
    }

    /// Reveals the cube's code at the end of a game in fog.
    pub(super) fn cube_out_of_fog(&self) -> Text {
        let Audience { locale, hosted, .. } = *self.audience;
        let is_due = hosted.game.setup().fog && !hosted.is_fogged() && self.occasion != Occasion::Requested;
        if is_due { games::narrator(locale, &hosted.game).settings(hosted.deal, true) } else { Text::default() }
    }

    fn farewell(&self) -> Text {
        let audience @ &Audience { locale, hosted, .. } = self.audience;
        let is_aborted = hosted.game.outcome() == Some(Outcome::Aborted);
        let farewell_to = |side| {
            let person = if hosted.is_computer(side) { hosted.challenger } else { side };
            say!(locale, "board-good-game", player = self.occasion.address(audience, person), played = !is_aborted)
        };
        let farewell_to_both = || {
            let [black, white] = Side::BOTH.map(|side| self.occasion.address(audience, side));
            say!(locale, "board-good-game-both", black = black, white = white)
        };
        match self.occasion {
            Occasion::Concluded { tell } => farewell_to(tell),
            Occasion::Forfeited(side) | Occasion::Departed(side) | Occasion::Withdrawn(side) => {
                farewell_to(side.opponent())
            }
            Occasion::Moved { .. } if hosted.planned_moves > 0 && !hosted.is_against_computer() => farewell_to_both(),
            Occasion::Moved { by } => farewell_to(by.opponent()),
            Occasion::TimedOut if hosted.is_against_computer() => farewell_to(hosted.game.turn()),
            Occasion::TimedOut => farewell_to_both(),
            _ => Text::default(),
        }
    }
}
