//! All that is true of the character's body, passing or lasting, in words.

use tickdelve_rules::grammar::{capitalised, counted};
use tickdelve_rules::schema::Status;
use tickdelve_rules::{Id, Prop, describe, prop};
use tickdelve_sim::View;

use crate::dialog::page::{GamePage, Page};
use crate::dialog::{Choice, Dialog};
use crate::key::Key;
use crate::pages::melding;
use crate::text::{Ink, Text, plain, tint};

pub(super) fn page(view: View<'_>) -> Dialog {
    let rules = view.rules();
    let mut dialog = Dialog::new("Traits");
    let reader = view.reader(1);
    let built = view.built().map(|id| {
        named_line(
            &rules[id].name,
            Ink::Good,
            &describe::blueprint_effects(rules, id, Some(&reader)).join(" "),
        )
    });
    let melded = view
        .melded()
        .map(|item| named_line(&item.name(), Ink::Bright, &melding::lent(view, &item)));
    let talents = view.talents().iter().map(|&id| {
        let (ink, remark) = if view.is_talent_active(id) {
            (Ink::Good, "")
        } else {
            (Ink::Faint, " (not with this weapon)")
        };
        named_line(&format!("{}{remark}", rules[id].name), ink, &rules[id].description)
    });
    for (heading, lines) in [
        ("For now", passing(view)),
        ("Mutations and lasting changes", lasting(view)),
        ("Talents", talents.collect()),
        ("Built into you", built.collect()),
        ("Melded", melded.collect()),
        ("All told, with your gear", properties(view)),
    ] {
        if !lines.is_empty() {
            dialog.section(heading);
        }
        for line in lines {
            dialog.text(line);
        }
    }
    let species = describe::species(rules, view.species(), Some(&reader));
    dialog.section(species.title);
    dialog.paragraphs(species.lines);

    for ((meter, ..), key) in view.meters().zip(['m', 'n']) {
        let article = Page::Article(describe::meter(rules, meter, Some(&reader)));
        dialog.button(Key::Char(key), &rules[meter].name, Choice::Open(article));
    }
    if !view.blueprints().is_empty() {
        dialog.button(Key::Char('b'), "blueprints", Choice::Open(GamePage::Blueprints.into()));
    }
    if view.melded().next().is_some() || view.inventory().any(|held| view.could_meld(&held.item)) {
        dialog.button(Key::Char('&'), "meld", Choice::Open(GamePage::Meld.into()));
    }
    dialog
}

fn named_line(name: &str, colour: Ink, meaning: &str) -> Text {
    tint(capitalised(name) + ". ", colour).bold() + plain(meaning)
}

/// A status, with `remark` after its name and its numbers for this many doses.
fn status(view: View<'_>, id: Id<Status>, doses: u16, remark: &str) -> Text {
    let (entry, reader) = (&view.rules()[id], view.reader(doses.into()));
    let doses =
        if entry.stacks > 1 { format!(", {}", counted(doses, "dose")) } else { String::new() };
    named_line(
        &format!("{}{doses}{remark}", entry.name),
        Ink::of_tone(entry.tone),
        &describe::active_status(view.rules(), id, &reader, Some(view.props())),
    )
}

fn passing(view: View<'_>) -> Vec<Text> {
    let rules = view.rules();
    let statuses = view.statuses().map(|active| {
        status(view, active.id, active.power, &format!(", for {} turns", active.left))
    });
    let auras = view.auras().iter().map(|&id| status(view, id, 1, ", by an aura"));
    let tiers = view.meters().map(|(id, points, tier)| {
        let meter = &rules[id];
        let most =
            meter.max.map(|_| format!("/{}", meter.capacity(view.level()))).unwrap_or_default();
        let effects = describe::tier(rules, tier, &view.reader(1));
        named_line(
            &format!("{} ({} {points}{most})", tier.name, meter.name),
            if tier.quiet { Ink::Bright } else { Ink::of_tone(tier.tone) },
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
        .filter(|status| !is_built(status.id))
        .map(|active| status(view, active.id, active.power, ""))
        .collect()
}

fn properties(view: View<'_>) -> Vec<Text> {
    let rules = view.rules();
    let is_resistance = |id: Prop| rules.harms.iter().any(|(_, harm)| harm.resistance == Some(id));
    // What everyone has is no trait, and what a status gives has been told with it.
    let statuses = view
        .statuses()
        .chain(view.lasting())
        .map(|status| status.id)
        .chain(view.auras().iter().copied());
    let told_above = statuses.map(|id| &rules[id].props).chain([&rules.tuning.character.props]);
    let is_news = |id: Prop| told_above.clone().all(|grants| grants.get(id).is_none());
    let (mut lines, mut resistances) = (Vec::new(), Vec::new());
    for (id, amount) in view.props().iter() {
        let (entry, phrase) = (&rules[id], describe::property(rules, id, amount));
        if is_resistance(id) {
            resistances.push(phrase);
        } else if amount > 0 && entry.aura.is_some() {
            lines.push(named_line(
                &format!("{}, {}", entry.name, counted(amount, "cell")),
                Ink::Time,
                &entry.description,
            ));
        } else if amount > 0 && (entry.flag && is_news(id) || id == prop::MELD_SLOTS) {
            lines.push(named_line(&phrase, Ink::Bright, &entry.description));
        }
    }
    if !resistances.is_empty() {
        lines.push(plain(capitalised(&resistances.join(", ")) + ".").into());
    }
    lines
}
