//! When a monster's ability is worth using.

use tickdelve_rules::effect::{EffectShape, Impact};
use tickdelve_rules::schema::{Ability, Aim, Effect, Usage};
use tickdelve_rules::{Id, Rules};

use crate::actor::{Actor, Art};
use crate::effects::Cause;
use crate::space::Shot;
use crate::stage::Stage;
use crate::{Event, Side};

/// How often a companion tries one of the spells or devices that it has eaten, in percent.
const ART_CHANCE: i32 = 35;

impl Stage<'_> {
    /// True if it used one, or began to.
    pub(super) fn try_ability(&mut self, index: usize, foe: usize) -> bool {
        let rules = self.rules;
        for &id in &rules[self.monster(index).kind].abilities {
            if !self.could_use(index, id, foe)
                || !self.floor.rng.percent(rules[id].chance.into())
                || !self.would_land(index, &rules[id].usage, foe)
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

    /// True if a companion used something that it has eaten.
    pub(super) fn try_art(&mut self, index: usize, foe: usize) -> bool {
        let (rules, floor) = (self.rules, &mut *self.floor);
        let Some(kept) = floor.actors[index].monster().and_then(|monster| monster.kept.as_ref())
        else {
            return false;
        };
        let Some(&art) = floor.rng.pick(&kept.1.arts).filter(|_| floor.rng.percent(ART_CHANCE))
        else {
            return false;
        };
        let is_spell = matches!(art, Art::Spell(_));
        let muted = is_spell && floor.actors[index].props().has_any(&rules.tuning.magic.blocked_by);
        let Some(usage) =
            art.usage(rules).filter(|usage| !muted && self.would_land(index, usage, foe))
        else {
            return false;
        };
        self.show(index, |who| Event::Does { who, verb: format!("use {}", art.name(rules)) });
        self.deliver(
            usage,
            &Cause { announced: true, is_spell, ..self.cause(index) },
            index,
            self.floor.actors[foe].pos,
        );
        true
    }

    fn could_use(&self, index: usize, id: Id<Ability>, foe: usize) -> bool {
        let (actor, ability) = (&self.floor.actors[index], &self.rules[id]);
        actor.cooldowns.get(id).is_none()
            && !actor.props().has_any(&ability.blocked_by)
            && actor.hp * 100 <= actor.max_hp() * i32::from(ability.below_health)
            && actor.pos.distance(self.floor.actors[foe].pos) >= ability.min_range.into()
    }

    /// It would change something for whoever it is meant for, and a line would cross no friend.
    /// An ally of the players spares its friends with bursts too.
    fn would_land(&self, index: usize, usage: &Usage, foe: usize) -> bool {
        let actor = &self.floor.actors[index];
        let shot = Shot::of(usage, actor.pos, self.floor.actors[foe].pos);
        let area = shot.area(&shot.path(&*self.floor), &*self.floor);
        let victims = self.victims(usage, index, &area);
        let mut victims = victims.iter().map(|&victim| &self.floor.actors[victim]);
        let friendly = usage.aim.is_friendly();
        let careful = usage.aim == Aim::Beam || actor.side == Side::Players && !friendly;
        let crosses_friend = careful && victims.clone().any(|victim| victim.side == actor.side);
        !crosses_friend
            && victims.any(|victim| {
                (victim.side == actor.side) == friendly
                    && would_change(self.rules, &usage.effects, victim)
            })
    }
}

/// Whether effects would change anything for a target.
fn would_change(rules: &Rules, effects: &[Effect], target: &Actor) -> bool {
    let is_wasted = |impact: Impact<'_>| {
        matches!(impact, Impact::Healing(_) if target.hp >= target.max_hp())
            || matches!(impact, Impact::Status { id, .. }
                if target.status(id).is_some() || target.props().has_any(&rules[id].blocked_by))
            || matches!(impact, Impact::Cure(cured)
                if cured.iter().all(|&id| target.status(id).is_none()))
    };
    effects.iter().any(|effect| match effect.shape() {
        EffectShape::Simple(footprint) => !footprint.impacts().all(is_wasted),
        EffectShape::If(conditional) => {
            conditional.outcomes(target.props()).any(|effects| would_change(rules, effects, target))
        }
        EffectShape::OneOf(_)
        | EffectShape::OnUser(_)
        | EffectShape::Named(_)
        | EffectShape::Use(_)
        | EffectShape::Draw(_)
        | EffectShape::Miscast { .. } => true,
    })
}
