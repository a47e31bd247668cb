//! Gear from two exact depths. The floors of one depth hold too little to compare two rare things.

use tickdelve_rules::Rng;
use tickdelve_rules::schema::{Affix, AffixTheme};

use super::Tally;
use crate::Lab;
use crate::items::{self, is_weapon_or_armour};
use crate::stats::table::Table;

impl Lab {
    /// Adds nothing if the content lacks either rival.
    pub(crate) fn sample_rivals(&self, number: u64, tally: &mut Tally) -> Option<()> {
        let (rules, rng) = (&*self.rules, &mut Rng::new(self.sample_seed("rivals", number)));
        let rivals = &rules.tuning.targets.rivals;
        let affix = rules.find::<Affix>(&rivals.affix).ok()?;
        let theme = rules.find::<AffixTheme>(&rivals.theme).ok()?;
        for depth in [rivals.depths.0, rivals.depths.1] {
            let item = items::draw(rules, depth, rng, is_weapon_or_armour)?;
            let finds = [item.theme.is_none() && item.has(affix), item.theme == Some(theme)];
            tally.add(Table::Rivals, depth, finds.map(u64::from));
        }
        Some(())
    }
}
