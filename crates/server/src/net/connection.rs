//! One logged-in connection, through any transport, from `Connected` to `Gone`.

use std::fmt;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use prometheus_client::metrics::counter::Counter;
use ratatui::layout::Size;
use tickdelve_ui_term::TerminalInput;
use tokio::sync::oneshot;
use tokio::time::timeout;
use tracing::info;

use super::heartbeat::Heartbeat;
use super::listener::LONGEST_SILENCE;
use super::{NetState, Transport};
use crate::auth::{Denial, Login};
use crate::link::{Kind, LARGEST_SCREEN, LinkId, Message};

/// Input beyond the rate is ignored. This much in a minute is a flood.
const MOST_IGNORED: NonZeroU32 = NonZeroU32::new(2000).unwrap();
/// Fewer than a bot's outbox has room to answer.
const LINES_AT_ONCE: NonZeroU32 = NonZeroU32::new(8).unwrap();

/// Why a connection ends.
#[derive(Debug)]
pub(super) enum CloseReason {
    HungUp,
    /// The page has been closed, or is being loaded again.
    Unloaded,
    Stalled,
    Flooded,
    Malformed,
    Stopping,
    Denied(Denial),
    Dismissed(String),
}

impl CloseReason {
    /// For logs, metrics and clients.
    pub(super) fn code(&self) -> &'static str {
        match self {
            Self::HungUp | Self::Unloaded => "hung-up",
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

impl fmt::Display for CloseReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::HungUp | Self::Unloaded => "Goodbye.",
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

/// The game loop hears `Gone` when this is dropped, by a panic too.
pub(super) struct ClientConnection {
    net: Arc<NetState>,
    transport: Transport,
    link: LinkId,
    inputs: DefaultDirectRateLimiter,
    ignored: DefaultDirectRateLimiter,
    sent_bytes: Counter,
    heartbeat: Mutex<Heartbeat>,
    /// The last input was dropped as late, and the player has been told.
    was_late: AtomicBool,
}

pub(super) struct Eviction(oneshot::Receiver<Denial>);

impl ClientConnection {
    pub(super) async fn begin(
        net: &Arc<NetState>,
        transport: Transport,
        address: IpAddr,
        login: Login,
        kind: Kind,
    ) -> Result<(Self, Eviction), CloseReason> {
        let permit = net.to_game_loop.reserve().await.map_err(|_| CloseReason::Stopping)?;
        let account = login.account.clone();
        let (link, evicted) = net.active_logins.enter(login);
        info!(link = link.0, door = transport.name(), %address, name = account.name, "connected");
        permit.send(Message::Connected { link, account, kind });
        net.metrics.connected(transport).inc();
        let rate = Quota::per_second(net.settings.limits.inputs_per_second);
        let burst = match transport {
            Transport::Bot => LINES_AT_ONCE,
            _ => rate.burst_size().saturating_add(rate.burst_size().get().saturating_mul(2)),
        };
        let connection = Self {
            net: Arc::clone(net),
            transport,
            link,
            inputs: RateLimiter::direct(rate.allow_burst(burst)),
            ignored: RateLimiter::direct(Quota::per_minute(MOST_IGNORED)),
            sent_bytes: net.metrics.sent_bytes(transport),
            heartbeat: Mutex::default(),
            was_late: AtomicBool::new(false),
        };
        Ok((connection, Eviction(evicted)))
    }

    /// Runs both directions at once, until either ends or the player is disconnected.
    pub(super) async fn run(
        &self,
        eviction: Eviction,
        reading: impl Future<Output = Result<(), CloseReason>>,
        writing: impl Future<Output = Result<(), CloseReason>>,
    ) -> CloseReason {
        let ended = tokio::select! {
            biased;
            () = self.net.active_logins.closed() => Err(CloseReason::Stopping),
            Ok(denial) = eviction.0 => Err(CloseReason::Denied(denial)),
            ended = writing => ended,
            ended = reading => ended,
        };
        let close_reason = ended.err().unwrap_or(CloseReason::HungUp);
        if matches!(
            close_reason,
            CloseReason::Stalled | CloseReason::Flooded | CloseReason::Malformed
        ) {
            self.net.metrics.refuse(close_reason.code());
        }
        info!(link = self.link.0, reason = close_reason.code(), "disconnected");
        close_reason
    }

    /// Charges for one thing received, and says whether it is within the rate.
    pub(super) fn charge(&self) -> Result<bool, CloseReason> {
        match self.inputs.check() {
            Ok(()) => Ok(true),
            Err(_) => self.ignored.check().map(|()| false).map_err(|_| CloseReason::Flooded),
        }
    }

    pub(super) fn heartbeat(&self) -> MutexGuard<'_, Heartbeat> {
        self.heartbeat.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Input that the network has held up is dropped, since it was meant for an earlier screen.
    pub(super) async fn input(
        &self,
        message: impl FnOnce(LinkId) -> Message,
    ) -> Result<(), CloseReason> {
        if !self.charge()? {
            return Ok(());
        }
        let is_late = self.heartbeat().is_late();
        let was_late = self.was_late.swap(is_late, Ordering::Relaxed);
        if !is_late {
            return self.tell(message(self.link)).await;
        }
        self.net.metrics.refuse("late");
        if was_late {
            Ok(())
        } else {
            self.tell(Message::Input(self.link, TerminalInput::Late)).await
        }
    }

    /// For what is never ignored, since the screen would then stay wrong.
    pub(super) async fn notify(
        &self,
        message: impl FnOnce(LinkId) -> Message,
    ) -> Result<(), CloseReason> {
        self.charge()?;
        self.tell(message(self.link)).await
    }

    /// A bot counts on an answer to each line, so a fast one is held back and loses none.
    pub(super) async fn line(&self, line: String) -> Result<(), CloseReason> {
        self.inputs.until_ready().await;
        self.tell(Message::Line(self.link, line)).await
    }

    async fn tell(&self, message: Message) -> Result<(), CloseReason> {
        self.net.to_game_loop.send(message).await.map_err(|_| CloseReason::Stopping)
    }

    /// Counts a write of `length` bytes, and gives it only so long.
    pub(super) async fn send<E>(
        &self,
        length: usize,
        write: impl Future<Output = Result<(), E>>,
    ) -> Result<(), CloseReason> {
        self.sent_bytes.inc_by(length as u64);
        let written = timeout(LONGEST_SILENCE, write).await.map_err(|_| CloseReason::Stalled)?;
        written.map_err(|_| CloseReason::HungUp)
    }
}

impl Drop for ClientConnection {
    fn drop(&mut self) {
        self.net.active_logins.leave(self.link);
        self.net.metrics.connected(self.transport).dec();
        let (to_game_loop, link) = (self.net.to_game_loop.clone(), self.link);
        if to_game_loop.try_send(Message::Gone(link)).is_err() {
            tokio::spawn(async move { to_game_loop.send(Message::Gone(link)).await.ok() });
        }
    }
}
