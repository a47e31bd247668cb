//! How to tell a player where the server is.

use std::net::SocketAddr;

use axum::http::Uri;

use crate::settings::Settings;

/// Stands for this machine's name, where it listens on every address and no `url` gives one.
const ANY_HOST: &str = "HOST";

pub(super) fn of(settings: &Settings) -> (String, String) {
    let Settings { http, ssh, url, .. } = settings;
    let scheme = if settings.has_tls() { "https" } else { "http" };
    let web = url.clone().unwrap_or_else(|| match http.ip().is_unspecified() {
        true => format!("{scheme}://{ANY_HOST}:{}", http.port()),
        false => format!("{scheme}://{http}"),
    });
    let port = if ssh.port() == 22 { String::new() } else { format!("-p {} ", ssh.port()) };
    (web, format!("ssh {port}NAME@{}", ssh_host(*ssh, url.as_deref())))
}

fn ssh_host(ssh: SocketAddr, url: Option<&str>) -> String {
    let url: Option<Uri> = url.and_then(|url| url.parse().ok());
    match url.as_ref().and_then(Uri::host) {
        Some(host) if !ssh.ip().is_loopback() => host.trim_matches(['[', ']']).to_owned(),
        None if ssh.ip().is_unspecified() => ANY_HOST.to_owned(),
        _ => ssh.ip().to_string(),
    }
}
