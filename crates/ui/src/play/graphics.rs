//! What only a graphical front end is given.

use tickdelve_rules::Rules;
use tickdelve_sim::{AttackKind, Command, Creature, FRAMES_PER_SECOND, View};
use tickdelve_worldgen::BitGrid;

use super::{Play, figures, pointer};
use crate::screen::{Mark, Screen, Timeline};

const LONGEST_ROUTE_SHOWN: usize = 80;

impl Play {
    pub(crate) fn add_graphics(&self, rules: &Rules, view: View<'_>, screen: &mut Screen) {
        if let Some(map) = &mut screen.map {
            map.zone = Some(rules.key(view.place().zone(rules)).to_owned());
            map.figures = figures::figures(view);
            let frames = view.step_duration().mean().0 * view.frames_per_turn() / 1000;
            map.step_ms = view.is_shared().then_some(frames * 1000 / FRAMES_PER_SECOND);
            if let Some(Command::Travel { to }) =
                self.pointed_command(view).filter(|_| self.cursor.is_none())
            {
                let goal = BitGrid::from_iter(view.terrain_at(to).map(|_| to));
                let route = view.route(&goal, LONGEST_ROUTE_SHOWN).unwrap_or_default();
                map.marks.extend(route.into_iter().map(|pos| (pos, Mark::Route)));
            }
        }
        for row in screen.hud.iter_mut().flat_map(|hud| &mut hud.creatures) {
            if let Some(foe) = view.creature_at(row.pos).filter(|creature| creature.is_foe()) {
                row.advice = pointer::advice(view, foe);
            }
        }
        screen.tooltip = self.tooltip(view);
    }
}

pub(super) fn add_attacks(view: View<'_>, timeline: &mut Timeline) {
    for row in timeline.chart.iter_mut().flat_map(|chart| &mut chart.rows) {
        row.attack =
            view.creature_at(row.pos).and_then(|foe| attack(view.rules(), foe)).unwrap_or_default();
    }
}

/// `bite ≤ 17`, for a whole round.
fn attack(rules: &Rules, foe: Creature<'_>) -> Option<String> {
    let AttackKind::Attack(kind, which) = foe.strikes().next()?.0.with else { return None };
    let most: i32 = foe.strikes().map(|(_, odds)| odds.damage.high).sum();
    Some(format!("{} ≤ {most}", rules[kind].attacks.get(usize::from(which))?.verb))
}
