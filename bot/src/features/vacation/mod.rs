//! `/vacation`.

#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::chat::{Action, Message, Post, Role};
use crate::command::{self, Days};
use crate::domain::{DAY, GameId, HostedGame, Place, Player, Timestamp, VACATION_A_YEAR};
use crate::play::view::audience::player_name;
use crate::play::{Context, Result};
use crate::text::{Locale, Text, say};

/// The most games named in one message. The rest are counted.
const MOST_GAMES_NAMED: usize = 12;

/// One notice for each place where an opponent sits.
fn notices(games: &[HostedGame], me: &Player) -> Vec<Post> {
    let mut places: Vec<(&Place, Player, Vec<GameId>)> = Vec::new();
    for hosted in games.iter().filter(|hosted| !hosted.is_against_computer()) {
        let Some(side) = hosted.side_of(me.id) else { continue };
        let Some(known_there) = hosted.player(side) else { continue };
        let place = &hosted.seat(side.opponent()).place;
        match places.iter_mut().find(|(known, ..)| known.id == place.id) {
            Some((.., ids)) => ids.push(hosted.id),
            None => places.push((place, Player { settings: me.settings, ..known_there.clone() }, vec![hosted.id])),
        }
    }
    let post = |(place, player, ids): (&Place, Player, Vec<GameId>)| {
        Post::new(place.clone(), vacation_notice(Locale::new(place.language), &player, &ids))
    };
    places.into_iter().map(post).collect()
}

pub async fn vacation(ctx: &mut Context<'_>, days: Option<Days>) -> Result<Vec<Post>> {
    let Context { locale, now, .. } = *ctx;
    let before = ctx.me.settings.vacation;
    let mut games = ctx.tx.live_games_of(ctx.me.id, None).await?;
    games.retain(HostedGame::is_running);
    let (mut stopped, unstopped): (Vec<_>, Vec<_>) = games.into_iter().partition(HostedGame::allows_vacations);
    let mut told = Vec::new();
    if let Some(length) = days.map(|days| DAY * days.0.into()).filter(|length| *length != before.still_to_run(now)) {
        let too_long = || say!(locale, "vacation-too-long", left = whole_days(before.available(now)));
        ctx.me.settings.vacation = before.changed_to(length, now).ok_or_else(too_long)?;
        ctx.tx.save_player_settings(&ctx.me).await?;
        for mut hosted in std::mem::take(&mut stopped) {
            if hosted.waits_for(ctx.me.id) {
                let alarms = hosted.alarms();
                let at = ctx.clock_time(&hosted).await?;
                // Skip a game that is already out of time.
                if alarms.deadline.is_some_and(|deadline| deadline < at) {
                    continue;
                }
                hosted.set_alarms(alarms.restarted(at, ctx.me.settings.vacation.until.unwrap_or(at)));
                ctx.tx.save_progress(&hosted).await?;
            }
            stopped.push(hosted);
        }
        // Rate-limited, so that toggling a vacation cannot flood the opponents. Their boards show it anyway.
        if ctx.service.pings.admit(ctx.here.address.network, &ctx.me.user.id, now).is_ok() {
            told = notices(&stopped, &ctx.me);
        }
    }
    let unstopped: Vec<GameId> = unstopped.iter().map(|hosted| hosted.id).collect();
    Ok([ctx.answer(status(locale, &ctx.me, now, &unstopped)), told].concat())
}

fn whole_days(time: Duration) -> u64 {
    time.as_secs() / DAY.as_secs()
}

/// `unstopped` are the player's games whose clocks a vacation does not stop.
fn status(locale: Locale, player: &Player, now: Timestamp, unstopped: &[GameId]) -> Message {
    let vacation = player.settings.vacation;
    let to_run = vacation.still_to_run(now);
    let left = whole_days(vacation.available(now).saturating_sub(to_run));
    let button = |days: u16| {
        let label = say!(locale, "button-vacation", days = days);
        Action::new(Role::Other, label, command::Vacation { days: Some(Days(days)) })
    };
    let (state, days): (Text, &[u16]) = match to_run.is_zero() {
        true => (say!(locale, "vacation-home"), &[1, 3, 7, 14]),
        false => (say!(locale, "vacation-away", until = Text::time(now + to_run)), &[0]),
    };
    let warning = (!unstopped.is_empty() && !to_run.is_zero())
        .then(|| say!(locale, "vacation-unstopped", games = numbers(locale, unstopped)));
    let allowance = say!(locale, "vacation-left", left = left, most = whole_days(VACATION_A_YEAR));
    Message::private(Text::lines([state, warning.unwrap_or_default(), allowance]))
        .with_buttons(days.iter().filter(|days| u64::from(**days) <= left).map(|&days| button(days)))
}

fn numbers(locale: Locale, games: &[GameId]) -> Text {
    let named = Text::join(games.iter().take(MOST_GAMES_NAMED).map(|id| Text::words(id.to_string())), ", ");
    let more = games.len().saturating_sub(MOST_GAMES_NAMED);
    say!(locale, "game-numbers", count = games.len(), numbers = named, more = more)
}

/// Tells the opponents in `games` that the player has left or come back.
fn vacation_notice(locale: Locale, player: &Player, games: &[GameId]) -> Message {
    let name = player_name(locale, player);
    let games = numbers(locale, games);
    Message::public(match player.settings.vacation.until {
        Some(until) => say!(locale, "vacation-notice", player = name, until = Text::time(until), games = games),
        None => say!(locale, "vacation-over", player = name, games = games),
    })
}
