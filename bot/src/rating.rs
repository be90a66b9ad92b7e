//! Glicko-2, with each game as a rating period of its own.

use saisho_rules::Side;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2_rating_period};

use crate::clock::{DAY, Timestamp};

/// A rating is provisional while its deviation is above this.
const SETTLED_DEVIATION: f64 = 110.0;
/// Each stretch of this many days without a game counts as one more, empty, rating period.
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

    /// With the doubt that the time since the last game has added.
    pub fn at(self, now: Timestamp) -> Self {
        let idle_days = self.played_at.map_or(0, |then| now.since(then).as_secs() / DAY.as_secs());
        Self {
            glicko: (0..idle_days / IDLE_PERIOD_DAYS).fold(self.glicko, |rating, _| decay_deviation(&rating)),
            ..self
        }
    }
}

fn after_period(player: Glicko2Rating, games: &[(Glicko2Rating, Outcomes)]) -> Glicko2Rating {
    glicko2_rating_period(&player, games, &Glicko2Config::new())
}

/// Black's and White's ratings after a game between them.
pub fn after_game(before: [Rating; 2], winner: Option<Side>, now: Timestamp) -> [Rating; 2] {
    let before = before.map(|rating| rating.at(now).glicko);
    Side::BOTH.map(|side| {
        let outcome =
            winner.map_or(Outcomes::DRAW, |winner| if winner == side { Outcomes::WIN } else { Outcomes::LOSS });
        Rating {
            glicko: after_period(before[side.index()], &[(before[side.opponent().index()], outcome)]),
            played_at: Some(now),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_example_in_glickmans_paper_comes_out() {
        let rated = |rating, deviation| Glicko2Rating { rating, deviation, volatility: 0.06 };
        let games = [
            (rated(1400.0, 30.0), Outcomes::WIN),
            (rated(1550.0, 100.0), Outcomes::LOSS),
            (rated(1700.0, 300.0), Outcomes::LOSS),
        ];
        let after = after_period(rated(1500.0, 200.0), &games);
        assert!((after.rating - 1464.06).abs() < 0.02, "{after:?}");
        assert!((after.deviation - 151.52).abs() < 0.01, "{after:?}");
        assert!((after.volatility - 0.05999).abs() < 0.00001, "{after:?}");
    }

    #[test]
    fn a_rating_settles_with_play_and_grows_doubtful_without_it() {
        let now = Timestamp(0);
        let [black, _] =
            (0..20).fold([Rating::default(); 2], |ratings, game| after_game(ratings, Some(Side::BOTH[game % 2]), now));
        assert!(Rating::default().is_provisional() && !black.is_provisional());
        assert!(black.at(now + 1000 * DAY).is_provisional());
    }
}
