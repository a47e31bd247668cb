//! The difference between two JSON texts, which `web/patch.js` applies.
//!
//! `[value]` replaces a value, and `[]` removes a key. An object patches the keys that it names.
//! For a list the keys are indexes, and `"#": [dropped, length]` first drops elements from its
//! start and then gives it that length.

use std::fmt::Write;

use serde_json::Value;

use crate::indexed_json::JsonValue;

const MOST_DROPPED: usize = 6;

/// Adds the patch to `out`. The two values differ.
pub(crate) fn write(out: &mut String, old: Option<JsonValue<'_>>, new: JsonValue<'_>) {
    let (start, bracket) = (out.len(), new.text().bytes().next());
    let is_alike = |old: &JsonValue<'_>| {
        old.has_parts() && new.has_parts() && old.text().bytes().next() == bracket
    };
    if let Some(old) = old.filter(is_alike) {
        out.push('{');
        if bracket == Some(b'{') {
            write_members(out, old, new)
        } else {
            write_elements(out, old, new)
        }
        if out.ends_with(',') {
            out.pop();
        }
        out.push('}');
        if out.len() - start <= new.text().len() {
            return;
        }
        out.truncate(start);
    }
    out.extend(["[", new.text(), "]"]);
}

fn write_members(out: &mut String, old: JsonValue<'_>, new: JsonValue<'_>) {
    // The keys are nearly always the same, and in the same order.
    let mut unmatched = old.parts().peekable();
    for member in new.parts() {
        let has_same_key = |other: &JsonValue<'_>| other.key() == member.key();
        let before = unmatched.next_if(has_same_key).or_else(|| old.parts().find(has_same_key));
        if before.is_none_or(|before| before.text() != member.text()) {
            out.push_str(member.key());
            write(out, before, member);
            out.push(',');
        }
    }
    for gone in unmatched.filter(|gone| new.parts().all(|member| member.key() != gone.key())) {
        out.extend([gone.key(), "[],"]);
    }
}

fn write_elements(out: &mut String, old: JsonValue<'_>, new: JsonValue<'_>) {
    let (old, new) = (Vec::from_iter(old.parts()), Vec::from_iter(new.parts()));
    let kept = |dropped: &usize| {
        old[*dropped..].iter().zip(&new).filter(|(old, new)| old.text() == new.text()).count()
    };
    let dropped = (0..=old.len().min(MOST_DROPPED)).rev().max_by_key(kept).unwrap_or(0);
    if dropped > 0 || old.len() != new.len() {
        let _ = write!(out, "\"#\":[{dropped},{}],", new.len());
    }
    for (index, element) in new.into_iter().enumerate() {
        let before = old.get(dropped + index).copied();
        if before.is_none_or(|before| before.text() != element.text()) {
            let _ = write!(out, "\"{index}\":");
            write(out, before, element);
            out.push(',');
        }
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
            Value::Object(object) if patch.as_array().is_some_and(Vec::is_empty) => {
                drop(object.shift_remove(&key))
            }
            Value::Object(object) => apply_patch(object.entry(key).or_insert(Value::Null), patch)?,
            _ => return None,
        }
    }
    Some(())
}
