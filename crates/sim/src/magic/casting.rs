//! Casting, which costs its mana and its toll on the meters whether or not it works.

use tickdelve_rules::schema::Spell;
use tickdelve_rules::{Id, Vars, prop};
use tickdelve_worldgen::Pos;

use crate::action::Act;
use crate::effects::Cause;
use crate::stage::Stage;
use crate::{Event, Refusal, View};

impl View<'_> {
    pub(crate) fn cast(self, key: &str, target: Option<Pos>, force: bool) -> Result<Act, Refusal> {
        let id = self.memorised(key)?;
        self.unless(&self.rules.tuning.magic.blocked_by)?;
        if self.mana() < self.rules[id].level.into() {
            return Err(Refusal::NeedsMana(self.rules[id].level));
        }
        Ok(Act::Cast { id, target: self.aim_usage(&self.rules[id].usage, target, force)? })
    }
}

impl Stage<'_> {
    pub(crate) fn cast(&mut self, index: usize, id: Id<Spell>, target: Pos) {
        let (rules, spell, mastery) = (self.rules, &self.rules[id], self.view(index).mastery(id));
        self.character_mut(index).mana.points -= i32::from(spell.level);
        let vars = Vars {
            level: spell.level.into(),
            power: self.floor.actors[index].get(prop::SPELLCRAFT),
            ..Vars::default()
        };
        for &meter in &rules[self.character(index).species].meters {
            self.shift_meter(index, meter, -rules[meter].spell_cost.value(&vars).max(0));
        }

        let failed = self.floor.rng.percent(mastery.failure);
        self.show(index, |who| Event::Cast { who, spell: id, failed });
        let with_power =
            |power: i32| Cause { power, potency: power, announced: true, ..self.cause(index) };
        let (cast, miscast) = (with_power(mastery.power), with_power(mastery.severity));
        if !failed {
            self.deliver(&spell.usage, &cast, index, target);
        } else if let Some(&school) =
            self.floor.rng.pick(&spell.schools).filter(|_| mastery.severity > 0)
        {
            self.apply(&rules[school].miscast, &miscast, index);
        }
    }
}
