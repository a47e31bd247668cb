//! A port, and the task that gives each connection to it a task of its own.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpStream};

use super::NetState;
use super::limits::ConnectionSlot;

/// Small, so that a slow client skips frames and does not watch old ones.
const SEND_BUFFER: usize = 32 << 10;
const PROBE_EVERY: Duration = Duration::from_secs(10);
/// A client that reads or answers nothing for this long is dropped.
pub(super) const LONGEST_SILENCE: Duration = Duration::from_secs(30);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(250);

pub(super) struct Listener {
    socket: std::net::TcpListener,
    address: SocketAddr,
}

/// The other end of a connection, which is counted for as long as a clone of this lives.
#[derive(Clone)]
pub(super) struct Peer {
    pub(super) address: IpAddr,
    _slots: Arc<(ConnectionSlot, Option<ConnectionSlot>)>,
}

impl Listener {
    pub(super) fn bind(address: SocketAddr, flag: &str) -> Result<Self> {
        let socket = std::net::TcpListener::bind(address)
            .with_context(|| format!("cannot listen on {address} (choose another with {flag})"))?;
        socket.set_nonblocking(true)?;
        Ok(Self { address: socket.local_addr()?, socket })
    }

    pub(super) fn address(&self) -> SocketAddr {
        self.address
    }

    pub(super) fn serve<F: Future<Output = ()> + Send + 'static>(
        self,
        net: &Arc<NetState>,
        handler: impl Fn(TcpStream, Peer) -> F + Send + 'static,
    ) -> io::Result<()> {
        let (socket, net) = (TcpListener::from_std(self.socket)?, Arc::clone(net));
        // A proxy speaks for many addresses, which are counted as it names them. SSH has no such way.
        let takes_proxies = self.address == net.settings.http;
        tokio::spawn(async move {
            loop {
                let accepted = tokio::select! {
                    accepted = socket.accept() => accepted,
                    () = net.active_logins.closed() => break,
                };
                match accepted {
                    Ok((stream, from)) => {
                        let address = from.ip().to_canonical();
                        let is_proxy = takes_proxies && net.settings.is_proxy(address);
                        match admit(&net, address, is_proxy).filter(|_| tune(&stream).is_ok()) {
                            Some(peer) => drop(tokio::spawn(handler(stream, peer))),
                            None => net.metrics.refuse("connections"),
                        }
                    }
                    Err(error) => {
                        tracing::warn!(%error, "cannot accept a connection");
                        tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
                    }
                }
            }
        });
        Ok(())
    }
}

fn admit(net: &NetState, address: IpAddr, is_proxy: bool) -> Option<Peer> {
    let own = match is_proxy {
        true => None,
        false if net.connection_limits.allows_request(address) => {
            Some(net.connection_limits.slot_for(address)?)
        }
        false => return None,
    };
    Some(Peer { address, _slots: Arc::new((net.connection_limits.slot_in_total()?, own)) })
}

fn tune(stream: &TcpStream) -> io::Result<()> {
    let socket = SockRef::from(stream);
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.set_tcp_keepalive(
        &TcpKeepalive::new().with_time(PROBE_EVERY).with_interval(PROBE_EVERY),
    )?;
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(LONGEST_SILENCE))?;
    stream.set_nodelay(true)
}
