//! Triggers and effects that load, but cannot do what they were meant to.

use super::{At, Checker};
use crate::effect::{EffectShape, Impact};
use crate::formula::Var;
use crate::schema::{
    Ability, Affix, Aim, Effect, God, ItemKind, Meter, MonsterKind, Species, Spell, Status, Talent,
    Tone, Trigger, TriggerEvent, Usage,
};
use crate::{Formula, Vars};

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Monster,
    Character,
    Either,
}

pub(super) fn check(checker: &Checker<'_>) {
    checker.each(|at, kind: &MonsterKind| {
        triggers(at, "triggers", &kind.triggers, Owner::Monster);
        for (nth, attack) in kind.attacks.iter().enumerate() {
            on_a_foe(at, &format!("attacks.{nth}.effects"), &attack.effects);
        }
    });
    checker.each(|at, species: &Species| {
        triggers(at, "triggers", &species.triggers, Owner::Character)
    });
    checker
        .each(|at, talent: &Talent| triggers(at, "triggers", &talent.triggers, Owner::Character));
    checker.each(|at, affix: &Affix| triggers(at, "triggers", &affix.triggers, Owner::Character));
    checker.each(|at, status: &Status| {
        triggers(at, "triggers", &status.triggers, Owner::Either);
        amounts(at, "then", &status.then, false);
    });
    checker.each(|at, god: &God| {
        for (nth, boon) in god.boons.iter().enumerate() {
            triggers(at, &format!("boons.{nth}.triggers"), &boon.triggers, Owner::Character);
        }
    });
    checker.each(|at, meter: &Meter| {
        for (nth, tier) in meter.tiers.iter().enumerate() {
            triggers(at, &format!("tiers.{nth}.triggers"), &tier.triggers, Owner::Character);
        }
    });
    checker.each(|at, item: &ItemKind| {
        triggers(at, "triggers", &item.triggers, Owner::Character);
        if let Some(weapon) = &item.weapon {
            on_a_foe(at, "weapon.effects", &weapon.effects);
        }
        if let Some(found) = &item.usage {
            usage(at, found, false);
        }
    });
    checker.each(|at, spell: &Spell| usage(at, &spell.usage, false));
    // A trigger can use an ability, and hands it its `damage`.
    checker.each(|at, ability: &Ability| usage(at, &ability.usage, true));
}

fn usage(at: &At<'_>, usage: &Usage, has_damage: bool) {
    let entry = &at.checker.catalogue.entries(at.kind)[at.index].node;
    let is_half_aimed =
        entry.at("use.aim").is_none() && (entry.at("use.range").is_some() || usage.radius > 0);
    let is_harmful = |impact: Impact<'_>| {
        matches!(impact, Impact::Damage { .. })
            || matches!(impact, Impact::Status { id, .. } if at.rules[id].tone == Tone::Bad)
    };
    at.warn(usage.aim == Aim::User && is_half_aimed && on_the_target(&usage.effects, &is_harmful), "use", "it has a `range` or a `radius` but no `aim`, so it harms its own user; add `aim = \"bolt\"`, or another aim");
    amounts(at, "use.effects", &usage.effects, has_damage);
}

