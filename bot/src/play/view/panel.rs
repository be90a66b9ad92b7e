//! The parts of a panel of settings, which `/settings`, `/admin` and a challenge's Options share.

use saisho_rules::GameKind;
use saisho_rules::cube::Cube;

use crate::chat::{Action, Role};
use crate::command::Command;
use crate::domain::{CubeChoice, Length, TimeLimit};
use crate::games::Descriptor;
use crate::text::{self, Locale, Text, say};

pub fn choice(label: Text, command: impl Into<Command>) -> Action {
    Action::new(Role::Other, label, command)
}

/// The time limits that a menu offers, each with its name. Any other can be typed.
pub fn times(locale: Locale) -> impl Iterator<Item = (Text, TimeLimit)> {
    let limits = ["1m", "10m+30s", "1h", "12h", "1d", "3d", "7d", "none"].into_iter().filter_map(TimeLimit::read);
    limits.map(move |limit| (text::time_limit(locale, limit), limit))
}

/// The cubes and lengths that a menu offers for a game, each with its name.
pub fn starts(locale: Locale, kind: GameKind) -> impl Iterator<Item = (Text, CubeChoice, Option<Length>)> {
    const CLASSIC: CubeChoice = CubeChoice::Fixed(Cube::CLASSIC);
    let starts: &[_] = match Descriptor::of(kind) {
        game if game.has_races() => &[
            (CubeChoice::Race, Some(Length::Short)),
            (CubeChoice::Shuffled, Some(Length::Short)),
            (CubeChoice::Shuffled, Some(Length::Medium)),
            (CubeChoice::Shuffled, Some(Length::Classic)),
            (CLASSIC, Some(Length::Classic)),
        ],
        game if game.options.cube => &[(CLASSIC, None), (CubeChoice::Shuffled, None)],
        _ => &[],
    };
    starts.iter().map(move |&(cube, length)| (start_name(locale, cube, length), cube, length))
}

pub fn cube_name(locale: Locale, cube: CubeChoice) -> Text {
    let named = |choice: &'static str| say!(locale, "admin-cube", cube = choice);
    match cube {
        CubeChoice::Shuffled => named("shuffled"),
        CubeChoice::Race => named("race"),
        CubeChoice::Fixed(cube) if cube == Cube::CLASSIC => named("classic"),
        CubeChoice::Fixed(cube) => say!(locale, "cube-with-code", cube = named("custom"), code = cube.to_string()),
    }
}

/// "shuffled cube, 50 moves".
pub fn start_name(locale: Locale, cube: CubeChoice, length: Option<Length>) -> Text {
    match length.filter(|_| cube != CubeChoice::Race) {
        Some(length) => say!(locale, "panel-cube-and-length", cube = cube_name(locale, cube), length = length.moves()),
        None => cube_name(locale, cube),
    }
}
