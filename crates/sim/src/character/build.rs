//! The recipe for a new character.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{Background, ItemKind, Meter, Skill, Species};
use tickdelve_rules::{Id, IdMap, Rng, Rules, grammar, prop};
use tickdelve_worldgen::{Item, Options};

use super::{Character, Gauge, Knowledge, Pack, skills};
use crate::Side;
use crate::actor::{Actor, Body};

/// Everything after the options is for experiments.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Build {
    pub species: Id<Species>,
    pub background: Id<Background>,
    /// Those of the dungeon, when it is made for this one character.
    #[serde(default)]
    pub options: Options,
    pub level: u8,
    pub skills: Vec<(Id<Skill>, u8)>,
    /// Worn or wielded, in place of whatever is in the way.
    pub gear: Vec<Item>,
    /// Each meter, and the index of the tier that it starts in.
    pub tiers: Vec<(Id<Meter>, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    #[error("{species} cannot be {background}")]
    Background { species: String, background: String },
    #[error("{what} must be from {least} to {most}")]
    Range { what: String, least: u8, most: u8 },
    #[error("{species} cannot {what}")]
    Body { species: String, what: String },
}

impl Build {
    pub fn new(species: Id<Species>, background: Id<Background>) -> Self {
        Self {
            species,
            background,
            options: Options::default(),
            level: 1,
            skills: Vec::new(),
            gear: Vec::new(),
            tiers: Vec::new(),
        }
    }

    /// The character that commands default to.
    pub fn standard(rules: &Rules) -> Self {
        Self::new(rules.tuning.start.species, rules.tuning.start.background)
    }

    pub(crate) fn actor(&self, rules: &Rules, rng: &mut Rng) -> Result<Actor, BuildError> {
        let (species, background) = (&rules[self.species], &rules[self.background]);
        let who = || grammar::indefinite(&species.name);
        let cannot = |what: String| BuildError::Body { species: who(), what };
        let limits = &rules.tuning.character;
        if !species.allows(self.background) {
            return Err(BuildError::Background {
                species: who(),
                background: grammar::indefinite(&background.name),
            });
        }
        if !(1..=limits.max_level).contains(&self.level) {
            return Err(BuildError::Range {
                what: "the level".to_owned(),
                least: 1,
                most: limits.max_level,
            });
        }

        let mut character = self.blank(rules);
        while character.level < self.level {
            character.gain_level(rules, rng);
        }
        for (skill, &level) in
            background.skills.iter().filter(|(skill, _)| species.aptitude(*skill).is_some())
        {
            character.skills.entry(skill).on = true;
            character.practise(rules, skill, skills::points_for(rules, 0, level));
        }
        for &(skill, level) in &self.skills {
            let name = &rules[skill].name;
            if level > limits.max_skill {
                return Err(BuildError::Range {
                    what: name.clone(),
                    least: 0,
                    most: limits.max_skill,
                });
            }
            let points = character
                .skill_cost(rules, skill, level)
                .ok_or_else(|| cannot(format!("train {name}")))?;
            let training = character.skills.entry(skill);
            (training.level, training.points) = (level, points);
        }
        for &(meter, tier) in &self.tiers {
            let tiers = &rules[meter].tiers;
            let gauge = character.meters.get_mut(meter).zip(tiers.get(tier));
            let (gauge, own) =
                gauge.ok_or_else(|| cannot(format!("have {}", rules[meter].name)))?;
            let top = tiers.get(tier + 1).map_or(rules[meter].max, |next| next.from - 1);
            gauge.points = own.from.midpoint(top.max(own.from)).into();
        }

        for kit in background.kit.iter().chain(&species.kit) {
            let mut item = Item::plain(rules, kit.item, kit.count.max(1));
            if rules[kit.item].slot.is_some() {
                item.enchant(rules, kit.plus.into(), u8::MAX);
            }
            character.start_with(rules, item, false);
        }
        for item in &self.gear {
            if !character.start_with(rules, item.clone(), true) {
                return Err(cannot(format!(
                    "equip {}",
                    grammar::indefinite(&rules[item.kind].name)
                )));
            }
        }
        let mut actor = Actor::new(rules, Body::Player(Box::new(character)), Side::Players);
        let mana = actor.get(prop::MAX_MP);
        actor.character_mut().into_iter().for_each(|character| character.mana.points = mana);
        Ok(actor)
    }

    fn blank(&self, rules: &Rules) -> Character {
        let gauge =
            |&meter: &Id<Meter>| (meter, Gauge { points: rules[meter].start.into(), carry: 0 });
        Character {
            species: self.species,
            background: self.background,
            level: 1,
            experience: 0,
            gained: IdMap::default(),
            skills: IdMap::default(),
            unspent: 0,
            spells: rules[self.background].spells.clone(),
            mana: Gauge::default(),
            meters: rules[self.species].meters.iter().map(gauge).collect(),
            pack: Pack::default(),
            gold: 0,
            knowledge: Knowledge::default(),
            activity: None,
            pace: Default::default(),
            tally: Default::default(),
            timeline: Vec::new(),
            outcome: None,
            events: Vec::new(),
        }
    }
}

impl Character {
    /// Adds an item, and equips it if there is a place or if told to make one. True if equipped.
    fn start_with(&mut self, rules: &Rules, item: Item, insist: bool) -> bool {
        let kind: Id<ItemKind> = item.kind;
        let species = &rules[self.species];
        let slot = Pack::slot_for(rules, species, &self.granted(rules), kind);
        if rules[rules[kind].class].money {
            self.gold += u32::from(item.count);
            return false;
        }
        if slot.is_none() && rules[kind].slot.is_some() {
            return false;
        }
        self.knowledge.identified.insert(kind);
        let (Ok(letter), Some(slot)) =
            (self.pack.add(Item { tried: rules[kind].slot.is_some(), ..item }, rules), slot)
        else {
            return false;
        };
        if !insist && rules[kind].slot.is_none() {
            return false;
        }
        while let Some(other) = self.pack.in_the_way(rules, species, kind, slot) {
            if !insist {
                return false;
            }
            if other == letter {
                break;
            }
            self.pack.take(other, u16::MAX);
        }
        self.pack.set_slot(letter, Some(slot));
        true
    }
}
