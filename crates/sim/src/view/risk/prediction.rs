//! What an action could do at once, to whom, as far as the player knows. It follows the action's
//! effects as `effects` would deliver them, but takes every branch that chance allows.

use tickdelve_rules::effect::{
    EffectShape, EffectWalker, Impact, MonsterChange, Movement, Nesting,
};
use tickdelve_rules::schema::NamedEffect;
use tickdelve_rules::schema::{
    Ability, Aim, Cloud, Conditional, Effect, Harm, Meter, Status, Tone, TriggerEvent, Usage,
};
use tickdelve_rules::{Aut, Id, Vars, prop};
use tickdelve_rules::{Formula, Rules};
use tickdelve_worldgen::{BitGrid, Pos};

use super::hazard::Hazard;
use crate::action::Act;
use crate::actor::Actor;
use crate::body::Spot;
use crate::character::points_tiers_away;
use crate::combat::least_absorbed;
use crate::space::{BareTerrain, Obstacles, Shot, has_line, reacting_cells};
use crate::{ActiveStatus, Creature, SIGHT_RADIUS, Source, Strike, View};

pub(in crate::view) struct Prediction<'a> {
    view: View<'a>,
    /// Where the player would stand.
    pub(in crate::view) at: Pos,
    /// The player afterwards, if the action changes what their properties are made from.
    pub(in crate::view) body: Option<Actor>,
    /// How often one of the player's meters would come into another tier.
    pub(in crate::view) tier_changes: i32,
    /// The most damage that those changes would set off.
    pub(in crate::view) tier_damage: i32,
    /// The player is in the area of something harmful that they aim elsewhere.
    pub(super) catches_player: bool,
    /// The clouds and the terrain that the action would put on the player's cell.
    pub(super) raised: Vec<Hazard>,
    pub(super) may_teleport: bool,
    /// The most health that the action takes from the player if it works, and however it goes.
    pub(super) price: i32,
    pub(super) worst: i32,
    /// The others whom it could harm in any way, and those of them whom it could kill.
    pub(super) harmed: Vec<Creature<'a>>,
    pub(super) wounded: Vec<Creature<'a>>,
    /// Whether any effect so far was harmful to the one it landed on, and whether any was not.
    met_harm: bool,
    met_other: bool,
    /// Copying the player is slow, so `body` is kept only where it can matter.
    keeps_body: bool,
    nesting: Nesting,
}

/// Who an effect lands on.
#[derive(Clone, Copy)]
pub(in crate::view) enum Target<'a> {
    Player,
    Other(Creature<'a>),
}

#[derive(Clone, Copy)]
pub(in crate::view) struct Case<'a> {
    target: Target<'a>,
    power: i32,
}

