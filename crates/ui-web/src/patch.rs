//! The difference between the JSON of two values, which `web/patch.js` applies. The values are
//! compared as they are, so only what has changed is ever turned into JSON.
//!
//! `[value]` replaces a value, and an object patches the keys that it names. For a list the keys
//! are indexes, and `"#": [dropped, length]` first drops elements from its start and then gives it
//! that length.

use std::io::Write;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

const MOST_DROPPED: usize = 6;

pub(crate) trait Patch: Serialize {
    /// Whether it is always sent whole.
    const IS_WHOLE: bool = false;

    /// Whether the two have the same JSON.
    fn is_same(&self, other: &Self) -> bool;

    /// Writes each part that differs, with a comma after it. False if it is better sent whole.
    fn write_changes(&self, _old: &Self, _out: &mut Vec<u8>) -> bool {
        false
    }
}

/// Adds the patch to `out`.
pub(crate) fn write<T: Patch + ?Sized>(out: &mut Vec<u8>, old: Option<&T>, new: &T) {
    out.push(b'{');
    if old.is_some_and(|old| new.write_changes(old, out)) {
        out.pop_if(|last| *last == b',');
        out.push(b'}');
    } else {
        out.pop();
        write_json(out, &[new]);
    }
}

pub(crate) fn write_json(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    serde_json::to_writer(out, value).expect("a screen has only text for keys");
}

/// Writes one member of an object, if it has changed.
pub(crate) fn write_member<T: Patch>(out: &mut Vec<u8>, key: &str, old: &T, new: &T) {
    if !new.is_same(old) {
        write_json(out, key);
        out.push(b':');
        write(out, Some(old), new);
        out.push(b',');
    }
}

impl<T: Patch> Patch for [T] {
    fn is_same(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().zip(other).all(|(own, other)| own.is_same(other))
    }

    fn write_changes(&self, old: &Self, out: &mut Vec<u8>) -> bool {
        let kept = |dropped: usize| {
            old[dropped..].iter().zip(self).filter(|(old, new)| new.is_same(old)).count()
        };
        let options =
            (0..=old.len().min(MOST_DROPPED)).rev().map(|dropped| (kept(dropped), dropped));
        let (kept, dropped) = options.max_by_key(|&(kept, _)| kept).unwrap_or_default();
        if old.is_empty() || self.is_empty() || T::IS_WHOLE && 2 * kept < self.len() {
            return false;
        }
        if dropped > 0 || old.len() != self.len() {
            let _ = write!(out, "\"#\":[{dropped},{}],", self.len());
        }
        for (index, element) in self.iter().enumerate() {
            let before = old.get(dropped + index);
            if before.is_none_or(|before| !element.is_same(before)) {
                let _ = write!(out, "\"{index}\":");
                write(out, before, element);
                out.push(b',');
            }
        }
        true
    }
}

impl<T: Patch> Patch for Vec<T> {
    fn is_same(&self, other: &Self) -> bool {
        self[..].is_same(other)
    }

    fn write_changes(&self, old: &Self, out: &mut Vec<u8>) -> bool {
        self[..].write_changes(old, out)
    }
}

impl<T: Patch + ?Sized> Patch for Arc<T> {
    fn is_same(&self, other: &Self) -> bool {
        Self::ptr_eq(self, other) || T::is_same(self, other)
    }

    fn write_changes(&self, old: &Self, out: &mut Vec<u8>) -> bool {
        T::write_changes(self, old, out)
    }
}

impl<T: Patch> Patch for Option<T> {
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Some(own), Some(other)) => own.is_same(other),
            _ => self.is_none() && other.is_none(),
        }
    }

    fn write_changes(&self, old: &Self, out: &mut Vec<u8>) -> bool {
        self.as_ref().zip(old.as_ref()).is_some_and(|(new, old)| new.write_changes(old, out))
    }
}

/// As the page does it, for programs that stand in for one. `None` if the patch does not fit.
pub fn apply_patch(value: &mut Value, patch: Value) -> Option<()> {
    let mut members = match patch {
        Value::Array(mut replacement) => {
            *value = replacement.pop()?;
            return Some(());
        }
        Value::Object(members) => members,
        _ => return None,
    };
    if let Some(resize) = members.shift_remove("#") {
        let ((dropped, length), list): ((usize, usize), _) =
            (serde_json::from_value(resize).ok()?, value.as_array_mut()?);
        list.drain(..dropped.min(list.len()));
        list.resize(length, Value::Null);
    }
    for (key, patch) in members {
        match value {
            Value::Array(list) => apply_patch(list.get_mut(key.parse::<usize>().ok()?)?, patch)?,

            Value::Object(object) => apply_patch(object.entry(key).or_insert(Value::Null), patch)?,
            _ => return None,
        }
    }
    Some(())
}
