//! Cards that are dealt from a deck, and lie face up until one is played.

use tickdelve_rules::Id;
use tickdelve_rules::effect::EffectShape;
use tickdelve_rules::schema::{Ability, Usage};

use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;
use crate::systems::items::charges;

pub(crate) fn cards_of(usage: &Usage) -> Option<&[Id<Ability>]> {
    usage.effects.iter().find_map(|effect| {
        if let EffectShape::Draw(cards) = effect.shape() { Some(cards) } else { None }
    })
}

pub(crate) fn deal(ctx: &mut FloorContext<'_>, index: ActorIndex, deck: char, count: u8) {
    let mut cards = ctx
        .character_view(index)
        .held(deck)
        .and_then(|held| cards_of(held.item.usage()?))
        .unwrap_or_default()
        .to_vec();
    ctx.floor.rng.shuffle(&mut cards);
    cards.truncate(count.into());
    charges::spend_charges(ctx, index, deck, 1);
    ctx.tell(index, Event::Dealt { cards: cards.clone() });
    ctx.character_mut(index).hand = cards;
}

impl CharacterView<'_> {
    /// Whether it is a card that lies face up. Playing one discards the rest.
    pub fn is_card(self, id: Id<Ability>) -> bool {
        self.character.hand.contains(&id)
    }
}
