//! What the network counts.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

use super::Transport;

type Labelled<M> = Family<[(&'static str, &'static str); 1], M>;

#[derive(Clone, Default)]
pub(super) struct Metrics {
    connected: Labelled<Gauge>,
    sent_bytes: Labelled<Counter>,
    refusals: Labelled<Counter>,
    pub(super) logins: Counter,
    pub(super) sign_ups: Counter,
}

impl Metrics {
    pub(super) fn register(registry: &mut Registry) -> Self {
        let metrics = Self::default();
        let Self { connected, sent_bytes, refusals, logins, sign_ups } = metrics.clone();
        registry.register("tickdelve_connected", "Connections that are logged in", connected);
        registry.register("tickdelve_sent_bytes", "Screens and lines sent to players", sent_bytes);
        registry.register("tickdelve_refusals", "Clients refused or dropped", refusals);
        registry.register("tickdelve_logins", "Right passwords", logins);
        registry.register("tickdelve_sign_ups", "New accounts", sign_ups);
        for transport in [Transport::Browser, Transport::Bot, Transport::Ssh] {
            metrics.connected(transport);
        }
        metrics
    }

    pub(super) fn connected(&self, transport: Transport) -> Gauge {
        self.connected.get_or_create(&[("door", transport.name())]).clone()
    }

    pub(super) fn sent_bytes(&self, transport: Transport) -> Counter {
        self.sent_bytes.get_or_create(&[("door", transport.name())]).clone()
    }

    pub(super) fn refuse(&self, reason: &'static str) {
        self.refusals.get_or_create(&[("reason", reason)]).inc();
    }
}
