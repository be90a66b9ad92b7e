//! `/forget-me`.

use crate::chat::{Message, Post};
use crate::service::club::lifecycle;
use crate::service::context::{Context, Result};
use crate::service::play::{resign, turn};
use crate::text::say;
use crate::view::audience::Audience;
use crate::view::board::Occasion;
use crate::view::{board, questions};

pub async fn forget_me(ctx: &mut Context<'_>, confirmed: Option<bool>) -> Result<Vec<Post>> {
    if confirmed != Some(true) {
        return Ok(ctx.answer(questions::really_forget(ctx.locale)));
    }
    let mut to_tell = Vec::new();
    // These are about to be erased with the name in them, but the opponent has yet to see how the game ended.
    for (id, place) in ctx.tx.waiting_last_boards(ctx.me.id).await? {
        if let Some(hosted) = ctx.tx.hosted_game(id).await?.filter(|hosted| !hosted.is_against_computer()) {
            let opponent = ctx.my_side(&hosted)?.opponent();
            to_tell.extend((hosted.seat(opponent).place.id == place).then_some((id, opponent)));
        }
    }
    for mut hosted in ctx.tx.live_games_anywhere_of(ctx.me.id).await? {
        let opponent = ctx.my_side(&hosted)?.opponent();
        if !hosted.is_running() {
            turn::cancel(&mut ctx.tx, &mut hosted, ctx.now).await?;
            continue;
        }
        resign::give_up(&mut ctx.tx, &mut hosted, opponent.opponent(), ctx.now).await?;
        to_tell.extend((!hosted.is_against_computer()).then_some((hosted.id, opponent)));
    }
    lifecycle::withdraw_everywhere(&mut ctx.tx, ctx.me.id, None).await?;
    let leaves = ctx.request.capabilities.leaves_direct_chats;
    if leaves {
        ctx.tx.mark_sole_member_gone(ctx.me.id).await?;
    }
    ctx.tx.forget(ctx.here.address.network, &ctx.me).await?;
    let mut posts = ctx.answer(Message::private(say!(ctx.locale, "forgotten", leaves = leaves)));
    for (id, opponent) in to_tell {
        // Read again, now without the name.
        if let Some(hosted) = ctx.tx.hosted_game(id).await? {
            let occasion = Occasion::Concluded { tell: opponent };
            posts.push(Audience::at_seat(&hosted, opponent).post(|audience| board::message(audience, occasion)));
        }
    }
    Ok(posts)
}
