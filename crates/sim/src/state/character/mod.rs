//! What an actor holds besides when it is a player.

pub(crate) mod build;
pub(crate) mod deeds;
pub(crate) mod faith;
pub(crate) mod grants;
pub(crate) mod history;
pub(crate) mod ignoring;
pub(crate) mod inventory;
pub(crate) mod kit;
pub(crate) mod knowledge;
pub(crate) mod levels;
pub(crate) mod meters;
pub(crate) mod notes;
pub(crate) mod skills;
pub(crate) mod talents;
pub(crate) mod usefulness;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{
    Ability, Achievement, Affix, Artifact, Background, Blueprint, Branch, God, Meter, Skill,
    Species, Spell, Talent,
};
use tickdelve_rules::{Depth, Energy, Id, IdMap, Property, Rules};
use tickdelve_worldgen::{Item, ItemAffix, Place, Pos};

use crate::state::activity::Activity;
use crate::state::actor::ActorId;
use crate::state::actor::edit::Tracked;
use crate::state::character::faith::Faith;
use crate::state::character::history::{
    DummyTotals, GameTotals, Milestone, MilestoneKind, Outcome,
};
use crate::state::character::inventory::Inventory;
use crate::state::character::knowledge::Knowledge;
use crate::state::character::skills::SkillTraining;
use crate::state::companion::CompanionGrowth;
use crate::state::event::Event;
use crate::state::frame_state::FrameState;
use crate::state::is_default;
use crate::state::party::Fallen;
use crate::state::player_name::PlayerName;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Character {
    /// It tells this character from the others in its world.
    pub(crate) number: u32,
    pub(crate) name: Option<PlayerName>,
    pub(crate) party: Option<u32>,
    pub(crate) invitations: Vec<PlayerName>,
    pub(crate) fallen: Option<Fallen>,
    pub(crate) bought: BTreeSet<Purchase>,
    /// The artifacts that it has been the first to pick up.
    pub(crate) finds: BTreeSet<Id<Artifact>>,
    /// The side branches whose toll it has paid.
    pub(crate) tolls_paid: Vec<Id<Branch>>,
    #[serde(rename = "drill")]
    pub(crate) dummy_totals: DummyTotals,
    pub(crate) recalled_from: Option<(Place, Pos)>,
    pub(crate) species: Id<Species>,
    pub(crate) background: Id<Background>,
    pub(crate) level: u8,
    /// Earned since the last level.
    pub(crate) experience: u32,
    /// Properties gained for good.
    pub(crate) gained: Tracked<IdMap<Property, i16>>,
    pub(crate) skills: Tracked<IdMap<Skill, SkillTraining>>,
    /// Added to the aptitudes of its species.
    #[serde(rename = "talents")]
    pub(crate) aptitude_bonuses: IdMap<Skill, i8>,
    /// Skill points that wait for a skill to be trained.
    pub(crate) unspent: u32,
    /// Skill points that wait until there are enough to share among all skills.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) unshared: u32,
    #[serde(default, rename = "chosen_talents", skip_serializing_if = "Tracked::is_empty")]
    pub(crate) talents: Tracked<Vec<Id<Talent>>>,
    /// Choices that wait for the player, the oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) offers: Vec<Offer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) item_offers: Vec<Vec<OfferedItem>>,
    /// Each point takes an aut off its next actions. A debt adds to the next one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) energy: Energy,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) delayed: Option<Delayed>,
    pub(crate) spells: Vec<Id<Spell>>,
    /// Spells that it can memorise without a book.
    pub(crate) revealed: Vec<Id<Spell>>,
    /// Cards that lie face up, of which one can be played.
    pub(crate) hand: Vec<Id<Ability>>,
    pub(crate) faith: Tracked<Option<Faith>>,
    /// For each god, how many ranks have had what comes on first reaching them.
    #[serde(rename = "honours")]
    pub(crate) rewarded_ranks: IdMap<God, u8>,
    #[serde(rename = "nurture")]
    pub(crate) companion_growth: CompanionGrowth,
    pub(crate) melded: Tracked<Vec<Item>>,
    /// The blueprints that it has applied, with the affixes kept from their materials.
    pub(crate) built: IdMap<Blueprint, Vec<ItemAffix>>,
    /// Absorbed items that still count as materials.
    pub(crate) ledger: Vec<Item>,
    /// Where the world is to carry it, once the floor has settled.
    #[serde(rename = "passage")]
    pub(crate) floor_change: Option<FloorChange>,
    pub(crate) exiled_from: Option<(Place, Pos)>,
    pub(crate) mana: Gauge,
    pub(crate) meters: Tracked<IdMap<Meter, Gauge>>,
    #[serde(rename = "pack")]
    pub(crate) inventory: Tracked<Inventory>,
    pub(crate) gold: u32,
    /// In a shared world, how much of its starting gold is unspent. What that buys counts as kit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) kit_gold: u32,
    pub(crate) knowledge: Knowledge,
    pub(crate) activity: Option<Activity>,
    #[serde(rename = "pace")]
    pub(crate) frame_state: FrameState,
    #[serde(rename = "tally")]
    pub(crate) totals: GameTotals,
    #[serde(rename = "timeline")]
    pub(crate) milestones: Vec<Milestone>,
    pub(crate) outcome: Option<Outcome>,
    /// `None` for a game that began before deeds were counted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) deeds: Option<deeds::Deeds>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) achievements: Vec<Id<Achievement>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<notes::Note>,
    #[serde(skip)]
    pub(crate) events: Vec<Event>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FloorChange {
    Exile(Id<Branch>),
    Return,
    Recall,
    Fall,
}

/// Abilities of which the player may use one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub(crate) abilities: Vec<Id<Ability>>,
    pub(crate) power: i32,
}

