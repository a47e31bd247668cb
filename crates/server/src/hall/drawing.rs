//! Decides whose screen is drawn in this frame. Drawing costs far more than the simulation does.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::realm::Realm;
use super::visitor::{Staleness, Visitor};
use super::{AccountId, FAULT, Guest, Hall, contain};

/// No drawing is begun this far into a frame, but for the first few. What can wait stops sooner.
const BUDGET: Duration = Duration::from_micros(6000);
const BUDGET_AT_LEISURE: Duration = Duration::from_micros(5200);
/// For a pressing screen that the last frame had no time for: a long frame is better than a growing queue.
const BUDGET_WHEN_LATE: Duration = Duration::from_micros(11_000);
const FEWEST_DRAWN: usize = 4;
/// Another thread joins in for each so many screens that are waiting, as far as there are cores.
const SCREENS_FOR_A_THREAD: usize = 8;
/// Between two drawings of one screen, unless the second answers an input.
const FEWEST_FRAMES_APART: u64 = 3;
/// A screen that has been out of date for this long no longer counts as one that can wait.
const OVERDUE: u64 = 45;
/// What one guest may take of each frame, on average.
const MICROS_IN_A_FRAME: u64 = 500;
/// How many frames' worth a guest may take at once, and the most that it is made to wait.
const FRAMES_OF_CREDIT: u64 = 30;

/// Why a screen is to be drawn, the most pressing first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Haste {
    Answer,
    /// A command has been taken, and has yet to show any effect.
    Receipt,
    Overdue,
    Leisure,
}

/// Keeps a huge window or a costly dialog from taking the others' time.
#[derive(Default)]
pub(super) struct Share {
    /// Microseconds used, as if it had used all that it could since the first frame.
    used: u64,
    drawn: u64,
    stale_since: Option<u64>,
    pressing_since: Option<u64>,
}

impl Share {
    pub(super) fn charge(&mut self, work: Duration, now: u64) {
        let used = self.used.max(now * MICROS_IN_A_FRAME) + work.as_micros() as u64;
        self.used = used.min((now + 2 * FRAMES_OF_CREDIT) * MICROS_IN_A_FRAME);
    }

    pub(super) fn is_spent(&self, now: u64) -> bool {
        self.used > (now + FRAMES_OF_CREDIT) * MICROS_IN_A_FRAME
    }

    fn budget(&self, haste: Haste, now: u64) -> Duration {
        match self.pressing_since {
            Some(since) if since < now => BUDGET_WHEN_LATE,
            _ if haste == Haste::Leisure => BUDGET_AT_LEISURE,
            _ => BUDGET,
        }
    }
}

impl Guest {
    /// Its place in the queue: answers to inputs first, and then the longest out of date.
    fn turn(&mut self, now: u64) -> Option<(Haste, u64)> {
        let visitor = self.visitor.as_ref().filter(|_| !self.waiting)?;
        if visitor.staleness() == Staleness::Fresh || !visitor.is_ready() {
            return None;
        }
        let since = *self.share.stale_since.get_or_insert(now);
        let haste = match visitor.staleness() {
            Staleness::Urgent => Haste::Answer,
            _ if visitor.is_expectant() => Haste::Receipt,
            _ if now >= since + OVERDUE => Haste::Overdue,
            _ => Haste::Leisure,
        };
        let is_due = haste == Haste::Answer || now >= self.share.drawn + FEWEST_FRAMES_APART;
        if !is_due || self.share.is_spent(now) {
            return None;
        }
        if haste != Haste::Leisure {
            self.share.pressing_since.get_or_insert(now);
        }
        Some((haste, since))
    }
}

impl Guest {
    /// False if there is nothing to show just now.
    fn draw(&mut self, account: AccountId, realm: &Realm, now: u64) -> bool {
        let start = Instant::now();
        let Some(visitor) = &mut self.visitor else { return false };
        match self.doing.subject(account, &self.lodgings, realm) {
            Some(subject) => visitor.draw(subject),
            None if visitor.is_paused() => visitor.draw_pause_only(),
            None => return false,
        }
        self.share.charge(start.elapsed(), now);
        (self.share.drawn, self.share.stale_since, self.share.pressing_since) = (now, None, None);
        true
    }
}

#[derive(Default)]
struct Drawn {
    shown: Vec<AccountId>,
    longest_wait: u64,
    /// Those whose drawing panicked.
    faulty: Vec<AccountId>,
}

impl Hall {
    /// Returns how many screens were drawn, and the most frames that one of them had waited.
    pub(super) fn draw(&mut self, frame_start: Instant) -> (usize, u64) {
        let (now, realm) = (self.now, &self.realm);
        let turns =
            self.guests.iter_mut().filter_map(|(&id, guest)| Some((guest.turn(now)?, id, guest)));
        let mut queue: Vec<_> = turns.collect();
        queue.sort_unstable_by_key(|&(turn, account, _)| (turn, account));
        let helpers = (queue.len() / SCREENS_FOR_A_THREAD).min(rayon::current_num_threads() - 1);
        let (queue, drawn) = (Mutex::new(queue.into_iter().enumerate()), Mutex::<Drawn>::default());
        let next = || {
            let (mut queue, elapsed) = (queue.lock().ok()?, frame_start.elapsed());
            queue.find_map(|(nth, turn)| {
                let ((haste, _), _, guest) = &turn;
                (nth < FEWEST_DRAWN || elapsed < guest.share.budget(*haste, now)).then_some(turn)
            })
        };
        let work = || {
            while let Some(((_, since), account, guest)) = next() {
                let outcome = contain("a session", || guest.draw(account, realm, now));
                let Ok(mut drawn) = drawn.lock() else { return };
                match outcome {
                    Some(true) => {
                        drawn.shown.push(account);
                        drawn.longest_wait = drawn.longest_wait.max(now - since);
                    }
                    Some(false) => {}
                    None => drawn.faulty.push(account),
                }
            }
        };
        rayon::in_place_scope(|scope| {
            (0..helpers).for_each(|_| scope.spawn(|_| work()));
            work();
        });
        let drawn = drawn.into_inner().unwrap_or_default();
        drawn.faulty.into_iter().for_each(|account| self.dismiss(account, FAULT));
        for &account in &drawn.shown {
            self.visitor(account).into_iter().for_each(Visitor::hand_over);
        }
        (drawn.shown.len(), drawn.longest_wait)
    }
}
