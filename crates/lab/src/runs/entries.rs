//! How often each entry that is being watched was met, and how often it was used.

use std::collections::BTreeMap;
use std::fmt;

use rustc_hash::FxHashMap;
use serde::Serialize;
use tickdelve_rules::schema::UseVerb;
use tickdelve_rules::{ContentKind, Id, Rules};
use tickdelve_sim::{AttackKind, Command, Event, PerceivedActor, PlayerId, View, World};
use tickdelve_worldgen::{GeneratedFloor, Item};

use super::Run;

/// The kinds of entry whose use can be told from a game.
const COUNTED_KINDS: [&str; 23] = [
    "ability",
    "affix",
    "artifact",
    "background",
    "blueprint",
    "branch",
    "cloud",
    "god",
    "harm",
    "item",
    "layout",
    "meter",
    "monster",
    "property",
    "shop",
    "skill",
    "species",
    "spell",
    "status",
    "talent",
    "terrain",
    "vault",
    "zone",
];
/// What a character has changes slowly, so it is looked over only this often.
const ACTIONS_BETWEEN_LOOKS: u64 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct EntryCount {
    pub met: u64,
    pub used: u64,
}

/// By `KIND.ID`. It is `None` for an entry whose use cannot be told, such as a section of the tuning.
pub type EntryCounts = BTreeMap<String, Option<EntryCount>>;

#[derive(Default)]
pub(super) struct EntryTracker {
    counts: FxHashMap<(&'static str, usize), EntryCount>,
    looked_at: Option<u64>,
}

impl EntryTracker {
    fn count<T: ContentKind>(&mut self, id: Id<T>) -> &mut EntryCount {
        self.counts.entry((T::KIND, id.index())).or_default()
    }

    fn meet<T: ContentKind>(&mut self, id: Id<T>) {
        self.count(id).met += 1;
    }

    fn note_use<T: ContentKind>(&mut self, id: Id<T>) {
        let count = self.count(id);
        (count.met, count.used) = (count.met.max(1), count.used + 1);
    }

    /// For what is used by being there at all.
    fn meet_and_use<T: ContentKind>(&mut self, id: Id<T>) {
        self.meet(id);
        self.note_use(id);
    }

    /// For what lasts, and so counts once in a game.
    fn have<T: ContentKind>(&mut self, id: Id<T>, is_in_use: bool) {
        let count = self.count(id);
        (count.met, count.used) = (count.met.max(1), count.used.max(is_in_use.into()));
    }

    pub(super) fn before(&mut self, world: &World, player: PlayerId, command: &Command) {
        if let Command::Use { item: letter, .. }
        | Command::Fire { item: Some(letter), .. }
        | Command::Meld { item: letter, .. } = *command.unforced()
            && let Some((_, item, _)) = world.carried_by(player).find(|carried| carried.0 == letter)
        {
            self.note_use(item.kind);
        }
        let view = world.view(player);
        if matches!(command.unforced(), Command::Choose { .. } | Command::Memorise { .. })
            || self
                .looked_at
                .is_none_or(|then| view.totals().actions >= then + ACTIONS_BETWEEN_LOOKS)
        {
            self.look_over(world, player);
        }
        for active in view.statuses().chain(view.creatures().flat_map(|other| other.statuses())) {
            self.have(active.id, true);
        }
        for &id in view.auras() {
            self.have(id, true);
        }
    }

