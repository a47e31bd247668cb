//! Starting kits in a shared world. Anyone can make new characters without end, so what they start
//! with stays theirs alone. It still stacks with what they find.

use serde::{Deserialize, Serialize};

use super::Item;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kit {
    /// The number of the character.
    owner: u32,
    count: u16,
}

impl Item {
    pub fn mark_as_kit_of(&mut self, owner: u32) {
        self.kit = Some(Kit { owner, count: self.count });
    }

    pub fn kit_owner(&self) -> Option<u32> {
        Some(self.kit?.owner)
    }

    /// How many of the stack are from a kit.
    pub fn kit_count(&self) -> u16 {
        self.kit.map_or(0, |kit| kit.count.min(self.count))
    }

    fn set_kit(&mut self, owner: Option<u32>, count: u16) {
        self.kit = match owner {
            Some(owner) if count > 0 => Some(Kit { owner, count }),
            _ => None,
        };
    }

    /// Adds a stack for which [`Item::stacks_with`] holds.
    pub fn merge(&mut self, other: &Self) {
        self.set_kit(self.kit_owner().or(other.kit_owner()), self.kit_count() + other.kit_count());
        self.count += other.count;
        if self.inscription.is_none() {
            self.inscription.clone_from(&other.inscription);
        }
    }

    /// Takes up to `most` off the stack. Those from a kit go first.
    pub fn split_off(&mut self, most: u16) -> Self {
        let (count, from_kit) = (most.min(self.count), most.min(self.kit_count()));
        let mut taken = Self { count, ..self.clone() };
        taken.set_kit(self.kit_owner(), from_kit);
        self.set_kit(self.kit_owner(), self.kit_count() - from_kit);
        self.count -= count;
        taken
    }

    /// Takes up to `most` off the stack, and none from a kit.
    pub fn split_off_found(&mut self, most: u16) -> Self {
        let count = most.min(self.count - self.kit_count());
        self.count -= count;
        Self { count, kit: None, ..self.clone() }
    }
}
