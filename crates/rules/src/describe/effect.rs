//! Effects in words, and the articles on the abilities, statuses and clouds that carry them.

use super::numbers::{Draft, Example, Viewer, range};
use super::{Article, Teller, has_any, labelled, names, sentence, when};
use crate::grammar::{counted, indefinite, list};
use crate::schema::{Ability, Cloud, Conditional, Effect, GearDamage, Status, Usage};
use crate::{Formula, Id, Prop, Rules, ValueRange};

pub(super) const TARGET: &str = "the target";
pub(super) const ATTACKER: &str = "the attacker";
pub(super) const DOSES: Example =
    Example { name: "the number of doses", pattern: "{} dose", value: 1 };
const MAKERS_POWER: Example =
    Example { name: "the power of whatever made it", pattern: "power {}", value: 6 };

/// A clause without its subject, with example numbers.
pub(crate) fn effects(rules: &Rules, effects: &[Effect]) -> String {
    Draft::new(rules, None).teller().effects(effects, TARGET)
}

/// What it reaches, and what it does there.
pub fn usage(rules: &Rules, usage: &Usage, reader: &Viewer) -> String {
    Draft::new(rules, Some(reader)).teller_at(MAKERS_POWER).usage(usage)
}

pub fn ability(rules: &Rules, id: Id<Ability>, reader: Option<&Viewer>) -> Article {
    let draft = Draft::new(rules, reader);
    let teller =
        draft.teller_at(Example { name: "its user's power", pattern: "power {}", value: 10 });
    let mut article = Article::new(rules, id, "");
    article.section([teller.ability(&rules[id])]);
    let monsters = rules.monsters.iter().filter(|(_, kind)| kind.abilities.contains(&id));
    let species = rules.species.iter().filter(|(_, kind)| kind.abilities.get(id).is_some());
    let users = species.map(|(_, kind)| &kind.name).chain(monsters.map(|(_, kind)| &kind.name));
    article.section([labelled("Used by", list(users.cloned(), "and"))]);
    draft.finish(article)
}

/// The reader's power is the number of doses.
pub fn status(rules: &Rules, id: Id<Status>, reader: Option<&Viewer>) -> Article {
    let (status, draft) = (&rules[id], Draft::new(rules, reader));
    let mut teller = draft.teller_at(DOSES);
    if status.stacks <= 1 {
        teller.power.example = None;
    }
    let bearer = teller.you_or("the bearer");
    let mut article = Article::new(rules, id, &status.description);
    article.section(teller.traits(&status.props, |_| true));
    article.section(status.triggers.iter().map(|trigger| teller.trigger(trigger, bearer)));
    article.section(teller.granted_abilities(&status.abilities));
    article.section([
        teller.extra_attack(status),
        labelled("Unarmed, fights with", names(rules, status.unarmed.as_slice(), "")),
        when(status.lasting, "Time does not end it."),
        when(status.stacks > 1, format!("Doses add up, to at most {}.", status.stacks)),
        when(status.ends_when_hurt, "Any damage ends it."),
        sentence("When it runs out, it", teller.effects(&status.then, bearer)),
        sentence("It does not affect anyone who", has_any(rules, &status.blocked_by)),
    ]);
    draft.finish(article)
}

/// The reader's power is that of the cloud.
pub fn cloud(rules: &Rules, id: Id<Cloud>, reader: Option<&Viewer>) -> Article {
    let (cloud, draft) = (&rules[id], Draft::new(rules, reader));
    let teller = draft.teller_at(MAKERS_POWER);
    let mut article = Article::new(rules, id, &cloud.description);
    article.section([
        sentence("Each turn, it", teller.effects(&cloud.effects, teller.you_or("anyone in it"))),
        sentence("It is harmless to anyone who", has_any(rules, &cloud.harmless_to)),
        when(cloud.opaque, "It blocks sight."),
        when(cloud.spreads > 0, "It spreads."),
    ]);
    draft.finish(article)
}

