//! Stand-ins for the little that the bot's parsers take from the rest of the bot.

pub mod clock {
    use std::time::Duration;

    pub const MINUTE: Duration = Duration::from_secs(60);
    pub const HOUR: Duration = MINUTE.saturating_mul(60);
    pub const DAY: Duration = HOUR.saturating_mul(24);
    pub type Timestamp = Duration;
}

pub mod model {
    pub struct GameId(pub i64);
    pub struct ExerciseId(pub i64);
}

pub mod text {
    pub struct Language;

    impl Language {
        pub const NAMES: &[&str] = &["english", "japanese"];
    }
}
