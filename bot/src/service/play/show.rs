//! Showing a game again: `/board`, and a private view.

use crate::chat::Post;
use crate::command::Command;
use crate::domain::{Contest, Phase};
use crate::service::call::{Call, Result};
use crate::service::lookup::prefer;
use crate::text::say;
use crate::view::audience::Audience;
use crate::view::board::{self, Occasion};
use crate::view::cards;

/// A bystander is asked to choose among at most this many.
const MOST_TO_WATCH: u32 = 10;

/// The caller's own game here, or else anyone's, or else the last one that ended.
async fn game_to_show(call: &mut Call<'_>, command: &Command) -> Result<Contest> {
    if let Some(id) = command.game_id() {
        return call.contest_by_id(id).await;
    }
    let mut found = call.my_contests_here().await?;
    if found.is_empty() {
        found = call.tx.live_contests_in(call.here.id, MOST_TO_WATCH).await?;
    }
    if found.is_empty() {
        found = call.tx.last_finished_in(call.here.id).await?;
    }
    prefer(&mut found, Contest::is_running);
    prefer(&mut found, |contest| contest.is_played_in(call.here.id));
    call.the_only(command, found, say!(call.words, "no-game-here"))
}

pub async fn board(call: &mut Call<'_>, command: &Command) -> Result<Vec<Post>> {
    let contest = game_to_show(call, command).await?;
    let is_for_all = !call.request.is_direct && call.is_at_hand(&contest) && call.may_tell_all_of(&contest);
    if !is_for_all && !contest.is_played_in(call.here.id) {
        return in_private(call, contest).await;
    }
    let contest = as_it_stands(call, contest).await?;
    let audience = Audience::new(&contest, &call.here);
    Ok(vec![match contest.phase() {
        Phase::Offered => audience.post(|audience| cards::challenge(audience, false)),
        _ => audience.post(|audience| board::message(audience, Occasion::Requested)),
    }])
}

async fn as_it_stands(call: &mut Call<'_>, contest: Contest) -> Result<Contest> {
    if contest.phase() == Phase::Cancelled {
        return Err(say!(call.words, "game-cancelled", id = contest.id).into());
    }
    let at = call.clock_time(&contest).await?;
    Ok(contest.shown_at(at))
}

pub async fn in_private(call: &mut Call<'_>, contest: Contest) -> Result<Vec<Post>> {
    let contest = as_it_stands(call, contest).await?;
    let mut post = Audience::private(call.words, &contest, &call.here, &call.me).post(board::in_private);
    // Where it is the game's own place, this must not pass for the game's latest board.
    post.about = post.about.filter(|_| !contest.is_played_in(call.here.id));
    Ok(vec![post])
}

pub async fn my_view(call: &mut Call<'_>, command: &Command) -> Result<Vec<Post>> {
    let contest = game_to_show(call, command).await?;
    in_private(call, contest).await
}
