//! What a seed settles before any floor exists.

use std::fmt;

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{
    Artifact, Blueprint, Branch, Challenge, DepthSeal, God, ItemKind, MonsterKind, Scenario, Zone,
};
use tickdelve_rules::{Depth, Id, IdMap, Loot, Rng, Rules, grammar};

use crate::Item;
use crate::gate::{self, BranchEntrance};
use crate::item::floor_loot;
use crate::planting::Planting;

/// A whole number, or any text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(String);

impl Seed {
    pub fn new(text: &str) -> Self {
        let text = text.trim();
        Self(text.parse::<u64>().map_or_else(|_| text.to_owned(), |number| number.to_string()))
    }

    pub fn number(&self) -> u64 {
        self.0.parse().unwrap_or_else(|_| Rng::derive(0, &self.0))
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(number.to_string())
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&grammar::printable(&self.0))
    }
}

/// One floor of one branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub branch: Id<Branch>,
    /// From 0, at the top of the branch.
    pub level: u8,
}

impl Place {
    pub fn start(rules: &Rules) -> Self {
        Self { branch: rules.tuning.start.branch, level: 0 }
    }

    pub fn depth(self, rules: &Rules) -> Depth {
        let depths = &rules[self.branch].depths;
        depths.get(usize::from(self.level)).or(depths.last()).copied().unwrap_or_default()
    }

    /// Its pace on the frame clock.
    pub fn frames_per_turn(self, rules: &Rules) -> u32 {
        let by_depth = || rules.tuning.time.frames_per_turn.at(self.depth(rules).0.into()) as u32;
        rules[self.branch].frames_per_turn.map_or_else(by_depth, |frames| frames.get().into())
    }

    pub fn zone(self, rules: &Rules) -> Id<Zone> {
        let zones = rules.zones_of_floors(self.branch);
        *zones.get(usize::from(self.level)).or(zones.last()).expect("a checked branch has a zone")
    }

    pub fn town(rules: &Rules) -> Option<Self> {
        Some(Self { branch: rules.tuning.start.town?, level: 0 })
    }

    pub fn is_town(self, rules: &Rules) -> bool {
        rules.tuning.start.town == Some(self.branch)
    }

    /// Within its branch, or the town above the first.
    pub fn above(self, rules: &Rules) -> Option<Self> {
        if self == Self::start(rules) {
            return Self::town(rules);
        }
        Some(Self { level: self.level.checked_sub(1)?, ..self })
            .filter(|_| !rules[self.branch].exile && !rules[self.branch].one_way)
    }

    /// Where a shaft of its zone comes out. None leads to a sealed floor, or to the last.
    pub fn shaft_destination(self, rules: &Rules) -> Option<Self> {
        let floors = rules[self.zone(rules)].shafts.as_ref()?.floors.get();
        let to = (0..floors).try_fold(self, |place, _| place.below(rules))?;
        (to.seal(rules).is_none() && to.below(rules).is_some()).then_some(to)
    }

    /// What keeps it closed.
    pub fn seal(self, rules: &Rules) -> Option<DepthSeal> {
        rules[self.branch].seal.filter(|seal| self.depth(rules) >= seal.depth)
    }

    /// Every floor of a branch, from the top.
    pub fn all(rules: &Rules, branch: Id<Branch>) -> impl Iterator<Item = Self> + use<> {
        (0..rules[branch].depths.len()).map(move |level| Self { branch, level: level as u8 })
    }

    /// What the guardian carries, if this is the last floor of a branch that has one.
    #[inline]
    pub fn prize(self, rules: &Rules) -> Option<Id<tickdelve_rules::schema::ItemKind>> {
        let branch = &rules[self.branch];
        let is_last = usize::from(self.level) + 1 == branch.depths.len();
        Some(branch.finale.as_ref().filter(|_| is_last)?.prize)
    }

    pub fn below(self, rules: &Rules) -> Option<Self> {
        if self.is_town(rules) {
            return Some(Self::start(rules));
        }
        let level = self.level.checked_add(1)?;
        (usize::from(level) < rules[self.branch].depths.len() && !rules[self.branch].exile)
            .then_some(Self { level, ..self })
    }
}

