//! What a spell or an ability costs one character now.

use tickdelve_rules::schema::{AbilityCost, Meter, Spell};
use tickdelve_rules::{Formula, Id, Rules, Vars, prop};

use crate::state::actor::Actor;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Costs {
    pub mana: i32,
    /// In points.
    pub health: i32,
    pub piety: i32,
    pub gold: i32,
    /// Taken from each meter that is exerted.
    pub effort: i32,
    pub meter: Option<(Id<Meter>, i32)>,
}

impl Costs {
    /// All that it takes from one meter.
    pub(crate) fn taken_from(&self, rules: &Rules, id: Id<Meter>) -> i32 {
        let effort = if rules[id].exerted { self.effort } else { 0 };
        effort.saturating_add(self.meter.filter(|cost| cost.0 == id).map_or(0, |cost| cost.1))
    }
}

impl Actor {
    pub(crate) fn ability_costs(&self, rules: &Rules, cost: &AbilityCost, power: i32) -> Costs {
        let price = |amount| self.price(rules, amount, power);
        let health = (self.max_hp() * price(&cost.health).min(1000) + 99) / 100;
        self.with_mana_as_health(Costs {
            mana: price(&cost.mana),
            health,
            piety: price(&cost.piety),
            gold: price(&cost.gold),
            effort: price(&cost.effort),
            meter: cost.meter.as_ref().map(|cost| (cost.id, price(&cost.amount))),
        })
    }

    pub(crate) fn spell_costs(
        &self,
        rules: &Rules,
        spell: &Spell,
        power: impl Fn() -> i32,
    ) -> Costs {
        let mana =
            spell.cost.as_ref().map_or(spell.level.into(), |cost| self.price(rules, cost, power()));
        self.with_mana_as_health(Costs { mana, ..Costs::default() })
    }

    /// Dice count at their average, so that a cost is known before it is paid.
    fn price(&self, rules: &Rules, amount: &Formula, power: i32) -> i32 {
        let vars = Vars {
            level: self.level(rules),
            power,
            hp: self.hp,
            max_hp: self.max_hp(),
            ..Vars::default()
        };
        self.fill_in(rules, amount).value(&vars).max(0)
    }

    fn with_mana_as_health(&self, costs: Costs) -> Costs {
        match self.get(prop::HEALTH_CASTING) {
            ..=0 => costs,
            rate => Costs {
                mana: 0,
                health: costs.health.saturating_add(costs.mana.saturating_mul(rate)),
                ..costs
            },
        }
    }
}
