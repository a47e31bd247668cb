//! The most damage that a list of effects could deal the player, and what else it could bring about.

use tickdelve_rules::effect::{EffectWalker, Impact, Movement, Nesting};
use tickdelve_rules::schema::{Aim, Conditional, Effect, NamedEffect, Skill, Status, Tone, Usage};
use tickdelve_rules::{Formula, Id, Quantity, Reading, Rules, ValueRange, Vars, prop};
use tickdelve_worldgen::Pos;

use crate::state::actor::Actor;
use crate::systems::combat::odds::{least_absorbed, most_share_of, unguarded_percent};
use crate::view::forecast::danger::{DamageEstimate, OFFENCE, reach_of};
use crate::view::forecast::planned_action::{actions, cover};

/// Who uses some effects, and on whom.
#[derive(Clone, Copy)]
pub(crate) enum Direction {
    /// From a foe, a cloud or the ground.
    AtPlayer,
    /// `gap` is the least distance from the player that the foe could come to.
    FoeOnItself { gap: i32 },
    /// From a foe whose other effects have just landed on the player.
    AttackerOnItself,
    /// What the player aims outward, or lays for foes, spares them.
    PlayerOnSelf,
    /// `target` is where the player aims, if that is known. Effects that are `early` come before
    /// the foes gain their energy.
    AtFoe { target: Option<Pos>, early: bool },
}

#[derive(Clone, Copy)]
pub(crate) struct Case {
    direction: Direction,
    vars: Vars,
    /// How often the effects may land. The damage that a walk returns is that of one time.
    times: i32,
    /// They are those of a foe's ability, which a guard lessens.
    is_guarded: bool,
    /// They are the player's own action, and no trigger.
    is_action: bool,
}

impl Case {
    fn toward(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    fn is_on_player(self) -> bool {
        matches!(self.direction, Direction::AtPlayer | Direction::PlayerOnSelf)
    }
}

impl DamageEstimate<'_> {
    pub(crate) fn most_damage(
        &mut self,
        direction: Direction,
        effects: &[Effect],
        vars: &Vars,
        times: i32,
    ) -> i32 {
        self.walk(
            effects,
            Case { direction, vars: *vars, times, is_guarded: false, is_action: false },
        )
    }

    /// The effects of the action itself, where they are aimed at others.
    pub(crate) fn on_target(&mut self, target: Pos, effects: &[Effect], vars: &Vars) -> i32 {
        let direction = Direction::AtFoe { target: Some(target), early: true };
        self.walk(
            effects,
            Case { direction, vars: *vars, times: 1, is_guarded: false, is_action: true },
        )
    }

    pub(crate) fn on_player(&mut self, effects: &[Effect], vars: &Vars, times: i32) -> i32 {
        self.most_damage(Direction::AtPlayer, effects, vars, times)
    }

    pub(crate) fn on_self(&mut self, effects: &[Effect], vars: &Vars, times: i32) -> i32 {
        self.most_damage(Direction::PlayerOnSelf, effects, vars, times)
    }

    /// Effects that a foe turns on itself or its friends.
    pub(crate) fn on_itself(&mut self, foe: &Actor, effects: &[Effect], vars: &Vars) -> i32 {
        let approach =
            if foe.has(prop::ROOTED) { 0 } else { actions(self.planned.energy(foe).high, 9) };
        let gap = self.distance(foe) - approach;
        self.most_damage(Direction::FoeOnItself { gap }, effects, vars, 1)
    }

    pub(crate) fn usage(&mut self, foe: &Actor, usage: &Usage, vars: &Vars, times: i32) -> i32 {
        let case = Case {
            direction: Direction::AtPlayer,
            vars: *vars,
            times,
            is_guarded: true,
            is_action: false,
        };
        self.with_attacks(foe, vars, |this| {
            if usage.aim.is_friendly() {
                this.on_itself(foe, &usage.effects, vars)
            } else {
                this.walk(&usage.effects, case)
            }
        })
    }

