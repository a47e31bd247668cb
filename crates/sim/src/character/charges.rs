//! Rods and other devices that fill up again by themselves.

use tickdelve_rules::Aut;
use tickdelve_rules::schema::Recharge;

use crate::Event;
use crate::stage::Stage;

impl Stage<'_> {
    /// Lets the devices in a pack recover for some time passed and some kills made.
    pub(crate) fn recharge_devices(&mut self, index: usize, aut: Aut, kills: u32) {
        let (rules, mut ready) = (self.rules, Vec::new());
        for item in
            self.character_mut(index).pack.items_mut().filter(|item| item.charges < item.capacity)
        {
            let (gained, needed) = match rules[item.kind].recharge {
                Some(Recharge::Turns(turns)) => (aut.0, Aut::turns(turns.get().into()).0),
                Some(Recharge::Kills(needed)) => (kills, needed.get().into()),
                None => continue,
            };
            let (recovery, was_empty) = (item.recovery.saturating_add(gained), item.charges == 0);
            item.charges += (recovery / needed).min((item.capacity - item.charges).into()) as u16;
            item.recovery = if item.charges < item.capacity { recovery % needed } else { 0 };
            ready.extend((was_empty && item.charges > 0).then(|| item.clone()));
        }
        for item in ready {
            self.tell(index, Event::Recharged { item: self.name_for(index, &item) });
        }
    }
}
