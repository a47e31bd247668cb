//! Which floor to make for: down the first branch, and into side branches until its seal would open.

use std::collections::BTreeSet;

use tickdelve_rules::schema::{Branch, Entrance, ItemKind};
use tickdelve_rules::{Depth, Id};
use tickdelve_sim::{Command, Event, Refusal, StopReason, View};
use tickdelve_worldgen::Place;

use crate::BotKind;
use crate::careful::blueprints::floors_with_materials;

#[derive(Clone, PartialEq)]
pub(crate) enum Goal {
    /// Once the floor has been explored.
    Go(Command),
    /// Exploring only if the way is not known.
    Hurry(Command),
    /// For the guardian of this floor.
    Hunt,
}

#[derive(Clone, Default)]
pub(crate) struct Quest {
    /// Floors that can hide no entrance, since they have been seen through.
    searched: BTreeSet<Place>,
    kind: Option<BotKind>,
    /// Floors that it has gone back to for materials, which it does once for each.
    revisited: BTreeSet<Place>,
    last_place: Option<Place>,
    /// Its count of actions on coming to this floor.
    arrived_at: u64,
    /// A floor that it is on its way back to.
    errand: Option<Place>,
    /// The place of hoards that it is making for. It is kept, since the way there may be interrupted.
    hoard: Option<Place>,
    /// The worst share of its health, in percent, that it has had on this floor.
    lowest_health: i32,
}

/// It goes back no further than this for a material.
const LONGEST_ERRAND: u8 = 4;
/// It leaves a place of hoards after a floor that took it below this share of its health, in percent.
const NERVE: i32 = 30;
/// A speedrunner explores a floor for this many actions at most, since the first are the richest.
const LONGEST_HURRIED_STAY: u64 = 180;

impl Quest {
    pub(crate) fn new(kind: BotKind) -> Self {
        Self { kind: Some(kind), ..Self::default() }
    }

    pub(crate) fn is_speedrun(&self) -> bool {
        self.kind == Some(BotKind::Speedrun)
    }

    /// Notes a floor above that holds a material that it passed by.
    fn plan_errand(&mut self, view: View<'_>) {
        let here = view.place();
        self.errand.take_if(|place| *place == here);
        if self.errand.is_none()
            && matches!(self.kind, Some(BotKind::Careful | BotKind::Expert))
            && !view.blueprints().is_empty()
        {
            let is_behind = |place: &Place| {
                place.branch == here.branch
                    && here
                        .level
                        .checked_sub(place.level)
                        .is_some_and(|gap| (2..=LONGEST_ERRAND).contains(&gap))
                    && view.visited().any(|visited| visited == *place)
            };
            self.errand = floors_with_materials(view)
                .into_iter()
                .filter(is_behind)
                .find(|&place| self.revisited.insert(place));
        }
    }

    /// Whether a speedrunner is strong enough to go on, and has no entrance to find here.
    fn may_hurry(&self, view: View<'_>) -> bool {
        if !self.is_speedrun() {
            return false;
        }
        let (rules, depth) = (view.rules(), view.depth());
        let seal = rules[rules.tuning.start.branch].seal;
        let useful = rules.branches.iter().filter(|(_, branch)| {
            branch.finale.as_ref().is_some_and(|finale| {
                Some(rules[finale.prize].class) == seal.map(|seal| seal.class)
            })
        });
        let unfound = useful.clone().filter(|&(id, _)| view.entrance(id).is_none());
        let is_seeking = useful.count() - unfound.clone().count()
            < seal.map_or(0, |seal| seal.count.into())
            && view.place().branch == rules.tuning.start.branch
            && !self.searched.contains(&view.place())
            && unfound
                .filter_map(|(_, branch)| branch.entrance.as_ref())
                .any(|entrance| (entrance.depths.0..=entrance.depths.1).contains(&depth));
        !is_seeking
            && (u32::from(view.level()) >= level_to_dive_from(depth)
                || view.totals().actions > self.arrived_at + LONGEST_HURRIED_STAY
                || self.searched.contains(&view.place())
                    && view.place().depth(rules) < view.totals().deepest)
    }

    /// An open side branch with caches, which the expert tries last before the seal. A caster would run out of mana there.
    fn hoard_to_try(&self, view: View<'_>) -> Option<Place> {
        let rules = view.rules();
        view.place()
            .below(rules)?
            .seal(rules)
            .filter(|_| self.kind == Some(BotKind::Expert) && !crate::worth::is_caster(view))?;
        let is_open = |entrance: &Entrance| entrance.needs.is_none() && entrance.tolls.is_empty();
        let mut hoards = rules.branches.iter().filter(|(_, branch)| {
            !branch.caches.is_empty() && branch.entrance.as_ref().is_some_and(is_open)
        });
        hoards.find_map(|(branch, _)| {
            Some(Place { branch, level: 0 }).filter(|first| {
                view.entrance(branch).is_some() && view.visited().all(|place| place != *first)
            })
        })
    }

