//! Items as a player knows them.

use tickdelve_rules::schema::{Class, ItemKind, Slot, Usage};
use tickdelve_rules::{Colour, Id, Rules, grammar, prop};
use tickdelve_worldgen::{Item, Plan, Pos};

use super::View;
use crate::character::Knowledge;

#[derive(Clone, Copy)]
pub struct KnownItem<'a> {
    rules: &'a Rules,
    noun: &'a str,
    /// `None` until it is identified.
    pub kind: Option<Id<ItemKind>>,
    pub class: Id<Class>,
    pub count: u16,
    pub plus: i8,
    pub charges: Option<u16>,
    /// Of the whole stack, in tenths of a kilogram.
    pub weight: u32,
}

/// An item in the pack.
#[derive(Clone, Copy)]
pub struct Held<'a> {
    pub letter: char,
    pub item: KnownItem<'a>,
    /// Where it is worn or wielded.
    pub slot: Option<Id<Slot>>,
}

impl<'a> KnownItem<'a> {
    pub(crate) fn new(
        rules: &'a Rules,
        plan: &'a Plan,
        knowledge: &Knowledge,
        item: &Item,
    ) -> Self {
        let entry = &rules[item.kind];
        let look =
            plan.appearance(item.kind).filter(|_| !knowledge.identified.contains(&item.kind));
        Self {
            rules,
            noun: look.unwrap_or(&entry.name),
            kind: look.is_none().then_some(item.kind),
            class: entry.class,
            count: item.count,
            plus: item.plus,
            charges: entry.charges.as_ref().map(|_| item.charges),
            weight: item.weight(rules),
        }
    }

    pub fn entry(&self) -> Option<&'a ItemKind> {
        self.kind.map(|kind| &self.rules[kind])
    }

    pub fn usage(&self) -> Option<&'a Usage> {
        self.entry()?.usage.as_ref()
    }

    pub fn glyph(&self) -> char {
        self.rules[self.class].glyph
    }

    pub fn colour(&self) -> Colour {
        self.entry().and_then(|entry| entry.colour).unwrap_or(self.rules[self.class].colour)
    }

    /// `a +2 dagger`, `3 murky potions`, `a wand of flame (5)`.
    pub fn name(&self) -> String {
        let plus = if self.plus == 0 { String::new() } else { format!("{:+} ", self.plus) };
        let name = match self.count {
            1 if self.noun.starts_with(char::is_uppercase) => format!("the {plus}{}", self.noun),
            1 => grammar::indefinite(&format!("{plus}{}", self.noun)),
            0 => format!("no {plus}{}", grammar::plural(self.noun)),
            count => format!("{count} {plus}{}", grammar::plural(self.noun)),
        };
        self.charges.map_or_else(|| name.clone(), |charges| format!("{name} ({charges})"))
    }

    /// Whether using it calls for a target. An unknown one does if any of its class could.
    pub fn is_aimed(&self) -> bool {
        let aimed =
            |entry: &ItemKind| entry.usage.as_ref().is_some_and(|usage| usage.aim.needs_target());
        let any_is =
            || self.rules.items.iter().any(|(_, entry)| entry.class == self.class && aimed(entry));
        self.entry().map_or_else(any_is, aimed)
    }
}

impl<'a> View<'a> {
    pub(crate) fn known(self, item: &Item) -> KnownItem<'a> {
        KnownItem::new(self.rules, self.plan, &self.character.knowledge, item)
    }

    /// In the order that they were picked up.
    pub fn pack(self) -> impl Iterator<Item = Held<'a>> + Clone {
        self.character.pack.iter().map(move |carried| Held {
            letter: carried.letter,
            item: self.known(&carried.item),
            slot: carried.slot,
        })
    }

    pub fn held(self, letter: char) -> Option<Held<'a>> {
        let carried = self.character.pack.get(letter)?;
        Some(Held { letter, item: self.known(&carried.item), slot: carried.slot })
    }

    pub fn wielded(self) -> Option<Held<'a>> {
        self.held(self.character.pack.wielded(self.rules)?.letter)
    }

    /// The weight of the pack, in tenths of a kilogram. Beyond the `carry` property it costs speed.
    pub fn load(self) -> u32 {
        self.character.pack.weight(self.rules)
    }

    /// What lay on a cell when it was last seen.
    pub fn pile(self, pos: Pos) -> impl Iterator<Item = KnownItem<'a>> + Clone {
        self.memory().piles.get(&pos).into_iter().flatten().map(move |item| self.known(item))
    }

    /// The cells where items were last seen.
    pub fn piles(self) -> impl Iterator<Item = Pos> + Clone {
        self.memory().piles.keys().copied()
    }

    pub fn knows(self, kind: Id<ItemKind>) -> bool {
        self.plan.appearance(kind).is_none() || self.character.knowledge.identified.contains(&kind)
    }

    /// What an identified kind looks like in this game.
    pub fn appearance(self, kind: Id<ItemKind>) -> Option<&'a str> {
        self.plan.appearance(kind).filter(|_| self.knows(kind))
    }

    pub fn ignores(self, kind: Id<ItemKind>) -> bool {
        self.character.knowledge.ignored.contains(&kind)
    }

    /// Whether an item is picked up unasked. None is that would slow the player down.
    pub(crate) fn wants(self, item: &Item) -> bool {
        let light = || {
            item.weight(self.rules) == 0
                || self.load() + item.weight(self.rules) <= self.me.get(prop::CARRY).max(0) as u32
        };
        self.rules[self.rules[item.kind].class].auto_pickup
            && !self.ignores(item.kind)
            && self.character.pack.has_room_for(item, self.rules)
            && (self.prize() == Some(item.kind) || light())
    }

    pub(crate) fn wants_pile(self, pos: Pos) -> bool {
        let pile = self.memory().piles.get(&pos).filter(|_| !self.memory().discards.contains(&pos));
        pile.is_some_and(|pile| pile.iter().any(|item| self.wants(item)))
    }
}
