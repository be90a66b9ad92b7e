//! Autocomplete.

use serenity::all::{AutocompleteChoice, CreateAutocompleteResponse, CreateInteractionResponse};

use super::bodies::LONGEST_FIELD;
use super::incoming::CommandLine;
use super::rest::Body;
use crate::chat::Request;
use crate::command::{Draft, FocusedOption};
use crate::play::Service;
use crate::text::clip;

pub async fn choices(service: &Service, request: &Request, typing: &CommandLine) -> Option<Vec<AutocompleteChoice>> {
    let (focused, typed) = typing.focused.as_ref()?;
    let mut draft = Draft::new(&typing.word).ok()?;
    for (name, value) in &typing.values {
        // Ignore invalid options in a half-typed command, and use the valid ones.
        let _ = draft.option(name).and_then(|option| draft.set(option, value));
    }
    let option = draft.focused(draft.option(focused).ok()?)?;
    let mut suggestions = service.suggest(request, option, typed).await;
    suggestions.retain(|suggestion| suggestion.value.encode_utf16().count() <= LONGEST_FIELD);
    let choices = suggestions.into_iter().map(|suggestion| {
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

pub fn response(choices: Vec<AutocompleteChoice>) -> Body {
    Body::new(&CreateInteractionResponse::Autocomplete(CreateAutocompleteResponse::new().set_choices(choices)), None)
}
