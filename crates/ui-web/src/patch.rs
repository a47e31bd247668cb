//! The difference between two JSON texts, which `web/patch.js` applies.
//!
//! `[value]` replaces a value, and `[]` removes a key. An object patches the keys that it names.
//! For a list the keys are indexes, and `"#": [dropped, length]` first drops elements from its
//! start and then gives it that length.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::Value;
use serde_json::value::RawValue;

/// A shorter value is never worth looking into.
const SHORTEST_PATCHED: usize = 32;
const MOST_DROPPED: usize = 6;

/// Adds the patch to `out`. The two texts differ.
pub(crate) fn write(out: &mut String, old: &str, new: &str) {
    let start = out.len();
    let is_patched = new.len() >= SHORTEST_PATCHED
        && match (old.bytes().next(), new.bytes().next()) {
            (Some(b'{'), Some(b'{')) => write_object(out, old, new).is_some(),
            (Some(b'['), Some(b'[')) => write_list(out, old, new).is_some(),
            _ => false,
        };
    if !is_patched || out.len() - start > new.len() {
        out.truncate(start);
        out.extend(["[", new, "]"]);
    }
}

fn write_object(out: &mut String, old: &str, new: &str) -> Option<()> {
    let parse = |text| serde_json::from_str::<BTreeMap<&str, &RawValue>>(text).ok();
    let (mut old, new) = (parse(old)?, parse(new)?);
    out.push('{');
    for (key, value) in new {
        write_member(out, key, old.remove(key), value);
    }
    for key in old.keys() {
        write!(out, "\"{key}\":[],").ok()?;
    }
    close(out);
    Some(())
}

fn write_list(out: &mut String, old: &str, new: &str) -> Option<()> {
    let parse = |text| serde_json::from_str::<Vec<&RawValue>>(text).ok();
    let (old, new) = (parse(old)?, parse(new)?);
    let kept = |dropped: &usize| {
        old[*dropped..].iter().zip(&new).filter(|(old, new)| old.get() == new.get()).count()
    };
    let dropped = (0..=old.len().min(MOST_DROPPED)).rev().max_by_key(kept)?;
    out.push('{');
    if dropped > 0 || old.len() != new.len() {
        write!(out, "\"#\":[{dropped},{}],", new.len()).ok()?;
    }
    for (index, value) in new.into_iter().enumerate() {
        write_member(out, index, old.get(dropped + index).copied(), value);
    }
    close(out);
    Some(())
}

fn write_member(
    out: &mut String,
    key: impl std::fmt::Display,
    old: Option<&RawValue>,
    new: &RawValue,
) {
    let old = old.map_or("", RawValue::get);
    if old != new.get() {
        let _ = write!(out, "\"{key}\":");
        write(out, old, new.get());
        out.push(',');
    }
}

fn close(out: &mut String) {
    if out.ends_with(',') {
        out.pop();
    }
    out.push('}');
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
            Value::Object(object) if patch.as_array().is_some_and(Vec::is_empty) => {
                drop(object.shift_remove(&key))
            }
            Value::Object(object) => apply_patch(object.entry(key).or_insert(Value::Null), patch)?,
            _ => return None,
        }
    }
    Some(())
}
