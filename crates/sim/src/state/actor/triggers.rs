//! Gathers an actor's triggers from all their sources.

use tickdelve_rules::effect::EffectShape;
use tickdelve_rules::schema::{Affix, Effect, Terrain, Trigger, TriggerEvent};
use tickdelve_rules::{Id, Rules};

use crate::state::actor::{Actor, Body, DamageSource};

/// A trigger, as one actor has it.
#[derive(Clone, Copy)]
pub(crate) struct ActiveTrigger<'r> {
    pub(crate) trigger: &'r Trigger,
    pub(crate) power: i32,
    /// What is to blame for it, if not its owner.
    pub(crate) source: Option<DamageSource>,
    /// The item and the affix that it comes from, while the owner does not know of it.
    pub(crate) secret: Option<(char, Id<Affix>)>,
    pub(crate) of_status: bool,
}

impl Actor {
    /// Whether each turn in a terrain sets off known effects of its own that pass `test`.
    #[inline]
    pub(crate) fn has_turn_trigger_in(
        &self,
        rules: &Rules,
        terrain: Id<Terrain>,
        test: impl Fn(&[Effect]) -> bool,
    ) -> bool {
        if !self.has_trigger(TriggerEvent::Turn) {
            return false;
        }
        let applies_here = |shape: EffectShape<'_>| {
            matches!(shape, EffectShape::If(choice) if choice.terrain.contains(&terrain)
                && choice.fits(self.apparent_props())
                && test(&choice.then))
        };
        let mut is_found = false;
        self.each_trigger(rules, |active_trigger| {
            is_found |= active_trigger.trigger.on == TriggerEvent::Turn
                && active_trigger.secret.is_none()
                && active_trigger
                    .trigger
                    .effects
                    .iter()
                    .any(|effect| effect.contains(&applies_here));
        });
        is_found
    }

    pub(crate) fn each_trigger<'r>(
        &self,
        rules: &'r Rules,
        mut visit: impl FnMut(ActiveTrigger<'r>),
    ) {
        let mut all = |triggers: &'r [Trigger], power: i32, source, secret| {
            for trigger in triggers.iter() {
                visit(ActiveTrigger { trigger, power, source, secret, of_status: false });
            }
        };
        let level = self.level(rules);
        match &self.body {
            Body::Monster(monster) => all(&rules[monster.kind].triggers, level, None, None),
            Body::Player(character) => {
                all(&rules[character.species].triggers, level, None, None);
                for talent in character.active_talents(rules, &self.statuses) {
                    all(&talent.triggers, level, None, None);
                }
                let worn = character
                    .inventory
                    .in_use()
                    .map(|carried| (Some(carried.letter), &carried.item));
                for (letter, item) in worn.chain(character.melded.iter().map(|item| (None, item))) {
                    let source = Some(DamageSource::Item(item.kind));
                    all(&rules[item.kind].triggers, level, source, None);
                    for affix in item.affixes.iter().filter(|affix| affix.value > 0) {
                        all(
                            &rules[affix.id].triggers,
                            affix.value.into(),
                            source,
                            letter.filter(|_| !affix.known).map(|letter| (letter, affix.id)),
                        );
                    }
                }
                for (id, tier) in character.tiers(rules) {
                    all(&tier.triggers, level, Some(DamageSource::Meter(id)), None);
                }
                for faith in character.faith.iter() {
                    for boon in faith.boons(rules) {
                        all(
                            &boon.triggers,
                            faith.piety.into(),
                            Some(DamageSource::God(faith.god)),
                            None,
                        );
                    }
                }
            }
        }
        let own = self
            .statuses
            .iter()
            .map(|status| (status.id, status.power.into(), Some(status.source)));
        for (id, power, source) in own.chain(self.auras.iter().map(|&id| (id, 1, None))) {
            for trigger in &rules[id].triggers {
                visit(ActiveTrigger { trigger, power, source, secret: None, of_status: true });
            }
        }
    }
}
