//! Lists the rooms that the bot is in, and leaves one. It opens no key store, so it is safe beside a running bot.

use futures_util::{StreamExt, stream};
use matrix_sdk::Client;
use matrix_sdk::reqwest::{Method, Url};
use secrecy::ExposeSecret;
use serde_json::Value;

use super::{MatrixError, session};
use crate::adapters::{MatrixConfig, Room};

/// How many rooms are asked for their names at once.
const AT_ONCE: usize = 8;

struct Account<'a> {
    server: &'a Client,
    token: &'a str,
}

impl Account<'_> {
    async fn call(&self, method: Method, path: &[&str]) -> anyhow::Result<Value> {
        let mut url = Url::parse(&session::endpoint(self.server, "v3"))?;
        url.path_segments_mut().map_err(|()| MatrixError::NotMatrix("its address has no path".into()))?.extend(path);
        let body = if method == Method::POST { "{}" } else { "" };
        let request = self.server.http_client().request(method, url).timeout(session::TIMEOUT).bearer_auth(self.token);
        let response = request.header("content-type", "application/json").body(body).send().await?;
        Ok(serde_json::from_slice(&response.error_for_status()?.bytes().await?)?)
    }

    /// A room with no name is described by its number of members.
    async fn describe(&self, id: &str) -> Room {
        let named = self.call(Method::GET, &["rooms", id, "state", "m.room.name"]).await.unwrap_or_default();
        let name = match named["name"].as_str().filter(|name| !name.is_empty()) {
            Some(name) => name.to_owned(),
            None => {
                let members = self.call(Method::GET, &["rooms", id, "joined_members"]).await.unwrap_or_default();
                members["joined"]
                    .as_object()
                    .map(|joined| format!("(no name; members: {})", joined.len()))
                    .unwrap_or_default()
            }
        };
        Room { id: id.to_owned(), name }
    }
}

/// Works with the login that a start would use. If that makes a new device, it is deleted afterwards.
async fn with_account<T>(
    config: &MatrixConfig,
    work: impl AsyncFnOnce(Account<'_>) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let saved =
        session::load(&config.store).map_err(|error| MatrixError::Files(config.store.clone(), error.to_string()))?;
    let server = session::find_server(config).await?;
    let login = session::log_in(config, &server, saved.as_ref(), false).await?;
    let token = &login.tokens.access_token;
    let outcome = work(Account { server: &server, token }).await;
    let is_configured = config.access_token.as_ref().is_some_and(|configured| configured.expose_secret() == token);
    if !is_configured && saved.is_none_or(|saved| saved.tokens.access_token != *token) {
        session::log_out(&server, &login).await;
    }
    outcome
}

pub async fn rooms(config: &MatrixConfig) -> anyhow::Result<Vec<Room>> {
    with_account(config, async |account| {
        let joined = account.call(Method::GET, &["joined_rooms"]).await?;
        let ids = joined["joined_rooms"].as_array().into_iter().flatten().filter_map(Value::as_str);
        Ok(stream::iter(ids).map(|id| account.describe(id)).buffered(AT_ONCE).collect().await)
    })
    .await
}

pub async fn leave_room(config: &MatrixConfig, room: &Room) -> anyhow::Result<()> {
    with_account(config, async |account| account.call(Method::POST, &["rooms", &room.id, "leave"]).await.map(drop))
        .await
}
