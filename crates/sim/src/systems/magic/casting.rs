//! How well a character casts a spell, and casting it. A failed spell still costs its mana.

use tickdelve_rules::schema::{Meter, Skill, Spell, TriggerEvent};
use tickdelve_rules::{Id, Vars, prop};
use tickdelve_worldgen::Pos;

use crate::state::character::SpellOrAbility;
use crate::state::costs::Costs;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::character::meters;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;
use crate::systems::effects::{self, Cause, delayed, triggers};

impl CharacterView<'_> {
    pub fn spell_costs(self, id: Id<Spell>) -> Costs {
        self.me.spell_costs(self.rules, &self.rules[id], || self.casting_stats(id).power)
    }

    /// What casting a spell takes from a meter.
    pub(crate) fn spell_meter_cost(self, meter: &Meter, spell: &Spell) -> i32 {
        let (level, power) = (spell.level.into(), self.me.get(prop::SPELLCRAFT));
        meter.spell_cost.value(&Vars { level, power, ..Vars::default() })
    }
}

pub(crate) fn cast(ctx: &mut FloorContext<'_>, index: ActorIndex, id: Id<Spell>, target: Pos) {
    let (spell, stats) = (&ctx.rules[id], ctx.character_view(index).casting_stats(id));
    let costs = ctx.character_view(index).spell_costs(id);
    ctx.character_mut(index).mana.points -= costs.mana;
    ctx.floor.actors[index].hp -= costs.health;
    meters::charge_meters(ctx, index, |view, meter| {
        view.spell_meter_cost(&view.rules[meter], spell)
    });
    if !ctx.floor.actors[index].present {
        return;
    }
    let failed = ctx.floor.rng.percent(stats.failure);
    ctx.show(index, |who| Event::Cast { who, spell: id, failed });
    let with_power =
        |power: i32| Cause { power, potency: power, announced: true, ..ctx.cause(index) };
    let (cast, failure) = (with_power(stats.power), with_power(stats.severity));
    if !failed {
        delayed::deliver_or_delay(
            ctx,
            index,
            SpellOrAbility::Spell(id),
            &Cause { is_spell: true, ..cast },
            target,
        );
        triggers::trigger(ctx, index, TriggerEvent::Cast, index, spell.level.into(), None);
    } else {
        miscast(ctx, index, &spell.schools, &failure);
    }
}

/// The `power` of the cause is its severity.
pub(crate) fn miscast(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    schools: &[Id<Skill>],
    cause: &Cause,
) {
    if let Some(&school) = ctx.floor.rng.pick(schools).filter(|_| cause.power > 0) {
        effects::apply(ctx, &ctx.rules[school].miscast, cause, index);
    }
}

/// How well one character would cast one spell now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CastingStats {
    pub power: i32,
    /// In percent.
    pub failure: i32,
    /// The `power` of a miscast. At 0, a failure only wastes the mana.
    pub severity: i32,
}

impl CharacterView<'_> {
    pub fn casting_stats(self, id: Id<Spell>) -> CastingStats {
        let (spell, tuning, props) = (&self.rules[id], &self.rules.tuning.magic, self.props());
        let level = i32::from(spell.level);
        // In twelfths of a skill level, so that every level of every school counts.
        let schools = spell.schools.iter().map(|&school| 12 * i32::from(self.skill(school)));
        let school = schools.sum::<i32>() / spell.schools.len().max(1) as i32;
        let (craft, int) = (props.get(prop::SPELLCRAFT), props.get(prop::INT));

        let hindrance =
            (6 * props.get(prop::ENCUMBRANCE) - 2 * props.get(prop::ARMOUR_TRAINING)).max(0);
        let ability =
            school + 3 * craft + 3 * int + 12 * props.get(prop::SPELL_SUCCESS) - hindrance;
        let failure =
            tuning.failure.at(ability.div_euclid(12) - tuning.difficulty.at(level)).clamp(0, 100);
        let power = (12 + school + 4 * craft + 4 * (int - 10)).max(0) / 12
            * (100 + props.get(prop::SPELL_POWER)).clamp(0, 1000)
            / 100;
        CastingStats {
            power: power.min(tuning.most_power.at(level)).max(1),
            failure,
            severity: level * failure * (100 - props.get(prop::MISCAST_WARD)).clamp(0, 1000) / 1500,
        }
    }
}
