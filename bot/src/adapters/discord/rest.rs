//! Sends serenity's requests, within the [`Budget`].
//!
//! serenity's own sender honours a proxy only with its rate limiter off, and then hides
//! `Retry-After`. Sending here gives one path, the tested one, with or without a proxy.

use std::sync::Mutex;
use std::time::Duration;

use reqwest::StatusCode;
use reqwest::header::HeaderMap;
use secrecy::{ExposeSecret, SecretString};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serenity::all::CreateAttachment;
use serenity::http::{LightMethod, Multipart, MultipartUpload, Request, Route};
use tokio::sync::Semaphore;
use tokio::time::Instant;

use super::breaker::Breaker;
use super::budget::{Budget, Priority, Quota, Scope};
use crate::adapters::DiscordConfig;
use crate::domain::{HOUR, MINUTE, Network};
use crate::metrics::METRICS;
use crate::sync::lock;

const TIME_TO_ANSWER: Duration = Duration::from_secs(10);
const TIME_TO_UPLOAD: Duration = Duration::from_secs(20);
/// Each takes a connection, and many systems let a process have only 1024 files open.
const MOST_UPLOADS: usize = 700;
/// Discord's code for a request that Cloudflare blocked.
const BLOCKED_BY_CLOUDFLARE: u32 = 40333;

/// No variant holds a URL, since a URL may contain an interaction's token.
#[derive(Debug, thiserror::Error)]
pub enum RestError {
    #[error("Discord answered {status} (code {code}): {message}")]
    Refused { status: u16, code: u32, message: String },
    #[error("rate limited for {0:?}")]
    RateLimited(Duration),
    #[error("no answer: {0}")]
    Unreachable(String),
    #[error("it lacks a permission, so the request was not made")]
    Withheld,
    #[error("the request cannot be built")]
    Unbuildable,
    #[error("the answer is not one that Discord would give")]
    Unreadable,
}

impl RestError {
    /// Whether the same request may work later. 40004 is a pause in all sending.
    pub fn is_transient(&self) -> bool {
        match self {
            Self::Refused { status, code, .. } => *status >= 500 || matches!(*code, 40004 | BLOCKED_BY_CLOUDFLARE),
            Self::RateLimited(_) | Self::Unreachable(_) | Self::Unreadable => true,
            Self::Withheld | Self::Unbuildable => false,
        }
    }