    /// Readings can change during the action, so each is taken at all that it could come to.
    fn range(&self, formula: &Formula, case: Case) -> ValueRange {
        let view = self.planned.view;
        let is_by_player =
            matches!(case.direction, Direction::PlayerOnSelf | Direction::AtFoe { .. });
        let read = |reading: &Reading| {
            let is_of_player = if reading.is_of_user { is_by_player } else { case.is_on_player() };
            let of_foes = view
                .foes()
                .filter(|_| !is_of_player)
                .map(|foe| ValueRange::exactly(foe.read(&reading.quantity)));
            let now = of_foes
                .reduce(cover)
                .unwrap_or_else(|| ValueRange::exactly(view.read(&reading.quantity)));
            match &reading.quantity {
                Quantity::Mana if is_of_player => ValueRange { low: 0, high: view.max_mana() },
                Quantity::Gold | Quantity::Health | Quantity::Meter(_) => {
                    ValueRange { low: 0, ..now }
                }
                Quantity::Counter(key) => ValueRange {
                    low: 0,
                    high: view
                        .rules
                        .find::<Status>(key)
                        .map_or(0, |id| view.rules[id].stacks.into()),
                },
                Quantity::Energy => ValueRange {
                    low: now.low.min(0),
                    high: self.planned.duration.range().high + now.high.max(0),
                },
                Quantity::Mana
                | Quantity::MaxMana
                | Quantity::MaxHealth
                | Quantity::Property(_) => now,
            }
        };
        formula.with_readings(read).range(&case.vars)
    }

    /// A failure of the player's own spell. The `power` of `vars` is its severity.
    pub(crate) fn own_miscast(&mut self, schools: &[Id<Skill>], vars: &Vars) -> i32 {
        if vars.power <= 0 {
            return 0;
        }
        let rules = self.rules();
        let each = schools.iter().map(|&school| self.on_player(&rules[school].miscast, vars, 1));
        each.max().unwrap_or(0)
    }

    /// The most turns that can end during the action.
    pub(crate) fn turns(&self) -> i32 {
        (self.planned.duration.range().high + 9) / 10
    }

    fn dose(&mut self, id: Id<Status>, more: i32) {
        if !self.defender.has_any(&self.rules()[id].blocked_by) {
            let doses = self.found.doses.entry(id);
            *doses = doses.saturating_add(more);
        }
    }

    fn impact_on_player(&mut self, impact: Impact<'_>, case: Case) -> i32 {
        let (rules, Case { vars, times, .. }) = (self.rules(), case);
        match impact {
            Impact::Damage { amount, harm } => {
                self.found.harms.extend(harm);
                self.found.reads_health |= amount.reads_health();
                let most =
                    least_absorbed(rules, harm, &self.defender, self.range(amount, case).high);
                return if case.is_guarded {
                    most_share_of(most, unguarded_percent(&self.defender))
                } else {
                    most
                };
            }
            Impact::Cloud(cloud) => {
                let effects = &rules[cloud.id].effects;
                if cloud.friendly && matches!(case.direction, Direction::PlayerOnSelf) {
                    self.note_harms(effects);
                } else if !self.defender.has_any(&rules[cloud.id].harmless_to) {
                    let vars = Vars { level: vars.power, ..vars };
                    let each_turn = self.nested(|this| this.on_player(effects, &vars, times));
                    return each_turn.saturating_mul(self.turns());
                }
            }
            Impact::Healing(amount) => {
                let most = self.range(amount, case).high.max(0).saturating_mul(times);
                self.found.healing = self.found.healing.saturating_add(most);
            }
            Impact::Status { id, turns, power, .. } => {
                let doses = self.range(power, case);
                self.dose(id, doses.high.max(0).saturating_mul(times));
                if doses.low < 0 {
                    self.found.lost.push(id);
                }
                if !rules[id].then.is_empty()
                    && !rules[id].lasting
                    && self.range(turns, case).low <= self.planned.duration.range().high / 10
                {
                    self.found.brief.push(id);
                }
            }
            Impact::Cure(cured) => self
                .found
                .lost
                .extend(cured.iter().filter(|&&id| self.planned.view.me.status(id).is_some())),
            Impact::Attack { percent, .. } => {
                if let Direction::AtPlayer = case.direction {
                    self.foe_attacks.push((self.range(percent, case).high, times.max(1)));
                }
            }
            Impact::Prevention(amount) => {
                self.found.added_damage =
                    self.found.added_damage.saturating_sub(self.range(amount, case).low.min(0))
            }
            Impact::Restoration => {
                self.found.healing = self.found.healing.saturating_add(vars.max_hp)
            }
            Impact::AnyStatus { tag, .. } => {
                for id in rules.statuses.ids().filter(|&id| rules[id].tags.contains(&tag)) {
                    self.dose(id, times);
                }
            }
            Impact::Movement(Movement::Push(_) | Movement::Pull) => {
                self.found.displacement = true;
                self.found.shoves = self.found.shoves.saturating_add(times);
            }
            Impact::Movement(
                Movement::Leap
                | Movement::Swap
                | Movement::Blink
                | Movement::Teleport
                | Movement::ToMark
                | Movement::Fall,
            ) => self.found.displacement = true,
            Impact::Terrain { to, .. } => self.found.grounds.push(to),
            Impact::Weakening => self.found.wear += times,
            // These take the player off the floor, but only once the action's time has passed.
            Impact::Movement(Movement::Exile | Movement::Return | Movement::Recall) => {}
            // What is summoned is a new foe, and the forecast covers only those in view.
            Impact::Summon { .. } => {}
            Impact::Meter { id, amount } => {
                let (amount, shift) = (self.range(amount, case), self.found.meter_shifts.entry(id));
                shift.low = shift.low.saturating_add(amount.low.min(0).saturating_mul(times));
                shift.high = shift.high.saturating_add(amount.high.max(0).saturating_mul(times));
            }
            Impact::Mana(_)
            | Impact::Piety(_)
            | Impact::Tiers { .. }
            | Impact::Gold(_)
            | Impact::Energy(_)
            | Impact::Interruption
            | Impact::WindUp(_)
            | Impact::Ease { .. }
            | Impact::Properties(_)
            | Impact::Theft
            | Impact::Noise(_)
            | Impact::Companion
            | Impact::Monster(_)
            | Impact::Benefit(_)
            | Impact::ChosenItem(_) => {}
        }
        0
    }