/// The choices besides the seed that shape a dungeon.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct DungeonOptions {
    /// Artifacts that are not famous have some of their magic rerolled.
    pub random_artifacts: bool,
    /// Players are not shown the seed.
    pub secret_seed: bool,
    /// Many play in it at once, in real time, and its floors are made anew.
    pub shared: bool,
    /// In real time, blows and shots do not need a frame each.
    pub unlimited_blows: bool,
    /// Games of one seed that differ in this have the same dungeon, but other dice in play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub luck: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenario: Option<Id<Scenario>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub challenges: Vec<Id<Challenge>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DungeonPlan {
    pub seed: Seed,
    pub options: DungeonOptions,
    appearances: IdMap<ItemKind, String>,
    /// The floor that holds each artifact of this game.
    pub(crate) artifacts: IdMap<Artifact, Option<Place>>,
    pub(crate) altars: Vec<(Place, Id<God>)>,
    /// The blueprints of this game, each with the level at which it dawns if it is not written down.
    pub(crate) blueprints: Vec<(Id<Blueprint>, Option<u8>)>,
    pub(crate) plantings: Vec<Planting>,
    /// The side branches of this game.
    gates: Vec<BranchEntrance>,
    pub(crate) uniques: Vec<(Place, Id<MonsterKind>)>,
}

impl DungeonPlan {
    pub fn new(rules: &Rules, seed: Seed) -> Self {
        Self::with_options(rules, seed, DungeonOptions::default())
    }

    /// Where a new character arrives.
    pub fn first_place(&self, rules: &Rules) -> Place {
        Place {
            level: self.options.scenario.map_or(0, |id| rules[id].first_level(rules)),
            ..Place::start(rules)
        }
    }

