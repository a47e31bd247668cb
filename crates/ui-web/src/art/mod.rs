//! The sprites and sounds of the content, made ready for a page.

mod catalogue;
mod image;
mod sheet;

use std::collections::BTreeMap;

use catalogue::Catalogue;
use image::{CELL, Image};
use serde_json::{Value, json};
pub use sheet::SpriteSheet;
use tickdelve_rules::{Colour, Rules};

const COLUMNS: usize = 40;

#[derive(Default)]
pub struct Art {
    /// A PNG of every sprite, in the order of their ids. See [`Image::draw_sprite`].
    pub atlas: Vec<u8>,
    /// JSON that says what each sprite is for. `web/art.js` has its type.
    pub index: String,
}

impl Art {
    pub fn new(rules: &Rules) -> Self {
        let catalogue = Catalogue::new(rules);
        let mut atlas =
            Image::new(COLUMNS * CELL, rules.sprites.count().div_ceil(COLUMNS).max(1) * CELL);
        for (id, sprite) in rules.sprites.iter() {
            atlas.draw_sprite(
                rules,
                sprite,
                (id.index() % COLUMNS * CELL, id.index() / COLUMNS * CELL),
                1,
            );
        }
        let liquid = rules.sprites.ids().filter(|&id| rules[id].liquid).map(|id| id.index());
        let pictures = catalogue.pictures.iter();
        let worn =
            pictures.clone().filter_map(|(shown, &id)| Some((shown, rules[id].worn?.index())));
        let materials = pictures.clone().filter_map(|(shown, &id)| {
            Some((shown.strip_prefix("affix.")?, rules[id].colours.get("t")?))
        });

        let index = json!({
            "columns": COLUMNS,
            "pictures": BTreeMap::from_iter(pictures.map(|(shown, id)| (shown, id.index()))),
            "worn": BTreeMap::from_iter(worn),
            "materials": BTreeMap::from_iter(materials),

            "liquid": Vec::from_iter(liquid),

            "zones": zones(rules, &catalogue),
            "glyphs": glyphs(rules),
            "sounds": Vec::from_iter(rules.sounds.iter().map(|(_, sound)| sound)),
        });
        Self { atlas: atlas.to_png(), index: index.to_string() }
    }
}

/// Each sprite of a part is listed as many times as its weight.
fn zones<'a>(rules: &'a Rules, catalogue: &Catalogue) -> BTreeMap<&'a str, Value> {
    let entry = |(id, zone): (_, &'a tickdelve_rules::schema::Zone)| {
        let mut parts: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for &sprite in catalogue.zone_parts(rules.key(id)) {
            if let Some(part) = rules[sprite].part {
                parts
                    .entry(part)
                    .or_default()
                    .extend(std::iter::repeat_n(sprite.index(), rules[sprite].weight.into()));
            }
        }
        let (wall, ground) = (rules.key(zone.wall), rules.key(zone.ground));
        (
            rules.key(id),
            json!({ "wall": wall, "ground": ground, "colour": zone.wall_colour, "ground_colour": zone.ground_colour, "parts": parts }),
        )
    };
    rules.zones.iter().map(entry).collect()
}

/// A recording holds only glyphs and colours. This says what each pair probably was.
fn glyphs(rules: &Rules) -> BTreeMap<String, String> {
    let key = |layer: &str, glyph: char, colour: Option<Colour>| {
        format!("{layer}{glyph}{}", colour.map(String::from).unwrap_or_default())
    };
    let mut glyphs = BTreeMap::new();
    let mut add = |key: String, shown: String| {
        glyphs.entry(key).or_insert(shown);
    };
    for (id, monster) in rules.monsters.iter() {
        add(
            key("monster", monster.glyph, Some(monster.colour)),
            format!("monster.{}", rules.key(id)),
        );
    }
    for (id, terrain) in rules.terrains.iter() {
        add(key("terrain", terrain.glyph, terrain.colour), rules.key(id).to_owned());
    }
    for (id, item) in
        rules.items.iter().filter(|(_, item)| item.found.is_some() || item.colour.is_some())
    {
        let class = &rules[item.class];
        let look = class
            .appearances
            .first()
            .filter(|_| item.colour.is_none())
            .map(|look| format!("appearance.{look}"));
        add(
            key("item", class.glyph, Some(item.colour.unwrap_or(class.colour))),
            look.unwrap_or_else(|| format!("item.{}", rules.key(id))),
        );
    }
    for (id, species) in rules.species.iter() {
        add(
            format!("species{}", species.name.to_lowercase()),
            format!("species.{}", rules.key(id)),
        );
    }
    glyphs
}
