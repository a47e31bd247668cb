//! Content ids, resolved to indexes once at load.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, EnumAccess, IgnoredAny, VariantAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{grammar, suggest};

/// A kind of content, such as monsters.
pub trait ContentKind: 'static {
    /// The word that heads such an entry in a pack, as in `[monster.ID]`.
    const KIND: &'static str;
    /// [`REFERENCE_MARK`] followed by the kind, alone in a list.
    const TAG: &'static [&'static str];

    fn name(&self) -> &str;
}

/// An [`Id`] serialises as `{"@KIND": index}`, so that a save can swap indexes for names and back.
pub const REFERENCE_MARK: char = '@';

/// The enum name by which the pack decoder recognises a request for an [`Id`].
pub(crate) const REFERENCE: &str = "$reference";

/// The place of one entry in its [`Table`].
pub struct Id<T>(u16, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub(crate) const fn new(index: u16) -> Self {
        Self(index, PhantomData)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T: ContentKind> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", T::KIND, self.0)
    }
}

impl<T: ContentKind> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_variant(REFERENCE, 0, T::TAG[0], &self.0)
    }
}

impl<'de, T: ContentKind> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Index;

        impl<'de> de::Visitor<'de> for Index {
            type Value = u16;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a content id")
            }

            fn visit_u16<E>(self, index: u16) -> Result<u16, E> {
                Ok(index)
            }

            fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<u16, A::Error> {
                tagged.variant::<IgnoredAny>()?.1.newtype_variant()
            }
        }

        deserializer.deserialize_enum(REFERENCE, T::TAG, Index).map(Self::new)
    }
}

/// Every entry of one kind, in an order that does not depend on the files they came from.
#[derive(Debug)]
pub struct Table<T> {
    keys: Vec<String>,
    entries: Vec<T>,
}

impl<T: ContentKind> Table<T> {
    pub(crate) fn new(keys: Vec<String>, entries: Vec<T>) -> Self {
        Self { keys, entries }
    }

    #[inline]
    pub(crate) fn get(&self, id: Id<T>) -> &T {
        &self.entries[id.index()]
    }

    pub(crate) fn keys(&self) -> &[String] {
        &self.keys
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = Id<T>> + Clone + use<T> {
        (0..self.entries.len() as u16).map(Id::new)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> + Clone {
        self.ids().zip(&self.entries)
    }

    pub fn find(&self, key: &str) -> Result<Id<T>, UnknownId> {
        let wanted = key.trim();
        // Commands name content by its exact id, and nearly all tables are in order.
        let exact = self.keys.binary_search_by(|key| key.as_str().cmp(wanted)).ok();
        match exact.or_else(|| self.keys.iter().position(|key| key.eq_ignore_ascii_case(wanted))) {
            Some(index) => Ok(Id::new(index as u16)),
            None => Err(UnknownId::new(T::KIND, key, &self.keys)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} `{key}`{hint}")]
pub struct UnknownId {
    kind: &'static str,
    key: String,
    hint: String,
}

impl UnknownId {
    pub fn new(kind: &'static str, key: &str, known: &[impl AsRef<str>]) -> Self {
        let hint = suggest::hint(key, known.iter().map(AsRef::as_ref));
        Self { kind, key: grammar::printable(&key.chars().take(80).collect::<String>()), hint }
    }
}

/// A small map from ids to values, kept in id order.
pub struct IdMap<T, V>(Vec<(Id<T>, V)>);

impl<T, V> IdMap<T, V> {
    pub fn get(&self, id: Id<T>) -> Option<&V> {
        self.0.binary_search_by_key(&id, |pair| pair.0).ok().map(|at| &self.0[at].1)
    }

    pub fn get_mut(&mut self, id: Id<T>) -> Option<&mut V> {
        self.0.binary_search_by_key(&id, |pair| pair.0).ok().map(|at| &mut self.0[at].1)
    }

    /// The value for `id`, made from its default if there is none yet.
    pub fn entry(&mut self, id: Id<T>) -> &mut V
    where
        V: Default,
    {
        let at = self.0.binary_search_by_key(&id, |pair| pair.0).unwrap_or_else(|at| {
            self.0.insert(at, (id, V::default()));
            at
        });
        &mut self.0[at].1
    }

    pub fn reserve(&mut self, more: usize) {
        self.0.reserve(more);
    }

    pub fn remove(&mut self, id: Id<T>) -> Option<V> {
        self.0.binary_search_by_key(&id, |pair| pair.0).ok().map(|at| self.0.remove(at).1)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(Id<T>, &mut V) -> bool) {
        self.0.retain_mut(|(id, value)| keep(*id, value));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &V)> + Clone {
        self.0.iter().map(|(id, value)| (*id, value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Id<T>, &mut V)> {
        self.0.iter_mut().map(|(id, value)| (*id, value))
    }
}

impl<T, V> Default for IdMap<T, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, V: Clone> Clone for IdMap<T, V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: ContentKind, V: fmt::Debug> fmt::Debug for IdMap<T, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<T, V> FromIterator<(Id<T>, V)> for IdMap<T, V> {
    fn from_iter<I: IntoIterator<Item = (Id<T>, V)>>(pairs: I) -> Self {
        let mut pairs: Vec<_> = pairs.into_iter().collect();
        pairs.sort_by_key(|pair| pair.0);
        pairs.dedup_by_key(|pair| pair.0);
        Self(pairs)
    }
}

impl<T: ContentKind, V: Serialize> Serialize for IdMap<T, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, T: ContentKind, V: Deserialize<'de>> Deserialize<'de> for IdMap<T, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let sorted = std::collections::BTreeMap::<Id<T>, V>::deserialize(deserializer)?;
        Ok(Self(sorted.into_iter().collect()))
    }
}
