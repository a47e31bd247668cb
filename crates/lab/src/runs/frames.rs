//! Whole games on the frame clock, alone or as a party. Frames run as fast as they can be worked out.

use tickdelve_rules::Rng;
use tickdelve_sim::{Build, Command, PlayerId, PlayerName, SharedOptions, View, World};
use tickdelve_worldgen::{Place, Seed};

use super::player::Player;
use super::{Parameters, Run, RunError};
use crate::Lab;

/// The most turns that a member waits on a floor for those who are behind.
const LONGEST_WAIT: u32 = 300;

struct Member {
    player: Player,
    /// The command whose time is passing.
    command: Option<Command>,
    /// The floor on which it last waited for the others, and for how many turns.
    waited: (Place, u32),
}

impl Lab {
    /// The result is that of the member who did best.
    pub(super) fn run_on_frames(
        &self,
        parameters: &Parameters,
        number: u64,
        seed: Seed,
        build: &Build,
        party: u8,
    ) -> Result<Option<Run>, RunError> {
        let (mut world, ids) = if party > 1 {
            self.form_party(&seed, build, party)?
        } else {
            World::solo(self.rules.clone(), seed.clone(), build)
                .map(|(world, id)| (world, vec![id]))?
        };
        let mut members = Vec::from_iter(ids.iter().zip(0u64..).map(|(&id, nth)| {
            let luck = if nth == 0 {
                seed.number()
            } else {
                Rng::derive(seed.number(), nth.to_le_bytes())
            };
            Member {
                player: Player::new(parameters, id, luck),
                command: None,
                waited: (Place::start(&self.rules), 0),
            }
        }));
        while members.iter().any(|member| member.player.ending.is_none()) {
            if self.is_stopped() {
                return Ok(None);
            }
            for member in members.iter_mut().filter(|member| member.player.ending.is_none()) {
                member.act_if_ready(&mut world, &ids)?;
            }
            // The world can change between a command and its frame, so a refusal is no fault here.
            world.tick();
            for Member { player, .. } in
                members.iter_mut().filter(|member| member.player.ending.is_none())
            {
                let view = world.view(player.id);
                if !view.events().is_empty() {
                    player.observer.hear(view);
                }
            }
        }
        let runs = members
            .into_iter()
            .map(|member| member.player.finish(&world, number, &parameters.watched));
        Ok(runs.rev().max_by_key(|run| (run.won, run.depth, run.actions)))
    }

    fn form_party(
        &self,
        seed: &Seed,
        build: &Build,
        size: u8,
    ) -> Result<(World, Vec<PlayerId>), RunError> {
        let mut world =
            World::shared(self.rules.clone(), seed.clone(), SharedOptions { blow_limit: true });
        let names = (1..=size)
            .map(|nth| format!("Bot{nth}").parse::<PlayerName>().expect("this is a legal name"));
        let mut members: Vec<(PlayerId, PlayerName)> = Vec::new();
        for name in names {
            let id = world.enter_at(name, build, Place::start(&self.rules))?;
            if let Some(&(leader, leaders_name)) = members.first() {
                for (asker, asked) in [(leader, name), (id, leaders_name)] {
                    world.submit(asker, Command::Party { with: Some(asked) });
                    world.tick();
                }
            }
            members.push((id, name));
        }
        Ok((world, members.into_iter().map(|member| member.0).collect()))
    }
}

impl Member {
    fn act_if_ready(&mut self, world: &mut World, party: &[PlayerId]) -> Result<(), RunError> {
        let view = world.view(self.player.id);
        if view.outcome().is_none() && (!view.is_ready() || view.is_fallen()) {
            return Ok(());
        }
        if let Some(command) = self.command.take() {
            self.player.after_command(world, &command)?;
        }
        self.command = self
            .for_the_party(view, party.iter().map(|&id| world.view(id)))
            .or_else(|| self.player.next_command(world));
        if let Some(command) = self.command.clone() {
            world.submit(self.player.id, command);
        }
        Ok(())
    }

    /// Raises a fallen member who is alongside, or waits for one who is on a floor above.
    fn for_the_party<'a>(
        &mut self,
        view: View<'_>,
        mut party: impl Iterator<Item = View<'a>>,
    ) -> Option<Command> {
        if !view.is_in_a_party()
            || view.outcome().is_some()
            || view.is_busy()
            || view.foes().next().is_some()
        {
            return None;
        }
        if view.check(&Command::Raise).is_ok() {
            return Some(Command::Raise);
        }
        let place = view.place();
        self.waited = (place, if self.waited.0 == place { self.waited.1 } else { 0 });
        let is_behind = |other: View<'_>| {
            other.outcome().is_none()
                && other.place().branch == place.branch
                && other.place().level < place.level
        };
        let waits = self.waited.1 < LONGEST_WAIT && !view.is_in_hazard() && party.any(is_behind);
        self.waited.1 += u32::from(waits);
        waits.then_some(Command::Wait)
    }
}
