//! Guesses at what comes next: values for a half-typed option, and who is to speak.

use super::Service;
use super::lookup::game_label;
use crate::chat::{Address, Control, User};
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

fn moves(words: Words, contests: &[Contest], command: &Invocation) -> Vec<Suggestion> {
    let mut suggestions: Vec<Suggestion> = Vec::new();
    for choice in contests.iter().flat_map(|contest| games::choices(words, &contest.game)) {
        let value = match (command.spec.name, choice.command.strip_prefix("drop ")) {
            (Name::Drop, Some(position)) => position.to_owned(),
            (Name::Drop, None) => continue,
            _ => choice.chosen.to_string(),
        };
        if suggestions.iter().all(|earlier| earlier.value != value) {
            suggestions.push(Suggestion {
                label: Text::join([choice.label].into_iter().chain(choice.detail), " · ").plain(),
                value,
            });
        }
    }
    suggestions
}

impl Service {
    /// Values for `option` that fit what has been typed. `command` holds the other options so far.
    pub async fn suggest(
        &self,
        user: &User,
        address: &Address,
        command: &Invocation,
        option: &OptionSpec,
        typed: &str,
    ) -> Vec<Suggestion> {
        if self.suggestions.admit(address.network, &user.id, self.now()).is_err() {
            return Vec::new();
        }
        let mut suggestions = self.every_suggestion(user, address, command, option).await.unwrap_or_else(|error| {
            tracing::error!(%error, "autocomplete failed in the database");
            Vec::new()
        });
        suggestions.retain(|suggestion| matches(suggestion, typed));
        suggestions.truncate(Control::MENU_SIZE);
        suggestions
    }

    async fn every_suggestion(
        &self,
        user: &User,
        address: &Address,
        command: &Invocation,
        option: &OptionSpec,
    ) -> store::Result<Vec<Suggestion>> {
        let words = Words::english();
        if option.kind == OptionKind::Cube {
            let offer = |cube: &'static str| Suggestion {
                label: say!(words, "cube-suggestion", cube = cube).plain(),
                value: cube.to_owned(),
            };
            return Ok(["classic", "shuffled"].map(offer).into());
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
            return Ok(mine.iter().map(offer).collect());
        }
        mine.retain(|contest| {
            let is_meant = command
                .game_id()
                .map_or_else(|| contest.places().any(|place| place.id == here.id), |id| id == contest.id);
            is_meant && contest.phase == Phase::Running && contest.waits_for(me.id)
        });
        Ok(moves(words, &mine, command))
    }

    /// The live game in a place that `command` most likely concerns, for a chat in which one person plays every part.
    pub async fn likely_contest(&self, address: &Address, command: &Invocation) -> store::Result<Option<Contest>> {
        let mut tx = self.store.read().await?;
        let Some(here) = tx.find_place(address).await? else { return Ok(None) };
        if let Some(id) = command.game_id() {
            return Ok(tx.contest(id).await?.filter(|contest| contest.community == here.community));
        }
        let answers_challenge = matches!(command.spec.name, Name::Accept | Name::Decline);
        let live = tx.contests_in(here.id, true, 100).await?;
        Ok(live.into_iter().max_by_key(|contest| {
            ((contest.phase == Phase::Challenge) == answers_challenge, contest.changed_at, contest.id)
        }))
    }
}
