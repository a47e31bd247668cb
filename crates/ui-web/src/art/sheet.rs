//! One picture of all the sprites with their names, for whoever draws them.

use std::collections::BTreeMap;

use font8x8::{BASIC_FONTS, UnicodeFonts};
use tickdelve_rules::{Colour, Rules};

use super::catalogue::Catalogue;
use super::image::{CELL, Image};

const COLUMNS: usize = 16;
const SCALE: usize = 4;
const LETTER: usize = 8;
const LETTERS_IN_A_LINE: usize = 14;
const LINES: usize = 3;
const WIDTH: usize = (LETTERS_IN_A_LINE + 1) * LETTER;
const HEIGHT: usize = CELL * SCALE + LINES * (LETTER + 1) + 6;

pub struct SpriteSheet {
    pub png: Vec<u8>,
    pub sprites: usize,
    /// The entries that fall back to a glyph, each as `KIND.ID`.
    pub missing: Vec<String>,
}

impl SpriteSheet {
    /// It leaves out the sprites that are only layers of others.
    pub fn new(rules: &Rules) -> Self {
        let catalogue = Catalogue::new(rules);
        let mut labels = BTreeMap::new();
        for (shown, &id) in
            catalogue.pictures.iter().filter(|(shown, _)| !shown.starts_with("affix."))
        {
            labels.entry(id).or_insert_with(|| shown.clone());
        }
        for (id, sprite) in rules.sprites.iter() {
            labels.extend(
                sprite
                    .worn
                    .into_iter()
                    .chain(sprite.part.map(|_| id))
                    .map(|id| (id, format!("sprite.{}", rules.key(id)))),
            );
        }
        let mut labelled = Vec::from_iter(labels.into_iter().map(|(id, label)| (label, id)));
        labelled.sort();
        let mut image =
            Image::new(COLUMNS * WIDTH, labelled.len().div_ceil(COLUMNS).max(1) * HEIGHT);
        image.fill(Colour(74, 64, 62));
        for (number, (label, id)) in labelled.iter().enumerate() {
            let (left, top) = (number % COLUMNS * WIDTH, number / COLUMNS * HEIGHT);
            image.draw_sprite(rules, &rules[*id], (left + (WIDTH - CELL * SCALE) / 2, top), SCALE);
            let (kind, name) = label.split_once('.').unwrap_or_default();
            let name = Vec::from_iter(name.chars());
            let lines = name
                .chunks(LETTERS_IN_A_LINE)
                .take(LINES - 1)
                .map(|line| (String::from_iter(line), Colour(255, 255, 255)));
            for (line, (text, colour)) in
                lines.chain([(kind.to_owned(), Colour(170, 160, 150))]).enumerate()
            {
                let indent = (WIDTH - text.chars().count() * LETTER) / 2;
                write(
                    &mut image,
                    &text,
                    (left + indent, top + CELL * SCALE + 1 + line * (LETTER + 1)),
                    colour,
                );
            }
        }
        Self { png: image.to_png(), sprites: labelled.len(), missing: catalogue.missing(rules) }
    }
}

fn write(image: &mut Image, text: &str, (left, top): (usize, usize), colour: Colour) {
    for (number, letter) in text.chars().enumerate() {
        for (y, row) in BASIC_FONTS.get(letter).unwrap_or_default().into_iter().enumerate() {
            for x in (0..LETTER).filter(|x| row >> x & 1 == 1) {
                image.set(left + number * LETTER + x, top + y, colour);
            }
        }
    }
}
