//! Which floor to make for: down the first branch, and into side branches until its seal would open.

use std::collections::BTreeSet;

use tickdelve_rules::Id;
use tickdelve_rules::schema::{Branch, ItemKind};
use tickdelve_sim::{Command, Event, Refusal, StopReason, View};
use tickdelve_worldgen::Place;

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
}

impl Quest {
    pub(crate) fn note_progress(&mut self, view: View<'_>, wants_to_leave: bool) {
        let has_stopped = view
            .events()
            .iter()
            .any(|event| matches!(event, Event::Stopped { why: StopReason::Explored }));
        let is_done = || view.check(&Command::Explore { force: true }) == Err(Refusal::Explored);
        if has_stopped || wants_to_leave && !view.is_busy() && is_done() {
            self.searched.insert(view.place());
        }
    }

    pub(crate) fn goal(&self, view: View<'_>) -> Goal {
        let (rules, here) = (view.rules(), view.place());
        let branch = &rules[here.branch];
        if view.is_exiled() || view.prize().is_some_and(|prize| view.carries(prize)) {
            return Goal::Hurry(Command::Descend);
        }
        let onward =
            if here.below(rules).is_some() { Goal::Go(Command::Descend) } else { Goal::Hunt };
        if branch.entrance.is_some() {
            return prize_to_win(view, here.branch)
                .map_or(Goal::Hurry(Command::Ascend), |_| onward);
        }
        self.detour(view).map_or(onward, |place| Goal::Go(Command::go_to(rules, place, None)))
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
