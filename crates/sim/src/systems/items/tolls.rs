//! What it takes to pass from one floor to another: prizes, seals and tolls.

use tickdelve_rules::grammar::counted;
use tickdelve_rules::schema::{Branch, ItemClass, ItemKind, ItemRequirement};
use tickdelve_rules::{Id, describe, prop};
use tickdelve_worldgen::{Place, Stair, StairKind};

use crate::state::action::Action;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::refusal::{Refusal, Risk};
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;

impl<'a> CharacterView<'a> {
    pub fn carries(self, kind: Id<ItemKind>) -> bool {
        self.character.inventory.iter().any(|carried| carried.item.kind == kind)
    }

    /// How many items of a class the pack holds, a stack counting once.
    pub fn count_of(self, class: Id<ItemClass>) -> usize {
        self.character
            .inventory
            .iter()
            .filter(|carried| self.rules[carried.item.kind].class == class)
            .count()
    }

    fn stair_underfoot(self) -> Option<Stair> {
        self.stairs().iter().copied().find(|stair| stair.pos == self.pos())
    }

    /// What an entrance that has been seen still asks of this character.
    pub fn toll(self, branch: Id<Branch>) -> Option<&'a ItemRequirement> {
        let is_due =
            self.entrance(branch).is_some() && !self.character.tolls_paid.contains(&branch);
        self.plan.branch_entrance(branch).filter(|_| is_due)?.toll(self.rules)
    }

    pub(crate) fn refuse_if_sealed(self, place: Place) -> Result<(), Refusal> {
        let Some(seal) =
            place.seal(self.rules).filter(|seal| self.count_of(seal.class) < seal.count.into())
        else {
            return Ok(());
        };
        let needed = counted(seal.count, &self.rules[seal.class].name);
        Err(Refusal::Sealed { needed, held: self.count_of(seal.class) })
    }

    /// The shaft or the entrance underfoot.
    pub(crate) fn enter(self, force: bool) -> Result<Action, Refusal> {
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
        self.refuse_if(&[prop::ROOTED])?;
        if force { Ok(Action::Stairs(stair)) } else { Err(Refusal::Confirm(risk)) }
    }

    pub(crate) fn take_stair(self, stair: Stair) -> Result<Action, Refusal> {
        self.refuse_if(&[prop::ROOTED]).and(self.is_open(stair))?;
        match stair.branch.and_then(|branch| self.toll(branch)) {
            Some(toll) => {
                Err(Refusal::Toll(describe::item_requirement(self.rules, toll, toll.count)))
            }
            None => Ok(Action::Stairs(stair)),
        }
    }

    /// Leaving any toll aside.
    pub(crate) fn is_open(self, stair: Stair) -> Result<(), Refusal> {
        let needs = match stair.way {
            StairKind::Down => {
                return self
                    .place()
                    .below(self.rules)
                    .map_or(Ok(()), |below| self.refuse_if_sealed(below));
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
            .inventory
            .iter()
            .filter(|carried| carried.slot.is_none() && self.knows(carried.item.kind));
        let mut fitting: Vec<_> =
            spare.filter(|carried| carried.item.meets_requirement(self.rules, toll)).collect();
        fitting.sort_by_key(|carried| carried.item.as_known().price(self.rules));
        let letters = fitting
            .into_iter()
            .flat_map(|carried| std::iter::repeat_n(carried.letter, carried.item.count.into()));
        Some(letters.take(toll.count.into()).collect::<Vec<_>>())
            .filter(|paid| paid.len() == usize::from(toll.count))
    }
}

pub(crate) fn pay_toll(ctx: &mut FloorContext<'_>, index: ActorIndex, stair: Stair) {
    let view = ctx.character_view(index);
    let Some(letters) = stair.branch.and_then(|branch| view.payment(view.toll(branch)?)) else {
        return;
    };
    for stack in letters.chunk_by(|a, b| a == b) {
        let paid = ctx.edit(index).inventory().take(stack[0], stack.len() as u16);
        if let Some(item) = paid {
            ctx.tell(index, Event::TollPaid { item: ctx.name_for(index, &item) });
        }
    }
    ctx.character_mut(index).tolls_paid.extend(stair.branch);
}
