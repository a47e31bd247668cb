//! Choosing somewhere to go.

use tickdelve_rules::Rules;
use tickdelve_rules::grammar::{capitalised, counted};
use tickdelve_sim::{Command, View};
use tickdelve_worldgen::{Dir, Place, Pos};

use super::{Context, GameTopic, gods, item, pack};
use crate::Key;
use crate::dialog::{Choice, Dialog, Entry};
use crate::paint::ink;
use crate::paint::text::{Text, faint, joined, plain, tint};

const MOST_DISTANT_FINDS: usize = 60;

pub(super) fn find(view: View<'_>, context: Context<'_>) -> Dialog {
    let rules = view.rules();
    // Where each is, its label, other words that find it, and what to say of it.
    let mut finds: Vec<(Pos, Text, &str, Text)> = Vec::new();
    for pos in view.piles() {
        finds.extend(view.pile(pos).map(|item| {
            (
                pos,
                joined([item::label(view, &item), item::notes(view, &item)], " · "),
                rules[item.class].heading.as_str(),
                pack::gist(view, &item, None, true),
            )
        }));
    }
    let zone = &rules[view.place().zone(rules)];
    let features = view.map().layers().filter(|layer| ![zone.wall, zone.ground].contains(&layer.0));
    for (id, cells) in features {
        let terrain = &rules[id];
        let mut places: Vec<Pos> = cells.iter().collect();
        places.sort_by_key(|pos| pos.distance(view.pos()));
        let is_stair = |pos: &Pos| view.stairs().iter().any(|stair| stair.pos == *pos);
        // Each staircase and landmark is listed. Of other terrain the nearest is, once it is asked for.
        let count = if places.iter().any(|pos| is_stair(pos) || view.landmarks().contains(pos)) {
            places.len()
        } else {
            (!context.typed.is_empty()).into()
        };
        finds.extend(places.into_iter().take(count).map(|pos| {
            let glyph =
                tint(format!("{} ", terrain.ascii), terrain.colour.map_or(ink::TEXT, ink::of));
            (
                pos,
                glyph + plain(&terrain.name),
                if is_stair(&pos) { "stairs" } else { "" },
                faint(view.altar_at(pos).map_or(&terrain.description, |god| &rules[god].summary))
                    .into(),
            )
        }));
    }
    finds.retain(|(_, label, words, _)| context.finds(&format!("{label} {words}")));
    finds.sort_by_key(|find| find.0.distance(view.pos()));

    let mut dialog = Dialog::new("Find").with_field("Search");
    let distant = elsewhere(view, context);
    if finds.is_empty() && distant.is_empty() {
        dialog.text(faint("You have seen nothing of the kind."));
    }
    for (pos, label, _, gist) in finds {
        let travel = Choice::Send(Command::Travel { to: pos });
        let id = format!("{label} {pos:?}");
        let entry = Entry::new(None, label, travel.clone())
            .id(id)
            .aside(faint(bearing(view.pos(), pos)))
            .detail(gist)
            .button(Key::Enter, "go there", travel)
            .button(Key::Tab, "show on the map", Choice::ShowOnMap(pos))
            .button(Key::Char('?'), "describe", Choice::Open(GameTopic::Cell(pos).into()));
        dialog.entry(entry);
    }
    if !distant.is_empty() {
        dialog.heading("On other floors");
    }
    distant.into_iter().for_each(|entry| dialog.entry(entry));
    dialog
}

/// Items are listed only once something is asked for. Those of the nearest floors come first.
fn elsewhere(view: View<'_>, context: Context<'_>) -> Vec<Entry> {
    let rules = view.rules();
    let landmarks = view.landmarks_elsewhere().filter(|own| context.finds(&rules[own.2].name));
    let mut finds: Vec<_> = landmarks
        .map(|(place, pos, id)| (place, pos, Text::from(plain(&rules[id].name)), None))
        .collect();
    for (place, pos, item) in
        view.items_elsewhere().take_while(|_| !context.typed.trim().is_empty())
    {
        if !view.ignores(&item)
            && context.finds(&format!("{} {}", item.name(), rules[item.class].heading))
        {
            finds.push((place, pos, item::label(view, &item), Some(item)));
        }
    }
    finds.sort_by_key(|find| find.0.depth(rules).0.abs_diff(view.depth().0));
    let entries = finds.into_iter().take(MOST_DISTANT_FINDS).map(|(place, pos, label, item)| {
        let travel = Choice::Send(Command::go_to(rules, place, Some(pos)));
        let gist =
            item.map(|item| faint(item::summary(view, &item)).into()).unwrap_or_else(Text::default);
        Entry::new(None, label, travel.clone())
            .aside(faint(whereabouts(rules, place)))
            .detail(gist)
            .button(Key::Enter, "go there", travel)
    });
    entries.collect()
}

/// `depth 8`, or `the Rookery, depth 49`.
pub(super) fn whereabouts(rules: &Rules, place: Place) -> String {
    match &rules[place.branch] {
        side if side.entrance.is_some() => format!("{}, depth {}", side.name, place.depth(rules)),
        _ => format!("depth {}", place.depth(rules)),
    }
}

pub(crate) fn bearing(from: Pos, to: Pos) -> String {
    from.toward(to)
        .map_or("here".to_owned(), |dir| format!("{} {dir:?}", counted(from.distance(to), "cell")))
}

pub(super) fn floors(view: View<'_>) -> Dialog {
    let rules = view.rules();
    let mut dialog = Dialog::new("Go to");
    dialog.entry(Entry::new(
        Some('>'),
        plain(if view.is_exiled() { "The way back" } else { "The next floor down" }),
        Choice::Send(Command::Descend),
    ));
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
            true => format!("{} taken, ", rules[finale.prize].name),
            false => format!("holds the {}, ", rules[finale.prize].name),
        });
        let entry = Entry::new(
            dialog.next_letter(),
            plain(capitalised(&side.name)),
            Choice::Send(Command::go_to(rules, place, Some(pos))),
        );
        dialog.entry(entry.aside(faint(format!(
            "{}entered at {}",
            prize.unwrap_or_default(),
            place.depth(rules)
        ))));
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
        if let Some((way, place)) = gods::pilgrimage(view, id) {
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

/// The ways in which a door could be closed.
pub(crate) fn doors(view: View<'_>) -> impl Iterator<Item = Dir> {
    Dir::ALL.into_iter().filter(move |&dir| view.check(&Command::Close { dir: Some(dir) }).is_ok())
}

pub(super) fn which_door(view: View<'_>) -> Dialog {
    let mut dialog = Dialog::new("Close which door?");
    for dir in doors(view) {
        let choice = Choice::Send(Command::Close { dir: Some(dir) });
        let entry = Entry::new(
            dialog.next_letter(),
            plain(format!("The one to the {dir:?}")),
            choice.clone(),
        );
        dialog.entry(entry.detail(pack::cost(view, "close", &choice)));
    }
    dialog
}
