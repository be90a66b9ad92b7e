//! What a result does to scores and ratings, and how that is undone.

use std::collections::HashMap;

use saisho_rules::{Outcome, Side};

use crate::domain::{Contest, PlayerId, RatedGame, Rating, RatingChange, Score, ratings_after_game};
use crate::store::{Result, Tx};

/// Adds each player's score in a game to their totals, after passing it through `change`.
async fn add_scores(tx: &mut Tx, contest: &Contest, change: fn(Score) -> Score) -> Result<()> {
    let (kind, day) = (contest.game.kind(), contest.changed_at.day());
    for side in Side::BOTH {
        if let Some(player) = contest.player(side).filter(|player| !player.is_forgotten()) {
            tx.add_score(contest.community, kind, player.id, day, change(Score::of_game(&contest.game, side))).await?;
        }
    }
    Ok(())
}

/// Puts a game that has just ended on the record. Returns what it did to Black's and White's ratings.
pub async fn add(tx: &mut Tx, contest: &Contest) -> Result<Option<[RatingChange; 2]>> {
    let (Some(black), Some(white), true) = (contest.player(Side::Black), contest.player(Side::White), contest.counts())
    else {
        return Ok(None);
    };
    let (players, community, kind) = ([black.id, white.id], contest.community, contest.game.kind());
    add_scores(tx, contest, |score| score).await?;
    if !contest.is_rated() {
        return Ok(None);
    }
    let before = [tx.rating(community, kind, black.id).await?, tx.rating(community, kind, white.id).await?]
        .map(Option::unwrap_or_default);
    let (winner, ended_at) = (contest.game.outcome().and_then(Outcome::winner), contest.changed_at);
    let after = ratings_after_game(before, winner, ended_at);
    for (player, rating) in players.into_iter().zip(after) {
        tx.set_rating(community, kind, player, rating).await?;
    }
    let ratings_after = after.map(|rating| rating.value());
    tx.save_rated_game(community, kind, &RatedGame { id: contest.id, players, winner, ended_at, ratings_after })
        .await?;
    Ok(Some([0, 1].map(|at| RatingChange { before: before[at], after: after[at] })))
}

/// Takes a finished game off the record, and leaves every rating as if it had never been played.
pub async fn remove(tx: &mut Tx, contest: &Contest) -> Result<()> {
    if contest.counts() {
        add_scores(tx, contest, Score::negated).await?;
    }
    if !contest.is_rated() {
        return Ok(());
    }
    let (community, kind) = (contest.community, contest.game.kind());
    tx.remove_rated_game(contest.id).await?;
    // Each later opponent's rating rested on this game too, and their opponents' in turn.
    let mut ratings: HashMap<PlayerId, Rating> = HashMap::new();
    for mut game in tx.rated_games(community, kind).await? {
        let before = game.players.map(|player| ratings.get(&player).copied().unwrap_or_default());
        let after = ratings_after_game(before, game.winner, game.ended_at);
        ratings.extend(game.players.into_iter().zip(after));
        if std::mem::replace(&mut game.ratings_after, after.map(|rating| rating.value())) != game.ratings_after {
            tx.save_rated_game(community, kind, &game).await?;
        }
    }
    for (player, rating) in ratings {
        tx.set_rating(community, kind, player, rating).await?;
    }
    Ok(())
}
