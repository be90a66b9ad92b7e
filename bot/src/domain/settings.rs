//! A player's `/settings` and a community's `/admin` settings. `None` means that the default applies.

use std::fmt;

use jiff::civil::Time;
use saisho_rules::GameKind;
use saisho_rules::cube::{Cube, CubeCodeError};
use saisho_rules::shogi::Notation;
use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::moment::read_time_of_day;
use super::{Address, Language, PlaceId, TimeLimit, Timestamp, Vacation, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Switch {
    On,
    Off,
}

/// The set of shogi pieces in pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Pieces {
    Kanji,
    International,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum NotationName {
    Western,
    Usi,
    Japanese,
}

impl From<NotationName> for Notation {
    fn from(name: NotationName) -> Self {
        match name {
            NotationName::Western => Self::Western,
            NotationName::Usi => Self::Usi,
            NotationName::Japanese => Self::Japanese,
        }
    }
}

/// Where a player is notified of their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Notices {
    Channel,
    Direct,
    /// In one direct message a day.
    Digest,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayerSettings {
    pub pieces: Option<Pieces>,
    pub notation: Option<NotationName>,
    pub pings: Option<Switch>,
    pub challenges: Option<Switch>,
    pub automove: Option<Switch>,
    pub notices: Option<Notices>,
    /// Whether the card of a weekly tournament pings them, if they were in the one before.
    pub weekly: Option<Switch>,
    pub vacation: Vacation,
}

impl PlayerSettings {
    pub fn wants_pings(&self) -> bool {
        self.pings != Some(Switch::Off)
    }

    pub fn wants_weekly_invitations(&self) -> bool {
        self.weekly != Some(Switch::Off)
    }

    pub fn takes_challenges(&self) -> bool {
        self.challenges != Some(Switch::Off)
    }

    /// Whether the bot should move for the player when only one move is legal.
    pub fn wants_automove(&self) -> bool {
        self.automove == Some(Switch::On)
    }

    pub fn wants_international_pieces(&self) -> bool {
        self.pieces == Some(Pieces::International)
    }

    /// The player's chosen notation, or else the default for `language`.
    pub fn notation_in(&self, language: Language) -> NotationName {
        self.notation.unwrap_or(match language {
            Language::English => NotationName::Western,
            Language::Japanese => NotationName::Japanese,
        })
    }
}

/// The length of a game in moves, after which the checks are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Length {
    #[strum(serialize = "20")]
    Short,
    #[strum(serialize = "50")]
    Medium,
    #[strum(serialize = "100")]
    Classic,
}

impl Length {
    pub fn moves(self) -> u16 {
        match self {
            Self::Short => 20,
            Self::Medium => 50,
            Self::Classic => 100,
        }
    }
}

/// The value of a `cube` option.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CubeChoice {
    /// The bot deals a random, fair cube.
    Shuffled,
    /// The bot deals a cube and its drop, for a check race.
    Race,
    Fixed(Cube),
}

impl CubeChoice {
    pub fn read(typed: &str) -> Result<Self, CubeCodeError> {
        match typed.to_ascii_lowercase().as_str() {
            "shuffled" => Ok(Self::Shuffled),
            "race" => Ok(Self::Race),
            _ => typed.parse().map(Self::Fixed),
        }
    }
}

impl fmt::Display for CubeChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shuffled => f.write_str("shuffled"),
            Self::Race => f.write_str("race"),
            Self::Fixed(cube) if *cube == Cube::CLASSIC => f.write_str("classic"),
            Self::Fixed(cube) => cube.fmt(f),
        }
    }
}

/// Who may create a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Organisers {
    Anyone,
    Admins,
}

/// The hour of a daily post, in its community's zone. `None` turns the post off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DailyHour(pub Option<u8>);

impl DailyHour {
    /// Parses `9`, `09:00`, `9am` or `off`.
    pub fn read(typed: &str) -> Option<Self> {
        let typed = typed.to_lowercase();
        let typed = typed.trim();
        if matches!(typed, "off" | "no" | "none") {
            return Some(Self(None));
        }
        let on_the_hour = || read_time_of_day(typed).filter(|time| time.minute() == 0)?.hour().try_into().ok();
        typed.parse().ok().or_else(on_the_hour).filter(|hour| *hour < 24).map(|hour| Self(Some(hour)))
    }

    /// The next start of this hour after `now`.
    pub fn next_after(self, now: Timestamp, zone: &Zone) -> Option<Timestamp> {
        let time = Time::new(self.0?.try_into().ok()?, 0, 0, 0).ok()?;
        zone.next_in_series(zone.local(now).date().to_datetime(time), 1, now)
    }
}

impl fmt::Display for DailyHour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(hour) => hour.fmt(f),
            None => f.write_str("off"),
        }
    }
}

/// `game`, `cube`, `length` and `time` are the defaults for a challenge.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CommunitySettings {
    pub game: Option<GameKind>,
    pub cube: Option<CubeChoice>,
    pub length: Option<Length>,
    pub time: Option<TimeLimit>,
    /// The channels in which games may start. Empty means anywhere.
    pub channels: Vec<String>,
    pub threads: Option<Switch>,
    pub language: Option<Language>,
    pub timezone: Zone,
    pub tournaments: Option<Organisers>,
    /// Where results are posted.
    pub news: Option<PlaceId>,
    pub puzzle: DailyHour,
}

impl CommunitySettings {
    pub fn time_limit(&self) -> TimeLimit {
        self.time.unwrap_or(TimeLimit::DEFAULT)
    }

    pub fn allows_games_in(&self, place: &Address) -> bool {
        self.channels.is_empty() || self.channels.iter().any(|channel| channel == place.main_channel())
    }

    pub fn wants_threads(&self) -> bool {
        self.threads == Some(Switch::On)
    }
}
