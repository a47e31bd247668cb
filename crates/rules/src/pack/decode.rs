//! A serde deserializer over [`Node`]s that resolves ids and carries on past mistakes.
//!
//! A wrong value is reported and a stand-in is handed over, so that one run finds every error.
//! Where there is no stand-in, the entry is read again without that value. Rules built in either
//! way are thrown away.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::fmt;

use rustc_hash::FxHashMap;
use serde::de::value::{MapAccessDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

use super::overlay::TUNING;
use super::syntax::{Field, Node, Spot, Value, folded};
use super::{Catalogue, Report};
use crate::formula::FORMULA;
use crate::id::REFERENCE;
use crate::rules::KINDS;
use crate::schema::Tuning;
use crate::{ContentKind, Formula, REFERENCE_MARK, Table, suggest};

/// How often one faulty entry is read again in search of further mistakes.
const MOST_REREADINGS: usize = 64;

pub(crate) struct Decoder<'a> {
    catalogue: &'a Catalogue<'a>,
    report: &'a Report<'a>,
    indexes: FxHashMap<&'static str, FxHashMap<&'a str, u16>>,
    /// The kind and the id of the entry that is being read.
    current: RefCell<(&'static str, String)>,
    /// The innermost value that stopped this reading of an entry.
    culprit: Cell<Option<Spot>>,
    /// The values that stopped earlier readings of it.
    left_out: RefCell<Vec<Spot>>,
}

impl<'a> Decoder<'a> {
    pub(crate) fn new(catalogue: &'a Catalogue<'a>, report: &'a Report<'a>) -> Self {
        let index =
            |kind| catalogue.entries(kind).iter().map(|entry| &*entry.key).zip(0..).collect();
        let indexes = KINDS.iter().map(|&kind| (kind, index(kind))).collect();
        Self {
            catalogue,
            report,
            indexes,
            current: RefCell::default(),
            culprit: Cell::default(),
            left_out: RefCell::default(),
        }
    }

    pub(crate) fn table<T: ContentKind + DeserializeOwned>(&self) -> Option<Table<T>> {
        let entries = self.catalogue.entries(T::KIND);
        let decoded: Vec<Option<T>> =
            entries.iter().map(|entry| self.entry(T::KIND, entry)).collect();
        let keys = entries.iter().map(|entry| entry.key.to_string()).collect();
        Some(Table::new(keys, decoded.into_iter().collect::<Option<_>>()?))
    }

    pub(crate) fn can_decode<T: DeserializeOwned>(&self, node: &Node<'_>) -> bool {
        T::deserialize(At { decoder: self, node }).is_ok()
    }

    pub(crate) fn tuning(&self) -> Option<Tuning> {
        self.entry(TUNING, self.catalogue.entries(TUNING).first()?)
    }

    fn entry<T: DeserializeOwned>(&self, kind: &'static str, entry: &Field<'_>) -> Option<T> {
        if self.report.is_full() {
            return None;
        }
        self.current.replace((kind, entry.key.to_string()));
        self.report.now_reading(self.catalogue.history.last_edit(kind, &entry.key));
        let at = At { decoder: self, node: &entry.node };
        let outcome = T::deserialize(at);
        if let Err(Error::Unreported(message)) = &outcome {
            // A patch with a mistyped id looks like a new entry that lacks nearly everything.
            let others = self.catalogue.entries(kind).iter().map(|other| &*other.key);
            let hint = match suggest::nearest(&entry.key, others.filter(|key| *key != entry.key))[..]
            {
                [near, ..] if entry.node.get("name").is_none() => {
                    format!("; did you mean to change `{near}`?")
                }
                _ => String::new(),
            };
            match self.removal_behind(message) {
                Some(spot) => self.report.error(spot, format!("{}: {message}", self.subject())),
                None => self
                    .report
                    .error(entry.key_spot, format!("{}: {message}{hint}", self.subject())),
            }
        }
        for _ in 0..MOST_REREADINGS {
            let Some(culprit) = self.culprit.take() else { break };
            self.left_out.borrow_mut().push(culprit);
            drop(T::deserialize(at));
        }
        self.culprit.take();
        self.left_out.borrow_mut().clear();
        outcome.ok()
    }

    fn subject(&self) -> String {
        match &*self.current.borrow() {
            (TUNING, _) => TUNING.to_owned(),
            (kind, key) => format!("{kind} `{key}`"),
        }
    }

    /// Where a pack unset the field that `message` says is missing.
    fn removal_behind(&self, message: &str) -> Option<Spot> {
        let field = message.strip_prefix('`')?.strip_suffix("` is missing")?;
        let (kind, key) = &*self.current.borrow();
        let is_it = |path: &str| path.rsplit('.').next() == Some(field);
        self.catalogue.history.removals(kind, key, is_it).into_iter().max()
    }

    fn unknown_reference(&self, kind: &str, typed: &str, key: &str, spot: Spot) {
        let removal = self.catalogue.history.directive(kind, key, "template");
        if let Some(removal) = removal.filter(|&at| self.report.pack(at) > self.report.pack(spot)) {
            let user = self.subject();
            let message = format!("this takes {kind} `{key}` out of the game, but {user} needs it");
            return self.report.error(removal, message);
        }
        let hint =
            suggest::hint(typed, self.catalogue.entries(kind).iter().map(|entry| &*entry.key));
        self.report.error(spot, format!("unknown {kind} `{typed}`{hint}"));
    }

    fn leaves_out(&self, spot: Spot) -> bool {
        self.left_out.borrow().contains(&spot)
    }

    fn keeps(&self, field: &Field<'_>) -> bool {
        !self.leaves_out(field.key_spot) && !self.leaves_out(field.node.spot)
    }
}

#[derive(Debug)]
enum Error {
    Unreported(String),
    Reported,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Unreported(message.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::custom(format!("`{field}` is missing"))
    }

    fn invalid_type(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let expected = expected.to_string();
        let expected =
            if expected.starts_with("a nonzero") { "a whole number above 0" } else { &expected };
        Self::custom(format!(
            "expected {expected}, found {}",
            found.to_string().replace("integer `", "`")
        ))
    }

    fn invalid_value(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_field(field: &str, expected: &'static [&'static str]) -> Self {
        Self::custom(format!(
            "unknown key `{field}`{}",
            suggest::hint(field, expected.iter().copied())
        ))
    }

    fn unknown_variant(variant: &str, expected: &'static [&'static str]) -> Self {
        Self::custom(format!(
            "unknown word `{variant}`{}",
            suggest::hint(variant, expected.iter().copied())
        ))
    }
}

