//! What needs no login: the browser client, and the signs of life.

use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::State;
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use tickdelve_ui_web::Art;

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

include!(concat!(env!("OUT_DIR"), "/web.rs"));

pub(super) async fn page(State(net): State<Arc<NetState>>, uri: Uri) -> Result<Response, Refusal> {
    file(&net.art, uri.path().strip_prefix('/').unwrap_or_default(), "server")
}

/// `host` tells the page whether it has to log in.
pub(super) fn file(art: &Art, name: &str, host: &str) -> Result<Response, Refusal> {
    let text = |wanted| {
        FILES
            .iter()
            .find(|file| file.0 == wanted)
            .map(|file| file.1)
            .ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "There is no such page."))
    };
    let (kind, body): (_, Body) = match (name, name.rsplit('.').next()) {
        ("art.png", _) => ("image/png", art.atlas.clone().into()),
        ("art.json", _) => ("application/json", art.index.clone().into()),
        ("" | "index.html", _) => {
            ("text/html; charset=utf-8", text("index.html")?.replace("HOST", host).into())
        }
        (_, Some("css")) => ("text/css; charset=utf-8", text(name)?.into()),
        (_, Some("svg")) => ("image/svg+xml", text(name)?.into()),
        _ => ("text/javascript; charset=utf-8", text(name)?.into()),
    };
    Ok(([(header::CONTENT_TYPE, kind)], body).into_response())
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
