//! What an actor holds besides when it is a player.

mod build;
mod charges;
mod discovery;
mod experience;
mod grants;
mod ignoring;
mod kit;
mod knowledge;
mod meters;
mod observe;
mod pack;
mod skills;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{
    Ability, Artifact, Background, Blueprint, Branch, God, ItemKind, Meter, MonsterKind, Skill,
    Species, Spell,
};
use tickdelve_rules::{Depth, Id, IdMap, Property};
use tickdelve_worldgen::{Item, ItemAffix, Place, Pos};

use crate::actor::Nurture;
use crate::auto::Activity;
use crate::combat::Drill;
use crate::company::Fallen;
use crate::time::Pace;
use crate::{Event, Faith, Name, Source};
pub use build::{Build, BuildError};
pub use ignoring::IgnoreRule;
pub(crate) use knowledge::{Knowledge, Memory};
pub(crate) use meters::points_tiers_away;
pub(crate) use pack::{Pack, fits};
pub use skills::Training;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Character {
    /// It tells this character from the others in its world.
    pub(crate) number: u32,
    pub(crate) name: Option<Name>,
    pub(crate) party: Option<u32>,
    pub(crate) invitations: Vec<Name>,
    pub(crate) fallen: Option<Fallen>,
    /// The door of a shop, and the place in its stock, of each thing that it has bought.
    pub(crate) bought: BTreeSet<(Pos, usize)>,
    /// The artifacts that it has been the first to pick up.
    pub(crate) finds: BTreeSet<Id<Artifact>>,
    /// The side branches whose toll it has paid.
    pub(crate) tolls_paid: Vec<Id<Branch>>,
    pub(crate) drill: Drill,
    pub(crate) recalled_from: Option<(Place, Pos)>,
    pub(crate) species: Id<Species>,
    pub(crate) background: Id<Background>,
    pub(crate) level: u8,
    /// Earned since the last level.
    pub(crate) experience: u32,
    /// Properties gained for good.
    pub(crate) gained: IdMap<Property, i16>,
    pub(crate) skills: IdMap<Skill, Training>,
    /// Added to the aptitudes of its species.
    pub(crate) talents: IdMap<Skill, i8>,
    /// Skill points that wait for a skill to be trained.
    pub(crate) unspent: u32,
    pub(crate) spells: Vec<Id<Spell>>,
    /// Spells that it can memorise without a book.
    pub(crate) revealed: Vec<Id<Spell>>,
    /// Cards that lie face up, of which one can be played.
    pub(crate) hand: Vec<Id<Ability>>,
    pub(crate) faith: Option<Faith>,
    /// For each god, how many ranks have had what comes on first reaching them.
    pub(crate) honours: IdMap<God, u8>,
    pub(crate) nurture: Nurture,
    pub(crate) melded: Vec<Item>,
    /// The blueprints that it has applied, with the affixes kept from their materials.
    pub(crate) built: IdMap<Blueprint, Vec<ItemAffix>>,
    /// Absorbed items that still count as materials.
    pub(crate) ledger: Vec<Item>,
    /// Where the world is to carry it, once the floor has settled.
    pub(crate) passage: Option<Passage>,
    pub(crate) exiled_from: Option<(Place, Pos)>,
    pub(crate) mana: Gauge,
    pub(crate) meters: IdMap<Meter, Gauge>,
    pub(crate) pack: Pack,
    pub(crate) gold: u32,
    /// In a shared world, how much of its starting gold is unspent. What that buys counts as kit.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) kit_gold: u32,
    pub(crate) knowledge: Knowledge,
    pub(crate) activity: Option<Activity>,
    pub(crate) pace: Pace,
    pub(crate) tally: Tally,
    pub(crate) timeline: Vec<Milestone>,
    pub(crate) outcome: Option<Outcome>,
    #[serde(skip)]
    pub(crate) events: Vec<Event>,
}

fn is_zero(amount: &u32) -> bool {
    *amount == 0
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Passage {
    Exile(Id<Branch>),
    Return,
    Recall,
    Fall,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feat {
    /// A depth not reached before.
    Delved,
    Level(u8),
    /// A unique, or a monster well above the character's level.
    Slew(Id<MonsterKind>),
    /// A side branch, for the first time.
    Entered(Id<Branch>),
    /// The prize of a branch.
    Took(Id<ItemKind>),
    Joined(Id<God>),
    Left(Id<God>),
    Built(Id<Blueprint>),
    Banished,
    Ended(Outcome),
}

impl Character {
    /// A copy with the same body and gear, but none of the past, for trying things on.
    pub(crate) fn double(&self) -> Self {
        Self {
            gained: self.gained.clone(),
            skills: self.skills.clone(),
            spells: Vec::new(),
            talents: IdMap::default(),
            revealed: Vec::new(),
            hand: Vec::new(),
            honours: IdMap::default(),
            nurture: Nurture::default(),
            melded: self.melded.clone(),
            built: IdMap::default(),
            ledger: Vec::new(),
            invitations: Vec::new(),
            bought: BTreeSet::new(),
            finds: BTreeSet::new(),
            tolls_paid: Vec::new(),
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
