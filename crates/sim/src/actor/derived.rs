//! Sums an actor's properties from all their sources, and keeps the result.

use tickdelve_rules::schema::TriggerEvent;
use tickdelve_rules::{Grants, Prop, Props, Rules, Vars, prop};

use super::{Actor, Body};
use crate::character::Character;

const MOST_BLOCK: i32 = 60;

#[derive(Clone, Default)]
pub(crate) struct Derived {
    pub(super) props: Props,
    /// Its properties without those of unknown affixes, if it has any such on.
    apparent: Option<Props>,
    /// It has a bane or a brand.
    pub(crate) has_edge: bool,
    /// It has an aura.
    pub(crate) emits: bool,
    nature: Props,
    /// The weight of its pack.
    pub(crate) load: u32,
    /// A bit for each kind of terrain.
    pub(super) enterable: u128,
    /// A bit for each occasion that it has a trigger for.
    occasions: u16,
    /// What divides its durations, in hundredths.
    pub(crate) multiplier: u32,
    /// Hundredths of a point of health regained in a turn.
    pub(crate) regen: u32,
    /// Speed lost to the weight of the pack.
    pub(crate) burden: i32,
}

impl Actor {
    /// To be called after any change to something that grants properties.
    pub(crate) fn refresh(&mut self, rules: &Rules) {
        let level = self.level(rules);
        let vars = |power: i32| Vars { level, power, ..Vars::default() };
        let (mut props, habitat, regen) = match &self.body {
            Body::Player(character) => {
                (character.bodily(rules), &[][..], &rules.tuning.character.regen)
            }
            Body::Monster(monster) => (
                monster.granted(rules),
                &rules[monster.kind].habitat[..],
                &rules.tuning.monster.regen,
            ),
        };
        for status in &self.statuses {
            props.grant(&rules[status.id].props, &vars(status.power.into()));
        }
        self.auras.iter().for_each(|&id| props.grant(&rules[id].props, &vars(1)));
        match self.character_mut() {
            Some(character) => character.outfit(rules, &mut props),
            None => props.add_implied(rules, level),
        }
        let max_mp =
            props.get(prop::MAX_MP) * (100 + props.get(prop::MP_PERCENT)).clamp(0, 1000) / 100;
        props.set(prop::MAX_MP, max_mp.max(0));
        self.character_mut()
            .into_iter()
            .for_each(|character| character.mana.points = character.mana.points.min(max_mp).max(0));
        let burden =
            self.character().map_or(0, |character| fold_in_gear(rules, character, &mut props));
        let max_hp = (props.get(prop::MAX_HP) * (100 + props.get(prop::HP_PERCENT)) / 100).max(1);
        props.set(prop::MAX_HP, max_hp);
        self.hp = self.hp.min(props.get(prop::MAX_HP));

        let enterable =
            rules.terrains.iter().filter(|&(id, terrain)| match (habitat, terrain.opens_to) {
                ([_, ..], _) => habitat.contains(&id),
                ([], Some(_)) => props.has(prop::OPENS_DOORS),
                ([], None) => !terrain.solid && !terrain.endangers(&props),
            });
        let regen = i64::from(regen.value(&Vars { max_hp, ..vars(0) }))
            * i64::from(100 + props.get(prop::REGEN))
            / 100;
        let mut occasions = 0;
        self.each_trigger(rules, |hook| occasions |= 1 << hook.trigger.on as u16);
        self.derived = Derived {
            enterable: enterable.fold(0, |bits, (id, _)| bits | 1 << id.index()),
            occasions,
            apparent: self
                .character()
                .and_then(|character| without_secrets(rules, character, &props)),
            has_edge: rules.banes_and_brands().iter().any(|&edge| props.has(edge)),
            emits: rules.auras().iter().any(|&aura| props.has(aura)),
            nature: self
                .character()
                .map(|character| crate::body::nature(rules, character, &self.statuses))
                .unwrap_or_default(),
            load: self.character().map_or(0, |character| character.pack.weight(rules)),
            multiplier: rules.tuning.time.multiplier(props.get(prop::SPEED)),
            regen: regen.clamp(0, 1_000_000) as u32,
            burden,
            props,
        };
    }

