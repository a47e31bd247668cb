//! Which weapons kill in the fewest actions, and which in the least time?

use std::collections::BTreeMap;
use std::fmt;
use std::mem::take;

use serde::Serialize;
use tickdelve_rules::schema::{ItemKind, MonsterKind};
use tickdelve_rules::{Id, prop};
use tickdelve_sim::{Arena, Awareness, Build, BuildError, Command, PlayerId, Side};
use tickdelve_worldgen::Item;

use crate::Lab;
use crate::fight::RING;
use crate::interval::{Estimate, Histogram};

/// A monster that is still alive after this many attacks counts as killed then.
const MOST_ACTIONS: u64 = 1000;

pub struct Parameters {
    pub build: Build,
    pub monster: Id<MonsterKind>,
    /// The level of each weapon's own skill.
    pub mastery: u8,
    /// For each weapon.
    pub trials: u64,
}

/// The fewest actions first.
#[derive(Debug, Serialize)]
pub struct Ranking(Vec<WeaponResult>);

/// What a kill takes, on average.
#[derive(Debug, Serialize)]
struct WeaponResult {
    weapon: String,
    actions: Estimate,
    aut: Estimate,
}

#[derive(Default)]
struct Kills {
    actions: Histogram,
    aut: Histogram,
}

impl Lab {
    /// Every plain weapon that is found in the dungeon and wielded.
    pub fn all_weapons(&self) -> Vec<Id<ItemKind>> {
        let is_wielded = |kind: &ItemKind| kind.weapon.is_some() && kind.slot.is_some();
        let weapons =
            self.rules.items.iter().filter(|(_, kind)| is_wielded(kind) && kind.found.is_some());
        weapons.map(|(id, _)| id).collect()
    }

    /// Those that the character cannot use are left out.
    pub fn weapons(&self, parameters: &Parameters) -> Result<Ranking, BuildError> {
        let mut rings = Vec::new();
        for weapon in self.all_weapons() {
            match self.armed(parameters, weapon) {
                Err(BuildError::Body { .. }) => {}
                armed => rings.push((weapon, armed?)),
            }
        }
        // The weapons take turns, so that a run that is stopped early still ranks them all.
        let count = rings.len() as u64;
        let trial = |kills: &mut BTreeMap<Id<ItemKind>, Kills>, number: u64| {
            let (weapon, (mut arena, player)) = rings[(number % count) as usize].clone();
            arena.reseed(self.trial_seed(number / count));
            kills.entry(weapon).or_default().add(&mut arena, player);
        };
        let merge = |mut all: BTreeMap<Id<ItemKind>, Kills>, more: BTreeMap<_, _>| {
            for (weapon, kills) in more {
                all.entry(weapon).or_default().absorb(kills);
            }
            all
        };
        let mut standings = Vec::new();
        for (weapon, kills) in self.sum(parameters.trials * count, trial, merge) {
            let weapon = self.rules.key(weapon).to_owned();
            let means = kills.actions.mean().zip(kills.aut.mean());
            standings.extend(means.map(|(actions, aut)| WeaponResult { weapon, actions, aut }));
        }
        standings.sort_by(|a, b| a.actions.value.total_cmp(&b.actions.value));
        Ok(Ranking(standings))
    }

    fn armed(
        &self,
        parameters: &Parameters,
        weapon: Id<ItemKind>,
    ) -> Result<(Arena, PlayerId), BuildError> {
        let mut build = parameters.build.clone();
        let skill = self.rules[weapon].weapon.as_ref().and_then(|weapon| weapon.skill);
        build.skills.extend(skill.map(|skill| (skill, parameters.mastery)));
        build.gear.push(Item::plain(&self.rules, weapon, 1));
        let mut arena = Arena::new(self.rules.clone(), self.seed.clone(), RING);
        let player = arena.add_player(&build, arena.mark('A'))?;
        // The character has to live to finish every kill.
        arena.grant(player, prop::MAX_HP, 20_000);
        let fighter = arena.actor_of(player);
        arena.set_hp(fighter, i32::MAX);
        let foe = arena.add_monster(
            parameters.monster,
            arena.mark('B'),
            Side::Dungeon,
            Awareness::Hunting,
        );
        arena.disable_abilities(foe);
        Ok((arena, player))
    }
}

impl Kills {
    fn add(&mut self, arena: &mut Arena, player: PlayerId) {
        for _ in 0..MOST_ACTIONS {
            let mut act = |command| arena.world.act(player, &command).is_ok();
            let has_acted = act(Command::Fight { force: true }) || act(Command::Wait);
            if !has_acted || !arena.has_survivors(Side::Dungeon) {
                break;
            }
        }
        let tally = arena.world.view(player).totals();
        *self.actions.0.entry(tally.actions as i32).or_default() += 1;
        *self.aut.0.entry(tally.aut as i32).or_default() += 1;
    }

    fn absorb(&mut self, other: Self) {
        self.actions = take(&mut self.actions).merged(other.actions);
        self.aut = take(&mut self.aut).merged(other.aut);
    }
}

impl fmt::Display for Ranking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<24}{:<30}aut to kill", "Weapon", "actions to kill")?;
        for (standing, rank) in self.0.iter().zip(1..) {
            let WeaponResult { weapon, actions, aut } = standing;
            let by_aut = 1 + self.0.iter().filter(|other| other.aut.value < aut.value).count();
            write!(
                f,
                "\n{weapon:<24}{rank:>2}. {:<26}{by_aut:>2}. {aut}",
                format!("{actions:.2}")
            )?;
        }
        Ok(())
    }
}
