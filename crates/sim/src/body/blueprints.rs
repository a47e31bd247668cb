//! Knowing a blueprint, gathering its materials and applying it.

use tickdelve_rules::schema::Blueprint;
use tickdelve_rules::{Id, describe, grammar};
use tickdelve_worldgen::Item;

use crate::action::Act;
use crate::effects::Cause;
use crate::stage::Stage;
use crate::{Event, Feat, KnownItem, Refusal, Risk, View};

/// How near a character is to applying one blueprint.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// For each of its materials, how many are at hand.
    pub have: Vec<u8>,
    /// The letters of what would be used up, once for each item.
    pub letters: Vec<char>,
    /// In words, each thing that is still lacking, the place among them.
    pub missing: Vec<String>,
    /// The places in the ledger of what would be struck from it.
    entries: Vec<usize>,
}

impl<'a> View<'a> {
    /// Those that have been read and are in the pack, or that came by themselves, and are not yet applied.
    pub fn blueprints(self) -> Vec<Id<Blueprint>> {
        let written = self.pack().filter_map(|held| held.item.entry()?.blueprint);
        let dawned = self.plan.blueprints().iter().filter(|&&(id, level)| {
            level.is_some_and(|level| level <= self.level()) && self.me.has(self.rules[id].needs)
        });
        let mut known: Vec<_> = written
            .chain(dawned.map(|held| held.0))
            .filter(|&id| self.character.built.get(id).is_none())
            .collect();
        known.sort_by_key(|&id| self.rules.key(id));
        known.dedup();
        known
    }

    pub fn built(self) -> impl Iterator<Item = Id<Blueprint>> {
        self.character.built.iter().map(|(id, _)| id)
    }

    /// Whether what is known of an item makes it one of a blueprint's materials.
    pub fn is_material(self, item: &KnownItem<'_>, id: Id<Blueprint>) -> bool {
        item.kind.is_some()
            && self.rules[id]
                .materials
                .iter()
                .any(|material| item.item.meets_requirement(self.rules, material))
    }

    /// What has been absorbed goes first, then what is not in use, and then the weakest.
    pub fn progress(self, id: Id<Blueprint>) -> Progress {
        let (rules, blueprint, mut progress) = (self.rules, &self.rules[id], Progress::default());
        let mut pack: Vec<_> = self
            .pack()
            .filter(|held| held.item.kind.is_some() && self.unless_bound(held.letter).is_ok())
            .collect();
        pack.sort_by_key(|held| (held.slot.is_some(), held.item.item.as_known().power(rules)));
        for material in &blueprint.materials {
            let mut have = 0;
            while have < material.count {
                let entered = |&(number, item): &(usize, &Item)| {
                    !progress.entries.contains(&number) && item.meets_requirement(rules, material)
                };
                let taken = |letter: char| {
                    progress.letters.iter().filter(|&&other| other == letter).count()
                };
                if let Some((number, _)) = self.character.ledger.iter().enumerate().find(entered) {
                    progress.entries.push(number);
                } else if let Some(held) = pack.iter().find(|held| {
                    taken(held.letter) < held.item.count.into()
                        && held.item.item.meets_requirement(rules, material)
                }) {
                    progress.letters.push(held.letter);
                } else {
                    progress.missing.push(describe::item_requirement(
                        rules,
                        material,
                        material.count - have,
                    ));
                    break;
                }
                have += 1;
            }
            progress.have.push(have);
        }
        let owed = u32::from(blueprint.gold).saturating_sub(self.gold());
        progress.missing.extend((owed > 0).then(|| format!("{owed} gold")));
        let among = |pos, terrains: &[Id<_>]| {
            self.terrain_at(pos).is_some_and(|terrain| terrains.contains(&terrain))
        };
        let placed = (blueprint.within.is_empty() || among(self.pos(), &blueprint.within))
            && (blueprint.beside.is_empty()
                || self.pos().neighbours().any(|pos| among(pos, &blueprint.beside)));
        progress.missing.extend(
            (!placed)
                .then(|| format!("a place {}", describe::blueprint_location(rules, blueprint))),
        );
        progress
    }

    pub(crate) fn apply_blueprint(self, key: &str, force: bool) -> Result<Act, Refusal> {
        let id = self.rules.find::<Blueprint>(key)?;
        if !self.me.has(self.rules[id].needs) {
            return Err(Refusal::NotForThisBody);
        }
        if !self.blueprints().contains(&id) {
            return Err(Refusal::NoBlueprint);
        }
        let progress = self.progress(id);
        if !progress.missing.is_empty() {
            return Err(Refusal::Lacks(grammar::list(progress.missing, "and")));
        }
        if force {
            return Ok(Act::Apply(id));
        }
        let items =
            progress.letters.iter().filter_map(|&letter| Some(self.held(letter)?.item.title()));
        let gold =
            Some(self.rules[id].gold).filter(|&gold| gold > 0).map(|gold| format!("{gold} gold"));
        let spent =
            grammar::list(["the blueprint".to_owned()].into_iter().chain(items).chain(gold), "and");
        Err(Refusal::Confirm(Risk::Apply(spent)))
    }
}

impl Stage<'_> {
    pub(crate) fn apply_blueprint(&mut self, index: usize, id: Id<Blueprint>) {
        let (rules, depth, blueprint) = (self.rules, self.depth(), &self.rules[id]);
        let Progress { letters, mut entries, .. } = self.view(index).progress(id);
        let character = self.character_mut(index);
        entries.sort_unstable();
        let mut spent: Vec<Item> =
            entries.into_iter().rev().map(|number| character.ledger.remove(number)).collect();
        spent.extend(letters.into_iter().filter_map(|letter| character.pack.take(letter, 1)));
        let kept = |item: &Item| {
            blueprint
                .materials
                .iter()
                .filter(|material| item.meets_requirement(rules, material))
                .find_map(|material| item.kept_affix(rules, material))
        };
        *character.built.entry(id) = spent.iter().filter_map(kept).collect();
        let written = character
            .pack
            .iter()
            .find(|carried| rules[carried.item.kind].blueprint == Some(id))
            .map(|carried| carried.letter);
        written.and_then(|letter| character.pack.take(letter, 1));
        character.gold -= u32::from(blueprint.gold);
        character.note(depth, Feat::Built(id));
        character.events.push(Event::Built { blueprint: id });
        self.refresh(index);
        self.apply(&blueprint.effects, &Cause { announced: true, ..self.cause(index) }, index);
    }
}
