//! All that is true of the character's body, passing or lasting, in words.

use ratatui::style::{Color, Stylize};
use tickdelve_rules::grammar::{capitalised, counted};
use tickdelve_rules::schema::Status;
use tickdelve_rules::{Id, Prop, describe, prop};
use tickdelve_sim::View;

use super::{GameTopic, Topic, melding};
use crate::Key;
use crate::dialog::{Choice, Dialog};
use crate::paint::ink;
use crate::paint::text::{Text, plain, tint};

pub(super) fn page(view: View<'_>) -> Dialog {
    let rules = view.rules();
    let mut dialog = Dialog::new("Traits");
    let reader = view.reader(1);
    let built = view.built().map(|id| {
        told(
            &rules[id].name,
            ink::GOOD,
            &describe::blueprint_effects(rules, id, Some(&reader)).join(" "),
        )
    });
    let melded =
        view.melded().map(|item| told(&item.name(), ink::BRIGHT, &melding::lent(view, &item)));
    for (heading, lines) in [
        ("For now", passing(view)),
        ("Mutations and lasting changes", lasting(view)),
        ("Built into you", built.collect()),
        ("Melded", melded.collect()),
        ("All told, with your gear", properties(view)),
    ] {
        if !lines.is_empty() {
            dialog.section(heading);
        }
        lines.into_iter().for_each(|line| dialog.text(line));
    }
    let species = describe::species(rules, view.species(), Some(&reader));
    dialog.section(species.title);
    dialog.paragraphs(species.lines);

    for ((meter, ..), key) in view.meters().zip(['m', 'n']) {
        let article = Topic::Article(describe::meter(rules, meter, Some(&reader)));
        dialog.button(Key::Char(key), &rules[meter].name, Choice::Open(article));
    }
    if !view.blueprints().is_empty() {
        dialog.button(Key::Char('b'), "blueprints", Choice::Open(GameTopic::Blueprints.into()));
    }
    if view.melded().next().is_some() || view.pack().any(|held| view.could_meld(&held.item)) {
        dialog.button(Key::Char('&'), "meld", Choice::Open(GameTopic::Meld.into()));
    }
    dialog
}

fn told(name: &str, colour: Color, meaning: &str) -> Text {
    tint(capitalised(name) + ". ", colour).bold() + plain(meaning)
}

/// A status, with `remark` after its name and its numbers for this many doses.
fn status(view: View<'_>, id: Id<Status>, doses: u16, remark: &str) -> Text {
    let (entry, reader) = (&view.rules()[id], view.reader(doses.into()));
    let doses =
        if entry.stacks > 1 { format!(", {}", counted(doses, "dose")) } else { String::new() };
    told(
        &format!("{}{doses}{remark}", entry.name),
        ink::of_tone(entry.tone),
        &describe::active_status(view.rules(), id, &reader, Some(view.props())),
    )
}

fn passing(view: View<'_>) -> Vec<Text> {
    let rules = view.rules();
    let statuses = view
        .statuses()
        .map(|own| status(view, own.id, own.power, &format!(", for {} turns", own.left)));
    let auras = view.auras().iter().map(|&id| status(view, id, 1, ", by an aura"));
    let tiers = view.meters().map(|(id, points, tier)| {
        let meter = &rules[id];
        let most =
            meter.max.map(|_| format!("/{}", meter.capacity(view.level()))).unwrap_or_default();
        let effects = describe::tier(rules, tier, &view.reader(1));
        told(
            &format!("{} ({} {points}{most})", tier.name, meter.name),
            if tier.quiet { ink::BRIGHT } else { ink::of_tone(tier.tone) },
            if effects.is_empty() { &meter.description } else { &effects },
        )
    });
    statuses.chain(auras).chain(tiers).collect()
}

/// What a blueprint left is told under the blueprint.
fn lasting(view: View<'_>) -> Vec<Text> {
    let is_built = |status: Id<Status>| {
        let mut effects = view.built().flat_map(|id| &view.rules()[id].effects);
        effects.any(|effect| effect.status() == Some(status))
    };
    view.lasting()
        .filter(|own| !is_built(own.id))
        .map(|own| status(view, own.id, own.power, ""))
        .collect()
}

fn properties(view: View<'_>) -> Vec<Text> {
    let rules = view.rules();
    let is_resistance = |id: Prop| rules.harms.iter().any(|(_, harm)| harm.resistance == Some(id));
    // What everyone has is no trait, and what a status gives has been told with it.
    let statuses =
        view.statuses().chain(view.lasting()).map(|own| own.id).chain(view.auras().iter().copied());
    let told_above = statuses.map(|id| &rules[id].props).chain([&rules.tuning.character.props]);
    let is_news = |id: Prop| told_above.clone().all(|grants| grants.get(id).is_none());
    let (mut lines, mut resistances) = (Vec::new(), Vec::new());
    for (id, amount) in view.props().iter() {
        let (entry, phrase) = (&rules[id], describe::property(rules, id, amount));
        if is_resistance(id) {
            resistances.push(phrase);
        } else if amount > 0 && entry.aura.is_some() {
            lines.push(told(
                &format!("{}, {}", entry.name, counted(amount, "cell")),
                ink::TIME,
                &entry.description,
            ));
        } else if amount > 0 && (entry.flag && is_news(id) || id == prop::MELD_SLOTS) {
            lines.push(told(&phrase, ink::BRIGHT, &entry.description));
        }
    }
    lines.extend(
        (!resistances.is_empty()).then(|| plain(capitalised(&resistances.join(", ")) + ".").into()),
    );
    lines
}
