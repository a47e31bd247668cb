//! What a background gives a new character.

use tickdelve_rules::schema::{ItemKind, KitItem, StartingBundle};
use tickdelve_rules::{Id, Rng, Rules};
use tickdelve_worldgen::Item;

use crate::state::character::Character;
use crate::state::character::inventory::Inventory;
use crate::state::character::skills::points_for;
use crate::state::character::usefulness::{has_use_for, nature};

impl Character {
    /// Leaves out whatever the species has no use for. `own_kit` takes the place of all its items.
    pub(crate) fn apply_background(
        &mut self,
        rules: &Rules,
        own_kit: Option<&[KitItem]>,
        rng: &mut Rng,
    ) {
        let (species, background) = (&rules[self.species], &rules[self.background]);
        let body = nature(rules, self.innate_props(rules), self.level.into(), &[]);
        let usable = |kit: &KitItem| {
            [kit.item]
                .iter()
                .chain(&kit.or)
                .copied()
                .find(|&kind| has_use_for(rules, species, &body, kind))
        };
        let suits = |bundle: &&StartingBundle| {
            bundle.kit.iter().all(|kit| usable(kit).is_some())
                && bundle.skills.iter().all(|(skill, _)| species.aptitude(skill).is_some())
        };
        let drawn: Vec<&StartingBundle> = background
            .draws
            .iter()
            .filter_map(|bundles| {
                rng.pick(&bundles.iter().filter(suits).collect::<Vec<_>>()).copied()
            })
            .collect();
        let trained =
            background.skills.iter().chain(drawn.iter().flat_map(|bundle| bundle.skills.iter()));
        for (skill, &level) in trained.filter(|(skill, _)| species.aptitude(*skill).is_some()) {
            self.skills.get_mut_unrefreshed().entry(skill).on = true;
            self.practise(rules, skill, points_for(rules, 0, level));
        }
        for &spell in drawn.iter().flat_map(|bundle| &bundle.spells) {
            if !self.spells.contains(&spell) {
                self.spells.push(spell);
            }
        }
        let usual =
            drawn.iter().flat_map(|bundle| &bundle.kit).chain(&background.kit).chain(&species.kit);
        for kit in usual.filter(|_| own_kit.is_none()).chain(own_kit.unwrap_or_default()) {
            let Some(kind) = usable(kit) else { continue };
            let mut item = Item::plain(
                rules,
                kind,
                if rules[rules[kind].class].stacks { kit.count.max(1) } else { 1 },
            );
            if rules[kind].slot.is_some() {
                item.enchant(rules, kit.plus.into(), u8::MAX);
            }
            self.start_with(rules, item, false);
        }
    }

    /// Makes all that a new character in a shared world has useless to anyone else.
    pub(crate) fn mark_kit(&mut self) {
        self.kit_gold = self.gold;
        for item in self.inventory.get_mut_unrefreshed().items_mut() {
            item.mark_as_kit_of(self.number);
        }
    }

    pub(crate) fn may_have(&self, item: &Item) -> bool {
        item.kit_owner().is_none_or(|owner| owner == self.number)
    }

    /// Adds an item, and equips it if there is a place or if told to make one. True if equipped.
    pub(crate) fn start_with(&mut self, rules: &Rules, item: Item, insist: bool) -> bool {
        let kind: Id<ItemKind> = item.kind;
        let species = &rules[self.species];
        let slot = Inventory::slot_for(
            rules,
            species,
            &self.add_meters_and_god(rules, self.innate_props(rules)),
            kind,
        );
        if rules[rules[kind].class].money {
            self.gold += u32::from(item.count);
            return false;
        }
        if slot.is_none() && rules[kind].slot.is_some() {
            return false;
        }
        self.knowledge.identified.insert(kind);
        let (Ok(letter), Some(slot)) = (
            self.inventory
                .get_mut_unrefreshed()
                .add(Item { tried: rules[kind].slot.is_some(), ..item }, rules),
            slot,
        ) else {
            return false;
        };
        if !insist && rules[kind].slot.is_none() {
            return false;
        }
        while let Some(other) = self.inventory.in_the_way(rules, species, kind, slot) {
            if !insist {
                return false;
            }
            if other == letter {
                break;
            }
            self.inventory.get_mut_unrefreshed().take(other, u16::MAX);
        }
        self.inventory.get_mut_unrefreshed().set_slot(letter, Some(slot));
        true
    }
}
