//! Errors and warnings that point at a line of a pack.

use std::cell::{Cell, RefCell};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::source::{File, Pack};
use super::syntax::Spot;
use crate::grammar::printable;
use crate::text_file::explained;

const MOST_DIAGNOSTICS: usize = 200;
/// Bytes of a line that are quoted on either side of a mistake, and of a message's two ends.
const LONGEST_QUOTE: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    /// A warning that a pack rewrites an entry, and probably by accident. Players hear of it too.
    Collision,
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
    /// Each with the number of its pack.
    files: Vec<(usize, &'a File)>,
    /// Where a pack last touched the entry that is being read.
    last_edit: Cell<Option<Spot>>,
    found: RefCell<Vec<(Severity, Spot, String)>>,
}

impl<'a> Report<'a> {
    pub(crate) fn new(packs: &[&'a Pack]) -> Self {
        let numbered = packs.iter().enumerate();
        let files = numbered.flat_map(|(at, pack)| pack.files.iter().map(move |file| (at, file)));
        Self { files: files.collect(), last_edit: Cell::default(), found: RefCell::default() }
    }

    /// A report on the same files, with nothing in it.
    pub(crate) fn blank(&self) -> Self {
        Self { files: self.files.clone(), last_edit: Cell::default(), found: RefCell::default() }
    }

    /// The base game is sound, so what seems wrong in its files is reported at `last_edit` instead.
    pub(crate) fn now_reading(&self, last_edit: Option<Spot>) {
        self.last_edit.set(last_edit);
    }

    pub(crate) fn has_room_for(&self, severity: Severity) -> bool {
        self.found.borrow().iter().filter(|other| other.0 == severity).count() < MOST_DIAGNOSTICS
    }

    pub(crate) fn add(&self, severity: Severity, spot: Spot, message: String) {
        let spot = if self.pack(spot) == 0 { self.last_edit.get().unwrap_or(spot) } else { spot };
        let entry = match severity {
            Severity::Collision => (severity, spot, abridged(message, 3 * LONGEST_QUOTE)),
            _ => (severity, spot, abridged(message, LONGEST_QUOTE)),
        };
        // A mistake in a template shows up once for each entry that extends it.
        if self.has_room_for(severity) && !self.found.borrow().contains(&entry) {
            self.found.borrow_mut().push(entry);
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
        &self.files[spot.file as usize].1.path
    }

    /// The base game is pack 0.
    pub(crate) fn pack(&self, spot: Spot) -> usize {
        self.files[spot.file as usize].0
    }

    pub(crate) fn finish(self) -> Vec<Diagnostic> {
        let mut found = self.found.into_inner();
        found.sort();
        let describe = |(severity, spot, message): (Severity, Spot, String)| {
            diagnostic(self.files[spot.file as usize].1, severity, spot, &message)
        };
        found.into_iter().map(describe).collect()
    }
}

/// Messages quote the pack, and so could be as long as it is.
fn abridged(message: String, each_end: usize) -> String {
    if message.len() <= 2 * each_end {
        return message;
    }
    let head = &message[..message.floor_char_boundary(each_end)];
    let tail = &message[message.floor_char_boundary(message.len() - each_end)..];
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

    // A syntax error quotes nothing, and points at the sign or just past it.
    let evidence = if message.contains(['`', '"']) && start < end {
        message.split(['`', '"']).skip(1).step_by(2).collect()
    } else {
        text[line_start..line_end].to_owned()
    };
    let message = match severity {
        Severity::Error => explained(message.to_owned(), &evidence),
        _ => message.to_owned(),
    };
    let (path, message) = (printable(&file.path), printable(&message));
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
