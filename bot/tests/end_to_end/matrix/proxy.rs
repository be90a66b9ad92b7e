//! A loopback proxy in front of the test's homeserver, which can hold up chosen requests or answer them itself.

use std::sync::{Arc, Mutex};

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::Value;
use tokio::sync::watch;
use tokio::time::Instant;

use super::harness::{Table, eventually, shared_homeserver};

#[derive(Clone, Copy, PartialEq)]
pub enum Hold {
    /// The request goes no further, and gets no answer.
    Request,
    /// The request takes effect, but gets no answer.
    Answer,
    /// The request is answered at once, and takes effect only on release.
    Effect,
}

/// An answer that the proxy gives by itself, without asking the homeserver.
#[derive(Clone)]
pub struct Forged {
    pub path_contains: &'static str,
    pub status: u16,
    pub body: Value,
    pub retry_after: Option<&'static str>,
    pub times: usize,
}

impl Forged {
    pub fn once(path_contains: &'static str, status: u16, body: Value) -> Self {
        Self { path_contains, status, body, retry_after: None, times: 1 }
    }

    pub fn always(self) -> Self {
        Self { times: usize::MAX, ..self }
    }
}

/// Makes the chosen events in a homeserver's answer look `millis` older. An answer that is not JSON is left alone.
pub fn backdate(answer: &str, millis: i64, is_chosen: impl Fn(&Value) -> bool) -> String {
    let Ok(mut json) = serde_json::from_str::<Value>(answer) else { return answer.to_owned() };
    let mut unvisited = vec![&mut json];
    while let Some(value) = unvisited.pop() {
        if let Some(stamp) = value["origin_server_ts"].as_i64().filter(|_| is_chosen(value)) {
            value["origin_server_ts"] = (stamp - millis).into();
            value["unsigned"]["age"] = (value["unsigned"]["age"].as_i64().unwrap_or(0) + millis).into();
        }
        match value {
            Value::Array(items) => unvisited.extend(items),
            Value::Object(fields) => unvisited.extend(fields.values_mut()),
            _ => {}
        }
    }
    json.to_string()
}

type Rewrite = Box<dyn Fn(&str) -> String + Send>;

pub struct Proxy {
    pub url: String,
    upstream: String,
    http: reqwest::Client,
    /// What to hold, and the text that its path contains.
    rule: watch::Sender<Option<(Hold, String)>>,
    held: Mutex<usize>,
    forged: Mutex<Vec<Forged>>,
    rewrite: Mutex<Option<Rewrite>>,
    seen: Mutex<Vec<(String, Instant)>>,
}

async fn answer(
    State(proxy): State<Arc<Proxy>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    proxy.seen.lock().unwrap().push((uri.path().to_owned(), Instant::now()));
    let Some(forged) = proxy.take_forged(uri.path()) else {
        let (status, mut answer) = forward(Arc::clone(&proxy), method, uri, headers, body).await;
        if let (Some(rewrite), Ok(text)) = (&*proxy.rewrite.lock().unwrap(), str::from_utf8(&answer)) {
            answer = rewrite(text).into();
        }
        return (status, answer).into_response();
    };
    let headers =
        HeaderMap::from_iter(forged.retry_after.map(|wait| (axum::http::header::RETRY_AFTER, wait.parse().unwrap())));
    (StatusCode::from_u16(forged.status).unwrap(), headers, forged.body.to_string()).into_response()
}

async fn forward(
    proxy: Arc<Proxy>,
    method: Method,
    uri: Uri,
    mut headers: HeaderMap,
    body: Bytes,
) -> (StatusCode, Bytes) {
    headers.remove("accept-encoding");
    let request = proxy.http.request(method, format!("{}{uri}", proxy.upstream)).headers(headers).body(body);
    let send = async move {
        let response = request.send().await.unwrap();
        (response.status(), response.bytes().await.unwrap())
    };
    let rule = proxy.rule.borrow().clone();
    let Some((hold, _)) = rule.filter(|(_, text)| uri.path().contains(text)) else { return send.await };
    let mut rule = proxy.rule.subscribe();
    match hold {
        Hold::Request => {}
        Hold::Answer => drop(send.await),
        Hold::Effect => drop(tokio::spawn(async move {
            drop(rule.wait_for(Option::is_none).await);
            send.await
        })),
    }
    *proxy.held.lock().unwrap() += 1;
    if hold == Hold::Effect { (StatusCode::OK, "{}".into()) } else { std::future::pending().await }
}

impl Table {
    /// A table whose bot reaches the homeserver through a proxy. The people reach it directly.
    pub async fn behind_proxy(encrypted: bool) -> (Self, Arc<Proxy>) {
        let proxy = Proxy::to(&shared_homeserver()).await;
        (Self::on(&shared_homeserver(), encrypted, |bot| bot.with("MATRIX_HOMESERVER", &proxy.url)).await, proxy)
    }
}

impl Proxy {
    pub async fn to(upstream: &str) -> Arc<Self> {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let proxy = Arc::new(Self {
            url,
            upstream: upstream.into(),
            http: reqwest::Client::new(),
            rule: watch::Sender::new(None),
            held: Mutex::new(0),
            forged: Mutex::default(),
            rewrite: Mutex::default(),
            seen: Mutex::default(),
        });
        let router = axum::Router::new().fallback(answer).with_state(proxy.clone());
        tokio::spawn(axum::serve(listener, router).into_future());
        proxy
    }

    pub fn forge(&self, forged: Forged) {
        self.forged.lock().unwrap().push(forged);
    }

    /// Changes the text of every answer from now on.
    pub fn rewrite(&self, rewrite: impl Fn(&str) -> String + Send + 'static) {
        *self.rewrite.lock().unwrap() = Some(Box::new(rewrite));
    }

    fn take_forged(&self, path: &str) -> Option<Forged> {
        let mut all = self.forged.lock().unwrap();
        let forged = all.iter_mut().find(|forged| forged.times > 0 && path.contains(forged.path_contains))?;
        forged.times -= 1;
        Some(forged.clone())
    }

    /// When each request with this text in its path came.
    pub fn times_of(&self, path_contains: &str) -> Vec<Instant> {
        self.seen.lock().unwrap().iter().filter(|(path, _)| path.contains(path_contains)).map(|(_, at)| *at).collect()
    }

    pub fn hold(&self, hold: Hold, path_contains: &str) {
        *self.held.lock().unwrap() = 0;
        self.rule.send_replace(Some((hold, path_contains.into())));
    }

    pub async fn wait_until_holding(&self) {
        eventually("a request to hold", async || (*self.held.lock().unwrap() > 0).then_some(())).await;
    }

    pub fn release(&self) {
        self.rule.send_replace(None);
    }
}
