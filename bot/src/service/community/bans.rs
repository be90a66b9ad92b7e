//! Barring a player from a community's games.

use crate::chat::{Message, Post};
use crate::domain::User;
use crate::service::call::{Call, Result};
use crate::service::club::lifecycle;
use crate::service::play::{resign, turn};
use crate::text::{Text, say};
use crate::view::audience::{announce, player_name};
use crate::view::board::{self, Occasion};

/// More names would not fit in the message that lists the settings.
const MOST_LISTED: usize = 10;

/// Also ends what the player has going on here, so that no opponent is left waiting.
pub async fn ban(call: &mut Call<'_>, user: &User) -> Result<Vec<Post>> {
    let (words, community, name) = (call.words, call.here.community, Text::quote(&user.name));
    if user.is_bot || call.request.names_the_bot || user.id == call.me.user.id {
        return Err(say!(words, "ban-impossible").into());
    } else if call.tx.is_banned(community, &user.id).await? {
        return Err(say!(words, "already-banned", player = name).into());
    }
    let player = call.tx.find_or_add_player(&call.here, user).await?;
    call.tx.ban(community, &player).await?;
    lifecycle::withdraw_everywhere(&mut call.tx, player.id, Some(community)).await?;
    call.tx.leave_ladder(community, None, player.id).await?;
    let (mut boards, mut ended) = (Vec::new(), 0_usize);
    for mut contest in call.tx.live_contests_of(player.id, community).await? {
        match contest.side_of(player.id).filter(|_| contest.is_running()) {
            Some(side) => {
                resign::give_up(&mut call.tx, &mut contest, side, call.now).await?;
                let occasion = Occasion::Forfeited(side);
                boards.extend(announce(&contest, |audience| board::message(audience, occasion)));
                ended += 1;
            }
            None => turn::cancel(&mut call.tx, &mut contest, call.now).await?,
        }
    }
    let mut posts = call.answer(Message::private(say!(words, "banned", player = name, games = ended)));
    posts.extend(boards);
    Ok(posts)
}

pub async fn unban(call: &mut Call<'_>, user: &User) -> Result<Vec<Post>> {
    let name = Text::quote(&user.name);
    match call.tx.unban(call.here.community, &user.id).await? {
        true => Ok(call.answer(Message::private(say!(call.words, "unbanned", player = name)))),
        false => Err(say!(call.words, "not-banned", player = name).into()),
    }
}

/// A line that names who is banned, if anybody is.
pub async fn list(call: &mut Call<'_>) -> Result<Text> {
    let (words, community) = (call.words, call.here.community);
    let (bans, mut names) = (call.tx.bans(community).await?, Vec::new());
    for ban in bans.iter().take(MOST_LISTED) {
        names.push(match ban {
            Some(player) => player_name(words, &call.tx.member(community, *player).await?),
            None => say!(words, "former-player"),
        });
    }
    let line =
        || say!(words, "admin-bans", names = Text::join(names, ", "), more = bans.len().saturating_sub(MOST_LISTED));
    Ok((!bans.is_empty()).then(line).unwrap_or_default())
}
