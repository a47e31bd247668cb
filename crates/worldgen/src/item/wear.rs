//! What happens to gear once it is found. Mundane and magical bonuses are harmed and mended apart.

use tickdelve_rules::schema::{AffixRole, GearDamage};
use tickdelve_rules::{Rng, Rules};

use super::{Item, ItemAffix};

impl Item {
    /// The affix that keeps this wear off it.
    pub(crate) fn proof_against(&self, rules: &Rules, wear: GearDamage) -> Option<&ItemAffix> {
        self.affixes.iter().find(|affix| rules[affix.id].proof.contains(&wear))
    }

    /// Whether it has anything left for this wear to take, proof or not.
    pub fn can_be_damaged_by(&self, rules: &Rules, wear: GearDamage) -> bool {
        let kind = &rules[self.kind];
        match wear {
            GearDamage::Disenchantment => {
                self.affixes.iter().any(|affix| self.could_fade(rules, affix))
            }
            GearDamage::Corrosion => {
                let mundane = self.mundane_bonuses(rules);
                let edge = kind
                    .weapon
                    .as_ref()
                    .is_some_and(|weapon| i32::from(weapon.damage) + mundane.damage > 1);
                let plate = kind
                    .armour
                    .as_ref()
                    .is_some_and(|armour| i32::from(armour.ac) + mundane.armour > 0);
                (edge || plate) && self.corrosion < rules.tuning.items.most_corrosion
            }
        }
    }

    /// Magic that comes in degrees fades by degrees. A plain yes or no does not fade at all.
    fn could_fade(&self, rules: &Rules, own: &ItemAffix) -> bool {
        let power = |value: i16| ItemAffix { value, ..*own }.power(rules, self.kind);
        rules.role(own.id) == AffixRole::Magic
            && own.value > 0
            && power(own.value.saturating_add(3)) > power(own.value)
    }

    /// One step of wear. False if it did nothing.
    pub fn apply_damage(&mut self, rules: &Rules, wear: GearDamage, rng: &mut Rng) -> bool {
        if !self.can_be_damaged_by(rules, wear) || self.proof_against(rules, wear).is_some() {
            return false;
        }
        if wear == GearDamage::Corrosion {
            self.corrosion += 1;
            return true;
        }
        let open: Vec<usize> = (0..self.affixes.len())
            .filter(|&at| self.could_fade(rules, &self.affixes[at]))
            .collect();
        if let Some(&at) = rng.pick(&open) {
            self.affixes[at].value -= 1;
            self.affixes[at].lost = self.affixes[at].lost.saturating_add(1);
        }
        true
    }

    /// The steps of magic that it has lost.
    pub fn lost_magic(&self) -> i32 {
        self.affixes.iter().map(|affix| i32::from(affix.lost)).sum()
    }

    /// Gives back lost magic a step at a time, and never more than was lost.
    pub fn restore_magic(&mut self, steps: i32) {
        for _ in 0..steps.min(self.lost_magic()) {
            if let Some(affix) = self.affixes.iter_mut().max_by_key(|affix| affix.lost) {
                (affix.value, affix.lost) = (affix.value.saturating_add(1), affix.lost - 1);
            }
        }
    }

    pub fn enchantment(&self, rules: &Rules) -> Option<&ItemAffix> {
        self.affixes.iter().find(|affix| affix.id == rules.tuning.items.enchantment)
    }

    /// Raises its enchantment, so far as that stays within `up_to` once all that has faded is back.
    pub fn enchant(&mut self, rules: &Rules, amount: i32, up_to: u8) {
        let tuning = &rules.tuning.items;
        let enchantment =
            self.enchantment(rules).copied().unwrap_or(ItemAffix::new(tuning.enchantment, 0));
        let room = i32::from(up_to.min(tuning.most_enchantment))
            - i32::from(enchantment.value)
            - i32::from(enchantment.lost);
        let gain = amount.min(room).max(0) as i16;
        if enchantment.value > 0 || enchantment.lost > 0 || gain > 0 {
            self.attach(
                rules,
                ItemAffix { value: enchantment.value + gain, known: true, ..enchantment },
            );
        }
    }

    /// Leaves only what is mundane. Of an artifact, that is a plain item of its base.
    pub fn remove_all_magic(&mut self, rules: &Rules) {
        if self.artifact.is_some() {
            *self = Self { tried: self.tried, ..Self::plain(rules, self.kind, self.count) };
        }
        self.affixes.retain(|affix| !rules.role(affix.id).is_magical());
        self.theme = None;
    }

    pub fn binds(&self, rules: &Rules) -> bool {
        self.affixes.iter().any(|affix| rules[affix.id].binds)
    }

    /// False if it had none.
    pub fn break_curses(&mut self, rules: &Rules) -> bool {
        self.affixes.extract_if(.., |affix| rules.role(affix.id) == AffixRole::Curse).count() > 0
    }
}
