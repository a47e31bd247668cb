//! Choosing a spell to cast, to memorise or to forget.

use tickdelve_rules::grammar::{counted, list};
use tickdelve_rules::schema::Spell;
use tickdelve_rules::{Id, describe};
use tickdelve_sim::{Command, Costs, View};

use crate::dialog::page::Page;
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::pages::{inventory, item};
use crate::text::{Ink, faint, picture, plain, tint};

pub(super) fn to_cast(view: View<'_>) -> Dialog {
    let title = format!("Cast what? You have {} mana", view.mana());
    let mut dialog = Dialog::new(title).unless_empty("You know no spells.");
    for &id in view.spells() {
        let spell = || view.rules().key(id).to_owned();
        let command = Command::Cast { spell: spell(), target: None, force: false };
        let choice = if view.rules()[id].usage.aim.needs_target() {
            Choice::Aim(command)
        } else {
            Choice::Send(command)
        };
        let entry = entry(view, id, dialog.next_letter(), "cast", choice);
        dialog.entry(entry.button(
            Key::Char('-'),
            "forget",
            Choice::Send(Command::Forget { spell: spell() }),
        ));
    }
    dialog
}

pub(super) fn to_memorise(view: View<'_>) -> Dialog {
    let title = format!(
        "Memorise what? You have room for {}",
        counted(view.free_spell_levels().max(0), "level")
    );
    let mut dialog =
        Dialog::new(title).unless_empty("You carry no book with a spell that is new to you.");
    for id in view.unlearned_spells() {
        let choice = Choice::Send(Command::Memorise { spell: view.rules().key(id).to_owned() });
        dialog.entry(entry(view, id, dialog.next_letter(), "memorise", choice));
    }
    dialog
}

fn entry(view: View<'_>, id: Id<Spell>, key: Option<char>, verb: &str, choice: Choice) -> Entry {
    let (rules, spell, mastery) = (view.rules(), &view.rules()[id], view.casting_stats(id));
    let (colour, risk) = match mastery.severity {
        0 => (Ink::Good, "A failure only wastes the mana."),
        1..=4 => (Ink::Warning, "A failure is a mild miscast."),
        _ => (Ink::Bad, "A failure is a dangerous miscast."),
    };
    let schools = spell.schools.iter().map(|&school| match view.aptitude(school) {
        Some(aptitude) => {
            format!("{} {} (aptitude {aptitude:+})", rules[school].name, view.skill(school))
        }
        None => format!("{} (beyond you)", rules[school].name),
    });
    let schools = list(schools, "and");
    let price = match view.spell_costs(id) {
        Costs { health: health @ 1.., .. } => format!("It costs {health} health. "),
        Costs { mana, .. } if mana != i32::from(spell.level) => format!("It costs {mana} mana. "),
        _ => String::new(),
    };
    let figures = tint(format!("{:<4}", view.usage_time(&spell.usage).to_string()), Ink::Time)
        + faint(format!(" level {}  power {:>2}  ", spell.level, mastery.power))
        + tint(format!("fails {:>3}%", mastery.failure), colour);
    Entry::new(key, picture(rules, id) + plain(&spell.name), choice.clone())
        .aside(figures)
        .detail(inventory::cost(view, verb, &choice))
        .detail(faint(item::effects(view, &spell.usage, mastery.power)))
        .detail(faint(format!("{price}{schools}. {risk}")))
        .button(
            Key::Char('?'),
            "describe",
            Choice::Open(Page::Article(describe::spell(
                rules,
                id,
                Some(&view.reader(mastery.power)),
            ))),
        )
}
