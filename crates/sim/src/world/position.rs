//! What a search through a puzzle needs of a world.

use std::hash::{Hash, Hasher};

use tickdelve_rules::Id;
use tickdelve_rules::schema::Terrain;
use xxhash_rust::xxh3::Xxh3Default;

use super::{PlayerId, World};
use crate::state::actor::Actor;
use crate::systems::terrain::movement;

/// Meters that differ by less than this count as equal, or hunger would make every position new.
const METER_STEP: i32 = 100;

impl World {
    /// Equal for two worlds without luck in which the player's floor would play out alike, however long each took to get there.
    pub fn position(&self, player: PlayerId) -> u64 {
        let (floor, hasher) = (self.floor(self.view(player).place()), &mut Xxh3Default::new());
        (floor.place.level, floor.into_turn).hash(hasher);
        for pos in floor.map.bounds().iter() {
            floor.map.at(pos).map(Id::index).hash(hasher);
        }
        for (pos, cloud) in &floor.clouds {
            (pos.x, pos.y, cloud.id.index(), cloud.left.0).hash(hasher);
        }
        for (pos, pile) in &floor.piles {
            for item in pile {
                (pos.x, pos.y, item.kind.index(), item.count).hash(hasher);
            }
        }
        for actor in &floor.actors {
            hash_actor(actor, hasher);
        }
        hasher.finish()
    }

    /// Puts ground in place of a terrain, all over the player's floor.
    pub fn remove_terrain(&mut self, player: PlayerId, terrain: Id<Terrain>) {
        let (mut ctx, _) = self.context_of(player);
        let ground = ctx.floor.zone(ctx.rules).ground;
        for pos in ctx.floor.map.cells_where(|id| id == terrain).iter() {
            movement::set_terrain(&mut ctx, pos, ground);
        }
        ctx.settle();
    }
}

fn hash_actor(actor: &Actor, hasher: &mut impl Hasher) {
    (actor.pos.x, actor.pos.y, actor.side as u8, actor.hp, actor.healing, actor.energy_moved)
        .hash(hasher);
    actor.mark.as_ref().map(|mark| format!("{mark:?}")).hash(hasher);
    for status in actor.statuses.iter() {
        (status.id.index(), status.left.0, status.power).hash(hasher);
    }
    for (ability, left) in actor.cooldowns.iter() {
        (ability.index(), left.0).hash(hasher);
    }
    if let Some(monster) = actor.monster() {
        (
            monster.kind.index(),
            monster.energy.0,
            monster.gain_carry,
            monster.cost_carry,
            monster.awareness as u8,
            monster.heading as u8,
        )
            .hash(hasher);
        (
            monster.trail.x,
            monster.trail.y,
            monster.windup_damage,
            monster.lifespan.map(|left| left.0),
        )
            .hash(hasher);
        monster.windup.map(|(ability, at)| (ability.index(), at.x, at.y)).hash(hasher);
    }
    if let Some(character) = actor.character() {
        (
            character.level,
            character.experience,
            character.energy.0,
            character.mana.points,
            character.faith.map(|faith| faith.piety),
        )
            .hash(hasher);
        for (_, gauge) in character.meters.iter() {
            (gauge.points / METER_STEP).hash(hasher);
        }
        for carried in character.inventory.iter() {
            (
                carried.item.kind.index(),
                carried.item.count,
                carried.item.charges,
                carried.slot.is_some(),
            )
                .hash(hasher);
        }
    }
}
