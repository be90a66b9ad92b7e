//! The HTTP front: reads a request, applies injected faults, and records what became of it.

use std::fs::File;
use std::io::Write;
use std::sync::Arc;
use std::time::Instant;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::{Json, Router, routing};
use serde_json::{Value, json};

use crate::conditions::{Conditions, pass};
use crate::refusal::Refusal;
use crate::rest::{Call, Upload};
use crate::route::Target;
use crate::world::{Shared, World};
use crate::{BOT_TOKEN, Fault, Route, gateway};

/// A REST request that the bot made.
#[derive(Clone, Debug)]
pub struct Request {
    /// Its kind.
    pub route: Route,
    /// Such as `POST`.
    pub method: String,
    /// Starts with `/api/v10`, and has no query.
    pub path: String,
    /// The channel that it is about, whether by its path or by its interaction.
    pub channel: Option<u64>,
    /// Its JSON, or the `payload_json` of a multipart body.
    pub body: Value,
    /// The status of the answer, or `None` if it was met with silence.
    pub status: Option<u16>,
    /// Discord's code, if it was refused.
    pub error_code: Option<u32>,
    /// When it took effect, or was refused.
    pub at: Instant,
}

#[derive(Clone)]
struct Server {
    shared: Arc<Shared>,
    log: Option<Arc<File>>,
}

/// A null value means 204.
type Outcome = Result<Value, Refusal>;

pub(crate) fn router(shared: Arc<Shared>, log: Option<File>) -> Router {
    Router::new()
        .route("/", routing::get(gateway::upgrade).with_state(shared.clone()))
        .route(gateway::RESUME_PATH, routing::get(gateway::upgrade_to_resume).with_state(shared.clone()))
        .route("/uploads/{number}", routing::get(serve_upload))
        .fallback(serve)
        .layer(DefaultBodyLimit::disable())
        .with_state(Server { shared, log: log.map(Arc::new) })
}

/// Like Discord's, the host of attachments is apart from the API, and must never be shown the token.
async fn serve_upload(State(server): State<Server>, Path(number): Path<usize>, headers: HeaderMap) -> Response {
    let mut world = server.shared.lock();
    if headers.contains_key(header::AUTHORIZATION) {
        world.violations.push("the token was sent with a download".to_owned());
    }
    world.uploads.get(number).cloned().ok_or(StatusCode::NOT_FOUND).into_response()
}

async fn serve(State(server): State<Server>, request: axum::extract::Request) -> Response {
    let (head, body) = request.into_parts();
    // A body breaks off when a test kills the bot, which is no fault of the request.
    let Ok(bytes) = to_bytes(body, usize::MAX).await else { return StatusCode::BAD_REQUEST.into_response() };
    let (body, uploads, is_readable) = match read_body(&head.headers, bytes).await {
        Some((body, uploads)) => (body, uploads, true),
        None => (Value::Null, Vec::new(), false),
    };
    let (method, path) = (head.method.to_string(), head.uri.path().to_owned());
    if let Some(log) = &server.log {
        // One write to a file in append mode, so that lines from several tests never mix.
        let line = format!("{}\n", json!({"method": method, "path": path, "body": body}));
        log.as_ref().write_all(line.as_bytes()).expect("the request log should be writable");
    }

    let query = head.uri.query().unwrap_or_default();
    let target = Target::of(&method, &path);
    let admission = check_token(target.route, &head.headers).and_then(|()| match is_readable {
        true => Ok(()),
        false => Err(Refusal::new(400, 50109, "The request body is not valid JSON or multipart")),
    });
    let Conditions { rate_limits, .. } = server.shared.lock().conditions;
    let delays = server.shared.lock().conditions.delays(!uploads.is_empty());
    pass(delays.one_way).await;
    let window = if rate_limits { server.shared.lock().rate_limits.admit(&target) } else { Ok(None) };
    pass(delays.upload).await;
    let (window, admission) = match window {
        Ok(window) => (window, admission),
        Err(refusal) => (None, Err(refusal)),
    };
    let outcome = server.shared.change(|world| {
        let exchange = target.interaction.and_then(|id| world.exchanges.get_mut(&id));
        let channel = target.channel.or(exchange.as_ref().map(|exchange| exchange.channel));
        exchange.into_iter().for_each(|exchange| exchange.note_request(delays));
        let request = Request {
            route: target.route,
            method,
            path,
            channel,
            body,
            status: None,
            error_code: None,
            at: Instant::now(),
        };
        let outcome = match admission.and_then(|()| world.faults.check_rate_limit(&request)) {
            Ok(()) => world.serve_with_faults(&request, Call { target, query, body: &request.body, uploads }),
            Err(refusal) => Some(Err(refusal)),
        };
        world.record(request, outcome.as_ref());
        outcome
    });
    let Some(outcome) = outcome else { return std::future::pending().await };
    let window = window.filter(|_| status_of(&outcome) != 429);
    let response = (window.map(|window| window.headers()), respond(outcome)).into_response();
    pass(delays.one_way).await;
    response
}

