//! `lab load`: a real server on loopback, with a crowd of bots that use it as people do.

mod bot;
mod controller;
mod figures;
mod page;
mod ssh;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use bot::LoadBot;
use controller::Controller;
use figures::Counts;
pub use figures::Load;
use page::Page;
use ssh::SshTerminal;
use tickdelve_rules::{Rng, Rules};
use tickdelve_worldgen::Seed;
use tokio::task::JoinSet;
use tokio::time::{sleep_until, timeout};

use crate::auth::Accounts;
use crate::db::Database;
use crate::frames::give_way_to_frames;
use crate::game_loop::{GameLoop, Options};
use crate::link;
use crate::net::{Network, Ports};
use crate::settings::{Limits, Settings, SignUp};

/// Between the last bot's arrival and the start of measuring.
const WARM_UP: Duration = Duration::from_secs(2);
const LONGEST_ARRIVAL: Duration = Duration::from_secs(300);
const MEMORY_SAMPLES: u32 = 10;
const POLL: Duration = Duration::from_millis(50);
const PASSWORD: &str = "on loopback only";
/// One in this many of the shared world's players uses SSH.
const PLAYERS_FOR_AN_SSH_USER: usize = 10;
/// A server turns away logins that come faster than it can check them.
const BETWEEN_ARRIVALS: Duration = Duration::from_millis(4);

#[derive(Clone, Copy)]
pub struct Crowd {
    /// In the shared world.
    pub players: usize,
    /// Each has a player of its own.
    pub private_runs: usize,
}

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
    crowd: Crowd,
    length: Duration,
    stop: &AtomicBool,
    report: impl FnOnce(&Load),
) -> Result<()> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let database = Database::open(folder.path())?;
    let names = Vec::from_iter(
        (0..crowd.players + crowd.private_runs).map(|number| format!("bot{number}")),
    );
    let tokens = sign_up(&database, &names, stop)?;
    if stop.load(Ordering::Relaxed) {
        report(&Counts::default().sum_up(0, Duration::ZERO, Vec::new()));
        return Ok(());
    }
    let (shared_counts, mut controller) =
        (SharedCounts::default(), Controller::new(&rules, &seed, crowd.players));
    let instructions =
        Vec::from_iter(names[..crowd.players].iter().map(|name| controller.add_bot(name.clone())));
    let mut rng = Rng::stream(seed.number(), "private runs");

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
    let (http, ssh, mut instructions) = (network.http(), network.ssh(), instructions.into_iter());
    let mut bots = JoinSet::new();
    for (number, (name, token)) in names.into_iter().zip(tokens).enumerate() {
        let (instructions, counts, rng) =
            (instructions.next(), shared_counts.clone(), Rng::new(rng.next_u64()));
        let bot = async move {
            tokio::time::sleep(BETWEEN_ARRIVALS * number as u32).await;
            match instructions {
                Some(instructions) if (number + 1).is_multiple_of(PLAYERS_FOR_AN_SSH_USER) => {
                    LoadBot::new(SshTerminal::connect(ssh, name, PASSWORD).await?, counts)
                        .play_in_shared_world(instructions)
                        .await
                }
                Some(instructions) => {
                    LoadBot::new(Page::connect(http, token).await?, counts)
                        .play_in_shared_world(instructions)
                        .await
                }
                // The figures are those of the shared world's players.
                None => {
                    LoadBot::new(Page::connect(http, token).await?, SharedCounts::default())
                        .play_alone(rng)
                        .await
                }
            }
        };
        bots.spawn_on(bot, runtime.handle());
    }
    let watching = async {
        tokio::select! {
        load = watch(&shared_counts, crowd, length, stop) => load,
        Some(left) = bots.join_next() => match left? {
        Err(error) => bail!("a bot was cut off: {error:#}"),
        },
        }
    };
    // Real players bring their own processors, so the bots must not hold up a frame.
    let load = std::thread::scope(|scope| {
        let crowd = scope.spawn(|| {
            give_way_to_frames();
            runtime.block_on(watching)
        });
        crowd.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    let reported = load.map(|load| report(&load));
    drop(runtime);
    network.close();
    game_loop.stop()?;
    reported
}

/// Returns a token for each, or fewer once `stop` is set.
fn sign_up(database: &Database, names: &[String], stop: &AtomicBool) -> Result<Vec<String>> {
    let accounts = Accounts::open(database)?;
    let tokens = names.iter().take_while(|_| !stop.load(Ordering::Relaxed)).map(|name| {
        Ok(accounts.issue_token(&accounts.sign_up(SignUp::Open, name, PASSWORD, "")?, 1)?)
    });
    tokens.collect()
}

async fn watch(
    shared_counts: &SharedCounts,
    Crowd { players, private_runs }: Crowd,
    length: Duration,
    stop: &AtomicBool,
) -> Result<Load> {
    let (mut start, mut memory) = (None, Vec::new());
    let measuring = async {
        let all_in = wait_until(|| {
            shared_counts.with(|counts| {
                counts.most_players >= players && counts.private_runs >= private_runs
            })
        });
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
