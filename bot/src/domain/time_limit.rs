//! The time that a game allows for each move.

use std::time::Duration;

use super::{DAY, HOUR, MINUTE, in_units};

pub const LONGEST_LIMIT: Duration = DAY.saturating_mul(14);

/// The time allowed for each move, if it is limited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLimit(pub Option<Duration>);

/// Reads `10m` or `1h 30min`, in lower case.
pub(super) fn read_duration(typed: &str) -> Option<Duration> {
    let (mut rest, mut total) = (typed, Duration::ZERO);
    while !rest.is_empty() {
        let (count, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        let after = after.trim_start();
        let (unit, after) = after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        let unit = match unit {
            "s" | "sec" | "secs" | "second" | "seconds" => Duration::from_secs(1),
            "m" | "min" | "mins" | "minute" | "minutes" => MINUTE,
            "h" | "hr" | "hrs" | "hour" | "hours" => HOUR,
            "d" | "day" | "days" => DAY,
            "w" | "week" | "weeks" => 7 * DAY,
            _ => return None,
        };
        let seconds = count.parse::<f64>().ok()? * unit.as_secs_f64();
        total = total.checked_add(Duration::try_from_secs_f64(seconds.round()).ok()?)?;
        rest = after.trim_start();
    }
    Some(total).filter(|_| !typed.is_empty())
}

impl TimeLimit {
    /// The limit in a community that has chosen none.
    pub const USUAL: Self = Self(Some(DAY.saturating_mul(3)));

    /// Reads `10m`, `12h`, `3 days`, `1h 30min` or `none`. `None` unless it is from a minute to 14 days.
    pub fn read(typed: &str) -> Option<Self> {
        let typed = typed.trim().to_lowercase();
        if matches!(typed.as_str(), "none" | "off" | "unlimited") {
            return Some(Self(None));
        }
        let total = read_duration(&typed)?;
        (MINUTE..=LONGEST_LIMIT).contains(&total).then_some(Self(Some(total)))
    }
}

impl std::fmt::Display for TimeLimit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0.map(in_units) {
            Some((count, unit)) => write!(f, "{count}{}", &unit[..1]),
            None => f.write_str("none"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_read_as_typed_and_only_within_range() {
        for (typed, meant) in [
            ("10m", "10m"),
            ("12H", "12h"),
            (" 3 days", "3d"),
            ("1h 30min", "90m"),
            ("1.5 d", "36h"),
            ("2 weeks", "14d"),
            ("90s", "90s"),
            ("None", "none"),
        ] {
            assert_eq!(TimeLimit::read(typed).unwrap().to_string(), meant);
        }
        for typed in
            ["", "20", "20 10m", "59s", "15d", "-1h", "m", "1..2h", "1 fortnight", &format!("{}w", "9".repeat(400))]
        {
            assert_eq!(TimeLimit::read(typed), None, "{typed}");
        }
    }
}
