//! How the effects of an item or an ability reach their targets.

use tickdelve_rules::effect::{EffectShape, Impact, Movement};
use tickdelve_rules::schema::{Ability, Aim, Harm, Terrain, Usage};
use tickdelve_rules::{Aut, Id, Vars, prop};
use tickdelve_worldgen::{BitGrid, Pos};

use super::Cause;
use crate::combat::hit_chance;
use crate::space::Shot;
use crate::stage::Stage;
use crate::{Event, Side, Trace};

/// Where one use of an item, a spell or an ability went.
struct Reach {
    shot: Shot,
    path: Vec<Pos>,
    area: Vec<Pos>,
    victims: Vec<usize>,
    end: Pos,
}

impl Stage<'_> {
    pub(crate) fn start_cooldown(&mut self, index: usize, ability: Id<Ability>) {
        let level = self.floor.actors[index].level(self.rules);
        let turns = self.rules[ability]
            .cooldown
            .roll(&Vars { level, power: level, ..Vars::default() }, &mut self.floor.rng);
        if turns > 0 {
            *self.floor.actors[index].cooldowns.entry(ability) = Aut::turns(turns);
        }
    }

    /// As a monster does, for nothing.
    pub(crate) fn use_ability(&mut self, index: usize, ability: Id<Ability>, target: Pos) {
        self.show(index, |who| Event::Ability { who, ability });
        // Whatever needs a voice is a spell.
        let is_spell = self.rules[ability]
            .blocked_by
            .iter()
            .any(|prop| self.rules.tuning.magic.blocked_by.contains(prop));
        let cause = Cause { announced: true, is_spell, ..self.cause(index) };
        self.deliver(&self.rules[ability].usage, &cause, index, target);
    }

    pub(crate) fn trace_unleashing(&mut self, user: usize) {
        if self.floor.actors[user].side == Side::Dungeon {
            self.floor.trace(Trace::Unleashed { who: self.floor.actors[user].id });
        }
    }

    pub(crate) fn deliver(&mut self, usage: &Usage, cause: &Cause, user: usize, target: Pos) {
        self.nested(|stage| {
            let from = stage.floor.actors[user].pos;
            if !usage.aim.is_friendly() {
                stage.trace_unleashing(user);
            }
            let shot = Shot::of(usage, from, target);
            let path = shot.path(&*stage.floor);
            let area = shot.area(&path, &*stage.floor);
            let mut victims = stage.victims(usage, user, &area);
            if usage.aim == Aim::AnyFoe {
                victims = stage.floor.rng.pick(&victims).copied().into_iter().collect();
            }
            if usage.radius > 0
                && let Some(in_the_way) = path.last().and_then(|&end| stage.floor.actor_at(end))
            {
                stage.trace_unleashing(in_the_way);
            }
            stage.flash(usage, &path, &area);
            for &victim in &victims {
                if stage.has_died(user) {
                    return;
                }
                stage.reach(usage, cause, user, victim);
            }
            let end = path.last().copied().unwrap_or(from);
            let reach = Reach { shot, path, area, victims, end };
            for effect in &usage.effects {
                if stage.has_died(user) {
                    return;
                }
                if let EffectShape::OnUser(_) = effect.shape() {
                    stage.apply_one(effect, cause, user);
                }
                for impact in effect.impacts() {
                    stage.affect_cells(impact, &reach, cause, user);
                }
            }
        });
    }

    /// What an impact does once, to the cells that were reached.
    fn affect_cells(&mut self, impact: Impact<'_>, reach: &Reach, cause: &Cause, user: usize) {
        let Reach { shot, path, area, victims, end } = reach;
        // An aim such as `self` or `foes` reaches creatures, and no cells.
        let or_under_victims = |mut cells: Vec<Pos>| {
            if cells.is_empty() {
                cells.extend(victims.iter().map(|&victim| self.floor.actors[victim].pos));
            }
            cells
        };
        if let Impact::Damage { harm: Some(harm), .. } = impact {
            self.scour(path, area, harm, cause);
        } else if let Impact::Noise(loudness) = impact {
            self.noise(*end, loudness);
        } else if let Impact::Terrain { from, to } = impact {
            let map = &self.floor.map;
            let gives_way =
                |pos| map.is_inner(pos) && map.at(pos).is_some_and(|id| from.contains(&id));
            for pos in or_under_victims(shot.cells_through(&*self.floor, gives_way)) {
                self.reshape(pos, from, to);
            }
        } else if let Impact::Cloud(cloud) = impact {
            self.billow(cloud, cause, &or_under_victims(area.clone()));
        } else if let Impact::Movement(Movement::Leap) = impact
            && victims.is_empty()
        {
            // A charge that meets nobody runs its length.
            self.leap(user, *end);
        }
    }

    /// Whatever a character was doing ends with their death.
    fn has_died(&self, index: usize) -> bool {
        let actor = &self.floor.actors[index];
        !actor.present && actor.character().is_some()
    }

    /// Harm touches the cells that it crosses, and whatever solid stands beside them.
    fn scour(&mut self, path: &[Pos], area: &[Pos], harm: Id<Harm>, cause: &Cause) {
        let crossed: BitGrid = path.iter().chain(area).copied().collect();
        let touched = &(&crossed | &(&crossed.grown() & &self.floor.cache.solid))
            & &self.floor.cache.reactive;
        self.touch_terrain(touched.iter(), harm, self.culprit(cause));
    }

    pub(crate) fn victims(&self, usage: &Usage, user: usize, area: &[Pos]) -> Vec<usize> {
        let actor = &self.floor.actors[user];
        let in_sight = |friendly: bool| -> Vec<usize> {
            let chosen = self.floor.actors.iter().enumerate().filter(|&(index, other)| {
                index != user
                    && other.present
                    && (other.side == actor.side) == friendly
                    && actor.pos.distance(other.pos) <= usage.range.into()
                    && self.floor.has_sight(actor.pos, other.pos)
            });
            chosen.map(|(index, _)| index).collect()
        };
        let mut victims = match usage.aim {
            Aim::User => vec![user],
            Aim::Foes | Aim::AnyFoe => in_sight(false),
            Aim::Party => [vec![user], in_sight(true)].concat(),
            Aim::Friends => in_sight(true),
            _ => area.iter().filter_map(|&pos| self.floor.actor_at(pos)).collect(),
        };
        victims.retain(|&victim| {
            let other = &self.floor.actors[victim];
            let serves_them = actor.monster().is_some()
                && other.character().is_some()
                && actor.side == other.side;
            !serves_them && !self.floor.shields(actor, other)
                || usage.aim.is_friendly()
                    && (!self.floor.shared
                        || self.floor.are_comrades(actor.patron(), other.patron()))
        });
        victims
    }

    fn flash(&mut self, usage: &Usage, path: &[Pos], area: &[Pos]) {
        let colour = usage.colour;
        self.show_cells(path, |cells| Event::Flash {
            cells,
            colour,
            burst: usage.aim == Aim::Smite,
        });
        if usage.radius > 0 {
            self.show_cells(area, |cells| Event::Flash { cells, colour, burst: true });
        }
    }

    fn reach(&mut self, usage: &Usage, cause: &Cause, user: usize, victim: usize) {
        let accuracy = self.floor.actors[user].get(prop::ACCURACY) + 4;
        let chance = hit_chance(accuracy, self.floor.actors[victim].props(), false);
        let dodges = usage.dodgeable && victim != user && self.floor.actors[victim].present;
        if let Some(blocked) = if dodges { self.defend(victim, chance) } else { None } {
            self.show(victim, |who| Event::Evaded { who, blocked });
        } else {
            let (turner, caster) = (&self.floor.actors[victim], &self.floor.actors[user]);
            let turned = cause.is_spell
                && turner.side != caster.side
                && self.floor.rng.percent(turner.get(prop::REFLECT));
            let back = Cause { user: Some(victim), ..*cause };
            let (cause, victim) = if turned {
                self.trace_unleashing(victim);
                self.show(victim, |who| Event::Reflected { who });
                (&back, user)
            } else {
                (cause, victim)
            };
            for effect in &usage.effects {
                // The others happen once, however many creatures are reached.
                let is_for_each = match effect.shape() {
                    EffectShape::Simple(footprint) => !footprint.impacts().all(Impact::is_on_cells),
                    EffectShape::OnUser(_) => false,
                    EffectShape::If(_)
                    | EffectShape::OneOf(_)
                    | EffectShape::Named(_)
                    | EffectShape::Use(_)
                    | EffectShape::Draw(_)
                    | EffectShape::Miscast { .. } => true,
                };
                if is_for_each {
                    self.apply_one(effect, cause, victim);
                }
            }
        }
        self.provoke(victim, cause);
    }

    /// Stairs and the outer wall never change, and nothing is walled in where it stands.
    pub(super) fn reshape(&mut self, pos: Pos, from: &[Id<Terrain>], to: Id<Terrain>) {
        let floor = &*self.floor;
        let walls_in = floor.shared && !self.rules[to].walkable();
        let fixed = floor.safe
            || walls_in
            || !floor.map.is_inner(pos)
            || floor.stairs.iter().any(|stair| stair.pos == pos)
            || floor.landmarks.contains(&pos);
        let buries = !self.rules[to].walkable()
            && (floor.cache.occupied.has(pos)
                || floor.piles.contains_key(&pos)
                || self.is_the_only_way(pos));
        if !fixed && !buries && floor.map.at(pos).is_some_and(|terrain| from.contains(&terrain)) {
            self.set_terrain(pos, to);
            self.show_cells(&[pos], |_| Event::Reshaped { terrain: to });
        }
    }

    pub(super) fn map_floor(&mut self, index: usize) {
        let floor = &mut *self.floor;
        let Some(character) = floor.actors[index].character_mut() else { return };
        let shown =
            floor.map.cells_where(|id| !self.rules[id].solid || self.rules[id].walkable()).grown();
        let memory = &mut character.knowledge.here;
        for y in 0..floor.map.height.into() {
            memory.map.copy_row(&floor.map, y, shown.row(y));
        }
        character.events.push(Event::Mapped);
    }
}
