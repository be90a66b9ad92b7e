//! A loopback proxy in front of the test's homeserver, which can hold up chosen requests.

use std::sync::{Arc, Mutex};

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use tokio::sync::watch;

use super::harness::eventually;

#[derive(Clone, Copy, PartialEq)]
pub enum Hold {
    /// The request goes no further, and gets no answer.
    Request,
    /// The request takes effect, but gets no answer.
    Answer,
    /// The request is answered at once, and takes effect only on release.
    Effect,
}

pub struct Proxy {
    pub url: String,
    upstream: String,
    http: reqwest::Client,
    /// What to hold, and the text that its path contains.
    rule: watch::Sender<Option<(Hold, String)>>,
    held: Mutex<usize>,
}

async fn forward(
    State(proxy): State<Arc<Proxy>>,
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
        });
        tokio::spawn(
            axum::serve(listener, axum::Router::new().fallback(forward).with_state(proxy.clone())).into_future(),
        );
        proxy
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
