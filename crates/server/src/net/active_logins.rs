//! Who is connected, so that they can be disconnected.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::sync::{oneshot, watch};

use super::authenticator::Authenticator;
use crate::auth::{Denial, Login};
use crate::link::LinkId;

type Entries = HashMap<LinkId, (Login, oneshot::Sender<Denial>)>;

#[derive(Default)]
pub(super) struct ActiveLogins {
    links_made: AtomicU64,
    entries: Mutex<Entries>,
    is_closed: watch::Sender<bool>,
}

impl ActiveLogins {
    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The receiver hears if the login lapses.
    pub(super) fn enter(&self, login: Login) -> (LinkId, oneshot::Receiver<Denial>) {
        let link = LinkId(self.links_made.fetch_add(1, Ordering::Relaxed));
        let (evict, evicted) = oneshot::channel();
        self.entries().insert(link, (login, evict));
        (link, evicted)
    }

    pub(super) fn leave(&self, link: LinkId) {
        self.entries().remove(&link);
    }

    pub(super) async fn evict_lapsed(&self, authenticator: &Authenticator) {
        let (links, logins): (Vec<LinkId>, Vec<Login>) =
            self.entries().iter().map(|(link, entry)| (*link, entry.0.clone())).unzip();
        let lapses = authenticator.ask(move |accounts| Ok(accounts.lapsed(&logins))).await;
        for (link, lapse) in links.into_iter().zip(lapses.unwrap_or_default()) {
            // A database that cannot be read is no reason to end every game.
            if let Some(denial @ (Denial::Banned | Denial::StaleToken)) = lapse
                && let Some((_, evict)) = self.entries().remove(&link)
            {
                let _ = evict.send(denial);
            }
        }
    }

    pub(super) fn close(&self) {
        self.is_closed.send_replace(true);
    }

    /// Returns once the server is stopping.
    pub(super) async fn closed(&self) {
        let _ = self.is_closed.subscribe().wait_for(|&is_closed| is_closed).await;
    }
}
