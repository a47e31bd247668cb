//! Usages, abilities and triggers in words.

use super::effect::{TARGET, USER, aside, quoted};
use super::{Teller, labelled, names, when};
use crate::grammar::{capitalised, counted, list, third_person};
use crate::schema::{Ability, Aim, Cost, Occasion, Trigger, Usage, sight};
use crate::{Formula, Id};

/// `2 mana and 3 piety`, or nothing for what is free.
fn cost(cost: Cost) -> String {
    let parts = [
        (cost.mana.into(), " mana"),
        (cost.health.into(), "% of health"),
        (cost.piety.into(), " piety"),
        (cost.gold, " gold"),
        (cost.effort, " effort"),
    ];
    list(
        parts.into_iter().filter(|part| part.0 > 0).map(|(amount, unit)| format!("{amount}{unit}")),
        "and",
    )
}

impl Teller<'_> {
    pub(super) fn usage(self, usage: &Usage) -> String {
        capitalised(&self.usage_clause(usage)) + "."
    }

    pub(super) fn usage_clause(self, usage: &Usage) -> String {
        let (range, radius) = (counted(usage.range, "cell"), counted(usage.radius, "cell"));
        let reach = match usage.aim {
            Aim::User => return self.effects(&usage.effects, USER),
            Aim::Bolt => format!("at the first creature in a line of {range}"),
            Aim::Beam => format!("through every creature in a line of {range}"),
            Aim::Smite => format!("at any spot in sight within {range}"),
            Aim::Around => format!("at everything within {radius}"),
            Aim::Foes if usage.range < sight() => format!("at every enemy within {range}"),
            Aim::Foes => "at every enemy in sight".to_owned(),
            Aim::Friends => "for every other friend in sight".to_owned(),
            Aim::Party => "for the user and every friend in sight".to_owned(),
            Aim::AnyFoe => format!("at any one enemy within {range}"),
        };
        let bursts = usage.radius > 0 && usage.aim.needs_target();
        let terms = [
            when(bursts, format!("bursts {radius} around")),
            when(usage.dodgeable, "can be evaded or blocked"),
        ];
        format!("{reach}{}: {}", aside(terms), self.effects(&usage.effects, TARGET))
    }

    pub(super) fn ability(self, ability: &Ability) -> String {
        let windup = ability.windup.as_deref().map(|verb| {
            format!(
                "A monster first {} for one action, then strikes where it aimed.",
                third_person(verb)
            )
        });
        let cooldown = self.counted(&ability.cooldown, "turn");
        let sentences = [
            self.usage(&ability.usage),
            labelled("Costs", cost(ability.cost)),
            windup.unwrap_or_default(),
            when(ability.cooldown != Formula::default(), format!("Ready again in {cooldown}.")),
            when(
                ability.min_range > 1,
                format!("Not used from nearer than {}.", counted(ability.min_range, "cell")),
            ),
            when(
                ability.below_health < 100,
                format!("Used only at {}% health or less.", ability.below_health),
            ),
            labelled("Prevented by", quoted(self.rules, &ability.blocked_by)),
        ];
        sentences.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn granted_abilities(self, ids: &[Id<Ability>]) -> Vec<String> {
        let teller = Self::in_general(self.rules, "level");
        ids.iter()
            .map(|&id| {
                format!(
                    "Grants the ability {}. {}",
                    self.rules[id].name,
                    teller.ability(&self.rules[id])
                )
            })
            .collect()
    }

    pub(super) fn trigger(self, trigger: &Trigger, owner: &str) -> String {
        if let Some(text) = &trigger.text {
            return text.clone();
        }
        let (occasion, whom) = match trigger.on {
            Occasion::Hit => ("On landing a blow", TARGET),
            Occasion::Struck => ("When struck in melee", "the attacker"),
            Occasion::Dodge => ("On evading a blow", "the attacker"),
            Occasion::Kill => ("On a kill", owner),
            Occasion::Hurt => ("When hurt", owner),
            Occasion::Death => ("On death", owner),
            Occasion::Turn => ("Each turn", owner),
            Occasion::Alert => ("On noticing an enemy", owner),
            Occasion::Tier => ("When a meter changes tier", owner),
            Occasion::Favour => ("On pleasing the god", owner),
        };
        let terms = [
            when(trigger.chance < 100, format!("{}% of the time", trigger.chance)),
            when(
                !trigger.except.is_empty(),
                format!("not by {}", names(self.rules, &trigger.except, "or")),
            ),
            when(
                !trigger.only.is_empty(),
                format!("by {}", names(self.rules, &trigger.only, "or")),
            ),
            when(
                !trigger.has.is_empty(),
                format!("of a foe with {}", quoted(self.rules, &trigger.has)),
            ),
            when(
                !trigger.lacks.is_empty(),
                format!("of a foe without {}", quoted(self.rules, &trigger.lacks)),
            ),
        ];
        labelled(&format!("{occasion}{}", aside(terms)), self.effects(&trigger.effects, whom))
    }
}
