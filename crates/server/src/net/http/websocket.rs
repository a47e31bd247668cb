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
use tickdelve_ui_term::{Capabilities, Colours};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval, interval_at, timeout};
use tokio_tungstenite::tungstenite;

use super::LONGEST_HANDSHAKE;
use super::caller::Caller;
use super::cells::CellEncoder;
use super::from_screen::FromScreen;
use crate::link::{self, Collector, Frame, Kind, Lines};
use crate::net::connection::{ClientConnection, CloseReason, screen_size};
use crate::net::heartbeat::BEAT_EVERY;
use crate::net::listener::LONGEST_SILENCE;
use crate::net::{NetState, Transport};

const LARGEST_FROM_SCREEN: usize = 1 << 10;
const LARGEST_FROM_BOT: usize = 64 << 10;
const READ_BUFFER: usize = 4 << 10;
/// Bounds the pongs that wait for a client that pings and never reads.
const LARGEST_WRITE_BUFFER: usize = 4 << 20;
const PING_EVERY: Duration = Duration::from_secs(10);
/// Shorter than the silence after which `web/connection.js` gives a connection up.
const LONGEST_FIRST_ANSWER: Duration = Duration::from_secs(3);
const LONGEST_CLOSE: Duration = Duration::from_secs(2);
const CANVAS: Capabilities = Capabilities { colours: Colours::True, unicode: true, plain: false };

type Writer = SplitSink<WebSocket, Message>;
type Reader = SplitStream<WebSocket>;

#[derive(Deserialize)]
struct FirstMessage {
    token: String,
    /// Columns and rows.
    size: Option<(u32, u32)>,
    /// The page has lost an earlier connection, and is not a player who has just arrived.
    #[serde(default)]
    reconnecting: bool,
}

/// Numbers each beat by the milliseconds since this, so that no list of beats has to be kept.
#[derive(Clone, Copy)]
struct BeatClock(Instant);

impl BeatClock {
    fn beat(self, is_late: bool) -> String {
        json!({ "beat": self.0.elapsed().as_millis() as u64, "late": is_late }).to_string()
    }

    fn time_of(self, beat: u64) -> Result<Instant, CloseReason> {
        let age = Duration::from_millis(beat);
        if age <= self.0.elapsed() { Ok(self.0 + age) } else { Err(CloseReason::Malformed) }
    }
}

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
        let (mut writer, mut reader) = socket.split();
        let (Ok(close_reason) | Err(close_reason)) =
            serve_client(&net, &caller, transport, &mut writer, &mut reader).await;
        let _ = timeout(LONGEST_CLOSE, send_close(&close_reason, writer, reader)).await;
    })
}

async fn serve_client(
    net: &Arc<NetState>,
    caller: &Caller,
    transport: Transport,
    writer: &mut Writer,
    reader: &mut Reader,
) -> Result<CloseReason, CloseReason> {
    let first =
        timeout(LONGEST_HANDSHAKE, receive(reader)).await.map_err(|_| CloseReason::Stalled)??;
    let first_message: FirstMessage =
        serde_json::from_str(&first.unwrap_or_default()).map_err(|_| CloseReason::Malformed)?;
    let login = net.authenticator.redeem(first_message.token).await.map_err(CloseReason::Denied)?;
    if transport == Transport::Bot {
        let (outbox, lines) = link::outbox();
        let (connection, eviction) =
            ClientConnection::begin(net, transport, caller.address, login, Kind::Bot { outbox })
                .await?;
        return Ok(connection
            .run(eviction, read_lines(&connection, reader), write_lines(&connection, writer, lines))
            .await);
    }
    let clock = BeatClock(Instant::now());
    if first_message.reconnecting {
        // An attempt that the page has given up may arrive late, and must not take the game over.
        let answer = timeout(LONGEST_FIRST_ANSWER, await_answer(clock, writer, reader)).await;
        answer.map_err(|_| CloseReason::Stalled)??;
    }
    let ((columns, rows), (outbox, frames)) =
        (first_message.size.unwrap_or((80, 24)), link::outbox());
    let kind = Kind::Screen {
        size: screen_size(columns, rows),
        capabilities: CANVAS,
        outbox,
        is_reconnecting: first_message.reconnecting,
    };
    let (connection, eviction) =
        ClientConnection::begin(net, transport, caller.address, login, kind).await?;
    let (reading, writing) =
        (read_inputs(&connection, reader, clock), write_frames(&connection, writer, frames, clock));
    Ok(connection.run(eviction, reading, writing).await)
}

