//! Decides whose screen is drawn in this frame. Drawing costs far more than the simulation does.

use std::time::{Duration, Instant};

use tickdelve_ui::Subject;

use super::visitor::Staleness;
use super::{Guest, Hall};

/// No drawing is begun this far into a frame, but for the first few.
const BUDGET: Duration = Duration::from_micros(6500);
const FEWEST_DRAWN: usize = 4;
/// Between two drawings of one screen, unless the second answers an input.
const FEWEST_FRAMES_APART: u64 = 3;
/// A screen that has been out of date for this long goes ahead, as if it answered an input.
const OVERDUE: u64 = 12;
/// What one guest may take of each frame, on average.
const MICROS_IN_A_FRAME: u64 = 500;
/// How many frames' worth a guest may take at once, and the most that it is made to wait.
const FRAMES_OF_CREDIT: u64 = 30;

/// Keeps a huge window or a costly dialog from taking the others' time.
#[derive(Default)]
pub(super) struct Share {
    /// Microseconds used, as if it had used all that it could since the first frame.
    used: u64,
    drawn: u64,
    stale_since: Option<u64>,
}

impl Share {
    pub(super) fn charge(&mut self, work: Duration, now: u64) {
        let used = self.used.max(now * MICROS_IN_A_FRAME) + work.as_micros() as u64;
        self.used = used.min((now + 2 * FRAMES_OF_CREDIT) * MICROS_IN_A_FRAME);
    }

    pub(super) fn is_spent(&self, now: u64) -> bool {
        self.used > (now + FRAMES_OF_CREDIT) * MICROS_IN_A_FRAME
    }
}

impl Guest {
    /// Its place in the queue: answers to inputs first, and then the longest out of date.
    fn turn(&mut self, now: u64) -> Option<(bool, u64)> {
        let visitor = self.visitor.as_ref().filter(|_| !self.waiting)?;
        if visitor.staleness() == Staleness::Fresh || !visitor.is_ready() {
            return None;
        }
        let since = *self.share.stale_since.get_or_insert(now);
        let is_urgent = visitor.staleness() == Staleness::Urgent || now >= since + OVERDUE;
        let is_due = is_urgent || now >= self.share.drawn + FEWEST_FRAMES_APART;
        (is_due && !self.share.is_spent(now)).then_some((!is_urgent, since))
    }
}

impl Hall {
    /// Returns how many screens were drawn, and the most frames that one of them had waited.
    pub(super) fn draw(&mut self, frame_start: Instant) -> (usize, u64) {
        let now = self.now;
        let turns = self.guests.iter_mut().filter_map(|(&id, guest)| Some((guest.turn(now)?, id)));
        let mut queue: Vec<_> = turns.collect();
        queue.sort_unstable();
        let (mut drawn, mut longest_wait) = (0, 0);
        for ((_, since), account) in queue {
            let start = Instant::now();
            if drawn >= FEWEST_DRAWN && start - frame_start > BUDGET {
                break;
            }
            self.for_guest(account, |hall| {
                let Some(guest) = hall.guests.get_mut(&account) else { return };
                let subject = guest.doing.subject(account, &guest.lodgings, &hall.realm);
let is_hushed = |subject: &Subject<'_>| matches!(subject, Subject::Game(view) if hall.realm.is_hushed(view.place()));
let subject = subject.filter(|subject| !is_hushed(subject));
                if let (Some(subject), Some(visitor)) = (subject, &mut guest.visitor) {
                    visitor.draw(subject);
                    guest.share.charge(start.elapsed(), now);
                    (guest.share.drawn, guest.share.stale_since) = (now, None);
                    (drawn, longest_wait) = (drawn + 1, longest_wait.max(now - since));
                }
            });
        }
        (drawn, longest_wait)
    }
}
