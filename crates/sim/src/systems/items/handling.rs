//! Picking up, dropping and using items.

use tickdelve_rules::effect::Impact;
use tickdelve_rules::prop;
use tickdelve_rules::schema::Usage;
use tickdelve_worldgen::{Item, Pos};

use crate::state::action::{Action, PileChoice};
use crate::state::actor::DamageSource;
use crate::state::character::history::MilestoneKind;
use crate::state::duration::FRAMES_PER_SECOND;
use crate::state::event::{Event, StopReason};
use crate::state::floor::ActorIndex;
use crate::state::known_item::KnownItem;
use crate::state::refusal::Refusal;
use crate::systems::character::meters;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;
use crate::systems::effects::item_effects::can_work_on;
use crate::systems::effects::{Cause, delivery};
use crate::systems::items::{charges, discovery};
use crate::systems::terrain::movement;

impl CharacterView<'_> {
    pub(crate) fn pick_up(self, index: Option<usize>) -> Result<Action, Refusal> {
        let pile = self.memory().piles.get(&self.pos()).ok_or(Refusal::NothingHere)?;
        let chosen = index
            .map_or(Some(&pile[..]), |index| pile.get(index..=index))
            .ok_or(Refusal::NothingHere)?;
        let mut allowed = chosen.iter().filter(|item| self.character.may_have(item)).peekable();
        if allowed.peek().is_none() {
            return Err(Refusal::StartingKit);
        }
        if !allowed.any(|item| self.character.inventory.has_room_for(item, self.rules)) {
            return Err(Refusal::PackFull);
        }
        Ok(Action::PickUp(index.map_or(PileChoice::All, PileChoice::One)))
    }

    /// The `power` that an item's effects have in this player's hands.
    pub fn power_of(self, item: &KnownItem<'_>) -> i32 {
        if item.is_device() { self.me.get(prop::DEVICE_POWER) } else { self.level().into() }
    }

    /// The item that the last action began to use, and that waits for another to work on.
    pub fn awaiting_item(self) -> Option<char> {
        self.character.knowledge.awaiting_item
    }

    /// The item that a usage is to work on, if it needs one. That is never the `tool` itself.
    pub(crate) fn chosen_item(
        self,
        usage: &Usage,
        tool: Option<char>,
        on: Option<char>,
    ) -> Result<Option<char>, Refusal> {
        if !usage.works_on_item() {
            return Ok(None);
        }
        let fitting = self.inventory().filter(|other| {
            Some(other.letter) != tool
                && usage.has_impact(|impact| {
                    matches!(impact, Impact::ChosenItem(change) if can_work_on(self.rules, change, other))
                })
        });
        let letters: Vec<char> = fitting.map(|other| other.letter).collect();
        match on {
            _ if letters.is_empty() => Err(Refusal::NothingToWorkOn),
            Some(on) if letters.contains(&on) => Ok(Some(on)),
            _ => Err(Refusal::NeedsItem(letters)),
        }
    }
}

pub(crate) fn pick_up(ctx: &mut FloorContext<'_>, index: ActorIndex, pick: PileChoice) {
    let pos = ctx.floor.actors[index].pos;
    let mut left = Vec::new();
    for (number, item) in ctx.floor.piles.remove(&pos).into_iter().flatten().enumerate() {
        let chosen = match pick {
            PileChoice::One(wanted) => wanted == number,
            PileChoice::All => true,
            PileChoice::Wanted => ctx.character_view(index).wants(&item),
        };
        left.extend(if chosen && ctx.character(index).may_have(&item) {
            claim_artifact(ctx, index, item)
                .and_then(|item| add_to_inventory(ctx, index, item))
                .err()
        } else {
            Some(item)
        });
    }
    if !left.is_empty() {
        ctx.floor.piles.insert(pos, left);
    }
}

