//! Keeps track of each posted challenge or offer, to rewrite it once it has been answered.

use crate::chat::{Capabilities, Card, Post};
use crate::domain::{Duty, Fate, HostedGame, Phase, Place, Question, TournamentId, TournamentPhase};
use crate::store::{Result, Tx};
use crate::view;
use crate::view::audience::Audience;

/// Lets the network drop a second send. It is not seeded, or two runs' messages would pass for the same one.
pub fn nonce() -> String {
    format!("{:016x}", rand::random::<u64>())
}

async fn rewrite(tx: &mut Tx, audience: &Audience<'_>, card: String, question: Question, fate: Fate) -> Result<()> {
    // It is posted as about no game, so that no later board drops it.
    let post = Post::new(audience.place.clone(), view::cards::closed(audience, card, question, fate));
    tx.queue(post, nonce()).await.map(drop)
}

/// Says on the posted card what became of the game's challenge or offer. Call it while that is still open.
pub async fn close(tx: &mut Tx, hosted: &mut HostedGame, fate: Fate) -> Result<()> {
    let mut cards: Vec<(Place, String)> =
        hosted.seats.iter_mut().filter_map(|seat| Some((seat.place.clone(), seat.card.take()?))).collect();
    cards.dedup_by_key(|(place, _)| place.id);
    let Some(question) = hosted.question().filter(|_| !cards.is_empty()) else { return Ok(()) };
    for (place, card) in cards {
        rewrite(tx, &Audience::new(hosted, &place), card, question, fate).await?;
    }
    tx.forget_cards(hosted.id).await
}

/// How things stand once a card has been shown.
#[derive(Default)]
pub struct Shown {
    /// An earlier card for the same question, whose buttons are now needless.
    pub outdated: Option<String>,
    /// It had been answered already, and its rewriting is in the outbox.
    pub is_closed: bool,
}

/// Records the id under which a card has been shown.
pub async fn record(tx: &mut Tx, Card { game, question, place }: &Card, shown_as: &str) -> Result<Shown> {
    let hosted = if Capabilities::at(place).edits { tx.hosted_game(*game).await? } else { None };
    let Some(hosted) = hosted else { return Ok(Shown::default()) };
    if hosted.question() == Some(*question) {
        tx.save_card(*game, place.id, shown_as).await?;
        let earlier = hosted.seats.iter().find(|seat| seat.place.id == place.id).and_then(|seat| seat.card.clone());
        return Ok(Shown { outdated: earlier.filter(|earlier| earlier != shown_as), is_closed: false });
    }
    let has_started = *question == Question::Challenge && hosted.phase() != Phase::Cancelled;
    let fate = if has_started { Fate::Accepted } else { Fate::Closed };
    rewrite(tx, &Audience::new(&hosted, place), shown_as.to_owned(), *question, fate).await?;
    Ok(Shown { outdated: None, is_closed: true })
}

/// Records the id under which a tournament's card has been shown. Players may have joined meanwhile.
pub async fn record_for_tournament(tx: &mut Tx, id: TournamentId, shown_as: &str) -> Result<()> {
    let Some(tournament) = tx.tournament(id).await?.filter(|it| Capabilities::at(&it.place).edits) else {
        return Ok(());
    };
    tx.save_tournament_card(id, shown_as).await?;
    if !tournament.players.is_empty() || tournament.state != TournamentPhase::Open {
        tx.schedule(&tournament.place, Duty::RewriteCard(id), None).await?;
    }
    Ok(())
}
