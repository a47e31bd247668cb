//! The web transport: the page, the API, and the WebSockets for screens and bots.

mod api;
mod caller;

pub(super) mod local;
mod page_socket;
mod pages;
mod records;
mod replay_socket;
mod tls;
mod websocket;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, Request};
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
pub(super) use page_socket::OpenPages;
pub(super) use replay_socket::ReplayViewers;
use serde_json::json;
pub(super) use tls::Tls;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::NetState;
use super::listener::Peer;
use crate::auth::Denial;

/// For a TLS handshake, a request's headers, or a WebSocket's first message.
const LONGEST_HANDSHAKE: Duration = Duration::from_secs(10);
const LONGEST_REQUEST: Duration = Duration::from_secs(60);
const LARGEST_HEADERS: usize = 32 << 10;
const LARGEST_BODY: usize = 8 << 10;

pub(super) fn handler(
    net: Arc<NetState>,
    tls: Option<Tls>,
) -> impl Fn(TcpStream, Peer) -> BoxFuture<'static, ()> {
    let routes = routes(&net);
    move |stream, peer| {
        let (net, routes) = (Arc::clone(&net), routes.clone());
        let Some(acceptor) = tls.as_ref().map(Tls::acceptor) else {
            return exchange(net, routes, stream, peer).boxed();
        };
        Box::pin(async move {
            if let Ok(Ok(stream)) = timeout(LONGEST_HANDSHAKE, acceptor.accept(stream)).await {
                exchange(net, routes, stream, peer).await;
            }
        })
    }
}

fn routes(net: &Arc<NetState>) -> Router {
    let guarded = Router::new()
        .route("/api/server", get(api::server))
        .route("/api/sign-up", post(api::sign_up))
        .route("/api/login", post(api::log_in))
        .route("/api/logout", post(api::log_out))
        .route("/api/password", post(api::change_password))
        .route("/api/keys", get(api::keys).post(api::add_key).delete(api::remove_key))
        .route("/api/save", get(api::export_save).head(api::check_save).put(api::import_save))
        .route("/api/save/summary", get(api::describe_save))
        .route("/ws/screen", get(websocket::screen))
        .route("/ws/bot", get(websocket::bot))
        .route("/ws/replay/{id}", get(replay_socket::upgrade))
        .route("/scores", get(records::scores))
        .route("/player/{name}", get(records::player))
        .route("/game/{id}", get(records::game))
        .route_layer(middleware::from_fn_with_state(Arc::clone(net), caller::check_request));
    guarded
        .route("/healthz", get(pages::health))
        .route("/metrics", get(pages::metrics))
        .fallback(get(pages::page))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn(finish))
        .with_state(Arc::clone(net))
}

/// axum's own `serve` would wait for ever on a client that sends nothing.
async fn exchange(
    net: Arc<NetState>,
    routes: Router,
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    peer: Peer,
) {
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(peer.clone());
        routes.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(LONGEST_HANDSHAKE)
        .max_buf_size(LARGEST_HEADERS)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    tokio::select! {
        _ = connection => {}
        () = net.active_logins.closed() => {}
    }
}

async fn finish(request: Request, next: Next) -> Response {
    let too_slow = || Refusal::new(StatusCode::REQUEST_TIMEOUT, "That took too long.");
    let answered = timeout(LONGEST_REQUEST, next.run(request)).await;
    (pages::SAFE_HEADERS, answered.map_err(|_| too_slow())).into_response()
}

/// Sent as `{"error": "A sentence."}`.
struct Refusal(StatusCode, String);

impl Refusal {
    fn new(status: StatusCode, sentence: impl Into<String>) -> Self {
        Self(status, sentence.into())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

impl From<Denial> for Refusal {
    fn from(denial: Denial) -> Self {
        let status = match denial {
            Denial::BadName | Denial::BadPassword | Denial::BadKey => StatusCode::BAD_REQUEST,
            Denial::WrongPassword | Denial::StaleToken => StatusCode::UNAUTHORIZED,
            Denial::SignUpClosed | Denial::BadInvitation | Denial::Banned => StatusCode::FORBIDDEN,
            Denial::NoSuchAccount => StatusCode::NOT_FOUND,
            Denial::NameTaken | Denial::TooManyKeys => StatusCode::CONFLICT,
            Denial::TooOften => StatusCode::TOO_MANY_REQUESTS,
            Denial::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Denial::Fault(_) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self(status, denial.to_string())
    }
}
