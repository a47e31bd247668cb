//! What a monster does with one action.

mod abilities;
mod awareness;
mod steering;

use tickdelve_rules::{Aut, prop};
use tickdelve_worldgen::Dir;

use crate::stage::Stage;
use crate::time::Deed;
use crate::{Awareness, Event, Side};
pub(crate) use awareness::notice_chance;

/// A hunter keeps its trail round a corner while its quarry stays this near to the end of it.
const SCENT: i32 = 3;

impl Stage<'_> {
    pub(crate) fn monster_acts(&mut self, index: usize) -> Deed {
        let windup = self.monster_mut(index).windup.take();
        if self.floor.actors[index].props().has_any(&[prop::HELPLESS, prop::DUMMY]) {
            return Deed::Wait;
        }
        if let Some((ability, target)) = windup {
            if self.floor.actors[index].props().has_any(&self.rules[ability].blocked_by) {
                return Deed::Wait;
            }
            self.use_ability(index, ability, target);
            return Deed::Ability;
        }
        let foe = self.nearest_foe(index);
        if foe.is_some_and(|foe| self.is_won_over(index, foe)) {
            self.turn_coat(index);
            self.monster_mut(index).claim = foe.and_then(|foe| self.floor.actors[foe].patron());
            return Deed::Wait;
        }
        match (self.monster(index).awareness, foe) {
            (Awareness::Hunting, Some(foe)) => self.fight(index, foe),
            (Awareness::Hunting, None) if self.floor.actors[index].side == Side::Players => {
                self.escort(index)
            }
            (_, Some(foe)) if self.notices(index, foe) => {
                self.rouse(index, Awareness::Hunting, self.floor.actors[foe].pos);
                Deed::Wait
            }
            (Awareness::Asleep | Awareness::Lurking, _) => Deed::Wait,
            (Awareness::Wandering, _) => self.wander(index),
            (Awareness::Hunting | Awareness::Searching, _) => self.track(index),
        }
    }

    fn is_won_over(&self, index: usize, foe: usize) -> bool {
        let (rules, actor, foe) = (self.rules, &self.floor.actors[index], &self.floor.actors[foe]);
        let kin = |&prop: &tickdelve_rules::Prop| {
            foe.has(prop) && rules[prop].befriends.is_some_and(|kin| actor.has(kin))
        };
        rules.befriending_props().iter().any(kin)
            && !actor.is_unique(rules)
            && self.monster(index).lifespan.is_none()
    }

    fn fight(&mut self, index: usize, foe: usize) -> Deed {
        let target = self.floor.actors[foe].pos;
        self.rouse(index, Awareness::Hunting, target);
        let actor = &self.floor.actors[index];
        let (distance, keeps, fleeing) =
            (actor.pos.distance(target), actor.get(prop::KEEPS_DISTANCE), actor.is_fleeing());
        let armed = !self.rules[self.monster(index).kind].attacks.is_empty();
        let in_reach =
            distance == 1 || distance <= actor.reach() && self.floor.has_shot(actor.pos, target);
        let (confused, erratic) = (actor.has(prop::CONFUSED), actor.get(prop::ERRATIC));

        if confused && self.floor.rng.percent(50) || self.floor.rng.percent(erratic) {
            return self.stagger(index, confused);
        }
        if (fleeing || distance < keeps && self.floor.rng.percent(50))
            && let Some(deed) = self.retreat(index, target)
        {
            return deed;
        }
        if !confused && (self.try_ability(index, foe) || self.try_art(index, foe)) {
            return Deed::Ability;
        }
        if armed && in_reach {
            self.melee(index, target);
            return Deed::Attack;
        }
        if fleeing || distance <= keeps.max(1) {
            return Deed::Wait;
        }
        self.approach(index, target).unwrap_or(Deed::Wait)
    }

    fn track(&mut self, index: usize) -> Deed {
        let Some(monster) = self.floor.actors[index].monster() else { return Deed::Wait };
        let (mut trail, actor) = (monster.trail, &self.floor.actors[index]);
        if monster.awareness == Awareness::Hunting {
            let players = self.floor.cache.players.iter().map(|&player| &self.floor.actors[player]);
            let near = players
                .filter(|player| player.present && actor.perceives(player))
                .map(|player| player.pos);
            trail = near
                .min_by_key(|pos| pos.distance(trail))
                .filter(|pos| pos.distance(trail) <= SCENT)
                .unwrap_or(trail);
        }
        let gives_up = monster.patience == Aut::ZERO || actor.pos == trail;
        let deed = match (gives_up, actor.is_fleeing(), actor.has(prop::CONFUSED)) {
            (true, ..) => None,
            (_, _, true) => Some(self.stagger(index, true)),
            (_, true, _) => Some(self.retreat(index, trail).unwrap_or(Deed::Wait)),
            _ => self.approach(index, trail),
        };
        self.monster_mut(index).trail = trail;
        deed.unwrap_or_else(|| {
            self.monster_mut(index).awareness = Awareness::Wandering;
            self.wander(index)
        })
    }

    fn escort(&mut self, index: usize) -> Deed {
        let pos = self.floor.actors[index].pos;
        let players = self.floor.cache.players.iter().map(|&player| &self.floor.actors[player]);
        let leader = players
            .min_by_key(|leader| {
                (leader.patron() != self.monster(index).claim, leader.pos.distance(pos))
            })
            .map(|leader| leader.pos)
            .filter(|leader| leader.distance(pos) > 1);
        leader.and_then(|leader| self.approach(index, leader)).unwrap_or(Deed::Wait)
    }

    /// A step in any direction. One that is confused hits whatever it blunders into.
    fn stagger(&mut self, index: usize, confused: bool) -> Deed {
        let to = self.floor.actors[index].pos + Dir::ALL[self.floor.rng.index(8)];
        if confused && self.floor.cache.occupied.has(to) {
            self.show(index, |who| Event::Stumbled { who });
            self.melee(index, to);
            return Deed::Attack;
        }
        self.stride(index, to).unwrap_or(Deed::Wait)
    }
}
