//! What passes between the network and the game loop. Nothing here ever makes the game loop wait.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use tickdelve_ui_term::{Capabilities, TerminalInput};
use tickdelve_ui_web::{PageInput, Update};
use tokio::sync::{Notify, mpsc, oneshot};

/// When this many messages wait for the game loop, the network stops reading from its clients.
const MOST_MESSAGES: usize = 4096;
const MOST_LOG_LINES: usize = 128;
const MOST_WAITING: usize = 32;
/// The network cuts a larger screen down to this, and raise an empty one to 1x1.
pub const LARGEST_SCREEN: Size = Size::new(240, 80);

pub type ToGameLoop = mpsc::Sender<Message>;
pub type Inbox = mpsc::Receiver<Message>;

pub fn channel() -> (ToGameLoop, Inbox) {
    mpsc::channel(MOST_MESSAGES)
}

/// One connection. Never reused while the server runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    /// `accounts.id` in the database. Never reused.
    pub id: i64,
    /// 2 to 16 of `[A-Za-z0-9_-]`, and unique in any letter case.
    pub name: String,
}

/// Each link sends `Connected` first and `Gone` last, even after the game loop has closed it.
/// The network limits the rate and size of inputs and lines; the game loop limits chat.
pub enum Message {
    Connected {
        link: LinkId,
        account: Account,
        kind: Kind,
    },
    Input(LinkId, TerminalInput),
    Resized(LinkId, Size),
    PageInput(LinkId, PageInput),
    /// The page has been loaded again, and has forgotten all that it was sent.
    Reloaded(LinkId),
    /// From a bot.
    Line(LinkId, String),
    Gone(LinkId),
    /// Asks what private run the account has, if any. It changes nothing.
    DescribeSave {
        account: Account,
        reply: Reply<Option<PrivateRun>>,
    },
    /// Asks for the account's private run, as the file that a local game loads.
    ExportSave {
        account: Account,
        reply: Reply<Vec<u8>>,
    },
    /// Makes a local game's save the account's private run. The one that it had is set aside.
    ImportSave {
        account: Account,
        save: Vec<u8>,
        reply: Reply<()>,
    },
}

#[derive(Debug, serde::Serialize)]
pub struct PrivateRun {
    /// `Human fighter, level 3, depth 2`.
    pub summary: String,
    pub unranked: bool,
}

/// The error is a sentence for the player.
pub type Reply<T> = oneshot::Sender<Result<T, String>>;

pub enum Kind {
    Screen {
        size: Size,
        capabilities: Capabilities,
        outbox: Outbox<Frame>,
        /// It has lost a connection, and goes back into the game that it was playing.
        is_reconnecting: bool,
    },
    Page {
        outbox: Outbox<Updates>,
        is_reconnecting: bool,
    },
    Bot {
        outbox: Outbox<Lines>,
    },
}

/// All that waits for a screen. A newer buffer replaces an older, so a slow client skips frames.
#[derive(Default)]
pub struct Frame {
    pub buffer: Option<Buffer>,
    /// For screen readers.
    pub log: VecDeque<String>,
    /// How many of this link's inputs the buffer reflects.
    pub answered: u32,
}

/// All that waits for a page. Its transport encodes them, so that no frame has to.
pub type Updates = Vec<Update>;

/// All that waits for a bot.
pub type Lines = Vec<String>;

#[derive(Default)]
struct Slot<T> {
    waiting: Option<T>,
    closed: Option<String>,
}

#[derive(Default)]
struct Shared<T> {
    slot: Mutex<Slot<T>>,
    changed: Notify,
}

impl<T> Shared<T> {
    fn slot(&self) -> MutexGuard<'_, Slot<T>> {
        self.slot.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The game loop's end of a link. Dropping it closes the link.
pub struct Outbox<T>(Arc<Shared<T>>);

/// The transport's end.
pub struct Collector<T>(Arc<Shared<T>>);

pub fn outbox<T: Default>() -> (Outbox<T>, Collector<T>) {
    let shared = Arc::new(Shared::default());
    (Outbox(Arc::clone(&shared)), Collector(shared))
}

impl<T> Outbox<T> {
    /// Whether the transport has collected everything. Until it has, drawing again is wasted work.
    pub fn is_ready(&self) -> bool {
        self.0.slot().waiting.is_none()
    }

    /// The client gets what is waiting, and then the first reason given. It does not reconnect.
    pub fn close(&self, reason: &str) {
        self.0.slot().closed.get_or_insert_with(|| reason.to_owned());
        self.0.changed.notify_one();
    }
}

impl<T: Default> Outbox<T> {
    fn put<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let result = change(self.0.slot().waiting.get_or_insert_default());
        self.0.changed.notify_one();
        result
    }
}

impl Outbox<Frame> {
    /// Of too many lines of `log`, the oldest are dropped.
    pub fn show(&self, buffer: Buffer, log: impl IntoIterator<Item = String>, answered: u32) {
        self.put(|frame| {
            (frame.buffer, frame.answered) = (Some(buffer), answered);
            frame.log.extend(log);
            frame.log.drain(..frame.log.len().saturating_sub(MOST_LOG_LINES));
        });
    }
}

impl<T> Outbox<Vec<T>> {
    /// False if the client is so far behind that this was dropped.
    pub fn send(&self, next: T) -> bool {
        self.put(|waiting| {
            let has_room = waiting.len() < MOST_WAITING;
            if has_room {
                waiting.push(next);
            }
            has_room
        })
    }
}

impl<T> Drop for Outbox<T> {
    fn drop(&mut self) {
        self.close("The server has closed this connection.");
    }
}

impl<T> Collector<T> {
    /// What is waiting, or else why the link is closed.
    pub fn try_next(&self) -> Option<Result<T, String>> {
        let mut slot = self.0.slot();
        slot.waiting.take().map(Ok).or_else(|| slot.closed.clone().map(Err))
    }

    /// Loses nothing if it is cancelled.
    pub async fn next(&self) -> Result<T, String> {
        loop {
            match self.try_next() {
                Some(next) => return next,
                None => self.0.changed.notified().await,
            }
        }
    }
}

/// `accounts.id`.
pub(crate) type AccountId = i64;
