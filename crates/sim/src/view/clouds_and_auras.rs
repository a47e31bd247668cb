//! Clouds, auras, and foes that are sensed without being seen.

use tickdelve_rules::schema::{Aura, Cloud};
use tickdelve_rules::{Id, prop};
use tickdelve_worldgen::Pos;

use crate::state::actor::Actor;
use crate::state::aura::is_silence;
use crate::state::cloud::CloudCell;
use crate::view::View;

impl<'a> View<'a> {
    /// Clouds do not stay long enough to be worth remembering, so only those in sight are known.
    pub fn cloud_at(self, pos: Pos) -> Option<Id<Cloud>> {
        if self.in_sight(pos) { Some(self.floor.clouds.get(&pos)?.id) } else { None }
    }

    /// The `power` of the effects of a cloud in sight.
    pub fn cloud_power_at(self, pos: Pos) -> Option<i32> {
        self.cloud_at(pos)?;
        Some(self.floor.clouds.get(&pos)?.power.into())
    }

    /// A cloud in sight that would do something to the player.
    #[inline]
    pub fn harmful_cloud_at(self, pos: Pos) -> Option<Id<Cloud>> {
        self.harmful_cloud_cell(pos).map(|cloud_cell| cloud_cell.id)
    }

    #[inline]
    pub(crate) fn harmful_cloud_cell(self, pos: Pos) -> Option<&'a CloudCell> {
        self.floor.harmful_cloud_at(self.rules, pos, self.me).filter(|_| self.in_sight(pos))
    }

    /// The cells of all such clouds.
    pub fn harmful_clouds(self) -> impl Iterator<Item = Pos> {
        self.floor.clouds.keys().copied().filter(move |&pos| self.harmful_cloud_at(pos).is_some())
    }

    /// An aura that covers a cell, of the player or of a creature in view.
    pub fn aura_at(self, pos: Pos) -> Option<&'a Aura> {
        let known = |id| id == self.me.id || self.character.knowledge.in_view.contains(&id);
        self.floor
            .auras_over(self.rules, pos)
            .find(|(owner, _)| known(owner.id))
            .map(|(_, aura)| aura)
    }

    /// The player's own auras, each with its radius.
    pub fn own_auras(self) -> impl Iterator<Item = (&'a Aura, i32)> {
        self.me.active_auras(self.rules)
    }

    /// How far around the player nothing makes a noise. 0 without such an aura.
    pub fn silence_radius(self) -> i32 {
        self.own_auras()
            .filter(|(aura, _)| is_silence(self.rules, aura))
            .map(|(_, radius)| radius)
            .max()
            .unwrap_or(0)
    }

    /// Where the foes are that the player senses and does not see. Anyone senses who carries
    /// the prize of this floor, so that no one has to comb it for a guardian who has strayed.
    pub fn sensed(self) -> impl Iterator<Item = Pos> {
        let (radius, prize) = (self.props().get(prop::SENSE), self.place().prize(self.rules));
        let bears_prize = move |actor: &Actor| {
            actor
                .monster()
                .is_some_and(|monster| monster.carried.iter().any(|item| Some(item.kind) == prize))
        };
        let near =
            self.floor.actors.iter().take_while(move |_| radius > 0 || prize.is_some()).filter(
                move |actor| {
                    actor.present
                        && actor.side != self.me.side
                        && (actor.pos.distance(self.pos()) <= radius || bears_prize(actor))
                },
            );
        near.filter(move |actor| !self.character.knowledge.in_view.contains(&actor.id))
            .map(|actor| actor.pos)
    }
}
