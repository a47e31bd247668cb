//! Items are destroyed only by what the player could see coming: an action spent in flames or the like.

use tickdelve_rules::effect::Impact;
use tickdelve_rules::{Vars, prop};
use tickdelve_worldgen::Pos;

use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::context::FloorContext;

/// For a player who has chosen to spend an action at `pos`, and is there.
pub(crate) fn expose(ctx: &mut FloorContext<'_>, index: ActorIndex, pos: Pos) {
    let (rules, actor) = (ctx.rules, &ctx.floor.actors[index]);
    if actor.props().has_any(&[prop::SEALED_PACK, prop::HELPLESS, prop::ROOTED]) {
        return;
    }
    let cloud = ctx
        .floor
        .harmful_cloud_at(rules, pos, actor)
        .map(|cloud| (&rules[cloud.id].effects, i32::from(cloud.power)));
    let terrain = ctx
        .floor
        .map
        .at(pos)
        .filter(|&id| !actor.can_enter(id))
        .map(|id| (&rules[id].peril, actor.level(rules)));
    let Some((effects, power)) = cloud.or(terrain) else { return };
    let vars = ctx.character_view(index).own_vars(power);
    for impact in effects.iter().flat_map(|effect| effect.impacts()) {
        let Impact::Damage { amount, harm: Some(harm) } = impact else { continue };
        let frail = ctx.character(index).inventory.iter().filter(|carried| {
            carried.slot.is_none() && rules[harm].spoils.contains(&rules[carried.item.kind].class)
        });
        let letters = Vec::from_iter(frail.map(|carried| carried.letter));
        let chance =
            rules.tuning.combat.spoil_chance.value(&Vars { damage: amount.value(&vars), ..vars });
        let rng = &mut ctx.floor.rng;
        if let Some(&letter) = rng.pick(&letters).filter(|_| rng.percent(chance)) {
            let item = ctx.edit(index).inventory().take(letter, 1);
            if let Some(item) = item {
                ctx.tell(
                    index,
                    Event::Destroyed { item: ctx.name_for(index, &item), harm: Some(harm) },
                );
            }
        }
    }
}
