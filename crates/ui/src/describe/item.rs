//! The label of an item, and the notes beside it.

use tickdelve_sim::{GearVerdict, KnownItem, View};
use tickdelve_worldgen::ItemFeeling;

use crate::picture::Picture;
use crate::text::{Ink, Span, Text, faint, joined, plain, tint};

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
    Span::Icon { picture: Box::new(Picture::item(view.rules(), item)), ink }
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
    } else if !is_in_use(view, item)
        && view.compare(item).is_some_and(|comparison| comparison.verdict == GearVerdict::Upgrade)
    {
        tint("upgrade", Ink::Good).into()
    } else {
        Text::default()
    }
}

fn is_in_use(view: View<'_>, item: &KnownItem<'_>) -> bool {
    view.inventory().any(|held| held.slot.is_some() && held.item.is_same(item))
}

/// What a piece of gear would change against a typical foe: `upgrade: 9.4 → 12.1 damage a turn`.
pub(crate) fn comparison(view: View<'_>, item: &KnownItem<'_>) -> Option<Text> {
    let comparison = view.compare(item).filter(|_| !is_in_use(view, item))?;
    let change = |(now, then): (i32, i32), is_better: bool, what: &str| {
        let shown = |hundredths: i32| format!("{:.1}", f64::from(hundredths) / 100.0);
        (shown(now) != shown(then)).then(|| {
            plain(format!("{} → ", shown(now)))
                + tint(shown(then), if is_better { Ink::Good } else { Ink::Bad })
                + plain(what)
        })
    };
    let (dealt, taken) = (comparison.dealt, comparison.taken);
    let verdict = match comparison.verdict {
        GearVerdict::Upgrade => Some(tint("An upgrade", Ink::Good).into()),
        GearVerdict::Worse => Some(faint("No better in any way").into()),
        GearVerdict::Different => None,
    };
    let parts = [
        verdict,
        change(dealt, dealt.1 > dealt.0, " damage a turn"),
        change(taken, taken.1 < taken.0, " taken from a blow"),
    ];
    parts.iter().any(Option::is_some).then(|| joined(parts.into_iter().flatten(), ", "))
}
