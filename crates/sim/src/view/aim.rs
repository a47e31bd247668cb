//! Where a shot would go, as far as the player can tell.

use tickdelve_rules::schema::Usage;
use tickdelve_worldgen::Pos;

use super::{Creature, View};
use crate::action::Act;
use crate::space::{Obstacles, Shot};
use crate::{Command, Refusal, SIGHT_RADIUS, Strike};

#[derive(Clone, Debug, Default)]
pub struct Trajectory {
    /// The cells that it flies through.
    pub path: Vec<Pos>,
    /// The cells whose occupants it acts on.
    pub area: Vec<Pos>,
}

impl Obstacles for View<'_> {
    fn is_solid(&self, pos: Pos) -> bool {
        self.terrain_at(pos).is_some_and(|terrain| self.rules[terrain].solid)
    }

    fn is_occupied(&self, pos: Pos) -> bool {
        self.creature_at(pos).is_some()
    }
}

impl<'a> View<'a> {
    /// Where a command's missile, beam or burst would go, with any risk accepted.
    /// An unidentified item is shown as a bolt.
    pub fn trajectory(self, command: &Command) -> Result<Trajectory, Refusal> {
        Ok(match self.intend(&command.clone().forced())?.act {
            Act::Shoot { thrown, target } => {
                let range = self.missile_strike(thrown).map_or(0, |strike| strike.range);
                self.trace(Shot::missile(self.pos(), target, range))
            }
            Act::Use { letter, target, .. } => {
                match self.held(letter).and_then(|held| held.item.usage()) {
                    Some(usage) => self.trace_usage(usage, target),
                    None => self.trace(Shot::missile(self.pos(), target, SIGHT_RADIUS)),
                }
            }
            Act::Ability { id, target, .. } => self.trace_usage(&self.rules[id].usage, target),
            Act::Cast { id, target } => self.trace_usage(&self.rules[id].usage, target),
            Act::Melee(target) => Trajectory { path: Vec::new(), area: vec![target] },
            _ => Trajectory::default(),
        })
    }

    pub(crate) fn trace_usage(self, usage: &Usage, target: Pos) -> Trajectory {
        self.trace(Shot::of(usage, self.pos(), target))
    }

    fn trace(self, shot: Shot) -> Trajectory {
        let path = shot.path(&self);
        Trajectory { area: shot.area(&path, &self), path }
    }

    /// Whether a missile of this range would get to `target` before anything else stopped it.
    pub fn has_shot(self, target: Pos, range: i32) -> bool {
        let distance = self.pos().distance(target);
        distance <= range
            && (distance == 1
                || Shot::missile(self.pos(), target, range).path(&self).last() == Some(&target))
    }

    /// The foe that aiming starts on: the nearest in range, and one with a clear shot if any has.
    pub(crate) fn nearest_target(self, range: i32) -> Option<Creature<'a>> {
        let in_range = self.foes().filter(|foe| foe.distance() <= range);
        in_range.min_by_key(|foe| {
            (!self.has_shot(foe.pos(), range), foe.is_shunned(), foe.distance(), foe.hp())
        })
    }

    /// The strike of a thrown item, or without one of the wielded launcher.
    pub fn missile_strike(self, thrown: Option<char>) -> Option<Strike<'a>> {
        match thrown {
            Some(letter) => self.me.throw(self.rules, &self.character.pack.get(letter)?.item),
            None => self.me.strike(self.rules, 0).filter(|strike| strike.is_missile),
        }
    }

    /// What `Fire` throws when no launcher is wielded: the missile that hurts most.
    pub fn best_missile(self) -> Option<char> {
        let strikes = self.character.pack.iter().filter_map(|carried| {
            Some((carried.letter, self.me.throw(self.rules, &carried.item)?))
        });
        strikes.max_by_key(|(_, strike)| strike.damage).map(|(letter, _)| letter)
    }
}
