//! Looking into parsed TOML, and laying one value over another.

use std::borrow::Cow;

use super::syntax::{Field, Node, Spot, Value, folded};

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

    /// The value at a path such as `attacks.0.damage`.
    pub(crate) fn at(&self, path: &str) -> Option<&Self> {
        path.split('.').try_fold(self, Self::step)
    }

    pub(crate) fn step(&self, step: &str) -> Option<&Self> {
        match &self.value {
            Value::List(list) => list.get(step.parse::<usize>().ok()?),
            _ => self.get(step),
        }
    }

    pub(crate) fn as_number(&self) -> Option<i64> {
        if let Value::Number(number) = self.value { Some(number) } else { None }
    }

    /// A single value counts as a list of one.
    pub(crate) fn as_list(&self) -> &[Self] {
        match &self.value {
            Value::List(list) => list,
            _ => std::slice::from_ref(self),
        }
    }

    /// Calls `see` with this value and each one inside it, and with the key that each is under.
    pub(crate) fn visit(&self, key: &str, see: &mut impl FnMut(&str, &Self)) {
        see(key, self);
        match &self.value {
            Value::List(list) => {
                for item in list.iter() {
                    item.visit(key, see);
                }
            }
            _ => {
                for field in self.fields().iter() {
                    field.node.visit(&field.key, see);
                }
            }
        }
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
        // Whoever wrote in a table or a list last answers for it as a whole.
        self.spot = over.spot;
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
            // `attacks.0.damage = 9` changes one member of a list.
            (Value::List(list), Value::Table(changes))
                if !changes.is_empty()
                    && changes.iter().all(|change| {
                        change.key.parse().is_ok_and(|at: usize| at < list.len())
                    }) =>
            {
                for change in changes {
                    if let Ok(at) = change.key.parse::<usize>() {
                        list[at].merge(change.node, extend_lists);
                    }
                }
            }
            (Value::List(list), Value::List(more)) if extend_lists => list.extend(more),
            (_, value) => self.value = value,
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
            Value::List(list) => {
                for item in list.iter() {
                    item.digest(bytes);
                }
            }
            Value::Table(fields) => {
                for field in fields.iter() {
                    bytes.extend_from_slice(field.key.as_bytes());
                    field.node.digest(bytes);
                }
            }
            Value::Faulty => {}
        }
        bytes.push(0xff);
    }
}
