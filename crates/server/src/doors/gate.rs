//! How many connections there may be, and how often an address may knock.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::Limits;

/// An IPv4 address, or the /64 of an IPv6 one, all of which one subscriber holds.
fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// A rate for each address.
pub(super) struct Allowance(DefaultKeyedRateLimiter<IpAddr>);

impl Allowance {
    pub(super) fn new(quota: Quota) -> Self {
        Self(RateLimiter::keyed(quota))
    }

    pub(super) fn spend(&self, address: IpAddr) -> bool {
        self.0.check_key(&subscriber(address)).is_ok()
    }

    pub(super) fn forget_idle(&self) {
        self.0.retain_recent();
        self.0.shrink_to_fit();
    }
}

pub(super) struct Gate {
    limits: Limits,
    requests: Allowance,
    /// Open connections by subscriber, and all of them under `None`.
    open: Mutex<HashMap<Option<IpAddr>, u32>>,
}

/// A place in one of the gate's counts, until it is dropped.
pub(super) struct Place {
    gate: Arc<Gate>,
    count: Option<IpAddr>,
}

impl Gate {
    pub(super) fn new(limits: Limits) -> Self {
        let requests = Allowance::new(Quota::per_minute(limits.requests_per_minute));
        Self { limits, requests, open: Mutex::default() }
    }

    fn open(&self) -> MutexGuard<'_, HashMap<Option<IpAddr>, u32>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn allows_request(&self, address: IpAddr) -> bool {
        self.requests.spend(address)
    }

    pub(super) fn place_in_total(self: &Arc<Self>) -> Option<Place> {
        self.take(None, self.limits.connections.get())
    }

    pub(super) fn place_for(self: &Arc<Self>, address: IpAddr) -> Option<Place> {
        self.take(Some(subscriber(address)), self.limits.connections_per_address.get())
    }

    fn take(self: &Arc<Self>, count: Option<IpAddr>, most: u32) -> Option<Place> {
        let mut open = self.open();
        let taken = open.entry(count).or_default();
        (*taken < most).then(|| {
            *taken += 1;
            Place { gate: Arc::clone(self), count }
        })
    }

    pub(super) fn has_guests(&self) -> bool {
        !self.open().is_empty()
    }

    pub(super) fn forget_idle(&self) {
        self.requests.forget_idle();
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut open = self.gate.open();
        if let Some(taken @ 2..) = open.remove(&self.count) {
            open.insert(self.count, taken - 1);
        }
    }
}
