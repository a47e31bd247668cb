//! What a formula can read of an actor, and the properties that depend on such readings.

use std::borrow::Cow;

use tickdelve_rules::{Energy, Formula, Grants, Quantity, Rules, ValueRange, Vars, prop};

use crate::state::actor::edit::Tracked;
use crate::state::actor::{Actor, Body};

impl Actor {
    pub(crate) fn mana(&self) -> i32 {
        self.character().map_or(0, |character| character.mana.points)
    }

    pub(crate) fn energy(&self) -> Energy {
        match &self.body {
            Body::Player(character) => character.energy,
            Body::Monster(monster) => monster.energy,
        }
    }

    /// What it does not have reads as 0.
    pub(crate) fn read(&self, rules: &Rules, quantity: &Quantity) -> i32 {
        match quantity {
            Quantity::Mana => self.mana(),
            Quantity::MaxMana => self.get(prop::MAX_MP),
            Quantity::Gold => self
                .character()
                .map_or(0, |character| character.gold.try_into().unwrap_or(i32::MAX)),
            Quantity::Energy => self.energy().0,
            Quantity::Health => self.hp,
            Quantity::MaxHealth => self.max_hp(),
            Quantity::Property(key) => rules.find(key).map_or(0, |prop| self.get(prop)),
            Quantity::Meter(key) => {
                let gauge = rules.find(key).ok().and_then(|id| self.character()?.meters.get(id));
                gauge.map_or(0, |gauge| gauge.points)
            }
            Quantity::Counter(key) => rules
                .find(key)
                .ok()
                .and_then(|id| self.status(id))
                .map_or(0, |active| active.power.into()),
        }
    }

    /// A formula in which it is both the user and the target.
    #[inline]
    pub(crate) fn fill_in<'f>(&self, rules: &Rules, formula: &'f Formula) -> Cow<'f, Formula> {
        formula.with_readings(|reading| ValueRange::exactly(self.read(rules, &reading.quantity)))
    }

    /// Each table of properties that it has from anything but its skills, with its `power`.
    fn each_grant<'r>(&self, rules: &'r Rules, mut visit: impl FnMut(&'r Grants, i32)) {
        let level = self.level(rules);
        for active in self.statuses.iter() {
            visit(&rules[active.id].props, active.power.into());
        }
        for &id in self.auras.iter() {
            visit(&rules[id].props, 1);
        }
        let character = match &self.body {
            Body::Monster(monster) => return visit(&rules[monster.kind].props, level),
            Body::Player(character) => character,
        };
        visit(&rules.tuning.character.props, level);
        visit(&rules[character.species].props, level);
        visit(&rules[character.background].props, level);
        for (_, tier) in character.tiers(rules) {
            visit(&tier.props, level);
        }
        for talent in character.active_talents(rules, &self.statuses) {
            visit(&talent.props, level);
        }
        for faith in character.faith.iter() {
            for boon in faith.boons(rules) {
                visit(&boon.props, faith.piety.into());
            }
        }
        let worn = character.inventory.iter().filter(|carried| carried.is_in_its_slot(rules));
        for item in worn.map(|carried| &carried.item).chain(character.melded.iter()) {
            visit(&rules[item.kind].props, 0);
            for affix in &item.affixes {
                for grants in affix.grants(rules) {
                    visit(grants, affix.value.into());
                }
            }
        }
    }

    pub(super) fn has_live_grants(&self, rules: &Rules) -> bool {
        let mut is_found = false;
        self.each_grant(rules, |grants, _| {
            is_found |= grants.iter().any(|(_, amount)| amount.reads_creature())
        });
        is_found
    }

    /// Works out again the properties that depend on its health or on a reading.
    pub(crate) fn update_live_grants(&mut self, rules: &Rules) {
        // They are left out of what they read, or one could feed itself without end.
        let before = std::mem::take(self.live_grants.get_mut_unrefreshed());
        for &(prop, amount) in &before {
            self.suppose(prop, -amount);
        }
        let mut live = Vec::new();
        let vars = Vars {
            level: self.level(rules),
            hp: self.hp,
            max_hp: self.max_hp(),
            ..Vars::default()
        };
        self.each_grant(rules, |grants, power| {
            for (prop, amount) in grants.iter().filter(|(_, amount)| amount.reads_creature()) {
                live.push((
                    prop,
                    self.fill_in(rules, amount)
                        .value(&Vars { power, ..vars })
                        .clamp(-10_000, 10_000),
                ));
            }
        });
        let is_changed = live != before;
        self.live_grants = Tracked::new(live);
        if is_changed {
            return self.refresh(rules);
        }
        for (prop, amount) in before {
            self.suppose(prop, amount);
        }
    }
}
