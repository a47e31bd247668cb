//! Players and monsters are one kind of actor, under the same combat, statuses and terrain.

pub(crate) mod derived;
pub(crate) mod edit;
pub(crate) mod monster;
pub(crate) mod readings;
pub(crate) mod strike;
pub(crate) mod triggers;

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{
    Ability, Cloud, Effect, God, ItemKind, Meter, MonsterKind, NamedEffect, Status, Terrain,
};
use tickdelve_rules::{Aut, Id, IdMap, Prop, Props, Rules, grammar, prop};
use tickdelve_worldgen::{Place, Pos};

use crate::state::actor::derived::Derived;
use crate::state::actor::edit::Tracked;
use crate::state::actor::monster::{Awareness, Monster};
use crate::state::character::Character;
use crate::state::geometry::sight::SIGHT_RADIUS;
use crate::state::is_default;

/// Names an actor on one floor. Ids only count up, so none is ever used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ActorId(pub(crate) u32);

impl ActorId {
    pub fn number(self) -> u32 {
        self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Players,
    Dungeon,
}

impl Side {
    pub(crate) fn other(self) -> Self {
        if self == Self::Players { Self::Dungeon } else { Self::Players }
    }
}

/// What is to blame for some harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DamageSource {
    Player,
    Monster(Id<MonsterKind>),
    Item(Id<ItemKind>),
    Terrain(Id<Terrain>),

    Cloud(Id<Cloud>),
    Meter(Id<Meter>),
    God(Id<God>),
    /// The limit of a scenario or a challenge.
    Clock,
}

impl DamageSource {
    /// The id of the entry to blame, if there is one.
    pub fn key(self, rules: &Rules) -> Option<&str> {
        match self {
            Self::Player | Self::Clock => None,
            Self::Monster(id) => Some(rules.key(id)),
            Self::Item(id) => Some(rules.key(id)),
            Self::Terrain(id) => Some(rules.key(id)),

            Self::Cloud(id) => Some(rules.key(id)),
            Self::Meter(id) => Some(rules.key(id)),
            Self::God(id) => Some(rules.key(id)),
        }
    }

    /// Whether it does harm with no action of anyone's to tell of.
    pub(crate) fn is_impersonal(self) -> bool {
        matches!(self, Self::Terrain(_) | Self::Cloud(_) | Self::Meter(_))
    }

