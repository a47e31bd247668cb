//! What a player perceives. Events are data; [`crate::narrate`] puts them into words on demand.

use serde::Serialize;
use tickdelve_rules::schema::{
    Ability, Affix, Blueprint, Cloud, GearDamage, God, Harm, ItemKind, Meter, MonsterKind, Shop,
    Skill, Spell, Status, Terrain, UseVerb, Zone,
};
use tickdelve_rules::{Colour, Depth, Id, Prop};
use tickdelve_worldgen::{Dir, Pos};

use crate::{ActorId, LostBlows, Name, Outcome, Side, Source};

/// A creature, as one player perceives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "is", rename_all = "kebab-case")]
pub enum Who {
    You,
    Player {
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<Name>,
    },
    Monster {
        id: ActorId,
        kind: Id<MonsterKind>,
        side: Side,
    },
    Unseen,
}

/// What a blow or a shot is made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Manner {
    Weapon(Id<ItemKind>),
    /// One of a monster's attacks.
    Attack(Id<MonsterKind>, u8),
}

/// Why something that takes many actions came to an end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    Explored,
    Rested,
    ChangeInterrupted,
    /// For a reason given in these words.
    Because(String),
}

/// Items are given by name, since what they really are may not be known.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Event {
    Arrived {
        depth: Depth,
        new_zone: Option<Id<Zone>>,
    },
    Followed {
        who: Who,
    },
    Sighted {
        who: Who,
    },
    Found {
        item: String,
    },
    Landmark {
        terrain: Id<Terrain>,
        /// Where it is a way to a much deeper floor.
        #[serde(skip)]
        leads_to: Option<Depth>,
    },
    Underfoot {
        items: Vec<String>,
    },
    Heard {
        from: Option<Dir>,
    },
    Noticed {
        who: Who,
        shouts: bool,
        ambush: bool,
    },
    Stumbled {
        who: Who,
    },
    Door {
        who: Who,
        open: bool,
    },

    Hit {
        who: Who,
        whom: Who,
        with: Manner,
        damage: i32,
        critical: bool,
        stab: bool,
        brand: Option<Id<Harm>>,
    },
    Missed {
        who: Who,
        whom: Who,
        blocked: bool,
    },
    /// A blow met empty air.
    Whiffed,
    /// A missile that was no weapon went wide.
    Evaded {
        who: Who,
        blocked: bool,
    },
    Hurt {
        who: Who,
        damage: i32,
        harm: Option<Id<Harm>>,
        /// What to name as the cause, where no other event does.
        #[serde(skip)]
        by: Option<Source>,
    },
    Healed {
        who: Who,
        amount: i32,
    },
    Died {
        who: Who,
        by: Who,
        /// It is a player whose party can still raise them.
        #[serde(skip)]
        fallen: bool,
    },
    Vanished {
        who: Who,
    },

    WindsUp {
        who: Who,
        ability: Id<Ability>,
    },
    Ability {
        who: Who,
        ability: Id<Ability>,
    },
    Cast {
        who: Who,
        spell: Id<Spell>,
        failed: bool,
    },
    /// It was learned or, if no longer `known`, forgotten.
    Memorised {
        spell: Id<Spell>,
        known: bool,
    },
    /// A trigger's own words.
    Does {
        who: Who,
        verb: String,
    },
    /// The path of a missile or, for a burst, the cells that it covers.
    Flash {
        cells: Vec<Pos>,
        colour: Colour,
        burst: bool,
    },
    Status {
        who: Who,
        status: Id<Status>,
    },
    /// A status that lets the player cross some terrain will soon end.
    Expiring {
        status: Id<Status>,
    },
    StatusEnded {
        who: Who,
        status: Id<Status>,
    },
    /// A lasting status took another dose.
    Deepened {
        who: Who,
        status: Id<Status>,
    },
    /// It lost some, but not all.
    Eased {
        status: Id<Status>,
    },
    Resisted {
        who: Who,
    },
    Unaffected {
        who: Who,
    },
    Teleported {
        who: Who,
    },
    Shoved {
        who: Who,
    },
    Summoned {
        who: Who,
    },
    Split {
        who: Who,
    },
    Became {
        who: Who,
        kind: Id<MonsterKind>,
    },
    Stolen {
        by: Who,
        item: String,
    },
    Mapped,
    Reshaped {
        terrain: Id<Terrain>,
    },
    /// Harm changed this terrain into another.
    Reacted {
        terrain: Id<Terrain>,
        harm: Id<Harm>,
    },
    Plunged {
        who: Who,
        climbs_out: bool,
    },
    TollPaid {
        item: String,
    },

    PickedUp {
        item: String,
        letter: Option<char>,
    },
    Dropped {
        item: String,
    },
    Sank {
        item: String,
    },
    Equipped {
        item: String,
        wielded: bool,
    },
    Unequipped {
        item: String,
    },
    Used {
        item: String,
        verb: UseVerb,
    },
    Identified {
        item: String,
    },
    /// An unknown item turned out to need another to work on. It is not used up, and using it on
    /// one as the very next action takes no more time.
    Kept,
    Improved {
        item: String,
    },
    Learned {
        item: String,
        affixes: Vec<Id<Affix>>,
    },
    Wear {
        item: String,
        wear: GearDamage,
        harmed: bool,
    },
    Uncursed {
        item: String,
    },
    Recharged {
        item: String,
    },
    /// How many pieces of magical gear lie on the floor.
    Detected {
        count: usize,
    },
    Fizzled,

    Tier {
        meter: Id<Meter>,
        tier: usize,
    },
    Gained {
        prop: Prop,
        amount: i32,
    },
    Level {
        level: u8,
        grown: Vec<Prop>,
    },
    Skill {
        skill: Id<Skill>,
        level: u8,
    },
    SkillDrained {
        skill: Id<Skill>,
        level: u8,
    },
    Billowed {
        cloud: Id<Cloud>,
    },
    Banished {
        who: Who,
    },
    Reflected {
        who: Who,
    },
    TurnedCoat {
        who: Who,
        side: Side,
    },
    Joined {
        god: Id<God>,
    },
    Forsaken {
        god: Id<God>,
    },
    Rank {
        god: Id<God>,
        rank: u8,
        rose: bool,
    },
    Sinned {
        god: Id<God>,
        deed: String,
    },
    Gift {
        item: String,
    },
    Revealed {
        spell: Id<Spell>,
    },
    Dealt {
        cards: Vec<Id<Ability>>,
    },
    Fed {
        item: String,
    },
    Absorbed {
        item: String,
        meter: Id<Meter>,
        points: i32,
    },
    /// A meter took charges from what was being used, which did nothing.
    Siphoned {
        meter: Id<Meter>,
        charges: u16,
        points: i32,
    },
    /// It was read, or came by itself.
    Studied {
        blueprint: Id<Blueprint>,
    },
    Built {
        blueprint: Id<Blueprint>,
    },
    Melded {
        item: String,
    },
    Destroyed {
        item: String,
        harm: Option<Id<Harm>>,
    },
    Browsing {
        shop: Id<Shop>,
    },
    Bought {
        item: String,
        price: u32,
    },
    /// A dummy's report on the last few rounds.
    Drilled {
        per_round: u32,
        per_second: u64,
        blows: i32,
        lost: Option<LostBlows>,
    },
    Invited {
        by: Name,
    },
    /// That player is now of this one's party. If they have an aura of silence, it binds the party too.
    Allied {
        name: Name,
        silences: bool,
    },
    Parted {
        name: Name,
    },
    /// That player has turned down this one's invitation.
    Declined {
        by: Name,
    },
    /// Another player has slowed the floor's clock, by asking or by being in danger.
    Slowed {
        by: Name,
        in_danger: bool,
    },
    /// What was dropped in the shared town will lie there for at least this long.
    Littered {
        seconds: u32,
    },
    Gave {
        item: String,
        to: Name,
    },
    Given {
        item: String,
        by: Name,
    },
    Fell {
        name: Name,
        /// It is the player who is being told.
        #[serde(skip)]
        you: bool,
    },
    Raised {
        name: Name,
    },
    Stopped {
        why: Stop,
    },
    Ended {
        outcome: Outcome,
    },
}

impl Event {
    /// A change to many cells is told once.
    pub(crate) fn repeats(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Reshaped { terrain }, Self::Reshaped { terrain: told }) => terrain == told,
            (Self::Reacted { terrain, harm }, Self::Reacted { terrain: told, harm: by }) => {
                (terrain, harm) == (told, by)
            }
            _ => false,
        }
    }
}
