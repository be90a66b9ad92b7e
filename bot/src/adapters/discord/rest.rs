//! Sends serenity's requests, and obeys rate limits.
//!
//! serenity's own sender honours a proxy only with its rate limiter off, and then hides
//! `Retry-After`. Sending here gives one path, the tested one, with or without a proxy.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use reqwest::header::HeaderMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serenity::all::{CreateAttachment, Http, HttpBuilder};
use serenity::http::{LightMethod, Multipart, MultipartUpload, RatelimitingBucket, Request, Route};
use tokio::time::Instant;

use crate::adapters::{DiscordConfig, Secret};
use crate::domain::HOUR;
use crate::sync::lock;

/// No variant holds a URL, since an interaction's token is part of it.
#[derive(Debug, thiserror::Error)]
pub enum RestError {
    #[error("Discord answered {status} (code {code}): {message}")]
    Refused { status: u16, code: u32, message: String },
    #[error("rate limited for {0:?}")]
    RateLimited(Duration),
    #[error("no answer: {0}")]
    Unreachable(String),
    #[error("the request cannot be built")]
    Unbuildable,
    #[error("the answer is not one that Discord would give")]
    Unreadable,
}

impl From<reqwest::Error> for RestError {
    fn from(error: reqwest::Error) -> Self {
        Self::Unreachable(format!("{:#}", anyhow::Error::from(error.without_url())))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ErrorBody {
    code: u32,
    message: String,
    retry_after: Option<f64>,
    global: bool,
    /// Which fields of the request were wrong, and how.
    errors: Option<serde_json::Value>,
}

/// JSON, and the file that it speaks of.
pub struct Body {
    json: String,
    file: Option<CreateAttachment>,
}

impl Body {
    pub fn new(json: &impl Serialize, file: Option<CreateAttachment>) -> Self {
        // serenity's builders always serialise; if one did not, Discord would name the fault.
        Self { json: serde_json::to_string(json).unwrap_or_default(), file }
    }
}

/// What a rate limit applies to.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Scope {
    Global,
    Bucket(RatelimitingBucket),
    /// An interaction's routes are its own, and exempt from the global limit.
    Interaction(String),
}

pub struct Rest {
    client: reqwest::Client,
    token: Secret,
    proxy: Option<String>,
    closed_until: Mutex<HashMap<Scope, Instant>>,
}

fn seconds(value: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(value).ok().map(|wait| wait.min(HOUR))
}

fn header(headers: &HeaderMap, name: &str) -> Option<f64> {
    headers.get(name)?.to_str().ok()?.parse().ok()
}

impl Rest {
    pub fn new(config: &DiscordConfig) -> reqwest::Result<Self> {
        let client = reqwest::Client::builder().use_rustls_tls().timeout(Duration::from_secs(10)).build()?;
        Ok(Self { client, token: config.token.clone(), proxy: config.api_url.clone(), closed_until: Mutex::default() })
    }

    /// A client for serenity's gateway code, which goes where this one goes.
    pub fn for_serenity(&self) -> Http {
        let builder = HttpBuilder::new(self.token.reveal()).client(self.client.clone()).ratelimiter_disabled(true);
        self.proxy.iter().fold(builder, HttpBuilder::proxy).build()
    }

    fn limits(&self) -> MutexGuard<'_, HashMap<Scope, Instant>> {
        lock(&self.closed_until)
    }

    fn close(&self, scope: Scope, wait: Duration) {
        let (mut limits, now) = (self.limits(), Instant::now());
        limits.retain(|_, until| *until > now);
        limits.insert(scope, now + wait);
    }

    fn wait_for(&self, scope: &Scope) -> Duration {
        let limits = self.limits();
        let global = limits.get(&Scope::Global).filter(|_| !matches!(scope, Scope::Interaction(_)));
        limits.get(scope).max(global).map_or(Duration::ZERO, |until| until.saturating_duration_since(Instant::now()))
    }

    /// Makes a request and returns the answer's body. It waits out rate limits for at most `patience`.
    pub async fn call(
        &self,
        method: LightMethod,
        route: Route<'_>,
        body: Option<Body>,
        patience: Duration,
    ) -> Result<Vec<u8>, RestError> {
        self.call_with_query(method, route, Vec::new(), body, patience).await
    }

    pub async fn call_with_query(
        &self,
        method: LightMethod,
        route: Route<'_>,
        query: Vec<(&'static str, String)>,
        body: Option<Body>,
        patience: Duration,
    ) -> Result<Vec<u8>, RestError> {
        let scope = match route {
            Route::InteractionResponse { token, .. }
            | Route::WebhookOriginalInteractionResponse { token, .. }
            | Route::WebhookFollowupMessages { token, .. } => Scope::Interaction(token.to_owned()),
            _ => Scope::Bucket(route.ratelimiting_bucket()),
        };
        let request = Request::new(route, method).params((!query.is_empty()).then_some(query));
        let request = match body {
            Some(Body { json, file: Some(file) }) => request.multipart(Some(Multipart {
                upload: MultipartUpload::Attachments(vec![file]),
                fields: Vec::new(),
                payload_json: Some(json),
            })),
            body => request.body(body.map(|body| body.json.into_bytes())),
        };
        self.send(request, scope, patience).await
    }

    /// Fetches and reads JSON. It waits out rate limits for at most `patience`.
    pub async fn get<T: DeserializeOwned>(
        &self,
        route: Route<'_>,
        query: Vec<(&'static str, String)>,
        patience: Duration,
    ) -> Result<T, RestError> {
        let answer = self.call_with_query(LightMethod::Get, route, query, None, patience).await?;
        serde_json::from_slice(&answer).map_err(|_| RestError::Unreadable)
    }

    async fn send(&self, request: Request<'_>, scope: Scope, patience: Duration) -> Result<Vec<u8>, RestError> {
        let deadline = Instant::now() + patience;
        loop {
            let wait = self.wait_for(&scope);
            if !wait.is_zero() {
                if Instant::now() + wait > deadline {
                    return Err(RestError::RateLimited(wait));
                }
                tokio::time::sleep(wait).await;
                continue;
            }
            let built = request.clone().build(&self.client, self.token.reveal(), self.proxy.as_deref());
            let response = built.map_err(|_| RestError::Unbuildable)?.send().await?;
            let (status, headers) = (response.status(), response.headers().clone());
            let answer = response.bytes().await?;
            if header(&headers, "x-ratelimit-remaining") == Some(0.0) {
                self.close(
                    scope.clone(),
                    header(&headers, "x-ratelimit-reset-after").and_then(seconds).unwrap_or_default(),
                );
            }
            if status.is_success() {
                return Ok(answer.into());
            }
            let ErrorBody { code, message, retry_after, global, errors } =
                serde_json::from_slice(&answer).unwrap_or_default();
            if status.as_u16() != 429 {
                let message = errors.map_or_else(|| message.clone(), |errors| format!("{message} {errors}"));
                return Err(RestError::Refused { status: status.as_u16(), code, message });
            }
            let asked = [retry_after, header(&headers, "retry-after")].into_iter().flatten().filter_map(seconds).max();
            let wait = asked.unwrap_or(Duration::from_secs(1)).max(Duration::from_millis(50));
            if global {
                self.close(Scope::Global, wait);
            }
            self.close(scope.clone(), wait);
        }
    }
}
