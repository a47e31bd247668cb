//! Keeping a panic in one game or session from stopping the server.

use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) const FAULT: &str = "The server met a fault of its own.";

/// `None` if `work` panics. It is for the caller to throw away whatever that may have left broken.
pub(crate) fn catch_panic<T>(within: &str, work: impl FnOnce() -> T) -> Option<T> {
    let outcome = catch_unwind(AssertUnwindSafe(work));
    outcome.inspect_err(|_| tracing::error!(within, "a panic was contained")).ok()
}

/// The same, for work that waits.
pub(crate) async fn catch_panic_in<T>(within: &str, work: impl Future<Output = T>) -> Option<T> {
    let outcome = futures_util::FutureExt::catch_unwind(AssertUnwindSafe(work)).await;
    outcome.inspect_err(|_| tracing::error!(within, "a panic was contained")).ok()
}
