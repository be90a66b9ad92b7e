mod agenda;
mod alarms;
mod chore;
mod clocks;
mod exercise;
mod fingerprint;
mod hosted_game;
mod ids;
mod job;
mod ladder;
mod language;
mod moment;
mod named;
pub mod pairing;
mod people;
mod places;
mod plan;
pub mod race;
mod rating;
pub mod record;
mod review;
mod scores;
mod season;
mod settings;
mod study;
mod terms;
mod time;
mod time_limit;
mod tournament;
mod vacation;
mod viewer;

pub use agenda::{DueDuty, Duty, NewsItem};
pub use alarms::{ATTENTION_SPAN, Alarms, CHALLENGE_LIFE};
pub use chore::Chore;
pub use exercise::{Attempt, Exercise, Grade, Puzzle, Task};
pub use fingerprint::Fingerprint;
pub use hosted_game::{
    Deal, Event, Fate, GAMES_A_DAY, HostedGame, Occupant, Offer, OfferKind, Phase, Question, Seat, Settlement, Stage,
    USUAL_LEVEL, UncountedReason,
};
pub use ids::{ChoreId, CommunityId, DutyId, ExerciseId, GameId, JobId, NoticeId, PlaceId, PlayerId, TournamentId};
pub use job::{Job, JobKind};
pub use ladder::{LADDER_WAIT, Ladder, LadderGame, MOST_LADDER_CHALLENGES, OutOfReach};
pub use language::Language;
pub use moment::read_moment;
pub use named::Named;
pub(crate) use named::named_enum;
pub use people::{Player, User};
pub use places::{Address, Network, Place};
pub use plan::{LONGEST_PLANNED_LINE, Line, MOST_PLANNED_LINES, Plan, PlanFault};
pub use rating::{RatedGame, Rating, RatingChange, ratings_after_game, replay_ratings};
pub use record::{Record, RecordError};
pub use review::{Outlook, Review, TurningPoint};
pub use scores::{GameResult, PastGame, Ranking, Score, Standing, Table, rank};
pub use season::{ALL_DAYS, Period, Season};
pub use settings::{
    CommunitySettings, CubeChoice, DailyHour, Length, NotationName, Notices, Organisers, Pieces, PlayerSettings, Switch,
};
pub use study::{MOST_STUDIED_MOVES, MOST_TRIED_MOVES, MoveTree, Study, StudyId};
pub use terms::GameTerms;
pub use time::{Clock, DAY, HOUR, MINUTE, SteadyClock, Timestamp, back_off, in_units, millis};
pub use time_limit::{Byoyomi, LONGEST_LIMIT, TimeLimit};
pub use tournament::{LONGEST_WAIT_TO_START, MOST_ROUNDS, Tournament, TournamentPhase};
pub use vacation::{VACATION_A_YEAR, Vacation};
pub use viewer::{Member, Readers, Viewer};
