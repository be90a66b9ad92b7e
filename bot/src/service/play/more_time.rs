//! `/moretime`.

use crate::chat::Post;
use crate::command::Command;
use crate::domain::{LONGEST_LIMIT, TimeLimit};
use crate::service::call::{Call, Result};
use crate::service::lookup::prefer;
use crate::text::{self, say};
use crate::view::notices;

/// Gives the opponent more time for the move that they are on.
pub async fn give(call: &mut Call<'_>, command: &Command) -> Result<Vec<Post>> {
    let (words, me) = (call.words, call.me.id);
    let (mut contest, side) = call
        .my_running_game_among(command, |games| {
            prefer(games, |contest| !contest.waits_for(me));
            Ok(())
        })
        .await?;
    if contest.is_against_computer() {
        return Err(say!(words, "computer-needs-no-time").into());
    }
    if contest.tournament().is_some() {
        return Err(say!(words, "more-time-in-tournament", id = contest.id).into());
    }
    let alarms = contest.alarms();
    let (limit, Some(deadline)) = (contest.limit.gift(), alarms.deadline.filter(|_| contest.limit != TimeLimit::NONE))
    else {
        return Err(say!(words, "more-time-unlimited", id = contest.id).into());
    };
    if contest.game.turn() == side {
        return Err(say!(words, "more-time-own-turn", opponent = call.opponent_in(&contest)).into());
    }
    let deadline = deadline + limit;
    if alarms.extended(limit).time_left(call.clock_time(&contest).await?) > Some(2 * LONGEST_LIMIT) {
        return Err(say!(words, "more-time-enough", most = text::duration(words, 2 * LONGEST_LIMIT)).into());
    }
    contest.set_alarms(alarms.extended(limit));
    if contest.limit.has_bank() {
        contest.banks[side.opponent().index()] += limit;
    }
    call.tx.save_progress(&contest).await?;
    Ok(call.announce(&contest, |audience| notices::more_time(audience, side, limit, deadline)))
}
