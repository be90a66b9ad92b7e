//! Settings as they are stored: a JSON object of each option's name and its value as text.

use std::collections::BTreeMap;
use std::time::Duration;

use saisho_rules::GameKind;
use sqlx::types::Json;
use sqlx::{query, query_scalar};

use super::{Result, Tx};
use crate::domain::{
    CommunityId, CommunitySettings, CubeChoice, DailyHour, Named, PlaceId, Player, PlayerSettings, TimeLimit,
    Timestamp, Vacation, Zone,
};

pub type StoredSettings = Json<BTreeMap<String, String>>;

/// A value that cannot be read counts as not set.
fn get<T>(stored: &StoredSettings, name: &str, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
    read(stored.get(name)?)
}

fn to_json<const N: usize>(values: [(&str, Option<String>); N]) -> StoredSettings {
    Json(values.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect())
}

fn name(choice: Option<impl Named>) -> Option<String> {
    choice.map(|choice| choice.name().to_owned())
}

impl From<StoredSettings> for PlayerSettings {
    fn from(stored: StoredSettings) -> Self {
        Self {
            pieces: get(&stored, "pieces", Named::from_name),
            notation: get(&stored, "notation", Named::from_name),
            pings: get(&stored, "pings", Named::from_name),
            challenges: get(&stored, "challenges", Named::from_name),
            automove: get(&stored, "automove", Named::from_name),
            notices: get(&stored, "notices", Named::from_name),
            weekly: get(&stored, "weekly", Named::from_name),
            vacation: Vacation {
                until: get(&stored, "away-until", |at| at.parse().ok().map(Timestamp)),
                used: get(&stored, "away-used", |used| used.parse().ok().map(Duration::from_millis))
                    .unwrap_or_default(),
                year: get(&stored, "away-year", |year| year.parse().ok()).unwrap_or_default(),
            },
        }
    }
}

impl From<StoredSettings> for CommunitySettings {
    fn from(stored: StoredSettings) -> Self {
        let channels = get(&stored, "channels", |ids| Some(ids.split_whitespace().map(str::to_owned).collect()));
        Self {
            game: get(&stored, "game", GameKind::from_name),
            cube: get(&stored, "cube", |cube| CubeChoice::read(cube).ok()),
            length: get(&stored, "length", Named::from_name),
            time: get(&stored, "time", TimeLimit::read),
            channels: channels.unwrap_or_default(),
            threads: get(&stored, "threads", Named::from_name),
            language: get(&stored, "language", Named::from_name),
            timezone: get(&stored, "timezone", Zone::read).unwrap_or_default(),
            tournaments: get(&stored, "tournaments", Named::from_name),
            news: get(&stored, "news", |id| id.parse().ok().map(PlaceId)),
            puzzle: get(&stored, "puzzle", DailyHour::read).unwrap_or_default(),
        }
    }
}

impl Tx {
    pub async fn community_settings(&mut self, community: CommunityId) -> Result<CommunitySettings> {
        let stored = query_scalar!("SELECT preferences FROM communities WHERE id = ?", community);
        Ok(stored.fetch_one(self.conn()).await?.into())
    }

    pub async fn save_community_settings(&mut self, id: CommunityId, settings: &CommunitySettings) -> Result<()> {
        let CommunitySettings {
            game,
            cube,
            length,
            time,
            channels,
            threads,
            language,
            timezone,
            tournaments,
            news,
            puzzle,
        } = settings;
        let json = to_json([
            ("game", game.map(|game| game.to_string())),
            ("cube", cube.map(|cube| cube.to_string())),
            ("length", name(*length)),
            ("time", time.map(|time| time.to_string())),
            ("channels", (!channels.is_empty()).then(|| channels.join(" "))),
            ("threads", name(*threads)),
            ("language", name(*language)),
            ("timezone", (*timezone != Zone::default()).then(|| timezone.to_string())),
            ("tournaments", name(*tournaments)),
            ("news", news.map(|place| place.to_string())),
            ("puzzle", puzzle.0.map(|hour| hour.to_string())),
        ]);
        self.execute(query!("UPDATE communities SET preferences = ? WHERE id = ?", json, id)).await
    }

    pub async fn save_player_settings(&mut self, player: &Player) -> Result<()> {
        let PlayerSettings { pieces, notation, pings, challenges, automove, notices, weekly, vacation } =
            player.settings;
        let json = to_json([
            ("pieces", name(pieces)),
            ("notation", name(notation)),
            ("pings", name(pings)),
            ("challenges", name(challenges)),
            ("automove", name(automove)),
            ("notices", name(notices)),
            ("weekly", name(weekly)),
            ("away-until", vacation.until.map(|at| at.0.to_string())),
            ("away-used", (vacation.year > 0).then(|| vacation.used.as_millis().to_string())),
            ("away-year", (vacation.year > 0).then(|| vacation.year.to_string())),
        ]);
        self.execute(query!("UPDATE players SET preferences = ? WHERE id = ?", json, player.id)).await
    }
}
