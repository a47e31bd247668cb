//! What a load test counts, and what it makes of that.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::frames::SECOND;

const BUCKET: Duration = Duration::from_micros(10);

/// Its field names are the JSON of `lab load`.
#[derive(Serialize)]
pub struct Load {
    players: usize,
    /// How many were open at the end.
    private_runs: usize,
    /// For how long it measured. It is 0 if it was stopped before the bots were all in.
    pub seconds: f64,
    fps: f64,
    frame_ms_p99: f64,
    input_ms_p99: f64,
    bytes_per_player_second: f64,
    frame_ms_median: f64,
    input_ms_median: f64,
    /// The wait of the longest-waiting screen that each frame drew.
    screen_lag_ms_p99: f64,
    floors: f64,
    percent_in_combat: f64,
    keys_per_player_second: f64,
    screens_per_player_second: f64,
    deaths: u64,
    /// After each tenth of the time. Empty where the system does not say.
    memory_mb: Vec<u64>,
    /// At the end, if the system says.
    threads: Option<u64>,
}

#[derive(Default)]
pub(super) struct Counts {
    pub(super) work: Timings,
    pub(super) answers: Timings,
    pub(super) lag: Timings,
    pub(super) most_players: usize,
    pub(super) private_runs: usize,
    /// These two are summed over frames.
    pub(super) floors: u64,
    pub(super) in_combat: u64,
    pub(super) bytes: u64,
    pub(super) screens: u64,
    pub(super) keys: u64,
    pub(super) deaths: u64,
}

/// Counted in buckets, so that a long test does not itself grow.
#[derive(Default)]
pub(super) struct Timings(Vec<u32>);

impl Timings {
    pub(super) fn add(&mut self, time: Duration) {
        let bucket = time.as_micros().div_ceil(BUCKET.as_micros()) as usize;
        if bucket >= self.0.len() {
            self.0.resize(bucket + 1, 0);
        }
        self.0[bucket] += 1;
    }

    pub(super) fn add_frames(&mut self, frames: u64) {
        self.add(Duration::from_secs(frames) / SECOND as u32);
    }

    fn count(&self) -> u64 {
        self.0.iter().copied().map(u64::from).sum()
    }

    fn milliseconds(&self, percentile: u64) -> f64 {
        let (rank, mut seen) = ((self.count() * percentile).div_ceil(100), 0);
        let bucket = self.0.iter().position(|&count| {
            seen += u64::from(count);
            seen >= rank
        });
        rounded((BUCKET * bucket.unwrap_or(0) as u32).as_secs_f64() * 1000.0)
    }
}

impl Counts {
    pub(super) fn sum_up(&self, players: usize, length: Duration, memory_mb: Vec<u64>) -> Load {
        let frames = self.work.count().max(1) as f64;
        let (crowd, seconds) = (players.max(1) as f64, length.as_secs_f64().max(f64::EPSILON));
        let each = |total: u64| rounded(total as f64 / crowd / seconds);
        Load {
            players,
            private_runs: self.private_runs,
            seconds: rounded(seconds),
            fps: rounded(self.work.count() as f64 / seconds),
            frame_ms_p99: self.work.milliseconds(99),
            input_ms_p99: self.answers.milliseconds(99),
            bytes_per_player_second: each(self.bytes).round(),
            frame_ms_median: self.work.milliseconds(50),
            input_ms_median: self.answers.milliseconds(50),
            screen_lag_ms_p99: self.lag.milliseconds(99),
            floors: rounded(self.floors as f64 / frames),
            percent_in_combat: rounded(self.in_combat as f64 * 100.0 / frames / crowd),
            keys_per_player_second: each(self.keys),
            screens_per_player_second: each(self.screens),
            deaths: self.deaths,
            memory_mb,
            threads: process_status("Threads:"),
        }
    }
}

fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

pub(super) fn resident_megabytes() -> Option<u64> {
    Some(process_status("VmRSS:")? >> 10)
}

fn process_status(label: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(label))?;
    line.split_whitespace().next()?.parse().ok()
}

impl fmt::Display for Load {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { players, floors, percent_in_combat, deaths, .. } = self;
        if *players == 0 {
            return f.write_str("Nothing was measured: the bots were not all in yet.");
        }
        writeln!(
            f,
            "{players} players on {floors:.0} floors, {percent_in_combat:.0}% in combat, {deaths} deaths"
        )?;
        if self.private_runs > 0 {
            writeln!(f, "private runs       {}", self.private_runs)?;
        }
        writeln!(f, "frames a second    {}", self.fps)?;
        writeln!(
            f,
            "work per frame     {} ms, 99th percentile {} ms",
            self.frame_ms_median, self.frame_ms_p99
        )?;
        writeln!(
            f,
            "key to screen      {} ms, 99th percentile {} ms",
            self.input_ms_median, self.input_ms_p99
        )?;
        writeln!(f, "any change waits   99th percentile {} ms", self.screen_lag_ms_p99)?;
        let (keys, screens) = (self.keys_per_player_second, self.screens_per_player_second);
        write!(
            f,
            "each, in a second  {keys} keys, {screens} screens, {} bytes",
            self.bytes_per_player_second
        )?;
        if let (Some(first), Some(last)) = (self.memory_mb.first(), self.memory_mb.last()) {
            write!(f, "\nmemory             {first} MB, at the end {last} MB")?;
        }
        Ok(())
    }
}
