//! A character's one lasting companion, which keeps pace with its owner and gains from what it is fed.

use tickdelve_rules::effect::Impact;
use tickdelve_rules::schema::{MonsterKind, Usage};
use tickdelve_rules::{Grants, Id, Rules};

use crate::state::actor::monster::{Awareness, Monster};
use crate::state::companion::LearnedAbility;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::known_item::KnownItem;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;
use crate::systems::effects::creatures;
use crate::systems::terrain::movement;

/// It keeps the latest this many of the spells and devices that it has eaten.
const MOST_ABILITIES: usize = 4;

/// The power rating of gear that makes one point of strength.
const POWER_PER_POINT: i32 = 25;

fn harms_from_afar(usage: &Usage) -> bool {
    usage.aim.needs_target()
        && usage
            .has_impact(|impact| matches!(impact, Impact::Damage { .. } | Impact::Status { .. }))
}

fn abilities_in(rules: &Rules, item: &KnownItem<'_>) -> Vec<LearnedAbility> {
    let spells = item
        .entry()
        .into_iter()
        .flat_map(|kind| &kind.spells)
        .map(|&spell| LearnedAbility::Spell(spell));
    let device = item.kind.filter(|_| item.charges > Some(0)).map(LearnedAbility::Device);
    spells
        .chain(device)
        .filter(|ability| ability.usage(rules).is_some_and(harms_from_afar))
        .collect()
}

pub(crate) fn can_feed_companion(rules: &Rules, item: &KnownItem<'_>) -> bool {
    item.feeling().is_some() || !abilities_in(rules, item).is_empty()
}

impl<'a> CharacterView<'a> {
    /// The strength that the player's companion has gained from gear, and the names of its spells and devices.
    pub fn companion_growth(self) -> (u16, Vec<&'a str>) {
        let companion_growth = &self.character.companion_growth;
        (
            companion_growth.strength,
            companion_growth.abilities.iter().map(|ability| ability.name(self.rules)).collect(),
        )
    }
}

pub(crate) fn companion_of(ctx: &FloorContext<'_>, index: ActorIndex) -> Option<ActorIndex> {
    let number = ctx.floor.actors[index].character()?.number;
    let kept = |&ally: &ActorIndex| {
        ctx.floor.actors[ally].present && ctx.monster(ally).companion_of_player() == Some(number)
    };
    ctx.floor.cache.allies.iter().copied().find(kept)
}

pub(crate) fn call_companion(ctx: &mut FloorContext<'_>, index: ActorIndex, kind: Id<MonsterKind>) {
    let (pos, Some(character)) = (ctx.floor.actors[index].pos, ctx.floor.actors[index].character())
    else {
        return;
    };
    if let Some(companion) = companion_of(ctx, index) {
        let far = Some(&ctx.floor.actors[companion]).filter(|actor| actor.pos.distance(pos) > 1);
        if let Some(room) = far.and_then(|actor| ctx.floor.room_for(actor, pos, 3)) {
            movement::place(ctx, companion, room);
        }
        return;
    }
    let companion = Some(Box::new((character.number, character.companion_growth.clone())));
    let monster = Monster {
        level: Some(companion_level(ctx, index)),
        companion,
        ..Monster::new(ctx.rules, kind, Awareness::Hunting)
    };
    if let Some(companion) =
        creatures::create_monster(ctx, index, ctx.floor.actors[index].side, pos, monster)
    {
        ctx.show(companion, |who| Event::Summoned { who });
    }
}

fn companion_level(ctx: &FloorContext<'_>, index: ActorIndex) -> u8 {
    ctx.floor.actors[index].divine_power(ctx.rules).clamp(1, 99) as u8
}

/// Keeps a companion's level up with its owner's power.
#[inline]
pub(crate) fn update_companion_level(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    if let Some(companion) = companion_of(ctx, index) {
        let level = Some(companion_level(ctx, index));
        if ctx.monster(companion).level != level {
            ctx.edit(companion).monster().level = level;
        }
    }
}

/// Weapons and armour give strength, other gear its magic, and books and devices their attacks.
pub(crate) fn feed(ctx: &mut FloorContext<'_>, index: ActorIndex, letter: char) {
    let rules = ctx.rules;
    let mut abilities = ctx
        .character_view(index)
        .held(letter)
        .map(|held| abilities_in(rules, &held.item))
        .unwrap_or_default();
    let Some(mut item) = ctx.edit(index).inventory().take(letter, 1) else { return };
    item.reveal();
    ctx.tell(index, Event::Fed { item: ctx.name_for(index, &item) });
    let (kind, companion_growth) =
        (&rules[item.kind], &mut ctx.character_mut(index).companion_growth);
    if kind.weapon.is_some() || kind.armour.is_some() {
        companion_growth.strength = companion_growth
            .strength
            .saturating_add((item.power(rules) / POWER_PER_POINT).clamp(1, 1000) as u16);
    } else {
        for affix in item.magical_affixes(rules) {
            for (prop, amount) in affix.grants(rules).flat_map(Grants::iter) {
                let (amount, gained) = (
                    amount.value(&affix.vars()).clamp(0, 1000) as i16,
                    companion_growth.gained.entry(prop),
                );
                *gained = amount.max(*gained);
            }
        }
    }
    abilities.retain(|ability| !companion_growth.abilities.contains(ability));
    companion_growth.abilities.extend(abilities);
    companion_growth
        .abilities
        .drain(..companion_growth.abilities.len().saturating_sub(MOST_ABILITIES));
    let companion_growth = companion_growth.clone();
    if let Some(companion) = companion_of(ctx, index)
        && let Some(kept) = &mut ctx.edit(companion).monster().companion
    {
        kept.1 = companion_growth;
    }
}