    /// The scenario that draws this floor, and which of its floors that is.
    pub fn scenario_at<'r>(&self, rules: &'r Rules, place: Place) -> Option<(&'r Scenario, usize)> {
        let scenario =
            &rules[self.options.scenario.filter(|_| place.branch == rules.tuning.start.branch)?];
        let floor = usize::from(place.level.checked_sub(scenario.first_level(rules))?);
        (floor < scenario.floors.len()).then_some((scenario, floor))
    }

    pub fn has_luck(&self, rules: &Rules) -> bool {
        self.options.scenario.is_none_or(|id| rules[id].has_luck())
    }

    /// A plan that places nothing, and gives no item a disguise.
    pub fn blank(seed: Seed, options: DungeonOptions) -> Self {
        Self {
            seed,
            options,
            appearances: IdMap::default(),
            artifacts: IdMap::default(),
            altars: Vec::new(),
            blueprints: Vec::new(),
            plantings: Vec::new(),
            gates: Vec::new(),
            uniques: Vec::new(),
        }
    }

    pub fn with_options(rules: &Rules, seed: Seed, options: DungeonOptions) -> Self {
        let mut plan = Self::blank(seed, options);
        if plan.options.scenario.is_some() {
            plan.assign_appearances(rules);
            return plan;
        }
        plan.gates = gate::deal(rules, &plan.seed);
        plan.place_uniques(rules);
        plan.assign_appearances(rules);
        plan.place_artifacts(rules);
        plan.place_altars(rules);
        plan.place_blueprints(rules);
        plan
    }

    /// Gives a place to the branches, uniques, gods and blueprints of content that has been added
    /// or put back. What already has a place keeps it.
    pub fn add_new_content(&mut self, rules: &Rules) {
        let mut fresh = Self::with_options(rules, self.seed.clone(), self.options.clone());
        fresh.gates.retain(|gate| self.branch_entrance(gate.branch).is_none());
        fresh.uniques.retain(|new| self.uniques.iter().all(|old| old.1 != new.1));
        fresh.altars.retain(|new| self.altars.iter().all(|old| old.1 != new.1));
        self.gates.extend(fresh.gates);
        self.uniques.extend(fresh.uniques);
        self.altars.extend(fresh.altars);
        // Blueprints and their materials are dealt together, so they are taken only as a whole.
        if fresh.blueprints.len() > self.blueprints.len()
            && self.blueprints.iter().all(|old| fresh.blueprints.contains(old))
        {
            (self.blueprints, self.plantings) = (fresh.blueprints, fresh.plantings);
        }
    }

    /// The floors of this game that last, and are not drawn by hand.
    fn generated_places<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = Place> + 'a {
        let branches = [rules.tuning.start.branch]
            .into_iter()
            .chain(self.gates.iter().map(|gate| gate.branch));
        branches
            .filter(|&branch| rules[branch].drawn.is_empty())
            .flat_map(|branch| Place::all(rules, branch))
    }

    fn place_uniques(&mut self, rules: &Rules) {
        let places: Vec<Place> =
            self.generated_places(rules).filter(|place| !rules[place.branch].one_way).collect();
        for (id, kind) in rules.monsters.iter().filter(|(_, kind)| kind.unique) {
            let Some(found) = kind.found else { continue };
            let mut rng = Rng::stream(self.seed.number(), format!("unique/{}", rules.key(id)));
            let at_home = places.iter().filter(|place| {
                kind.native_to.is_empty() || kind.native_to.contains(&place.zone(rules))
            });
            // One to a floor, so that each is an occasion.
            let free = at_home.filter(|place| self.uniques.iter().all(|other| other.0 != **place));
            let place = rng.weighted(free.map(|&place| (place, found.at(place.depth(rules)))));
            self.uniques.extend(
                place
                    .filter(|_| rng.percent(found.weight.min(100) as i32))
                    .map(|place| (place, id)),
            );
        }
    }

    pub(crate) fn gates(&self) -> &[BranchEntrance] {
        &self.gates
    }

    /// The way into a side branch, if this game has it.
    pub fn branch_entrance(&self, branch: Id<Branch>) -> Option<&BranchEntrance> {
        self.gates.iter().find(|gate| gate.branch == branch)
    }

    /// Each goes to the shallowest floor whose loot draws it.
    fn place_artifacts(&mut self, rules: &Rules) {
        let mut places: Vec<Place> = self.generated_places(rules).collect();
        places.sort_by_key(|place| place.depth(rules));
        for place in places {
            for loot in floor_loot(rules, self, place, 0) {
                if let Loot::Artifact(artifact) = loot {
                    self.artifacts.entry(artifact).get_or_insert(place);
                }
            }
        }
    }

    /// Dealt round the floors in turn, so that the first of them never lack one.
    fn place_altars(&mut self, rules: &Rules) {
        let mut gods: Vec<Id<God>> = rules.gods.ids().collect();
        Rng::stream(self.seed.number(), "altars").shuffle(&mut gods);
        self.altars = crate::planting::floors_within(rules, rules.tuning.religion.altars)
            .into_iter()
            .cycle()
            .zip(gods)
            .collect();
    }

    /// The blueprints of this game, each with the level at which it dawns if it is not written down.
    pub fn blueprints(&self) -> &[(Id<Blueprint>, Option<u8>)] {
        &self.blueprints
    }

    /// The blueprints and the materials that are laid out on the floors.
    pub fn plantings(&self) -> &[Planting] {
        &self.plantings
    }

    /// The artifact as it is in this game, if `place` is the floor that holds it. In a shared world any
    /// floor may, since there it is each character who finds it only once.
    pub(crate) fn artifact_at(
        &self,
        rules: &Rules,
        id: Id<Artifact>,
        place: Place,
    ) -> Option<Item> {
        let mut rng = Rng::stream(self.seed.number(), format!("artifact/{}", rules.key(id)));
        let reroll = self.options.random_artifacts.then_some(&mut rng);
        (self.options.shared || self.artifacts.get(id) == Some(&Some(place)))
            .then(|| Item::artifact(rules, id, reroll))
    }

    /// Gives a look to each kind that needs one and has none, as happens when content is added.
    pub fn assign_appearances(&mut self, rules: &Rules) {
        // A stored look is shown as it is, so one that was edited to hold control codes is dealt anew.
        self.appearances.retain(|_, look| !look.contains(char::is_control));
        for (id, class) in rules.classes.iter().filter(|(_, class)| !class.appearances.is_empty()) {
            let mut looks: Vec<&String> = class.appearances.iter().collect();
            Rng::stream(self.seed.number(), format!("looks/{}", rules.key(id))).shuffle(&mut looks);
            let numbered = (2..).map(|number| format!("{} no. {number}", class.appearances[0]));
            let mut deck = looks.into_iter().cloned().chain(numbered);
            for (kind, _) in rules.items.iter().filter(|(_, item)| item.class == id) {
                if self.appearances.get(kind).is_none() {
                    let free =
                        deck.find(|look| self.appearances.iter().all(|(_, used)| used != look));
                    *self.appearances.entry(kind) = free.unwrap_or_default();
                }
            }
        }
    }

    /// What a kind is called until it is identified. `None` for one that is known on sight.
    pub fn appearance(&self, kind: Id<ItemKind>) -> Option<&str> {
        self.appearances.get(kind).map(String::as_str)
    }

    /// The name of a stream that decides play and not the dungeon, and so differs with luck.
    pub fn luck_stream_name(&self, purpose: &str) -> String {
        match self.options.luck {
            Some(luck) => format!("{purpose}/{luck}"),
            None => purpose.to_owned(),
        }
    }

    /// A floor's random stream for one purpose. It depends on no other floor, and on no player.
    pub fn stream(&self, rules: &Rules, place: Place, generation: u16, purpose: &str) -> Rng {
        Rng::stream(self.floor_seed(rules, place, generation), purpose)
    }

    pub(crate) fn floor_seed(&self, rules: &Rules, place: Place, generation: u16) -> u64 {
        let branch = Rng::derive(self.seed.number(), rules.key(place.branch));
        let [low, high] = generation.to_le_bytes();
        Rng::derive(branch, [place.level, low, high])
    }
}
