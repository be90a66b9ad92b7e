//! Creating and changing messages, whichever route asks for it.

use serde_json::Value;

use super::Upload;
use crate::message::DefaultMentions;
use crate::refusal::Refusal;
use crate::world::World;
use crate::{Attachment, Message, id_in, items, limits, text};

impl World {
    /// Adds a message to a channel, and returns its id.
    pub(super) fn create_message(
        &mut self,
        channel: u64,
        ephemeral_for: Option<u64>,
        default_mentions: DefaultMentions,
        body: &Value,
        uploads: Vec<Upload>,
    ) -> Result<u64, Refusal> {
        let id = self.new_id();
        let mut message =
            self.rewritten(Message { id, channel, ephemeral_for, ..Message::default() }, body, uploads)?;
        message.notify(body, default_mentions);
        let state = self.existing_channel(channel)?;
        if ephemeral_for.is_none() {
            state.accept_post()?;
        }
        self.add_to_history(&mut message);
        self.messages.insert(id, message);
        Ok(id)
    }

    pub(super) fn edit_message(&mut self, id: u64, body: &Value, mut uploads: Vec<Upload>) -> Result<Value, Refusal> {
        let old = self.message(id)?.clone();
        self.existing_channel(old.channel)?.check_editable()?;
        if let Some(listed) = body["attachments"].as_array() {
            // The list is all that the message ends up with, so even a new file is lost unless it is named.
            uploads.retain(|upload| listed.iter().any(|entry| id_in(&entry["id"]) == Some(upload.index)));
        }
        let mut new = self.rewritten(Message { edits: old.edits + 1, loading: false, ..old }, body, uploads)?;
        if body.get("content").is_some() {
            self.add_to_history(&mut new);
        }
        self.messages.insert(id, new);
        self.message_json(id)
    }

    /// Keeps it without the bytes of its files, which would fill the memory of a long run.
    fn add_to_history(&mut self, message: &mut Message) {
        let files = Vec::from_iter(message.attachments.iter_mut().map(|file| std::mem::take(&mut file.bytes)));
        self.history.push(message.clone());
        message.attachments.iter_mut().zip(files).for_each(|(file, bytes)| file.bytes = bytes);
    }

    pub(super) fn delete_message(&mut self, id: u64) -> Result<Value, Refusal> {
        // Its reader may be pressing it at this very moment, so a request about it that comes too late is no fault.
        if self.message(id)?.ephemeral_for.is_some() {
            self.messages_gone_without_notice.insert(id);
        }
        self.messages.remove(&id);
        Ok(Value::Null)
    }

    /// `message` with the fields that `body` names replaced, and the others kept.
    fn rewritten(&mut self, mut message: Message, body: &Value, uploads: Vec<Upload>) -> Result<Message, Refusal> {
        limits::check_message(body).map_err(Refusal::invalid)?;
        if let Some(content) = body.get("content") {
            message.content = text(content).to_owned();
        }
        if let Some(components) = body.get("components") {
            message.components = items(components).to_vec();
        }
        if let Some(embeds) = body.get("embeds") {
            message.embeds = items(embeds).to_vec();
        }
        message.attachments = self.merge_attachments(message.attachments, &body["attachments"], uploads)?;
        if message.is_empty() {
            return Err(Refusal::new(400, 50006, "Cannot send an empty message"));
        }
        if limits::could_ping_anyone(body) {
            // Discord accepts this, which is what makes it dangerous.
            let content = &message.content;
            self.violations.push(format!("text sent without allowed_mentions limited to named users: {content:?}"));
        }
        Ok(message)
    }

    fn merge_attachments(
        &mut self,
        mut attachments: Vec<Attachment>,
        listed: &Value,
        uploads: Vec<Upload>,
    ) -> Result<Vec<Attachment>, Refusal> {
        let entry_for = |id: u64| items(listed).iter().find(|entry| id_in(&entry["id"]) == Some(id));
        let exists = |id| attachments.iter().any(|old| old.id == id) || uploads.iter().any(|new| new.index == id);
        if let Some(entry) = items(listed).iter().find(|entry| !id_in(&entry["id"]).is_some_and(exists)) {
            return Err(Refusal::invalid(format!("attachment {} is neither uploaded nor in the message", entry["id"])));
        }
        if listed.is_array() {
            attachments.retain(|old| entry_for(old.id).is_some());
        }
        for Upload { index, filename, bytes } in uploads {
            if bytes.len() > limits::FILE_BYTES {
                return Err(Refusal::new(413, 40005, "Request entity too large"));
            }
            let field = |name: &str| Some(entry_for(index)?[name].as_str()?.to_owned());
            let filename = field("filename").unwrap_or(filename);
            attachments.push(Attachment { id: self.new_id(), filename, alt_text: field("description"), bytes });
        }
        if attachments.len() > limits::FILES {
            return Err(Refusal::new(400, 30015, "Maximum number of attachments in a message reached"));
        }
        Ok(attachments)
    }
}
