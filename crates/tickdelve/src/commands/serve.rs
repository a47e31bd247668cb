//! `serve`: the shared world, for browsers, SSH and bots.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use serde_json::json;
use tickdelve_server::{LogFormat, Network, Server, Settings, SignUp, start_logging};
use tickdelve_worldgen::Seed;

use crate::flags::{GlobalFlags, parse_seed};
use crate::local::watch_for_ending;
use crate::output;

const LOOK_FOR_SIGNALS_EVERY: Duration = Duration::from_millis(50);

#[derive(Args)]
pub(crate) struct Flags {
    /// Read settings from this TOML file; a flag overrides its key
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Listen here for browsers and bots; port 0 picks a free one [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDR")]
    http: Option<SocketAddr>,
    /// Listen here for SSH [default: 127.0.0.1:2222]
    #[arg(long, value_name = "ADDR")]
    ssh: Option<SocketAddr>,
    /// The address that players open, such as https://delve.example.org
    #[arg(long)]
    url: Option<String>,
    /// Serve HTTPS with this PEM certificate chain
    #[arg(long, value_name = "FILE")]
    tls_cert: Option<PathBuf>,
    /// The certificate's private key
    #[arg(long, value_name = "FILE")]
    tls_key: Option<PathBuf>,
    /// Take requests that this proxy forwards, and believe its headers (repeatable)
    #[arg(long = "proxy", value_name = "IP")]
    proxies: Vec<IpAddr>,
    /// Take passwords over plain HTTP from beyond loopback
    #[arg(long)]
    allow_clear_passwords: bool,
    /// Who may make an account [default: open]
    #[arg(long, value_name = "WHO")]
    sign_up: Option<SignUp>,
    /// Lift the rule that each automatic blow or shot needs a frame of its own
    #[arg(long)]
    no_blow_limit: bool,
    /// The format of the logs on standard error [default: text]
    #[arg(long, value_name = "FORMAT")]
    log: Option<LogFormat>,
    /// For a shared world that has yet to be made [default: a secret one]
    #[arg(long, value_name = "S", value_parser = parse_seed)]
    seed: Option<Seed>,
    /// Save and stop after this long
    #[arg(long, value_name = "SECONDS")]
    stop_after: Option<u32>,
}

impl Flags {
    fn settings(&self) -> Result<Settings> {
        let file = self.config.as_deref().map(Settings::read).transpose()?.unwrap_or_default();
        Ok(Settings {
            http: self.http.unwrap_or(file.http),
            ssh: self.ssh.unwrap_or(file.ssh),
            url: self.url.clone().or(file.url),
            tls_cert: self.tls_cert.clone().or(file.tls_cert),
            tls_key: self.tls_key.clone().or(file.tls_key),
            proxies: if self.proxies.is_empty() { file.proxies } else { self.proxies.clone() },
            allow_clear_passwords: self.allow_clear_passwords || file.allow_clear_passwords,
            sign_up: self.sign_up.unwrap_or(file.sign_up),
            blow_limit: !self.no_blow_limit && file.blow_limit,
            log: self.log.unwrap_or(file.log),
            ..file
        })
    }
}

pub(crate) fn run(flags: &Flags, global: &GlobalFlags) -> Result<()> {
    let settings = flags.settings()?;
    let told_to_stop = watch_for_ending()?;
    start_logging(settings.log);
    let folder = global.data_dir()?;
    let server =
        Server::start(global.rules_with_art()?, folder.root(), &settings, flags.seed.clone())?;
    // Players do not need anyone to be reading standard output.
    let _ = announce(server.network(), global);

    let deadline = flags.stop_after.map(|after| Instant::now() + Duration::from_secs(after.into()));
    while !told_to_stop.load(Ordering::Relaxed) && deadline.is_none_or(|end| Instant::now() < end) {
        thread::sleep(LOOK_FOR_SIGNALS_EVERY);
    }
    server.stop()
}

fn announce(network: &Network, global: &GlobalFlags) -> Result<()> {
    if global.json {
        return output::json(&json!({ "http": network.http(), "ssh": network.ssh() }));
    }
    let ((web, ssh), key) = (network.directions(), network.host_key());
    let is_private = network.http().ip().is_loopback() && network.ssh().ip().is_loopback();
    let reach = match is_private {
        true => "Only this machine can connect; --http and --ssh let others in.\n",
        false => "",
    };
    output::print(format_args!(
        "Tickdelve is open.\n\n  In a browser:   {web}\n  In a terminal:  {ssh}\n  \
         Its host key:   {key}\n\n{reach}Ctrl-C saves everything and stops."
    ))
}
