//! The words of a Saisho board. They are kept short, so that the picture stays on a phone's screen.

use saisho_rules::race::Turn;
use saisho_rules::{Outcome, Side};

use super::Occasion;
use super::report::Report;
use crate::games;
use crate::play::view::audience::Audience;
use crate::play::view::{cards, clocks, ending, plans};
use crate::text::{Text, say};

/// In characters. An ordinary board has three lines at most.
const LONGEST_ORDINARY: usize = 200;
/// In characters. A game's first and last boards have four lines.
const LONGEST_FIRST_OR_LAST: usize = 300;

/// How much a board says. Long names or many moves force a shorter wording.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Full,
    Short,
    Least,
}

impl Report<'_> {
    pub fn in_brief(&self) -> Text {
        let (wording, most): (fn(&Self, Detail) -> Text, usize) = match self.occasion {
            _ if self.audience.hosted.game.outcome().is_some() => (Self::last_board, LONGEST_FIRST_OR_LAST),
            Occasion::Started => (Self::first_board, LONGEST_FIRST_OR_LAST),
            _ => (Self::ordinary_board, LONGEST_ORDINARY),
        };
        let mut longer = [Detail::Full, Detail::Short].into_iter().map(|detail| wording(self, detail));
        longer.find(|text| text.bare().chars().count() <= most).unwrap_or_else(|| wording(self, Detail::Least))
    }

    fn first_board(&self, detail: Detail) -> Text {
        let Audience { locale, hosted, .. } = *self.audience;
        let aim = if hosted.is_race() { say!(locale, "race-aim") } else { Text::sentences(self.news(false)) };
        let was_challenged_here =
            hosted.event.is_none() && !hosted.is_against_computer() && hosted.places().count() == 1;
        let players = (detail == Detail::Full || !was_challenged_here).then(|| self.players());
        let terms = (detail == Detail::Full || was_challenged_here).then(|| cards::terms(locale, hosted, false));
        let lesson = (self.offers_lesson && detail != Detail::Least).then(|| say!(locale, "lesson-offer-short"));
        let fine_print = [Some(self.event()), players, terms, Some(self.why_uncounted()), lesson];
        Text::lines([
            self.brief_heading(detail),
            if detail == Detail::Least { Text::default() } else { aim },
            self.call_with_clocks(detail),
            Text::sentences(fine_print.into_iter().flatten()),
        ])
    }

    fn ordinary_board(&self, detail: Detail) -> Text {
        let Audience { locale, hosted, .. } = *self.audience;
        let terms = (self.occasion == Occasion::Requested).then(|| {
            let event = (detail != Detail::Least).then(|| self.event());
            Text::sentences([event.unwrap_or_default(), cards::terms(locale, hosted, true)])
        });
        // The player who moves second has had no first board of their own.
        let is_new_to_it = hosted.is_race() && hosted.game.turn() == self.seat && !hosted.has_moved(self.seat);
        let aim = (is_new_to_it && detail != Detail::Least).then(|| say!(locale, "race-aim-short"));
        Text::lines([
            Text::join([self.brief_heading(detail), terms.unwrap_or_default()], " · "),
            self.what_happened(detail),
            Text::sentences([self.call_with_clocks(detail), aim.unwrap_or_default()]),
        ])
    }

    fn last_board(&self, detail: Detail) -> Text {
        let Audience { locale, hosted, .. } = *self.audience;
        let terms = (self.occasion == Occasion::Requested).then(|| cards::terms(locale, hosted, true));
        let offer = (detail == Detail::Full).then(|| ending::race_offer(locale, hosted)).flatten();
        let notes = ending::record(self.audience, &self.names(detail))
            .into_iter()
            .chain([self.cube_out_of_fog()])
            .chain(terms)
            .chain(offer);
        let is_told = detail != Detail::Least || self.incident().is_some();
        Text::lines([
            self.brief_heading(detail),
            if is_told { self.what_happened(detail) } else { Text::default() },
            self.result(detail != Detail::Least),
            Text::sentences(notes),
        ])
    }

    fn brief_heading(&self, detail: Detail) -> Text {
        let Audience { locale, hosted, .. } = *self.audience;
        let game = &hosted.game;
        match game.outcome() {
            _ if !hosted.is_race() => self.heading(),
            Some(outcome) => say!(locale, "race-heading-over", id = hosted.id, aborted = outcome == Outcome::Aborted),
            None => {
                let standing = games::race::standing(locale, game, &self.names(detail));
                say!(locale, "race-heading", standing = standing, id = hosted.id)
            }
        }
    }

    fn what_happened(&self, detail: Detail) -> Text {
        let Audience { locale, hosted, .. } = *self.audience;
        if let Some(incident) = self.incident() {
            return incident;
        }
        let names = self.names(detail);
        let moves = match (hosted.is_race(), detail) {
            (true, Detail::Full) => games::race::choices_and_gains(locale, self.untold(), &names, self.seat),
            (true, _) => games::race::gains(locale, self.untold(), &names),
            (false, Detail::Least) => games::narrator(locale, &hosted.game).last_move(&names, self.seat),
            (false, _) => Text::sentences(self.news(detail == Detail::Full)),
        };
        let planned = (detail != Detail::Least).then(|| plans::were_played(self.audience));
        Text::sentences([moves, planned.unwrap_or_default()])
    }

    fn names(&self, detail: Detail) -> [Text; 2] {
        let Audience { locale, hosted, .. } = *self.audience;
        Side::BOTH.map(|side| match detail {
            Detail::Least => games::side_name(locale, side),
            _ if hosted.is_computer(side) => say!(locale, "computer-in-picture"),
            _ => self.audience.name(side),
        })
    }

    /// The recent moves, leaving out the reader's own choice if that was already shown on a board.
    fn untold(&self) -> &[Turn] {
        let hosted = self.audience.hosted;
        let has_had_board = !hosted.is_against_computer() && hosted.planned_moves == 0;
        let reply = self.recent.iter().position(|turn| turn.was_chosen && turn.mover != self.seat);
        &self.recent[reply.filter(|_| has_had_board).unwrap_or(0)..]
    }

    fn call_with_clocks(&self, detail: Detail) -> Text {
        Text::sentences([self.call_to_move()].into_iter().chain(clocks::both(self.audience, &self.names(detail))))
    }
}
