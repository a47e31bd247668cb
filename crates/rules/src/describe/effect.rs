//! Effects in words, and the articles on the abilities, statuses and clouds that carry them.

use super::numbers::{Draft, Example, Viewer, range};
use super::{Article, Describer, has_any, labelled, names, paragraph, sentence, when};
use crate::describe::usage::occasion;
use crate::effect::Impact;
use crate::grammar::{capitalised, list};
use crate::schema::{Ability, Cloud, Conditional, Effect, Status, TriggerEvent, Usage};
use crate::{Formula, Id, Prop, Rules, ValueRange};

pub(crate) const TARGET: &str = "the target";
pub(super) const ATTACKER: &str = "the attacker";
pub(super) const DOSES: Example =
    Example { name: "the number of doses", pattern: "{} dose", value: 1 };
const MAKERS_POWER: Example =
    Example { name: "the power of whatever made it", pattern: "power {}", value: 6 };

/// A clause without its subject, with example numbers.
pub(crate) fn effects(rules: &Rules, effects: &[Effect]) -> String {
    Draft::new(rules, None).describer().effects(effects, TARGET)
}

/// What it reaches, and what it does there.
pub fn usage(rules: &Rules, usage: &Usage, reader: &Viewer) -> String {
    Draft::new(rules, Some(reader)).describer_at(MAKERS_POWER).usage(usage)
}

pub fn ability(rules: &Rules, id: Id<Ability>, reader: Option<&Viewer>) -> Article {
    let draft = Draft::new(rules, reader);
    let describer =
        draft.describer_at(Example { name: "its user's power", pattern: "power {}", value: 10 });
    let mut article = Article::new(rules, id, "");
    article.section([describer.ability(&rules[id])]);
    let monsters = rules.monsters.iter().filter(|(_, kind)| kind.abilities.contains(&id));
    let species = rules.species.iter().filter(|(_, kind)| kind.abilities.get(id).is_some());
    let users = species.map(|(_, kind)| &kind.name).chain(monsters.map(|(_, kind)| &kind.name));
    article.section([labelled("Used by", list(users.cloned(), "and"))]);
    draft.finish(article)
}

/// The reader's power is the number of doses.
pub fn status(rules: &Rules, id: Id<Status>, reader: Option<&Viewer>) -> Article {
    let draft = Draft::new(rules, reader);
    let mut article = Article::new(rules, id, &rules[id].description);
    for section in status_sections(&draft, id) {
        article.section(section);
    }
    draft.statuses.borrow_mut().retain(|&given| given != id);
    draft.finish(article)
}

/// One paragraph on a status, for the article of something that gives it.
pub(super) fn status_in_brief(rules: &Rules, id: Id<Status>) -> String {
    let sections = status_sections(&Draft::new(rules, None), id);
    let facts = paragraph(sections.into_iter().flatten());
    let facts = if facts.is_empty() { rules[id].description.clone() } else { facts };
    when(!facts.is_empty(), format!("{}: {facts}", capitalised(&rules[id].name)))
}

fn status_sections(draft: &Draft<'_>, id: Id<Status>) -> [Vec<String>; 4] {
    let (rules, status) = (draft.rules, &draft.rules[id]);
    let mut describer = draft.describer_at(DOSES);
    if status.stacks <= 1 {
        describer.power.example = None;
    }
    let bearer = describer.you_or("the bearer");
    [
        describer.traits(&status.props, |_| true).into_iter().collect(),
        status.triggers.iter().map(|trigger| describer.trigger(trigger, bearer)).collect(),
        describer.granted_abilities(&status.abilities).into_iter().collect(),
        vec![
            describer.extra_attack(status),
            labelled("Unarmed, fights with", names(rules, status.unarmed.as_slice(), "")),
            when(status.lasting, "Time does not end it."),
            when(status.stacks > 1, format!("Doses add up, to at most {}.", status.stacks)),
            early_end(status),
            sentence("When it runs out, it", describer.effects(&status.then, bearer)),
            sentence("It does not affect anyone who", has_any(rules, &status.blocked_by)),
        ],
    ]
}

/// The reader's power is that of the cloud.
pub fn cloud(rules: &Rules, id: Id<Cloud>, reader: Option<&Viewer>) -> Article {
    let (cloud, draft) = (&rules[id], Draft::new(rules, reader));
    let describer = draft.describer_at(MAKERS_POWER);
    let mut article = Article::new(rules, id, &cloud.description);
    article.section([
        sentence(
            "Each turn, it",
            describer.effects(&cloud.effects, describer.you_or("anyone in it")),
        ),
        sentence("It is harmless to anyone who", has_any(rules, &cloud.harmless_to)),
        when(cloud.opaque, "It blocks sight."),
        when(cloud.spreads > 0, "It spreads."),
    ]);
    draft.finish(article)
}

