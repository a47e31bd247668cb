//! Choosing what to absorb, from the pack and from underfoot.

use tickdelve_rules::grammar::{capitalised, counted};
use tickdelve_sim::{Command, KnownItem, View, Yield};

use super::{GameTopic, item, pack};
use crate::Key;
use crate::dialog::{Choice, Dialog, Entry};
use crate::paint::ink;
use crate::paint::text::{Text, faint, joined, plain, strong, tint};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spot {
    Pack(char),
    /// Its place in the pile underfoot.
    Floor(usize),
}

#[derive(Clone, Copy)]
struct Morsel<'a> {
    spot: Spot,
    item: KnownItem<'a>,
    gain: Yield,
    in_use: bool,
}

impl Morsel<'_> {
    /// Gear gives up the magic of its whole stack at once.
    fn helpings(&self) -> usize {
        if self.item.feeling().is_some() { 1 } else { self.item.count.into() }
    }
}

fn morsels(view: View<'_>) -> Vec<Morsel<'_>> {
    let mut pack: Vec<_> = view.pack().collect();
    pack.sort_by_key(|held| {
        (held.slot.is_some(), view.rules()[held.item.class].order, held.letter)
    });
    let underfoot =
        view.pile(view.pos()).enumerate().map(|(index, item)| (Spot::Floor(index), item, false));
    let carried =
        pack.into_iter().map(|held| (Spot::Pack(held.letter), held.item, held.slot.is_some()));
    underfoot
        .chain(carried)
        .filter_map(|(spot, item, in_use)| {
            Some(Morsel { spot, item, gain: view.absorption(&item)?, in_use })
        })
        .collect()
}

pub(super) fn command(spots: &[Spot]) -> Command {
    let (mut items, mut floor) = (Vec::new(), Vec::new());
    for &spot in spots {
        match spot {
            Spot::Pack(letter) => items.push(letter),
            Spot::Floor(index) => floor.push(index),
        }
    }
    Command::Absorb { items, floor, force: false }
}

pub(super) fn chooser(view: View<'_>, marked: &[Spot]) -> Dialog {
    let morsels = morsels(view);
    let chosen = marked.iter().filter_map(|&spot| morsels.iter().find(|own| own.spot == spot));
    let total =
        chosen.map(|morsel| (morsel.gain, u32::from(morsel.gain.actions))).reduce(|sum, next| {
            let (points, uncertain) =
                (sum.0.points + next.0.points, sum.0.uncertain || next.0.uncertain);
            (Yield { points, uncertain, ..sum.0 }, sum.1 + next.1)
        });
    let mut dialog = Dialog::new("Absorb what? A letter marks one more")
        .unless_empty("Nothing that you carry or stand on has magic to absorb.");
    let swap = |spots: Vec<Spot>| Choice::Swap(GameTopic::Absorb(spots).into());
    let mut free_letters =
        ('a'..='z').chain('A'..='Z').filter(|&letter| view.held(letter).is_none());
    let mut last_heading = "";
    for morsel in &morsels {
        let (key, heading, page) = match morsel.spot {
            Spot::Floor(_) => (free_letters.next(), "Underfoot", GameTopic::Cell(view.pos())),
            Spot::Pack(letter) => (
                Some(letter),
                if morsel.in_use { "In use" } else { "Carried" },
                GameTopic::Held(letter),
            ),
        };
        if std::mem::replace(&mut last_heading, heading) != heading {
            dialog.heading(heading);
        }
        let count = marked.iter().filter(|&&spot| spot == morsel.spot).count();
        let mut next = marked.to_vec();
        if count < morsel.helpings() {
            next.push(morsel.spot);
        } else {
            next.retain(|&spot| spot != morsel.spot);
        }
        let mark = match count {
            0 => faint("[ ]"),
            1 if morsel.helpings() == 1 => strong("[x]"),
            _ => strong(format!("[{count}]")),
        };
        let (verb, spots) = match marked.len() {
            0 => ("absorb this".to_owned(), vec![morsel.spot]),
            count => (format!("absorb the {count} marked"), marked.to_vec()),
        };
        let (send, (gain, actions)) = (
            Choice::Send(command(&spots)),
            total.unwrap_or((morsel.gain, morsel.gain.actions.into())),
        );
        let value = strong(format!("{:>6}", points(morsel.gain))).into();
        let id = match morsel.spot {
            Spot::Floor(_) => morsel.item.name(),
            Spot::Pack(letter) => format!("{letter} {}", morsel.item.name()),
        };
        let entry = Entry::new(
            key,
            joined([mark.into(), item::label(view, &morsel.item)], " "),
            swap(next.clone()),
        )
        .id(id)
        .aside(joined([item::notes(view, &morsel.item), value], " "))
        .detail(outcome(view, gain, actions))
        .detail(pack::cost(view, "absorb", &send))
        .detail(faint(remains(morsel)))
        .button(Key::Enter, &verb, send)
        .button(Key::Char(' '), "mark", swap(next))
        .button(Key::Char('?'), "describe", Choice::Open(page.into()));
        dialog.entry(entry);
    }
    let underfoot = morsels.iter().filter(|morsel| matches!(morsel.spot, Spot::Floor(_)));
    let underfoot: Vec<_> =
        underfoot.flat_map(|morsel| vec![morsel.spot; morsel.helpings()]).collect();
    if underfoot.len() > 1 {
        let carried = marked.iter().filter(|spot| matches!(spot, Spot::Pack(_)));
        dialog.button(
            Key::Char(','),
            "all underfoot",
            swap(carried.copied().chain(underfoot).collect()),
        );
    }
    dialog
}

/// `2500`, `300?` where there may be more, or `?` alone.
fn points(gain: Yield) -> String {
    match (gain.points, gain.uncertain) {
        (0, _) => "?".to_owned(),
        (points, true) => format!("{points}?"),
        (points, false) => points.to_string(),
    }
}

/// One sentence for an item's page.
pub(super) fn worth(view: View<'_>, gain: Yield) -> String {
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
fn outcome(view: View<'_>, gain: Yield, actions: u32) -> Text {
    let meter = &view.rules()[gain.meter];
    let now = view.meters().find(|own| own.0 == gain.meter).map_or(0, |own| own.1);
    let then = now.saturating_add(gain.points).min(meter.capacity(view.level()));
    let (tier, spilt) = (meter.tier(then, view.level()), gain.points - (then - now));
    let mut line = plain(format!("{} {now} → ", capitalised(&meter.name)))
        + strong(format!("{then}{}", if gain.uncertain { " or more" } else { "" }))
        + tint(
            format!(" ({})", tier.name),
            if tier.quiet { ink::TEXT } else { ink::of_tone(tier.tone) },
        )
        + plain(format!(" in {}", counted(actions, "action")));
    line.extend((spilt > 0).then(|| tint(format!(", and {spilt} is wasted"), ink::WARNING)));
    line
}

fn remains(morsel: &Morsel<'_>) -> &'static str {
    match morsel.item.feeling() {
        Some(_) => "This one is left whole, but without its magic.",
        None if morsel.item.kind.is_none() => "This one is used up, and you learn what it was.",
        None => "This one is used up.",
    }
}