    /// What lands on a foe can harm the player only through a cloud. Mostly it upsets the order of the fight.
    fn impact_on_foe(&mut self, impact: Impact<'_>, case: Case) -> i32 {
        let rules = self.rules();
        let by_player = matches!(case.direction, Direction::AtFoe { .. });
        let is_early = matches!(case.direction, Direction::AtFoe { early: true, .. });
        match impact {
            Impact::Cloud(cloud) if by_player => {
                self.found.is_disrupted = true;
                self.note_harms(&rules[cloud.id].effects);
                if self.displaced && !cloud.friendly {
                    return self.impact_on_player(impact, case);
                }
            }
            Impact::Cloud(_) => return self.impact_on_player(impact, case),
            Impact::Damage { harm, .. } if by_player => self.found.harms.extend(harm),
            Impact::Status { id, .. } if rules[id].tone == Tone::Good => {
                self.note_harms_of_status(id);
                self.found.is_disrupted |= by_player;
                // A foe that is made faster before it gains its energy may act more often.
                self.found.is_unbounded |= is_early && rules[id].props.get(prop::SPEED).is_some();
                let sharpens = OFFENCE.iter().any(|&prop| rules[id].props.get(prop).is_some());
                if sharpens && !self.found.boosts.contains(&id) {
                    self.found.boosts.push(id);
                }
            }
            Impact::Status { id, .. } => {
                self.note_harms_of_status(id);
                self.found.is_disrupted = true;
                self.found.slows |= is_early && rules[id].props.get(prop::SPEED).is_some();
            }
            Impact::Movement(movement) => self.move_foe(movement, case),
            Impact::Attack { percent, .. } if by_player => {
                self.found.rounds = self.found.rounds.saturating_add(case.times);
                if case.is_action {
                    self.found.weight = self.found.weight.max(Some(self.range(percent, case).high));
                }
            }
            Impact::Energy(amount) => self.found.delays |= self.range(amount, case).low < 0,
            // One that follows on from a foe's own blow holds up nobody else.
            Impact::WindUp(_) => {
                self.found.delays |= !matches!(case.direction, Direction::AttackerOnItself)
            }
            Impact::Healing(_)
            | Impact::Noise(_)
            | Impact::Attack { .. }
            | Impact::Interruption
            | Impact::Prevention(_)
            | Impact::Restoration
            | Impact::Gold(_) => {}
            Impact::Summon { .. } => self.found.is_disrupted |= by_player,
            Impact::Damage { .. }
            | Impact::Mana(_)
            | Impact::Piety(_)
            | Impact::Meter { .. }
            | Impact::Tiers { .. }
            | Impact::AnyStatus { .. }
            | Impact::Cure(_)
            | Impact::Ease { .. }
            | Impact::Properties(_)
            | Impact::Weakening
            | Impact::Theft
            | Impact::Terrain { .. }
            | Impact::Companion
            | Impact::Monster(_)
            | Impact::Benefit(_)
            | Impact::ChosenItem(_) => self.found.is_disrupted = true,
        }
        0
    }

