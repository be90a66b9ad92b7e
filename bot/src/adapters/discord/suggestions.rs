//! Autocomplete.

use serenity::all::{AutocompleteChoice, CommandData, CreateAutocompleteResponse, CreateInteractionResponse};

use super::bodies::LONGEST_FIELD;
use super::incoming::word_and_values;
use super::rest::Body;
use crate::chat::Request;
use crate::command::{Draft, FocusedOption};
use crate::play::Service;
use crate::text::clip;

async fn choices(service: &Service, request: &Request, typing: &CommandData) -> Option<Vec<AutocompleteChoice>> {
    let focused = typing.autocomplete()?;
    let (word, values) = word_and_values(typing);
    let mut draft = Draft::new(&word).ok()?;
    for (name, value) in values {
        // Ignore invalid options in a half-typed command, and use the valid ones.
        let _ = draft.option(&name).and_then(|option| draft.set(option, &value));
    }
    let option = draft.focused(draft.option(focused.name).ok()?)?;
    let choices = service.suggest(request, option, focused.value).await.into_iter().map(|suggestion| {
        let label = clip(&suggestion.label, LONGEST_FIELD);
        match suggestion.value.parse::<i64>() {
            Ok(number) if matches!(option, FocusedOption::GameId | FocusedOption::GameToModerate { .. }) => {
                AutocompleteChoice::new(label, number)
            }
            _ => AutocompleteChoice::new(label, suggestion.value),
        }
    });
    Some(choices.collect())
}

pub async fn response(service: &Service, request: &Request, typing: &CommandData) -> Body {
    let choices = choices(service, request, typing).await.unwrap_or_default();
    Body::new(&CreateInteractionResponse::Autocomplete(CreateAutocompleteResponse::new().set_choices(choices)), None)
}
