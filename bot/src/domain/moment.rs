//! Reads a time as people type it, in English or Japanese: `2h`, `fri 7:30 pm`, `March 8 19:00 CET` or `明日 20時`.
//!
//! Each part is found and cut out of the text in turn: the date, the time of day, the weekday. What is left must be
//! a zone. jiff reads and checks the parts. The crates that read whole phrases guess where this must refuse, as at
//! `03/04` or `19:00-21:00`, and know no Japanese.

use std::sync::LazyLock;

use jiff::ToSpan;
use jiff::civil::{Date, Time, Weekday};
use moka::sync::Cache;
use regex_lite::Regex;

use super::time_limit::read_duration;
use super::{Timestamp, Zone};

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub at: Timestamp,
    /// The zone that the text names, if it names one.
    pub zone: Option<Zone>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MomentError {
    Unreadable,
    /// There is a day, but no time of day.
    NoTime,
    /// `19:00-21:00`.
    Range,
    /// `8日` is both "the 8th" and "8 days".
    DayOrDays(String),
    /// `03/04`.
    WhichMonth,
    /// `next friday`, before this week's Friday.
    WhichWeek,
    WhichZone(Vec<Zone>),
    /// The date falls on another day of the week than the one named.
    WrongWeekday,
    /// A change of the clocks skips this time, or repeats it.
    ClocksChange,
}

/// Rewrites that bring every time of day into a form that [`read_time_of_day`] takes. They apply in this order.
const SPELLINGS: &[(&str, &str)] = &[
    (r"\bnoon\b|正午", " 12:00 "),
    (r"(\d)\s*([ap])\.?m\b\.?", "$1${2}m"),
    (r"(\d)\.(\d\d[ap]m)", "$1:$2"),
    (r"(\d)時半", "$1:30 "),
    (r"(\d)時\s*(\d)分", "$1:0$2 "),
    (r"(\d)時\s*(\d\d)分", "$1:$2 "),
    (r"(\d)時", "$1:00 "),
    (r"今夜|今晩", " today 夜"),
    (r"(?:午後|夕方|夜)の?\s*([1-9]|1[01])(:\d\d)", " $1${2}pm"),
    (r"(?:午後|夕方|夜)の?\s*(1[3-9]:|2\d:)", " $1"),
    (r"(?:午前|朝)の?\s*(0?\d:|1[01]:)", " $1"),
    (r"tonight\s+(?:at\s+)?([1-9]|1[01])(:\d\d)?(?:\s|$)", "today $1${2}pm "),
    (r"\b([1-9]|1[01])(:\d\d)?\s+tonight", "today $1${2}pm "),
    (r"tonight|今日|本日|きょう", " today "),
    (r"明日|あした|あす", " tomorrow "),
    // In a machine's timestamp, a minus after the time is an offset and not a range.
    (r"(\d)t(\d\d:\d\d(?::\d\d)?)(?:\.\d+)?([+-])", "$1 $2 utc$3"),
    (r"(:\d\d:\d\d)-", "$1 utc-"),
    (r"(\d)t(\d\d:\d\d(?::\d\d)?)(?:\.\d+)?", "$1 $2 "),
];

const TIME: &str = r"\d+(?::\d+)*[ap]m|\d+(?::\d+)+";
/// `19:00 -05:00`, with a space on one side only, is an offset.
const RANGE: &str =
    r"(?::\d\d|[ap]m)(?:-\s*|\s+-\s+|\s*(?:[–—~〜]|to|until|till|から)\s*)\d|\b\d\d?\s*(?:[-–—~〜]|to)\s*\d[\d:]*[ap]m";
const OFFSET: &str = r"(?:utc|gmt|\s)\s*[+-]\d[\d:]*";
const MONTH: &str = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
const WEEKDAY: &str = r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s?day|nesday|rsday|urday|r)?s?\b\.?|([月火水木金土日])曜日?|\(([月火水木金土日])\)";
const WEEKDAYS: [&str; 7] = ["mon月", "tue火", "wed水", "thu木", "fri金", "sat土", "sun日"];
const FILLER: &str = r"\b(?:at|on|from|the|of|this|every|uhr)\b|今週|毎週|から|開始|[のに、,()@~〜]";

/// Each pattern is compiled once, since autocomplete reads a time at every key press.
fn regex(pattern: &str) -> Regex {
    static COMPILED: LazyLock<Cache<String, Regex>> = LazyLock::new(|| Cache::builder().build());
    let compile = || Regex::new(pattern).expect("the patterns are constants, and the tests use each");
    COMPILED.get_with_by_ref(pattern, compile)
}

/// Cuts the first match of `pattern` out of `text`, and returns it with its groups. An unmatched group is empty.
fn cut<const N: usize>(text: &mut String, pattern: &str) -> Option<[String; N]> {
    let found = regex(pattern).captures(text)?;
    let groups = std::array::from_fn(|at| found.get(at).map_or("", |group| group.as_str()).to_owned());
    text.replace_range(found.get(0)?.range(), " ");
    Some(groups)
}

