//! Clouds, which hang over cells, work on whoever is in them, spread and thin out.

use serde::{Deserialize, Serialize};
use tickdelve_rules::effect::NewCloud;
use tickdelve_rules::schema::Cloud;
use tickdelve_rules::{Aut, Id, Rules, Vars};
use tickdelve_worldgen::{Dir, Pos};

use crate::actor::Actor;
use crate::effects::Cause;
use crate::floor::Floor;
use crate::stage::Stage;
use crate::{Event, Side, Source};

/// The cloud on one cell.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Puff {
    pub(crate) id: Id<Cloud>,
    pub(crate) left: Aut,
    pub(crate) power: u8,
    pub(crate) source: Source,
    pub(crate) spares: Option<Side>,
    /// In a shared world, the number of the only character that it can harm.
    pub(crate) maker: Option<u32>,
}

impl Puff {
    pub(crate) fn works_on(&self, rules: &Rules, actor: &Actor) -> bool {
        let cloud = &rules[self.id];
        let anothers =
            self.maker.is_some() && actor.side == Side::Players && actor.patron() != self.maker;
        !anothers
            && !cloud.effects.is_empty()
            && self.spares != Some(actor.side)
            && !actor.props().has_any(&cloud.harmless_to)
    }
}

impl Floor {
    /// The cloud on a cell, if it would do something to `actor`.
    #[inline]
    pub(crate) fn fumes(&self, rules: &Rules, pos: Pos, actor: &Actor) -> Option<&Puff> {
        self.clouds.get(&pos).filter(|puff| puff.works_on(rules, actor))
    }
}

impl Stage<'_> {
    /// Lays the cloud of an effect on some of `cells`.
    pub(crate) fn billow(&mut self, cloud: NewCloud<'_>, cause: &Cause, cells: &[Pos]) {
        let NewCloud { id, turns, chance, friendly } = cloud;
        let spares = cause.user.filter(|_| friendly).map(|user| self.floor.actors[user].side);
        let vars = Vars {
            level: cause.level,
            power: cause.power,
            depth: self.depth().0.into(),
            ..Default::default()
        };
        let maker = self.culprit(cause);
        let mut laid = Vec::new();
        for &pos in cells {
            if self.floor.cache.open.has(pos) && self.floor.rng.percent(chance.into()) {
                let left = Aut::turns(turns.roll(&vars, &mut self.floor.rng).clamp(1, 1000));
                let puff = Puff {
                    id,
                    left,
                    power: cause.power.clamp(0, 255) as u8,
                    source: cause.source,
                    spares,
                    maker,
                };
                let thinned = self.floor.clouds.insert(pos, puff);
                laid.push((pos, thinned.is_some_and(|old| self.rules[old.id].opaque)));
            }
        }
        if self.rules[id].opaque || laid.iter().any(|cell| cell.1) {
            self.resurvey();
        }
        if cause.announced {
            self.show_cells(&laid.iter().map(|cell| cell.0).collect::<Vec<_>>(), |_| {
                Event::Billowed { cloud: id }
            });
        }
    }

    pub(crate) fn breathe(&mut self, index: usize) {
        let (rules, actor) = (self.rules, &self.floor.actors[index]);
        if let Some(&puff) = self.floor.fumes(rules, actor.pos, actor).filter(|_| actor.present) {
            self.interrupt(index);
            self.apply(
                &rules[puff.id].effects,
                &Cause::impersonal(puff.source, puff.power.into()),
                index,
            );
        }
    }

    /// `turns` is how many whole turns ended within `aut`.
    pub(crate) fn age_clouds(&mut self, aut: Aut, turns: u32) {
        if turns > 0 {
            self.let_clouds_catch();
        }
        let (rules, floor) = (self.rules, &mut *self.floor);
        let (mut offshoots, mut sight_changed) = (Vec::new(), false);
        floor.clouds.retain(|&pos, puff| {
            puff.left -= aut;
            // An offshoot is thinner than its parent, so that no cloud spreads for ever.
            if puff.left >= Aut::turns(2)
                && floor.rng.percent(i32::from(rules[puff.id].spreads) * turns.min(100) as i32)
            {
                offshoots.push((
                    pos + Dir::ALL[floor.rng.index(8)],
                    Puff { left: Aut(puff.left.0 * 2 / 3), ..*puff },
                ));
            }
            sight_changed |= puff.left == Aut::ZERO && rules[puff.id].opaque;
            puff.left > Aut::ZERO
        });
        for (pos, puff) in offshoots.into_iter().filter(|(pos, _)| floor.cache.open.has(*pos)) {
            sight_changed |= rules[puff.id].opaque;
            floor.clouds.entry(pos).or_insert(puff);
        }
        if sight_changed {
            self.resurvey();
        }
    }
}
