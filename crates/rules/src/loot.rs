//! The tables that gear is drawn from, worked out once at load.

use crate::schema::{Affix, Artifact, ItemKind, Occurrence, Role, Tag, Theme};
use crate::{Frequency, Id, IdMap, Rules};

/// One entry of a class's loot table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loot {
    Item(Id<ItemKind>),
    Artifact(Id<Artifact>),
}

/// What can occur on one kind of gear.
#[derive(Debug, Default)]
pub struct Fittings {
    /// Its own material, make and quality.
    pub plain: Vec<Id<Affix>>,
    /// By role, in id order, with the tag that says how each occurs.
    affixes: [Vec<(Id<Affix>, Id<Tag>)>; 5],
    pub themes: Vec<(Id<Theme>, Frequency)>,
}

impl Fittings {
    pub(crate) fn new(rules: &Rules, kind: &ItemKind) -> Self {
        let mut fittings = Self::default();
        if kind.slot.is_none() {
            return fittings;
        }
        let of_role = |role| {
            kind.craft
                .iter()
                .chain(&rules.tuning.items.plain)
                .copied()
                .find(|&id| rules.role(id) == role)
        };
        fittings.plain = Role::MUNDANE.into_iter().filter_map(of_role).collect();
        for (id, affix) in rules.affixes.iter() {
            let tag = deciding_tag(kind, &affix.on).filter(|(_, occurrence)| occurrence.weight > 0);
            fittings.affixes[rules.role(id) as usize].extend(tag.map(|(tag, _)| (id, tag)));
        }
        let themes = rules
            .themes
            .iter()
            .filter_map(|(id, theme)| Some((id, *deciding_tag(kind, &theme.on)?.1)));
        fittings.themes = themes.collect();
        fittings
    }

    pub fn affixes<'r>(
        &self,
        rules: &'r Rules,
        role: Role,
    ) -> impl Iterator<Item = (Id<Affix>, &'r Occurrence)> {
        self.affixes[role as usize]
            .iter()
            .filter_map(|&(id, tag)| Some((id, rules[id].on.get(tag)?)))
    }

    /// `None` if the affix does not occur on this kind at any depth.
    pub fn occurrence<'r>(&self, rules: &'r Rules, affix: Id<Affix>) -> Option<&'r Occurrence> {
        let of_role = &self.affixes[rules.role(affix) as usize];
        rules[affix].on.get(of_role[of_role.binary_search_by_key(&affix, |entry| entry.0).ok()?].1)
    }
}

fn deciding_tag<'a, T>(kind: &ItemKind, on: &'a IdMap<Tag, T>) -> Option<(Id<Tag>, &'a T)> {
    kind.tags.iter().rev().find_map(|&tag| Some((tag, on.get(tag)?)))
}

impl Rules {
    #[inline]
    pub fn role(&self, affix: Id<Affix>) -> Role {
        self[self[affix].group].role
    }

    pub fn exclude_each_other(&self, first: Id<Affix>, second: Id<Affix>) -> bool {
        self[first].excludes.contains(&second) || self[second].excludes.contains(&first)
    }
}
