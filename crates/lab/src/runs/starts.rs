//! The characters that games are played with, and which of them gets each game.

use std::collections::BTreeMap;

use tickdelve_rules::schema::{Background, God, Species};
use tickdelve_rules::{Id, Rules};
use tickdelve_sim::Build;

/// The species take turns, so each gets an equal share of any number of games. Each goes round its
/// own backgrounds and gods.
#[derive(Clone, Debug)]
pub struct Starts(Vec<SpeciesStarts>);

#[derive(Clone, Debug)]
struct SpeciesStarts {
    /// All but the background and the god.
    build: Build,
    /// Never empty.
    backgrounds: Vec<Id<Background>>,
    /// If empty, the build keeps its own.
    gods: Vec<Id<God>>,
}

#[derive(Clone, Copy, Debug)]
pub enum Substitute {
    Species(Id<Species>),
    Background(Id<Background>),
    God(Id<God>),
}

impl Starts {
    pub fn one(build: Build) -> Self {
        Self(vec![SpeciesStarts { backgrounds: vec![build.background], gods: Vec::new(), build }])
    }

    /// Every species, with each background that it recommends.
    pub fn recommended(rules: &Rules) -> Self {
        Self::of_every_species(rules, |species| rules[species].recommended.clone())
    }

    /// Every species, with each background that is open to it.
    pub fn all(rules: &Rules) -> Self {
        Self::of_every_species(rules, |species| {
            rules.backgrounds.ids().filter(|&id| rules.allows(species, id)).collect()
        })
    }

    fn of_every_species(
        rules: &Rules,
        backgrounds_of: impl Fn(Id<Species>) -> Vec<Id<Background>>,
    ) -> Self {
        let starts = rules.species.ids().filter_map(|species| {
            let backgrounds = backgrounds_of(species);
            let build = Build::new(species, *backgrounds.first()?);
            Some(SpeciesStarts { build, backgrounds, gods: Vec::new() })
        });
        Self::spread(starts.collect())
    }

    /// Orders the backgrounds of each species so that even a few games have many different ones.
    fn spread(mut species: Vec<SpeciesStarts>) -> Self {
        let rounds = species.iter().map(|starts| starts.backgrounds.len()).max().unwrap_or(0);
        let mut uses: BTreeMap<Id<Background>, u32> = BTreeMap::new();
        for round in 0..rounds {
            for SpeciesStarts { backgrounds, .. } in &mut species {
                let rarest = (round..backgrounds.len())
                    .min_by_key(|&at| (uses.get(&backgrounds[at]).copied(), backgrounds[at]));
                let Some(rarest) = rarest else { continue };
                backgrounds.swap(round, rarest);
                *uses.entry(backgrounds[round]).or_default() += 1;
            }
        }
        Self(species)
    }

    /// With each god that would have the species. One that no god would have plays without.
    pub fn with_every_god(mut self, rules: &Rules) -> Self {
        for SpeciesStarts { build, gods, .. } in &mut self.0 {
            let is_willing = |god: &Id<God>| rules.god_refusal(*god, build.species).is_none();
            *gods = rules.gods.ids().filter(is_willing).collect();
        }
        self
    }

    /// Those that `other` has too. Both sides then give the same start to the same game.
    pub fn shared_with(&self, rules: &Rules, other: &Self, other_rules: &Rules) -> Self {
        let shared = self.0.iter().filter_map(|entry| {
            let species = rules.key(entry.build.species);
            let twin =
                other.0.iter().find(|twin| other_rules.key(twin.build.species) == species)?;
            let mut starts = entry.clone();
            starts.backgrounds.retain(|&id| {
                twin.backgrounds.iter().any(|&theirs| other_rules.key(theirs) == rules.key(id))
            });
            starts.gods.retain(|&id| {
                twin.gods.iter().any(|&theirs| other_rules.key(theirs) == rules.key(id))
            });
            if starts.backgrounds.is_empty() { None } else { Some(starts) }
        });
        Self::spread(shared.collect())
    }

    /// The same starts, but for one choice.
    pub fn with(mut self, substitute: Substitute) -> Self {
        for SpeciesStarts { build, backgrounds, gods } in &mut self.0 {
            match substitute {
                Substitute::Species(id) => build.species = id,
                Substitute::Background(id) => backgrounds.fill(id),
                Substitute::God(id) => {
                    (build.god, *gods) = (Some(id), Vec::new());
                }
            }
        }
        self
    }

    /// Changes what the starts of each species have in common.
    pub fn try_map<E>(mut self, change: impl Fn(Build) -> Result<Build, E>) -> Result<Self, E> {
        for starts in &mut self.0 {
            let changed = change(starts.build.clone())?;
            if changed.background != starts.build.background {
                starts.backgrounds = vec![changed.background];
            }
            starts.build = changed;
        }
        Ok(self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_gods(&self) -> bool {
        self.0.iter().any(|starts| !starts.gods.is_empty())
    }

    pub fn species(&self) -> impl Iterator<Item = Id<Species>> {
        self.0.iter().map(|starts| starts.build.species)
    }

    /// The fewest games in which every start is played.
    pub fn games_to_play_all(&self) -> u64 {
        let last_games = self.0.iter().enumerate().map(|(turn, entry)| {
            let starts = entry.backgrounds.len() * entry.gods.len().max(1);
            (starts - 1) as u64 * self.0.len() as u64 + turn as u64 + 1
        });
        last_games.max().unwrap_or(0)
    }

    /// Games are numbered from 0.
    pub fn for_game(&self, number: u64) -> Option<Build> {
        let round = number.checked_div(self.0.len() as u64)?;
        let turn = number % self.0.len() as u64;
        let SpeciesStarts { build, backgrounds, gods } = &self.0[turn as usize];
        let mut build = build.clone();
        build.background = backgrounds[(round % backgrounds.len() as u64) as usize];
        if !gods.is_empty() {
            // Both change with every game. When the pairs would repeat, the gods shift by one.
            let mut multiples = (1..).map(|times| times * backgrounds.len());
            let period = multiples.find(|multiple| multiple % gods.len() == 0)? as u64;
            build.god = Some(gods[((turn + round + round / period) % gods.len() as u64) as usize]);
        }
        Some(build)
    }
}
