//! Power ratings, in the unit of a property's `worth`. The generator's budget is spent in them.

use tickdelve_rules::schema::ItemKind;
use tickdelve_rules::{Grants, Id, Prop, Rules, Vars, prop};

use super::{Item, ItemAffix, ItemBonuses};

/// What one point of a property is worth on this kind of gear, in hundredths.
fn worth(rules: &Rules, kind: &ItemKind, prop: Prop) -> i64 {
    let percent = kind.slot.and_then(|slot| rules[prop].worth_in.get(slot)).copied().unwrap_or(100);
    i64::from(rules[prop].worth) * i64::from(percent)
}

fn rate(rules: &Rules, kind: &ItemKind, amounts: impl Iterator<Item = (Prop, i32)>) -> i32 {
    let hundredths: i64 = amounts
        .map(|(prop, amount)| worth(rules, kind, prop) * i64::from(amount.clamp(-10_000, 10_000)))
        .sum();
    (hundredths / 100).clamp(-1_000_000, 1_000_000) as i32
}

fn amounts<'a>(grants: &'a Grants, vars: &'a Vars) -> impl Iterator<Item = (Prop, i32)> {
    grants.iter().map(|(prop, amount)| (prop, amount.value(vars)))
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
        let granted = self.grants(rules).flat_map(|grants| amounts(grants, &vars));
        rate(rules, kind, plusses.amounts().chain(granted))
            + rules[self.id].worth.value(&vars).clamp(-1_000_000, 1_000_000)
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
        let own = rate(
            rules,
            kind,
            base.amounts()
                .chain([(prop::BLOCK, block)])
                .chain(amounts(&kind.props, &Vars::default())),
        );
        self.affixes
            .iter()
            .fold(own, |power, affix| power.saturating_add(affix.power(rules, self.kind)))
    }
}
