//! What an item, a spell or an ability is good for, judged by its effects and never by its id.

use tickdelve_rules::effect::{Benefit, EffectWalker, Impact, MonsterChange, Movement, Nesting};
use tickdelve_rules::schema::{
    Aim, Conditional, Effect, Harm, Meter, MonsterKind, NamedEffect, Status, Tag, Tone,
    TriggerEvent, Usage,
};
use tickdelve_rules::{Formula, Id, Props, Reading, Rules, ValueRange, Vars, prop};
use tickdelve_sim::{ActiveStatus, Creature, KnownItem, View, mean_damage};

use crate::worth;

/// What lingers counts for this many turns: a status, and a cloud, which a foe can walk out of.
const STATUS_TURNS: i32 = 6;
const CLOUD_TURNS: i32 = 2;
/// What a gift is taken to be worth.
const GIFT: i32 = 100;
/// On the scale of the `worth` of properties.
const WORTH_OF_ENERGY: i32 = 10;

/// Every number is what is to be expected, with chance allowed for.
#[derive(Clone, Default)]
pub(crate) struct Purpose {
    pub(crate) heals: i32,
    /// The health that it costs its user.
    pub(crate) hurts: i32,
    pub(crate) mana: i32,
    /// The healing that it gives to friends.
    pub(crate) mends: i32,
    /// The worth of the user's passing ailments that it ends, and of the lasting ones.
    pub(crate) cures: i32,
    pub(crate) restores: i32,
    /// It ends some lasting ailment, whether or not the user has that.
    pub(crate) is_remedy: bool,
    /// The worth of the statuses that it gives, and that the user lacks.
    pub(crate) boosts: i32,
    /// The worth of what it gives for good.
    pub(crate) gains: i32,
    pub(crate) damage: i32,
    /// The worth that it takes from its target.
    pub(crate) hinders: i32,
    /// The chance, in percent, that it takes its target out of the fight.
    pub(crate) removes: i32,
    /// What the allies that it brings are worth, in damage.
    pub(crate) summons: i32,
    pub(crate) calls_companion: bool,
    pub(crate) blinks: bool,
    pub(crate) teleports: bool,
    /// It ends an exile.
    pub(crate) returns: bool,
    pub(crate) works_on_item: bool,
    pub(crate) breaks_curses: bool,
    pub(crate) feeds: Option<(Id<Meter>, i32)>,
}

/// Who effects land on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    User,
    Friend,
    Foe,
}

#[derive(Clone, Copy)]
struct Case {
    on: Subject,
    power: i32,
    /// How many times the effects happen, in percent.
    percent: i32,
}

struct Judge<'a> {
    view: View<'a>,
    /// Whoever else it is aimed at, which for a friendly effect is the companion.
    other: Option<Creature<'a>>,
    other_props: &'a Props,
    nesting: Nesting,
    purpose: Purpose,
}

impl Purpose {
    /// `None` for an item that is unknown, or has no use.
    pub(crate) fn of_item(view: View<'_>, item: &KnownItem<'_>) -> Option<Self> {
        Some(Self::of_usage(view, item.usage()?, view.power_of(item), None))
    }

    /// Without a `foe`, it is judged against one with no defences.
    pub(crate) fn of_usage(
        view: View<'_>,
        usage: &Usage,
        power: i32,
        foe: Option<Creature<'_>>,
    ) -> Self {
        Self::judged(view, &usage.effects, Case::new(Subject::of(usage.aim), power), foe)
    }

    pub(crate) fn on_self(view: View<'_>, effects: &[Effect], power: i32) -> Self {
        Self::judged(view, effects, Case::new(Subject::User, power), None)
    }

    /// For effects that befall whoever has these properties.
    pub(crate) fn on_victim(view: View<'_>, effects: &[Effect], power: i32, props: &Props) -> Self {
        let mut judge = Judge {
            view,
            other: None,
            other_props: props,
            nesting: Nesting::default(),
            purpose: Self::default(),
        };
        judge.walk(effects, Case::new(Subject::Foe, power));
        judge.purpose
    }

