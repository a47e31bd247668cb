//! What a background gives a new character.

use tickdelve_rules::schema::{ItemKind, KitItem, StartingBundle};
use tickdelve_rules::{Id, Rng, Rules};
use tickdelve_worldgen::Item;

use super::{Character, Pack, skills};
use crate::body::{has_use_for, nature};

impl Character {
    /// Leaves out whatever the species has no use for.
    pub(super) fn take_up(&mut self, rules: &Rules, rng: &mut Rng) {
        let (species, background) = (&rules[self.species], &rules[self.background]);
        let body = nature(rules, self, &[]);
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
            self.skills.entry(skill).on = true;
            self.practise(rules, skill, skills::points_for(rules, 0, level));
        }
        for &spell in drawn.iter().flat_map(|bundle| &bundle.spells) {
            if !self.spells.contains(&spell) {
                self.spells.push(spell);
            }
        }
        for kit in
            drawn.iter().flat_map(|bundle| &bundle.kit).chain(&background.kit).chain(&species.kit)
        {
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
        for item in self.pack.items_mut() {
            item.mark_as_kit_of(self.number);
        }
    }

    pub(crate) fn may_have(&self, item: &Item) -> bool {
        item.kit_owner().is_none_or(|owner| owner == self.number)
    }

    /// Adds an item, and equips it if there is a place or if told to make one. True if equipped.
    pub(super) fn start_with(&mut self, rules: &Rules, item: Item, insist: bool) -> bool {
        let kind: Id<ItemKind> = item.kind;
        let species = &rules[self.species];
        let slot = Pack::slot_for(rules, species, &self.bodily(rules), kind);
        if rules[rules[kind].class].money {
            self.gold += u32::from(item.count);
            return false;
        }
        if slot.is_none() && rules[kind].slot.is_some() {
            return false;
        }
        self.knowledge.identified.insert(kind);
        let (Ok(letter), Some(slot)) =
            (self.pack.add(Item { tried: rules[kind].slot.is_some(), ..item }, rules), slot)
        else {
            return false;
        };
        if !insist && rules[kind].slot.is_none() {
            return false;
        }
        while let Some(other) = self.pack.in_the_way(rules, species, kind, slot) {
            if !insist {
                return false;
            }
            if other == letter {
                break;
            }
            self.pack.take(other, u16::MAX);
        }
        self.pack.set_slot(letter, Some(slot));
        true
    }
}
