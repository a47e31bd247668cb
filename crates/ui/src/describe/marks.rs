//! The player's own marks on the map: notes and exclusions.

use tickdelve_rules::grammar::printable;
use tickdelve_sim::{Command, View};
use tickdelve_worldgen::Pos;

use crate::text::{Ink, Text, tint};

/// The radii that an exclusion goes through. Round a foe it starts at the last.
const RADII: [u8; 3] = [0, 2, 4];

pub(crate) fn is_excluded(view: View<'_>, pos: Pos) -> bool {
    view.exclusions().any(|(centre, radius)| centre.distance(pos) <= radius)
}

pub(crate) fn next_exclusion(view: View<'_>, at: Pos) -> Command {
    let radius = match view.exclusions().find(|area| area.0 == at) {
        Some((_, now)) => RADII.into_iter().find(|&radius| i32::from(radius) > now),
        None if is_excluded(view, at) => None,
        None if view.foes().any(|foe| foe.pos() == at) => RADII.last().copied(),
        None => RADII.first().copied(),
    };
    Command::Exclude { at, radius }
}

pub(crate) fn own_marks(view: View<'_>, pos: Pos) -> impl Iterator<Item = Text> {
    let note =
        view.note_at(pos).map(|text| tint(format!("note: {}", printable(text)), Ink::Accent));
    note.into_iter()
        .chain(is_excluded(view, pos).then(|| tint("excluded", Ink::Warning)))
        .map(Text::from)
}
