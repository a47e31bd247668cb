//! Effects that move, make and unmake creatures.

use tickdelve_rules::schema::MonsterKind;
use tickdelve_rules::{Aut, Id, prop};
use tickdelve_worldgen::Pos;

use crate::actor::{Actor, Monster};
use crate::space::Shot;
use crate::stage::Stage;
use crate::{Awareness, Event, SIGHT_RADIUS};

/// No more creatures are conjured onto a floor that holds this many.
const MOST_ACTORS: usize = 300;

impl Stage<'_> {
    pub(super) fn push(&mut self, user: usize, target: usize, steps: i32) {
        let away = self.floor.actors[user].pos.toward(self.floor.actors[target].pos);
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

    pub(super) fn summon(
        &mut self,
        user: usize,
        near: Pos,
        kind: Id<MonsterKind>,
        count: i32,
        turns: i32,
    ) {
        for _ in 0..count.min(20) {
            let monster = Monster {
                lifespan: Some(Aut::turns(turns.max(1))),
                ..Monster::new(self.rules, kind, Awareness::Hunting)
            };
            if let Some(summoned) = self.conjure(user, near, monster) {
                self.show(summoned, |who| Event::Summoned { who });
            }
        }
    }

    pub(super) fn split(&mut self, index: usize) {
        let actor = &self.floor.actors[index];
        let (pos, half) = (actor.pos, actor.hp / 2);
        let Some(parent) = actor.monster().filter(|_| half > 0) else { return };
        let monster = Monster {
            lifespan: parent.lifespan,
            ..Monster::new(self.rules, parent.kind, Awareness::Hunting)
        };
        if let Some(copy) = self.conjure(index, pos, monster) {
            self.floor.actors[copy].hp = half.min(self.floor.actors[copy].max_hp());
            self.floor.actors[index].hp -= half;
            self.show(index, |who| Event::Split { who });
        }
    }

    fn conjure(&mut self, maker: usize, near: Pos, monster: Monster) -> Option<usize> {
        let maker = &self.floor.actors[maker];
        let (trail, patience) =
            maker.monster().map_or((near, Aut::ZERO), |maker| (maker.trail, maker.patience));
        let actor = Actor::from_monster(
            self.rules,
            Monster { conjured: true, trail, patience, ..monster },
            maker.side,
        );
        let pos = self
            .floor
            .room_for(&actor, near, 3)
            .filter(|_| self.floor.actors.len() < MOST_ACTORS)?;
        let index = self.floor.add(actor, pos);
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

    pub(super) fn perish(&mut self, index: usize) {
        if self.floor.actors[index].monster().is_some() {
            self.dismiss(index);
        }
    }
}
