//! Drawing the magic out of items and into a meter.

use tickdelve_rules::schema::{Absorption, AffixRole, Meter};
use tickdelve_rules::{Id, Rules};
use tickdelve_worldgen::Item;

use crate::state::action::{Action, Intent};
use crate::state::activity::{AbsorptionQueue, Activity, ItemLocation};
use crate::state::actor::DamageSource;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::known_item::KnownItem;
use crate::state::refusal::{Refusal, Risk};
use crate::systems::character::meters;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;
use crate::systems::effects::{self, Cause};
use crate::systems::items::discovery;
use crate::systems::terrain::movement;

const MOST_AT_ONCE: usize = 200;

/// Far more than all the blueprints of a game could call for.
const LONGEST_LEDGER: usize = 500;

/// What absorbing one of an item would give, as far as the player knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AbsorptionYield {
    pub meter: Id<Meter>,
    pub points: i32,
    /// Something about it is unknown, so it may give more.
    pub uncertain: bool,
    pub actions: u8,
    /// Nothing is left of the item.
    pub uses_it_up: bool,
}

/// What one of a stack gives.
fn worth(rules: &Rules, absorbs: &Absorption, item: &Item) -> i32 {
    let plusses = item.magical_bonuses(rules);
    let plusses: i32 = [plusses.accuracy, plusses.damage, plusses.armour]
        .into_iter()
        .map(|plus| plus.clamp(0, 1000))
        .sum();
    let helpful = item.affixes.iter().filter(|affix| {
        rules.role(affix.id) == AffixRole::Magic
            && affix.id != rules.tuning.items.enchantment
            && affix.value > 0
    });
    let magic = helpful.count().min(if item.artifact.is_some() { 100 } else { 1 }) as i32;
    let class_yield = absorbs
        .classes
        .get(rules[item.kind].class)
        .filter(|_| !rules[item.kind].inert)
        .map_or(0, |class_yield| {
            i32::from(class_yield.each)
                + i32::from(class_yield.per_charge) * i32::from(item.charges.min(1000))
                + i32::from(class_yield.per_capacity) * i32::from(item.capacity.min(1000))
        });
    plusses * i32::from(absorbs.plus) + magic * i32::from(absorbs.magic) + class_yield
}

/// The magic of its kind, which comes out only after that of its affixes.
fn own_magic(rules: &Rules, item: &Item) -> i32 {
    if item.is_magical(rules) { 0 } else { rules[item.kind].magic.into() }
}

fn is_used_up(rules: &Rules, item: &Item) -> bool {
    item.affixes.is_empty() || own_magic(rules, item) > 0
}

impl<'a> CharacterView<'a> {
    /// Whether this character can absorb anything at all.
    pub fn absorbs(self) -> bool {
        self.character.absorbs(self.rules).is_some()
    }

    /// `None` for an item that is known to give nothing.
    pub fn absorption(self, item: &KnownItem<'_>) -> Option<AbsorptionYield> {
        let (rules, (meter, absorbs)) = (self.rules, self.character.absorbs(self.rules)?);
        if !self.character.may_have(item.item) {
            return None;
        }
        let class_yield = absorbs.classes.get(item.class);
        let may_be_inert = || {
            rules
                .items
                .iter()
                .any(|(id, kind)| kind.class == item.class && kind.inert && !self.knows(id))
        };
        let hidden = item.kind.is_none() && class_yield.is_some() && may_be_inert();
        let mut known = item.item.as_known();
        let hides_charges = item.is_device() && item.kind.is_none();
        if hides_charges {
            (known.charges, known.capacity) = (known.charges.min(1), 0);
        }
        let points =
            if hidden { 0 } else { worth(rules, absorbs, &known) + own_magic(rules, item.item) };
        let uncertain =
            hidden || item.unknown_affix_count() > 0 || hides_charges && class_yield.is_some();
        let actions = if item.artifact().is_some() {
            absorbs.artifact_actions
        } else {
            class_yield.and_then(|class_yield| class_yield.actions).unwrap_or(absorbs.actions)
        };
        (points > 0 || uncertain).then_some(AbsorptionYield {
            meter,
            points,
            uncertain,
            actions,
            uses_it_up: is_used_up(rules, item.item),
        })
    }

