//! The network and the game loop, put together on a data folder.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use tickdelve_rules::Rules;
use tickdelve_worldgen::Seed;

use crate::db::{Database, Lock};
use crate::game_loop::{GameLoop, Options, Running};
use crate::link;
use crate::net::{Network, Ports};
use crate::settings::Settings;
use crate::shared_world::{FrameReport, Probe};

pub struct Server {
    network: Network,
    game_loop: Running,
    database: Database,
    _lock: Lock,
}

impl Server {
    /// `seed` counts only for a shared world that has yet to be made.
    pub fn start(
        rules: Arc<Rules>,
        folder: &Path,
        settings: &Settings,
        seed: Option<Seed>,
    ) -> Result<Self> {
        let ports = Ports::bind(settings)?;
        let in_use = || format!("another server is using {}", folder.display());
        let lock = Lock::take(folder)?.with_context(in_use)?;
        let database = Database::open(folder)?;
        let mut registry = Registry::default();
        let failures = database.health().failures.clone();
        registry.register("tickdelve_storage_failures", "Failed reads and writes", failures);
        let probe = Box::new(FrameMetrics::register(&mut registry));
        let (to_game_loop, inbox) = link::channel();
        let options = Options { blow_limit: settings.blow_limit, seed, probe };

        let game_loop = GameLoop::open(rules.clone(), &database, options, inbox)?.spawn()?;
        let network = Network::open(ports, &database, to_game_loop, registry, rules)?;
        Ok(Self { network, game_loop, database, _lock: lock })
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Returns when everything is saved.
    pub fn stop(self) -> Result<()> {
        self.network.close();
        self.game_loop.stop()?;
        self.database.empty_log();
        Ok(())
    }
}

struct FrameMetrics {
    work: Histogram,
    players: Gauge,
    floors: Gauge,
}

impl FrameMetrics {
    fn register(registry: &mut Registry) -> Self {
        let work = Histogram::new(exponential_buckets(0.000_25, 2.0, 10));
        let (players, floors) = (Gauge::default(), Gauge::default());
        registry.register("tickdelve_frame_seconds", "Work in each frame", work.clone());
        registry.register("tickdelve_players", "Characters in the shared world", players.clone());
        registry.register("tickdelve_floors", "Floors that run", floors.clone());
        Self { work, players, floors }
    }
}

impl Probe for FrameMetrics {
    fn frame(&mut self, report: &FrameReport) {
        self.work.observe(report.work.as_secs_f64());
        self.players.set(report.players as i64);
        self.floors.set(report.floors as i64);
    }
}
