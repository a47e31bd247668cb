//! What an operator can set, and the TOML file that holds it.

use std::fs::File;
use std::io::Read;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use axum::http::Uri;
use clap::ValueEnum;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use tickdelve_rules::text_file;

const LARGEST_FILE: u64 = 64 << 10;
const VERSION: NonZeroU32 = positive(1);

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// Of the file's format.
    pub version: NonZeroU32,
    pub http: SocketAddr,
    pub ssh: SocketAddr,
    /// The address that players open, where that is not `http` itself.
    pub url: Option<String>,
    /// Further sites whose pages may connect.
    pub origins: Vec<String>,
    pub tls_cert: Option<PathBuf>,
    pub tls_key: Option<PathBuf>,
    /// Only these are believed about whom they forward, and how.
    pub proxies: Vec<IpAddr>,
    pub allow_clear_passwords: bool,
    /// Who may read the metrics, besides loopback.
    pub metrics_from: Vec<IpAddr>,
    #[serde(deserialize_with = "in_any_case")]
    pub sign_up: SignUp,
    pub token_days: NonZeroU32,
    /// Whether each blow of the auto-retaliator, and each shot, needs a frame of its own.
    pub blow_limit: bool,
    #[serde(deserialize_with = "in_any_case")]
    pub log: LogFormat,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum SignUp {
    Open,
    Invitation,
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum LogFormat {
    Text,
    Json,
}

/// All but the first and the last are for each address.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Limits {
    pub connections: NonZeroU32,
    pub connections_per_address: NonZeroU32,
    /// New connections, and calls to the API.
    pub requests_per_minute: NonZeroU32,
    pub logins_per_minute: NonZeroU32,
    pub sign_ups_per_hour: NonZeroU32,
    /// Keys, clicks or a bot's lines, on one connection.
    pub inputs_per_second: NonZeroU32,
}

fn in_any_case<'de, D: Deserializer<'de>, T: DeserializeOwned>(word: D) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(word)?.to_lowercase().into_deserializer())
}

const fn positive(number: u32) -> NonZeroU32 {
    NonZeroU32::new(number).expect("defaults are above zero")
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            http: (Ipv4Addr::LOCALHOST, 8080).into(),
            ssh: (Ipv4Addr::LOCALHOST, 2222).into(),
            url: None,
            origins: Vec::new(),
            tls_cert: None,
            tls_key: None,
            proxies: Vec::new(),
            allow_clear_passwords: false,
            metrics_from: Vec::new(),
            sign_up: SignUp::Open,
            token_days: positive(30),
            blow_limit: true,
            log: LogFormat::Text,
            limits: Limits::default(),
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: positive(4000),
            connections_per_address: positive(64),
            requests_per_minute: positive(600),
            logins_per_minute: positive(10),
            sign_ups_per_hour: positive(20),
            inputs_per_second: positive(100),
        }
    }
}

impl Limits {
    /// For a crowd that comes from one address, as in a load test.
    pub(crate) fn for_a_crowd() -> Self {
        let many = positive(1_000_000);
        Self {
            connections: many,
            connections_per_address: many,
            requests_per_minute: many,
            logins_per_minute: many,
            sign_ups_per_hour: many,
            ..Self::default()
        }
    }
}

impl Settings {
    /// Free ports on loopback.
    pub fn on_any_ports() -> Self {
        let any = (Ipv4Addr::LOCALHOST, 0).into();
        Self { http: any, ssh: any, ..Self::default() }
    }

    /// Paths in the file start from its folder.
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {}", path.display()))?;
        let mut settings = Self::parse(bytes).with_context(|| path.display().to_string())?;
        for file in [&mut settings.tls_cert, &mut settings.tls_key].into_iter().flatten() {
            *file = path.parent().unwrap_or(path).join(&file);
        }
        Ok(settings)
    }

    fn parse(bytes: Vec<u8>) -> Result<Self> {
        ensure!(bytes.len() as u64 <= LARGEST_FILE, "it is over {} KiB", LARGEST_FILE >> 10);
        let text = text_file::decode(bytes).map_err(anyhow::Error::msg)?;
        let table = text.parse::<toml::Table>().unwrap_or_default();
        let version = table.get("version").and_then(toml::Value::as_integer).unwrap_or(1);
        ensure!(
            version <= VERSION.get().into(),
            "it has version {version}, and this Tickdelve reads up to {VERSION}"
        );
        toml::from_str(&text).map_err(|error| {
            let (line, number) =
                text_file::line_at(&text, error.span().map_or(0, |span| span.start));
            anyhow!(
                "line {number}: {}",
                text_file::explained(with_suggestion(error.message()), line)
            )
        })
    }

    pub(crate) fn has_tls(&self) -> bool {
        self.tls_cert.is_some()
    }

    /// Refuses settings that contradict each other, or that expose passwords without saying so.
    pub(crate) fn check(&self) -> Result<()> {
        ensure!(
            self.has_tls() == self.tls_key.is_some(),
            "TLS needs both --tls-cert and --tls-key"
        );
        ensure!(
            self.http.ip().is_loopback()
                || self.has_tls()
                || !self.proxies.is_empty()
                || self.allow_clear_passwords,
            "passwords sent to {} would cross the network in the clear; give --tls-cert and \
             --tls-key, name a proxy with --proxy, or accept that with --allow-clear-passwords",
            self.http
        );
        for site in self.url.iter().chain(&self.origins) {
            ensure!(origin(site).is_some(), "`{site}` is not an address like https://example.org");
        }
        Ok(())
    }

    pub(crate) fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.iter().any(|proxy| proxy.to_canonical() == address)
    }
}

/// The scheme and host of a web address, as a browser writes them in `Origin`.
pub(crate) fn origin(url: &str) -> Option<String> {
    let url: Uri = url.to_ascii_lowercase().parse().ok()?;
    let (scheme, host) = (url.scheme_str()?, url.authority()?.as_str());
    let usual_port = match scheme {
        "http" => ":80",
        "https" => ":443",
        _ => return None,
    };
    Some(format!("{scheme}://{}", host.strip_suffix(usual_port).unwrap_or(host)))
}

/// serde quotes an unknown name, and then every name that it knows.
fn with_suggestion(message: &str) -> String {
    let mut names = message.split('`').skip(1).step_by(2);
    let nearest = names.next().filter(|_| message.starts_with("unknown field")).and_then(|typed| {
        let scored = names.map(|name| (strsim::jaro_winkler(typed, name), name));
        let (score, name) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (score > 0.8).then(|| format!("unknown key `{typed}`; did you mean `{name}`?"))
    });
    nearest.unwrap_or_else(|| message.to_owned())
}
