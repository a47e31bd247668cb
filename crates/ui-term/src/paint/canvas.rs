//! A buffer that clips what is drawn on it, so that no size of window is too small.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_width::UnicodeWidthChar;

use super::palette;
use super::text::{Styled, shortened};

pub(crate) struct Canvas<'a>(&'a mut Buffer);

impl<'a> Canvas<'a> {
    pub(crate) fn blank(buffer: &'a mut Buffer) -> Self {
        let mut canvas = Self(buffer);
        canvas.fill(canvas.area(), palette::BACKGROUND);
        canvas
    }

    pub(crate) fn area(&self) -> Rect {
        self.0.area
    }

    pub(crate) fn fill(&mut self, area: Rect, background: Color) {
        let mut blank = Cell::EMPTY;
        blank.set_fg(palette::TEXT).set_bg(background);
        for row in area.intersection(self.area()).rows().filter(|row| row.width > 0) {
            let start = self.0.index_of(row.x, row.y);
            self.0.content[start..][..row.width.into()].fill(blank.clone());
        }
    }

    pub(crate) fn cell(&mut self, at: Position) -> Option<&mut Cell> {
        self.0.cell_mut(at)
    }

    /// A glyph that is not one cell wide would shift the rest of its row, and is replaced.
    pub(crate) fn glyph(&mut self, at: Position, glyph: char, style: Style) {
        if let Some(cell) = self.0.cell_mut(at) {
            cell.set_char(if glyph.width() == Some(1) { glyph } else { '?' }).set_style(style);
        }
    }

    pub(crate) fn line(&mut self, area: Rect, row: u16, line: &Styled) {
        let area = area.intersection(self.area());
        if row >= area.height || area.width == 0 {
            return;
        }
        let letters = line
            .spans
            .iter()
            .flat_map(|span| span.content.chars().map(|letter| (letter, span.style)));
        // Nearly every line fits, a cell to a letter, and a server draws thousands in a second.
        let is_simple = letters
            .clone()
            .enumerate()
            .all(|(count, (letter, _))| count < area.width.into() && letter.width() == Some(1));
        if !is_simple {
            self.0.set_line(area.x, area.y + row, &shortened(line, area.width), area.width);
            return;
        }
        let start = self.0.index_of(area.x, area.y + row);
        for (cell, (letter, style)) in self.0.content[start..].iter_mut().zip(letters) {
            cell.set_char(letter).set_style(line.style.patch(style));
        }
    }

    pub(crate) fn lines(&mut self, area: Rect, lines: &[Styled]) {
        for (row, line) in (0..area.height).zip(lines) {
            self.line(area, row, line);
        }
    }

    /// `left` gives way to `right` where they do not both fit.
    pub(crate) fn spread(&mut self, mut area: Rect, row: u16, left: &Styled, right: &Styled) {
        let end = cut_right(&mut area, right.width() as u16);
        cut_right(&mut area, (end.width > 0).into());
        self.line(area, row, left);
        self.line(end, row, right);
    }

    pub(crate) fn centred(&mut self, area: Rect, row: u16, line: &Styled) {
        let margin = area.width.saturating_sub(line.width() as u16) / 2;
        self.line(Rect { x: area.x + margin, width: area.width - margin, ..area }, row, line);
    }

    /// Darkens all that has been drawn so far.
    pub(crate) fn dim(&mut self) {
        for cell in &mut self.0.content {
            (cell.fg, cell.bg) = (
                palette::blend(cell.fg, palette::BACKGROUND, 55),
                palette::blend(cell.bg, palette::BACKGROUND, 55),
            );
        }
    }

    pub(crate) fn frame(&mut self, area: Rect) {
        self.fill(area, palette::PANEL);
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(palette::RULE);
        block.render(area, self.0);
    }
}

/// Takes up to `rows` off the top of `area`, and returns them.
pub(crate) fn cut_top(area: &mut Rect, rows: u16) -> Rect {
    let cut = Rect { height: rows.min(area.height), ..*area };
    (area.y, area.height) = (cut.bottom(), area.height - cut.height);
    cut
}

pub(crate) fn cut_bottom(area: &mut Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}

pub(crate) fn cut_right(area: &mut Rect, columns: u16) -> Rect {
    let width = columns.min(area.width);
    area.width -= width;
    Rect { x: area.right(), width, ..*area }
}
