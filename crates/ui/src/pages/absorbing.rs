//! Choosing what to absorb, from the pack and from underfoot.

use tickdelve_rules::grammar::{capitalised, counted};
use tickdelve_sim::{AbsorptionYield, Command, KnownItem, View};

use crate::describe::item::{item_label, item_notes};
use crate::dialog::page::{GamePage, Spot};
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::pages::inventory;
use crate::text::{Ink, Text, faint, joined, plain, strong, tint};

#[derive(Clone, Copy)]
struct Absorbable<'a> {
    spot: Spot,
    item: KnownItem<'a>,
    gain: AbsorptionYield,
    in_use: bool,
}

impl Absorbable<'_> {
    /// Gear gives up the magic of its whole stack at once.
    fn portions(&self) -> usize {
        if self.item.feeling().is_some() { 1 } else { self.item.count.into() }
    }
}

fn absorbables(view: View<'_>) -> Vec<Absorbable<'_>> {
    let mut inventory: Vec<_> = view.inventory().collect();
    inventory.sort_by_key(|held| {
        (held.slot.is_some(), view.rules()[held.item.class].order, held.letter)
    });
    let underfoot =
        view.pile(view.pos()).enumerate().map(|(index, item)| (Spot::Floor(index), item, false));
    let carried = inventory
        .into_iter()
        .map(|held| (Spot::Inventory(held.letter), held.item, held.slot.is_some()));
    underfoot
        .chain(carried)
        .filter_map(|(spot, item, in_use)| {
            Some(Absorbable { spot, item, gain: view.absorption(&item)?, in_use })
        })
        .collect()
}

pub(super) fn command(spots: &[Spot]) -> Command {
    let (mut items, mut floor) = (Vec::new(), Vec::new());
    for &spot in spots {
        match spot {
            Spot::Inventory(letter) => items.push(letter),
            Spot::Floor(index) => floor.push(index),
        }
    }
    Command::Absorb { items, floor, force: false }
}

pub(super) fn chooser(view: View<'_>, marked: &[Spot]) -> Dialog {
    let absorbables = absorbables(view);
    let chosen = marked
        .iter()
        .filter_map(|&spot| absorbables.iter().find(|absorbable| absorbable.spot == spot));
    let total = chosen
        .map(|absorbable| (absorbable.gain, u32::from(absorbable.gain.actions)))
        .reduce(|sum, next| {
            let (points, uncertain) =
                (sum.0.points + next.0.points, sum.0.uncertain || next.0.uncertain);
            (AbsorptionYield { points, uncertain, ..sum.0 }, sum.1 + next.1)
        });
    let mut dialog = Dialog::new("Absorb what? A letter marks one more")
        .unless_empty("Nothing that you carry or stand on has magic to absorb.");
    let swap = |spots: Vec<Spot>| Choice::Swap(GamePage::Absorb(spots).into());
    let mut free_letters =
        ('a'..='z').chain('A'..='Z').filter(|&letter| view.held(letter).is_none());
    let mut last_heading = "";
    for absorbable in &absorbables {
        let (key, heading, page) = match absorbable.spot {
            Spot::Floor(_) => (free_letters.next(), "Underfoot", GamePage::Cell(view.pos())),
            Spot::Inventory(letter) => (
                Some(letter),
                if absorbable.in_use { "In use" } else { "Carried" },
                GamePage::InventoryItem(letter),
            ),
        };
        if std::mem::replace(&mut last_heading, heading) != heading {
            dialog.heading(heading);
        }
        let count = marked.iter().filter(|&&spot| spot == absorbable.spot).count();
        let mut next = marked.to_vec();
        if count < absorbable.portions() {
            next.push(absorbable.spot);
        } else {
            next.retain(|&spot| spot != absorbable.spot);
        }
        let mark = match count {
            0 => faint("[ ]"),
            1 if absorbable.portions() == 1 => strong("[x]"),
            _ => strong(format!("[{count}]")),
        };
        let (verb, spots) = match marked.len() {
            0 => ("absorb this".to_owned(), vec![absorbable.spot]),
            count => (format!("absorb the {count} marked"), marked.to_vec()),
        };
        let (send, (gain, actions)) = (
            Choice::Send(command(&spots)),
            total.unwrap_or((absorbable.gain, absorbable.gain.actions.into())),
        );
        let value = strong(format!("{:>6}", points(absorbable.gain))).into();
        let id = match absorbable.spot {
            Spot::Floor(_) => absorbable.item.name(),
            Spot::Inventory(letter) => format!("{letter} {}", absorbable.item.name()),
        };
        let entry = Entry::new(
            key,
            joined([mark.into(), item_label(view, &absorbable.item)], " "),
            swap(next.clone()),
        )
        .id(id)
        .aside(joined([item_notes(view, &absorbable.item), value], " "))
        .detail(outcome(view, gain, actions))
        .detail(inventory::cost(view, "absorb", &send))
        .detail(faint(remains(absorbable)))
        .button(Key::Enter, &verb, send)
        .button(Key::Char(' '), "mark", swap(next))
        .button(Key::Char('?'), "describe", Choice::Open(page.into()));
        dialog.entry(entry);
    }
    let underfoot =
        absorbables.iter().filter(|absorbable| matches!(absorbable.spot, Spot::Floor(_)));
    let underfoot: Vec<_> =
        underfoot.flat_map(|absorbable| vec![absorbable.spot; absorbable.portions()]).collect();
    let useless = Command::AbsorbUseless { force: false };
    if matches!(view.check(&useless), Err(tickdelve_sim::Refusal::Confirm(_))) {
        dialog.button(Key::Char('*'), "all that is useless", Choice::Send(useless));
    }
    if underfoot.len() > 1 {
        let carried = marked.iter().filter(|spot| matches!(spot, Spot::Inventory(_)));
        dialog.button(
            Key::Char(','),
            "all underfoot",
            swap(carried.copied().chain(underfoot).collect()),
        );
    }
    dialog
}

/// `2500`, `300?` where there may be more, or `?` alone.
fn points(gain: AbsorptionYield) -> String {
    match (gain.points, gain.uncertain) {
        (0, _) => "?".to_owned(),
        (points, true) => format!("{points}?"),
        (points, false) => points.to_string(),
    }
}

/// One sentence for an item's page.
pub(super) fn worth(view: View<'_>, gain: AbsorptionYield) -> String {
    let (meter, time) = (&view.rules()[gain.meter].name, counted(gain.actions, "action"));
    match (gain.points, gain.uncertain) {
        (0, _) => format!("Absorbing it takes {time}. You cannot tell what {meter} it would give."),
        (points, true) => format!(
            "Absorbing it takes {time}, and gives {points} {meter}, or more for what is unknown."
        ),
        (points, false) => format!("Absorbing it takes {time}, and gives {points} {meter}."),
    }
}

/// Where the meter would stand afterwards.
fn outcome(view: View<'_>, gain: AbsorptionYield, actions: u32) -> Text {
    let meter = &view.rules()[gain.meter];
    let now = view.meters().find(|meter| meter.0 == gain.meter).map_or(0, |meter| meter.1);
    let then = now.saturating_add(gain.points).min(meter.capacity(view.level()));
    let (tier, spilt) = (meter.tier(then, view.level()), gain.points - (then - now));
    let mut line = plain(format!("{} {now} → ", capitalised(&meter.name)))
        + strong(format!("{then}{}", if gain.uncertain { " or more" } else { "" }))
        + tint(
            format!(" ({})", tier.name),
            if tier.quiet { Ink::Plain } else { Ink::of_tone(tier.tone) },
        )
        + plain(format!(" in {}", counted(actions, "action")));
    if spilt > 0 {
        line += tint(format!(", and {spilt} is wasted"), Ink::Warning);
    }
    line
}

fn remains(absorbable: &Absorbable<'_>) -> &'static str {
    match absorbable.item.feeling() {
        Some(_) if absorbable.gain.uses_it_up => "This one is used up.",
        Some(_) => "This one is left whole, but without its magic.",
        None if absorbable.item.kind.is_none() => "This one is used up, and you learn what it was.",
        None => "This one is used up.",
    }
}
