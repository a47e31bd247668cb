//! The vocabulary of effects, which potions, wands, abilities, triggers and terrain all speak.

pub(crate) mod apply;
pub(crate) mod creatures;
pub(crate) mod delayed;
pub(crate) mod delivery;
pub(crate) mod gear;
pub(crate) mod gifts;
pub(crate) mod item_effects;
pub(crate) mod marks;
pub(crate) mod statuses;
pub(crate) mod triggers;

use tickdelve_rules::schema::Effect;

use crate::state::actor::DamageSource;
use crate::state::floor::ActorIndex;
use crate::systems::context::FloorContext;

/// Who or what is behind some effects, and with what strength.
#[derive(Clone, Copy)]
pub(crate) struct Cause {
    pub(crate) user: Option<ActorIndex>,
    pub(crate) source: DamageSource,
    pub(crate) level: i32,
    /// The `power` of formulas.
    pub(crate) power: i32,
    /// What a target's will is set against.
    pub(crate) potency: i32,
    pub(crate) damage: i32,
    /// The item chosen for it to work on.
    pub(crate) on: Option<char>,
    /// It was done on purpose, so that its having no effect is news.
    pub(crate) announced: bool,
    /// It can be reflected.
    pub(crate) is_spell: bool,
    /// It comes of a trigger.
    pub(crate) is_reaction: bool,
}

impl Cause {
    pub(crate) fn impersonal(source: DamageSource, level: i32) -> Self {
        Self {
            user: None,
            source,
            level,
            power: level,
            potency: level,
            damage: 0,
            on: None,
            announced: false,
            is_spell: false,
            is_reaction: false,
        }
    }
}

/// Runs `work` unless the chain that it belongs to has gone on too long.
fn nested(ctx: &mut FloorContext<'_>, work: impl FnOnce(&mut FloorContext<'_>)) {
    if ctx.nesting.enter() {
        work(ctx);
        ctx.nesting.leave();
    }
}

#[inline]
pub(crate) fn apply(
    ctx: &mut FloorContext<'_>,
    effects: &[Effect],
    cause: &Cause,
    target: ActorIndex,
) {
    if !effects.is_empty() {
        nested(ctx, |ctx| {
            for effect in effects.iter() {
                apply::apply_one(ctx, effect, cause, target);
            }
        });
    }
}
