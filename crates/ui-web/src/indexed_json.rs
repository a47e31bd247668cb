//! A JSON text that knows where its values are, so that two can be compared without parsing them.

use std::cell::Cell;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::{CompactFormatter, Formatter};

/// The parts of a shorter value are never worth looking at, and are not indexed.
const SHORTEST_INDEXED: u32 = 32;

pub(crate) struct IndexedJson {
    text: String,
    /// Each value comes just before its parts.
    spans: Vec<Span>,
}

/// The key of a member lies from `key` up to `start`, with its quotes and its colon.
#[derive(Clone, Copy)]
struct Span {
    key: u32,
    start: u32,
    end: u32,
    /// The index of the first span that is no part of this one.
    next: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct JsonValue<'a> {
    json: &'a IndexedJson,
    index: usize,
}

impl IndexedJson {
    /// `similar` says how much room it is likely to need.
    pub(crate) fn of(value: &impl Serialize, similar: Option<&Self>) -> Self {
        let (bytes, spans) = similar.map_or((0, 0), |json| (json.text.len(), json.spans.len()));
        let (mut bytes, mut spans) =
            (Vec::with_capacity(bytes * 5 / 4), Vec::with_capacity(spans * 5 / 4));
        let length = Cell::new(0);
        let mut indexer =
            Indexer { spans: &mut spans, open: Vec::with_capacity(16), length: &length };
        indexer.begin();
        let mut serializer =
            Serializer::with_formatter(CountingWriter(&mut bytes, &length), indexer);
        value.serialize(&mut serializer).expect("a screen has only text for keys");
        (spans[0].end, spans[0].next) = (length.get(), spans.len() as u32);
        Self { text: String::from_utf8(bytes).expect("JSON is text"), spans }
    }

    pub(crate) fn root(&self) -> JsonValue<'_> {
        JsonValue { json: self, index: 0 }
    }
}

impl<'a> JsonValue<'a> {
    fn span(self) -> Span {
        self.json.spans[self.index]
    }

    pub(crate) fn text(self) -> &'a str {
        &self.json.text[self.span().start as usize..self.span().end as usize]
    }

    /// For a member of an object: `"name":`.
    pub(crate) fn key(self) -> &'a str {
        &self.json.text[self.span().key as usize..self.span().start as usize]
    }

    pub(crate) fn has_parts(self) -> bool {
        self.span().next as usize > self.index + 1
    }

    /// The members of an object, or the elements of a list.
    pub(crate) fn parts(self) -> impl Iterator<Item = Self> + Clone {
        let at = move |index| (index < self.span().next as usize).then_some(Self { index, ..self });
        std::iter::successors(at(self.index + 1), move |part| at(part.span().next as usize))
    }
}

struct CountingWriter<'a>(&'a mut Vec<u8>, &'a Cell<u32>);

impl Write for CountingWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.extend_from_slice(bytes);
        self.1.set(self.0.len() as u32);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Indexer<'a> {
    spans: &'a mut Vec<Span>,
    /// The indexes of the values that have begun and not yet ended.
    open: Vec<usize>,
    length: &'a Cell<u32>,
}

impl Indexer<'_> {
    fn begin(&mut self) {
        let at = self.length.get();
        self.open.push(self.spans.len());
        self.spans.push(Span { key: at, start: at, end: at, next: 0 });
    }

    fn end(&mut self) {
        let (Some(index), end) = (self.open.pop(), self.length.get()) else { return };
        if end - self.spans[index].start < SHORTEST_INDEXED {
            self.spans.truncate(index + 1);
        }
        (self.spans[index].end, self.spans[index].next) = (end, self.spans.len() as u32);
    }
}

impl Formatter for Indexer<'_> {
    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        CompactFormatter.begin_array_value(out, first).map(|()| self.begin())
    }

    fn end_array_value<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.end();
        Ok(())
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        CompactFormatter.begin_object_key(out, first).map(|()| self.begin())
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        CompactFormatter.begin_object_value(out)?;
        if let Some(span) = self.spans.last_mut() {
            span.start = self.length.get();
        }
        Ok(())
    }

    fn end_object_value<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.end();
        Ok(())
    }
}
