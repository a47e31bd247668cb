//! One bot: it presses keys and reads screens, through a browser's WebSocket or through SSH.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use tickdelve_rules::Rng;
use tickdelve_ui::Key;
use tickdelve_worldgen::Dir;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{sleep, sleep_until};

use super::SharedCounts;

/// The mean time between two keys in a private run.
const THINKING_TIME: Duration = Duration::from_secs(30);

pub(super) enum Instruction {
    /// It is timed if the character is ready.
    Press {
        key: Key,
        is_timed: bool,
    },
    /// And accept the risk.
    PressAndConfirm(Key),
    StartAgain,
}

pub(super) type Pending = Arc<()>;
pub(super) type Instructions = UnboundedReceiver<(Instruction, Pending)>;

pub(super) trait Transport {
    async fn press(&mut self, key: Key) -> Result<()>;
    async fn read(&mut self) -> Result<Received>;
    /// Whether the open dialog holds these words.
    fn shows(&self, words: &str) -> bool;
    fn has_dialog(&self) -> bool;
}

pub(super) struct Received {
    pub(super) bytes: usize,
    /// For a screen: how many keys it reflects.
    pub(super) answered: Option<u64>,
}

pub(super) struct LoadBot<T> {
    transport: T,
    answered: u64,
    pressed: u64,
    shared_counts: SharedCounts,
}

impl<T: Transport> LoadBot<T> {
    pub(super) fn new(transport: T, shared_counts: SharedCounts) -> Self {
        Self { transport, answered: 0, pressed: 0, shared_counts }
    }

    pub(super) async fn play_in_shared_world(
        mut self,
        mut instructions: Instructions,
    ) -> Result<Infallible> {
        self.start("Shared world", 'w').await?;
        loop {
            tokio::select! {
                read = self.read() => read?,
                Some((instruction, _pending)) = instructions.recv() => self.follow(instruction).await?,
            }
        }
    }

    /// It takes a step at random now and then, so that its run is drawn and saved.
    pub(super) async fn play_alone(mut self, mut rng: Rng) -> Result<Infallible> {
        self.start("Private run", 'p').await?;
        loop {
            let next_key = Instant::now() + THINKING_TIME * rng.below(200) as u32 / 100;
            loop {
                tokio::select! {
                    read = self.read() => read?,
                    () = sleep_until(next_key.into()) => break,
                }
            }
            if self.transport.shows("Morgue file") {
                self.press(Key::Char('m')).await?;
                self.start("Private run", 'p').await?;
            }
            self.press(Key::Pad(Dir::ALL[rng.index(8)])).await?;
        }
    }

    async fn follow(&mut self, instruction: Instruction) -> Result<()> {
        match instruction {
            Instruction::StartAgain => {
                self.shared_counts.with(|counts| counts.deaths += 1);
                self.choose("Morgue file", 'm').await?;
                self.start("Shared world", 'w').await
            }
            // A step into a shop opens it, and the keys that follow would only turn its pages.
            _ if self.transport.has_dialog() && !self.transport.shows("Morgue file") => {
                self.press(Key::Esc).await
            }
            Instruction::Press { key, is_timed } => {
                let start = Instant::now();
                self.press(key).await?;
                if is_timed {
                    self.shared_counts.with(|counts| counts.answers.add(start.elapsed()));
                }
                Ok(())
            }
            Instruction::PressAndConfirm(key) => {
                self.press(key).await?;
                self.press(Key::Char('Y')).await
            }
        }
    }

    /// `entry` and `key` are those of a kind of game in the lobby.
    async fn start(&mut self, entry: &str, key: char) -> Result<()> {
        self.choose(entry, key).await?;
        self.choose("Play now", 'p').await?;
        // The server limits how fast games are started.
        while self.transport.shows("too fast") {
            sleep(Duration::from_secs(1)).await;
            for key in [Key::Esc, Key::Char(key), Key::Char('p')] {
                self.press(key).await?;
            }
        }
        Ok(())
    }

    async fn choose(&mut self, words: &str, key: char) -> Result<()> {
        while !self.transport.shows(words) {
            self.read().await?;
        }
        self.press(Key::Char(key)).await
    }

    /// Returns once a screen that reflects it has been read.
    async fn press(&mut self, key: Key) -> Result<()> {
        self.transport.press(key).await?;
        self.pressed += 1;
        self.shared_counts.with(|counts| counts.keys += 1);
        while self.answered < self.pressed {
            self.read().await?;
        }
        Ok(())
    }

    async fn read(&mut self) -> Result<()> {
        let Received { bytes, answered } = self.transport.read().await?;
        self.answered = answered.unwrap_or(self.answered);
        self.shared_counts.with(|counts| {
            counts.bytes += bytes as u64;
            counts.screens += u64::from(answered.is_some());
        });
        Ok(())
    }
}
