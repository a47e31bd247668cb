//! Usages, abilities and triggers in words.

use super::effect::{ATTACKER, TARGET, aside};
use super::{Describer, has_any, names, paragraph, sentence, when};
use crate::grammar::{counted, list, third_person};
use crate::schema::{Ability, AbilityCost, Aim, Trigger, TriggerEvent, Usage, sight};
use crate::{Formula, Id};

impl Describer<'_> {
    /// `2 mana and 3 piety`, or nothing for what is free.
    fn cost(self, cost: AbilityCost) -> String {
        let (rules, reader) = (self.rules, self.draft.reader);
        let health = match self.own_health {
            Some(health) => format!("{} health", (health.most * i32::from(cost.health) + 99) / 100),
            None => format!("{}% of maximum health", cost.health),
        };
        let meters = rules.meters.iter().filter(|(id, meter)| {
            meter.exerted && reader.is_none_or(|reader| reader.meters.contains(id))
        });
        let units: Vec<String> = meters.map(|(_, meter)| meter.unit().to_owned()).collect();
        let effort = match &units[..] {
            [] => String::new(),
            [unit] => format!("{} {unit}", cost.effort),
            _ => format!("{} of what its user lives on ({})", cost.effort, list(units, "or")),
        };
        let parts = [
            when(cost.mana > 0, format!("{} mana", cost.mana)),
            when(cost.health > 0, health),
            when(cost.piety > 0, format!("{} piety", cost.piety)),
            when(cost.gold > 0, format!("{} gold", cost.gold)),
            when(cost.effort > 0, effort),
        ];
        list(parts.into_iter().filter(|part| !part.is_empty()), "and")
    }

    pub(super) fn usage(self, usage: &Usage) -> String {
        sentence("It", self.usage_clause(usage))
    }

    pub(crate) fn usage_clause(self, usage: &Usage) -> String {
        let (range, radius) = (counted(usage.range, "cell"), counted(usage.radius, "cell"));
        let reach = match usage.aim {
            Aim::User => return self.effects(&usage.effects, self.user),
            Aim::Bolt => format!("hits the first creature in a line of {range}"),
            Aim::Beam => format!("hits every creature in a line of {range}"),
            Aim::Smite => format!("hits any spot in sight within {range}"),
            Aim::Around => format!("hits everything within {radius}"),
            Aim::Foes if usage.range < sight() => format!("hits every enemy within {range}"),
            Aim::Foes => "hits every enemy in sight".to_owned(),
            Aim::Friends => "reaches every other friend in sight".to_owned(),
            Aim::Party => format!("reaches {} and every friend in sight", self.user),
            Aim::AnyFoe => format!("hits a random enemy within {range}"),
        };
        let bursts = usage.radius > 0 && usage.aim.needs_target();
        let terms = [
            when(bursts, format!("bursting {radius} around")),
            when(usage.dodgeable, "unless evaded or blocked"),
        ];
        let describer =
            if usage.aim.is_friendly() { Self { foes_health: None, ..self } } else { self };
        let effects = describer.effects(&usage.effects, TARGET);
        format!("{reach}{}{}", aside(terms), when(!effects.is_empty(), format!(", and {effects}")))
    }

    pub(super) fn ability(self, ability: &Ability) -> String {
        let (is_monsters, is_characters) = (self.user != "you", self.user != "itself");
        let windup = ability.windup.as_deref().map(|verb| {
            format!(
                "A monster first {} for one action, then strikes where it aimed.",
                third_person(verb)
            )
        });
        let habits = [
            windup.unwrap_or_default(),
            when(
                ability.min_range > 1,
                format!(
                    "A monster uses it only from {} away or more.",
                    counted(ability.min_range, "cell")
                ),
            ),
            when(
                ability.below_health < 100,
                format!("A monster uses it only at {}% health or less.", ability.below_health),
            ),
        ];
        let cooldown = self.counted(&ability.cooldown, "turn");
        paragraph([
            self.usage(&ability.usage),
            when(is_characters, sentence("It costs", self.cost(ability.cost))),
            when(
                ability.cooldown != Formula::default(),
                format!("It is ready again in {cooldown}."),
            ),
            when(is_monsters, paragraph(habits)),
            sentence("It cannot be used by anyone who", has_any(self.rules, &ability.blocked_by)),
        ])
    }

    pub(super) fn granted_abilities(self, ids: &[Id<Ability>]) -> Vec<String> {
        let describer = Self { power: self.level, ..self };
        ids.iter()
            .map(|&id| {
                format!(
                    "It grants the ability {}. {}",
                    self.rules[id].name,
                    describer.ability(&self.rules[id])
                )
            })
            .collect()
    }

    pub(super) fn trigger(self, trigger: &Trigger, owner: &'static str) -> String {
        if let Some(text) = &trigger.text {
            return text.clone();
        }
        let (trigger_event, whom) = match trigger.on {
            TriggerEvent::Hit => ("On landing a blow", TARGET),
            TriggerEvent::Struck => ("When struck in melee", ATTACKER),
            TriggerEvent::Dodge => ("On evading a blow", ATTACKER),
            TriggerEvent::Kill => ("On a kill", owner),
            TriggerEvent::Hurt => ("When hurt", owner),
            TriggerEvent::Death => ("On death", owner),
            TriggerEvent::Turn => ("Each turn", owner),
            TriggerEvent::Alert => ("On noticing an enemy", owner),
            TriggerEvent::Tier => ("On reaching another stage of hunger or its like", owner),
            TriggerEvent::Favour => ("On pleasing the god", owner),
        };
        let rules = self.rules;
        let terms = [
            when(trigger.chance < 100, format!("{}% of the time", trigger.chance)),
            when(
                !trigger.except.is_empty(),
                format!("not by {}", names(rules, &trigger.except, "or")),
            ),
            when(!trigger.only.is_empty(), format!("by {}", names(rules, &trigger.only, "or"))),
            when(!trigger.has.is_empty(), format!("if the foe {}", has_any(rules, &trigger.has))),
            when(
                !trigger.lacks.is_empty(),
                format!("unless the foe {}", has_any(rules, &trigger.lacks)),
            ),
        ];
        let describer = Self { trigger_event: Some(trigger.on), user: owner, ..self };
        sentence(
            &format!("{trigger_event}{}, it", aside(terms)),
            describer.effects(&trigger.effects, whom),
        )
    }
}
