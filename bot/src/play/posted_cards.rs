//! Keeps track of each posted challenge or offer, to rewrite it once it has been answered.

use sqlx::query;

use super::view::audience::Audience;
use super::view::cards;
use crate::chat::{Capabilities, Post};
use crate::db::{Result, Tx};
use crate::domain::{HostedGame, Phase, Place, Question, Resolution};
use crate::outbox;

async fn rewrite(
    tx: &mut Tx,
    audience: &Audience<'_>,
    card: String,
    question: Question,
    resolution: Resolution,
) -> Result<()> {
    // The post names no game, since a later board would otherwise drop it from the outbox.
    outbox::add(tx, Post::new(audience.place.clone(), cards::closed(audience, card, question, resolution)), None)
        .await
        .map(drop)
}

/// Says on the posted card what became of the game's challenge or offer. Call it while that is still open.
pub async fn close(tx: &mut Tx, hosted: &mut HostedGame, resolution: Resolution) -> Result<()> {
    let mut posted: Vec<(Place, String)> =
        hosted.seats.iter_mut().filter_map(|seat| Some((seat.place.clone(), seat.card.take()?))).collect();
    posted.dedup_by_key(|(place, _)| place.id);
    let Some(question) = hosted.question().filter(|_| !posted.is_empty()) else { return Ok(()) };
    for (place, card) in posted {
        rewrite(tx, &Audience::new(hosted, &place), card, question, resolution).await?;
    }
    tx.execute(query!("UPDATE seats SET card = NULL WHERE game_id = ?", hosted.id)).await
}

/// Records the id under which a card has been shown, or rewrites it if it has been answered meanwhile.
/// Returns an earlier card for the same question, whose buttons are now needless.
pub async fn record(tx: &mut Tx, post: &Post, question: Question, shown_as: &str) -> Result<Option<String>> {
    let place = &post.place;
    let Some(game) = post.about.filter(|_| Capabilities::at(place).edits) else { return Ok(None) };
    let Some(hosted) = tx.hosted_game(game).await? else { return Ok(None) };
    if hosted.question() == Some(question) {
        tx.execute(query!("UPDATE seats SET card = ? WHERE game_id = ? AND +place_id = ?", shown_as, game, place.id))
            .await?;
        let earlier = hosted.seats.iter().find(|seat| seat.place.id == place.id).and_then(|seat| seat.card.clone());
        return Ok(earlier.filter(|earlier| earlier != shown_as));
    }
    let has_started = question == Question::Challenge && hosted.phase() != Phase::Cancelled;
    let resolution = if has_started { Resolution::Accepted } else { Resolution::Closed };
    rewrite(tx, &Audience::new(&hosted, place), shown_as.to_owned(), question, resolution).await.map(|()| None)
}