    fn at_spot(self, spot: ItemLocation) -> Result<KnownItem<'a>, Refusal> {
        match spot {
            ItemLocation::Pack(letter) => {
                Ok(self.held(letter).ok_or(Refusal::NoItem(letter))?.item)
            }
            ItemLocation::Floor(number, kind) => self
                .pile(self.pos())
                .nth(number)
                .filter(|item| item.item.kind == kind)
                .ok_or(Refusal::NothingHere),
        }
    }

    pub(crate) fn start_absorbing(
        self,
        letters: &[char],
        floor: &[usize],
        force: bool,
    ) -> Result<Intent, Refusal> {
        if !self.absorbs() {
            return Err(Refusal::CannotAbsorb);
        }
        // The pile is taken from the top, so that the rest keep their numbers.
        let mut numbers = floor.to_vec();
        numbers.sort_unstable();
        let underfoot = numbers.into_iter().map(|number| {
            Ok(ItemLocation::Floor(
                number,
                self.pile(self.pos()).nth(number).ok_or(Refusal::NothingHere)?.item.kind,
            ))
        });
        let queue = letters
            .iter()
            .rev()
            .map(|&letter| Ok(ItemLocation::Pack(letter)))
            .chain(underfoot)
            .take(MOST_AT_ONCE)
            .collect::<Result<Vec<ItemLocation>, Refusal>>()?;
        let items = queue.iter().map(|&spot| self.at_spot(spot)).collect::<Result<Vec<_>, _>>()?;
        if let Some(barren) = items.iter().find(|item| self.absorption(item).is_none()) {
            return Err(Refusal::NothingToAbsorb(barren.title()));
        }
        let intent = self.absorb(&AbsorptionQueue { queue, spent: 0 })?;
        match items[..] {
            [only] if !force && self.is_wanted_material(&only) => Err(Refusal::Confirm(
                Risk::Absorb(format!("{}, which a blueprint calls for,", only.title())),
            )),
            [only] if !force && only.artifact().is_some() => {
                Err(Refusal::Confirm(Risk::Absorb(only.title())))
            }
            [_, _, ..] if !force => {
                Err(Refusal::Confirm(Risk::Absorb(format!("{} items", items.len()))))
            }
            _ => Ok(intent),
        }
    }

    /// Whether all of an item is known, and absorbing it is the only good that it could do.
    fn is_only_for_absorbing(self, item: &KnownItem<'_>) -> bool {
        item.entry().is_some_and(|kind| kind.absorbed.is_empty() && kind.blueprint.is_none())
            && item.unknown_affix_count() == 0
            && item.artifact().is_none()
            && item.affixes().all(|affix| self.rules.role(affix.id) != AffixRole::Curse)
            && !self.is_wanted_material(item)
            && !self.could_meld(item)
            && (!self.has_own_use(item) || self.ignores(item) || self.is_worse_gear(item))
    }

    /// It leaves what the meter has no room for, and names all that it takes when it asks.
    pub(crate) fn absorb_useless(self, force: bool) -> Result<Intent, Refusal> {
        let (id, _) = self.character.absorbs(self.rules).ok_or(Refusal::CannotAbsorb)?;
        let mut room = self.rules[id].capacity(self.level())
            - self.character.meters.get(id).map_or(0, |gauge| gauge.points);
        let mut names = Vec::new();
        let mut portions = |item: &KnownItem<'_>| {
            let points = self
                .absorption(item)
                .filter(|_| self.is_only_for_absorbing(item))
                .map_or(0, |gain| gain.points);
            let count = room.checked_div(points).unwrap_or(0).clamp(0, item.count.into());
            room -= count * points;
            names.extend((count > 0).then(|| KnownItem { count: count as u16, ..*item }.title()));
            count as usize
        };
        let floor = Vec::from_iter(
            self.pile(self.pos())
                .enumerate()
                .flat_map(|(number, item)| std::iter::repeat_n(number, portions(&item))),
        );
        let spare = self.inventory().filter(|held| held.slot.is_none());
        let letters = Vec::from_iter(
            spare.flat_map(|held| std::iter::repeat_n(held.letter, portions(&held.item))),
        );
        if names.is_empty() {
            return Err(Refusal::NothingUseless(self.rules[id].name.clone()));
        }
        let intent = self.start_absorbing(&letters, &floor, true)?;
        if force {
            Ok(intent)
        } else {
            Err(Refusal::Confirm(Risk::Absorb(tickdelve_rules::grammar::list(names, "and"))))
        }
    }

    /// The next action of it.
    pub(crate) fn absorb(self, work: &AbsorptionQueue) -> Result<Intent, Refusal> {
        self.refuse_if(
            &self.character.absorbs(self.rules).ok_or(Refusal::CannotAbsorb)?.1.blocked_by,
        )?;
        let (&spot, rest) = work.queue.split_last().ok_or(Refusal::NothingChosen)?;
        let item = self.at_spot(spot)?;
        let actions =
            self.absorption(&item).ok_or_else(|| Refusal::NothingToAbsorb(item.title()))?.actions;
        Ok(match rest {
            _ if work.spent.saturating_add(1) < actions => {
                Action::Wait.and_then(Activity::Absorb(AbsorptionQueue {
                    spent: work.spent + 1,
                    ..work.clone()
                }))
            }
            [] => Action::Absorb(spot).once(),
            _ => Action::Absorb(spot)
                .and_then(Activity::Absorb(AbsorptionQueue { queue: rest.to_vec(), spent: 0 })),
        })
    }

    /// Whether walking over an item absorbs it.
    fn absorbs_underfoot(self, item: &KnownItem<'_>) -> bool {
        let allowed = |(_, absorbs): (_, &Absorption)| {
            absorbs.underfoot && self.refuse_if(&absorbs.blocked_by).is_ok()
        };
        self.character.absorbs(self.rules).is_some_and(allowed)
            && item.artifact().is_none()
            && !self.has_own_use(item)
            && self.absorption(item).is_some()
    }
}

