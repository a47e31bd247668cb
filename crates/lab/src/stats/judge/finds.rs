//! Every entry of the content that can be found, beside how often it was.

use tickdelve_rules::{ContentKind, HasTable, Id, Rules};

use super::bands;
use crate::interval::total;
use crate::stats::table::Table;
use crate::stats::{EVERY_DEPTH, Sums};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sort {
    Monsters,
    Gear,
    Supplies,
    Craft,
    Magic,
    Themes,
    Artifacts,
}

pub(crate) struct FindGroup {
    pub(crate) sort: Sort,
    pub(crate) entries: Vec<Finds>,
}

pub(crate) struct Finds {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) by_band: Vec<u64>,
    pub(crate) count: u64,
    /// Also true of an affix that only artifacts had, and of an artifact that only descents met.
    appears: bool,
}

impl Sort {
    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::Monsters => "Monsters",
            Self::Gear => "Base gear",
            Self::Supplies => "Other items",
            Self::Craft => "Mundane affixes",
            Self::Magic => "Magical affixes",
            Self::Themes => "Themes",
            Self::Artifacts => "Artifacts",
        }
    }

    pub(super) fn table(self) -> Table {
        match self {
            Self::Monsters => Table::Monsters,
            Self::Gear | Self::Supplies => Table::Items,
            Self::Craft | Self::Magic => Table::Affixes,
            Self::Themes => Table::Themes,
            Self::Artifacts => Table::Artifacts,
        }
    }
}

impl FindGroup {
    /// Names the entries that never appear, if there are any.
    pub(crate) fn absences(&self) -> Option<String> {
        let absent = self.entries.iter().filter(|entry| !entry.appears);
        let ids: Vec<&str> = absent.map(|entry| &*entry.id).collect();
        (!ids.is_empty()).then(|| format!("{}: {}", self.sort.heading(), ids.join(", ")))
    }
}

/// Monsters, items and affixes that only other content brings about are listed only if a floor held them.
pub(super) fn find_groups(rules: &Rules, sums: &Sums) -> Vec<FindGroup> {
    let items = |gear| {
        let of_sort = rules.items.iter().filter(move |(_, kind)| kind.slot.is_some() == gear);
        of_sort.map(|(id, kind)| (id, kind.found.is_some()))
    };
    let affixes = |magical: bool| {
        let of_sort = rules.affixes.ids().filter(move |&id| rules.role(id).is_magical() == magical);
        of_sort.map(move |id| {
            (id, !magical || !rules[id].on.is_empty() && !rules[rules[id].group].reserved)
        })
    };
    let monsters = rules.monsters.iter().map(|(id, kind)| (id, kind.found.is_some()));
    vec![
        find_group(rules, sums, Sort::Monsters, monsters),
        find_group(rules, sums, Sort::Gear, items(true)),
        find_group(rules, sums, Sort::Supplies, items(false)),
        find_group(rules, sums, Sort::Craft, affixes(false)),
        find_group(rules, sums, Sort::Magic, affixes(true)),
        find_group(rules, sums, Sort::Themes, rules.themes.ids().map(|id| (id, true))),
        find_group(rules, sums, Sort::Artifacts, rules.artifacts.ids().map(|id| (id, true))),
    ]
}

/// Each of `entries` comes with whether floors are meant to hold it.
fn find_group<T: ContentKind>(
    rules: &Rules,
    sums: &Sums,
    sort: Sort,
    entries: impl Iterator<Item = (Id<T>, bool)>,
) -> FindGroup
where
    Rules: HasTable<T>,
{
    let by_band: Vec<_> = bands().map(|band| sums.by_id(sort.table(), band)).collect();
    let mut seen = sums.by_id(sort.table(), EVERY_DEPTH);
    if sort == Sort::Artifacts {
        seen.extend(sums.by_id(Table::DescentArtifacts, EVERY_DEPTH));
    }
    let finds = |(id, expected): (Id<T>, bool)| {
        let key = rules.key(id);
        let by_band: Vec<u64> =
            by_band.iter().map(|band| band.get(key).map_or(0, |counts| counts[0])).collect();
        let appears = seen.contains_key(key);
        (expected || appears).then(|| Finds {
            id: key.to_owned(),
            name: rules[id].name().to_owned(),
            count: total(by_band.iter().copied()),
            by_band,
            appears,
        })
    };
    FindGroup { sort, entries: entries.filter_map(finds).collect() }
}
