//! Checks a game's invariants as it goes. The dearer a check, the less often it is made.

use tickdelve_sim::{PlayerId, World};
use tickdelve_store::HostedRun;

const COMMANDS_PER_REBUILD: u64 = 50;
const COMMANDS_PER_RELOAD: u64 = 10_000;

#[derive(Default)]
pub(super) struct Soak {
    commands: u64,
}

impl Soak {
    /// For after each command.
    pub(super) fn check(&mut self, world: &World, player: PlayerId) -> Result<(), String> {
        self.commands += 1;
        let is_over = world.view(player).outcome().is_some();
        let is_due = |every: u64| is_over || self.commands.is_multiple_of(every);
        let stale = || if is_due(COMMANDS_PER_REBUILD) { world.stale_cache(player) } else { None };
        if let Some(fault) = world.broken_invariant(player).or_else(stale) {
            return Err(fault.to_owned());
        }
        if is_due(COMMANDS_PER_RELOAD) { reload(world, player) } else { Ok(()) }
    }
}

fn reload(world: &World, player: PlayerId) -> Result<(), String> {
    let run = HostedRun { world: world.clone(), player, started: 0, unranked: false };
    let loaded = run.to_save().and_then(|save| HostedRun::from_save(save, world.rules().clone()));
    match loaded.map_err(|flaw| format!("its save {flaw}"))?.world.hash() == world.hash() {
        true => Ok(()),
        false => Err("its save loads as another game".to_owned()),
    }
}
