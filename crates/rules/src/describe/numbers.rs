//! The numbers in a description. A formula is never shown: it is worked out for the character who
//! is reading or, where there is none, for an example that the description names.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::{Article, Describer, when};
use crate::formula::{Quantity, Reading, Var, Vocabulary};
use crate::grammar::{indefinite, list, plural};
use crate::schema::{Meter, Status, TriggerEvent};
use crate::{Aut, Formula, Id, Property, Rules, ValueRange, Vars};

const EXAMPLE_LEVEL: Example = Example { name: "level", pattern: "level {}", value: 10 };
const EXAMPLE_DEPTH: Example = Example { name: "depth", pattern: "depth {}", value: 20 };
const EXAMPLE_HEALTH: Health = Health { left: 50, most: 100 };
const EXAMPLE_DAMAGE: i32 = 10;
/// Twice as fast.
const EXAMPLE_LEAD: i32 = 100;
/// How far to look for the value at which something starts to apply.
const HIGHEST_THRESHOLD: i32 = 300;

/// The character that a description is written for.
#[derive(Clone, Debug, Default)]
pub struct Viewer {
    /// Their level, depth and health, and the power of the thing described in their hands.
    pub vars: Vars,
    pub meters: Vec<Id<Meter>>,
}

/// A value that stands in for one that is not known.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Example {
    pub(super) name: &'static str,
    /// How to state it, with `{}` for the value.
    pub(super) pattern: &'static str,
    pub(super) value: i32,
}

/// The value of one name in formulas.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub(super) name: &'static str,
    pub(super) value: i32,
    /// What it was worked out from, if it is not the reader's own.
    pub(super) example: Option<Example>,
}

impl Number {
    pub(super) fn known(name: &'static str, value: i32) -> Self {
        Self { name, value, example: None }
    }

    pub(super) fn known_or(value: Option<i32>, example: Example) -> Self {
        match value {
            Some(value) => Self::known(example.name, value),
            None => Self { name: example.name, value: example.value, example: Some(example) },
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Health {
    pub(super) left: i32,
    pub(super) most: i32,
}

/// One description as it is being written. It keeps track of the examples that were used.
pub(super) struct Draft<'a> {
    pub(super) rules: &'a Rules,
    pub(super) reader: Option<&'a Viewer>,
    examples: RefCell<Vec<Example>>,
    /// The statuses that the text has given to someone.
    pub(super) statuses: RefCell<Vec<Id<Status>>>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(rules: &'a Rules, reader: Option<&'a Viewer>) -> Self {
        Self { rules, reader, examples: RefCell::default(), statuses: RefCell::default() }
    }

    pub(super) fn readers_health(&self) -> Option<Health> {
        self.reader.map(|reader| Health { left: reader.vars.hp, most: reader.vars.max_hp })
    }

    /// For what a character does, with their level as its power.
    pub(super) fn describer(&self) -> Describer<'_> {
        let level = Number::known_or(self.reader.map(|reader| reader.vars.level), EXAMPLE_LEVEL);
        Describer {
            rules: self.rules,
            draft: self,
            level,
            power: level,
            depth: Number::known_or(self.reader.map(|reader| reader.vars.depth), EXAMPLE_DEPTH),
            user: if self.reader.is_some() { "you" } else { "the user" },
            own_health: self.readers_health(),
            foes_health: None,
            health: self.readers_health(),
            trigger_event: None,
            whose: "your",
            nested: false,
        }
    }

    /// With the reader's power, or else with this example of one.
    pub(super) fn describer_at(&self, example: Example) -> Describer<'_> {
        let power = Number::known_or(self.reader.map(|reader| reader.vars.power), example);
        Describer { power, ..self.describer() }
    }

    /// Says which examples the numbers rest on, if any.
    pub(super) fn note(&self) -> String {
        let examples = self.examples.borrow();
        let names = examples.iter().map(|example| example.name.to_owned());
        let values = examples
            .iter()
            .map(|example| example.pattern.replace("{}", &example.value.to_string()));
        when(
            !examples.is_empty(),
            format!(
                "These numbers depend on {}. They are examples, for {}.",
                list(names, "and"),
                list(values, "and")
            ),
        )
    }

    pub(super) fn finish(&self, mut article: Article) -> Article {
        // A player's own pages are kept short.
        let given =
            BTreeSet::from_iter(self.statuses.take()).into_iter().filter(|_| self.reader.is_none());
        article.section(given.map(|id| super::effect::status_in_brief(self.rules, id)));
        article.section([self.note()]);
        article
    }
}

/// `7`, `2-12`, `-3 to 3`.
pub(super) fn range(span: ValueRange) -> String {
    if span.low < 0 && span.low != span.high {
        format!("{} to {}", span.low, span.high)
    } else {
        span.to_string()
    }
}

