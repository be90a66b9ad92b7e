//! What a result does to scores and ratings, and how that is undone.

use std::collections::HashMap;

use saisho_rules::{Game, Outcome, Reason, Side};

use crate::model::{Contest, PlayerId, RatedGame, Score};
use crate::rating::{self, Rating};
use crate::store::{Result, Tx};

/// What a finished game adds to the totals of `side`, or with a `sign` of -1 what annulling it takes away.
fn score(game: &Game, side: Side, sign: i64) -> Score {
    let count = |happened: bool| sign * i64::from(happened);
    let won_by =
        |reasons: &[Reason]| count(reasons.iter().any(|&reason| game.outcome() == Some(Outcome::Win(side, reason))));
    let winner = game.outcome().and_then(Outcome::winner);
    Score {
        games: sign,
        wins: count(winner == Some(side)),
        draws: count(winner.is_none()),
        mates: won_by(&[Reason::Checkmate, Reason::NoMove]),
        check_wins: won_by(&[Reason::Checks]),
        checks: game.checks().map_or(0, |checks| sign * i64::from(checks[side.index()])),
    }
}

async fn add_scores(tx: &mut Tx, contest: &Contest, sign: i64) -> Result<()> {
    for side in Side::BOTH {
        if let Some(player) = contest.player(side).filter(|player| !player.is_forgotten()) {
            tx.add_score(
                contest.community,
                contest.game.kind(),
                player.id,
                contest.changed_at.day(),
                score(&contest.game, side, sign),
            )
            .await?;
        }
    }
    Ok(())
}

/// Enters a game that has just ended in the record, and notes each seat's change of rating.
pub async fn enter(tx: &mut Tx, contest: &mut Contest) -> Result<()> {
    let (Some(black), Some(white), true) = (contest.player(Side::Black), contest.player(Side::White), contest.counts())
    else {
        return Ok(());
    };
    let (players, community, kind) = ([black.id, white.id], contest.community, contest.game.kind());
    add_scores(tx, contest, 1).await?;
    if !contest.is_rated() {
        return Ok(());
    }
    let before = [tx.rating(community, kind, players[0]).await?, tx.rating(community, kind, players[1]).await?]
        .map(Option::unwrap_or_default);
    let (winner, ended_at) = (contest.game.outcome().and_then(Outcome::winner), contest.changed_at);
    let after = rating::after_game(before, winner, ended_at);
    for at in [0, 1] {
        tx.set_rating(community, kind, players[at], after[at]).await?;
        contest.seats[at].rating_change = Some([before[at], after[at]]);
    }
    let ratings_after = after.map(|rating| rating.value());
    tx.save_rated_game(community, kind, &RatedGame { id: contest.id, players, winner, ended_at, ratings_after }).await
}

/// Takes a finished game out of the record, and leaves every rating as if it had never been played.
pub async fn strike(tx: &mut Tx, contest: &Contest) -> Result<()> {
    if contest.counts() {
        add_scores(tx, contest, -1).await?;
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
        let after = rating::after_game(before, game.winner, game.ended_at);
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
