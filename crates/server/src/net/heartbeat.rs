//! Telling whether a player's input was held up by the network.
//!
//! The server sends a beat several times a second, and the client answers each. Answers travel in
//! order with the keys. So a key was pressed after the last answered beat was sent, and if that
//! was long ago, the key has waited somewhere or was pressed at a frozen screen.

use std::time::Duration;

use tokio::time::Instant;

pub(super) const BEAT_EVERY: Duration = Duration::from_millis(400);
/// Beyond what the connection's usual round trip explains.
const LONGEST_DELAY: Duration = Duration::from_millis(1500);
/// A longer round trip is never taken as usual.
const LONGEST_ROUND_TRIP: Duration = Duration::from_secs(1);
/// The usual round trip grows this many times slower than time passes, so a stall hardly moves it.
const SLOWNESS_OF_GROWTH: u32 = 10;

#[derive(Default)]
pub(super) struct Heartbeat {
    /// `None` until the client has answered. Input cannot be judged without that, and is accepted.
    last: Option<Answer>,
}

struct Answer {
    sent: Instant,
    received: Instant,
    usual_round_trip: Duration,
}

impl Heartbeat {
    /// Notes the answer to the beat of that time. False if that is no newer than the last.
    pub(super) fn answer(&mut self, sent: Instant) -> bool {
        let received = Instant::now();
        let ceiling = match &self.last {
            Some(last) if sent <= last.sent => return false,
            Some(last) => {
                last.usual_round_trip
                    + (received - last.received).min(BEAT_EVERY) / SLOWNESS_OF_GROWTH
            }
            None => LONGEST_ROUND_TRIP,
        };
        let usual_round_trip = (received - sent).min(ceiling).min(LONGEST_ROUND_TRIP);
        self.last = Some(Answer { sent, received, usual_round_trip });
        true
    }

    /// Whether input that arrives now is too old to act on.
    pub(super) fn is_late(&self) -> bool {
        // One round trip for the last beat, and one for the next to be answered.
        self.last
            .as_ref()
            .is_some_and(|last| last.sent.elapsed() > LONGEST_DELAY + 2 * last.usual_round_trip)
    }
}
