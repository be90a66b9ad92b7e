//! Reminders, time-outs and expiry: what happens to a game with nobody present.

use std::time::Duration;

use saisho_rules::{Outcome, Reason};

use super::board::{self, Occasion};
use super::call::{Audience, Call, Result, announce};
use super::{Service, finish};
use crate::chat::{Message, Network};
use crate::clock::Timestamp;
use crate::command::Invocation;
use crate::model::{Contest, GameId, Phase, Post};
use crate::store::{self, Tx};
use crate::text::{self, Text, say};
use crate::timing::LONGEST_LIMIT;

/// The bookmark for the last moment at which a network's players are known to have been able to move.
const LAST_REACHABLE: &str = "last-reachable";

impl Service {
    /// Sounds every alarm that is due in the games that wait on a network.
    ///
    /// `read_up_to` gives, for a channel, the time before which every command sent there has been acted on.
    /// No alarm later than that sounds, so a move that was sent in time always comes first.
    pub async fn judge_clocks(&self, network: Network, read_up_to: impl Fn(&str) -> Option<Timestamp>) {
        let due = async { self.store.read().await?.due_alarms(network, self.now()).await };
        for (id, channel, at) in
            due.await.inspect_err(|error| tracing::error!(%error, "cannot read the clocks")).unwrap_or_default()
        {
            if let Some(horizon) = read_up_to(&channel).filter(|horizon| at <= *horizon)
                && let Err(error) = self.judge(id, horizon).await
            {
                tracing::error!(game = id.0, %error, "cannot judge a clock");
            }
        }
    }

    pub async fn has_due_alarms(&self, network: Network) -> store::Result<bool> {
        Ok(!self.store.read().await?.due_alarms(network, self.now()).await?.is_empty())
    }

    async fn judge(&self, id: GameId, horizon: Timestamp) -> store::Result<()> {
        let mut tx = self.store.write().await?;
        // Read afresh under the lock: a move may have come since the alarms were listed.
        let Some(mut contest) = tx.contest(id).await?.filter(|contest| contest.phase.is_live()) else { return Ok(()) };
        let posts = sound_alarm(&mut tx, &mut contest, horizon, self.now()).await?;
        self.commit_with(tx, posts).await
    }

    /// Notes that a network's players can move now.
    ///
    /// `unnoticed` is set if they could not until now. They get back the time since the last such note,
    /// and this much more, for which the trouble may have gone unseen.
    pub async fn note_reachable(&self, network: Network, unnoticed: Option<Duration>) -> store::Result<()> {
        let mut tx = self.store.write().await?;
        let now = self.now();
        if let Some(unnoticed) = unnoticed
            && let Some(since) = tx.bookmark::<Timestamp>(network, LAST_REACHABLE).await?
        {
            tx.give_back_downtime(network, since - unnoticed, now).await?;
        }
        tx.set_bookmark(network, LAST_REACHABLE, &now).await?;
        tx.commit().await
    }
}

/// Sounds the last alarm that is due, which makes any earlier one needless.
async fn sound_alarm(
    tx: &mut Tx,
    contest: &mut Contest,
    horizon: Timestamp,
    now: Timestamp,
) -> store::Result<Vec<Post>> {
    let is_due = |alarm: Option<Timestamp>| alarm.is_some_and(|at| at <= horizon);
    let (id, mover, alarms) = (contest.id, contest.game.turn(), contest.alarms);
    if is_due(alarms.deadline) && contest.phase == Phase::Challenge {
        finish::cancel(tx, contest, now).await?;
        let expired = |audience: &Audience| {
            say!(audience.words, "challenge-expired", id = id, challenger = audience.name(contest.challenger))
        };
        return Ok(announce(contest, |audience| Message::public(expired(audience))));
    }
    if is_due(alarms.deadline) {
        contest.game.conclude(if contest.has_begun() {
            Outcome::Win(mover.opponent(), Reason::Time)
        } else {
            Outcome::Aborted
        });
        finish::save(tx, contest, now).await?;
        return Ok(announce(contest, |audience| board::message(audience, Occasion::TimedOut)));
    }
    if !is_due(alarms.next()) {
        return Ok(Vec::new());
    }
    let is_reminder = is_due(alarms.reminder);
    contest.alarms.nudge = None;
    contest.alarms.reminder = alarms.reminder.filter(|_| !is_reminder);
    tx.save_progress(contest).await?;
    let call_to_move = |audience: &Audience| {
        let (words, player) = (audience.words, audience.ping(mover));
        let text = match alarms.deadline.filter(|_| is_reminder) {
            Some(deadline) => say!(
                words,
                "reminder",
                player = player,
                id = id,
                deadline = Text::time(deadline),
                has_begun = contest.has_begun()
            ),
            None => say!(words, "nudge", player = player, id = id),
        };
        Message::public(text).with_buttons([board::show_button(words, id)])
    };
    Ok(vec![Audience::new(contest, &contest.seat(mover).place).post(call_to_move)])
}

/// Gives the opponent one more time limit for the move that they are on.
pub async fn more_time(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let (words, me) = (call.words, call.me.id);
    let (mut contest, side) = call.my_running_game_preferring(command, |contest| !contest.waits_for(me)).await?;
    if contest.level.is_some() {
        return Err(say!(words, "computer-needs-no-time").into());
    }
    let (Some(limit), Some(deadline)) = (contest.limit.0, contest.alarms.deadline) else {
        return Err(say!(words, "more-time-unlimited", id = contest.id).into());
    };
    if contest.game.turn() == side {
        return Err(say!(words, "more-time-own-turn", opponent = call.opponent_in(&contest)).into());
    }
    let deadline = deadline + limit;
    if deadline > call.now + 2 * LONGEST_LIMIT {
        return Err(say!(words, "more-time-enough", most = text::duration(words, 2 * LONGEST_LIMIT)).into());
    }
    contest.alarms.deadline = Some(deadline);
    contest.alarms.reminder = contest.alarms.reminder.map(|reminder| reminder + limit);
    call.tx.save_progress(&contest).await?;
    Ok(call.announce(&contest, |audience| {
        let (words, giver, player) = (audience.words, audience.name(side), audience.name(side.opponent()));
        let extra = text::duration(words, limit);
        Message::public(say!(
            words,
            "more-time",
            giver = giver,
            player = player,
            extra = extra,
            id = contest.id,
            deadline = Text::time(deadline)
        ))
    }))
}
