//! All that a player can see, as JSON. Every key here is a promise to other programs.

use serde_json::{Value, json};
use tickdelve_rules::schema::{Spell, Status};
use tickdelve_rules::{Id, Props, Rules};
use tickdelve_sim::{
    ActiveStatus, Creature, KnownItem, SIGHT_RADIUS, ScoreOutcome, StrikeOdds, View,
};
use tickdelve_worldgen::Pos;

use crate::forecast::{self, mean_aut, range};
use crate::powers;

pub(crate) fn json(view: View<'_>) -> Value {
    let mut all = character(view);
    for part in [powers::json(view), surroundings(view), inventory_fields(view)] {
        merge(&mut all, part);
    }
    all["forecast"] = forecast::of_usual_commands(view);
    if view.is_shared() {
        merge(&mut all, party_fields(view));
    }
    all
}

fn merge(object: &mut Value, more: Value) {
    if let (Value::Object(fields), Value::Object(more)) = (object, more) {
        fields.extend(more);
    }
}

fn character(view: View<'_>) -> Value {
    let (rules, profile) = (view.rules(), view.combat_stats());
    let meters = view.meters().map(|(id, points, tier)| {
        let max = rules[id].max.map(|_| rules[id].capacity(view.level()));
        (rules.key(id), json!({ "points": points, "max": max, "tier": tier.id }))
    });
    let skills = rules.skills.ids().map(|id| {
        let training = view.training(id);
        let skill = json!({
            "level": training.level,
            "effective": view.skill(id),
            "progress": view.skill_progress(id),
            "training": training.on,
            "target": training.target,
            "aptitude": view.aptitude(id),
        });
        (rules.key(id), skill)
    });
    let lasting =
        view.lasting().map(|status| json!({ "id": rules.key(status.id), "power": status.power }));
    json!({
        "seed": view.seed(),
        "species": rules.key(view.species()),
        "background": rules.key(view.background()),
        "outcome": view.outcome().map(ScoreOutcome::from),
        "busy": view.is_busy(),
        "level": view.level(),
        "level_progress": view.level_progress(),
        "hp": view.hp(),
        "max_hp": view.max_hp(),
        "mp": view.mana(),
        "max_mp": view.max_mana(),
        "energy": view.energy(),
        "kills": view.totals().kills,
        "move_aut": mean_aut(profile.step),
        "attack_aut": mean_aut(profile.attack),
        "props": props(rules, view.props()),
        "statuses": statuses(rules, &view.statuses().cloned().collect::<Vec<_>>()),
        "meters": meters.collect::<Value>(),
        "skills": skills.collect::<Value>(),
        "spells": view.spells().iter().map(|&id| spell(view, id)).collect::<Value>(),
        "unlearned_spells": view.unlearned_spells().into_iter().map(|id| spell(view, id)).collect::<Value>(),
        "free_spell_levels": view.free_spell_levels(),
        "lasting": lasting.collect::<Value>(),
        "auras": auras(rules, view.auras()),
    })
}

fn party_fields(view: View<'_>) -> Value {
    json!({
        "name": view.name(),
        "party": view.party_members().map(|member| member.name).collect::<Vec<_>>(),
        "invitations": view.invitations(),
        "ready": view.is_ready(),
        "slowed": view.is_slowed(),
        "slowed_by": view.slowed_by(),
        "fallen": view.is_fallen(),
    })
}

fn spell(view: View<'_>, id: Id<Spell>) -> Value {
    let (rules, mastery) = (view.rules(), view.casting_stats(id));
    let costs = view.spell_costs(id);
    json!({
        "id": rules.key(id), "level": rules[id].level, "power": mastery.power, "failure": mastery.failure,
        "aut": f64::from(view.usage_time(&rules[id].usage).0) / 100.0,
        "cost": { "mp": costs.mana, "hp": costs.health },
    })
}

fn surroundings(view: View<'_>) -> Value {
    let rules = view.rules();
    let legend = view.map().layers().map(|(id, _)| (rules[id].ascii, rules.key(id)));
    let in_sight = view.pos().within(SIGHT_RADIUS).filter(|&pos| view.in_sight(pos));
    let stairs = view.stairs().iter().map(|stair| json!({ "pos": stair.pos, "way": stair.way, "branch": stair.branch.map(|id| rules.key(id)) }));
    let items = view.piles().flat_map(|pos| {
        let place = move |(index, found)| item(view, &found, json!({ "pos": pos, "index": index }));
        view.pile(pos).enumerate().map(place)
    });
    let altars = view
        .landmarks()
        .iter()
        .filter_map(|&pos| Some(json!({ "pos": pos, "god": rules.key(view.altar_at(pos)?) })));
    let clouds = view.pos().within(SIGHT_RADIUS).filter_map(|pos| {
        let (id, harmful) = (rules.key(view.cloud_at(pos)?), view.harmful_cloud_at(pos).is_some());
        Some(json!({ "pos": pos, "id": id, "harmful": harmful }))
    });
    let wares = view
        .shop_items()
        .map(|ware| item(view, &ware.item, json!({ "index": ware.index, "price": ware.price })));
    json!({
        "depth": view.depth(),
        "exiled": view.is_exiled(),
        "zone": rules.key(view.place().zone(rules)),
        "branch": rules.key(view.place().branch),
    "visited": view.visited().map(|place| json!({ "branch": rules.key(place.branch), "depth": place.depth(rules) })).collect::<Value>(),
        "pos": view.pos(),
        "map": rows(view, |pos| view.tile(pos).map(|tile| tile.ascii)),
        "terrain": rows(view, |pos| view.terrain_at(pos).map(|id| rules[id].ascii)),
        "legend": legend.collect::<Value>(),
        "in_sight": in_sight.collect::<Vec<_>>(),
        "stairs": stairs.collect::<Value>(),
        "altars": altars.collect::<Value>(),
        "shop": view.shop().map(|id| rules.key(id)),
        "wares": wares.collect::<Value>(),
        "clouds": clouds.collect::<Value>(),
        "sensed": view.sensed().collect::<Vec<_>>(),
        "items": items.collect::<Value>(),
        "monsters": view.creatures().map(|seen| creature(rules, seen)).collect::<Value>(),
        "unseen_attacker": view.unseen_attacker(),
    })
}

