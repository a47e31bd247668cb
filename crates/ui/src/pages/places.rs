//! Choosing somewhere to go.

use tickdelve_rules::Rules;
use tickdelve_rules::grammar::{capitalised, counted};
use tickdelve_sim::{Command, View};
use tickdelve_worldgen::{Place, Pos};

use crate::describe::surroundings::doors;
use crate::dialog::{Choice, Dialog, Entry};
use crate::pages::{gods, inventory};
use crate::text::{faint, plain};

/// `depth 8`, or `the Rookery, depth 49`.
pub(super) fn whereabouts(rules: &Rules, place: Place) -> String {
    match &rules[place.branch] {
        side if side.entrance.is_some() => format!("{}, depth {}", side.name, place.depth(rules)),
        _ => format!("depth {}", place.depth(rules)),
    }
}

pub(crate) fn bearing(from: Pos, to: Pos) -> String {
    from.direction_to(to)
        .map_or("here".to_owned(), |dir| format!("{} {dir:?}", counted(from.distance(to), "cell")))
}

pub(super) fn floors(view: View<'_>) -> Dialog {
    let rules = view.rules();
    let mut dialog = Dialog::new("Go to");
    let below = view.place().below(rules).map(|below| format!("depth {}", below.depth(rules)));
    let label = plain(if view.is_exiled() { "The way back" } else { "The next floor down" });
    let entry = Entry::new(Some('>'), label, Choice::Send(Command::Descend));
    dialog.entry(entry.aside(faint(below.unwrap_or_default())));
    if !view.is_exiled() {
        dialog.entry(Entry::new(
            Some('<'),
            plain("The next floor up"),
            Choice::Send(Command::Ascend),
        ));
    }
    for (branch, side) in rules.branches.iter() {
        let Some((place, pos)) = view.entrance(branch) else { continue };
        let prize = side.finale.as_ref().map(|finale| match view.carries(finale.prize) {
            true => format!("You have its {}.", rules[finale.prize].name),
            false => format!("It holds the {}.", rules[finale.prize].name),
        });
        let entry = Entry::new(
            dialog.next_letter(),
            plain(capitalised(&side.name)),
            Choice::Send(Command::go_to(rules, place, Some(pos))),
        );
        let first = Place { branch, level: 0 }.depth(rules);
        let way = format!("entered at depth {}, leads to {first}", place.depth(rules));
        let detail = format!(
            "Its entrance is at depth {}, and leads to depth {first}. {}",
            place.depth(rules),
            prize.unwrap_or_default()
        );
        let taken = side.finale.as_ref().filter(|finale| view.carries(finale.prize));
        let taken = taken.map(|finale| format!("{} taken, ", rules[finale.prize].name));
        dialog.entry(entry.aside(faint(taken.unwrap_or_default() + &way)).detail(faint(detail)));
    }
    let mut visited: Vec<_> = view.visited().filter(|place| !rules[place.branch].one_way).collect();
    visited.sort_by_key(|place| {
        (rules[place.branch].entrance.is_some().then_some(place.branch), place.depth(rules))
    });
    for place in visited {
        let label = plain(capitalised(&whereabouts(rules, place)));
        let entry = Entry::new(
            dialog.next_letter(),
            label,
            Choice::Send(Command::go_to(rules, place, None)),
        );
        let zone = rules[place.branch]
            .entrance
            .is_none()
            .then(|| capitalised(&rules[place.zone(rules)].name));
        dialog.entry(entry.aside(faint(zone.unwrap_or_default())));
    }
    for (_, shop) in rules.shops.iter() {
        if let Some(&to) =
            view.landmarks().iter().find(|&&pos| view.terrain_at(pos) == Some(shop.door))
        {
            let entry = Entry::new(
                dialog.next_letter(),
                plain(capitalised(&rules[shop.door].name)),
                Choice::Send(Command::Travel { to }),
            );
            dialog.entry(entry.aside(faint(&shop.name)));
        }
    }
    for (id, god) in rules.gods.iter() {
        if let Some((way, place)) = gods::way_to_altar(view, id) {
            let entry = Entry::new(
                dialog.next_letter(),
                plain(capitalised(&rules[god.altar].name)),
                Choice::Send(way),
            );
            dialog.entry(entry.aside(faint(place)));
        }
    }
    dialog
}

pub(super) fn which_door(view: View<'_>) -> Dialog {
    let mut dialog = Dialog::new("Close which door?");
    for dir in doors(view) {
        let choice = Choice::Send(Command::Close { dir: Some(dir) });
        let entry = Entry::new(
            dialog.next_letter(),
            plain(format!("The one to the {}", dir.name())),
            choice.clone(),
        );
        dialog.entry(entry.detail(inventory::cost(view, "close", &choice)));
    }
    dialog
}
