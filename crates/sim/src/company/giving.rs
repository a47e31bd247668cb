//! Handing an item to a member of one's party. Strangers are given nothing, so none can be weighed down.

use super::Name;
use crate::action::Act;
use crate::stage::Stage;
use crate::{Event, Refusal, View};

/// How many cells an item can be passed.
const ARMS_LENGTH: i32 = 2;

impl View<'_> {
    pub(crate) fn give(self, letter: char, count: Option<u16>, to: Name) -> Result<Act, Refusal> {
        let near = self.comrades().any(|comrade| {
            comrade.name == to
                && comrade.fallen.is_none()
                && comrade.pos.distance(self.pos()) <= ARMS_LENGTH
                && self.in_sight(comrade.pos)
        });
        let Act::Drop { count, .. } = self.drop(letter, count)? else {
            return Err(Refusal::NoItem(letter));
        };
        if self.held(letter).is_some_and(|held| !held.item.can_be_given()) {
            return Err(Refusal::StartingKit);
        }
        if near { Ok(Act::Give { letter, count, to }) } else { Err(Refusal::NoComrade(to)) }
    }
}

impl Stage<'_> {
    pub(crate) fn hand_over(&mut self, index: usize, letter: char, count: u16, to: Name) {
        let named = |&other: &usize| {
            self.floor.actors[other].present && self.character(other).name == Some(to)
        };
        let (Some(taker), Some(by)) =
            (self.floor.cache.players.iter().copied().find(named), self.character(index).name)
        else {
            return;
        };
        let Some(item) = self.character_mut(index).pack.take_found(letter, count) else { return };
        self.tell(index, Event::Gave { item: self.name_for(index, &item), to });
        self.tell(taker, Event::Given { item: self.name_for(taker, &item), by });
        self.refresh(index);
        if let Err(item) = self.stow(taker, item) {
            self.lay(self.floor.actors[taker].pos, item);
        }
    }
}
