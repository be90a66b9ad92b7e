//! A profile, as one card and in words.

use saisho_render::chart::{self, Chart, Content, Name};
use saisho_rules::GameKind;

use super::history::{PastGame, Tally};
use crate::chat::{Message, MessageKind, Picture};
use crate::domain::{CommunityId, HostedGame, Named, Player, Rating, Season};
use crate::features::tournament::model::Tournament;
use crate::features::tournament::view::words::medal;
use crate::games;
use crate::play::view::audience::{opponent_name, player_name, title};
use crate::text::{self, Locale, Text, say};

/// The most seasons won that are named for one kind of game. The rest are counted.
const MOST_TITLES: usize = 6;

pub struct GameRecord {
    pub kind: GameKind,
    pub tally: Tally,
    pub check_wins: u32,
    /// Their rating, and the community that gives it.
    pub rating: Option<(CommunityId, Rating)>,
    /// The highest level of the computer that they have beaten.
    pub level: Option<u8>,
}

pub struct Profile {
    pub player: Player,
    pub against_asker: Tally,
    /// Their latest games, the last first.
    pub past: Vec<PastGame>,
    /// The latest few games that can be seen here.
    pub recent: Vec<HostedGame>,
    /// One for each game that they have played.
    pub records: Vec<GameRecord>,
    /// The game whose ratings are drawn, and the rating before and after each of its latest rated games.
    pub graph: Option<(GameKind, Vec<i64>)>,
    /// The seasons that they won, latest first.
    pub titles: Vec<(GameKind, Season)>,
    /// The latest tournaments that they played in.
    pub tournaments: Vec<Tournament>,
    pub daily_streak: usize,
}

fn in_words(locale: Locale, tally: Tally) -> Text {
    match tally.is_empty() {
        true => say!(locale, "profile-no-games"),
        false => say!(locale, "profile-tally", won = tally.won, lost = tally.lost, drawn = tally.drawn),
    }
}

impl Profile {
    fn counted(&self) -> impl Iterator<Item = &PastGame> {
        self.past.iter().filter(|game| game.counts)
    }

    /// Each large figure that is not 0, with its caption.
    fn highlights(&self, locale: Locale) -> impl Iterator<Item = (usize, Text)> {
        let check_wins = self.records.iter().map(|record| record.check_wins as usize).sum();
        let figures = [("check-wins", check_wins), ("daily", self.daily_streak), ("titles", self.titles.len())];
        let figures = figures.into_iter().filter(|(_, count)| *count > 0);
        figures.map(move |(what, count)| (count, say!(locale, "profile-highlight", what = what, count = count)))
    }

    fn record_in_words(&self, locale: Locale, &GameRecord { kind, tally, rating, level, .. }: &GameRecord) -> Text {
        let tally = in_words(locale, tally);
        let record = say!(locale, "profile-record", game = games::name(locale, kind), tally = tally);
        let rating = rating.map(|(_, it)| say!(locale, "profile-rating", rating = text::rating(locale, it.shown())));
        let level = level.map(|level| say!(locale, "profile-level", level = level));
        let won: Vec<Season> = self.titles.iter().filter(|(of, _)| *of == kind).map(|&(_, season)| season).collect();
        let seasons = Text::join(won.iter().take(MOST_TITLES).map(|&season| text::season(locale, season)), ", ");
        let more = won.len().saturating_sub(MOST_TITLES);
        let titles = (!won.is_empty()).then(|| say!(locale, "profile-champion", seasons = seasons, more = more));
        Text::lines([Text::join([record].into_iter().chain(rating).chain(level), " · "), titles.unwrap_or_default()])
    }

    fn tournament_in_words(&self, locale: Locale, tournament: &Tournament) -> Option<Text> {
        let seed = tournament.seed_of(self.player.id)?;
        let place = tournament.standings().iter().find(|placing| placing.seed == seed)?.place;
        let medal = tournament.podium().iter().any(|placing| placing.seed == seed).then(|| medal(place));
        let name = tournament.title();
        let players = tournament.players.len();
        let line =
            say!(locale, "profile-tournament", name = name, id = tournament.id, place = place, players = players);
        Some(Text::sentences(medal.into_iter().chain([line])))
    }

    fn card(&self, locale: Locale) -> Picture {
        let record = |&GameRecord { kind, tally, rating, level, .. }: &GameRecord| chart::Record {
            game: games::name(locale, kind).plain(),
            rating: rating.map(|(_, it)| text::rating(locale, it.shown()).plain()).unwrap_or_default(),
            results: [tally.won, tally.drawn, tally.lost],
            tally: in_words(locale, tally).plain(),
            level: level.unwrap_or(0),
            level_caption: say!(locale, "profile-levels").plain(),
        };
        let mut card = chart::Profile {
            highlights: self
                .highlights(locale)
                .map(|(figure, caption)| (figure.to_string(), caption.plain()))
                .collect(),
            records: self.records.iter().map(record).collect(),
            ..chart::Profile::default()
        };
        let mut alt = say!(locale, "alt-profile");
        if let Some((kind, history)) = &self.graph {
            card.ratings =
                history.iter().map(|&rating| rating.clamp(i16::MIN.into(), i16::MAX.into()) as i16).collect();
            let [low, high, last] = [card.ratings.iter().min(), card.ratings.iter().max(), card.ratings.last()]
                .map(|rating| i64::from(rating.copied().unwrap_or_default()));
            let game = games::name(locale, *kind);
            let games = history.len().saturating_sub(1);
            card.graph_title = say!(locale, "profile-graph", game = game.clone(), games = games).plain();
            let graph = say!(locale, "alt-ratings", game = game, games = games, low = low, high = high, last = last);
            alt = Text::sentences([alt, graph]);
        }
        let title = Name::new(
            player_name(locale, &self.player).bare(),
            say!(locale, "player-number", number = 1_usize).plain(),
        );
        Picture::chart(
            locale,
            Chart {
                title,
                corner: say!(locale, "profile-title").plain(),
                footnote: String::new(),
                content: Content::Profile(card),
            },
            alt,
        )
    }

    pub fn message(&self, locale: Locale, asker: &Player) -> Message {
        let player = &self.player;
        let highlight =
            |(figure, caption): (usize, Text)| say!(locale, "profile-figure", figure = figure, caption = caption);
        let mut lines = vec![
            say!(locale, "profile-heading", player = player_name(locale, player)),
            Text::join(self.highlights(locale).map(highlight), " · "),
        ];
        lines.extend(self.records.iter().map(|record| self.record_in_words(locale, record)));
        lines.extend(self.tournaments.iter().filter_map(|tournament| self.tournament_in_words(locale, tournament)));
        lines.extend(self.counted().next().map(|latest| {
            let streak = self.counted().take_while(|game| game.result == latest.result).count();
            say!(locale, "profile-streak", verdict = latest.result.name(), count = streak)
        }));
        if !self.against_asker.is_empty() {
            let tally = in_words(locale, self.against_asker);
            lines.push(say!(locale, "profile-against", asker = player_name(locale, asker), tally = tally));
        }
        lines.extend((!self.recent.is_empty()).then(|| say!(locale, "profile-recent")));
        lines.extend(self.recent.iter().filter_map(|hosted| {
            let verdict = self.past.iter().find(|game| game.id == hosted.id)?.result.name();
            let game = title(locale, hosted);
            let opponent = opponent_name(locale, hosted, player.id);
            Some(say!(locale, "profile-game", verdict = verdict, game = game, opponent = opponent, id = hosted.id))
        }));
        Message { kind: MessageKind::Report, ..Message::public(Text::lines(lines)).with_picture(self.card(locale)) }
    }
}