    pub(crate) fn note_progress(&mut self, view: View<'_>, wants_to_leave: bool) {
        let has_stopped = view
            .events()
            .iter()
            .any(|event| matches!(event, Event::Stopped { why: StopReason::Explored }));
        let is_done = || view.check(&Command::Explore { force: true }) == Err(Refusal::Explored);
        if self.last_place.replace(view.place()) != Some(view.place()) {
            (self.lowest_health, self.arrived_at) = (100, view.totals().actions);
            self.plan_errand(view);
        }
        self.hoard = self.hoard_to_try(view).or(self.hoard).filter(|&first| first != view.place());
        self.lowest_health = self.lowest_health.min(100 * view.hp() / view.max_hp());
        let is_mapped = || view.events().iter().any(|event| matches!(event, Event::Mapped));
        if has_stopped
            || self.is_speedrun() && is_mapped()
            || wants_to_leave && !view.is_busy() && is_done()
        {
            self.searched.insert(view.place());
        }
    }

    pub(crate) fn goal(&self, view: View<'_>) -> Goal {
        let (rules, here) = (view.rules(), view.place());
        let branch = &rules[here.branch];
        if view.is_exiled() || view.prize().is_some_and(|prize| view.carries(prize)) {
            return Goal::Hurry(Command::Descend);
        }
        if let Some(scenario) = view.scenario() {
            let hunts = view.is_on_last_floor_of_scenario()
                && rules[scenario].goal != tickdelve_rules::schema::Goal::Exit;
            return if hunts { Goal::Hunt } else { Goal::Go(Command::Descend) };
        }
        let go = if self.may_hurry(view) { Goal::Hurry } else { Goal::Go };
        let onward = if here.below(rules).is_some() { go(Command::Descend) } else { Goal::Hunt };
        if branch.entrance.is_some() && !branch.caches.is_empty() && branch.finale.is_none() {
            let goes_on = self.lowest_health >= NERVE && here.below(rules).is_some();
            return Goal::Go(if goes_on { Command::Descend } else { Command::Ascend });
        }
        if branch.entrance.is_some() {
            return prize_to_win(view, here.branch)
                .map_or(Goal::Hurry(Command::Ascend), |_| onward);
        }
        let errand = self.errand.filter(|place| place.branch == here.branch);
        errand
            .or_else(|| self.detour(view))
            .or(self.hoard)
            .map_or(onward, |place| go(Command::go_to(rules, place, None)))
    }

    /// A side branch that it has outgrown or, once the seal is reached, any floor that could help.
    fn detour(&self, view: View<'_>) -> Option<Place> {
        let (rules, first, deepest) =
            (view.rules(), view.rules().tuning.start.branch, view.totals().deepest);
        let seal =
            rules[first].seal.filter(|seal| view.count_of(seal.class) < seal.count.into())?;
        let is_halted = Place::all(rules, first)
            .all(|place| place.depth(rules) <= deepest || place.seal(rules).is_some());
        let useful = rules.branches.ids().filter(|&id| {
            prize_to_win(view, id).is_some_and(|prize| rules[prize].class == seal.class)
        });
        let bottom = |id: &Id<Branch>| rules[*id].depths.last().copied();
        let known = useful.clone().filter(|&id| view.entrance(id).is_some());
        if let Some(branch) =
            known.min_by_key(bottom).filter(|id| is_halted || bottom(id) <= Some(deepest))
        {
            return Some(Place { branch, level: 0 });
        }
        let ranges: Vec<_> =
            useful.filter_map(|id| Some(rules[id].entrance.as_ref()?.depths)).collect();
        let may_hide_one = |place: &Place| {
            let is_within =
                ranges.iter().any(|&(top, bottom)| (top..=bottom).contains(&place.depth(rules)));
            place.branch == first && is_within && !self.searched.contains(place)
        };
        view.visited().filter(may_hide_one).last().filter(|_| is_halted)
    }
}

/// The prize of a branch, unless it is already in the pack.
pub(crate) fn prize_to_win(view: View<'_>, branch: Id<Branch>) -> Option<Id<ItemKind>> {
    Some(view.rules()[branch].finale.as_ref()?.prize).filter(|&prize| !view.carries(prize))
}

/// The level at which a speedrunner leaves a floor unexplored.
fn level_to_dive_from(depth: Depth) -> u32 {
    // Experience comes quickest at the bottom, so the last levels are left until then.
    if depth.0 > 85 { 20 } else { (5 + u32::from(depth.0) / 5).min(17) }
}
