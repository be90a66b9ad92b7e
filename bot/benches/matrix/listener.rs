//! Waits for the bot's messages by long polls, so that the time of each is exact.

use serde_json::Value;

use crate::harness::Account;

/// One account's syncs.
pub struct Listener<'a> {
    account: &'a Account,
    since: String,
}

impl<'a> Listener<'a> {
    pub async fn new(account: &'a Account) -> Self {
        let since =
            account.call("GET", "sync", Value::Null).await["next_batch"].as_str().unwrap_or_default().to_owned();
        Self { account, since }
    }

    /// Waits for somebody else's message that has `text` in it.
    pub async fn wait_for(&mut self, text: &str) -> Value {
        loop {
            let sync = self.account.call("GET", &format!("sync?timeout=30000&since={}", self.since), Value::Null).await;
            sync["next_batch"].as_str().unwrap_or_default().clone_into(&mut self.since);
            let rooms = sync["rooms"]["join"].as_object().into_iter().flat_map(|rooms| rooms.values());
            let mut events = rooms.filter_map(|room| room["timeline"]["events"].as_array()).flatten();
            let has_text = |event: &&Value| event["content"]["body"].as_str().is_some_and(|body| body.contains(text));
            if let Some(found) = events.find(|event| event["sender"] != self.account.id && has_text(event)) {
                return found.clone();
            }
        }
    }
}
