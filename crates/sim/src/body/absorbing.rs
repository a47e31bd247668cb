//! Drawing the magic out of items and into a meter.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{Absorption, AffixRole, ItemKind, Meter};
use tickdelve_rules::{Id, Rules};
use tickdelve_worldgen::Item;

use crate::action::{Act, Intent};
use crate::auto::Activity;
use crate::character::Character;
use crate::effects::Cause;
use crate::stage::Stage;
use crate::{Event, KnownItem, Refusal, Risk, Source, View};

const MOST_AT_ONCE: usize = 200;
/// Far more than all the blueprints of a game could call for.
const LONGEST_LEDGER: usize = 500;

/// What absorbing one of an item would give, as far as the player knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Yield {
    pub meter: Id<Meter>,
    pub points: i32,
    /// Something about it is unknown, so it may give more.
    pub uncertain: bool,
    pub actions: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Spot {
    Pack(char),
    /// Its place in the pile underfoot, and its kind, in case the pile changes.
    Floor(usize, Id<ItemKind>),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Absorbing {
    /// The last is next.
    queue: Vec<Spot>,
    /// The actions already spent on it.
    spent: u8,
}

impl Character {
    fn absorbs<'r>(&self, rules: &'r Rules) -> Option<(Id<Meter>, &'r Absorption)> {
        rules[self.species].meters.iter().find_map(|&id| Some((id, rules[id].absorbs.as_ref()?)))
    }
}

/// What one of a stack gives.
fn worth(rules: &Rules, absorbs: &Absorption, item: &Item) -> i32 {
    let plusses = item.magical_bonuses(rules);
    let plusses: i32 = [plusses.accuracy, plusses.damage, plusses.armour]
        .into_iter()
        .map(|plus| plus.clamp(0, 1000))
        .sum();
    let helpful = item.affixes.iter().filter(|own| {
        rules.role(own.id) == AffixRole::Magic
            && own.id != rules.tuning.items.enchantment
            && own.value > 0
    });
    let magic = helpful.count().min(if item.artifact.is_some() { 100 } else { 1 }) as i32;
    let draught = absorbs
        .classes
        .get(rules[item.kind].class)
        .filter(|_| !rules[item.kind].inert)
        .map_or(0, |draught| {
            i32::from(draught.each)
                + i32::from(draught.per_charge) * i32::from(item.charges.min(1000))
                + i32::from(draught.per_capacity) * i32::from(item.capacity.min(1000))
        });
    plusses * i32::from(absorbs.plus) + magic * i32::from(absorbs.magic) + draught
}

impl<'a> View<'a> {
    /// Whether this character can absorb anything at all.
    pub fn absorbs(self) -> bool {
        self.character.absorbs(self.rules).is_some()
    }

    /// `None` for an item that is known to give nothing.
    pub fn absorption(self, item: &KnownItem<'_>) -> Option<Yield> {
        let (rules, (meter, absorbs)) = (self.rules, self.character.absorbs(self.rules)?);
        if !self.character.may_have(item.item) {
            return None;
        }
        let draught = absorbs.classes.get(item.class);
        let may_be_inert = || {
            rules
                .items
                .iter()
                .any(|(id, kind)| kind.class == item.class && kind.inert && !self.knows(id))
        };
        let hidden = item.kind.is_none() && draught.is_some() && may_be_inert();
        let mut known = item.item.as_known();
        let hides_charges = item.is_device() && item.kind.is_none();
        if hides_charges {
            (known.charges, known.capacity) = (known.charges.min(1), 0);
        }
        let points = if hidden { 0 } else { worth(rules, absorbs, &known) };
        let uncertain =
            hidden || item.unknown_affix_count() > 0 || hides_charges && draught.is_some();
        let actions = if item.artifact().is_some() {
            absorbs.artifact_actions
        } else {
            draught.and_then(|draught| draught.actions).unwrap_or(absorbs.actions)
        };
        (points > 0 || uncertain).then_some(Yield { meter, points, uncertain, actions })
    }

    fn at_spot(self, spot: Spot) -> Result<KnownItem<'a>, Refusal> {
        match spot {
            Spot::Pack(letter) => Ok(self.held(letter).ok_or(Refusal::NoItem(letter))?.item),
            Spot::Floor(number, kind) => self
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
        self.absorbs().then_some(()).ok_or(Refusal::CannotAbsorb)?;
        // The pile is taken from the top, so that the rest keep their numbers.
        let mut numbers = floor.to_vec();
        numbers.sort_unstable();
        let underfoot = numbers.into_iter().map(|number| {
            Ok(Spot::Floor(
                number,
                self.pile(self.pos()).nth(number).ok_or(Refusal::NothingHere)?.item.kind,
            ))
        });
        let queue = letters
            .iter()
            .rev()
            .map(|&letter| Ok(Spot::Pack(letter)))
            .chain(underfoot)
            .take(MOST_AT_ONCE)
            .collect::<Result<Vec<Spot>, Refusal>>()?;
        let items = queue.iter().map(|&spot| self.at_spot(spot)).collect::<Result<Vec<_>, _>>()?;
        if let Some(barren) = items.iter().find(|item| self.absorption(item).is_none()) {
            return Err(Refusal::NothingToAbsorb(barren.title()));
        }
        let intent = self.absorb(&Absorbing { queue, spent: 0 })?;
        match items[..] {
            [only] if !force && only.artifact().is_some() => {
                Err(Refusal::Confirm(Risk::Absorb(only.title())))
            }
            [_, _, ..] if !force => {
                Err(Refusal::Confirm(Risk::Absorb(format!("{} items", items.len()))))
            }
            _ => Ok(intent),
        }
    }

