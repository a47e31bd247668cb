//! What needs no login: the browser client, and the signs of life.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::IntoResponse;

use super::{Refusal, caller};
use crate::net::NetState;
use crate::net::listener::Peer;

pub(super) const SAFE_HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

macro_rules! embed {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../../web/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "account.js",
    "api.js",
    "cells.js",
    "connection.js",
    "display.js",
    "icon.svg",
    "index.html",
    "keys.js",
    "logout.js",
    "main.js",
    "page.js",
    "paste.js",
    "pointer.js",
    "style.css"
];

pub(super) async fn file(uri: Uri) -> Result<impl IntoResponse, Refusal> {
    let wanted = uri.path().strip_prefix('/').filter(|name| !name.is_empty());
    let found = FILES.iter().find(|file| file.0 == wanted.unwrap_or("index.html"));
    let (name, text) =
        found.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "There is no such page."))?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], *text))
}

pub(super) async fn health(State(net): State<Arc<NetState>>) -> impl IntoResponse {
    if net.to_game_loop.is_closed() || net.to_game_loop.capacity() == 0 {
        (StatusCode::SERVICE_UNAVAILABLE, "the game is not taking input\n")
    } else if !net.storage.is_well() {
        (StatusCode::SERVICE_UNAVAILABLE, "the database is failing; see the log\n")
    } else {
        (StatusCode::OK, "ok\n")
    }
}

pub(super) async fn metrics(
    State(net): State<Arc<NetState>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Refusal> {
    if !caller::may_read_metrics(&net.settings, peer.address, &headers) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "The metrics are for the operator."));
    }
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &net.registry)
        .map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?;
    let kind = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, kind)], text))
}
