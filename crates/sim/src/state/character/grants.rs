//! The properties that a character has from everything but statuses.

use tickdelve_rules::schema::ItemKind;
use tickdelve_rules::{Id, Props, Rules, Vars, prop};

use crate::state::actor::ActiveStatus;
use crate::state::character::Character;

impl Character {
    fn vars(&self, power: i32) -> Vars {
        Vars { level: self.level.into(), power, ..Vars::default() }
    }

    /// From its species, its background and what it has gained for good.
    pub(crate) fn innate_props(&self, rules: &Rules) -> Props {
        let mut props = Props::new(rules);
        for grants in [
            &rules.tuning.character.props,
            &rules[self.species].props,
            &rules[self.background].props,
        ] {
            props.grant(grants, &self.vars(self.level.into()));
        }
        for (prop, &amount) in self.gained.iter() {
            props.add(prop, amount.into());
        }
        props
    }

    pub(crate) fn add_meters_and_god(&self, rules: &Rules, mut props: Props) -> Props {
        for (_, tier) in self.tiers(rules) {
            props.grant(&tier.props, &self.vars(self.level.into()));
        }
        if let Some(faith) = *self.faith {
            for boon in faith.boons(rules) {
                props.grant(&boon.props, &self.vars(faith.piety.into()));
            }
        }
        props
    }

    /// Adds what comes of the gear that fits a body with these properties, and then of skills.
    pub(crate) fn add_gear_props(&mut self, rules: &Rules, props: &mut Props) {
        self.inventory.get_mut_unrefreshed().fit_to(rules, props);
        for carried in self.inventory.iter().filter(|carried| carried.is_in_its_slot(rules)) {
            let blows = props.get(prop::BLOWS);
            props.grant(&rules[carried.item.kind].props, &self.vars(0));
            for affix in &carried.item.affixes {
                for grants in affix.grants(rules) {
                    props.grant(grants, &affix.vars());
                }
            }
            // A second weapon is worth one blow, however quick it would be by itself.
            if carried.is_second_weapon(rules) {
                props.set(prop::BLOWS, blows);
            }
            props.add(prop::BOUND_GEAR, carried.item.binds(rules).into());
        }
        self.add_melded_props(rules, props);
        if self.inventory.wielded(rules).is_none() {
            props.grant(&rules[rules[self.species].unarmed].props, &self.vars(0));
        }
        props.add_implied(rules, self.level.into());
        for (skill, _) in self
            .skills
            .iter()
            .filter(|&(skill, training)| training.level > 0 && !rules[skill].props.is_empty())
        {
            match self.skill_with(rules, props, skill) {
                0 => {}
                level => props.grant(&rules[skill].props, &self.vars(level.into())),
            }
        }
    }

    fn add_melded_props(&self, rules: &Rules, props: &mut Props) {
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
        for item in self.melded.iter() {
            if rules[item.kind].weapon.is_none() {
                props.grant(&rules[item.kind].props, &self.vars(0));
            }
            for affix in item.magical_affixes(rules) {
                for grants in affix.grants(rules) {
                    props.grant(grants, &affix.vars());
                }
            }
            // A weapon's plusses belong to its own attack, which is not lent.
            props.add(prop::AC, item.magical_bonuses(rules).armour);
        }
        for (prop, amount) in withheld {
            props.set(prop, amount);
        }
    }

    /// What it fights with when it wields nothing, under these statuses.
    pub(crate) fn bare_hands(&self, rules: &Rules, statuses: &[ActiveStatus]) -> Id<ItemKind> {
        statuses
            .iter()
            .rev()
            .find_map(|status| rules[status.id].unarmed)
            .unwrap_or(rules[self.species].unarmed)
    }
}
