//! Turns a message or a reaction into a request, using the event that it answers and the users that it names.

use matrix_sdk::Room;
use matrix_sdk::ruma::events::room::message::FileMessageEventContent;
use matrix_sdk::ruma::events::room::power_levels::UserPowerLevel;
use matrix_sdk::ruma::{EventId, OwnedEventId};

use super::incoming::{Event, Offer};
use super::listening::{Form, Said};
use super::members::{member_called, user};
use super::{ReadError, address, attachments, sending};
use crate::chat::{Action, Anchor, Gesture, NamedUser, Request, Role};
use crate::command::{self, Analyse, Command, FileName};
use crate::domain::Timestamp;
use crate::play::Service;
use crate::text::say;

const MODERATOR: i32 = 50;

/// Fetches an event. `None` if the server refuses to show it, or it cannot be parsed.
pub async fn fetch(room: &Room, id: &EventId) -> Result<Option<Event>, ReadError> {
    match room.event(id, None).await {
        Err(error) if sending::status(&error).is_some_and(|status| matches!(status, 400 | 402..=428)) => Ok(None),
        fetched => Ok(Event::of(&fetched?)),
    }
}

/// The event with this id, if it is the bot's.
async fn own_message(room: &Room, id: Option<OwnedEventId>) -> Result<Option<Event>, ReadError> {
    let Some(id) = id else { return Ok(None) };
    Ok(fetch(room, &id).await?.filter(|message| message.sender == room.own_user_id()))
}

/// The event's own file, or the one that it replies to, or else the one that its sender has just posted.
async fn file_meant_by(room: &Room, event: &Event) -> Result<Option<FileMessageEventContent>, ReadError> {
    Ok(match (event.file(), event.target()) {
        (Some(own), _) => Some(own),
        (None, Some(id)) => fetch(room, &id).await?.and_then(|answered| answered.file()),
        (None, None) => attachments::posted_just_before(room, event).await,
    })
}

fn press(request: &mut Request, action: &Action) {
    request.input = action.command.command();
    request.gesture = Gesture::Pressed { revision: action.revision };
}

pub async fn act_on(
    service: &Service,
    room: &Room,
    is_direct: bool,
    event: &Event,
    sent_at: Timestamp,
    said: Said,
) -> Result<(), ReadError> {
    let is_bare_reply = matches!(said, Said::Command { form: Form::Reply, .. });
    let answered = own_message(room, if is_bare_reply { event.target_or_previous() } else { event.target() }).await?;
    let offer = answered.as_ref().and_then(Event::offer);
    let caller = user(room, &event.sender).await;
    let help = command::Help { game: None, topic: None };
    let mut request = Request::new(event.event_id.to_string(), caller, address(room.room_id()), Ok(help.into()));
    request.origin.is_direct = is_direct;
    request.sent_at = Some(sent_at);
    request.anchor = Some(event.anchor());
    match (said, &answered) {
        (Said::Reaction(_), Some(board)) if board.is_unreadable() => {
            // The board's key was lost with the bot's previous device.
            request.anchor = None;
            let advice = say!(service.locale_at(&request.origin.address).await, "matrix-lost-board");
            return Ok(service.tell_if_expected(&request, advice).await?);
        }
        (Said::Reaction(key), Some(board)) => {
            let Some(offer) = &offer else { return Ok(()) };
            let Some(action) = offer.tapped(&key).cloned().or_else(|| offer.reacted(&key)) else { return Ok(()) };
            press(&mut request, &action);
            request.anchor = Some(Anchor { is_reply: false, ..board.anchor() });
            // Spectators react to boards too, and mean no move by it.
            request.only_if_expected = action.role == Role::Move;
        }
        (Said::Reaction(_), None) => return Ok(()),
        (Said::Command { form: Form::Reply, .. }, None) if !service.is_in_own_thread(&request).await? => return Ok(()),
        (Said::Command { input, only_if_expected, form }, _) => {
            request.input = input;
            request.only_if_expected = only_if_expected;
            match &request.input {
                Ok(Command::Choose(choose)) => {
                    if let Some(action) = offer.as_ref().and_then(|offer| offer.numbered(choose.number)) {
                        press(&mut request, action);
                        request.only_if_expected = is_bare_reply;
                    }
                }
                // This may be just a word, so treat it as a press, which asks for confirmation.
                Ok(Command::Resign(_)) if form == Form::Loose => request.gesture = Gesture::Pressed { revision: None },
                _ => {}
            }
        }
    }
    match (offer.as_ref().and_then(|offer| offer.study), &request.input) {
        (Some(board), Ok(command)) => {
            if let Some(step) = command.on_study_board(board) {
                request.input = Ok(step.into());
                request.only_if_expected = false;
            }
        }
        // "next" and "best" are only words, unless they answer a study board.
        (None, Ok(Command::StudyStep(_))) if is_bare_reply => return Ok(()),
        _ => {}
    }
    if let Ok(Command::Analyse(analyse @ Analyse { id: None, text: None, .. })) = &mut request.input
        && let Some(file) = file_meant_by(room, event).await?
    {
        analyse.file = Some(FileName(file.filename().to_owned()));
        request.attachment = Some(attachments::fetch(room, file).await);
    }
    // A reply to a board means its game, unless the command names its own.
    if let (Ok(command), Some(subject)) = (&mut request.input, offer.as_ref().and_then(Offer::subject))
        && command.subject().is_none()
        && request.attachment.is_none()
    {
        *command = command.clone().about(subject);
    }
    if let Some(typed) = request.input.as_ref().ok().and_then(Command::player) {
        let member = member_called(room, typed).await?;
        request.named = member.map(|user| NamedUser { is_this_bot: user.is_bot, user, roles: Vec::new() });
    }
    request.author.is_admin =
        room.power_levels_or_default().await.for_user(&event.sender) >= UserPowerLevel::Int(MODERATOR.into());
    Ok(service.handle_through_outbox(&request).await?)
}
