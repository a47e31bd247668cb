//! The character sheet.

use tickdelve_rules::grammar::capitalised;
use tickdelve_rules::{Prop, prop};
use tickdelve_sim::{AttackKind, View};

use crate::describe::character::who;
use crate::describe::item::item_label;
use crate::dialog::Dialog;
use crate::pages::item::kilograms;
use crate::text::{Ink, Text, faint, joined, plain, strong, tint, turns};

/// A row of a two-column table.
pub(super) fn fact(label: &str, value: Text) -> Text {
    joined([faint(format!("{label:<13}")).into(), value], " ")
}

pub(super) fn sheet(view: View<'_>) -> Dialog {
    let (rules, profile, tally) = (view.rules(), view.combat_stats(), view.totals());
    let mut dialog = Dialog::new(format!("{}, level {}", capitalised(&who(view)), view.level()));
    let value = |name: &str, value: String| plain(format!("{name} ")) + strong(value);
    let property = |&id: &Prop| value(&rules[id].name, rules[id].quantity(view.props().get(id)));
    let mut row = |label: &str, parts: Vec<Text>| dialog.text(fact(label, joined(parts, ", ")));

    let regen = format!("{}.{:02}", profile.regen / 100, profile.regen % 100);
    row(
        "Body",
        vec![
            value("health", format!("{}/{}", view.hp(), view.max_hp())),
            value("regaining", regen) + plain(" a turn"),
            value("mana", format!("{}/{}", view.mana(), view.max_mana())),
        ],
    );
    row("Stats", [prop::STR, prop::INT, prop::DEX].iter().map(property).collect());
    row(
        "Defence",
        [prop::AC, prop::EV, prop::BLOCK, prop::WILL, prop::STEALTH].iter().map(property).collect(),
    );
    if let Some(strike) = profile.strike {
        row(
            "Attack",
            vec![
                value("damage up to", strike.damage.to_string()),
                value("accuracy", strike.accuracy.to_string()),
                value(if strike.is_missile { "shots" } else { "blows" }, strike.count.to_string()),
            ],
        );
    }
    for (strike, count) in &profile.extra {
        let AttackKind::Weapon(weapon) = strike.with else { continue };
        row(
            "Then",
            vec![
                plain(&rules[weapon].name).into(),
                value("damage up to", strike.damage.to_string()),
                value("accuracy", strike.accuracy.to_string()),
                value("strikes", count.to_string()),
            ],
        );
    }
    row(
        "Time",
        vec![
            value("attack", profile.attack.mean().to_string()),
            value("step", profile.step.mean().to_string()),
            property(&prop::SPEED),
        ],
    );
    if view.is_shared() {
        row(
            "Real time",
            vec![
                value("frames a turn", view.frames_per_turn().to_string()),
                value("slowing left", format!("{}%", view.slow_budget())),
            ],
        );
        if let Some(lost) = view.lost_blows() {
            row("", vec![tint(lost.to_string(), Ink::Warning).into()]);
        }
    }
    let resistances = rules.harms.iter().filter_map(|(_, harm)| {
        let taken = rules.tuning.combat.resistance.at(view.props().get(harm.resistance?));
        let colour = if taken < 100 { Ink::Good } else { Ink::Bad };
        (taken != 100).then(|| plain(format!("{} ", harm.name)) + tint(format!("{taken}%"), colour))
    });
    let resistances: Vec<_> = resistances.collect();
    row(
        "Damage taken",
        if resistances.is_empty() {
            vec![plain("in full, of every kind").into()]
        } else {
            resistances
        },
    );
    let carry = kilograms(view.props().get(prop::CARRY).max(0) as u32);
    let burden = (profile.burden > 0)
        .then(|| tint(format!("costing {} speed", profile.burden), Ink::Warning).into());
    let load = value("load", format!("{} of {carry} kg", kilograms(view.load())));
    row(
        "Pack",
        [load].into_iter().chain(burden).chain([value("gold", view.gold().to_string())]).collect(),
    );
    if let Some(faith) = view.faith() {
        let name = strong(&rules[faith.god].name).into();
        row(
            "God",
            vec![
                name,
                value("rank", faith.rank(rules).to_string()),
                value("piety", faith.piety.to_string()),
            ],
        );
    }
    row(
        "So far",
        vec![
            value("actions", tally.actions.to_string()),
            value("turns", turns(tally.aut)),
            value("kills", tally.kills.to_string()),
            value("next level", format!("{}%", view.level_progress())),
        ],
    );
    row("Seed", vec![strong(view.seed().to_string()).into()]);

    dialog.gap();
    let mut worn: Vec<_> = view.inventory().filter(|held| held.slot.is_some()).collect();
    for &slot in &rules[view.species()].slots {
        let held = worn.iter().position(|held| held.slot == Some(slot)).map(|at| worn.remove(at));
        let label = held.map_or(faint("-").into(), |held| {
            let dormant = tint(if held.dormant { "(dormant)" } else { "" }, Ink::Warning);
            joined([item_label(view, &held.item), dormant.into()], " ")
        });
        dialog.text(fact(&capitalised(&rules[slot].name), label));
    }
    for item in view.melded() {
        dialog.text(fact("Melded", item_label(view, &item)));
    }
    dialog
}
