//! The panel behind a challenge's Options button.

use saisho_rules::GameKind;
use saisho_rules::shogi::Handicap;

use super::panel::{self, choice};
use crate::chat::{Action, Message, Role};
use crate::command::{CubeText, EditChallenge, GameOptions, SideChoice};
use crate::domain::{CubeChoice, HostedGame, Named, TimeLimit};
use crate::games::{self, Descriptor};
use crate::text::{self, Locale, Text, say};

/// The command that opens a challenge's panel.
pub fn unchanged(hosted: &HostedGame) -> EditChallenge {
    let handicap = hosted.game.setup().sfen.as_deref().and_then(Handicap::of_sfen);
    EditChallenge {
        id: Some(hosted.id),
        options: GameOptions { handicap, ..GameOptions::default() },
        side: None,
        save: None,
    }
}

/// A challenge's options as they would be once saved.
pub struct Proposal<'a> {
    /// The changes so far. Each control carries them all, so nothing is stored until they are saved.
    pub changes: &'a EditChallenge,
    pub has_changed: bool,
    pub kind: GameKind,
    pub side: SideChoice,
    pub cube: Option<CubeChoice>,
    pub options: &'a GameOptions,
}

impl Proposal<'_> {
    fn with(&self, label: Text, change: impl FnOnce(&mut EditChallenge)) -> Action {
        let mut changes = self.changes.clone();
        change(&mut changes);
        choice(label, changes)
    }

    fn cube_menu(&self, locale: Locale) -> Option<(Text, Vec<Action>)> {
        let now = say!(locale, "panel-start", start = panel::start_name(locale, self.cube?, self.options.length));
        let starts = panel::starts(locale, self.kind).map(|(name, cube, length)| {
            self.with(name, |it| (it.options.cube, it.options.length) = (Some(CubeText(cube.to_string())), length))
        });
        Some((now, starts.collect()))
    }

    fn handicap_menu(&self, locale: Locale) -> Option<(Text, Vec<Action>)> {
        if !Descriptor::of(self.kind).options.sfen || self.options.sfen.is_some() {
            return None;
        }
        let name = |handicap: Option<Handicap>| {
            handicap.map_or_else(|| say!(locale, "panel-no-handicap"), |it| games::handicap_name(locale, it))
        };
        // White gives the handicap.
        let handicaps = [None].into_iter().chain(Handicap::ALL.iter().copied().map(Some)).map(|handicap| {
            self.with(name(handicap), |it| {
                (it.options.handicap, it.side) = (handicap, handicap.map(|_| SideChoice::White))
            })
        });
        Some((say!(locale, "panel-handicap", handicap = name(self.options.handicap)), handicaps.collect()))
    }

    fn time_menu(&self, locale: Locale) -> (Text, Vec<Action>) {
        let now = text::time_limit(locale, self.options.time.unwrap_or(TimeLimit::NONE));
        let times = panel::times(locale).map(|(name, limit)| self.with(name, |it| it.options.time = Some(limit)));
        (say!(locale, "panel-time", time = now), times.collect())
    }

    fn side_menu(&self, locale: Locale) -> (Text, Vec<Action>) {
        let name = |side: SideChoice| say!(locale, "panel-side", side = side.name());
        (
            name(self.side),
            SideChoice::ALL.iter().map(|&side| self.with(name(side), |it| it.side = Some(side))).collect(),
        )
    }

    pub fn message(&self, locale: Locale) -> Message {
        let id = self.changes.id.unwrap_or_default();
        let has_changed = self.has_changed;
        let may_be_rated = self.options.handicap.is_none() && self.options.sfen.is_none();
        let has_cube = Descriptor::of(self.kind).options.cube;
        let is_rated = self.options.rated != Some(false);
        let is_fogged = self.options.fog == Some(true);
        let menus = self.cube_menu(locale).into_iter().chain(self.handicap_menu(locale));
        let menus: Vec<_> = menus.chain([self.time_menu(locale), self.side_menu(locale)]).collect();

        let mut lines = vec![say!(locale, "options-heading", id = id, game = games::name(locale, self.kind))];
        lines.extend(menus.iter().map(|(now, _)| now.clone()));
        lines.push(say!(locale, "options-rated", on = is_rated && may_be_rated));
        lines.extend(has_cube.then(|| say!(locale, "options-fog", on = is_fogged)));
        lines.extend(has_changed.then(|| say!(locale, "options-unsaved")));

        let save = || self.with(say!(locale, "button-save-options"), |it| it.save = Some(true));
        let buttons = [
            has_changed.then(|| Action { role: Role::Main, ..save() }),
            may_be_rated.then(|| {
                self.with(say!(locale, "button-rated", on = !is_rated), |it| it.options.rated = Some(!is_rated))
            }),
            has_cube.then(|| {
                self.with(say!(locale, "button-fog", on = !is_fogged), |it| it.options.fog = Some(!is_fogged))
            }),
        ];
        let message = Message::private(Text::lines(lines));
        let message = menus.into_iter().fold(message, |message, (now, actions)| message.with_menu(now, actions));
        message.with_buttons(buttons.into_iter().flatten())
    }
}
