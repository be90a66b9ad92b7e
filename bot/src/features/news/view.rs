//! The lines of the news, and the daily post. None of them pings.

use saisho_rules::{Game, GameKind, Outcome, Side};

use crate::chat::{Action, Capabilities, CardStyle, Message, Role};
use crate::command;
use crate::domain::{CommunityId, Event, Grade, HostedGame, Named, Place, Player, Season};
use crate::features::daily;
use crate::features::leaderboard::standings::Standing;
use crate::features::tournament::model::Tournament;
use crate::features::tournament::view::words::{link, name_of, round_begins};
use crate::games::{self, Descriptor};
use crate::play::view::audience::{names_in, short_name, title};
use crate::play::view::picture::Scene;
use crate::play::view::{buttons, links};
use crate::text::{self, Locale, Text, say};

/// The most names in one line. The rest are counted.
const MOST_NAMES: usize = 12;

fn link_to_game(hosted: &HostedGame, community: CommunityId) -> Text {
    let seat = hosted.seats.iter().find(|seat| seat.place.community == community);
    Text(Vec::from_iter(seat.and_then(links::to_seat)))
}

fn with_link(line: Text, link: Text) -> Text {
    Text::join([line, link], "")
}

fn some_of(locale: Locale, names: impl ExactSizeIterator<Item = Text>) -> Text {
    let more = names.len().saturating_sub(MOST_NAMES);
    say!(locale, "names-and-more", names = Text::join(names.take(MOST_NAMES), ", "), more = more)
}

fn score(locale: Locale, kind: GameKind, standing: &Standing) -> Text {
    let by = Descriptor::of(kind).main_ranking();
    say!(locale, "score", by = by.name(), count = standing.points)
}

/// A game's result, with a link to its board in the reader's `community`.
pub fn result(locale: Locale, hosted: &HostedGame, community: CommunityId) -> Text {
    let outcome = hosted.game.outcome();
    let mut names = names_in(locale, hosted);
    let winner = outcome.and_then(Outcome::winner);
    names.rotate_left(winner.map_or(0, Side::index));
    let [one, other] = names;
    let reason = outcome.and_then(Outcome::reason).map_or("", |reason| reason.name());
    let result = match winner {
        Some(_) => say!(locale, "news-win", winner = one, loser = other, reason = reason),
        None => say!(locale, "news-draw", black = one, white = other),
    };
    let event = hosted.event.as_ref().map(|event| match event {
        Event::Tournament { name, .. } => Text::quote(name),
        Event::Ladder => say!(locale, "ladder-title"),
    });
    let parts = [result, title(locale, hosted), event.unwrap_or_default(), say!(locale, "button-game", id = hosted.id)];
    with_link(Text::join(parts, " · "), link_to_game(hosted, community))
}

pub fn new_leader(locale: Locale, hosted: &HostedGame, leader: &Player, standing: &Standing, season: Season) -> Text {
    let player = short_name(locale, leader);
    let game = games::name(locale, hosted.game.kind());
    let season = text::season(locale, season);
    let score = score(locale, hosted.game.kind(), standing);
    let line = say!(locale, "news-leader", player = player, game = game, season = season, score = score);
    with_link(line, link_to_game(hosted, hosted.community))
}

pub fn round(locale: Locale, tournament: &Tournament, round: u32) -> Text {
    with_link(round_begins(locale, tournament, round), link(tournament))
}

pub fn tournament_won(locale: Locale, tournament: &Tournament) -> Text {
    let winners = tournament.podium().into_iter().filter(|placing| placing.place == 1);
    let names: Vec<Text> = winners.map(|placing| name_of(locale, tournament, placing.seed)).collect();
    let count = names.len();
    let winners = some_of(locale, names.into_iter());
    let line = say!(locale, "news-tournament-won", name = tournament.title(), count = count, winners = winners);
    with_link(line, link(tournament))
}

/// There are several `players` if they are tied.
pub fn champions(locale: Locale, kind: GameKind, season: Season, players: &[Player], best: &Standing) -> Text {
    let game = games::name(locale, kind);
    let season = text::season(locale, season);
    let names = some_of(locale, players.iter().map(|player| Text::name(&player.user)));
    let score = score(locale, kind, best);
    say!(locale, "news-champions", game = game, season = season, count = players.len(), names = names, score = score)
}

/// Today's race, with yesterday's `winners` and their lead, and the community's `streak`.
pub fn daily_race(locale: Locale, today: i64, winners: Option<(Vec<Player>, i32)>, streak: usize) -> Text {
    let yesterday = winners.map(|(players, lead)| {
        let names = some_of(locale, players.iter().map(|player| Text::name(&player.user)));
        say!(
            locale,
            "daily-winners",
            names = names,
            count = players.len(),
            lead = daily::view::lead(locale, Some(lead))
        )
    });
    let streak = (streak > 1).then(|| say!(locale, "daily-streak-here", days = streak));
    let lines = [Some(daily::view::heading(locale, today)), yesterday, streak, Some(say!(locale, "daily-pitch"))];
    Text::lines(lines.into_iter().flatten())
}

pub fn daily_puzzle(
    place: &Place,
    game: &Game,
    moves_to_mate: u16,
    grade: Grade,
    solvers: &[Player],
    race: Text,
) -> Message {
    let locale = Locale::new(place.language);
    let kind = game.kind();
    let heading = say!(locale, "puzzle-heading", daily = true, game = games::name(locale, kind), grade = grade.name());
    let task = say!(locale, "puzzle-task", side = games::side_name(locale, game.turn()), count = moves_to_mate);
    let names = some_of(locale, solvers.iter().map(|player| Text::name(&player.user)));
    let yesterday = (!solvers.is_empty()).then(|| say!(locale, "news-solvers", names = names));
    let label = say!(locale, "button-solve", private = Capabilities::at(place).private_replies);
    Message::public(Text::join([Text::lines([heading, task, yesterday.unwrap_or_default()]), race], "\n\n"))
        .with_picture(Scene::new(game, game.turn(), None).with_cards(CardStyle::Faces).picture(locale))
        .with_buttons([
            Action::new(Role::Main, label, command::Puzzle { game: Some(kind), grade: None }),
            buttons::daily(locale),
        ])
}
