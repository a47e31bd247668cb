//! Descriptions derived from content, as plain text, so that they cannot drift from the rules.

mod affix;
mod blueprint;
mod branch;
mod character;
mod condition;
mod effect;
mod god;
mod item;
mod meter;
mod monster;
mod property;
mod spell;
mod terrain;
mod usage;

pub use affix::{affix, affix_on, artifact, theme};
pub use blueprint::{blueprint, material, rebuilding, workplace};
pub use branch::branch;
pub use character::{background, skill, species};
pub use condition::{condition, tier};
pub use effect::{ability, cloud, effects, status, usage};
pub use god::{boon, god, wrath};
pub use item::item;
pub use meter::meter;
pub use monster::monster;
pub use property::property;
pub use spell::spell;
pub use terrain::terrain;

use crate::grammar::{capitalised, list};
use crate::{Entry, Formula, Frequency, Holds, Id, Rules, UnknownId, Vars};

/// One page of the encyclopedia.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Article {
    pub kind: &'static str,
    pub id: String,
    pub title: String,
    /// Unwrapped paragraphs. An empty one is a gap.
    pub lines: Vec<String>,
}

impl Article {
    fn new<T: Entry>(rules: &Rules, id: Id<T>, description: &str) -> Self
    where
        Rules: Holds<T>,
    {
        let title = capitalised(rules[id].name());
        let mut article =
            Self { kind: T::KIND, id: rules.key(id).to_owned(), title, lines: Vec::new() };
        article.section([description.to_owned()]);
        article
    }

    /// Adds those of `lines` that say something, after a gap.
    fn section(&mut self, lines: impl IntoIterator<Item = String>) {
        let mut lines = lines.into_iter().filter(|line| !line.is_empty()).peekable();
        if lines.peek().is_some() && !self.lines.is_empty() {
            self.lines.push(String::new());
        }
        self.lines.extend(lines);
    }
}

/// Every article, by kind and then by id.
pub fn all(rules: &Rules) -> Vec<Article> {
    select(rules, &mut |_| true)
}

/// The articles with this id, name or other name, in any letter case.
pub fn lookup(rules: &Rules, name: &str) -> Result<Vec<Article>, UnknownId> {
    let plain = |name: &str| name.trim().to_lowercase().replace(' ', "-");
    let wanted = plain(name);
    let mut known = Vec::new();
    let found = select(rules, &mut |name| {
        known.push(plain(name));
        known.last() == Some(&wanted)
    });
    if found.is_empty() { Err(UnknownId::new("name", name, &known)) } else { Ok(found) }
}

/// The articles of entries that go by a name that is `wanted`.
fn select(rules: &Rules, wanted: &mut dyn FnMut(&str) -> bool) -> Vec<Article> {
    fn of_kind<T: Entry>(
        rules: &Rules,
        wanted: &mut dyn FnMut(&str) -> bool,
        aka: fn(&T) -> &[String],
        write: fn(&Rules, Id<T>) -> Article,
    ) -> Vec<Article>
    where
        Rules: Holds<T>,
    {
        let chosen = rules.table().iter().filter(|&(id, entry)| {
            wanted(rules.key(id)) || wanted(entry.name()) || aka(entry).iter().any(|n| wanted(n))
        });
        chosen.map(|(id, _)| write(rules, id)).collect()
    }

    let mut gods = of_kind(rules, wanted, |entry| &entry.aka, god);
    if gods.is_empty() {
        // A god also goes by its name and title together.
        gods.extend(
            rules.gods.ids().map(|id| god(rules, id)).filter(|article| wanted(&article.title)),
        );
    }
    let kinds = [
        of_kind(rules, wanted, |entry| &entry.aka, species),
        of_kind(rules, wanted, |entry| &entry.aka, background),
        gods,
        of_kind(rules, wanted, |entry| &entry.aka, blueprint),
        of_kind(rules, wanted, |_| &[], skill),
        of_kind(rules, wanted, |entry| &entry.aka, monster),
        of_kind(rules, wanted, |entry| &entry.aka, item),
        of_kind(rules, wanted, |entry| &entry.aka, affix),
        of_kind(rules, wanted, |entry| &entry.aka, theme),
        of_kind(rules, wanted, |entry| &entry.aka, artifact),
        of_kind(rules, wanted, |entry| &entry.aka, spell),
        of_kind(rules, wanted, |_| &[], ability),
        of_kind(rules, wanted, |_| &[], status),
        of_kind(rules, wanted, |_| &[], meter),
        of_kind(rules, wanted, |_| &[], cloud),
        of_kind(rules, wanted, |_| &[], terrain),
        of_kind(rules, wanted, |_| &[], branch),
    ];
    kinds.into_iter().flatten().collect()
}

/// Puts content into words, given what is known of the numbers in its formulas.
#[derive(Clone, Copy)]
struct Teller<'a> {
    rules: &'a Rules,
    vars: Vars,
    /// What `power` means here, for when it is not known.
    power: &'static str,
    /// Within an ability that an effect uses. Abilities can use each other in a ring.
    nested: bool,
}

impl<'a> Teller<'a> {
    fn knowing(rules: &'a Rules, vars: &Vars) -> Self {
        Self { rules, vars: *vars, power: "power", nested: false }
    }

    fn in_general(rules: &'a Rules, power: &'static str) -> Self {
        Self { power, ..Self::knowing(rules, &Vars::default()) }
    }

    fn amount(self, formula: &Formula) -> String {
        formula.in_words(&self.vars, self.power)
    }

    fn counted(self, formula: &Formula, noun: &str) -> String {
        match self.amount(formula).as_str() {
            "1" => format!("1 {noun}"),
            amount => format!("{amount} {}", crate::grammar::plural(noun)),
        }
    }
}

fn names<T: Entry>(rules: &Rules, ids: &[Id<T>], conjunction: &str) -> String
where
    Rules: Holds<T>,
{
    list(ids.iter().map(|&id| rules[id].name().to_owned()), conjunction)
}

/// `Label: text.`, or nothing if there is no text.
fn labelled(label: &str, text: String) -> String {
    if text.is_empty() { text } else { format!("{label}: {text}.") }
}

/// `text` if `condition` holds, and else nothing.
fn when(condition: bool, text: impl Into<String>) -> String {
    if condition { text.into() } else { String::new() }
}

fn whereabouts(found: Option<Frequency>) -> String {
    let Some(Frequency { depths: (first, last), peak, weight: 1.. }) = found else {
        return String::new();
    };
    let peak = peak.map(|peak| format!(", most often near {peak}")).unwrap_or_default();
    format!("Found at depths {first} to {last}{peak}.")
}
