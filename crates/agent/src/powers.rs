//! The part of the view that tells of the god, abilities, auras and blueprints.

use serde_json::{Value, json};
use tickdelve_rules::schema::{Ability, Blueprint};
use tickdelve_rules::{Aut, Id};
use tickdelve_sim::View;

pub(crate) fn json(view: View<'_>) -> Value {
    let (rules, faith) = (view.rules(), view.faith());
    let auras = view
        .own_auras()
        .map(|(aura, radius)| json!({ "status": rules.key(aura.status), "radius": radius }));
    json!({
        "god": faith.map(|faith| rules.key(faith.god)),
        "piety": faith.map(|faith| faith.piety),
        "rank": faith.map(|faith| faith.rank(rules)),
        "abilities": view.abilities().map(|(id, wait)| ability(view, id, wait)).collect::<Value>(),
        "moves": view.moves().iter().map(|&id| rules.key(id)).collect::<Value>(),
        "talents": view.talents().iter().map(|&id| rules.key(id)).collect::<Value>(),
        "choices": choices(view),
        "own_auras": auras.collect::<Value>(),
        "blueprints": view.blueprints().into_iter().map(|id| blueprint(view, id)).collect::<Value>(),
        "built": view.built().map(|id| rules.key(id)).collect::<Value>(),
    })
}

/// Of each entry, one option may be taken with `choose`.
fn choices(view: View<'_>) -> Value {
    let rules = view.rules();
    let talents = view
        .talent_choices()
        .into_iter()
        .map(|ids| ("talent", Value::from_iter(ids.into_iter().map(|id| rules.key(id)))));
    let offers =
        view.offers().map(|ids| ("ability", Value::from_iter(ids.iter().map(|&id| rules.key(id)))));
    let items = view.item_offers().map(|offer| {
        json!({
        "kind": "item",
        "options": offer.iter().map(|offered| rules.key(offered.0)).collect::<Value>(),
        "names": offer.iter().map(|offered| offered.1.name()).collect::<Value>(),
        })
    });
    talents
        .chain(offers)
        .map(|(kind, options)| json!({ "kind": kind, "options": options }))
        .chain(items)
        .collect()
}

fn ability(view: View<'_>, id: Id<Ability>, wait: Aut) -> Value {
    let cost = view.ability_costs(id);
    json!({
        "id": view.rules().key(id),
        "aut": wait,
        "power": view.ability_power(id),
        "blocked": view.can_invoke(id).err().map(|refusal| refusal.to_string()),
        "divine": view.is_divine(id),
        "card": view.is_card(id),
        "cost": {
            "mp": cost.mana,
            "hp": cost.health,
            "piety": cost.piety,
            "gold": cost.gold,
            "effort": cost.effort,
            "meter": cost.meter.map(|(id, points)| json!({ "id": view.rules().key(id), "points": points })),
        },
    })
}

fn blueprint(view: View<'_>, id: Id<Blueprint>) -> Value {
    let progress = view.progress(id);
    let rules = view.rules();
    let lacking = rules[id]
        .materials
        .iter()
        .zip(&progress.have)
        .filter(|(material, have)| **have < material.count);
    let whereabouts = lacking.flat_map(|(material, _)| view.whereabouts(material)).map(|found| {
        json!({
        "branch": rules.key(found.place.branch),
        "depth": found.place.depth(rules),
        "pos": found.pos,
        "carrier": found.carrier.map(|kind| rules.key(kind)),
        })
    });
    json!({
    "id": rules.key(id),
    "missing": progress.missing,
    "materials": progress.letters,
    "whereabouts": whereabouts.collect::<Value>(),
    })
}
