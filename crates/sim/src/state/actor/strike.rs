//! What an attacker brings to one blow or shot.

use tickdelve_rules::schema::{Effect, ExtraAttack, Harm, ItemKind, Weapon};
use tickdelve_rules::{Aut, FineAut, Id, Prop, Props, Rules, Vars, prop};
use tickdelve_worldgen::{Item, ItemAffix, ItemBonuses};

use crate::state::actor::Actor;
use crate::state::character::Character;
use crate::state::event::AttackKind;

#[derive(Clone, Copy, Debug)]
pub struct Strike<'r> {
    pub with: AttackKind,
    pub accuracy: i32,
    /// The most that it deals, before armour. The least is a third of this.
    pub damage: i32,
    pub harm: Option<Id<Harm>>,
    /// The chance of double damage, in percent.
    pub critical: i32,
    /// How many strikes make a round.
    pub count: i32,
    /// How long a character's round takes, before speed.
    pub delay: FineAut,
    pub range: i32,
    pub is_missile: bool,
    /// The share of its damage that other adjacent enemies take, in percent.
    pub cleave: i32,
    pub effects: &'r [Effect],
    pub(crate) weight: Weight,
    /// It can be neither dodged nor blocked.
    pub(crate) is_sure: bool,
    /// How far its least damage is raised toward its most, in percent.
    pub(crate) steadiness: i32,
    pub(crate) power: i32,
    pub(crate) unseen: bool,
    pub(crate) sees_invisible: bool,
    /// For one of an extra attack, which has nothing of the attacker's gear but this affix, if any.
    pub(crate) apart: Option<Option<ItemAffix>>,
}

/// How hard an attack is, in percent of a plain one. It scales what gets through armour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Weight {
    pub(crate) percent: i32,
    /// Against an open target.
    pub(crate) open_percent: i32,
}

impl Weight {
    pub(crate) const PLAIN: Self = Self { percent: 100, open_percent: 100 };

    pub(crate) fn new(percent: i32, open_percent: i32) -> Self {
        Self { percent: percent.clamp(0, 1000), open_percent: open_percent.clamp(0, 1000) }
    }
}