    /// As it follows "killed by".
    pub fn name(self, rules: &Rules) -> String {
        match self {
            Self::Player => "misadventure".to_owned(),
            Self::Clock => "the clock".to_owned(),
            Self::Monster(id) if rules[id].unique => rules[id].name.clone(),
            Self::Monster(id) => grammar::indefinite(&rules[id].name),
            Self::Item(id) if rules[id].name.starts_with(char::is_uppercase) => {
                format!("the {}", rules[id].name)
            }
            Self::Item(id) => grammar::indefinite(&rules[id].name),
            Self::Terrain(id) => {
                rules[id].killer.clone().unwrap_or_else(|| format!("the {}", rules[id].name))
            }
            Self::Cloud(id) => format!("a cloud of {}", rules[id].name),
            Self::Meter(id) => {
                rules[id].killer.clone().unwrap_or_else(|| rules[id].name.to_lowercase())
            }
            Self::God(id) => format!("an act of {}", rules[id].name),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ActiveStatus {
    pub id: Id<Status>,
    pub left: Aut,
    pub power: u16,
    pub(crate) source: DamageSource,
    /// For a status that ends on separation: whoever gave it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) holder: Option<ActorId>,
}

impl ActiveStatus {
    pub(crate) fn new(id: Id<Status>, left: Aut, power: u16, source: DamageSource) -> Self {
        Self { id, left, power, source, holder: None }
    }
}

/// Where and how a creature once stood, so that it can return there.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub(crate) place: Place,
    pub(crate) pos: Pos,
    pub(crate) hp: i32,
    pub(crate) mana: i32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Body {
    Player(Box<Character>),
    Monster(Monster),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Actor {
    pub(crate) id: ActorId,
    pub(crate) pos: Pos,
    pub(crate) side: Side,
    /// False once it has died or left the dungeon.
    pub(crate) present: bool,
    pub(crate) hp: i32,
    /// Progress toward the next point of health, in thousandths.
    pub(crate) healing: u32,
    pub(crate) statuses: Tracked<Vec<ActiveStatus>>,
    /// The statuses of the auras that it stands in.
    #[serde(default, skip_serializing_if = "Tracked::is_empty")]
    pub(crate) auras: Tracked<Vec<Id<Status>>>,
    pub(crate) cooldowns: IdMap<Ability, Aut>,
    /// The part of its properties that depends on its health or on a reading, as of the last action.
    #[serde(default, skip_serializing_if = "Tracked::is_empty")]
    pub(crate) live_grants: Tracked<Vec<(Prop, i32)>>,
    /// How much energy effects have lately given or taken. It falls as the actor acts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) energy_moved: u16,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) mark: Option<Box<Mark>>,
    pub(crate) body: Body,
    #[serde(skip)]
    pub(crate) derived: Derived,
}

impl Actor {
    pub(crate) fn new(rules: &Rules, body: Body, side: Side) -> Self {
        Self::with_statuses(rules, body, side, Vec::new())
    }

    pub(crate) fn with_statuses(
        rules: &Rules,
        body: Body,
        side: Side,
        statuses: Vec<ActiveStatus>,
    ) -> Self {
        let mut actor = Self {
            id: ActorId::default(),
            pos: Pos::default(),
            side,
            present: true,
            hp: i32::MAX,
            healing: 0,
            statuses: Tracked::new(statuses),
            auras: Tracked::default(),
            cooldowns: IdMap::default(),
            live_grants: Tracked::default(),
            energy_moved: 0,
            mark: None,
            body,
            derived: Derived::default(),
        };
        actor.refresh(rules);
        actor
    }

    pub(crate) fn from_monster(rules: &Rules, monster: Monster, side: Side) -> Self {
        Self::new(rules, Body::Monster(monster), side)
    }

    /// A copy with another body. It keeps the derived values, so the new body must give the same.
    pub(crate) fn with_body(&self, body: Body) -> Self {
        Self {
            statuses: self.statuses.clone(),
            auras: self.auras.clone(),
            cooldowns: self.cooldowns.clone(),
            live_grants: self.live_grants.clone(),
            mark: self.mark.clone(),
            derived: self.derived.clone(),
            body,
            ..*self
        }
    }

    /// A copy that is only good for working out properties. It has no memories, and so is quick to make.
    pub(crate) fn copy_of_body(&self) -> Self {
        let Some(character) = self.character() else { return self.clone() };
        self.with_body(Body::Player(Box::new(
            character.copy_with_inventory((*character.inventory).clone()),
        )))
    }

    #[inline]
    pub(crate) fn character(&self) -> Option<&Character> {
        if let Body::Player(character) = &self.body { Some(character) } else { None }
    }

    #[inline]
    pub(crate) fn character_mut(&mut self) -> Option<&mut Character> {
        if let Body::Player(character) = &mut self.body { Some(character) } else { None }
    }

    #[inline]
    pub(crate) fn monster(&self) -> Option<&Monster> {
        if let Body::Monster(monster) = &self.body { Some(monster) } else { None }
    }

    #[inline]
    pub(crate) fn monster_mut(&mut self) -> Option<&mut Monster> {
        if let Body::Monster(monster) = &mut self.body { Some(monster) } else { None }
    }

    #[inline]
    pub(crate) fn props(&self) -> &Props {
        &self.derived.props
    }

    #[inline]
    pub(crate) fn get(&self, prop: Prop) -> i32 {
        self.props().get(prop)
    }

    #[inline]
    pub(crate) fn has(&self, prop: Prop) -> bool {
        self.props().has(prop)
    }

    #[inline]
    pub(crate) fn max_hp(&self) -> i32 {
        self.get(prop::MAX_HP)
    }

    pub(crate) fn level(&self, rules: &Rules) -> i32 {
        i32::from(match &self.body {
            Body::Player(character) => character.level,
            Body::Monster(monster) => monster.level.unwrap_or(rules[monster.kind].level),
        })
    }

    pub(crate) fn source(&self) -> DamageSource {
        self.monster().map_or(DamageSource::Player, |monster| DamageSource::Monster(monster.kind))
    }

    pub(crate) fn status(&self, id: Id<Status>) -> Option<&ActiveStatus> {
        self.statuses.iter().find(|status| status.id == id)
    }

    #[inline]
    pub(crate) fn awareness(&self) -> Awareness {
        self.monster().map_or(Awareness::Hunting, |monster| monster.awareness)
    }

    /// Whether it would willingly step into this terrain, opening it if need be.
    #[inline]
    pub(crate) fn can_enter(&self, terrain: Id<Terrain>) -> bool {
        self.derived.enterable >> terrain.index() & 1 == 1
    }

    /// Whether it can make out `other`, given a clear line.
    #[inline]
    pub(crate) fn perceives(&self, other: &Self) -> bool {
        self.side == other.side
            || (other.awareness() != Awareness::Lurking
                || self.pos.distance(other.pos) <= self.get(prop::VIGILANCE))
                && (!other.has(prop::INVISIBLE) || self.has(prop::SEE_INVISIBLE))
    }

    /// What a named effect comes to for this creature.
    pub(crate) fn resolve<'r>(&self, rules: &'r Rules, id: Id<NamedEffect>) -> &'r [Effect] {
        self.character()
            .and_then(|character| rules[character.species].substitutions.get(id))
            .unwrap_or(&rules[id].effects)
    }

    /// How much faster than `other` it crosses plain ground, in percent.
    pub(crate) fn speed_lead_over(&self, rules: &Rules, other: &Self) -> i32 {
        let pace = |actor: &Self| {
            let (speed, cost) = actor.monster().map_or((10, 100), |monster| {
                (rules[monster.kind].speed, rules[monster.kind].costs.step)
            });
            1000 * i64::from(speed) * i64::from(actor.derived.multiplier)
                / (i64::from(cost) * i64::from(10 + actor.get(prop::STEP_DELAY))).max(1)
        };
        (100 * pace(self) / pace(other).max(1) - 100).min(10_000) as i32
    }

    /// No monster picks it for a foe: it is a dummy, or has only just arrived.
    #[inline]
    pub(crate) fn is_ignored_by_monsters(&self) -> bool {
        self.character()
            .map_or_else(|| self.has(prop::DUMMY), |character| character.frame_state.is_in_grace())
    }

    /// One with a name of its own is never banished, polymorphed or won over.
    pub(crate) fn is_unique(&self, rules: &Rules) -> bool {
        self.monster().is_some_and(|monster| rules[monster.kind].unique)
    }

    pub(crate) fn is_bound_to_habitat(&self, rules: &Rules) -> bool {
        self.monster().is_some_and(|monster| !rules[monster.kind].habitat.is_empty())
    }

    /// A monster that is deep in debt can neither dodge nor block, and takes more damage.
    #[inline]
    pub(crate) fn is_open(&self, rules: &Rules) -> bool {
        let debt = i32::from(rules.tuning.combat.open_debt.get());
        self.monster().is_some_and(|monster| monster.energy.0 <= -debt && monster.windup.is_none())
    }

    #[inline]
    pub(crate) fn sight_radius(&self) -> i32 {
        (SIGHT_RADIUS + self.get(prop::SIGHT)).clamp(1, SIGHT_RADIUS)
    }

    pub(crate) fn reach(&self) -> i32 {
        1 + self.get(prop::REACH).clamp(0, 7)
    }

    pub(crate) fn is_fleeing(&self) -> bool {
        self.has(prop::AFRAID) || self.hp * 100 < self.max_hp() * self.get(prop::COWARDLY)
    }
}
