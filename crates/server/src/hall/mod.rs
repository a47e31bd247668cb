//! All that happens once someone has logged in.
//!
//! The *frame thread* owns the [`Hall`]: the lobby, chat and the shared world. It waits for nothing
//! but its clock. Each turn-based run has a thread of its own, a *booth*, to which the hall lends
//! the player and any watchers. One more thread, the *keeper*, does all the work on the database.

mod absence;
mod allowance;
mod booth;
mod chat;
mod clock;
mod comings;
mod daily;
mod drawing;
mod muting;
mod pause;
mod probe;
mod realm;
mod requests;
mod set_aside;
mod storage;
mod transfer;
mod visitor;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tickdelve_rules::Rules;
use tickdelve_sim::Sharing;
use tickdelve_ui::{Lodgings, Presence, Venue};
use tickdelve_worldgen::Seed;

use crate::Database;
use crate::link::{Inbox, LinkId};
use absence::Absences;
use allowance::Allowances;
use booth::Booth;
pub use clock::Running;
use drawing::Share;
use pause::Pause;
pub use probe::{FrameReport, Probe};
use realm::Realm;
use storage::{Keeper, Shelf};
use visitor::{Tiding, Visitor};

/// Frames in a second.
pub const SECOND: u64 = 60;
/// How long a server that is stopping goes on trying to save.
const LONGEST_WAIT_TO_SAVE: Duration = Duration::from_secs(10);
const FAULT: &str = "The server met a fault of its own.";

/// `accounts.id`.
type AccountId = i64;

/// Something for the frame thread to do, sent by another thread.
type Errand = Box<dyn FnOnce(&mut Hall) + Send>;

#[derive(Clone)]
struct Errands(mpsc::Sender<Errand>);

impl Errands {
    fn send(&self, errand: impl FnOnce(&mut Hall) + Send + 'static) {
        // Once the hall has gone, there is nobody left to tell.
        let _ = self.0.send(Box::new(errand));
    }
}

pub struct Options {
    pub blow_limit: bool,
    /// For a shared world that has yet to be made. Without one, it is drawn at random.
    pub seed: Option<Seed>,
    pub probe: Box<dyn Probe>,
}

pub struct Hall {
    rules: Arc<Rules>,
    inbox: Inbox,
    errands: Errands,
    to_do: mpsc::Receiver<Errand>,
    keeper: Keeper,
    probe: Box<dyn Probe>,
    /// The number of this frame.
    now: u64,
    /// The day that it is in, counted from 1970.
    day: u64,
    links: HashMap<LinkId, AccountId>,
    guests: BTreeMap<AccountId, Guest>,
    realm: Realm,
    booths: HashMap<AccountId, Booth>,
    /// Whose private run is being copied in or out.
    transfers: HashSet<AccountId>,
    absences: Absences,
    allowances: Allowances,
    company: Arc<[Presence]>,
    pause: Option<Pause>,
    /// The frame at which the shared world goes on after a pause.
    resumes_at: u64,
    /// Closed links whose visitors a booth has yet to give back, with any settings that they changed.
    handing_over: HashMap<LinkId, AccountId>,
}

/// An account that is logged in.
struct Guest {
    name: String,
    link: LinkId,
    /// `None` while it is lent to a booth.
    visitor: Option<Visitor>,
    doing: Doing,
    /// Until the keeper or a booth answers, its inputs wait and its screen stays as it is.
    waiting: bool,
    lodgings: Lodgings,
    allows_watching: bool,
    muted: Arc<[String]>,
    share: Share,
    /// For each of [`Venue::ALL`], why its game failed to load on this link.
    unloadable: [Option<String>; 3],
    /// Where the link that this one replaced was playing.
    took_over: Option<Venue>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Doing {
    Lobby,
    Playing,
    Watching(AccountId),
    /// Its own, or one that it watches.
    InBooth(AccountId),
}

impl Hall {
    /// Goes on with the shared world in `database`, or makes one.
    pub fn open(
        rules: Arc<Rules>,
        database: &Database,
        Options { blow_limit, seed, probe }: Options,
        inbox: Inbox,
    ) -> Result<Self> {
        let shelf = Shelf::open(database, rules.clone())?;
        let world = shelf.world(seed, Sharing { blow_limit });
        let world = world.context("cannot load the shared world")?;
        let (errands, to_do) = mpsc::channel();
        let errands = Errands(errands);
        let keeper = Keeper::start(shelf, errands.clone())?;
        Ok(Self {
            realm: Realm::new(world, keeper.clone()),
            rules,
            inbox,
            errands,
            to_do,
            keeper,
            probe,
            now: 0,
            day: storage::day_of(storage::seconds_now()),
            links: HashMap::new(),
            guests: BTreeMap::new(),
            booths: HashMap::new(),
            transfers: HashSet::new(),
            absences: Absences::default(),
            allowances: Allowances::default(),
            company: Arc::default(),
            pause: None,
            resumes_at: 0,
            handing_over: HashMap::new(),
        })
    }

