//! Lists of games: the reader's own, and other people's to join or watch.

use crate::chat::{Action, Message, Role};
use crate::domain::{CommunityId, HostedGame, Phase, PlayerId, Timestamp};
use crate::play::Context;
use crate::play::view::audience::{name_of, names_in, opponent_name, title};
use crate::play::view::page::Page;
use crate::play::view::{buttons, clocks, links};
use crate::text::{self, Locale, Text, say};
use crate::{command, games};

/// With their links, more would exceed Discord's 2000 characters.
pub const GAMES_ON_A_PAGE: usize = 5;

fn own_line(locale: Locale, reader: PlayerId, hosted: &HostedGame) -> Text {
    let state = match (hosted.phase(), hosted.waits_for(reader)) {
        _ if hosted.asks(reader) => "my-answer",
        (Phase::Offered, _) => "their-answer",
        (_, true) => "my-move",
        (_, false) => "their-move",
    };
    let summary = say!(
        locale,
        "games-line",
        id = hosted.id,
        game = title(locale, hosted),
        opponent = opponent_name(locale, hosted, reader),
        state = state,
        progress = games::narrator(locale, &hosted.game).progress(),
    );
    let deadline = hosted.alarms().deadline.filter(|_| state == "my-move");
    let due = deadline.map(|at| clocks::due(locale, &hosted.seat(hosted.game.turn()).place, at));
    let due = due.map(|deadline| say!(locale, "games-due", deadline = deadline));
    let mut line = Text::join([summary].into_iter().chain(due), " · ");
    let seat = hosted.side_of(reader).map(|side| hosted.seat(side));
    line.0.extend(seat.and_then(links::to_seat));
    line
}

fn needs(reader: PlayerId, hosted: &HostedGame) -> bool {
    hosted.waits_for(reader) || hosted.asks(reader)
}

/// Sorts games that wait for the reader first, then by the nearest deadline, and then by the longest wait.
pub fn sort(games: &mut [HostedGame], reader: PlayerId) {
    games.sort_by_key(|hosted| {
        (!needs(reader, hosted), hosted.alarms().deadline.unwrap_or(Timestamp(i64::MAX)), hosted.changed_at)
    });
}

/// A page of the reader's own `games`, which have been through [`sort`].
pub fn own_games(
    locale: Locale,
    heading: Text,
    reader: PlayerId,
    games: &[HostedGame],
    page: Option<usize>,
) -> Message {
    let page = Page::new(page, games.len(), GAMES_ON_A_PAGE);
    let shown = page.slice(games);
    let lines = shown.iter().map(|hosted| own_line(locale, reader, hosted));
    let boards = shown.iter().map(|hosted| {
        let role = if needs(reader, hosted) { Role::Main } else { Role::Other };
        buttons::look_at(role, say!(locale, "button-game", id = hosted.id), hosted)
    });
    Message::private(Text::lines([heading, Text::lines(lines), page.footer(locale)]))
        .with_buttons(boards)
        .with_buttons(page.buttons(locale, |page| command::Games { page, player: None }))
}

fn line(locale: Locale, hosted: &HostedGame, community: CommunityId) -> Text {
    let id = hosted.id;
    let game = title(locale, hosted);
    let mut line = if hosted.is_running() {
        let [black, white] = names_in(locale, hosted);
        let progress = games::narrator(locale, &hosted.game).progress();
        say!(locale, "lobby-game", id = id, game = game, black = black, white = white, progress = progress)
    } else {
        let player = name_of(locale, hosted, hosted.challenger);
        let time = text::time_limit(locale, hosted.limit);
        say!(locale, "lobby-challenge", id = id, game = game, player = player, time = time, rated = hosted.is_rated())
    };
    let seat = hosted.seats.iter().find(|seat| seat.place.community == community);
    line.0.extend(seat.and_then(links::to_seat));
    line
}

fn button(locale: Locale, hosted: &HostedGame, reader: PlayerId) -> Action {
    let id = hosted.id;
    match (hosted.is_running(), hosted.side_of(reader)) {
        (false, None) => {
            let accept = command::Accept { id: Some(id), offer: None };
            Action { revision: hosted.mark(), ..Action::new(Role::Main, say!(locale, "button-take", id = id), accept) }
        }
        (true, None) => buttons::look_at(Role::Other, say!(locale, "button-watch", id = id), hosted),
        (_, Some(_)) => buttons::look_at(Role::Other, say!(locale, "button-game", id = id), hosted),
    }
}

/// A page of games to join or watch.
pub fn other_games(ctx: &Context<'_>, heading: Text, shown: &[HostedGame], footer: Text) -> Message {
    let lines = Text::lines(shown.iter().map(|hosted| line(ctx.locale, hosted, ctx.here.community)));
    let buttons = shown.iter().map(|hosted| button(ctx.locale, hosted, ctx.me.id));
    Message::private(Text::lines([heading, lines, footer])).with_buttons(buttons)
}