fn check_token(route: Route, headers: &HeaderMap) -> Result<(), Refusal> {
    let given = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()).unwrap_or_default();
    if !route.needs_bot_token() || given.strip_prefix("Bot ") == Some(BOT_TOKEN) {
        return Ok(());
    }
    // A wrong token is the test's doing, but leaving it out is the bot's.
    Err(Refusal::new(401, 0, "401: Unauthorized").provoked_if(given.starts_with("Bot ")))
}

async fn read_body(headers: &HeaderMap, bytes: Bytes) -> Option<(Value, Vec<Upload>)> {
    if bytes.is_empty() {
        return Some((Value::Null, Vec::new()));
    }
    let content_type = headers.get(header::CONTENT_TYPE)?.to_str().ok()?;
    if content_type.starts_with("application/json") {
        return Some((serde_json::from_slice(&bytes).ok()?, Vec::new()));
    }
    let mut request = axum::extract::Request::new(Body::from(bytes));
    *request.headers_mut() = headers.clone();
    DefaultBodyLimit::disable().apply(&mut request);
    let mut form = Multipart::from_request(request, &()).await.ok()?;
    let (mut body, mut uploads) = (json!({}), Vec::new());
    while let Some(field) = form.next_field().await.ok()? {
        if field.name()? == "payload_json" {
            body = serde_json::from_slice(&field.bytes().await.ok()?).ok()?;
        } else {
            let index = field.name()?.strip_prefix("files[")?.strip_suffix(']')?.parse().ok()?;
            let filename = field.file_name()?.to_owned();
            uploads.push(Upload { index, filename, bytes: field.bytes().await.ok()?.to_vec() });
        }
    }
    Some((body, uploads))
}

fn status_of(outcome: &Outcome) -> u16 {
    match outcome {
        Ok(Value::Null) => 204,
        Ok(_) => 200,
        Err(refusal) => refusal.status,
    }
}

fn respond(outcome: Outcome) -> Response {
    let status = StatusCode::from_u16(status_of(&outcome)).expect("an injected status should have three digits");
    match outcome {
        Ok(Value::Null) => status.into_response(),
        Ok(body) => (status, Json(body)).into_response(),
        Err(Refusal { is_html: true, retry_after, .. }) => {
            let wait = [("retry-after", retry_after.unwrap_or_default().ceil().to_string())];
            (status, wait, Html("<title>Access denied</title><h1>Error 1015</h1>")).into_response()
        }
        Err(refusal) => {
            // Like Discord's, the header is in whole seconds and only the body is exact.
            let headers = refusal.retry_after.map(|seconds| {
                [
                    ("retry-after", seconds.ceil().to_string()),
                    ("x-ratelimit-reset-after", seconds.to_string()),
                    ("x-ratelimit-remaining", "0".to_owned()),
                    ("x-ratelimit-scope", "user".to_owned()),
                ]
            });
            (status, headers, Json(refusal.to_json())).into_response()
        }
    }
}

impl World {
    /// Serves a request, or applies a planned fault. `None` means that it is never answered.
    fn serve_with_faults(&mut self, request: &Request, call: Call) -> Option<Outcome> {
        let Some(fault) = self.faults.take(request) else { return Some(self.serve(call)) };
        let interaction = call.target.interaction;
        let outcome = match fault {
            Fault::Error { status, code } => Some(Err(Refusal::new(status, code, "Injected by the test").provoked())),
            Fault::RateLimit(wait) => Some(Err(Refusal::rate_limited(wait.as_secs_f64()).provoked())),
            Fault::Cloudflare(wait) => {
                Some(Err(Refusal { is_html: true, ..Refusal::rate_limited(wait.as_secs_f64()).provoked() }))
            }
            Fault::Silence => None,
            Fault::LostReply => Some(self.serve(call).and(Err(Refusal::new(502, 0, "Bad Gateway").provoked()))),
        };
        if let Some(exchange) = interaction.and_then(|id| self.exchanges.get_mut(&id)) {
            exchange.disturbed = true;
        }
        outcome
    }

    fn record(&mut self, mut request: Request, outcome: Option<&Outcome>) {
        request.status = outcome.map(status_of);
        if let Some(Err(refusal)) = outcome {
            request.error_code = Some(refusal.code);
            if refusal.is_violation {
                let Request { method, path, .. } = &request;
                self.violations.push(format!("{method} {path}: {} ({})", refusal.reason, refusal.code));
            }
        }
        self.requests.push(request);
    }
}
