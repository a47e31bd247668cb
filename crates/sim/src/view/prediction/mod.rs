//! What an action could do at once, to whom, as far as the player knows. It follows the action's
//! effects as `effects` would deliver them, but takes every branch that chance allows.

pub(crate) mod body_changes;
pub(crate) mod impacts;

use tickdelve_rules::effect::{EffectShape, EffectWalker, Impact, Movement, Nesting};
use tickdelve_rules::schema::{Ability, Aim, Effect, TriggerEvent, Usage};
use tickdelve_rules::{Formula, Id, Reading, ValueRange, Vars, prop};
use tickdelve_worldgen::Pos;

use crate::state::action::Action;
use crate::state::activity::ItemLocation;
use crate::state::actor::Actor;
use crate::state::actor::strike::Strike;
use crate::state::geometry::shot::{BareTerrain, Shot};
use crate::state::geometry::sight::SIGHT_RADIUS;
use crate::view::View;
use crate::view::creature::Creature;
use crate::view::hazards::Hazard;

pub(crate) struct Prediction<'a> {
    view: View<'a>,
    /// Where the player would stand.
    pub(crate) at: Pos,
    /// The player afterwards, if the action changes what their properties are made from.
    pub(crate) body: Option<Actor>,
    /// How often one of the player's meters would come into another tier.
    pub(crate) tier_changes: i32,
    /// The most damage that those changes would set off.
    pub(crate) tier_damage: i32,
    /// The player is in the area of something harmful that they aim elsewhere.
    pub(crate) catches_player: bool,
    /// The clouds and the terrain that the action would put on the player's cell.
    pub(crate) raised: Vec<Hazard>,
    pub(crate) may_teleport: bool,
    /// The most health that the action takes from the player if it works, and however it goes.
    pub(crate) price: i32,
    pub(crate) worst: i32,
    /// A foe that may turn the spell back, and the most health that the action could then take.
    pub(crate) turned_back: Option<(Creature<'a>, i32)>,
    /// The others whom it could harm in any way, and those of them whom it could kill.
    pub(crate) harmed: Vec<Creature<'a>>,
    pub(crate) wounded: Vec<Creature<'a>>,
    /// Whether any effect so far was harmful to the one it landed on, and whether any was not.
    met_harm: bool,
    met_other: bool,
    /// Nothing but `met_harm` will be read, so the search can stop once it is set.
    asks_only_for_harm: bool,
    /// Copying the player is slow, so `body` is kept only where it can matter.
    keeps_body: bool,
    /// An attack that an effect makes is being followed.
    is_attacking: bool,
    nesting: Nesting,
}

/// Who an effect lands on.
#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    Player,
    Other(Creature<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    target: Target<'a>,
    power: i32,
}

impl<'a> Prediction<'a> {
    pub(crate) fn new(view: View<'a>, keeps_body: bool) -> Self {
        Self {
            view,
            at: view.pos(),
            body: None,
            tier_changes: 0,
            tier_damage: 0,
            catches_player: false,
            raised: Vec::new(),
            may_teleport: false,
            price: 0,
            worst: 0,
            turned_back: None,
            harmed: Vec::new(),
            wounded: Vec::new(),
            met_harm: false,
            met_other: false,
            asks_only_for_harm: false,
            keeps_body,
            is_attacking: false,
            nesting: Nesting::default(),
        }
    }

    pub(crate) fn for_risks(view: View<'a>, action: &Action) -> Self {
        let needs_protection =
            view.terrain_at(view.pos()).is_some_and(|id| !view.rules[id].needs.is_empty());
        let keeps_body = needs_protection
            || view.cloud_at(view.pos()).is_some()
            || view.me.has_trigger(TriggerEvent::Turn);
        let mut prediction = Self::new(view, keeps_body);
        prediction.perform(action);
        prediction
    }

    pub(crate) fn for_forecast(view: View<'a>, action: &Action) -> Self {
        let mut prediction = Self::new(view, true);
        // Blows change the player only by chance, which the forecast allows for by itself.
        if !matches!(action, Action::Melee(_) | Action::Shoot { thrown: None, .. }) {
            prediction.perform(action);
        }
        prediction
    }

    /// Whether effects that come from elsewhere could harm the player, or a creature in view.
    pub(crate) fn could_harm(view: View<'_>, effects: &[Effect], victim: &Actor) -> bool {
        let view = if victim.id == view.me.id { view.with_body(victim) } else { view };
        let other = view.creatures().find(|other| other.id() == victim.id);
        let mut prediction =
            Prediction { asks_only_for_harm: true, ..Prediction::new(view, false) };
        let power = view.depth().0.max(view.level()).into();
        prediction.apply(effects, power, other.map_or(Target::Player, Target::Other));
        prediction.met_harm
    }