    /// The next action of it.
    pub(crate) fn absorb(self, work: &Absorbing) -> Result<Intent, Refusal> {
        self.unless(
            &self.character.absorbs(self.rules).ok_or(Refusal::CannotAbsorb)?.1.blocked_by,
        )?;
        let (&spot, rest) = work.queue.split_last().ok_or(Refusal::NothingChosen)?;
        let item = self.at_spot(spot)?;
        let actions =
            self.absorption(&item).ok_or_else(|| Refusal::NothingToAbsorb(item.title()))?.actions;
        Ok(match rest {
            _ if work.spent.saturating_add(1) < actions => Act::Wait
                .and_then(Activity::Absorb(Absorbing { spent: work.spent + 1, ..work.clone() })),
            [] => Act::Absorb(spot).once(),
            _ => Act::Absorb(spot)
                .and_then(Activity::Absorb(Absorbing { queue: rest.to_vec(), spent: 0 })),
        })
    }

    /// Whether walking over an item absorbs it.
    pub(crate) fn grazes(self, item: &KnownItem<'_>) -> bool {
        let allowed = |(_, absorbs): (_, &Absorption)| {
            absorbs.underfoot && self.unless(&absorbs.blocked_by).is_ok()
        };
        self.character.absorbs(self.rules).is_some_and(allowed)
            && item.artifact().is_none()
            && !self.has_own_use(item)
            && self.absorption(item).is_some()
    }
}

impl Stage<'_> {
    pub(crate) fn absorb(&mut self, index: usize, spot: Spot) {
        let (rules, pos) = (self.rules, self.floor.actors[index].pos);
        let Some((meter, absorbs)) = self.character(index).absorbs(rules) else { return };
        let stack = match spot {
            Spot::Pack(letter) => {
                self.character_mut(index).pack.get_mut(letter).map(|carried| &mut carried.item)
            }
            Spot::Floor(number, _) => {
                self.floor.piles.get_mut(&pos).and_then(|pile| pile.get_mut(number))
            }
        };
        let Some(stack) = stack else { return };
        let mut item = Item { count: 1, ..stack.clone() };
        if item.affixes.is_empty() {
            stack.split_off(1);
        } else {
            stack.remove_all_magic(rules);
        }
        self.character_mut(index).pack.drop_empty_stacks();
        self.floor.piles.retain(|_, pile| {
            pile.retain(|item| item.count > 0);
            !pile.is_empty()
        });

        item.reveal();
        self.identify(index, &item);
        let points = worth(rules, absorbs, &item);
        self.tell(index, Event::Absorbed { item: self.name_for(index, &item), meter, points });
        if let Some(husk) =
            absorbs.classes.get(rules[item.kind].class).and_then(|draught| draught.leaves)
        {
            let husk = Item::plain(rules, husk, 1);
            let left = if matches!(spot, Spot::Pack(_)) {
                self.character_mut(index).pack.add(husk, rules).err()
            } else {
                Some(husk)
            };
            left.into_iter().for_each(|husk| self.lay(pos, husk));
        }
        self.refresh(index);
        self.shift_meter(index, meter, points);
        let cause = Cause { source: Source::Item(item.kind), ..self.cause(index) };
        self.apply(&rules[item.kind].absorbed, &cause, index);
        if item.affixes.iter().any(|own| rules.role(own.id) == AffixRole::Curse) {
            self.apply(&absorbs.curse, &cause, index);
        }
        let wanted = rules
            .blueprints
            .iter()
            .flat_map(|(_, blueprint)| &blueprint.materials)
            .any(|material| item.meets_requirement(rules, material));
        let ledger = &mut self.character_mut(index).ledger;
        ledger.extend((absorbs.ledger && wanted && ledger.len() < LONGEST_LEDGER).then_some(item));
    }

    /// Absorbs what lies underfoot and is of no other use, for one who does that unasked.
    pub(crate) fn graze(&mut self, index: usize) {
        let pos = self.floor.actors[index].pos;
        for _ in 0..MOST_AT_ONCE {
            let view = self.view(index);
            let pile = self.floor.piles.get(&pos).into_iter().flatten();
            let Some((number, item)) =
                pile.enumerate().find(|(_, item)| view.grazes(&view.known(item)))
            else {
                return;
            };
            self.absorb(index, Spot::Floor(number, item.kind));
        }
    }
}