    fn judged(view: View<'_>, effects: &[Effect], case: Case, foe: Option<Creature<'_>>) -> Self {
        let companion = || view.creatures().find(|ally| ally.is_companion());
        let other = if case.on == Subject::Friend { companion() } else { foe };
        let blank = Props::new(view.rules());
        let other_props = other.map_or(&blank, |other| other.props());
        let mut judge = Judge {
            view,
            other,
            other_props,
            nesting: Nesting::default(),
            purpose: Self::default(),
        };
        judge.walk(effects, case);
        judge.purpose
    }

    /// Whether it is of any help in a fight.
    pub(crate) fn is_tactical(&self) -> bool {
        let amounts =
            [self.heals, self.boosts, self.damage, self.hinders, self.removes, self.summons];
        amounts.iter().any(|&amount| amount > 0) || self.blinks || self.teleports
    }

    /// Whether there is any occasion for it.
    pub(crate) fn is_useful(&self) -> bool {
        self.is_tactical()
            || self.gains > 0
            || self.mana > 0
            || self.mends > 0
            || self.is_remedy
            || self.calls_companion
            || self.returns
            || self.breaks_curses
            || self.works_on_item
            || self.feeds.is_some()
    }
}

impl Subject {
    fn of(aim: Aim) -> Self {
        match aim {
            Aim::User | Aim::Party => Self::User,
            Aim::Friends => Self::Friend,
            _ => Self::Foe,
        }
    }
}

impl Case {
    fn new(on: Subject, power: i32) -> Self {
        Self { on, power, percent: 100 }
    }

    fn times(self, percent: i32) -> Self {
        Self { percent: (self.percent * percent / 100).min(1000), ..self }
    }

    fn one_in(self, count: usize) -> Self {
        Self { percent: self.percent / count.max(1) as i32, ..self }
    }

    fn if_possible(self) -> Option<Self> {
        if self.percent > 0 { Some(self) } else { None }
    }

    fn share(self, amount: i32) -> i32 {
        amount.clamp(-100_000, 100_000) * self.percent / 100
    }
}

