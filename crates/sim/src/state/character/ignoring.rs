//! Rules by which a player stops seeing, picking up and stopping for items.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{Affix, ItemClass, ItemKind};
use tickdelve_rules::{Id, Rules, grammar};
use tickdelve_worldgen::ItemFeeling;

use crate::state::command::Command;
use crate::state::known_item::KnownItem;

/// It covers an item that is all of what it gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct IgnoreRule {
    pub kind: Option<Id<ItemKind>>,
    pub class: Option<Id<ItemClass>>,
    /// An artifact is covered only by a rule that names its feeling.
    pub feeling: Option<ItemFeeling>,
    /// A material, a make, a quality or a known magical affix.
    pub affix: Option<Id<Affix>>,
    /// Without this it never covers an item with unknown magic.
    pub even_unknown: bool,
}

impl IgnoreRule {
    pub fn of_kind(kind: Id<ItemKind>) -> Self {
        Self { kind: Some(kind), ..Self::default() }
    }

    pub fn covers(&self, item: &KnownItem<'_>) -> bool {
        self.kind.is_none_or(|kind| item.kind == Some(kind))
            && self.class.is_none_or(|class| item.class == class)
            && self
                .affix
                .is_none_or(|affix| item.affixes().any(|item_affix| item_affix.id == affix))
            && match (self.feeling, item.feeling()) {
                (Some(ItemFeeling::Unique), Some(ItemFeeling::Unique)) => true,
                (_, Some(ItemFeeling::Unique)) => false,
                (wanted, felt) => {
                    (wanted.is_none() || wanted == felt)
                        && (self.even_unknown || item.unknown_affix_count() == 0)
                }
            }
    }

    /// The command that adds it, or takes it away.
    pub fn command(&self, rules: &Rules, on: bool) -> Command {
        Command::Ignore {
            kind: self.kind.map(|id| rules.key(id).to_owned()),
            class: self.class.map(|id| rules.key(id).to_owned()),
            feeling: self.feeling,
            affix: self.affix.map(|id| rules.key(id).to_owned()),
            even_unknown: self.even_unknown,
            on,
        }
    }

    /// `daggers that feel average`.
    pub fn in_words(&self, rules: &Rules) -> String {
        let class = self.class.map(|class| rules[class].heading.to_lowercase());
        let things = self
            .kind
            .map(|kind| grammar::plural(&rules[kind].name))
            .or(class)
            .unwrap_or_else(|| "items".to_owned());
        let affix = self.affix.map(|affix| {
            format!(" with the {} \"{}\"", rules[rules[affix].group].name, rules[affix].name)
        });
        let feeling = self.feeling.map(|feeling| format!(" that feel {}", feeling.word()));
        let unknown = if self.even_unknown { ", even with unknown magic" } else { "" };
        format!("{things}{}{}{unknown}", affix.unwrap_or_default(), feeling.unwrap_or_default())
    }
}
