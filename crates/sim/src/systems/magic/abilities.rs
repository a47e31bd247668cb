//! A character's abilities: where they come from, what they cost, and using one.

use tickdelve_rules::effect::{Impact, Movement};
use tickdelve_rules::schema::Ability;
use tickdelve_rules::{Aut, Id, prop};
use tickdelve_worldgen::Pos;

use crate::state::character::SpellOrAbility;
use crate::state::costs::Costs;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::refusal::Refusal;
use crate::systems::character::{choices, meters};
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;
use crate::systems::effects::{Cause, delayed, delivery, statuses};
use crate::systems::religion::worship;

impl<'a> CharacterView<'a> {
    /// The abilities that every character has.
    pub fn moves(self) -> &'a [Id<Ability>] {
        &self.rules.tuning.character.moves
    }

    /// Each other ability, and the time until it is ready.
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
        abilities.extend(
            character.active_talents(rules, &self.me.statuses).flat_map(|talent| &talent.abilities),
        );
        abilities.extend(&character.hand);
        // Those of the species come first, so that finding another does not change their letters.
        let level_gained = |id| rules[self.species()].abilities.get(id).copied().unwrap_or(u8::MAX);
        abilities.sort_by_key(|&id| (level_gained(id), rules.key(id)));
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
        if let Some(offer) = self.offer_of(id) {
            offer.power
        } else if self.is_divine(id) {
            self.divine_power()
        } else if self.is_card(id) {
            self.me.get(prop::DEVICE_POWER)
        } else {
            self.level().into()
        }
    }

    /// What using it would cost now.
    pub fn ability_costs(self, id: Id<Ability>) -> Costs {
        self.me.ability_costs(self.rules, &self.rules[id].cost, self.ability_power(id))
    }

    /// The last point of health or of piety is never spent.
    pub fn can_afford(self, costs: Costs) -> Result<(), Refusal> {
        let short = |needed: i32, what: &'static str| Err(Refusal::Costs(needed.into(), what));
        if self.mana() < costs.mana {
            Err(Refusal::NeedsMana(costs.mana))
        } else if self.hp() <= costs.health {
            short(costs.health, "health")
        } else if costs.piety > 0
            && self.faith().is_none_or(|faith| i32::from(faith.piety) <= costs.piety)
        {
            short(costs.piety, "piety")
        } else if self.gold() < costs.gold.unsigned_abs() {
            short(costs.gold, "gold")
        } else if let Some((id, points)) = costs.meter
            && self.character.meters.get(id).is_none_or(|gauge| gauge.points < points.max(1))
        {
            Err(Refusal::NeedsPoints(points.max(1), self.rules[id].unit().to_owned()))
        } else {
            Ok(())
        }
    }

    /// Whether it could be used now, given something to use it on.
    pub fn can_invoke(self, id: Id<Ability>) -> Result<(), Refusal> {
        if !self.moves().contains(&id)
            && self.offer_of(id).is_none()
            && self.abilities().all(|ability| ability.0 != id)
        {
            return Err(Refusal::NoAbility);
        }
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
        match self.me.cooldowns.get(id) {
            Some(&wait) => Err(Refusal::NotReady(wait)),
            None => self.can_afford(self.ability_costs(id)),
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
    let (cost, power, is_card) = (view.ability_costs(id), view.ability_power(id), view.is_card(id));
    delivery::start_cooldown(ctx, index, id);
    if !ability.usage.delayed {
        ctx.show(index, |who| Event::Ability { who, ability: id });
    }
    choices::close_offer(ctx, index, id);
    ctx.floor.actors[index].hp -= cost.health;
    statuses::shift_mana(ctx, index, -cost.mana);
    let character = ctx.character_mut(index);
    character.gold -= cost.gold.unsigned_abs();
    character.hand.retain(|_| !is_card);
    if ability.counts_as.is_none_or(|class| !meters::siphon(ctx, index, class, on)) {
        let cause = Cause { power, potency: power, on, announced: true, ..ctx.cause(index) };
        delayed::deliver_or_delay(ctx, index, SpellOrAbility::Ability(id), &cause, target);
    }
    meters::charge_meters(ctx, index, |view, meter| cost.taken_from(view.rules, meter));
    if ctx.floor.actors[index].present {
        worship::shift_piety(ctx, index, -cost.piety);
    }
}
