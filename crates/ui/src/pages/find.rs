//! Searching all that the player has seen, on every floor.

use tickdelve_rules::Id;
use tickdelve_rules::schema::Terrain;
use tickdelve_rules::search::{Query, class_keywords, item_keywords};
use tickdelve_sim::{Command, KnownFloor, KnownItem, ShopItem, View};
use tickdelve_worldgen::{Place, Pos};

use crate::describe::item::{item_label, item_notes};
use crate::dialog::page::GamePage;
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::pages::inventory;
use crate::pages::places::{bearing, whereabouts};
use crate::picture::Picture;
use crate::text::{Ink, Span, Text, faint, joined, plain, tint};

const MOST_DISTANT_FINDS: usize = 60;

struct Find<'a> {
    place: Place,
    pos: Pos,
    thing: Thing<'a>,
}

enum Thing<'a> {
    Item(KnownItem<'a>),
    ShopItem(ShopItem<'a>),
    /// With the depth that it leads down to, in words.
    Terrain(Id<Terrain>, String),
}

pub(super) fn dialog(view: View<'_>, typed: &str) -> Dialog {
    let (rules, query) = (view.rules(), Query::new(view.rules(), typed));
    let mut finds = items(view, &query);
    finds.extend(view.known_floors().flat_map(|floor| features(view, floor, &query)));
    let (mut here, mut distant): (Vec<_>, Vec<_>) =
        finds.into_iter().partition(|find| find.place == view.place());
    here.sort_by_key(|find| find.pos.distance(view.pos()));
    distant.sort_by_key(|find| find.place.depth(rules).0.abs_diff(view.depth().0));

    let mut dialog = Dialog::new("Find").with_field("Search");
    if here.is_empty() && distant.is_empty() {
        dialog.text(faint("You have seen nothing of the kind."));
    }
    for find in here {
        let entry = entry(view, &find, Command::Travel { to: find.pos })
            .aside(faint(bearing(view.pos(), find.pos)))
            .button(Key::Tab, "show on the map", Choice::ShowOnMap(find.pos))
            .button(Key::Char('?'), "describe", Choice::Open(GamePage::Cell(find.pos).into()));
        dialog.entry(entry);
    }
    if !distant.is_empty() {
        dialog.heading("On other floors");
    }
    for find in distant.iter().take(MOST_DISTANT_FINDS) {
        let entry = entry(view, find, Command::go_to(rules, find.place, Some(find.pos)));
        dialog.entry(entry.aside(faint(whereabouts(rules, find.place))));
    }
    if let Some(more @ 1..) = distant.len().checked_sub(MOST_DISTANT_FINDS) {
        dialog.text(faint(format!("And {more} more. Type another word to narrow the search.")));
    }
    dialog
}

/// Wares, and the items of other floors, are listed only once something is asked for.
fn items<'a>(view: View<'a>, query: &Query) -> Vec<Find<'a>> {
    let here =
        view.piles().flat_map(|pos| view.pile(pos).map(move |item| (view.place(), pos, item)));
    let elsewhere = view.items_elsewhere().take_while(|_| !query.is_empty());
    let mut finds = Vec::new();
    for (place, pos, item) in here.chain(elsewhere) {
        if is_wanted(view, &item, query, "") {
            finds.push(Find { place, pos, thing: Thing::Item(item) });
        }
    }
    for (place, pos, shop_item) in view.known_shop_items() {
        if !query.is_empty() && is_wanted(view, &shop_item.item, query, "for sale") {
            finds.push(Find { place, pos, thing: Thing::ShopItem(shop_item) });
        }
    }
    finds
}

/// Only what the player knows of the item counts.
fn is_wanted(view: View<'_>, item: &KnownItem<'_>, query: &Query, remark: &str) -> bool {
    let rules = view.rules();
    let mut keywords = match item.kind {
        Some(kind) => item_keywords(rules, kind),
        None => class_keywords(rules, item.class),
    };
    keywords.extend(item.affixes().map(|affix| rules[affix.id].name.as_str()));
    let notes = item_notes(view, item).to_string();
    keywords.extend([remark, &notes]);
    if item.artifact().is_some() {
        keywords.push("artifact");
    }
    query.finds(&item.name(), &keywords)
}

/// Each staircase and landmark of this floor is listed, and each landmark of another. Once something
/// is asked for, so are the stairs of other floors and the nearest of any other terrain.
fn features<'a>(view: View<'a>, floor: KnownFloor<'a>, query: &Query) -> Vec<Find<'a>> {
    let (rules, place) = (view.rules(), floor.place);
    let (zone, is_here) = (&rules[place.zone(rules)], place == view.place());
    let stair_at = |pos: Pos| floor.stairs.iter().find(|stair| stair.pos == pos);
    let mut finds = Vec::new();
    for (id, cells) in floor.map.layers() {
        let mut keywords: Vec<&str> = rules[id].keywords.iter().map(String::as_str).collect();
        let shops = rules.shops.iter().filter(|(_, shop)| shop.door == id);
        keywords.extend(shops.map(|(_, shop)| shop.name.as_str()));
        if floor.stairs.iter().any(|stair| cells.has(stair.pos)) {
            keywords.push("stairs");
        }
        if [zone.wall, zone.ground].contains(&id) || !query.finds(&rules[id].name, &keywords) {
            continue;
        }
        let is_listed = |pos: &Pos| {
            floor.landmarks.contains(pos)
                || stair_at(*pos).is_some() && (is_here || !query.is_empty())
        };
        let mut spots: Vec<Pos> = cells.iter().filter(is_listed).collect();
        if spots.is_empty() && !query.is_empty() {
            spots.extend(cells.iter().min_by_key(|pos| pos.distance(view.pos())));
        }
        for pos in spots {
            let depth = stair_at(pos).and_then(|stair| stair.depth_below(rules, place));
            let onward = depth.map(|depth| format!(" (to depth {depth})")).unwrap_or_default();
            finds.push(Find { place, pos, thing: Thing::Terrain(id, onward) });
        }
    }
    finds
}

fn entry(view: View<'_>, find: &Find<'_>, travel: Command) -> Entry {
    let rules = view.rules();
    let labelled = |item: &KnownItem<'_>, remark: Text| {
        let label = joined([item_label(view, item), item_notes(view, item), remark], " · ");
        (label, inventory::short_description(view, item, None, true))
    };
    let (label, short_description) = match &find.thing {
        Thing::Item(item) => labelled(item, Text::default()),
        Thing::ShopItem(shop_item) => labelled(
            &shop_item.item,
            tint(format!("for sale, {} gold", shop_item.price), Ink::Accent).into(),
        ),
        Thing::Terrain(id, onward) => {
            let terrain = &rules[*id];
            let god = rules.gods.iter().find(|(_, god)| god.altar == *id);
            let glyph = Span::Icon {
                picture: Box::new(Picture { glyph: terrain.ascii, ..Picture::of(rules, *id) }),
                ink: terrain.colour.map_or(Ink::Plain, Ink::Content),
            };
            let short_description = god.map_or(&terrain.description, |(_, god)| &god.summary);
            (glyph + plain(&terrain.name) + faint(onward), faint(short_description).into())
        }
    };
    let travel = Choice::Send(travel);
    Entry::new(None, label, travel.clone()).detail(short_description).button(
        Key::Enter,
        "go there",
        travel,
    )
}
