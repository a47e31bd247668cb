//! Artifacts with a will of their own. Deeds move their favour at once, and they act on it between
//! actions, so that the forecast holds.

use tickdelve_rules::Vars;
use tickdelve_rules::schema::TriggerEvent;
use tickdelve_worldgen::{Item, ItemAffix};

use super::equipment;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::refusal::Refusal;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;

/// An ego remarks on what it likes once in this many points of favour.
const FAVOUR_FOR_A_REMARK: i16 = 8;
/// Favour stops this far above the last rank, so that no store of it outlasts bad conduct for long.
const SPARE_FAVOUR: i16 = 10;

impl CharacterView<'_> {
    pub(crate) fn refuse_if_unwilling(self, item: &Item) -> Result<(), Refusal> {
        let Some((artifact, ego)) = item.artifact.zip(item.ego(self.rules)) else { return Ok(()) };
        let name = || self.rules[artifact].name.clone();
        match ego.refuses.iter().find(|refusal| self.me.nature().has_any(&refusal.has)) {
            Some(refusal) => Err(Refusal::ItemRefuses(name(), refusal.says.clone())),
            None if ego.is_offended(item.favour) => Err(Refusal::ItemOffended(name())),
            None => Ok(()),
        }
    }
}

pub(crate) fn say(ctx: &mut FloorContext<'_>, index: ActorIndex, item: &Item, words: &str) {
    if let Some(artifact) = item.artifact {
        ctx.tell(index, Event::ItemSays { artifact, words: words.to_owned() });
    }
}

fn in_use(ctx: &FloorContext<'_>, index: ActorIndex) -> Vec<(char, Item)> {
    let with_egos = ctx
        .character(index)
        .inventory
        .in_use()
        .filter(|carried| carried.item.ego(ctx.rules).is_some());
    with_egos.map(|carried| (carried.letter, carried.item.clone())).collect()
}

fn store(ctx: &mut FloorContext<'_>, index: ActorIndex, letter: char, item: Item) {
    if let Some(carried) = ctx.edit(index).inventory().get_mut(letter) {
        carried.item = item;
    }
}

/// For an event that could set off a trigger. `damage` is what the trigger's formulas would see.
pub(crate) fn judge(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    event: TriggerEvent,
    other: ActorIndex,
    damage: i32,
) {
    let rules = ctx.rules;
    for (letter, mut item) in in_use(ctx, index) {
        let (Some(ego), view) = (item.ego(rules), ctx.character_view(index)) else { continue };
        let vars = Vars { damage, ..view.own_vars(0) };
        // Nothing that is done to a dummy, or with no foe about, is a deed.
        let Some(opinion) = ego
            .opinions
            .iter()
            .find(|opinion| {
                opinion.on == event
                    && ctx.floor.actors[other].props().satisfies(&opinion.has, &opinion.lacks)
                    && opinion
                        .when
                        .as_ref()
                        .is_none_or(|test| view.me.fill_in(rules, test).value(&vars) > 0)
            })
            .filter(|_| !ctx.floor.safe && (other != index || ctx.sees_a_foe(index)))
        else {
            continue;
        };
        let (before, most) =
            (item.favour, i16::from(ego.ranks.iter().copied().max().unwrap_or(0)) + SPARE_FAVOUR);
        item.favour = before
            .saturating_add(opinion.favour.into())
            .clamp(-i16::from(ego.patience.get()), most);
        if item.favour < before || item.favour / FAVOUR_FOR_A_REMARK > before / FAVOUR_FOR_A_REMARK
        {
            say(ctx, index, &item, &opinion.says);
        }
        store(ctx, index, letter, item);
    }
}

/// Gives rewards and takes them back. An offended ego leaves once that is safe.
pub(crate) fn act(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let rules = ctx.rules;
    for (letter, mut item) in in_use(ctx, index) {
        let Some(ego) = item.ego(rules) else { continue };
        let (rank, is_safe) = (
            ego.rank(item.favour),
            !ctx.sees_a_foe(index) && !ctx.floor.cache.hazards.has(ctx.floor.actors[index].pos),
        );
        if rank != item.rewarded {
            if rank > item.rewarded {
                say(ctx, index, &item, &ego.pleased);
            }
            let old = item
                .affixes
                .iter()
                .copied()
                .find(|affix| affix.id == ego.reward)
                .unwrap_or(ItemAffix::new(ego.reward, 0));
            let value = old.value + i16::from(rank)
                - i16::from(std::mem::replace(&mut item.rewarded, rank));
            item.affixes.retain(|affix| affix.id != ego.reward);
            if value > 0 {
                item.attach(rules, ItemAffix { value, known: true, ..old });
            }
            store(ctx, index, letter, item);
        } else if is_safe && ego.is_offended(item.favour) {
            say(ctx, index, &item, &ego.leaving);
            equipment::set_slot(ctx, index, letter, None);
            ctx.interrupt(index);
        }
    }
}

/// On a new floor, all is forgiven.
pub(crate) fn forgive(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    for item in ctx.edit(index).inventory().items_mut() {
        item.favour = item.favour.max(0);
    }
}
