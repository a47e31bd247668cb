//! Counts that show whether the length of an action matters: dangerous fights, and how they are fought.

use std::collections::{BTreeMap, BTreeSet};

use tickdelve_rules::schema::Ability;
use tickdelve_rules::{Id, IdMap, Rules};
use tickdelve_sim::{ActorId, Command, View};
use tickdelve_worldgen::Place;

/// A fight is dangerous if it costs this share of maximum health, in percent.
const DANGEROUS: i32 = 25;
/// A fight is over after this many actions with no foe on the hunt in view.
const ACTIONS_OF_PEACE: u32 = 3;

/// The names of the counters.
pub(super) const FIGHT_COMMANDS: &str = "fight-commands";
pub(super) const FOES_MET: &str = "awake-foes";
pub(super) const FOES_WITH_RHYTHM: &str = "awake-foes-with-rhythm";
pub(super) const DANGEROUS_FLOORS: &str = "dangerous-floors";
pub(super) const FIRST_FLOORS: &str = "first-floors";
pub(super) const DANGEROUS_FIRST_FLOORS: &str = "dangerous-first-floors";
pub(super) const DANGEROUS_ACTIONS: &str = "actions-in-danger";
/// Of those, the ones that are neither a plain attack nor a step.
pub(super) const SPECIAL_ACTIONS: &str = "special-actions-in-danger";

pub(super) fn move_counter(rules: &Rules, id: Id<Ability>) -> String {
    format!("in-danger {}", rules.key(id))
}

#[derive(Default)]
struct Tally {
    actions: u64,
    special: u64,
    moves: IdMap<Ability, u64>,
}

#[derive(Default)]
pub(super) struct TempoTracker {
    fight_commands: u64,
    met: BTreeSet<(Place, ActorId)>,
    with_rhythm: u64,
    /// Each floor, and whether it has had a dangerous fight.
    floors: BTreeMap<Place, bool>,
    in_danger: Tally,
    fight: Tally,
    damage: i32,
    peace: u32,
    hp: i32,
    place: Option<Place>,
    was_hunted: bool,
    actions: u64,
}

impl TempoTracker {
    /// For after each command.
    pub(super) fn observe(&mut self, view: View<'_>, command: &Command) {
        let rules = view.rules();
        self.fight_commands += u64::from(matches!(command, Command::Fight { .. }));
        if std::mem::replace(&mut self.actions, view.totals().actions) == self.actions {
            return;
        }
        if self.was_hunted {
            self.fight.actions += 1;
            self.fight.special += u64::from(!matches!(
                command.unforced(),
                Command::Move { .. }
                    | Command::Attack { .. }
                    | Command::Fight { .. }
                    | Command::Fire { .. }
                    | Command::Explore { .. }
                    | Command::Travel { .. }
                    | Command::GoTo { .. }
                    | Command::Descend
                    | Command::Ascend
                    | Command::Continue
            ));
            if let Command::Ability { id: key, .. } = command
                && let Some(&id) = view.moves().iter().find(|&&id| rules.key(id) == key)
            {
                *self.fight.moves.entry(id) += 1;
            }
        }
        let lost = (std::mem::replace(&mut self.hp, view.hp()) - view.hp()).max(0);
        self.damage += if self.fight.actions > 0 { lost } else { 0 };
        self.was_hunted = false;
        for foe in view.foes().filter(|foe| foe.is_hunting()) {
            self.was_hunted = true;
            if self.met.insert((view.place(), foe.id())) {
                self.with_rhythm +=
                    u64::from(foe.kind().is_some_and(|kind| rules.has_rhythm(kind)));
            }
        }
        self.peace = if self.was_hunted { 0 } else { self.peace + 1 };
        let has_moved = self.place != Some(view.place());
        if self.peace == ACTIONS_OF_PEACE || has_moved {
            self.end_fight(view);
        }
        if has_moved {
            self.place = Some(view.place());
            if !view.place().is_town(rules) {
                self.floors.entry(view.place()).or_default();
            }
        }
    }

    fn end_fight(&mut self, view: View<'_>) {
        let (fight, damage) = (std::mem::take(&mut self.fight), std::mem::take(&mut self.damage));
        if damage * 100 < view.max_hp() * DANGEROUS {
            return;
        }
        self.floors.extend(self.place.map(|place| (place, true)));
        self.in_danger.actions += fight.actions;
        self.in_danger.special += fight.special;
        for (id, &count) in fight.moves.iter() {
            *self.in_danger.moves.entry(id) += count;
        }
    }

    pub(super) fn finish(mut self, view: View<'_>) -> impl Iterator<Item = (String, u64)> {
        self.end_fight(view);
        let rules = view.rules();
        let first = Vec::from_iter(
            Place::all(rules, rules.tuning.start.branch)
                .take(3)
                .filter_map(|place| self.floors.get(&place)),
        );
        let counts = [
            (FIGHT_COMMANDS, self.fight_commands),
            (FOES_MET, self.met.len() as u64),
            (FOES_WITH_RHYTHM, self.with_rhythm),
            (DANGEROUS_FLOORS, self.floors.values().filter(|&&had| had).count() as u64),
            (FIRST_FLOORS, first.len() as u64),
            (DANGEROUS_FIRST_FLOORS, first.into_iter().filter(|&&had| had).count() as u64),
            (DANGEROUS_ACTIONS, self.in_danger.actions),
            (SPECIAL_ACTIONS, self.in_danger.special),
        ];
        let moves = Vec::from_iter(
            self.in_danger.moves.iter().map(|(id, &count)| (move_counter(rules, id), count)),
        );
        counts
            .into_iter()
            .map(|(name, count)| (name.to_owned(), count))
            .chain(moves)
            .filter(|count| count.1 > 0)
    }
}
