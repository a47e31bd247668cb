//! What the player sees, in terms that need no rules to draw. Recordings keep these, so that they
//! still play once the rules have changed.

use serde::{Deserialize, Serialize};
use tickdelve_rules::{Colour, Depth};
use tickdelve_worldgen::{BitGrid, Pos};

use crate::view::View;
use crate::view::creature::Creature;
use crate::view::narration::Message;

const WIDEST_MARKED_AURA: i32 = 4;

const PLAYER_COLOUR: Colour = Colour(0xff, 0xff, 0xff);

const SENSED_COLOUR: Colour = Colour(0xf0, 0x70, 0x90);

const USELESS_COLOUR: Colour = Colour(0x68, 0x68, 0x68);

/// The topmost thing on one cell, in its colours as they are when lit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Hash)]
pub struct Tile {
    pub glyph: char,
    /// Its glyph where only ASCII can be shown.
    pub ascii: char,
    pub colour: Colour,
    pub background: Option<Colour>,
    pub layer: TileLayer,
    /// In sight, and not merely remembered.
    pub lit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Hash)]
#[serde(rename_all = "kebab-case")]
pub enum TileLayer {
    Ground,
    /// Stairs, an altar, a trap: what is worth remembering.
    Feature,
    Wall,
    Item,
    Foe,
    Friend,
    You,
}

/// One moment of a recording.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RecordedFrame {
    pub width: u8,
    pub height: u8,
    /// Row by row. `None` where nothing is known.
    pub tiles: Vec<Option<Tile>>,
    pub pos: Pos,
    pub depth: Depth,
    pub level: u8,
    pub hp: i32,
    pub max_hp: i32,
    pub actions: u64,
    pub aut: u64,
    /// The names of the statuses and meter tiers that show a light.
    pub conditions: Vec<String>,
    /// The latest messages, the oldest first.
    pub messages: Vec<Message>,
}

impl RecordedFrame {
    pub fn tile(&self, pos: Pos) -> Option<Tile> {
        let inside = (0..self.width.into()).contains(&pos.x) && pos.y >= 0;
        *self
            .tiles
            .get(inside.then(|| pos.y as usize * usize::from(self.width) + pos.x as usize)?)?
    }
}

impl View<'_> {
    /// Outside these cells, a tile depends only on its terrain and on whether it is in sight.
    pub fn cells_with_more_than_terrain(self) -> BitGrid {
        let creatures = self
            .creatures()
            .map(Creature::pos)
            .chain(self.party_members().map(|member| member.pos));
        let places =
            self.stairs().iter().map(|stair| stair.pos).chain(self.landmarks().iter().copied());
        let clouds = self.floor.clouds.keys().copied().filter(|&pos| self.in_sight(pos));
        let mut cells: BitGrid = creatures
            .chain([self.pos()])
            .chain(self.sensed())
            .chain(places)
            .chain(self.piles())
            .chain(clouds)
            .collect();
        for owner in self
            .creatures()
            .map(|creature| creature.actor)
            .chain([self.me])
            .filter(|owner| owner.derived.emits)
        {
            for (_, radius) in owner.active_auras(self.rules) {
                cells.fill(owner.pos.offset(-radius, -radius), owner.pos.offset(radius, radius));
            }
        }
        cells
    }

    /// `None` where nothing is known.
    pub fn tile(self, pos: Pos) -> Option<Tile> {
        let (rules, lit) = (self.rules, self.in_sight(pos));
        if self.floor.cache.occupied.has(pos) && self.sensed().any(|foe| foe == pos) {
            return Some(Tile {
                glyph: '?',
                ascii: '?',
                colour: SENSED_COLOUR,
                background: None,
                layer: TileLayer::Foe,
                lit: true,
            });
        }
        let terrain = &rules[self.terrain_at(pos)?];
        let (cloud, aura) = (
            self.cloud_at(pos).map(|cloud| &rules[cloud]),
            self.aura_at(pos).filter(|_| !terrain.solid),
        );
        let tint = cloud.map(|cloud| cloud.colour).or(aura.map(|aura| aura.colour));
        let background = tint
            .map(|Colour(red, green, blue)| Colour(red / 5, green / 5, blue / 5))
            .or(terrain.background);
        let tile = |glyph: char, colour: Colour, layer: TileLayer| {
            let ascii = if glyph.is_ascii() { glyph } else { '*' };
            Tile { glyph, ascii, colour, background, layer, lit }
        };
        if pos == self.pos() {
            return Some(tile('@', PLAYER_COLOUR, TileLayer::You));
        }
        if lit && let Some(creature) = self.creature_at(pos) {
            let (glyph, colour) = creature
                .kind()
                .map_or(('@', PLAYER_COLOUR), |kind| (rules[kind].glyph, rules[kind].colour));
            return Some(tile(
                glyph,
                colour,
                if creature.is_foe() { TileLayer::Foe } else { TileLayer::Friend },
            ));
        }
        if lit && self.party_members().any(|member| member.pos == pos && member.fallen.is_some()) {
            return Some(tile('@', SENSED_COLOUR, TileLayer::Item));
        }
        if let Some(cloud) = cloud {
            return Some(Tile { ascii: '-', ..tile('▒', cloud.colour, TileLayer::Ground) });
        }
        if let Some(item) = self
            .pile(pos)
            .filter(|item| !self.ignores(item))
            .last()
            .filter(|_| self.stairs().iter().all(|stair| stair.pos != pos))
        {
            return Some(tile(
                item.glyph(),
                if self.is_useless(&item) { USELESS_COLOUR } else { item.colour() },
                TileLayer::Item,
            ));
        }
        let zone = self.floor.zone(rules);
        if let Some(aura) = aura.filter(|_| self.terrain_at(pos) == Some(zone.ground)) {
            // Marks on all of a wide aura would fill the screen, so one's own has them at its rim.
            let is_well_within =
                |radius| radius > WIDEST_MARKED_AURA && pos.distance(self.pos()) < radius;
            let mut own =
                self.me.active_auras(rules).filter(|emitted| emitted.0.status == aura.status);
            let (glyph, ascii) = if own.any(|aura| is_well_within(aura.1)) {
                (terrain.glyph, terrain.ascii)
            } else {
                ('∘', ',')
            };
            return Some(Tile { ascii, ..tile(glyph, aura.colour, TileLayer::Ground) });
        }
        let is_marked = || {
            terrain.is_trap()
                || self.landmarks().contains(&pos)
                || self.stairs().iter().any(|stair| stair.pos == pos)
        };
        let (colour, layer) = if terrain.solid {
            (zone.wall_colour, TileLayer::Wall)
        } else if terrain.colour.is_some() && is_marked() {
            (zone.ground_colour, TileLayer::Feature)
        } else {
            (zone.ground_colour, TileLayer::Ground)
        };
        Some(Tile {
            ascii: terrain.ascii,
            ..tile(terrain.glyph, terrain.colour.unwrap_or(colour), layer)
        })
    }
}
