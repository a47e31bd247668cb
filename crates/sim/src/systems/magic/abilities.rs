//! A character's abilities: where they come from, what they cost, and using one.

use tickdelve_rules::effect::{Impact, Movement};
use tickdelve_rules::schema::{Ability, AbilityCost};
use tickdelve_rules::{Aut, Id, prop};
use tickdelve_worldgen::Pos;

use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::refusal::Refusal;
use crate::systems::character::meters;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;
use crate::systems::effects::{Cause, delivery, statuses};
use crate::systems::religion::worship;

impl CharacterView<'_> {
    /// Each ability, and the time until it is ready.
    pub fn abilities(self) -> impl Iterator<Item = (Id<Ability>, Aut)> {
        let (rules, character) = (self.rules, self.character);
        let gained =
            rules[self.species()].abilities.iter().filter(|(_, level)| **level <= self.level());
        let mut abilities: Vec<Id<Ability>> = gained.map(|(id, _)| id).collect();
        let worn = character
            .inventory
            .iter()
            .filter(|carried| carried.is_in_its_slot(rules))
            .map(|carried| &carried.item);
        for item in worn.chain(character.melded.iter()) {
            let affixed = item
                .affixes
                .iter()
                .filter(|affix| affix.known && affix.value > 0)
                .flat_map(|affix| &rules[affix.id].abilities);
            abilities.extend(rules[item.kind].abilities.iter().chain(affixed));
        }
        abilities.extend(self.me.statuses.iter().flat_map(|status| &rules[status.id].abilities));
        abilities.extend(character.tiers(rules).flat_map(|(_, tier)| &tier.abilities));
        abilities.extend(
            character
                .faith
                .iter()
                .flat_map(|faith| faith.boons(rules))
                .flat_map(|boon| &boon.abilities),
        );
        abilities.extend(&character.hand);
        abilities.sort_by_key(|&id| rules.key(id));
        abilities.dedup();
        abilities
            .into_iter()
            .map(move |id| (id, self.me.cooldowns.get(id).copied().unwrap_or_default()))
    }

    /// Whether the player has it from their god.
    pub fn is_divine(self, id: Id<Ability>) -> bool {
        self.faith()
            .is_some_and(|faith| faith.boons(self.rules).any(|boon| boon.abilities.contains(&id)))
    }

    /// The `power` of its effects, in this player's hands.
    pub fn ability_power(self, id: Id<Ability>) -> i32 {
        if self.is_divine(id) {
            self.divine_power()
        } else if self.is_card(id) {
            self.me.get(prop::DEVICE_POWER)
        } else {
            self.level().into()
        }
    }

    /// The health that a cost takes from the player.
    pub fn health_cost(self, cost: AbilityCost) -> i32 {
        (self.max_hp() * i32::from(cost.health) + 99) / 100
    }

    /// Whether it could be used now, given something to use it on.
    pub fn can_invoke(self, id: Id<Ability>) -> Result<(), Refusal> {
        let (_, wait) =
            self.abilities().find(|ability| ability.0 == id).ok_or(Refusal::NoAbility)?;
        self.refuse_if(&self.rules[id].blocked_by).and(self.refuse_if(&[prop::CONFUSED]))?;
        if self.is_divine(id) {
            self.refuse_if(&self.rules.tuning.religion.blocked_by)?;
        }
        let is_return = |impact| matches!(impact, Impact::Movement(Movement::Return));
        if matches!(&self.rules[id].usage.effects[..], [only] if only.impacts().any(is_return))
            && self.character.exiled_from.is_none()
        {
            return Err(Refusal::NotInExile);
        }
        let cost = self.rules[id].cost;
        let short = |needed: i64, what: &'static str| Err(Refusal::Costs(needed, what));
        if wait > Aut::ZERO {
            Err(Refusal::NotReady(wait))
        } else if self.mana() < cost.mana.into() {
            Err(Refusal::NeedsMana(cost.mana))
        } else if self.hp() <= self.health_cost(cost) {
            short(self.health_cost(cost).into(), "health")
        } else if cost.piety > 0 && self.faith().is_none_or(|faith| faith.piety <= cost.piety) {
            short(cost.piety.into(), "piety")
        } else if self.gold() < cost.gold.into() {
            short(cost.gold.into(), "gold")
        } else {
            Ok(())
        }
    }
}

pub(crate) fn invoke(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    id: Id<Ability>,
    target: Pos,
    on: Option<char>,
) {
    let (ability, view) = (&ctx.rules[id], ctx.character_view(index));
    let (cost, power, health, is_card) =
        (ability.cost, view.ability_power(id), view.health_cost(ability.cost), view.is_card(id));
    delivery::start_cooldown(ctx, index, id);
    ctx.show(index, |who| Event::Ability { who, ability: id });
    ctx.floor.actors[index].hp -= health;
    statuses::shift_mana(ctx, index, -i32::from(cost.mana));
    let character = ctx.character_mut(index);
    character.gold -= u32::from(cost.gold);
    character.hand.retain(|_| !is_card);
    if ability.counts_as.is_none_or(|class| !meters::siphon(ctx, index, class, on)) {
        let cause = Cause { power, potency: power, on, announced: true, ..ctx.cause(index) };
        delivery::deliver(ctx, &ability.usage, &cause, index, target);
    }
    meters::charge_meters(
        ctx,
        index,
        |_, meter| if meter.exerted { cost.effort.into() } else { 0 },
    );
    if ctx.floor.actors[index].present {
        worship::shift_piety(ctx, index, -i32::from(cost.piety));
    }
}
