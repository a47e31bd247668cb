//! What one player knows. Screens, bots and the automatic commands see nothing else.
//!
//! Only this module's children can reach the floor behind a view, and they show of it only what is
//! in sight.

mod aim;
mod air;
mod atlas;
mod creature;
mod danger;
mod forecast;
mod item;
mod known_item;
mod map;
mod profile;
mod rehearsal;
mod risk;
mod scene;
mod shared;

use tickdelve_rules::schema::{
    Background, Effect, ItemKind, Meter, MeterTier, NamedEffect, Skill, Species, Status,
};
use tickdelve_rules::{Depth, Grants, Id, Prop, Props, Rules, Vars, prop};
use tickdelve_worldgen::{DungeonPlan, Place, Pos, Seed};

use crate::actor::Actor;
use crate::character::Character;
use crate::floor::Floor;
use crate::{ActiveStatus, Command, Event, Milestone, Outcome, Refusal, Tally, Training};
pub use aim::Trajectory;
pub use atlas::KnownFloor;
pub use creature::Creature;
pub use forecast::{Answer, Forecast};
pub use item::Held;
pub use known_item::KnownItem;
pub use profile::Profile;
pub use rehearsal::{Rehearsal, Upshot};
pub(crate) use risk::push_new;
pub use scene::{Layer, Scene, Tile};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) plan: &'a DungeonPlan,
    floor: &'a Floor,
    pub(crate) me: &'a Actor,
    pub(crate) character: &'a Character,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(
        rules: &'a Rules,
        plan: &'a DungeonPlan,
        floor: &'a Floor,
        index: usize,
    ) -> Self {
        let me = &floor.actors[index];
        Self { rules, plan, floor, me, character: me.character().expect("only players have views") }
    }

    /// The same view, if the player were as `body` is.
    fn with_body<'b>(self, body: &'b Actor) -> View<'b>
    where
        'a: 'b,
    {
        View { me: body, character: body.character().unwrap_or(self.character), ..self }
    }

    pub fn rules(self) -> &'a Rules {
        self.rules
    }

    /// The word `secret`, where players are not to know it.
    pub fn seed(self) -> Seed {
        if self.plan.options.secret_seed { Seed::new("secret") } else { self.plan.seed.clone() }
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

    /// Those that time will end.
    pub fn statuses(self) -> impl Iterator<Item = &'a ActiveStatus> + Clone {
        self.me.statuses.iter().filter(move |status| !self.rules[status.id].lasting)
    }

    /// Mutations, afflictions and other statuses that stay.
    pub fn lasting(self) -> impl Iterator<Item = &'a ActiveStatus> + Clone {
        self.me.statuses.iter().filter(move |status| self.rules[status.id].lasting)
    }

    /// The statuses of the auras that the player stands in.
    pub fn auras(self) -> &'a [Id<Status>] {
        &self.me.auras
    }

    /// What a named effect comes to for this character.
    pub fn resolve(self, id: Id<NamedEffect>) -> &'a [Effect] {
        self.me.resolve(self.rules, id)
    }

    /// The level that counts, with any bonus or drain.
    pub fn skill(self, skill: Id<Skill>) -> u8 {
        self.character.skill_with(self.rules, self.props(), skill)
    }

    /// `None` for a skill that cannot be trained.
    pub fn aptitude(self, skill: Id<Skill>) -> Option<i8> {
        self.character.aptitude(self.rules, skill)
    }

    pub fn is_exiled(self) -> bool {
        self.rules[self.place().branch].exile
    }

    /// Each meter, with its points and its tier.
    pub fn meters(self) -> impl Iterator<Item = (Id<Meter>, i32, &'a MeterTier)> {
        self.character.meters.iter().map(move |(id, gauge)| {
            (id, gauge.points, self.rules[id].tier(gauge.points, self.level()))
        })
    }

    /// One that has fallen below its ordinary tier.
    pub fn low_meter(self) -> Option<Id<Meter>> {
        let is_low = |id: Id<Meter>, points: i32| {
            let meter = &self.rules[id];
            meter.tiers.iter().position(|tier| tier.quiet)
                > Some(meter.tier_index(points, self.level()))
        };
        self.meters().find(|&(id, points, _)| is_low(id, points)).map(|meter| meter.0)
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

    /// What has to be carried out of the dungeon to win.
    pub fn prize(self) -> Option<Id<ItemKind>> {
        self.rules[self.rules.tuning.start.branch].finale.as_ref().map(|finale| finale.prize)
    }

    /// Whether [`Command::Continue`] has something to go on with.
    #[inline]
    pub fn is_busy(self) -> bool {
        self.me.present && (self.character.activity.is_some() || self.me.has(prop::HELPLESS))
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

    /// Why `prop` is pushed the way of `sign`, as a clause: `while you are silenced`.
    pub(crate) fn blame(self, prop: Prop, sign: i32) -> String {
        let statuses = self
            .me
            .statuses
            .iter()
            .map(|status| &status.id)
            .chain(self.auras())
            .map(|&id| &self.rules[id])
            .map(|status| (status.name.as_str(), &status.props));
        let tiers = self.meters().map(|(_, _, tier)| (tier.state(), &tier.props));
        let vars = Vars { level: self.level().into(), power: 1, ..Vars::default() };
        let pushes = |grants: &Grants| {
            grants.get(prop).is_some_and(|amount| amount.value(&vars).signum() == sign)
        };
        let cause = statuses.chain(tiers).find(|(_, grants)| {
            pushes(grants) || grants.iter().any(|(own, _)| pushes(&self.rules[own].implies))
        });
        match cause {
            Some((state, _)) => format!("while you are {state}"),
            None if sign > 0 => format!("because you {}", self.rules[prop].phrase()),
            None => format!("because you have no {}", self.rules[prop].name),
        }
    }
}
