//! What the bot asks before it acts: which game is meant, and whether the player is sure.

use super::audience::{game_label, opponent_name};
use super::controls::Target;
use crate::chat::{Action, Message, Role};
use crate::command::{self, Command};
use crate::domain::{GameId, HostedGame, PlayerId};
use crate::text::{Locale, either, say};

pub fn which_game(
    locale: Locale,
    reader: PlayerId,
    command: &Command,
    first: GameId,
    candidates: &[HostedGame],
) -> Message {
    let games = candidates
        .iter()
        .map(|hosted| say!(locale, "game-against", id = hosted.id, opponent = opponent_name(locale, hosted, reader)));
    let buttons = candidates.iter().map(|hosted| {
        let mut command = command.clone();
        // An answer names the offer that it is for, since another may have replaced it by the time of the press.
        if let Command::Accept(command::Accept { offer, .. }) | Command::Decline(command::Decline { offer, .. }) =
            &mut command
        {
            *offer = offer.or(hosted.offer().map(|offer| offer.kind));
        }
        Target::game(hosted).action(Role::Main, game_label(locale, hosted, reader), command)
    });
    Message::private(say!(locale, "which-game", id = first, games = either(locale, games))).with_buttons(buttons)
}

pub fn confirm_resign(locale: Locale, reader: PlayerId, hosted: &HostedGame) -> Message {
    let resign = command::Resign { id: Some(hosted.id), confirm: Some(true) };
    Message::private(say!(
        locale,
        "resign-question",
        id = hosted.id,
        opponent = opponent_name(locale, hosted, reader),
        begun = hosted.is_binding()
    ))
    .with_buttons([Action::new(Role::Irreversible, say!(locale, "button-confirm-resign"), resign)])
    .marked_for(hosted)
}
