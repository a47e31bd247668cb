//! The sets of characters that games can be played with.

use tickdelve_rules::Rules;
use tickdelve_sim::Build;

/// Every species, with each background that it recommends.
pub fn recommended(rules: &Rules) -> Vec<Build> {
    let starts = rules.species.iter().flat_map(|(id, species)| {
        species.recommended.iter().map(move |&background| Build::new(id, background))
    });
    starts.collect()
}

/// Every species, with each background that is open to it.
pub fn all_starts(rules: &Rules) -> Vec<Build> {
    let (species, backgrounds): (Vec<_>, Vec<_>) =
        (rules.species.ids().collect(), rules.backgrounds.ids().collect());
    // By diagonals, so that even a few games have many species and many backgrounds.
    let pairs = (0..species.len()).flat_map(|shift| {
        let turns = species.iter().cycle().skip(shift);
        turns.zip(&backgrounds).map(|(&species, &background)| Build::new(species, background))
    });
    pairs.filter(|start| rules.allows(start.species, start.background)).collect()
}

/// Each start, with each god that would have it.
pub fn with_every_god(rules: &Rules, starts: &[Build]) -> Vec<Build> {
    let faithful = starts.iter().flat_map(|start| {
        let willing = rules.gods.ids().filter(|&god| rules.objection(god, start.species).is_none());
        willing.map(|god| Build { god: Some(god), ..start.clone() })
    });
    faithful.collect()
}
