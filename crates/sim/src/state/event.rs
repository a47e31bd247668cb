//! What a player perceives. Events are data; [`crate::narrate`] puts them into words on demand.

use serde::Serialize;
use tickdelve_rules::schema::{
    Ability, Affix, Artifact, Blueprint, Cloud, GearDamage, God, Harm, ItemKind, Meter,
    MonsterKind, Shop, Skill, Spell, Status, Talent, Terrain, UseVerb, Zone,
};
use tickdelve_rules::{Colour, Depth, Id, Prop};
use tickdelve_worldgen::{Dir, Pos};

use crate::state::actor::{ActorId, DamageSource, Side};
use crate::state::character::history::Outcome;
use crate::state::duration::LostBlows;
use crate::state::player_name::PlayerName;

/// A creature, as one player perceives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "is", rename_all = "kebab-case")]
pub enum PerceivedActor {
    You,
    Player {
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<PlayerName>,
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
pub enum AttackKind {
    Weapon(Id<ItemKind>),
    /// One of a monster's attacks.
    Attack(Id<MonsterKind>, u8),
}

/// Where an attack came from, and where it went. An end that the player did not see is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AttackLine {
    pub from: Option<Pos>,
    pub to: Option<Pos>,
}

impl AttackLine {
    pub(crate) fn seen_of(
        (attacker, from): (PerceivedActor, Pos),
        (target, to): (PerceivedActor, Pos),
    ) -> Self {
        let if_seen = |who, pos| if who == PerceivedActor::Unseen { None } else { Some(pos) };
        Self { from: if_seen(attacker, from), to: if_seen(target, to) }
    }
}

/// What a noise is made by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sound {
    Shout,
    Door,
    Fight,
    Other,
}

/// About how many creatures are astir where a noise came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Crowd {
    /// One at most.
    One,
    /// Two or three.
    Few,
    Many,
}

