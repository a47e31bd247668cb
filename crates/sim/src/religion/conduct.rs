//! What a god makes of a worshipper's deeds.

use tickdelve_rules::effect::Impact;
use tickdelve_rules::schema::{Conduct, ConductKind, ItemClass, Spell, TriggerEvent, Usage};
use tickdelve_rules::{Id, Props, Rules, Vars};
use tickdelve_worldgen::Pos;

use crate::action::Act;
use crate::stage::Stage;
use crate::{Creature, Event, Risk, View};

/// Something that a worshipper does, for conducts to be held against.
pub(crate) enum Doing<'r> {
    Kill {
        props: Props,
        level: i32,
        lead: i32,
    },
    Cast(Id<Spell>),
    Use(Id<ItemClass>),
    /// Using something whose effects land on the worshipper.
    Seek(&'r Usage),
    Explore,
}

impl Doing<'_> {
    fn is(&self, rules: &Rules, deed: &ConductKind) -> bool {
        match (self, deed) {
            (Self::Kill { props, .. }, ConductKind::Kill { has, lacks }) => {
                props.satisfies(has, lacks)
            }
            (Self::Cast(spell), ConductKind::Cast(schools)) => {
                schools.is_empty()
                    || rules[*spell].schools.iter().any(|school| schools.contains(school))
            }
            (Self::Use(class), ConductKind::Use(classes)) => classes.contains(class),
            (Self::Seek(usage), ConductKind::Seek(statuses)) => usage.has_impact(
                |impact| matches!(impact, Impact::Status { id, .. } if statuses.contains(&id)),
            ),
            (Self::Explore, ConductKind::Explore) => true,
            _ => false,
        }
    }
}

impl View<'_> {
    /// The warning that an action calls for, if the player's god forbids it, or the death of a foe
    /// that it could kill.
    pub(crate) fn sin(self, act: &Act, wounded: &[Creature<'_>]) -> Option<Risk> {
        let god = &self.rules[self.faith()?.god];
        if god.dislikes.is_empty() {
            return None;
        }
        let mut doings = doings(self, self.rules, act);
        let foes = wounded.iter().filter(|other| other.is_foe() && !other.is_conjured());
        doings.extend(foes.map(|foe| Doing::Kill {
            props: foe.props().clone(),
            level: foe.level(),
            lead: foe.lead(),
        }));
        let conduct = god
            .dislikes
            .iter()
            .find(|conduct| doings.iter().any(|doing| doing.is(self.rules, &conduct.deed)))?;
        Some(Risk::Sin { god: god.name.clone(), deed: conduct.text.clone() })
    }
}

/// What an action knowingly amounts to. Nothing, for one who has no god to care.
fn doings<'r>(view: View<'_>, rules: &'r Rules, act: &Act) -> Vec<Doing<'r>> {
    let seek = |usage: &'r Usage, target: Pos| {
        let lands_on_user =
            usage.aim.includes_user() || view.trace_usage(usage, target).area.contains(&view.pos());
        lands_on_user.then_some(Doing::Seek(usage))
    };
    let pair = match *act {
        _ if view.faith().is_none() => return Vec::new(),
        Act::Cast { id, target } => [Some(Doing::Cast(id)), seek(&rules[id].usage, target)],
        Act::Ability { id, target, .. } => {
            [rules[id].counts_as.map(Doing::Use), seek(&rules[id].usage, target)]
        }
        Act::Use { letter, target, .. } => {
            let item = view.held(letter).map(|held| held.item);
            let usage = item.and_then(|item| rules[item.kind?].usage.as_ref());
            [item.map(|item| Doing::Use(item.class)), usage.and_then(|usage| seek(usage, target))]
        }
        _ => return Vec::new(),
    };
    pair.into_iter().flatten().collect()
}

impl<'a> Stage<'a> {
    pub(crate) fn doings(&self, index: usize, act: &Act) -> Vec<Doing<'a>> {
        doings(self.view(index), self.rules, act)
    }

    pub(crate) fn judge(&mut self, index: usize, doing: &Doing<'_>) {
        let (rules, Some(faith)) = (self.rules, self.character(index).faith) else { return };
        if !self.floor.actors[index].present {
            return;
        }
        let (power, lead) = match *doing {
            Doing::Kill { level, lead, .. } => (level, lead),
            Doing::Cast(spell) => (rules[spell].level.into(), 0),
            _ => (0, 0),
        };
        let vars = Vars {
            level: self.character(index).level.into(),
            depth: self.depth().0.into(),
            power,
            lead,
            ..Vars::default()
        };
        let god = &rules[faith.god];
        let mut weigh = |conduct: &Conduct| {
            let counts =
                doing.is(rules, &conduct.deed) && self.floor.rng.percent(conduct.chance.into());
            if counts { conduct.piety.roll(&vars, &mut self.floor.rng).clamp(0, 255) } else { 0 }
        };
        if let Some((sin, lost)) =
            god.dislikes.iter().map(|conduct| (conduct, weigh(conduct))).find(|sin| sin.1 > 0)
        {
            self.tell(index, Event::Sinned { god: faith.god, deed: sin.text.clone() });
            return if lost >= faith.piety.into() {
                self.worship(index, None)
            } else {
                self.shift_piety(index, -lost)
            };
        }
        let gained: i32 = god.likes.iter().map(weigh).sum();
        if gained > 0 {
            self.shift_piety(index, gained);
            self.trigger(index, TriggerEvent::Favour, index, gained, None);
        }
    }
}
