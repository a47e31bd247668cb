//! The message log. What one command brings is one paragraph, and repeats are counted.

use std::collections::VecDeque;
use std::sync::Arc;

use compact_str::CompactString;

use crate::screen::LogEntry;
use crate::text::{Ink, Text, faint, tint};

/// Counted in sentences, since a paragraph of a crowded fight is many times the size of most.
const MOST_KEPT: usize = 800;
const MOST_SENTENCES: usize = 40;
const MOST_SHOWN: usize = 13;
const MOST_UNREAD: usize = 64;

#[derive(Default)]
pub(crate) struct Log {
    paragraphs: VecDeque<Paragraph>,
    /// How many sentences the paragraphs hold.
    kept: usize,
    /// How many of the last paragraphs came of the latest command.
    fresh: usize,
    /// Whether the last paragraph takes more.
    open: bool,
    unread: VecDeque<String>,
    /// Kept until the log changes, since most screens show the same.
    latest: Option<Arc<[LogEntry]>>,
}

struct Paragraph {
    sentences: Vec<Sentence>,
    times: u32,
    /// Kept while it is on the main screen, and until it changes.
    shown: Option<Arc<Text>>,
}

#[derive(PartialEq)]
struct Sentence {
    text: CompactString,
    colour: Ink,
    times: u32,
}

impl Log {
    /// Makes all that is there old news.
    pub(crate) fn mark_as_old(&mut self) {
        self.close();
        if std::mem::take(&mut self.fresh) > 0 {
            self.latest = None;
        }
    }

    pub(crate) fn take_unread(&mut self) -> VecDeque<String> {
        std::mem::take(&mut self.unread)
    }

    pub(crate) fn add(&mut self, text: &str, colour: Ink) {
        if self.unread.len() == MOST_UNREAD {
            self.unread.pop_front();
        }
        self.unread.push_back(text.to_owned());
        self.latest = None;
        let sentence = Sentence { text: text.into(), colour, times: 1 };
        let has_room = |last: &&mut Paragraph| self.open && last.sentences.len() < MOST_SENTENCES;
        match self.paragraphs.back_mut().filter(has_room) {
            Some(paragraph) => {
                paragraph.shown = None;
                match paragraph.sentences.last_mut() {
                    Some(last) if last.text == text => last.times += 1,
                    _ => {
                        paragraph.sentences.push(sentence);
                        self.kept += 1;
                    }
                }
            }
            None => {
                self.kept += 1;
                self.paragraphs.push_back(Paragraph {
                    sentences: vec![sentence],
                    times: 1,
                    shown: None,
                });
                if let Some(old) = self.paragraphs.iter_mut().nth_back(MOST_SHOWN) {
                    old.shown = None;
                    old.sentences.shrink_to_fit();
                }
                (self.open, self.fresh) = (true, self.fresh + 1);
            }
        }
        self.drop_oldest();
    }

    fn drop_oldest(&mut self) {
        while self.kept > MOST_KEPT
            && let Some(oldest) = self.paragraphs.pop_front()
        {
            self.kept -= oldest.sentences.len();
        }
    }

    /// Puts `earlier` before all that is here, as old news that is not read out again.
    pub(crate) fn prepend(&mut self, earlier: Self) {
        self.latest = None;
        self.kept += earlier.kept;
        for paragraph in earlier.paragraphs.into_iter().rev() {
            self.paragraphs.push_front(paragraph);
        }
        self.drop_oldest();
    }

    /// A paragraph of its own.
    pub(crate) fn aside(&mut self, text: &str, colour: Ink) {
        self.close();
        self.add(text, colour);
        self.close();
    }

    /// The answer to a command that came to nothing.
    pub(crate) fn remark(&mut self, text: &str, colour: Ink) {
        self.mark_as_old();
        self.aside(text, colour);
    }

    /// Ends the last paragraph, and counts it if it repeats the one before.
    pub(crate) fn close(&mut self) {
        let was_open = std::mem::take(&mut self.open);
        let mut newest_first = self.paragraphs.iter_mut().rev();
        if was_open
            && let (Some(last), Some(before)) = (newest_first.next(), newest_first.next())
            && before.sentences == last.sentences
        {
            (before.times, before.shown) = (before.times + 1, None);
            self.kept -= last.sentences.len();
            self.paragraphs.pop_back();
            self.latest = None;
        }
    }

    /// The oldest first.
    pub(crate) fn paragraphs(&self) -> impl DoubleEndedIterator<Item = Text> {
        self.paragraphs.iter().map(Paragraph::text)
    }

    /// For the main screen, the oldest first.
    pub(crate) fn latest(&mut self) -> Arc<[LogEntry]> {
        let build = || {
            let shown = self.paragraphs.iter_mut().rev().take(MOST_SHOWN).enumerate().rev();
            shown
                .map(|(age, paragraph)| {
                    let text = paragraph.shown.take().unwrap_or_else(|| Arc::new(paragraph.text()));
                    LogEntry {
                        text: paragraph.shown.insert(text).clone(),
                        is_new: age < self.fresh,
                    }
                })
                .collect()
        };
        self.latest.get_or_insert_with(build).clone()
    }
}

impl Paragraph {
    fn text(&self) -> Text {
        let mut line = Text::default();
        for sentence in &self.sentences {
            line += tint(sentence.text.clone() + " ", sentence.colour);
            if sentence.times > 1 {
                line += faint(format!("×{} ", sentence.times));
            }
        }
        if self.times > 1 {
            line += faint(format!("(×{})", self.times));
        }
        line
    }
}
