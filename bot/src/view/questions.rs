//! What the bot asks before it acts: which game is meant, and whether the player is sure.

use super::audience::{game_label, names_in, opponent_name, player_name, title};
use super::controls::Target;
use crate::chat::{Action, Message, Role};
use crate::command::{self, Command};
use crate::domain::{Exercise, GameId, HostedGame, Named, Player, PlayerId};
use crate::text::{Locale, Text, either, say};

/// In the question before a player's games are annulled. The rest are counted.
pub const MOST_GAMES_NAMED: usize = 20;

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

pub fn exercise_or_game(
    locale: Locale,
    reader: PlayerId,
    command: &Command,
    exercise: &Exercise,
    games: &[HostedGame],
) -> Message {
    let in_exercise = Target::exercise(exercise).action(Role::Main, say!(locale, "button-exercise"), command.clone());
    let in_games = games
        .iter()
        .take(4)
        .map(|hosted| Target::game(hosted).action(Role::Main, game_label(locale, hosted, reader), command.clone()));
    Message::private(say!(locale, "exercise-or-game")).with_buttons([in_exercise].into_iter().chain(in_games))
}

pub fn really_resign(locale: Locale, reader: PlayerId, hosted: &HostedGame) -> Message {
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

pub fn really_forget(locale: Locale) -> Message {
    let forget = command::ForgetMe { confirm: Some(true) };
    Message::private(say!(locale, "forget-question")).with_buttons([Action::new(
        Role::Irreversible,
        say!(locale, "button-confirm-forget"),
        forget,
    )])
}

pub fn really_annul(locale: Locale, hosted: &HostedGame) -> Message {
    let (id, [black, white]) = (hosted.id, names_in(locale, hosted));
    let annul = command::Admin { annul: Some(id), confirm: Some(true), ..Default::default() };
    let is_for_good = hosted.is_running() && hosted.tournament().is_some();
    let (game, phase) = (title(locale, hosted), if is_for_good { "tournament" } else { hosted.phase().name() });
    Message::private(say!(locale, "annul-question", id = id, game = game, black = black, white = white, phase = phase))
        .with_buttons([Action::new(Role::Irreversible, say!(locale, "button-confirm-annul"), annul)])
        .marked_for(hosted)
}

/// `counts` are those of the wins, the draws and the running games. `named` are the numbers of some of them.
pub fn really_annul_all(locale: Locale, player: &Player, counts: [usize; 3], named: &[i64]) -> Message {
    let numbers = Text::join(named.iter().rev().map(|id| Text::words(id.to_string())), ", ");
    let more = counts.iter().sum::<usize>() - named.len();
    let games = (!named.is_empty()).then(|| say!(locale, "annul-player-games", numbers = numbers, more = more));
    let name = player_name(locale, player);
    let gains = ["win", "draw", "running"].into_iter().zip(counts).filter(|(_, count)| *count > 0);
    let gains = gains.map(|(kind, count)| say!(locale, "annul-player-gain", kind = kind, count = count));
    let question = say!(locale, "annul-player-question", player = name, gains = Text::join(gains, ", "));
    let annul = command::Admin { annul_member: Some(player.id), confirm: Some(true), ..Default::default() };
    Message::private(Text::lines([question, games.unwrap_or_default()])).with_buttons([Action::new(
        Role::Irreversible,
        say!(locale, "button-confirm-annul"),
        annul,
    )])
}
