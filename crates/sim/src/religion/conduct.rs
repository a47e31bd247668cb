//! What a god makes of a worshipper's deeds.

use tickdelve_rules::schema::{Class, Conduct, Deed, Effect, Occasion, Spell, Usage};
use tickdelve_rules::{Id, Props, Rules, Vars};

use crate::action::Act;
use crate::stage::Stage;
use crate::{Event, Risk, View};

/// Something that a worshipper does, for conducts to be held against.
pub(crate) enum Doing<'r> {
    Kill { props: Props, level: i32, lead: i32 },
    Cast(Id<Spell>),
    Use(Id<Class>),
    Seek(&'r Usage),
    Explore,
}

impl Doing<'_> {
    fn is(&self, rules: &Rules, deed: &Deed) -> bool {
        match (self, deed) {
            (Self::Kill { props, .. }, Deed::Kill { has, lacks }) => props.passes(has, lacks),
            (Self::Cast(spell), Deed::Cast(schools)) => {
                schools.is_empty()
                    || rules[*spell].schools.iter().any(|school| schools.contains(school))
            }
            (Self::Use(class), Deed::Use(classes)) => classes.contains(class),
            (Self::Seek(usage), Deed::Seek(statuses)) => usage.aim.includes_user()
                && usage.contains(
                    |effect| matches!(effect, Effect::Status { id, .. } if statuses.contains(id)),
                ),
            (Self::Explore, Deed::Explore) => true,
            _ => false,
        }
    }
}

impl View<'_> {
    /// The warning that an action calls for, if it is one that the player's god forbids.
    pub(crate) fn sin(self, act: &Act) -> Option<Risk> {
        let (god, doings) = (&self.rules[self.faith()?.god], doings(self, self.rules, act));
        let conduct = god
            .dislikes
            .iter()
            .find(|conduct| doings.iter().any(|doing| doing.is(self.rules, &conduct.deed)))?;
        Some(Risk::Sin { god: god.name.clone(), deed: conduct.text.clone() })
    }
}

/// What an action knowingly amounts to. Nothing, for one who has no god to care.
fn doings<'r>(view: View<'_>, rules: &'r Rules, act: &Act) -> Vec<Doing<'r>> {
    let pair = match *act {
        _ if view.faith().is_none() => return Vec::new(),
        Act::Cast { id, .. } => [Some(Doing::Cast(id)), Some(Doing::Seek(&rules[id].usage))],
        Act::Ability { id, .. } => {
            [rules[id].counts_as.map(Doing::Use), Some(Doing::Seek(&rules[id].usage))]
        }
        Act::Use { letter, .. } => {
            let item = view.held(letter).map(|held| held.item);
            [
                item.map(|item| Doing::Use(item.class)),
                item.and_then(|item| rules[item.kind?].usage.as_ref()).map(Doing::Seek),
            ]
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
            self.trigger(index, Occasion::Favour, index, gained, None);
        }
    }
}
