//! What a player knows of the items that they carry or have seen.

use tickdelve_rules::describe::Viewer;
use tickdelve_rules::effect::Impact;
use tickdelve_rules::schema::{Effect, ItemClass, ItemKind, Slot};
use tickdelve_rules::{Id, Vars, prop};
use tickdelve_worldgen::{Item, Pos};

use crate::state::actor::strike::Strike;
use crate::state::character::ignoring::IgnoreRule;
use crate::state::character::inventory::Inventory;
use crate::state::character::usefulness::has_use_for;
use crate::state::known_item::KnownItem;
use crate::systems::character_view::CharacterView;

impl<'a> CharacterView<'a> {
    /// Whether what is known of an item shows that it can do nothing for this character, ever.
    pub fn is_useless(self, item: &KnownItem<'_>) -> bool {
        !self.has_own_use(item) && self.absorption(item).is_none() && !self.could_meld(item)
    }

    /// Leaving aside that it might be absorbed or melded.
    pub fn has_own_use(self, item: &KnownItem<'_>) -> bool {
        let (rules, nature) = (self.rules, self.me.nature());
        let Some(kind) = item.kind else {
            let unknown = rules.items.iter().filter(|(_, kind)| kind.class == item.class);
            return !nature.has_any(&rules[item.class].blocked_by)
                && unknown
                    .into_iter()
                    .any(|(id, _)| has_use_for(rules, &rules[self.species()], nature, id));
        };
        let wearable =
            || Inventory::slot_for(rules, &rules[self.species()], nature, kind).is_some();
        has_use_for(rules, &rules[self.species()], nature, kind)
            || item.item.is_magical(rules) && wearable()
    }

    /// The strike of a thrown item, or without one of the wielded launcher.
    pub fn missile_strike(self, thrown: Option<char>) -> Option<Strike<'a>> {
        match thrown {
            Some(letter) => self.me.throw(self.rules, &self.character.inventory.get(letter)?.item),
            None => self.me.strike(self.rules, 0).filter(|strike| strike.is_missile),
        }
    }

    /// What `Fire` throws when no launcher is wielded: the missile that hurts most.
    pub fn best_missile(self) -> Option<char> {
        let strikes = self.character.inventory.iter().filter_map(|carried| {
            Some((carried.letter, self.me.throw(self.rules, &carried.item)?))
        });
        strikes.max_by_key(|(_, strike)| strike.damage).map(|(letter, _)| letter)
    }
}

/// An item in the pack.
#[derive(Clone, Copy)]
pub struct InventoryItem<'a> {
    pub letter: char,
    pub item: KnownItem<'a>,
    /// Where it is worn or wielded.
    pub slot: Option<Id<Slot>>,
    /// It does not fit the body as that is for now, and does nothing.
    pub dormant: bool,
}

impl<'a> CharacterView<'a> {
    #[inline]
    pub(crate) fn known(self, item: &'a Item) -> KnownItem<'a> {
        KnownItem::new(self.rules, self.plan, &self.character.knowledge, item)
    }

    /// In the order that they were picked up.
    pub fn inventory(self) -> impl Iterator<Item = InventoryItem<'a>> + Clone {
        self.character.inventory.iter().map(move |carried| InventoryItem {
            letter: carried.letter,
            item: self.known(&carried.item),
            slot: carried.slot,
            dormant: carried.dormant,
        })
    }