    pub(super) fn hear(&mut self, view: View<'_>) {
        let rules = view.rules();
        for event in view.events() {
            match *event {
                Event::Sighted { who: PerceivedActor::Monster { kind, .. } }
                | Event::Summoned { who: PerceivedActor::Monster { kind, .. } }
                | Event::Became { kind, .. } => {
                    self.meet(kind);
                    for &ability in &rules[kind].abilities {
                        self.meet(ability);
                    }
                    for (prop, _) in rules[kind].props.iter() {
                        self.have(prop, true);
                    }
                }
                Event::Hit { who, whom, .. }
                | Event::Missed { who, whom, .. }
                | Event::Died { who, by: whom, .. } => {
                    for fighter in [who, whom] {
                        if let PerceivedActor::Monster { kind, .. } = fighter {
                            self.note_use(kind);
                        }
                    }
                    if let Event::Hit { with: AttackKind::Weapon(kind), .. } = *event {
                        self.note_use(kind);
                    }
                }
                Event::Ability { who, ability } | Event::WindsUp { who, ability } => {
                    self.note_use(ability);
                    if let PerceivedActor::Monster { kind, .. } = who {
                        self.note_use(kind);
                    }
                }
                Event::Cast { spell, .. } => self.note_use(spell),
                // Plain food is eaten with no command, and the event has only its name.
                Event::Used { ref item, verb: UseVerb::Eat, .. } => {
                    let foods = rules.items.iter().filter(|(_, kind)| {
                        rules[kind.class].verb == Some(UseVerb::Eat) && item.contains(&kind.name)
                    });
                    if let Some((id, _)) = foods.max_by_key(|(_, kind)| kind.name.len()) {
                        self.have(id, true);
                    }
                }
                Event::Status { status, .. } => self.meet_and_use(status),
                Event::CloudAppeared { cloud } => self.meet_and_use(cloud),
                Event::Hurt { harm: Some(harm), .. } => self.meet_and_use(harm),
                Event::Reshaped { terrain } => self.meet_and_use(terrain),
                _ => {}
            }
        }
    }

    pub(super) fn look_over(&mut self, world: &World, player: PlayerId) {
        let (view, rules) = (world.view(player), world.rules());
        self.looked_at = Some(view.totals().actions);
        self.have(view.species(), true);
        self.have(view.background(), true);
        for (_, item, is_equipped) in world.carried_by(player) {
            let kind = &rules[item.kind];
            let has_no_use = kind.slot.is_none()
                && kind.usage.is_none()
                && kind.weapon.is_none()
                && kind.spells.is_empty();
            self.have(
                item.kind,
                is_equipped
                    || has_no_use
                    || kind.spells.iter().any(|spell| view.spells().contains(spell)),
            );
            for affix in &item.affixes {
                self.have(affix.id, is_equipped);
            }
            if let Some(artifact) = item.artifact {
                self.have(artifact, is_equipped);
            }
        }
        for id in view
            .abilities()
            .map(|(id, _)| id)
            .chain(view.moves().iter().copied())
            .chain(view.offers().flatten().copied())
        {
            self.have(id, false);
        }
        for id in view.spells().iter().copied().chain(
            view.unlearned_spells().into_iter().filter(|&id| view.casting_stats(id).failure <= 25),
        ) {
            self.have(id, false);
        }
        for id in view.talent_choices().into_iter().flatten() {
            self.have(id, false);
        }
        for &id in view.talents() {
            self.have(id, true);
        }
        for id in view.blueprints() {
            self.have(id, false);
        }
        for id in view.built() {
            self.have(id, true);
        }
        for active in view.lasting() {
            self.have(active.id, true);
        }
        for (id, ..) in view.meters() {
            self.have(id, true);
        }
        for (prop, _) in view.props().iter() {
            self.have(prop, true);
        }
        for id in rules.skills.ids().filter(|&id| view.aptitude(id).is_some()) {
            self.have(id, view.skill(id) > 0);
        }
        if let Some(faith) = view.faith() {
            self.have(faith.god, true);
        }
    }

