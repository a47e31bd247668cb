//! `lab load`: a real server on loopback, with a crowd of bots at its browser transport.

mod bot;
mod controller;
mod figures;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tickdelve_rules::Rules;
use tickdelve_worldgen::Seed;
use tokio::task::JoinSet;
use tokio::time::{sleep_until, timeout};

use crate::auth::Accounts;
use crate::db::Database;
use crate::game_loop::{GameLoop, Options};
use crate::link;
use crate::net::{Network, Ports};
use crate::settings::{Limits, Settings, SignUp};
use bot::LoadBot;
use controller::Controller;
use figures::Counts;
pub use figures::Load;

/// Between the last bot's arrival and the start of measuring.
const WARM_UP: Duration = Duration::from_secs(2);
const LONGEST_ARRIVAL: Duration = Duration::from_secs(300);
const MEMORY_SAMPLES: u32 = 10;
const POLL: Duration = Duration::from_millis(50);

/// What the bots and the frame thread both write to.
#[derive(Clone, Default)]
struct SharedCounts(Arc<Mutex<Counts>>);

impl SharedCounts {
    fn with<T>(&self, change: impl FnOnce(&mut Counts) -> T) -> T {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Uses a temporary data folder, and stops by itself, or sooner once `stop` is set.
/// `report` gets the figures before the server is shut down, which can be slow and can fail.
pub fn measure(
    rules: Arc<Rules>,
    seed: Seed,
    players: usize,
    length: Duration,
    stop: &AtomicBool,
    report: impl FnOnce(&Load),
) -> Result<()> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let database = Database::open(folder.path())?;
    let accounts = Accounts::open(&database)?;
    let (shared_counts, mut controller) =
        (SharedCounts::default(), Controller::new(&rules, &seed, players));
    let mut bots = Vec::new();
    for number in 0..players {
        if stop.load(Ordering::Relaxed) {
            report(&Counts::default().sum_up(0, Duration::ZERO, Vec::new()));
            return Ok(());
        }
        let name = format!("bot{number}");
        let login = accounts.sign_up(SignUp::Open, &name, "on loopback only", "")?;
        let token = accounts.issue_token(&login, 1)?;
        bots.push(LoadBot::new(token, controller.add_bot(name), shared_counts.clone()));
    }
    let settings = Settings { limits: Limits::for_a_crowd(), ..Settings::on_any_ports() };
    let probe = Box::new(controller.reporting_to(shared_counts.clone()));
    let (to_game_loop, inbox) = link::channel();
    let options = Options { blow_limit: settings.blow_limit, seed: Some(seed), probe };
    let game_loop = GameLoop::open(rules.clone(), &database, options, inbox)?.spawn()?;
    let network = Network::open(
        Ports::bind(&settings)?,
        &database,
        to_game_loop,
        Default::default(),
        rules.clone(),
    )?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let load = runtime.block_on(async {
        let mut crowd = JoinSet::new();
        for bot in bots {
            crowd.spawn(bot.play(network.http()));
        }
        tokio::select! {
            load = watch(&shared_counts, players, length, stop) => load,
            Some(left) = crowd.join_next() => match left? {
                Err(error) => bail!("a bot was cut off: {error:#}"),
            },
        }
    });
    let reported = load.map(|load| report(&load));
    drop(runtime);
    network.close();
    game_loop.stop()?;
    reported
}

async fn watch(
    shared_counts: &SharedCounts,
    players: usize,
    length: Duration,
    stop: &AtomicBool,
) -> Result<Load> {
    let (mut start, mut memory) = (None, Vec::new());
    let measuring = async {
        let all_in = wait_until(|| shared_counts.with(|counts| counts.most_players) >= players);
        timeout(LONGEST_ARRIVAL, all_in).await.context("the bots did not all get in")?;
        tokio::time::sleep(WARM_UP).await;
        shared_counts.with(|counts| *counts = Counts::default());
        let start = *start.insert(Instant::now());
        for sample in 1..=MEMORY_SAMPLES {
            sleep_until((start + length * sample / MEMORY_SAMPLES).into()).await;
            memory.extend(figures::resident_megabytes());
        }
        anyhow::Ok(())
    };
    tokio::select! {
        measured = measuring => measured?,
        () = wait_until(|| stop.load(Ordering::Relaxed)) => {}
    }
    Ok(match start {
        Some(start) => shared_counts.with(|counts| counts.sum_up(players, start.elapsed(), memory)),
        None => Counts::default().sum_up(0, Duration::ZERO, memory),
    })
}

async fn wait_until(condition: impl Fn() -> bool) {
    while !condition() {
        tokio::time::sleep(POLL).await;
    }
}