fn triggers(at: &At<'_>, path: &str, triggers: &[Trigger], owner: Owner) {
    use TriggerEvent::*;
    for (nth, trigger) in triggers.iter().enumerate() {
        let (path, on) = (format!("{path}.{nth}"), trigger.on);
        let has_harm = matches!(on, Hit | Struck | Hurt | BeforeHurt | Death | Kill);
        let reasons = [
            (trigger.chance == 0, "its `chance` is 0"),
            (owner == Owner::Character && on == Alert, "only a monster has `alert`"),
            (
                owner == Owner::Monster
                    && matches!(on, Tier | Favour | Level | Arrive | Cast | Wait),
                "only a character has this event",
            ),
            (!trigger.only.is_empty() && !has_harm, "this event has no harm for `only` to match"),
            (
                !trigger.only.is_empty()
                    && trigger.only.iter().all(|harm| trigger.except.contains(harm)),
                "`except` rules out all that `only` allows",
            ),
            (
                !trigger.has.is_empty()
                    && trigger.has.iter().all(|prop| trigger.lacks.contains(prop)),
                "`lacks` rules out all that `has` allows",
            ),
            (trigger.when.as_ref().is_some_and(|test| span(test).1 <= 0), "its `when` never holds"),
        ];
        if let Some((_, why)) = reasons.into_iter().find(|reason| reason.0) {
            at.warn(true, &path, format_args!("this trigger can never happen, because {why}"));
        }
        let effects = format!("{path}.effects");
        if on.reaches_another() {
            helps_a_foe(at, &effects, &trigger.effects);
        }
        let has_damage = !matches!(
            on,
            Turn | Alert | Move | Pass | Approach | Arrive | Dodge | Block | Parry | Interrupt
        );
        amounts(at, &effects, &trigger.effects, has_damage);
        let prevents = trigger
            .effects
            .iter()
            .any(|effect| effect.has_impact(|impact| matches!(impact, Impact::Prevention(_))));
        at.warn(
            prevents && on != BeforeHurt,
            &effects,
            "`prevent` does something only in a `before-hurt` trigger",
        );
    }
}

fn on_a_foe(at: &At<'_>, path: &str, effects: &[Effect]) {
    helps_a_foe(at, path, effects);
    amounts(at, path, effects, true);
}

fn helps_a_foe(at: &At<'_>, path: &str, effects: &[Effect]) {
    let heals = on_the_target(effects, &|impact| matches!(impact, Impact::Healing(_)));
    at.warn(
        heals,
        path,
        "this `heal` goes to the foe; to heal the owner, write `{ self = [{ heal = ... }] }`",
    );
}

/// Whether an impact that is not inside `self` passes `test`.
fn on_the_target(effects: &[Effect], test: &dyn Fn(Impact<'_>) -> bool) -> bool {
    effects.iter().any(|effect| match effect.shape() {
        EffectShape::Simple(footprint) => footprint.impacts().any(test),
        // A test of the target shows that its author knows who that is.
        EffectShape::If(choice) => {
            choice.has.is_empty()
                && choice.lacks.is_empty()
                && (on_the_target(&choice.then, test) || on_the_target(&choice.otherwise, test))
        }
        EffectShape::OneOf(lists) => lists.iter().any(|effects| on_the_target(effects, test)),
        EffectShape::OnUser(_)
        | EffectShape::Named(_)
        | EffectShape::Use(_)
        | EffectShape::Draw(_)
        | EffectShape::Miscast { .. } => false,
    })
}

fn amounts(at: &At<'_>, path: &str, effects: &[Effect], has_damage: bool) {
    for (nth, effect) in effects.iter().enumerate() {
        let any = |test: fn(&Formula) -> bool| {
            effect.has_impact(|impact| impact.amounts().into_iter().any(test))
        };
        let path = format!("{path}.{nth}");
        at.warn(
            any(|amount| span(amount) == (0, 0)),
            &path,
            "this formula is always 0; division drops the remainder, so multiply first",
        );
        at.warn(
            !has_damage && any(|amount| amount.mentions(Var::Damage)),
            &path,
            "`damage` is always 0 here, since nothing with an amount sets this off",
        );
    }
}

/// The least and the most that a formula could come to, in any game.
fn span(formula: &Formula) -> (i32, i32) {
    let whole = |high| crate::ValueRange { low: 0, high };
    let over = formula.over(|var| match var {
        Var::Level => whole(50),
        Var::Depth => whole(100),
        Var::Power => whole(255),
        _ => whole(30_000),
    });
    let range = over.range(&Vars::default());
    (range.low, range.high)
}