/// The amounts that an effect's own words give.
fn amounts(effect: &Effect) -> Vec<&Formula> {
    match effect {
        Effect::Damage { amount, .. }
        | Effect::Heal(amount)
        | Effect::Mana(amount)
        | Effect::Piety(amount)
        | Effect::Rekindle(amount)
        | Effect::Meter { amount, .. }
        | Effect::Enchant { amount, .. }
        | Effect::Ease { doses: amount, .. }
        | Effect::Cloud { turns: amount, .. } => vec![amount],
        Effect::Status { turns, power, .. } => vec![turns, power],
        Effect::Summon { count, turns, level, .. } => {
            [count, turns].into_iter().chain(level).collect()
        }
        _ => Vec::new(),
    }
}

impl Teller<'_> {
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
    pub(super) fn effects(self, effects: &[Effect], whom: &str) -> String {
        let is_foe = [TARGET, ATTACKER].contains(&whom);
        let teller =
            Self { health: if is_foe { self.foes_health } else { self.own_health }, ..self };
        let clauses = effects.iter().map(|effect| teller.explained(effect, whom));
        list(clauses.filter(|clause| !clause.is_empty()), "and")
    }

    /// With what its numbers were worked out for.
    fn explained(self, effect: &Effect, whom: &str) -> String {
        match effect {
            Effect::Damage { amount, harm } if let Some(share) = self.share(amount) => {
                let harm = harm.map(|harm| format!("{} ", self.rules[harm].name));
                format!("deals {}damage to {whom} equal to {share}", harm.unwrap_or_default())
            }
            Effect::Heal(amount) if let Some(share) = self.share(amount) => {
                format!("heals {whom} by {share}")
            }
            _ => {
                let mut terms: Vec<String> =
                    amounts(effect).into_iter().flat_map(|own| self.circumstances(own)).collect();
                terms.dedup();
                self.effect(effect, whom) + &aside(terms)
            }
        }
    }

    /// `gives you 3 mana`, `takes 3 mana from you`.
    fn gain(self, amount: &Formula, what: &str, whom: &str) -> String {
        match self.span(amount) {
            span if span.low >= 0 => format!("gives {whom} {span} {what}"),
            ValueRange { low, high } if high <= 0 => {
                format!("takes {} {what} from {whom}", range(ValueRange { low: -high, high: -low }))
            }
            _ => format!("changes {what} by {}", self.signed(amount)),
        }
    }

    fn effect(self, effect: &Effect, whom: &str) -> String {
        let (rules, user) = (self.rules, self.user);
        match effect {
            Effect::Damage { amount, harm } => {
                let harm = harm.map(|harm| format!(" {}", rules[harm].name)).unwrap_or_default();
                let victim = when(whom != TARGET, format!(" to {whom}"));
                format!("deals {}{harm} damage{victim}", self.amount(amount))
            }
            Effect::Heal(amount) => format!("heals {whom} by {}", self.amount(amount)),
            Effect::Mana(amount) => self.gain(amount, "mana", whom),
            Effect::AnyStatus { tag, .. } => {
                format!("gives {whom} {}", indefinite(&rules[*tag].name))
            }
            Effect::Ease { tag, doses } => {
                format!("takes {} of {} off {whom}", self.counted(doses, "dose"), rules[*tag].name)
            }
            Effect::Tiers { id, by } => format!(
                "{} {} by {}",
                if *by < 0 { "lowers" } else { "raises" },
                rules[*id].name,
                counted(by.unsigned_abs(), "stage")
            ),
            Effect::Piety(amount) => self.gain(amount, "piety", whom),
            Effect::Aptitudes(changes) => format!(
                "changes the aptitudes for {}",
                list(
                    changes.iter().map(|(skill, by)| format!("{} by {by:+}", rules[skill].name)),
                    "and"
                )
            ),
            Effect::DrainSkill => format!("takes a level of one skill from {whom}"),
            Effect::Miscast { schools, .. } => {
                format!("inflicts a miscast of {} on {whom}", names(rules, schools, "or"))
            }
            Effect::Cloud { id, turns, friendly, .. } => format!(
                "leaves {} for {}{}",
                rules[*id].name,
                self.counted(turns, "turn"),
                when(*friendly, " (harmless to friends)")
            ),
            Effect::Banish(branch) => format!("banishes {whom} to {}", rules[*branch].name),
            Effect::Return => format!("brings {whom} back from exile"),
            Effect::Fall => format!("drops {whom} to the floor below"),
            Effect::Recall => format!("takes {whom} to the town, or from there back again"),
            Effect::Companion(kind) => {
                format!("calls your {}, made anew if it has fallen", rules[*kind].name)
            }
            Effect::Feed => "feeds a chosen item to your companion".to_owned(),
            Effect::TurnCoat => format!("makes {whom} change sides"),
            Effect::Polymorph => "turns a monster into another of about its level".to_owned(),
            Effect::Imbue(affix) => {
                format!("lays {} on a chosen piece of gear in use", rules[*affix].name)
            }
            Effect::Deal(cards) => format!(
                "spends one card of a chosen deck to turn up {cards}, and you play the one that you like"
            ),
            Effect::Gift(gift) if gift.items.is_empty() => {
                format!("gives {}", indefinite(&names(rules, &gift.classes, "or")))
            }
            Effect::Gift(gift) => format!("gives {}", indefinite(&names(rules, &gift.items, "or"))),
            Effect::Reveal(schools) => {
                format!("reveals a harmful spell of {}", names(rules, schools, "or"))
            }
            Effect::OneOf(lists) => format!(
                "either {}",
                list(lists.iter().map(|effects| self.effects(effects, whom)), "or")
            ),
            Effect::Named(id) if self.nested => format!("causes {}", rules[*id].name),
            Effect::Named(id) => format!(
                "causes {} ({})",
                rules[*id].name,
                Self { nested: true, ..self }.effects(&rules[*id].effects, whom)
            ),
            Effect::Status { id, turns, power, contested } => {
                let doses = rules[*id].stacks > 1 && *power != Formula::one();
                format!(
                    "leaves {whom} {}{}{}{}",
                    rules[*id].name,
                    when(!rules[*id].lasting, format!(" for {}", self.counted(turns, "turn"))),
                    when(doses, format!(" with {}", self.counted(power, "dose"))),
                    when(*contested, format!(" ({})", unless_resisted(whom))),
                )
            }
            Effect::Cure(statuses) => {
                format!("stops {whom} being {}", names(rules, statuses, "or"))
            }
            Effect::Meter { id, amount } => self.gain(amount, rules[*id].unit(), whom),
            Effect::Gain(grants) => format!("permanently grants {}", self.grants(grants)),
            Effect::Teleport => format!("sends {whom} anywhere on the floor"),
            Effect::Blink => format!("moves {whom} to a cell in sight, away from enemies"),
            Effect::Push(cells) => format!("pushes {whom} back {}", counted(*cells, "cell")),
            Effect::Pull => format!("drags {whom} next to {user}"),
            Effect::Leap => format!("carries {user} next to {whom}"),
            Effect::Swap => format!("makes {whom} change places with {user}"),
            Effect::Summon { monster, count, turns, level, hostile } => format!(
                "summons {}{}{} for {}",
                self.some(count, &rules[*monster].name),
                level
                    .as_ref()
                    .map(|level| format!(" of level {}", self.amount(level)))
                    .unwrap_or_default(),
                when(*hostile, " as an enemy"),
                self.counted(turns, "turn")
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
            Effect::Wear(GearDamage::Corrosion) => format!("corrodes a piece of gear on {whom}"),
            Effect::Wear(GearDamage::Disenchantment) => {
                format!("drains magic from a piece of gear on {whom}")
            }
            Effect::Restore => "undoes all that acid has done to a chosen item".to_owned(),
            Effect::Rekindle(steps) => format!(
                "gives a chosen item back {} of the magic that it has lost",
                self.counted(steps, "step")
            ),
            Effect::Uncurse => format!("breaks the curses on everything carried by {whom}"),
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
            Effect::OnUser(inner) => self.effects(inner, user),
            Effect::If(choice) => self.conditional(choice, whom),
        }
    }

    fn conditional(self, choice: &Conditional, whom: &str) -> String {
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

fn unless_resisted(whom: &str) -> &'static str {
    if whom == "you" { "unless your will resists" } else { "unless its will resists" }
}

/// ` (a, b)`, or nothing if no term says anything.
pub(super) fn aside(terms: impl IntoIterator<Item = String>) -> String {
    let terms: Vec<String> = terms.into_iter().filter(|term| !term.is_empty()).collect();
    when(!terms.is_empty(), format!(" ({})", terms.join(", ")))
}
