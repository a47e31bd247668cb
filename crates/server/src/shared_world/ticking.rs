//! One frame of every floor that has a player, on as many cores as are worth it.

use std::mem::take;

use rayon::prelude::*;
use tickdelve_sim::{FloorStep, Refusal};
use tickdelve_worldgen::Place;

use super::{Probe, SharedWorld};
use crate::fault::catch_panic;
use crate::link::AccountId;

/// No core takes fewer floors than this.
const FLOORS_IN_A_BATCH: usize = 2;

impl SharedWorld {
    /// Returns whose characters were on a floor that panicked. What was last saved of them stands.
    pub(crate) fn tick(&mut self, now: u64, probe: &dyn Probe) -> Vec<AccountId> {
        let (mut places, mut lost) = (self.world.begin_frame(), Vec::new());
        self.live_floors = places.len();
        places.retain(|&place| {
            !self.hidden_floors.iter().any(|hidden| hidden.0 == place && hidden.2 <= now)
        });
        let run = |step: FloorStep<'_>| {
            let place = step.place();
            (
                place,
                catch_panic("a floor", || {
                    probe.floor(place);
                    step.run()
                }),
            )
        };
        let steps = self
            .world
            .floor_steps(&places)
            .into_par_iter()
            .with_min_len(FLOORS_IN_A_BATCH)
            .with_max_len(2 * FLOORS_IN_A_BATCH);
        let mut outcomes: Vec<_> = steps.map(run).collect();
        // A broken floor goes before anyone arrives on it.
        outcomes.sort_by_key(|(_, messages)| messages.is_some());
        let mut settled = Vec::new();
        for (place, messages) in outcomes {
            let depart = |mut messages| {
                catch_panic("a floor", || {
                    self.world.complete_departures(&mut messages);
                    messages
                })
            };
            match messages.and_then(depart) {
                Some(messages) => settled.push((place, messages)),
                None => lost.extend(self.discard_floor(place)),
            }
        }
        for (place, messages) in settled {
            let Some(refusals) = catch_panic("a floor", || self.world.deliver(messages)) else {
                lost.extend(self.discard_floor(place));
                continue;
            };
            for (player, refusal) in refusals {
                self.refusals.extend(self.owner(player).map(|account| (account, refusal)));
            }
        }
        self.characters.retain(|account, _| !lost.contains(account));
        for character in self.characters.values_mut() {
            if let Some(frames) = &mut character.alone_for {
                *frames +=
                    u64::from(self.world.is_running(self.world.view(character.player).place()));
            }
        }
        self.store_endings(now);
        lost
    }

    /// Returns whose characters were on it.
    fn discard_floor(&mut self, place: Place) -> Vec<AccountId> {
        let players = self.world.discard_floor(place).into_iter();
        players.filter_map(|player| self.owners.remove(&player.number())).collect()
    }

    pub(crate) fn take_refusals(&mut self) -> Vec<(AccountId, Refusal)> {
        take(&mut self.refusals)
    }
}
