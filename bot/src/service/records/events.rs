//! What a result does to its tournament or its ladder.

use saisho_rules::{Outcome, Reason, Side};

use crate::domain::pairing::Verdict;
use crate::domain::{Duty, Event, HostedGame, Settlement};
use crate::store::{Result, Tx};

fn loser_on_time(hosted: &HostedGame) -> Option<Side> {
    if let Some(Outcome::Win(winner, Reason::Time)) = hosted.game.outcome() { Some(winner.opponent()) } else { None }
}

/// Call it as the game ends, before that is stored.
pub async fn settle(tx: &mut Tx, hosted: &HostedGame, settlement: &mut Settlement) -> Result<()> {
    let (community, kind, outcome) = (hosted.community, hosted.game.kind(), hosted.game.outcome());
    let player = |side| hosted.player(side).map(|player| player.id).unwrap_or_default();
    match hosted.event {
        None => {}
        Some(Event::Ladder) => {
            if outcome.and_then(Outcome::winner) == Some(hosted.challenger) {
                let players = [hosted.challenger, hosted.challenger.opponent()].map(player);
                settlement.climbed_to = tx.climb(community, kind, hosted.id, players).await?;
            }
            if let Some(late) = loser_on_time(hosted) {
                settlement.dropped = tx.leave_ladder(community, Some(kind), player(late)).await?.then_some(late);
            }
        }
        Some(Event::Tournament { id, round, .. }) => {
            let verdict = match outcome {
                Some(Outcome::Win(side, _)) => Verdict::won_by(side),
                Some(Outcome::Draw(_)) => Verdict::Draw,
                Some(Outcome::Aborted) | None => Verdict::Void,
            };
            let is_given_up = matches!(outcome, Some(Outcome::Win(_, Reason::Time | Reason::Resignation)));
            // Where all games are played at once, a move in any of them shows that the player has come.
            if let Some(absent) = loser_on_time(hosted).filter(|&side| !hosted.has_moved(side))
                && (round.is_some() || !tx.has_moved_in(id, player(absent)).await?)
            {
                tx.mark_out(id, player(absent)).await?;
                settlement.dropped = Some(absent);
            }
            if let Some(place) = tx.save_verdict(hosted.id, verdict, is_given_up && !hosted.has_begun()).await?
                && let Some(place) = tx.place(place).await?
            {
                tx.schedule(&place, Duty::DirectTournament(id), None).await?;
            }
        }
    }
    Ok(())
}
