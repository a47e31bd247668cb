//! The creatures in view. All that a monster's kind and visible state imply is known.

use tickdelve_rules::schema::{Ability, ItemKind, MonsterKind, Slot, Species, Status, Tone};
use tickdelve_rules::{Aut, Energy, Id, Props, Quantity, grammar, prop};
use tickdelve_worldgen::Pos;

use crate::state::actor::monster::Awareness;
use crate::state::actor::strike::Strike;
use crate::state::actor::{ActiveStatus, Actor, ActorId};
use crate::state::geometry::shot::{BareTerrain, Shot};
use crate::state::player_name::PlayerName;
use crate::systems::ai::awareness::notice_chance;
use crate::systems::combat::odds::StrikeOdds;
use crate::systems::combat::strikes::as_stab;
use crate::systems::effects::statuses::contest_chance;
use crate::systems::time::energy::gain_thousandths;
use crate::view::View;

#[derive(Clone, Copy)]
pub struct Creature<'a> {
    pub(super) view: View<'a>,
    pub(crate) actor: &'a Actor,
}

impl<'a> View<'a> {
    /// Everyone in view but the player.
    #[inline]
    pub fn creatures(self) -> impl Iterator<Item = Creature<'a>> + Clone {
        let actors = self
            .character
            .knowledge
            .in_view
            .iter()
            .filter_map(move |&id| Some(&self.floor.actors[self.floor.index_of(id)?]));
        actors.filter(|actor| actor.present).map(move |actor| Creature { view: self, actor })
    }

    #[inline]
    pub fn foes(self) -> impl Iterator<Item = Creature<'a>> + Clone {
        self.creatures().filter(|creature| creature.is_foe())
    }

    #[inline]
    pub fn creature_at(self, pos: Pos) -> Option<Creature<'a>> {
        let is_occupied = self.floor.cache.occupied.has(pos);
        if is_occupied { self.creatures().find(|creature| creature.pos() == pos) } else { None }
    }

    /// Where something unseen attacked from during the last action, if that is still alongside.
    pub fn unseen_attacker(self) -> Option<Pos> {
        self.character.knowledge.unseen_attacker.filter(|from| from.distance(self.pos()) == 1)
    }
}

impl<'a> Creature<'a> {
    pub fn id(self) -> ActorId {
        self.actor.id
    }

    #[inline]
    pub fn pos(self) -> Pos {
        self.actor.pos
    }

    #[inline]
    pub fn distance(self) -> i32 {
        self.actor.pos.distance(self.view.pos())
    }

    /// `None` for another player.
    pub fn kind(self) -> Option<Id<MonsterKind>> {
        self.actor.monster().map(|monster| monster.kind)
    }

    /// `None` for a monster.
    pub fn species(self) -> Option<Id<Species>> {
        Some(self.actor.character()?.species)
    }

