//! Power ratings, in the unit of a property's `worth`. The generator's budget is spent in them.

use tickdelve_rules::effect::{EffectShape, Impact};
use tickdelve_rules::schema::{Affix, Effect, ItemKind, Tone, TriggerEvent};
use tickdelve_rules::{Formula, Grants, Id, Prop, Rules, Vars, prop};

use super::{Item, ItemAffix, ItemBonuses};

/// The character by whom a trigger is rated.
const USUAL_LEVEL: i32 = 12;
const USUAL_DAMAGE: i32 = 15;
const USUAL_HEALTH: i32 = 100;

/// What one point of a property is worth on this kind of gear, in hundredths.
fn worth(rules: &Rules, kind: &ItemKind, prop: Prop) -> i64 {
    let percent = kind.slot.and_then(|slot| rules[prop].worth_in.get(slot)).copied().unwrap_or(100);
    i64::from(rules[prop].worth) * i64::from(percent)
}

#[inline]
fn hundredths(rules: &Rules, kind: &ItemKind, amounts: impl Iterator<Item = (Prop, i32)>) -> i64 {
    let present = amounts.filter(|&(_, amount)| amount != 0);
    present
        .map(|(prop, amount)| worth(rules, kind, prop) * i64::from(amount.clamp(-10_000, 10_000)))
        .sum()
}

fn rating(hundredths: i64) -> i32 {
    (hundredths / 100).clamp(-1_000_000, 1_000_000) as i32
}

fn amounts<'a>(grants: &'a Grants, vars: &'a Vars) -> impl Iterator<Item = (Prop, i32)> {
    grants.iter().map(|(prop, amount)| (prop, amount.value(vars)))
}

/// What an affix's triggers and abilities are worth. Its own `worth`, if it has one, says so.
fn worth_of_the_rest(rules: &Rules, affix: &Affix, vars: &Vars) -> i32 {
    if affix.triggers.is_empty() || affix.worth != Formula::default() {
        return affix.worth.value(vars);
    }
    let vars = Vars {
        level: USUAL_LEVEL,
        damage: USUAL_DAMAGE,
        hp: USUAL_HEALTH,
        max_hp: USUAL_HEALTH,
        ..*vars
    };
    let worths = affix.triggers.iter().map(|trigger| {
        let is_on_foe = trigger.on.reaches_another();
        damage_worth(rules, &trigger.effects, &vars, is_on_foe)
            * i64::from(trigger.chance.min(100))
            * frequency(trigger.on)
            / 100
    });
    // A point of the property `damage` adds half a point to the mean of each blow.
    (worths.sum::<i64>() * 2 * i64::from(rules[prop::DAMAGE].worth) / 100)
        .clamp(-1_000_000, 1_000_000) as i32
}

/// About how often an event happens for each hundred of its owner's blows.
fn frequency(event: TriggerEvent) -> i64 {
    use TriggerEvent::*;
    match event {
        Hit | Attack | Act | Turn => 100,
        Struck | Hurt | BeforeHurt | Attacked | Move => 50,
        Dodge | Kill | Stab | Approach | Cast => 25,
        Block | Parry | Pass | Wait | Favour | Interrupt => 10,
        Death | Alert | Tier | Level | Arrive => 1,
    }
}

/// What effects do for their owner, in points of damage. What has no such measure counts for nothing.
fn damage_worth(rules: &Rules, effects: &[Effect], vars: &Vars, is_on_foe: bool) -> i64 {
    let mean = |amount: &Formula| i64::from(amount.value(vars).clamp(-10_000, 10_000));
    let harm = |impact: Impact<'_>| {
        if let Impact::Damage { amount, .. } | Impact::Attack { percent: amount, .. } = impact {
            return if matches!(impact, Impact::Attack { .. }) {
                mean(amount) * i64::from(USUAL_DAMAGE) / 100
            } else {
                mean(amount)
            };
        }
        if let Impact::Healing(amount)
        | Impact::Prevention(amount)
        | Impact::Mana(amount)
        | Impact::Energy(amount) = impact
        {
            return -mean(amount);
        }
        let Impact::Status { id, turns, .. } = impact else { return 0 };
        mean(turns).min(10)
            * match rules[id].tone {
                Tone::Bad => 2,
                Tone::Neutral => 0,
                Tone::Good => -2,
            }
    };
    let inner = |effects| damage_worth(rules, effects, vars, is_on_foe);
    effects
        .iter()
        .map(|effect| match effect.shape() {
            EffectShape::Simple(footprint) => {
                footprint.impacts().map(harm).sum::<i64>() * if is_on_foe { 1 } else { -1 }
            }
            EffectShape::If(choice) => {
                let chance = i64::from(choice.chance.min(100));
                (chance * inner(&choice.then) + (100 - chance) * inner(&choice.otherwise)) / 100
            }
            EffectShape::OneOf(lists) => {
                lists.iter().map(|effects| inner(effects)).sum::<i64>() / lists.len().max(1) as i64
            }
            EffectShape::OnUser(effects) => damage_worth(rules, effects, vars, false),
            EffectShape::Named(_)
            | EffectShape::Use(_)
            | EffectShape::Draw(_)
            | EffectShape::Miscast { .. } => 0,
        })
        .sum()
}

impl ItemBonuses {
    fn amounts(self) -> impl Iterator<Item = (Prop, i32)> {
        let amounts = [self.accuracy, self.damage, self.critical, self.armour, self.encumbrance];
        [prop::ACCURACY, prop::DAMAGE, prop::CRITICAL, prop::AC, prop::ENCUMBRANCE]
            .into_iter()
            .zip(amounts)
    }
}

impl ItemAffix {
    /// Negative for a drawback.
    pub fn power(&self, rules: &Rules, kind: Id<ItemKind>) -> i32 {
        let (kind, vars, mut plusses) = (&rules[kind], self.vars(), ItemBonuses::default());
        self.add_plusses(rules, kind, &mut plusses);
        let granted =
            self.grants(rules).map(|grants| hundredths(rules, kind, amounts(grants, &vars)));
        rating(granted.sum::<i64>() + hundredths(rules, kind, plusses.amounts()))
            + worth_of_the_rest(rules, &rules[self.id], &vars).clamp(-1_000_000, 1_000_000)
    }
}

impl Item {
    /// Its base and all of its affixes, known or not.
    pub fn power(&self, rules: &Rules) -> i32 {
        let kind = &rules[self.kind];
        let mut base = self.plusses_where(rules, true, |_| false);
        if let Some(weapon) = &kind.weapon {
            // Its damage in a turn, halfway through the training that it rewards.
            base.damage += i32::from(weapon.damage) * 20
                / (i32::from(weapon.delay) + i32::from(weapon.min_delay)).max(1);
            base.accuracy += i32::from(weapon.accuracy);
        }
        let block = kind.armour.as_ref().map_or(0, |armour| {
            base.armour += i32::from(armour.ac);
            base.encumbrance += i32::from(armour.encumbrance);
            armour.block.into()
        });
        let own = rating(
            hundredths(rules, kind, base.amounts().chain([(prop::BLOCK, block)]))
                + hundredths(rules, kind, amounts(&kind.props, &Vars::default())),
        );
        self.affixes
            .iter()
            .fold(own, |power, affix| power.saturating_add(affix.power(rules, self.kind)))
    }
}
