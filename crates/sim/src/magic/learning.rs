//! Memorising spells from books, and forgetting them.

use tickdelve_rules::schema::Spell;
use tickdelve_rules::{Id, prop};

use crate::action::Act;
use crate::stage::Stage;
use crate::{Event, Refusal, View};

impl<'a> View<'a> {
    /// In the order that they were learned.
    pub fn spells(self) -> &'a [Id<Spell>] {
        &self.character.spells
    }

    /// The spells in the books in the pack that are not yet memorised, the lowest first.
    pub fn unlearned_spells(self) -> Vec<Id<Spell>> {
        let written =
            self.pack().filter_map(|held| held.item.entry()).flat_map(|book| &book.spells);
        let mut spells: Vec<Id<Spell>> =
            written.copied().filter(|spell| !self.spells().contains(spell)).collect();
        spells.sort_by_key(|&spell| (self.rules[spell].level, self.rules.key(spell)));
        spells.dedup();
        spells
    }

    /// How many levels of spell there is still room for.
    pub fn free_spell_levels(self) -> i32 {
        self.props().get(prop::SPELL_LEVELS)
            - self.spells().iter().map(|&spell| i32::from(self.rules[spell].level)).sum::<i32>()
    }

    pub(crate) fn memorise(self, key: &str) -> Result<Act, Refusal> {
        let id = self.rules.find::<Spell>(key)?;
        let (spell, species) = (&self.rules[id], &self.rules[self.species()]);
        self.unless(&self.rules.tuning.magic.study_blocked_by)?;
        if self.spells().contains(&id) {
            Err(Refusal::AlreadyMemorised)
        } else if !self.unlearned_spells().contains(&id) {
            Err(Refusal::NoBook)
        } else if spell.schools.iter().any(|&school| species.aptitude(school).is_none()) {
            Err(Refusal::BeyondSpecies)
        } else if self.level() < spell.level {
            Err(Refusal::NeedsLevel(spell.level))
        } else if self.free_spell_levels() < spell.level.into() {
            Err(Refusal::MemoryFull { needed: spell.level, free: self.free_spell_levels().max(0) })
        } else {
            Ok(Act::Memorise(id))
        }
    }

    pub(crate) fn forget(self, key: &str) -> Result<Act, Refusal> {
        Ok(Act::Forget(self.memorised(key)?))
    }

    pub(super) fn memorised(self, key: &str) -> Result<Id<Spell>, Refusal> {
        Some(self.rules.find::<Spell>(key)?)
            .filter(|id| self.spells().contains(id))
            .ok_or(Refusal::NotMemorised)
    }
}

impl Stage<'_> {
    pub(crate) fn set_memorised(&mut self, index: usize, spell: Id<Spell>, known: bool) {
        let character = self.character_mut(index);
        character.spells.retain(|&other| other != spell);
        character.spells.extend(known.then_some(spell));
        character.events.push(Event::Memorised { spell, known });
    }
}
