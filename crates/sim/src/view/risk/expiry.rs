//! Protection that is about to run out, such as flight over lava.

use crate::Command;
use tickdelve_rules::effect::Impact;
use tickdelve_rules::schema::Usage;
use tickdelve_rules::schema::{Meter, Terrain};
use tickdelve_rules::{Aut, Id, Props};
use tickdelve_worldgen::Pos;

use crate::action::Act;
use crate::actor::Actor;
use crate::space::path;
use crate::{Risk, View};

/// No floor has a longer way to safe ground.
const LONGEST_WAY: usize = 200;

/// Something that time will take from the player.
#[derive(Clone, Copy)]
enum Loss {
    /// The status at this index.
    Status(usize),
    /// The tier that this meter is in.
    Tier(Id<Meter>),
}

impl View<'_> {
    /// Whether the player, who stands at `at` after `act`, would lose their protection from the
    /// terrain there before they could get off it.
    #[inline]
    pub(super) fn expiry_risk(self, act: &Act, at: Pos) -> Option<Risk> {
        let id = self.terrain_at(at)?;
        let terrain = &self.rules[id];
        if terrain.needs.is_empty() || terrain.endangers(self.props()) {
            return None;
        }
        let (left, state, unprotected) = self.end_of_protection(terrain)?;
        let props = unprotected.apparent_props();
        let escape = self.time_to_safety(at, props);
        let spent = self.duration(act)?.span().high;
        if escape.is_some_and(|escape| spent.saturating_add(escape) < left.0 as i32) {
            return None;
        }
        // If it is too late already, the way out may still be the best that can be done.
        let is_way_out = !self.can_renew_protection(terrain)
            && escape.is_some_and(|escape| {
                self.terrain_at(self.pos()).is_some_and(|here| self.rules[here].endangers(props))
                    && self.time_to_safety(self.pos(), props).is_some_and(|before| escape < before)
            });
        (!is_way_out).then(|| Risk::RunsOut { state, terrain: terrain.name.clone() })
    }

    /// Whether the player, after a step to `to`, would still have the time and the means to renew
    /// their protection from the terrain there.
    pub(super) fn could_renew_after_step(self, to: Pos) -> bool {
        let Some(terrain) = self.terrain_at(to).map(|id| &self.rules[id]) else { return false };
        let spent = self.duration(&Act::Step(to)).map_or(0, |duration| duration.span().high);
        self.can_renew_protection(terrain)
            && self.end_of_protection(terrain).is_some_and(|(left, ..)| spent < left.0 as i32)
    }

    fn can_renew_protection(self, terrain: &Terrain) -> bool {
        let rules = self.rules;
        let protects = |impact: Impact<'_>| {
            matches!(impact, Impact::Status { id, .. }
                if terrain.needs.iter().any(|&need| rules[id].props.get(need).is_some()))
        };
        let renews = |usage: &Usage| usage.aim.includes_user() && usage.has_impact(protects);
        self.spells()
            .iter()
            .any(|&id| renews(&rules[id].usage) && self.cast(rules.key(id), None).is_ok())
            || self
                .abilities()
                .any(|(id, _)| renews(&rules[id].usage) && self.can_invoke(id).is_ok())
            || self.pack().any(|held| {
                held.item.usage().is_some_and(renews)
                    && self.interpret(&Command::use_item(held.letter)).is_ok()
            })
    }

    /// When a terrain starts to imperil the player, the name of what ends then, and the player without it.
    fn end_of_protection(self, terrain: &Terrain) -> Option<(Aut, String, Actor)> {
        let rules = self.rules;
        let statuses = self.me.statuses.iter().enumerate();
        let mut losses: Vec<(Aut, Loss)> = statuses
            .filter(|(_, active)| !rules[active.id].lasting)
            .map(|(index, active)| (active.left, Loss::Status(index)))
            .collect();
        for (id, _, tier) in self.meters() {
            if terrain.needs.iter().any(|&need| tier.props.get(need).is_some()) {
                losses.extend(self.time_left_in_tier(id).map(|left| (left, Loss::Tier(id))));
            }
        }
        if losses.is_empty() {
            return None;
        }
        losses.sort_by_key(|loss| loss.0);
        let mut body = self.me.clone();
        for (left, loss) in losses {
            let state = match loss {
                Loss::Status(index) => {
                    let id = self.me.statuses[index].id;
                    body.statuses.retain(|active| active.id != id);
                    rules[id].name.as_str()
                }
                Loss::Tier(id) => {
                    body.drop_a_tier(rules, id);
                    rules[id].tier(self.character.meters.get(id)?.points, self.level()).state()
                }
            };
            body.refresh(rules);
            if terrain.endangers(body.apparent_props()) {
                return Some((left, state.to_owned(), body));
            }
        }
        None
    }

    /// The most aut that the player would still spend in peril, on the shortest way out from `from`.
    fn time_to_safety(self, from: Pos, unprotected: &Props) -> Option<i32> {
        let can_stand = |id: Id<Terrain>, props: &Props| {
            let terrain = &self.rules[id];
            !terrain.solid && !terrain.endangers(props)
        };
        let mut open = self.map().cells_where(|id| can_stand(id, self.props()));
        self.foes().for_each(|foe| open.set(foe.pos(), false));
        let is_safe = |id| can_stand(id, unprotected) && !self.rules[id].is_trap();
        let safe = &self.map().cells_where(is_safe) & &open;
        let route = path::route(&open, from, &safe, LONGEST_WAY)?;
        // The last step, which comes first in a route, is on safe ground as soon as it begins.
        let steps = route.iter().skip(1).filter_map(|&pos| self.duration(&Act::Step(pos)));
        Some(steps.map(|step| step.span().high).sum())
    }
}
