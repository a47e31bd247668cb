//! The WebSocket that plays a public game's recording to a page. It needs no login.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::Extension;
use axum::extract::ws::{Message, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use futures_util::{SinkExt, StreamExt};
use tickdelve_ui::Replay;
use tickdelve_ui_web::{Encoder, FromPage, Updater};
use tokio::time::{Instant, interval, sleep, sleep_until, timeout};

use super::caller::Caller;
use super::page_socket::BeatClock;
use super::records::read;
use super::websocket::{LARGEST_FROM_SCREEN, Socket, receive, send_close};
use crate::net::NetState;
use crate::net::connection::CloseReason;
use crate::net::heartbeat::BEAT_EVERY;

/// Each holds a recording in memory.
const MOST_REPLAYS: usize = 8;
const MOST_FOR_AN_ADDRESS: usize = 2;
const LONGEST_STAY: Duration = Duration::from_secs(30 * 60);
/// After each message from the page, so that one page cannot keep a thread busy.
const PAUSE: Duration = Duration::from_millis(20);

/// The address of each page that is watching a replay.
#[derive(Default)]
pub(in crate::net) struct ReplayViewers(Mutex<Vec<Arc<IpAddr>>>);

impl ReplayViewers {
    /// The place is held until the result is dropped.
    fn admit(&self, address: IpAddr) -> Option<Arc<IpAddr>> {
        let mut viewers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        viewers.retain(|viewer| Arc::strong_count(viewer) > 1);
        let from_there = viewers.iter().filter(|viewer| ***viewer == address).count();
        let place = (viewers.len() < MOST_REPLAYS && from_there < MOST_FOR_AN_ADDRESS)
            .then(|| Arc::new(address))?;
        viewers.push(place.clone());
        Some(place)
    }
}

pub(super) async fn upgrade(
    State(net): State<Arc<NetState>>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<i64>,
    request: WebSocketUpgrade,
) -> Response {
    request.max_message_size(LARGEST_FROM_SCREEN).max_frame_size(LARGEST_FROM_SCREEN).on_upgrade(async move |socket| {
        let (caller, mut socket) = (caller, socket.split());
        let ended = || CloseReason::Dismissed("The replay has ended.".to_owned());
        let reason = tokio::select! {
            played = timeout(LONGEST_STAY, play(&net, caller.address, id, &mut socket)) => played.ok().and_then(Result::err).unwrap_or_else(ended),
            () = net.active_logins.closed() => ended(),
        };
        send_close(&reason, socket).await;
    })
}

async fn play(
    net: &Arc<NetState>,
    address: IpAddr,
    id: i64,
    (writer, reader): &mut Socket,
) -> Result<(), CloseReason> {
    let refuse = |sentence: &str| CloseReason::Dismissed(sentence.to_owned());
    let _place = net
        .replays
        .admit(crate::net::limits::subscriber(address))
        .ok_or_else(|| refuse("Too many replays are being watched. Please try again later."))?;
    let mut recording = read(net, move |games, _| games.recording(id))
        .await
        .flatten()
        .ok_or_else(|| refuse("There is no such replay."))?;
    let mut replay = Replay::new(recording.character().to_owned(), recording.scene_count());
    let (clock, mut beats) = (BeatClock(Instant::now()), interval(BEAT_EVERY));
    let (mut updater, mut encoder, mut answered, mut ticked) =
        (Updater::default(), Encoder::default(), 0, Instant::now());
    loop {
        let screen =
            replay.screen(&recording.scene(replay.position()), |screen| updater.window(screen));
        if let Some(text) = encoder.encode(updater.update(screen, answered)) {
            writer.send(Message::text(text)).await.map_err(|_| CloseReason::HungUp)?;
        }
        tokio::select! {
            _ = beats.tick() => writer.send(Message::text(clock.beat(false))).await.map_err(|_| CloseReason::HungUp)?,
            () = sleep_until(ticked + replay.next_tick().unwrap_or_default()), if replay.next_tick().is_some() => { replay.tick(); ticked = Instant::now(); }
            text = receive(reader) => {
                if let Some(FromPage::Input(input)) = text?.and_then(|text| FromPage::parse(&text)) {
                    answered += 1;
                    if replay.handle(input.input).is_break() { return Ok(()); }
                }
                sleep(PAUSE).await;
            }
        }
    }
}
