//! Reminders, time-outs and expiry: what happens to a game with nobody present.

use std::time::Duration;

use saisho_rules::{Outcome, Reason};

use super::view::audience::{Audience, announce};
use super::view::board::{self, Occasion};
use super::view::notices;
use super::{Service, posted_cards, turn};
use crate::chat::Post;
use crate::db::{self, DueAlarm, LAST_REACHABLE, Tx};
use crate::domain::{Address, Alarms, GameId, HostedGame, Network, Notices, Resolution, Timestamp};
use crate::sync::round_robin_by;
use crate::tasks::runner;
use crate::text::Locale;

/// Alarms handled in one call. The caller then checks again that the network is still connected.
const MOST_AT_A_TIME: usize = 200;
/// How often the clocks should be checked, so that a time-out comes within a second.
pub const TICK: Duration = Duration::from_millis(250);

/// Sounds the alarms that are due on a network: those of its timed tasks, and of each community's games in turn.
///
/// `read_up_to` gives, for a channel, the time before which every command sent there has been acted on.
/// No alarm later than that sounds, so a move that was sent in time always comes first.
pub async fn fire_due_alarms(service: &Service, network: Network, read_up_to: impl Fn(&str) -> Option<Timestamp>) {
    if let Err(error) = runner::release_due(&service.store, network, service.now(), &read_up_to).await {
        tracing::error!(%error, "cannot release the tasks that are due");
    }
    let due = async { service.store.read().await?.due_alarms(network, service.now()).await };
    let due = due.await.inspect_err(|error| tracing::error!(%error, "cannot read the clocks")).unwrap_or_default();
    let with_horizon = |alarm: DueAlarm| {
        read_up_to(&alarm.channel).filter(|horizon| alarm.at <= *horizon).map(|horizon| (alarm, horizon))
    };
    let due = round_robin_by(due.into_iter().filter_map(with_horizon).collect(), |(alarm, _)| alarm.community);
    for (alarm, horizon) in due.into_iter().take(MOST_AT_A_TIME) {
        if let Err(error) = judge(service, alarm.game, horizon).await {
            tracing::error!(game = alarm.game.0, %error, "cannot judge a clock");
        }
    }
}

/// How long it is until the next alarm after `after`, if there is one.
pub async fn time_to_next_alarm(service: &Service, network: Network, after: Timestamp) -> Option<Duration> {
    let next = async { service.store.read().await?.next_alarm(network, after).await };
    next.await.ok().flatten().map(|at| at.since(service.now()))
}

pub async fn has_due_alarms(service: &Service, network: Network) -> db::Result<bool> {
    let mut tx = service.store.read().await?;
    let now = service.now();
    Ok(!tx.due_alarms(network, now).await?.is_empty() || !runner::overdue(&mut tx, network, now).await?.is_empty())
}

async fn judge(service: &Service, id: GameId, horizon: Timestamp) -> db::Result<()> {
    let mut tx = service.store.write().await?.low_priority();
    // Read afresh under the lock: a move may have come since the alarms were listed.
    let Some(mut hosted) = tx.hosted_game(id).await?.filter(HostedGame::is_live) else { return Ok(()) };
    // The horizon may come from the network's clock, so it can be ahead of the bot's.
    let now = service.now();
    let posts = fire_alarm(service, &mut tx, &mut hosted, horizon.min(now), now).await?;
    service.commit_with(tx, posts).await
}

/// Notes that a network's players can move now.
///
/// After an outage, pass `unnoticed`: how long the outage may have lasted before it was seen. The players get
/// that back, and all the time since the last note.
pub async fn note_reachable(service: &Service, network: Network, unnoticed: Option<Duration>) -> db::Result<()> {
    let mut tx = service.store.write().await?;
    let now = service.now();
    if let Some(unnoticed) = unnoticed
        && let Some(since) = tx.bookmark::<Timestamp>(network, LAST_REACHABLE).await?
    {
        tx.give_back_downtime(network, since - unnoticed, now).await?;
    }
    tx.set_bookmark(network, LAST_REACHABLE, &now).await?;
    tx.commit().await
}

/// Acts on the last alarm that is due by `horizon`. Any earlier one is then needless.
async fn fire_alarm(
    service: &Service,
    tx: &mut Tx,
    hosted: &mut HostedGame,
    horizon: Timestamp,
    now: Timestamp,
) -> db::Result<Vec<Post>> {
    let is_due = |alarm: Option<Timestamp>| alarm.is_some_and(|at| at <= horizon);
    let mover = hosted.game.turn();
    let alarms = hosted.alarms();
    if is_due(alarms.deadline) && !hosted.is_running() {
        posted_cards::close(tx, hosted, Resolution::Expired).await?;
        turn::cancel(tx, hosted, now).await?;
        return Ok(announce(hosted, notices::challenge_expired));
    }
    if is_due(alarms.deadline) {
        let outcome = if hosted.is_binding() { Outcome::Win(mover.opponent(), Reason::Time) } else { Outcome::Aborted };
        turn::conclude(service, tx, hosted, outcome, now).await?;
        return Ok(announce(hosted, |audience| board::message(audience, Occasion::TimedOut)));
    }
    if !is_due(alarms.next()) {
        return Ok(Vec::new());
    }
    let is_reminder = is_due(alarms.reminder);
    hosted.set_alarms(Alarms { nudge: None, reminder: alarms.reminder.filter(|_| !is_reminder), ..alarms });
    tx.save_progress(hosted).await?;
    let warn_of = alarms.deadline.filter(|_| is_reminder);
    Ok(match (hosted.notices(), hosted.player(mover)) {
        // This player gets a daily digest, which has already given the deadline.
        (Notices::Digest, _) => Vec::new(),
        (Notices::Direct, Some(player)) => {
            let home = &hosted.seat(mover).place;
            let inbox = tx.find_or_add_place(&Address::of_user(home.address.network, &player.user.id)).await?;
            let shown = hosted.clone().shown_at(now);
            vec![
                Audience::private(Locale::new(home.language), &shown, &inbox, player)
                    .post(|audience| notices::direct_turn_reminder(audience, warn_of)),
            ]
        }
        _ => vec![Audience::at_seat(hosted, mover).post(|audience| notices::turn_reminder(audience, warn_of))],
    })
}