    /// Without an article.
    pub fn noun(self) -> &'a str {
        let rules = self.view.rules;
        let species =
            || self.actor.character().map_or("", |character| &rules[character.species].name);
        self.kind().map_or_else(species, |kind| &rules[kind].name)
    }

    pub fn player_name(self) -> Option<PlayerName> {
        self.actor.character()?.name
    }

    /// The kinds of weapon and armour that another player is seen to use, with their slots.
    pub fn gear(self) -> impl Iterator<Item = (Id<Slot>, Id<ItemKind>)> {
        let rules = self.view.rules;
        let carried =
            self.actor.character().into_iter().flat_map(|character| character.inventory.iter());
        carried
            .filter(move |carried| rules[rules[carried.item.kind].class].appearances.is_empty())
            .filter_map(|carried| Some((carried.slot?, carried.item.kind)))
    }

    /// `a kobold`, or a proper name.
    pub fn name(self) -> String {
        if let Some(name) = self.player_name() {
            return name.to_string();
        }
        let unique = self.kind().is_some_and(|kind| self.view.rules[kind].unique);
        if unique { self.noun().to_owned() } else { grammar::indefinite(self.noun()) }
    }

    #[inline]
    pub fn is_foe(self) -> bool {
        self.actor.side != self.view.me.side
    }

    pub fn hp(self) -> i32 {
        self.actor.hp
    }

    pub fn max_hp(self) -> i32 {
        self.actor.max_hp()
    }

    /// For another player, without what they have yet to discover about their gear.
    pub fn props(self) -> &'a Props {
        self.actor.apparent_props()
    }

    pub fn statuses(self) -> &'a [ActiveStatus] {
        &self.actor.statuses
    }

    /// The statuses of the auras that it stands in.
    pub fn auras(self) -> &'a [Id<Status>] {
        &self.actor.auras
    }

    pub fn level(self) -> i32 {
        self.actor.level(self.view.rules)
    }

    /// How much faster than the player it moves, in percent.
    pub fn speed_lead(self) -> i32 {
        self.actor.speed_lead_over(self.view.rules, self.view.me)
    }

    /// It is the player's own lasting companion.
    pub fn is_companion(self) -> bool {
        self.actor.monster().and_then(|monster| monster.companion_of_player())
            == Some(self.view.character.number)
    }

    /// It is hurt, and time heals it.
    pub(crate) fn is_healing(self) -> bool {
        self.hp() < self.max_hp() && self.actor.derived.regen > 0
    }

    pub fn awareness(self) -> Awareness {
        self.actor.awareness()
    }

    pub fn is_hunting(self) -> bool {
        self.awareness() == Awareness::Hunting && !self.actor.has(prop::DUMMY)
    }

    pub fn is_fleeing(self) -> bool {
        self.actor.is_fleeing()
    }

    /// It belongs further down, or has a name of its own. Either is a foe to think twice about.
    pub fn is_unusually_strong(self) -> bool {
        let Some(kind) = self.kind().map(|kind| &self.view.rules[kind]) else { return false };
        let is_early = kind.found.is_some_and(|found| found.depths.0 > self.view.depth());
        self.is_foe() && !self.is_conjured() && (kind.unique || is_early)
    }

    /// It was made during play, and gives no experience.
    pub(crate) fn is_conjured(self) -> bool {
        self.actor.monster().is_some_and(|monster| monster.conjured)
    }

    /// The player chose to leave it be.
    pub fn is_avoided(self) -> bool {
        self.actor.has(prop::DUMMY) || self.view.memory().avoided.contains_key(&self.actor.id)
    }

    pub fn energy(self) -> Energy {
        self.actor.monster().map_or(Energy(0), |monster| monster.energy)
    }

    /// The energy that it gains in a turn as it is now, in hundredths.
    pub fn speed(self) -> u32 {
        gain_thousandths(self.view.rules, self.actor, 1)
    }

    /// The time until it can use an ability again.
    pub fn cooldown(self, id: Id<Ability>) -> Aut {
        self.actor.cooldowns.get(id).copied().unwrap_or_default()
    }

    /// What a name in a formula would read of it.
    pub fn read(self, quantity: &Quantity) -> i32 {
        if self.kind().is_some() { self.actor.read(self.view.rules, quantity) } else { 0 }
    }

    pub fn reach(self) -> i32 {
        self.actor.reach()
    }

    /// The ability that it is about to release, and the cells where that may land.
    pub fn windup(self) -> Option<(Id<Ability>, Vec<Pos>)> {
        let (ability, target) = self.actor.monster()?.windup?;
        let usage = &self.view.rules[ability].usage;
        if usage.aim.is_friendly() {
            return Some((ability, Vec::new()));
        }
        let (shot, terrain) =
            (Shot::by(self.view.rules, self.actor, usage, target), BareTerrain(&self.view));
        let mut cells = shot.path(&terrain);
        cells.extend(shot.area(&cells, &terrain));
        if self.view.creatures().any(|other| other.id() != self.id()) {
            cells.extend(shot.strays(&terrain));
        }
        if !usage.aim.needs_target() && usage.radius == 0 {
            cells.extend(
                self.pos().within(usage.range.into()).filter(|&pos| self.view.in_sight(pos)),
            );
        }
        cells.sort_unstable();
        cells.dedup();
        Some((ability, cells))
    }

    /// Each strike of one of its rounds, and what that is likely to do to the player.
    /// Another player has none.
    pub fn strikes(self) -> impl Iterator<Item = (Strike<'a>, StrikeOdds)> {
        let rules = self.view.rules;
        let count = match self.actor.strike(rules, 0) {
            Some(strike) if self.actor.character().is_none() => strike.count as usize,
            _ => 0,
        };
        let strikes = (0..count).filter_map(move |number| self.actor.strike(rules, number));
        strikes.map(move |strike| (strike, self.view.odds(&strike, self.view.props())))
    }

    /// What one of the player's blows or shots is likely to do to it, leaving stabs aside.
    pub fn odds_against(self) -> StrikeOdds {
        let rules = self.view.rules;
        let strike = self.view.me.strike(rules, 0).map(|strike| {
            strike
                .at_distance(rules, self.distance())
                .against(rules, self.actor)
                .with_best_bonus(rules, self.view.props(), self.props())
                .0
        });
        strike.map_or_else(StrikeOdds::default, |strike| self.view.odds(&strike, self.props()))
    }

    /// What the player's next blow is likely to do to it, if that would be a stab.
    pub fn stab_odds(self) -> Option<StrikeOdds> {
        let (rules, me) = (self.view.rules, self.view.me);
        let strike = me
            .strike(rules, 0)
            .filter(|_| self.is_foe())?
            .against(rules, self.actor)
            .with_best_bonus(rules, self.view.props(), self.props())
            .0;
        Some(self.view.odds(&as_stab(rules, me, self.actor, strike)?, self.props()))
    }

    /// Those of its auras that make a difference to it. Silence makes none to a foe with nothing to say.
    pub fn telling_auras(self) -> impl Iterator<Item = Id<Status>> {
        let rules = self.view.rules;
        self.auras().iter().copied().filter(move |&id| {
            let (grants, Some(kind)) = (|prop| rules[id].props.get(prop).is_some(), self.kind())
            else {
                return true;
            };
            rules[id].tone != Tone::Neutral
                || !grants(prop::SILENT)
                || !self.is_hunting() && self.actor.has(prop::SHOUT)
                || rules[kind]
                    .abilities
                    .iter()
                    .any(|&ability| rules[ability].blocked_by.iter().copied().any(grants))
        })
    }

    /// The chance, in percent, that one of its actions is to notice the player. `None` once it has.
    pub fn notice_chance(self) -> Option<i32> {
        let (stealth, awake) =
            (self.view.me.get(prop::STEALTH), self.awareness() != Awareness::Asleep);
        let chance =
            notice_chance(self.actor.get(prop::PERCEPTION), stealth, self.distance(), awake);
        (!self.is_hunting()).then(|| if self.actor.perceives(self.view.me) { chance } else { 0 })
    }

    /// The chance, in percent, that a contested status of this potency takes hold of it.
    pub fn contest_chance(self, potency: i32) -> i32 {
        contest_chance(potency, self.props().get(prop::WILL))
    }
}
