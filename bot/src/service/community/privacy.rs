//! `/forget-me`.

use crate::chat::{Message, Post};
use crate::service::call::{Call, Result};
use crate::service::club::lifecycle;
use crate::service::play::{resign, turn};
use crate::text::say;
use crate::view::audience::Audience;
use crate::view::board::Occasion;
use crate::view::{board, questions};

pub async fn forget_me(call: &mut Call<'_>, confirmed: Option<bool>) -> Result<Vec<Post>> {
    if confirmed != Some(true) {
        return Ok(call.answer(questions::really_forget(call.words)));
    }
    let mut to_tell = Vec::new();
    // These are about to be erased with the name in them, but the opponent has yet to see how the game ended.
    for (id, place) in call.tx.waiting_last_boards(call.me.id).await? {
        if let Some(contest) = call.tx.contest(id).await?.filter(|contest| !contest.is_against_computer()) {
            let opponent = call.my_side(&contest)?.opponent();
            to_tell.extend((contest.seat(opponent).place.id == place).then_some((id, opponent)));
        }
    }
    for mut contest in call.tx.live_contests_anywhere_of(call.me.id).await? {
        let opponent = call.my_side(&contest)?.opponent();
        if !contest.is_running() {
            turn::cancel(&mut call.tx, &mut contest, call.now).await?;
            continue;
        }
        resign::give_up(&mut call.tx, &mut contest, opponent.opponent(), call.now).await?;
        to_tell.extend((!contest.is_against_computer()).then_some((contest.id, opponent)));
    }
    lifecycle::withdraw_everywhere(&mut call.tx, call.me.id, None).await?;
    let leaves = call.request.capabilities.leaves_direct_chats;
    if leaves {
        call.tx.mark_forsaken(call.me.id).await?;
    }
    call.tx.forget(call.here.address.network, &call.me).await?;
    let mut posts = call.answer(Message::private(say!(call.words, "forgotten", leaves = leaves)));
    for (id, opponent) in to_tell {
        // Read again, now without the name.
        if let Some(contest) = call.tx.contest(id).await? {
            let occasion = Occasion::Concluded { tell: opponent };
            posts.push(Audience::at_seat(&contest, opponent).post(|audience| board::message(audience, occasion)));
        }
    }
    Ok(posts)
}
