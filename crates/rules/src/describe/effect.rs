//! Effects in words, and the articles on the abilities, statuses and clouds that carry them.

use super::{Article, Teller, labelled, names, when};
use crate::grammar::{counted, indefinite, list, plural};
use crate::schema::{Ability, Cloud, Conditional, Effect, Status, Usage, Wear};
use crate::{Formula, Id, Prop, Rules, Vars};

pub(super) const TARGET: &str = "the target";
pub(super) const USER: &str = "the user";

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
    article.section(teller.granted_abilities(&status.abilities));
    let extra = status.extra_attack.as_ref().map(|extra| {
        format!("{} with {}", teller.counted(&extra.strikes, "strike"), rules[extra.weapon].name)
    });
    article.section([
        labelled("After each round of melee", extra.unwrap_or_default()),
        labelled("Unarmed, fights with", names(rules, status.unarmed.as_slice(), "")),
        when(status.lasting, "Time does not end it."),
        when(status.stacks > 1, format!("Doses add up, to at most {}.", status.stacks)),
        when(status.ends_when_hurt, "Any damage ends it."),
        labelled("When it runs out", teller.effects(&status.then, "the bearer")),
        labelled("Kept off by", quoted(rules, &status.blocked_by)),
    ]);
    article
}

pub fn cloud(rules: &Rules, id: Id<Cloud>) -> Article {
    let cloud = &rules[id];
    let mut article = Article::new(rules, id, &cloud.description);
    article.section([
        labelled("Each turn", Teller::in_general(rules, "power").effects(&cloud.effects, TARGET)),
        labelled("Harmless with", quoted(rules, &cloud.harmless_to)),
        when(cloud.opaque, "It blocks sight."),
        when(cloud.spreads > 0, "It spreads."),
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
            Effect::Mana(amount) => match self.amount(amount).strip_prefix('-') {
                Some(_) => format!("changes the mana of {whom} by {}", self.signed(amount)),
                None => format!("gives {whom} {} mana", self.amount(amount)),
            },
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
                counted(by.unsigned_abs(), "tier")
            ),
            Effect::Piety(amount) => format!("changes piety by {}", self.signed(amount)),
            Effect::Aptitudes(changes) => format!(
                "changes the aptitudes for {}",
                list(
                    changes.iter().map(|(skill, by)| format!("{} by {by:+}", rules[skill].name)),
                    "and"
                )
            ),
            Effect::DrainSkill => format!("takes a level of one skill from {whom}"),
            Effect::Miscast { schools, .. } => {
                format!("looses a miscast of {} on {whom}", names(rules, schools, "or"))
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
            Effect::Summon { monster, count, turns, level, hostile } => format!(
                "summons {}{}{} for {}",
                self.counted(count, &rules[*monster].name),
                level
                    .as_ref()
                    .map(|level| format!(" of level {}", self.amount(level)))
                    .unwrap_or_default(),
                when(*hostile, " against the user"),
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
            Effect::If(choice) => self.conditional(choice, whom),
        }
    }

    fn conditional(self, choice: &Conditional, whom: &str) -> String {
        let (rules, Conditional { chance, has, lacks, terrain, then, otherwise, .. }) =
            (self.rules, choice);
        let terms = [
            when(then.len() > 1, "all together"),
            when(*chance < 100, format!("{chance}% of the time")),
            when(!has.is_empty(), format!("only with {}", quoted(rules, has))),
            when(!lacks.is_empty(), format!("not with {}", quoted(rules, lacks))),
            when(!terrain.is_empty(), format!("only in {}", names(rules, terrain, "or"))),
            choice
                .when
                .as_ref()
                .map(|test| format!("if {} is above 0", self.amount(test)))
                .unwrap_or_default(),
            when(choice.contested, "will resists"),
        ];
        let rest =
            when(!otherwise.is_empty(), format!(", or else {}", self.effects(otherwise, whom)));
        self.effects(then, whom) + &aside(terms) + &rest
    }

    pub(super) fn signed(self, formula: &Formula) -> String {
        let amount = self.amount(formula);
        if amount.starts_with('-') { amount } else { format!("+{amount}") }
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
pub(super) fn aside(terms: impl IntoIterator<Item = String>) -> String {
    let terms: Vec<String> = terms.into_iter().filter(|term| !term.is_empty()).collect();
    when(!terms.is_empty(), format!(" ({})", terms.join(", ")))
}
