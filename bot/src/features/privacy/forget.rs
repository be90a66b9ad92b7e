//! `/forget-me`.

use sqlx::query;

use super::{direct_chats, retention};
use crate::chat::{Action, Message, Post, Role};
use crate::command;
use crate::db::{self, Tx};
use crate::domain::{Address, Network, Player};
use crate::play::view::audience::Audience;
use crate::play::view::board::{self, Occasion};
use crate::play::{Context, Hook, Result, resign, turn};
use crate::text::say;

/// Erases who a player is. Their seats stay, so that their opponents' games remain complete.
async fn erase_identity(tx: &mut Tx, network: Network, Player { id, user, .. }: &Player) -> db::Result<()> {
    let inbox = Address::of_user(network, &user.id);
    if let Some(place) = tx.find_place(&inbox).await? {
        retention::erase_some_of_place(tx, place.id).await?;
    }
    direct_chats::erase(tx, network, &inbox.community).await?;
    let messages = query! {
        "DELETE FROM outbox WHERE game_id IN (SELECT game_id FROM seats WHERE player_id = ?)
             OR ? IN (SELECT value FROM json_each(named_users))
                 AND (SELECT network FROM full_places WHERE id = place_id) = ?",
        id, user.id, network
    };
    // A game that lost its channel may have moved to their direct messages, and that place's id identifies them.
    let places = query! {
        "UPDATE places SET external_id = 'forgotten:' || id
         WHERE community_id IN (SELECT community_id FROM members WHERE player_id = ?) AND external_id = ?",
        id, inbox.channel
    };
    let names = query!("DELETE FROM members WHERE player_id = ?", id);
    let player =
        query!("UPDATE players SET external_id = NULL, preferences = '{}', last_race_cube = NULL WHERE id = ?", id);
    tx.execute_all([messages, places, names, player]).await
}

pub async fn forget_me(ctx: &mut Context<'_>, confirmed: Option<bool>) -> Result<Vec<Post>> {
    if confirmed != Some(true) {
        let forget = command::ForgetMe { confirm: Some(true) };
        let confirm = Action::new(Role::Irreversible, say!(ctx.locale, "button-confirm-forget"), forget);
        return Ok(ctx.answer(Message::private(say!(ctx.locale, "forget-question")).with_buttons([confirm])));
    }
    let mut to_tell = Vec::new();
    // Queued final boards name the player and are about to be erased, so note which opponents need a new one.
    let last_boards = query! {
        "SELECT DISTINCT seats.game_id, outbox.place_id FROM outbox CROSS JOIN seats ON seats.game_id = outbox.game_id
         WHERE is_board AND player_id = ? AND live = 0",
        ctx.me.id
    };
    for board in last_boards.fetch_all(ctx.tx.conn()).await? {
        if let Some(hosted) = ctx.tx.hosted_game(board.game_id).await?.filter(|hosted| !hosted.is_against_computer()) {
            let opponent = ctx.my_side(&hosted)?.opponent();
            to_tell.extend((hosted.seat(opponent).place.id == board.place_id).then_some((hosted.id, opponent)));
        }
    }
    for mut hosted in ctx.tx.live_games_of(ctx.me.id, None).await? {
        let opponent = ctx.my_side(&hosted)?.opponent();
        if !hosted.is_running() {
            turn::cancel(&mut ctx.tx, &mut hosted, ctx.now).await?;
            continue;
        }
        resign::give_up(ctx.service, &mut ctx.tx, &mut hosted, opponent.opponent(), ctx.now).await?;
        to_tell.extend((!hosted.is_against_computer()).then_some((hosted.id, opponent)));
    }
    ctx.service
        .notify(
            &mut ctx.tx,
            Hook::PlayerForgotten { player: ctx.me.id, user: &ctx.me.user, here: &ctx.here, now: ctx.now },
        )
        .await?;
    let leaves = ctx.capabilities().leaves_direct_chats;
    if leaves {
        direct_chats::mark_deserted(&mut ctx.tx, ctx.me.id).await?;
    }
    erase_identity(&mut ctx.tx, ctx.here.address.network, &ctx.me).await?;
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
