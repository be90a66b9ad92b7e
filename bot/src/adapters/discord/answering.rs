//! Answers interactions. Discord wants the first answer within three seconds, so a file follows in an edit.

use std::time::Duration;

use serde_json::Value;
use serenity::all::InteractionType;
use serenity::http::LightMethod;
use tokio::time::{Instant, timeout, timeout_at};

use super::budget::Priority;
use super::edit_order::{Edit, Version};
use super::filling_in::Shown;
use super::incoming::{self, Incoming, Pressed};
use super::interaction::Envelope;
use super::move_pads::Pad;
use super::rest::{Body, RestError};
use super::tokens::Token;
use super::{Discord, bodies, suggestions, text_box};
use crate::app::Reply;
use crate::chat::{Action, Message, MessageKind, Picture, Role};
use crate::command::{Command, Pick};
use crate::domain::{GameId, Network};
use crate::metrics::METRICS;
use crate::outbox::{Claim, Transport};
use crate::text::{Locale, Text, say};

/// How long a command waits for its turn before it is told "busy".
const WAIT_IN_QUEUE: Duration = Duration::from_secs(1);
/// How long a first answer waits for an earlier edit of the pressed message to end.
const WAIT_FOR_EARLIER_EDIT: Duration = Duration::from_millis(400);

enum FirstAnswer {
    Sent,
    OnlyAcknowledged,
}

impl Discord {
    /// `is_outsider` says that the interaction comes from a server that the bot is not in.
    pub async fn answer(&self, envelope: Envelope, payload: Value, is_outsider: bool) {
        let error = match incoming::read(&envelope, payload, is_outsider) {
            Ok(Some(incoming)) => return self.answer_readable(&incoming).await,
            Ok(None) => return,
            Err(error) => error,
        };
        tracing::warn!(%error, "Discord sent an interaction that cannot be read");
        if envelope.kind == InteractionType::Autocomplete {
            let _ = self.callback(&envelope.token(), suggestions::response(Vec::new()), false).await;
        } else {
            self.refuse(&envelope.token(), say!(Locale::new(envelope.language().unwrap_or_default()), "apology")).await;
        }
    }

    async fn answer_readable(&self, incoming: &Incoming) {
        let Incoming { request, token, .. } = incoming;
        if let Some(typing) = &incoming.typing {
            let choices = timeout_at(token.stop_waiting_at(), suggestions::choices(&self.service, request, typing));
            let choices = choices.await.ok().flatten().unwrap_or_default();
            let _ = self.callback(token, suggestions::response(choices), false).await;
            return;
        }
        self.rights.note_withheld(incoming.channel, incoming.withheld);
        let Some(_permit) = self.in_progress.take(&request.origin.address.community) else {
            return self.say_busy(incoming).await;
        };
        if request.input.as_ref().is_ok_and(Command::is_slow) {
            return self.answer_slowly(incoming).await;
        }
        let Ok(turn) = timeout(WAIT_IN_QUEUE, self.command_queue.turn(&request.owner())).await else {
            return self.say_busy(incoming).await;
        };
        // Run the command before answering, since the first answer decides whether the reply is private.
        let reply = self.service.handle_by(request, Some(token.stop_waiting_at())).await;
        drop(turn);
        let Some(reply) = reply else { return };
        if let Some(text_box) = reply.message.text_box.as_ref().and_then(|asked| text_box::open(asked, request)) {
            let _ = self.callback(token, text_box, false).await;
        } else {
            self.reply(incoming, reply).await;
        }
    }

    /// Answers a slow command: defers privately, runs the command, and edits the result in.
    async fn answer_slowly(&self, incoming: &Incoming) {
        let token = &incoming.token;
        let mut request = incoming.request.clone();
        // A step on a study board edits the board instead of posting a new one.
        let study = incoming.private_source().filter(|_| matches!(request.input, Ok(Command::StudyStep(_))));
        let version = Version::Answer(token.interaction_id);
        let edit = study.and_then(|study| self.announce_edit(study, version));
        let first = study.map_or_else(|| bodies::deferral(true), |study| bodies::pressed_and_waiting(&study.rows));
        if self.first_answer(token, first, edit.as_ref()).await.is_err() {
            return;
        }
        if let Some(file) = &incoming.attached {
            request.attachment = Some(self.fetcher.fetch(&file.url, file.size).await);
        }
        let Some(Reply { message, is_refusal, .. }) = self.service.handle(&request).await else { return };
        let Some(study) = study.filter(|_| is_refusal) else {
            let file = bodies::upload(&message, &request.owner()).await;
            self.fill_in(token, (&message, file), version, edit).await;
            return;
        };
        let send = async |method, route, body| {
            if let Err(error) = self.rest.call(method, route, Some(body), Priority::AWAITED).await {
                tracing::warn!(%error, "cannot refuse a step on a study board");
            }
        };
        send(LightMethod::Post, token.follow_ups(), bodies::follow_up(&message, None)).await;
        if let Some(edit) = edit
            && let Some(_turn) = edit.turn().await
        {
            send(LightMethod::Patch, token.message(None), bodies::usable_again(&study.rows)).await;
        }
    }

