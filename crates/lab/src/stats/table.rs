//! What is counted. Each table here is one in the database, so `docs/lab.md` describes them all.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Table {
    Floors,
    Monsters,
    Items,
    Affixes,
    Themes,
    Artifacts,
    Consumables,
    Gold,
    MonsterCounts,
    ItemCounts,
    GearAffixes,
    GearPower,
    Descents,
    Upgrades,
    DescentArtifacts,
    Duels,
    Rivals,
}

/// What tells a table's rows apart, besides their depth.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Nothing,
    /// The column's name.
    Number(&'static str),
    /// The kind of content, which is the column's name too.
    Content(&'static str),
}

pub(crate) struct Shape {
    pub(crate) name: &'static str,
    pub(crate) subject: Subject,
    /// One or two.
    pub(crate) counts: &'static [&'static str],
}

impl Table {
    pub(crate) const ALL: [Self; 17] = [
        Self::Floors,
        Self::Monsters,
        Self::Items,
        Self::Affixes,
        Self::Themes,
        Self::Artifacts,
        Self::Consumables,
        Self::Gold,
        Self::MonsterCounts,
        Self::ItemCounts,
        Self::GearAffixes,
        Self::GearPower,
        Self::Descents,
        Self::Upgrades,
        Self::DescentArtifacts,
        Self::Duels,
        Self::Rivals,
    ];

    pub(crate) fn shape(self) -> Shape {
        use Subject::{Content, Nothing, Number};
        let (name, subject, counts): (_, _, &[_]) = match self {
            Self::Floors => ("floors", Nothing, &["floors", "cells"]),
            Self::Monsters => ("monsters", Content("monster"), &["count", "asleep"]),
            Self::Items => ("items", Content("item"), &["count", "carried"]),
            Self::Affixes => ("affixes", Content("affix"), &["count", "on_artifacts"]),
            Self::Themes => ("themes", Content("theme"), &["count"]),
            Self::Artifacts => ("artifacts", Content("artifact"), &["count"]),
            Self::Consumables => ("consumables", Content("item"), &["count", "charges"]),
            Self::Gold => ("gold", Nothing, &["coins", "squares"]),
            Self::MonsterCounts => ("monster_counts", Number("monsters"), &["floors"]),
            Self::ItemCounts => ("item_counts", Number("items"), &["floors"]),
            Self::GearAffixes => ("gear_affixes", Number("affixes"), &["count", "magical"]),
            Self::GearPower => ("gear_power", Number("power"), &["count"]),
            Self::Descents => ("descents", Number("first_weapon"), &["count"]),
            Self::Upgrades => ("upgrades", Nothing, &["floors", "upgraded"]),
            Self::DescentArtifacts => ("descent_artifacts", Content("artifact"), &["count"]),
            Self::Duels => ("duels", Number("power"), &["fights", "wins"]),
            Self::Rivals => ("rivals", Nothing, &["with_affix", "with_theme"]),
        };
        Shape { name, subject, counts }
    }
}
