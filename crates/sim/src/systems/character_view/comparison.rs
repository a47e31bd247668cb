//! How a piece of gear compares with what is in use, against a typical foe.

use tickdelve_rules::schema::AffixRole;
use tickdelve_rules::{TypicalFoe, prop};

use super::CharacterView;
use super::combat_stats::CombatStats;
use crate::state::actor::strike::Strike;
use crate::state::known_item::KnownItem;
use crate::systems::combat::odds::StrikeOdds;

/// An upgrade must do at least this well in a fight, in percent of what is in use.
const UPGRADE_PERCENT: i64 = 104;

/// Each pair is without the item and with it, in hundredths of a point, by what is known of it.
#[derive(Clone, Copy, Debug)]
pub struct GearComparison {
    /// Damage dealt in a turn.
    pub dealt: (i32, i32),
    /// Damage taken from a blow.
    pub taken: (i32, i32),
    pub verdict: GearVerdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GearVerdict {
    Upgrade,
    /// It is better in some way, or may be.
    Different,
    /// All of it is known, and it is better in no way.
    Worse,
}

impl CharacterView<'_> {
    /// `None` for what cannot be equipped.
    pub fn compare(self, item: &KnownItem<'_>) -> Option<GearComparison> {
        let kind = item.entry()?;
        let slot = kind.slot?;
        let (now, foe) = (self.stats_with(None, &[])?, self.rules.typical_foe(self.level()));
        let rivals = self.character.inventory.filling(&self.rules[self.species()], slot);
        let compare = |off: &[char]| {
            Some(self.compare_stats(item, foe, &now, &self.stats_with(Some(item), off)?))
        };
        if rivals.len() < 2 {
            return compare(&[]);
        }
        // With a choice of rings to take off, the best outcome counts.
        let rank = |comparison: &GearComparison| std::cmp::Reverse(comparison.verdict as u8);
        rivals.chunks(1).filter_map(compare).max_by_key(rank)
    }

    pub fn is_worse_gear(self, item: &KnownItem<'_>) -> bool {
        item.unknown_affix_count() == 0
            && self.compare(item).is_some_and(|comparison| comparison.verdict == GearVerdict::Worse)
    }

    fn compare_stats(
        self,
        item: &KnownItem<'_>,
        foe: &TypicalFoe,
        now: &CombatStats<'_>,
        then: &CombatStats<'_>,
    ) -> GearComparison {
        let rules = self.rules;
        let (dealt, taken) = (
            (self.dealt(foe, now), self.dealt(foe, then)),
            (self.taken(foe, now), self.taken(foe, then)),
        );
        let strength = |dealt: i32, stats: &CombatStats<'_>, other_taken: i32| {
            i64::from(dealt)
                * i64::from(stats.props.get(prop::MAX_HP))
                * i64::from(other_taken.max(1))
        };
        let change = |prop| then.props.get(prop) - now.props.get(prop);
        let style = |stats: &CombatStats<'_>| {
            stats.strike.map(|strike| (strike.is_missile, strike.range, strike.cleave))
        };
        let has_drawback = item.affixes().any(|affix| rules.role(affix.id) == AffixRole::Curse)
            || !self.spells().is_empty() && change(prop::ENCUMBRANCE) > 0
            || style(then).map(|style| style.0) != style(now).map(|style| style.0);
        let has_other_merit = item.unknown_affix_count() > 0
            || item.artifact().is_some()
            || rules.properties.iter().any(|(id, property)| {
                change(id) * i32::from(property.worth) > 0
                    || property.bane.is_some() && change(id) > 0
                    || property.brand.is_some() && change(id) > 0
            })
            || style(then) > style(now)
            || item.entry().is_some_and(|kind| {
                !kind.triggers.is_empty()
                    || !kind.abilities.is_empty()
                    || kind.weapon.as_ref().is_some_and(|weapon| !weapon.effects.is_empty())
            })
            || item.affixes().any(|affix| {
                rules.role(affix.id) != AffixRole::Curse
                    && (!rules[affix.id].triggers.is_empty()
                        || !rules[affix.id].abilities.is_empty())
            });
        let verdict = if !has_drawback
            && 100 * strength(dealt.1, then, taken.0)
                > UPGRADE_PERCENT * strength(dealt.0, now, taken.1)
        {
            GearVerdict::Upgrade
        } else if has_other_merit || dealt.1 > dealt.0 || taken.1 < taken.0 {
            GearVerdict::Different
        } else {
            GearVerdict::Worse
        };
        GearComparison { dealt, taken, verdict }
    }

    fn dealt(self, foe: &TypicalFoe, stats: &CombatStats<'_>) -> i32 {
        let Some(strike) = stats.strike else { return 0 };
        let mean = |strike: Strike<'_>| {
            i64::from(
                StrikeOdds::new(
                    self.rules,
                    &strike.with_best_bonus(self.rules, &stats.props, &foe.props).0,
                    &foe.props,
                )
                .mean,
            )
        };
        let round =
            mean(strike) * i64::from(strike.count - 1) + mean(stats.second.unwrap_or(strike));
        (round * 1000 / i64::from(stats.attack.mean().0)).min(10_000_000) as i32
    }

    fn taken(self, foe: &TypicalFoe, stats: &CombatStats<'_>) -> i32 {
        let blow = |strike| Strike {
            accuracy: foe.props.get(prop::ACCURACY),
            damage: foe.damage,
            critical: 0,
            harm: None,
            unseen: false,
            sees_invisible: false,
            ..strike
        };
        stats
            .strike
            .map_or(0, |strike| StrikeOdds::new(self.rules, &blow(strike), &stats.props).mean)
    }
}
