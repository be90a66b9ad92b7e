//! Finds and downloads the file for `analyse`. It comes from the bot's own homeserver, never from a link.

use std::io::Cursor;
use std::time::Duration;

use anyhow::Context;
use matrix_sdk::reqwest::{Response, StatusCode};
use matrix_sdk::ruma::events::room::MediaSource;
use matrix_sdk::ruma::events::room::message::FileMessageEventContent;
use matrix_sdk::ruma::{MxcUri, uint};
use matrix_sdk::{Client, Room};
use matrix_sdk_crypto::AttachmentDecryptor;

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

/// Starts a download. The SDK's own would take in the whole file first, however large.
async fn open(client: &Client, uri: &MxcUri) -> anyhow::Result<Response> {
    let (server, id) = uri.parts()?;
    let token = client.access_token().context("not logged in")?;
    let get = |path: &str| {
        let url =
            format!("{}/_matrix/{path}/download/{server}/{id}", client.homeserver().as_str().trim_end_matches('/'));
        client.http_client().get(url).bearer_auth(&token).send()
    };
    let mut response = get("client/v1/media").await?;
    if response.status() == StatusCode::NOT_FOUND {
        // A homeserver from before Matrix 1.11 has only this path.
        response = get("media/v3").await?;
    }
    Ok(response.error_for_status()?)
}

async fn download(client: &Client, source: MediaSource) -> anyhow::Result<Attachment> {
    let mut response = match &source {
        MediaSource::Plain(uri) => open(client, uri).await?,
        MediaSource::Encrypted(file) => open(client, &file.url).await?,
    };
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        bytes.extend(chunk);
        // Encryption leaves a file's size as it is.
        if Attachment::is_too_large(bytes.len() as u64) {
            return Ok(Attachment::TooLarge);
        }
    }
    Ok(match source {
        MediaSource::Plain(_) => Attachment::of(bytes),
        MediaSource::Encrypted(file) => {
            Attachment::read(AttachmentDecryptor::new(&mut Cursor::new(bytes), (*file).into())?)?
        }
    })
}

pub async fn fetch(room: &Room, file: FileMessageEventContent) -> Attachment {
    if file.info.and_then(|info| info.size).is_some_and(|size| Attachment::is_too_large(size.into())) {
        return Attachment::TooLarge;
    }
    let cause = match tokio::time::timeout(TIME_TO_FETCH, download(&room.client(), file.source)).await {
        Ok(Ok(attachment)) => return attachment,
        Ok(Err(error)) => error.to_string(),
        Err(error) => error.to_string(),
    };
    tracing::warn!(cause, "cannot fetch an attachment");
    Attachment::Unavailable(None)
}