impl<'a> EffectWalker<'a> for Judge<'a> {
    type Case = Case;
    type Total = ();

    fn rules(&self) -> &'a Rules {
        self.view.rules()
    }

    fn nesting(&mut self) -> &mut Nesting {
        &mut self.nesting
    }

    fn impact(&mut self, impact: Impact<'_>, case: Case) {
        let (view, rules) = (self.view, self.view.rules());
        match impact {
            Impact::Damage { amount, harm } => {
                let damage = case.share(self.through(self.value(amount, case), harm, case));
                match case.on {
                    Subject::User => self.purpose.hurts += damage,
                    Subject::Foe => self.purpose.damage += damage,
                    Subject::Friend => {}
                }
            }
            Impact::Healing(amount) => {
                let healing = case.share(self.value(amount, case));
                match case.on {
                    Subject::User => self.purpose.heals += healing,
                    Subject::Friend => self.purpose.mends += healing,
                    Subject::Foe => {}
                }
            }
            Impact::Status { id, turns, power, contested } => {
                let chance = if contested { self.contest(case) } else { 100 };
                let (turns, power) = (self.value(turns, case), self.value(power, case));
                self.status(id, turns, Case { power, ..case.times(chance) });
            }
            Impact::AnyStatus { tag, turns } => {
                let tagged = || rules.statuses.ids().filter(|&id| rules[id].tags.contains(&tag));
                let each = Case { power: 1, ..case.one_in(tagged().count()) };
                for id in tagged() {
                    self.status(id, self.value(turns, case), each);
                }
            }
            Impact::Cloud(cloud) => {
                let on = if cloud.friendly { Subject::Foe } else { case.on };
                let turns = self.value(cloud.turns, case).clamp(0, CLOUD_TURNS);
                let case = Case { on, ..case.times(turns * i32::from(cloud.chance)) };
                if !self.props(case).has_any(&rules[cloud.id].harmless_to) {
                    self.follow(&rules[cloud.id].effects, case);
                }
            }
            Impact::Summon { monster, count, level, hostile, .. } => {
                let level = level.map(|level| self.value(level, case).clamp(1, 99));
                let count = self.value(count, case).clamp(0, 8) * if hostile { -1 } else { 1 };
                self.purpose.summons += case.share(count * self.might(monster, level));
            }
            Impact::Movement(movement) => self.movement(movement, case),
            Impact::Monster(change) if case.on == Subject::Foe => {
                self.purpose.removes += case.share(match change {
                    MonsterChange::ChangesSides | MonsterChange::Dies => 100,
                    // It may turn into something worse.
                    MonsterChange::BecomesAny => 10,
                    MonsterChange::Splits
                    | MonsterChange::Becomes(_)
                    | MonsterChange::LosesTrack => 0,
                });
            }
            Impact::Energy(amount) => {
                let worth = case.share(WORTH_OF_ENERGY * self.value(amount, case).clamp(-30, 30));
                if case.on == Subject::Foe {
                    self.purpose.hinders -= worth;
                } else {
                    self.purpose.boosts += worth;
                }
            }
            Impact::Attack { percent, open_percent } => {
                if let Some(foe) =
                    self.other.filter(|&foe| case.on == Subject::Foe && view.can_attack(foe))
                {
                    let percent = self
                        .value(if foe.is_open() { open_percent } else { percent }, case)
                        .clamp(0, 1000);
                    let round = foe.odds_against().mean
                        * view.strike().map_or(0, |strike| strike.count)
                        / 100;
                    self.purpose.damage += case.share(round.saturating_mul(percent) / 100);
                }
            }
            Impact::Interruption => {
                let stops = case.on == Subject::Foe
                    && self.other.is_some_and(|foe| foe.windup_left().is_some());
                self.purpose.hinders += case.share(20 * WORTH_OF_ENERGY * i32::from(stops));
            }
            // These matter only in a moment that is still to come, which the expert plays out on forks.
            Impact::Prevention(_) | Impact::Restoration | Impact::WindUp(_) => {}
            Impact::Monster(_)
            | Impact::Gold(_)
            | Impact::Piety(_)
            | Impact::Theft
            | Impact::Terrain { .. }
            | Impact::Noise(_) => {}
            // The rest is of interest only where it lands on the user.
            Impact::Mana(_)
            | Impact::Cure(_)
            | Impact::Ease { .. }
            | Impact::Meter { .. }
            | Impact::Tiers { .. }
            | Impact::Properties(_)
            | Impact::Weakening
            | Impact::Companion
            | Impact::Benefit(_)
            | Impact::ChosenItem(_)
                if case.on != Subject::User => {}
            Impact::Mana(amount) => {
                if worth::is_caster(view) {
                    self.purpose.mana += case.share(self.value(amount, case));
                }
            }
            Impact::Cure(cured) => {
                self.purpose.is_remedy |= cured.iter().any(|&id| rules[id].lasting);
                for active in view.statuses().chain(view.lasting()) {
                    if cured.contains(&active.id) {
                        self.cure(active, active.power.into(), case);
                    }
                }
            }
            Impact::Ease { tag, doses } => self.ease(tag, self.value(doses, case), case),
            Impact::Meter { id, amount } => {
                if view.meters().any(|meter| meter.0 == id) {
                    let points = case.share(self.value(amount, case));
                    self.purpose.feeds = if points > 0 { Some((id, points)) } else { None };
                }
            }
            Impact::Tiers { by, .. } => {
                self.purpose.hurts -= case.share(i32::from(by).min(0) * view.max_hp() / 12);
            }
            Impact::Properties(grants) => {
                let vars = view.own_vars(case.power);
                self.purpose.gains += case.share(worth::of_grants(view, grants, &vars));
            }
            Impact::Weakening => self.purpose.gains -= case.share(GIFT),
            Impact::Companion => self.purpose.calls_companion = true,
            Impact::Benefit(benefit) => self.benefit(benefit, case),
            Impact::ChosenItem(_) => self.purpose.works_on_item = true,
        }
    }

    fn branches(&self, conditional: &Conditional, case: Case) -> [Option<Case>; 2] {
        let chance = self.chance_of(conditional, case);
        [chance, 100 - chance].map(|chance| case.times(chance).if_possible())
    }

    fn one_in(&self, count: usize, case: Case) -> Option<Case> {
        case.one_in(count).if_possible()
    }

    fn on_user(&mut self, case: Case) -> Case {
        Case { on: Subject::User, ..case }
    }

    fn named(&self, id: Id<NamedEffect>, case: Case) -> &'a [Effect] {
        if case.on == Subject::User { self.view.resolve(id) } else { &self.rules()[id].effects }
    }

    fn miscast(&self, severity: &Formula, case: Case) -> Option<Case> {
        let power = self.value(severity, case);
        if power > 0 { Some(Case { power, ..case }) } else { None }
    }

    fn use_ability(&mut self, usage: &Usage, case: Case) {
        self.walk(&usage.effects, Case { on: Subject::of(usage.aim), ..case });
    }
}

