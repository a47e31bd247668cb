//! Effects in words, with the usages, triggers, abilities and statuses that carry them.

use super::{Article, Teller, labelled, names, when};
use crate::grammar::{capitalised, counted, indefinite, list, plural, third_person};
use crate::schema::{Ability, Aim, Effect, Occasion, Status, Trigger, Usage, Wear};
use crate::{Formula, Id, Prop, Rules, Vars};

pub(super) const TARGET: &str = "the target";
const USER: &str = "the user";

/// A clause without its subject: `deals 2-12 fire damage and leaves the target slowed for 3 turns`.
/// A variable that is 0 in `vars` is taken as unknown, and is named instead.
pub fn effects(rules: &Rules, effects: &[Effect], vars: &Vars) -> String {
    Teller::knowing(rules, vars).effects(effects, TARGET)
}

/// One sentence: what it reaches, and what it does there. `vars` is read as in [`effects`].
pub fn usage(rules: &Rules, usage: &Usage, vars: &Vars) -> String {
    Teller::knowing(rules, vars).usage(usage)
}

pub fn ability(rules: &Rules, id: Id<Ability>) -> Article {
    let mut article = Article::new(rules, id, "");
    article.section([Teller::in_general(rules, "level").ability(&rules[id])]);
    let monsters = rules.monsters.iter().filter(|(_, kind)| kind.abilities.contains(&id));
    let species = rules.species.iter().filter(|(_, kind)| kind.abilities.get(id).is_some());
    let users = species.map(|(_, kind)| &kind.name).chain(monsters.map(|(_, kind)| &kind.name));
    article.section([labelled("Used by", list(users.cloned(), "and"))]);
    article
}

pub fn status(rules: &Rules, id: Id<Status>) -> Article {
    let status = &rules[id];
    let teller = Teller::in_general(rules, "doses");
    let mut article = Article::new(rules, id, &status.description);
    article.section(teller.traits(&status.props, |_| true));
    article.section(status.triggers.iter().map(|trigger| teller.trigger(trigger, "the bearer")));
    article.section([
        when(status.stacks > 1, format!("Doses add up, to at most {}.", status.stacks)),
        when(status.ends_when_hurt, "Any damage ends it."),
        labelled("When it runs out", teller.effects(&status.then, "the bearer")),
        labelled("Kept off by", quoted(rules, &status.blocked_by)),
    ]);
    article
}

/// Names of properties are often verbs, so they are quoted to sit in a sentence.
pub(super) fn quoted(rules: &Rules, props: &[Prop]) -> String {
    list(props.iter().map(|&prop| format!("\"{}\"", rules[prop].name)), "or")
}

