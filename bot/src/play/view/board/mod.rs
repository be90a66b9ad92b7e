//! The message that shows a game: its words, its picture and its buttons.

mod brief;
mod occasion;
mod report;

use saisho_rules::{Outcome, Side};

use self::report::Report;
use super::audience::{Audience, names_in};
use super::controls::{self, Target};
use super::picture::Scene;
use super::{buttons, cards, ending, links};
use crate::chat::{Capabilities, Message, MessageKind, Summary};
use crate::domain::{HostedGame, Phase, Stage};
use crate::games::{self, Descriptor};
use crate::text::{Text, say};

pub use self::occasion::Occasion;

pub fn message(audience: &Audience, occasion: Occasion) -> Message {
    compose(audience, occasion, false)
}

/// The first board of somebody who has not had this game before. It offers the lesson.
pub fn first_for_newcomer(audience: &Audience) -> Message {
    compose(audience, Occasion::Started, true).with_extra(buttons::learn(audience.locale, audience.hosted.game.kind()))
}

fn compose(audience: &Audience, occasion: Occasion, offers_lesson: bool) -> Message {
    let Audience { locale, hosted, .. } = *audience;
    let game = &hosted.game;
    let seat = seat(audience, occasion);
    let shown = hosted.shown_game();
    let recent = hosted.missed_by(seat);
    let mut scene = Scene::new(&shown, seat, audience.reader.or(hosted.player(seat)))
        .of(locale, hosted)
        .with_recent_moves(recent.len());
    scene.style.summary = summary(hosted);
    let mut message = Message::default().with_picture(scene.picture_for_board(locale));

    if game.outcome().is_some() {
        message.kind = MessageKind::FinalBoard;
        let is_at_home = audience.reader.is_none() || hosted.is_played_in(audience.place.id);
        message = message.with_buttons(ending::buttons(locale, hosted, is_at_home));
    } else if occasion != Occasion::BeforeAutomove && !hosted.waits_for_computer() {
        if audience.reader.is_none() || audience.own_side().is_some() {
            message.kind = MessageKind::Turn;
        }
        // In a game across communities, only the mover's own board takes moves.
        if audience.is_place_of(game.turn()) || audience.reader.is_none() && hosted.places().count() == 1 {
            message.controls = controls::for_moves(locale, Target::game(hosted), game);
            message.example_move = (!Capabilities::at(audience.place).buttons)
                .then(|| games::narrator(locale, game).example_move())
                .flatten();
        }
        message = buttons::add_to_running_game(message, audience, occasion == Occasion::Started);
    }

    let report = Report { audience, occasion, seat, recent, offers_lesson };
    let text = if Descriptor::of(game.kind()).has_races() { report.in_brief() } else { report.in_full() };
    Message { text, is_requested: occasion == Occasion::Requested, ..message }
}

/// The side from which a board is drawn and described: that of the player who has yet to see what happened.
fn seat(audience: &Audience, occasion: Occasion) -> Side {
    let hosted = audience.hosted;
    let alone = audience.reader.map(|_| audience.viewer()).or(hosted.alone_in(audience.place.id));
    alone.unwrap_or(match occasion {
        Occasion::Moved { by } if hosted.is_race() && !hosted.is_running() => by.opponent(),
        _ => hosted.game.turn(),
    })
}

/// What the last picture of a game that counts checks adds to the position.
fn summary(hosted: &HostedGame) -> Option<Summary> {
    let Stage::Over { annulled: false, settlement } = hosted.stage else { return None };
    let has_result = hosted.game.outcome() != Some(Outcome::Aborted) && hosted.game.moves().len() > 1;
    (hosted.game.kind().counts_checks() && has_result)
        .then(|| Summary { turning_point: games::race::turning_point(hosted), wins: settlement.wins_so_far })
}

pub fn thread_title(audience: &Audience) -> String {
    let Audience { locale, hosted, .. } = *audience;
    let [black, white] = names_in(locale, hosted);
    let game = games::name(locale, hosted.game.kind());
    say!(locale, "thread-title", id = hosted.id, game = game, black = black, white = white).plain()
}

/// The board, or the challenge, for one reader: from their own seat and with their own pieces.
pub fn in_private(audience: &Audience) -> Message {
    let Audience { locale, hosted, .. } = *audience;
    if hosted.phase() == Phase::Offered {
        return cards::challenge(audience, false);
    }
    let mut board = message(audience, Occasion::Requested);
    let link = audience.own_side().map(|side| hosted.seat(side)).filter(|seat| seat.place.id != audience.place.id);
    if !Descriptor::of(hosted.game.kind()).has_races() {
        let seat = say!(locale, "my-view", id = hosted.id, side = games::side_name(locale, audience.viewer()));
        board.text = Text::lines([board.text, seat]);
    }
    board.text.0.extend(link.and_then(links::to_seat));
    // On Matrix a requested board gives the whole position in words, which here would bury the move to make.
    Message { is_requested: false, ..board }
}
