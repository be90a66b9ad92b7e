//! A box to type in. Discord calls it a modal.

use serde_json::json;

use super::action_id::write_action_id;
use super::interaction::ComponentData;
use super::rest::Body;
use crate::chat::{Gesture, Request, TextBox};

/// Discord's codes for a type of answer, two types of component and two styles.
const MODAL: u8 = 9;
const LABEL: u8 = 18;
const TEXT_INPUT: u8 = 4;
const ONE_LINE: u8 = 1;
const MANY_LINES: u8 = 2;

/// The box takes the id of the button that opened it, so it too is valid for one position only.
pub fn open(text_box: &TextBox, request: &Request) -> Option<Body> {
    let (Gesture::Pressed { revision }, Ok(command)) = (request.gesture, &request.input) else { return None };
    // serenity can build only the deprecated layout, which has the field in an action row.
    let field = json!({
        "type": TEXT_INPUT,
        "custom_id": "text",
        "style": if text_box.has_many_lines { MANY_LINES } else { ONE_LINE },
        "placeholder": text_box.example.plain(),
        "max_length": text_box.longest,
        "required": true,
    });
    let modal = json!({
        "custom_id": write_action_id(revision, &command.to_string()),
        "title": text_box.title.plain(),
        "components": [{"type": LABEL, "label": text_box.label.plain(), "component": field}],
    });
    Some(Body::new(&json!({"type": MODAL, "data": modal}), None))
}

/// The text, if the interaction sends a box.
pub fn typed(data: &ComponentData) -> Option<&str> {
    data.components[0]["component"]["value"].as_str()
}