    pub(crate) fn view_after(&self) -> View<'_> {
        self.body.as_ref().map_or(self.view, |body| self.view.with_body(body))
    }

    /// The player uses it on themselves, and nothing but harm can come of it.
    pub(crate) fn only_harms_player(&self) -> bool {
        self.met_harm && !self.met_other && self.harmed.is_empty()
    }

    pub(crate) fn perform(&mut self, action: &Action) {
        let (view, rules) = (self.view, self.view.rules);
        match *action {
            Action::Melee(target) => self.melee(target),
            Action::Shoot { thrown, target } => self.shoot(thrown, target),
            Action::Use { letter, target, .. } => self.use_item(letter, target),
            Action::Ability { id, target, .. } => self.use_ability(id, target),
            Action::Cast { id, target } => {
                let (spell, stats) = (&rules[id], view.casting_stats(id));
                let tax =
                    self.charge_meters(|meter| view.spell_meter_cost(&view.rules[meter], spell));
                let cast = self.deliver(&spell.usage, stats.power, target);
                let tax = tax.saturating_add(view.spell_costs(id).health);
                self.pay(cast.saturating_add(tax));
                self.turned_back = self.if_turned_back(&spell.usage, stats.power);
                if stats.severity > 0 {
                    let mut failure = Self::new(view, false);
                    let miscasts = spell.schools.iter().map(|&school| &rules[school].miscast);
                    let each = miscasts
                        .map(|effects| failure.apply(effects, stats.severity, Target::Player));
                    self.worst = self.worst.max(each.max().unwrap_or(0).saturating_add(tax));
                }
            }
            Action::Equip { letter, slot } => self.change_body(|body| {
                let inventory = body.inventory();
                if let Some(&old) = inventory.filling(&rules[view.species()], slot).first() {
                    inventory.set_slot(old, None);
                }
                // What is not known of an item must not show through.
                let is_known = view.held(letter).is_some_and(|held| held.item.kind.is_some());
                if let Some(new) = inventory.get_mut(letter).filter(|_| is_known) {
                    new.item.affixes.retain(|affix| affix.known);
                    new.slot = Some(slot);
                }
            }),
            Action::Unequip { letter, .. } => {
                self.change_body(|body| body.inventory().set_slot(letter, None))
            }
            Action::Drop { letter, count } | Action::Give { letter, count, .. } => {
                self.lose_item(letter, count);
            }
            Action::Absorb(ItemLocation::Pack(letter)) => self.change_body(|body| {
                if let Some(carried) = body.inventory().get_mut(letter) {
                    carried.item.remove_all_magic(rules);
                }
            }),
            Action::Unmeld(index) => self.change_body(|body| drop(body.melded().remove(index))),
            Action::Worship(_) => self.change_body(|body| body.set_faith(None)),
            Action::Apply(id) => {
                for letter in view.progress(id).letters {
                    self.lose_item(letter, 1);
                }
                let damage = self.apply(&rules[id].effects, view.level().into(), Target::Player);
                self.met_other = true;
                self.pay(damage);
            }
            Action::Step(to) => self.at = to,
            Action::Open(_)
            | Action::Close(_)
            | Action::Wait
            | Action::WaitFor(_)
            | Action::Rest
            | Action::ChooseItem(_)
            | Action::Stairs(_)
            | Action::PickUp(_)
            | Action::Memorise(_)
            | Action::Forget(_)
            | Action::Absorb(ItemLocation::Floor(..))
            | Action::Meld(_)
            | Action::Buy(_)
            | Action::Raise(_)
            | Action::PartOfGearChange(_) => {}
            _ => debug_assert!(action.is_free()),
        }
    }

    /// A foe that is sure to turn a spell back is already in `price`.
    fn if_turned_back(&self, usage: &Usage, power: i32) -> Option<(Creature<'a>, i32)> {
        let may_turn = |other: &&Creature<'a>| {
            other.is_foe() && (1..100).contains(&other.props().get(prop::REFLECT))
        };
        let mut turners = self.harmed.iter().filter(may_turn);
        let first = *turners.next()?;
        let each = Self::new(self.view, false).apply_each(usage, power, Target::Player);
        Some((first, each.saturating_mul(1 + turners.count() as i32).saturating_add(self.price)))
    }

    fn pay(&mut self, damage: i32) {
        self.price = self.price.saturating_add(damage);
        self.worst = self.worst.saturating_add(damage);
    }

    pub(crate) fn melee(&mut self, at: Pos) {
        let (view, rules) = (self.view, self.view.rules);
        let Some(strike) = view.me.strike(rules, 0) else { return };
        let aimed_at = view.creature_at(at);
        // Blows that the target does not live to take go to the foes alongside.
        let spreads = aimed_at.is_some()
            && (strike.count > 1
                || strike.cleave > 0
                || view.me.statuses.iter().any(|active| rules[active.id].extra_attack.is_some()));
        let may_stray = view.me.has(prop::CONFUSED);
        for other in view.creatures() {
            let is_beside = other.distance() == 1;
            if other.pos() == at || is_beside && (may_stray || spreads && other.is_foe()) {
                self.strike(&strike, other);
            }
        }
    }

    pub(crate) fn shoot(&mut self, thrown: Option<char>, target: Pos) {
        let view = self.view;
        let Some(strike) = view.missile_strike(thrown) else { return };
        if let Some(letter) = thrown {
            self.lose_item(letter, 1);
        }
        let shot = Shot::missile(view.pos(), target, strike.range);
        let mut cells = shot.path(&view);
        // A later shot flies on where an earlier one has killed.
        if strike.count > 1 && cells.last() != Some(&target) {
            cells.extend(shot.strays(&BareTerrain(&view)));
        }
        for other in view.creatures().filter(|other| cells.contains(&other.pos())) {
            self.strike(&strike, other);
        }
    }

    pub(crate) fn strike(&mut self, strike: &Strike<'_>, victim: Creature<'a>) {
        let (view, rules) = (self.view, self.view.rules);
        if view.floor.forbids_harm(view.me, victim.actor) {
            return;
        }
        self.note_harm(Target::Other(victim), true);
        self.met_other = true;
        let brands = rules.banes_and_brands().iter().filter(|&&edge| view.props().has(edge));
        for harm in brands.filter_map(|&edge| rules[edge].brand).chain(strike.harm) {
            self.touch_terrain(&[victim.pos()], harm);
        }
        let mut backfire = self.apply(strike.effects, strike.power, Target::Other(victim));
        if view.me.has_trigger(TriggerEvent::Hit) {
            let damage = self.trigger(TriggerEvent::Hit, Target::Other(victim));
            backfire = backfire.saturating_add(damage);
        }
        self.worst = self.worst.saturating_add(backfire);
    }

    pub(crate) fn use_item(&mut self, letter: char, target: Pos) {
        let view = self.view;
        let Some(item) = view.held(letter).map(|held| held.item) else { return };
        if let Some(usage) = item.usage() {
            let damage = self.deliver(usage, view.power_of(&item), target);
            self.pay(damage);
        } else if item.kind.is_none() && item.is_aimed() {
            // It may be a beam, which passes through everyone in its line.
            let line = Shot::beam(view.pos(), target, SIGHT_RADIUS).path(&view);
            let bolt = Shot::missile(view.pos(), target, SIGHT_RADIUS).path(&view);
            for other in view.creatures() {
                if (line.contains(&other.pos()) || bolt.contains(&other.pos()))
                    && !view.floor.forbids_harm(view.me, other.actor)
                {
                    self.note_harm(Target::Other(other), true);
                }
            }
        }
    }

    pub(crate) fn use_ability(&mut self, id: Id<Ability>, target: Pos) {
        let (view, ability) = (self.view, &self.view.rules[id]);
        let damage = self.deliver(&ability.usage, view.ability_power(id), target);
        let costs = view.ability_costs(id);
        let tax = self.charge_meters(|meter| costs.taken_from(view.rules, meter));
        self.pay(damage.saturating_add(tax).saturating_add(costs.health));
        if costs.piety > 0
            && let Some(mut faith) = view.faith()
        {
            faith.piety = faith.piety.saturating_sub(costs.piety.try_into().unwrap_or(u8::MAX));
            self.change_body(|body| body.set_faith(Some(faith)));
        }
    }

    /// Returns the most damage to the player, as do the others that follow effects.
    pub(crate) fn deliver(&mut self, usage: &Usage, power: i32, target: Pos) -> i32 {
        let (view, from) = (self.view, self.at);
        let shot = Shot::by(view.rules, view.me, usage, target).starting_at(from);
        let path = shot.path(&view);
        let area = shot.area(&path, &view);
        let is_reached = |other: &Creature<'_>| match usage.aim {
            Aim::User => false,
            Aim::Foes | Aim::AnyFoe => other.is_foe() && other.distance() <= usage.range.into(),
            Aim::Friends | Aim::Party => !other.is_foe() && other.distance() <= usage.range.into(),
            Aim::Bolt | Aim::Beam | Aim::Smite | Aim::Around | Aim::Weapon => {
                area.contains(&other.pos()) && !view.floor.forbids_harm(view.me, other.actor)
            }
        };
        let mut damage = 0i32;
        let mut is_anyone_reached = false;
        for other in view.creatures().filter(is_reached) {
            is_anyone_reached = true;
            self.apply_each(usage, power, Target::Other(other));
            if other.is_foe() && other.props().get(prop::REFLECT) >= 100 {
                damage = damage.saturating_add(self.catch_player(usage, power));
            }
        }
        if usage.aim.includes_user() {
            damage = damage.saturating_add(self.apply_each(usage, power, Target::Player));
        } else {
            self.met_other = true;
            if area.contains(&from) {
                damage = damage.saturating_add(self.catch_player(usage, power));
            }
        }
        for effect in &usage.effects {
            if let Some(harm) = effect.harm() {
                self.touch_crossed_terrain(&path, &area, harm);
            }
            if let EffectShape::OnUser(inner) = effect.shape() {
                damage = damage.saturating_add(self.apply(inner, power, Target::Player));
            }
            let is_leap = |impact| matches!(impact, Impact::Movement(Movement::Leap));
            if !is_anyone_reached && effect.impacts().any(is_leap) {
                self.leap(path.last().copied().unwrap_or(from));
            }
        }
        damage
    }

    fn catch_player(&mut self, usage: &Usage, power: i32) -> i32 {
        let met_harm = std::mem::take(&mut self.met_harm);
        let raised = self.raised.len();
        let damage = self.apply_each(usage, power, Target::Player);
        self.catches_player |= self.met_harm;
        self.met_harm |= met_harm;
        // Being caught says it all.
        self.raised.truncate(raised);
        damage
    }

    /// The effects of a usage that land on each creature that it reaches.
    fn apply_each(&mut self, usage: &Usage, power: i32, target: Target<'a>) -> i32 {
        let each =
            usage.effects.iter().filter(|effect| !matches!(effect.shape(), EffectShape::OnUser(_)));
        each.map(|effect| self.walk_one(effect, Case { target, power }))
            .fold(0, i32::saturating_add)
    }

    pub(crate) fn apply(&mut self, effects: &[Effect], power: i32, target: Target<'a>) -> i32 {
        self.walk(effects, Case { target, power })
    }

    pub(crate) fn trigger(&mut self, event: TriggerEvent, target: Target<'a>) -> i32 {
        let (rules, mut due) = (self.view.rules, Vec::new());
        let props = self.actor(target).apparent_props();
        self.actor(Target::Player).each_trigger(rules, |active_trigger| {
            let trigger = active_trigger.trigger;
            if trigger.on == event
                && active_trigger.secret.is_none()
                && props.satisfies(&trigger.has, &trigger.lacks)
            {
                due.push(active_trigger);
            }
        });
        due.into_iter().fold(0, |sum: i32, active_trigger| {
            sum.saturating_add(self.nested(|prediction| {
                prediction.apply(&active_trigger.trigger.effects, active_trigger.power, target)
            }))
        })
    }

    pub(crate) fn actor(&self, target: Target<'a>) -> &Actor {
        match target {
            Target::Player => self.body.as_ref().unwrap_or(self.view.me),
            Target::Other(other) => other.actor,
        }
    }

    fn pos_of(&self, target: Target<'a>) -> Pos {
        match target {
            Target::Player => self.at,
            Target::Other(other) => other.pos(),
        }
    }

    fn range(&self, formula: &Formula, case: Case<'a>) -> ValueRange {
        let read = |reading: &Reading| {
            ValueRange::exactly(match case.target {
                Target::Other(other) if !reading.is_of_user => other.read(&reading.quantity),
                _ => self.view.read(&reading.quantity),
            })
        };
        formula.with_readings(read).range(&self.vars(case))
    }

    pub(crate) fn vars(&self, Case { target, power }: Case<'a>) -> Vars {
        let (view, actor) = (self.view, self.actor(target));
        let lead = match target {
            Target::Player => 0,
            Target::Other(_) => actor.speed_lead_over(view.rules, view.me),
        };
        // The blow that sets off a trigger is taken to be as hard as the player is strong.
        let damage = view.max_hp() / 2;
        Vars { hp: actor.hp, max_hp: actor.max_hp(), lead, damage, ..view.own_vars(power) }
    }
}
