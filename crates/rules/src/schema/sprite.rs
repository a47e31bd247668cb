//! Pictures, written as text.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::one;
use crate::{Colour, Id, Rules};

/// The letters that every sprite can use without naming their colours.
const SHARED_COLOURS: [(char, Colour); 7] = [
    ('m', Colour(0xc3, 0xcb, 0xd6)),
    ('w', Colour(0x8a, 0x5a, 0x2b)),
    ('g', Colour(0xe8, 0xb8, 0x4a)),
    ('e', Colour(0xff, 0x50, 0x40)),
    ('d', Colour(0x1c, 0x16, 0x20)),
    ('l', Colour(0xf2, 0xee, 0xe2)),
    ('t', Colour(0xb8, 0xb8, 0xc8)),
];
/// Counting the layers of layers. It also ends a ring of them.
const MOST_LAYERS: usize = 32;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Sprite {
    #[serde(default)]
    pub name: String,
    /// Each `KIND.ID` that it is the picture of. Without this, it shows whatever has its own id.
    #[serde(default)]
    pub shows: Vec<String>,
    /// Other sprites, which are drawn first and in its colours.
    #[serde(default)]
    pub layers: Vec<Id<Sprite>>,
    /// The colour of each letter.
    #[serde(default)]
    pub colours: BTreeMap<String, Colour>,
    /// Up to 16 lines of 16 letters. `.` is clear, and `_` erases what the layers drew.
    #[serde(default)]
    pub rows: String,
    /// It gets no outline and no shading.
    #[serde(default)]
    pub flat: bool,
    /// It ripples, and has a shore.
    #[serde(default)]
    pub liquid: bool,
    /// What is drawn on a character who uses the item.
    pub worn: Option<Id<Sprite>>,
    /// For a sprite that shows a zone.
    pub part: Option<ZonePart>,
    /// How often it is used, among the sprites for one part of a zone.
    #[serde(default = "one")]
    #[schemars(!default)]
    pub weight: u8,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum ZonePart {
    /// The face of a wall.
    Wall,
    /// A wall as it is seen from above.
    Top,
    Ground,
}

/// Row by row, the letter and the colour of each pixel that is not clear.
pub type Pixels = [[Option<(char, Colour)>; Sprite::SIZE]; Sprite::SIZE];
type Palette = BTreeMap<char, Colour>;

impl Sprite {
    pub const SIZE: usize = 16;
    /// The kinds of entry that the game shows pictures of.
    pub const PICTURED: [&str; 14] = [
        "monster",
        "species",
        "background",
        "item",
        "artifact",
        "spell",
        "ability",
        "talent",
        "status",
        "god",
        "blueprint",
        "terrain",
        "cloud",
        "shop",
    ];

    /// The error says what is wrong with it.
    pub fn pixels(&self, rules: &Rules) -> Result<Pixels, String> {
        let (mut pixels, mut layers_left) = (Pixels::default(), MOST_LAYERS);
        self.draw(rules, &Palette::new(), &mut pixels, &mut layers_left)?;
        Ok(pixels)
    }

    /// Returns the colours that it and its layers name, for the sprite that it is a layer of.
    fn draw(
        &self,
        rules: &Rules,
        overrides: &Palette,
        pixels: &mut Pixels,
        layers_left: &mut usize,
    ) -> Result<Palette, String> {
        let named = self
            .colours
            .iter()
            .filter_map(|(letter, &colour)| Some((letter.parse().ok()?, colour)));
        let mut own: Palette = named.collect();
        own.extend(overrides);
        let mut palette = Palette::new();
        for &layer in &self.layers {
            *layers_left = layers_left.checked_sub(1).ok_or_else(|| {
                format!("it is a layer of itself, or has over {MOST_LAYERS} layers in all")
            })?;
            let mut drawn = Pixels::default();
            palette.extend(rules[layer].draw(rules, &own, &mut drawn, layers_left)?);
            for (pixel, over) in pixels.as_flattened_mut().iter_mut().zip(drawn.as_flattened()) {
                *pixel = over.or(*pixel);
            }
        }
        palette.extend(own);
        self.draw_rows(&palette, pixels)?;
        Ok(palette)
    }

    fn draw_rows(&self, palette: &Palette, pixels: &mut Pixels) -> Result<(), String> {
        let rows = Vec::from_iter(self.rows.split_whitespace());
        let top = Self::SIZE.checked_sub(rows.len()).ok_or_else(|| {
            format!("it has {} rows, and can have at most {}", rows.len(), Self::SIZE)
        })?;
        for ((row, number), line) in rows.into_iter().zip(1..).zip(&mut pixels[top..]) {
            let length = row.chars().count();
            if length != Self::SIZE {
                return Err(format!("row {number} has {length} letters, and needs {}", Self::SIZE));
            }
            for (letter, pixel) in row.chars().zip(line) {
                let shared =
                    || SHARED_COLOURS.iter().find(|pair| pair.0 == letter).map(|pair| &pair.1);
                match (letter, palette.get(&letter).or_else(shared)) {
                    ('.', _) => {}
                    ('_', _) => *pixel = None,
                    (_, Some(&colour)) => *pixel = Some((letter, colour)),
                    (_, None) => {
                        return Err(format!(
                            "`{}` in row {number} is not among its `colours`",
                            letter.escape_debug()
                        ));
                    }
                }
            }
        }
        Ok(())
    }
}
