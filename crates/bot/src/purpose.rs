//! What an item or an ability is good for, judged by its effects and never by its id.

use tickdelve_rules::schema::{Aim, Effect, Harm, Meter, Status, Tone, Usage};
use tickdelve_rules::{Id, Props, Rules, Vars, prop};
use tickdelve_sim::{KnownItem, View};

/// How far effects that use abilities, or that follow statuses, are followed.
const DEEPEST_NESTING: u8 = 3;

#[derive(Clone, Default)]
pub(crate) struct Purpose {
    pub(crate) heals: i32,
    /// The worth of the user's statuses that it ends.
    pub(crate) cures: i32,
    /// The worth of the statuses that it gives, and that the user lacks.
    pub(crate) boosts: i32,
    pub(crate) damage: i32,
    /// The worth that it takes from its target.
    pub(crate) hinders: i32,
    pub(crate) contested: bool,
    pub(crate) blinks: bool,
    pub(crate) teleports: bool,
    pub(crate) summons: bool,
    /// It is best used at once.
    pub(crate) lasting: bool,
    pub(crate) works_on_item: bool,
    pub(crate) breaks_curses: bool,
    /// What it does is left to chance.
    pub(crate) draws: bool,
    pub(crate) feeds: Option<(Id<Meter>, i32)>,
}

struct Judge<'a> {
    view: View<'a>,
    target: &'a Props,
    vars: Vars,
    purpose: Purpose,
}

impl Purpose {
    /// `None` for an item that is unknown, or has no use.
    pub(crate) fn of_item(view: View<'_>, item: &KnownItem<'_>) -> Option<Self> {
        Some(Self::of_usage(view, item.usage()?, view.power_of(item), &Props::new(view.rules())))
    }

    /// `foe` stands for whoever it is aimed at.
    pub(crate) fn of_usage(view: View<'_>, usage: &Usage, power: i32, foe: &Props) -> Self {
        Self::of_effects(
            view,
            &usage.effects,
            power,
            if usage.aim == Aim::User { view.props() } else { foe },
        )
    }

    pub(crate) fn of_effects(
        view: View<'_>,
        effects: &[Effect],
        power: i32,
        target: &Props,
    ) -> Self {
        let vars = view.own_vars(power);
        let mut judge = Judge { view, target, vars, purpose: Self::default() };
        judge.weigh(effects, 100, 0);
        judge.purpose
    }

    /// Whether there is any occasion for it, given that it is used on oneself or not.
    pub(crate) fn is_useful(&self, on_self: bool) -> bool {
        let helps = self.heals > 0
            || self.boosts > 0
            || self.blinks
            || self.teleports
            || self.summons
            || self.lasting;
        helps
            || self.breaks_curses
            || self.draws
            || self.works_on_item
            || self.feeds.is_some()
            || !on_self && (self.damage > 0 || self.hinders > 0)
    }
}

impl Judge<'_> {
    /// `percent` is the chance that these effects happen at all.
    fn weigh(&mut self, effects: &[Effect], percent: i32, nesting: u8) {
        let rules = self.view.rules();
        for effect in effects.iter().filter(|_| nesting <= DEEPEST_NESTING) {
            match effect {
                Effect::Damage { amount, harm } => {
                    self.purpose.damage +=
                        self.through(amount.value(&self.vars), *harm) * percent / 100
                }
                Effect::Heal(amount) => {
                    self.purpose.heals += amount.value(&self.vars).min(100_000) * percent / 100
                }
                Effect::Status { id, turns, power, contested }
                    if !self.target.has_any(&rules[*id].blocked_by) =>
                {
                    self.purpose.contested |= contested;
                    self.status(
                        *id,
                        turns.value(&self.vars),
                        power.value(&self.vars),
                        percent,
                        nesting,
                    );
                }
                Effect::Cure(cured) => {
                    let ended = self.view.statuses().filter(|status| cured.contains(&status.id));
                    self.purpose.cures += ended
                        .map(|status| {
                            -worth(
                                rules,
                                status.id,
                                &Vars { power: status.power.into(), ..self.vars },
                            )
                            .min(-20)
                        })
                        .sum::<i32>();
                }
                Effect::Meter { id, amount } => {
                    self.purpose.feeds = Some((*id, amount.value(&self.vars)))
                }
                Effect::Uncurse => self.purpose.breaks_curses = true,
                Effect::Draw(_) => self.purpose.draws = true,
                Effect::Gain(_) | Effect::MapFloor | Effect::DetectMagic => {
                    self.purpose.lasting = true
                }
                Effect::Blink => self.purpose.blinks = true,
                Effect::Teleport => self.purpose.teleports = true,
                Effect::Summon { .. } => self.purpose.summons = true,
                Effect::Use(ability) => {
                    self.weigh(&rules[*ability].usage.effects, percent, nesting + 1)
                }
                Effect::If(choice) if choice.fits(self.target) => {
                    self.weigh(&choice.then, percent * i32::from(choice.chance) / 100, nesting)
                }
                Effect::If(choice) => self.weigh(&choice.otherwise, percent, nesting),
                other => self.purpose.works_on_item |= other.works_on_item(),
            }
        }
    }

    fn status(&mut self, id: Id<Status>, turns: i32, power: i32, percent: i32, nesting: u8) {
        let (rules, outer) = (self.view.rules(), self.vars);
        let status = &rules[id];
        self.vars.power = power;
        let value = worth(rules, id, &self.vars) * percent / 100;
        let healed_before = self.purpose.heals;
        for trigger in &status.triggers {
            self.weigh(
                &trigger.effects,
                percent * i32::from(trigger.chance) / 100 * turns.clamp(0, 6),
                nesting + 1,
            );
        }
        // Healing that trickles in is a boost, and no rescue.
        let trickle = std::mem::replace(&mut self.purpose.heals, healed_before) - healed_before;
        self.vars = outer;
        match status.tone {
            _ if status.tone != Tone::Bad && self.view.statuses().any(|active| active.id == id) => {
            }
            Tone::Good => self.purpose.boosts += value + 1000 * trickle / self.view.max_hp(),
            Tone::Bad => self.purpose.hinders -= value.min(0),
            Tone::Neutral => self.weigh(&status.then, percent, nesting + 1),
        }
    }

    fn through(&self, amount: i32, harm: Option<Id<Harm>>) -> i32 {
        let rules = self.view.rules();
        let armour =
            self.target.get(prop::AC) * harm.map_or(100, |harm| rules[harm].armour.into()) / 160;
        let resistance =
            harm.and_then(|harm| rules[harm].resistance).map_or(0, |prop| self.target.get(prop));
        (amount - armour).max(amount / 4).clamp(0, 10_000)
            * rules.tuning.combat.resistance.at(resistance).clamp(0, 400)
            / 100
    }
}

fn worth(rules: &Rules, status: Id<Status>, vars: &Vars) -> i32 {
    let points = rules[status]
        .props
        .iter()
        .map(|(prop, amount)| amount.value(vars).clamp(-200, 200) * i32::from(rules[prop].worth));
    points.fold(0, i32::saturating_add).clamp(-100_000, 100_000)
}
