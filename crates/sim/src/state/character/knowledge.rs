//! What one player knows. Screens, bots and the automatic commands read nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{ItemClass, ItemKind};
use tickdelve_rules::{IdMap, IdSet};
use tickdelve_worldgen::{BitGrid, Item, Place, PlacedShop, Pos, Stair, TerrainMap};

use crate::state::actor::ActorId;
use crate::state::character::ignoring::IgnoreRule;
use crate::state::geometry::sight::Sight;
use crate::state::known_item::KnownItem;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Knowledge {
    pub(crate) identified: IdSet<ItemKind>,
    pub(crate) ignored: Vec<IgnoreRule>,
    /// What the player has said about picking things up unasked. A kind counts before its class.
    #[serde(default, skip_serializing_if = "IdMap::is_empty")]
    pub(crate) picked_kinds: IdMap<ItemKind, bool>,
    #[serde(default, skip_serializing_if = "IdMap::is_empty")]
    pub(crate) picked_classes: IdMap<ItemClass, bool>,
    pub(crate) here: Memory,
    /// Shared, so that a copy of a character for storing is cheap.
    pub(crate) elsewhere: BTreeMap<Place, Arc<Memory>>,
    pub(crate) in_view: Vec<ActorId>,
    /// Where something unseen attacked from, during the last action.
    pub(crate) unseen_attacker: Option<Pos>,
    /// The letter of the item that the last action began to use, and that waits for one to work on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) awaiting_item: Option<char>,
    /// The places, among the plan's plantings, of those that have been seen.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) seen_plantings: BTreeSet<usize>,
    #[serde(skip)]
    pub(crate) sight: Sight,
}

/// One floor as it was last seen.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    /// That of the floor, which may since have been made anew.
    pub(crate) generation: u16,
    pub(crate) map: TerrainMap,
    pub(crate) known: BitGrid,
    pub(crate) piles: BTreeMap<Pos, Vec<Item>>,
    /// Piles that the player made by dropping things, which are not picked up again unasked.
    pub(crate) discards: BTreeSet<Pos>,
    pub(crate) stairs: Vec<Stair>,
    pub(crate) landmarks: Vec<Pos>,
    /// The shops that have been entered, with their stock.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "stalls")]
    pub(crate) shops: Vec<PlacedShop>,
    pub(crate) met: BTreeSet<ActorId>,
    /// Foes that the player chose to leave be, and where they were.
    #[serde(rename = "shunned")]
    pub(crate) avoided: BTreeMap<ActorId, Pos>,
    /// The centre and the radius of each area that routes keep out of.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) excluded: BTreeMap<Pos, u8>,
    /// Where a foe was last seen. Exploring goes there first, or it and autofight could undo each other's steps.
    #[serde(rename = "lead")]
    pub(crate) last_foe_pos: Option<Pos>,
    /// The player's count of aut on leaving.
    pub(crate) left_at: u64,
    /// The cells of `map` that were true when the floor's terrain had changed this often.
    #[serde(skip)]
    pub(crate) up_to_date: (u32, BitGrid),
}

impl Knowledge {
    pub(crate) fn ignores(&self, item: &KnownItem<'_>) -> bool {
        self.ignored.iter().any(|rule| rule.covers(item))
    }
}
