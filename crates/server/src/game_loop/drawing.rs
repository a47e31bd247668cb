//! Decides whose screen is drawn in this frame. Drawing costs far more than the simulation does.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::{GameLoop, Session};
use crate::fault::{FAULT, catch_panic};
use crate::link::AccountId;
use crate::session::Staleness;
use crate::shared_world::SharedWorld;

/// No drawing is begun this far into a frame, but for the first few. What can wait stops sooner.
const BUDGET: Duration = Duration::from_micros(6500);
const BUDGET_FOR_LOW_PRIORITY: Duration = Duration::from_micros(6000);
/// For a pressing screen that the last frame had no time for: a long frame is better than a growing queue.
const BUDGET_WHEN_LATE: Duration = Duration::from_micros(11_000);
const FEWEST_DRAWN: usize = 4;
/// Another thread joins in for each so many screens that are waiting, as far as there are cores.
const SCREENS_FOR_A_THREAD: usize = 8;
/// Between two drawings of one screen, unless the second answers an input.
const FEWEST_FRAMES_APART: u64 = 3;
/// A screen that has been out of date for this long no longer counts as one that can wait.
const OVERDUE: u64 = 4;
/// What one session may take of each frame, on average.
const MICROS_IN_A_FRAME: u64 = 500;
/// How many frames' worth a session may take at once, and the most that it is made to wait.
const FRAMES_OF_CREDIT: u64 = 30;

/// Why a screen is to be drawn, the most pressing first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum DrawPriority {
    Answer,
    /// A command has been taken, and has yet to show any effect.
    CommandTaken,
    Overdue,
    Low,
}

/// Keeps a huge window or a costly dialog from taking the others' time.
#[derive(Default)]
pub(super) struct DrawBudget {
    /// Microseconds used, as if it had used all that it could since the first frame.
    used: u64,
    drawn: u64,
    stale_since: Option<u64>,
    pressing_since: Option<u64>,
}

impl DrawBudget {
    pub(super) fn charge(&mut self, work: Duration, now: u64) {
        let used = self.used.max(now * MICROS_IN_A_FRAME) + work.as_micros() as u64;
        self.used = used.min((now + 2 * FRAMES_OF_CREDIT) * MICROS_IN_A_FRAME);
    }

    pub(super) fn is_spent(&self, now: u64) -> bool {
        self.used > (now + FRAMES_OF_CREDIT) * MICROS_IN_A_FRAME
    }

    fn budget(&self, priority: DrawPriority, now: u64) -> Duration {
        match self.pressing_since {
            Some(since) if since < now => BUDGET_WHEN_LATE,
            _ if priority == DrawPriority::Low => BUDGET_FOR_LOW_PRIORITY,
            _ => BUDGET,
        }
    }
}

impl Session {
    /// Its place in the queue: answers to inputs first, and then the longest out of date.
    fn turn(&mut self, now: u64) -> Option<(DrawPriority, u64)> {
        let client = self.client.as_ref().filter(|_| !self.waiting)?;
        if client.staleness() == Staleness::Fresh || !client.is_ready() {
            return None;
        }
        let since = *self.draw_budget.stale_since.get_or_insert(now);
        let priority = match client.staleness() {
            Staleness::Urgent => DrawPriority::Answer,
            _ if client.awaits_command_effect() => DrawPriority::CommandTaken,
            _ if now >= since + OVERDUE => DrawPriority::Overdue,
            _ => DrawPriority::Low,
        };
        let is_due =
            priority == DrawPriority::Answer || now >= self.draw_budget.drawn + FEWEST_FRAMES_APART;
        if !is_due || self.draw_budget.is_spent(now) {
            return None;
        }
        if priority != DrawPriority::Low {
            self.draw_budget.pressing_since.get_or_insert(now);
        }
        Some((priority, since))
    }
}

impl Session {
    /// False if there is nothing to show just now.
    fn draw(&mut self, account: AccountId, shared_world: &SharedWorld, now: u64) -> bool {
        let start = Instant::now();
        let Some(client) = &mut self.client else { return false };
        match self.activity.subject(account, &self.lobby_state, shared_world) {
            Some(subject) => client.draw(subject),
            None if client.is_paused() => client.draw_pause_only(),
            None => return false,
        }
        self.draw_budget.charge(start.elapsed(), now);
        (self.draw_budget.drawn, self.draw_budget.stale_since, self.draw_budget.pressing_since) =
            (now, None, None);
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

impl GameLoop {
    /// Returns how many screens were drawn, and the most frames that one of them had waited.
    pub(super) fn draw(&mut self, frame_start: Instant) -> (usize, u64) {
        let (now, shared_world) = (self.now, &self.shared_world);
        let turns = self
            .sessions
            .iter_mut()
            .filter_map(|(&id, session)| Some((session.turn(now)?, id, session)));
        let mut queue: Vec<_> = turns.collect();
        queue.sort_unstable_by_key(|&(turn, account, _)| (turn, account));
        let helpers = (queue.len() / SCREENS_FOR_A_THREAD).min(rayon::current_num_threads() - 1);
        let (queue, drawn) = (Mutex::new(queue.into_iter().enumerate()), Mutex::<Drawn>::default());
        let next = || {
            let (mut queue, elapsed) = (queue.lock().ok()?, frame_start.elapsed());
            queue.find_map(|(nth, turn)| {
                let ((priority, _), _, session) = &turn;
                (nth < FEWEST_DRAWN || elapsed < session.draw_budget.budget(*priority, now))
                    .then_some(turn)
            })
        };
        let work = || {
            while let Some(((_, since), account, session)) = next() {
                let outcome = catch_panic("a session", || session.draw(account, shared_world, now));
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
            for _ in 0..helpers {
                scope.spawn(|_| work());
            }
            work();
        });
        let drawn = drawn.into_inner().unwrap_or_default();
        for account in drawn.faulty {
            self.disconnect(account, FAULT);
        }
        for &account in &drawn.shown {
            if let Some(client) = self.client(account) {
                client.hand_over();
            }
        }
        (drawn.shown.len(), drawn.longest_wait)
    }
}
