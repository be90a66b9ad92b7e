//! A ladder, as one player sees it.

use saisho_render::chart::{Chart, Content, Name, Rung};
use saisho_rules::GameKind;

use super::model::{Ladder, MOST_LADDER_CHALLENGES, OutOfReach};
use crate::chat::{Action, Message, Picture, Role};
use crate::command::{LadderChallenge, LadderJoin, LadderShow};
use crate::domain::Player;
use crate::games;
use crate::play::Context;
use crate::play::view::audience::{in_picture, short_name};
use crate::play::view::page::Page;
use crate::text::{Locale, Text, say};

const RUNGS_ON_A_PAGE: usize = 15;
/// The most challenges offered on a network without buttons, where each is spelled out as a command.
const MOST_TYPED_CHALLENGES: usize = 3;

fn join_button(locale: Locale, kind: GameKind) -> Action {
    Action::new(Role::Main, say!(locale, "button-join-ladder"), LadderJoin { game: Some(kind) })
}

/// The page `asked` for, or else the reader's own, with buttons to challenge the nearest players in reach.
pub fn message(ctx: &Context<'_>, ladder: &Ladder, asked: Option<usize>, remark: Text) -> Message {
    let locale = ctx.locale;
    let kind = ladder.kind;
    let own_place = ladder.place_of(ctx.me.id);
    let own_page = own_place.map(|place| place.div_ceil(RUNGS_ON_A_PAGE));
    let page = Page::new(asked.or(own_page), ladder.players.len(), RUNGS_ON_A_PAGE);
    let shown: Vec<(usize, &Player)> = (page.skipped() + 1..).zip(page.slice(&ladder.players)).collect();
    let is_in_reach = |player: &Player| ladder.check_reach(ctx.me.id, player.id, ctx.now).is_ok();
    let note = |player: &Player| {
        let games = ladder.running().filter(|game| [game.challenger, game.defender].contains(&player.id)).count();
        let state = if player.id == ctx.me.id { Some("own") } else { is_in_reach(player).then_some("in-reach") };
        let state = state.map(|state| say!(locale, "ladder-note", state = state));
        Text::join((games > 0).then(|| say!(locale, "ladder-playing", games = games)).into_iter().chain(state), " · ")
    };
    let line = |&(place, player): &(usize, &Player)| {
        let line = say!(locale, "ladder-line", place = place, player = short_name(locale, player));
        Text::join([line, note(player)], " · ")
    };
    let rung = |&(place, player): &(usize, &Player)| Rung {
        place,
        name: in_picture(locale, player, place),
        note: note(player).plain(),
        is_own: player.id == ctx.me.id,
        is_in_reach: is_in_reach(player),
    };

    let candidates =
        if asked.is_some() { page.slice(&ladder.players) } else { &ladder.players[..own_place.unwrap_or(0)] };
    let most = if ctx.capabilities().buttons { RUNGS_ON_A_PAGE } else { MOST_TYPED_CHALLENGES };
    let challenges = candidates.iter().rev().filter(|player| is_in_reach(player)).take(most).map(|player| {
        let label = say!(locale, "button-ladder-challenge", player = short_name(locale, player));
        Action::new(Role::Main, label, LadderChallenge { opponent: None, game: Some(kind), member: Some(player.id) })
    });

    let game = games::name(locale, kind);
    let heading = say!(locale, "ladder-heading", game = game.clone(), count = ladder.players.len());
    let how = say!(locale, "ladder-how", place = own_place.unwrap_or(0));
    let text = Text::lines([remark, heading, Text::lines(shown.iter().map(line)), page.footer(locale), how]);
    let title = Name::new(say!(locale, "ladder-title").plain(), "");
    let content = Content::Ladder(shown.iter().map(rung).collect());
    let chart = Chart { title, corner: game.plain(), footnote: String::new(), content };
    let picture = (!shown.is_empty()).then(|| Picture::chart(locale, chart, say!(locale, "alt-ladder")));
    let others = own_place.is_none().then(|| join_button(locale, kind));
    Message { picture, ..Message::private(text) }
        .naming(candidates)
        .with_buttons(challenges)
        .with_buttons(others.into_iter().chain(page.buttons(locale, |page| LadderShow { game: Some(kind), page })))
}

pub fn refusal(locale: Locale, kind: GameKind, why: OutOfReach, player: Text) -> Message {
    let game = games::name(locale, kind);
    Message::private(match why {
        OutOfReach::ChallengerNotOnIt => {
            return Message::private(say!(locale, "ladder-not-on-it", game = game))
                .with_buttons([join_button(locale, kind)]);
        }
        OutOfReach::DefenderNotOnIt => say!(locale, "ladder-other-not-on-it", player = player, game = game),
        OutOfReach::NotAbove => say!(locale, "ladder-not-above"),
        OutOfReach::AlreadyPlaying(id) => say!(locale, "ladder-already-playing", player = player, id = id),
        OutOfReach::TooManyOut => say!(locale, "ladder-too-many-out", most = MOST_LADDER_CHALLENGES),
        OutOfReach::TooManyIn => say!(locale, "ladder-too-many-in", player = player, most = MOST_LADDER_CHALLENGES),
        OutOfReach::Until(until) => say!(locale, "ladder-too-soon", player = player, until = Text::time(until)),
    })
}
