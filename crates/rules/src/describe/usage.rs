//! Usages, abilities and triggers in words.

use super::effect::{ATTACKER, TARGET, aside};
use super::{Describer, has_any, names, paragraph, sentence, when};
use crate::grammar::{counted, list, third_person};
use crate::schema::{Ability, AbilityCost, Aim, Trigger, TriggerEvent, Usage, sight};
use crate::{Aut, Formula, Id};

impl Describer<'_> {
    /// `2 mana and 3 piety`, or nothing for what is free.
    fn cost(self, cost: &AbilityCost) -> String {
        let (rules, reader) = (self.rules, self.draft.reader);
        let priced = |amount: &Formula, what: &str| match amount {
            _ if amount.has_readings() => format!("{what} equal to {}", self.spelled_out(amount)),
            _ => when(self.span(amount).high > 0, format!("{} {what}", self.amount(amount))),
        };
        let percent = cost.health.value(&self.vars());
        let health = match self.own_health {
            _ if cost.health.has_readings() => {
                priced(&cost.health, "a percentage of maximum health")
            }
            Some(health) => when(
                percent > 0,
                format!("{} health", (health.most.saturating_mul(percent) + 99) / 100),
            ),
            None => when(percent > 0, format!("{percent}% of maximum health")),
        };
        let meters = rules.meters.iter().filter(|(id, meter)| {
            meter.exerted && reader.is_none_or(|reader| reader.meters.contains(id))
        });
        let units: Vec<String> = meters.map(|(_, meter)| meter.unit().to_owned()).collect();
        let effort = match &units[..] {
            [] => String::new(),
            [unit] => priced(&cost.effort, unit),
            _ => {
                priced(&cost.effort, &format!("of what its user lives on ({})", list(units, "or")))
            }
        };
        let parts = [
            priced(&cost.mana, "mana"),
            health,
            priced(&cost.piety, "piety"),
            priced(&cost.gold, "gold"),
            effort,
            cost.meter
                .as_ref()
                .map(|cost| priced(&cost.amount, rules[cost.id].unit()))
                .unwrap_or_default(),
        ];
        list(parts.into_iter().filter(|part| !part.is_empty()), "and")
    }

    pub(super) fn usage(self, usage: &Usage) -> String {
        let time = match (usage.swing_percent, usage.aut) {
            _ if self.user == "itself" => String::new(),
            (Some(percent), _) => format!("It takes {percent}% as long as a plain attack."),
            (None, Some(aut)) => format!("It takes {} turns.", Aut(aut.into())),
            (None, None) => String::new(),
        };
        let delay =
            when(usage.delayed && self.user != "itself", "It lands at the end of its time.");
        paragraph([sentence("It", self.usage_clause(usage)), time, delay])
    }

    pub(crate) fn usage_clause(self, usage: &Usage) -> String {
        let (range, radius) = (counted(usage.range, "cell"), counted(usage.radius, "cell"));
        let reach = match usage.aim {
            Aim::User => return self.effects(&usage.effects, self.user),
            Aim::Weapon => return self.effects(&usage.effects, TARGET),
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
            let time = Aut(ability.windup_aut.into());
format!("A monster first {} for {time} turns at ordinary speed, and then strikes where it aimed.", third_person(verb))
        });
        let habits = [
            windup.unwrap_or_default(),
            when(ability.is_parryable(), "A guard parries it."),
            when(ability.unstoppable, "No blow or shove interrupts it."),
            when(
                ability.recovery > 0,
                format!(
                    "It costs a monster {} more energy than usual{}.",
                    ability.recovery,
                    when(
                        ability.recovery >= self.rules.tuning.combat.open_debt.get(),
                        ", which leaves it open"
                    )
                ),
            ),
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
            when(is_characters, sentence("It costs", self.cost(&ability.cost))),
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
        let whom = match trigger.on {
            TriggerEvent::Hit
            | TriggerEvent::Attack
            | TriggerEvent::Pass
            | TriggerEvent::Approach
            | TriggerEvent::Interrupt => TARGET,
            TriggerEvent::Struck
            | TriggerEvent::Dodge
            | TriggerEvent::Attacked
            | TriggerEvent::Block
            | TriggerEvent::Parry => ATTACKER,
            _ => owner,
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
        let whose = if whom == owner && owner != "itself" { "your" } else { "its" };
        let describer = Self { trigger_event: Some(trigger.on), user: owner, whose, ..self };
        let terms =
            terms.into_iter().chain(trigger.when.iter().flat_map(|test| describer.condition(test)));
        sentence(
            &format!("{}{}, it", occasion(trigger.on), aside(terms)),
            describer.effects(&trigger.effects, whom),
        )
    }
}

/// The start of a sentence about what happens then.
pub(super) fn occasion(event: TriggerEvent) -> &'static str {
    match event {
        TriggerEvent::Hit => "On landing a blow",
        TriggerEvent::Struck => "When struck in melee",
        TriggerEvent::Dodge => "On evading a blow",
        TriggerEvent::Kill => "On a kill",
        TriggerEvent::Hurt => "When hurt",
        TriggerEvent::Death => "On death",
        TriggerEvent::Turn => "Each turn",
        TriggerEvent::Alert => "On noticing an enemy",
        TriggerEvent::Tier => "On reaching another stage of hunger or its like",
        TriggerEvent::Favour => "On pleasing the god",
        TriggerEvent::BeforeHurt => "When about to be hurt",
        TriggerEvent::Move => "On taking a step",
        TriggerEvent::Pass => "On stepping past a foe",
        TriggerEvent::Approach => "On stepping up to a foe",
        TriggerEvent::Wait => "On waiting",
        TriggerEvent::Cast => "On casting a spell",
        TriggerEvent::Level => "On gaining a level",
        TriggerEvent::Arrive => "On coming to a new floor",
        TriggerEvent::Act => "After any action",
        TriggerEvent::Attack => "After attacking",
        TriggerEvent::Attacked => "After being attacked",
        TriggerEvent::Block => "On blocking a blow",
        TriggerEvent::Parry => "On parrying",
        TriggerEvent::Interrupt => "On interrupting a wind-up",
        TriggerEvent::Stab => "On a stab",
    }
}
