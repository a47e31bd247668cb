//! `lab load`: a real server on loopback, with a crowd of bots at its browser door.

mod director;
mod figures;
mod puppet;
mod screen;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tickdelve_rules::Rules;
use tickdelve_worldgen::Seed;
use tokio::task::JoinSet;
use tokio::time::{sleep_until, timeout};

use crate::hall::{Hall, Options};
use crate::{Accounts, Database, Doors, Limits, Ports, Settings, SignUp, link};
use director::Director;
pub use figures::Load;
use figures::Tally;
use puppet::Puppet;

/// Between the last bot's arrival and the start of measuring.
const WARM_UP: Duration = Duration::from_secs(2);
const LONGEST_ARRIVAL: Duration = Duration::from_secs(300);
const MEMORY_SAMPLES: u32 = 10;
const POLL: Duration = Duration::from_millis(50);

/// What the bots and the frame thread both write to.
#[derive(Clone, Default)]
struct Ledger(Arc<Mutex<Tally>>);

impl Ledger {
    fn with<T>(&self, change: impl FnOnce(&mut Tally) -> T) -> T {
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
    let (ledger, mut director) = (Ledger::default(), Director::new(&rules, &seed, players));
    let mut puppets = Vec::new();
    for number in 0..players {
        if stop.load(Ordering::Relaxed) {
            report(&Tally::default().sum_up(0, Duration::ZERO, Vec::new()));
            return Ok(());
        }
        let name = format!("bot{number}");
        let login = accounts.sign_up(SignUp::Open, &name, "on loopback only", "")?;
        let token = accounts.issue_token(&login, 1)?;
        puppets.push(Puppet::new(token, director.cast(name), ledger.clone()));
    }
    let settings = Settings { limits: Limits::for_a_crowd(), ..Settings::on_any_ports() };
    let probe = Box::new(director.reporting_to(ledger.clone()));
    let (to_hall, inbox) = link::channel();
    let options = Options { blow_limit: settings.blow_limit, seed: Some(seed), probe };
    let hall = Hall::open(rules, &database, options, inbox)?.spawn()?;
    let doors = Doors::open(Ports::bind(&settings)?, &database, to_hall, Default::default())?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let load = runtime.block_on(async {
        let mut crowd = JoinSet::new();
        for puppet in puppets {
            crowd.spawn(puppet.play(doors.http()));
        }
        tokio::select! {
            load = watch(&ledger, players, length, stop) => load,
            Some(left) = crowd.join_next() => match left? {
                Err(error) => bail!("a bot was cut off: {error:#}"),
            },
        }
    });
    let reported = load.map(|load| report(&load));
    drop(runtime);
    doors.close();
    hall.stop()?;
    reported
}

async fn watch(
    ledger: &Ledger,
    players: usize,
    length: Duration,
    stop: &AtomicBool,
) -> Result<Load> {
    let (mut start, mut memory) = (None, Vec::new());
    let measuring = async {
        let all_in = wait_until(|| ledger.with(|tally| tally.most_players) >= players);
        timeout(LONGEST_ARRIVAL, all_in).await.context("the bots did not all get in")?;
        tokio::time::sleep(WARM_UP).await;
        ledger.with(|tally| *tally = Tally::default());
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
        Some(start) => ledger.with(|tally| tally.sum_up(players, start.elapsed(), memory)),
        None => Tally::default().sum_up(0, Duration::ZERO, memory),
    })
}

async fn wait_until(condition: impl Fn() -> bool) {
    while !condition() {
        tokio::time::sleep(POLL).await;
    }
}
