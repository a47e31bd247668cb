//! What an actor holds besides when it is a player.

mod build;
mod charges;
mod discovery;
mod experience;
mod ignoring;
mod knowledge;
mod observe;
mod pack;
mod skills;

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{Background, ItemKind, Meter, MonsterKind, Skill, Species, Spell};
use tickdelve_rules::{Depth, Id, IdMap, Property, Props, Rules, Vars, prop};

use crate::auto::Activity;
use crate::time::Pace;
use crate::{Event, Source};
pub use build::{Build, BuildError};
pub use ignoring::IgnoreRule;
pub(crate) use knowledge::{Knowledge, Memory};
pub(crate) use pack::Pack;
pub use skills::Training;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Character {
    pub(crate) species: Id<Species>,
    pub(crate) background: Id<Background>,
    pub(crate) level: u8,
    /// Earned since the last level.
    pub(crate) experience: u32,
    /// Properties gained for good.
    pub(crate) gained: IdMap<Property, i16>,
    pub(crate) skills: IdMap<Skill, Training>,
    /// Skill points that wait for a skill to be trained.
    pub(crate) unspent: u32,
    #[serde(default)]
    pub(crate) spells: Vec<Id<Spell>>,
    pub(crate) mana: Gauge,
    pub(crate) meters: IdMap<Meter, Gauge>,
    pub(crate) pack: Pack,
    pub(crate) gold: u32,
    pub(crate) knowledge: Knowledge,
    pub(crate) activity: Option<Activity>,
    pub(crate) pace: Pace,
    pub(crate) tally: Tally,
    pub(crate) timeline: Vec<Milestone>,
    pub(crate) outcome: Option<Outcome>,
    #[serde(skip)]
    pub(crate) events: Vec<Event>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Gauge {
    pub(crate) points: i32,
    /// Thousandths of a point that time has not yet added or taken.
    pub(crate) carry: i32,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub actions: u64,
    pub aut: u64,
    pub kills: u32,
    pub cells_seen: u32,
    pub deepest: Depth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Won,
    Died(Source),
    Abandoned,
}

impl Outcome {
    pub fn killer(self) -> Option<Source> {
        if let Self::Died(source) = self { Some(source) } else { None }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Milestone {
    pub actions: u64,
    pub aut: u64,
    pub depth: Depth,
    pub feat: Feat,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feat {
    /// A depth not reached before.
    Delved,
    Level(u8),
    /// A unique, or a monster well above the character's level.
    Slew(Id<MonsterKind>),
    /// The prize of a branch.
    Took(Id<ItemKind>),
    Ended(Outcome),
}

impl Character {
    /// The properties from everything but statuses, before gear and stats are folded in.
    pub(crate) fn granted(&self, rules: &Rules) -> Props {
        let level = i32::from(self.level);
        let vars = |power: i32| Vars { level, power, ..Vars::default() };
        let mut props = Props::new(rules);
        for grants in [
            &rules.tuning.character.props,
            &rules[self.species].props,
            &rules[self.background].props,
        ] {
            props.grant(grants, &vars(level));
        }
        self.gained.iter().for_each(|(prop, &amount)| props.add(prop, amount.into()));
        for (skill, training) in self.skills.iter().filter(|(_, training)| training.level > 0) {
            props.grant(&rules[skill].props, &vars(training.level.into()));
        }
        for carried in self.pack.iter().filter(|carried| carried.is_in_its_slot(rules)) {
            let blows = props.get(prop::BLOWS);
            props.grant(&rules[carried.item.kind].props, &vars(0));
            for affix in &carried.item.affixes {
                affix.grants(rules).for_each(|grants| props.grant(grants, &affix.vars()));
            }
            // A second weapon is worth one blow, however quick it would be by itself.
            if carried.is_second_weapon(rules) {
                props.set(prop::BLOWS, blows);
            }
        }
        if self.pack.wielded(rules).is_none() {
            props.grant(&rules[rules[self.species].unarmed].props, &vars(0));
        }
        for (meter, gauge) in self.meters.iter() {
            props.grant(&rules[meter].tier(gauge.points).props, &vars(level));
        }
        props
    }

    /// A copy with the same body and gear, but none of the past, for trying things on.
    pub(crate) fn double(&self) -> Self {
        Self {
            gained: self.gained.clone(),
            skills: self.skills.clone(),
            spells: Vec::new(),
            meters: self.meters.clone(),
            pack: self.pack.clone(),
            knowledge: Knowledge::default(),
            activity: None,
            pace: Pace::default(),
            timeline: Vec::new(),
            events: Vec::new(),
            ..*self
        }
    }

    pub(crate) fn note(&mut self, depth: Depth, feat: Feat) {
        self.timeline.push(Milestone {
            actions: self.tally.actions,
            aut: self.tally.aut,
            depth,
            feat,
        });
    }
}
