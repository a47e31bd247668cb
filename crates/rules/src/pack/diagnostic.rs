//! Errors and warnings that point at a line of a pack.

use std::cell::RefCell;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::source::{File, Pack};
use super::syntax::Spot;
use crate::grammar::printable;

const MOST_DIAGNOSTICS: usize = 200;
/// Bytes of a line that are quoted on either side of a mistake, and of a message's two ends.
const LONGEST_QUOTE: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub file: String,
    pub line: usize,
    pub message: String,
    /// The message with its line of source, ready to print.
    pub rendered: String,
}

/// Collects what is wrong while loading goes on.
pub(crate) struct Report<'a> {
    files: Vec<&'a File>,
    found: RefCell<Vec<(Severity, Spot, String)>>,
}

impl<'a> Report<'a> {
    pub(crate) fn new(packs: &[&'a Pack]) -> Self {
        Self {
            files: packs.iter().flat_map(|pack| &pack.files).collect(),
            found: RefCell::default(),
        }
    }

    pub(crate) fn add(&self, severity: Severity, spot: Spot, message: String) {
        let mut found = self.found.borrow_mut();
        let entry = (severity, spot, abridged(message));
        // A mistake in a template shows up once for each entry that extends it.
        let room = found.iter().filter(|other| other.0 == severity).count() < MOST_DIAGNOSTICS;
        if room && !found.contains(&entry) {
            found.push(entry);
        }
    }

    pub(crate) fn error(&self, spot: Spot, message: String) {
        self.add(Severity::Error, spot, message);
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.found.borrow().iter().any(|entry| entry.0 == Severity::Error)
    }

    pub(crate) fn has_error_at(&self, spot: Spot) -> bool {
        self.found.borrow().iter().any(|entry| entry.0 == Severity::Error && entry.1 == spot)
    }

    /// So many errors that looking for more is not worth the time.
    pub(crate) fn is_full(&self) -> bool {
        self.found.borrow().len() >= MOST_DIAGNOSTICS && self.has_errors()
    }

    pub(crate) fn path(&self, spot: Spot) -> &str {
        &self.files[spot.file as usize].path
    }

    pub(crate) fn finish(self) -> Vec<Diagnostic> {
        let mut found = self.found.into_inner();
        found.sort();
        let describe = |(severity, spot, message): (Severity, Spot, String)| {
            diagnostic(self.files[spot.file as usize], severity, spot, &message)
        };
        found.into_iter().map(describe).collect()
    }
}

/// Messages quote the pack, and so could be as long as it is.
fn abridged(message: String) -> String {
    if message.len() <= 2 * LONGEST_QUOTE {
        return message;
    }
    let head = &message[..message.floor_char_boundary(LONGEST_QUOTE)];
    let tail = &message[message.floor_char_boundary(message.len() - LONGEST_QUOTE)..];
    format!("{head}...{tail}")
}

fn diagnostic(file: &File, severity: Severity, spot: Spot, message: &str) -> Diagnostic {
    let text = &*file.text;
    let start = text.floor_char_boundary(spot.start as usize);
    let first = text.floor_char_boundary(start.saturating_sub(LONGEST_QUOTE));
    let last = text.floor_char_boundary(start + LONGEST_QUOTE);
    let line_start = text[first..start].rfind('\n').map_or(first, |at| first + at + 1);
    let line_end = text[start..last].find('\n').map_or(last, |at| start + at);
    let end = text.floor_char_boundary(spot.end as usize).clamp(start, line_end);
    let line = 1 + text[..start].matches('\n').count();

    let (path, message) = (printable(&file.path), printable(message));
    let level = if severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let rendered = if text.is_empty() {
        format!("error: {message}\n --> {path}")
    } else {
        let snippet = Snippet::source(&text[line_start..line_end])
            .line_start(line)
            .path(path.as_str())
            .annotation(AnnotationKind::Primary.span(start - line_start..end - line_start));
        Renderer::plain().render(&[level.primary_title(message.as_str()).element(snippet)])
    };
    let rendered = rendered.lines().map(printable).collect::<Vec<_>>().join("\n");
    Diagnostic { severity, file: path, line, message, rendered }
}