/// In a shared world a character finds each artifact once, and must leave any other of it lying.
fn claim_artifact(ctx: &mut FloorContext<'_>, index: ActorIndex, item: Item) -> Result<Item, Item> {
    let Some(artifact) = item.artifact.filter(|_| ctx.floor.shared && !item.claimed) else {
        return Ok(item);
    };
    if ctx.character_mut(index).finds.insert(artifact) {
        return Ok(Item { claimed: true, ..item });
    }
    let why = format!(
        "You have had your turn with {}. This one waits for someone else.",
        ctx.rules[artifact].name
    );
    ctx.tell(index, Event::Stopped { why: StopReason::Because(why) });
    Err(item)
}

/// Gives the item back if there is no room for it.
pub(crate) fn add_to_inventory(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    item: Item,
) -> Result<Option<char>, Item> {
    let (rules, depth, name, kind) =
        (ctx.rules, ctx.depth(), ctx.name_for(index, &item), item.kind);
    let is_prize = rules.is_prize(kind);
    let letter = if rules[rules[kind].class].money {
        let character = ctx.character_mut(index);
        character.gold = character.gold.saturating_add(item.count.into());
        None
    } else {
        Some(ctx.edit(index).inventory().add(item, rules)?)
    };
    ctx.tell(index, Event::PickedUp { item: name, letter });
    let character = ctx.character_mut(index);
    let is_first = is_prize
        && character.milestones.iter().all(|milestone| milestone.kind != MilestoneKind::Took(kind));
    if is_first {
        character.note(depth, MilestoneKind::Took(kind));
        for finale in rules
            .branches
            .iter()
            .filter_map(|(_, branch)| branch.finale.as_ref())
            .filter(|finale| finale.prize == kind)
        {
            crate::systems::effects::apply(ctx, &finale.reward, &ctx.cause(index), index);
        }
    }
    Ok(letter)
}

pub(crate) fn drop_item(ctx: &mut FloorContext<'_>, index: ActorIndex, letter: char, count: u16) {
    let pos = ctx.floor.actors[index].pos;
    let Some(item) = ctx.edit(index).inventory().take(letter, count) else { return };
    ctx.tell(index, Event::Dropped { item: ctx.name_for(index, &item) });
    movement::drop_item_at(ctx, index, pos, item);
    if ctx.floor.shared && ctx.floor.safe {
        let seconds = ctx.rules.tuning.shared.vacancy / FRAMES_PER_SECOND;
        ctx.tell(index, Event::Littered { seconds });
    }
    ctx.character_mut(index).knowledge.here.discards.insert(pos);
}

/// Using an item always shows what it is.
pub(crate) fn use_item(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    letter: char,
    target: Pos,
    on: Option<char>,
) {
    let (rules, view) = (ctx.rules, ctx.character_view(index));
    let Some((held, carried)) = view.held(letter).zip(view.character.inventory.get(letter)) else {
        return;
    };
    let (power, known, one) = (
        view.power_of(&held.item),
        held.item.kind.is_some(),
        Item { count: 1, ..carried.item.clone() },
    );
    let entry = &rules[one.kind];
    let is_begun = ctx.character_mut(index).knowledge.awaiting_item.take() == Some(letter);
    if let Some(verb) = rules[entry.class].verb
        && !is_begun
    {
        ctx.tell(index, Event::Used { item: ctx.name_for(index, &one), verb });
    }
    discovery::identify(ctx, index, &one);
    if let Some(blueprint) = entry.blueprint {
        return ctx.tell(index, Event::Studied { blueprint });
    }
    let Some(usage) = &entry.usage else { return ctx.tell(index, Event::Fizzled) };
    if !known && ctx.character_view(index).chosen_item(usage, Some(letter), on).is_err() {
        ctx.character_mut(index).knowledge.awaiting_item = Some(letter);
        return ctx.tell(index, Event::Kept);
    }
    if entry.charges.is_some() && meters::siphon(ctx, index, entry.class, Some(letter)) {
        return;
    }
    charges::spend_charges(ctx, index, letter, 1);
    let cause = Cause {
        source: DamageSource::Item(one.kind),
        power,
        potency: power,
        on,
        announced: true,
        ..ctx.cause(index)
    };
    delivery::deliver(ctx, usage, &cause, index, target);
}