#[derive(Clone, Copy)]
struct At<'a> {
    decoder: &'a Decoder<'a>,
    node: &'a Node<'a>,
}

impl<'a> At<'a> {
    fn inner(self, node: &'a Node<'a>) -> Self {
        Self { node, ..self }
    }

    fn error(self, spot: Spot, message: String) {
        self.decoder.report.error(spot, message);
    }

    fn expected(self, what: impl fmt::Display) {
        if !matches!(self.node.value, Value::Faulty) {
            self.error(self.node.spot, format!("expected {what}, found {}", self.node.summary()));
        }
    }

    /// Decodes this node, and pins an error that has no place yet on it.
    fn decode<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self).map_err(|error| self.pin(error))
    }

    fn pin(self, error: Error) -> Error {
        let (decoder, spot) = (self.decoder, self.node.spot);
        // What follows from an earlier mistake is not a mistake of its own.
        let explained = match &self.node.value {
            Value::Faulty => true,
            Value::List(list) => list.iter().any(|node| decoder.leaves_out(node.spot)),
            _ => !self.node.fields().iter().all(|field| decoder.keeps(field)),
        };
        if let Error::Unreported(message) = error
            && !explained
            && !decoder.report.has_error_at(spot)
        {
            self.error(decoder.removal_behind(&message).unwrap_or(spot), message);
        }
        decoder.culprit.set(decoder.culprit.get().or(Some(spot)));
        Error::Reported
    }

    fn number(self, low: i64, high: i64) -> i64 {
        match self.node.value {
            Value::Number(number) if (low..=high).contains(&number) => number,
            _ => {
                self.expected(format_args!("a whole number from {low} to {high}"));
                1
            }
        }
    }

    fn reference(self, kind: &str) -> u16 {
        let Value::Text(key) = &self.node.value else {
            self.expected(format_args!("the id of {}", crate::grammar::indefinite(kind)));
            return 0;
        };
        let (decoder, spot, id) = (self.decoder, self.node.spot, folded(Cow::Borrowed(key.trim())));
        for collision in &decoder.catalogue.collisions {
            collision.note_use((kind, &id), spot, || decoder.subject(), decoder.report);
        }
        decoder.indexes[kind].get(&*id).copied().unwrap_or_else(|| {
            if !decoder.report.is_full() {
                decoder.unknown_reference(kind, key, &id, spot);
            }
            0
        })
    }

    fn check_ids_in_formula(self) {
        let Value::Text(text) = &self.node.value else { return };
        let Some(Ok(formula)) = text.contains('(').then(|| text.parse::<Formula>()) else { return };
        for (kind, id) in
            formula.readings().into_iter().filter_map(|reading| reading.quantity.reference())
        {
            if !self.decoder.indexes[kind].contains_key(id) && !self.decoder.report.is_full() {
                self.decoder.unknown_reference(kind, id, id, self.node.spot);
            }
        }
    }

    fn entries(self, known: Option<&'static [&'static str]>) -> Result<Entries<'a>, Error> {
        let Value::Table(fields) = &self.node.value else {
            self.expected("a table, as in `{ key = value }`");
            return Err(Error::Reported);
        };
        Ok(Entries { at: self, fields: fields.iter(), value: self.node, known })
    }
}

