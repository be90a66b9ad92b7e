//! Autocomplete: values for an option that is half typed.

use std::collections::HashSet;

use saisho_rules::{Game, MoveError};

use super::caller::look_up_caller;
use crate::chat::{Control, Request};
use crate::command::{Command, FocusedOption};
use crate::db;
use crate::domain::{HostedGame, Timestamp, Zone};
use crate::features::exercise;
use crate::features::moderation::annulment;
use crate::features::tournament::schedule;
use crate::games::{self, Mode, Preview};
use crate::play::Service;
use crate::play::view::audience::{game_label, names_in, title};
use crate::text::{Locale, Text, fold, say};

/// A value for an option, and the words in which it is offered.
pub struct Suggestion {
    pub label: String,
    pub value: String,
}

/// Whether each word of `typed` is somewhere in the suggestion.
fn matches(suggestion: &Suggestion, typed: &str) -> bool {
    let text = fold(&format!("{} {}", suggestion.label, suggestion.value)).to_lowercase();
    fold(typed).to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// The legal moves that fit what has been typed: first those that it names in notation, then those whose label matches.
fn moves(locale: Locale, game: &Game, preview: Preview, focused: FocusedOption, typed: &str) -> Vec<Suggestion> {
    let narrator = games::previewing_narrator(locale, game, preview);
    let named = match game.read_move(typed) {
        Ok(only) => vec![only],
        Err(MoveError::Ambiguous(candidates)) => candidates,
        Err(_) => Vec::new(),
    };
    let mut legal = game.legal_moves();
    legal.sort_by_cached_key(|chosen| (!named.contains(chosen), chosen.to_string()));
    let suggest = |chosen| {
        let choice = narrator.choice(chosen);
        let value = match (focused, choice.command) {
            (FocusedOption::DropPosition(_), Command::Drop(drop)) => drop.position.0,
            (FocusedOption::DropPosition(_), _) => return None,
            _ => chosen.to_string(),
        };
        let label = Text::join([choice.label].into_iter().chain(choice.detail), " · ").plain();
        let suggestion = Suggestion { label, value };
        (named.contains(&chosen) || matches(&suggestion, typed)).then_some(suggestion)
    };
    legal.into_iter().filter_map(suggest).take(Control::MENU_SIZE).collect()
}

/// What has been typed as a start time, under a label that says how it is read. With nothing typed, some examples.
fn start_times(locale: Locale, typed: &str, now: Timestamp, zone: &Zone) -> Vec<Suggestion> {
    let offer = |value: &str| Suggestion {
        label: schedule::reading(locale, value, now, zone).plain(),
        value: value.to_owned(),
    };
    let example =
        |value: &str| Suggestion { label: format!("{value} → {}", offer(value).label), value: value.to_owned() };
    match typed.trim() {
        "" => say!(locale, "start-examples").plain().split(", ").map(example).collect(),
        typed => vec![offer(typed)],
    }
}

/// The zones that the text may mean, and then those with it in their name. Each has the time there now.
fn zones(typed: &str, now: Timestamp) -> Vec<Suggestion> {
    let offer = |zone: Zone| {
        let label = format!("{} · {}", zone.to_string().replace('_', " "), zone.local(now).strftime("%R"));
        Suggestion { label, value: zone.to_string() }
    };
    let by_name = Zone::all().map(offer).filter(|suggestion| matches(suggestion, typed));
    Zone::meanings(&fold(typed)).into_iter().map(offer).chain(by_name).collect()
}

impl Service {
    /// Values for `focused` that fit what has been typed into it.
    pub async fn suggest(&self, request: &Request, focused: FocusedOption, typed: &str) -> Vec<Suggestion> {
        if self.suggestions.admit(request.network(), &request.author.user.id, self.now()).is_err() {
            return Vec::new();
        }
        let mut suggestions = self.every_suggestion(request, focused, typed).await.unwrap_or_else(|error| {
            tracing::error!(%error, "autocomplete failed in the database");
            Vec::new()
        });
        let mut seen = HashSet::new();
        suggestions.retain(|suggestion| seen.insert(suggestion.value.clone()));
        suggestions.truncate(Control::MENU_SIZE);
        suggestions
    }

    async fn every_suggestion(
        &self,
        request: &Request,
        focused: FocusedOption,
        typed: &str,
    ) -> db::Result<Vec<Suggestion>> {
        let locale = self.locale_for(request).await;
        let fits = |suggestion: &Suggestion| matches(suggestion, typed);
        if focused == FocusedOption::Cube {
            let offer = |cube: &'static str| Suggestion {
                label: say!(locale, "cube-suggestion", cube = cube).plain(),
                value: cube.to_owned(),
            };
            return Ok(["race", "classic", "shuffled"].map(offer).into_iter().filter(fits).collect());
        }
        if focused == FocusedOption::Zone {
            return Ok(zones(typed, self.now()));
        } else if focused == FocusedOption::Start {
            return Ok(start_times(
                locale,
                typed,
                self.now(),
                &self.settings_at(&request.origin.address).await.timezone,
            ));
        }
        let mut tx = self.store.read().await?;
        let (me, here, _) = look_up_caller(&mut tx, request).await?;
        if let FocusedOption::GameToModerate { annulled } = focused {
            if !request.author.is_admin {
                return Ok(Vec::new());
            }
            let viewer = self.viewer_of(request, me.id, &here);
            let offer = |hosted: &HostedGame| {
                let [black, white] = names_in(locale, hosted);
                let game = title(locale, hosted);
                let label = say!(locale, "thread-title", id = hosted.id, game = game, black = black, white = white);
                Suggestion { label: label.plain(), value: hosted.id.to_string() }
            };
            return Ok(annulment::search(&mut tx, &viewer, annulled, fold(typed).trim())
                .await?
                .iter()
                .map(offer)
                .collect());
        }
        let mut mine = tx.live_games_of(me.id, Some(here.community).filter(|_| !request.origin.is_direct)).await?;
        let (FocusedOption::Move(named) | FocusedOption::DropPosition(named)) = focused else {
            let offer = |hosted: &HostedGame| Suggestion {
                label: game_label(locale, hosted, me.id).plain(),
                value: hosted.id.to_string(),
            };
            return Ok(mine.iter().map(offer).filter(fits).collect());
        };
        mine.retain(|hosted| {
            let is_meant =
                named.map_or_else(|| request.origin.is_direct || hosted.is_played_in(here.id), |id| id == hosted.id);
            is_meant && hosted.is_running() && hosted.waits_for(me.id)
        });
        let mut games = Vec::from_iter(mine.into_iter().map(|hosted| (Mode::of(&hosted).preview(), hosted.game)));
        if games.is_empty()
            && let Some(exercise) = exercise::find(&mut tx, &me, &here, request.origin.is_direct).await?
        {
            games.push((exercise.preview(), exercise.game));
        }
        Ok(games
            .iter()
            .flat_map(|(preview, game)| moves(locale.for_player(Some(&me)), game, *preview, focused, typed))
            .collect())
    }
}