pub(crate) fn absorb(ctx: &mut FloorContext<'_>, index: ActorIndex, spot: ItemLocation) {
    let (rules, pos) = (ctx.rules, ctx.floor.actors[index].pos);
    let Some((meter, absorbs)) = ctx.character(index).absorbs(rules) else { return };
    let take_magic = |stack: &mut Item| {
        let one = Item { count: 1, ..stack.clone() };
        if is_used_up(rules, &one) {
            stack.split_off(1);
        } else {
            stack.remove_all_magic(rules);
        }
        one
    };
    let taken = match spot {
        ItemLocation::Pack(letter) => {
            let mut edit = ctx.edit(index);
            let taken =
                edit.inventory().get_mut(letter).map(|carried| take_magic(&mut carried.item));
            edit.inventory().drop_empty_stacks();
            taken
        }
        ItemLocation::Floor(number, _) => {
            let stack = ctx.floor.piles.get_mut(&pos).and_then(|pile| pile.get_mut(number));
            let taken = stack.map(take_magic);
            ctx.floor.remove_items(|item| item.count == 0);
            taken
        }
    };
    let Some(mut item) = taken else { return };
    item.reveal();
    discovery::identify(ctx, index, &item);
    let points = worth(rules, absorbs, &item) + own_magic(rules, &item);
    ctx.tell(index, Event::Absorbed { item: ctx.name_for(index, &item), meter, points });
    if let Some(leftover) =
        absorbs.classes.get(rules[item.kind].class).and_then(|class_yield| class_yield.leaves)
    {
        let leftover = Item::plain(rules, leftover, 1);
        let left = if matches!(spot, ItemLocation::Pack(_)) {
            ctx.edit(index).inventory().add(leftover, rules).err()
        } else {
            Some(leftover)
        };
        if let Some(leftover) = left {
            movement::place_item(ctx, pos, leftover);
        }
    }
    meters::shift_meter(ctx, index, meter, points);
    let cause = Cause { source: DamageSource::Item(item.kind), ..ctx.cause(index) };
    effects::apply(ctx, &rules[item.kind].absorbed, &cause, index);
    if item.affixes.iter().any(|affix| rules.role(affix.id) == AffixRole::Curse) {
        effects::apply(ctx, &absorbs.curse, &cause, index);
    }
    let wanted = rules
        .blueprints
        .iter()
        .flat_map(|(_, blueprint)| &blueprint.materials)
        .any(|material| item.meets_requirement(rules, material));
    let ledger = &mut ctx.character_mut(index).ledger;
    if absorbs.ledger && wanted && ledger.len() < LONGEST_LEDGER {
        ledger.push(item);
    }
}

/// Absorbs what lies underfoot and is of no other use, for one who does that unasked.
pub(crate) fn absorb_underfoot(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let pos = ctx.floor.actors[index].pos;
    for _ in 0..MOST_AT_ONCE {
        let view = ctx.character_view(index);
        let pile = ctx.floor.piles.get(&pos).into_iter().flatten();
        let Some((number, item)) =
            pile.enumerate().find(|(_, item)| view.absorbs_underfoot(&view.known(item)))
        else {
            return;
        };
        absorb(ctx, index, ItemLocation::Floor(number, item.kind));
    }
}
