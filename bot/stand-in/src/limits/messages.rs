//! Limits on a message's text, embeds, files and mentions.

use serde_json::{Value, json};

use super::{FILES, Verdict, characters, components, length, list, require};
use crate::message::has_flag;
use crate::{id_in, items, text};

const COMPONENTS_V2: u64 = 1 << 15;

pub(crate) fn check_message(body: &Value) -> Verdict {
    require(body.is_object(), "the message is not an object")?;
    require(!has_flag(body, COMPONENTS_V2), "the stand-in knows only the classic layout of components")?;
    length(body, "content", 0..=2000)?;
    if !body["nonce"].is_number() {
        length(body, "nonce", 0..=25)?;
    }
    for attachment in list(body, "attachments", 0..=FILES)? {
        length(attachment, "filename", 0..=1024)?;
        length(attachment, "description", 0..=1024)?;
    }
    check_allowed_mentions(&body["allowed_mentions"])?;
    check_embeds(list(body, "embeds", 0..=10)?)?;
    components::check_rows(list(body, "components", 0..=5)?)
}

/// Whether a mention that a user slipped into this text would take effect.
pub(crate) fn could_ping_anyone(body: &Value) -> bool {
    let allowed = &body["allowed_mentions"];
    !text(&body["content"]).is_empty() && (allowed.is_null() || !items(&allowed["parse"]).is_empty())
}

fn check_allowed_mentions(allowed: &Value) -> Verdict {
    let parse = list(allowed, "parse", 0..=3)?;
    require(parse.iter().all(|kind| matches!(text(kind), "users" | "roles" | "everyone")), "unknown kind in parse")?;
    for kind in ["users", "roles"] {
        let named = list(allowed, kind, 0..=100)?;
        require(named.iter().all(|id| id_in(id).is_some()), format!("{kind} holds something that is no id"))?;
        let repeats = named.iter().enumerate().any(|(index, id)| named[..index].contains(id));
        require(!repeats, format!("{kind} names somebody twice"))?;
        require(named.is_empty() || !parse.contains(&json!(kind)), format!("{kind} are both parsed and named"))?;
    }
    Ok(())
}

fn check_embeds(embeds: &[Value]) -> Verdict {
    let mut texts = Vec::new();
    for embed in embeds {
        texts.extend([
            (embed, "title", 256),
            (embed, "description", 4096),
            (&embed["footer"], "text", 2048),
            (&embed["author"], "name", 256),
        ]);
        for field in list(embed, "fields", 0..=25)? {
            texts.extend([(field, "name", 256), (field, "value", 1024)]);
        }
    }
    texts.iter().try_for_each(|&(object, field, most)| length(object, field, 0..=most))?;
    let total: usize = texts.iter().map(|&(object, field, _)| characters(&object[field])).sum();
    require(total <= 6000, format!("embeds have {total} characters between them, over 6000"))
}
