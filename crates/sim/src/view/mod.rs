//! What one player knows. Screens, bots and the automatic commands see nothing else.
//!
//! Only this folder can reach the floor behind a view, and it shows only what is in sight.

pub(crate) mod aim;
pub(crate) mod clouds_and_auras;
pub(crate) mod creature;
pub(crate) mod digest;
pub(crate) mod forecast;
pub(crate) mod fork;
pub(crate) mod hazards;
pub(crate) mod known_floors;
pub(crate) mod materials;
pub(crate) mod modes;
pub(crate) mod narration;
pub(crate) mod prediction;
pub(crate) mod records;
pub(crate) mod routes;
pub(crate) mod schedule;
pub(crate) mod score;
pub(crate) mod shared;
pub(crate) mod shops;
pub(crate) mod tiles;

use std::ops::Deref;

use tickdelve_rules::Rules;
use tickdelve_worldgen::DungeonPlan;

use crate::state::actor::Actor;
use crate::state::floor::{ActorIndex, Floor};
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;

/// What one player knows of their character, and of the floor that they are on.
#[derive(Clone, Copy)]
pub struct View<'a> {
    of_character: CharacterView<'a>,
    floor: &'a Floor,
}

impl<'a> Deref for View<'a> {
    type Target = CharacterView<'a>;

    #[inline]
    fn deref(&self) -> &CharacterView<'a> {
        &self.of_character
    }
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(
        rules: &'a Rules,
        plan: &'a DungeonPlan,
        floor: &'a Floor,
        index: ActorIndex,
    ) -> Self {
        let me = &floor.actors[index];
        let character = me.character().expect("only players have views");
        Self {
            of_character: CharacterView { rules, plan, place: floor.place, me, character },
            floor,
        }
    }

    #[inline]
    pub(crate) fn of(ctx: &'a FloorContext<'_>, index: ActorIndex) -> Self {
        Self { of_character: ctx.character_view(index), floor: ctx.floor }
    }

    /// The same view, if the player were as `body` is.
    pub(crate) fn with_body<'b>(self, body: &'b Actor) -> View<'b>
    where
        'a: 'b,
    {
        let character = body.character().unwrap_or(self.character);
        View { of_character: CharacterView { me: body, character, ..self.of_character }, ..self }
    }
}
