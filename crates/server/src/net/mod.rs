//! The ways in: HTTP with its WebSockets, and SSH. They run on their own threads, check who is
//! there, and pass what that player does to the game loop.

mod active_logins;
mod addresses;
mod authenticator;
mod connection;
mod heartbeat;
mod http;
mod limits;
mod listener;
mod metrics;
mod ssh;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use active_logins::ActiveLogins;
use anyhow::{Context, Result};
use authenticator::Authenticator;
pub use http::local::{LocalEvent, LocalSite};
use limits::ConnectionLimits;
use listener::Listener;
use metrics::Metrics;
use prometheus_client::registry::Registry;
pub(crate) use ssh::COUNT_INPUTS;
use tickdelve_ui_web::Art;
use tokio::runtime::{Builder, Runtime};
use tokio::time::{sleep, timeout};

use crate::auth::Accounts;
use crate::db::{Database, Health};
use crate::link::ToGameLoop;
use crate::settings::Settings;

const CHECK_EVERY: Duration = Duration::from_secs(1);
/// How long clients have to hear that the server is stopping.
const LONGEST_CLOSE: Duration = Duration::from_secs(1);
const MOST_BLOCKING_THREADS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Transport {
    Browser,
    Bot,
    Ssh,
}

impl Transport {
    fn name(self) -> &'static str {
        match self {
            Self::Browser => "browser",
            Self::Bot => "bot",
            Self::Ssh => "ssh",
        }
    }
}

/// What every connection needs.
struct NetState {
    /// With the addresses that were bound.
    settings: Settings,
    connection_limits: Arc<ConnectionLimits>,
    authenticator: Authenticator,
    active_logins: ActiveLogins,
    metrics: Metrics,
    registry: Registry,
    to_game_loop: ToGameLoop,
    storage: Arc<Health>,
    art: Art,
    rules: Arc<tickdelve_rules::Rules>,
    public_games: crate::db::public::PublicGames,
    replays: http::ReplayViewers,
    open_pages: http::OpenPages,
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
        let mut settings =
            Settings { http: http.address(), ssh: ssh.address(), ..settings.clone() };
        let room = limits::room_for_connections();
        if room < settings.limits.connections {
            tracing::info!(
                connections = room,
                "the system's limit on open files allows fewer connections than the settings do"
            );
            settings.limits.connections = room;
        }
        Ok(Self { settings, http, ssh, tls })
    }
}

/// Dropping it cuts every connection; [`Network::close`] takes leave first.
pub struct Network {
    runtime: Runtime,
    net: Arc<NetState>,
    host_key: String,
}

impl Network {
    /// `registry` holds the game loop's metrics, and gets the network'.
    pub fn open(
        ports: Ports,
        database: &Database,
        to_game_loop: ToGameLoop,
        mut registry: Registry,
        rules: Arc<tickdelve_rules::Rules>,
    ) -> Result<Self> {
        crate::memory::avoid_huge_pages();
        let Ports { settings, http, ssh, tls } = ports;
        let metrics = Metrics::register(&mut registry);
        let net = Arc::new(NetState {
            connection_limits: Arc::new(ConnectionLimits::new(settings.limits)),
            authenticator: Authenticator::new(
                Accounts::open(database)?,
                &settings,
                metrics.clone(),
                database.health(),
            ),
            active_logins: ActiveLogins::default(),
            settings,
            metrics,
            registry,
            to_game_loop,
            storage: database.health(),
            art: Art::new(&rules),
            rules,
            public_games: crate::db::public::PublicGames::open(database)?,
            replays: http::ReplayViewers::default(),
            open_pages: http::OpenPages::default(),
        });
        let key = ssh::host_key(database).context("cannot load the SSH host key")?;
        let host_key = crate::auth::fingerprint(key.public_key());
        let runtime = Builder::new_multi_thread()
            .thread_name("network")
            .on_thread_start(crate::frames::give_way_to_frames)
            .max_blocking_threads(MOST_BLOCKING_THREADS)
            .enable_all()
            .build()?;
        {
            let _inside = runtime.enter();
            http.serve(&net, http::handler(Arc::clone(&net), tls))?;
            ssh.serve(&net, ssh::handler(Arc::clone(&net), key))?;
            tokio::spawn(check_logins_forever(Arc::clone(&net)));
        }
        Ok(Self { runtime, net, host_key })
    }

    pub fn http(&self) -> SocketAddr {
        self.net.settings.http
    }

    pub fn ssh(&self) -> SocketAddr {
        self.net.settings.ssh
    }

    /// The web address and the `ssh` command to give to players.
    pub fn directions(&self) -> (String, String) {
        addresses::of(&self.net.settings)
    }

    /// The fingerprint that `ssh` shows on a first visit.
    pub fn host_key(&self) -> &str {
        &self.host_key
    }

    /// Tells every client that the server is stopping, and the game loop that they have gone.
    pub fn close(self) {
        let Self { runtime, net, .. } = self;
        net.active_logins.close();
        runtime.block_on(async {
            let emptied = async {
                while net.connection_limits.has_connections() {
                    sleep(Duration::from_millis(10)).await;
                }
            };
            let _ = timeout(LONGEST_CLOSE, emptied).await;
        });
        runtime.shutdown_timeout(LONGEST_CLOSE);
    }
}

/// Bans and revoked tokens come through the database, perhaps from another process.
async fn check_logins_forever(net: Arc<NetState>) {
    loop {
        sleep(CHECK_EVERY).await;
        net.active_logins.evict_lapsed(&net.authenticator).await;
        net.connection_limits.forget_idle();
        net.authenticator.forget_idle();
    }
}