    /// Confirms a move made from a private message. If the player has a move pad, that message becomes the pad.
    async fn confirm_move(&self, incoming: &Incoming, game: Option<GameId>, board: &Message) {
        let Incoming { request, token, .. } = incoming;
        let locale = self.service.locale_for(request).await;
        let source = incoming.private_source();
        let is_running = board.kind != MessageKind::FinalBoard;
        let pad = game.filter(|&game| is_running && self.pads.has(game, &request.author.user.id)).zip(source);
        let choose_move = pad.map(|(game, _)| {
            Action::new(Role::Other, say!(locale, "button-choose-move"), Pick { id: Some(game), ..Pick::default() })
        });
        let next_game = board.actions().filter(|action| matches!(action.command.command(), Ok(Command::NextGame(_))));
        let resting = pad.map(|_| say!(locale, "move-pad-resting")).unwrap_or_default();
        let text = Text::sentences([say!(locale, "move-played"), resting]);
        let played = Message::private(text).with_buttons(choose_move.into_iter().chain(next_game.cloned()));
        let shown = self.show(incoming, &played, source.is_some(), None).await;
        if let Some((game, source)) = pad.filter(|_| shown.is_some()) {
            let message = Some(source.id.clone());
            self.keep_pad(game, Pad { message, token: token.clone(), request: request.clone(), is_idle: true }).await;
        }
    }

    async fn reply(&self, incoming: &Incoming, Reply { mut message, claim, is_refusal }: Reply) {
        if message.kind == MessageKind::Report && !incoming.may_embed {
            message.kind = MessageKind::Plain;
        }
        let Incoming { request, token, channel, .. } = incoming;
        let private_source = incoming.private_source();
        let game = claim.as_ref().and_then(Claim::game);
        if message.replaces().is_some_and(|id| request.pressed.as_ref().is_none_or(|pressed| pressed.id != id)) {
            // The move came from a private menu, so the courier changes the public board.
            drop(claim);
            return self.confirm_move(incoming, game, &message).await;
        }
        // Each private step replaces the last, except that a reply with no picture must not replace a picture.
        let is_next_step = message.is_private()
            && private_source.is_some_and(|source| message.picture.is_some() || !source.has_picture);
        let wants_id = claim.as_ref().is_some_and(Claim::wants_id);
        let shown = self.show(incoming, &message, message.replaces().is_some() || is_next_step, claim.as_ref()).await;
        if let (Ok(Command::Pick(Pick { id: Some(game), .. })), Some(Shown(id)), false) =
            (&request.input, &shown, is_refusal)
        {
            let message = id.clone().or_else(|| private_source.map(|source| source.id.clone()));
            self.keep_pad(*game, Pad { message, token: token.clone(), request: request.clone(), is_idle: false }).await;
        }
        let Some(claim) = claim else { return };
        let Some(Shown(new_id)) = shown else {
            // The reply may have arrived after all. Make the courier use the bot's token, whose posts are deduplicated.
            return game.into_iter().for_each(|game| self.tokens.forget_game(game, *channel));
        };
        let shown_as = message.replaces().map(str::to_owned).or(new_id);
        game.into_iter().for_each(|game| self.tokens.keep_for_game(game, *channel, token));
        shown_as.iter().filter(|_| wants_id).for_each(|id| self.tokens.keep_for_message(id, token, false));
        let queued = claim.queued.id;
        if let Some(outdated) = self.service.confirm(claim, shown_as, self.may_post_in(*channel)).await {
            self.retire(&request.origin.address, &outdated, queued).await;
        }
        if let Some(game) = game {
            self.pads.note_board(game, &message);
            if request.input.as_ref().is_ok_and(|command| command.move_input().is_some()) {
                self.close_pad(game, &request.author.user.id).await;
            }
        }
        // A later interaction may have found a permission missing meanwhile. Its own user is the one to be told.
        if !request.origin.is_guest && !incoming.withheld.is_empty() {
            self.report_missing_permissions(incoming).await;
        }
    }

