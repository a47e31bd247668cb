//! The one way to change what an actor's properties are made from.
//!
//! Properties are summed once and kept, so they must be summed again after such a change. Whatever
//! they depend on is [`Tracked`], and can be changed only through an [`ActorEdit`], which does that
//! when it is dropped.

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{Meter, Skill, Status, Talent};
use tickdelve_rules::{Aut, Id, IdMap, Prop, Property, Rng, Rules};
use tickdelve_worldgen::Item;

use crate::state::actor::monster::Monster;
use crate::state::actor::{ActiveStatus, Actor};
use crate::state::character::Character;
use crate::state::character::faith::Faith;
use crate::state::character::inventory::Inventory;

/// A value that anyone can read, and that only this layer can change.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Tracked<T>(T);

impl<T> Tracked<T> {
    pub(in crate::state) fn new(value: T) -> Self {
        Self(value)
    }

    /// The caller must refresh the actor, or be sure that no property depends on the change.
    #[inline]
    pub(in crate::state) fn get_mut_unrefreshed(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T> Tracked<Vec<T>> {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

/// A change to an actor that is under way. The methods for a character's parts panic on a monster.
pub(crate) struct ActorEdit<'a> {
    actor: &'a mut Actor,
    rules: &'a Rules,
    needs_refresh: bool,
}

impl Drop for ActorEdit<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.needs_refresh {
            self.actor.refresh(self.rules);
        }
    }
}

impl ActorEdit<'_> {
    fn actor(&mut self) -> &mut Actor {
        self.needs_refresh = true;
        self.actor
    }

    fn character(&mut self) -> &mut Character {
        self.actor().character_mut().expect("this actor is a player")
    }

    pub(crate) fn statuses(&mut self) -> &mut Vec<ActiveStatus> {
        self.actor().statuses.get_mut_unrefreshed()
    }

    pub(crate) fn auras(&mut self) -> &mut Vec<Id<Status>> {
        self.actor().auras.get_mut_unrefreshed()
    }

    /// For a change to its kind, its level or what it has been fed.
    pub(crate) fn monster(&mut self) -> &mut Monster {
        self.actor().monster_mut().expect("this actor is a monster")
    }

    pub(crate) fn inventory(&mut self) -> &mut Inventory {
        self.character().inventory.get_mut_unrefreshed()
    }

    pub(crate) fn talents(&mut self) -> &mut Vec<Id<Talent>> {
        self.character().talents.get_mut_unrefreshed()
    }

    pub(crate) fn melded(&mut self) -> &mut Vec<Item> {
        self.character().melded.get_mut_unrefreshed()
    }

    pub(crate) fn gained(&mut self) -> &mut IdMap<Property, i16> {
        self.character().gained.get_mut_unrefreshed()
    }

    /// Returns the properties that grew.
    pub(crate) fn gain_level(&mut self, rng: &mut Rng) -> Vec<Prop> {
        let rules = self.rules;
        self.character().gain_level(rules, rng)
    }

    /// Going down keeps what the higher levels have grown.
    pub(crate) fn set_level(&mut self, level: u8, rng: &mut Rng) {
        while self.character().level < level {
            self.gain_level(rng);
        }
        let character = self.character();
        (character.level, character.experience) = (level, 0);
    }

    pub(crate) fn set_skill(&mut self, skill: Id<Skill>, level: u8) {
        let rules = self.rules;
        self.character().set_skill(rules, skill, level);
    }

    /// Shares out the unspent skill points. Returns the skills that rose.
    pub(crate) fn spend_skill_points(&mut self) -> Vec<Id<Skill>> {
        let Some(character) = self.actor.character_mut() else { return Vec::new() };
        let risen = character.spend_points(self.rules);
        self.needs_refresh |= !risen.is_empty();
        risen
    }

    pub(crate) fn set_faith(&mut self, faith: Option<Faith>) {
        let Some(character) = self.actor.character_mut() else { return };
        let standing = |faith: Option<Faith>| faith.map(|faith| (faith.god, faith.piety));
        self.needs_refresh |= standing(faith) != standing(*character.faith);
        character.faith = Tracked::new(faith);
    }

    /// Moves a meter, and sets off none of its triggers.
    #[inline]
    pub(crate) fn set_meter(&mut self, id: Id<Meter>, points: i32) {
        let Some(character) = self.actor.character_mut() else { return };
        let (meter, level) = (&self.rules[id], character.level);
        let gauge = character.meters.get_mut_unrefreshed().entry(id);
        self.needs_refresh |=
            meter.tier_index(points, level) != meter.tier_index(gauge.points, level);
        gauge.points = points;
    }

    /// Puts a meter at the top of the tier below.
    pub(crate) fn drop_a_tier(&mut self, id: Id<Meter>) {
        let Some(character) = self.actor.character() else { return };
        let (meter, level) = (&self.rules[id], character.level);
        let points = character.meters.get(id).map_or(0, |gauge| gauge.points);
        let tier_begins = meter.bounds(meter.tier_index(points, level), level).0;
        self.set_meter(id, (tier_begins - 1).max(0));
    }
}

impl Actor {
    #[inline]
    pub(crate) fn edit<'a>(&'a mut self, rules: &'a Rules) -> ActorEdit<'a> {
        ActorEdit { actor: self, rules, needs_refresh: false }
    }

    /// Takes time off its passing statuses, and leaves those that have run out in place.
    #[inline]
    pub(crate) fn age_statuses(&mut self, rules: &Rules, aut: Aut) {
        for active in self.statuses.get_mut_unrefreshed() {
            if !rules[active.id].lasting {
                active.left -= aut;
            }
        }
    }
}
