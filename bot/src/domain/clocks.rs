//! A game's two clocks.
//!
//! The running clock is stored as a deadline and the end of its latest pause. [`Alarms::restarted`] moves both.

use std::time::Duration;

use saisho_rules::Side;

use super::{ATTENTION_SPAN, Alarms, DAY, Event, HostedGame, LONGEST_LIMIT, MINUTE, Notices, TimeLimit, Timestamp};

/// With a bank, shorter turns get no reminder: the player is watching, and one on every move would be noise.
const SHORTEST_TURN_TO_REMIND: Duration = MINUTE.saturating_mul(2);
/// A shorter turn could run out before the player has read about it in a daily digest.
const SHORTEST_TURN_FOR_DIGEST: Duration = DAY.saturating_mul(2);

impl HostedGame {
    /// The time that the player to move had at the start of the turn. `None` if there is no limit.
    fn time_for_turn(&self) -> Option<Duration> {
        (self.limit != TimeLimit::NONE).then(|| self.banks[self.game.turn().index()] + self.limit.each_move)
    }

    pub fn allows_vacations(&self) -> bool {
        self.limit.is_slow() && !matches!(self.event, Some(Event::Tournament { allows_vacations: false, .. }))
    }

    /// The end of the player's vacation, if it has paused their clock during this turn.
    pub fn away_until(&self, side: Side) -> Option<Timestamp> {
        self.player(side)?.settings.vacation.until.filter(|until| *until > self.changed_at && self.allows_vacations())
    }

    /// How the player to move is notified of this turn.
    pub fn notices(&self) -> Notices {
        match self.player(self.game.turn()).and_then(|player| player.settings.notices).unwrap_or(Notices::Channel) {
            Notices::Digest if self.time_for_turn().is_some_and(|time| time < SHORTEST_TURN_FOR_DIGEST) => {
                Notices::Direct
            }
            notices => notices,
        }
    }

    /// The alarms for the turn that began at `changed_at`. Until both sides have moved, there is always a deadline.
    pub fn alarms_for_turn(&self) -> Alarms {
        let time = self.time_for_turn().or((!self.has_begun()).then_some(LONGEST_LIMIT));
        let paused_until = self.away_until(self.game.turn());
        let from = paused_until.unwrap_or(self.changed_at);
        let shortest = if self.limit.has_bank() { SHORTEST_TURN_TO_REMIND } else { MINUTE };
        // The computer replies quickly, so its opponent is probably still watching. Delay the nudge.
        let nudge = self.changed_at + if self.is_against_computer() { ATTENTION_SPAN } else { Duration::ZERO };
        let reminder = time.filter(|time| *time >= shortest).map(|time| from + time * 4 / 5);
        let deadline = time.map(|time| from + time);
        let is_first = |nudge: &Timestamp| reminder.or(deadline).is_none_or(|next| *nudge < next);
        Alarms {
            nudge: Some(nudge).filter(|nudge| self.notices() == Notices::Direct && is_first(nudge)),
            reminder,
            deadline,
            paused_until,
        }
    }

    /// Deducts the time used up to `at` from the bank of the player to move.
    pub fn charge_clock(&mut self, at: Timestamp) {
        let turn = self.game.turn();
        if let Some(left) = self.alarms().time_left(at).filter(|_| self.is_running()) {
            self.banks[turn.index()] = self.banks[turn.index()].min(left.saturating_sub(self.limit.each_move));
        }
    }

    /// Adds the increment for the move that `side` just made, unless it replaces a move that was taken back.
    pub fn add_increment(&mut self, side: Side) {
        if self.game.moves().len() <= self.credited_moves {
            return;
        }
        let bank = &mut self.banks[side.index()];
        *bank = (*bank + self.limit.increment).min(LONGEST_LIMIT.max(*bank));
    }

    /// The game as it should be displayed at `at`: the running clock is up to date, and past vacations are hidden.
    pub fn shown_at(mut self, at: Timestamp) -> Self {
        self.charge_clock(at);
        self.changed_at = if self.is_running() { self.changed_at.max(at) } else { self.changed_at };
        self
    }
}