impl Describer<'_> {
    pub(super) fn vars(self) -> Vars {
        let health = self.health.unwrap_or(EXAMPLE_HEALTH);
        Vars {
            level: self.level.value,
            power: self.power.value,
            depth: self.depth.value,
            damage: EXAMPLE_DAMAGE,
            hp: health.left,
            max_hp: health.most,
            lead: EXAMPLE_LEAD,
        }
    }

    fn scales(self) -> [(Var, Number); 3] {
        [(Var::Level, self.level), (Var::Power, self.power), (Var::Depth, self.depth)]
    }

    pub(super) fn span(self, formula: &Formula) -> ValueRange {
        let mut examples = self.draft.examples.borrow_mut();
        for (var, number) in self.scales() {
            if let Some(example) = number.example
                && formula.mentions(var)
                && !examples.contains(&example)
            {
                examples.push(example);
            }
        }
        formula.range(&self.vars())
    }

    /// One that reads a creature has no number, and is spelled out beside its effect.
    pub(crate) fn amount(self, formula: &Formula) -> String {
        if formula.has_readings() { "some".to_owned() } else { range(self.span(formula)) }
    }

    /// `the lesser of the damage and your mana`.
    pub(super) fn spelled_out(self, formula: &Formula) -> String {
        let (rules, own) = (self.rules, if self.user == "itself" { "its" } else { "your" });
        let var = |var: Var| {
            Some(match var {
                Var::Level => format!("{own} level"),
                Var::Depth => "the depth".to_owned(),
                Var::Hp => format!("{} health", self.whose),
                Var::MaxHp => format!("{} maximum health", self.whose),
                Var::Damage => self.size_of_trigger().to_owned(),
                Var::Lead => "its lead in speed".to_owned(),
                Var::Power => return None,
            })
        };
        let reading = |reading: &Reading| {
            let whose = if reading.is_of_user { own } else { self.whose };
            let what = match &reading.quantity {
                Quantity::Mana => "mana".to_owned(),
                Quantity::MaxMana => "maximum mana".to_owned(),
                Quantity::Gold => "gold".to_owned(),
                Quantity::Energy => "energy".to_owned(),
                Quantity::Health => "health".to_owned(),
                Quantity::MaxHealth => "maximum health".to_owned(),
                Quantity::Property(key) => {
                    rules.find::<Property>(key).map_or(key, |id| &rules[id].name).clone()
                }
                Quantity::Meter(key) => {
                    rules.find::<Meter>(key).map_or(&key[..], |id| rules[id].unit()).to_owned()
                }
                Quantity::Counter(key) => format!(
                    "count of \"{}\"",
                    rules.find::<Status>(key).map_or(key, |id| &rules[id].name)
                ),
            };
            format!("{whose} {what}")
        };
        if formula.mentions(Var::Power) {
            self.span(formula);
        }
        formula.in_words(&Vocabulary { vars: self.vars(), var: &var, reading: &reading })
    }

    /// What `damage` stands for in the trigger in hand.
    fn size_of_trigger(self) -> &'static str {
        match self.trigger_event {
            Some(TriggerEvent::Kill) => "the level of the slain",
            Some(TriggerEvent::Favour) => "the piety gained",
            Some(TriggerEvent::Cast) => "the spell's level",
            Some(TriggerEvent::Wait | TriggerEvent::Act) => "its length in tenths of a turn",
            Some(TriggerEvent::Attack | TriggerEvent::Attacked) => {
                "the attack's damage in percent of a plain one"
            }
            _ => "the damage",
        }
    }

    pub(crate) fn signed(self, formula: &Formula) -> String {
        match self.span(formula) {
            ValueRange { low, high } if low == high => format!("{low:+}"),
            ValueRange { low, high } => format!("{low:+} to {high:+}"),
        }
    }

    pub(crate) fn counted(self, formula: &Formula, noun: &str) -> String {
        match self.amount(formula).as_str() {
            "1" => format!("1 {noun}"),
            amount => format!("{amount} {}", plural(noun)),
        }
    }

    /// `2-4 rats`, `a rat`.
    pub(crate) fn some(self, count: &Formula, noun: &str) -> String {
        match self.amount(count).as_str() {
            "1" => indefinite(noun),
            amount => format!("{amount} {}", plural(noun)),
        }
    }

    /// For a formula that is 0 so far: the level, or the example, from which it is not, and its value there.
    pub(super) fn onset(self, formula: &Formula) -> Option<(String, i32)> {
        let (var, number) = self.scales().into_iter().find(|&(var, number)| {
            formula.mentions(var) && (var == Var::Level || number.example.is_some())
        })?;
        let at = |value| formula.value(&self.vars().with(var, value));
        let highest = if var == Var::Level { 50 } else { HIGHEST_THRESHOLD };
        let first = (number.value..=highest).find(|&value| at(value) != 0)?;
        Some((format!("once {} reaches {first}", number.name), at(first)))
    }

    /// `50% of its remaining health`, for an amount that is a plain share of something not known.
    pub(crate) fn share(self, formula: &Formula) -> Option<String> {
        if formula.has_readings() {
            return None;
        }
        let is_damage = self.size_of_trigger() == "the damage";
        let wholes = [
            (Var::Hp, self.health.is_none(), "its remaining health"),
            (Var::MaxHp, self.health.is_none(), "its maximum health"),
            (Var::Damage, is_damage, "the damage dealt"),
        ];
        let mut mentioned = wholes.into_iter().filter(|whole| formula.mentions(whole.0));
        let (var, is_unknown, whole) = mentioned.next()?;
        if !is_unknown || mentioned.next().is_some() || formula.mentions(Var::Lead) {
            return None;
        }
        self.span(formula);
        Some(format!("{}% of {whole}", formula.percent_of(var, &self.vars())?))
    }

    /// Whom and what an amount was worked out for, where that differs from one use to the next.
    pub(super) fn circumstances(self, formula: &Formula) -> Vec<String> {
        if formula.has_readings() {
            return vec![self.spelled_out(formula)];
        }
        let vars = self.vars();
        let (by_damage, if_more) = match self.trigger_event {
            Some(TriggerEvent::Kill) => {
                (format!("a foe of level {}", vars.damage), "a stronger one")
            }
            Some(TriggerEvent::Favour) => {
                (format!("a gain of {} piety", vars.damage), "a larger one")
            }
            Some(TriggerEvent::Cast) => {
                (format!("a spell of level {}", vars.damage), "a higher one")
            }
            Some(TriggerEvent::Wait | TriggerEvent::Act) => {
                (format!("one of {} turns", Aut(vars.damage.unsigned_abs())), "a longer one")
            }
            _ => (format!("a hit of {} damage", vars.damage), "a harder one"),
        };
        let mut cases = vec![
            (Var::Damage, vars.damage, by_damage, if_more),
            (Var::Lead, vars.lead, "a foe that is twice as fast".to_owned(), "a faster one"),
        ];
        if self.health.is_none() {
            let creature = |health: String| format!("a creature with {health}");
            cases.extend([
                (
                    Var::MaxHp,
                    vars.max_hp,
                    creature(format!("{} health", vars.max_hp)),
                    "a tougher one",
                ),
                (Var::Hp, vars.hp, creature(format!("{} health left", vars.hp)), "a healthier one"),
            ]);
        }
        cases.retain(|case| formula.mentions(case.0));
        let told = cases.into_iter().map(|(var, value, case, larger)| {
            let is_less = formula.value(&vars.with(var, 2 * value)) < formula.value(&vars);
            format!("for {case}, and {} for {larger}", if is_less { "less" } else { "more" })
        });
        told.collect()
    }

    /// When a formula comes to more than 0: `at 32% health or less`.
    pub(super) fn condition(self, test: &Formula) -> Vec<String> {
        let is_about_an_attack =
            matches!(self.trigger_event, Some(TriggerEvent::Attack | TriggerEvent::Attacked));
        if let Some((_, words)) = USUAL_WEIGHTS
            .iter()
            .find(|(text, _)| is_about_an_attack && text.parse().as_ref() == Ok(test))
        {
            return vec![format!("if the attack was {words}")];
        }
        if test.is_spelled_out() {
            return vec![format!(
                "if {}{}",
                self.spelled_out(test),
                when(!test.is_test(), " is over 0")
            )];
        }
        let mut vars = self.vars();
        let mut terms = Vec::new();
        let is_possible = |vars: Vars| test.range(&vars).high > 0;
        let is_rolled = (1..=HIGHEST_THRESHOLD).any(|power| {
            let span = test.range(&Vars { power, hp: 1, ..vars });
            span.low != span.high
        });
        let changing = [(Var::Hp, "health"), (Var::Damage, "the damage"), (Var::Lead, "speed")];
        let scales = self.scales().map(|(var, number)| (var, number.name));
        let mut candidates = changing.into_iter().chain(scales.into_iter().filter(|_| !is_rolled));
        if let Some((var, name)) = candidates.find(|candidate| test.mentions(candidate.0)) {
            let highest = if var == Var::Hp { vars.max_hp } else { HIGHEST_THRESHOLD };
            let mut values = (1..=highest).filter(|&value| is_possible(vars.with(var, value)));
            let Some(first) = values.next() else { return vec!["though not yet".to_owned()] };
            let last = values.next_back().unwrap_or(first);
            let unit = if var == Var::Hp && self.health.is_none() { "%" } else { "" };
            terms.push(match (var, first) {
                (Var::Lead, 1) => "only if it is the faster".to_owned(),
                (Var::Lead, _) => format!("only if it is at least {first}% faster"),
                (Var::Damage, 2..) if test.mentions(Var::MaxHp) && self.health.is_none() => {
                    format!("if the damage is at least {first}% of maximum health")
                }
                (_, 1) if last < highest => format!("if {name} is {last}{unit} or less"),
                _ => format!("if {name} is at least {first}{unit}"),
            });
            vars = vars.with(var, first);
        }
        if is_rolled {
            self.span(test);
            terms.push(format!("about {}% of the time", test.percent_above_zero(&vars)));
        } else if terms.is_empty() {
            terms.push("only for some creatures".to_owned());
        }
        terms
    }
}

/// The tests of an attack's weight that have short words.
const USUAL_WEIGHTS: [(&str, &str); 4] = [
    ("weight == 100", "a plain one"),
    ("weight < 100", "a light one"),
    ("weight > 100", "a heavy one"),
    ("weight >= 100", "not a light one"),
];