/// One of some items of which the player may take one. It goes by the affix that it is offered for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct OfferedItem {
    pub(crate) affix: Id<Affix>,
    pub(crate) item: Item,
}

/// Something bought: the door of the shop, the place in its stock, and the floor unless that is the town.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Purchase(
    Pos,
    usize,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<Place>,
);

impl Purchase {
    pub(crate) fn new(rules: &Rules, place: Place, door: Pos, index: usize) -> Self {
        Self(door, index, Some(place).filter(|place| !place.is_town(rules)))
    }
}

/// What lands at the end of the action that is under way.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Delayed {
    pub(crate) what: SpellOrAbility,
    /// Where it is aimed, and whom it follows if they move.
    pub(crate) at: Pos,
    pub(crate) target: Option<ActorId>,
    pub(crate) power: i32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SpellOrAbility {
    Spell(Id<Spell>),
    Ability(Id<Ability>),
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Gauge {
    pub(crate) points: i32,
    /// Thousandths of a point that time has not yet added or taken.
    pub(crate) carry: i32,
}

impl Character {
    /// A copy with the same body, other gear and none of the past, for trying things on.
    pub(crate) fn copy_with_inventory(&self, inventory: Inventory) -> Self {
        Self {
            gained: self.gained.clone(),
            skills: self.skills.clone(),
            spells: Vec::new(),
            talents: self.talents.clone(),
            offers: Vec::new(),
            item_offers: Vec::new(),
            delayed: None,
            aptitude_bonuses: IdMap::default(),
            revealed: Vec::new(),
            hand: Vec::new(),
            rewarded_ranks: IdMap::default(),
            companion_growth: CompanionGrowth::default(),
            melded: self.melded.clone(),
            built: IdMap::default(),
            ledger: Vec::new(),
            invitations: Vec::new(),
            bought: BTreeSet::new(),
            finds: BTreeSet::new(),
            tolls_paid: Vec::new(),
            meters: self.meters.clone(),
            faith: self.faith.clone(),
            inventory: Tracked::new(inventory),
            knowledge: Knowledge::default(),
            activity: None,
            frame_state: FrameState::default(),
            milestones: Vec::new(),
            deeds: None,
            achievements: Vec::new(),
            notes: Vec::new(),
            events: Vec::new(),
            ..*self
        }
    }

    pub(crate) fn note(&mut self, depth: Depth, kind: MilestoneKind) {
        self.milestones.push(Milestone {
            actions: self.totals.actions,
            aut: self.totals.aut,
            depth,
            kind,
        });
    }
}
