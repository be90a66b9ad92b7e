//! The questions that an admin confirms before games are annulled.

use crate::chat::{Action, Message, Role};
use crate::command;
use crate::domain::{GameId, HostedGame, Named, Player};
use crate::play::view::audience::{names_in, player_name, title};
use crate::text::{Locale, Text, say};

/// In the question before a player's games are annulled. The rest are counted.
pub const MOST_GAMES_NAMED: usize = 20;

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
pub fn really_annul_all(locale: Locale, player: &Player, counts: [usize; 3], named: &[GameId]) -> Message {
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