impl Teller<'_> {
    pub(super) fn effects(self, effects: &[Effect], whom: &str) -> String {
        let clauses = effects.iter().map(|effect| self.effect(effect, whom));
        list(clauses.filter(|clause| !clause.is_empty()), "and")
    }

    fn effect(self, effect: &Effect, whom: &str) -> String {
        let rules = self.rules;
        match effect {
            Effect::Damage { amount, harm } => {
                let harm = harm.map(|harm| format!(" {}", rules[harm].name)).unwrap_or_default();
                let victim = when(whom != TARGET, format!(" to {whom}"));
                format!("deals {}{harm} damage{victim}", self.amount(amount))
            }
            Effect::Heal(amount) => format!("heals {whom} by {}", self.amount(amount)),
            Effect::Status { id, turns, power, contested } => {
                let doses = rules[*id].stacks > 1 && *power != Formula::one();
                format!(
                    "leaves {whom} {} for {}{}{}",
                    rules[*id].name,
                    self.counted(turns, "turn"),
                    when(doses, format!(" with {}", self.counted(power, "dose"))),
                    when(*contested, " (will resists)"),
                )
            }
            Effect::Cure(statuses) => {
                format!("stops {whom} being {}", names(rules, statuses, "or"))
            }
            Effect::Meter { id, amount } => {
                format!("moves the {} meter by {}", rules[*id].name, self.signed(amount))
            }
            Effect::Gain(grants) => format!("grants for good {}", self.grants(grants)),
            Effect::Teleport => format!("sends {whom} anywhere on the floor"),
            Effect::Blink => format!("moves {whom} to a cell in sight, away from enemies"),
            Effect::Push(cells) => format!("pushes {whom} back {}", counted(*cells, "cell")),
            Effect::Pull => format!("drags {whom} next to the user"),
            Effect::Leap => format!("carries the user next to {whom}"),
            Effect::Swap => format!("makes {whom} change places with the user"),
            Effect::Summon { monster, count, turns } => format!(
                "summons {} for {}",
                self.counted(count, &rules[*monster].name),
                self.counted(turns, "turn"),
            ),
            Effect::Split => format!("splits {whom} in two, each with half the health"),
            Effect::Become(monster) => {
                let kind = &rules[*monster];
                let name = if kind.unique { kind.name.clone() } else { indefinite(&kind.name) };
                format!("turns {whom} into {name}")
            }
            Effect::Perish => format!("destroys {whom}"),
            Effect::Steal => "steals gold or a small item".to_owned(),
            Effect::Noise(loudness) => {
                format!("makes a noise that carries {}", counted(*loudness, "cell"))
            }
            Effect::MapFloor => "maps the floor".to_owned(),
            Effect::Reshape { from, to } => {
                format!("turns {} into {}", names(rules, from, "or"), rules[*to].name)
            }
            Effect::Identify => "identifies a chosen item".to_owned(),
            Effect::Enchant { classes, amount, up_to } => format!(
                "enchants a chosen {} by {}, to {:+} at most",
                names(rules, classes, "or"),
                self.signed(amount),
                up_to.unwrap_or(u8::MAX).min(rules.tuning.items.most_enchantment),
            ),
            Effect::Wear(Wear::Corrosion) => format!("corrodes a piece of gear on {whom}"),
            Effect::Wear(Wear::Disenchantment) => {
                format!("drains magic from a piece of gear on {whom}")
            }
            Effect::Restore => "undoes all that acid has done to a chosen item".to_owned(),
            Effect::Rekindle(steps) => format!(
                "gives a chosen item back {} of the magic that it has lost",
                self.counted(steps, "step")
            ),
            Effect::Uncurse => format!("breaks the curses on all that {whom} carries"),
            Effect::DetectMagic => "shows where the magical gear on the floor lies".to_owned(),
            Effect::Draw(ids) if self.nested => format!("draws {}", names(rules, ids, "or")),
            Effect::Draw(ids) => {
                let inner = Self { nested: true, ..self };
                let cards = ids.iter().map(|&id| {
                    format!("{} ({})", rules[id].name, inner.usage_clause(&rules[id].usage))
                });
                format!("draws one of {}", list(cards, "or"))
            }
            Effect::Recharge => "adds charges to a chosen item".to_owned(),
            Effect::Use(id) if self.nested => format!("uses {}", rules[*id].name),
            Effect::Use(id) => {
                let inner = Self { nested: true, ..self }.usage_clause(&rules[*id].usage);
                format!("uses {} ({inner})", rules[*id].name)
            }
            Effect::OnUser(inner) => self.effects(inner, USER),
            Effect::If { chance, has, lacks, then } => {
                let terms = [
                    when(then.len() > 1, "all together"),
                    when(*chance < 100, format!("{chance}% of the time")),
                    when(!has.is_empty(), format!("only with {}", quoted(rules, has))),
                    when(!lacks.is_empty(), format!("not with {}", quoted(rules, lacks))),
                ];
                self.effects(then, whom) + &aside(terms)
            }
        }
    }

    pub(super) fn signed(self, formula: &Formula) -> String {
        let amount = self.amount(formula);
        if amount.starts_with('-') { amount } else { format!("+{amount}") }
    }

    pub(super) fn usage(self, usage: &Usage) -> String {
        capitalised(&self.usage_clause(usage)) + "."
    }

    fn usage_clause(self, usage: &Usage) -> String {
        let (range, radius) = (counted(usage.range, "cell"), counted(usage.radius, "cell"));
        let reach = match usage.aim {
            Aim::User => return self.effects(&usage.effects, USER),
            Aim::Bolt => format!("at the first creature in a line of {range}"),
            Aim::Beam => format!("through every creature in a line of {range}"),
            Aim::Smite => format!("at any spot in sight within {range}"),
            Aim::Around => format!("at everything within {radius}"),
            Aim::Foes => "at every enemy in sight".to_owned(),
            Aim::Friends => "for every other friend in sight".to_owned(),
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
        let (occasion, whom) = match trigger.on {
            Occasion::Hit => ("On landing a blow", TARGET),
            Occasion::Struck => ("When struck in melee", "the attacker"),
            Occasion::Dodge => ("On evading a blow", "the attacker"),
            Occasion::Kill => ("On a kill", owner),
            Occasion::Hurt => ("When hurt", owner),
            Occasion::Death => ("On death", owner),
            Occasion::Turn => ("Each turn", owner),
            Occasion::Alert => ("On noticing an enemy", owner),
        };
        let terms = [
            when(trigger.chance < 100, format!("{}% of the time", trigger.chance)),
            when(
                !trigger.except.is_empty(),
                format!("not by {}", names(self.rules, &trigger.except, "or")),
            ),
        ];
        labelled(&format!("{occasion}{}", aside(terms)), self.effects(&trigger.effects, whom))
    }

    /// `2-4 rats`, `a rat`.
    pub(super) fn some(self, count: &Formula, noun: &str) -> String {
        match self.amount(count).as_str() {
            "1" => indefinite(noun),
            amount => format!("{amount} {}", plural(noun)),
        }
    }
}

/// ` (a, b)`, or nothing if no term says anything.
fn aside(terms: impl IntoIterator<Item = String>) -> String {
    let terms: Vec<String> = terms.into_iter().filter(|term| !term.is_empty()).collect();
    when(!terms.is_empty(), format!(" ({})", terms.join(", ")))
}
