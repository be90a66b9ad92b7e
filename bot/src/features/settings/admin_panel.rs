//! What `/admin` shows: the community's settings, with menus and buttons that change them.

use saisho_rules::GameKind;
use saisho_rules::cube::Cube;

use crate::chat::{Action, Capabilities, Message};
use crate::command::{Admin, ChannelChange, CubeText};
use crate::domain::{
    CommunitySettings, CubeChoice, DailyHour, Language, Length, Named, Organisers, Place, Switch, Timestamp, Zone,
};
use crate::games;
use crate::play::Context;
use crate::play::view::notices::allowed_channels;
use crate::play::view::panel::{self, choice};
use crate::text::{self, Locale, Text, say};

/// Where the bot posts on a schedule.
pub struct ScheduledPosts {
    pub news: Option<Place>,
    /// The daily post's place, and when it is next made.
    pub puzzle: Option<(Place, Timestamp)>,
}

fn events_and_posts(locale: Locale, settings: &CommunitySettings, scheduled: &ScheduledPosts) -> Text {
    let name = |place: &Place| match Capabilities::at(place).channels {
        true => Text::channel(&place.address.channel),
        false => say!(locale, "admin-here"),
    };
    Text::lines([
        say!(
            locale,
            "admin-timezone",
            zone = settings.timezone.to_string(),
            usual = settings.timezone == Zone::default()
        ),
        say!(locale, "admin-tournaments", who = settings.tournaments.unwrap_or(Organisers::Anyone).name()),
        match &scheduled.news {
            Some(place) => say!(locale, "admin-news", place = name(place)),
            None => say!(locale, "admin-no-news"),
        },
        match &scheduled.puzzle {
            Some((place, next)) => say!(locale, "admin-puzzle", place = name(place), next = Text::time(*next)),
            None => say!(locale, "admin-no-puzzle"),
        },
    ])
}

fn game(settings: &CommunitySettings) -> GameKind {
    settings.game.unwrap_or(games::DEFAULT_GAME)
}

fn cube(settings: &CommunitySettings) -> CubeChoice {
    settings.cube.unwrap_or(CubeChoice::Fixed(Cube::CLASSIC))
}

fn with_menus(locale: Locale, settings: &CommunitySettings, message: Message) -> Message {
    let kinds = GameKind::ALL
        .iter()
        .map(|&kind| choice(games::name(locale, kind), Admin { game: Some(kind), ..Admin::default() }));
    let starts = panel::starts(locale, games::DEFAULT_GAME).map(|(name, cube, length)| {
        choice(name, Admin { cube: Some(CubeText(cube.to_string())), length, ..Admin::default() })
    });
    let times = panel::times(locale).map(|(name, limit)| choice(name, Admin { time: Some(limit), ..Admin::default() }));
    let hour_name =
        |DailyHour(hour)| say!(locale, "panel-daily-post", on = Option::is_some(&hour), hour = hour.unwrap_or(0));
    let hours = [None].into_iter().chain((0..24).map(Some)).map(DailyHour);
    let hours = hours.map(|hour| choice(hour_name(hour), Admin { puzzle: Some(hour), ..Admin::default() }));
    let start = panel::start_name(locale, cube(settings), settings.length.or(Some(Length::Classic)));
    message
        .with_menu(say!(locale, "panel-game", game = games::name(locale, game(settings))), kinds)
        .with_menu(say!(locale, "panel-start", start = start), starts)
        .with_menu(say!(locale, "panel-time", time = text::time_limit(locale, settings.time_limit())), times)
        .with_menu(hour_name(settings.puzzle), hours)
}

/// A button for each setting that has two values, which gives it the other.
fn switches(locale: Locale, settings: &CommunitySettings, capabilities: Capabilities) -> impl Iterator<Item = Action> {
    let language = Language::ALL.iter().copied().find(|other| *other != settings.language.unwrap_or_default());
    let organisers =
        if settings.tournaments == Some(Organisers::Admins) { Organisers::Anyone } else { Organisers::Admins };
    let threads = if settings.wants_threads() { Switch::Off } else { Switch::On };
    let channels = if settings.channels.is_empty() { ChannelChange::Add } else { ChannelChange::All };
    let news = settings.news.is_none();
    let button =
        |key: &str, value: &'static str, change| choice(say!(locale, &format!("{key}.button"), value = value), change);
    [
        language.map(|other| button("admin-language", other.name(), Admin { language, ..Admin::default() })),
        Some(button("admin-news", if news { "on" } else { "off" }, Admin { news: Some(news), ..Admin::default() })),
        Some(button(
            "admin-tournaments",
            organisers.name(),
            Admin { tournaments: Some(organisers), ..Admin::default() },
        )),
        capabilities
            .threads
            .then(|| button("admin-places", threads.name(), Admin { threads: Some(threads), ..Admin::default() })),
        capabilities
            .channels
            .then(|| button("admin-places", channels.name(), Admin { channels: Some(channels), ..Admin::default() })),
    ]
    .into_iter()
    .flatten()
}

pub fn message(ctx: &Context<'_>, settings: &CommunitySettings, scheduled: &ScheduledPosts, bans: Text) -> Message {
    // Not `ctx.locale`, since the command may have just changed the community's language.
    let locale = Locale::new(ctx.request.author.language.unwrap_or(ctx.here.language));
    let capabilities = ctx.capabilities();
    let defaults = say!(
        locale,
        "admin-defaults",
        changed = *settings != ctx.community,
        game = games::name(locale, game(settings)),
        cube = panel::cube_name(locale, cube(settings)),
        length = settings.length.unwrap_or(Length::Classic).name().to_owned(),
        time = text::time_limit(locale, settings.time_limit()),
    );
    let language = say!(locale, "admin-language", language = settings.language.unwrap_or_default().name());
    let places = capabilities.channels.then(|| {
        let count = settings.channels.len();
        let channels = allowed_channels(settings);
        say!(locale, "admin-places", count = count, channels = channels, threads = settings.wants_threads())
    });
    let room_threads = || say!(locale, "admin-room-threads", threads = settings.threads.map_or("unset", Named::name));
    let places = places.or_else(|| capabilities.threads.then(room_threads));
    let events = events_and_posts(locale, settings, scheduled);
    let lines = [defaults, language, places.unwrap_or_default(), events, bans, say!(locale, "admin-how")];
    let message = Message::private(Text::lines(lines));
    // Spelled out, the menus would be forty commands.
    let message = if capabilities.forms { with_menus(locale, settings, message) } else { message };
    message.with_buttons(switches(locale, settings, capabilities))
}
