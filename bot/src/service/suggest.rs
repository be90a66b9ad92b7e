//! Autocomplete: values for an option that is half typed.

use std::collections::HashSet;

use saisho_rules::{Game, MoveError};

use super::Service;
use super::caller::look_up_caller;
use crate::chat::{Control, Request};
use crate::command::{Blank, Command};
use crate::domain::Contest;
use crate::games::Preview;
use crate::text::{Text, Words, fold, say};
use crate::view::audience::{game_label, names_in, title};
use crate::{games, store};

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

/// The legal moves that fit what has been typed: first any that it names in notation, then those told in its words.
fn moves(words: Words, game: &Game, preview: Preview, blank: Blank, typed: &str) -> Vec<Suggestion> {
    let narrator = games::previewing_narrator(words, game, preview);
    let named = match game.read_move(typed) {
        Ok(only) => vec![only],
        Err(MoveError::Ambiguous(candidates)) => candidates,
        Err(_) => Vec::new(),
    };
    let mut legal = game.legal_moves();
    legal.sort_by_cached_key(|chosen| (!named.contains(chosen), chosen.to_string()));
    let suggest = |chosen| {
        let choice = narrator.choice(chosen);
        let value = match (blank, choice.command) {
            (Blank::DropPosition(_), Command::Drop(drop)) => drop.position.0,
            (Blank::DropPosition(_), _) => return None,
            _ => chosen.to_string(),
        };
        let label = Text::join([choice.label].into_iter().chain(choice.detail), " · ").plain();
        let suggestion = Suggestion { label, value };
        (named.contains(&chosen) || matches(&suggestion, typed)).then_some(suggestion)
    };
    legal.into_iter().filter_map(suggest).take(Control::MENU_SIZE).collect()
}

impl Service {
    /// Values for `blank` that fit what has been typed into it.
    pub async fn suggest(&self, request: &Request, blank: Blank, typed: &str) -> Vec<Suggestion> {
        if self.suggestions.admit(request.address.network, &request.user.id, self.now()).is_err() {
            return Vec::new();
        }
        let mut suggestions = self.every_suggestion(request, blank, typed).await.unwrap_or_else(|error| {
            tracing::error!(%error, "autocomplete failed in the database");
            Vec::new()
        });
        let mut seen = HashSet::new();
        suggestions.retain(|suggestion| seen.insert(suggestion.value.clone()));
        suggestions.truncate(Control::MENU_SIZE);
        suggestions
    }

    async fn every_suggestion(&self, request: &Request, blank: Blank, typed: &str) -> store::Result<Vec<Suggestion>> {
        let words = self.words_for(request).await;
        let fits = |suggestion: &Suggestion| matches(suggestion, typed);
        if blank == Blank::Cube {
            let offer = |cube: &'static str| Suggestion {
                label: say!(words, "cube-suggestion", cube = cube).plain(),
                value: cube.to_owned(),
            };
            return Ok(["race", "classic", "shuffled"].map(offer).into_iter().filter(fits).collect());
        }
        let mut tx = self.store.read().await?;
        let (me, here, _) = look_up_caller(&mut tx, request).await?;
        if let Blank::GameToModerate { annulled } = blank {
            if !request.is_admin {
                return Ok(Vec::new());
            }
            let viewer = self.viewer_of(request, me.id, &here);
            let offer = |contest: &Contest| {
                let ([black, white], game) = (names_in(words, contest), title(words, contest));
                let label = say!(words, "thread-title", id = contest.id, game = game, black = black, white = white);
                Suggestion { label: label.plain(), value: contest.id.to_string() }
            };
            return Ok(tx.search_games(&viewer, annulled, fold(typed).trim()).await?.iter().map(offer).collect());
        }
        let mut mine = match request.is_direct {
            true => tx.live_contests_anywhere_of(me.id).await?,
            false => tx.live_contests_of(me.id, here.community).await?,
        };
        let (Blank::Move(named) | Blank::DropPosition(named)) = blank else {
            let offer = |contest: &Contest| Suggestion {
                label: game_label(words, contest, me.id).plain(),
                value: contest.id.to_string(),
            };
            return Ok(mine.iter().map(offer).filter(fits).collect());
        };
        mine.retain(|contest| {
            let is_meant =
                named.map_or_else(|| request.is_direct || contest.is_played_in(here.id), |id| id == contest.id);
            is_meant && contest.is_running() && contest.waits_for(me.id)
        });
        let mut games =
            Vec::from_iter(mine.into_iter().map(|contest| (Preview::in_play(contest.is_race()), contest.game)));
        if games.is_empty()
            && let Some(exercise) = tx.exercise(me.id, here.id).await?
        {
            games.push((Preview::in_exercise(&exercise.task), exercise.game));
        }
        Ok(games
            .iter()
            .flat_map(|(preview, game)| moves(words.for_player(Some(&me)), game, *preview, blank, typed))
            .collect())
    }
}
