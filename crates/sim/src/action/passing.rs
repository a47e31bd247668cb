//! What it takes to pass from one floor to another: prizes, seals and tolls.

use tickdelve_rules::grammar::counted;
use tickdelve_rules::schema::{Branch, ItemClass, ItemKind, ItemRequirement};
use tickdelve_rules::{Id, describe, prop};
use tickdelve_worldgen::{Place, Stair, StairKind};

use super::Act;
use crate::stage::Stage;
use crate::{Event, Refusal, Risk, View};

impl<'a> View<'a> {
    pub fn carries(self, kind: Id<ItemKind>) -> bool {
        self.character.pack.iter().any(|carried| carried.item.kind == kind)
    }

    /// How many items of a class the pack holds, a stack counting once.
    pub fn count_of(self, class: Id<ItemClass>) -> usize {
        self.character
            .pack
            .iter()
            .filter(|carried| self.rules[carried.item.kind].class == class)
            .count()
    }

    pub(crate) fn stair_underfoot(self) -> Option<Stair> {
        self.stairs().iter().copied().find(|stair| stair.pos == self.pos())
    }

    /// What an entrance that has been seen still asks of this character.
    pub fn toll(self, branch: Id<Branch>) -> Option<&'a ItemRequirement> {
        let is_due =
            self.entrance(branch).is_some() && !self.character.tolls_paid.contains(&branch);
        self.plan.branch_entrance(branch).filter(|_| is_due)?.toll(self.rules)
    }

    pub(crate) fn unless_sealed(self, place: Place) -> Result<(), Refusal> {
        let Some(seal) =
            place.seal(self.rules).filter(|seal| self.count_of(seal.class) < seal.count.into())
        else {
            return Ok(());
        };
        let needed = counted(seal.count, &self.rules[seal.class].name);
        Err(Refusal::Sealed { needed, held: self.count_of(seal.class) })
    }

    /// The shaft or the entrance underfoot.
    pub(super) fn enter(self, force: bool) -> Result<Act, Refusal> {
        let stair = self
            .stair_underfoot()
            .filter(|stair| matches!(stair.way, StairKind::Side | StairKind::Shaft));
        let stair = stair.ok_or(Refusal::NoEntrance)?;
        let risk = match (stair.branch.and_then(|branch| self.toll(branch)), stair.way) {
            (Some(toll), _) => {
                let asked = describe::item_requirement(self.rules, toll, toll.count);
                self.payment(toll).ok_or_else(|| Refusal::Toll(asked.clone()))?;
                Risk::Toll(asked)
            }
            (None, StairKind::Shaft) => Risk::Shaft(
                self.place()
                    .shaft_destination(self.rules)
                    .ok_or(Refusal::NoWayDown)?
                    .depth(self.rules),
            ),
            (None, _) => return self.take_stair(stair),
        };
        self.unless(&[prop::ROOTED])?;
        if force { Ok(Act::Stairs(stair)) } else { Err(Refusal::Confirm(risk)) }
    }

    pub(crate) fn take_stair(self, stair: Stair) -> Result<Act, Refusal> {
        self.unless(&[prop::ROOTED]).and(self.is_open(stair))?;
        match stair.branch.and_then(|branch| self.toll(branch)) {
            Some(toll) => {
                Err(Refusal::Toll(describe::item_requirement(self.rules, toll, toll.count)))
            }
            None => Ok(Act::Stairs(stair)),
        }
    }

    /// Leaving any toll aside.
    pub(crate) fn is_open(self, stair: Stair) -> Result<(), Refusal> {
        let needs = match stair.way {
            StairKind::Down => {
                return self
                    .place()
                    .below(self.rules)
                    .map_or(Ok(()), |below| self.unless_sealed(below));
            }
            StairKind::Out => self.prize(),
            _ => stair.branch.and_then(|branch| self.rules[branch].entrance.as_ref()?.needs),
        };
        match needs.filter(|&kind| !self.carries(kind)) {
            Some(kind) => Err(Refusal::NeedsPrize(format!("the {}", self.rules[kind].name))),
            None => Ok(()),
        }
    }

    /// A letter for each item that would be given up, the least valuable first. Nothing in use is.
    fn payment(self, toll: &ItemRequirement) -> Option<Vec<char>> {
        let spare = self
            .character
            .pack
            .iter()
            .filter(|own| own.slot.is_none() && self.knows(own.item.kind));
        let mut fitting: Vec<_> =
            spare.filter(|own| own.item.meets_requirement(self.rules, toll)).collect();
        fitting.sort_by_key(|own| own.item.as_known().price(self.rules));
        let letters = fitting
            .into_iter()
            .flat_map(|own| std::iter::repeat_n(own.letter, own.item.count.into()));
        Some(letters.take(toll.count.into()).collect::<Vec<_>>())
            .filter(|paid| paid.len() == usize::from(toll.count))
    }
}

impl Stage<'_> {
    pub(super) fn pay_toll(&mut self, index: usize, stair: Stair) {
        let view = self.view(index);
        let Some(letters) = stair.branch.and_then(|branch| view.payment(view.toll(branch)?)) else {
            return;
        };
        for stack in letters.chunk_by(|a, b| a == b) {
            if let Some(item) = self.character_mut(index).pack.take(stack[0], stack.len() as u16) {
                self.tell(index, Event::TollPaid { item: self.name_for(index, &item) });
            }
        }
        self.character_mut(index).tolls_paid.extend(stair.branch);
        self.refresh(index);
    }
}
