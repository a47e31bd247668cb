//! Offers of one item out of several, each with an affix that suits the character.

use tickdelve_rules::schema::{Affix, AffixGroup, AffixRole};
use tickdelve_rules::{Depth, Id};
use tickdelve_worldgen::Item;

use super::handling;
use crate::state::character::OfferedItem;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::known_item::KnownItem;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;
use crate::systems::effects::gifts;
use crate::systems::terrain::movement;

/// Further offers are lost while this many wait.
const MOST_OFFERS: usize = 30;

impl<'a> CharacterView<'a> {
    /// Of each list, the player may take one, by the id of the affix that goes with it.
    pub fn item_offers(self) -> impl Iterator<Item = Vec<(Id<Affix>, KnownItem<'a>)>> {
        self.character.item_offers.iter().map(move |offer| {
            offer
                .iter()
                .map(|offered| (offered.affix, KnownItem::labelled(self.rules, &offered.item)))
                .collect()
        })
    }
}

/// No affix is offered that the character has, or could already choose.
pub(crate) fn offer(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    group: Id<AffixGroup>,
    count: u8,
    deeper: u8,
) {
    if ctx.floor.actors[index]
        .character()
        .is_none_or(|character| character.item_offers.len() >= MOST_OFFERS)
    {
        return;
    }
    let (rules, view) = (ctx.rules, ctx.character_view(index));
    let owned = Vec::from_iter(
        view.character
            .inventory
            .iter()
            .map(|carried| &carried.item)
            .chain(view.character.melded.iter())
            .chain(view.character.item_offers.iter().flatten().map(|offered| &offered.item)),
    );
    let mut affixes = Vec::from_iter(rules.affixes.ids().filter(|&id| {
        rules[id].group == group
            && owned.iter().all(|item| !item.has(id))
            && view.me.fill_in(rules, &rules[id].offered_when).value(&view.own_vars(0)) > 0
    }));
    ctx.floor.rng.shuffle(&mut affixes);
    let depth = rules.tuning.items.loot_depth(ctx.depth(), deeper.into());
    let made = affixes.into_iter().filter_map(|affix| {
        Some(OfferedItem { affix, item: item_with(ctx, index, affix, depth)? })
    });
    let offer = Vec::from_iter(made.take(count.into()));
    if !offer.is_empty() {
        ctx.tell(
            index,
            Event::ItemsOffered {
                items: offer
                    .iter()
                    .map(|offered| KnownItem::labelled(rules, &offered.item).title())
                    .collect(),
            },
        );
        ctx.character_mut(index).item_offers.push(offer);
        ctx.interrupt(index);
    }
}

fn item_with(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    affix: Id<Affix>,
    depth: Depth,
) -> Option<Item> {
    let rules = ctx.rules;
    let kinds = rules.items.iter().filter_map(|(id, kind)| Some((id, kind.found?.at(depth))));
    let suitable = Vec::from_iter(kinds.filter(|&(id, weight)| {
        weight > 0
            && rules.affix_table(id).occurrence(rules, affix).is_some()
            && gifts::would_suit(ctx, index, id)
    }));
    let rng = &mut ctx.floor.rng;
    let kind = rng.weighted(suitable.into_iter())?;
    let mut item = Item::roll(rules, kind, depth, rng);
    item.affixes.retain(|affix| rules.role(affix.id) != AffixRole::Curse);
    item.add_rolled_affix(rules, affix, depth, rng);
    item.reveal();
    Some(item)
}

pub(crate) fn take(ctx: &mut FloorContext<'_>, index: ActorIndex, affix: Id<Affix>) {
    let (pos, character) = (ctx.floor.actors[index].pos, ctx.character_mut(index));
    let offer = character
        .item_offers
        .extract_if(.., |offer| offer.iter().any(|offered| offered.affix == affix))
        .next();
    let Some(OfferedItem { item, .. }) =
        offer.into_iter().flatten().find(|offered| offered.affix == affix)
    else {
        return;
    };
    character.knowledge.identified.insert(item.kind);
    if let Err(item) = handling::add_to_inventory(ctx, index, item) {
        movement::place_item(ctx, pos, item);
    }
}
