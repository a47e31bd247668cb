//! The label of an item, and the notes beside it.

use tickdelve_sim::{KnownItem, View};
use tickdelve_worldgen::ItemFeeling;

use crate::text::{Ink, Span, Text, faint, tint};

pub(crate) fn item_label(view: View<'_>, item: &KnownItem<'_>) -> Text {
    if is_useless(view, item) {
        return icon(view, item, Ink::Disabled) + tint(item.name(), Ink::Disabled);
    }
    let colour = match item.feeling() {
        _ if item.kind.is_none() => Ink::Faint,
        Some(ItemFeeling::Unique) => Ink::Accent,
        Some(ItemFeeling::Average) | None => Ink::Plain,
        Some(_) => Ink::Time,
    };
    icon(view, item, Ink::Content(item.colour())) + tint(item.name(), colour)
}

fn icon(view: View<'_>, item: &KnownItem<'_>, ink: Ink) -> Span {
    let rules = view.rules();
    let (kind, id) =
        item.kind.map_or(("class", rules.key(item.class)), |id| ("item", rules.key(id)));
    Span::Icon { kind, id: id.to_owned(), glyph: item.glyph(), ink }
}

/// The names of the known blueprints that it is a material for.
pub(crate) fn wanted_for(view: View<'_>, item: &KnownItem<'_>) -> Vec<String> {
    let (rules, known) = (view.rules(), view.blueprints().into_iter());
    let wanting =
        known.filter(|&id| view.props().has(rules[id].needs) && view.is_material(item, id));
    wanting.map(|id| rules[id].name.clone()).collect()
}

pub(crate) fn is_useless(view: View<'_>, item: &KnownItem<'_>) -> bool {
    view.is_useless(item) && wanted_for(view, item).is_empty()
}

/// What a list should say of it besides its name.
pub(crate) fn item_notes(view: View<'_>, item: &KnownItem<'_>) -> Text {
    if !wanted_for(view, item).is_empty() {
        tint("material", Ink::Accent).into()
    } else if view.is_useless(item) {
        tint("useless", Ink::Disabled).into()
    } else if !view.has_own_use(item) {
        faint(if view.could_meld(item) { "only to meld" } else { "only to absorb" }).into()
    } else {
        Text::default()
    }
}
