//! Finds and downloads the file for `analyse`. It comes from the bot's own homeserver, never from a link.

use std::time::Duration;

use matrix_sdk::Room;
use matrix_sdk::media::{MediaFormat, MediaRequestParameters};
use matrix_sdk::ruma::events::room::message::FileMessageEventContent;
use matrix_sdk::ruma::uint;

use super::incoming::Event;
use crate::chat::Attachment;
use crate::command::FileName;

/// Kept short, since the room's later commands wait for the download.
const TIME_TO_FETCH: Duration = Duration::from_secs(20);

/// The game record that the sender posted just before `event`. Many clients cannot give a file a caption.
pub async fn posted_just_before(room: &Room, event: &Event) -> Option<FileMessageEventContent> {
    let context = room.event_with_context(&event.event_id, true, uint!(20), None).await.ok()?;
    let mut earlier = context.events_before.iter().filter_map(Event::of);
    let file = earlier.find(|earlier| earlier.sender == event.sender)?.file()?;
    FileName(file.filename().to_owned()).is_of_a_record().then_some(file)
}

pub async fn fetch(room: &Room, file: FileMessageEventContent) -> Attachment {
    if file.info.and_then(|info| info.size).is_some_and(|size| Attachment::is_too_large(size.into())) {
        return Attachment::TooLarge;
    }
    let request = MediaRequestParameters { source: file.source, format: MediaFormat::File };
    let cause =
        match tokio::time::timeout(TIME_TO_FETCH, room.client().media().get_media_content(&request, false)).await {
            Ok(Ok(bytes)) => return Attachment::of(bytes),
            Ok(Err(error)) => error.to_string(),
            Err(error) => error.to_string(),
        };
    tracing::warn!(cause, "cannot fetch an attachment");
    Attachment::Unavailable(None)
}
