//! Showing games again: `/board`, a player's own view, and `/games`.

use crate::chat::Post;
use crate::command::Command;
use crate::domain::{Contest, Phase};
use crate::service::call::{Call, Result};
use crate::service::lookup::prefer;
use crate::text::say;
use crate::view::audience::Audience;
use crate::view::board::{self, Occasion};
use crate::view::{self, cards};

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
    call.the_only(command, found, say!(call.words, "no-game-here"))
}

pub async fn board(call: &mut Call<'_>, command: &Command) -> Result<Vec<Post>> {
    let contest = game_to_show(call, command).await?;
    let audience = Audience::new(&contest, &call.here);
    Ok(vec![match contest.phase() {
        Phase::Cancelled => return Err(say!(call.words, "game-cancelled", id = contest.id).into()),
        Phase::Offered => audience.post(|audience| cards::challenge(audience, false)),
        Phase::Running | Phase::Over => audience.post(|audience| board::message(audience, Occasion::Requested)),
    }])
}

pub async fn my_view(call: &mut Call<'_>, command: &Command) -> Result<Vec<Post>> {
    let contest = game_to_show(call, command).await?;
    if matches!(contest.phase(), Phase::Offered | Phase::Cancelled) && contest.is_race() {
        // Its cube has not been dealt.
        call.expect_phase(&contest, Phase::Running)?;
    }
    Ok(call.answer(board::my_view(call.words, &contest, &call.me, call.here.id)))
}

pub async fn my_games(call: &mut Call<'_>, page: Option<usize>) -> Result<Vec<Post>> {
    let mine = call.tx.live_contests_of(call.me.id, call.here.community).await?;
    Ok(call.answer(view::game_list::message(call.words, call.game_or_usual(None), call.me.id, mine, page)))
}
