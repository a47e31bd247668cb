//! Shares experience among the skills that the character's gear, spells and god call for.

use tickdelve_rules::schema::Skill;
use tickdelve_rules::{Id, Prop, prop};
use tickdelve_sim::{AttackKind, Command, View};

use super::study;
use crate::allowed;
use crate::worth::is_caster;

/// Turns a skill on that is behind its share of the points, or off one that is ahead.
pub(super) fn adjust(view: View<'_>) -> Option<Command> {
    let rules = view.rules();
    let standings: Vec<(Id<Skill>, u64)> = shares(view)
        .map(|(id, share)| (id, u64::from(view.training(id).points) * 100 / share))
        .collect();
    let last = standings.iter().map(|standing| standing.1).min()?;
    let wanted = |id| {
        standings.iter().any(|standing| standing.0 == id && standing.1 <= last + last / 4 + 60)
    };
    rules.skills.ids().filter(|&id| wanted(id) != view.training(id).on).find_map(|id| {
        let skill = rules.key(id).to_owned();
        allowed(view, Command::Train { skill, on: wanted(id), target: None })
    })
}

/// Each skill that is worth training further, and its share.
fn shares(view: View<'_>) -> impl Iterator<Item = (Id<Skill>, u64)> {
    let (rules, props, caster) = (view.rules(), view.props(), is_caster(view));
    let weapon = view.strike().and_then(|strike| match strike.with {
        AttackKind::Weapon(kind) => rules[kind].weapon.as_ref()?.skill,
        AttackKind::Attack(..) => None,
    });
    let schools = if caster { study::schools(view) } else { &[] };
    let invokes = view
        .faith()
        .map(|faith| &rules[faith.god])
        .filter(|god| god.boons.iter().any(|boon| !boon.abilities.is_empty()));
    let devices = view.inventory().filter(|held| held.item.is_device()).count().min(5) as u64;
    let encumbrance = props.get(prop::ENCUMBRANCE);
    let is_sneak = crate::worth::is_sneak(view);
    let share = move |id: Id<Skill>| {
        let grants = |prop: Prop| rules[id].props.get(prop).is_some();
        let claims = [
            (Some(id) == weapon, if caster { 60 } else { 100 }),
            (grants(prop::MAX_HP), if caster { 80 } else { 110 }),
            (schools.contains(&id), 120 / schools.len().max(1) as u64),
            (grants(prop::SPELLCRAFT) && caster, 60),
            (grants(prop::DODGE_TRAINING), if encumbrance < 12 { 70 } else { 25 }),
            (grants(prop::ARMOUR_TRAINING) && encumbrance > 4, 60),
            (grants(prop::SHIELD_TRAINING) && props.has(prop::BLOCK), 45),
            (grants(prop::DEVICE_POWER), 3 * devices),
            (invokes.is_some_and(|god| grants(god.power_from)), 30),
            (grants(prop::STEALTH_TRAINING) && is_sneak, 60),
            (grants(prop::STAB) && is_sneak, 45),
        ];
        claims.iter().filter(|claim| claim.0).map(|claim| claim.1).sum()
    };
    let open = rules.skills.ids().filter(move |&id| {
        view.aptitude(id).is_some() && view.training(id).level < rules.tuning.character.max_skill
    });
    open.map(move |id| (id, share(id))).filter(|(_, share)| *share > 0)
}
