//! Earning achievements.

use tickdelve_rules::schema::{Achievement, Background, Challenge, God, Scenario, Species};
use tickdelve_rules::{Depth, Id};

use crate::state::actor::Actor;
use crate::state::character::Character;
use crate::state::character::history::{MilestoneKind, Outcome};
use crate::state::floor::ActorIndex;
use crate::systems::context::FloorContext;

/// What even a score tells of a game.
pub(crate) struct GameSummary<'a> {
    pub(crate) won: bool,
    pub(crate) depth: Depth,
    pub(crate) species: Option<Id<Species>>,
    pub(crate) background: Option<Id<Background>>,
    pub(crate) god: Option<Id<God>>,
    pub(crate) scenario: Option<Id<Scenario>>,
    pub(crate) challenges: &'a [Id<Challenge>],
    pub(crate) level: u8,
    pub(crate) actions: u64,
    pub(crate) aut: u64,
    pub(crate) kills: u32,
}

impl GameSummary<'_> {
    pub(crate) fn fits(&self, wanted: &Achievement) -> bool {
        (self.won || !wanted.won)
            && wanted.scenario == self.scenario
            && wanted.depth.is_none_or(|depth| self.depth >= depth)
            && (wanted.species.is_none() || wanted.species == self.species)
            && (wanted.background.is_none() || wanted.background == self.background)
            && (wanted.god.is_none() || wanted.god == self.god)
            && wanted.challenge.is_none_or(|id| self.challenges.contains(&id))
            && self.challenges.len() >= wanted.challenges.into()
            && wanted.most_level.is_none_or(|most| self.level <= most)
            && wanted.most_actions.is_none_or(|most| self.actions <= most)
            && wanted.most_aut.is_none_or(|most| self.aut <= most)
            && wanted.most_kills.is_none_or(|most| self.kills <= most)
    }
}

pub(crate) fn award(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let (actor, character) = (&ctx.floor.actors[index], ctx.character(index));
    let summary = GameSummary {
        won: character.outcome == Some(Outcome::Won),
        depth: character.totals.deepest,
        species: Some(character.species),
        background: Some(character.background),
        god: character.faith.map(|faith| faith.god),
        scenario: ctx.plan.options.scenario,
        challenges: &ctx.plan.options.challenges,
        level: character.level,
        actions: character.totals.actions,
        aut: character.totals.aut,
        kills: character.totals.kills,
    };
    let earned = ctx.rules.achievements.iter().filter(|(id, wanted)| {
        summary.fits(wanted)
            && fits_the_game(actor, character, wanted)
            && !character.achievements.contains(id)
    });
    let earned = Vec::from_iter(earned.map(|(id, _)| id));
    ctx.character_mut(index).achievements.extend(earned);
}

fn fits_the_game(actor: &Actor, character: &Character, wanted: &Achievement) -> bool {
    let has_passed = |kind| character.milestones.iter().any(|milestone| milestone.kind == kind);
    wanted.did.iter().all(|(&deed, &least)| character.count_of(deed) >= least)
        && wanted
            .never
            .iter()
            .all(|&deed| character.deeds.is_some() && character.count_of(deed) == 0)
        && wanted.props.iter().all(|(prop, &least)| actor.get(prop) >= least)
        && wanted.slew.iter().all(|&kind| has_passed(MilestoneKind::Slew(kind)))
        && wanted.entered.is_none_or(|branch| has_passed(MilestoneKind::Entered(branch)))
        && wanted
            .carries
            .iter()
            .all(|&kind| character.inventory.iter().any(|carried| carried.item.kind == kind))
}
