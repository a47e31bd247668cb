//! Choices that wait for the player: talents, and the offers of effects. None blocks a command.

use tickdelve_rules::Id;
use tickdelve_rules::schema::{Ability, Talent};

use crate::state::character::Offer;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;

/// Further offers are lost while this many wait.
const MOST_OFFERS: usize = 30;

impl<'a> CharacterView<'a> {
    pub fn talents(self) -> &'a [Id<Talent>] {
        &self.character.talents
    }

    /// Whether a talent of the player's works with what they wield.
    pub fn is_talent_active(self, id: Id<Talent>) -> bool {
        self.character
            .active_talents(self.rules, &self.me.statuses)
            .any(|talent| std::ptr::eq(talent, &self.rules[id]))
    }

    /// Of each list, the player may take one.
    pub fn talent_choices(self) -> Vec<Vec<Id<Talent>>> {
        self.character.talent_choices(self.rules)
    }

    pub fn has_talent_choice(self) -> bool {
        self.character.open_talents(self.rules).next().is_some()
    }

    /// Of each list, the player may use one.
    pub fn offers(self) -> impl Iterator<Item = &'a [Id<Ability>]> {
        self.character.offers.iter().map(|offer| &offer.abilities[..])
    }

    pub(crate) fn offer_of(self, id: Id<Ability>) -> Option<&'a Offer> {
        self.character.offers.iter().find(|offer| offer.abilities.contains(&id))
    }
}

pub(crate) fn choose_talent(ctx: &mut FloorContext<'_>, index: ActorIndex, talent: Id<Talent>) {
    ctx.edit(index).talents().push(talent);
    ctx.tell(index, Event::TalentChosen { talent });
}

/// Tells of the choices of talent that were not open `before`.
pub(crate) fn announce_talents(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    before: &[Vec<Id<Talent>>],
) {
    for talents in ctx.character(index).talent_choices(ctx.rules) {
        if !before.contains(&talents) {
            ctx.tell(index, Event::TalentOffered { talents });
        }
    }
}

/// It leaves out whatever the character is prevented from using, such as a choice already made.
pub(crate) fn offer(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    abilities: &[Id<Ability>],
    count: Option<u8>,
    power: i32,
) {
    let (rules, actor) = (ctx.rules, &ctx.floor.actors[index]);
    if actor.character().is_none_or(|character| character.offers.len() >= MOST_OFFERS) {
        return;
    }
    let mut abilities = Vec::from_iter(
        abilities.iter().copied().filter(|&id| !actor.nature().has_any(&rules[id].blocked_by)),
    );
    if let Some(count) = count {
        ctx.floor.rng.shuffle(&mut abilities);
        abilities.truncate(count.into());
    }
    if abilities.is_empty() {
        return;
    }
    ctx.tell(index, Event::Offered { abilities: abilities.clone() });
    ctx.character_mut(index).offers.push(Offer { abilities, power });
}

/// Using an ability that is on offer ends that offer.
pub(crate) fn close_offer(ctx: &mut FloorContext<'_>, index: ActorIndex, used: Id<Ability>) {
    let offers = &mut ctx.character_mut(index).offers;
    if let Some(at) = offers.iter().position(|offer| offer.abilities.contains(&used)) {
        offers.remove(at);
    }
}
