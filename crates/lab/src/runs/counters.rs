//! Counts of what a bot did, which show whether it really used what is being compared.

use std::collections::BTreeMap;

use tickdelve_rules::IdMap;
use tickdelve_rules::schema::{Ability, ItemKind, Spell};
use tickdelve_sim::{AttackKind, Event, PerceivedActor, View};

/// By name, how often. A use of content is named `ability ID`, `spell ID` or `weapon ID`.
pub type Counters = BTreeMap<String, u64>;

/// The blows of a round that the character, as it ended, would lose at the town's dummy.
pub(super) const BLOWS_LOST: &str = "blows-lost-in-town";

#[derive(Default)]
pub(super) struct CounterTracker {
    stabs: u64,
    items_absorbed: u64,
    blueprints_read: u64,
    spells: IdMap<Spell, u64>,
    hushed: u64,
    abilities: IdMap<Ability, u64>,
    weapons: IdMap<ItemKind, u64>,
}

impl CounterTracker {
    pub(super) fn hear(&mut self, view: View<'_>) {
        for event in view.events() {
            match *event {
                Event::Hit {
                    who: PerceivedActor::You,
                    with: AttackKind::Weapon(kind),
                    stab,
                    ..
                } => {
                    self.stabs += u64::from(stab);
                    *self.weapons.entry(kind) += 1;
                }
                Event::Ability { who: PerceivedActor::You, ability } => {
                    *self.abilities.entry(ability) += 1
                }
                Event::Cast { who: PerceivedActor::You, failed: false, spell } => {
                    *self.spells.entry(spell) += 1
                }

                Event::Absorbed { .. } => self.items_absorbed += 1,
                Event::Studied { .. } => self.blueprints_read += 1,
                _ => {}
            }
        }
    }

    pub(super) fn observe(&mut self, view: View<'_>) {
        self.hushed += u64::from(view.own_auras().next().is_some() && silences_a_caster(view));
    }

    pub(super) fn finish(self, view: View<'_>) -> Counters {
        let rules = view.rules();
        let plain = [
            ("kills", view.totals().kills.into()),
            ("stabs", self.stabs),
            ("spells", self.spells.iter().map(|(_, count)| count).sum()),
            ("items-absorbed", self.items_absorbed),
            ("blueprints-read", self.blueprints_read),
            ("hushing-actions", self.hushed),
            (
                BLOWS_LOST,
                view.blows_lost_in_town().map_or(0, |lost| lost.count.unsigned_abs().into()),
            ),
        ];
        let abilities =
            self.abilities.iter().map(|(id, &count)| (format!("ability {}", rules.key(id)), count));
        let weapons =
            self.weapons.iter().map(|(id, &count)| (format!("weapon {}", rules.key(id)), count));
        let plain = plain.into_iter().map(|(name, count)| (name.to_owned(), count));
        let spells =
            self.spells.iter().map(|(id, &count)| (format!("spell {}", rules.key(id)), count));
        plain.chain(abilities).chain(spells).chain(weapons).filter(|deed| deed.1 > 0).collect()
    }
}

/// Whether a hunter stands in the player's silence, and has an ability that it cannot use.
fn silences_a_caster(view: View<'_>) -> bool {
    let (rules, radius) = (view.rules(), view.silence_radius());
    view.foes().filter(|foe| foe.is_hunting() && foe.distance() <= radius).any(|foe| {
        let mut abilities = foe.kind().into_iter().flat_map(|kind| &rules[kind].abilities);
        abilities.any(|&id| foe.props().has_any(&rules[id].blocked_by))
    })
}