    /// For each floor that was visited, as it was first made.
    pub(super) fn visit(&mut self, rules: &Rules, floor: &GeneratedFloor) {
        self.meet_and_use(floor.place.branch);
        self.meet_and_use(floor.place.zone(rules));
        if let Some(layout) = floor.layout {
            self.meet_and_use(layout);
        }
        for &vault in &floor.vaults {
            self.meet_and_use(vault);
        }
        for placed in &floor.shops {
            self.meet_and_use(placed.shop);
        }
        for terrain in
            rules.terrains.ids().filter(|&id| !floor.map.cells_where(|own| own == id).is_empty())
        {
            self.meet_and_use(terrain);
            for (god, _) in rules.gods.iter().filter(|(_, god)| god.altar == terrain) {
                self.meet(god);
            }
        }
        let carried = floor.monsters.iter().flat_map(|monster| &monster.carried);
        for item in floor.items.iter().map(|(_, item)| item).chain(carried) {
            self.find(rules, item);
        }
    }

    fn find(&mut self, rules: &Rules, item: &Item) {
        self.meet(item.kind);
        if rules[rules[item.kind].class].money {
            self.note_use(item.kind);
        }
        for affix in &item.affixes {
            self.meet(affix.id);
        }
        if let Some(artifact) = item.artifact {
            self.meet(artifact);
        }
    }

    pub(super) fn finish(&self, rules: &Rules, watched: &[String]) -> EntryCounts {
        let count = |entry: &str| {
            let (kind, key) = entry.split_once('.')?;
            let kind = COUNTED_KINDS.into_iter().find(|&counted| counted == kind)?;
            let index = rules.keys_of(kind)?.iter().position(|own| own == key)?;
            let count = self.counts.get(&(kind, index)).copied().unwrap_or_default();
            let is_silent =
                kind == tickdelve_rules::schema::Ability::KIND && rules.is_used_by_an_effect(key);
            (!is_silent).then_some(count)
        };
        watched.iter().map(|entry| (entry.clone(), count(entry))).collect()
    }
}

/// The counts of many games, added up.
#[derive(Clone, Debug, Default, Serialize)]
pub struct EntryUse {
    /// Those that were never met, or never used.
    pub unused: Vec<String>,
    pub entries: EntryCounts,
}

impl EntryUse {
    pub(crate) fn of<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Self {
        let mut entries = EntryCounts::new();
        for (entry, count) in runs.into_iter().flat_map(|run| &run.entries) {
            let sum = entries.entry(entry.clone()).or_default();
            *sum = count.map(|count| {
                let sum = sum.unwrap_or_default();
                EntryCount {
                    met: sum.met.saturating_add(count.met),
                    used: sum.used.saturating_add(count.used),
                }
            });
        }
        let unused = entries.iter().filter(|(_, count)| count.is_some_and(|count| count.used == 0));
        Self { unused: unused.map(|(entry, _)| entry.clone()).collect(), entries }
    }

    /// Those with a zero first, and those that are not counted last.
    pub(crate) fn rows(&self) -> Vec<(&String, Option<EntryCount>)> {
        let mut rows = Vec::from_iter(self.entries.iter().map(|(entry, &count)| (entry, count)));
        rows.sort_by_key(|(_, count)| count.map_or((u64::MAX, 0), |count| (count.used, count.met)));
        rows
    }

    /// Why there can be no verdict, if something was never used.
    pub fn objection(&self) -> Option<String> {
        let named = match &self.unused[..] {
            [] => return None,
            [one] => format!("{one} was"),
            [first, others @ ..] => format!("{first} and {} more were", others.len()),
        };
        Some(format!(
            "There is no verdict, because {named} never used. Try more games, a character that meets it, --bot expert, or a `hint` in its `use`."
        ))
    }
}

/// Nothing, if no entry was watched.
impl fmt::Display for EntryUse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.entries.is_empty() {
            return Ok(());
        }
        write!(f, "\n\n{:<44}{:>9}{:>9}", "What the packs add or change", "met", "used")?;
        self.rows().into_iter().try_for_each(|(entry, count)| match count {
            Some(EntryCount { met, used }) => write!(f, "\n  {entry:<42}{met:>9}{used:>9}"),
            None => write!(f, "\n  {entry:<42}{:>18}", "not counted"),
        })
    }
}
