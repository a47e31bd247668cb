//! `list`: the ids and names of one kind of content.

use anyhow::Result;
use clap::Args;
use serde_json::json;
use tickdelve_rules::{ContentKind, HasTable, Rules, UnknownId, schema};

use crate::flags::GlobalFlags;
use crate::output;

type Lister = fn(&Rules) -> Vec<[&str; 2]>;

/// Each kind's word on the command line, its word in packs, and how to list it.
const KINDS: [(&str, &str, Lister); 35] = [
    ("lessons", "lesson", |rules| scenarios(rules, schema::ScenarioMode::Lesson)),
    ("puzzles", "puzzle", |rules| scenarios(rules, schema::ScenarioMode::Puzzle)),
    ("sprints", "sprint", |rules| scenarios(rules, schema::ScenarioMode::Sprint)),
    kind::<schema::Challenge>("challenges"),
    kind::<schema::Achievement>("achievements"),
    kind::<schema::Species>("species"),
    kind::<schema::Background>("backgrounds"),
    kind::<schema::God>("gods"),
    kind::<schema::MonsterKind>("monsters"),
    kind::<schema::Spell>("spells"),
    kind::<schema::Talent>("talents"),
    kind::<schema::ItemKind>("items"),
    kind::<schema::Affix>("affixes"),
    kind::<schema::AffixTheme>("themes"),
    kind::<schema::Artifact>("artifacts"),
    kind::<schema::Blueprint>("blueprints"),
    kind::<schema::Vault>("vaults"),
    kind::<schema::AffixGroup>("groups"),
    kind::<schema::Tag>("tags"),
    kind::<schema::AffixTitle>("titles"),
    kind::<schema::Ability>("abilities"),
    kind::<schema::Branch>("branches"),
    kind::<schema::ItemClass>("classes"),
    kind::<schema::Cloud>("clouds"),
    kind::<schema::NamedEffect>("effects"),
    kind::<schema::Harm>("harms"),
    kind::<schema::Layout>("layouts"),
    kind::<schema::Meter>("meters"),
    kind::<tickdelve_rules::Property>("properties"),
    kind::<schema::Shop>("shops"),
    kind::<schema::Skill>("skills"),
    kind::<schema::Slot>("slots"),
    kind::<schema::Status>("statuses"),
    kind::<schema::Terrain>("terrains"),
    kind::<schema::Zone>("zones"),
];

fn scenarios(rules: &Rules, mode: schema::ScenarioMode) -> Vec<[&str; 2]> {
    rules.scenarios_of(mode).into_iter().map(|id| [rules.key(id), &rules[id].name]).collect()
}

const fn kind<T: ContentKind>(plural: &'static str) -> (&'static str, &'static str, Lister)
where
    Rules: HasTable<T>,
{
    (plural, T::KIND, |rules| {
        rules.table().iter().map(|(id, entry)| [rules.key(id), entry.name()]).collect()
    })
}

#[derive(Args)]
pub(crate) struct Flags {
    #[arg(help = format!("One of: {}", KINDS.map(|kind| kind.0).join(", ")))]
    kind: String,
}

pub(crate) fn run(flags: &Flags, global: &GlobalFlags) -> Result<()> {
    let wanted = flags.kind.to_lowercase();
    let found = KINDS.iter().find(|(plural, singular, _)| [*plural, *singular].contains(&&*wanted));
    let (_, _, list) =
        found.ok_or_else(|| UnknownId::new("kind", &flags.kind, &KINDS.map(|kind| kind.0)))?;
    let rules = global.rules()?;
    let entries = list(&rules).into_iter();
    if global.json {
        let entries = entries.map(|[id, name]| json!({ "id": id, "name": name }));
        return output::json(&entries.collect::<Vec<_>>());
    }
    output::table(&entries.map(|entry| entry.map(str::to_owned).into()).collect::<Vec<_>>())
}
