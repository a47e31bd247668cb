//! The recipe for a new character.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{Background, God, Meter, Scenario, Skill, Species};
use tickdelve_rules::{Energy, Id, IdMap, Rng, Rules, Suitability, grammar, prop};
use tickdelve_worldgen::{DungeonOptions, Item};

use crate::state::actor::edit::Tracked;
use crate::state::actor::{Actor, Body, Side};
use crate::state::character::faith::Faith;
use crate::state::character::knowledge::Knowledge;
use crate::state::character::{Character, Gauge};

/// Everything after the options is for experiments.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Build {
    pub species: Id<Species>,
    pub background: Id<Background>,
    /// In place of any that the background has.
    #[serde(default)]
    pub god: Option<Id<God>>,
    /// Those of the dungeon, when it is made for this one character.
    #[serde(default)]
    pub options: DungeonOptions,
    pub level: u8,
    #[serde(default)]
    pub piety: Option<u8>,
    pub skills: Vec<(Id<Skill>, u8)>,
    /// Worn or wielded, in place of whatever is in the way.
    pub gear: Vec<Item>,
    /// Each meter, and the index of the tier that it starts in.
    pub tiers: Vec<(Id<Meter>, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    #[error("{species} cannot be {background}. {reason}")]
    Background { species: String, background: String, reason: String },
    #[error("{0}")]
    God(String),
    #[error("{what} must be from {least} to {most}")]
    Range { what: String, least: u8, most: u8 },
    #[error("{species} cannot {what}")]
    Body { species: String, what: String },
    #[error("{0} cannot be played with these packs")]
    Scenario(String),
}

impl Build {
    pub fn new(species: Id<Species>, background: Id<Background>) -> Self {
        Self {
            species,
            background,
            god: None,
            piety: None,
            options: DungeonOptions::default(),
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

    /// The same choices, but for those that a scenario makes.
    pub fn in_scenario(mut self, rules: &Rules, id: Id<Scenario>) -> Self {
        let scenario = &rules[id];
        if let Some((species, background)) = scenario.species.zip(scenario.background) {
            let skills = scenario.skills.iter().map(|(skill, &level)| (skill, level)).collect();
            self = Self {
                god: scenario.god,
                piety: scenario.piety,
                skills,
                options: self.options,
                ..Self::new(species, background)
            };
        }
        if !scenario.has_luck() {
            self.options = DungeonOptions::default();
        }
        self.level = self.level.max(scenario.level);
        self.options.scenario = Some(id);
        self
    }

    pub(crate) fn actor(
        &self,
        rules: &Rules,
        number: u32,
        rng: &mut Rng,
    ) -> Result<Actor, BuildError> {
        let (species, background) = (&rules[self.species], &rules[self.background]);
        let who = || grammar::indefinite(&species.name);
        let cannot = |what: String| BuildError::Body { species: who(), what };
        let limits = &rules.tuning.character;
        if let Some(id) = self.options.scenario.filter(|&id| !rules.offers(id)) {
            return Err(BuildError::Scenario(rules[id].name.clone()));
        }
        if let Suitability::Forbidden(reason) = rules.suitability(self.species, self.background) {
            return Err(BuildError::Background {
                species: who(),
                background: grammar::indefinite(&background.name),
                reason,
            });
        }
        if !(1..=limits.max_level).contains(&self.level) {
            return Err(BuildError::Range {
                what: "the level".to_owned(),
                least: 1,
                most: limits.max_level,
            });
        }

        let mut character =
            Character { number, faith: Tracked::new(self.faith(rules)?), ..self.blank(rules) };
        if character.faith.is_some() {
            character.count(tickdelve_rules::schema::Deed::Join);
        }
        while character.level < self.level {
            character.gain_level(rules, rng);
        }
        let scenario = self.options.scenario.map(|id| &rules[id]);
        character.apply_background(
            rules,
            scenario.and_then(|scenario| scenario.kit.as_deref()),
            rng,
        );
        if let Some(spells) = scenario.and_then(|scenario| scenario.spells.as_ref()) {
            character.spells.clone_from(spells);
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
            character
                .set_skill(rules, skill, level)
                .ok_or_else(|| cannot(format!("train {name}")))?;
        }
        for &(meter, tier) in &self.tiers {
            let gauge = character
                .meters
                .get_mut_unrefreshed()
                .get_mut(meter)
                .filter(|_| tier < rules[meter].tiers.len());
            let (from, to) =
                rules[meter].bounds(tier.min(rules[meter].tiers.len() - 1), self.level);
            gauge.ok_or_else(|| cannot(format!("have {}", rules[meter].name)))?.points =
                from.midpoint(to);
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
        if let Some(character) = actor.character_mut() {
            character.mana.points = mana;
        }
        Ok(actor)
    }

    fn faith(&self, rules: &Rules) -> Result<Option<Faith>, BuildError> {
        let (background, religion) = (&rules[self.background], &rules.tuning.religion);
        let Some(god) = self.god.or(background.god) else {
            return self
                .piety
                .map_or(Ok(None), |_| Err(BuildError::God("piety needs a god".to_owned())));
        };
        if let Some(reason) = rules.god_refusal(god, self.species) {
            return Err(BuildError::God(reason));
        }
        let piety = self.piety.or(background.piety).unwrap_or(religion.first_piety);
        if piety > religion.most_piety {
            return Err(BuildError::Range {
                what: "piety".to_owned(),
                least: 0,
                most: religion.most_piety,
            });
        }
        Ok(Some(Faith::new(god, piety, 0)))
    }

    fn blank(&self, rules: &Rules) -> Character {
        let gauge = |&meter: &Id<Meter>| {
            (meter, Gauge { points: rules[meter].scaled(rules[meter].start, self.level), carry: 0 })
        };
        Character {
            number: 0,
            name: None,
            party: None,
            invitations: Vec::new(),
            fallen: None,
            bought: Default::default(),
            finds: Default::default(),
            tolls_paid: Vec::new(),
            dummy_totals: Default::default(),
            recalled_from: None,
            species: self.species,
            background: self.background,
            level: 1,
            experience: 0,
            gained: Tracked::default(),
            skills: Tracked::default(),
            unspent: 0,
            unshared: 0,
            talents: Tracked::default(),
            offers: Vec::new(),
            item_offers: Vec::new(),
            energy: Energy(0),
            delayed: None,
            aptitude_bonuses: IdMap::default(),
            revealed: Vec::new(),
            hand: Vec::new(),
            faith: Tracked::default(),
            rewarded_ranks: IdMap::default(),
            companion_growth: Default::default(),
            melded: Tracked::default(),
            built: IdMap::default(),
            ledger: Vec::new(),
            floor_change: None,
            exiled_from: None,
            spells: rules[self.background].spells.clone(),
            mana: Gauge::default(),
            meters: Tracked::new(rules[self.species].meters.iter().map(gauge).collect()),
            inventory: Tracked::default(),
            gold: 0,
            kit_gold: 0,
            knowledge: Knowledge::default(),
            activity: None,
            frame_state: Default::default(),
            totals: Default::default(),
            milestones: Vec::new(),
            outcome: None,
            deeds: Some(Default::default()),
            achievements: Vec::new(),
            notes: Vec::new(),
            events: Vec::new(),
        }
    }
}
