//! Names, from what is known of an item: at most one prefix and one suffix.

use tickdelve_rules::schema::{Affix, NameSide};
use tickdelve_rules::{Id, Rules, grammar};

use super::{Item, ItemAffix};

/// The words that stand for some of an item's known affixes.
#[derive(Clone, Debug, Default)]
pub struct NameParts<'r> {
    pub prefix: Option<&'r str>,
    pub suffix: Option<&'r str>,
    /// How many known affixes neither the words nor the plusses speak for.
    pub unnamed_affixes: usize,
}

impl Item {
    /// A theme comes before a title, and a title before the strongest single affix.
    pub fn name_parts<'r>(&self, rules: &'r Rules) -> NameParts<'r> {
        let mut unnamed: Vec<&ItemAffix> = self
            .notable_affixes(rules)
            .filter(|affix| affix.known && affix.id != rules.tuning.items.enchantment)
            .collect();
        let mut naming = NameParts::default();
        if self.artifact.is_some() {
            return NameParts { unnamed_affixes: unnamed.len(), ..naming };
        }
        let known = |id: Id<Affix>| self.affixes.iter().any(|affix| affix.id == id && affix.known);
        if let Some(theme) = self
            .theme
            .map(|theme| &rules[theme])
            .filter(|theme| theme.core.iter().all(|&id| known(id)))
        {
            naming.suffix = Some(&theme.word);
            unnamed.retain(|affix| !theme.core.contains(&affix.id));
        }
        for (_, title) in rules.titles.iter() {
            let word = if title.side == NameSide::Prefix {
                &mut naming.prefix
            } else {
                &mut naming.suffix
            };
            if word.is_none()
                && unnamed.iter().filter(|affix| title.of.contains(&affix.id)).count()
                    >= title.any.into()
            {
                *word = Some(&title.name);
                unnamed.retain(|affix| !title.of.contains(&affix.id));
            }
        }
        for (word, magical) in [(&mut naming.prefix, false), (&mut naming.suffix, true)] {
            let word_of = |affix: &ItemAffix| {
                rules[affix.id].word.as_deref().or((!magical).then_some(&rules[affix.id].name))
            };
            let rivals = unnamed.iter().filter(|affix| {
                word.is_none()
                    && rules.role(affix.id).is_magical() == magical
                    && word_of(affix).is_some()
            });
            if let Some(&strongest) = rivals.max_by_key(|affix| affix.power(rules, self.kind).abs())
            {
                *word = word_of(strongest);
                unnamed.retain(|affix| affix.id != strongest.id);
            }
        }
        NameParts { unnamed_affixes: unnamed.len(), ..naming }
    }

    /// Without an article or a number: `sharp dagger of flame`, or `dagger Nightjar`.
    pub fn noun(&self, rules: &Rules) -> String {
        let (base, naming) = (&rules[self.kind].name, self.name_parts(rules));
        let noun = naming
            .prefix
            .map_or_else(|| base.clone(), |prefix| grammar::with_adjective(prefix, base));
        match (self.artifact, naming.suffix) {
            (Some(artifact), _) => format!("{noun} {}", rules[artifact].name),
            (None, Some(suffix)) => format!("{noun} {suffix}"),
            (None, None) => noun,
        }
    }

    /// The known plusses, as they follow a name: ` (+1,+2)` to accuracy and damage, ` [+3]` to armour.
    pub fn bonus_suffix(&self, rules: &Rules) -> String {
        let plusses = self.plusses_where(rules, true, |affix| affix.known);
        match (plusses.accuracy, plusses.damage, plusses.armour) {
            (0, 0, 0) => String::new(),
            (0, 0, armour) => format!(" [{armour:+}]"),
            (accuracy, damage, _) => format!(" ({accuracy:+},{damage:+})"),
        }
    }
}
