//! A browser's WebSocket, once it has logged in. A page that is loaded again takes the place of
//! the old one, and the game never learns that it was gone.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::extract::ws::Message as SocketMessage;
use futures_util::SinkExt;
use serde_json::json;
use tickdelve_ui_web::{Encoder, FromPage};
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval, timeout};

use super::caller::Caller;
use super::websocket::{
    FirstMessage, Reader, Socket, Writer, next_text, pings, receive, send_close,
};
use crate::auth::Login;
use crate::link::{self, Collector, Kind, Message, Updates};
use crate::net::connection::{ClientConnection, CloseReason};
use crate::net::heartbeat::{BEAT_EVERY, Heartbeat};
use crate::net::{NetState, Transport};

/// Shorter than the silence after which `web/connection.js` gives a connection up.
const LONGEST_FIRST_ANSWER: Duration = Duration::from_secs(3);
const LONGEST_RELOAD: Duration = Duration::from_secs(4);

/// By token, the way to give each connection a new socket.
#[derive(Default)]
pub(crate) struct OpenPages(Mutex<HashMap<String, mpsc::Sender<Socket>>>);

impl OpenPages {
    fn lock(&self) -> MutexGuard<'_, HashMap<String, mpsc::Sender<Socket>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the socket back, unless it is a reloaded page's and the old connection takes it.
    pub(super) fn hand_over(&self, first: &FirstMessage, socket: Socket) -> Option<Socket> {
        match self.lock().get(&first.token).filter(|_| first.reloaded) {
            Some(old) => old.try_send(socket).err().map(|refusal| refusal.into_inner()),
            None => Some(socket),
        }
    }
}

/// Numbers each beat by the milliseconds since this, so that no list of beats has to be kept.
#[derive(Clone, Copy)]
pub(super) struct BeatClock(pub(super) Instant);

impl BeatClock {
    pub(super) fn beat(self, is_late: bool) -> String {
        json!({ "beat": self.0.elapsed().as_millis() as u64, "late": is_late }).to_string()
    }

    fn time_of(self, beat: u64) -> Result<Instant, CloseReason> {
        let age = Duration::from_millis(beat);
        if age <= self.0.elapsed() { Ok(self.0 + age) } else { Err(CloseReason::Malformed) }
    }
}

pub(super) async fn serve(
    net: &Arc<NetState>,
    caller: &Caller,
    login: Login,
    first: FirstMessage,
    socket: &mut Socket,
) -> Result<CloseReason, CloseReason> {
    let clock = BeatClock(Instant::now());
    if first.reconnecting {
        // An attempt that the page has given up may arrive late, and must not take the game over.
        timeout(LONGEST_FIRST_ANSWER, await_answer(clock, socket))
            .await
            .map_err(|_| CloseReason::Stalled)??;
    }
    let (outbox, screens) = link::outbox();
    let kind = Kind::Page { outbox, is_reconnecting: first.reconnecting || first.reloaded };
    let (connection, eviction) =
        ClientConnection::begin(net, Transport::Browser, caller.address, login, kind).await?;
    let (sender, reloads) = mpsc::channel(1);
    net.open_pages.lock().insert(first.token.clone(), sender);
    let exchange = exchange(&connection, socket, &screens, clock, reloads);
    let close_reason = connection.run(eviction, exchange, std::future::pending()).await;
    let mut open_pages = net.open_pages.lock();
    if open_pages.get(&first.token).is_some_and(mpsc::Sender::is_closed) {
        open_pages.remove(&first.token);
    }
    Ok(close_reason)
}

async fn exchange(
    connection: &ClientConnection,
    socket: &mut Socket,
    screens: &Collector<Updates>,
    clock: BeatClock,
    mut reloads: mpsc::Receiver<Socket>,
) -> Result<(), CloseReason> {
    loop {
        let ended = tokio::select! {
            biased;
            Some(next) = reloads.recv() => Ok(next),
            Err(reason) = write_screens(connection, &mut socket.0, screens, clock) => Err(reason),
            Err(reason) = read_inputs(connection, &mut socket.1, clock) => Err(reason),
        };
        let next = match ended {
            Err(CloseReason::Unloaded) => timeout(LONGEST_RELOAD, reloads.recv())
                .await
                .ok()
                .flatten()
                .ok_or(CloseReason::HungUp)?,
            other => other?,
        };
        let old = std::mem::replace(socket, next);
        tokio::spawn(async {
            send_close(
                &CloseReason::Dismissed("You have logged in somewhere else.".to_owned()),
                old,
            )
            .await
        });
        *connection.heartbeat() = Heartbeat::default();
        connection.notify(Message::Reloaded).await?;
    }
}

/// Sends one beat, and ignores all that comes before its answer.
async fn await_answer(clock: BeatClock, (writer, reader): &mut Socket) -> Result<(), CloseReason> {
    writer.send(SocketMessage::text(clock.beat(false))).await.map_err(|_| CloseReason::HungUp)?;
    loop {
        if let Some(FromPage::Beat(_)) =
            FromPage::parse(&receive(reader).await?.unwrap_or_default())
        {
            return Ok(());
        }
    }
}

async fn read_inputs(
    connection: &ClientConnection,
    reader: &mut Reader,
    clock: BeatClock,
) -> Result<(), CloseReason> {
    loop {
        match FromPage::parse(&next_text(connection, reader).await?)
            .ok_or(CloseReason::Malformed)?
        {
            FromPage::Input(input) => {
                connection.input(|link| Message::PageInput(link, input)).await?
            }
            FromPage::Beat(beat) => {
                if !connection.heartbeat().answer(clock.time_of(beat)?) {
                    connection.charge()?;
                }
            }
        }
    }
}

async fn write_screens(
    connection: &ClientConnection,
    writer: &mut Writer,
    screens: &Collector<Updates>,
    clock: BeatClock,
) -> Result<(), CloseReason> {
    let (mut beats, mut pings, mut encoder) = (interval(BEAT_EVERY), pings(), Encoder::default());
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let texts = tokio::select! {
            biased;
            _ = beats.tick() => vec![clock.beat(connection.heartbeat().is_late())],
            // A browser answers these even while it has put the page to sleep.
            _ = pings.tick() => {
                connection.send(0, writer.send(SocketMessage::Ping([].as_slice().into()))).await?;
                continue;
            }
            next = screens.next() => encode(&mut encoder, next)?,
        };
        for text in texts {
            connection.send(text.len(), writer.send(SocketMessage::text(text))).await?;
        }
    }
}

/// The messages for what a page's collector has given.
pub(super) fn encode(
    encoder: &mut Encoder,
    collected: Result<Updates, String>,
) -> Result<Vec<String>, CloseReason> {
    let updates = collected.map_err(CloseReason::Dismissed)?;
    Ok(updates.into_iter().filter_map(|update| encoder.encode(update)).collect())
}
