//! Carries out a player's action. Charging its time is the business of a clock.

use tickdelve_rules::prop;
use tickdelve_worldgen::{Dir, Pos, Stair, StairKind};

use super::{Act, Intent};
use crate::stage::Stage;
use crate::{Duration, Event, Outcome, Who};

pub(crate) struct Done {
    /// `None` if it was free.
    pub(crate) duration: Option<Duration>,
    /// The world has to carry the player along this.
    pub(crate) stair: Option<Stair>,
}

impl Stage<'_> {
    pub(crate) fn perform(&mut self, index: usize, intent: Intent) -> Done {
        let act = self.meet_the_unseen(index, intent.act);
        let view = self.view(index);
        let duration = view.duration(&act);
        let shunned: Vec<_> = view
            .foes()
            .filter(|foe| intent.shuns && !foe.is_hunting())
            .map(|foe| (foe.id(), foe.pos()))
            .collect();
        let character = self.character_mut(index);
        if !matches!(act, Act::Slow) {
            character.activity = intent.then;
        }
        if intent.shuns {
            character.knowledge.here.shunned.extend(shunned);
            character.knowledge.here.lead = None;
        }
        if duration.is_some() {
            character.tally.actions += 1;
            character.knowledge.unseen_attacker = None;
            character.knowledge.awaiting_item = None;
        }
        let stair = if let Act::Stairs(stair) = act {
            Some(stair).filter(|stair| stair.way != StairKind::Out)
        } else {
            None
        };
        // What takes no time is at most the end of something that has been judged already.
        let doings = if duration.is_some() { self.doings(index, &act) } else { Vec::new() };
        self.carry_out(index, act);
        doings.iter().for_each(|doing| self.judge(index, doing));
        Done { duration, stair }
    }

    /// Walking into a foe that was not seen is an attack on it.
    fn meet_the_unseen(&self, index: usize, act: Act) -> Act {
        let Act::Step(to) = act else { return act };
        match self.floor.actor_at(to) {
            Some(other) if self.floor.actors[other].side != self.floor.actors[index].side => {
                self.view(index).attack(to).unwrap_or(Act::Wait)
            }
            _ => act,
        }
    }

    fn carry_out(&mut self, index: usize, act: Act) {
        match act {
            Act::Step(to) => self.step(index, to),
            Act::Open(pos) => self.work_door(index, pos, true),
            Act::Close(pos) => self.work_door(index, pos, false),
            Act::Wait | Act::Fiddle(_) | Act::Halt(None) | Act::Party(_) | Act::Decline(_) => {}
            Act::Melee(target) => {
                let target = self.astray(index).unwrap_or(target);
                self.melee(index, target);
            }
            Act::Shoot { thrown: Some(letter), target } => self.throw(index, letter, target),
            Act::Shoot { thrown: None, target } => self.shoot(index, target),
            Act::Stairs(stair) if stair.way == StairKind::Out => self.end_game(index, Outcome::Won),
            Act::Stairs(stair) => self.pay_toll(index, stair),
            Act::PickUp(pick) => self.pick_up(index, pick),
            Act::Drop { letter, count } => self.drop(index, letter, count),
            Act::Use { letter, target, on } => self.use_item(index, letter, target, on),
            Act::Ability { id, target, on } => self.invoke(index, id, target, on),
            Act::Worship(god) => self.worship(index, god),
            Act::Absorb(spot) => self.absorb(index, spot),
            Act::Apply(blueprint) => self.apply_blueprint(index, blueprint),
            Act::Meld(letter) => self.meld(index, letter),
            Act::Unmeld(number) => self.unmeld(index, number),
            Act::Buy(number) => self.buy(index, number),
            Act::Give { letter, count, to } => self.hand_over(index, letter, count, to),
            Act::Raise(name) => self.raise(index, name),
            Act::Slow => self.character_mut(index).pace.slowing.toggle(),
            Act::Cast { id, target } => self.cast(index, id, target),
            Act::Memorise(spell) => self.set_memorised(index, spell, true),
            Act::Forget(spell) => self.set_memorised(index, spell, false),
            Act::Equip { letter, slot } => self.set_slot(index, letter, Some(slot)),
            Act::Unequip { letter, .. } => self.set_slot(index, letter, None),
            Act::Train { skill, on, target } => {
                let training = self.character_mut(index).skills.entry(skill);
                (training.on, training.target) = (on, target);
                self.award(index, 0);
            }
            Act::Ignore { rule, on } => {
                let ignored = &mut self.character_mut(index).knowledge.ignored;
                ignored.retain(|other| *other != rule);
                ignored.extend(on.then_some(rule));
            }
            Act::Halt(Some(why)) => self.tell(index, Event::Stopped { why }),
            Act::Abandon => self.end_game(index, Outcome::Abandoned),
        }
    }

    /// Where a step or a blow goes instead, as half of a confused player's do.
    fn astray(&mut self, index: usize) -> Option<Pos> {
        (self.floor.actors[index].has(prop::CONFUSED) && self.floor.rng.percent(50)).then(|| {
            self.tell(index, Event::Stumbled { who: Who::You });
            self.floor.actors[index].pos + Dir::ALL[self.floor.rng.index(8)]
        })
    }

    /// Nobody stumbles into peril.
    fn step(&mut self, index: usize, to: Pos) {
        let to = match self.astray(index) {
            Some(instead)
                if !self.floor.is_free_for(&self.floor.actors[index], instead)
                    || !self.view(index).risks_of_act(&Act::Step(instead)).is_empty() =>
            {
                return;
            }
            instead => instead.unwrap_or(to),
        };
        self.character_mut(index).pace.displacement = None;
        match self.floor.actor_at(to) {
            Some(friend) if self.would_imperil(friend, index) => return,
            Some(friend) => self.walk_past(index, friend),
            None => self.place(index, to),
        }
        self.look_underfoot(index);
        self.tread(index);
        if let Some(shop) = self.view(index).shop() {
            self.tell(index, Event::Browsing { shop });
        }
    }

    /// Whether changing places with `mover` would put another player in harm's way.
    fn would_imperil(&self, other: usize, mover: usize) -> bool {
        let (other, pos) = (&self.floor.actors[other], self.floor.actors[mover].pos);
        let unsafe_ground = self.floor.map.at(pos).is_none_or(|terrain| !other.can_enter(terrain));
        other.character().is_some()
            && (unsafe_ground || self.floor.fumes(self.rules, pos, other).is_some())
    }

    fn work_door(&mut self, index: usize, pos: Pos, open: bool) {
        let terrain = self.floor.map.at(pos).map(|terrain| &self.rules[terrain]);
        let worked =
            terrain.and_then(|terrain| if open { terrain.opens_to } else { terrain.closes_to });
        match worked.filter(|_| !self.floor.cache.occupied.has(pos)) {
            Some(worked) => {
                self.set_terrain(pos, worked);
                self.show(index, |who| Event::Door { who, open });
            }
            None => self.tell(index, Event::Fizzled),
        }
    }
}
