//! A character's one lasting companion, which keeps pace with its keeper and gains from what it is fed.

use tickdelve_rules::effect::Impact;
use tickdelve_rules::schema::{MonsterKind, Usage};
use tickdelve_rules::{Grants, Id, Rules};

use crate::actor::{Art, Monster};
use crate::stage::Stage;
use crate::{Awareness, Event, KnownItem, View};

/// It keeps the latest this many of the spells and devices that it has eaten.
const MOST_ARTS: usize = 4;
/// The power rating of gear that makes one point of strength.
const POWER_PER_POINT: i32 = 25;

fn harms_from_afar(usage: &Usage) -> bool {
    usage.aim.needs_target()
        && usage
            .has_impact(|impact| matches!(impact, Impact::Damage { .. } | Impact::Status { .. }))
}

fn arts_in(rules: &Rules, item: &KnownItem<'_>) -> Vec<Art> {
    let spells =
        item.entry().into_iter().flat_map(|kind| &kind.spells).map(|&spell| Art::Spell(spell));
    let device = item.kind.filter(|_| item.charges > Some(0)).map(Art::Device);
    spells.chain(device).filter(|art| art.usage(rules).is_some_and(harms_from_afar)).collect()
}

pub(super) fn is_fodder(rules: &Rules, item: &KnownItem<'_>) -> bool {
    item.feeling().is_some() || !arts_in(rules, item).is_empty()
}

impl<'a> View<'a> {
    /// The strength that the player's companion has gained from gear, and the names of its spells and devices.
    pub fn nurture(self) -> (u16, Vec<&'a str>) {
        let nurture = &self.character.nurture;
        (nurture.strength, nurture.arts.iter().map(|art| art.name(self.rules)).collect())
    }
}

impl Stage<'_> {
    pub(crate) fn companion_of(&self, index: usize) -> Option<usize> {
        let number = self.floor.actors[index].character()?.number;
        let kept = |&ally: &usize| {
            self.floor.actors[ally].present && self.monster(ally).keeper() == Some(number)
        };
        self.floor.cache.allies.iter().copied().find(kept)
    }

    pub(super) fn call_companion(&mut self, index: usize, kind: Id<MonsterKind>) {
        let (pos, Some(character)) =
            (self.floor.actors[index].pos, self.floor.actors[index].character())
        else {
            return;
        };
        if let Some(companion) = self.companion_of(index) {
            let far =
                Some(&self.floor.actors[companion]).filter(|actor| actor.pos.distance(pos) > 1);
            return far
                .and_then(|actor| self.floor.room_for(actor, pos, 3))
                .into_iter()
                .for_each(|room| self.place(companion, room));
        }
        let kept = Some(Box::new((character.number, character.nurture.clone())));
        let monster = Monster {
            level: Some(self.companion_level(index)),
            kept,
            ..Monster::new(self.rules, kind, Awareness::Hunting)
        };
        if let Some(companion) = self.conjure(index, self.floor.actors[index].side, pos, monster) {
            self.show(companion, |who| Event::Summoned { who });
        }
    }

    fn companion_level(&self, index: usize) -> u8 {
        self.floor.actors[index].divine_power(self.rules).clamp(1, 99) as u8
    }

    /// Keeps a companion's level up with its keeper's power.
    #[inline]
    pub(crate) fn tend_companion(&mut self, index: usize) {
        if let Some(companion) = self.companion_of(index) {
            let level = Some(self.companion_level(index));
            if std::mem::replace(&mut self.monster_mut(companion).level, level) != level {
                self.refresh(companion);
            }
        }
    }

    /// Weapons and armour give strength, other gear its magic, and books and devices their attacks.
    pub(super) fn feed(&mut self, index: usize, letter: char) {
        let rules = self.rules;
        let mut arts = self
            .view(index)
            .held(letter)
            .map(|held| arts_in(rules, &held.item))
            .unwrap_or_default();
        let Some(mut item) = self.character_mut(index).pack.take(letter, 1) else { return };
        item.reveal();
        self.tell(index, Event::Fed { item: self.name_for(index, &item) });
        let (kind, nurture) = (&rules[item.kind], &mut self.character_mut(index).nurture);
        if kind.weapon.is_some() || kind.armour.is_some() {
            nurture.strength = nurture
                .strength
                .saturating_add((item.power(rules) / POWER_PER_POINT).clamp(1, 1000) as u16);
        } else {
            for affix in item.magical_affixes(rules) {
                for (prop, amount) in affix.grants(rules).flat_map(Grants::iter) {
                    let (amount, gained) = (
                        amount.value(&affix.vars()).clamp(0, 1000) as i16,
                        nurture.gained.entry(prop),
                    );
                    *gained = amount.max(*gained);
                }
            }
        }
        arts.retain(|art| !nurture.arts.contains(art));
        nurture.arts.extend(arts);
        nurture.arts.drain(..nurture.arts.len().saturating_sub(MOST_ARTS));
        let nurture = nurture.clone();
        self.refresh(index);
        if let Some(companion) = self.companion_of(index) {
            self.monster_mut(companion).kept.iter_mut().for_each(|kept| kept.1 = nurture.clone());
            self.refresh(companion);
        }
    }
}