/// Parses `19:00`, `19:00:30`, `7:30pm` or `7pm`, in lower case.
pub fn read_time_of_day(word: &str) -> Option<Time> {
    ["%H:%M", "%H:%M:%S", "%I:%M%P", "%I%P"].into_iter().find_map(|format| {
        // `strptime` also accepts `19:5` and `19:00:60`, so check that the time prints back as it was typed.
        Time::strptime(format, word).ok().filter(|time| time.strftime(format).to_string().ends_with(word))
    })
}

/// What the text says of the day. A part that is left out may be anything.
#[derive(Default)]
struct Day {
    year: Option<i16>,
    month: Option<i8>,
    day: Option<i8>,
    weekday: Option<Weekday>,
    /// 0 for today, and 1 for tomorrow.
    days_ahead: Option<i8>,
    /// "Next Friday", which some say for the coming one and some for next week's.
    is_next: bool,
    /// "Friday next week".
    is_next_week: bool,
}

impl Day {
    fn on(year: &str, month: &str, day: &str) -> Self {
        let by_name = || jiff::fmt::strtime::parse("%b", month.get(..3)?).ok()?.month();
        Self {
            year: year.parse().ok(),
            month: month.parse().ok().or_else(by_name),
            day: day.parse().ok(),
            ..Self::default()
        }
    }

    fn cut_date(text: &mut String) -> Result<Self, MomentError> {
        let year = r"(?:,?\s+(\d{4}))?\b";
        if let Some([_, year, month, day]) = cut(text, r"(?:(\d{4})年)?\s*\b(\d\d?)月\s*(\d\d?)日") {
            Ok(Self::on(&year, &month, &day))
        } else if let Some([_, month, day, year]) =
            cut(text, &format!(r"\b({MONTH})\.?\s*(\d\d?)(?:st|nd|rd|th)?{year}"))
        {
            Ok(Self::on(&year, &month, &day))
        } else if let Some([_, day, month, year]) =
            cut(text, &format!(r"\b(\d\d?)(?:st|nd|rd|th|\.)?\s*(?:of\s+)?({MONTH}){year}"))
        {
            Ok(Self::on(&year, &month, &day))
        } else if let Some([_, one, other, year]) = cut(text, r"\b(\d\d?)[/.-](\d\d?)(?:[/.-](\d{4}))?\b\.?") {
            match [&one, &other].map(|number| number.parse::<u8>().unwrap_or_default()) {
                [day, _] if day > 12 => Ok(Self::on(&year, &other, &one)),
                [month, day] if day > 12 || month == day => Ok(Self::on(&year, &one, &other)),
                _ => Err(MomentError::WhichMonth),
            }
        } else {
            Ok(cut(text, r"\b(\d\d?)(?:st|nd|rd|th|日)").map(|[_, day]| Self::on("", "", &day)).unwrap_or_default())
        }
    }

    fn cut_words(self, text: &mut String) -> Self {
        let relative = ["today", "tomorrow", "明後日|あさって"];
        let weekday = |[_, names @ ..]: [String; 4]| {
            let number = WEEKDAYS.iter().position(|known| known.contains(&names.concat()))?;
            Weekday::from_monday_zero_offset(number.try_into().ok()?).ok()
        };
        let days_ahead = (0..).zip(relative).find_map(|(days, word)| cut::<0>(text, word).map(|_| days));
        let weekday = cut(text, WEEKDAY).and_then(weekday);
        let is_next_week = weekday.is_some() && cut::<0>(text, r"\bnext week\b|来週").is_some();
        let is_next = weekday.is_some() && cut::<0>(text, r"\bnext\b").is_some();
        Self { days_ahead, weekday, is_next, is_next_week, ..self }
    }

    fn is_given(&self) -> bool {
        self.day.is_some() || self.weekday.is_some() || self.days_ahead.is_some()
    }

    /// The first such day on which `time` is still to come. A day that can only be one day may be in the past.
    fn resolve(&self, now: &jiff::ZonedDateTime, time: Time) -> Result<Date, MomentError> {
        let today = now.date();
        let next_week = today.nth_weekday(1, Weekday::Monday).map_err(|_| MomentError::Unreadable)?;
        let from = |first: Date| first.series(1.day()).take(366);
        let is_to_come = |date: &Date| date.to_datetime(time) > now.datetime();
        let has_weekday = |date: &Date| self.weekday.is_none_or(|weekday| weekday == date.weekday());
        let date = match (self.year, self.month, self.day, self.days_ahead) {
            (_, _, Some(_), Some(_)) => None,
            (.., Some(days)) => today.checked_add(days.days()).ok(),
            (Some(year), Some(month), Some(day), _) => Date::new(year, month, day).ok(),
            (_, month, Some(day), _) => {
                from(today).find(|date| date.day() == day && month.is_none_or(|month| month == date.month()))
            }
            _ if self.is_next_week => from(next_week).find(has_weekday),
            _ if self.is_next => match from(today).skip(1).find(has_weekday) {
                Some(date) if date < next_week => return Err(MomentError::WhichWeek),
                date => date,
            },
            _ => from(today).filter(is_to_come).find(has_weekday),
        };
        Some(date.ok_or(MomentError::Unreadable)?).filter(has_weekday).ok_or(MomentError::WrongWeekday)
    }
}