    async fn show(
        &self,
        incoming: &Incoming,
        message: &Message,
        in_place: bool,
        claim: Option<&Claim>,
    ) -> Option<Shown> {
        let Incoming { token, request, .. } = incoming;
        let owner = request.owner();
        let version = claim.map_or(Version::Answer(token.interaction_id), |claim| Version::Stored(claim.queued.id));
        let pressed = incoming.pressed.as_ref().filter(|_| in_place);
        let edit = pressed.and_then(|pressed| self.announce_edit(pressed, version));
        let is_slow = message.picture.as_ref().is_some_and(Picture::is_slow);
        // An edit needs the bot's permission to attach files, but a first answer does not.
        if !message.has_file() || incoming.withheld.attach_files() && !is_slow {
            let file = bodies::upload(message, &owner).await;
            let body = bodies::response(message, file.clone(), in_place);
            if edit.is_none() {
                return self.callback(token, body, claim.is_some_and(Claim::wants_id) && !in_place).await.ok();
            }
            return match self.first_answer(token, body, edit.as_ref()).await.ok()? {
                FirstAnswer::Sent => Some(Shown(None)),
                FirstAnswer::OnlyAcknowledged => self.fill_in(token, (message, file), version, edit).await,
            };
        }
        let place_in_queue = is_slow.then(|| self.slow_pictures.take(&request.author.user.id));
        if let Some(None) = place_in_queue {
            self.refuse(token, say!(self.service.locale_for(request).await, "still-drawing")).await;
            return None;
        }
        let first = match pressed {
            Some(pressed) => bodies::pressed_and_waiting(&pressed.rows),
            None if message.text.pings() && !message.is_private() => bodies::words_first(message),
            None => bodies::deferral(message.is_private()),
        };
        match tokio::join!(biased; self.first_answer(token, first, edit.as_ref()), bodies::upload(message, &owner)) {
            (Err(error), _) if !error.is_transient() => None,
            // After a 502 the first answer may still have arrived. If so, the edit succeeds.
            (_, file) => self.fill_in(token, (message, file), version, edit).await,
        }
    }

    fn announce_edit(&self, pressed: &Pressed, version: Version) -> Option<Edit> {
        Some(self.edit_order.announce(pressed.id.parse().ok()?, version))
    }

    /// Sends `body` as the first answer. If it is an `edit` that cannot get its turn in time, the press is only
    /// acknowledged.
    async fn first_answer(&self, token: &Token, body: Body, edit: Option<&Edit>) -> Result<FirstAnswer, RestError> {
        let send = async |body| self.callback(token, body, false).await;
        let Some(edit) = edit else { return send(body).await.map(|_| FirstAnswer::Sent) };
        let deadline = token.stop_waiting_at().min(Instant::now() + WAIT_FOR_EARLIER_EDIT);
        let turn = timeout_at(deadline, edit.turn()).await.ok().flatten();
        match turn.filter(|turn| !turn.may_be_undone()) {
            // Discord rejects a first answer after three seconds, so one that times out cannot take effect later.
            Some(_turn) => send(body).await.map(|_| FirstAnswer::Sent),
            None => send(bodies::acknowledgement()).await.map(|_| FirstAnswer::OnlyAcknowledged),
        }
    }

    async fn report_missing_permissions(&self, Incoming { request, token, channel, .. }: &Incoming) {
        let Some(names) = self.rights.to_report(*channel) else { return };
        let locale = self.service.locale_for(request).await;
        let names = Text::words(names.join(", "));
        let news = say!(locale, "permissions-withheld", names = names, mute = !self.rights.may_send(*channel));
        let body = bodies::follow_up(&Message::private(news), None);
        if let Err(error) = self.rest.call(LightMethod::Post, token.follow_ups(), Some(body), Priority::TIDYING).await {
            tracing::debug!(%error, "cannot say which permissions are missing");
        }
    }

    async fn say_busy(&self, Incoming { request, token, .. }: &Incoming) {
        METRICS.count_failure(Network::Discord, "busy");
        self.refuse(token, say!(Locale::new(request.author.language.unwrap_or_default()), "busy")).await;
    }

    async fn refuse(&self, token: &Token, text: Text) {
        let _ = self.callback(token, bodies::response(&Message::private(text), None, false), false).await;
    }

    /// Sends the first answer. `wants_id` asks for the new message's id, which saves a request later.
    async fn callback(&self, token: &Token, body: Body, wants_id: bool) -> Result<Shown, RestError> {
        let route = token.first_answer();
        let query = Vec::from_iter(wants_id.then(|| ("with_response", "true".to_owned())));
        let sent = self.rest.call_with_query(LightMethod::Post, route, query, Some(body), Priority::AWAITED).await;
        let receipt = sent.inspect_err(|error| tracing::warn!(%error, "cannot answer an interaction"))?;
        let receipt: Value = serde_json::from_slice(&receipt).unwrap_or_default();
        Ok(Shown(receipt["interaction"]["response_message_id"].as_str().map(str::to_owned)))
    }
}
