//! The window onto the floor, for games and for recordings.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use tickdelve_sim::{Layer, SIGHT_RADIUS, Tile};
use tickdelve_worldgen::Pos;

use crate::paint::{Canvas, ink};

#[derive(Default)]
pub(crate) struct Camera {
    area: Rect,
    /// The cell at the top left. `None` before it has been aimed.
    origin: Option<Pos>,
}

impl Camera {
    /// Scrolls no more than it takes to keep all that could be seen from `focus` on the screen.
    pub(crate) fn aim(&mut self, area: Rect, (width, height): (u8, u8), focus: Pos) {
        let axis = |old: Option<i16>, window: u16, length: u8, focus: i16| {
            let (window, length, focus) = (i32::from(window), i32::from(length), i32::from(focus));
            if length <= window {
                return (length - window) / 2;
            }
            let margin = (SIGHT_RADIUS + 4).min((window - 1) / 2);
            let wanted = old.map_or(focus - window / 2, i32::from);
            wanted.min(focus - margin).max(focus + margin + 1 - window).clamp(0, length - window)
        };
        let old = self.origin.filter(|_| area == self.area);
        let x = axis(old.map(|old| old.x), area.width, width, focus.x);
        let y = axis(old.map(|old| old.y), area.height, height, focus.y);
        *self = Self { area, origin: Some(Pos::new(x, y)) };
    }

    pub(super) fn cell_at(&self, at: Position) -> Option<Pos> {
        let origin = self.origin.filter(|_| self.area.contains(at))?;
        Some(origin.offset((at.x - self.area.x).into(), (at.y - self.area.y).into()))
    }

    fn place_of(&self, pos: Pos) -> Option<Position> {
        let (dx, dy) = self.origin?.delta_to(pos);
        let x = self.area.x.checked_add(dx.try_into().ok()?)?;
        let y = self.area.y.checked_add(dy.try_into().ok()?)?;
        Some(Position::new(x, y)).filter(|&at| self.area.contains(at))
    }

    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        unicode: bool,
        lamp: Pos,
        tile_at: impl Fn(Pos) -> Option<Tile>,
    ) {
        for at in self.area.positions() {
            if let Some((pos, tile)) = self.cell_at(at).and_then(|pos| Some((pos, tile_at(pos)?))) {
                let glyph = if unicode { tile.glyph } else { tile.ascii };
                canvas.glyph(at, glyph, lighting(tile, pos.distance_squared(lamp)));
            }
        }
    }

    /// Tints a cell. Bare ground takes the `glyph`, and anything else is underlined.
    pub(super) fn mark(&self, canvas: &mut Canvas<'_>, pos: Pos, tile: Option<Tile>, mark: Mark) {
        let Some(at) = self.place_of(pos) else { return };
        if tile.is_none_or(|tile| tile.layer == Layer::Ground) {
            canvas.glyph(at, mark.glyph, Style::new().fg(mark.colour).bg(mark.background));
        } else if let Some(cell) = canvas.cell(at) {
            cell.set_style(Style::new().bg(mark.background).underlined());
        }
    }

    pub(super) fn invert(&self, canvas: &mut Canvas<'_>, pos: Pos) {
        if let Some(cell) = self.place_of(pos).and_then(|at| canvas.cell(at)) {
            cell.fg = ink::blend(cell.fg, ink::BRIGHT, 50);
            cell.modifier |= Modifier::REVERSED;
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub(super) glyph: char,
    pub(super) colour: Color,
    pub(super) background: Color,
}

/// The lamp fades with the square of the distance. What is only remembered is cold and dim.
pub(crate) fn lighting(tile: Tile, distance_squared: i64) -> Style {
    let (colour, ground) = (ink::of(tile.colour), tile.background.map(ink::of));
    if !tile.lit {
        let stands_out = matches!(tile.layer, Layer::Item | Layer::Feature);
        let fg = ink::blend(colour, ink::MEMORY, if stands_out { 20 } else { 66 });
        return Style::new()
            .fg(fg)
            .bg(ground.map_or(ink::NIGHT, |bg| ink::blend(bg, ink::NIGHT, 55)));
    }
    let fade = distance_squared.min(100) as i32;
    let floor = ground.unwrap_or(ink::blend(ink::LAMPLIGHT, ink::NIGHT, fade * 6 / 10));
    let glow = ink::lit(colour, 128 - fade / 5);
    match tile.layer {
        Layer::Ground => Style::new().fg(glow).bg(floor),
        Layer::Wall => Style::new().fg(glow).bg(ink::blend(floor, colour, 17 - fade / 10)),
        Layer::Item | Layer::Feature => Style::new().fg(colour).bg(floor),
        Layer::Foe | Layer::You => Style::new().fg(colour).bg(floor).bold(),
        Layer::Friend => Style::new().fg(colour).bg(ink::blend(floor, ink::GOOD, 25)).underlined(),
    }
}
