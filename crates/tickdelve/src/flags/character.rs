//! The flags that describe a character.

use anyhow::Result;
use clap::Args;
use tickdelve_rules::schema::Meter;
use tickdelve_rules::{Id, Rules, UnknownId};
use tickdelve_sim::Build;
use tickdelve_worldgen::Item;

const MOST_REPEATS: usize = 1000;

/// The names by which clap knows them, for flags that rule them out.
pub(crate) const CHARACTER_FLAGS: [&str; 10] = [
    "species",
    "background",
    "god",
    "piety",
    "random_artifacts",
    "level",
    "skills",
    "wield",
    "wear",
    "meters",
];

/// What a player chooses for a real game.
#[derive(Args, Clone)]
pub(crate) struct OriginFlags {
    /// The character's species (see `list species`)
    #[arg(long, value_name = "ID")]
    species: Option<String>,
    /// The character's background (see `list backgrounds`)
    #[arg(long, value_name = "ID")]
    background: Option<String>,
    /// Start as a worshipper of this god (see `list gods`)
    #[arg(long, value_name = "ID")]
    god: Option<String>,
    /// Reroll some of the magic of the artifacts that are not famous
    #[arg(long)]
    random_artifacts: bool,
}

impl OriginFlags {
    pub(crate) fn is_given(&self) -> bool {
        self.species.is_some()
            || self.background.is_some()
            || self.god.is_some()
            || self.random_artifacts
    }

    pub(crate) fn build(&self, rules: &Rules) -> Result<Build> {
        let mut build = Build::standard(rules);
        build.options.random_artifacts = self.random_artifacts;
        if let Some(species) = &self.species {
            build.species = rules.find(species)?;
        }
        if let Some(background) = &self.background {
            build.background = rules.find(background)?;
        }
        build.god = self.god.as_deref().map(|god| rules.find(god)).transpose()?;
        Ok(build)
    }
}

/// Any character at all, for experiments.
#[derive(Args, Clone)]
pub(crate) struct CharacterFlags {
    #[command(flatten)]
    origin: OriginFlags,
    /// Start at this level, which trains no skills
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// Start with this much piety
    #[arg(long, value_name = "N")]
    piety: Option<u32>,
    /// Start with a skill at this level (repeatable)
    #[arg(long = "skill", value_name = "ID=N", value_parser = skill_level)]
    skills: Vec<(String, u32)>,
    /// Start with this item in hand: a base and its affixes, as in `dagger+sharp+enchanted=3`
    #[arg(long, value_name = "ITEM")]
    wield: Option<String>,
    /// Start with this item on (repeatable)
    #[arg(long, value_name = "ITEM")]
    wear: Vec<String>,
    /// Start with a meter in this tier (repeatable)
    #[arg(long = "meter", value_name = "ID=TIER", value_parser = assignment)]
    meters: Vec<(String, String)>,
}

impl CharacterFlags {
    pub(crate) fn is_given(&self) -> bool {
        self.origin.is_given()
            || self.level.is_some()
            || self.piety.is_some()
            || self.wield.is_some()
            || !(self.skills.is_empty() && self.wear.is_empty() && self.meters.is_empty())
    }

    /// Ids are checked here. What the character cannot be is refused when it joins a world.
    pub(crate) fn build(&self, rules: &Rules) -> Result<Build> {
        anyhow::ensure!(
            self.skills.len().max(self.wear.len()).max(self.meters.len()) <= MOST_REPEATS,
            "--skill, --wear and --meter can each be given at most {MOST_REPEATS} times"
        );
        let narrow = |number: u32| u8::try_from(number).unwrap_or(u8::MAX);
        let mut build = self.origin.build(rules)?;
        build.level = self.level.map_or(build.level, narrow);
        build.piety = self.piety.map(narrow);
        for (skill, level) in &self.skills {
            build.skills.push((rules.find(skill)?, narrow(*level)));
        }
        let wielded = self.wield.iter().map(|item| (item, true));
        for (item, in_hand) in wielded.chain(self.wear.iter().map(|item| (item, false))) {
            build.gear.push(gear(rules, item, in_hand)?);
        }
        for (meter, tier) in &self.meters {
            let meter = rules.find(meter)?;
            build.tiers.push((meter, tier_index(rules, meter, tier)?));
        }
        Ok(build)
    }
}

fn gear(rules: &Rules, spec: &str, in_hand: bool) -> Result<Item> {
    let item = Item::from_spec(rules, spec)?;
    let kind = item.kind;
    let is_worn = rules[kind].slot.is_some_and(|slot| !rules[slot].wields);
    let (right, wrong) = if is_worn { ("wear", "wield") } else { ("wield", "wear") };
    anyhow::ensure!(is_worn != in_hand, "`{}` goes with --{right}, not --{wrong}", rules.key(kind));
    Ok(item)
}

fn tier_index(rules: &Rules, meter: Id<Meter>, id: &str) -> Result<usize, UnknownId> {
    let tiers: Vec<&str> = rules[meter].tiers.iter().map(|tier| tier.id.as_str()).collect();
    let found = tiers.iter().position(|tier| tier.eq_ignore_ascii_case(id));
    found.ok_or_else(|| UnknownId::new("tier", id, &tiers))
}

fn assignment(text: &str) -> Result<(String, String), String> {
    let (id, value) = text.split_once('=').ok_or("there is no `=` in it")?;
    Ok((id.trim().to_owned(), value.trim().to_owned()))
}

fn skill_level(text: &str) -> Result<(String, u32), String> {
    let (id, level) = assignment(text)?;
    Ok((id, level.parse().map_err(|_| "the level must be a whole number")?))
}
