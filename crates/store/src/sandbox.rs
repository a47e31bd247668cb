//! A game for trying content out. It lives in memory, can be undone, and follows its packs' files.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use tickdelve_rules::{Diagnostic, Pack, Rules, Severity, load};
use tickdelve_sim::{Build, BuildError, Command, PlayerId, Refusal, SandboxEdit, View, World};
use tickdelve_worldgen::Seed;

use crate::hosted::HostedRun;

const MOST_UNDOS: usize = 100;

pub struct Sandbox {
    world: World,
    player: PlayerId,
    /// The latest last. Each keeps the rules that it had, until it is returned to.
    earlier: VecDeque<World>,
    origins: Vec<PathBuf>,
    /// Of the packs as they were last read, whether or not they loaded.
    digests: Vec<u64>,
}

impl Sandbox {
    /// `rules` are those of the packs at `origins`.
    pub fn new(
        rules: Arc<Rules>,
        origins: Vec<PathBuf>,
        seed: Seed,
        build: &Build,
    ) -> Result<Self, BuildError> {
        let (world, player) = World::solo(rules, seed, build)?;
        let digests = Pack::open_all(&origins).iter().map(Pack::digest).collect();
        Ok(Self { world, player, earlier: VecDeque::new(), origins, digests })
    }

    pub fn view(&self) -> View<'_> {
        self.world.view(self.player)
    }

    /// A whole walk or rest is undone at once.
    pub fn act(&mut self, command: &Command) -> Result<(), Refusal> {
        let before =
            (!matches!(command, Command::Continue | Command::Stop)).then(|| self.world.clone());
        self.world.act(self.player, command)?;
        self.remember(before);
        Ok(())
    }

    pub fn edit(&mut self, edit: &SandboxEdit) -> Result<(), String> {
        let before = self.world.clone();
        self.world.edit(self.player, edit)?;
        self.remember(Some(before));
        Ok(())
    }

    fn remember(&mut self, before: Option<World>) {
        self.earlier.extend(before);
        if self.earlier.len() > MOST_UNDOS {
            self.earlier.pop_front();
        }
    }

    pub fn undo(&mut self) -> Result<(), String> {
        let earlier = self.earlier.back().ok_or("There is nothing to undo.")?;
        self.world = self.under(earlier, self.world.rules().clone())?;
        self.earlier.pop_back();
        Ok(())
    }

    /// `None` if no pack has changed. Otherwise the warnings, or else the errors that leave the game
    /// on the last rules that worked.
    pub fn reload(&mut self) -> Option<Result<Vec<String>, String>> {
        let packs = Pack::open_all(&self.origins);
        let digests: Vec<u64> = packs.iter().map(Pack::digest).collect();
        if digests == self.digests {
            return None;
        }
        self.digests = digests;
        let loaded = load(&packs);
        let lines =
            |severity| {
                let found = loaded.diagnostics.iter().filter(|found| found.severity == severity);
                Vec::from_iter(found.map(|Diagnostic { file, line, message, .. }| {
                    format!("{file}:{line}: {message}")
                }))
            };
        let (warnings, errors) = (lines(Severity::Warning), lines(Severity::Error));
        let Some(rules) = loaded.rules else { return Some(Err(errors.join("\n"))) };
        Some(self.under(&self.world, Arc::new(rules)).map(|world| {
            self.world = world;
            warnings
        }))
    }

    /// A save names content by id, so going through one carries a game over to other rules.
    fn under(&self, world: &World, rules: Arc<Rules>) -> Result<World, String> {
        if Arc::ptr_eq(world.rules(), &rules) {
            return Ok(world.clone());
        }
        let run =
            HostedRun { world: world.clone(), player: self.player, started: 0, unranked: true };
        let resumed = run.to_save().and_then(|save| HostedRun::resume(save, rules));
        resumed
            .map(|run| run.world)
            .map_err(|error| format!("The game cannot go on under these rules: {error}"))
    }
}
