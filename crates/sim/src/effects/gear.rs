//! Effects that harm, free or reveal gear without one piece being chosen.

use tickdelve_rules::schema::Wear;
use tickdelve_worldgen::Item;

use crate::Event;
use crate::stage::Stage;

impl Stage<'_> {
    pub(super) fn wear_gear(&mut self, index: usize, wear: Wear) {
        let (rules, floor) = (self.rules, &mut *self.floor);
        let Some(character) = floor.actors[index].character_mut() else { return };
        let exposed = character
            .pack
            .iter()
            .filter(|carried| carried.slot.is_some() && carried.item.has_to_lose(rules, wear));
        let letters: Vec<char> = exposed.map(|carried| carried.letter).collect();
        let Some(carried) =
            floor.rng.pick(&letters).and_then(|&letter| character.pack.get_mut(letter))
        else {
            return;
        };
        let harmed = carried.item.suffer(rules, wear, &mut floor.rng);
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
