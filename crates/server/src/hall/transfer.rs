//! Moving a private run to or from a local game. There are then two of it, so neither is ranked.

use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use tickdelve_rules::Rules;
use tickdelve_store::HostedRun;
use tickdelve_ui::Venue;

use super::allowance::Deed;
use super::set_aside::Unloadable;
use super::storage::{Keeper, Stored, seconds_now};
use super::{AccountId, FAULT, Hall, contain};
use crate::link::{PrivateRun, Reply};

impl Hall {
    pub(super) fn describe_run(&mut self, account: AccountId, reply: Reply<Option<PrivateRun>>) {
        self.keeper.run(
            move |shelf| shelf.game(account, Venue::Private),
            move |stored| {
                let describe = |Stored { summary, unranked, .. }| PrivateRun { summary, unranked };
                let run = stored.map(|stored| stored.map(describe));
                drop(reply.send(run.map_err(|error| format!("{error:#}"))));
            },
        );
    }

    pub(super) fn export(&mut self, account: AccountId, reply: Reply<Vec<u8>>) {
        self.transfer(account, reply, move |rules, keeper| {
            let stored = keeper.ask(move |shelf| shelf.game(account, Venue::Private))?;
            let stored = stored.context("you have no private run")?;
            let run = HostedRun::resume(stored.contents, rules).map_err(Unloadable)?;
            let save = HostedRun { unranked: true, ..run }.to_save()?;
            // Last, so that a run which cannot be given out keeps its rank.
            keeper.ask(move |shelf| shelf.unrank(account))?;
            Ok(save)
        });
    }

    pub(super) fn import(&mut self, account: AccountId, save: Vec<u8>, reply: Reply<()>) {
        self.transfer(account, reply, move |rules, keeper| {
            let run =
                HostedRun::from_save(save, rules).map_err(|flaw| anyhow!("that file {flaw}"))?;
            ensure!(!run.view().is_shared(), "that file is not of a solo game");
            ensure!(run.view().outcome().is_none(), "that game is over");
            let stored =
                Stored::of_run(&HostedRun { started: seconds_now(), unranked: true, ..run })?;
            keeper.ask(move |shelf| {
                let is_ranked =
                    shelf.game(account, Venue::Private)?.is_some_and(|old| !old.unranked);
                ensure!(!is_ranked, "you have a ranked private run; finish or export it first");
                shelf.upload(account, &stored)
            })
        });
    }

    /// Does `work` on a thread of its own, while the account can open no run.
    fn transfer<T: Send + 'static>(
        &mut self,
        account: AccountId,
        reply: Reply<T>,
        work: impl FnOnce(Arc<Rules>, &Keeper) -> Result<T> + Send + 'static,
    ) {
        let refusal = if self.booths.contains_key(&account) {
            Some("you are in a turn-based run; go back to the lobby first")
        } else if self.transfers.contains(&account)
            || !self.allowances.spend(Deed::Transfer(account), self.now)
        {
            Some("you are moving saves too fast; wait a few seconds")
        } else {
            None
        };
        if let Some(refusal) = refusal {
            return drop(reply.send(Err(refusal.to_owned())));
        }
        let (rules, keeper, errands) =
            (self.rules.clone(), self.keeper.clone(), self.errands.clone());
        let spawned = thread::Builder::new().name("transfer".to_owned()).spawn(move || {
            let outcome = contain("a transfer", || work(rules, &keeper));
            errands.send(move |hall| {
                hall.transfers.remove(&account);
                hall.refresh_idle_lobby(account);
                let outcome = outcome.unwrap_or_else(|| Err(anyhow!(FAULT)));
                drop(reply.send(outcome.map_err(|error| format!("{error:#}"))));
            });
        });
        self.transfers.extend(spawned.ok().map(|_| account));
    }
}
