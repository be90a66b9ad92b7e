//! Glicko-2, with each game as a rating period of its own.

use saisho_rules::Side;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2_rating_period};

use super::{DAY, Timestamp};

/// A rating is provisional while its deviation is above this.
const SETTLED_DEVIATION: f64 = 110.0;
/// Every this many days without a game count as one empty rating period.
const IDLE_PERIOD_DAYS: u64 = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rating {
    pub glicko: Glicko2Rating,
    /// When the player's last rated game ended.
    pub played_at: Option<Timestamp>,
}

impl Rating {
    pub fn value(&self) -> i64 {
        self.glicko.rating.round() as i64
    }

    pub fn is_provisional(&self) -> bool {
        self.glicko.deviation > SETTLED_DEVIATION
    }

    pub fn shown(&self) -> ShownRating {
        ShownRating { value: self.value(), is_provisional: self.is_provisional() }
    }

    /// The rating as of `now`: its deviation grows with the time since the last game.
    pub fn at(self, now: Timestamp) -> Self {
        let idle_days = self.played_at.map_or(0, |then| now.since(then).as_secs() / DAY.as_secs());
        let glicko = (0..idle_days / IDLE_PERIOD_DAYS).fold(self.glicko, |rating, _| decay_deviation(&rating));
        Self { glicko, ..self }
    }
}

/// As much of a rating as players see.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShownRating {
    pub value: i64,
    pub is_provisional: bool,
}

/// What one game did to a player's rating.
#[derive(Clone, Copy, Debug)]
pub struct RatingChange {
    pub before: Rating,
    pub after: Rating,
}

/// Black's and White's ratings after a game between them.
pub fn ratings_after_game(before: [Rating; 2], winner: Option<Side>, now: Timestamp) -> [Rating; 2] {
    let before = before.map(|rating| rating.at(now).glicko);
    Side::BOTH.map(|side| {
        let outcome =
            winner.map_or(Outcomes::DRAW, |winner| if winner == side { Outcomes::WIN } else { Outcomes::LOSS });
        let game = (before[side.opponent().index()], outcome);
        let glicko = glicko2_rating_period(&before[side.index()], &[game], &Glicko2Config::new());
        Rating { glicko, played_at: Some(now) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOW: Timestamp = Timestamp(0);

    fn settled(rating: f64) -> Rating {
        Rating { glicko: Glicko2Rating { rating, deviation: 60.0, volatility: 0.06 }, played_at: Some(NOW) }
    }

    fn values_after(before: [Rating; 2], winner: Option<Side>, now: Timestamp) -> [i64; 2] {
        ratings_after_game(before, winner, now).map(|rating| rating.value())
    }

    #[test]
    fn the_winner_gains_what_an_equal_loser_loses_on_either_side() {
        let newcomers = [Rating::default(); 2];
        assert_eq!(values_after(newcomers, Some(Side::Black), NOW), [1662, 1338]);
        assert_eq!(values_after(newcomers, Some(Side::White), NOW), [1338, 1662]);
        assert_eq!(values_after(newcomers, None, NOW), [1500, 1500]);
    }

    #[test]
    fn a_draw_moves_each_player_toward_the_other() {
        let [weaker, stronger] = values_after([settled(1400.0), settled(1800.0)], None, NOW);
        assert!(weaker > 1400 && stronger < 1800);
    }

    #[test]
    fn a_game_after_a_long_break_moves_a_rating_further() {
        let gain_at = |now| values_after([settled(1500.0); 2], Some(Side::Black), now)[0] - 1500;
        assert_eq!(gain_at(NOW + 6 * DAY), gain_at(NOW), "less than a week is no break");
        assert!(gain_at(NOW + 365 * DAY) > 2 * gain_at(NOW));
    }

    #[test]
    fn a_rating_settles_with_play_and_is_provisional_again_without_it() {
        let [black, _] = (0..20)
            .fold([Rating::default(); 2], |ratings, game| ratings_after_game(ratings, Some(Side::BOTH[game % 2]), NOW));
        assert!(Rating::default().is_provisional() && !black.is_provisional());
        assert!(black.at(NOW + 1000 * DAY).is_provisional());
    }
}
