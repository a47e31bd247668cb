//! What to go and get from the floor, and what becomes of the gear that it carries.

use std::collections::{BTreeMap, BTreeSet};

use tickdelve_rules::Id;
use tickdelve_rules::schema::ItemKind;
use tickdelve_sim::{Command, InventoryItem, KnownItem, View};
use tickdelve_worldgen::{Place, Pos};

use super::salvage::{self, AbsorbMeter};
use super::{blueprints, chores, gear, sidearm, study};
use crate::{MeterStyle, allowed};

/// No pile is turned over more often than this, so that picking up and dropping cannot go round.
const MOST_HANDLINGS: u8 = 12;
/// A pile is looked at again once the meter has this much more room.
const ROOM_STEP: i32 = 3000;

#[derive(Clone, Default)]
pub(super) struct Finds {
    /// The floor, and what else decides which finds are wanted.
    context: Option<(Place, usize, bool)>,
    /// The piles that hold nothing wanted, by how many items each had and the room in the meter.
    passed_over: BTreeSet<(Pos, usize, i32)>,
    handlings: BTreeMap<Pos, u8>,
    /// Gear in the pack that is no improvement, and is kept to be absorbed or built with.
    stored: Vec<(char, Option<Id<ItemKind>>)>,
}

impl Finds {
    /// Puts on, salvages or drops the next piece of gear that is not in use.
    pub(super) fn sort_gear(&mut self, view: View<'_>) -> Option<Command> {
        self.stored.retain(|&(letter, kind)| {
            view.held(letter)
                .is_some_and(|held| held.item.kind == kind && held.item.feeling().is_some())
        });
        let spare =
            view.inventory().filter(|held| held.slot.is_none() && gear::is_gear(&held.item));
        for held in spare {
            let key = (held.letter, held.item.kind);
            let known = self.stored.contains(&key);
            if !known && let Some(change) = gear::put_on(view, held) {
                return Some(change);
            }
            let in_store = known && salvage::likely_yield(view, &held.item).is_some();
            if !in_store && let Some(command) = dispose(view, held) {
                return Some(command);
            }
            if !known {
                self.stored.push(key);
            }
        }
        None
    }

    /// The next step toward the nearest pile within `reach` that holds something wanted.
    pub(super) fn fetch(
        &mut self,
        view: View<'_>,
        style: MeterStyle,
        reach: i32,
    ) -> Option<Command> {
        let context = Some((view.place(), view.blueprints().len(), view.faith().is_some()));
        if std::mem::replace(&mut self.context, context) != context {
            self.passed_over.clear();
            self.handlings.clear();
        }
        let room =
            AbsorbMeter::of(view, style).map_or(0, |absorb_meter| absorb_meter.room / ROOM_STEP);
        let mut piles: Vec<_> =
            view.piles().map(|pos| (pos, view.pile(pos).count(), room)).collect();
        piles.retain(|pile| {
            pile.0.distance(view.pos()) <= reach && !self.passed_over.contains(pile)
        });
        piles.sort_by_key(|pile| pile.0.distance(view.pos()));
        piles.into_iter().find_map(|pile| {
            let command = self.visit(view, pile.0, style);
            if command.is_none() {
                self.passed_over.insert(pile);
            }
            command
        })
    }

    fn visit(&mut self, view: View<'_>, pos: Pos, style: MeterStyle) -> Option<Command> {
        let handlings = self.handlings.entry(pos).or_default();
        if *handlings >= MOST_HANDLINGS || view.foes().any(|foe| foe.pos().distance(pos) <= 3) {
            return None;
        }
        let pile_command = view
            .pile(pos)
            .enumerate()
            .find_map(|(index, item)| pile_command(view, index, &item, style))?;
        *handlings += u8::from(pos == view.pos());
        allowed(view, if pos == view.pos() { pile_command } else { Command::Travel { to: pos } })
    }
}

/// What to do with an item of a pile, once there.
fn pile_command(
    view: View<'_>,
    index: usize,
    item: &KnownItem<'_>,
    style: MeterStyle,
) -> Option<Command> {
    let (pick_up, portable) =
        (Command::PickUp { index: Some(index) }, chores::has_room(view, item));
    let wanted = gear::is_gear(item) && gear::is_upgrade(view, item)
        || blueprints::lacks(view, item)
        || portable && sidearm::is_wanted(view, item, 0)
        || portable && study::wants_book(view, item)
        || salvage::displaces(view, item).is_some()
        || salvage::is_companion_food(view, item);
    if wanted {
        return Some(pick_up);
    }
    let absorb_meter = AbsorbMeter::of(view, style).filter(|_| chores::is_junk(view, item))?;
    if absorb_meter.takes(view, item) {
        return Some(Command::Absorb { items: Vec::new(), floor: vec![index], force: true });
    }
    (portable && salvage::likely_yield(view, item).is_some()).then_some(pick_up)
}

/// For gear that is no improvement. `None` if it is to be kept.
fn dispose(view: View<'_>, held: InventoryItem<'_>) -> Option<Command> {
    if blueprints::reserved(view).contains(&held.letter) || sidearm::is_wanted(view, &held.item, 1)
    {
        return None;
    }
    let drop = || {
        let barren = salvage::likely_yield(view, &held.item).is_none();
        barren.then_some(Command::Drop { item: held.letter, count: None })
    };
    let feed = || salvage::feed(view, held.letter);
    salvage::meld(view, held).or_else(feed).or_else(drop)
}
