//! One item, as a player knows it.

use tickdelve_rules::describe::Viewer;
use tickdelve_rules::schema::{AffixRole, Artifact, ItemClass, ItemKind, Usage};
use tickdelve_rules::{Colour, Id, Rules, describe, grammar};
use tickdelve_worldgen::{DungeonPlan, Item, ItemAffix, ItemBonuses, ItemFeeling};

use crate::state::character::knowledge::Knowledge;

#[derive(Clone, Copy)]
pub struct KnownItem<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) item: &'a Item,
    /// What its kind is called until it is identified.
    pub look: Option<&'a str>,
    /// `None` until it is identified.
    pub kind: Option<Id<ItemKind>>,
    pub class: Id<ItemClass>,
    pub count: u16,
    /// `None` for what is no device. The number would hint at the kind, so it is also `None` for
    /// an unidentified device that is not empty.
    pub charges: Option<u16>,
}

impl<'a> KnownItem<'a> {
    #[inline(always)]
    pub(crate) fn new(
        rules: &'a Rules,
        plan: &'a DungeonPlan,
        knowledge: &Knowledge,
        item: &'a Item,
    ) -> Self {
        let entry = &rules[item.kind];
        let hidden =
            !rules[entry.class].appearances.is_empty() && !knowledge.identified.contains(item.kind);
        let look = if hidden { plan.appearance(item.kind) } else { None };
        let kind = look.is_none().then_some(item.kind);
        let shows_charges = entry.charges.is_some() && (kind.is_some() || item.charges == 0);
        let charges = if shows_charges { Some(item.charges) } else { None };
        Self { rules, item, look, kind, class: entry.class, count: item.count, charges }
    }

    /// As a shop shows it, by its true name.
    pub(crate) fn labelled(rules: &'a Rules, item: &'a Item) -> Self {
        let entry = &rules[item.kind];
        Self {
            rules,
            item,
            look: None,
            kind: Some(item.kind),
            class: entry.class,
            count: item.count,
            charges: entry.charges.as_ref().map(|_| item.charges),
        }
    }

