//! What adapters report about places: the bot has come or gone, or the place has moved or been deleted.

use saisho_rules::Outcome;
use sqlx::{query, query_scalar};

use crate::chat::{Capabilities, Post};
use crate::db::{self, Tx};
use crate::domain::{Address, HostedGame, Network, Place};
use crate::features::tournament;
use crate::play::view::audience::announce;
use crate::play::view::board::{self, Occasion};
use crate::play::view::notices;
use crate::play::{Hook, Service, relocation, turn};
use crate::text::Locale;
use crate::{outbox, tasks};

/// The most games that a greeting lists. `/games` shows each player the rest of theirs.
const MOST_IN_GREETING: u32 = 10;

pub async fn greeting(tx: &mut Tx, place: Place, is_new: bool) -> db::Result<Post> {
    let mut games = tx.live_games_in(place.id, MOST_IN_GREETING).await?;
    games.retain(HostedGame::is_running);
    Ok(Post::new(place.clone(), notices::greeting(Locale::new(place.language), is_new, &games)))
}

impl Service {
    /// The bot has joined a place. This greets it once for the network's `event`, and sends what has waited for it.
    pub async fn arrived(&self, address: &Address, event: &str) -> db::Result<()> {
        let mut tx = self.store.write().await?;
        let was_left = tx.find_community(address).await?.is_some_and(|(community, _)| community.is_removed);
        let place = tx.find_or_add_place(address).await?;
        // That the place is known proves no earlier visit, since a notice can reach a new chat before this runs.
        let game = query_scalar!("SELECT game_id FROM seats WHERE place_id = ? LIMIT 1", place.id);
        let is_new = !was_left && game.fetch_optional(tx.conn()).await?.is_none();
        outbox::make_due(&mut tx, place.id).await?;
        tx.unblock(place.id, self.now()).await?;
        tx.set_present(address.network, &address.community, true, self.now()).await?;
        let mut posts = Vec::new();
        if tx.claim_request(address.network, event, self.now()).await? {
            posts.push(greeting(&mut tx, place, is_new).await?);
        }
        self.commit_with(tx, posts).await
    }

    /// The known places of a community, or only one `channel` and its threads, and whether each refuses posts.
    pub async fn places_in(
        &self,
        network: Network,
        community: &str,
        channel: Option<&str>,
    ) -> db::Result<Vec<(Address, bool)>> {
        let places = query! {
            "SELECT places.external_id, parent, blocked_since
             FROM communities CROSS JOIN places ON community_id = communities.id
             WHERE network = ?1 AND communities.external_id = ?2 AND (?3 IS NULL OR ?3 IN (places.external_id, parent))",
            network, community, channel
        };
        let places = places.map(|row| {
            let address =
                Address { network, community: community.to_owned(), channel: row.external_id, parent: row.parent };
            (address, row.blocked_since.is_some())
        });
        Ok(places.fetch_all(self.store.read().await?.conn()).await?)
    }

    /// Retries what waits for a place, since whatever kept the bot from posting there may have been mended.
    pub async fn retry_posts_in(&self, address: &Address) -> db::Result<()> {
        let mut tx = self.store.write().await?;
        if let Some(place) = tx.find_place(address).await? {
            outbox::make_due(&mut tx, place.id).await?;
        }
        tx.commit().await.inspect(|()| self.outbox.claims.wake_couriers())
    }

    /// The bot has been put out of a place, so nobody there can move, and their clocks stop.
    pub async fn departed(&self, address: &Address) -> db::Result<()> {
        let mut tx = self.store.write().await?;
        if let Some(place) = tx.find_place(address).await? {
            tx.block(place.id, self.now()).await?;
        }
        tx.commit().await
    }

