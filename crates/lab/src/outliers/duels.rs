//! What it costs a plain fighter to kill one monster.

use tickdelve_rules::schema::MonsterKind;
use tickdelve_rules::{Aut, Depth, Id, Rules, prop};
use tickdelve_sim::{Build, Command, Side};

use crate::Lab;
use crate::fight::Fighter;

const LONGEST_DUEL: u32 = 200;
/// The fighter has this much more health, in percent, so that few blows are more than it can count.
const SPARE_HEALTH: i32 = 400;

/// The monsters that can be found at a depth, uniques aside.
pub(super) fn found_at(rules: &Rules, depth: Depth) -> Vec<Id<MonsterKind>> {
    let is_found = |kind: &MonsterKind| {
        !kind.unique
            && kind.found.is_some_and(|found| {
                found.weight > 0 && (found.depths.0..=found.depths.1).contains(&depth)
            })
    };
    rules.monsters.ids().filter(|&id| is_found(&rules[id])).collect()
}

/// The standard start, with the middle level of the monsters at this depth in everything.
pub(super) fn fighter_for(rules: &Rules, depth: Depth) -> Build {
    let mut levels = Vec::from_iter(found_at(rules, depth).into_iter().map(|id| rules[id].level));
    levels.sort_unstable();
    let (limits, standard) = (&rules.tuning.character, Build::standard(rules));
    let level = levels
        .get(levels.len() / 2)
        .map_or(1, |&level| level.saturating_add(1))
        .clamp(1, limits.max_level);
    let skills = rules.skills.ids().filter(|&id| rules[standard.species].aptitude(id).is_some());
    Build {
        level,
        skills: skills.map(|id| (id, level.min(limits.max_skill))).collect(),
        ..standard
    }
}

impl Lab {
    /// The mean health that it loses, as a share of all that it has. It only attacks, and is healed
    /// after each action. `None` if the character cannot be made.
    pub(super) fn cost_to_kill(
        &self,
        build: &Build,
        monster: Id<MonsterKind>,
        trials: u64,
    ) -> Option<f64> {
        let (mut ring, player) =
            self.fight_arena(&Fighter::Character(build.clone()), &[monster], false).ok()?;
        let player = player?;
        let (me, health) = (ring.actor_of(player), ring.world.view(player).max_hp());
        ring.grant(player, prop::HP_PERCENT, SPARE_HEALTH);
        ring.grant(player, prop::REGEN, -10_000);
        let lost = (0..trials).map(|trial| {
            let (mut arena, mut lost) = (ring.clone(), 0);
            arena.reseed(self.trial_seed(trial));
            for round in 1..=LONGEST_DUEL {
                arena.set_hp(me, i32::MAX);
                let before = arena.world.view(player).hp();
                if arena.world.act(player, &Command::Fight { force: true }).is_err() {
                    arena.pass(Aut::TURN);
                }
                let view = arena.world.view(player);
                lost += i64::from((before.min(view.max_hp()) - view.hp()).max(0));
                // One that kills even this fighter at a stroke is taken to go on doing so.
                if view.outcome().is_some() {
                    return lost * i64::from(LONGEST_DUEL / round);
                }
                if view.is_exiled() || !arena.has_survivors(Side::Dungeon) {
                    break;
                }
            }
            lost
        });
        Some(lost.sum::<i64>() as f64 / trials as f64 / f64::from(health.max(1)))
    }
}
