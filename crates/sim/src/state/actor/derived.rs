//! Sums an actor's properties from all their sources, and keeps the result.

use tickdelve_rules::schema::TriggerEvent;
use tickdelve_rules::{Aut, FineAut, Grants, Prop, Props, Rules, Vars, prop};

use crate::state::actor::{Actor, Body};
use crate::state::character::Character;
use crate::state::character::usefulness::nature;
use crate::state::duration::Duration;

const MOST_BLOCK: i32 = 60;

#[derive(Clone, Default)]
pub(crate) struct Derived {
    pub(crate) props: Props,
    /// Its properties without those of unknown affixes, if it has any such on.
    pub(crate) apparent: Option<Props>,
    /// It has a bane or a brand.
    pub(crate) has_edge: bool,
    /// It has an aura.
    pub(crate) emits: bool,
    pub(crate) nature: Props,
    /// The weight of its pack.
    pub(crate) load: u32,
    /// A bit for each kind of terrain.
    pub(crate) enterable: u128,
    /// A bit for each event that it has a trigger for.
    pub(crate) trigger_events: u32,
    /// It has a status that ends on separation, or properties that are worked out after each action.
    pub(crate) has_holds: bool,
    pub(crate) has_live_grants: bool,
    /// It has on an artifact with an ego.
    pub(crate) has_ego: bool,
    /// What divides its durations, in hundredths.
    pub(crate) multiplier: u32,
    /// Hundredths of a point of health regained in a turn.
    pub(crate) regen: u32,
    /// Speed lost to the weight of the pack.
    pub(crate) burden: i32,
}

impl Actor {
    /// Sums its properties again. Outside this layer, [`Actor::edit`] is the way to do that.
    pub(in crate::state) fn refresh(&mut self, rules: &Rules) {
        let level = self.level(rules);
        let vars = |power: i32| Vars { level, power, ..Vars::default() };
        let mut innate = None;
        let (mut props, habitat, regen) = match &self.body {
            Body::Player(character) => (
                character.add_meters_and_god(
                    rules,
                    innate.insert(character.innate_props(rules)).clone(),
                ),
                &[][..],
                &rules.tuning.character.regen,
            ),
            Body::Monster(monster) => (
                monster.granted(rules),
                &rules[monster.kind].habitat[..],
                &rules.tuning.monster.regen,
            ),
        };
        for status in self.statuses.iter() {
            props.grant(&rules[status.id].props, &vars(status.power.into()));
        }
        for &id in self.auras.iter() {
            props.grant(&rules[id].props, &vars(1));
        }
        for &(prop, amount) in self.live_grants.iter() {
            props.add(prop, amount);
        }
        for talent in self
            .character()
            .into_iter()
            .flat_map(|character| character.active_talents(rules, &self.statuses))
        {
            props.grant(&talent.props, &vars(level));
        }
        match self.character_mut() {
            Some(character) => character.add_gear_props(rules, &mut props),
            None => props.add_implied(rules, level),
        }
        let max_mp =
            props.get(prop::MAX_MP) * (100 + props.get(prop::MP_PERCENT)).clamp(0, 1000) / 100;
        props.set(prop::MAX_MP, max_mp.max(0));
        if let Some(character) = self.character_mut() {
            character.mana.points = character.mana.points.min(max_mp).max(0);
        }
        let load = self.character().map_or(0, |character| character.inventory.weight(rules));
        let burden = self
            .character()
            .map_or(0, |character| add_gear_totals(rules, character, load, &mut props));
        let max_hp = (props.get(prop::MAX_HP) * (100 + props.get(prop::HP_PERCENT)) / 100).max(1);
        props.set(prop::MAX_HP, max_hp);
        self.hp = self.hp.min(props.get(prop::MAX_HP));

        let enterable = match habitat {
            [] => rules.enterable_terrains(&props),
            _ => habitat.iter().fold(0, |bits, id| bits | 1 << id.index()),
        };
        let regen = i64::from(regen.value(&Vars { max_hp, ..vars(0) }))
            * i64::from(100 + props.get(prop::REGEN))
            / 100;
        let mut trigger_events = 0;
        self.each_trigger(rules, |active_trigger| {
            trigger_events |= 1 << active_trigger.trigger.on as u16
        });
        for &event in self.statuses.iter().flat_map(|active| &rules[active.id].ends_on) {
            trigger_events |= 1 << event as u16;
        }
        let egos = self
            .character()
            .into_iter()
            .flat_map(|character| character.inventory.equipped())
            .filter_map(|item| item.ego(rules));
        for opinion in egos.clone().flat_map(|ego| &ego.opinions) {
            trigger_events |= 1 << opinion.on as u16;
        }
        self.derived = Derived {
            has_ego: egos.count() > 0,
            has_holds: self.statuses.iter().any(|active| active.holder.is_some()),
            has_live_grants: !self.live_grants.is_empty() || self.has_live_grants(rules),
            enterable,
            trigger_events,
            apparent: self
                .character()
                .and_then(|character| props_without_unknown(rules, character, &props)),
            has_edge: rules.banes_and_brands().iter().any(|&edge| props.has(edge)),
            emits: rules.auras().iter().any(|&aura| props.has(aura)),
            nature: innate
                .map(|innate| nature(rules, innate, level, &self.statuses))
                .unwrap_or_default(),
            load,
            multiplier: rules.tuning.time.multiplier(props.get(prop::SPEED)),
            regen: regen.clamp(0, 1_000_000) as u32,
            burden,
            props,
        };
    }

