//! Joining and leaving a god, and the rise and fall of piety.

use tickdelve_rules::schema::God;
use tickdelve_rules::{Aut, Id};

use super::Faith;
use crate::action::Act;
use crate::effects::Cause;
use crate::stage::Stage;
use crate::{Event, Feat, Refusal, Risk, Source, View};

impl View<'_> {
    pub(crate) fn pray(self, force: bool) -> Result<Act, Refusal> {
        let god = self.altar_at(self.pos()).ok_or(Refusal::NoAltar)?;
        if let Some(reason) = self.rules.god_refusal(god, self.species()) {
            return Err(Refusal::TurnedAway(reason));
        }
        self.unless(&self.rules.tuning.religion.blocked_by)?;
        match self.faith() {
            Some(faith) if faith.god == god => {
                Err(Refusal::AlreadyFaithful(self.rules[god].name.clone()))
            }
            Some(faith) if !force => {
                Err(Refusal::Confirm(Risk::Wrath(self.rules[faith.god].name.clone())))
            }
            _ => Ok(Act::Worship(Some(god))),
        }
    }

    pub(crate) fn renounce(self, force: bool) -> Result<Act, Refusal> {
        let god = self.faith().ok_or(Refusal::NoGod)?.god;
        if force {
            Ok(Act::Worship(None))
        } else {
            Err(Refusal::Confirm(Risk::Wrath(self.rules[god].name.clone())))
        }
    }
}

impl Stage<'_> {
    /// Leaves any god that the player has, and joins this one.
    pub(crate) fn worship(&mut self, index: usize, god: Option<Id<God>>) {
        let (rules, depth) = (self.rules, self.depth());
        if let Some(Faith { god, .. }) = self.character_mut(index).faith.take() {
            self.character_mut(index).note(depth, Feat::Left(god));
            self.tell(index, Event::Forsaken { god });
            self.companion_of(index).into_iter().for_each(|companion| self.dismiss(companion));
            self.refresh(index);
            self.apply(&rules[god].wrath, &self.act_of(index, god), index);
        }
        let Some(god) = god else { return };
        let character = self.character_mut(index);
        character.faith =
            Some(Faith::new(god, rules.tuning.religion.first_piety, character.tally.cells_seen));
        character.note(depth, Feat::Joined(god));
        character.events.push(Event::Joined { god });
        self.refresh(index);
        self.honour(index);
    }

    fn act_of(&self, index: usize, god: Id<God>) -> Cause {
        Cause { source: Source::God(god), ..self.cause(index) }
    }

    /// Gives what comes of reaching a rank for the first time.
    pub(crate) fn honour(&mut self, index: usize) {
        let (rules, Some(faith)) = (self.rules, self.character(index).faith) else { return };
        let honours = self.character_mut(index).honours.entry(faith.god);
        let first_new =
            std::mem::replace(honours, (*honours).max(faith.rank(rules).saturating_add(1)));
        for boon in faith.boons(rules).filter(|boon| boon.rank >= first_new) {
            self.apply(
                &boon.then,
                &Cause { power: faith.piety.into(), ..self.act_of(index, faith.god) },
                index,
            );
        }
    }

    /// Only a sin takes the last point, and with it the god.
    pub(crate) fn shift_piety(&mut self, index: usize, amount: i32) {
        let rules = self.rules;
        let Some(faith) =
            self.floor.actors[index].character_mut().and_then(|character| character.faith.as_mut())
        else {
            return;
        };
        let before = *faith;
        let most = i32::from(rules.tuning.religion.most_piety);
        faith.piety = i32::from(faith.piety)
            .saturating_add(amount)
            .max(i32::from(faith.piety.min(1)))
            .min(most) as u8;
        let (god, rank, changed) = (faith.god, faith.rank(rules), faith.piety != before.piety);
        if changed {
            self.refresh(index);
        }
        if rank != before.rank(rules) {
            self.tell(index, Event::Rank { god, rank, rose: amount > 0 });
            self.honour(index);
        }
    }

    /// What time and exploring have done to piety, once `aut` more have passed.
    #[inline]
    pub(crate) fn age_faith(&mut self, index: usize, aut: Aut) {
        let rules = self.rules;
        let character = self.character_mut(index);
        let (tally, Some(faith)) = (character.tally, &mut character.faith) else { return };
        let hundreds = tally.cells_seen.saturating_sub(faith.cells_counted) / 100;
        faith.cells_counted += 100 * hundreds;
        if let Some(turns) = rules[faith.god].decay {
            let period = u64::from(Aut::turns(turns.get().into()).0);
            match tally.aut / period - tally.aut.saturating_sub(aut.0.into()) / period {
                0 => {}
                faded => self.shift_piety(index, -(faded.min(255) as i32)),
            }
        }
        (0..hundreds.min(100)).for_each(|_| self.judge(index, &super::Doing::Explore));
    }
}
