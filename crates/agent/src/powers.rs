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
        "own_auras": auras.collect::<Value>(),
        "blueprints": view.blueprints().into_iter().map(|id| blueprint(view, id)).collect::<Value>(),
        "built": view.built().map(|id| rules.key(id)).collect::<Value>(),
    })
}

fn ability(view: View<'_>, id: Id<Ability>, wait: Aut) -> Value {
    let cost = view.rules()[id].cost;
    json!({
        "id": view.rules().key(id),
        "aut": wait,
        "power": view.ability_power(id),
        "blocked": view.can_invoke(id).err().map(|refusal| refusal.to_string()),
        "divine": view.is_divine(id),
        "card": view.is_card(id),
        "cost": {
            "mp": cost.mana,
            "hp": view.health_cost(cost),
            "piety": cost.piety,
            "gold": cost.gold,
            "effort": cost.effort,
        },
    })
}

fn blueprint(view: View<'_>, id: Id<Blueprint>) -> Value {
    let progress = view.progress(id);
    json!({ "id": view.rules().key(id), "missing": progress.missing, "materials": progress.letters })
}