    /// Whether the bot lacks a permission.
    pub fn is_forbidden(&self) -> bool {
        matches!(self, Self::Refused { status: 403, .. } | Self::Withheld) && !self.is_transient()
    }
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

/// A JSON body, and the file to upload with it.
#[derive(Clone)]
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

type Query = Vec<(&'static str, String)>;

pub struct Rest {
    /// It obeys the proxy variables, and trusts both the system's certificates and a built-in list.
    pub client: reqwest::Client,
    token: SecretString,
    proxy: Option<String>,
    budget: Budget,
    pub breaker: Breaker,
    uploads: Semaphore,
    /// The end of Cloudflare's block on this IP address.
    shut_out_until: Mutex<Instant>,
}

struct Answer {
    status: StatusCode,
    headers: HeaderMap,
    body: Vec<u8>,
}

fn seconds(value: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(value).ok().map(|wait| wait.min(HOUR))
}

impl Answer {
    fn header<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.headers.get(name)?.to_str().ok()?.parse().ok()
    }

    fn quota(&self) -> Option<Quota> {
        Some(Quota {
            limit: self.header("x-ratelimit-limit")?,
            remaining: self.header("x-ratelimit-remaining")?,
            resets_at: Instant::now() + seconds(self.header("x-ratelimit-reset-after")?)?,
        })
    }

    fn error(&self) -> ErrorBody {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    /// How long a 429 asks the bot to wait.
    fn wait(&self) -> Duration {
        let asked = [self.error().retry_after, self.header("retry-after")].into_iter().flatten().filter_map(seconds);
        asked.max().unwrap_or(Duration::from_secs(1)).max(Duration::from_millis(50))
    }

    /// Discord's own 429 is JSON, and Cloudflare's a page of HTML.
    fn is_cloudflares_limit(&self) -> bool {
        self.status == StatusCode::TOO_MANY_REQUESTS && self.error().retry_after.is_none()
    }

    fn refusal(&self) -> RestError {
        let ErrorBody { code, message, errors, .. } = self.error();
        let message = errors.map_or_else(|| message.clone(), |errors| format!("{message} {errors}"));
        RestError::Refused { status: self.status.as_u16(), code, message }
    }
}

/// The id of the message or thread that Discord has answered with.
pub fn id_in(answer: &[u8]) -> Option<String> {
    #[derive(Deserialize)]
    struct Object {
        id: String,
    }
    serde_json::from_slice(answer).ok().map(|Object { id }| id)
}

fn scope_of(route: &Route<'_>) -> Scope {
    match route {
        Route::InteractionResponse { token, .. }
        | Route::WebhookOriginalInteractionResponse { token, .. }
        | Route::WebhookFollowupMessage { token, .. }
        | Route::WebhookFollowupMessages { token, .. } => Scope::Interaction((*token).to_owned()),
        _ => Scope::Bucket(route.ratelimiting_bucket()),
    }
}

impl Rest {
    pub fn new(config: &DiscordConfig) -> reqwest::Result<Self> {
        Ok(Self {
            client: reqwest::Client::builder().use_rustls_tls().build()?,
            token: config.token.clone(),
            proxy: config.api_url.clone(),
            budget: Budget::new(),
            breaker: Breaker::default(),
            uploads: Semaphore::new(MOST_UPLOADS),
            shut_out_until: Mutex::new(Instant::now()),
        })
    }

    /// Makes a request and returns the answer's body.
    pub async fn call(
        &self,
        method: LightMethod,
        route: Route<'_>,
        body: Option<Body>,
        priority: Priority,
    ) -> Result<Vec<u8>, RestError> {
        self.call_with_query(method, route, Vec::new(), body, priority).await
    }

    pub async fn call_with_query(
        &self,
        method: LightMethod,
        route: Route<'_>,
        query: Query,
        body: Option<Body>,
        priority: Priority,
    ) -> Result<Vec<u8>, RestError> {
        if self.breaker.is_tripped() && !matches!(route, Route::InteractionResponse { .. }) {
            return Err(RestError::RateLimited(MINUTE));
        }
        let scope = scope_of(&route);
        let request = Request::new(route, method).params((!query.is_empty()).then_some(query));
        let (request, timeout, _upload_permit) = match body {
            Some(Body { json, file: Some(file) }) => {
                let upload = MultipartUpload::Attachments(vec![file]);
                let form = Multipart { upload, fields: Vec::new(), payload_json: Some(json) };
                (request.multipart(Some(form)), TIME_TO_UPLOAD, self.uploads.acquire().await.ok())
            }
            body => (request.body(body.map(|body| body.json.into_bytes())), TIME_TO_ANSWER, None),
        };
        let deadline = Instant::now() + priority.patience;
        loop {
            let permit = self.budget.admit(&scope, priority, deadline).await.map_err(RestError::RateLimited)?;
            let answer = self.exchange(request.clone(), timeout).await?;
            match answer.quota() {
                Some(quota) => permit.note(quota),
                // The first answer to an interaction has no limit, but what follows it has.
                None if answer.status.is_success() && matches!(scope, Scope::Bucket(_)) => permit.note_unlimited(),
                None => {}
            }
            if answer.status.is_success() {
                return Ok(answer.body);
            } else if answer.status != StatusCode::TOO_MANY_REQUESTS {
                return Err(answer.refusal());
            } else if answer.error().global {
                self.budget.close(answer.wait());
            }
            permit.close(answer.wait());
        }
    }

    pub async fn get<T: DeserializeOwned>(&self, route: Route<'_>, query: Query) -> Result<T, RestError> {
        let answer = self.call_with_query(LightMethod::Get, route, query, None, Priority::SETUP).await?;
        serde_json::from_slice(&answer).map_err(|_| RestError::Unreadable)
    }

    /// Fails while Cloudflare blocks this IP address.
    pub fn ensure_not_shut_out(&self) -> Result<(), RestError> {
        let wait = lock(&self.shut_out_until).saturating_duration_since(Instant::now());
        if wait.is_zero() { Ok(()) } else { Err(RestError::RateLimited(wait)) }
    }

    /// Checks that Discord answers now. It bypasses the budget, since a busy bot is not an outage.
    pub async fn probe(&self) -> Result<(), RestError> {
        self.ensure_not_shut_out()?;
        let answer = self.exchange(Request::new(Route::Gateway, LightMethod::Get), TIME_TO_ANSWER).await?;
        if !answer.status.is_success() && answer.status != StatusCode::TOO_MANY_REQUESTS {
            return Err(answer.refusal());
        }
        self.ensure_not_shut_out()
    }

    async fn exchange(&self, request: Request<'_>, timeout: Duration) -> Result<Answer, RestError> {
        let built = request.build(&self.client, self.token.expose_secret(), self.proxy.as_deref());
        let response = built.map_err(|_| RestError::Unbuildable)?.timeout(timeout).send().await?;
        let status = response.status();
        let answer = Answer { status, headers: response.headers().clone(), body: response.bytes().await?.into() };
        if matches!(status.as_u16(), 401 | 403 | 429) {
            METRICS.count_failure(Network::Discord, "invalid");
            self.breaker.note_invalid_answer();
        }
        if answer.is_cloudflares_limit() {
            tracing::warn!("Cloudflare turns this address away from Discord for {:?}", answer.wait());
            *lock(&self.shut_out_until) = Instant::now() + answer.wait();
            self.budget.close(answer.wait());
        }
        Ok(answer)
    }
}
