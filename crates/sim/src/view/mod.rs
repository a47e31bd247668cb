//! What one player knows. Screens, bots and the automatic commands see nothing else.
//!
//! Only this module's children can reach the floor behind a view, and they show of it only what is
//! in sight.

mod aim;
mod creature;
mod danger;
mod forecast;
mod item;
mod known_item;
mod map;
mod profile;
mod scene;

use tickdelve_rules::schema::{Ability, Background, ItemKind, Meter, Skill, Species, Tier};
use tickdelve_rules::{Aut, Depth, Id, Prop, Props, Rules, Vars, prop};
use tickdelve_worldgen::{Place, Plan, Pos, Seed};

use crate::actor::Actor;
use crate::character::Character;
use crate::floor::Floor;
use crate::{ActiveStatus, Command, Event, Milestone, Outcome, Refusal, Tally, Training};
pub use aim::Trajectory;
pub use creature::Creature;
pub use forecast::{Answer, Forecast};
pub use item::Held;
pub use known_item::KnownItem;
pub use profile::Profile;
pub use scene::{Layer, Scene, Tile};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) rules: &'a Rules,
    plan: &'a Plan,
    floor: &'a Floor,
    pub(crate) me: &'a Actor,
    pub(crate) character: &'a Character,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(rules: &'a Rules, plan: &'a Plan, floor: &'a Floor, index: usize) -> Self {
        let me = &floor.actors[index];
        Self { rules, plan, floor, me, character: me.character().expect("only players have views") }
    }

    pub fn rules(self) -> &'a Rules {
        self.rules
    }

    pub fn seed(self) -> &'a Seed {
        &self.plan.seed
    }

    pub fn place(self) -> Place {
        self.floor.place
    }

    pub fn depth(self) -> Depth {
        self.floor.place.depth(self.rules)
    }

    #[inline]
    pub fn pos(self) -> Pos {
        self.me.pos
    }

    pub fn species(self) -> Id<Species> {
        self.character.species
    }

    pub fn background(self) -> Id<Background> {
        self.character.background
    }

    pub fn level(self) -> u8 {
        self.character.level
    }

    /// The way to the next level that has been covered, in percent.
    pub fn level_progress(self) -> u32 {
        (u64::from(self.character.experience) * 100
            / u64::from(self.character.experience_needed(self.rules))) as u32
    }

    pub fn hp(self) -> i32 {
        self.me.hp
    }

    pub fn max_hp(self) -> i32 {
        self.me.max_hp()
    }

    pub fn mana(self) -> i32 {
        self.character.mana.points
    }

    pub fn max_mana(self) -> i32 {
        self.me.get(prop::MAX_MP)
    }

    /// Every property, summed over all its known sources.
    pub fn props(self) -> &'a Props {
        self.me.apparent_props()
    }

    pub fn gold(self) -> u32 {
        self.character.gold
    }

    pub fn tally(self) -> Tally {
        self.character.tally
    }

    pub fn timeline(self) -> &'a [Milestone] {
        &self.character.timeline
    }

    /// `None` while the game goes on.
    pub fn outcome(self) -> Option<Outcome> {
        self.character.outcome
    }

    /// What the last command, and the time that it took, brought.
    pub fn events(self) -> &'a [Event] {
        &self.character.events
    }

    pub fn statuses(self) -> &'a [ActiveStatus] {
        &self.me.statuses
    }

    /// Each meter, with its points and its tier.
    pub fn meters(self) -> impl Iterator<Item = (Id<Meter>, i32, &'a Tier)> {
        self.character
            .meters
            .iter()
            .map(move |(id, gauge)| (id, gauge.points, self.rules[id].tier(gauge.points)))
    }

    pub fn training(self, skill: Id<Skill>) -> Training {
        self.character.skills.get(skill).copied().unwrap_or_default()
    }

    /// The way to a skill's next level that has been covered, in percent.
    pub fn skill_progress(self, skill: Id<Skill>) -> u32 {
        let training = self.training(skill);
        let cost =
            |level: u8| u64::from(self.character.skill_cost(self.rules, skill, level).unwrap_or(0));
        let (from, to) = (cost(training.level), cost(training.level.saturating_add(1)));
        (u64::from(training.points).saturating_sub(from) * 100)
            .checked_div(to.saturating_sub(from))
            .unwrap_or(0)
            .min(99) as u32
    }

    /// Skill points that wait because no skill is in training.
    pub fn unspent_points(self) -> u32 {
        self.character.unspent
    }

    /// Each ability, and the time until it is ready.
    pub fn abilities(self) -> impl Iterator<Item = (Id<Ability>, Aut)> {
        let gained = self.rules[self.species()]
            .abilities
            .iter()
            .filter(move |(_, level)| **level <= self.level());
        let mut abilities: Vec<Id<Ability>> = gained.map(|(id, _)| id).collect();
        for item in self
            .character
            .pack
            .iter()
            .filter(|carried| carried.is_in_its_slot(self.rules))
            .map(|carried| &carried.item)
        {
            let affixed = item
                .affixes
                .iter()
                .filter(|own| own.known && own.value > 0)
                .flat_map(|own| &self.rules[own.id].abilities);
            abilities.extend(self.rules[item.kind].abilities.iter().chain(affixed));
        }
        abilities.sort_by_key(|&id| self.rules.key(id));
        abilities.dedup();
        abilities
            .into_iter()
            .map(move |id| (id, self.me.cooldowns.get(id).copied().unwrap_or_default()))
    }

    /// What has to be carried out of this branch to win.
    pub fn prize(self) -> Option<Id<ItemKind>> {
        self.rules[self.place().branch].finale.as_ref().map(|finale| finale.prize)
    }

    /// Whether [`Command::Continue`] has something to go on with.
    #[inline]
    pub fn is_busy(self) -> bool {
        self.character.outcome.is_none()
            && (self.character.activity.is_some() || self.me.has(prop::HELPLESS))
    }

    /// Whether a command would be carried out.
    pub fn check(self, command: &Command) -> Result<(), Refusal> {
        self.intend(command).map(|_| ())
    }

    /// Refuses if the player has any of `props`.
    #[inline]
    pub(crate) fn unless(self, props: &[Prop]) -> Result<(), Refusal> {
        match props.iter().find(|&&prop| self.me.has(prop)) {
            Some(&prop) => Err(Refusal::Prevented(self.blame(prop, 1))),
            None => Ok(()),
        }
    }

    /// What pushes `prop` the way of `sign`, as it follows "while".
    pub(crate) fn blame(self, prop: Prop, sign: i32) -> String {
        let statuses = self
            .statuses()
            .iter()
            .map(|status| &self.rules[status.id])
            .map(|status| (&status.name, &status.props));
        let tiers = self.meters().map(|(_, _, tier)| (&tier.name, &tier.props));
        let vars = Vars { level: self.level().into(), power: 1, ..Vars::default() };
        let mut causes = statuses.chain(tiers);
        let cause = causes.find(|(_, grants)| {
            grants.get(prop).is_some_and(|amount| amount.value(&vars).signum() == sign)
        });
        cause.map_or_else(
            || format!("as you are ({})", self.rules[prop].name),
            |(name, _)| name.clone(),
        )
    }
}
