//! Settings as they are stored: a JSON object of each option's name and its value as text.

use std::collections::BTreeMap;
use std::time::Duration;

use saisho_rules::GameKind;

use super::{Result, Tx};
use crate::domain::{
    CommunityId, CommunitySettings, CubeChoice, DailyHour, Named, PlaceId, Player, PlayerSettings, TimeLimit,
    Timestamp, Vacation,
};

/// A value that cannot be read counts as not set.
struct Stored(BTreeMap<String, String>);

impl Stored {
    fn get<T>(&self, name: &str, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        read(self.0.get(name)?)
    }
}

fn to_json<const N: usize>(values: [(&str, Option<String>); N]) -> Result<String> {
    let set: BTreeMap<&str, String> = values.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
    Ok(serde_json::to_string(&set)?)
}

fn name(choice: Option<impl Named>) -> Option<String> {
    choice.map(|choice| choice.name().to_owned())
}

pub(super) fn player_settings_from(json: &str) -> Result<PlayerSettings> {
    let stored = Stored(serde_json::from_str(json)?);
    Ok(PlayerSettings {
        pieces: stored.get("pieces", Named::from_name),
        notation: stored.get("notation", Named::from_name),
        pings: stored.get("pings", Named::from_name),
        challenges: stored.get("challenges", Named::from_name),
        automove: stored.get("automove", Named::from_name),
        notices: stored.get("notices", Named::from_name),
        vacation: Vacation {
            until: stored.get("away-until", |at| at.parse().ok().map(Timestamp)),
            used: stored.get("away-used", |used| used.parse().ok().map(Duration::from_millis)).unwrap_or_default(),
            year: stored.get("away-year", |year| year.parse().ok()).unwrap_or_default(),
        },
    })
}

pub(super) fn community_settings_from(json: &str) -> Result<CommunitySettings> {
    let stored = Stored(serde_json::from_str(json)?);
    let channels = stored.get("channels", |ids| Some(ids.split_whitespace().map(str::to_owned).collect()));
    Ok(CommunitySettings {
        game: stored.get("game", GameKind::from_name),
        cube: stored.get("cube", |cube| CubeChoice::read(cube).ok()),
        length: stored.get("length", Named::from_name),
        time: stored.get("time", TimeLimit::read),
        channels: channels.unwrap_or_default(),
        threads: stored.get("threads", Named::from_name),
        language: stored.get("language", Named::from_name),
        tournaments: stored.get("tournaments", Named::from_name),
        news: stored.get("news", |id| id.parse().ok().map(PlaceId)),
        puzzle: stored.get("puzzle", DailyHour::read).unwrap_or_default(),
    })
}

impl Tx {
    pub async fn community_settings(&mut self, community: CommunityId) -> Result<CommunitySettings> {
        let stored = sqlx::query_scalar("SELECT preferences FROM communities WHERE id = ?").bind(community.0);
        let json: String = stored.fetch_one(self.connection()).await?;
        community_settings_from(&json)
    }

    pub async fn save_community_settings(&mut self, id: CommunityId, settings: &CommunitySettings) -> Result<()> {
        let CommunitySettings { game, cube, length, time, channels, threads, language, tournaments, news, puzzle } =
            settings;
        let json = to_json([
            ("game", game.map(|game| game.to_string())),
            ("cube", cube.map(|cube| cube.to_string())),
            ("length", name(*length)),
            ("time", time.map(|time| time.to_string())),
            ("channels", (!channels.is_empty()).then(|| channels.join(" "))),
            ("threads", name(*threads)),
            ("language", name(*language)),
            ("tournaments", name(*tournaments)),
            ("news", news.map(|place| place.to_string())),
            ("puzzle", puzzle.0.map(|hour| hour.to_string())),
        ])?;
        let update = sqlx::query("UPDATE communities SET preferences = ? WHERE id = ?").bind(json).bind(id.0);
        update.execute(self.connection()).await?;
        Ok(())
    }

    pub async fn save_player_settings(&mut self, player: &Player) -> Result<()> {
        let PlayerSettings { pieces, notation, pings, challenges, automove, notices, vacation } = player.settings;
        let json = to_json([
            ("pieces", name(pieces)),
            ("notation", name(notation)),
            ("pings", name(pings)),
            ("challenges", name(challenges)),
            ("automove", name(automove)),
            ("notices", name(notices)),
            ("away-until", vacation.until.map(|at| at.0.to_string())),
            ("away-used", (vacation.year > 0).then(|| vacation.used.as_millis().to_string())),
            ("away-year", (vacation.year > 0).then(|| vacation.year.to_string())),
        ])?;
        let update = sqlx::query("UPDATE players SET preferences = ? WHERE id = ?").bind(json).bind(player.id.0);
        update.execute(self.connection()).await?;
        Ok(())
    }
}
