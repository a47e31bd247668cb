//! A set of the entries of one table.

use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Id;

/// It has a bit for each entry, so a lookup is quick. It is stored as a list of ids.
#[derive(Debug)]
pub struct IdSet<T> {
    words: Vec<u64>,
    kind: PhantomData<fn() -> T>,
}

impl<T> IdSet<T> {
    #[inline]
    pub fn contains(&self, id: Id<T>) -> bool {
        self.words.get(id.index() / 64).is_some_and(|word| word >> (id.index() % 64) & 1 == 1)
    }

    /// True if it was not there before.
    pub fn insert(&mut self, id: Id<T>) -> bool {
        let is_new = !self.contains(id);
        self.words.resize(self.words.len().max(id.index() / 64 + 1), 0);
        self.words[id.index() / 64] |= 1 << (id.index() % 64);
        is_new
    }

    pub fn iter(&self) -> impl Iterator<Item = Id<T>> {
        (0..self.words.len() * 64)
            .map(|index| Id::new(index as u16))
            .filter(|&id| self.contains(id))
    }
}

impl<T> Default for IdSet<T> {
    fn default() -> Self {
        Self { words: Vec::new(), kind: PhantomData }
    }
}

impl<T> Clone for IdSet<T> {
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), kind: PhantomData }
    }
}

impl<T> Serialize for IdSet<T>
where
    Id<T>: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Vec::from_iter(self.iter()).serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for IdSet<T>
where
    Id<T>: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut set = Self::default();
        for id in Vec::deserialize(deserializer)? {
            set.insert(id);
        }
        Ok(set)
    }
}
