//! Eating unasked, which takes no time.

use tickdelve_rules::Id;
use tickdelve_rules::effect::{EffectShape, Impact};
use tickdelve_rules::schema::{ConductKind, Meter, UseVerb};

use super::handling;
use crate::state::floor::ActorIndex;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;

impl CharacterView<'_> {
    /// The letter of the smallest known food that only fills this meter, and that no god minds.
    pub(crate) fn plain_meal(self, meter: Id<Meter>) -> Option<char> {
        let rules = self.rules;
        let meals = self.inventory().filter(|_| rules[meter].auto_eat).filter_map(|held| {
let class = &rules[held.item.class];
let is_forbidden = |kind: &ConductKind| matches!(kind, ConductKind::Use(classes) if classes.contains(&held.item.class));
let is_allowed = class.verb == Some(UseVerb::Eat) && held.slot.is_none() && self.refuse_if(&class.blocked_by).is_ok()
&& self.faith().is_none_or(|faith| !rules[faith.god].dislikes.iter().any(|conduct| is_forbidden(&conduct.deed)));
let [effect] = &held.item.usage().filter(|_| is_allowed)?.effects[..] else { return None };
let EffectShape::Simple(footprint) = effect.shape() else { return None };
let Impact::Meter { id, amount } = footprint.impacts().next()? else { return None };
let points = amount.value(&self.own_vars(self.level().into()));
(id == meter && points > 0).then_some((points, held.letter))
});
        meals.min().map(|(_, letter)| letter)
    }
}

#[inline]
pub(crate) fn eat_if_hungry(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let view = ctx.character_view(index);
    let Some(meter) = view.low_meter() else { return };
    let is_able = view.me.present
        && view.hp() > 0
        && !view.me.has(tickdelve_rules::prop::HELPLESS)
        && view.awaiting_item().is_none();
    if is_able
        && !ctx.sees_a_foe(index)
        && let Some(letter) = view.plain_meal(meter)
    {
        handling::use_item(ctx, index, letter, view.pos(), None);
    }
}
