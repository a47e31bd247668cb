//! Learning what gear is: the obvious on putting it on, and the rest when it first matters.

use tickdelve_rules::schema::Affix;
use tickdelve_rules::{Id, Prop, Rules};
use tickdelve_worldgen::ItemAffix;

use crate::Event;
use crate::stage::Stage;

impl Stage<'_> {
    /// Shows the affixes of a carried item that pass `test`.
    pub(crate) fn learn(&mut self, index: usize, letter: char, test: impl Fn(&ItemAffix) -> bool) {
        let Some(carried) = self.character_mut(index).pack.get_mut(letter) else { return };
        let fresh = carried.item.affixes.iter_mut().filter(|own| !own.known && test(own));
        let affixes: Vec<Id<Affix>> = fresh
            .map(|own| {
                own.known = true;
                own.id
            })
            .collect();
        if !affixes.is_empty() {
            let item = carried.item.clone();
            self.tell(index, Event::Learned { item: self.name_for(index, &item), affixes });
            self.refresh(index);
        }
    }

    /// A fight brings it out, so that the forecast is in doubt for one fight at most.
    pub(crate) fn learn_what_stirs(&mut self, index: usize) {
        self.learn_from_gear(index, |rules, own| own.has_hidden_trigger(rules));
    }

    /// One of these properties has just made a difference to an actor.
    #[inline]
    pub(crate) fn matters(&mut self, index: usize, props: &[Prop]) {
        if !props.is_empty() {
            self.learn_from_gear(index, |rules, own| {
                own.grants(rules).any(|grants| props.iter().any(|&prop| grants.get(prop).is_some()))
            });
        }
    }

    #[inline]
    fn learn_from_gear(&mut self, index: usize, test: impl Fn(&Rules, &ItemAffix) -> bool) {
        let (rules, actor) = (self.rules, &self.floor.actors[index]);
        let Some(character) = actor.character().filter(|_| actor.has_secrets()) else { return };
        let telling = character.pack.iter().filter(|carried| {
            carried.slot.is_some()
                && carried.item.affixes.iter().any(|own| !own.known && test(rules, own))
        });
        for letter in telling.map(|carried| carried.letter).collect::<Vec<_>>() {
            self.learn(index, letter, |own| test(rules, own));
        }
    }
}
