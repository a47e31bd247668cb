//! A player whom a stranger walks past is moved aside only for as long as the stranger stands there.
//! Nobody can block a corridor or a shop by standing in it, and nobody can be dragged away.

use tickdelve_worldgen::{Place, Pos};

use crate::View;
use crate::action::Act;
use crate::stage::Stage;

#[derive(Clone)]
pub(crate) struct Displacement {
    /// The cells that the player was moved from, starting with the one that they chose.
    trail: Vec<Pos>,
    /// Where that left them. Once they are anywhere else, the trail no longer counts.
    left_at: (Place, Pos),
}

impl<'a> View<'a> {
    fn trail(self) -> &'a [Pos] {
        match &self.character.pace.displacement {
            Some(moved) if moved.left_at == (self.place(), self.pos()) => &moved.trail,
            _ => &[],
        }
    }

    /// Where the player would stand if nobody had moved them aside.
    pub(crate) fn chosen_pos(self) -> Pos {
        self.trail().first().copied().unwrap_or(self.pos())
    }
}

impl Stage<'_> {
    /// A step of the player `mover` into the cell of an ally or another player.
    pub(crate) fn walk_past(&mut self, mover: usize, other: usize) {
        let trail = self.trail_after_swap(mover, other);
        self.swap(mover, other);
        self.set_trail(other, trail);
    }

    /// Empty for those who stay where they are put: monsters, players in the middle of a step, and
    /// members of the party, who may be pulled out of a fight.
    fn trail_after_swap(&self, mover: usize, other: usize) -> Vec<Pos> {
        let actor = &self.floor.actors[other];
        let Some(character) = actor.character() else { return Vec::new() };
        let view = self.view(other);
        let is_comrade = self.floor.are_comrades(self.floor.actors[mover].patron(), actor.patron());
        let stays = is_comrade || character.pace.came_from.is_some();
        if !self.floor.shared || stays && view.shop().is_none() {
            return Vec::new();
        }
        [view.trail(), &[actor.pos]].concat()
    }

    /// Keeps the part of a trail that comes before the player's own cell.
    fn set_trail(&mut self, index: usize, mut trail: Vec<Pos>) {
        let left_at = (self.floor.place, self.floor.actors[index].pos);
        if let Some(reached) = trail.iter().position(|&pos| pos == left_at.1) {
            trail.truncate(reached);
        }
        if let Some(character) = self.floor.actors[index].character_mut() {
            character.pace.displacement =
                if trail.is_empty() { None } else { Some(Displacement { trail, left_at }) };
        }
    }

    /// Puts a player who was moved aside back, as far as the cells are free and safe.
    pub(crate) fn undo_displacement(&mut self, index: usize) {
        if self.character(index).pace.displacement.is_none() {
            return;
        }
        let view = self.view(index);
        let trail = view.trail().to_vec();
        let is_open = |&pos: &Pos| {
            view.me.present
                && self.floor.is_free_for(view.me, pos)
                && view.risks_of_act(&Act::Step(pos)).is_empty()
        };
        if let Some(pos) = trail.iter().copied().find(is_open) {
            self.place(index, pos);
            self.set_trail(index, trail);
            self.settle_down();
        } else if trail.is_empty() {
            self.set_trail(index, trail);
        }
    }
}
