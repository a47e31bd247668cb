//! What a player knows of their own character. It needs no floor, so systems can ask it too.

pub(crate) mod combat_stats;
pub(crate) mod comparison;
pub(crate) mod inventory;
pub(crate) mod memory;

use tickdelve_rules::schema::{
    Background, Effect, ItemKind, Meter, MeterTier, NamedEffect, Skill, Species, Status,
};
use tickdelve_rules::{Depth, Energy, Grants, Id, Prop, Props, Quantity, Rules, Vars, prop};
use tickdelve_worldgen::{DungeonPlan, Place, Pos, Seed};

use crate::state::actor::{ActiveStatus, Actor};
use crate::state::character::Character;
use crate::state::character::history::{GameTotals, Milestone, MilestoneKind, Outcome};
use crate::state::character::skills::SkillTraining;
use crate::state::event::Event;
use crate::state::refusal::Refusal;

#[derive(Clone, Copy)]
pub struct CharacterView<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) plan: &'a DungeonPlan,
    pub(crate) place: Place,
    pub(crate) me: &'a Actor,
    pub(crate) character: &'a Character,
}

impl<'a> CharacterView<'a> {
    pub fn rules(self) -> &'a Rules {
        self.rules
    }

    /// The word `secret`, where players are not to know it.
    pub fn seed(self) -> Seed {
        if self.plan.options.secret_seed { Seed::new("secret") } else { self.plan.seed.clone() }
    }

    pub fn place(self) -> Place {
        self.place
    }

    pub fn depth(self) -> Depth {
        self.place.depth(self.rules)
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

    /// Each point takes an aut off the next actions. A debt adds to the next one.
    pub fn energy(self) -> Energy {
        self.character.energy
    }

    /// What a name in a formula would read of the player.
    pub fn read(self, quantity: &Quantity) -> i32 {
        match quantity {
            Quantity::Property(key) => {
                self.rules.find(key).map_or(0, |prop| self.props().get(prop))
            }
            _ => self.me.read(self.rules, quantity),
        }
    }

    pub fn gold(self) -> u32 {
        self.character.gold
    }

    pub fn totals(self) -> GameTotals {
        self.character.totals
    }

    pub fn milestones(self) -> &'a [Milestone] {
        &self.character.milestones
    }

    /// Whether it has won, and come back to play on in a shared world.
    pub fn has_won_before(self) -> bool {
        let earlier = &self.milestones()
            [..self.milestones().len().saturating_sub(self.outcome().iter().len())];
        earlier.iter().any(|milestone| milestone.kind == MilestoneKind::Ended(Outcome::Won))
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
        self.me
            .statuses
            .iter()
            .filter(move |status| !self.rules[status.id].lasting && !self.rules[status.id].hidden)
    }

    /// Mutations, afflictions and other statuses that stay.
    pub fn lasting(self) -> impl Iterator<Item = &'a ActiveStatus> + Clone {
        self.me
            .statuses
            .iter()
            .filter(move |status| self.rules[status.id].lasting && !self.rules[status.id].hidden)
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

    pub fn training(self, skill: Id<Skill>) -> SkillTraining {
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

    /// Refuses if the player has any of `props`.
    #[inline]
    pub(crate) fn refuse_if(self, props: &[Prop]) -> Result<(), Refusal> {
        match props.iter().find(|&&prop| self.me.has(prop)) {
            Some(&prop) => Err(Refusal::Prevented(self.explain_prop(prop, 1))),
            None => Ok(()),
        }
    }

    /// Why `prop` is pushed the way of `sign`, as a clause: `while you are silenced`.
    pub(crate) fn explain_prop(self, prop: Prop, sign: i32) -> String {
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
            pushes(grants) || grants.iter().any(|(granted, _)| pushes(&self.rules[granted].implies))
        });
        match cause {
            Some((state, _)) => format!("while you are {state}"),
            None if sign > 0 => format!("because you {}", self.rules[prop].phrase()),
            None => format!("because you have no {}", self.rules[prop].name),
        }
    }
}
