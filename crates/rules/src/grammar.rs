//! The English that names and messages are built with.

/// `a dagger`, `an axe`. A name that has its own article, such as `the sawblade`, keeps it.
pub fn indefinite(noun: &str) -> String {
    let lower = noun.to_lowercase();
    if lower.starts_with("the ") {
        return noun.to_owned();
    }
    let consonant_sound = ["uni", "use", "eu", "one "].iter().any(|start| lower.starts_with(start))
        && !lower.starts_with("unid");
    let vowel_sound = lower.starts_with(['a', 'e', 'i', 'o', 'u']) && !consonant_sound
        || ["hour", "honest", "heir"].iter().any(|start| lower.starts_with(start));
    format!("{} {noun}", if vowel_sound { "an" } else { "a" })
}

const IRREGULAR_PLURALS: [(&str, &str); 10] = [
    ("staff", "staves"),
    ("knife", "knives"),
    ("loaf", "loaves"),
    ("wolf", "wolves"),
    ("bellows", "bellows"),
    ("goose", "geese"),
    ("human", "humans"),
    ("shaman", "shamans"),
    ("talisman", "talismans"),
    ("man", "men"),
];

/// The plural of a noun phrase, whose head is the word before any `of`: `potions of haste`.
pub fn plural(noun: &str) -> String {
    let (head, tail) = noun.split_at(noun.find(" of ").unwrap_or(noun.len()));
    match IRREGULAR_PLURALS.iter().find_map(|(one, many)| Some((head.strip_suffix(one)?, many))) {
        Some((stem, many)) => format!("{stem}{many}{tail}"),
        None => format!("{}{tail}", with_s(head)),
    }
}

/// Each word that `word` could be the plural of, going by its ending alone.
pub(crate) fn without_plural(word: &str) -> impl Iterator<Item = String> {
    let endings = IRREGULAR_PLURALS.into_iter().chain([("", "s"), ("", "es"), ("y", "ies")]);
    endings.filter_map(move |(one, many)| Some(format!("{}{one}", word.strip_suffix(many)?)))
}

/// An adjective put in its place: `sharp dagger`, `pair of elven boots`.
pub fn with_adjective(adjective: &str, noun: &str) -> String {
    match ["pair of ", "suit of "]
        .iter()
        .find_map(|measure| Some((measure, noun.strip_prefix(measure)?)))
    {
        Some((measure, things)) => format!("{measure}{adjective} {things}"),
        None => format!("{adjective} {noun}"),
    }
}

/// A verb as it follows "it": `bite` gives `bites`, and `slash at` gives `slashes at`.
pub fn third_person(verb: &str) -> String {
    let (first, rest) = verb.split_at(verb.find(' ').unwrap_or(verb.len()));
    match first {
        "are" => format!("is{rest}"),
        "can" | "cannot" | "may" | "must" => verb.to_owned(),
        "have" => format!("has{rest}"),
        "go" | "do" => format!("{first}es{rest}"),
        _ => format!("{}{rest}", with_s(first)),
    }
}

fn with_s(word: &str) -> String {
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "z", "ch", "sh"].iter().any(|end| word.ends_with(end)) => {
            format!("{word}es")
        }
        _ => format!("{word}s"),
    }
}

/// `text` with a full stop, unless it already ends as a sentence does.
pub fn with_full_stop(text: &str) -> String {
    let text = text.trim_end();
    if text.is_empty() || text.trim_end_matches('"').ends_with(['.', '!', '?']) {
        text.to_owned()
    } else {
        format!("{text}.")
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// `a, b and c`.
pub fn list(parts: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut parts: Vec<String> = parts.into_iter().collect();
    match parts.pop() {
        Some(last) if !parts.is_empty() => format!("{} {conjunction} {last}", parts.join(", ")),
        only => only.unwrap_or_default(),
    }
}

/// `1 turn`, `3 turns`.
pub fn counted(count: impl Into<i64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {}", plural(noun)),
    }
}

/// Text from outside, made safe to show: control codes are spelled out instead of obeyed.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() { safe.extend(letter.escape_default()) } else { safe.push(letter) }
    }
    safe
}
