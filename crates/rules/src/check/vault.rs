//! Mistakes in drawings.

use std::collections::BTreeSet;

use super::{At, WALKABLE, of_any, own};
use crate::schema::{Layout, Terrain, Vault};

pub(super) fn check(at: &At<'_>, vault: &Vault) {
    let (rules, (widest, tallest), (width, height)) = (at.rules, Layout::LARGEST, vault.size());
    let is_even = vault.rows.iter().all(|row| row.chars().count() == width);
    if !is_even || !(3..=widest.into()).contains(&width) || !(3..=tallest.into()).contains(&height)
    {
        return at.forbid(
            true,
            "rows",
            format_args!("`rows` must be of one length, and from 3x3 to {widest}x{tallest}"),
        );
    }
    at.frequency(vault.found);
    let known = |symbol: char| {
        symbol == Vault::ENTRY
            || vault.mark(symbol).is_some()
            || vault.terrain(rules, symbol).is_some()
    };
    if let Some((.., stranger)) = vault.cells().find(|cell| !known(cell.2)) {
        at.given(&[own("legend"), of_any::<Terrain>("ascii template")]).forbid(
            true,
            "rows",
            format_args!("`{stranger}` is neither in the `legend` nor the `ascii` of a terrain"),
        );
    }
    let causes = [own("legend"), of_any::<Terrain>(WALKABLE), of_any::<Terrain>("ascii")];
    let is_walkable = |symbol| vault.terrain(rules, symbol).is_none_or(|id| rules[id].walkable());
    for (x, y, symbol) in vault.cells() {
        let Some(mark) = vault.mark(symbol) else { continue };
        let is_solid = mark.terrain.is_some_and(|id| rules[id].solid);
        let has_item = mark.item.is_some() || mark.loot.is_some();
        let has_monster = mark.monster.is_some() || mark.foe.is_some() || mark.guardian;
        let mut causes = causes.to_vec();
        let fault = if has_item && (is_solid || !is_walkable(symbol)) || has_monster && is_solid {
            "puts something where it cannot be"
        } else if vault.found.is_some() && (mark.shop.is_some() || mark.altar) {
            causes.push(own("found"));
            "is a shop or an altar, which only a whole floor can hold"
        } else {
            continue;
        };
        return at.given(&causes).forbid(
            true,
            &format!("rows.{y}"),
            format_args!("`{symbol}` in column {} {fault}", x + 1),
        );
    }
    let open = vault.cells().filter(|cell| is_walkable(cell.2)).map(|(x, y, _)| (y, x)).collect();
    if let Some((y, x)) = cut_off(vault, open) {
        at.given(&causes).forbid(
            true,
            &format!("rows.{y}"),
            format_args!("nobody could walk to column {} of row {}", x + 1, y + 1),
        );
    }
}

/// One of the `open` cells that cannot be reached from the `@` or, without one, from all round the edge.
fn cut_off(vault: &Vault, mut open: BTreeSet<(i32, i32)>) -> Option<(i32, i32)> {
    let (width, height) = vault.size();
    let is_edge =
        |&(y, x): &(i32, i32)| x == 0 || y == 0 || x + 1 == width as i32 || y + 1 == height as i32;
    let mut front: Vec<(i32, i32)> = match vault.cells().find(|cell| cell.2 == Vault::ENTRY) {
        Some((x, y, _)) if vault.found.is_none() => vec![(y, x)],
        _ => open.iter().copied().filter(is_edge).collect(),
    };
    while let Some((y, x)) = front.pop() {
        let around = (y - 1..=y + 1).flat_map(|y| (x - 1..=x + 1).map(move |x| (y, x)));
        front.extend(around.filter(|cell| open.remove(cell)));
    }
    open.first().copied()
}
