//! `/vacation`.

use crate::chat::Post;
use crate::command::Days;
use crate::domain::{DAY, GameId, HostedGame, Place, Player};
use crate::service::context::{Context, Result};
use crate::text::{Locale, say};
use crate::view::clocks::{self, whole_days};

/// One notice for each place where an opponent sits.
fn notices(games: &[HostedGame], me: &Player) -> Vec<Post> {
    let mut places: Vec<(&Place, Player, Vec<GameId>)> = Vec::new();
    for hosted in games.iter().filter(|hosted| !hosted.is_against_computer()) {
        let Some((side, known_there)) = hosted.side_of(me.id).and_then(|side| Some((side, hosted.player(side)?)))
        else {
            continue;
        };
        let place = &hosted.seat(side.opponent()).place;
        match places.iter_mut().find(|(known, ..)| known.id == place.id) {
            Some((.., ids)) => ids.push(hosted.id),
            None => places.push((place, Player { settings: me.settings, ..known_there.clone() }, vec![hosted.id])),
        }
    }
    let post = |(place, player, ids): (&Place, Player, Vec<GameId>)| {
        Post::new(place.clone(), clocks::vacation_notice(Locale::new(place.language), &player, &ids))
    };
    places.into_iter().map(post).collect()
}

pub async fn vacation(ctx: &mut Context<'_>, days: Option<Days>) -> Result<Vec<Post>> {
    let (locale, now, before) = (ctx.locale, ctx.now, ctx.me.settings.vacation);
    let mut games = ctx.tx.live_games_anywhere_of(ctx.me.id).await?;
    games.retain(HostedGame::is_running);
    let (mut stopped, unstopped): (Vec<_>, Vec<_>) = games.into_iter().partition(HostedGame::allows_vacations);
    let mut told = Vec::new();
    if let Some(length) = days.map(|days| DAY * days.0.into()).filter(|length| *length != before.still_to_run(now)) {
        let too_long = || say!(locale, "vacation-too-long", left = whole_days(before.available(now)));
        ctx.me.settings.vacation = before.changed_to(length, now).ok_or_else(too_long)?;
        ctx.tx.save_player_settings(&ctx.me).await?;
        for mut hosted in std::mem::take(&mut stopped) {
            if hosted.waits_for(ctx.me.id) {
                let (alarms, at) = (hosted.alarms(), ctx.clock_time(&hosted).await?);
                // Skip a game that is already out of time.
                if alarms.deadline.is_some_and(|deadline| deadline < at) {
                    continue;
                }
                hosted.set_alarms(alarms.restarted(at, ctx.me.settings.vacation.until.unwrap_or(at)));
                ctx.tx.save_progress(&hosted).await?;
            }
            stopped.push(hosted);
        }
        // Coming and going must not flood the opponents, whose boards say it too.
        if ctx.service.pings.admit(ctx.here.address.network, &ctx.me.user.id, now).is_ok() {
            told = notices(&stopped, &ctx.me);
        }
    }
    let unstopped: Vec<GameId> = unstopped.iter().map(|hosted| hosted.id).collect();
    Ok([ctx.answer(clocks::vacation(locale, &ctx.me, now, &unstopped)), told].concat())
}
