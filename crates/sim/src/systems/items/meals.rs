//! Eating unasked, which takes no time.

use tickdelve_rules::Id;
use tickdelve_rules::effect::{EffectShape, Impact};
use tickdelve_rules::schema::{ConductKind, ItemClass, Meter, Usage, UseVerb};

use super::handling;
use crate::state::floor::ActorIndex;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;

impl CharacterView<'_> {
    /// The letter of the smallest known food that only fills this meter, and that no god minds.
    pub(crate) fn plain_meal(self, meter: Id<Meter>) -> Option<char> {
        let spare =
            self.inventory().filter(|held| self.rules[meter].auto_eat && held.slot.is_none());
        let meals = spare
            .filter(|held| self.may_eat(held.item.class))
            .filter_map(|held| Some((self.filling(held.item.usage()?, meter)?, held.letter)));
        meals.min().map(|(_, letter)| letter)
    }

    fn may_eat(self, id: Id<ItemClass>) -> bool {
        let (rules, class) = (self.rules, &self.rules[id]);
        let mut dislikes = self.faith().into_iter().flat_map(|faith| &rules[faith.god].dislikes);
        class.verb == Some(UseVerb::Eat) && self.refuse_if(&class.blocked_by).is_ok() && !dislikes.any(|conduct| matches!(&conduct.deed, ConductKind::Use(classes) if classes.contains(&id)))
    }

    /// The points that a use adds to a meter, if that is all that it does.
    fn filling(self, usage: &Usage, meter: Id<Meter>) -> Option<i32> {
        let [effect] = &usage.effects[..] else { return None };
        let EffectShape::Simple(footprint) = effect.shape() else { return None };
        let Impact::Meter { id, amount } = footprint.impacts().next()? else { return None };
        let points = amount.value(&self.own_vars(self.level().into()));
        (id == meter && points > 0).then_some(points)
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
