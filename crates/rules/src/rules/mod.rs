//! The loaded, checked and immutable content of a game.

mod derived;

use std::ops::Index;

use schemars::{JsonSchema, Schema, SchemaGenerator};

use self::derived::Derived;
use crate::effect::Impact;
use crate::pack::{Decoder, Manifest, Node};
use crate::schema::{
    Ability, Achievement, Affix, AffixGroup, AffixTheme, AffixTitle, Artifact, Background,
    Blueprint, Branch, Challenge, Cloud, God, Harm, ItemClass, ItemKind, Layout, Meter,
    MonsterKind, NamedEffect, Scenario, Shop, Skill, Slot, Sound, Species, Spell, Sprite, Status,
    Tag, Talent, Terrain, TriggerEvent, Tuning, Vault, Zone,
};
use crate::{ContentKind, Diagnostic, Id, Property, Table, UnknownId};

/// Lets code that is generic over a kind of content reach its table.
pub trait HasTable<T: ContentKind> {
    fn table(&self) -> &Table<T>;
}

macro_rules! kinds {
    ($($field:ident: $entry:ty = $kind:literal,)*) => {
        /// The word for each kind of entry, as in `[monster.ID]`.
        pub(crate) const KINDS: &[&str] = &[$($kind),*];

        #[derive(Debug)]
        pub struct Rules {
            $(pub $field: Table<$entry>,)*
            pub tuning: Tuning,
            /// Empty for the base game alone, until it is asked for. A launch does not need it.
            pub(crate) fingerprint: std::sync::OnceLock<u64>,
            pub(crate) packs: Vec<String>,
            pub(crate) collisions: Vec<Diagnostic>,

            pub(crate) manifests: Vec<Manifest>,
            pub(crate) pack_entries: Vec<String>,
            pub(crate) unfit_scenarios: Vec<Id<crate::schema::Scenario>>,
            pub(crate) abilities_used_by_effects: Vec<String>,
            derived: Derived,
        }

        impl Rules {
            pub(crate) fn decode(decoder: &Decoder<'_>) -> Option<Self> {
                // Every table is decoded before any is unwrapped, so that all errors are found.
                $(let $field = decoder.table::<$entry>();)*
                let tuning = decoder.tuning()?;
                Some(Self {
                    $($field: $field?,)*
                    tuning,
                    fingerprint: std::sync::OnceLock::new(),
                    packs: Vec::new(),
                    collisions: Vec::new(),

                    manifests: Vec::new(),
                    pack_entries: Vec::new(),
                    unfit_scenarios: Vec::new(),
                    abilities_used_by_effects: Vec::new(),
                    derived: Derived::default(),
                })
            }

            pub(crate) fn can_decode(kind: &str, node: &Node<'_>, decoder: &Decoder<'_>) -> bool {
                match kind {
                    $($kind => decoder.can_decode::<$entry>(node),)*
                    _ => false,
                }
            }

            pub(crate) fn entry_schemas(generator: &mut SchemaGenerator) -> Vec<(&'static str, Schema)> {
                vec![$(($kind, <$entry>::json_schema(generator))),*]
            }

            /// The ids of one kind of entry, in table order.
            pub fn keys_of(&self, kind: &str) -> Option<&[String]> {
                match kind {
                    $($kind => Some(self.$field.keys()),)*
                    _ => None,
                }
            }
        }

        $(
            impl ContentKind for $entry {
                const KIND: &'static str = $kind;
                const TAG: &'static [&'static str] = &[concat!("@", $kind)];

                fn name(&self) -> &str {
                    &self.name
                }
            }

            impl HasTable<$entry> for Rules {
                #[inline]
                fn table(&self) -> &Table<$entry> {
                    &self.$field
                }
            }
        )*
    };
}