macro_rules! whole_numbers {
    ($($method:ident: $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.visit_i64(self.number(<$type>::MIN.into(), <$type>::MAX.into()))
        }
    )*};
}

impl<'de> de::Deserializer<'de> for At<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.node.value {
            Value::Text(text) => visitor.visit_str(text),
            Value::Number(number) => visitor.visit_i64(*number),
            Value::Flag(flag) => visitor.visit_bool(*flag),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
            Value::Faulty => Err(Error::Reported),
        }
    }

    whole_numbers! {
        deserialize_i8: i8,
        deserialize_i16: i16,
        deserialize_i32: i32,
        deserialize_u8: u8,
        deserialize_u16: u16,
        deserialize_u32: u32,
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if !matches!(self.node.value, Value::Flag(_)) {
            self.expected("true or false");
        }
        visitor.visit_bool(matches!(self.node.value, Value::Flag(true)))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Value::Text(text) = &self.node.value else {
            self.expected("text in quotes");
            return visitor.visit_str::<Error>("").map_err(|_| Error::Reported);
        };
        // Names are split into words and searched for, so a space must be one whatever typed it.
        visitor.visit_string(text.replace(['\u{a0}', '\u{202f}'], " "))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let list = match &self.node.value {
            Value::List(list) => list.as_slice(),
            _ => {
                self.expected("a list, as in `[a, b]`");
                let nothing = SeqDeserializer::<_, Error>::new(std::iter::empty::<()>());
                return visitor.visit_seq(nothing).map_err(|_| Error::Reported);
            }
        };
        visitor.visit_seq(Elements { at: self, nodes: list.iter() })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        if !matches!(&self.node.value, Value::List(list) if list.len() == len) {
            self.expected(format_args!("a list of exactly {len}"));
            return Err(Error::Reported);
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(self.entries(None)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let entries = self.entries(Some(known))?;
        let is_known = |field: &&Field<'_>| known.contains(&&*field.key);
        let mut mistyped = Vec::new();
        for field in self.node.fields().iter().filter(|field| !is_known(field)) {
            let hint = suggest::hint(&field.key, known.iter().copied());
            self.error(field.key_spot, format!("unknown key `{}`{hint}", field.key));
            mistyped.extend(suggest::nearest(&field.key, known.iter().copied()));
        }
        // A mistyped key is one mistake, not also a missing field.
        visitor.visit_map(entries).map_err(|error| match &error {
            Error::Unreported(message)
                if mistyped.iter().any(|key| message.starts_with(&format!("`{key}`"))) =>
            {
                Error::Reported
            }
            _ => error,
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if name == REFERENCE {
            return visitor
                .visit_u16(self.reference(variants[0].trim_start_matches(REFERENCE_MARK)));
        }
        match &self.node.value {
            Value::Text(word) => {
                let word = folded(Cow::Borrowed(word.trim()));
                let known = variants.contains(&&*word);
                let bare: StrDeserializer<'_, Error> = word.as_ref().into_deserializer();
                visitor.visit_enum(bare).map_err(|error| match known {
                    true => {
                        de::Error::custom(format!("`{word}` needs a value: `{{ {word} = ... }}`"))
                    }
                    false => error,
                })
            }
            Value::Table(fields) if fields.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(self.entries(None)?))
            }
            _ => {
                self.expected("one word, or a table with exactly one key");
                Err(Error::Reported)
            }
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        if name == FORMULA {
            self.check_ids_in_formula();
        }
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        i64 u64 f32 f64 char str bytes byte_buf unit unit_struct tuple_struct
        identifier ignored_any
    }
}

struct Elements<'a> {
    at: At<'a>,
    nodes: std::slice::Iter<'a, Node<'a>>,
}

impl<'de> de::SeqAccess<'de> for Elements<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let node = self.nodes.find(|node| !self.at.decoder.leaves_out(node.spot));
        node.map(|node| self.at.inner(node).decode(seed)).transpose()
    }
}

struct Entries<'a> {
    at: At<'a>,
    fields: std::slice::Iter<'a, Field<'a>>,
    value: &'a Node<'a>,
    /// The keys of a struct. Others have been reported, and are passed over.
    known: Option<&'static [&'static str]>,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let wanted = |field: &&Field<'_>| {
            self.known.is_none_or(|known| known.contains(&&*field.key))
                && self.at.decoder.keeps(field)
        };
        let Some(field) = self.fields.find(wanted) else { return Ok(None) };
        self.value = &field.node;
        let key = Node { spot: field.key_spot, value: Value::Text(Cow::Borrowed(&field.key)) };
        At { decoder: self.at.decoder, node: &key }.decode(seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.at.inner(self.value).decode(seed)
    }
}
