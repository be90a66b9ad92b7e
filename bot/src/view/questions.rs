//! What the bot asks before it acts: which game is meant, and whether the player is sure.

use super::audience::{game_label, names_in, opponent_name, player_name, title};
use super::controls::Target;
use crate::chat::{Action, Message, Role};
use crate::command::{self, Command};
use crate::domain::{Contest, Exercise, GameId, Named, Player, PlayerId};
use crate::text::{Text, Words, either, say};

/// In the question before a player's games are annulled. The rest are counted.
pub const MOST_GAMES_NAMED: usize = 20;

pub fn which_game(words: Words, reader: PlayerId, command: &Command, first: GameId, candidates: &[Contest]) -> Message {
    let games = candidates
        .iter()
        .map(|contest| say!(words, "game-against", id = contest.id, opponent = opponent_name(words, contest, reader)));
    let buttons = candidates.iter().map(|contest| {
        let mut command = command.clone();
        // An answer names the offer that it is for, since another may have replaced it by the time of the press.
        if let Command::Accept(command::Accept { offer, .. }) | Command::Decline(command::Decline { offer, .. }) =
            &mut command
        {
            *offer = offer.or(contest.offer().map(|offer| offer.kind));
        }
        Target::game(contest).action(Role::Main, game_label(words, contest, reader), command)
    });
    Message::private(say!(words, "which-game", id = first, games = either(words, games))).with_buttons(buttons)
}

pub fn exercise_or_game(
    words: Words,
    reader: PlayerId,
    command: &Command,
    exercise: &Exercise,
    games: &[Contest],
) -> Message {
    let in_exercise = Target::exercise(exercise).action(Role::Main, say!(words, "button-exercise"), command.clone());
    let in_games = games
        .iter()
        .take(4)
        .map(|contest| Target::game(contest).action(Role::Main, game_label(words, contest, reader), command.clone()));
    Message::private(say!(words, "exercise-or-game")).with_buttons([in_exercise].into_iter().chain(in_games))
}

pub fn really_resign(words: Words, reader: PlayerId, contest: &Contest) -> Message {
    let resign = command::Resign { id: Some(contest.id), confirm: Some(true) };
    Message::private(say!(
        words,
        "resign-question",
        id = contest.id,
        opponent = opponent_name(words, contest, reader),
        begun = contest.is_binding()
    ))
    .with_buttons([Action::new(Role::Irreversible, say!(words, "button-confirm-resign"), resign)])
    .marked_for(contest)
}

pub fn really_forget(words: Words) -> Message {
    let forget = command::ForgetMe { confirm: Some(true) };
    Message::private(say!(words, "forget-question")).with_buttons([Action::new(
        Role::Irreversible,
        say!(words, "button-confirm-forget"),
        forget,
    )])
}

pub fn really_annul(words: Words, contest: &Contest) -> Message {
    let (id, [black, white]) = (contest.id, names_in(words, contest));
    let annul = command::Admin { annul: Some(id), confirm: Some(true), ..Default::default() };
    let is_for_good = contest.is_running() && contest.tournament().is_some();
    let (game, phase) = (title(words, contest), if is_for_good { "tournament" } else { contest.phase().name() });
    Message::private(say!(words, "annul-question", id = id, game = game, black = black, white = white, phase = phase))
        .with_buttons([Action::new(Role::Irreversible, say!(words, "button-confirm-annul"), annul)])
        .marked_for(contest)
}

/// `counts` are those of the wins, the draws and the running games. `named` are the numbers of some of them.
pub fn really_annul_all(words: Words, player: &Player, counts: [usize; 3], named: &[i64]) -> Message {
    let numbers = Text::join(named.iter().rev().map(|id| Text::words(id.to_string())), ", ");
    let more = counts.iter().sum::<usize>() - named.len();
    let games = (!named.is_empty()).then(|| say!(words, "annul-player-games", numbers = numbers, more = more));
    let name = player_name(words, player);
    let gains = ["win", "draw", "running"].into_iter().zip(counts).filter(|(_, count)| *count > 0);
    let gains = gains.map(|(kind, count)| say!(words, "annul-player-gain", kind = kind, count = count));
    let question = say!(words, "annul-player-question", player = name, gains = Text::join(gains, ", "));
    let annul = command::Admin { annul_member: Some(player.id), confirm: Some(true), ..Default::default() };
    Message::private(Text::lines([question, games.unwrap_or_default()])).with_buttons([Action::new(
        Role::Irreversible,
        say!(words, "button-confirm-annul"),
        annul,
    )])
}
