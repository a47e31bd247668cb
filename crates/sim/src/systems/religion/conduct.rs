//! What a god makes of a worshipper's deeds.

use tickdelve_rules::effect::Impact;
use tickdelve_rules::schema::{Conduct, ConductKind, ItemClass, Spell, TriggerEvent, Usage};
use tickdelve_rules::{Id, Props, Rules, Vars};

use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::context::FloorContext;
use crate::systems::effects::triggers;
use crate::systems::religion::worship;

/// Something that a worshipper does, for conducts to be held against.
pub(crate) enum WorshipperAction<'r> {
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

impl WorshipperAction<'_> {
    pub(crate) fn is(&self, rules: &Rules, deed: &ConductKind) -> bool {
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

pub(crate) fn apply_conducts(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    conduct_event: &WorshipperAction<'_>,
) {
    let (rules, Some(faith)) = (ctx.rules, *ctx.character(index).faith) else { return };
    if !ctx.floor.actors[index].present {
        return;
    }
    let (power, lead) = match *conduct_event {
        WorshipperAction::Kill { level, lead, .. } => (level, lead),
        WorshipperAction::Cast(spell) => (rules[spell].level.into(), 0),
        _ => (0, 0),
    };
    let vars = Vars {
        level: ctx.character(index).level.into(),
        depth: ctx.depth().0.into(),
        power,
        lead,
        ..Vars::default()
    };
    let god = &rules[faith.god];
    let mut weigh = |conduct: &Conduct| {
        let counts =
            conduct_event.is(rules, &conduct.deed) && ctx.floor.rng.percent(conduct.chance.into());
        if counts {
            ctx.floor.actors[index]
                .fill_in(rules, &conduct.piety)
                .roll(&vars, &mut ctx.floor.rng)
                .clamp(0, 255)
        } else {
            0
        }
    };
    if let Some((sin, lost)) =
        god.dislikes.iter().map(|conduct| (conduct, weigh(conduct))).find(|sin| sin.1 > 0)
    {
        ctx.tell(index, Event::Sinned { god: faith.god, deed: sin.text.clone() });
        return if lost >= faith.piety.into() {
            worship::worship(ctx, index, None)
        } else {
            worship::shift_piety(ctx, index, -lost)
        };
    }
    let gained: i32 = god.likes.iter().map(weigh).sum();
    if gained > 0 {
        worship::shift_piety(ctx, index, gained);
        triggers::trigger(ctx, index, TriggerEvent::Favour, index, gained, None);
    }
}
