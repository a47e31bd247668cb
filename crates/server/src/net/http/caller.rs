//! Who is behind a request, and whether it may go on.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::Response;

use super::Refusal;
use crate::auth::Denial;
use crate::net::NetState;
use crate::net::limits::ConnectionSlot;
use crate::net::listener::Peer;
use crate::settings::{Settings, origin};

const FORWARDED_FOR: &str = "x-forwarded-for";
const FORWARDED_PROTO: &str = "x-forwarded-proto";
/// What proxies add to a request, besides the `X-Forwarded-` family.
const PROXY_HEADERS: [&str; 7] = [
    "cf-connecting-ip",
    "forwarded",
    "true-client-ip",
    "via",
    "x-client-ip",
    "x-real-ip",
    "x-scheme",
];

/// It counts as a connection for as long as a clone of this lives.
#[derive(Clone)]
pub(super) struct Caller {
    pub(super) address: IpAddr,
    _peer: Peer,
    _slot_behind_proxy: Option<Arc<ConnectionSlot>>,
}

pub(super) async fn check_request(
    State(net): State<Arc<NetState>>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let (settings, headers) = (&net.settings, request.headers());
    let refuse = |reason, refusal: Refusal| {
        net.metrics.refuse(reason);
        refusal
    };
    let address = address(settings, peer.address, headers);
    if !net.connection_limits.allows_request(address) {
        return Err(refuse("rate", Denial::TooOften.into()));
    }
    if !is_from_own_page(settings, headers) {
        let sentence = "This page is not at the server's own address, which --url names.";
        return Err(refuse("origin", Refusal::new(StatusCode::FORBIDDEN, sentence)));
    }
    if let Err(sentence) = check_encryption(settings, peer.address, headers) {
        return Err(refuse("clear", Refusal::new(StatusCode::FORBIDDEN, sentence)));
    }
    let slot = settings.is_proxy(peer.address).then(|| {
        net.connection_limits
            .slot_for(address)
            .ok_or_else(|| refuse("connections", Denial::TooOften.into()))
    });
    let caller =
        Caller { address, _peer: peer, _slot_behind_proxy: slot.transpose()?.map(Arc::new) };
    request.extensions_mut().insert(caller.clone());
    Ok(next.run(request).await)
}

/// Each proxy adds the address that it heard from. All before the last stranger is hearsay.
fn address(settings: &Settings, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
    let mut address = peer;
    for hop in last_first(headers, FORWARDED_FOR) {
        let with_port = || hop.parse().map(|socket: SocketAddr| socket.ip());
        match hop.parse::<IpAddr>().or_else(|_| with_port()) {
            Ok(earlier) if settings.is_proxy(address) => address = earlier.to_canonical(),
            _ => break,
        }
    }
    address
}

/// Splits bytes, so that what a client wrote cannot hide what a proxy added to the same line.
fn last_first<'a>(headers: &'a HeaderMap, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let lines = headers.get_all(name).into_iter().rev();
    let parts = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    parts.map(|part| str::from_utf8(part).unwrap_or_default().trim())
}

/// Refuses unless nobody on the way could read a password or a token, or the operator does not mind.
fn check_encryption(settings: &Settings, peer: IpAddr, headers: &HeaderMap) -> Result<(), String> {
    if settings.allow_clear_passwords {
        return Ok(());
    }
    let scheme = last_first(headers, FORWARDED_PROTO).next();
    let is_private = if settings.is_proxy(peer) {
        scheme == Some("https")
    } else if settings.has_tls() {
        scheme != Some("http")
    } else if peer.is_loopback()
        && (!is_local(peer, headers) || is_from_clear_url(settings, headers))
    {
        return Err(format!(
            "This request came through a proxy that the server does not know, so it may not be \
             encrypted. The host needs to name the proxy, with --proxy {peer}."
        ));
    } else {
        peer.is_loopback()
    };
    if is_private {
        return Ok(());
    }
    Err("This connection is not encrypted. Please use the server's https address.".to_owned())
}

pub(super) fn may_read_metrics(settings: &Settings, peer: IpAddr, headers: &HeaderMap) -> bool {
    if !has_proxy_header(headers) {
        return is_local(peer, headers) || settings.metrics_from.contains(&peer);
    }
    // Allowing the proxy's own address does not allow everyone behind it.
    settings.is_proxy(peer)
        && headers.contains_key(FORWARDED_FOR)
        && settings.metrics_from.contains(&address(settings, peer, headers))
}

/// Whether the request began on this machine. A proxy here connects from loopback too, but it adds
/// a header, or passes on the name that its own client asked for.
fn is_local(peer: IpAddr, headers: &HeaderMap) -> bool {
    let has_local_host = headers.get(header::HOST).is_none_or(|host| {
        host.to_str().is_ok_and(|host| is_local_name(&format!("http://{host}")))
    });
    peer.is_loopback() && has_local_host && !has_proxy_header(headers)
}

/// A page at a public `http` address can reach loopback only through a proxy, even one that hides.
fn is_from_clear_url(settings: &Settings, headers: &HeaderMap) -> bool {
    let Some(url) = settings.url.as_deref().and_then(origin) else { return false };
    let page = headers.get(header::ORIGIN).and_then(|page| origin(page.to_str().ok()?));
    url.starts_with("http://") && !is_local_name(&url) && page == Some(url)
}

fn has_proxy_header(headers: &HeaderMap) -> bool {
    let mut names = headers.keys().map(HeaderName::as_str);
    names.any(|name| name.starts_with("x-forwarded-") || PROXY_HEADERS.contains(&name))
}

/// Only browsers send `Origin`, and only they can be made to call by someone else's page.
fn is_from_own_page(settings: &Settings, headers: &HeaderMap) -> bool {
    let Some(page) = headers.get(header::ORIGIN) else { return true };
    let Some(page) = page.to_str().ok().and_then(origin) else { return false };
    let mut named = settings.url.iter().chain(&settings.origins).filter_map(|site| origin(site));
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let is_same_host = ["http", "https"]
        .iter()
        .any(|scheme| origin(&format!("{scheme}://{host}")).as_ref() == Some(&page));
    // Anyone can point a name of theirs at loopback, so there a matching name proves nothing.
    let is_local_only = settings.http.ip().is_loopback() && settings.proxies.is_empty();
    named.any(|site| site == page) || is_same_host && (!is_local_only || is_local_name(&page))
}

fn is_local_name(page: &str) -> bool {
    let page: Uri = page.to_ascii_lowercase().parse().unwrap_or_default();
    let host = page.host().unwrap_or_default().trim_matches(['[', ']']);
    match host.parse::<IpAddr>() {
        Ok(address) => address.to_canonical().is_loopback(),
        Err(_) => host == "localhost" || host.ends_with(".localhost"),
    }
}
