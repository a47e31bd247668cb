//! Effects: what spells, potions, wands, abilities, gods and monsters do.

mod definition;
mod footprint;
mod walk;

pub use definition::Effect;
pub use footprint::{Benefit, Footprint, Impact, ItemChange, MonsterChange, Movement, NewCloud};
pub use walk::{EffectWalker, Nesting, Total};

use crate::schema::{Ability, Conditional, Harm, NamedEffect, Skill, Status};
use crate::{Formula, Id};

/// An effect either does something itself, or leads to other effects.
#[derive(Clone, Copy)]
pub enum EffectShape<'a> {
    Simple(Footprint<'a>),
    If(&'a Conditional),
    OneOf(&'a [Vec<Effect>]),
    OnUser(&'a [Effect]),
    Named(Id<NamedEffect>),
    Use(Id<Ability>),
    Draw(&'a [Id<Ability>]),
    Miscast { schools: &'a [Id<Skill>], severity: &'a Formula },
}

/// These look only at what is written in an effect. [`EffectWalker`] also follows what it names.
impl Effect {
    /// What it does itself, leaving out the effects inside it.
    #[inline]
    pub fn impacts(&self) -> impl Iterator<Item = Impact<'_>> {
        if let EffectShape::Simple(footprint) = self.shape() {
            footprint
        } else {
            Footprint::default()
        }
        .impacts()
    }

    /// Whether this or any effect written inside it passes `test`.
    pub fn contains(&self, test: &impl Fn(EffectShape<'_>) -> bool) -> bool {
        let any = |effects: &[Self]| effects.iter().any(|effect| effect.contains(test));
        let shape = self.shape();
        test(shape)
            || match shape {
                EffectShape::If(conditional) => {
                    any(&conditional.then) || any(&conditional.otherwise)
                }
                EffectShape::OneOf(lists) => lists.iter().any(|effects| any(effects)),
                EffectShape::OnUser(effects) => any(effects),
                EffectShape::Simple(_)
                | EffectShape::Named(_)
                | EffectShape::Use(_)
                | EffectShape::Draw(_)
                | EffectShape::Miscast { .. } => false,
            }
    }

    /// Whether this or any effect written inside it has an impact that passes `test`.
    pub fn has_impact(&self, test: impl Fn(Impact<'_>) -> bool) -> bool {
        self.contains(
            &|shape| matches!(shape, EffectShape::Simple(footprint) if footprint.impacts().any(&test)),
        )
    }

    /// The kind of damage that it deals itself, unless that is physical.
    pub fn harm(&self) -> Option<Id<Harm>> {
        self.impacts()
            .find_map(|impact| if let Impact::Damage { harm, .. } = impact { harm } else { None })
    }

    /// The status that it gives itself.
    pub fn status(&self) -> Option<Id<Status>> {
        self.impacts()
            .find_map(|impact| if let Impact::Status { id, .. } = impact { Some(id) } else { None })
    }
}
