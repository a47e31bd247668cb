//! The creatures on a graphical map.

use tickdelve_rules::schema::{Slot, Species};
use tickdelve_rules::{Id, Rules};
use tickdelve_sim::{Awareness, Creature, PerceivedActor, View};

use crate::describe::character::creature_picture;
use crate::picture::Picture;
use crate::screen::{Figure, FigureState};
use crate::text::Bar;

const OWN_KEY: &str = "you";

/// `None` for one who is not on the map.
pub(super) fn key_of(who: PerceivedActor) -> Option<String> {
    match who {
        PerceivedActor::You => Some(OWN_KEY.to_owned()),
        PerceivedActor::Player { name } => Some(format!("@{}", name?)),
        PerceivedActor::Monster { id, .. } => Some(id.number().to_string()),
        PerceivedActor::Unseen => None,
    }
}

/// The player first.
pub(super) fn figures(view: View<'_>) -> Vec<Figure> {
    let rules = view.rules();
    let in_use = view
        .inventory()
        .filter(|held| !held.dormant)
        .filter_map(|held| Some((held.slot?, Picture::item(rules, &held.item))));
    let mut gear = in_drawing_order(rules, view.species(), in_use.collect());
    gear.extend(view.built().map(|id| Picture::of(rules, id)));
    let own = Figure {
        key: OWN_KEY.to_owned(),
        pos: view.pos(),
        picture: Picture { glyph: '@', ..Picture::of(rules, view.species()) },
        gear,
        name: None,
        health: Bar::health(view.hp(), view.max_hp()),
        is_foe: false,
        state: (view.is_fallen() || view.hp() <= 0).then_some(FigureState::Fallen),
    };
    let fallen = view
        .party_members()
        .filter(|member| member.fallen.is_some() && view.in_sight(member.pos))
        .map(|member| Figure {
            key: format!("@{}", member.name),
            pos: member.pos,
            picture: Picture { glyph: '@', ..Picture::of(rules, member.species) },
            gear: Vec::new(),
            name: Some(member.name.to_string()),
            health: Bar::health(0, member.max_hp),
            is_foe: false,
            state: Some(FigureState::Fallen),
        });
    [own]
        .into_iter()
        .chain(view.creatures().map(|creature| figure(rules, creature)))
        .chain(fallen)
        .collect()
}

fn figure(rules: &Rules, creature: Creature<'_>) -> Figure {
    let name = creature.player_name().map(String::from);
    let in_use = creature.gear().map(|(slot, kind)| (slot, Picture::of(rules, kind)));
    Figure {
        key: name
            .as_ref()
            .map_or_else(|| creature.id().number().to_string(), |name| format!("@{name}")),
        pos: creature.pos(),
        picture: creature_picture(rules, creature),
        gear: creature
            .species()
            .map(|id| in_drawing_order(rules, id, in_use.collect()))
            .unwrap_or_default(),
        name,
        health: Bar::health(creature.hp(), creature.max_hp()),
        is_foe: creature.is_foe(),
        state: state(creature),
    }
}

/// A species lists its hands first, and what they hold goes over everything else.
fn in_drawing_order(
    rules: &Rules,
    species: Id<Species>,
    mut gear: Vec<(Id<Slot>, Picture)>,
) -> Vec<Picture> {
    gear.sort_by_key(|(slot, _)| rules[species].slots.iter().position(|other| other == slot));
    gear.into_iter().rev().map(|(_, picture)| picture).collect()
}

fn state(creature: Creature<'_>) -> Option<FigureState> {
    Some(match creature.awareness() {
        _ if !creature.is_foe() => return None,
        _ if creature.windup_left().is_some() => FigureState::WindingUp,
        _ if creature.is_open() => FigureState::Open,
        _ if creature.is_fleeing() => FigureState::Fleeing,
        Awareness::Asleep => FigureState::Asleep,
        Awareness::Wandering => FigureState::Unaware,
        Awareness::Searching => FigureState::Searching,
        Awareness::Hunting | Awareness::Lurking => return None,
    })
}
