//! The frame thread, and the clock that it keeps.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use rayon::ThreadPoolBuilder;

use super::GameLoop;
use crate::frames::SECOND;

/// Frames that are late by less than this are made up. More would be a burst that nobody can answer.
const MOST_MADE_UP: Duration = Duration::from_millis(500);

/// Dropping it stops the game loop too, but does not wait for the save.
pub struct Running {
    stop: Stop,
    thread: JoinHandle<Result<()>>,
}

struct Stop(Arc<AtomicBool>);

impl Drop for Stop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Running {
    /// Returns when everything is saved and every link is closed.
    pub fn stop(self) -> Result<()> {
        drop(self.stop);
        self.thread.join().map_err(|_| anyhow!("the frame thread panicked"))?
    }
}

impl GameLoop {
    pub fn spawn(self) -> Result<Running> {
        let stop = Arc::new(AtomicBool::new(false));
        let stopped = Arc::clone(&stop);
        // Frames run inside the pool, so that their thread does any work that no other has begun.
        let pool = ThreadPoolBuilder::new().thread_name(|_| "frames".to_owned()).build();
        let pool = pool.context("cannot start the threads for frames")?;
        let thread = thread::Builder::new().spawn(move || pool.install(|| self.run(&stopped)));
        Ok(Running { stop: Stop(stop), thread: thread.context("cannot start the frame thread")? })
    }

    /// Each frame is due at a time reckoned from the start, so that no error adds up.
    fn run(mut self, stopped: &AtomicBool) -> Result<()> {
        let (mut start, mut frames) = (Instant::now(), 0);
        while !stopped.load(Ordering::Relaxed) {
            self.frame();
            frames += 1;
            let due = Duration::from_secs(frames) / SECOND as u32;
            let elapsed = start.elapsed();
            match due.checked_sub(elapsed) {
                Some(spare) => thread::sleep(spare),
                None if elapsed - due > MOST_MADE_UP => {
                    tracing::warn!(ms = (elapsed - due).as_millis(), "the frame clock lost time");
                    (start, frames) = (Instant::now(), 0);
                }
                None => {}
            }
        }
        self.close()
    }
}
