//! "Did you mean" for mistyped names.

/// Up to three of `candidates` that look like `typed`, the likeliest first.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let allowed = typed.len().div_ceil(3);
    // Each letter that the candidate lacks takes an edit, and counting those is far quicker.
    let distance =
        |candidate: &str| match typed.chars().filter(|&letter| !candidate.contains(letter)).count()
        {
            lacking if lacking > allowed => lacking,
            _ => strsim::damerau_levenshtein(&typed, candidate),
        };
    let mut close: Vec<(usize, &str)> = candidates
        .into_iter()
        .filter_map(|candidate| match distance(candidate) {
            distance if distance <= allowed => Some((distance, candidate)),
            _ if typed.len() > 2 && candidate.contains(&typed) => Some((allowed + 1, candidate)),
            _ => None,
        })
        .collect();
    close.sort_unstable();
    close.dedup();
    close.into_iter().take(3).map(|(_, candidate)| candidate).collect()
}

/// The end of an error message: the nearest matches, or every choice if there are only a few.
pub(crate) fn hint<'a>(typed: &str, candidates: impl Iterator<Item = &'a str> + Clone) -> String {
    let quoted = |names: Vec<&str>| -> String {
        crate::grammar::list(names.iter().map(|name| format!("`{name}`")), "or")
    };
    let close = nearest(typed, candidates.clone());
    let few: Vec<&str> = candidates.take(25).collect();
    if !close.is_empty() {
        format!("; did you mean {}?", quoted(close))
    } else if (1..25).contains(&few.len()) {
        format!("; expected {}", quoted(few))
    } else {
        String::new()
    }
}