    #[inline]
    pub(crate) fn answers(&self, occasion: TriggerEvent) -> bool {
        self.derived.occasions >> occasion as u16 & 1 == 1
    }

    /// Adds to a property until the next refresh, on a copy that is only for reckoning with.
    pub(crate) fn suppose(&mut self, prop: Prop, amount: i32) {
        self.derived.props.add(prop, amount);
    }

    #[inline]
    pub(crate) fn has_secrets(&self) -> bool {
        self.derived.apparent.is_some()
    }

    /// Its properties as it knows them.
    #[inline]
    pub(crate) fn apparent_props(&self) -> &Props {
        self.derived.apparent.as_ref().unwrap_or(&self.derived.props)
    }

    /// What its body is for good, whatever it wears and whatever is passing. Only for a character.
    pub(crate) fn nature(&self) -> &Props {
        &self.derived.nature
    }
}

/// `None` if all that the character has on is known.
fn without_secrets(rules: &Rules, character: &Character, props: &Props) -> Option<Props> {
    let mut secrets = character
        .pack
        .equipped()
        .flat_map(|item| &item.affixes)
        .filter(|affix| !affix.known)
        .peekable();
    let mut apparent = secrets.peek().map(|_| props.clone())?;
    for affix in secrets {
        affix
            .grants(rules)
            .flat_map(Grants::iter)
            .for_each(|(prop, amount)| apparent.add(prop, -amount.value(&affix.vars())));
    }
    Some(apparent)
}

/// Turns stats, training and armour into the totals that combat reads. Returns the burden.
fn fold_in_gear(rules: &Rules, character: &Character, props: &mut Props) -> i32 {
    let [strength, int, dex] = [prop::STR, prop::INT, prop::DEX].map(|stat| props.get(stat).max(0));
    let armour_training = props.get(prop::ARMOUR_TRAINING).max(0);
    for item in character.pack.equipped() {
        let Some(armour) = &rules[item.kind].armour else { continue };
        let plusses = item.bonuses(rules);
        props.add(prop::ENCUMBRANCE, (i32::from(armour.encumbrance) + plusses.encumbrance).max(0));
        props.add(
            prop::AC,
            i32::from(armour.ac) * (100 + 3 * armour_training) / 100 + plusses.armour,
        );
        props.add(
            prop::BLOCK,
            i32::from(armour.block) * (100 + 6 * props.get(prop::SHIELD_TRAINING)) / 100,
        );
    }
    props.set(prop::BLOCK, props.get(prop::BLOCK).min(MOST_BLOCK));

    let encumbrance = props.get(prop::ENCUMBRANCE).max(0);
    let hindrance = encumbrance * 10 / (10 + strength + armour_training);
    let dodging = props.get(prop::DODGE_TRAINING) * (dex + 10) / (30 + encumbrance);
    props.set(prop::EV, (props.get(prop::EV) + dex / 4 + dodging - hindrance).max(0));
    props.add(prop::ACCURACY, dex / 3 - hindrance / 2);
    let trained =
        props.get(prop::STEALTH_TRAINING) * i32::from(rules[character.species].stealth_factor);
    props.set(
        prop::STEALTH,
        (props.get(prop::STEALTH) + 3 * dex + trained - 2 * encumbrance).max(0),
    );
    props.add(prop::WILL, (int - 10) / 4);

    let tuning = &rules.tuning.character;
    let vars = |power| Vars { level: character.level.into(), power, ..Vars::default() };
    props.add(prop::DEVICE_POWER, tuning.device_power.value(&vars(0)) + (int - 10) / 4);
    props.add(prop::CARRY, tuning.carry.value(&vars(strength)));
    let excess = character.pack.weight(rules).saturating_sub(props.get(prop::CARRY).max(0) as u32);
    let burden = excess.div_ceil(tuning.weight_per_speed.get().into()).min(1000) as i32;
    props.add(prop::SPEED, -burden);
    burden
}
