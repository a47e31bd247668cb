//! Memorising spells from books, and forgetting them.

use tickdelve_rules::effect::Impact;
use tickdelve_rules::schema::{Skill, Spell};
use tickdelve_rules::{Id, prop};

use crate::state::action::Action;
use crate::state::character::usefulness::can_learn;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::refusal::Refusal;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;

impl<'a> CharacterView<'a> {
    /// In the order that they were learned.
    pub fn spells(self) -> &'a [Id<Spell>] {
        &self.character.spells
    }

    /// The spells, revealed or in the books in the pack, that are not yet memorised, the lowest first.
    pub fn unlearned_spells(self) -> Vec<Id<Spell>> {
        let written =
            self.inventory().filter_map(|held| held.item.entry()).flat_map(|book| &book.spells);
        let mut spells: Vec<Id<Spell>> = written
            .chain(&self.character.revealed)
            .copied()
            .filter(|spell| !self.spells().contains(spell))
            .collect();
        spells.sort_by_key(|&spell| (self.rules[spell].level, self.rules.key(spell)));
        spells.dedup();
        spells
    }

    /// How many levels of spell there is still room for.
    pub fn free_spell_levels(self) -> i32 {
        self.props().get(prop::SPELL_LEVELS)
            - self.spells().iter().map(|&spell| i32::from(self.rules[spell].level)).sum::<i32>()
    }

    pub(crate) fn memorise(self, key: &str) -> Result<Action, Refusal> {
        let id = self.rules.find::<Spell>(key)?;
        let (spell, species) = (&self.rules[id], &self.rules[self.species()]);
        self.refuse_if(&self.rules.tuning.magic.study_blocked_by)?;
        if self.spells().contains(&id) {
            Err(Refusal::AlreadyMemorised)
        } else if !self.unlearned_spells().contains(&id) {
            Err(Refusal::NoBook)
        } else if !can_learn(self.rules, species, id) {
            Err(Refusal::BeyondSpecies)
        } else if self.level() < spell.level {
            Err(Refusal::NeedsLevel(spell.level))
        } else if self.free_spell_levels() < spell.level.into() {
            Err(Refusal::MemoryFull { needed: spell.level, free: self.free_spell_levels().max(0) })
        } else {
            Ok(Action::Memorise(id))
        }
    }

    pub(crate) fn forget(self, key: &str) -> Result<Action, Refusal> {
        Ok(Action::Forget(self.memorised(key)?))
    }

    pub(crate) fn memorised(self, key: &str) -> Result<Id<Spell>, Refusal> {
        Some(self.rules.find::<Spell>(key)?)
            .filter(|id| self.spells().contains(id))
            .ok_or(Refusal::NotMemorised)
    }
}

pub(crate) fn reveal_spell(ctx: &mut FloorContext<'_>, index: ActorIndex, schools: &[Id<Skill>]) {
    if ctx.floor.actors[index].character().is_none() {
        return;
    }
    let (rules, view) = (ctx.rules, ctx.character_view(index));
    let (at_hand, highest) =
        (view.unlearned_spells(), view.character.revealed.iter().map(|&id| rules[id].level).max());
    let fresh = rules.spells.iter().filter(|&(id, spell)| {
        let harmful = !spell.usage.aim.is_friendly()
            && spell.usage.has_impact(|impact| matches!(impact, Impact::Damage { .. }));
        harmful
            && Some(spell.level) > highest
            && spell.schools.iter().any(|school| schools.contains(school))
            && can_learn(rules, &rules[view.species()], id)
            && !view.spells().contains(&id)
            && !at_hand.contains(&id)
    });
    let trained = |spell: &Spell| {
        spell.schools.iter().map(|&school| u32::from(view.skill(school))).sum::<u32>()
            / spell.schools.len().max(1) as u32
    };
    let Some((spell, _)) =
        fresh.max_by_key(|(_, spell)| (std::cmp::Reverse(spell.level), trained(spell)))
    else {
        return;
    };
    ctx.character_mut(index).revealed.push(spell);
    ctx.tell(index, Event::Revealed { spell });
}

pub(crate) fn set_memorised(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    spell: Id<Spell>,
    known: bool,
) {
    let character = ctx.character_mut(index);
    character.spells.retain(|&other| other != spell);
    if known {
        character.spells.push(spell);
    }
    ctx.tell(index, Event::Memorised { spell, known });
}

/// A spell that an effect teaches needs no book and no room.
pub(crate) fn teach(ctx: &mut FloorContext<'_>, index: ActorIndex, spell: Id<Spell>) {
    if ctx.floor.actors[index]
        .character()
        .is_some_and(|character| !character.spells.contains(&spell))
    {
        set_memorised(ctx, index, spell, true);
    }
}
