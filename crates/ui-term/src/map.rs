//! The window onto the floor, for games and for recordings.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};
use tickdelve_sim::{SIGHT_RADIUS, Tile, TileLayer};
use tickdelve_ui::screen::{CellLook, Map, MapWindow, Mark};
use tickdelve_worldgen::Pos;

use crate::paint::{Canvas, palette};

#[derive(Default)]
pub(crate) struct Camera {
    area: Rect,
    /// The cell at the top left. `None` before it has been aimed.
    origin: Option<Pos>,
    /// That of the map that it was last aimed at.
    visit: u64,
}

impl Camera {
    /// Scrolls no more than it takes to keep all that could be seen from `focus` on the screen.
    pub(crate) fn aim(&mut self, area: Rect, map: &Map) -> MapWindow {
        let &Map { width, height, focus, visit, .. } = map;
        let axis = |old: Option<i16>, window: u16, length: u8, focus: i16| {
            let (window, length, focus) = (i32::from(window), i32::from(length), i32::from(focus));
            if length <= window {
                return (length - window) / 2;
            }
            let margin = (SIGHT_RADIUS + 4).min((window - 1) / 2);
            let wanted = old.map_or(focus - window / 2, i32::from);
            wanted.min(focus - margin).max(focus + margin + 1 - window).clamp(0, length - window)
        };
        let old = self.origin.filter(|_| area == self.area && visit == self.visit);
        let x = axis(old.map(|old| old.x), area.width, width, focus.x);
        let y = axis(old.map(|old| old.y), area.height, height, focus.y);
        *self = Self { area, origin: Some(Pos::new(x, y)), visit };
        MapWindow { top_left: Pos::new(x, y), width: area.width, height: area.height }
    }

    pub(crate) fn cell_at(&self, at: Position) -> Option<Pos> {
        let origin = self.origin.filter(|_| self.area.contains(at))?;
        Some(origin.offset((at.x - self.area.x).into(), (at.y - self.area.y).into()))
    }

    fn place_of(&self, pos: Pos) -> Option<Position> {
        let (dx, dy) = self.origin?.delta_to(pos);
        let x = self.area.x.checked_add(dx.try_into().ok()?)?;
        let y = self.area.y.checked_add(dy.try_into().ok()?)?;
        Some(Position::new(x, y)).filter(|&at| self.area.contains(at))
    }

    pub(crate) fn draw(&self, map: &Map, unicode: bool, canvas: &mut Canvas<'_>) {
        for (pos, &CellLook { tile, .. }) in map.cells.known() {
            if let Some(at) = self.place_of(pos) {
                let glyph = if unicode { tile.glyph } else { tile.ascii };
                canvas.glyph(at, glyph, lighting(tile, pos.distance_squared(map.player)));
            }
        }
        for &(pos, mark) in &map.marks {
            self.draw_mark(map, pos, mark, canvas);
        }
        if let Some(cell) = map.cursor.and_then(|pos| canvas.cell(self.place_of(pos)?)) {
            cell.fg = palette::blend(cell.fg, palette::BRIGHT, 50);
            cell.modifier |= Modifier::REVERSED;
        }
    }

    /// Bare ground takes the mark's glyph, and anything else is underlined.
    fn draw_mark(&self, map: &Map, pos: Pos, mark: Mark, canvas: &mut Canvas<'_>) {
        let Some(at) = self.place_of(pos) else { return };
        let (glyph, colour, background) = match mark {
            Mark::Threatened => ('×', palette::WARNING, palette::THREATENED),
            Mark::UnseenAttacker => ('?', palette::WARNING, palette::THREATENED),
            Mark::Aimed | Mark::Route => ('•', palette::TIME, palette::AIMED),
            Mark::Excluded => {
                ('-', palette::RULE, palette::blend(palette::BACKGROUND, palette::THREATENED, 45))
            }
            Mark::Note => ('"', palette::ACCENT, palette::SELECTED),
            Mark::Flash(colour) => {
                let colour = palette::of(colour);
                ('*', colour, palette::blend(palette::BACKGROUND, colour, 40))
            }
        };
        let cell = map.cells.get(pos);
        if cell.is_none_or(|cell| cell.tile.layer == TileLayer::Ground) {
            canvas.glyph(at, glyph, Style::new().fg(colour).bg(background));
        } else if let Some(cell) = canvas.cell(at) {
            cell.set_style(Style::new().bg(background).underlined());
        }
    }
}

/// The lamp fades with the square of the distance. What is only remembered is cold and dim.
pub(crate) fn lighting(tile: Tile, distance_squared: i64) -> Style {
    let (colour, ground) = (palette::of(tile.colour), tile.background.map(palette::of));
    if !tile.lit {
        let stands_out = matches!(tile.layer, TileLayer::Item | TileLayer::Feature);
        let fg = palette::blend(colour, palette::MEMORY, if stands_out { 20 } else { 66 });
        return Style::new()
            .fg(fg)
            .bg(ground
                .map_or(palette::BACKGROUND, |bg| palette::blend(bg, palette::BACKGROUND, 55)));
    }
    let fade = distance_squared.min(100) as i32;
    let floor =
        ground.unwrap_or(palette::blend(palette::LAMPLIGHT, palette::BACKGROUND, fade * 6 / 10));
    let glow = palette::lit(colour, 128 - fade / 5);
    match tile.layer {
        TileLayer::Ground => Style::new().fg(glow).bg(floor),
        TileLayer::Wall => Style::new().fg(glow).bg(palette::blend(floor, colour, 17 - fade / 10)),
        TileLayer::Item | TileLayer::Feature => Style::new().fg(colour).bg(floor),
        TileLayer::Foe | TileLayer::You => Style::new().fg(colour).bg(floor).bold(),
        TileLayer::Friend => {
            Style::new().fg(colour).bg(palette::blend(floor, palette::GOOD, 25)).underlined()
        }
    }
}
