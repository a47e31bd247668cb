//! Values that load but cannot be meant, in whatever kind of entry they stand.

use super::Checker;
use crate::Severity;
use crate::grammar::third_person;
use crate::pack::Value;

pub(super) fn check(checker: &Checker<'_>) {
    for (kind, entries) in checker.catalogue.all_entries() {
        for entry in entries {
            entry.node.visit("", &mut |key, node| {
                let message = match (key, &node.value) {
                    ("chance", Value::Number(chance @ 101..)) => {
                        format!("a `chance` is in percent, so {chance} is the same as 100")
                    }
                    ("verb" | "windup", Value::Text(words))
                        if let Some((word, plain)) = conjugated(words) =>
                    {
                        format!("write a verb as it follows \"you\": `{plain}`, and not `{word}`")
                    }
                    _ => return,
                };
                checker.report.add(
                    Severity::Warning,
                    node.spot,
                    format!("{kind} `{}`: {message}", entry.key),
                );
            });
        }
    }
}

/// The first word and its plain form, if it is written as it would follow "it".
fn conjugated(words: &str) -> Option<(&str, String)> {
    let word = words.split_whitespace().next()?;
    if let Some((_, plain)) =
        [("is", "are"), ("has", "have")].into_iter().find(|pair| pair.0 == word)
    {
        return Some((word, plain.to_owned()));
    }
    let stem =
        word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with(['s', 'u']))?;
    let forms = [
        stem.strip_suffix("ie").map(|root| format!("{root}y")),
        stem.strip_suffix('e').map(str::to_owned),
        Some(stem.to_owned()),
    ];
    Some((word, forms.into_iter().flatten().find(|plain| third_person(plain) == word)?))
}
