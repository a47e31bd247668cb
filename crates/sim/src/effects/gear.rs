//! Effects that harm, free or reveal gear without one piece being chosen.

use tickdelve_rules::schema::{GearDamage, Harm};
use tickdelve_rules::{Id, Vars, prop};
use tickdelve_worldgen::Item;

use crate::Event;
use crate::character::fits;
use crate::stage::Stage;

impl Stage<'_> {
    /// Takes off whatever the body has changed too much, for good, to wear.
    pub(super) fn shed_gear(&mut self, index: usize) {
        let (rules, actor) = (self.rules, &self.floor.actors[index]);
        let worn = actor.character().into_iter().flat_map(|character| character.pack.iter());
        let unfit = worn.filter(|carried| {
            carried.slot.is_some_and(|slot| !fits(rules, actor.nature(), carried.item.kind, slot))
        });
        for letter in unfit.map(|carried| carried.letter).collect::<Vec<_>>() {
            self.set_slot(index, letter, None);
        }
    }

    /// A hard hit of some harms may destroy something in the pack.
    pub(crate) fn spoil(&mut self, index: usize, harm: Id<Harm>, damage: i32) {
        let (rules, floor) = (self.rules, &mut *self.floor);
        let actor = &mut floor.actors[index];
        let vars = Vars { damage, hp: actor.hp, max_hp: actor.max_hp(), ..Vars::default() };
        let exposed = !rules[harm].spoils.is_empty() && !actor.has(prop::SEALED_PACK);
        let Some(character) = actor.character_mut().filter(|_| exposed) else { return };
        let frail = character.pack.iter().filter(|carried| {
            carried.slot.is_none() && rules[harm].spoils.contains(&rules[carried.item.kind].class)
        });
        let letters: Vec<char> = frail.map(|carried| carried.letter).collect();
        let chosen = floor
            .rng
            .percent(rules.tuning.combat.spoil_chance.value(&vars))
            .then(|| floor.rng.pick(&letters))
            .flatten();
        if let Some(item) = chosen.and_then(|&letter| character.pack.take(letter, 1)) {
            self.tell(
                index,
                Event::Destroyed { item: self.name_for(index, &item), harm: Some(harm) },
            );
            self.refresh(index);
        }
    }

    pub(super) fn wear_gear(&mut self, index: usize, wear: GearDamage) {
        let (rules, floor) = (self.rules, &mut *self.floor);
        let Some(character) = floor.actors[index].character_mut() else { return };
        let exposed = character.pack.iter().filter(|carried| {
            carried.slot.is_some() && carried.item.can_be_damaged_by(rules, wear)
        });
        let letters: Vec<char> = exposed.map(|carried| carried.letter).collect();
        let Some(carried) =
            floor.rng.pick(&letters).and_then(|&letter| character.pack.get_mut(letter))
        else {
            return;
        };
        let harmed = carried.item.apply_damage(rules, wear, &mut floor.rng);
        let (letter, item) = (carried.letter, carried.item.clone());
        self.tell(index, Event::Wear { item: self.name_for(index, &item), wear, harmed });
        self.learn(index, letter, |own| rules[own.id].proof.contains(&wear));
        self.refresh(index);
    }

    pub(super) fn uncurse(&mut self, index: usize) {
        let rules = self.rules;
        let Some(character) = self.floor.actors[index].character_mut() else { return };
        let freed: Vec<Item> = character
            .pack
            .items_mut()
            .filter_map(|item| item.break_curses(rules).then(|| item.clone()))
            .collect();
        if freed.is_empty() {
            self.tell(index, Event::Fizzled);
        }
        freed.iter().for_each(|item| {
            self.tell(index, Event::Uncursed { item: self.name_for(index, item) })
        });
        self.refresh(index);
    }

    pub(super) fn detect_magic(&mut self, index: usize) {
        let (rules, floor) = (self.rules, &mut *self.floor);
        let Some(character) = floor.actors[index].character_mut() else { return };
        let (memory, mut count) = (&mut character.knowledge.here, 0);
        for (&pos, pile) in &floor.piles {
            let magical: Vec<Item> =
                pile.iter().filter(|item| item.is_magical(rules)).cloned().collect();
            if let Some(terrain) = floor.map.at(pos).filter(|_| !magical.is_empty()) {
                count += magical.len();
                memory.map.set(pos, terrain);
                memory.piles.entry(pos).or_insert(magical);
            }
        }
        character.events.push(Event::Detected { count });
    }
}
