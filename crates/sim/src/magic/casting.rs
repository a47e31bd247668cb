//! Casting, which costs its mana and its toll on the meters whether or not it works.

use tickdelve_rules::schema::{Meter, Skill, Spell};
use tickdelve_rules::{Id, Vars, prop};
use tickdelve_worldgen::Pos;

use crate::action::Act;
use crate::effects::Cause;
use crate::stage::Stage;
use crate::{Event, Refusal, View};

impl View<'_> {
    pub(crate) fn cast(self, key: &str, target: Option<Pos>) -> Result<Act, Refusal> {
        let id = self.memorised(key)?;
        self.unless(&self.rules.tuning.magic.blocked_by)?;
        if self.mana() < self.rules[id].level.into() {
            return Err(Refusal::NeedsMana(self.rules[id].level));
        }
        Ok(Act::Cast { id, target: self.aim_usage(&self.rules[id].usage, target)? })
    }

    /// What casting a spell takes from a meter.
    pub(crate) fn spell_toll(self, meter: &Meter, spell: &Spell) -> i32 {
        let (level, power) = (spell.level.into(), self.me.get(prop::SPELLCRAFT));
        meter.spell_cost.value(&Vars { level, power, ..Vars::default() })
    }
}

impl Stage<'_> {
    pub(crate) fn cast(&mut self, index: usize, id: Id<Spell>, target: Pos) {
        let (spell, mastery) = (&self.rules[id], self.view(index).mastery(id));
        self.character_mut(index).mana.points -= i32::from(spell.level);
        self.tax_meters(index, |view, meter| view.spell_toll(meter, spell));
        if !self.floor.actors[index].present {
            return;
        }
        let failed = self.floor.rng.percent(mastery.failure);
        self.show(index, |who| Event::Cast { who, spell: id, failed });
        let with_power =
            |power: i32| Cause { power, potency: power, announced: true, ..self.cause(index) };
        let (cast, miscast) = (with_power(mastery.power), with_power(mastery.severity));
        if !failed {
            self.deliver(&spell.usage, &Cause { is_spell: true, ..cast }, index, target);
        } else {
            self.miscast(index, &spell.schools, &miscast);
        }
    }

    /// The `power` of the cause is its severity.
    pub(crate) fn miscast(&mut self, index: usize, schools: &[Id<Skill>], cause: &Cause) {
        if let Some(&school) = self.floor.rng.pick(schools).filter(|_| cause.power > 0) {
            self.apply(&self.rules[school].miscast, cause, index);
        }
    }
}
