//! The box in which a move is typed. Discord calls it a modal.

use serde_json::{Value, json};
use serenity::all::{CreateActionRow, CreateInputText, CreateInteractionResponse, CreateModal, InputTextStyle};

use super::action_id::write_action_id;
use super::rest::Body;
use crate::chat::{Gesture, Request};
use crate::text::{Locale, say};

/// Discord's codes for two types of interaction and one type of component.
const PRESS: u8 = 3;
const SUBMISSION: u8 = 5;
const BUTTON: u8 = 2;
const LONGEST_MOVE: u16 = 40;

/// The box takes the id of the button that opened it, so it too is valid for one position only.
pub fn open(locale: Locale, request: &Request) -> Option<Body> {
    let (Gesture::Pressed { revision }, Ok(command)) = (request.gesture, &request.input) else { return None };
    let field = CreateInputText::new(InputTextStyle::Short, say!(locale, "type-move-label").plain(), "move")
        .placeholder(say!(locale, "type-move-examples").plain())
        .max_length(LONGEST_MOVE)
        .required(true);
    let modal =
        CreateModal::new(write_action_id(revision, &command.to_string()), say!(locale, "button-type-move").plain());
    Some(Body::new(&CreateInteractionResponse::Modal(modal.components(vec![CreateActionRow::InputText(field)])), None))
}

/// If the interaction submits a box, returns the text, and rewrites the interaction as a press of the box's button.
pub fn take_typed(interaction: &mut Value) -> Option<String> {
    if interaction["type"] != SUBMISSION {
        return None;
    }
    let typed = interaction.pointer("/data/components/0/components/0/value")?.as_str()?.to_owned();
    interaction["type"] = json!(PRESS);
    interaction["data"] = json!({"custom_id": interaction["data"]["custom_id"], "component_type": BUTTON});
    Some(typed)
}