impl Actor {
    /// Strike `number` of a round. A monster may have none.
    pub(crate) fn strike<'r>(&self, rules: &'r Rules, number: usize) -> Option<Strike<'r>> {
        let Some(monster) = self.monster() else {
            return self
                .character()
                .and_then(|character| self.round_strike(rules, character, number));
        };
        let attacks = &rules[monster.kind].attacks;
        let which = number.checked_rem(attacks.len())?;
        let attack = &attacks[which];
        let damage = i32::from(attack.damage) * (100 + self.get(prop::MELEE_PERCENT)) / 100;
        Some(Strike {
            damage: (damage + self.get(prop::DAMAGE)).max(0),
            harm: attack.harm,
            count: capped(rules, attacks.len() as i32 + self.get(prop::BLOWS)),
            effects: &attack.effects,
            power: self.level(rules),
            ..self.bare_strike(AttackKind::Attack(monster.kind, which as u8))
        })
    }

    pub(crate) fn throw<'r>(&self, rules: &'r Rules, item: &Item) -> Option<Strike<'r>> {
        let weapon = rules[item.kind].weapon.as_ref().filter(|_| is_thrown(&rules[item.kind]))?;
        let strike = self.weapon_strike(
            rules,
            self.character()?,
            item.kind,
            weapon,
            ItemBonuses::default(),
            0,
        );
        Some(Strike { count: 1, ..strike })
    }

    /// A second weapon makes the last blow of a round, which then takes as long as the slower one needs.
    fn round_strike<'r>(
        &self,
        rules: &'r Rules,
        character: &Character,
        number: usize,
    ) -> Option<Strike<'r>> {
        let with = |item: &Item| {
            let weapon = rules[item.kind].weapon.as_ref()?;
            Some(self.weapon_strike(rules, character, item.kind, weapon, item.bonuses(rules), 0))
        };
        let (kind, extra) = match character.inventory.wielded(rules) {
            Some(held)
                if held.is_in_its_slot(rules)
                    && let Some(first) = with(&held.item) =>
            {
                let second = character.inventory.iter().find(|other| {
                    self.has(prop::DUAL_WIELD) && !first.is_missile && other.is_second_weapon(rules)
                });
                let Some(second) = second.and_then(|second| with(&second.item)) else {
                    return Some(first);
                };
                let (count, delay) =
                    (capped(rules, first.count + 1), first.delay.max(second.delay));
                return Some(Strike {
                    count,
                    delay,
                    ..if number + 1 == count as usize { second } else { first }
                });
            }
            Some(_) => (rules.tuning.character.improvised, 0),
            None => (character.bare_hands(rules, &self.statuses), self.get(prop::UNARMED_DAMAGE)),
        };
        let strike = self.weapon_strike(
            rules,
            character,
            kind,
            rules[kind].weapon.as_ref()?,
            ItemBonuses::default(),
            extra,
        );
        Some(if self.is_harmless_unarmed(rules) { strike.scaled(0) } else { strike })
    }

    /// It wields nothing, and has nothing of its own to strike with.
    pub(crate) fn is_harmless_unarmed(&self, rules: &Rules) -> bool {
        self.character().is_some_and(|character| {
            let hands = rules[character.bare_hands(rules, &self.statuses)].weapon.as_ref();
            hands.is_some_and(|weapon| weapon.damage == 0)
                && character.inventory.wielded(rules).is_none()
        })
    }

    /// Each attack that follows a character's round of melee, with one of its strikes.
    pub(crate) fn extra_attacks<'r>(&self, rules: &'r Rules) -> Vec<(&'r ExtraAttack, Strike<'r>)> {
        let with = |extra: &'r ExtraAttack| {
            let strike = self.weapon_strike(
                rules,
                self.character()?,
                extra.weapon,
                rules[extra.weapon].weapon.as_ref()?,
                ItemBonuses::default(),
                0,
            );
            Some((extra, Strike { count: 1, range: 1, apart: Some(None), ..strike }))
        };
        self.statuses
            .iter()
            .filter_map(|status| with(rules[status.id].extra_attack.as_ref()?))
            .collect()
    }

    /// The most strikes that extra attacks can add to a round.
    pub(crate) fn most_extra_strikes(&self, rules: &Rules) -> i32 {
        let vars = Vars { level: self.level(rules), ..Vars::default() };
        let extras =
            self.statuses.iter().filter_map(|status| rules[status.id].extra_attack.as_ref());
        extras
            .map(|extra| {
                extra.strikes.range(&vars).high.clamp(0, rules.tuning.time.most_blows.into())
            })
            .sum()
    }

    /// The affixes that the strikes of its extra attacks carry.
    pub(crate) fn extra_attack_affixes(&self, rules: &Rules) -> impl Iterator<Item = &ItemAffix> {
        let blueprints = self
            .statuses
            .iter()
            .filter_map(|status| rules[status.id].extra_attack.as_ref()?.affixes_from);
        blueprints.filter_map(|id| self.character()?.built.get(id)).flatten()
    }

    /// The kinds of harm that the brands of its extra attacks deal.
    pub(crate) fn extra_attack_brands(&self, rules: &Rules) -> impl Iterator<Item = Id<Harm>> {
        let grants = self.extra_attack_affixes(rules).flat_map(|affix| affix.grants(rules));
        grants.flat_map(|grants| grants.iter()).filter_map(|(prop, _)| rules[prop].brand)
    }

    fn weapon_strike<'r>(
        &self,
        rules: &'r Rules,
        character: &Character,
        kind: Id<ItemKind>,
        weapon: &'r Weapon,
        plusses: ItemBonuses,
        extra_damage: i32,
    ) -> Strike<'r> {
        let tuning = &rules.tuning.combat;
        let skill =
            weapon.skill.map_or(0, |skill| character.skill_with(rules, self.props(), skill));
        let is_missile = weapon.range > 0;
        let percent = 100
            + i32::from(skill) * i32::from(tuning.skill_percent)
            + (self.get(weapon.stat) - 10) * i32::from(tuning.stat_percent)
            + if is_missile { 0 } else { self.get(prop::MELEE_PERCENT) };
        let base = i64::from(i32::from(weapon.damage) + extra_damage) * i64::from(percent.max(10));
        let bare = self.bare_strike(AttackKind::Weapon(kind));
        Strike {
            accuracy: bare.accuracy
                + i32::from(weapon.accuracy)
                + plusses.accuracy
                + i32::from(skill),
            damage: (((base + 50) / 100).min(30_000) as i32
                + plusses.damage
                + self.get(prop::DAMAGE))
            .max(0),
            count: capped(rules, 1 + self.get(if is_missile { prop::SHOTS } else { prop::BLOWS })),
            delay: if self.has(prop::ATTACK_DELAY) {
                Aut(self.get(prop::ATTACK_DELAY) as u32).fine()
            } else {
                weapon.delay_at(skill)
            }
            .percent((100 + self.get(prop::ATTACK_TIME)).clamp(10, 1000) as u32),
            range: if is_missile { weapon.range.into() } else { bare.range },
            is_missile,
            cleave: weapon.cleave.into(),
            effects: &weapon.effects,
            critical: (self.get(prop::CRITICAL) + plusses.critical).clamp(0, 100),
            power: character.level.into(),
            ..bare
        }
    }

    fn bare_strike(&self, with: AttackKind) -> Strike<'static> {
        Strike {
            with,
            accuracy: self.get(prop::ACCURACY),
            damage: 0,
            harm: None,
            critical: self.get(prop::CRITICAL).clamp(0, 100),
            count: 1,
            delay: FineAut(0),
            range: self.reach(),
            is_missile: false,
            cleave: 0,
            effects: &[],
            weight: Weight::PLAIN,
            is_sure: false,
            steadiness: 0,
            power: 0,
            unseen: self.has(prop::INVISIBLE),
            sees_invisible: self.has(prop::SEE_INVISIBLE),
            apart: None,
        }
    }
}

