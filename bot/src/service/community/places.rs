//! What adapters report about places: the bot has come or gone, or the place has moved or been deleted.

use saisho_rules::Outcome;

use crate::chat::Post;
use crate::domain::{Address, Contest, DailyHour, Duty, Network, Place, PlayerId, TournamentPhase};
use crate::service::Service;
use crate::service::play::turn;
use crate::store::{self, Tx};
use crate::text::Words;
use crate::view::audience::announce;
use crate::view::board::{self, Occasion};
use crate::view::notices;

/// `/games` lists each player the rest of theirs.
const MOST_IN_GREETING: u32 = 10;

async fn greeting(tx: &mut Tx, place: Place, is_new: bool) -> store::Result<Post> {
    let mut games = tx.live_contests_in(place.id, MOST_IN_GREETING).await?;
    games.retain(Contest::is_running);
    Ok(Post::new(place.clone(), notices::greeting(Words::new(place.language), is_new, &games)))
}

impl Service {
    /// The bot has joined a place, which the network knows as `event`. What has waited for the place is sent, and it is greeted.
    pub async fn arrived(&self, address: &Address, event: &str) -> store::Result<()> {
        let mut tx = self.store.write().await?;
        let is_new = tx.find_place(address).await?.is_none();
        let place = tx.find_or_add_place(address).await?;
        tx.make_due(place.id).await?;
        tx.unblock(place.id, self.now()).await?;
        tx.set_present(address.network, &address.community, true, self.now()).await?;
        let mut posts = Vec::new();
        if tx.claim_request(address.network, event, self.now()).await? {
            posts.push(greeting(&mut tx, place, is_new).await?);
        }
        self.commit_with(tx, posts).await
    }

    /// Whatever kept the bot from posting in a place may have been mended.
    pub async fn try_again_in(&self, address: &Address) -> store::Result<()> {
        let mut tx = self.store.write().await?;
        if let Some(place) = tx.find_place(address).await? {
            tx.make_due(place.id).await?;
        }
        tx.commit().await.inspect(|()| self.claims.wake_couriers())
    }

    /// The bot has been put out of a place, so nobody there can move, and their clocks stop.
    pub async fn departed(&self, address: &Address) -> store::Result<()> {
        let mut tx = self.store.write().await?;
        if let Some(place) = tx.find_place(address).await? {
            tx.block(place.id, self.now()).await?;
        }
        tx.commit().await
    }

    /// Notes that the bot has been removed from a community, or is in it again.
    pub async fn set_present(&self, network: Network, community: &str, is_present: bool) -> store::Result<()> {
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
    pub async fn update_presence(
        &self,
        network: Network,
        is_present: impl Fn(&str) -> Option<bool>,
    ) -> store::Result<()> {
        let known = self.store.read().await?.communities(network).await?;
        for (community, was_present) in known {
            if is_present(&community) == Some(!was_present) {
                self.set_present(network, &community, !was_present).await?;
            }
        }
        Ok(())
    }

    /// A room has a new id. Its games, leaderboards and settings go with it, but if people have
    /// already played under the new id, then only its challenges and running games.
    pub async fn move_community(&self, old: &Address, new: &Address) -> store::Result<()> {
        let mut tx = self.store.write().await?;
        let Some(before) = tx.find_place(old).await? else { return Ok(()) };
        let Some(already) = tx.find_place(new).await? else {
            tx.readdress(&before, new).await?;
            return tx.commit().await;
        };
        // The bot joined the new room before it knew what that was.
        if tx.first_game_at(already.community).await?.is_none()
            && tx.live_contests_in(already.id, 1).await?.is_empty()
            && tx.tournaments_in(already.community, PlayerId::default()).await?.is_empty()
            && tx.last_finished_in(already.id).await?.is_empty()
        {
            tx.erase_some_of_place(already.id).await?;
            while tx.erase_some_of_community(already.community).await? {}
            tx.readdress(&before, new).await?;
        } else if !tx.move_live_games(&before, &already).await? {
            return Ok(());
        }
        let Some(place) = tx.find_place(new).await? else { return Ok(()) };
        tx.unblock(place.id, self.now()).await?;
        let greeting = greeting(&mut tx, place, false).await?;
        self.commit_with(tx, vec![greeting]).await
    }

    /// Ends, unrated, every game in a channel that has been deleted, and in its threads.
    pub async fn place_deleted(&self, address: &Address) -> store::Result<()> {
        let mut tx = self.store.write().await?;
        let mut places = tx.threads_under(address).await?;
        places.extend(tx.find_place(address).await?);
        let mut posts = Vec::new();
        for place in &places {
            posts.extend(self.abandon(&mut tx, place).await?);
        }
        self.commit_with(tx, posts).await
    }

    /// Calls off what was going on in a place that is gone. Returns the news for players who sit elsewhere.
    pub async fn abandon(&self, tx: &mut Tx, gone: &Place) -> store::Result<Vec<Post>> {
        tx.clear_outbox(gone.id).await?;
        tx.clear_agenda(gone.id).await?;
        let mut settings = tx.community_settings(gone.community).await?;
        settings.news.take_if(|news| *news == gone.id);
        if tx.scheduled_in(gone, Duty::PostPuzzle).await?.is_none() {
            settings.puzzle = DailyHour(None);
        }
        tx.save_community_settings(gone.community, &settings).await?;
        for listed in tx.tournaments_in(gone.community, PlayerId::default()).await? {
            if listed.place == gone.id && matches!(listed.state, TournamentPhase::Open | TournamentPhase::Running) {
                tx.set_tournament_state(listed.id, TournamentPhase::Cancelled).await?;
            }
        }
        let mut posts = Vec::new();
        for mut contest in tx.live_contests_in(gone.id, u32::MAX).await? {
            if contest.is_running() {
                turn::conclude(tx, &mut contest, Outcome::Aborted, self.now()).await?;
                posts.extend(announce(&contest, |audience| board::message(audience, Occasion::Requested)));
            } else {
                turn::cancel(tx, &mut contest, self.now()).await?;
            }
        }
        posts.retain(|post| post.place.id != gone.id);
        Ok(posts)
    }
}
