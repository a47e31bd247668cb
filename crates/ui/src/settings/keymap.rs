//! Which key does what.

use crate::key::Key;
use crate::settings::action::{Action, bindings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Keymap(Vec<(Key, Action)>);

impl Default for Keymap {
    fn default() -> Self {
        let pairs = bindings().flat_map(|binding| {
            binding.default_keys.split(' ').filter_map(Key::parse).map(|key| (key, binding.action))
        });
        Self(pairs.collect())
    }
}

impl Keymap {
    /// These become the action's only keys, and stop doing what they did.
    pub(super) fn rebind(&mut self, action: Action, keys: &[Key]) {
        self.0.retain(|pair| pair.1 != action && !keys.contains(&pair.0));
        self.0.extend(keys.iter().map(|&key| (key, action)));
        self.0.sort_by_key(|pair| bindings().position(|binding| binding.action == pair.1));
    }

    /// It comes first among the action's keys.
    pub(crate) fn add(&mut self, action: Action, key: Key) {
        let others = self.keys(action).filter(|&other| other != key);
        self.rebind(action, &[key].into_iter().chain(others).collect::<Vec<_>>());
    }

    pub(crate) fn restore(&mut self, action: Action) {
        self.rebind(action, &Self::default().keys(action).collect::<Vec<_>>());
    }

    pub(crate) fn action(&self, key: Key) -> Option<Action> {
        self.0.iter().find(|pair| pair.0 == key).map(|pair| pair.1)
    }

    pub(crate) fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        self.0.iter().filter(move |pair| pair.1 == action).map(|pair| pair.0)
    }

    /// Its first key, for use in a sentence.
    pub(crate) fn name(&self, action: Action) -> String {
        self.keys(action).next().map_or("(no key)".to_owned(), |key| key.to_string())
    }

    /// Puts a key in place of each command's id in braces: `Press {explore}.`
    pub(crate) fn fill(&self, text: &str) -> String {
        bindings().fold(text.to_owned(), |text, binding| {
            text.replace(&format!("{{{}}}", binding.id), &self.name(binding.action))
        })
    }

    pub(crate) fn names(&self, action: Action) -> String {
        self.keys(action).map(|key| key.to_string()).collect::<Vec<_>>().join(" ")
    }
}
