//! The one traversal of effects that lead to other effects, for all who judge them without playing them.

use super::{Effect, EffectShape, Impact};
use crate::schema::{Conditional, NamedEffect, Usage};
use crate::{Formula, Id, Rules};

const MAX_DEPTH: u8 = 6;
const MAX_CHAIN: u16 = 200;

/// Content can make effects set each other off without end. This cuts such a chain short, in play
/// and in every judgement of effects alike.
#[derive(Clone, Copy, Default)]
pub struct Nesting {
    depth: u8,
    /// How many lists of effects the outermost one has set off.
    chain: u16,
    was_chain_cut: bool,
}

impl Nesting {
    /// Goes one level deeper, if the limits allow it. The caller must then [`Self::leave`].
    #[inline]
    pub fn enter(&mut self) -> bool {
        self.chain = if self.depth == 0 { 0 } else { self.chain.saturating_add(1) };
        self.was_chain_cut |= self.chain >= MAX_CHAIN;
        let is_allowed = self.depth < MAX_DEPTH && self.chain < MAX_CHAIN;
        self.depth += u8::from(is_allowed);
        is_allowed
    }

    #[inline]
    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    /// Whether a walk had too many branches to follow, so that play may take one that it missed.
    pub fn was_chain_cut(self) -> bool {
        self.was_chain_cut
    }
}

/// What a walk adds up.
pub trait Total: Default {
    /// For effects that both happen.
    fn both(self, other: Self) -> Self;
    /// For effects of which one happens.
    fn either(self, other: Self) -> Self;
}

/// The most damage that could be dealt.
impl Total for i32 {
    fn both(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    fn either(self, other: Self) -> Self {
        self.max(other)
    }
}

/// For a walker that keeps its own notes.
impl Total for () {
    fn both(self, (): Self) {}

    fn either(self, (): Self) {}
}

/// Visits every impact that a list of effects could have, down every branch.
pub trait EffectWalker<'r>: Sized {
    /// What changes on the way down, such as whom the effects land on and how likely they are.
    /// A method that returns `None` for it leaves that branch out.
    type Case: Copy;
    type Total: Total;

    fn rules(&self) -> &'r Rules;

    fn nesting(&mut self) -> &mut Nesting;

    fn impact(&mut self, impact: Impact<'_>, case: Self::Case) -> Self::Total;

    /// The cases of the `then` and the `else` of an `if`.
    fn branches(&self, conditional: &Conditional, case: Self::Case) -> [Option<Self::Case>; 2];

    /// The case of each of `count` alternatives that are picked at random.
    fn one_in(&self, _count: usize, case: Self::Case) -> Option<Self::Case> {
        Some(case)
    }

    /// The case of effects that are turned on their user.
    fn on_user(&mut self, case: Self::Case) -> Self::Case;

    /// What a named effect comes to for the target, whose species may replace it.
    fn named(&self, id: Id<NamedEffect>, case: Self::Case) -> &'r [Effect];

    /// The case of a miscast of this severity.
    fn miscast(&self, severity: &Formula, case: Self::Case) -> Option<Self::Case>;

    /// Walks the effects of an ability that is aimed at the target, for each creature that it reaches.
    fn use_ability(&mut self, usage: &'r Usage, case: Self::Case) -> Self::Total;

    fn walk(&mut self, effects: &[Effect], case: Self::Case) -> Self::Total {
        let mut total = Self::Total::default();
        for effect in effects {
            total = total.both(self.walk_one(effect, case));
        }
        total
    }

    fn walk_one(&mut self, effect: &Effect, case: Self::Case) -> Self::Total {
        let rules = self.rules();
        match effect.shape() {
            EffectShape::Simple(footprint) => {
                let totals = footprint.impacts().map(|impact| self.impact(impact, case));
                totals.fold(Self::Total::default(), Total::both)
            }
            EffectShape::If(conditional) => {
                let lists = [&conditional.then, &conditional.otherwise];
                let cases = self.branches(conditional, case).into_iter().zip(lists);
                either(cases.filter_map(|(case, effects)| Some(self.walk(effects, case?))))
            }
            EffectShape::OneOf(lists) => {
                self.pick(lists, Some(case), |walker, effects, case| walker.walk(effects, case))
            }
            EffectShape::OnUser(effects) => {
                let case = self.on_user(case);
                self.walk(effects, case)
            }
            EffectShape::Named(id) => {
                self.nested(|walker| walker.walk(walker.named(id, case), case))
            }
            EffectShape::Use(id) => {
                self.nested(|walker| walker.use_ability(&rules[id].usage, case))
            }
            EffectShape::Draw(abilities) => {
                self.pick(abilities, Some(case), |walker, &id, case| {
                    walker.nested(|walker| walker.use_ability(&rules[id].usage, case))
                })
            }
            EffectShape::Miscast { schools, severity } => {
                self.pick(schools, self.miscast(severity, case), |walker, &school, case| {
                    walker.nested(|walker| walker.walk(&rules[school].miscast, case))
                })
            }
        }
    }

    /// Walks alternatives of which chance picks one.
    fn pick<T>(
        &mut self,
        alternatives: &[T],
        case: Option<Self::Case>,
        walk: impl Fn(&mut Self, &T, Self::Case) -> Self::Total,
    ) -> Self::Total {
        match case.and_then(|case| self.one_in(alternatives.len(), case)) {
            Some(case) => either(alternatives.iter().map(|each| walk(self, each, case))),
            None => Self::Total::default(),
        }
    }

    /// For effects that are written elsewhere, and so may lead back to themselves.
    fn nested(&mut self, walk: impl FnOnce(&mut Self) -> Self::Total) -> Self::Total {
        if !self.nesting().enter() {
            return Self::Total::default();
        }
        let total = walk(self);
        self.nesting().leave();
        total
    }
}

fn either<T: Total>(totals: impl Iterator<Item = T>) -> T {
    totals.fold(T::default(), Total::either)
}
