//! Changes that a designer makes to a game by hand, outside its rules.

use tickdelve_rules::schema::{Meter, MonsterKind, Skill};
use tickdelve_rules::{Aut, Id, prop};
use tickdelve_worldgen::{Item, Place};

use crate::state::actor::monster::{Awareness, Monster};
use crate::state::actor::{Actor, Side};
use crate::state::floor::ActorIndex;
use crate::systems::character::meters;
use crate::systems::context::FloorContext;
use crate::systems::effects::delivery;
use crate::systems::items::{discovery, handling};
use crate::systems::perception;
use crate::systems::religion::worship;
use crate::view::View;
use crate::world::{PlayerId, World, floor_change};

/// A new monster appears about this far away, so that its approach can be seen.
const MONSTER_DISTANCE: i32 = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum SandboxEdit {
    Monster(Id<MonsterKind>),
    Item(Item),
    GoTo(Place),
    Level(u8),
    Skill(Id<Skill>, u8),
    /// In points.
    Meter(Id<Meter>, i32),
    Piety(u8),
    Heal,
    RevealMap,
}

impl World {
    /// Takes no time. The error is a sentence for the designer.
    pub fn edit(&mut self, player: PlayerId, edit: &SandboxEdit) -> Result<(), String> {
        if self.view(player).outcome().is_some() {
            return Err("This game is over. Undo to go back.".to_owned());
        }
        let (mut ctx, index) = self.context_of(player);
        let (rules, limits) = (ctx.rules, &ctx.rules.tuning.character);
        ctx.character_mut(index).events.clear();
        match *edit {
            SandboxEdit::Monster(kind) => add_monster(&mut ctx, index, kind)?,
            SandboxEdit::Item(ref item) => {
                let mut item = item.clone();
                item.reveal();
                discovery::identify(&mut ctx, index, &item);
                handling::add_to_inventory(&mut ctx, index, item)
                    .map_err(|_| "Your pack is full.")?;
            }
            SandboxEdit::GoTo(place) => {
                let departure = floor_change::depart_for(&mut ctx, index, place);
                self.complete_departure(departure);
                return Ok(());
            }
            SandboxEdit::Level(level) => {
                if !(1..=limits.max_level).contains(&level) {
                    return Err(format!("Levels go from 1 to {}.", limits.max_level));
                }
                ctx.floor.actors[index].edit(rules).set_level(level, &mut ctx.floor.rng);
                heal(&mut ctx, index);
            }
            SandboxEdit::Skill(skill, level) => {
                if level > limits.max_skill {
                    return Err(format!("Skills go up to {}.", limits.max_skill));
                }
                if ctx.character(index).aptitude(rules, skill).is_none() {
                    return Err(format!("Your species cannot train {}.", rules[skill].name));
                }
                ctx.edit(index).set_skill(skill, level);
            }
            SandboxEdit::Meter(meter, points) => {
                let now =
                    ctx.character(index).meters.get(meter).ok_or("You have no such meter.")?.points;
                meters::shift_meter(&mut ctx, index, meter, points.saturating_sub(now));
            }
            SandboxEdit::Piety(piety) => {
                let faith =
                    ctx.character(index).faith.ok_or("You have no god. Start with --god.")?;
                worship::shift_piety(&mut ctx, index, i32::from(piety) - i32::from(faith.piety));
            }
            SandboxEdit::Heal => heal(&mut ctx, index),
            SandboxEdit::RevealMap => {
                delivery::map_floor(&mut ctx, index);
                perception::observe(&mut ctx, index);
            }
        }
        ctx.settle();
        Ok(())
    }
}

fn heal(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let actor = &mut ctx.floor.actors[index];
    actor.hp = actor.max_hp();
    let most = actor.get(prop::MAX_MP);
    ctx.character_mut(index).mana.points = most;
}

/// It is in view, and hunts the player.
fn add_monster(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    kind: Id<MonsterKind>,
) -> Result<(), &'static str> {
    let (rules, trail) = (ctx.rules, ctx.floor.actors[index].pos);
    let monster = Monster {
        trail,
        patience: Aut::turns(20),
        ..Monster::new(rules, kind, Awareness::Hunting)
    };
    let actor = Actor::from_monster(rules, monster, Side::Dungeon);
    let view = View::new(rules, ctx.plan, ctx.floor, index);
    let free = (&ctx.floor.cache.open - &ctx.floor.cache.occupied)
        .iter()
        .filter(|&pos| view.in_sight(pos))
        .min_by_key(|pos| (pos.distance(trail) - MONSTER_DISTANCE).abs());
    let pos = ctx
        .floor
        .room_for(&actor, free.unwrap_or(trail), 200)
        .ok_or("There is no room for it here.")?;
    ctx.floor.add(actor, pos);
    Ok(())
}
