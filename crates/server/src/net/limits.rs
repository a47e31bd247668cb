//! How many connections there may be, and how often an address may connect.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::settings::Limits;

/// For the database, the logs and the listeners.
const SPARE_FILES: u64 = 100;

/// An IPv4 address, or the /64 of an IPv6 one, all of which one subscriber holds.
pub(super) fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// A rate for each address.
pub(super) struct AddressRateLimit(DefaultKeyedRateLimiter<IpAddr>);

impl AddressRateLimit {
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

pub(super) struct ConnectionLimits {
    limits: Limits,
    requests: AddressRateLimit,
    /// Open connections by subscriber, and all of them under `None`.
    open: Mutex<HashMap<Option<IpAddr>, u32>>,
}

/// A place in one of the limits' counts, until it is dropped.
pub(super) struct ConnectionSlot {
    connection_limits: Arc<ConnectionLimits>,
    count: Option<IpAddr>,
}

impl ConnectionLimits {
    pub(super) fn new(limits: Limits) -> Self {
        let requests = AddressRateLimit::new(Quota::per_minute(limits.requests_per_minute));
        Self { limits, requests, open: Mutex::default() }
    }

    fn open(&self) -> MutexGuard<'_, HashMap<Option<IpAddr>, u32>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn allows_request(&self, address: IpAddr) -> bool {
        self.requests.spend(address)
    }

    pub(super) fn slot_in_total(self: &Arc<Self>) -> Option<ConnectionSlot> {
        self.take(None, self.limits.connections.get())
    }

    pub(super) fn slot_for(self: &Arc<Self>, address: IpAddr) -> Option<ConnectionSlot> {
        self.take(Some(subscriber(address)), self.limits.connections_per_address.get())
    }

    fn take(self: &Arc<Self>, count: Option<IpAddr>, most: u32) -> Option<ConnectionSlot> {
        let mut open = self.open();
        let taken = open.entry(count).or_default();
        (*taken < most).then(|| {
            *taken += 1;
            ConnectionSlot { connection_limits: Arc::clone(self), count }
        })
    }

    pub(super) fn has_connections(&self) -> bool {
        !self.open().is_empty()
    }

    pub(super) fn forget_idle(&self) {
        self.requests.forget_idle();
    }
}

impl Drop for ConnectionSlot {
    fn drop(&mut self) {
        let mut open = self.connection_limits.open();
        if let Some(taken @ 2..) = open.remove(&self.count) {
            open.insert(self.count, taken - 1);
        }
    }
}

/// Raises the limit on open files as far as it goes. Returns how many connections that leaves room
/// for, since a server without a file to spare could not save.
pub(super) fn room_for_connections() -> NonZeroU32 {
    #[cfg(target_os = "linux")]
    let files = {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let most = getrlimit(Resource::Nofile).maximum;
        let _ = setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most });
        getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
    };
    #[cfg(not(target_os = "linux"))]
    let files = u64::MAX;
    NonZeroU32::new(files.saturating_sub(SPARE_FILES).try_into().unwrap_or(u32::MAX))
        .unwrap_or(NonZeroU32::MIN)
}
