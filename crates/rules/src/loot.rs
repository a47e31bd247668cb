//! The tables that gear is drawn from, worked out once at load.

use std::num::NonZeroU32;

use crate::frequency::ByDepth;
use crate::schema::{Affix, AffixOccurrence, AffixRole, AffixTheme, Artifact, ItemKind, Tag};
use crate::{Depth, Frequency, Id, IdMap, Rules, WeightedTable};

/// One entry of a class's loot table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loot {
    Item(Id<ItemKind>),
    Artifact(Id<Artifact>),
}

/// What can occur on one kind of gear.
#[derive(Debug, Default)]
pub struct AffixTable {
    /// Its own material, make and quality.
    pub plain: Vec<Id<Affix>>,
    /// By role, in id order.
    affixes: [Vec<Fitting>; 5],
    weights: [ByDepth<Weights>; 5],
    /// For each affix that occurs, which of its occurrences decides.
    deciding_tags: Vec<Option<Id<Tag>>>,
    pub themes: Vec<(Id<AffixTheme>, Frequency)>,
}

type Weights = WeightedTable<Id<Affix>>;

/// One affix on one kind of gear.
#[derive(Debug)]
struct Fitting {
    affix: Id<Affix>,

    frequency: Frequency,
    one_in: NonZeroU32,
    is_reserved: bool,
}

impl AffixTable {
    /// No weight is above this, so that their sum cannot overflow.
    pub const MAX_WEIGHT: u64 = 1 << 48;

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
        fittings.plain = AffixRole::MUNDANE.into_iter().filter_map(of_role).collect();
        for (id, affix) in rules.affixes.iter() {
            let tag = deciding_tag(kind, &affix.on).filter(|(_, occurrence)| occurrence.weight > 0);
            fittings.deciding_tags.push(tag.map(|(tag, _)| tag));
            fittings.affixes[rules.role(id) as usize].extend(tag.map(|(_, on)| Fitting {
                affix: id,
                frequency: on.frequency(),
                one_in: on.one_in,
                is_reserved: rules[affix.group].reserved,
            }));
        }
        let themes = rules
            .themes
            .iter()
            .filter_map(|(id, theme)| Some((id, *deciding_tag(kind, &theme.on)?.1)));
        fittings.themes = themes.collect();
        fittings
    }

    /// The affixes of a role that occur at `depth`, in id order, with their weights in millionths.
    pub fn weights(&self, role: AffixRole, depth: Depth) -> &Weights {
        self.weights[role as usize].get(depth, || self.work_out_weights(role, depth))
    }

    fn work_out_weights(&self, role: AffixRole, depth: Depth) -> Weights {
        let fittings = &self.affixes[role as usize];
        let mut weights = Vec::with_capacity(fittings.len());
        for fitting in fittings.iter().filter(|fitting| !fitting.is_reserved) {
            let weight = match fitting.frequency.at(depth) * 1000 {
                0 => continue,
                common if fitting.one_in == NonZeroU32::MIN => common,
                rare => (rare / u64::from(fitting.one_in.get())).max(1),
            };
            weights.push((fitting.affix, weight.min(Self::MAX_WEIGHT)));
        }
        weights.into_iter().collect()
    }

    /// `None` if the affix does not occur on this kind at any depth.
    pub fn occurrence<'r>(
        &self,
        rules: &'r Rules,
        affix: Id<Affix>,
    ) -> Option<&'r AffixOccurrence> {
        rules[affix].on.get((*self.deciding_tags.get(affix.index())?)?)
    }
}

fn deciding_tag<'a, T>(kind: &ItemKind, on: &'a IdMap<Tag, T>) -> Option<(Id<Tag>, &'a T)> {
    kind.tags.iter().rev().find_map(|&tag| Some((tag, on.get(tag)?)))
}

impl Rules {
    #[inline]
    pub fn role(&self, affix: Id<Affix>) -> AffixRole {
        self[self[affix].group].role
    }

    pub fn exclude_each_other(&self, first: Id<Affix>, second: Id<Affix>) -> bool {
        self[first].excludes.contains(&second) || self[second].excludes.contains(&first)
    }
}
