//! The lines of the news, and the daily puzzle. None of them pings.

use saisho_rules::{Game, GameKind, Outcome, Side};

use super::words::{link, name_of, round_name, short_name};
use crate::chat::{Action, Capabilities, CardStyle, Message, Role};
use crate::command;
use crate::domain::{CommunityId, Event, Grade, HostedGame, Named, Place, Player, Season, Standing, Tournament};
use crate::games::{self, Descriptor};
use crate::text::{self, Locale, Text, say};
use crate::view::audience::{names_in, title};
use crate::view::links;
use crate::view::picture::Scene;

/// In one line. The rest are counted.
pub const MOST_NAMES: usize = 12;

fn link_to_game(hosted: &HostedGame, community: CommunityId) -> Text {
    let seat = hosted.seats.iter().find(|seat| seat.place.community == community);
    Text(Vec::from_iter(seat.and_then(links::to_seat)))
}

fn with_link(line: Text, link: Text) -> Text {
    Text::join([line, link], "")
}

fn some_of(locale: Locale, names: &[String], count: usize) -> Text {
    let listed = Text::join(names.iter().take(MOST_NAMES).map(|name| Text::quote(name)), ", ");
    say!(locale, "names-and-more", names = listed, more = count.saturating_sub(MOST_NAMES))
}

fn score(locale: Locale, kind: GameKind, standing: &Standing) -> Text {
    let by = Descriptor::of(kind).main_ranking();
    say!(locale, "score", by = by.name(), count = standing.points(by))
}

/// `community` is the reader's.
pub fn result(locale: Locale, hosted: &HostedGame, community: CommunityId) -> Text {
    let (outcome, mut names) = (hosted.game.outcome(), names_in(locale, hosted));
    let winner = outcome.and_then(Outcome::winner);
    names.rotate_left(winner.map_or(0, Side::index));
    let ([one, other], reason) = (names, outcome.and_then(Outcome::reason).map_or("", |reason| reason.name()));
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
    let (kind, season) = (hosted.game.kind(), text::season(locale, season));
    let (player, game) = (short_name(locale, leader), games::name(locale, kind));
    let line = say!(
        locale,
        "news-leader",
        player = player,
        game = game,
        season = season,
        score = score(locale, kind, standing)
    );
    with_link(line, link_to_game(hosted, hosted.community))
}

pub fn round(locale: Locale, tournament: &Tournament, round: u32) -> Text {
    let line = say!(
        locale,
        "round-begins",
        name = Text::quote(&tournament.name),
        round = round_name(locale, tournament, round)
    );
    with_link(line, link(tournament))
}

pub fn tournament_won(locale: Locale, tournament: &Tournament) -> Text {
    let winners = tournament.podium().into_iter().filter(|placing| placing.place == 1);
    let names: Vec<String> = winners.map(|placing| name_of(locale, tournament, placing.seed).bare()).collect();
    let (name, count) = (Text::quote(&tournament.name), names.len());
    with_link(
        say!(locale, "news-tournament-won", name = name, count = count, winners = some_of(locale, &names, count)),
        link(tournament),
    )
}

/// `names` are the first few of `count` who are level.
pub fn champions(
    locale: Locale,
    kind: GameKind,
    season: Season,
    (names, count): (&[String], usize),
    best: &Standing,
) -> Text {
    let (game, season, names) =
        (games::name(locale, kind), text::season(locale, season), some_of(locale, names, count));
    say!(
        locale,
        "news-champions",
        game = game,
        season = season,
        count = count,
        names = names,
        score = score(locale, kind, best)
    )
}

pub fn daily_puzzle(place: &Place, game: &Game, moves_to_mate: u16, grade: Grade, solvers: &[String]) -> Message {
    let (locale, kind) = (Locale::new(place.language), game.kind());
    let heading = say!(locale, "puzzle-heading", daily = true, game = games::name(locale, kind), grade = grade.name());
    let task = say!(locale, "puzzle-task", side = games::side_name(locale, game.turn()), count = moves_to_mate);
    let yesterday =
        (!solvers.is_empty()).then(|| say!(locale, "news-solvers", names = some_of(locale, solvers, solvers.len())));
    let label = say!(locale, "button-solve", private = Capabilities::at(place).private_replies);
    Message::public(Text::lines([heading, task, yesterday.unwrap_or_default()]))
        .with_picture(Scene::new(game, game.turn(), None).with_cards(CardStyle::Faces).picture(locale))
        .with_buttons([Action::new(Role::Main, label, command::Puzzle { game: Some(kind), grade: None })])
}