fn rows(view: View<'_>, symbol: impl Fn(Pos) -> Option<char>) -> Vec<String> {
    let (width, height) = (i32::from(view.map().width), i32::from(view.map().height));
    let row = |y| (0..width).map(|x| symbol(Pos::new(x, y)).unwrap_or(' ')).collect();
    (0..height).map(row).collect()
}

fn inventory_fields(view: View<'_>) -> Value {
    let rules = view.rules();
    let inventory = view.inventory().map(|held| {
        let slot = held.slot.map(|slot| rules.key(slot));
        item(
            view,
            &held.item,
            json!({ "letter": held.letter, "slot": slot, "dormant": held.dormant }),
        )
    });
    let melded = view
        .melded()
        .enumerate()
        .map(|(index, melded)| item(view, &melded, json!({ "index": index })));
    let identified = rules.items.ids().filter_map(|id| Some((rules.key(id), view.appearance(id)?)));
    let ignored = view.ignore_rules().iter().map(|rule| {
        json!({
            "kind": rule.kind.map(|id| rules.key(id)),
            "class": rule.class.map(|id| rules.key(id)),
            "feeling": rule.feeling,
            "affix": rule.affix.map(|id| rules.key(id)),
            "even_unknown": rule.even_unknown,
        })
    });
    json!({
        "inventory": inventory.collect::<Value>(),
        "melded": melded.collect::<Value>(),
        "free_meld_slots": view.free_meld_slots(),
        "gold": view.gold(),
        "load": view.load(),
        "identified": identified.collect::<Value>(),
        "ignored": ignored.collect::<Value>(),
    })
}

fn item(view: View<'_>, item: &KnownItem<'_>, mut whereabouts: Value) -> Value {
    let rules = view.rules();
    let absorb = view.absorption(item).map(|gain| {
        json!({
            "meter": rules.key(gain.meter),
            "points": gain.points,
            "uncertain": gain.uncertain,
            "actions": gain.actions,
        })
    });
    let facts = json!({
        "name": item.name(),
        "kind": item.kind.map(|kind| rules.key(kind)),
        "class": rules.key(item.class),
        "count": item.count,
        "affixes": item.affixes().map(|affix| (rules.key(affix.id), affix.value)).collect::<Value>(),
        "unknown": item.unknown_affix_count(),
        "feeling": item.feeling(),
        "artifact": item.artifact().map(|id| rules.key(id)),
        "corrosion": item.corrosion(),
        "charges": item.charges,
        "weight": item.weight(),
        "useless": view.is_useless(item),
        "absorb": absorb,
    });
    merge(&mut whereabouts, facts);
    whereabouts
}

fn creature(rules: &Rules, seen: Creature<'_>) -> Value {
    let windup = |(id, cells)| json!({ "ability": rules.key(id), "cells": cells, "aut": seen.windup_left() });
    json!({
        "id": seen.id(),
        "kind": seen.kind().map(|kind| rules.key(kind)),
        "name": seen.noun(),
        "player": seen.player_name(),
        "pos": seen.pos(),
        "hp": seen.hp(),
        "max_hp": seen.max_hp(),
        "foe": seen.is_foe(),
        "companion": seen.is_companion(),
        "level": seen.level(),
        "auras": auras(rules, seen.auras()),
        "awareness": seen.awareness(),
        "fleeing": seen.is_fleeing(),
        "notice_chance": seen.notice_chance(),
        "stab": seen.stab_odds().map(|odds| [odds.damage.low, odds.damage.high]),
        "speed": f64::from(seen.speed()) / 100.0,
        "energy": seen.energy(),
        "props": props(rules, seen.props()),
        "statuses": statuses(rules, seen.statuses()),
        "open": seen.is_open(),
        "open_aut": seen.open_for(),
        "windup": seen.windup().map(windup),
        "its_strikes": seen.strikes().map(|(_, against_you)| odds(against_you)).collect::<Value>(),
        "your_strike": odds(seen.odds_against()),
    })
}

fn odds(odds: StrikeOdds) -> Value {
    json!({ "hit": odds.hit, "damage": range(odds.damage), "mean": f64::from(odds.mean) / 100.0 })
}

fn props(rules: &Rules, props: &Props) -> Value {
    props.iter().map(|(prop, amount)| (rules.key(prop), amount)).collect()
}

fn statuses(rules: &Rules, statuses: &[ActiveStatus]) -> Value {
    let entry = |status: &ActiveStatus| json!({ "id": rules.key(status.id), "aut": status.left, "power": status.power });
    statuses.iter().filter(|status| !rules[status.id].hidden).map(entry).collect()
}

fn auras(rules: &Rules, statuses: &[Id<Status>]) -> Value {
    statuses.iter().map(|&id| rules.key(id)).collect()
}