    fn move_foe(&mut self, movement: Movement, case: Case) {
        let by_player = matches!(case.direction, Direction::AtFoe { .. });
        // An attacker is within reach already, so no move brings it any nearer.
        let is_in_reach = matches!(case.direction, Direction::AttackerOnItself);
        let could_bring_nearer = match movement {
            Movement::Blink | Movement::ToMark | Movement::Teleport => !is_in_reach,
            Movement::Pull | Movement::Leap | Movement::Swap => by_player,
            Movement::Push(cells) => {
                if by_player {
                    let pushed = case.times.saturating_mul(cells.into());
                    self.found.repulsion = self.found.repulsion.saturating_add(pushed);
                }
                false
            }
            Movement::Fall | Movement::Exile | Movement::Return | Movement::Recall => false,
        };
        self.found.displacement |= could_bring_nearer;
        self.found.is_disrupted |= !could_bring_nearer;
    }

    fn foe_uses(&mut self, usage: &Usage, gap: i32, case: Case) -> i32 {
        // One that falls short of the player can still light the ground, or confuse a foe.
        self.note_harms(&usage.effects);
        self.found.is_disrupted |=
            usage.has_impact(|impact| matches!(impact, Impact::Status { .. }));
        if gap > reach_of(usage) {
            0
        } else if usage.aim.is_friendly() {
            self.walk(&usage.effects, case)
        } else {
            self.walk(&usage.effects, case.toward(Direction::AtPlayer))
        }
    }

    fn player_uses(&mut self, usage: &Usage, target: Option<Pos>, case: Case) -> i32 {
        let view = self.planned.view;
        let is_caught = match target {
            _ if usage.aim.includes_user() => true,
            Some(target) => view.trace_usage(usage, target).area.contains(&view.pos()),
            None => usage.aim.needs_target() && usage.radius > 0,
        };
        let outward = Direction::AtFoe { target, early: true };
        let direction = if is_caught { Direction::PlayerOnSelf } else { outward };
        self.walk(&usage.effects, case.toward(direction))
    }
}

impl<'a> EffectWalker<'a> for DamageEstimate<'a> {
    type Case = Case;
    type Total = i32;

    fn rules(&self) -> &'a Rules {
        self.planned.view.rules
    }

    fn nesting(&mut self) -> &mut Nesting {
        &mut self.nesting
    }

    fn impact(&mut self, impact: Impact<'_>, case: Case) -> i32 {
        if case.is_on_player() {
            self.impact_on_player(impact, case)
        } else {
            self.impact_on_foe(impact, case)
        }
    }

    fn branches(&self, conditional: &Conditional, case: Case) -> [Option<Case>; 2] {
        let possible =
            if case.is_on_player() { conditional.possible(&self.defender) } else { [true; 2] };
        possible.map(|is_possible| if is_possible { Some(case) } else { None })
    }

    fn on_user(&mut self, case: Case) -> Case {
        match case.direction {
            Direction::AtPlayer => {
                self.found.is_disrupted = true;
                case.toward(Direction::AttackerOnItself)
            }
            Direction::FoeOnItself { .. } | Direction::AttackerOnItself => case,
            Direction::PlayerOnSelf | Direction::AtFoe { .. } => {
                case.toward(Direction::PlayerOnSelf)
            }
        }
    }

    fn named(&self, id: Id<NamedEffect>, case: Case) -> &'a [Effect] {
        if case.is_on_player() { self.planned.view.resolve(id) } else { &self.rules()[id].effects }
    }

    fn miscast(&self, severity: &Formula, case: Case) -> Option<Case> {
        let power = self.range(severity, case).high;
        if power > 0 { Some(Case { vars: Vars { power, ..case.vars }, ..case }) } else { None }
    }

    fn use_ability(&mut self, usage: &Usage, case: Case) -> i32 {
        match case.direction {
            Direction::AtPlayer => self.walk(&usage.effects, case),
            Direction::FoeOnItself { gap } => self.foe_uses(usage, gap, case),
            Direction::AttackerOnItself => self.foe_uses(usage, 1, case),
            Direction::PlayerOnSelf
                if matches!(usage.aim, Aim::Around | Aim::Foes | Aim::AnyFoe) =>
            {
                self.walk(
                    &usage.effects,
                    case.toward(Direction::AtFoe { target: None, early: true }),
                )
            }
            Direction::PlayerOnSelf => self.walk(&usage.effects, case),
            Direction::AtFoe { target, .. } => {
                self.found.is_disrupted = true;
                self.player_uses(usage, target, case)
            }
        }
    }
}
