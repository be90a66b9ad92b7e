//! The lines of the news, and the daily puzzle. None of them pings.

use saisho_rules::{Game, GameKind, Outcome, Side};

use super::words::{link, name_of, round_name, short_name};
use crate::chat::{Action, Capabilities, CardStyle, Message, Role};
use crate::command;
use crate::domain::{CommunityId, Contest, Event, Grade, Named, Place, Player, Season, Standing, Tournament};
use crate::games::{self, Descriptor};
use crate::text::{self, Text, Words, say};
use crate::view::audience::{names_in, title};
use crate::view::links;
use crate::view::picture::Scene;

/// In one line. The rest are counted.
pub const MOST_NAMES: usize = 12;

fn link_to_game(contest: &Contest, community: CommunityId) -> Text {
    let seat = contest.seats.iter().find(|seat| seat.place.community == community);
    Text(Vec::from_iter(seat.and_then(links::to_seat)))
}

fn with_link(line: Text, link: Text) -> Text {
    Text::join([line, link], "")
}

fn some_of(words: Words, names: &[String], count: usize) -> Text {
    let listed = Text::join(names.iter().take(MOST_NAMES).map(|name| Text::quote(name)), ", ");
    say!(words, "names-and-more", names = listed, more = count.saturating_sub(MOST_NAMES))
}

fn score(words: Words, kind: GameKind, standing: &Standing) -> Text {
    let by = Descriptor::of(kind).main_ranking();
    say!(words, "score", by = by.name(), count = standing.points(by))
}

/// `community` is the reader's.
pub fn result(words: Words, contest: &Contest, community: CommunityId) -> Text {
    let (outcome, mut names) = (contest.game.outcome(), names_in(words, contest));
    let winner = outcome.and_then(Outcome::winner);
    names.rotate_left(winner.map_or(0, Side::index));
    let ([one, other], reason) = (names, outcome.and_then(Outcome::reason).map_or("", |reason| reason.name()));
    let result = match winner {
        Some(_) => say!(words, "news-win", winner = one, loser = other, reason = reason),
        None => say!(words, "news-draw", black = one, white = other),
    };
    let event = contest.event.as_ref().map(|event| match event {
        Event::Tournament { name, .. } => Text::quote(name),
        Event::Ladder => say!(words, "ladder-title"),
    });
    let parts = [result, title(words, contest), event.unwrap_or_default(), say!(words, "button-game", id = contest.id)];
    with_link(Text::join(parts, " · "), link_to_game(contest, community))
}

pub fn new_leader(words: Words, contest: &Contest, leader: &Player, standing: &Standing, season: Season) -> Text {
    let (kind, season) = (contest.game.kind(), text::season(words, season));
    let (player, game) = (short_name(words, leader), games::name(words, kind));
    let line =
        say!(words, "news-leader", player = player, game = game, season = season, score = score(words, kind, standing));
    with_link(line, link_to_game(contest, contest.community))
}

pub fn round(words: Words, tournament: &Tournament, round: u32) -> Text {
    let line =
        say!(words, "round-begins", name = Text::quote(&tournament.name), round = round_name(words, tournament, round));
    with_link(line, link(tournament))
}

pub fn tournament_won(words: Words, tournament: &Tournament) -> Text {
    let winners = tournament.podium().into_iter().filter(|placing| placing.place == 1);
    let names: Vec<String> = winners.map(|placing| name_of(words, tournament, placing.seed).bare()).collect();
    let (name, count) = (Text::quote(&tournament.name), names.len());
    with_link(
        say!(words, "news-tournament-won", name = name, count = count, winners = some_of(words, &names, count)),
        link(tournament),
    )
}

/// `names` are the first few of `count` who are level.
pub fn champions(
    words: Words,
    kind: GameKind,
    season: Season,
    (names, count): (&[String], usize),
    best: &Standing,
) -> Text {
    let (game, season, names) = (games::name(words, kind), text::season(words, season), some_of(words, names, count));
    say!(
        words,
        "news-champions",
        game = game,
        season = season,
        count = count,
        names = names,
        score = score(words, kind, best)
    )
}

pub fn daily_puzzle(place: &Place, game: &Game, moves_to_mate: u16, grade: Grade, solvers: &[String]) -> Message {
    let (words, kind) = (Words::new(place.language), game.kind());
    let heading = say!(words, "puzzle-heading", daily = true, game = games::name(words, kind), grade = grade.name());
    let task = say!(words, "puzzle-task", side = games::side_name(words, game.turn()), count = moves_to_mate);
    let yesterday =
        (!solvers.is_empty()).then(|| say!(words, "news-solvers", names = some_of(words, solvers, solvers.len())));
    let label = say!(words, "button-solve", private = Capabilities::at(place).private_replies);
    Message::public(Text::lines([heading, task, yesterday.unwrap_or_default()]))
        .with_picture(Scene::new(game, game.turn(), None).with_cards(CardStyle::Faces).picture(words))
        .with_buttons([Action::new(Role::Main, label, command::Puzzle { game: Some(kind), grade: None })])
}