    pub fn held(self, letter: char) -> Option<InventoryItem<'a>> {
        let carried = self.character.inventory.get(letter)?;
        Some(InventoryItem {
            letter,
            item: self.known(&carried.item),
            slot: carried.slot,
            dormant: carried.dormant,
        })
    }

    pub fn wielded(self) -> Option<InventoryItem<'a>> {
        self.held(self.character.inventory.wielded(self.rules)?.letter)
    }

    /// The weight of the pack, in tenths of a kilogram. Beyond the `carry` property it costs speed.
    pub fn load(self) -> u32 {
        self.me.derived.load
    }

    /// What lay on a cell when it was last seen.
    pub fn pile(self, pos: Pos) -> impl Iterator<Item = KnownItem<'a>> + Clone {
        self.memory().piles.get(&pos).into_iter().flatten().map(move |item| self.known(item))
    }

    /// The cells where items were last seen.
    pub fn piles(self) -> impl Iterator<Item = Pos> + Clone {
        self.memory().piles.keys().copied()
    }

    pub fn knows(self, kind: Id<ItemKind>) -> bool {
        self.plan.appearance(kind).is_none() || self.character.knowledge.identified.contains(kind)
    }

    /// What an identified kind looks like in this game.
    pub fn appearance(self, kind: Id<ItemKind>) -> Option<&'a str> {
        self.plan.appearance(kind).filter(|_| self.knows(kind))
    }

    /// What the formulas see of an effect of this power that the player uses on themselves.
    pub fn own_vars(self, power: i32) -> Vars {
        let (level, depth) = (self.level().into(), self.depth().0.into());
        Vars { level, power, depth, damage: 0, hp: self.hp(), max_hp: self.max_hp(), lead: 0 }
    }

    /// The player, as descriptions see them, of something that has this power in their hands.
    pub fn reader(self, power: i32) -> Viewer {
        Viewer { vars: self.own_vars(power), meters: self.meters().map(|meter| meter.0).collect() }
    }

    /// The health that using an item is sure to restore, were there room for it.
    pub fn least_healing(self, item: &KnownItem<'_>) -> i32 {
        let vars = self.own_vars(self.power_of(item));
        let own = item.usage().filter(|usage| usage.aim.includes_user());
        let impacts = own.into_iter().flat_map(|usage| &usage.effects).flat_map(Effect::impacts);
        let amounts = impacts.map(|impact| {
            if let Impact::Healing(amount) = impact { amount.range(&vars).low.max(0) } else { 0 }
        });
        amounts.fold(0, i32::saturating_add)
    }

    pub fn ignore_rules(self) -> &'a [IgnoreRule] {
        &self.character.knowledge.ignored
    }

    /// Whether an item is left off the map, and neither picked up nor stopped for.
    pub fn ignores(self, item: &KnownItem<'_>) -> bool {
        self.character.knowledge.ignores(item)
    }

    /// The setting for a kind or, without one, for its class. Unless they say otherwise, whoever knows a spell picks up books.
    pub fn picks_up(self, class: Id<ItemClass>, kind: Option<Id<ItemKind>>) -> bool {
        let (knowledge, rules) = (&self.character.knowledge, self.rules);
        let chosen = kind
            .and_then(|kind| knowledge.picked_kinds.get(kind))
            .or(knowledge.picked_classes.get(class));
        let is_new_book = |kind: Id<ItemKind>| {
            !self.character.spells.is_empty()
                && !rules[kind].spells.is_empty()
                && !self.carries(kind)
        };
        chosen.copied().unwrap_or_else(|| rules[class].auto_pickup || kind.is_some_and(is_new_book))
    }

    /// Whether an item is picked up unasked. None is that would slow the player down.
    pub(crate) fn wants(self, item: &Item) -> bool {
        let light = || {
            item.weight(self.rules) == 0
                || self.load() + item.weight(self.rules) <= self.me.get(prop::CARRY).max(0) as u32
        };
        let is_material = || self.is_wanted_material(&self.known(item));
        (self.picks_up(
            self.rules[item.kind].class,
            Some(item.kind).filter(|&kind| self.knows(kind)),
        ) && !self.is_useless(&self.known(item))
            || self.rules.is_prize(item.kind)
            || is_material())
            && self.character.may_have(item)
            && !self.ignores(&self.known(item))
            && (item.claimed
                || item.artifact.is_none_or(|artifact| !self.character.finds.contains(&artifact)))
            && self.character.inventory.has_room_for(item, self.rules)
            && !(self.rules.is_prize(item.kind) && self.carries(item.kind))
            && (light() || self.rules.is_prize(item.kind))
    }

    pub(crate) fn wants_pile(self, pos: Pos) -> bool {
        let pile = self.memory().piles.get(&pos).filter(|_| !self.memory().discards.contains(&pos));
        pile.is_some_and(|pile| pile.iter().any(|item| self.wants(item)))
    }
}