impl Strike<'_> {
    /// As it is against a target this far away.
    pub fn at_distance(mut self, rules: &Rules, distance: i32) -> Self {
        if self.is_missile && distance <= 1 {
            self.accuracy =
                self.accuracy * (100 - i32::from(rules.tuning.combat.point_blank)) / 100;
        }
        self
    }

    /// With the best of the attacker's banes and brands against this defender. Only that one counts.
    pub(crate) fn with_best_bonus(
        self,
        rules: &Rules,
        attacker: &Props,
        defender: &Props,
    ) -> (Self, Option<Prop>) {
        let extra = |edge: Prop| {
            let resistance =
                |harm: Id<Harm>| rules[harm].resistance.map_or(0, |prop| defender.get(prop));
            let share = rules[edge]
                .brand
                .map_or(100, |harm| rules.tuning.combat.resistance.at(resistance(harm)));
            if rules[edge].bane.is_none_or(|victim| defender.has(victim)) {
                attacker.get(edge) * share / 100
            } else {
                0
            }
        };
        let edges = rules
            .banes_and_brands()
            .iter()
            .filter(|&&edge| attacker.has(edge))
            .map(|&edge| (extra(edge), edge));
        match edges.max().filter(|best| best.0 > 0) {
            Some((percent, edge)) => (self.scaled(100 + percent), Some(edge)),
            None => (self, None),
        }
    }

    /// With what it gains against a target that is open.
    #[inline]
    pub(crate) fn against(self, rules: &Rules, target: &Actor) -> Self {
        if !target.is_open(rules) {
            return self;
        }
        let percent =
            self.weight.open_percent * (100 + i32::from(rules.tuning.combat.open_percent)) / 100;
        Self { is_sure: true, weight: Weight { percent, ..self.weight }, ..self }
    }

    pub(crate) fn scaled(self, percent: i32) -> Self {
        Self {
            damage: (i64::from(self.damage) * i64::from(percent.max(0)) / 100).min(100_000) as i32,
            ..self
        }
    }

    pub(crate) fn least(&self) -> i32 {
        let least = (self.damage + 2) / 3;
        least + (self.damage - least) * self.steadiness / 100
    }
}

fn is_thrown(kind: &ItemKind) -> bool {
    kind.slot.is_none() && kind.weapon.as_ref().is_some_and(|weapon| weapon.range > 0)
}

fn capped(rules: &Rules, strikes: i32) -> i32 {
    strikes.min(rules.tuning.time.most_blows.into()).max(1)
}
