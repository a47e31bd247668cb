//! Shows how far an experiment has got, lets Ctrl-C end it early, and times it.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use cpu_time::ProcessTime;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;
use signal_hook::flag;
use tickdelve_lab::Lab;

use crate::output;

const REDRAW: Duration = Duration::from_millis(200);
const INTERRUPTED: i32 = 128 + SIGINT;

/// The first Ctrl-C keeps what is done, and a second ends the program.
pub(super) fn stop_on_ctrl_c(lab: &Lab) -> Result<()> {
    flag::register_conditional_shutdown(SIGINT, INTERRUPTED, lab.stop.clone())
        .and_then(|_| flag::register(SIGINT, lab.stop.clone()))
        .map(drop)
        .context("cannot listen for Ctrl-C")
}

/// Runs `experiment`, which makes `trials`. `work` counts what its speed is to be given in.
pub(super) fn watch<T>(
    lab: &Lab,
    trials: u64,
    experiment: impl FnOnce() -> Result<T>,
    work: impl FnOnce(&T) -> (u64, &'static str),
) -> Result<T> {
    stop_on_ctrl_c(lab)?;
    let bar = ProgressBar::new(trials).with_style(ProgressStyle::with_template(
        "{wide_bar} {human_pos}/{human_len}, {eta} left",
    )?);
    let (started, cpu) = (Instant::now(), ProcessTime::now());
    let result = std::thread::scope(|scope| {
        let (_running, ended) = channel::<()>();
        scope.spawn(move || {
            while ended.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(lab.finished());
            }
            bar.finish_and_clear();
        });
        experiment()
    })?;

    let (finished, cpu, (count, unit)) =
        (lab.finished(), cpu.elapsed().as_secs_f64(), work(&result));
    if lab.is_stopped() && finished < trials {
        output::note(format_args!("Stopped early: the result holds {finished} of {trials}."));
    }
    let (wall, rate) = (started.elapsed().as_secs_f64(), count as f64 / cpu.max(1e-6));
    output::note(format_args!(
        "{count} {unit} in {wall:.2} s, {cpu:.2} CPU s: {rate:.0} per CPU second"
    ));
    Ok(result)
}
