//! Items, spells and abilities alike: what each does, and how readily it is spent.

use tickdelve_rules::effect::Impact;
use tickdelve_rules::schema::{Ability, Recharge, Spell, Usage};
use tickdelve_rules::{Aut, Id};
use tickdelve_sim::{Command, Creature, InventoryItem, View};
use tickdelve_worldgen::Pos;

use super::study;
use crate::purpose::Purpose;

/// Prices, and the stakes that they are held against: the share of its health, in percent, that the
/// bot must stand to lose before it pays.
pub(crate) const FREE: i32 = 0;
pub(crate) const CHEAP: i32 = 15;
pub(crate) const RENEWABLE: i32 = 35;
pub(crate) const PLENTIFUL: i32 = 50;
pub(crate) const DEAR: i32 = 70;
pub(crate) const ANY_PRICE: i32 = i32::MAX;

/// A cooldown of this many turns outlasts a fight.
const LONG_COOLDOWN: i32 = 30;

#[derive(Clone, Copy)]
pub(crate) enum Origin {
    Item(char),
    Spell(Id<Spell>),
    Ability(Id<Ability>),
}

#[derive(Clone, Copy)]
pub(crate) struct Usable<'a> {
    pub(crate) origin: Origin,
    pub(crate) usage: &'a Usage,
    pub(crate) price: i32,
    /// The health and the mana that it costs.
    pub(crate) health_cost: i32,
    pub(crate) mana: i32,
    /// How often it works, in percent.
    pub(crate) success_chance: i32,
    power: i32,
}

/// All that is known, ready, and within the stakes.
pub(crate) fn within(view: View<'_>, stakes: i32) -> impl Iterator<Item = Usable<'_>> {
    let items = view.inventory().filter_map(move |held| Usable::of_item(view, held));
    let spells = study::reliable(view).map(move |(id, mastery)| {
        let spell = &view.rules()[id];
        let usable = Usable::new(Origin::Spell(id), &spell.usage, mastery.power, FREE);
        let costs = view.spell_costs(id);
        Usable {
            mana: costs.mana,
            health_cost: costs.health,
            success_chance: 100 - mastery.failure,
            ..usable
        }
    });
    let ready = view.abilities().filter(|ability| ability.1 == Aut::ZERO);
    let abilities = ready.map(move |(id, _)| Usable::of_ability(view, id));
    items.chain(spells).chain(abilities).filter(move |usable| {
        let bearable =
            usable.health_cost == 0 || (view.hp() - usable.health_cost) * 5 > view.max_hp() * 2;
        usable.price <= stakes && usable.mana <= view.mana() && bearable
    })
}

/// Those with an effect that passes `test`.
pub(crate) fn having(
    view: View<'_>,
    stakes: i32,
    test: fn(Impact<'_>) -> bool,
) -> impl Iterator<Item = Usable<'_>> {
    within(view, stakes).filter(move |usable| usable.usage.has_impact(test))
}

/// The usable thing for one's own side that `merit` rates highest above 0, and of equals the cheapest.
pub(crate) fn best_for_self(
    view: View<'_>,
    stakes: i32,
    merit: impl Fn(&Purpose, &Usable<'_>) -> i32,
) -> Option<Command> {
    let own = within(view, stakes).filter(|usable| usable.usage.aim.is_friendly());
    let rated = own.map(|usable| (merit(&usable.purpose(view, None), &usable), usable));
    let usable = rated.filter(|option| option.0 > 0).filter_map(|(merit, usable)| {
        Some(((merit, -usable.price, usable.success_chance), usable.allowed(view, None, None)?))
    });
    usable.max_by_key(|option| option.0).map(|option| option.1)
}

impl<'a> Usable<'a> {
    fn new(origin: Origin, usage: &'a Usage, power: i32, price: i32) -> Self {
        Self { origin, usage, price, health_cost: 0, mana: 0, success_chance: 100, power }
    }

    fn of_item(
        view: View<'a>,
        InventoryItem { letter, item, .. }: InventoryItem<'a>,
    ) -> Option<Self> {
        let usage = item.usage().filter(|_| item.charges != Some(0))?;
        let price = match item.entry()?.recharge {
            Some(Recharge::Turns(_)) if !usage.aim.is_friendly() => FREE,
            Some(_) => RENEWABLE,
            // Charges turn up faster than hard fights use them.
            None if item.charges.is_some() && !usage.aim.is_friendly() => {
                let charges = view.inventory().filter_map(|held| held.item.charges);
                (DEAR - charges.map(i32::from).sum::<i32>()).clamp(CHEAP + 5, PLENTIFUL)
            }
            None if item.count.max(item.charges.unwrap_or(0)) > 3 => PLENTIFUL,
            None => DEAR,
        };
        Some(Self::new(Origin::Item(letter), usage, view.power_of(&item), price))
    }

    fn of_ability(view: View<'a>, id: Id<Ability>) -> Self {
        let (ability, power) = (&view.rules()[id], view.ability_power(id));
        let cost = view.ability_costs(id);
        let piety_left = view.faith().map_or(0, |faith| i32::from(faith.piety)) - cost.piety;
        // Piety is spent the more freely the more there is, since a god's gifts grow with it.
        let fullness = piety_left * 100 / i32::from(view.rules().tuning.religion.most_piety.max(1));
        let prices = [
            (cost.piety > 0, DEAR + 3 * cost.piety.min(255) - fullness * 2 / 3),
            (cost.gold > 0, RENEWABLE),
            (cost.meter.is_some(), if crate::worth::is_caster(view) { DEAR } else { RENEWABLE }),
            (cost.effort > 0, if view.low_meter().is_some() { RENEWABLE } else { CHEAP / 2 }),
            (ability.cooldown.value(&view.own_vars(power)) > LONG_COOLDOWN, RENEWABLE),
            (view.is_card(id), RENEWABLE),
        ];
        let price = prices.iter().filter(|price| price.0).map(|price| price.1).max();
        let usable = Self::new(Origin::Ability(id), &ability.usage, power, price.unwrap_or(FREE));
        Self { health_cost: cost.health, mana: cost.mana, ..usable }
    }

    pub(crate) fn purpose(&self, view: View<'_>, foe: Option<Creature<'_>>) -> Purpose {
        let purpose = Purpose::of_usage(view, self.usage, self.power, foe);
        Purpose { hurts: purpose.hurts + self.health_cost, ..purpose }
    }

    /// It is not forced, so that the game refuses it if it is a sin or would catch its user.
    pub(crate) fn command(&self, view: View<'_>, target: Option<Pos>, on: Option<char>) -> Command {
        let (rules, force) = (view.rules(), false);
        match self.origin {
            Origin::Item(item) => Command::Use { item, target, on, force },
            Origin::Spell(id) => Command::Cast { spell: rules.key(id).to_owned(), target, force },
            Origin::Ability(id) => {
                Command::Ability { id: rules.key(id).to_owned(), target, on, force }
            }
        }
    }

    pub(crate) fn allowed(
        &self,
        view: View<'_>,
        target: Option<Pos>,
        on: Option<char>,
    ) -> Option<Command> {
        crate::allowed(view, self.command(view, target, on))
    }
}
