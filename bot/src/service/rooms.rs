//! What a network that keeps history, and has no buttons, needs of the service.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::call::{Call, Failure, Result};
use super::{Service, practice};
use crate::chat::{Action, Address, Message, Network};
use crate::command::Invocation;
use crate::model::{Phase, Post};
use crate::store;
use crate::text::{Text, say};

/// How far a homeserver's clock may be behind the bot's.
const CLOCK_SLACK: Duration = Duration::from_secs(5);

impl Service {
    /// A value that an adapter has asked to be kept, such as how far it has read.
    pub async fn bookmark<T: DeserializeOwned>(&self, network: Network, key: &str) -> store::Result<Option<T>> {
        self.store.read().await?.bookmark(network, key).await
    }

    pub async fn set_bookmark(
        &self,
        network: Network,
        key: &str,
        value: &(impl Serialize + Sync),
    ) -> store::Result<()> {
        let mut tx = self.store.write().await?;
        tx.set_bookmark(network, key, value).await?;
        tx.commit().await
    }

    /// Queues a message, unless one has been queued under the same `id`.
    pub async fn post_once(&self, id: &str, address: &Address, message: Message) -> store::Result<()> {
        let mut tx = self.store.write().await?;
        if !tx.claim_request(address.network, id, self.now()).await? {
            return Ok(());
        }
        let place = tx.meet_place(address).await?;
        self.commit_with(tx, vec![Post { place, about: None, message }]).await
    }

    /// The bot has joined a place. One that it knows gets what has waited for it; a new one gets the greeting.
    pub async fn arrived(&self, address: &Address, greeting: Option<Text>) -> store::Result<()> {
        let mut tx = self.store.write().await?;
        let is_new = tx.find_place(address).await?.is_none();
        let place = tx.meet_place(address).await?;
        tx.hasten(place.id).await?;
        tx.unblock(place.id, self.now()).await?;
        tx.set_removed(address.network, &address.community, None).await?;
        let greeting =
            greeting.filter(|_| is_new).map(|text| Post { place, about: None, message: Message::public(text) });
        self.commit_with(tx, Vec::from_iter(greeting)).await
    }

    /// The bot has been put out of a place, so nobody there can move, and their clocks stop.
    pub async fn departed(&self, address: &Address) -> store::Result<()> {
        let mut tx = self.store.write().await?;
        if let Some(place) = tx.find_place(address).await? {
            tx.block(place.id, self.now()).await?;
        }
        tx.commit().await
    }

    /// A room has a new id. Its games, leaderboards and settings go with it.
    pub async fn move_community(&self, old: &Address, new: &Address) -> store::Result<()> {
        let mut tx = self.store.write().await?;
        if let (Some(place), None) = (tx.find_place(old).await?, tx.find_place(new).await?) {
            tx.readdress(&place, new).await?;
        }
        tx.commit().await
    }
}

/// The action that `choose 3` picks: from the last choices numbered in the game that waits for the caller.
pub async fn chosen_action(call: &mut Call<'_>, command: &Invocation) -> Result<Action> {
    let number: usize = command.number("number").unwrap_or(1);
    // A number that was sent twice must not also answer the question that its first copy led to.
    let sent_at = call.request.sent_at;
    let was_sent_before = |made_at| sent_at.is_some_and(|sent_at| sent_at + CLOCK_SLACK < made_at);
    if let Some(exercise) = practice::meant_by(call, command).await? {
        if was_sent_before(exercise.touched_at) {
            return Err(say!(call.words, "number-too-early").into());
        }
        return Ok(exercise
            .state
            .choices
            .into_iter()
            .nth(number - 1)
            .ok_or_else(|| say!(call.words, "no-such-step"))?);
    }
    let mut prompted = Vec::new();
    for contest in call.my_contests_here().await? {
        let is_meant = contest.phase == Phase::Running
            && contest.waits_for(call.me.id)
            && command.game_id().is_none_or(|id| id == contest.id);
        if is_meant && let Some(prompt) = call.tx.prompt(contest.id, call.here.id).await? {
            prompted.push((contest, prompt));
        }
    }
    prompted.sort_by_key(|(_, prompt)| prompt.order);
    // Of two boards either may be meant, but a step that was just asked for leaves no doubt.
    if prompted.last().is_some_and(|(_, prompt)| prompt.is_step) {
        prompted.drain(..prompted.len() - 1);
    }
    let (contests, mut prompts): (Vec<_>, Vec<_>) = prompted.into_iter().unzip();
    call.the_only(command, contests, say!(call.words, "no-such-step"))?;
    let prompt = prompts.pop();
    if prompt.as_ref().is_some_and(|prompt| prompt.is_held_up || was_sent_before(prompt.made_at)) {
        return Err(say!(call.words, "number-too-early").into());
    }
    let action = prompt.and_then(|prompt| prompt.choices.into_iter().nth(number - 1));
    action.ok_or_else(|| Failure::from(say!(call.words, "no-such-step")))
}