/// Reads Discord's `<t:…>`, or a wait such as `in 2h`.
fn read_without_zone(text: &str, now: Timestamp) -> Option<Timestamp> {
    match text.strip_prefix("<t:") {
        Some(stamp) => Some(Timestamp(stamp.split([':', '>']).next()?.parse::<i64>().ok()?.checked_mul(1000)?)),
        None => {
            let wait = regex(r"^in |^あと|後$| from now$").replace_all(text, "");
            Some(now + read_duration(&regex("^an? ").replace(&wait, "1"))?)
        }
    }
}

/// A time with no date means its next occurrence after `now`. A time with no zone is in `usual`.
pub fn read_moment(typed: &str, now: Timestamp, usual: &Zone) -> Result<Moment, MomentError> {
    let mut text = typed.trim().to_lowercase();
    if let Some([_, number]) = cut(&mut text, r"^(\d\d?)日$") {
        return Err(MomentError::DayOrDays(number));
    } else if let Some(at) = read_without_zone(&text, now) {
        return Ok(Moment { at, zone: None });
    }
    for (pattern, plain) in SPELLINGS {
        text = regex(pattern).replace_all(&text, *plain).into_owned();
    }
    let full_date = cut(&mut text, r"\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)\b");
    if regex(RANGE).is_match(&text) {
        return Err(MomentError::Range);
    }
    let with_dot = |[_, hour, minute]: [String; 3]| format!("{hour}:{minute}");
    let time =
        cut(&mut text, TIME).map(|[time]| time).or_else(|| cut(&mut text, r"\b(\d\d?)\.(\d[05])\b").map(with_dot));
    let offset = cut(&mut text, OFFSET).map(|[offset]| offset).unwrap_or_default();
    let day = match full_date {
        Some([_, year, month, day]) => Day::on(&year, &month, &day),
        None => Day::cut_date(&mut text)?,
    };
    let day = day.cut_words(&mut text);
    let time = time.ok_or(if day.is_given() { MomentError::NoTime } else { MomentError::Unreadable })?;
    let time = read_time_of_day(&time).ok_or(MomentError::Unreadable)?;

    let zone_name =
        Vec::from_iter(regex(FILLER).replace_all(&text, " ").split_whitespace()).join(" ") + offset.as_str();
    let zones = if zone_name.is_empty() { vec![usual.clone()] } else { Zone::meanings(&zone_name) };
    let in_zone = |zone: &Zone| {
        let date = day.resolve(&zone.local(now), time)?;
        zone.moment(date.to_datetime(time)).ok_or(MomentError::ClocksChange)
    };
    match zones.first() {
        None if regex(r"^\s*-\d\d:\d\d$").is_match(&zone_name) => Err(MomentError::Range),
        None => Err(MomentError::Unreadable),
        Some(_) if zones.len() > 1 => Err(MomentError::WhichZone(zones)),
        Some(zone) => Ok(Moment { at: in_zone(zone)?, zone: (!zone_name.is_empty()).then(|| zone.clone()) }),
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    const TIMES: &str = include_str!("start-times.tsv");
    /// Wednesday, 3 March 2027, at 15:00 UTC.
    const NOW: Timestamp = Timestamp(1_804_086_000_000);

    #[test]
    fn times_are_read_as_people_type_them_or_refused_with_the_cause() {
        let mut wrong = Vec::new();
        for row in TIMES.lines().skip(1) {
            let [typed, zone, expected] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row}") };
            let found = match read_moment(typed, NOW, &Zone::read(zone).unwrap()) {
                Ok(moment) => moment.at.to_utc().strftime("%F %R").to_string(),
                Err(error) => format!("{error:?}").split('(').next().unwrap().to_owned(),
            };
            wrong.extend((found != expected).then(|| format!("{typed}: {found}, not {expected}")));
        }
        assert!(wrong.is_empty(), "{wrong:#?}");
    }

    #[test]
    fn no_mix_of_those_times_panics() {
        let mut rng = StdRng::seed_from_u64(1);
        let typed: Vec<Vec<char>> =
            TIMES.lines().map(|row| row.split('\t').next().unwrap().chars().collect()).collect();
        let mut accepted = 0;
        for _ in 0..300 {
            let [one, other] = [(); 2].map(|()| typed.choose(&mut rng).unwrap());
            let start = &one[..rng.random_range(0..=one.len())];
            let mixed = String::from_iter(start.iter().chain(&other[rng.random_range(0..=other.len())..]));
            accepted += usize::from(read_moment(&mixed, NOW, &Zone::default()).is_ok());
        }
        assert!(accepted > 10);
    }
}
