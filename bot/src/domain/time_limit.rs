//! Time controls: a limit for each move, a bank (main time) with an increment, or a bank with byoyomi.

use std::fmt;
use std::ops::RangeBounds;
use std::time::Duration;

use super::{DAY, HOUR, MINUTE, in_units};

pub const LONGEST_LIMIT: Duration = DAY.saturating_mul(14);
const SHORTEST_BYOYOMI: Duration = Duration::from_secs(10);
const SECOND: Duration = Duration::from_secs(1);

/// A turn may use the rest of the bank and then `each_move`. If both are zero, there is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLimit {
    /// Each player's main time at the start.
    pub bank: Duration,
    /// Added to the bank after each move.
    pub increment: Duration,
    /// The limit for each move or, after a bank, the byoyomi.
    pub each_move: Duration,
}

/// Parses `10m`, `1h 30min` or `3日`, in lower case.
pub(super) fn read_duration(typed: &str) -> Option<Duration> {
    let mut rest = typed.trim();
    let mut total = Duration::ZERO;
    while !rest.is_empty() {
        let (count, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        let after = after.trim_start();
        let (unit, after) = after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        let unit = match unit {
            "s" | "sec" | "secs" | "second" | "seconds" | "秒" => SECOND,
            "m" | "min" | "mins" | "minute" | "minutes" | "分" | "分間" => MINUTE,
            "h" | "hr" | "hrs" | "hour" | "hours" | "時間" => HOUR,
            "d" | "day" | "days" | "日" | "日間" => DAY,
            "w" | "week" | "weeks" | "週" | "週間" => 7 * DAY,
            _ => return None,
        };
        let seconds = count.parse::<f64>().ok()? * unit.as_secs_f64();
        total = total.checked_add(Duration::try_from_secs_f64(seconds.round()).ok()?)?;
        rest = after.trim_start();
    }
    Some(total).filter(|_| !typed.trim().is_empty())
}

/// Like [`read_duration`], but a bare number is taken to be in `unit`.
fn read_with_unit(typed: &str, unit: &str) -> Option<Duration> {
    read_duration(typed).or_else(|| read_duration(&format!("{typed}{unit}")))
}

fn format_duration(duration: Duration) -> String {
    let (count, unit) = in_units(duration);
    if count == 0 { "0s".to_owned() } else { format!("{count}{}", &unit[..1]) }
}

/// The time allowed for each move once the bank is used up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Byoyomi(Duration);

impl Byoyomi {
    pub fn read(typed: &str) -> Option<Self> {
        read_with_unit(&typed.to_lowercase(), "s")
            .filter(|time| (SHORTEST_BYOYOMI..=LONGEST_LIMIT).contains(time))
            .map(Self)
    }
}

impl fmt::Display for Byoyomi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format_duration(self.0))
    }
}

/// How long something is put off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Delay(pub Duration);

impl Delay {
    pub fn read(typed: &str) -> Option<Self> {
        read_duration(&typed.to_lowercase()).filter(|time| *time >= MINUTE).map(Self)
    }
}

impl fmt::Display for Delay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format_duration(self.0))
    }
}

impl TimeLimit {
    /// No limit.
    pub const NONE: Self = Self { bank: Duration::ZERO, increment: Duration::ZERO, each_move: Duration::ZERO };
    /// The default, for a community that has not set a limit.
    pub const DEFAULT: Self = Self { each_move: DAY.saturating_mul(3), ..Self::NONE };

    /// Parses `12h` (for each move), `10m+30s` or `10+30` (bank and increment), `10m/30s` (bank and byoyomi)
    /// or `none`. `None` unless the first time is from a minute to 14 days.
    pub fn read(typed: &str) -> Option<Self> {
        Self::read_within(typed, MINUTE..=LONGEST_LIMIT)
    }

    /// Like [`Self::read`] without that range check, for a limit that was accepted before it was stored.
    pub fn read_stored(stored: &str) -> Option<Self> {
        Self::read_within(stored, ..)
    }

    fn read_within(typed: &str, range: impl RangeBounds<Duration>) -> Option<Self> {
        // Strip the words that the bot prints around the times, so that its output can be typed back.
        let typed = typed.trim().to_lowercase().replace("秒読み", "/").replace("持ち時間", "").replace("1手", "");
        let typed = typed.replace(['、', ','], "").replace("a move", "");
        if matches!(typed.as_str(), "none" | "off" | "unlimited" | "無制限" | "時間無制限" | "なし") {
            return Some(Self::NONE);
        }
        let in_range = |time: &Duration| range.contains(time);
        if let Some((bank, increment)) = typed.split_once('+') {
            let increment = read_with_unit(increment, "s").filter(|increment| *increment <= LONGEST_LIMIT)?;
            Some(Self { bank: read_with_unit(bank, "m").filter(in_range)?, increment, ..Self::NONE })
        } else if let Some((bank, byoyomi)) = typed.split_once('/') {
            let bank = read_with_unit(bank, "m").filter(|bank| bank.is_zero() || in_range(bank))?;
            Some(Self { bank, each_move: Byoyomi::read(byoyomi)?.0, ..Self::NONE })
        } else {
            Some(Self { each_move: read_duration(&typed).filter(in_range)?, ..Self::NONE })
        }
    }

    /// Adds byoyomi, turning the existing time into the bank. `None` if there is already an increment or byoyomi.
    pub fn with_byoyomi(self, Byoyomi(each_move): Byoyomi) -> Option<Self> {
        let has_byoyomi = !self.each_move.is_zero() && (self.has_bank() || self.each_move < MINUTE);
        let is_plain = self.increment.is_zero() && !has_byoyomi;
        is_plain.then_some(Self { bank: self.bank + self.each_move, each_move, ..Self::NONE })
    }

    /// Whether a player's time carries over from move to move.
    pub fn has_bank(self) -> bool {
        !self.bank.is_zero()
    }

    /// Whether the limit is a day or more, or there is none.
    pub fn is_slow(self) -> bool {
        self == Self::NONE || self.bank.max(self.each_move) >= DAY
    }

    /// The time that `/moretime` adds.
    pub fn gift(self) -> Duration {
        if self.has_bank() { self.increment.max(self.each_move).max(self.bank / 10) } else { self.each_move }
    }
}

impl fmt::Display for TimeLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [bank, increment, each_move] = [self.bank, self.increment, self.each_move].map(format_duration);
        if *self == Self::NONE {
            f.write_str("none")
        } else if self.each_move.is_zero() {
            write!(f, "{bank}+{increment}")
        } else if self.has_bank() || self.each_move < MINUTE {
            write!(f, "{bank}/{each_move}")
        } else {
            f.write_str(&each_move)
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
            ("3d+1d", "3d+1d"),
            ("10 + 30", "10m+30s"),
            ("5+0", "5m+0s"),
            ("10/30", "10m/30s"),
            ("0/30", "0s/30s"),
            ("0/2m", "2m"),
            ("1時間30分", "90m"),
        ] {
            assert_eq!(TimeLimit::read(typed).unwrap().to_string(), meant);
            assert_eq!(TimeLimit::read(meant), TimeLimit::read(typed));
        }
        let huge = format!("{}w", "9".repeat(400));
        let unreadable = ["", "20", "20 10m", "-1h", "m", "1..2h", "1 fortnight", "+5", "5+", "1+2+3"];
        let out_of_range = ["59s", "15d", &huge, "0+30", "1+15d", "10/5"];
        for typed in unreadable.into_iter().chain(out_of_range) {
            assert_eq!(TimeLimit::read(typed), None, "{typed}");
        }
    }
}
