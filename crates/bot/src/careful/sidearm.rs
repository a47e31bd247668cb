//! For one who stabs well: putting a foe to sleep from afar, and then taking up the blade again.

use tickdelve_rules::effect::Impact;
use tickdelve_rules::prop;
use tickdelve_sim::{Command, Creature, KnownItem, View};

use crate::allowed;

/// The least skill at stabbing that makes it worth the trouble.
const LEAST_STAB: i32 = 8;
/// A foe has to be this far off, and this likely to succumb, in percent.
const LEAST_DISTANCE: i32 = 4;
const LEAST_CHANCE: i32 = 40;

#[derive(Clone, Default)]
pub(super) struct Sidearm {
    /// The letter of the weapon that it has put away for the moment.
    sheathed: Option<char>,
    /// It is drawn once for each kill, so that changing weapons cannot go round.
    drawn_at: Option<u32>,
}

impl Sidearm {
    /// `hunter` is the nearest, if there is any.
    pub(super) fn play(&mut self, view: View<'_>, hunter: Option<Creature<'_>>) -> Option<Command> {
        let target = hunter.filter(|foe| !foe.props().has(prop::HELPLESS) && foe.distance() > 1);
        let Some(blade) = self.sheathed else { return self.draw(view, target?) };
        let shot = target.filter(|&foe| view.can_attack(foe));
        shot.and_then(|foe| allowed(view, Command::Attack { target: foe.pos(), force: false }))
            .or_else(|| {
                self.sheathed = None;
                allowed(view, Command::Equip { item: blade, replace: None })
            })
    }

    fn draw(&mut self, view: View<'_>, foe: Creature<'_>) -> Option<Command> {
        let kills = Some(view.totals().kills);
        if foe.distance() < LEAST_DISTANCE || self.drawn_at == kills || !stabs_well(view) {
            return None;
        }
        let sidearm = view
            .inventory()
            .find(|held| held.slot.is_none() && can_cause_sleep(view, &held.item))?;
        let range = sidearm.item.entry()?.weapon.as_ref()?.range;
        let is_alone = view.foes().filter(|foe| foe.is_hunting()).nth(1).is_none();
        let succumbs = foe.contest_chance(view.level().into()) >= LEAST_CHANCE;
        if !is_alone || !succumbs || !view.has_shot(foe.pos(), range.into()) {
            return None;
        }
        let change = allowed(view, Command::Equip { item: sidearm.letter, replace: None })?;
        (self.sheathed, self.drawn_at) = (Some(view.wielded()?.letter), kills);
        Some(change)
    }
}

/// Whether it would be the only one in the pack, and of use.
pub(super) fn is_wanted(view: View<'_>, item: &KnownItem<'_>, held: usize) -> bool {
    can_cause_sleep(view, item)
        && stabs_well(view)
        && view.inventory().filter(|held| can_cause_sleep(view, &held.item)).count() == held
}

fn stabs_well(view: View<'_>) -> bool {
    view.props().get(prop::STAB) >= LEAST_STAB
}

/// A launcher whose shots can leave a foe helpless, and which can be used beside a shield.
fn can_cause_sleep(view: View<'_>, item: &KnownItem<'_>) -> bool {
    let rules = view.rules();
    let overcomes = |impact: Impact<'_>| matches!(impact, Impact::Status { id, .. } if rules[id].props.get(prop::HELPLESS).is_some());
    item.entry().filter(|kind| kind.slot.is_some() && kind.blocks.is_empty()).is_some_and(|kind| {
        let mut effects =
            kind.weapon.iter().filter(|weapon| weapon.range > 0).flat_map(|weapon| &weapon.effects);
        effects.any(|effect| effect.has_impact(overcomes))
    })
}
