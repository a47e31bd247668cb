//! Parsed TOML that remembers where each value was written.
//!
//! The build script shares this file, so it uses nothing else of the crate.

use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// A stretch of one of the files being loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub(crate) struct Spot {
    pub(crate) file: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Spot {
    pub(crate) fn new(file: u32, bytes: Range<usize>) -> Self {
        Self { file, start: bytes.start as u32, end: bytes.end as u32 }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Node<'a> {
    pub(crate) spot: Spot,
    #[serde(borrow)]
    pub(crate) value: Value<'a>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) enum Value<'a> {
    Text(#[serde(borrow)] Cow<'a, str>),
    Number(i64),
    Flag(bool),
    List(Vec<Node<'a>>),
    /// Sorted by key.
    Table(Vec<Field<'a>>),
    /// Already reported as wrong.
    Faulty,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Field<'a> {
    #[serde(borrow)]
    pub(crate) key: Cow<'a, str>,
    pub(crate) key_spot: Spot,
    pub(crate) node: Node<'a>,
}

/// Ids and keys mean the same in any letter case.
pub(crate) fn folded(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        text.to_ascii_lowercase().into()
    } else {
        text
    }
}

/// The top-level fields of a file. Syntax errors are reported, and the rest of the file is kept.
pub(crate) fn parse<'a>(text: &'a str, file: u32, report: &dyn Fn(Spot, String)) -> Vec<Field<'a>> {
    let (table, errors) = DeTable::parse_recoverable(text);
    for error in errors {
        report(Spot::new(file, error.span().unwrap_or(0..0)), error.message().to_owned());
    }
    Converter { file, report }.fields(table.into_inner())
}

struct Converter<'r> {
    file: u32,
    report: &'r dyn Fn(Spot, String),
}

impl Converter<'_> {
    fn fields<'a>(&self, table: DeTable<'a>) -> Vec<Field<'a>> {
        let field = |(key, value): (Spanned<Cow<'a, str>>, _)| Field {
            key_spot: Spot::new(self.file, key.span()),
            // The letters of a sprite differ by case.
            key: if key.get_ref().len() == 1 { key.into_inner() } else { folded(key.into_inner()) },
            node: self.node(value),
        };
        let mut fields: Vec<Field<'a>> = table.into_iter().map(field).collect();
        fields.sort_by(|a, b| a.key.cmp(&b.key));
        for pair in fields.windows(2).filter(|pair| pair[0].key == pair[1].key) {
            let spot = pair[0].key_spot.max(pair[1].key_spot);
            (self.report)(spot, format!("`{}` is given twice, in two letter cases", pair[0].key));
        }
        fields
    }

    fn node<'a>(&self, value: Spanned<DeValue<'a>>) -> Node<'a> {
        let spot = Spot::new(self.file, value.span());
        let fault = |message: String| {
            (self.report)(spot, message);
            Value::Faulty
        };
        let value = match value.into_inner() {
            DeValue::String(text)
                if text.contains(|c: char| c.is_control() && !c.is_ascii_whitespace()) =>
            {
                fault("text may not hold control codes".to_owned())
            }
            // Long text can be wrapped in the file; screens wrap it to their own width.
            DeValue::String(text) if text.contains(char::is_control) => {
                Value::Text(text.split_whitespace().collect::<Vec<_>>().join(" ").into())
            }
            DeValue::String(text) => Value::Text(text),
            DeValue::Integer(digits) => i64::from_str_radix(digits.as_str(), digits.radix())
                .map_or_else(|_| fault(format!("{digits} is too large")), Value::Number),
            DeValue::Float(digits) => {
                fault(format!("{digits} is not a whole number; if it is text, put it in quotes"))
            }
            DeValue::Datetime(date) => fault(format!("{date} is a date; put text in quotes")),
            DeValue::Boolean(flag) => Value::Flag(flag),
            DeValue::Array(list) => {
                Value::List(list.into_iter().map(|item| self.node(item)).collect())
            }
            DeValue::Table(table) => Value::Table(self.fields(table)),
        };
        Node { spot, value }
    }
}
