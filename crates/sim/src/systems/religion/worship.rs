//! Joining and leaving a god, and the rise and fall of piety.

use tickdelve_rules::schema::God;
use tickdelve_rules::{Aut, Id, Vars};

use crate::state::action::Action;
use crate::state::actor::DamageSource;
use crate::state::character::faith::Faith;
use crate::state::character::history::MilestoneKind;
use crate::state::costs::Costs;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::refusal::{Refusal, Risk};
use crate::systems::character_view::CharacterView;
use crate::systems::companion;
use crate::systems::context::FloorContext;
use crate::systems::effects::{self, Cause, statuses};
use crate::systems::religion::conduct::{self, WorshipperAction};
use crate::systems::time::clock;

impl CharacterView<'_> {
    pub fn faith(self) -> Option<Faith> {
        *self.character.faith
    }

    pub fn divine_power(self) -> i32 {
        self.me.divine_power(self.rules)
    }

    /// The god whose altar is known to stand on a cell.
    pub fn altar_at(self, pos: tickdelve_worldgen::Pos) -> Option<Id<God>> {
        let terrain = self.terrain_at(pos)?;
        self.rules.gods.ids().find(|&god| self.rules[god].altar == terrain)
    }

    pub fn joining_fee(self, god: Id<God>) -> i32 {
        let vars =
            Vars { level: self.level().into(), depth: self.depth().0.into(), ..Vars::default() };
        self.me.fill_in(self.rules, &self.rules[god].fee).value(&vars).max(0)
    }

    pub(crate) fn pray(self, force: bool) -> Result<Action, Refusal> {
        let god = self.altar_at(self.pos()).ok_or(Refusal::NoAltar)?;
        if let Some(reason) = self.rules.god_refusal(god, self.species()) {
            return Err(Refusal::TurnedAway(reason));
        }
        self.refuse_if(&self.rules.tuning.religion.blocked_by)?;
        if self.faith().is_none_or(|faith| faith.god != god) {
            self.can_afford(Costs { gold: self.joining_fee(god), ..Costs::default() })?;
        }
        match self.faith() {
            Some(faith) if faith.god == god => {
                Err(Refusal::AlreadyFaithful(self.rules[god].name.clone()))
            }
            Some(faith) if !force => {
                Err(Refusal::Confirm(Risk::Wrath(self.rules[faith.god].name.clone())))
            }
            _ => Ok(Action::Worship(Some(god))),
        }
    }

    pub(crate) fn renounce(self, force: bool) -> Result<Action, Refusal> {
        let god = self.faith().ok_or(Refusal::NoGod)?.god;
        if force {
            Ok(Action::Worship(None))
        } else {
            Err(Refusal::Confirm(Risk::Wrath(self.rules[god].name.clone())))
        }
    }
}

/// Leaves any god that the player has, and joins this one.
pub(crate) fn worship(ctx: &mut FloorContext<'_>, index: ActorIndex, god: Option<Id<God>>) {
    let (rules, depth) = (ctx.rules, ctx.depth());
    if let Some(Faith { god, .. }) = *ctx.character(index).faith {
        ctx.edit(index).set_faith(None);
        ctx.character_mut(index).note(depth, MilestoneKind::Left(god));
        ctx.tell(index, Event::Forsaken { god });
        if let Some(companion) = companion::companion_of(ctx, index) {
            clock::dismiss(ctx, companion);
        }
        effects::apply(ctx, &rules[god].wrath, &divine_cause(ctx, index, god), index);
    }
    let Some(god) = god else { return };
    statuses::shift_gold(ctx, index, -ctx.character_view(index).joining_fee(god));
    let cells_seen = ctx.character(index).totals.cells_seen;
    let faith = Faith::new(god, rules.tuning.religion.first_piety, cells_seen);
    ctx.edit(index).set_faith(Some(faith));
    ctx.character_mut(index).note(depth, MilestoneKind::Joined(god));
    ctx.tell(index, Event::Joined { god });
    grant_rank_rewards(ctx, index);
}

fn divine_cause(ctx: &FloorContext<'_>, index: ActorIndex, god: Id<God>) -> Cause {
    Cause { source: DamageSource::God(god), ..ctx.cause(index) }
}

/// Gives what comes of reaching a rank for the first time.
pub(crate) fn grant_rank_rewards(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let (rules, Some(faith)) = (ctx.rules, *ctx.character(index).faith) else { return };
    let rewarded_ranks = ctx.character_mut(index).rewarded_ranks.entry(faith.god);
    let first_new = std::mem::replace(
        rewarded_ranks,
        (*rewarded_ranks).max(faith.rank(rules).saturating_add(1)),
    );
    for boon in faith.boons(rules).filter(|boon| boon.rank >= first_new) {
        effects::apply(
            ctx,
            &boon.then,
            &Cause { power: faith.piety.into(), ..divine_cause(ctx, index, faith.god) },
            index,
        );
    }
}

/// Only a sin takes the last point, and with it the god.
pub(crate) fn shift_piety(ctx: &mut FloorContext<'_>, index: ActorIndex, amount: i32) {
    let rules = ctx.rules;
    let Some(before) = ctx.floor.actors[index].character().and_then(|character| *character.faith)
    else {
        return;
    };
    let (least, most) = (before.piety.min(1), rules.tuning.religion.most_piety);
    let piety = i32::from(before.piety).saturating_add(amount).max(least.into()).min(most.into());
    let faith = Faith { piety: piety as u8, ..before };
    ctx.edit(index).set_faith(Some(faith));
    let (god, rank) = (faith.god, faith.rank(rules));
    if rank != before.rank(rules) {
        ctx.tell(index, Event::Rank { god, rank, rose: amount > 0 });
        grant_rank_rewards(ctx, index);
    }
}

/// What time and exploring have done to piety, once `aut` more have passed.
#[inline]
pub(crate) fn age_faith(ctx: &mut FloorContext<'_>, index: ActorIndex, aut: Aut) {
    let rules = ctx.rules;
    let character = ctx.character(index);
    let (totals, Some(mut faith)) = (character.totals, *character.faith) else { return };
    let hundreds = totals.cells_seen.saturating_sub(faith.cells_counted) / 100;
    faith.cells_counted += 100 * hundreds;
    ctx.edit(index).set_faith(Some(faith));
    if let Some(turns) = rules[faith.god].decay {
        let period = u64::from(Aut::turns(turns.get().into()).0);
        match totals.aut / period - totals.aut.saturating_sub(aut.0.into()) / period {
            0 => {}
            faded => shift_piety(ctx, index, -(faded.min(255) as i32)),
        }
    }
    for _ in 0..hundreds.min(100) {
        conduct::apply_conducts(ctx, index, &WorshipperAction::Explore);
    }
}