    /// Notes that the bot has been removed from a community, or is in it again.
    pub async fn set_present(&self, network: Network, community: &str, is_present: bool) -> db::Result<()> {
        // A new connection reports every community, and nearly all are as they were.
        if self.store.read().await?.is_present(network, community).await? != Some(!is_present) {
            return Ok(());
        }
        let mut tx = self.store.write().await?;
        tx.set_present(network, community, is_present, self.now()).await?;
        tx.commit().await
    }

    /// Catches up on the communities that added or removed the bot while it was away.
    /// `is_present` gives `None` for one that it cannot speak for.
    pub async fn update_presence(&self, network: Network, is_present: impl Fn(&str) -> Option<bool>) -> db::Result<()> {
        let known = query!("SELECT external_id, removed_at FROM communities WHERE network = ?", network);
        let known = known.map(|row| (row.external_id, row.removed_at.is_none()));
        let known = known.fetch_all(self.store.read().await?.conn()).await?;
        for (community, was_present) in known {
            if is_present(&community) == Some(!was_present) {
                self.set_present(network, &community, !was_present).await?;
            }
        }
        Ok(())
    }

    /// Stops the clocks in a place that refuses the bot's posts, and moves out the games that are to go on.
    pub async fn handle_forbidden(&self, tx: &mut Tx, place: &Place) -> db::Result<Vec<Post>> {
        tx.block(place.id, self.now()).await?;
        let mut posts = Vec::new();
        // If the bot has left the community, it has no other place there to move a game to.
        if tx.is_present(place.address.network, &place.address.community).await? == Some(true) {
            for mut hosted in tx.live_games_in(place.id, u32::MAX).await? {
                if Capabilities::at(place).channels && relocation::moves_when_forbidden(&hosted, place) {
                    posts.extend(relocation::move_out(tx, &mut hosted, place, self.now()).await?);
                }
            }
        }
        Ok(posts)
    }

    /// Clears a channel that has been deleted, and its threads.
    pub async fn place_deleted(&self, address: &Address) -> db::Result<()> {
        let mut tx = self.store.write().await?;
        let threads = query_scalar! {
            r#"SELECT id AS "id!" FROM full_places WHERE network = ? AND community = ? AND parent = ?"#,
            address.network, address.community, address.channel
        };
        let mut places = Vec::new();
        for thread in threads.fetch_all(tx.conn()).await? {
            places.extend(tx.place(thread).await?);
        }
        places.extend(tx.find_place(address).await?);
        let mut posts = Vec::new();
        for place in &places {
            // A thread's games move to its channel, and then on again when the channel is cleared last.
            posts.retain(|post: &Post| post.place.id != place.id);
            posts.extend(self.handle_gone(&mut tx, place).await?);
        }
        self.commit_with(tx, posts).await
    }

    /// Moves the games that have begun out of a place that is gone, and calls off the rest. Returns the news.
    pub async fn handle_gone(&self, tx: &mut Tx, gone: &Place) -> db::Result<Vec<Post>> {
        outbox::clear(tx, gone.id).await?;
        tasks::clear_agenda(tx, gone.id).await?;
        self.notify(tx, Hook::PlaceLost(gone)).await?;
        let mut posts = Vec::new();
        for mut hosted in tx.live_games_in(gone.id, u32::MAX).await? {
            let is_called_off = match hosted.tournament() {
                Some(id) => tournament::queries::load(tx, id).await?.is_none_or(|tournament| !tournament.is_live()),
                None => !hosted.is_binding(),
            };
            if hosted.is_running() && (hosted.has_begun() || !is_called_off) {
                posts.extend(relocation::move_out(tx, &mut hosted, gone, self.now()).await?);
            } else if hosted.is_running() {
                turn::conclude(self, tx, &mut hosted, Outcome::Aborted, self.now()).await?;
                posts.extend(announce(&hosted, |audience| board::message(audience, Occasion::Requested)));
            } else {
                turn::cancel(tx, &mut hosted, self.now()).await?;
            }
        }
        posts.retain(|post| post.place.id != gone.id);
        Ok(posts)
    }
}