/// Sends one beat, and ignores all that comes before its answer.
async fn await_answer(
    clock: BeatClock,
    writer: &mut Writer,
    reader: &mut Reader,
) -> Result<(), CloseReason> {
    writer.send(Message::text(clock.beat(false))).await.map_err(|_| CloseReason::HungUp)?;
    loop {
        let text = receive(reader).await?.unwrap_or_default();
        if let Some(FromScreen::Beat(_)) = FromScreen::parse(&text) {
            return Ok(());
        }
    }
}

/// `None` for a ping or a pong.
async fn receive(reader: &mut Reader) -> Result<Option<String>, CloseReason> {
    match reader.next().await.ok_or(CloseReason::HungUp)? {
        Ok(Message::Text(text)) => Ok(Some(text.to_string())),
        Ok(Message::Ping(_) | Message::Pong(_)) => Ok(None),
        Ok(Message::Binary(_)) => Err(CloseReason::Malformed),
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
async fn next_text(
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

async fn read_inputs(
    connection: &ClientConnection,
    reader: &mut Reader,
    clock: BeatClock,
) -> Result<(), CloseReason> {
    loop {
        let text = next_text(connection, reader).await?;
        match FromScreen::parse(&text).ok_or(CloseReason::Malformed)? {
            FromScreen::Input(input) => connection.input(input).await?,
            FromScreen::Size(size) => connection.resize(size).await?,
            FromScreen::Beat(beat) => {
                if !connection.heartbeat().answer(clock.time_of(beat)?) {
                    connection.charge()?;
                }
            }
        }
    }
}

fn pings() -> Interval {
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

async fn write_frames(
    connection: &ClientConnection,
    writer: &mut Writer,
    frames: Collector<Frame>,
    clock: BeatClock,
) -> Result<(), CloseReason> {
    let (mut encoder, mut pings) = (CellEncoder::default(), pings());
    let mut beats = interval(BEAT_EVERY);
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let frame = tokio::select! {
            biased;
            _ = beats.tick() => {
                let beat = clock.beat(connection.heartbeat().is_late());
                connection.send(beat.len(), writer.send(Message::text(beat))).await?;
                continue;
            }
            // A browser answers these even while it has put the page to sleep.
            _ = pings.tick() => {
                connection.send(0, writer.send(Message::Ping([].as_slice().into()))).await?;
                continue;
            }
            next = frames.next() => next.map_err(CloseReason::Dismissed)?,
        };
        if let Some(cells) = frame.buffer.and_then(|buffer| encoder.encode(buffer, frame.answered))
        {
            connection.send(cells.len(), writer.feed(Message::binary(cells))).await?;
        }
        if !frame.log.is_empty() {
            let log = json!({ "log": frame.log }).to_string();
            connection.send(log.len(), writer.feed(Message::text(log))).await?;
        }
        connection.send(0, writer.flush()).await?;
    }
}

/// Reads on to the client's own close, since closing on unread input would reset the connection.
async fn send_close(close_reason: &CloseReason, mut writer: Writer, mut reader: Reader) {
    let last_message =
        json!({ "closed": close_reason.code(), "message": close_reason.to_string() });
    let _ = writer.feed(Message::text(last_message.to_string())).await;
    let close = CloseFrame { code: close_code::NORMAL, reason: close_reason.code().into() };
    let _ = writer.send(Message::Close(Some(close))).await;
    while let Some(Ok(_)) = reader.next().await {}
}