/// Why something that takes many actions came to an end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum StopReason {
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
        who: PerceivedActor,
    },
    Sighted {
        who: PerceivedActor,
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
        sound: Sound,
        crowd: Crowd,
    },
    /// An aura kept a monster from using an ability or, without one, from raising the alarm.
    Prevented {
        who: PerceivedActor,
        ability: Option<Id<Ability>>,
        by: Id<Status>,
    },
    LostTrack {
        who: PerceivedActor,
    },
    ItemsOffered {
        items: Vec<String>,
    },
    /// An artifact's ego speaks to its wielder.
    ItemSays {
        artifact: Id<Artifact>,
        words: String,
    },
    Noticed {
        who: PerceivedActor,
        shouts: bool,
        ambush: bool,
    },
    Stumbled {
        who: PerceivedActor,
    },
    Door {
        who: PerceivedActor,
        open: bool,
    },

    /// A step that the player saw the end of. `from` is `None` if it began out of sight.
    Stepped {
        who: PerceivedActor,
        from: Option<Pos>,
        to: Pos,
    },
    Hit {
        who: PerceivedActor,
        whom: PerceivedActor,
        #[serde(skip)]
        line: AttackLine,
        with: AttackKind,
        damage: i32,
        critical: bool,
        stab: bool,
        brand: Option<Id<Harm>>,
    },
    Missed {
        who: PerceivedActor,
        whom: PerceivedActor,
        #[serde(skip)]
        line: AttackLine,
        blocked: bool,
    },
    /// A blow met empty air.
    #[serde(rename = "whiffed")]
    HitNothing,
    /// A missile that was no weapon went wide.
    Evaded {
        who: PerceivedActor,
        blocked: bool,
    },
    Hurt {
        who: PerceivedActor,
        damage: i32,
        harm: Option<Id<Harm>>,
        /// The cause. A creature is given only if it hurts a player who sees it.
        #[serde(skip)]
        by: Option<DamageSource>,
    },
    Healed {
        who: PerceivedActor,
        amount: i32,
    },
    Died {
        who: PerceivedActor,
        by: PerceivedActor,
        /// It is a player whose party can still raise them.
        #[serde(skip)]
        fallen: bool,
    },
    Vanished {
        who: PerceivedActor,
    },

    WindsUp {
        who: PerceivedActor,
        ability: Id<Ability>,
    },
    Interrupted {
        who: PerceivedActor,
    },
    Parried {
        who: PerceivedActor,
        whom: PerceivedActor,
    },
    /// A monster has gone deep enough into debt to be open.
    Opened {
        who: PerceivedActor,
    },
    /// An effect gave energy, or took it.
    Energy {
        who: PerceivedActor,
        amount: i32,
    },
    Gold {
        amount: i32,
    },
    Says {
        who: PerceivedActor,
        words: String,
    },
    /// It is back at its mark.
    Returned {
        who: PerceivedActor,
    },
    Offered {
        abilities: Vec<Id<Ability>>,
    },
    TalentOffered {
        talents: Vec<Id<Talent>>,
    },
    TalentChosen {
        talent: Id<Talent>,
    },
    Ability {
        who: PerceivedActor,
        ability: Id<Ability>,
    },
    Cast {
        who: PerceivedActor,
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
        who: PerceivedActor,
        verb: String,
    },
    /// The path of a missile or, for a burst, the cells that it covers.
    Flash {
        cells: Vec<Pos>,
        colour: Colour,
        burst: bool,
    },
    Status {
        who: PerceivedActor,
        status: Id<Status>,
    },
    /// A status that lets the player cross some terrain will soon end.
    Expiring {
        status: Id<Status>,
    },
    StatusEnded {
        who: PerceivedActor,
        status: Id<Status>,
    },
    /// A lasting status took another dose.
    Deepened {
        who: PerceivedActor,
        status: Id<Status>,
    },
    /// It lost some, but not all.
    Eased {
        status: Id<Status>,
    },
    Resisted {
        who: PerceivedActor,
    },
    Unaffected {
        who: PerceivedActor,
    },
    Teleported {
        who: PerceivedActor,
    },
    Shoved {
        who: PerceivedActor,
    },
    Summoned {
        who: PerceivedActor,
    },
    Split {
        who: PerceivedActor,
    },
    Became {
        who: PerceivedActor,
        kind: Id<MonsterKind>,
    },
    Stolen {
        by: PerceivedActor,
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
        who: PerceivedActor,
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
    /// A skill has added to the blows in each round of melee.
    MoreBlows {
        amount: i32,
    },
    SkillDrained {
        skill: Id<Skill>,
        level: u8,
    },
    #[serde(rename = "billowed")]
    CloudAppeared {
        cloud: Id<Cloud>,
    },
    Banished {
        who: PerceivedActor,
    },
    Reflected {
        who: PerceivedActor,
    },
    #[serde(rename = "turned-coat")]
    ChangedSides {
        who: PerceivedActor,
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
    #[serde(rename = "drilled")]
    DummyReport {
        per_round: u32,
        per_second: u64,
        blows: i32,
        lost: Option<LostBlows>,
    },
    Invited {
        by: PlayerName,
    },
    /// That player is now of this one's party. If they have an aura of silence, it binds the party too.
    Allied {
        name: PlayerName,
        silences: bool,
    },
    Parted {
        name: PlayerName,
    },
    /// That player has turned down this one's invitation.
    Declined {
        by: PlayerName,
    },
    /// Another player has slowed the floor's clock, by asking or by being in danger.
    Slowed {
        by: PlayerName,
        in_danger: bool,
    },
    /// What was dropped in the shared town will lie there for at least this long.
    Littered {
        seconds: u32,
    },
    Gave {
        item: String,
        to: PlayerName,
    },
    Given {
        item: String,
        by: PlayerName,
    },
    Fell {
        name: PlayerName,
        /// It is the player who is being told.
        #[serde(skip)]
        you: bool,
    },
    Raised {
        name: PlayerName,
    },
    Stopped {
        why: StopReason,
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
