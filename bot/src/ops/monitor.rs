//! `/healthz` and `/metrics`.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::Context;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use tokio::net::TcpListener;

use crate::domain::{Named, Network};
use crate::metrics::METRICS;
use crate::play::Service;
use crate::tasks::{self, Lane};
use crate::{db, outbox};

struct Watched {
    service: Arc<Service>,
    networks: Vec<Network>,
}

fn state_of(network: Network) -> String {
    let faults = METRICS.faults(network);
    match (METRICS.is_connected(network), faults.is_empty()) {
        (false, _) => "disconnected".to_owned(),
        (true, true) => "ok".to_owned(),
        (true, false) => faults.join("; "),
    }
}

async fn health(State(watched): State<Arc<Watched>>) -> impl IntoResponse {
    let database = watched.service.store.check().await.map_or_else(|error| error.to_string(), |()| "ok".to_owned());
    let networks = watched.networks.iter().map(|&network| (network.name(), state_of(network)));
    let parts: Vec<(&str, String)> = std::iter::once(("database", database)).chain(networks).collect();
    let status =
        if parts.iter().all(|(_, state)| *state == "ok") { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    (status, Json(serde_json::Value::from_iter(parts)))
}

async fn count_backlog(service: &Service) -> db::Result<()> {
    let mut tx = service.store.read().await?;
    METRICS.outbox.set(outbox::count(&mut tx).await?);
    let moves = tasks::count(&mut tx, Lane::Moves, None).await?;
    METRICS.jobs.set(moves + tasks::count(&mut tx, Lane::Reviews, None).await?);
    Ok(())
}

async fn metrics(State(watched): State<Arc<Watched>>) -> impl IntoResponse {
    METRICS.database_up.set(watched.service.store.check().await.is_ok().into());
    if let Err(error) = count_backlog(&watched.service).await {
        tracing::debug!(%error, "cannot count what waits");
    }
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], METRICS.to_text())
}

/// Serves both endpoints in the background, for as long as the process runs.
pub async fn start(address: SocketAddr, service: Arc<Service>, networks: Vec<Network>) -> anyhow::Result<()> {
    let listener =
        TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address} (HTTP_LISTEN)"))?;
    tracing::info!(address = %listener.local_addr()?, "serving /healthz and /metrics");
    networks.iter().for_each(|&network| METRICS.set_connected(network, false));
    let routes = Router::new().route("/healthz", get(health)).route("/metrics", get(metrics));
    tokio::spawn(axum::serve(listener, routes.with_state(Arc::new(Watched { service, networks }))).into_future());
    Ok(())
}
