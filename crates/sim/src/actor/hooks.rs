//! Gathers an actor's triggers from all their sources.

use tickdelve_rules::schema::{Affix, Trigger};
use tickdelve_rules::{Id, Rules};

use super::{Actor, Body, Source};

/// A trigger, as one actor has it.
#[derive(Clone, Copy)]
pub(crate) struct Hook<'r> {
    pub(crate) trigger: &'r Trigger,
    pub(crate) power: i32,
    /// What is to blame for it, if not its owner.
    pub(crate) source: Option<Source>,
    /// The item and the affix that it comes from, while the owner does not know of it.
    pub(crate) secret: Option<(char, Id<Affix>)>,
    pub(crate) of_status: bool,
}

impl Actor {
    pub(crate) fn each_trigger<'r>(&self, rules: &'r Rules, mut visit: impl FnMut(Hook<'r>)) {
        let mut all = |triggers: &'r [Trigger], power: i32, source, secret| {
            triggers.iter().for_each(|trigger| {
                visit(Hook { trigger, power, source, secret, of_status: false })
            });
        };
        let level = self.level(rules);
        match &self.body {
            Body::Monster(monster) => all(&rules[monster.kind].triggers, level, None, None),
            Body::Player(character) => {
                all(&rules[character.species].triggers, level, None, None);
                let worn =
                    character.pack.in_use().map(|carried| (Some(carried.letter), &carried.item));
                for (letter, item) in worn.chain(character.melded.iter().map(|item| (None, item))) {
                    let source = Some(Source::Item(item.kind));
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
                    all(&tier.triggers, level, Some(Source::Meter(id)), None);
                }
                for faith in character.faith.iter() {
                    faith.boons(rules).for_each(|boon| {
                        all(&boon.triggers, faith.piety.into(), Some(Source::God(faith.god)), None)
                    });
                }
            }
        }
        let own = self
            .statuses
            .iter()
            .map(|status| (status.id, status.power.into(), Some(status.source)));
        for (id, power, source) in own.chain(self.auras.iter().map(|&id| (id, 1, None))) {
            rules[id].triggers.iter().for_each(|trigger| {
                visit(Hook { trigger, power, source, secret: None, of_status: true })
            });
        }
    }
}
