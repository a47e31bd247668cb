//! Doing the same thing for many sessions, on as many cores as are worth it.

use rayon::prelude::*;

use super::{GameLoop, Session};
use crate::fault::{FAULT, catch_panic};
use crate::link::AccountId;
use crate::shared_world::SharedWorld;

impl GameLoop {
    /// Does `work` for each session that is `wanted`, and returns what came of it. No core takes
    /// fewer than `batch` sessions. A panic costs only that session's connection.
    pub(super) fn in_parallel<T: Send>(
        &mut self,
        batch: usize,
        mut wanted: impl FnMut(AccountId, &mut Session) -> bool,
        work: impl Fn(AccountId, &mut Session, &SharedWorld) -> Option<T> + Sync,
    ) -> Vec<(AccountId, T)> {
        let sessions = self.sessions.iter_mut().filter_map(|(&account, session)| {
            wanted(account, session).then_some((account, session))
        });
        let outcomes: Vec<_> = Vec::from_iter(sessions)
            .into_par_iter()
            .with_min_len(batch)
            .with_max_len(2 * batch)
            .map(|(account, session)| {
                (account, catch_panic("a session", || work(account, session, &self.shared_world)))
            })
            .collect();
        let mut results = Vec::new();
        for (account, outcome) in outcomes {
            match outcome {
                Some(result) => results.extend(result.map(|result| (account, result))),
                None => self.disconnect(account, FAULT),
            }
        }
        results
    }
}
