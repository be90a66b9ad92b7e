mod alarms;
mod chore;
mod contest;
mod exercise;
mod fingerprint;
mod ids;
mod job;
mod language;
mod named;
mod people;
mod places;
pub mod race;
mod rating;
pub mod record;
mod review;
mod scores;
mod season;
mod settings;
mod time;
mod time_limit;

pub use alarms::{ATTENTION_SPAN, Alarms, CHALLENGE_LIFE};
pub use chore::Chore;
pub use contest::{
    Contest, Deal, Fate, Friendly, GAMES_A_DAY, Occupant, Offer, OfferKind, Phase, Question, Seat, Settlement, Stage,
    USUAL_LEVEL,
};
pub use exercise::{Attempt, Exercise, Grade, Puzzle, Task};
pub use fingerprint::Fingerprint;
pub use ids::{ChoreId, CommunityId, ExerciseId, GameId, JobId, NoticeId, PlaceId, PlayerId};
pub use job::{Job, JobKind};
pub use language::Language;
pub use named::Named;
pub(crate) use named::named_enum;
pub use people::{Player, User};
pub use places::{Address, Network, Place};
pub use rating::{RatedGame, Rating, RatingChange, ratings_after_game, replay_ratings};
pub use record::{Record, RecordError};
pub use review::{Outlook, Review, TurningPoint};
pub use scores::{GameResult, PastGame, Ranking, Score, Standing, Table, rank};
pub use season::{ALL_DAYS, Period, Season};
pub use settings::{CommunitySettings, CubeChoice, Length, NotationName, Pieces, PlayerSettings, Switch};
pub use time::{Clock, DAY, HOUR, MINUTE, SteadyClock, Timestamp, back_off, in_units, millis};
pub use time_limit::{LONGEST_LIMIT, TimeLimit};
