//! The charges of devices, some of which fill up again by themselves.

use tickdelve_rules::Aut;
use tickdelve_rules::schema::Recharge;
use tickdelve_worldgen::Item;

use crate::Event;
use crate::stage::Stage;

impl Stage<'_> {
    /// Takes charges from a device, or so many from a stack of anything else.
    pub(crate) fn spend_charges(&mut self, index: usize, letter: char, count: u16) {
        let rules = self.rules;
        let pack = &mut self.character_mut(index).pack;
        let lasts = |item: &Item| {
            rules[item.kind].charges.is_some()
                && (item.charges > count || !rules[item.kind].crumbles)
        };
        match pack.get_mut(letter).filter(|device| lasts(&device.item)) {
            Some(device) => device.item.charges = device.item.charges.saturating_sub(count),
            None => drop(pack.take(letter, count)),
        }
        self.refresh(index);
    }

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
