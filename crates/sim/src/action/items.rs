//! Picking up, dropping and using items.

use tickdelve_rules::effect::Impact;
use tickdelve_rules::prop;
use tickdelve_rules::schema::Usage;
use tickdelve_worldgen::{Item, Pos};

use super::{Act, Pick};
use crate::effects::{Cause, can_work_on};
use crate::stage::Stage;
use crate::{Event, Feat, KnownItem, Refusal, SIGHT_RADIUS, Source, Stop, View};

impl View<'_> {
    pub(super) fn pick_up(self, index: Option<usize>) -> Result<Act, Refusal> {
        let pile = self.memory().piles.get(&self.pos()).ok_or(Refusal::NothingHere)?;
        let chosen = index
            .map_or(Some(&pile[..]), |index| pile.get(index..=index))
            .ok_or(Refusal::NothingHere)?;
        let mut allowed = chosen.iter().filter(|item| self.character.may_have(item)).peekable();
        if allowed.peek().is_none() {
            return Err(Refusal::StartingKit);
        }
        if !allowed.any(|item| self.character.pack.has_room_for(item, self.rules)) {
            return Err(Refusal::PackFull);
        }
        Ok(Act::PickUp(index.map_or(Pick::All, Pick::One)))
    }

    pub(crate) fn drop(self, letter: char, count: Option<u16>) -> Result<Act, Refusal> {
        let held = self.held(letter).ok_or(Refusal::NoItem(letter))?;
        if held.slot.is_some_and(|slot| !self.rules[slot].wields) {
            return Err(Refusal::Worn);
        }
        self.unless_bound(letter)?;
        if self.is_shared() && held.item.kind.is_some_and(|kind| self.rules.is_prize(kind)) {
            return Err(Refusal::YoursAlone);
        }
        Ok(Act::Drop { letter, count: count.unwrap_or(u16::MAX).max(1) })
    }

    /// The `power` that an item's effects have in this player's hands.
    pub fn power_of(self, item: &KnownItem<'_>) -> i32 {
        if item.is_device() { self.me.get(prop::DEVICE_POWER) } else { self.level().into() }
    }

    pub(super) fn use_item(
        self,
        letter: char,
        target: Option<Pos>,
        on: Option<char>,
    ) -> Result<Act, Refusal> {
        let item = self.held(letter).ok_or(Refusal::NoItem(letter))?.item;
        let class = &self.rules[item.class];
        if class.verb.is_none()
            || item.entry().is_some_and(|entry| entry.usage.is_none() && entry.blueprint.is_none())
        {
            return Err(Refusal::Unusable);
        }
        self.unless(&class.blocked_by)?;
        if item.charges == Some(0) {
            return Err(Refusal::Spent);
        }
        let Some(usage) = item.usage() else {
            let target = if item.is_aimed() { self.aim(target, SIGHT_RADIUS)? } else { self.pos() };
            return Ok(Act::Use { letter, target, on });
        };
        let on = self.chosen_item(usage, Some(letter), on)?;
        Ok(Act::Use { letter, target: self.aim_usage(usage, target)?, on })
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
        let fitting = self.pack().filter(|other| {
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

impl Stage<'_> {
    pub(super) fn pick_up(&mut self, index: usize, pick: Pick) {
        let pos = self.floor.actors[index].pos;
        let mut left = Vec::new();
        for (number, item) in self.floor.piles.remove(&pos).into_iter().flatten().enumerate() {
            let chosen = match pick {
                Pick::One(wanted) => wanted == number,
                Pick::All => true,
                Pick::Wanted => self.view(index).wants(&item),
            };
            left.extend(if chosen && self.character(index).may_have(&item) {
                self.claim(index, item).and_then(|item| self.stow(index, item)).err()
            } else {
                Some(item)
            });
        }
        if !left.is_empty() {
            self.floor.piles.insert(pos, left);
        }
    }

    /// In a shared world a character finds each artifact once, and must leave any other of it lying.
    fn claim(&mut self, index: usize, item: Item) -> Result<Item, Item> {
        let Some(artifact) = item.artifact.filter(|_| self.floor.shared && !item.claimed) else {
            return Ok(item);
        };
        if self.character_mut(index).finds.insert(artifact) {
            return Ok(Item { claimed: true, ..item });
        }
        let why = format!(
            "You have had your turn with {}. This one waits for someone else.",
            self.rules[artifact].name
        );
        self.tell(index, Event::Stopped { why: Stop::Because(why) });
        Err(item)
    }

    /// Gives the item back if there is no room for it.
    pub(crate) fn stow(&mut self, index: usize, item: Item) -> Result<Option<char>, Item> {
        let (rules, depth, name, kind) =
            (self.rules, self.depth(), self.name_for(index, &item), item.kind);
        let is_prize = rules.is_prize(kind);
        let character = self.character_mut(index);
        let letter = if rules[rules[kind].class].money {
            character.gold = character.gold.saturating_add(item.count.into());
            None
        } else {
            Some(character.pack.add(item, rules)?)
        };
        if is_prize
            && !character
                .timeline
                .iter()
                .any(|milestone| matches!(milestone.feat, Feat::Took(taken) if taken == kind))
        {
            character.note(depth, Feat::Took(kind));
        }
        character.events.push(Event::PickedUp { item: name, letter });
        self.refresh(index);
        Ok(letter)
    }

    /// Picks up what is wanted from the cell that a player has stepped on, and tells of the rest.
    pub(super) fn look_underfoot(&mut self, index: usize) {
        let pos = self.floor.actors[index].pos;
        if !self.floor.piles.contains_key(&pos) {
            return;
        }
        if !self.view(index).memory().discards.contains(&pos) {
            self.graze(index);
        }
        let view = self.view(index);
        if !view.memory().discards.contains(&pos) && !view.foes().any(|foe| foe.is_hunting()) {
            self.pick_up(index, Pick::Wanted);
        }
        let view = self.view(index);
        let pile = self.floor.piles.get(&pos).into_iter().flatten().map(|item| view.known(item));
        let items: Vec<String> =
            pile.filter(|item| !view.ignores(item)).map(|item| item.name()).collect();
        if !items.is_empty() {
            self.tell(index, Event::Underfoot { items });
        }
    }

    pub(super) fn drop(&mut self, index: usize, letter: char, count: u16) {
        let pos = self.floor.actors[index].pos;
        let Some(item) = self.character_mut(index).pack.take(letter, count) else { return };
        self.tell(index, Event::Dropped { item: self.name_for(index, &item) });
        self.let_fall(index, pos, item);
        if self.floor.shared && self.floor.safe {
            let seconds = self.rules.tuning.shared.vacancy / crate::FRAMES_PER_SECOND;
            self.tell(index, Event::Littered { seconds });
        }
        self.character_mut(index).knowledge.here.discards.insert(pos);
        self.refresh(index);
    }

    /// Using an item always shows what it is.
    pub(super) fn use_item(&mut self, index: usize, letter: char, target: Pos, on: Option<char>) {
        let (rules, view) = (self.rules, self.view(index));
        let Some((held, carried)) = view.held(letter).zip(view.character.pack.get(letter)) else {
            return;
        };
        let (power, known, one) = (
            view.power_of(&held.item),
            held.item.kind.is_some(),
            Item { count: 1, ..carried.item.clone() },
        );
        let entry = &rules[one.kind];
        let is_begun = self.character_mut(index).knowledge.awaiting_item.take() == Some(letter);
        if let Some(verb) = rules[entry.class].verb
            && !is_begun
        {
            self.tell(index, Event::Used { item: self.name_for(index, &one), verb });
        }
        self.identify(index, &one);
        if let Some(blueprint) = entry.blueprint {
            return self.tell(index, Event::Studied { blueprint });
        }
        let Some(usage) = &entry.usage else { return self.tell(index, Event::Fizzled) };
        if !known && self.view(index).chosen_item(usage, Some(letter), on).is_err() {
            self.character_mut(index).knowledge.awaiting_item = Some(letter);
            return self.tell(index, Event::Kept);
        }
        if entry.charges.is_some() && self.siphon(index, entry.class, Some(letter)) {
            return;
        }
        self.spend_charges(index, letter, 1);
        let cause = Cause {
            source: Source::Item(one.kind),
            power,
            potency: power,
            on,
            announced: true,
            ..self.cause(index)
        };
        self.deliver(usage, &cause, index, target);
    }
}
