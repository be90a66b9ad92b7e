//! `/vacation`.

use crate::chat::Post;
use crate::command::Days;
use crate::domain::{Contest, DAY, GameId, Place, Player};
use crate::service::call::{Call, Result};
use crate::text::{Words, say};
use crate::view::clocks::{self, whole_days};

/// One notice for each place where an opponent sits.
fn notices(games: &[Contest], me: &Player) -> Vec<Post> {
    let mut places: Vec<(&Place, Player, Vec<GameId>)> = Vec::new();
    for contest in games.iter().filter(|contest| !contest.is_against_computer()) {
        let Some((side, known_there)) = contest.side_of(me.id).and_then(|side| Some((side, contest.player(side)?)))
        else {
            continue;
        };
        let place = &contest.seat(side.opponent()).place;
        match places.iter_mut().find(|(known, ..)| known.id == place.id) {
            Some((.., ids)) => ids.push(contest.id),
            None => places.push((place, Player { settings: me.settings, ..known_there.clone() }, vec![contest.id])),
        }
    }
    let post = |(place, player, ids): (&Place, Player, Vec<GameId>)| {
        Post::new(place.clone(), clocks::vacation_notice(Words::new(place.language), &player, &ids))
    };
    places.into_iter().map(post).collect()
}

pub async fn vacation(call: &mut Call<'_>, days: Option<Days>) -> Result<Vec<Post>> {
    let (words, now, before) = (call.words, call.now, call.me.settings.vacation);
    let mut games = call.tx.live_contests_anywhere_of(call.me.id).await?;
    games.retain(Contest::is_running);
    let (mut stopped, unstopped): (Vec<_>, Vec<_>) = games.into_iter().partition(Contest::allows_vacations);
    let mut told = Vec::new();
    if let Some(length) = days.map(|days| DAY * days.0.into()).filter(|length| *length != before.still_to_run(now)) {
        let too_long = || say!(words, "vacation-too-long", left = whole_days(before.available(now)));
        call.me.settings.vacation = before.changed_to(length, now).ok_or_else(too_long)?;
        call.tx.save_player_settings(&call.me).await?;
        for mut contest in std::mem::take(&mut stopped) {
            if contest.waits_for(call.me.id) {
                let (alarms, at) = (contest.alarms(), call.clock_time(&contest).await?);
                // Skip a game that is already out of time.
                if alarms.deadline.is_some_and(|deadline| deadline < at) {
                    continue;
                }
                contest.set_alarms(alarms.restarted(at, call.me.settings.vacation.until.unwrap_or(at)));
                call.tx.save_progress(&contest).await?;
            }
            stopped.push(contest);
        }
        // Coming and going must not flood the opponents, whose boards say it too.
        if call.service.pings.admit(call.here.address.network, &call.me.user.id, now).is_ok() {
            told = notices(&stopped, &call.me);
        }
    }
    let unstopped: Vec<GameId> = unstopped.iter().map(|contest| contest.id).collect();
    Ok([call.answer(clocks::vacation(words, &call.me, now, &unstopped)), told].concat())
}
