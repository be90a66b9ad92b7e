//! Plain data that every feature shares, with no I/O: players, places, hosted games, clocks and ids.

mod alarms;
mod choices;
mod clocks;
mod fingerprint;
mod hosted_game;
mod ids;
mod language;
mod moment;
mod named;
mod people;
mod places;
pub mod race;
mod rating;
pub mod record;
mod season;
mod settings;
mod stage;
mod time;
mod time_limit;
mod vacation;
mod viewer;
mod zone;

pub use alarms::{ATTENTION_SPAN, Alarms, CHALLENGE_LIFE};
pub use choices::{Format, Grade, Ranking};
pub use fingerprint::Fingerprint;
pub use hosted_game::{DEFAULT_LEVEL, Deal, Event, GAMES_A_DAY, HostedGame, Occupant, Seat, UncountedReason};
pub use ids::{CommunityId, ExerciseId, GameId, PlaceId, PlayerId, PostId, StudyId, TaskId, TournamentId};
pub use language::Language;
pub use moment::{Moment, MomentError, read_moment};
pub use named::Named;
pub use people::{Player, User};
pub use places::{Address, Network, Place};
pub use rating::{Rating, RatingChange, ShownRating, ratings_after_game};
pub use record::{Line, Record, RecordError};
pub use season::{ALL_DAYS, Period, Season};
pub use settings::{
    CommunitySettings, CubeChoice, DailyHour, Length, NotationName, Notices, Organisers, Pieces, PlayerSettings, Switch,
};
pub use stage::{Offer, OfferKind, Phase, Question, Resolution, Settlement, Stage};
pub use time::{Clock, DAY, HOUR, MINUTE, SteadyClock, Timestamp, in_units, millis, streak};
pub use time_limit::{Byoyomi, Delay, LONGEST_LIMIT, TimeLimit};
pub use vacation::{VACATION_A_YEAR, Vacation};
pub use viewer::{Member, Readers, Viewer};
pub use zone::Zone;
