//! Matching what a player types against names, and against the everyday words that content gives them.

use crate::grammar::{plural, without_plural};
use crate::schema::{ItemClass, ItemKind};
use crate::{Id, Rules};

/// What has been typed into a search field.
pub struct Query {
    /// For each word, the forms in which it may be found.
    words: Vec<Vec<String>>,
}

impl Query {
    pub fn new(rules: &Rules, typed: &str) -> Self {
        let typed = typed.to_lowercase();
        Self { words: typed.split_whitespace().map(|word| forms(rules, word)).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether each word is anywhere in `name`, or starts a word of `keywords`.
    pub fn finds(&self, name: &str, keywords: &[&str]) -> bool {
        let name = name.to_lowercase();
        let keywords = keywords.join(" ").to_lowercase();
        let is_found = |form: &String| {
            name.contains(form) || keywords.split(' ').any(|word| word.starts_with(form))
        };
        self.words.iter().all(|forms| forms.iter().any(is_found))
    }
}

/// The word, its singulars, and each of those with a synonym put in.
fn forms(rules: &Rules, word: &str) -> Vec<String> {
    let mut forms = vec![word.to_owned()];
    forms.extend(without_plural(word).filter(|one| one.len() > 2 && plural(one) == word));
    for form in forms.clone() {
        for group in &rules.tuning.search.synonyms {
            let group: Vec<String> = group.iter().map(|word| word.to_lowercase()).collect();
            // A word that is half typed counts, so that results do not come and go with each key.
            let is_meant =
                |word: &String| *word == form || form.len() > 3 && word.starts_with(&form);
            if group.iter().any(is_meant) {
                forms.extend(group);
            }
        }
    }
    forms
}

/// The words for anything of a class, which give away nothing about an unidentified item.
pub fn class_keywords(rules: &Rules, class: Id<ItemClass>) -> Vec<&str> {
    let class = &rules[class];
    [&class.name, &class.heading].into_iter().chain(&class.keywords).map(String::as_str).collect()
}

pub fn item_keywords(rules: &Rules, kind: Id<ItemKind>) -> Vec<&str> {
    let kind = &rules[kind];
    let mut words = class_keywords(rules, kind.class);
    words.push(&kind.name);
    words.extend(kind.aka.iter().chain(&kind.keywords).map(String::as_str));
    words.extend(kind.spells.iter().map(|&spell| rules[spell].name.as_str()));
    words
}