    /// For an actor that has just been loaded.
    pub(crate) fn rebuild_caches(&mut self, rules: &Rules) {
        self.refresh(rules);
    }

    #[inline]
    pub(crate) fn has_trigger(&self, event: TriggerEvent) -> bool {
        self.derived.trigger_events >> event as u16 & 1 == 1
    }

    /// Adds to a property until the next refresh, on a copy that is only used for estimates.
    pub(crate) fn suppose(&mut self, prop: Prop, amount: i32) {
        self.derived.props.add(prop, amount);
    }

    #[inline]
    pub(crate) fn has_unknown_affixes(&self) -> bool {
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
fn props_without_unknown(rules: &Rules, character: &Character, props: &Props) -> Option<Props> {
    let mut secrets = character
        .inventory
        .equipped()
        .flat_map(|item| &item.affixes)
        .filter(|affix| !affix.known)
        .peekable();
    let mut apparent = secrets.peek().map(|_| props.clone())?;
    for affix in secrets {
        for (prop, amount) in affix.grants(rules).flat_map(Grants::iter) {
            apparent.add(prop, -amount.value(&affix.vars()));
        }
    }
    Some(apparent)
}

/// Turns stats, training and armour into the totals that combat reads. Returns the burden.
fn add_gear_totals(rules: &Rules, character: &Character, load: u32, props: &mut Props) -> i32 {
    let [strength, int, dex] = [prop::STR, prop::INT, prop::DEX].map(|stat| props.get(stat).max(0));
    let armour_training = props.get(prop::ARMOUR_TRAINING).max(0);
    for item in character.inventory.equipped() {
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
    let excess = load.saturating_sub(props.get(prop::CARRY).max(0) as u32);
    let burden = excess.div_ceil(tuning.weight_per_speed.get().into()).min(1000) as i32;
    props.add(prop::SPEED, -burden);
    burden
}

impl Actor {
    pub(crate) fn duration(&self, base: FineAut) -> Duration {
        Duration { base, multiplier: self.derived.multiplier }
    }

    /// A character's step on plain ground, before speed.
    pub(crate) fn step_time(&self, rules: &Rules) -> FineAut {
        Aut((i32::from(rules.tuning.time.step) + self.get(prop::STEP_DELAY)).max(1) as u32).fine()
    }
}
