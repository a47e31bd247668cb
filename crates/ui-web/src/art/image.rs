//! Pixels, and the outline and shading that every sprite is given.

use tickdelve_rules::schema::{Pixels, Sprite};
use tickdelve_rules::{Colour, Rules};

/// A sprite, with room for its outline.
pub(super) const CELL: usize = Sprite::SIZE + 2;
const OUTLINE: Colour = Colour(14, 11, 18);
const OPAQUE: u8 = 255;
/// The alpha that tells a page which pixels take the colour of a material.
const TINTED: u8 = 254;

pub(super) struct Image {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 4]>,
}

impl Image {
    pub(super) fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![[0; 4]; width * height] }
    }

    pub(super) fn fill(&mut self, colour: Colour) {
        self.pixels.fill([colour.0, colour.1, colour.2, OPAQUE]);
    }

    pub(super) fn set(&mut self, x: usize, y: usize, Colour(red, green, blue): Colour) {
        self.pixels[y * self.width + x] = [red, green, blue, OPAQUE];
    }

    /// It takes [`CELL`] times `scale` pixels each way. Those that a material colours have an alpha of [`TINTED`].
    pub(super) fn draw_sprite(
        &mut self,
        rules: &Rules,
        sprite: &Sprite,
        (left, top): (usize, usize),
        scale: usize,
    ) {
        // Every sprite was checked when the rules were loaded.
        let pixels = sprite.pixels(rules).unwrap_or_default();
        let tinted = tinted_letter(&pixels);
        for (y, x) in (0..CELL * scale).flat_map(|y| (0..CELL * scale).map(move |x| (y, x))) {
            let Some((letter, Colour(red, green, blue))) =
                shaded(&pixels, sprite.flat, x / scale, y / scale)
            else {
                continue;
            };
            let alpha = if Some(letter) == tinted && !sprite.flat { TINTED } else { OPAQUE };
            self.pixels[(top + y) * self.width + left + x] = [red, green, blue, alpha];
        }
    }

    pub(super) fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_filter(png::Filter::NoFilter);
        let written = encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.pixels.as_flattened()));
        written.expect("an image of the right size can be written to memory");
        bytes
    }
}

/// `t` if there is one, or else `m`, or else the commonest.
fn tinted_letter(pixels: &Pixels) -> Option<char> {
    let letters = Vec::from_iter(pixels.as_flattened().iter().flatten().map(|pixel| pixel.0));
    let count = |letter: &char| letters.iter().filter(|&other| other == letter).count();
    ['t', 'm'].into_iter().find(|letter| letters.contains(letter)).or_else(|| {
        std::collections::BTreeSet::from_iter(letters.iter().copied()).into_iter().max_by_key(count)
    })
}

/// A light edge on top, a dark one below and to the right, and an outline.
fn shaded(pixels: &Pixels, is_flat: bool, x: usize, y: usize) -> Option<(char, Colour)> {
    let at = |dx: isize, dy: isize| {
        *pixels.get(y.checked_add_signed(dy - 1)?)?.get(x.checked_add_signed(dx - 1)?)?
    };
    if is_flat {
        return at(0, 0);
    }
    let Some((letter, Colour(red, green, blue))) = at(0, 0) else {
        return at(1, 0).or(at(-1, 0)).or(at(0, 1)).or(at(0, -1)).map(|_| (' ', OUTLINE));
    };
    let shade = |channel: u8| match u16::from(channel) {
        value if at(0, -1).is_none() => value + (255 - value) * 28 / 100,
        value if at(0, 1).is_none() || at(1, 0).is_none() => value * 70 / 100,
        value => value,
    } as u8;
    Some((letter, Colour(shade(red), shade(green), shade(blue))))
}