    pub fn entry(&self) -> Option<&'a ItemKind> {
        self.kind.map(|kind| &self.rules[kind])
    }

    /// Whether the two are one and the same item, and not merely alike.
    pub fn is_same(&self, other: &KnownItem<'_>) -> bool {
        std::ptr::eq(self.item, other.item)
    }

    /// Whether it works by charges, known or not.
    pub fn is_device(&self) -> bool {
        self.rules[self.item.kind].charges.is_some()
    }

    /// Whether any of the stack is not from a starting kit.
    pub fn can_be_given(&self) -> bool {
        self.item.kit_count() < self.count
    }

    pub fn usage(&self) -> Option<&'a Usage> {
        self.entry()?.usage.as_ref()
    }

    pub fn glyph(&self) -> char {
        self.rules[self.class].glyph
    }

    pub fn colour(&self) -> Colour {
        let own = self.artifact().and_then(|artifact| self.rules[artifact].colour);
        own.or(self.entry().and_then(|entry| entry.colour)).unwrap_or(self.rules[self.class].colour)
    }

    /// Of the whole stack, in tenths of a kilogram.
    pub fn weight(&self) -> u32 {
        self.item.weight(self.rules)
    }

    /// Its material, make and quality, and then what is known of its magic.
    pub fn affixes(&self) -> impl Iterator<Item = &'a ItemAffix> + Clone + use<'a> {
        self.item.affixes.iter().filter(|affix| affix.known)
    }

    /// How many magical affixes it has that are not yet known.
    pub fn unknown_affix_count(&self) -> usize {
        self.item.unknown_affix_count()
    }

    /// Whether wearing or wielding it has already shown all that it will by that alone.
    pub fn is_tried(&self) -> bool {
        self.item.tried
    }

    /// `None` for what is not gear.
    pub fn feeling(&self) -> Option<ItemFeeling> {
        (!self.item.affixes.is_empty()).then(|| self.item.feeling(self.rules))
    }

    pub fn artifact(&self) -> Option<Id<Artifact>> {
        self.item.artifact
    }

    pub fn corrosion(&self) -> u8 {
        self.item.corrosion
    }

    pub fn bonuses(&self) -> ItemBonuses {
        self.item.as_known().bonuses(self.rules)
    }

    /// `a sharp dagger of flame`, `3 murky potions`.
    pub fn title(&self) -> String {
        let noun = self.look.map_or_else(|| self.item.noun(self.rules), str::to_owned);
        match self.count {
            1 if self.artifact().is_some() || noun.starts_with(char::is_uppercase) => {
                format!("the {noun}")
            }
            1 => grammar::indefinite(&noun),
            0 => format!("no {}", grammar::plural(&noun)),
            count => format!("{count} {}", grammar::plural(&noun)),
        }
    }

    /// The title, then plusses or charges, then a count of the known and the unknown affixes that it
    /// leaves out: `a sharp dagger of flame (+1,+3) {2 more, 1 unknown}`.
    pub fn name(&self) -> String {
        let charges = self.charges.map(|charges| match self.item.capacity {
            capacity if capacity > 0 && self.kind.is_some() => format!(" ({charges}/{capacity})"),
            _ => format!(" ({charges})"),
        });
        let counts = [
            ("more", self.item.name_parts(self.rules).unnamed_affixes),
            ("unknown", self.unknown_affix_count()),
        ];
        let cursed = self
            .affixes()
            .any(|affix| self.rules.role(affix.id) == AffixRole::Curse)
            .then(|| "cursed".to_owned());
        let notes: Vec<String> = cursed
            .into_iter()
            .chain(
                counts
                    .iter()
                    .filter(|count| count.1 > 0)
                    .map(|(word, count)| format!("{count} {word}")),
            )
            .collect();
        let notes =
            if notes.is_empty() { String::new() } else { format!(" {{{}}}", notes.join(", ")) };
        format!(
            "{}{}{}{notes}{}",
            self.title(),
            self.item.bonus_suffix(self.rules),
            charges.unwrap_or_default(),
            self.inscription()
                .map(|text| format!(" \"{}\"", tickdelve_rules::grammar::printable(text)))
                .unwrap_or_default()
        )
    }

    pub fn inscription(&self) -> Option<&str> {
        self.item.inscription.as_deref()
    }

    /// What sets this piece of gear apart from its kind, in paragraphs. An empty one is a gap.
    pub fn details(&self, reader: Option<&Viewer>) -> Vec<String> {
        let (rules, Some(feeling)) = (self.rules, self.feeling()) else { return Vec::new() };
        let line = |item_affix: &ItemAffix| {
            let (affix, role) = (&rules[item_affix.id], rules.role(item_affix.id));
            let heading = if role == AffixRole::Magic {
                affix.name.clone()
            } else {
                format!("{}: {}", role.word(), affix.name)
            };
            let faded = if item_affix.lost > 0 {
                format!(" It has faded by {}.", item_affix.lost)
            } else {
                String::new()
            };
            let effects = describe::affix_on_item(
                rules,
                item_affix.id,
                self.item.kind,
                item_affix.value,
                item_affix.pick,
                reader,
            );
            format!("{}. {effects}{faded}", grammar::capitalised(&heading)).trim_end().to_owned()
        };
        let lore =
            self.artifact().map(|artifact| [rules[artifact].description.clone(), String::new()]);
        let mut lines: Vec<String> =
            lore.into_iter().flatten().chain(self.affixes().map(line)).collect();
        lines.extend(self.item.ego(rules).map(|ego| describe::ego_mood(ego, self.item.favour)));
        lines.extend(self.item.ego(rules).map(|ego| describe::ego(rules, ego)));
        if self.corrosion() > 0 {
            lines.push(format!("Acid has eaten {} from it.", self.corrosion()));
        }
        let how = if self.is_tried() {
            "when it first matters"
        } else {
            "when you put it on, or when it first matters"
        };
        lines.push(match (feeling, self.unknown_affix_count()) {
            (ItemFeeling::Average, _) => "It feels average: there is no magic in it.".to_owned(),
            (_, 0) => format!("Its magic feels {}, and you know all of it.", feeling.word()),
            (_, count) => format!(
                "Its magic feels {}, with {} unknown. Each shows {how}.",
                feeling.word(),
                grammar::counted(count as i64, "property")
            ),
        });
        if self.is_tried() && self.item.affixes.iter().any(|affix| affix.has_hidden_trigger(rules))
        {
            lines.push("Something in it stirs, and will show by your next kill.".into());
        }
        lines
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