impl Judge<'_> {
    /// Walks the effects of a cloud or a status.
    fn follow(&mut self, effects: &[Effect], case: Case) {
        if case.percent > 0 {
            self.nested(|judge| judge.walk(effects, case));
        }
    }

    fn movement(&mut self, movement: Movement, case: Case) {
        let is_likely_for_user = case.on == Subject::User && case.percent >= 25;
        let is_on_foe = case.on == Subject::Foe;
        match movement {
            Movement::Blink => self.purpose.blinks |= is_likely_for_user,
            Movement::Teleport if is_on_foe => {
                // It may come back.
                if !self.other_props.has(prop::NO_TELEPORT) {
                    self.purpose.removes += case.share(50);
                }
            }
            Movement::Teleport => self.purpose.teleports |= is_likely_for_user,
            Movement::Exile if is_on_foe => self.purpose.removes += case.share(100),
            Movement::Exile => {
                self.purpose.teleports |= is_likely_for_user && !self.view.is_exiled();
            }
            Movement::Return => self.purpose.returns |= case.on == Subject::User,
            Movement::Push(_)
            | Movement::Pull
            | Movement::Leap
            | Movement::Swap
            | Movement::Fall
            | Movement::ToMark
            | Movement::Recall => {}
        }
    }

    fn benefit(&mut self, benefit: Benefit<'_>, case: Case) {
        let gift_if = |is_welcome: bool| if is_welcome { case.share(GIFT) } else { 0 };
        match benefit {
            Benefit::Gift(gift) => {
                self.purpose.gains += gift_if(worth::is_welcome(self.view, gift))
            }
            Benefit::Spell => self.purpose.gains += gift_if(worth::is_caster(self.view)),
            Benefit::Knowledge => self.purpose.gains += 1,
            Benefit::CursesBroken => self.purpose.breaks_curses = true,
            Benefit::Aptitudes | Benefit::Mark | Benefit::Offer => {}
        }
    }

    fn status(&mut self, id: Id<Status>, turns: i32, case: Case) {
        let (view, status) = (self.view, &self.view.rules()[id]);
        let rivals = |active: &ActiveStatus| {
            let shared = |tag: &Id<Tag>| view.rules()[*tag].exclusive && status.tags.contains(tag);
            active.id == id && active.power >= status.stacks
                || view.rules()[active.id].tags.iter().any(shared)
        };
        let redundant = match case.on {
            Subject::User if status.lasting => view.lasting().any(rivals),
            Subject::User => view.statuses().any(|active| active.id == id || rivals(active)),
            _ => self
                .other
                .map_or(case.on == Subject::Friend, |foe| foe.statuses().iter().any(rivals)),
        };
        if redundant || self.props(case).has_any(&status.blocked_by) {
            return;
        }
        let case = Case { power: case.power.min(status.stacks.into()), ..case };
        let (healed, turns) = (self.purpose.heals, turns.clamp(0, STATUS_TURNS));
        for trigger in &status.triggers {
            // A blessing's triggers strike at foes, unless they go off by the turn.
            let strikes = status.tone == Tone::Good && trigger.on != TriggerEvent::Turn;
            if !strikes {
                self.follow(&trigger.effects, case.times(i32::from(trigger.chance) * turns));
            } else if case.on == Subject::User && !status.lasting {
                self.purpose.boosts += case.share(2 * i32::from(trigger.chance));
            }
        }
        // Healing that trickles in is a boost, and no rescue.
        let trickle = std::mem::replace(&mut self.purpose.heals, healed) - healed;
        let value = case.share(worth::of_status(view, id, case.power));
        match case.on {
            Subject::User if status.lasting => self.purpose.gains += value,
            Subject::User => self.purpose.boosts += value + 10 * (100 * trickle / view.max_hp()),
            Subject::Friend => self.purpose.boosts += value / 2,
            Subject::Foe => self.purpose.hinders -= value,
        }
        if status.tone == Tone::Neutral {
            self.follow(&status.then, case);
        }
    }

    fn ease(&mut self, tag: Id<Tag>, mut doses: i32, case: Case) {
        self.purpose.is_remedy = true;
        let (view, rules) = (self.view, self.view.rules());
        let active = view.statuses().chain(view.lasting());
        for active in active.filter(|active| rules[active.id].tags.contains(&tag)) {
            let taken = doses.clamp(0, active.power.into());
            doses -= taken;
            self.cure(active, taken, case);
        }
    }

    fn cure(&mut self, active: &ActiveStatus, doses: i32, case: Case) {
        let status = &self.view.rules()[active.id];
        let whole = -worth::of_status(self.view, active.id, active.power.into());
        let relief = case.share(whole) * doses / i32::from(active.power).max(1);
        if status.lasting {
            self.purpose.restores += relief;
        } else if status.tone == Tone::Bad {
            self.purpose.cures += relief.max(20);
        }
    }

    /// What one ally deals and absorbs in a short fight.
    fn might(&self, monster: Id<MonsterKind>, level: Option<i32>) -> i32 {
        let (rules, kind) = (self.view.rules(), &self.view.rules()[monster]);
        let raised = level.map(|level| rules.sum_monster_props(kind, level, level));
        let props = raised.as_ref().unwrap_or(rules.monster_props(monster));
        let blows = kind.attacks.iter().map(|attack| {
            let damage = i32::from(attack.damage) + props.get(prop::DAMAGE);
            self.through(damage / 2, attack.harm, Case::new(Subject::Foe, 0))
        });
        3 * blows.sum::<i32>() + props.get(prop::MAX_HP) / 3
    }

    fn chance_of(&self, choice: &Conditional, case: Case) -> i32 {
        let holds = choice.fits(self.props(case))
            && choice.terrain.is_empty()
            && choice.when.as_ref().is_none_or(|test| self.value(test, case) > 0);
        let unresisted = if choice.contested { self.contest(case) } else { 100 };
        i32::from(holds) * i32::from(choice.chance.min(100)) * unresisted / 100
    }

    fn contest(&self, case: Case) -> i32 {
        self.other.map_or(50, |foe| foe.contest_chance(case.power))
    }

    fn props(&self, case: Case) -> &Props {
        if case.on == Subject::User { self.view.props() } else { self.other_props }
    }

    fn value(&self, formula: &Formula, case: Case) -> i32 {
        let own = self.view.own_vars(case.power);
        let read = |reading: &Reading| {
            ValueRange::exactly(match self.other {
                Some(other) if case.on != Subject::User && !reading.is_of_user => {
                    other.read(&reading.quantity)
                }
                _ => self.view.read(&reading.quantity),
            })
        };
        formula.with_readings(read).value(&match self.other {
            _ if case.on == Subject::User => own,
            Some(foe) => Vars { hp: foe.hp(), max_hp: foe.max_hp(), lead: foe.speed_lead(), ..own },
            None => Vars { lead: 30, ..own },
        })
    }

    fn through(&self, amount: i32, harm: Option<Id<Harm>>, case: Case) -> i32 {
        mean_damage(self.view.rules(), harm, self.props(case), amount.clamp(0, 10_000))
    }
}
