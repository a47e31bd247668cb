//! The WebSockets. The first message of each holds a token, where no log of addresses keeps it.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::json;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, timeout};
use tokio_tungstenite::tungstenite;

use super::caller::Caller;
use super::{LONGEST_HANDSHAKE, page_socket};
use crate::auth::Login;
use crate::link::{self, Collector, Kind, Lines};
use crate::net::connection::{ClientConnection, CloseReason};
use crate::net::listener::LONGEST_SILENCE;
use crate::net::{NetState, Transport};

pub(super) const LARGEST_FROM_SCREEN: usize = 1 << 10;
const LARGEST_FROM_BOT: usize = 64 << 10;
const READ_BUFFER: usize = 4 << 10;
/// Bounds the pongs that wait for a client that pings and never reads.
const LARGEST_WRITE_BUFFER: usize = 4 << 20;
const PING_EVERY: Duration = Duration::from_secs(10);
const LONGEST_CLOSE: Duration = Duration::from_secs(2);

pub(super) type Writer = SplitSink<WebSocket, Message>;
pub(super) type Reader = SplitStream<WebSocket>;
pub(super) type Socket = (Writer, Reader);

pub(super) async fn screen(
    State(net): State<Arc<NetState>>,
    Extension(caller): Extension<Caller>,
    request: WebSocketUpgrade,
) -> Response {
    upgrade(request, LARGEST_FROM_SCREEN, net, caller, Transport::Browser)
}

pub(super) async fn bot(
    State(net): State<Arc<NetState>>,
    Extension(caller): Extension<Caller>,
    request: WebSocketUpgrade,
) -> Response {
    upgrade(request, LARGEST_FROM_BOT, net, caller, Transport::Bot)
}

#[derive(Deserialize)]
pub(super) struct FirstMessage {
    pub(super) token: String,
    /// The page has lost an earlier connection, and is not a player who has just arrived.
    #[serde(default)]
    pub(super) reconnecting: bool,
    /// The player has loaded the page again.
    #[serde(default)]
    pub(super) reloaded: bool,
}

fn upgrade(
    request: WebSocketUpgrade,
    largest: usize,
    net: Arc<NetState>,
    caller: Caller,
    transport: Transport,
) -> Response {
    let request = request.max_message_size(largest).max_frame_size(largest);
    let request = request.read_buffer_size(READ_BUFFER).max_write_buffer_size(LARGEST_WRITE_BUFFER);
    request.on_upgrade(async move |socket| {
        let mut socket = socket.split();
        let served = match log_in(&net, &mut socket.1).await {
            Err(close_reason) => Err(close_reason),
            Ok((login, _)) if transport == Transport::Bot => {
                serve_bot(&net, &caller, login, &mut socket).await
            }
            Ok((login, first)) => {
                let Some(kept) = net.open_pages.hand_over(&first, socket) else { return };
                socket = kept;
                page_socket::serve(&net, &caller, login, first, &mut socket).await
            }
        };
        let (Ok(close_reason) | Err(close_reason)) = served;
        send_close(&close_reason, socket).await;
    })
}

async fn log_in(net: &NetState, reader: &mut Reader) -> Result<(Login, FirstMessage), CloseReason> {
    let first =
        timeout(LONGEST_HANDSHAKE, receive(reader)).await.map_err(|_| CloseReason::Stalled)??;
    let first: FirstMessage =
        serde_json::from_str(&first.unwrap_or_default()).map_err(|_| CloseReason::Malformed)?;
    let login = net.authenticator.redeem(first.token.clone()).await.map_err(CloseReason::Denied)?;
    Ok((login, first))
}

async fn serve_bot(
    net: &Arc<NetState>,
    caller: &Caller,
    login: Login,
    (writer, reader): &mut Socket,
) -> Result<CloseReason, CloseReason> {
    let (outbox, lines) = link::outbox();
    let (connection, eviction) =
        ClientConnection::begin(net, Transport::Bot, caller.address, login, Kind::Bot { outbox })
            .await?;
    Ok(connection
        .run(eviction, read_lines(&connection, reader), write_lines(&connection, writer, lines))
        .await)
}

/// `None` for a ping or a pong.
pub(super) async fn receive(reader: &mut Reader) -> Result<Option<String>, CloseReason> {
    match reader.next().await.ok_or(CloseReason::HungUp)? {
        Ok(Message::Text(text)) => Ok(Some(text.to_string())),
        Ok(Message::Ping(_) | Message::Pong(_)) => Ok(None),
        Ok(Message::Binary(_)) => Err(CloseReason::Malformed),
        Ok(Message::Close(Some(close))) if close.code == close_code::AWAY => {
            Err(CloseReason::Unloaded)
        }
        Ok(Message::Close(_)) => Err(CloseReason::HungUp),
        Err(error) => Err(match error.into_inner().downcast_ref() {
            Some(tungstenite::Error::Capacity(_) | tungstenite::Error::Utf8(_)) => {
                CloseReason::Malformed
            }
            _ => CloseReason::HungUp,
        }),
    }
}

/// Even an idle client answers pings.
pub(super) async fn next_text(
    connection: &ClientConnection,
    reader: &mut Reader,
) -> Result<String, CloseReason> {
    loop {
        match timeout(LONGEST_SILENCE, receive(reader))
            .await
            .map_err(|_| CloseReason::Stalled)??
        {
            Some(text) => return Ok(text),
            None => connection.charge()?,
        };
    }
}

async fn read_lines(connection: &ClientConnection, reader: &mut Reader) -> Result<(), CloseReason> {
    loop {
        connection.line(next_text(connection, reader).await?).await?;
    }
}

pub(super) fn pings() -> Interval {
    let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    pings
}

async fn write_lines(
    connection: &ClientConnection,
    writer: &mut Writer,
    lines: Collector<Lines>,
) -> Result<(), CloseReason> {
    let mut pings = pings();
    loop {
        tokio::select! {
            next = lines.next() => {
                for line in next.map_err(CloseReason::Dismissed)? {
                    connection.send(line.len(), writer.send(Message::text(line))).await?;
                }
            }
            _ = pings.tick() => connection.send(0, writer.send(Message::Ping([].as_slice().into()))).await?,
        }
    }
}

/// Reads on to the client's own close, since closing on unread input would reset the connection.
pub(super) async fn send_close(close_reason: &CloseReason, (mut writer, mut reader): Socket) {
    let last_message =
        json!({ "closed": close_reason.code(), "message": close_reason.to_string() });
    let close = CloseFrame { code: close_code::NORMAL, reason: close_reason.code().into() };
    let closing = async {
        let _ = writer.feed(Message::text(last_message.to_string())).await;
        let _ = writer.send(Message::Close(Some(close))).await;
        while let Some(Ok(_)) = reader.next().await {}
    };
    let _ = timeout(LONGEST_CLOSE, closing).await;
}
