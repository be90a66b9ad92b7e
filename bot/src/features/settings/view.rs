//! A player's settings, and a community's.

use saisho_rules::cube::Cube;

use crate::chat::{Action, Capabilities, Message, Role};
use crate::domain::{
    CommunitySettings, CubeChoice, Length, Named, Notices, Organisers, Pieces, Place, PlayerSettings, Switch, Timestamp,
};
use crate::play::view::notices::allowed_channels;
use crate::text::{self, Locale, Text, say};
use crate::{command, games};

/// One setting's line, and a button for each of its other values. `set` puts a value into the command.
fn setting<T: Named>(
    locale: Locale,
    key: &str,
    current: T,
    set: fn(&mut command::Settings) -> &mut Option<T>,
) -> (Text, Vec<Action>) {
    let buttons = T::ALL.iter().filter(|value| **value != current).map(|&value| {
        let mut change = command::Settings::default();
        *set(&mut change) = Some(value);
        Action::new(Role::Other, say!(locale, &format!("{key}.button"), value = value.name()), change)
    });
    (say!(locale, key, value = current.name()), buttons.collect())
}

pub fn of_player(locale: Locale, settings: &PlayerSettings, has_changed: bool) -> Message {
    let switch = |is_on| if is_on { Switch::On } else { Switch::Off };
    let (lines, buttons): (Vec<_>, Vec<_>) = [
        setting(locale, "setting-pieces", settings.pieces.unwrap_or(Pieces::Kanji), |change| &mut change.pieces),
        setting(locale, "setting-notation", settings.notation_in(locale.language), |change| &mut change.notation),
        setting(locale, "setting-pings", switch(settings.wants_pings()), |change| &mut change.pings),
        setting(locale, "setting-notices", settings.notices.unwrap_or(Notices::Channel), |change| &mut change.notices),
        setting(locale, "setting-challenges", switch(settings.takes_challenges()), |change| &mut change.challenges),
        setting(locale, "setting-automove", switch(settings.wants_automove()), |change| &mut change.automove),
    ]
    .into_iter()
    .unzip();
    Message::private(Text::lines([say!(locale, "settings-heading", changed = has_changed), Text::lines(lines)]))
        .with_buttons(buttons.into_iter().flatten())
}

/// Where the bot posts unasked.
pub struct Bulletins {
    pub news: Option<Place>,
    /// With its next time.
    pub puzzle: Option<(Place, Timestamp)>,
}

fn club(locale: Locale, settings: &CommunitySettings, bulletins: &Bulletins) -> Text {
    let name = |place: &Place| match Capabilities::at(place).channels {
        true => Text::channel(&place.address.channel),
        false => say!(locale, "admin-here"),
    };
    Text::lines([
        say!(locale, "admin-tournaments", who = settings.tournaments.unwrap_or(Organisers::Anyone).name()),
        bulletins
            .news
            .as_ref()
            .map_or_else(|| say!(locale, "admin-no-news"), |place| say!(locale, "admin-news", place = name(place))),
        match &bulletins.puzzle {
            Some((place, next)) => say!(locale, "admin-puzzle", place = name(place), next = Text::time(*next)),
            None => say!(locale, "admin-no-puzzle"),
        },
    ])
}

pub fn of_community(
    locale: Locale,
    settings: &CommunitySettings,
    has_changed: bool,
    network: Capabilities,
    bulletins: &Bulletins,
    bans: Text,
) -> Message {
    let named = |choice: &'static str| say!(locale, "admin-cube", cube = choice);
    let cube = match settings.cube.unwrap_or(CubeChoice::Fixed(Cube::CLASSIC)) {
        CubeChoice::Shuffled => named("shuffled"),
        CubeChoice::Race => named("race"),
        CubeChoice::Fixed(cube) if cube == Cube::CLASSIC => named("classic"),
        CubeChoice::Fixed(cube) => say!(locale, "cube-with-code", cube = named("custom"), code = cube.to_string()),
    };
    let defaults = say!(
        locale,
        "admin-defaults",
        changed = has_changed,
        game = games::name(locale, settings.game.unwrap_or(games::USUAL_GAME)),
        cube = cube,
        length = settings.length.unwrap_or(Length::Classic).name().to_owned(),
        time = text::time_limit(locale, settings.time_limit()),
    );
    let language = say!(locale, "admin-language", language = settings.language.unwrap_or_default().name());
    let places = network.channels.then(|| {
        let (count, channels) = (settings.channels.len(), allowed_channels(settings));
        say!(locale, "admin-places", count = count, channels = channels, threads = settings.wants_threads())
    });
    Message::private(Text::lines([
        defaults,
        language,
        places.unwrap_or_default(),
        club(locale, settings, bulletins),
        bans,
        say!(locale, "admin-how"),
    ]))
}
