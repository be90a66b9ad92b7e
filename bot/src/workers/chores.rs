//! Does long work on the records in slices, between which moves get their turn.

use std::collections::{HashMap, HashSet};

use saisho_rules::GameKind;

use crate::domain::{
    Chore, ChoreId, CommunityId, GameId, Network, PlayerId, RatedGame, Rating, record, replay_ratings,
};
use crate::service::Service;
use crate::service::records::results;
use crate::store::{self, Gain, Tx};

/// Work that can stop after any step.
trait Steps {
    /// False once nothing is left to do.
    fn step(&mut self, tx: &mut Tx) -> impl Future<Output = store::Result<bool>> + Send;
}

/// Takes steps until none is left, or until another chore has taken this one's place.
async fn work_through(service: &Service, id: ChoreId, mut work: impl Steps) -> store::Result<()> {
    loop {
        let mut tx = service.store.write_slice().await?;
        if !tx.has_chore(id).await? {
            return Ok(());
        }
        let mut is_left = work.step(&mut tx).await?;
        while is_left && !tx.is_slice_over() {
            is_left = work.step(&mut tx).await?;
        }
        if !is_left {
            tx.remove_chore(id).await?;
            return tx.commit().await;
        }
        tx.commit().await?;
    }
}

/// The ratings as they should be, and where the stored ones differ.
struct Rerating {
    community: CommunityId,
    kind: GameKind,
    /// How far the rated games have been read.
    version: i64,
    ratings: HashMap<PlayerId, Rating>,
    wrong_games: Vec<(GameId, [i64; 2])>,
    wrong_players: Vec<PlayerId>,
}

impl Rerating {
    async fn begin(service: &Service, community: CommunityId, kind: GameKind) -> store::Result<Self> {
        let mut tx = service.store.read().await?;
        let (version, games) = (tx.rated_games_version().await?, tx.rated_games(community, kind, None).await?);
        let stored: HashMap<PlayerId, Rating> = tx.ratings(community, kind, None).await?.into_iter().collect();
        drop(tx);
        let replay = move || {
            let (ratings, wrong_games, wrong_players) = Default::default();
            let mut work = Self { community, kind, version, ratings, wrong_games, wrong_players };
            work.replay(&games);
            let everyone: HashSet<&PlayerId> = stored.keys().chain(work.ratings.keys()).collect();
            work.wrong_players =
                everyone.into_iter().filter(|id| stored.get(id) != work.ratings.get(id)).copied().collect();
            work
        };
        tokio::task::spawn_blocking(replay).await.map_err(|error| store::StoreError::NotCommitted(error.to_string()))
    }

    fn replay(&mut self, games: &[RatedGame]) {
        let after_each = games.iter().zip(replay_ratings(&mut self.ratings, games));
        self.wrong_games.extend(
            after_each.filter(|(game, right)| game.ratings_after != *right).map(|(game, right)| (game.id, right)),
        );
    }
}

impl Steps for Rerating {
    async fn step(&mut self, tx: &mut Tx) -> store::Result<bool> {
        // A game that has ended meanwhile was rated from ratings that may have been wrong.
        let new = tx.rated_games(self.community, self.kind, Some(self.version)).await?;
        self.version = tx.rated_games_version().await?;
        self.replay(&new);
        self.wrong_players.extend(new.iter().flat_map(|game| game.players));
        for _ in 0..10 {
            if let Some(player) = self.wrong_players.pop() {
                match self.ratings.get(&player) {
                    Some(&rating) => tx.set_rating(self.community, self.kind, player, rating).await?,
                    None => tx.remove_rating(self.community, self.kind, player).await?,
                }
            } else if let Some((game, right)) = self.wrong_games.pop() {
                tx.correct_rated_game(game, right).await?;
            } else {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Annulling a player's wins and draws, or putting them back.
struct Moderation {
    network: Network,
    player: PlayerId,
    annuls: bool,
    games: Vec<GameId>,
}

impl Steps for Moderation {
    async fn step(&mut self, tx: &mut Tx) -> store::Result<bool> {
        let Some(id) = self.games.pop() else { return Ok(false) };
        // Read afresh: an admin may have dealt with it meanwhile.
        let Some(mut hosted) = tx.hosted_games(vec![id.0]).await?.pop() else { return Ok(true) };
        let struck_for = tx.struck_for(id).await?;
        let was_annulled_by_number = hosted.is_annulled() && struck_for.is_empty();
        if !was_annulled_by_number {
            let annulled = self.annuls || struck_for.iter().any(|other| *other != self.player);
            if hosted.is_annulled() != annulled {
                results::set_annulled(tx, &mut hosted, annulled, self.network).await?;
            }
            tx.set_struck(id, Some(self.player), self.annuls).await?;
        }
        Ok(true)
    }
}

struct ErasingResults(PlayerId);

impl Steps for ErasingResults {
    async fn step(&mut self, tx: &mut Tx) -> store::Result<bool> {
        tx.erase_results(self.0).await
    }
}

async fn do_chore(service: &Service, network: Network, id: ChoreId, json: &str) -> store::Result<()> {
    let moderate = async |community, player, annuls: bool, up_to| {
        let listed = service.store.read().await?.games_to_moderate(player, community, !annuls).await?;
        let games = listed
            .into_iter()
            .filter(|&(game, gain)| gain != Gain::Unfinished && game <= up_to)
            .map(|(game, _)| game)
            .collect();
        work_through(service, id, Moderation { network, player, annuls, games }).await
    };
    match serde_json::from_str(json)? {
        Chore::Rerate { community, kind } => {
            let kind = record::read("game", &kind, GameKind::from_name)?;
            work_through(service, id, Rerating::begin(service, community, kind).await?).await
        }
        Chore::Annul { community, player, up_to } => moderate(community, player, true, up_to).await,
        Chore::Restore { community, player } => moderate(community, player, false, GameId(i64::MAX)).await,
        Chore::EraseResults { player } => work_through(service, id, ErasingResults(player)).await,
    }
}

/// Does every chore that waits, and returns.
pub async fn finish_all(service: &Service, network: Network) -> store::Result<()> {
    loop {
        let Some((id, json)) = service.store.read().await?.next_chore(network).await? else { return Ok(()) };
        match do_chore(service, network, id, &json).await {
            // It would fail again, and hold up every chore behind it.
            Err(error) if error.is_lasting() => {
                tracing::error!(%error, "giving up a chore");
                let mut tx = service.store.write().await?;
                tx.remove_chore(id).await?;
                tx.commit().await?;
            }
            done => done?,
        }
    }
}
