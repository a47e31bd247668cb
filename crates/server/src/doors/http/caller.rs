//! Who is behind a request, and whether it may go on.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::Response;

use super::Refusal;
use crate::doors::House;
use crate::doors::gate::Place;
use crate::doors::listener::Peer;
use crate::settings::origin;
use crate::{Denial, Settings};

pub(super) const FORWARDED_FOR: &str = "x-forwarded-for";
const FORWARDED_PROTO: &str = "x-forwarded-proto";

/// It counts as a connection for as long as a clone of this lives.
#[derive(Clone)]
pub(super) struct Caller {
    pub(super) address: IpAddr,
    _peer: Peer,
    _place_behind_proxy: Option<Arc<Place>>,
}

pub(super) async fn vet(
    State(house): State<Arc<House>>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let (settings, headers) = (&house.settings, request.headers());
    let refuse = |reason, refusal: Refusal| {
        house.metrics.refuse(reason);
        refusal
    };
    let address = address(settings, peer.address, headers);
    if !house.gate.allows_request(address) {
        return Err(refuse("rate", Denial::TooOften.into()));
    }
    if !is_from_own_page(settings, headers) {
        let sentence = "This page is not at the server's own address, which --url names.";
        return Err(refuse("origin", Refusal::new(StatusCode::FORBIDDEN, sentence)));
    }
    if !is_private(settings, peer.address, headers) {
        let sentence = "This connection is not encrypted. Please use the server's https address.";
        return Err(refuse("clear", Refusal::new(StatusCode::FORBIDDEN, sentence)));
    }
    let place = settings.is_proxy(peer.address).then(|| {
        house.gate.place_for(address).ok_or_else(|| refuse("connections", Denial::TooOften.into()))
    });
    let caller =
        Caller { address, _peer: peer, _place_behind_proxy: place.transpose()?.map(Arc::new) };
    request.extensions_mut().insert(caller.clone());
    Ok(next.run(request).await)
}

/// Each proxy adds the address that it heard from. All before the last stranger is hearsay.
pub(super) fn address(settings: &Settings, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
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

/// Whether nobody on the way could read a password or a token, or the operator does not mind.
fn is_private(settings: &Settings, peer: IpAddr, headers: &HeaderMap) -> bool {
    if settings.is_proxy(peer) && !settings.allow_clear_passwords {
        return last_first(headers, FORWARDED_PROTO).next() == Some("https");
    }
    settings.allow_clear_passwords || settings.has_tls() || peer.is_loopback()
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
    let page: Uri = page.parse().unwrap_or_default();
    let host = page.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}
