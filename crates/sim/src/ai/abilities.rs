//! When a monster's ability is worth using.

use tickdelve_rules::schema::{Ability, Aim, Effect};
use tickdelve_rules::{Id, Rules};

use crate::Event;
use crate::actor::Actor;
use crate::space::Shot;
use crate::stage::Stage;

impl Stage<'_> {
    /// True if it used one, or began to.
    pub(super) fn try_ability(&mut self, index: usize, foe: usize) -> bool {
        let rules = self.rules;
        for &id in &rules[self.monster(index).kind].abilities {
            if !self.could_use(index, id, foe)
                || !self.floor.rng.percent(rules[id].chance.into())
                || !self.would_land(index, id, foe)
            {
                continue;
            }
            let target = self.floor.actors[foe].pos;
            self.start_cooldown(index, id);
            if rules[id].windup.is_some() {
                self.monster_mut(index).windup = Some((id, target));
                self.show(index, |who| Event::WindsUp { who, ability: id });
                self.interrupt(foe);
            } else {
                self.use_ability(index, id, target);
            }
            return true;
        }
        false
    }

    fn could_use(&self, index: usize, id: Id<Ability>, foe: usize) -> bool {
        let (actor, ability) = (&self.floor.actors[index], &self.rules[id]);
        actor.cooldowns.get(id).is_none()
            && !actor.props().has_any(&ability.blocked_by)
            && actor.hp * 100 <= actor.max_hp() * i32::from(ability.below_health)
            && actor.pos.distance(self.floor.actors[foe].pos) >= ability.min_range.into()
    }

    /// It would change something for whoever it is meant for, and a line would cross no friend.
    fn would_land(&self, index: usize, id: Id<Ability>, foe: usize) -> bool {
        let (actor, usage) = (&self.floor.actors[index], &self.rules[id].usage);
        let shot = Shot::of(usage, actor.pos, self.floor.actors[foe].pos);
        let area = shot.area(&shot.path(&*self.floor), &*self.floor);
        let victims = self.victims(usage, index, &area);
        let mut victims = victims.iter().map(|&victim| &self.floor.actors[victim]);
        let friendly = matches!(usage.aim, Aim::User | Aim::Friends);
        let crosses_friend =
            usage.aim == Aim::Beam && victims.clone().any(|victim| victim.side == actor.side);
        !crosses_friend
            && victims.any(|victim| {
                (victim.side == actor.side) == friendly
                    && matters(self.rules, &usage.effects, victim)
            })
    }
}

fn matters(rules: &Rules, effects: &[Effect], target: &Actor) -> bool {
    effects.iter().any(|effect| match effect {
        Effect::Heal(_) => target.hp < target.max_hp(),
        Effect::Status { id, .. } => {
            target.status(*id).is_none() && !target.props().has_any(&rules[*id].blocked_by)
        }
        Effect::Cure(cured) => cured.iter().any(|&id| target.status(id).is_some()),
        Effect::If { then, .. } => matters(rules, then, target),
        _ => true,
    })
}
