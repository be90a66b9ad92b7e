//! Guesses at what comes next: values for a half-typed option, and who is to speak.

use std::collections::HashSet;

use saisho_rules::{Game, MoveError};

use super::Service;
use super::lookup::game_label;
use crate::chat::{Address, Control, Request, User};
use crate::command::{Invocation, Name, OptionKind, OptionSpec, fold};
use crate::model::{Contest, Phase};
use crate::store;
use crate::text::{Text, Words, games, say};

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
fn moves(words: Words, game: &Game, command: &Invocation, typed: &str) -> Vec<Suggestion> {
    let narrator = games::narrator(words, game);
    let named = match game.read_move(typed) {
        Ok(only) => vec![only],
        Err(MoveError::Ambiguous(candidates)) => candidates,
        Err(_) => Vec::new(),
    };
    let mut legal = game.legal_moves();
    legal.sort_by_cached_key(|chosen| (!named.contains(chosen), chosen.to_string()));
    let suggest = |chosen| {
        let choice = narrator.choice(chosen);
        let value = match command.spec.name {
            Name::Drop => choice.command.strip_prefix("drop ")?.to_owned(),
            _ => chosen.to_string(),
        };
        let suggestion =
            Suggestion { label: Text::join([choice.label].into_iter().chain(choice.detail), " · ").plain(), value };
        (named.contains(&chosen) || matches(&suggestion, typed)).then_some(suggestion)
    };
    legal.into_iter().filter_map(suggest).take(Control::MENU_SIZE).collect()
}

impl Service {
    /// Values for `option` that fit what has been typed. `command` holds the other options so far.
    pub async fn suggest(
        &self,
        request: &Request,
        command: &Invocation,
        option: &OptionSpec,
        typed: &str,
    ) -> Vec<Suggestion> {
        if self.suggestions.admit(request.address.network, &request.user.id, self.now()).is_err() {
            return Vec::new();
        }
        let mut suggestions = self.every_suggestion(request, command, option, typed).await.unwrap_or_else(|error| {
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
        command: &Invocation,
        option: &OptionSpec,
        typed: &str,
    ) -> store::Result<Vec<Suggestion>> {
        let (words, Request { user, address, .. }) = (self.words_for(request).await, request);
        let fits = |suggestion: &Suggestion| matches(suggestion, typed);
        if option.kind == OptionKind::Cube {
            let offer = |cube: &'static str| Suggestion {
                label: say!(words, "cube-suggestion", cube = cube).plain(),
                value: cube.to_owned(),
            };
            return Ok(["classic", "shuffled"].map(offer).into_iter().filter(fits).collect());
        }
        let mut tx = self.store.read().await?;
        let Some(here) = tx.find_place(address).await? else { return Ok(Vec::new()) };
        let Some(me) = tx.find_player(&here, &user.id).await? else { return Ok(Vec::new()) };
        let mut mine = tx.live_contests_of(me.id, here.community).await?;
        if option.kind == OptionKind::GameId {
            let offer = |contest: &Contest| Suggestion {
                label: game_label(words, contest, me.id).plain(),
                value: contest.id.to_string(),
            };
            return Ok(mine.iter().map(offer).filter(fits).collect());
        }
        mine.retain(|contest| {
            let is_meant = command
                .game_id()
                .map_or_else(|| contest.places().any(|place| place.id == here.id), |id| id == contest.id);
            is_meant && contest.phase == Phase::Running && contest.waits_for(me.id)
        });
        let mut games: Vec<Game> = mine.into_iter().map(|contest| contest.game).collect();
        if games.is_empty()
            && let Some(exercise) = tx.exercise(me.id, here.id).await?
        {
            games.push(exercise.state.position.replay()?);
        }
        Ok(games.iter().flat_map(|game| moves(words.for_player(Some(&me)), game, command, typed)).collect())
    }

    /// Whether the user has just been working on an exercise in a place, and no game there has changed since.
    pub async fn is_practising(&self, address: &Address, user: &User) -> store::Result<bool> {
        let mut tx = self.store.read().await?;
        let Some(here) = tx.find_place(address).await? else { return Ok(false) };
        let Some(me) = tx.find_player(&here, &user.id).await? else { return Ok(false) };
        let Some(exercise) = tx.exercise(me.id, here.id).await? else { return Ok(false) };
        let is_latest =
            tx.live_contests_in(here.id, 100).await?.iter().all(|contest| contest.changed_at < exercise.touched_at);
        Ok(is_latest && exercise.is_in_mind(self.now()))
    }

    /// The live game in a place that `command` most likely concerns, for a chat in which one person plays every part.
    pub async fn likely_contest(&self, address: &Address, command: &Invocation) -> store::Result<Option<Contest>> {
        let mut tx = self.store.read().await?;
        let Some(here) = tx.find_place(address).await? else { return Ok(None) };
        if let Some(id) = command.game_id() {
            return Ok(tx.contest(id).await?.filter(|contest| contest.community == here.community));
        }
        let answers_challenge = matches!(command.spec.name, Name::Accept | Name::Decline);
        let live = tx.live_contests_in(here.id, 100).await?;
        Ok(live.into_iter().max_by_key(|contest| {
            (
                (contest.phase == Phase::Challenge || contest.offer.is_some() && answers_challenge)
                    == answers_challenge,
                contest.changed_at,
                contest.id,
            )
        }))
    }
}