impl<'a> Prediction<'a> {
    fn new(view: View<'a>, keeps_body: bool) -> Self {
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
            harmed: Vec::new(),
            wounded: Vec::new(),
            met_harm: false,
            met_other: false,
            keeps_body,
            nesting: Nesting::default(),
        }
    }

    pub(super) fn for_risks(view: View<'a>, act: &Act) -> Self {
        let needs_protection =
            view.terrain_at(view.pos()).is_some_and(|id| !view.rules[id].needs.is_empty());
        let keeps_body = needs_protection
            || view.cloud_at(view.pos()).is_some()
            || view.me.answers(TriggerEvent::Turn);
        let mut prediction = Self::new(view, keeps_body);
        prediction.perform(act);
        prediction
    }

    pub(in crate::view) fn for_forecast(view: View<'a>, act: &Act) -> Self {
        let mut prediction = Self::new(view, true);
        // Blows change the player only by chance, which the forecast allows for by itself.
        if !matches!(act, Act::Melee(_) | Act::Shoot { thrown: None, .. }) {
            prediction.perform(act);
        }
        prediction
    }

    /// Whether effects that come from elsewhere could harm the player, or a creature in view.
    pub(super) fn could_harm(view: View<'_>, effects: &[Effect], victim: &Actor) -> bool {
        let view = if victim.id == view.me.id { view.with_body(victim) } else { view };
        let other = view.creatures().find(|other| other.id() == victim.id);
        let mut prediction = Prediction::new(view, false);
        let power = view.depth().0.max(view.level()).into();
        prediction.apply(effects, power, other.map_or(Target::Player, Target::Other));
        prediction.met_harm
    }

    pub(in crate::view) fn view_after(&self) -> View<'_> {
        self.body.as_ref().map_or(self.view, |body| self.view.with_body(body))
    }

    /// The player uses it on themselves, and nothing but harm can come of it.
    pub(super) fn only_harms_player(&self) -> bool {
        self.met_harm && !self.met_other && self.harmed.is_empty()
    }

    fn perform(&mut self, act: &Act) {
        let (view, rules) = (self.view, self.view.rules);
        match *act {
            Act::Melee(target) => self.melee(target),
            Act::Shoot { thrown, target } => self.shoot(thrown, target),
            Act::Use { letter, target, .. } => self.use_item(letter, target),
            Act::Ability { id, target, .. } => self.use_ability(id, target),
            Act::Cast { id, target } => {
                let (spell, mastery) = (&rules[id], view.mastery(id));
                let tax = self.tax_meters(|meter| view.spell_toll(meter, spell));
                let cast = self.deliver(&spell.usage, mastery.power, target);
                self.pay(cast.saturating_add(tax));
                if mastery.severity > 0 {
                    let mut failure = Self::new(view, false);
                    let miscasts = spell.schools.iter().map(|&school| &rules[school].miscast);
                    let each = miscasts
                        .map(|effects| failure.apply(effects, mastery.severity, Target::Player));
                    self.worst = self.worst.max(each.max().unwrap_or(0).saturating_add(tax));
                }
            }
            Act::Equip { letter, slot } => self.change_body(|body| {
                let Some(character) = body.character_mut() else { return };
                let filling = character.pack.filling(&rules[character.species], slot);
                if let Some(&old) = filling.first() {
                    character.pack.set_slot(old, None);
                }
                // What is not known of an item must not show through.
                let is_known = view.held(letter).is_some_and(|held| held.item.kind.is_some());
                if let Some(new) = character.pack.get_mut(letter).filter(|_| is_known) {
                    new.item.affixes.retain(|affix| affix.known);
                    new.slot = Some(slot);
                }
            }),
            Act::Unequip { letter, .. } => self.change_body(|body| {
                if let Some(character) = body.character_mut() {
                    character.pack.set_slot(letter, None);
                }
            }),
            Act::Drop { letter, count } | Act::Give { letter, count, .. } => {
                self.lose_item(letter, count);
            }
            Act::Absorb(Spot::Pack(letter)) => self.change_body(|body| {
                let carried = body.character_mut().and_then(|own| own.pack.get_mut(letter));
                if let Some(carried) = carried {
                    carried.item.remove_all_magic(rules);
                }
            }),
            Act::Unmeld(index) => self.change_body(|body| {
                if let Some(character) = body.character_mut() {
                    character.melded.remove(index);
                }
            }),
            Act::Worship(_) => self.change_body(|body| {
                if let Some(character) = body.character_mut() {
                    character.faith = None;
                }
            }),
            Act::Apply(id) => {
                view.progress(id).letters.into_iter().for_each(|letter| self.lose_item(letter, 1));
                let damage = self.apply(&rules[id].effects, view.level().into(), Target::Player);
                self.met_other = true;
                self.pay(damage);
            }
            Act::Step(to) => self.at = to,
            Act::Open(_)
            | Act::Close(_)
            | Act::Wait
            | Act::Stairs(_)
            | Act::PickUp(_)
            | Act::Memorise(_)
            | Act::Forget(_)
            | Act::Absorb(Spot::Floor(..))
            | Act::Meld(_)
            | Act::Buy(_)
            | Act::Raise(_)
            | Act::Fiddle(_) => {}
            _ => debug_assert!(act.is_free()),
        }
    }

    fn pay(&mut self, damage: i32) {
        self.price = self.price.saturating_add(damage);
        self.worst = self.worst.saturating_add(damage);
    }

    fn melee(&mut self, at: Pos) {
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

    fn shoot(&mut self, thrown: Option<char>, target: Pos) {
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

    fn strike(&mut self, strike: &Strike<'_>, victim: Creature<'a>) {
        let (view, rules) = (self.view, self.view.rules);
        if view.floor.shields(view.me, victim.actor) {
            return;
        }
        self.note_harm(Target::Other(victim), true);
        self.met_other = true;
        let brands = rules.banes_and_brands().iter().filter(|&&edge| view.props().has(edge));
        for harm in brands.filter_map(|&edge| rules[edge].brand).chain(strike.harm) {
            self.touch_terrain(&[victim.pos()], harm);
        }
        let mut backfire = self.apply(strike.effects, strike.power, Target::Other(victim));
        if view.me.answers(TriggerEvent::Hit) {
            let damage = self.trigger(TriggerEvent::Hit, Target::Other(victim));
            backfire = backfire.saturating_add(damage);
        }
        self.worst = self.worst.saturating_add(backfire);
    }

    fn use_item(&mut self, letter: char, target: Pos) {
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
                    && !view.floor.shields(view.me, other.actor)
                {
                    self.note_harm(Target::Other(other), true);
                }
            }
        }
    }

    fn use_ability(&mut self, id: Id<Ability>, target: Pos) {
        let (view, ability) = (self.view, &self.view.rules[id]);
        let damage = self.deliver(&ability.usage, view.ability_power(id), target);
        let effort = i32::from(ability.cost.effort);
        let tax = self.tax_meters(|meter| if meter.exerted { effort } else { 0 });
        self.pay(damage.saturating_add(tax).saturating_add(view.health_cost(ability.cost)));
        if ability.cost.piety > 0 {
            self.change_body(|body| {
                if let Some(faith) = body.character_mut().and_then(|own| own.faith.as_mut()) {
                    faith.piety = faith.piety.saturating_sub(ability.cost.piety);
                }
            });
        }
    }

    /// Returns the most damage to the player, as do the others that follow effects.
    fn deliver(&mut self, usage: &Usage, power: i32, target: Pos) -> i32 {
        let (view, from) = (self.view, self.at);
        let shot = Shot::of(usage, from, target);
        let path = shot.path(&view);
        let area = shot.area(&path, &view);
        let is_reached = |other: &Creature<'_>| match usage.aim {
            Aim::User => false,
            Aim::Foes | Aim::AnyFoe => other.is_foe() && other.distance() <= usage.range.into(),
            Aim::Friends | Aim::Party => !other.is_foe() && other.distance() <= usage.range.into(),
            Aim::Bolt | Aim::Beam | Aim::Smite | Aim::Around => {
                area.contains(&other.pos()) && !view.floor.shields(view.me, other.actor)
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
                self.scour(&path, &area, harm);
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

    fn apply(&mut self, effects: &[Effect], power: i32, target: Target<'a>) -> i32 {
        self.walk(effects, Case { target, power })
    }

    fn trigger(&mut self, occasion: TriggerEvent, target: Target<'a>) -> i32 {
        let (rules, mut due) = (self.view.rules, Vec::new());
        let props = self.actor(target).apparent_props();
        self.actor(Target::Player).each_trigger(rules, |hook| {
            let trigger = hook.trigger;
            if trigger.on == occasion
                && hook.secret.is_none()
                && props.satisfies(&trigger.has, &trigger.lacks)
            {
                due.push(hook);
            }
        });
        due.into_iter().fold(0, |sum: i32, hook| {
            sum.saturating_add(
                self.nested(|own| own.apply(&hook.trigger.effects, hook.power, target)),
            )
        })
    }

    fn actor(&self, target: Target<'a>) -> &Actor {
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

    fn vars(&self, Case { target, power }: Case<'a>) -> Vars {
        let (view, actor) = (self.view, self.actor(target));
        let lead = match target {
            Target::Player => 0,
            Target::Other(_) => actor.lead_over(view.rules, view.me),
        };
        // The blow that sets off a trigger is taken to be as hard as the player is strong.
        let damage = view.max_hp() / 2;
        Vars { hp: actor.hp, max_hp: actor.max_hp(), lead, damage, ..view.own_vars(power) }
    }

    /// Returns whether it is harmful to the target. `None` if it does neither harm nor good.
    fn predict_movement(&mut self, movement: Movement, target: Target<'a>) -> Option<bool> {
        let (view, pos) = (self.view, self.pos_of(target));
        let is_player = matches!(target, Target::Player);
        Some(match movement {
            Movement::Leap | Movement::Swap if is_player => return None,
            Movement::Leap => {
                self.leap(pos);
                false
            }
            Movement::Swap => {
                if view.terrain_at(pos).is_some_and(|id| view.me.can_enter(id)) {
                    self.at = pos;
                }
                false
            }
            Movement::Teleport | Movement::Blink | Movement::Recall | Movement::Return => {
                self.may_teleport |= is_player;
                !is_player && movement == Movement::Teleport
            }
            Movement::Push(_) | Movement::Pull => !is_player,
            Movement::Exile | Movement::Fall => true,
        })
    }

    fn note_harm(&mut self, target: Target<'a>, could_kill: bool) {
        self.met_harm = true;
        let Target::Other(other) = target else { return };
        if self.harmed.iter().all(|known| known.id() != other.id()) {
            self.harmed.push(other);
        }
        if could_kill && self.wounded.iter().all(|known| known.id() != other.id()) {
            self.wounded.push(other);
        }
    }

    fn leap(&mut self, toward: Pos) {
        let view = self.view;
        let is_free = |&pos: &Pos| {
            !view.is_occupied(pos)
                && view
                    .terrain_at(pos)
                    .is_some_and(|id| view.me.can_enter(id) && !view.rules[id].is_trap())
        };
        let path = Shot::missile(self.at, toward, SIGHT_RADIUS).path(&view);
        if let Some(landing) = path.into_iter().rev().find(is_free) {
            self.at = landing;
        }
    }

    fn raise_cloud(&mut self, id: Id<Cloud>, target: Target<'a>) {
        // A cloud's own effects may lay clouds.
        let is_harmful = self.nested(|own| {
            let cloud = &own.view.rules[id];
            let mut inner = Self { nesting: own.nesting, ..Self::new(own.view, false) };
            if !own.actor(target).apparent_props().has_any(&cloud.harmless_to) {
                inner.apply(&cloud.effects, own.view.level().into(), target);
            }
            inner.met_harm.into()
        });
        if is_harmful > 0 {
            self.expose(target, Hazard::Cloud(id));
        } else {
            self.met_other = true;
        }
    }

    fn expose(&mut self, target: Target<'a>, hazard: Hazard) {
        if let Target::Player = target {
            self.raised.push(hazard);
        }
        self.note_harm(target, true);
    }

    /// Harm touches the cells that it crosses, and whatever solid stands beside them.
    fn scour(&mut self, path: &[Pos], area: &[Pos], harm: Id<Harm>) {
        let crossed = path.iter().chain(area);
        let beside = crossed.clone().flat_map(|pos| pos.neighbours());
        let solid = beside.filter(|&pos| self.view.is_solid(pos));
        self.touch_terrain(&crossed.copied().chain(solid).collect::<Vec<_>>(), harm);
    }

    fn touch_terrain(&mut self, cells: &[Pos], harm: Id<Harm>) {
        let (view, rules) = (self.view, self.view.rules);
        let reaction_at = |pos: Pos| rules[view.terrain_at(pos)?].reaction_to(harm);
        if view.floor.safe || cells.iter().all(|&pos| reaction_at(pos).is_none()) {
            return;
        }
        let touched = reacting_cells(rules, view.map(), cells.iter().copied(), harm);
        // What reacts does not shield anyone from its own burst.
        let walls: BitGrid = &view.map().cells_where(|id| rules[id].solid) - &touched;
        let others = view.creatures().filter(|other| !view.floor.shields(view.me, other.actor));
        for target in others.map(Target::Other).chain([Target::Player]) {
            let at = if let Target::Other(other) = target { other.pos() } else { self.at };
            for pos in touched.iter() {
                let Some(reaction) = reaction_at(pos) else { continue };
                if let Some(id) = reaction.cloud
                    && pos.distance(at) <= reaction.burst.into()
                    && has_line(&walls, pos, at)
                {
                    self.raise_cloud(id, target);
                }
                if let Some(id) = reaction.becomes
                    && pos == at
                    && rules[id].endangers(self.actor(target).apparent_props())
                {
                    self.expose(target, Hazard::Terrain(id));
                }
            }
        }
    }

    fn change_body(&mut self, change: impl FnOnce(&mut Actor)) {
        if self.keeps_body {
            let body = self.body.get_or_insert_with(|| self.view.me.clone());
            change(body);
            body.refresh(self.view.rules);
        }
    }

    fn lose_item(&mut self, letter: char, count: u16) {
        if self.view.held(letter).is_some_and(|held| held.slot.is_some()) {
            self.change_body(|body| {
                if let Some(character) = body.character_mut() {
                    character.pack.take(letter, count);
                }
            });
        }
    }

    fn take_status(&mut self, id: Id<Status>, turns: i32) {
        let (rules, left) = (self.view.rules, Aut::turns(turns.max(1)));
        self.change_body(|body| {
            body.statuses.retain(|old| old.id == id || !rules[id].replaces(rules, &rules[old.id]));
            match body.statuses.iter_mut().find(|active| active.id == id) {
                Some(active) => active.left = active.left.max(left),
                None => {
                    body.statuses.push(ActiveStatus { id, left, power: 1, source: Source::Player });
                }
            }
        });
    }

    fn end_statuses(&mut self, ends: impl Fn(Id<Status>, &Status) -> bool) {
        let rules = self.view.rules;
        let is_ended = |active: &ActiveStatus| ends(active.id, &rules[active.id]);
        if self.actor(Target::Player).statuses.iter().any(is_ended) {
            self.change_body(|body| body.statuses.retain(|active| !is_ended(active)));
        }
    }

    fn tax_meters(&mut self, cost: impl Fn(&Meter) -> i32) -> i32 {
        let view = self.view;
        view.meters().fold(0, |sum: i32, (id, ..)| {
            sum.saturating_add(self.shift_meter(id, -cost(&view.rules[id]).max(0)))
        })
    }

    fn points(&self, id: Id<Meter>) -> Option<i32> {
        Some(self.actor(Target::Player).character()?.meters.get(id)?.points)
    }

    fn shift_tiers(&mut self, id: Id<Meter>, by: i8) -> i32 {
        let Some(points) = self.points(id) else { return 0 };
        let after = points_tiers_away(&self.view.rules[id], points, self.view.level(), by);
        self.shift_meter(id, after - points)
    }

    fn shift_meter(&mut self, id: Id<Meter>, amount: i32) -> i32 {
        let (meter, level) = (&self.view.rules[id], self.view.level());
        let Some(before) = self.points(id) else { return 0 };
        let points = before.saturating_add(amount).clamp(0, meter.capacity(level));
        if meter.tier_index(points, level) == meter.tier_index(before, level) {
            return 0;
        }
        // The tier's triggers look at the player as they are in the new tier.
        self.keeps_body = true;
        self.change_body(|body| {
            if let Some(character) = body.character_mut() {
                character.meters.entry(id).points = points;
            }
        });
        self.tier_changes += 1;
        let earlier = self.tier_damage;
        let damage = self.trigger(TriggerEvent::Tier, Target::Player);
        self.tier_damage = earlier.saturating_add(damage);
        damage
    }
}

impl<'a> EffectWalker<'a> for Prediction<'a> {
    type Case = Case<'a>;
    /// The most damage to the player.
    type Total = i32;

    fn rules(&self) -> &'a Rules {
        self.view.rules
    }

    fn nesting(&mut self) -> &mut Nesting {
        &mut self.nesting
    }

    fn impact(&mut self, impact: Impact<'_>, case: Case<'a>) -> i32 {
        let (rules, target, vars) = (self.view.rules, case.target, self.vars(case));
        let is_player = matches!(target, Target::Player);
        let props = self.actor(target).apparent_props();
        let mut damage = 0;
        let is_harmful = match impact {
            Impact::Damage { amount, harm } => {
                let most = least_absorbed(rules, harm, props, amount.range(&vars).high);
                if let Some(harm) = harm {
                    self.touch_terrain(&[self.pos_of(target)], harm);
                }
                if most > 0 {
                    self.note_harm(target, true);
                }
                return if is_player { most } else { 0 };
            }
            Impact::Cloud(cloud) => {
                if cloud.friendly && self.actor(target).side == self.view.me.side {
                    self.met_other = true;
                } else {
                    self.raise_cloud(cloud.id, target);
                }
                return 0;
            }
            Impact::Status { id, turns, .. } => {
                if props.has_any(&rules[id].blocked_by) {
                    return 0;
                }
                if is_player {
                    self.take_status(id, turns.range(&vars).low);
                }
                if rules[id].tone == Tone::Bad && !rules[id].triggers.is_empty() {
                    self.note_harm(target, true);
                }
                rules[id].tone == Tone::Bad
            }
            Impact::AnyStatus { tag, .. } => {
                let all = || rules.statuses.iter().map(|(_, status)| status);
                let tagged = || all().filter(|status| status.tags.contains(&tag));
                if is_player {
                    self.end_statuses(|_, old| tagged().any(|new| new.replaces(rules, old)));
                }
                self.met_other |= tagged().any(|status| status.tone != Tone::Bad);
                tagged().any(|status| status.tone == Tone::Bad)
            }
            Impact::Cure(_) | Impact::Ease { .. } | Impact::Meter { .. } | Impact::Tiers { .. }
                if !is_player =>
            {
                false
            }
            Impact::Cure(cured) => {
                self.end_statuses(|id, _| cured.contains(&id));
                false
            }
            Impact::Ease { tag, .. } => {
                self.end_statuses(|_, status| status.tags.contains(&tag));
                false
            }
            Impact::Meter { id, amount } => {
                let amount = amount.range(&vars);
                damage =
                    self.shift_meter(id, if amount.low < 0 { amount.low } else { amount.high });
                false
            }
            Impact::Tiers { id, by } => {
                damage = self.shift_tiers(id, by);
                false
            }
            Impact::Properties(grants) => {
                grants.iter().any(|(_, amount)| amount.range(&vars).low < 0)
            }
            Impact::Piety(amount) | Impact::Mana(amount) => amount.range(&vars).low < 0,
            Impact::Movement(movement) => match self.predict_movement(movement, target) {
                Some(is_harmful) => is_harmful,
                None => return 0,
            },
            Impact::Summon { hostile, .. } => hostile && is_player,
            Impact::Theft
            | Impact::Monster(
                MonsterChange::ChangesSides | MonsterChange::Dies | MonsterChange::BecomesAny,
            ) => !is_player,
            Impact::Weakening => true,
            Impact::Noise(_) => return 0,
            Impact::Healing(_)
            | Impact::Companion
            | Impact::Monster(MonsterChange::Splits | MonsterChange::Becomes(_))
            | Impact::Terrain { .. }
            | Impact::Benefit(_)
            | Impact::ChosenItem(_) => false,
        };
        if is_harmful {
            self.note_harm(target, false);
        } else {
            self.met_other = true;
        }
        damage
    }

    fn branches(&self, conditional: &Conditional, case: Case<'a>) -> [Option<Case<'a>>; 2] {
        let actor = self.actor(case.target);
        let is_placed = conditional.terrain.is_empty()
            || self.view.terrain_at(actor.pos).is_some_and(|id| conditional.terrain.contains(&id));
        let test = conditional.when.as_ref().map(|test| test.range(&self.vars(case)));
        let could_hold = conditional.fits(actor.apparent_props())
            && is_placed
            && conditional.chance > 0
            && test.is_none_or(|test| test.high > 0);
        let could_fail = !could_hold
            || conditional.chance < 100
            || conditional.contested
            || test.is_some_and(|test| test.low <= 0);
        [could_hold, could_fail].map(|is_possible| if is_possible { Some(case) } else { None })
    }

    fn on_user(&mut self, case: Case<'a>) -> Case<'a> {
        Case { target: Target::Player, ..case }
    }

    fn named(&self, id: Id<NamedEffect>, case: Case<'a>) -> &'a [Effect] {
        self.actor(case.target).resolve(self.view.rules, id)
    }

    fn miscast(&self, severity: &Formula, case: Case<'a>) -> Option<Case<'a>> {
        let power = severity.range(&self.vars(case)).high;
        if power > 0 { Some(Case { power, ..case }) } else { None }
    }

    fn use_ability(&mut self, usage: &Usage, case: Case<'a>) -> i32 {
        self.deliver(usage, case.power, self.pos_of(case.target))
    }
}
