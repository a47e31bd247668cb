//! What a player knows of the town, of their party, and of the pace of a world in real time.

use tickdelve_rules::{Frames, prop};
use tickdelve_worldgen::Pos;

use crate::state::action::{Action, Intent};
use crate::state::actor::monster::Awareness;
use crate::state::duration::LostBlows;
use crate::state::frame_state::SlowMotion;
use crate::state::party::PartyMember;
use crate::state::player_name::PlayerName;
use crate::systems::combat::dummy::lost_blows;
use crate::view::View;

/// An automatic step waits this many frames for someone just ahead who has stopped, as for a warning.
const LONGEST_PAUSE: u64 = 20;

impl<'a> View<'a> {
    pub(crate) fn trail(self) -> &'a [Pos] {
        match &self.character.frame_state.displacement {
            Some(moved) if moved.left_at == (self.place(), self.pos()) => &moved.trail,
            _ => &[],
        }
    }

    /// Where the player would stand if nobody had moved them aside.
    pub(crate) fn chosen_pos(self) -> Pos {
        self.trail().first().copied().unwrap_or(self.pos())
    }

    pub fn name(self) -> Option<PlayerName> {
        self.character.name
    }

    pub fn is_in_a_party(self) -> bool {
        self.character.party.is_some()
    }

    /// Whether [`crate::Command::Party`] with this name would take the player out of a party.
    pub fn leaves_party(self, with: Option<PlayerName>) -> bool {
        self.is_in_a_party() && with.is_none_or(|name| self.invitations().contains(&name))
    }

    /// Those who have asked the player to join them, the latest last.
    pub fn invitations(self) -> &'a [PlayerName] {
        &self.character.invitations
    }

    /// For how much longer the player, who has fallen, can be raised.
    pub fn fallen_for(self) -> Option<Frames> {
        self.character.fallen.map(|fallen| fallen.left)
    }

    pub fn is_fallen(self) -> bool {
        self.character.fallen.is_some()
    }

    /// The fallen members of the party for whom the player is the last one standing on this floor.
    pub(crate) fn depending_on_player(self) -> impl Iterator<Item = PlayerName> {
        let is_last = self.party_members().all(|member| member.fallen.is_some());
        self.party_members().filter(move |_| is_last).map(|member| member.name)
    }

    /// On the frame clock: whether a command given now would be carried out in the next frame.
    pub fn is_ready(self) -> bool {
        self.character.frame_state.busy <= Frames(1)
            && self.character.frame_state.queued.is_none()
            && self.me.present
    }

    /// What the auto-retaliator, or a round of shots, loses here on the frame clock.
    pub fn lost_blows(self) -> Option<LostBlows> {
        lost_blows(*self, self.frames_per_turn())
    }

    /// What is left of the player's budget for slowing the clock, in percent.
    pub fn slow_budget(self) -> u32 {
        let whole = u64::from(SlowMotion::whole(&self.rules.tuning));
        (whole.saturating_sub(self.character.frame_state.slowing.spent.into()) * 100)
            .checked_div(whole)
            .unwrap_or(0) as u32
    }

    /// Whether the foes in view could kill the player within a turn.
    pub(crate) fn is_in_mortal_danger(self) -> bool {
        self.foes().any(|foe| foe.is_hunting())
            && self.forecast_action(&Action::Wait).worst >= self.hp()
    }

    pub fn is_shared(self) -> bool {
        self.floor.shared
    }

    /// Whether this is the town.
    pub fn is_safe(self) -> bool {
        self.floor.safe
    }

    /// The others of the player's party who are on this floor, in sight or not.
    pub fn party_members(self) -> impl Iterator<Item = PartyMember> {
        self.floor.party_members(self.me)
    }

    /// The frames in one turn here.
    pub fn frames_per_turn(self) -> u32 {
        self.floor.frames_per_turn
    }

    /// Whether the floor's clock is slowed, for anyone's sake.
    pub fn is_slowed(self) -> bool {
        self.floor.slowed
    }

    /// The players for whose sake the floor's clock is slowed.
    pub fn slowed_by(self) -> Vec<PlayerName> {
        let players = self.floor.cache.players.iter();
        players
            .filter_map(|&index| self.floor.actors[index].character())
            .filter(|character| self.floor.slowed && character.frame_state.slowing.is_on())
            .filter_map(|character| character.name)
            .collect()
    }

    /// Whether a step waits for the player in its way to finish one of theirs. Otherwise two who
    /// went the same way would change places for ever. A typed step waits only on their heels.
    pub(crate) fn waits_for_other_player(self, intent: &Intent) -> bool {
        let Action::Step(to) = intent.action else { return false };
        let other = self.floor.actor_at(to).and_then(|index| self.floor.actors[index].character());
        let Some(other) = other.map(|other| &other.frame_state) else { return false };
        let is_automatic = intent.then.is_some();
        let has_only_paused = other.last_step.is_some_and(|(from, ended)| {
            from == self.pos() && other.last_frame < ended + LONGEST_PAUSE
        });
        is_automatic && has_only_paused
            || other.came_from.is_some_and(|from| is_automatic || from == self.pos())
    }

    /// Whether no awake foe that can move is in view.
    pub fn is_calm(self) -> bool {
        self.unseen_attacker().is_none()
            && self
                .foes()
                .all(|foe| foe.awareness() == Awareness::Asleep || foe.props().has(prop::ROOTED))
    }
}
