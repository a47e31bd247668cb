//! What a thing looks like, as far as the player knows.

use compact_str::CompactString;
use serde::Serialize;
use tickdelve_rules::schema::{AffixRole, MonsterKind};
use tickdelve_rules::{Colour, ContentKind, HasTable, Id, Rules};
use tickdelve_sim::KnownItem;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Picture {
    /// `KIND.ID`, as a sprite `shows` it.
    pub of: CompactString,
    /// These two stand in where there is no sprite.
    pub glyph: char,
    pub colour: Colour,
    /// The id of the affix that an item is made of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub material: Option<CompactString>,
    /// It is known to be magical.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub glows: bool,
}

impl Picture {
    pub(crate) fn named(kind: &str, id: &str) -> Self {
        let glyph = id.chars().next().unwrap_or('?');
        Self {
            of: [kind, ".", id].into_iter().collect(),
            glyph,
            colour: Colour::default(),
            material: None,
            glows: false,
        }
    }

    pub(crate) fn of<T: ContentKind>(rules: &Rules, id: Id<T>) -> Self
    where
        Rules: HasTable<T>,
    {
        Self::named(T::KIND, rules.key(id))
    }

    pub(crate) fn monster(rules: &Rules, id: Id<MonsterKind>) -> Self {
        Self { glyph: rules[id].glyph, colour: rules[id].colour, ..Self::of(rules, id) }
    }

    /// An unknown item shows only its appearance.
    pub(crate) fn item(rules: &Rules, item: &KnownItem<'_>) -> Self {
        let picture = match (item.artifact(), item.kind) {
            (_, None) => Self::named("appearance", item.look.unwrap_or_default()),
            (Some(artifact), _) => Self::of(rules, artifact),
            (None, Some(kind)) => Self::of(rules, kind),
        };
        let with_role = |role| item.affixes().find(|affix| rules.role(affix.id) == role);
        let material = with_role(AffixRole::Material).filter(|_| item.artifact().is_none());
        Self {
            glyph: item.glyph(),
            colour: item.colour(),
            material: material.map(|affix| rules.key(affix.id).into()),
            glows: with_role(AffixRole::Magic).is_some(),
            ..picture
        }
    }
}
