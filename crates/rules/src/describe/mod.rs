//! Descriptions derived from content, as plain text, so that they cannot drift from the rules.
//!
//! Given a [`Viewer`], a description has that character's numbers. Without one it has examples.

mod affix;
mod blueprint;
mod branch;
mod character;
mod condition;
mod effect;
mod ego;
mod god;
mod item;
mod meter;
mod monster;
mod numbers;
mod property;
mod spell;
mod talent;
mod terrain;
mod usage;

pub use affix::{affix, affix_on_item, artifact, theme};
pub use blueprint::{blueprint, blueprint_effects, blueprint_location, item_requirement};
pub use branch::branch;
pub use character::{background, skill, species};
pub use condition::{active_status, tier};
pub(crate) use effect::{TARGET, effects, unless_resisted};
pub use effect::{ability, cloud, status, usage};
pub use ego::{ego, ego_mood};
pub use god::{boon, god, wrath};
pub use item::item;
pub use meter::meter;
pub use monster::{monster, monster_instance};
pub use numbers::Viewer;
use numbers::{Draft, Health, Number};
pub use property::property;
pub use spell::spell;
pub use talent::talent;
pub use terrain::terrain;

use crate::grammar::{capitalised, list, third_person};
use crate::schema::{
    Affix, AffixTheme, Artifact, Background, Blueprint, God, ItemKind, MonsterKind, Species, Spell,
    Terrain, TriggerEvent,
};
use crate::search::{Query, item_keywords};
use crate::{ContentKind, Frequency, HasTable, Id, Prop, Rules, UnknownId};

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
    fn new<T: ContentKind>(rules: &Rules, id: Id<T>, description: &str) -> Self
    where
        Rules: HasTable<T>,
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
    let found = select(rules, &mut |label| {
        label.names.iter().any(|name| {
            known.push(plain(name));
            known.last() == Some(&wanted)
        })
    });
    if found.is_empty() { Err(UnknownId::new("name", name, &known)) } else { Ok(found) }
}

/// The articles that a search finds. Those with exactly that name come first.
pub fn search(rules: &Rules, typed: &str) -> Vec<Article> {
    let query = Query::new(rules, typed);
    let mut articles = lookup(rules, typed).unwrap_or_default();
    let mut others =
        select(rules, &mut |label| query.finds(&label.names[1..].join(" "), &label.keywords));
    others.retain(|other| !articles.contains(other));
    articles.extend(others);
    articles
}

/// What an entry can be asked for by.
struct Label<'a> {
    /// Its id, its name and any other names.
    names: Vec<String>,
    keywords: Vec<&'a str>,
}

