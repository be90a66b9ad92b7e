//! The computer's advice on a move.

use saisho_rules::Move;

use super::audience::{Audience, player_name};
use super::controls::Target;
use super::outlook::describe;
use super::picture::Scene;
use crate::chat::{Message, Role};
use crate::domain::{Contest, Outlook, Player};
use crate::games::{self, Descriptor};
use crate::text::{Words, say};

/// `is_told` if the opponent gets a message that the hint was taken.
pub fn message(
    words: Words,
    contest: &Contest,
    reader: &Player,
    best: Move,
    outlook: Outlook,
    is_told: bool,
) -> Message {
    let game = &contest.game;
    let choice = games::narrator(words, game).choice(best);
    let text = say!(
        words,
        "hint",
        player = player_name(words, reader),
        id = contest.id,
        advice = choice.label,
        outlook = describe(words, outlook),
        told = is_told,
        voids = contest.counts()
    );
    let play_it = Target::game(contest).action(Role::Main, say!(words, "button-play-it"), choice.command);
    let marked =
        |_| Scene::new(game, game.turn(), Some(reader)).of(words, contest).marking(&best.to_string()).picture(words);
    Message {
        picture: Descriptor::of(game.kind()).pieces.map(marked),
        ..Message::private(text).with_buttons([play_it]).into_secret()
    }
}

pub fn taken(audience: &Audience) -> Message {
    let Audience { words, contest, .. } = *audience;
    Message::public(say!(words, "hint-taken", player = audience.name(contest.game.turn()), id = contest.id))
}