impl Describer<'_> {
    /// "You", if there is a reader.
    pub(super) fn you_or(self, other: &'static str) -> &'static str {
        if self.draft.reader.is_some() { "you" } else { other }
    }

    pub(super) fn extra_attack(self, status: &Status) -> String {
        let Some(extra) = &status.extra_attack else { return String::new() };
        format!(
            "Each round of melee is followed by {} with the {}.",
            self.counted(&extra.strikes, "strike"),
            self.rules[extra.weapon].name
        )
    }

    /// A clause without its subject: `deals 2-12 fire damage and leaves the target slowed for 3 turns`.
    pub(crate) fn effects(self, effects: &[Effect], whom: &str) -> String {
        let is_foe = [TARGET, ATTACKER].contains(&whom);
        let whose = if whom == "you" || !is_foe && self.user != "itself" { "your" } else { "its" };
        let describer =
            Self { health: if is_foe { self.foes_health } else { self.own_health }, whose, ..self };
        let clauses = effects.iter().map(|effect| describer.explained(effect, whom));
        list(clauses.filter(|clause| !clause.is_empty()), "and")
    }

    /// With what its numbers were worked out for.
    fn explained(self, effect: &Effect, whom: &str) -> String {
        let is_share = |impact: &Impact<'_>| {
            matches!(impact, Impact::Damage { amount, .. } | Impact::Healing(amount)
                if self.share(amount).is_some())
        };
        let amounts = effect.impacts().filter(|impact| !is_share(impact)).flat_map(Impact::amounts);
        let mut terms: Vec<String> =
            amounts.flat_map(|amount| self.circumstances(amount)).collect();
        terms.dedup();
        effect.clause(self, whom) + &aside(terms)
    }

    /// For effects that are written elsewhere, and so may lead back to themselves.
    pub(crate) fn within(self) -> Self {
        Self { nested: true, ..self }
    }

    /// `gives you 3 mana`, `takes 3 mana from you`.
    pub(crate) fn gain(self, amount: &Formula, what: &str, whom: &str) -> String {
        match self.span(amount) {
            span if amount.has_readings() && span.high <= 0 => {
                format!("takes some {what} from {whom}")
            }
            _ if amount.has_readings() => format!("gives {whom} some {what}"),
            span if span.low >= 0 => format!("gives {whom} {span} {what}"),
            ValueRange { low, high } if high <= 0 => {
                format!("takes {} {what} from {whom}", range(ValueRange { low: -high, high: -low }))
            }
            _ => format!("changes {what} by {}", self.signed(amount)),
        }
    }

    pub(crate) fn prevention(self, amount: &Formula) -> String {
        match self.span(amount) {
            span if span.high > 0 => format!("prevents {} of the damage", self.amount(amount)),
            _ if amount.has_readings() => "adds some damage".to_owned(),
            ValueRange { low, high } => {
                format!("adds {} damage", range(ValueRange { low: -high, high: -low }))
            }
        }
    }

    pub(crate) fn counter_change(self, by: &Formula, name: &str) -> String {
        match self.span(by) {
            span if span.high > 0 => format!("adds {} to the count of \"{name}\"", self.amount(by)),
            _ if by.has_readings() => format!("takes some off the count of \"{name}\""),
            ValueRange { low, high } => format!(
                "takes {} off the count of \"{name}\"",
                range(ValueRange { low: -high, high: -low })
            ),
        }
    }

    /// ` for 3 turns`. A hidden status has no light to look at, so what it does is told here.
    pub(crate) fn time_of_status(self, id: Id<Status>, turns: &Formula) -> String {
        self.draft.statuses.borrow_mut().push(id);
        let status = &self.rules[id];
        let time = match status.ends_on[..] {
            [TriggerEvent::Act] => " for this action".to_owned(),
            _ => when(!status.lasting, format!(" for {}", self.counted(turns, "turn"))),
        };
        time + &aside([when(status.hidden, self.grants(&status.props))])
    }

    pub(crate) fn conditional(self, choice: &Conditional, whom: &str) -> String {
        let Conditional { chance, has, lacks, terrain, then, otherwise, .. } = choice;
        let rules = self.rules;
        let is = |props: &[Prop]| match whom {
            "you" => format!("you {}", list(props.iter().map(|&id| rules[id].phrase()), "or")),
            _ => format!("it {}", has_any(rules, props)),
        };
        let mut terms = vec![
            when(*chance < 100, format!("{chance}% of the time")),
            when(!has.is_empty(), format!("only if {}", is(has))),
            when(!lacks.is_empty(), format!("unless {}", is(lacks))),
            when(!terrain.is_empty(), format!("only in {}", names(rules, terrain, "or"))),
        ];
        terms.extend(choice.when.iter().flat_map(|test| self.condition(test)));
        terms.push(when(choice.contested, unless_resisted(whom)));
        terms.retain(|term| !term.is_empty());
        if let Some(first) = terms.first_mut()
            && then.len() > 1
        {
            first.insert_str(0, "all this ");
        }
        let first =
            if then.is_empty() { "does nothing".to_owned() } else { self.effects(then, whom) };
        let rest =
            when(!otherwise.is_empty(), format!(", or else {}", self.effects(otherwise, whom)));
        // Two asides in a row read better as one.
        (first + &aside(terms) + &rest).replace(") (", "; ")
    }
}

pub(crate) fn unless_resisted(whom: &str) -> &'static str {
    if whom == "you" { "unless your will resists" } else { "unless its will resists" }
}

/// ` (a, b)`, or nothing if no term says anything.
pub(super) fn aside(terms: impl IntoIterator<Item = String>) -> String {
    let terms: Vec<String> = terms.into_iter().filter(|term| !term.is_empty()).collect();
    when(!terms.is_empty(), format!(" ({})", terms.join(", ")))
}

/// What ends a status before its time.
pub(super) fn early_end(status: &Status) -> String {
    let events = status.ends_on.iter().map(|&event| occasion(event).to_lowercase());
    paragraph([
        when(status.ends_when_hurt, "Any damage ends it."),
        sentence("It ends", list(events, "or")),
        when(status.ends_apart, "It ends once its bearer is parted from whoever gave it."),
    ])
}