fn select(rules: &Rules, wanted: &mut dyn FnMut(&Label<'_>) -> bool) -> Vec<Article> {
    fn of_kind<'a, T: ContentKind + 'a>(
        rules: &'a Rules,
        wanted: &mut dyn FnMut(&Label<'_>) -> bool,
        words: impl Fn(Id<T>, &'a T) -> (Vec<String>, Vec<&'a str>),
        write: impl Fn(&Rules, Id<T>, Option<&Viewer>) -> Article,
    ) -> Vec<Article>
    where
        Rules: HasTable<T>,
    {
        let chosen = rules.table().iter().filter(|&(id, entry)| {
            let (aka, mut keywords) = words(id, entry);
            keywords.push(T::KIND);
            let names = [rules.key(id).to_owned(), entry.name().to_owned()].into_iter().chain(aka);
            wanted(&Label { names: names.collect(), keywords })
        });
        chosen.map(|(id, _)| write(rules, id, None)).collect()
    }

    let aka = |aka: &[String]| (aka.to_vec(), Vec::new());
    let kinds = [
        of_kind(rules, wanted, |_, entry: &Species| aka(&entry.aka), species),
        of_kind(
            rules,
            wanted,
            |_, entry: &Background| aka(&entry.aka),
            |rules, id, _| background(rules, id),
        ),
        // A god also goes by its name and title together.
        of_kind(
            rules,
            wanted,
            |_, entry: &God| {
                aka(&[&entry.aka[..], &[format!("{} {}", entry.name, entry.title)]].concat())
            },
            god,
        ),
        of_kind(rules, wanted, |_, entry: &Blueprint| aka(&entry.aka), blueprint),
        of_kind(rules, wanted, |_, _| aka(&[]), skill),
        of_kind(rules, wanted, |_, _| aka(&[]), talent),
        of_kind(
            rules,
            wanted,
            |id, entry: &MonsterKind| (entry.aka.clone(), monster::keywords(rules, id)),
            monster,
        ),
        of_kind(
            rules,
            wanted,
            |id, entry: &ItemKind| (entry.aka.clone(), item_keywords(rules, id)),
            item,
        ),
        of_kind(rules, wanted, |_, entry: &Affix| aka(&entry.aka), |rules, id, _| affix(rules, id)),
        of_kind(
            rules,
            wanted,
            |_, entry: &AffixTheme| aka(&entry.aka),
            |rules, id, _| theme(rules, id),
        ),
        of_kind(
            rules,
            wanted,
            |_, entry: &Artifact| (entry.aka.clone(), item_keywords(rules, entry.base)),
            |rules, id, _| artifact(rules, id),
        ),
        of_kind(
            rules,
            wanted,
            |_, entry: &Spell| {
                (entry.aka.clone(), entry.schools.iter().map(|&id| &rules[id].name[..]).collect())
            },
            spell,
        ),
        of_kind(rules, wanted, |_, _| aka(&[]), ability),
        of_kind(rules, wanted, |id, _| (Vec::new(), vec![rules.key(id)]), status),
        of_kind(rules, wanted, |_, _| aka(&[]), meter),
        of_kind(rules, wanted, |_, _| aka(&[]), cloud),
        of_kind(
            rules,
            wanted,
            |_, entry: &Terrain| (Vec::new(), entry.keywords.iter().map(String::as_str).collect()),
            terrain,
        ),
        of_kind(rules, wanted, |_, _| aka(&[]), |rules, id, _| branch(rules, id)),
    ];
    kinds.into_iter().flatten().collect()
}

/// Puts content into words.
#[derive(Clone, Copy)]
pub(crate) struct Describer<'a> {
    pub(crate) rules: &'a Rules,
    draft: &'a Draft<'a>,
    level: Number,
    power: Number,
    depth: Number,
    /// Whoever uses the thing described, as the object of a verb.
    pub(crate) user: &'static str,
    /// The health of the user, of the user's foe, and of whoever the effects in hand land on.
    own_health: Option<Health>,
    foes_health: Option<Health>,
    health: Option<Health>,
    /// Whoever the effects in hand land on, as in "`its` health".
    whose: &'static str,
    /// What sets off the trigger in hand, which decides what `damage` means.
    trigger_event: Option<TriggerEvent>,
    /// Within an ability that an effect uses. Abilities can use each other in a ring.
    pub(crate) nested: bool,
}

/// `flies or swims`, as it follows "it" or "who".
fn has_any(rules: &Rules, props: &[Prop]) -> String {
    list(props.iter().map(|&prop| third_person(&rules[prop].phrase())), "or")
}

/// `Start text.`, or nothing if there is no text.
fn sentence(start: &str, text: String) -> String {
    if text.is_empty() { text } else { format!("{start} {text}.") }
}

/// Those of `sentences` that say something, as one paragraph.
fn paragraph(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" ")
}

pub(crate) fn names<T: ContentKind>(rules: &Rules, ids: &[Id<T>], conjunction: &str) -> String
where
    Rules: HasTable<T>,
{
    list(ids.iter().map(|&id| rules[id].name().to_owned()), conjunction)
}

/// `Label: text.`, or nothing if there is no text.
fn labelled(label: &str, text: String) -> String {
    if text.is_empty() { text } else { format!("{label}: {text}.") }
}

/// `text` if `condition` holds, and else nothing.
pub(crate) fn when(condition: bool, text: impl Into<String>) -> String {
    if condition { text.into() } else { String::new() }
}

fn whereabouts(found: Option<Frequency>) -> String {
    let Some(Frequency { depths: (first, last), peak, weight: 1.. }) = found else {
        return String::new();
    };
    let peak = peak.map(|peak| format!(", most often near {peak}")).unwrap_or_default();
    format!("Found at depths {first} to {last}{peak}.")
}
