//! Plays a recording's commands again, to see that they lead to the same game.

use std::sync::Arc;

use tickdelve_rules::Rules;
use tickdelve_rules::grammar::printable;
use tickdelve_sim::{Build, Command, Outcome, PlayerId, World};

use super::{Frame, Recording, RulesVersion};
use crate::packs::Needed;
use crate::{format, packs};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verification {
    /// The outcome is `None` for a game that was not over.
    Verified { actions: u64, hash: u64, outcome: Option<Outcome> },
    /// Why not, as it follows "it".
    Unverifiable(String),
    /// The game played out differently, at or before this scene.
    Diverged { scene: usize, cause: String },
}

impl Recording {
    /// The rules that it can be verified under: `given`, with its own packs if need be.
    /// Otherwise why there are none, as it follows "it".
    pub fn matching_rules(&self, given: Arc<Rules>) -> Result<Arc<Rules>, String> {
        let ours = RulesVersion::of(&given);
        if let Some(other) = self.editions.iter().find(|edition| edition.version != ours.version) {
            return Err(format!("was made by Tickdelve {:.40}", printable(&other.version)));
        }
        let rules = if self.editions.contains(&ours) {
            given
        } else {
            packs::rules_with(
                Needed { origins: &self.header.packs, manifests: &self.header.manifests },
                given,
            )
            .map_err(|flaw| flaw.to_string())?
        };
        if self.editions != [RulesVersion::of(&rules)] {
            return Err("was made under other rules".to_owned());
        }
        match self.header.build {
            Some(_) => Ok(rules),
            None => Err("does not begin at the start of its game".to_owned()),
        }
    }

    pub fn verify(&self, given: Arc<Rules>) -> Verification {
        let rules = match self.matching_rules(given) {
            Ok(rules) => rules,
            Err(why) => return Verification::Unverifiable(why),
        };
        let mut scene = 0;
        self.rerun(rules, &mut scene)
            .unwrap_or_else(|cause| Verification::Diverged { scene, cause })
    }

    /// Keeps `scene` at the one being checked.
    fn rerun(&self, rules: Arc<Rules>, scene: &mut usize) -> Result<Verification, String> {
        let packed = self.header.build.as_ref().map_or(&[][..], |build| build);
        let build: Build =
            format::from_named(&rules, packed).map_err(|flaw| format!("its character {flaw}"))?;
        let (mut world, player) = World::solo(rules, self.header.seed.clone(), &build)
            .map_err(|error| error.to_string())?;
        let mut hash = None;
        for (number, segment) in self.segments().enumerate() {
            // The very first frame follows no command.
            let frames = &segment.frames[usize::from(number == 0)..];
            if frames.len() != segment.commands.lines().count() {
                return Err("its commands and its scenes do not pair up".to_owned());
            }
            for (line, frame) in segment.commands.lines().zip(frames) {
                *scene += 1;
                rerun_command(&mut world, player, line, frame)?;
            }
            hash = segment.hash;
            if hash.is_some_and(|recorded| recorded != world.hash()) {
                return Err("the state hash differs".to_owned());
            }
        }
        let (view, hash) = (world.view(player), hash.ok_or("it is cut short")?);
        Ok(Verification::Verified { actions: view.totals().actions, hash, outcome: view.outcome() })
    }
}

fn rerun_command(
    world: &mut World,
    player: PlayerId,
    line: &str,
    frame: &Frame,
) -> Result<(), String> {
    let command: Command = serde_json::from_str(line).map_err(|_| "a command is malformed")?;
    world.act(player, &command).map_err(|refusal| format!("a command is refused: {refusal}"))?;
    let view = world.view(player);
    let now = (view.pos(), view.depth(), view.hp(), view.totals().actions, view.totals().aut);
    if now != (frame.pos, frame.depth, frame.hp, frame.actions, frame.aut) {
        return Err("the player's place, health or time differs".to_owned());
    }
    Ok(())
}
