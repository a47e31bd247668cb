//! The facts about the character, and the creatures in view, that are always on show.

use tickdelve_rules::grammar::capitalised;
use tickdelve_rules::{Rules, prop};
use tickdelve_sim::{AttackKind, Creature, FRAMES_PER_SECOND, View};

use crate::describe::character::{behaviour, conditions, stars, status_labels, who};
use crate::screen::{CreatureRow, FaithRow, Hud, MeterRow, PartyRow};
use crate::text::{Bar, Ink, Text, faint, joined, plain, tint};

/// `at_risk` is the most health that the next action could cost.
pub(super) fn hud(rules: &Rules, view: View<'_>, at_risk: i32) -> Hud {
    let (props, zone) = (view.props(), &rules[view.place().zone(rules)]);
    let strike = view.strike();
    let unarmed = match strike.map(|strike| strike.with) {
        Some(AttackKind::Weapon(kind)) => kind,
        _ => rules[view.species()].unarmed,
    };
    let faith = view.faith().map(|faith| {
        let god = &rules[faith.god];
        let name = tint(&god.name, Ink::Content(god.colour)).into();
        FaithRow { god: joined([name, stars(rules, faith)], " "), piety: faith.piety }
    });
    let party = view.party_members().map(|member| PartyRow {
        name: member.name.to_string(),
        health: Bar::health(member.hp, member.max_hp),
        fallen_for: member.fallen.map(|left| left.0 / FRAMES_PER_SECOND),
        depth: None,
    });
    Hud {
        character: capitalised(&who(view)),
        level: view.level(),
        level_progress: view.level_progress(),
        zone: tint(capitalised(&zone.name), Ink::Content(zone.wall_colour)).into(),
        depth: view.depth().0,
        floor: (rules[view.place().branch].depths.len() > 1 && view.scenario().is_none())
            .then_some(view.place().level + 1),
        health: Bar { at_risk, ..Bar::health(view.hp(), view.max_hp()) },
        mana: Bar { value: view.mana(), at_risk: 0, most: view.max_mana(), ink: Ink::Mana },
        meters: meters(view),
        faith,
        armour: props.get(prop::AC),
        evasion: props.get(prop::EV),
        block: props.get(prop::BLOCK).max(0),
        strength: props.get(prop::STR),
        intelligence: props.get(prop::INT),
        dexterity: props.get(prop::DEX),
        gold: view.gold(),
        weapon: view.wielded().map_or_else(|| rules[unarmed].name.clone(), |held| held.item.name()),
        blows: strike.map_or(1, |strike| strike.count),
        actions: view.totals().actions,
        aut: view.totals().aut,
        slowing: if view.is_shared() { Some(view.slow_budget() / 10 * 10) } else { None },
        conditions: conditions(view),
        party: party.collect(),
        creatures: creatures(view),
    }
}

fn meters(view: View<'_>) -> Vec<MeterRow> {
    let mut rows = Vec::new();
    for (id, points, tier) in view.meters().filter(|&(id, ..)| view.rules()[id].gauge) {
        let meter = &view.rules()[id];
        let (_, most) = meter.bounds(meter.tiers.len() - 1, view.level());
        let ink = if tier.quiet { Ink::Time } else { Ink::of_tone(tier.tone) };
        let tier = if tier.quiet { faint(&tier.name) } else { tint(&tier.name, ink).bold() };
        rows.push(MeterRow {
            name: capitalised(&meter.name),
            bar: Bar { value: points, at_risk: 0, most, ink },
            has_maximum: meter.max.is_some(),
            tier: tier.into(),
        });
    }
    rows
}

fn creatures(view: View<'_>) -> Vec<CreatureRow> {
    let is_in_party = |creature: &Creature<'_>| {
        view.party_members().any(|member| Some(member.name) == creature.player_name())
    };
    let mut creatures: Vec<_> =
        view.creatures().filter(|creature| !is_in_party(creature)).collect();
    creatures.sort_by_key(|creature| {
        (!creature.is_foe(), !creature.is_companion(), creature.distance())
    });
    creatures.into_iter().map(|creature| creature_row(view, creature)).collect()
}

fn creature_row(view: View<'_>, creature: Creature<'_>) -> CreatureRow {
    let rules = view.rules();
    let (glyph, ink) = match creature.kind() {
        Some(kind) => (rules[kind].glyph, Ink::Content(rules[kind].colour)),
        None => ('@', Ink::Bright),
    };
    let name = creature.player_name().map_or_else(|| creature.noun().to_owned(), String::from);
    let name = if creature.is_unusually_strong() {
        tint(name + "!", Ink::Bad).bold()
    } else {
        plain(name)
    };
    let (behaviour, statuses) = (Text::from(behaviour(creature)), status_labels(view, creature));
    // That a foe is hunting says less than any status that it has.
    let only_hunts = creature.is_foe()
        && creature.is_hunting()
        && creature.windup().is_none()
        && !creature.is_fleeing();
    let brief = match statuses.first() {
        Some(status) if only_hunts => status.clone(),
        _ => behaviour.clone(),
    };
    CreatureRow {
        pos: creature.pos(),

        glyph,
        ink,
        name: name.into(),
        health: Bar::health(creature.hp(), creature.max_hp()),
        behaviour,
        statuses,
        brief,
        advice: Text::default(),
    }
}
