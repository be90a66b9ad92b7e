//! `/profile`.

use saisho_rules::GameKind;

use crate::chat::Post;
use crate::command;
use crate::service::call::{Call, Result};
use crate::text::{Text, say};
use crate::view::profile::Profile;

const RECENT_GAMES: usize = 5;

pub async fn show(call: &mut Call<'_>, options: &command::Profile) -> Result<Vec<Post>> {
    let community = call.here.community;
    let user = call.named_user(options.player.as_ref())?.unwrap_or(&call.request.user);
    let nothing_yet = say!(call.words, "profile-empty", player = Text::quote(&user.name));
    let Some(mut player) = call.tx.find_player(&call.here, &user.id).await? else { return Err(nothing_yet.into()) };
    if player.id == call.me.id {
        player.user = call.me.user.clone();
    }
    let past = call.tx.past_games(player.id, community).await?;
    if past.is_empty() {
        return Err(nothing_yet.into());
    }

    let (mut ratings, mut recent) = (Vec::new(), Vec::new());
    for &kind in GameKind::ALL.iter().filter(|kind| past.iter().any(|game| game.kind == **kind)) {
        ratings.push((kind, call.tx.rating(community, kind, player.id).await?.map(|rating| rating.at(call.now))));
    }
    for game in past.iter().take(RECENT_GAMES) {
        recent.extend(call.tx.contest(game.id).await?);
    }
    // The graph is of the game that is asked for, or else of the last one that was rated.
    let rated = ratings.iter().filter_map(|&(kind, rating)| Some((kind, rating?.played_at)));
    let graph =
        match rated.filter(|(kind, _)| options.game.is_none_or(|asked| asked == *kind)).max_by_key(|(_, at)| *at) {
            Some((kind, _)) => Some((kind, call.tx.rating_history(community, kind, player.id).await?)),
            None => None,
        };
    Ok(call.answer(Profile { player, past, recent, ratings, graph }.message(call.public_words(), &call.me)))
}
