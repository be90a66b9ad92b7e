//! Both clocks under a board, and vacations.

use std::time::Duration;

use saisho_rules::Side;

use super::audience::{Audience, player_name};
use crate::chat::{Action, Message, Role};
use crate::command::{self, Days};
use crate::domain::{DAY, GameId, Player, Timestamp, VACATION_A_YEAR};
use crate::text::{self, Locale, Text, say};

/// In one place's notice. The rest are counted.
const MOST_GAMES_NAMED: usize = 12;

/// Each player's bank, if the game has them, and who is away. `names` are Black's and White's.
pub fn both(audience: &Audience, names: &[Text; 2]) -> Vec<Text> {
    let Audience { locale, hosted, .. } = *audience;
    let people = || Side::BOTH.into_iter().filter(|&side| hosted.is_running() && !hosted.is_computer(side));
    let clock = |side: Side| {
        let (bank, byoyomi) = (hosted.banks[side.index()], hosted.limit.each_move);
        let time = match bank.is_zero() && !byoyomi.is_zero() {
            true => say!(locale, "clock-byoyomi", time = text::duration(locale, byoyomi)),
            false => text::clock(locale, bank),
        };
        say!(locale, "clock-of", player = names[side.index()].clone(), time = time)
    };
    let clocks = (hosted.limit.has_bank() && hosted.is_running())
        .then(|| say!(locale, "board-clocks", clocks = Text::join(people().map(clock), " · ")));
    let away = people().filter_map(|side| {
        Some(say!(
            locale,
            "board-away",
            player = names[side.index()].clone(),
            until = Text::time(hosted.away_until(side)?)
        ))
    });
    clocks.into_iter().chain(away).collect()
}

pub fn whole_days(time: Duration) -> u64 {
    time.as_secs() / DAY.as_secs()
}

/// `unstopped` are the player's games whose clocks a vacation does not stop.
pub fn vacation(locale: Locale, player: &Player, now: Timestamp, unstopped: &[GameId]) -> Message {
    let vacation = player.settings.vacation;
    let (to_run, most) = (vacation.still_to_run(now), whole_days(VACATION_A_YEAR));
    let left = whole_days(vacation.available(now).saturating_sub(to_run));
    let button = |days: u16| {
        Action::new(
            Role::Other,
            say!(locale, "button-vacation", days = days),
            command::Vacation { days: Some(Days(days)) },
        )
    };
    let (state, days): (Text, &[u16]) = match to_run.is_zero() {
        true => (say!(locale, "vacation-home"), &[1, 3, 7, 14]),
        false => (say!(locale, "vacation-away", until = Text::time(now + to_run)), &[0]),
    };
    let warning = (!unstopped.is_empty() && !to_run.is_zero())
        .then(|| say!(locale, "vacation-unstopped", games = numbers(locale, unstopped)));
    Message::private(Text::lines([
        state,
        warning.unwrap_or_default(),
        say!(locale, "vacation-left", left = left, most = most),
    ]))
    .with_buttons(days.iter().filter(|days| u64::from(**days) <= left).map(|&days| button(days)))
}

fn numbers(locale: Locale, games: &[GameId]) -> Text {
    let named = Text::join(games.iter().take(MOST_GAMES_NAMED).map(|id| Text::words(id.to_string())), ", ");
    say!(
        locale,
        "game-numbers",
        count = games.len(),
        numbers = named,
        more = games.len().saturating_sub(MOST_GAMES_NAMED)
    )
}

/// For the opponents in these games.
pub fn vacation_notice(locale: Locale, player: &Player, games: &[GameId]) -> Message {
    let (name, games) = (player_name(locale, player), numbers(locale, games));
    Message::public(match player.settings.vacation.until {
        Some(until) => say!(locale, "vacation-notice", player = name, until = Text::time(until), games = games),
        None => say!(locale, "vacation-over", player = name, games = games),
    })
}
