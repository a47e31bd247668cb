//! Effects in words, and the articles on the abilities, statuses and clouds that carry them.

use super::numbers::{Draft, Example, Viewer, range};
use super::{Article, Describer, has_any, labelled, names, sentence, when};
use crate::effect::Impact;
use crate::grammar::list;
use crate::schema::{Ability, Cloud, Conditional, Effect, Status, Usage};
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
    Draft::new(rules, Some(reader)).teller_at(MAKERS_POWER).usage(usage)
}

pub fn ability(rules: &Rules, id: Id<Ability>, reader: Option<&Viewer>) -> Article {
    let draft = Draft::new(rules, reader);
    let describer =
        draft.teller_at(Example { name: "its user's power", pattern: "power {}", value: 10 });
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
    let (status, draft) = (&rules[id], Draft::new(rules, reader));
    let mut describer = draft.teller_at(DOSES);
    if status.stacks <= 1 {
        describer.power.example = None;
    }
    let bearer = describer.you_or("the bearer");
    let mut article = Article::new(rules, id, &status.description);
    article.section(describer.traits(&status.props, |_| true));
    article.section(status.triggers.iter().map(|trigger| describer.trigger(trigger, bearer)));
    article.section(describer.granted_abilities(&status.abilities));
    article.section([
        describer.extra_attack(status),
        labelled("Unarmed, fights with", names(rules, status.unarmed.as_slice(), "")),
        when(status.lasting, "Time does not end it."),
        when(status.stacks > 1, format!("Doses add up, to at most {}.", status.stacks)),
        when(status.ends_when_hurt, "Any damage ends it."),
        sentence("When it runs out, it", describer.effects(&status.then, bearer)),
        sentence("It does not affect anyone who", has_any(rules, &status.blocked_by)),
    ]);
    draft.finish(article)
}

/// The reader's power is that of the cloud.
pub fn cloud(rules: &Rules, id: Id<Cloud>, reader: Option<&Viewer>) -> Article {
    let (cloud, draft) = (&rules[id], Draft::new(rules, reader));
    let describer = draft.teller_at(MAKERS_POWER);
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
        let describer =
            Self { health: if is_foe { self.foes_health } else { self.own_health }, ..self };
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
            span if span.low >= 0 => format!("gives {whom} {span} {what}"),
            ValueRange { low, high } if high <= 0 => {
                format!("takes {} {what} from {whom}", range(ValueRange { low: -high, high: -low }))
            }
            _ => format!("changes {what} by {}", self.signed(amount)),
        }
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
