//! The computer's advice on a move.

use saisho_rules::Move;

use crate::chat::{Message, Role};
use crate::domain::{HostedGame, Player};
use crate::features::coach::findings::{Outlook, describe};
use crate::games::{self, Descriptor};
use crate::play::view::audience::{Audience, player_name};
use crate::play::view::controls::Target;
use crate::play::view::picture::Scene;
use crate::text::{Locale, say};

/// `is_told` if the opponent gets a message that the hint was taken.
pub fn message(
    locale: Locale,
    hosted: &HostedGame,
    reader: &Player,
    best: Move,
    outlook: Outlook,
    is_told: bool,
) -> Message {
    let game = &hosted.game;
    let choice = games::narrator(locale, game).choice(best);
    let text = say!(
        locale,
        "hint",
        player = player_name(locale, reader),
        id = hosted.id,
        advice = choice.label,
        outlook = describe(locale, outlook),
        told = is_told,
        voids = hosted.counts()
    );
    let play_it = Target::game(hosted).action(Role::Main, say!(locale, "button-play-it"), choice.command);
    let marked =
        |_| Scene::new(game, game.turn(), Some(reader)).of(locale, hosted).marking(&best.to_string()).picture(locale);
    Message {
        picture: Descriptor::of(game.kind()).pieces.map(marked),
        ..Message::private(text).with_buttons([play_it]).into_secret()
    }
}

pub fn taken(audience: &Audience) -> Message {
    let Audience { locale, hosted, .. } = *audience;
    Message::public(say!(locale, "hint-taken", player = audience.name(hosted.game.turn()), id = hosted.id))
}
