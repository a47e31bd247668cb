//! Accounts as the network uses them: off the network's threads, at a limited rate, and logged.

use std::net::IpAddr;
use std::sync::Arc;

use governor::Quota;
use tokio::sync::Semaphore;
use tracing::{error, info};

use super::limits::AddressRateLimit;
use super::metrics::Metrics;
use crate::auth::{Accounts, Denial, Login, is_name};
use crate::db::Health;
use crate::settings::{Settings, SignUp};

/// Each takes 19 MiB and a core, and the frame thread needs one too.
const MOST_HASHING: usize = 1;
const MOST_WAITING_TO_HASH: usize = 64;

pub(super) struct Authenticator {
    accounts: Arc<Accounts>,
    policy: SignUp,
    logins: AddressRateLimit,
    sign_ups: AddressRateLimit,
    hashing: Arc<Semaphore>,
    waiting: Semaphore,
    metrics: Metrics,
    storage: Arc<Health>,
}

impl Authenticator {
    pub(super) fn new(
        accounts: Accounts,
        settings: &Settings,
        metrics: Metrics,
        storage: Arc<Health>,
    ) -> Self {
        Self {
            accounts: Arc::new(accounts),
            policy: settings.sign_up,
            logins: AddressRateLimit::new(Quota::per_minute(settings.limits.logins_per_minute)),
            sign_ups: AddressRateLimit::new(Quota::per_hour(settings.limits.sign_ups_per_hour)),
            hashing: Arc::new(Semaphore::new(MOST_HASHING)),
            waiting: Semaphore::new(MOST_WAITING_TO_HASH),
            metrics,
            storage,
        }
    }

    /// For work that hashes no password.
    pub(super) async fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Accounts) -> Result<T, Denial> + Send + 'static,
    ) -> Result<T, Denial> {
        let accounts = Arc::clone(&self.accounts);
        let done = tokio::task::spawn_blocking(move || work(&accounts)).await;
        let result = done.unwrap_or_else(|panic| Err(Denial::Fault(panic.into())));
        if let Err(Denial::Fault(cause)) = &result {
            error!(cause = format!("{cause:#}"), "cannot reach the accounts");
            if cause.is::<rusqlite::Error>() {
                self.storage.request_failed();
            }
        }
        result
    }

    async fn hash(
        &self,
        rate_limit: &AddressRateLimit,
        address: IpAddr,
        work: impl FnOnce(&Accounts) -> Result<Login, Denial> + Send + 'static,
    ) -> Result<Login, Denial> {
        if !rate_limit.spend(address) {
            self.metrics.refuse("rate");
            return Err(Denial::TooOften);
        }
        let _waiting = self.waiting.try_acquire().map_err(|_| Denial::Busy)?;
        let turn = Arc::clone(&self.hashing).acquire_owned().await.map_err(|_| Denial::Busy)?;
        // The work holds the turn, since it goes on when its client hangs up.
        self.ask(move |accounts| {
            let _turn = turn;
            work(accounts)
        })
        .await
    }

    pub(super) async fn sign_up(
        &self,
        address: IpAddr,
        name: String,
        password: String,
        invitation: String,
    ) -> Result<Login, Denial> {
        let (policy, typed) = (self.policy, (name.clone(), password.clone()));
        self.ask(move |accounts| accounts.check_sign_up(policy, &typed.0, &typed.1)).await?;
        let work = move |all: &Accounts| all.sign_up(policy, &name, &password, &invitation);
        let login = self.hash(&self.sign_ups, address, work).await?;
        self.metrics.sign_ups.inc();
        info!(%address, name = login.account.name, "signed up");
        Ok(login)
    }

    pub(super) async fn log_in(
        &self,
        address: IpAddr,
        name: &str,
        password: String,
    ) -> Result<Login, Denial> {
        self.try_password(address, name, move |all, name| all.log_in(name, &password)).await
    }

    pub(super) async fn change_password(
        &self,
        address: IpAddr,
        name: &str,
        old: String,
        new: String,
    ) -> Result<Login, Denial> {
        self.try_password(address, name, move |all, name| all.change_password(name, &old, &new))
            .await
    }

    async fn try_password(
        &self,
        address: IpAddr,
        name: &str,
        work: impl FnOnce(&Accounts, &str) -> Result<Login, Denial> + Send + 'static,
    ) -> Result<Login, Denial> {
        let typed = name.to_owned();
        let result = self.hash(&self.logins, address, move |all| work(all, &typed)).await;
        match &result {
            Ok(_) => drop(self.metrics.logins.inc()),
            Err(Denial::WrongPassword) => {
                self.metrics.refuse("password");
                info!(%address, name = if is_name(name) { name } else { "?" }, "wrong password");
            }
            Err(_) => {}
        }
        result
    }

    pub(super) async fn redeem(&self, token: String) -> Result<Login, Denial> {
        let login = self.ask(move |accounts| accounts.redeem_token(&token)).await;
        login.inspect_err(|_| self.metrics.refuse("token"))
    }

    pub(super) fn forget_idle(&self) {
        self.logins.forget_idle();
        self.sign_ups.forget_idle();
    }
}
