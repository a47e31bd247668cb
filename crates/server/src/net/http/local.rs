//! The page of a local game. It listens on loopback, at an address that holds a secret.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::get;
use futures_util::{SinkExt, StreamExt};
use tickdelve_ui_web::{Art, Encoder, FromPage, PageInput};
use tokio::runtime::{Builder, Runtime};
use tokio::time::{Instant, interval};

use super::page_socket::{BeatClock, encode};
use super::websocket::{LARGEST_FROM_SCREEN, Reader, Writer, receive, send_close};
use super::{Refusal, finish, pages};
use crate::auth::secret;
use crate::link::{self, Collector, Outbox, Updates};
use crate::net::connection::CloseReason;
use crate::net::heartbeat::BEAT_EVERY;

const SECRET_LETTERS: usize = 26;
const MOST_WAITING: usize = 256;
/// For the last words to reach the page.
const PAUSE_BEFORE_CLOSING: Duration = Duration::from_millis(100);

pub enum LocalEvent {
    /// A page has opened, and takes the place of any other.
    Opened(Outbox<Updates>),
    Input(PageInput),
    Closed,
}

pub struct LocalSite {
    pub url: String,
    pub events: Receiver<LocalEvent>,
    _runtime: Runtime,
}

struct SiteState {
    /// `127.0.0.1:PORT`.
    host: String,
    secret_digest: Vec<u8>,
    art: Art,
    events: SyncSender<LocalEvent>,
}

impl LocalSite {
    pub fn open(art: Art) -> Result<Self> {
        let listener =
            TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).context("cannot listen for the browser")?;
        listener.set_nonblocking(true)?;
        let (host, secret) = (listener.local_addr()?.to_string(), secret::draw(SECRET_LETTERS));
        let url = format!("http://{host}/{secret}/");
        let (sender, events) = sync_channel(MOST_WAITING);
        let site = Arc::new(SiteState {
            host,
            secret_digest: secret::digest_of(&secret),
            art,
            events: sender,
        });
        let routes = Router::new()
            .route("/{secret}/ws/screen", get(socket))
            .fallback(get(file))
            .layer(middleware::from_fn_with_state(Arc::clone(&site), check_request))
            .layer(middleware::from_fn(finish))
            .with_state(site);
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let _inside = runtime.enter();
        let listener = axum::serve::ListenerExt::tap_io(
            tokio::net::TcpListener::from_std(listener)?,
            |stream| drop(stream.set_nodelay(true)),
        );
        runtime.spawn(axum::serve(listener, routes).into_future());
        Ok(Self { url, events, _runtime: runtime })
    }
}

impl Drop for LocalSite {
    fn drop(&mut self) {
        std::thread::sleep(PAUSE_BEFORE_CLOSING);
    }
}

/// Anyone can point a name of theirs at loopback, and any page can try to call it.
async fn check_request(
    State(site): State<Arc<SiteState>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let (headers, secret) =
        (request.headers(), request.uri().path().split('/').nth(1).unwrap_or_default());
    let is_own_page = headers.get(header::HOST).is_some_and(|host| *host == site.host)
        && headers
            .get(header::ORIGIN)
            .is_none_or(|origin| *origin == format!("http://{}", site.host));
    if !is_own_page || secret::digest_of(secret) != site.secret_digest {
        return Err(Refusal::new(
            StatusCode::FORBIDDEN,
            "Open the address that `tickdelve --web` printed.",
        ));
    }
    Ok(next.run(request).await)
}

async fn file(State(site): State<Arc<SiteState>>, uri: Uri) -> Result<Response, Refusal> {
    let name = uri
        .path()
        .splitn(3, '/')
        .nth(2)
        .ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "The address ends with a slash."))?;
    pages::file(&site.art, name, "local")
}

async fn socket(State(site): State<Arc<SiteState>>, request: WebSocketUpgrade) -> Response {
    request.max_message_size(LARGEST_FROM_SCREEN).max_frame_size(LARGEST_FROM_SCREEN).on_upgrade(
        async move |socket: WebSocket| {
            let ((mut writer, mut reader), (outbox, screens)) = (socket.split(), link::outbox());
            if site.events.try_send(LocalEvent::Opened(outbox)).is_err() {
                return;
            }
            let close_reason = tokio::select! {
                Err(reason) = write_screens(&mut writer, &screens) => reason,
                Err(reason) = read_inputs(&mut reader, &site.events) => reason,
            };
            let _ = site.events.try_send(LocalEvent::Closed);
            send_close(&close_reason, (writer, reader)).await;
        },
    )
}

async fn read_inputs(
    reader: &mut Reader,
    events: &SyncSender<LocalEvent>,
) -> Result<(), CloseReason> {
    loop {
        let Some(text) = receive(reader).await? else { continue };
        if let FromPage::Input(input) = FromPage::parse(&text).ok_or(CloseReason::Malformed)? {
            let _ = events.try_send(LocalEvent::Input(input));
        }
    }
}

async fn write_screens(
    writer: &mut Writer,
    screens: &Collector<Updates>,
) -> Result<(), CloseReason> {
    let (clock, mut beats, mut encoder) =
        (BeatClock(Instant::now()), interval(BEAT_EVERY), Encoder::default());
    loop {
        let texts = tokio::select! {
            _ = beats.tick() => vec![clock.beat(false)],
            next = screens.next() => encode(&mut encoder, next)?,
        };
        for text in texts {
            writer.send(Message::text(text)).await.map_err(|_| CloseReason::HungUp)?;
        }
    }
}
