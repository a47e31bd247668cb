//! Keys that are bound to an item, a spell or an ability by its name, and that aim by themselves.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use tickdelve_sim::{Command, View};

use crate::key::Key;
use crate::picture::Picture;

/// F1 is for help.
pub(crate) const FUNCTION_KEYS: RangeInclusive<u8> = 2..=12;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hotkeys(BTreeMap<u8, String>);

impl Hotkeys {
    /// From lines such as `F2 potion of healing`.
    pub(super) fn parse(lines: &[String]) -> Result<Self, String> {
        let binding = |line: &String| match line
            .trim()
            .split_once(' ')
            .map(|(key, name)| (Key::parse(key), name))
        {
            Some((Some(Key::Function(number)), name))
                if FUNCTION_KEYS.contains(&number) && !name.contains(char::is_control) =>
            {
                Ok((number, name.trim().to_owned()))
            }
            _ => Err(format!("`{line}` is not a key from F2 to F12, a space and a name")),
        };
        lines.iter().map(binding).collect::<Result<_, _>>().map(Self)
    }

    pub(super) fn lines(&self) -> Vec<String> {
        self.0.iter().map(|(number, name)| format!("F{number} {name}")).collect()
    }

    pub(crate) fn get(&self, number: u8) -> Option<&str> {
        self.0.get(&number).map(String::as_str)
    }

    pub(crate) fn key_of(&self, name: &str) -> Option<Key> {
        self.0
            .iter()
            .find(|(_, bound)| bound.eq_ignore_ascii_case(name))
            .map(|(&number, _)| Key::Function(number))
    }

    pub(crate) fn bind(&mut self, number: u8, name: Option<String>) {
        self.0.remove(&number);
        self.0.extend(name.map(|name| (number, name)));
    }
}

/// Something that a hotkey or the quick bar can do.
pub(crate) struct Offer<'a> {
    pub(crate) name: &'a str,
    pub(crate) picture: Picture,
    pub(crate) command: Command,
}

/// All that a hotkey could do now. Of two items with one name, the one with charges comes first.
pub(crate) fn offers<'a>(view: View<'a>) -> Vec<Offer<'a>> {
    let rules = view.rules();
    let spells = view.spells().iter().map(|&id| Offer {
        name: &rules[id].name,
        picture: Picture::of(rules, id),
        command: Command::Cast { spell: rules.key(id).to_owned(), target: None, force: false },
    });
    let abilities = view.abilities().map(|(id, _)| Offer {
        name: &rules[id].name,
        picture: Picture::of(rules, id),
        command: Command::ability(rules, id, None),
    });
    let mut inventory: Vec<_> = view.inventory().filter(|held| held.slot.is_none()).collect();
    inventory.sort_by_key(|held| held.item.charges == Some(0));
    let items = inventory.into_iter().filter_map(|held| {
        let (kind, item) = (held.item.entry()?, held.letter);
        let command = if kind.usage.is_some() {
            Command::use_item(item)
        } else if view.missile_strike(Some(item)).is_some() {
            Command::Fire { item: Some(item), target: None }
        } else {
            kind.slot.map(|_| Command::Equip { item, replace: None })?
        };
        Some(Offer { name: &kind.name, picture: Picture::item(rules, &held.item), command })
    });
    spells.chain(abilities).chain(items).collect()
}
