//! Effects that move, make and unmake creatures.

use tickdelve_rules::schema::{Branch, MonsterKind};
use tickdelve_rules::{Aut, Energy, Id, prop};
use tickdelve_worldgen::Pos;

use crate::actor::{Actor, Monster};
use crate::character::{Character, Passage};
use crate::space::Shot;
use crate::stage::Stage;
use crate::{Awareness, Event, SIGHT_RADIUS, Side};

/// No more creatures are conjured onto a floor that holds this many.
const MOST_ACTORS: usize = 300;
/// A polymorphed monster stays within this many levels of what it was.
const LIKE_LEVELS: u8 = 2;

/// A summoning, with its dice rolled.
pub(super) struct Call {
    pub(super) kind: Id<MonsterKind>,
    pub(super) count: i32,
    pub(super) turns: i32,
    pub(super) level: Option<u8>,
    pub(super) hostile: bool,
}

impl Stage<'_> {
    pub(super) fn push(&mut self, user: usize, target: usize, steps: i32) {
        let away = self.floor.actors[user].pos.direction_to(self.floor.actors[target].pos);
        self.shove(target, steps, |pos| Some(pos + away?));
    }

    pub(super) fn pull(&mut self, user: usize, target: usize) {
        let (to, from) = (self.floor.actors[user].pos, self.floor.actors[target].pos);
        let path = Shot::missile(from, to, SIGHT_RADIUS).path(&*self.floor);
        self.shove(target, SIGHT_RADIUS, |pos| path.get(pos.distance(from) as usize).copied());
    }

    pub(super) fn leap(&mut self, user: usize, toward: Pos) {
        let actor = &self.floor.actors[user];
        let path = Shot::missile(actor.pos, toward, SIGHT_RADIUS).path(&*self.floor);
        let landing = path.into_iter().rev().find(|&pos| self.floor.is_free_for(actor, pos));
        if let Some(landing) = landing.filter(|_| actor.present && !actor.has(prop::ROOTED)) {
            self.place(user, landing);
        }
    }

    pub(super) fn exchange(&mut self, user: usize, target: usize) {
        let fits = |mover: usize, other: usize| {
            let terrain = self.floor.map.at(self.floor.actors[other].pos);
            terrain.is_some_and(|terrain| self.floor.actors[mover].can_enter(terrain))
        };
        if self.floor.actors[target].has(prop::IMMOVABLE)
            || !fits(user, target)
            || !fits(target, user)
        {
            return self.show(target, |who| Event::Unaffected { who });
        }
        self.swap(user, target);
        self.show(target, |who| Event::Shoved { who });
    }

    pub(super) fn summon(&mut self, user: usize, near: Pos, call: &Call) {
        let side = self.floor.actors[user].side;
        let side = if call.hostile { side.other() } else { side };
        if self.floor.safe && side == Side::Dungeon {
            return;
        }
        for _ in 0..call.count.min(20) {
            let monster = Monster {
                lifespan: Some(Aut::turns(call.turns.max(1))),
                level: call.level,
                ..Monster::new(self.rules, call.kind, Awareness::Hunting)
            };
            if let Some(summoned) = self.conjure(user, side, near, monster) {
                self.show(summoned, |who| Event::Summoned { who });
            }
        }
    }

    pub(super) fn split(&mut self, index: usize) {
        let actor = &self.floor.actors[index];
        let (pos, half) = (actor.pos, actor.hp / 2);
        let Some(parent) = actor.monster().filter(|_| half > 0) else { return };
        let monster = Monster {
            // A copy shares any debt, or it could act when its parent cannot.
            energy: Energy(parent.energy.0.min(0)),
            lifespan: parent.lifespan,
            level: parent.level,
            ..Monster::new(self.rules, parent.kind, Awareness::Hunting)
        };
        if let Some(copy) = self.conjure(index, actor.side, pos, monster) {
            self.floor.actors[copy].hp = half.min(self.floor.actors[copy].max_hp());
            self.floor.actors[index].hp -= half;
            self.show(index, |who| Event::Split { who });
        }
    }

    pub(super) fn conjure(
        &mut self,
        maker: usize,
        side: Side,
        near: Pos,
        monster: Monster,
    ) -> Option<usize> {
        let maker = &self.floor.actors[maker];
        let (trail, patience) =
            maker.monster().map_or((near, Aut::ZERO), |maker| (maker.trail, maker.patience));
        let actor = Actor::from_monster(
            self.rules,
            Monster { conjured: true, claim: maker.patron(), trail, patience, ..monster },
            side,
        );
        let pos = self
            .floor
            .room_for(&actor, near, 3)
            .filter(|_| self.floor.actors.len() < MOST_ACTORS)?;
        let index = self.floor.add(actor, pos);
        self.carry_auras(index);
        self.introduce(index, false);
        Some(index)
    }

    pub(super) fn transform(&mut self, index: usize, kind: Id<MonsterKind>) {
        if self.floor.actors[index].monster().is_none() {
            return;
        }
        self.show(index, |who| Event::Became { who, kind });
        let monster = self.monster_mut(index);
        (monster.kind, monster.windup) = (kind, None);
        let actor = &mut self.floor.actors[index];
        actor.statuses.clear();
        actor.hp = i32::MAX;
        self.refresh(index);
    }

    /// Whether it is a monster that can be made into something else, or sent away. Says so if it is not.
    fn yields(&mut self, index: usize) -> bool {
        let actor = &self.floor.actors[index];
        let Some(monster) = actor.monster() else { return false };
        let fixed = actor.is_unique(self.rules) || monster.kept.is_some() || actor.has(prop::DUMMY);
        if fixed {
            self.show(index, |who| Event::Unaffected { who });
        }
        !fixed
    }

    /// It keeps its share of health.
    pub(super) fn polymorph(&mut self, index: usize) {
        if !self.yields(index) {
            return;
        }
        let (rules, actor, own) = (self.rules, &self.floor.actors[index], self.monster(index).kind);
        let (level, percent) =
            (actor.level(rules) as u8, i64::from(actor.hp) * 100 / i64::from(actor.max_hp()));
        let like = rules.monsters.iter().filter(|&(id, kind)| {
            id != own
                && kind.found.is_some()
                && !kind.unique
                && kind.habitat.is_empty()
                && kind.level.abs_diff(level) <= LIKE_LEVELS
        });
        let Some(&kind) = self.floor.rng.pick(&like.map(|(id, _)| id).collect::<Vec<_>>()) else {
            return;
        };
        self.monster_mut(index).level = None;
        self.transform(index, kind);
        let actor = &mut self.floor.actors[index];
        actor.hp = (i64::from(actor.max_hp()) * percent / 100).max(1) as i32;
    }

    pub(crate) fn turn_coat(&mut self, index: usize) {
        if !self.yields(index) {
            return;
        }
        let side = self.floor.actors[index].side.other();
        self.show(index, |who| Event::TurnedCoat { who, side });
        self.floor.actors[index].side = side;
        let monster = self.monster_mut(index);
        (monster.awareness, monster.windup) = (Awareness::Hunting, None);
        self.floor.cache.allies.retain(|&ally| ally != index);
        self.floor.cache.allies.extend((side == Side::Players).then_some(index));
        // Loading a save lists them in this order, and it decides who is attacked first.
        self.floor.cache.allies.sort_unstable();
    }

    /// Nobody is banished from a place of exile.
    pub(super) fn banish(&mut self, index: usize, branch: Id<Branch>) {
        if self.rules[self.floor.place.branch].exile || !self.rules[branch].exile {
            return self.show(index, |who| Event::Unaffected { who });
        }
        if self.floor.actors[index].character().is_some() {
            self.show(index, |who| Event::Banished { who });
            self.character_mut(index).passage = Some(Passage::Exile(branch));
        } else if self.yields(index) {
            self.show(index, |who| Event::Banished { who });
            self.spill(index);
            self.withdraw(index);
        }
    }

    /// What falls takes nothing with it, so that no prize is lost.
    pub(super) fn plunge(&mut self, index: usize) {
        let actor = &self.floor.actors[index];
        let is_gone = match actor.monster() {
            Some(monster) => !actor.is_unique(self.rules) && monster.kept.is_none(),
            None => self
                .floor
                .place
                .below(self.rules)
                .is_some_and(|below| self.view(index).unless_sealed(below).is_ok()),
        };
        let ledge = self.floor.room_for(actor, actor.pos, 20);
        self.show(index, |who| Event::Plunged { who, climbs_out: !is_gone });
        match self.floor.actors[index].character_mut() {
            _ if !is_gone => ledge.into_iter().for_each(|ledge| self.place(index, ledge)),
            Some(character) => character.passage = Some(Passage::Fall),
            None => {
                self.spill(index);
                self.withdraw(index);
            }
        }
    }

    /// Sends a character on a way that is open to them from here.
    pub(super) fn send(&mut self, index: usize, passage: Passage) {
        let (exiled, safe, has_town) = (
            self.rules[self.floor.place.branch].exile,
            self.floor.safe,
            self.rules.tuning.start.town.is_some(),
        );
        let is_open = |character: &Character| match passage {
            Passage::Recall if safe => character.recalled_from.is_some(),
            Passage::Recall => has_town && !exiled,
            _ => character.exiled_from.is_some(),
        };
        match self.floor.actors[index].character_mut() {
            Some(character) if is_open(character) => character.passage = Some(passage),
            _ => self.tell(index, Event::Fizzled),
        }
    }

    pub(super) fn perish(&mut self, index: usize) {
        if self.floor.actors[index].monster().is_some() {
            self.dismiss(index);
        }
    }
}
