//! The ways in: HTTP with its WebSockets, and SSH. They run on their own threads, check who is
//! there, and pass what that player does to the hall.

mod directions;
mod gate;
mod heartbeat;
mod http;
mod listener;
mod metrics;
mod porter;
mod roster;
mod ssh;
mod visit;

pub use http::from_screen::FromScreen;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use prometheus_client::registry::Registry;
use tokio::runtime::{Builder, Runtime};
use tokio::time::{sleep, timeout};

use crate::database::Health;
use crate::link::ToHall;
use crate::{Accounts, Database, Settings};
use gate::Gate;
pub(crate) use http::cells;
use listener::Listener;
use metrics::Metrics;
use porter::Porter;
use roster::Roster;

const ROUNDS_EVERY: Duration = Duration::from_secs(1);
/// How long clients have to hear that the server is stopping.
const FAREWELL: Duration = Duration::from_secs(1);
const MOST_BLOCKING_THREADS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Door {
    Browser,
    Bot,
    Ssh,
}

impl Door {
    fn name(self) -> &'static str {
        match self {
            Self::Browser => "browser",
            Self::Bot => "bot",
            Self::Ssh => "ssh",
        }
    }
}

/// What every connection needs.
struct House {
    /// With the addresses that were bound.
    settings: Settings,
    gate: Arc<Gate>,
    porter: Porter,
    roster: Roster,
    metrics: Metrics,
    registry: Registry,
    to_hall: ToHall,
    storage: Arc<Health>,
}

/// The ports, bound but not yet served, so that a taken one is found before a world is loaded.
pub struct Ports {
    settings: Settings,
    http: Listener,
    ssh: Listener,
    tls: Option<http::Tls>,
}

impl Ports {
    pub fn bind(settings: &Settings) -> Result<Self> {
        settings.check()?;
        let files = settings.tls_cert.as_deref().zip(settings.tls_key.as_deref());
        let tls = files.map(|(cert, key)| http::Tls::load(cert, key)).transpose()?;
        let (http, ssh) =
            (Listener::bind(settings.http, "--http")?, Listener::bind(settings.ssh, "--ssh")?);
        let settings = Settings { http: http.address(), ssh: ssh.address(), ..settings.clone() };
        Ok(Self { settings, http, ssh, tls })
    }
}

/// Dropping it cuts every connection; [`Doors::close`] takes leave first.
pub struct Doors {
    runtime: Runtime,
    house: Arc<House>,
    host_key: String,
}

impl Doors {
    /// `registry` holds the hall's metrics, and gets the doors'.
    pub fn open(
        ports: Ports,
        database: &Database,
        to_hall: ToHall,
        mut registry: Registry,
    ) -> Result<Self> {
        let Ports { settings, http, ssh, tls } = ports;
        let metrics = Metrics::register(&mut registry);
        let house = Arc::new(House {
            gate: Arc::new(Gate::new(settings.limits)),
            porter: Porter::new(
                Accounts::open(database)?,
                &settings,
                metrics.clone(),
                database.health(),
            ),
            roster: Roster::default(),
            settings,
            metrics,
            registry,
            to_hall,
            storage: database.health(),
        });
        let key = ssh::host_key(database).context("cannot load the SSH host key")?;
        let host_key = crate::accounts::fingerprint(key.public_key());
        let runtime = Builder::new_multi_thread()
            .thread_name("doors")
            .on_thread_start(crate::give_way_to_frames)
            .max_blocking_threads(MOST_BLOCKING_THREADS)
            .enable_all()
            .build()?;
        {
            let _inside = runtime.enter();
            http.serve(&house, http::door(Arc::clone(&house), tls))?;
            ssh.serve(&house, ssh::door(Arc::clone(&house), key))?;
            tokio::spawn(make_rounds(Arc::clone(&house)));
        }
        Ok(Self { runtime, house, host_key })
    }

    pub fn http(&self) -> SocketAddr {
        self.house.settings.http
    }

    pub fn ssh(&self) -> SocketAddr {
        self.house.settings.ssh
    }

    /// The web address and the `ssh` command to give to players.
    pub fn directions(&self) -> (String, String) {
        directions::of(&self.house.settings)
    }

    /// The fingerprint that `ssh` shows on a first visit.
    pub fn host_key(&self) -> &str {
        &self.host_key
    }

    /// Tells every client that the server is stopping, and the hall that they have gone.
    pub fn close(self) {
        let Self { runtime, house, .. } = self;
        house.roster.close();
        runtime.block_on(async {
            let emptied = async {
                while house.gate.has_guests() {
                    sleep(Duration::from_millis(10)).await;
                }
            };
            let _ = timeout(FAREWELL, emptied).await;
        });
        runtime.shutdown_timeout(FAREWELL);
    }
}

/// Bans and revoked tokens come through the database, perhaps from another process.
async fn make_rounds(house: Arc<House>) {
    loop {
        sleep(ROUNDS_EVERY).await;
        house.roster.evict_lapsed(&house.porter).await;
        house.gate.forget_idle();
        house.porter.forget_idle();
    }
}
