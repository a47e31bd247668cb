//! One logged-in connection, through any door, from `Connected` to `Gone`.

use std::fmt;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use prometheus_client::metrics::counter::Counter;
use ratatui::layout::Size;
use tickdelve_ui::Input;
use tokio::sync::oneshot;
use tokio::time::timeout;
use tracing::info;

use super::heartbeat::Heartbeat;
use super::listener::LONGEST_SILENCE;
use super::{Door, House};
use crate::link::{Kind, LARGEST_SCREEN, LinkId, Message};
use crate::{Denial, Login};

/// Input beyond the rate is ignored. This much in a minute is a flood.
const MOST_IGNORED: NonZeroU32 = NonZeroU32::new(2000).unwrap();
/// Fewer than a bot's outbox has room to answer.
const LINES_AT_ONCE: NonZeroU32 = NonZeroU32::new(8).unwrap();

/// Why a connection ends.
#[derive(Debug)]
pub(super) enum Parting {
    HungUp,
    Stalled,
    Flooded,
    Malformed,
    Stopping,
    Denied(Denial),
    Dismissed(String),
}

impl Parting {
    /// For logs, metrics and clients.
    pub(super) fn code(&self) -> &'static str {
        match self {
            Self::HungUp => "hung-up",
            Self::Stalled => "stalled",
            Self::Flooded => "flooded",
            Self::Malformed => "malformed",
            Self::Stopping => "stopping",
            Self::Denied(Denial::StaleToken | Denial::Banned) => "logged-out",
            Self::Denied(_) => "busy",
            Self::Dismissed(_) => "dismissed",
        }
    }
}

impl fmt::Display for Parting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::HungUp => "Goodbye.",
            Self::Stalled => "The connection has stalled.",
            Self::Flooded => "That was too much input at once.",
            Self::Malformed => "The server cannot read what was sent, or it is too long.",
            Self::Stopping => "The server is stopping.",
            Self::Denied(denial) => return denial.fmt(f),
            Self::Dismissed(reason) => reason,
        })
    }
}

pub(super) fn screen_size(columns: u32, rows: u32) -> Size {
    let within = |count: u32, most: u16| count.clamp(1, most.into()) as u16;
    Size::new(within(columns, LARGEST_SCREEN.width), within(rows, LARGEST_SCREEN.height))
}

/// The hall hears `Gone` when this is dropped, by a panic too.
pub(super) struct Visit {
    house: Arc<House>,
    door: Door,
    link: LinkId,
    inputs: DefaultDirectRateLimiter,
    ignored: DefaultDirectRateLimiter,
    sent_bytes: Counter,
    heartbeat: Mutex<Heartbeat>,
    /// The last input was dropped as late, and the player has been told.
    was_late: AtomicBool,
}

pub(super) struct Eviction(oneshot::Receiver<Denial>);

impl Visit {
    pub(super) async fn begin(
        house: &Arc<House>,
        door: Door,
        address: IpAddr,
        login: Login,
        kind: Kind,
    ) -> Result<(Self, Eviction), Parting> {
        let room = house.to_hall.reserve().await.map_err(|_| Parting::Stopping)?;
        let account = login.account.clone();
        let (link, evicted) = house.roster.enter(login);
        info!(link = link.0, door = door.name(), %address, name = account.name, "connected");
        room.send(Message::Connected { link, account, kind });
        house.metrics.connected(door).inc();
        let rate = Quota::per_second(house.settings.limits.inputs_per_second);
        let burst = match door {
            Door::Bot => LINES_AT_ONCE,
            _ => rate.burst_size().saturating_add(rate.burst_size().get().saturating_mul(2)),
        };
        let visit = Self {
            house: Arc::clone(house),
            door,
            link,
            inputs: RateLimiter::direct(rate.allow_burst(burst)),
            ignored: RateLimiter::direct(Quota::per_minute(MOST_IGNORED)),
            sent_bytes: house.metrics.sent_bytes(door),
            heartbeat: Mutex::default(),
            was_late: AtomicBool::new(false),
        };
        Ok((visit, Eviction(evicted)))
    }

    /// Runs both directions at once, until either ends or the player is shown out.
    pub(super) async fn run(
        &self,
        eviction: Eviction,
        reading: impl Future<Output = Result<(), Parting>>,
        writing: impl Future<Output = Result<(), Parting>>,
    ) -> Parting {
        let ended = tokio::select! {
            biased;
            () = self.house.roster.closed() => Err(Parting::Stopping),
            Ok(denial) = eviction.0 => Err(Parting::Denied(denial)),
            ended = writing => ended,
            ended = reading => ended,
        };
        let parting = ended.err().unwrap_or(Parting::HungUp);
        if matches!(parting, Parting::Stalled | Parting::Flooded | Parting::Malformed) {
            self.house.metrics.refuse(parting.code());
        }
        info!(link = self.link.0, reason = parting.code(), "disconnected");
        parting
    }

    /// Charges for one thing received, and says whether it is within the rate.
    pub(super) fn charge(&self) -> Result<bool, Parting> {
        match self.inputs.check() {
            Ok(()) => Ok(true),
            Err(_) => self.ignored.check().map(|()| false).map_err(|_| Parting::Flooded),
        }
    }

    pub(super) fn heartbeat(&self) -> MutexGuard<'_, Heartbeat> {
        self.heartbeat.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Input that the network has held up is dropped, since it was meant for an earlier screen.
    pub(super) async fn input(&self, input: Input) -> Result<(), Parting> {
        if !self.charge()? {
            return Ok(());
        }
        let is_late = self.heartbeat().is_late();
        let was_late = self.was_late.swap(is_late, Ordering::Relaxed);
        if !is_late {
            return self.tell(Message::Input(self.link, input)).await;
        }
        self.house.metrics.refuse("late");
        if was_late { Ok(()) } else { self.tell(Message::Input(self.link, Input::Late)).await }
    }

    /// Never ignored, or the screen would keep a wrong size.
    pub(super) async fn resize(&self, size: Size) -> Result<(), Parting> {
        self.charge()?;
        self.tell(Message::Resized(self.link, size)).await
    }

    /// A bot counts on an answer to each line, so a fast one is held back and loses none.
    pub(super) async fn line(&self, line: String) -> Result<(), Parting> {
        self.inputs.until_ready().await;
        self.tell(Message::Line(self.link, line)).await
    }

    async fn tell(&self, message: Message) -> Result<(), Parting> {
        self.house.to_hall.send(message).await.map_err(|_| Parting::Stopping)
    }

    /// Counts a write of `length` bytes, and gives it only so long.
    pub(super) async fn send<E>(
        &self,
        length: usize,
        write: impl Future<Output = Result<(), E>>,
    ) -> Result<(), Parting> {
        self.sent_bytes.inc_by(length as u64);
        let written = timeout(LONGEST_SILENCE, write).await.map_err(|_| Parting::Stalled)?;
        written.map_err(|_| Parting::HungUp)
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.house.roster.leave(self.link);
        self.house.metrics.connected(self.door).dec();
        let (to_hall, link) = (self.house.to_hall.clone(), self.link);
        if to_hall.try_send(Message::Gone(link)).is_err() {
            tokio::spawn(async move { to_hall.send(Message::Gone(link)).await.ok() });
        }
    }
}
