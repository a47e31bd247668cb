//! The message log. What one command brings is one paragraph, and repeats are counted.

use std::collections::VecDeque;

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::paint::text::{Text, faint, tint, wrapped};
use crate::paint::{Canvas, cut_right, ink};

const MOST_PARAGRAPHS: usize = 400;
const MOST_SENTENCES: usize = 40;
const MOST_UNREAD: usize = 64;

#[derive(Default)]
pub(crate) struct Log {
    paragraphs: VecDeque<Paragraph>,
    /// How many of the last paragraphs came of the latest command.
    fresh: usize,
    /// Whether the last paragraph takes more.
    open: bool,
    unread: VecDeque<String>,
}

struct Paragraph {
    sentences: Vec<Sentence>,
    times: u32,
}

#[derive(PartialEq)]
struct Sentence {
    text: String,
    colour: Color,
    times: u32,
}

impl Log {
    /// Makes all that is there old news.
    pub(super) fn turn_over(&mut self) {
        self.close();
        self.fresh = 0;
    }

    pub(crate) fn take_unread(&mut self) -> VecDeque<String> {
        std::mem::take(&mut self.unread)
    }

    pub(super) fn add(&mut self, text: &str, colour: Color) {
        if self.unread.len() == MOST_UNREAD {
            self.unread.pop_front();
        }
        self.unread.push_back(text.to_owned());
        let sentence = Sentence { text: text.to_owned(), colour, times: 1 };
        let has_room = |last: &&mut Paragraph| self.open && last.sentences.len() < MOST_SENTENCES;
        match self.paragraphs.back_mut().filter(has_room) {
            Some(paragraph) => match paragraph.sentences.last_mut() {
                Some(last) if last.text == text => last.times += 1,
                _ => paragraph.sentences.push(sentence),
            },
            None => {
                if self.paragraphs.len() == MOST_PARAGRAPHS {
                    self.paragraphs.pop_front();
                }
                self.paragraphs.push_back(Paragraph { sentences: vec![sentence], times: 1 });
                (self.open, self.fresh) = (true, self.fresh + 1);
            }
        }
    }

    /// Puts `earlier` before all that is here, as old news that is not read out again.
    pub(crate) fn prepend(&mut self, earlier: Self) {
        let room = MOST_PARAGRAPHS - self.paragraphs.len();
        for paragraph in earlier.paragraphs.into_iter().rev().take(room) {
            self.paragraphs.push_front(paragraph);
        }
    }

    /// A paragraph of its own.
    pub(crate) fn aside(&mut self, text: &str, colour: Color) {
        self.close();
        self.add(text, colour);
        self.close();
    }

    /// The answer to a command that came to nothing.
    pub(crate) fn remark(&mut self, text: &str, colour: Color) {
        self.turn_over();
        self.aside(text, colour);
    }

    /// Ends the last paragraph, and counts it if it repeats the one before.
    pub(super) fn close(&mut self) {
        let was_open = std::mem::take(&mut self.open);
        if let [.., before, last] = self.paragraphs.make_contiguous()
            && was_open
            && before.sentences == last.sentences
        {
            before.times += 1;
            self.paragraphs.pop_back();
        }
    }

    /// The oldest first.
    pub(crate) fn paragraphs(&self) -> impl DoubleEndedIterator<Item = Text> {
        self.paragraphs.iter().map(|paragraph| {
            let mut line = Text::default();
            for sentence in &paragraph.sentences {
                line += tint(format!("{} ", sentence.text), sentence.colour);
                line.extend((sentence.times > 1).then(|| faint(format!("×{} ", sentence.times))));
            }
            line.extend((paragraph.times > 1).then(|| faint(format!("(×{})", paragraph.times))));
            line
        })
    }

    /// The latest lines. Those of the latest command are bright, and marked in the margin.
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, mut area: Rect) {
        let text_width = area.width.saturating_sub(1);
        let body = cut_right(&mut area, text_width);
        let newest_first = self.paragraphs().rev().enumerate().flat_map(|(age, paragraph)| {
            wrapped(&paragraph, body.width).into_iter().rev().map(move |line| (age, line))
        });
        let mut lines: Vec<_> = newest_first.take(usize::from(body.height) + 1).collect();
        let overflows =
            lines.len() > body.height.into() && lines.pop().is_some_and(|cut| cut.0 < self.fresh);
        for (row, (age, mut line)) in (0..).zip(lines.into_iter().rev()) {
            if age < self.fresh {
                let mark = if overflows && row == 0 { "▲" } else { "│" };
                canvas.line(area, row, &tint(mark, ink::BRASS).into());
            } else {
                for span in &mut line.spans {
                    span.style.fg = span.style.fg.map(|fg| ink::blend(fg, ink::NIGHT, 38));
                }
            }
            canvas.line(body, row, &line);
        }
    }
}
