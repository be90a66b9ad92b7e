//! The message that shows a game: its words, its picture and its buttons.

mod brief;
mod occasion;
mod report;

use saisho_rules::{Outcome, Side};

pub use self::occasion::Occasion;
use self::report::Report;
use super::audience::{Audience, names_in};
use super::controls::{self, Target};
use super::picture::Scene;
use super::{buttons, cards, ending, links};
use crate::chat::{Capabilities, Message, Summary};
use crate::domain::{Contest, Phase, Stage};
use crate::games::{self, Descriptor};
use crate::text::{Text, say};

pub fn message(audience: &Audience, occasion: Occasion) -> Message {
    compose(audience, occasion, false)
}

/// The first board of somebody who has not had this game before. It offers the lesson.
pub fn first_for_newcomer(audience: &Audience) -> Message {
    compose(audience, Occasion::Started, true)
        .with_buttons([buttons::learn(audience.words, audience.contest.game.kind())])
}

fn compose(audience: &Audience, occasion: Occasion, offers_lesson: bool) -> Message {
    let Audience { words, contest, .. } = *audience;
    let (game, seat, shown) = (&contest.game, seat(audience, occasion), contest.shown_game());
    let recent = contest.missed_by(seat);
    let mut scene =
        Scene::new(&shown, seat, audience.reader.or(contest.player(seat))).of(words, contest).recalling(recent.len());
    scene.style.summary = summary(contest);
    let mut message = Message::default().with_picture(scene.picture_beside_news(words));

    if game.outcome().is_some() {
        let is_at_home = audience.reader.is_none() || contest.is_played_in(audience.place.id);
        message = message.with_buttons(ending::buttons(words, contest, is_at_home));
    } else if occasion != Occasion::BeforeAutomove && !contest.waits_for_computer() {
        // In a game across communities, only the mover's own board takes moves.
        if audience.is_place_of(game.turn()) || audience.reader.is_none() && contest.places().count() == 1 {
            message.controls = controls::for_moves(words, Target::game(contest), game);
            message.example_move = (!Capabilities::at(audience.place).buttons)
                .then(|| games::narrator(words, game).example_move())
                .flatten();
        }
        message = message.with_buttons(buttons::in_play(audience, occasion == Occasion::Started));
    }

    let report = Report { audience, occasion, seat, recent, offers_lesson };
    let text = if Descriptor::of(game.kind()).has_races { report.in_brief() } else { report.in_full() };
    Message { text, is_requested: occasion == Occasion::Requested, ..message }
}

/// The seat that a board is drawn and told from: that of the player who has yet to see what happened.
fn seat(audience: &Audience, occasion: Occasion) -> Side {
    let contest = audience.contest;
    let alone = audience.reader.map(|_| audience.viewer()).or(contest.alone_in(audience.place.id));
    alone.unwrap_or(match occasion {
        Occasion::Moved { by } if contest.is_race() && !contest.is_running() => by.opponent(),
        _ => contest.game.turn(),
    })
}

/// What the last picture of a game that counts checks adds to the position.
fn summary(contest: &Contest) -> Option<Summary> {
    let Stage::Over { annulled: false, settlement } = contest.stage else { return None };
    let has_result = contest.game.outcome() != Some(Outcome::Aborted) && contest.game.moves().len() > 1;
    (contest.game.kind().counts_checks() && has_result)
        .then(|| Summary { turning_point: games::race::turning_point(contest), wins: settlement.wins_so_far })
}

pub fn thread_title(audience: &Audience) -> String {
    let Audience { words, contest, .. } = *audience;
    let ([black, white], game) = (names_in(words, contest), games::name(words, contest.game.kind()));
    say!(words, "thread-title", id = contest.id, game = game, black = black, white = white).plain()
}

/// The board, or the challenge, for one reader: from their own seat and with their own pieces.
pub fn in_private(audience: &Audience) -> Message {
    let Audience { words, contest, .. } = *audience;
    if contest.phase() == Phase::Offered {
        return cards::challenge(audience, false);
    }
    let mut board = message(audience, Occasion::Requested);
    let link = audience.own_side().map(|side| contest.seat(side)).filter(|seat| seat.place.id != audience.place.id);
    if !Descriptor::of(contest.game.kind()).has_races {
        let seat = say!(words, "my-view", id = contest.id, side = games::side_name(words, audience.viewer()));
        board.text = Text::lines([board.text, seat]);
    }
    board.text.0.extend(link.and_then(links::to_seat));
    // On a sparing network, the whole position in words would bury the move to make.
    Message { is_requested: false, ..board }
}
