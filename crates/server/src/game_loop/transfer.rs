//! Moving a private run to or from a local game. There are then two of it, so neither is ranked.

use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use tickdelve_rules::Rules;
use tickdelve_store::HostedRun;
use tickdelve_ui::GameKind;

use super::GameLoop;
use super::rate_limits::LimitedAction;
use crate::db::repository::{DatabaseWorker, Stored, Unloadable, seconds_now};
use crate::fault::{FAULT, catch_panic};
use crate::link::{AccountId, PrivateRun, Reply};

impl GameLoop {
    pub(super) fn describe_run(&mut self, account: AccountId, reply: Reply<Option<PrivateRun>>) {
        self.db_worker.run(
            move |repository| repository.game(account, GameKind::Private),
            move |stored| {
                let describe = |Stored { summary, unranked, .. }| PrivateRun { summary, unranked };
                let run = stored.map(|stored| stored.map(describe));
                drop(reply.send(run.map_err(|error| format!("{error:#}"))));
            },
        );
    }

    pub(super) fn export(&mut self, account: AccountId, reply: Reply<Vec<u8>>) {
        self.transfer(account, reply, move |rules, db_worker| {
            let stored =
                db_worker.ask(move |repository| repository.game(account, GameKind::Private))?;
            let stored = stored.context("you have no private run")?;
            let run = HostedRun::resume(stored.contents, rules).map_err(Unloadable)?;
            let save = HostedRun { unranked: true, ..run }.to_save()?;
            // Last, so that a run which cannot be given out keeps its rank.
            db_worker.ask(move |repository| repository.unrank(account))?;
            Ok(save)
        });
    }

    pub(super) fn import(&mut self, account: AccountId, save: Vec<u8>, reply: Reply<()>) {
        self.transfer(account, reply, move |rules, db_worker| {
            let run =
                HostedRun::from_save(save, rules).map_err(|flaw| anyhow!("that file {flaw}"))?;
            ensure!(!run.view().is_shared(), "that file is not of a solo game");
            ensure!(run.view().outcome().is_none(), "that game is over");
            let stored =
                Stored::of_run(&HostedRun { started: seconds_now(), unranked: true, ..run })?;
            db_worker.ask(move |repository| {
                let is_ranked =
                    repository.game(account, GameKind::Private)?.is_some_and(|old| !old.unranked);
                ensure!(!is_ranked, "you have a ranked private run; finish or export it first");
                repository.upload(account, &stored)
            })
        });
    }

    /// Does `work` on a thread of its own, while the account can open no run.
    fn transfer<T: Send + 'static>(
        &mut self,
        account: AccountId,
        reply: Reply<T>,
        work: impl FnOnce(Arc<Rules>, &DatabaseWorker) -> Result<T> + Send + 'static,
    ) {
        let refusal = if self.solo_runs.contains_key(&account) {
            Some("you are in a turn-based run; go back to the lobby first")
        } else if self.transfers.contains(&account)
            || !self.rate_limits.spend(LimitedAction::Transfer(account), self.now)
        {
            Some("you are moving saves too fast; wait a few seconds")
        } else {
            None
        };
        if let Some(refusal) = refusal {
            return drop(reply.send(Err(refusal.to_owned())));
        }
        let (rules, db_worker, tasks) =
            (self.rules.clone(), self.db_worker.clone(), self.tasks.clone());
        let spawned = thread::Builder::new().name("transfer".to_owned()).spawn(move || {
            let outcome = catch_panic("a transfer", || work(rules, &db_worker));
            tasks.send(move |game_loop| {
                game_loop.transfers.remove(&account);
                game_loop.refresh_idle_lobby(account);
                let outcome = outcome.unwrap_or_else(|| Err(anyhow!(FAULT)));
                drop(reply.send(outcome.map_err(|error| format!("{error:#}"))));
            });
        });
        self.transfers.extend(spawned.ok().map(|_| account));
    }
}
