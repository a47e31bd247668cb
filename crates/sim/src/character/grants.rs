//! The properties that a character has from everything but statuses.

use tickdelve_rules::schema::ItemKind;
use tickdelve_rules::{Id, Props, Rules, Vars, prop};

use super::Character;

impl Character {
    fn vars(&self, power: i32) -> Vars {
        Vars { level: self.level.into(), power, ..Vars::default() }
    }

    /// From its species, its background and what it has gained for good.
    pub(crate) fn inborn(&self, rules: &Rules) -> Props {
        let mut props = Props::new(rules);
        for grants in [
            &rules.tuning.character.props,
            &rules[self.species].props,
            &rules[self.background].props,
        ] {
            props.grant(grants, &self.vars(self.level.into()));
        }
        self.gained.iter().for_each(|(prop, &amount)| props.add(prop, amount.into()));
        props
    }

    /// From its meters and its god too.
    pub(crate) fn bodily(&self, rules: &Rules) -> Props {
        let mut props = self.inborn(rules);
        self.tiers(rules)
            .for_each(|(_, tier)| props.grant(&tier.props, &self.vars(self.level.into())));
        if let Some(faith) = &self.faith {
            faith
                .boons(rules)
                .for_each(|boon| props.grant(&boon.props, &self.vars(faith.piety.into())));
        }
        props
    }

    /// Adds what comes of the gear that fits a body with these properties, and then of skills.
    pub(crate) fn outfit(&mut self, rules: &Rules, props: &mut Props) {
        self.pack.fit_to(rules, props);
        for carried in self.pack.iter().filter(|carried| carried.is_in_its_slot(rules)) {
            let blows = props.get(prop::BLOWS);
            props.grant(&rules[carried.item.kind].props, &self.vars(0));
            for affix in &carried.item.affixes {
                affix.grants(rules).for_each(|grants| props.grant(grants, &affix.vars()));
            }
            // A second weapon is worth one blow, however quick it would be by itself.
            if carried.is_second_weapon(rules) {
                props.set(prop::BLOWS, blows);
            }
            props.add(prop::BOUND_GEAR, carried.item.binds(rules).into());
        }
        self.lend_melded(rules, props);
        if self.pack.wielded(rules).is_none() {
            props.grant(&rules[rules[self.species].unarmed].props, &self.vars(0));
        }
        props.add_implied(rules, self.level.into());
        for (skill, _) in self.skills.iter() {
            match self.skill_with(rules, props, skill) {
                0 => {}
                level => props.grant(&rules[skill].props, &self.vars(level.into())),
            }
        }
    }

    fn lend_melded(&self, rules: &Rules, props: &mut Props) {
        if self.melded.is_empty() {
            return;
        }
        let withheld: Vec<_> = rules
            .tuning
            .character
            .never_melded
            .iter()
            .map(|&prop| (prop, props.get(prop)))
            .collect();
        for item in &self.melded {
            if rules[item.kind].weapon.is_none() {
                props.grant(&rules[item.kind].props, &self.vars(0));
            }
            for affix in item.magical_affixes(rules) {
                affix.grants(rules).for_each(|grants| props.grant(grants, &affix.vars()));
            }
            // A weapon's plusses belong to its own attack, which is not lent.
            props.add(prop::AC, item.magical_bonuses(rules).armour);
        }
        withheld.into_iter().for_each(|(prop, amount)| props.set(prop, amount));
    }

    /// What it fights with when it wields nothing, under these statuses.
    pub(crate) fn bare_hands(
        &self,
        rules: &Rules,
        statuses: &[crate::ActiveStatus],
    ) -> Id<ItemKind> {
        statuses
            .iter()
            .rev()
            .find_map(|status| rules[status.id].unarmed)
            .unwrap_or(rules[self.species].unarmed)
    }
}
