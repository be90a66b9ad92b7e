//! A player's record in a community.

use saisho_rules::GameKind;

use super::{GameResult, PastGame};
use crate::chat::{Message, Picture};
use crate::domain::{HostedGame, Named, Player, Rating, Season};
use crate::features::tournament::model::Tournament;
use crate::features::tournament::view::words::medal;
use crate::games;
use crate::play::view::audience::{opponent_name, player_name, title};
use crate::text::{self, Locale, Text, say};

/// In one game. The rest are counted.
const MOST_TITLES: usize = 6;

pub struct Profile {
    pub player: Player,
    /// Latest first.
    pub past: Vec<PastGame>,
    /// The first few of those in full.
    pub recent: Vec<HostedGame>,
    /// Each game that they have played, with their rating in it.
    pub ratings: Vec<(GameKind, Option<Rating>)>,
    /// The game whose ratings are drawn, and the rating after each rated game of it.
    pub graph: Option<(GameKind, Vec<i64>)>,
    /// The seasons that they won, latest first.
    pub titles: Vec<(GameKind, Season)>,
    /// The latest that they played in.
    pub tournaments: Vec<Tournament>,
}

fn tally<'a>(locale: Locale, games: impl Iterator<Item = &'a PastGame> + Clone) -> Text {
    let count = |result| games.clone().filter(|game| game.result == result).count();
    let [won, lost, drawn] = [GameResult::Won, GameResult::Lost, GameResult::Drawn].map(count);
    say!(locale, "profile-tally", won = won, lost = lost, drawn = drawn)
}

fn graph(locale: Locale, kind: GameKind, after_each_game: &[i64]) -> Picture {
    let history = [&[Rating::default().value()], after_each_game].concat();
    let [low, high, last] =
        [history.iter().min(), history.iter().max(), history.last()].map(|rating| rating.copied().unwrap_or_default());
    let (game, count) = (games::name(locale, kind), after_each_game.len());
    let alt = say!(locale, "alt-ratings", game = game, games = count, low = low, high = high, last = last);
    Picture::ratings(locale, kind, &history, alt)
}

impl Profile {
    pub fn message(&self, locale: Locale, asker: &Player) -> Message {
        let Self { player, past, .. } = self;
        let mut lines = vec![say!(locale, "profile-heading", player = player_name(locale, player))];
        for &(kind, rating) in &self.ratings {
            let tally = tally(locale, past.iter().filter(|game| game.kind == kind));
            let record = say!(locale, "profile-record", game = games::name(locale, kind), tally = tally);
            let rating = rating.map(|rating| say!(locale, "profile-rating", rating = text::rating(locale, &rating)));
            lines.push(Text::join([record].into_iter().chain(rating), " · "));
            let won: Vec<Season> =
                self.titles.iter().filter(|(of, _)| *of == kind).map(|&(_, season)| season).collect();
            let seasons = Text::join(won.iter().take(MOST_TITLES).map(|&season| text::season(locale, season)), ", ");
            let more = won.len().saturating_sub(MOST_TITLES);
            lines.extend((!won.is_empty()).then(|| say!(locale, "profile-champion", seasons = seasons, more = more)));
        }
        lines.extend(self.tournaments.iter().filter_map(|tournament| {
            let seed = tournament.seed_of(player.id)?;
            let place = tournament.standings().iter().find(|placing| placing.seed == seed)?.place;
            let medal = tournament.podium().iter().any(|placing| placing.seed == seed).then(|| medal(place));
            let (name, players) = (Text::quote(&tournament.name), tournament.players.len());
            let line =
                say!(locale, "profile-tournament", name = name, id = tournament.id, place = place, players = players);
            Some(Text::sentences(medal.into_iter().chain([line])))
        }));
        lines.extend(past.first().map(|latest| {
            let streak = past.iter().take_while(|game| game.result == latest.result).count();
            say!(locale, "profile-streak", verdict = latest.result.name(), count = streak)
        }));
        if player.id != asker.id {
            let tally = tally(locale, past.iter().filter(|game| game.opponent == asker.id));
            lines.push(say!(locale, "profile-against", asker = player_name(locale, asker), tally = tally));
        }
        lines.extend((!self.recent.is_empty()).then(|| say!(locale, "profile-recent")));
        lines.extend(self.recent.iter().filter_map(|hosted| {
            let result = past.iter().find(|game| game.id == hosted.id)?.result;
            let (game, opponent) = (title(locale, hosted), opponent_name(locale, hosted, player.id));
            Some(say!(
                locale,
                "profile-game",
                verdict = result.name(),
                game = game,
                opponent = opponent,
                id = hosted.id
            ))
        }));
        let picture = self.graph.as_ref().map(|(kind, history)| graph(locale, *kind, history));
        Message { picture, ..Message::public(Text::lines(lines)) }
    }
}
