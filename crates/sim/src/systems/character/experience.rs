//! Experience, and the levels and skill points that it brings.

use tickdelve_rules::schema::{Skill, TriggerEvent};
use tickdelve_rules::{Id, prop};

use crate::state::character::history::MilestoneKind;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::character::{choices, meters};
use crate::systems::context::FloorContext;
use crate::systems::effects::triggers;

pub(crate) fn award(ctx: &mut FloorContext<'_>, index: ActorIndex, mut experience: u32) {
    let (rules, depth, actor) = (ctx.rules, ctx.depth(), &ctx.floor.actors[index]);
    let (old_max_hp, Some(old_level)) =
        (actor.max_hp(), actor.character().map(|character| character.level))
    else {
        return;
    };
    let shared_percent = actor.get(prop::SKILL_SHARING).clamp(0, 100) as u64;
    let choices_before = ctx.character(index).talent_choices(rules);
    // The bound matters only at the highest level, where a pack could make one award go round for ever.
    for _ in 0..u8::MAX {
        let character = ctx.character_mut(index);
        let needed = character.experience_needed(rules);
        let part = experience.min(needed.saturating_sub(character.experience));
        let points = rules.tuning.character.skill_points.value(&character.at_level()).max(0) as u64;
        let earned_by =
            |experience: u32| (u64::from(experience) * points / u64::from(needed)) as u32;
        let earned = earned_by(character.experience + part) - earned_by(character.experience);
        let shared = (u64::from(earned) * shared_percent / 100) as u32;
        character.unshared = character.unshared.saturating_add(shared);
        character.unspent = character.unspent.saturating_add(earned - shared);
        character.experience += part;
        experience -= part;
        if character.experience < needed {
            break;
        }
        character.experience = 0;
        if character.level < rules.tuning.character.max_level {
            let grown = ctx.floor.actors[index].edit(rules).gain_level(&mut ctx.floor.rng);
            let character = ctx.character_mut(index);
            character.events.push(Event::Level { level: character.level, grown });
            character.note(depth, MilestoneKind::Level(character.level));
            triggers::trigger(ctx, index, TriggerEvent::Level, index, 0, None);
        }
    }
    let blows_before = ctx.floor.actors[index].get(prop::BLOWS);
    let risen = ctx.edit(index).spend_skill_points();
    let more_blows = ctx.floor.actors[index].get(prop::BLOWS) - blows_before;
    let character = ctx.character_mut(index);
    for &skill in &risen {
        character.events.push(Event::Skill { skill, level: character.skill(skill) });
    }
    if more_blows > 0 {
        character.events.push(Event::MoreBlows { amount: more_blows });
    }
    let new_level = character.level;
    if !risen.is_empty() {
        choices::announce_talents(ctx, index, &choices_before);
    }
    for &(blueprint, level) in ctx.plan.blueprints() {
        if level.is_some_and(|level| old_level < level && level <= new_level)
            && ctx.floor.actors[index].has(rules[blueprint].needs)
        {
            ctx.tell(index, Event::Studied { blueprint });
        }
    }
    if new_level > old_level {
        meters::grow_with_level(ctx, index, old_level);
    }
    let actor = &mut ctx.floor.actors[index];
    if actor.present {
        actor.hp = (actor.hp + (actor.max_hp() - old_max_hp).max(0)).min(actor.max_hp());
    }
}

pub(crate) fn drain_skill(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let Some(character) = ctx.floor.actors[index].character() else { return };
    let trained: Vec<_> = character
        .skills
        .iter()
        .filter(|(_, training)| training.level > 0)
        .map(|(skill, training)| (skill, training.level - 1))
        .collect();
    let Some(&(skill, level)) = ctx.floor.rng.pick(&trained) else { return };
    ctx.edit(index).set_skill(skill, level);
    ctx.tell(index, Event::SkillDrained { skill, level });
}

/// The skill keeps its level, and the way to the next is begun again.
pub(crate) fn shift_aptitude(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    skill: Id<Skill>,
    by: i8,
) {
    let Some(character) = ctx.floor.actors[index].character_mut() else { return };
    let bonus = character.aptitude_bonuses.entry(skill);
    *bonus = bonus.saturating_add(by);
    let level = character.skill(skill);
    ctx.edit(index).set_skill(skill, level);
}