    /// Runs one frame, at once. [`Hall::spawn`] calls this by the clock.
    pub fn frame(&mut self) {
        let start = Instant::now();
        self.now += 1;
        while let Ok(errand) = self.to_do.try_recv() {
            contain("an errand", || errand(self));
        }
        contain("the doors' messages", || self.read_inbox());
        contain("pausing", || self.update_pause());
        self.for_each_guest(|hall, account| {
            hall.show_pause(account);
            hall.take_inputs(account);
        });
        if self.pause.is_none() {
            contain("the shared world", || self.advance());
        }
        self.for_each_guest(Self::observe);
        if self.pause.is_none() {
            contain("saving the shared world", || self.realm.keep_up(self.now));
        }
        contain("following the day", || self.follow_the_day());
        if self.now.is_multiple_of(SECOND) {
            self.absences.forget_old(self.now);
            self.allowances.forget_the_full(self.now);
            self.call_the_roll();
        }
        let (screens, longest_wait) = self.draw(start);
        self.probe.frame(&FrameReport {
            work: start.elapsed(),
            online: self.guests.len(),
            players: self.realm.population(),
            floors: self.realm.live_floors(),
            runs: self.booths.len(),
            screens,
            longest_wait,
        });
    }

    /// Saves everything, and closes every link.
    pub fn close(mut self) -> Result<()> {
        let accounts: Vec<_> = self.guests.keys().copied().collect();
        for account in accounts {
            self.dismiss(account, "The server is shutting down.");
        }
        self.realm.save_all();
        self.booths.into_values().for_each(Booth::wait);
        let saved = self.keeper.finish(LONGEST_WAIT_TO_SAVE);
        saved.context(
            "the last seconds of play were not saved, and each game is as it was before them",
        )
    }

    fn advance(&mut self) {
        for account in self.realm.tick(self.now, &mut *self.probe) {
            if self.guests.get(&account).is_some_and(|guest| guest.doing == Doing::Playing) {
                let trouble = format!("{FAULT} Your character is as it was a moment before.");
                self.send_to_lobby(account, Some(trouble));
            }
        }
        for (account, refusal) in self.realm.take_refusals() {
            let playing = self.guests.get_mut(&account).filter(|own| own.doing == Doing::Playing);
            if let Some(visitor) = playing.and_then(|guest| guest.visitor.as_mut()) {
                visitor.refused(refusal);
            }
        }
    }

    fn for_each_guest(&mut self, work: fn(&mut Self, AccountId)) {
        let accounts: Vec<_> = self.guests.keys().copied().collect();
        accounts
            .into_iter()
            .for_each(|account| self.for_guest(account, |hall| work(hall, account)));
    }

    /// A panic in `work` costs only this guest's connection.
    fn for_guest(&mut self, account: AccountId, work: impl FnOnce(&mut Self)) {
        if contain("a session", || work(self)).is_none() {
            self.dismiss(account, FAULT);
        }
    }

    fn visitor(&mut self, account: AccountId) -> Option<&mut Visitor> {
        self.guests.get_mut(&account)?.visitor.as_mut()
    }

    fn tell(&mut self, account: AccountId, tiding: Tiding) {
        match self.guests.get_mut(&account) {
            Some(Guest { visitor: Some(visitor), .. }) => visitor.receive(tiding),
            Some(Guest { doing: Doing::InBooth(owner), link, .. }) => {
                self.booths.get(owner).into_iter().for_each(|booth| booth.tell(*link, &tiding));
            }
            _ => {}
        }
    }

    /// Has the keeper answer a `query`, for which the guest waits. If by then the guest has gone,
    /// or has logged in anew, the answer is dropped.
    fn look_up<T: Send + 'static>(
        &mut self,
        account: AccountId,
        query: impl FnOnce(&mut Shelf) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.try_look_up(account, query, move |hall, answer| match answer {
            Ok(answer) => then(hall, answer),
            Err(error) => hall.report(account, format!("{error:#}")),
        });
    }

    /// As [`Self::look_up`], for a caller that deals with a failure itself.
    fn try_look_up<T: Send + 'static>(
        &mut self,
        account: AccountId,
        query: impl FnOnce(&mut Shelf) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut Self, Result<T>) + Send + 'static,
    ) {
        let Some(guest) = self.guests.get_mut(&account) else { return };
        guest.waiting = true;
        let (link, errands) = (guest.link, self.errands.clone());
        self.keeper.run(query, move |answer| {
            errands.send(move |hall| {
                let Some(guest) = hall.guest_on(link) else { return };
                guest.waiting = false;
                hall.for_guest(account, |hall| then(hall, answer));
            });
        });
    }

    fn guest_on(&mut self, link: LinkId) -> Option<&mut Guest> {
        self.guests.get_mut(self.links.get(&link)?)
    }

    fn report(&mut self, account: AccountId, trouble: String) {
        if let Some(visitor) = self.visitor(account) {
            visitor.report(trouble);
        }
    }
}

/// `None` if `work` panics. It is for the caller to throw away whatever that may have left broken.
fn contain<T>(within: &str, work: impl FnOnce() -> T) -> Option<T> {
    let outcome = catch_unwind(AssertUnwindSafe(work));
    outcome.inspect_err(|_| tracing::error!(within, "a panic was contained")).ok()
}
