//! Parsed TOML that remembers where each value was written, even after overlaying.

use std::borrow::Cow;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Report;
use super::diagnostic::Spot;

/// Parsing takes memory for each token, so a file's size alone does not bound it.
const MOST_TOKENS_IN_A_FILE: usize = 500_000;
pub(super) const MOST_TOKENS: usize = 4_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Node<'a> {
    pub(crate) spot: Spot,
    pub(crate) value: Value<'a>,
}

#[derive(Clone, Debug)]
pub(crate) enum Value<'a> {
    Text(Cow<'a, str>),
    Number(i64),
    Flag(bool),
    List(Vec<Node<'a>>),
    /// Sorted by key.
    Table(Vec<Field<'a>>),
    /// Already reported as wrong.
    Faulty,
}

#[derive(Clone, Debug)]
pub(crate) struct Field<'a> {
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

/// Takes a file's tokens from `room`, or reports that there are too many.
pub(super) fn fits(text: &str, file: u32, room: &mut usize, report: &Report<'_>) -> bool {
    let most = MOST_TOKENS_IN_A_FILE.min(*room);
    let tokens = toml_parser::Source::new(text).lex().take(most + 1).count();
    if tokens > most {
        let message = format!(
            "there are over {MOST_TOKENS_IN_A_FILE} words and signs in this file, or over \
             {MOST_TOKENS} in all the packs"
        );
        report.error(Spot::new(file, 0..0), message);
        return false;
    }
    *room -= tokens;
    true
}

/// The top-level fields of a file. Syntax errors are reported, and the rest of the file is kept.
pub(crate) fn parse<'a>(text: &'a str, file: u32, report: &Report<'_>) -> Vec<Field<'a>> {
    let (table, errors) = DeTable::parse_recoverable(text);
    for error in errors.into_iter().take_while(|_| !report.is_full()) {
        report.error(Spot::new(file, error.span().unwrap_or(0..0)), error.message().to_owned());
    }
    Converter { file, report }.fields(table.into_inner())
}

struct Converter<'r, 'f> {
    file: u32,
    report: &'r Report<'f>,
}

impl Converter<'_, '_> {
    fn fields<'a>(&self, table: DeTable<'a>) -> Vec<Field<'a>> {
        let field = |(key, value): (Spanned<Cow<'a, str>>, _)| Field {
            key_spot: Spot::new(self.file, key.span()),
            key: folded(key.into_inner()),
            node: self.node(value),
        };
        let mut fields: Vec<Field<'a>> = table.into_iter().map(field).collect();
        fields.sort_by(|a, b| a.key.cmp(&b.key));
        for pair in fields.windows(2).filter(|pair| pair[0].key == pair[1].key) {
            let spot = pair[0].key_spot.max(pair[1].key_spot);
            self.report
                .error(spot, format!("`{}` is given twice, in two letter cases", pair[0].key));
        }
        fields
    }

    fn node<'a>(&self, value: Spanned<DeValue<'a>>) -> Node<'a> {
        let spot = Spot::new(self.file, value.span());
        let fault = |message: String| {
            self.report.error(spot, message);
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
            DeValue::Float(digits) => fault(format!("{digits} is not a whole number")),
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

impl<'a> Node<'a> {
    pub(crate) fn empty_table(spot: Spot) -> Self {
        Self { spot, value: Value::Table(Vec::new()) }
    }

    pub(crate) fn fields(&self) -> &[Field<'a>] {
        match &self.value {
            Value::Table(fields) => fields,
            _ => &[],
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        self.fields().iter().find(|field| field.key == key).map(|field| &field.node)
    }

    pub(crate) fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Value::Table(fields) = &mut self.value else { return None };
        fields.iter_mut().find(|field| field.key == key).map(|field| &mut field.node)
    }

    pub(crate) fn take(&mut self, key: &str) -> Option<Self> {
        let Value::Table(fields) = &mut self.value else { return None };
        fields.iter().position(|field| field.key == key).map(|at| fields.remove(at).node)
    }

    /// Lays `over` on top: tables merge key by key, lists are replaced or extended, the rest replaced.
    pub(crate) fn merge(&mut self, over: Self, extend_lists: bool) {
        match (&mut self.value, over.value) {
            (Value::Table(fields), Value::Table(changes)) if fields.is_empty() => *fields = changes,
            (Value::Table(fields), Value::Table(changes)) => {
                for change in changes {
                    match fields.binary_search_by(|field| field.key.cmp(&change.key)) {
                        Ok(at) => fields[at].node.merge(change.node, extend_lists),
                        Err(at) => fields.insert(at, change),
                    }
                }
            }
            (Value::List(list), Value::List(more)) if extend_lists => list.extend(more),
            (_, value) => *self = Self { spot: over.spot, value },
        }
    }

    /// What this is, for "expected X, found Y".
    pub(crate) fn summary(&self) -> String {
        match &self.value {
            Value::Text(text) => {
                format!("the text \"{}\"", text.chars().take(40).collect::<String>())
            }
            Value::Number(number) => number.to_string(),
            Value::Flag(flag) => flag.to_string(),
            Value::List(_) => "a list".to_owned(),
            Value::Table(_) => "a table".to_owned(),
            Value::Faulty => "a faulty value".to_owned(),
        }
    }

    pub(crate) fn size(&self) -> usize {
        1 + match &self.value {
            Value::List(list) => list.iter().map(Self::size).sum(),
            _ => self.fields().iter().map(|field| field.node.size()).sum::<usize>(),
        }
    }

    pub(crate) fn digest(&self, bytes: &mut Vec<u8>) {
        match &self.value {
            Value::Text(text) => bytes.extend_from_slice(folded(Cow::Borrowed(text)).as_bytes()),
            Value::Number(number) => bytes.extend_from_slice(&number.to_le_bytes()),
            Value::Flag(flag) => bytes.push(u8::from(*flag)),
            Value::List(list) => list.iter().for_each(|item| item.digest(bytes)),
            Value::Table(fields) => fields.iter().for_each(|field| {
                bytes.extend_from_slice(field.key.as_bytes());
                field.node.digest(bytes);
            }),
            Value::Faulty => {}
        }
        bytes.push(0xff);
    }
}