kinds! {
    abilities: Ability = "ability",
    achievements: Achievement = "achievement",
    affixes: Affix = "affix",
    artifacts: Artifact = "artifact",
    backgrounds: Background = "background",
    blueprints: Blueprint = "blueprint",
    branches: Branch = "branch",
    challenges: Challenge = "challenge",
    classes: ItemClass = "class",
    clouds: Cloud = "cloud",
    effects: NamedEffect = "effect",
    gods: God = "god",
    groups: AffixGroup = "group",
    harms: Harm = "harm",
    items: ItemKind = "item",
    layouts: Layout = "layout",
    meters: Meter = "meter",
    monsters: MonsterKind = "monster",
    properties: Property = "property",
    scenarios: Scenario = "scenario",
    skills: Skill = "skill",
    shops: Shop = "shop",
    vaults: Vault = "vault",
    slots: Slot = "slot",
    sounds: Sound = "sound",
    species: Species = "species",
    spells: Spell = "spell",
    sprites: Sprite = "sprite",
    statuses: Status = "status",
    tags: Tag = "tag",
    talents: Talent = "talent",
    terrains: Terrain = "terrain",
    themes: AffixTheme = "theme",
    titles: AffixTitle = "title",
    zones: Zone = "zone",
}

impl Rules {
    /// Whether a kind of monster sets deadlines, leaves openings or answers attacks by their weight.
    pub fn has_rhythm(&self, kind: Id<MonsterKind>) -> bool {
        let kind = &self[kind];
        let is_timed = |impact: Impact<'_>| {
            matches!(impact, Impact::WindUp(_))
                || matches!(impact, Impact::Status { id, .. } if self[id].ends_on.contains(&TriggerEvent::Attacked))
        };
        let mut abilities = kind.abilities.iter().map(|&id| &self[id]);
        let mut effects = kind
            .triggers
            .iter()
            .flat_map(|trigger| &trigger.effects)
            .chain(kind.attacks.iter().flat_map(|attack| &attack.effects));
        kind.costs.attack >= 200
            || effects.any(|effect| effect.has_impact(is_timed))
            || abilities.any(|ability| {
                ability.windup.is_some()
                    || ability.recovery > 0
                    || ability.usage.has_impact(is_timed)
            })
    }

    /// Whether a guardian holds it. Such an item is never lost, and never worth leaving.
    pub fn is_prize(&self, kind: Id<ItemKind>) -> bool {
        self.branches
            .iter()
            .filter_map(|(_, branch)| branch.finale.as_ref())
            .any(|finale| finale.prize == kind)
    }

    /// The entry with this id, in any letter case.
    pub fn find<T: ContentKind>(&self, key: &str) -> Result<Id<T>, UnknownId>
    where
        Self: HasTable<T>,
    {
        self.table().find(key)
    }

    /// The id that packs, saves and JSON know an entry by.
    pub fn key<T: ContentKind>(&self, id: Id<T>) -> &str
    where
        Self: HasTable<T>,
    {
        &self.table().keys()[id.index()]
    }

    /// Equal for equal content, however its files are laid out.
    pub fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(crate::pack::base_fingerprint)
    }

    /// Where each pack that overlays the base came from, in order.
    pub fn packs(&self) -> &[String] {
        &self.packs
    }

    /// What each of those packs says of itself.
    pub fn manifests(&self) -> &[Manifest] {
        &self.manifests
    }

    /// The entries that the packs add or change, each as `KIND.ID`.
    pub fn pack_entries(&self) -> &[String] {
        &self.pack_entries
    }

    /// Whether an effect uses this ability, which no event tells of. It is known only under packs.
    pub fn is_used_by_an_effect(&self, ability: &str) -> bool {
        self.abilities_used_by_effects.iter().any(|id| id == ability)
    }

    /// A warning for each entry that a pack wrote as a new one, and that rewrote an old one.
    pub fn collisions(&self) -> &[Diagnostic] {
        &self.collisions
    }
}

impl<T: ContentKind> Index<Id<T>> for Rules
where
    Self: HasTable<T>,
{
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        self.table().get(id)
    }
}
