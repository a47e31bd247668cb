//! Exclusions, notes, inscriptions, letters, automatic pick-up and orders. None of them takes time.

use tickdelve_worldgen::Pos;

use crate::state::action::Arrangement;
use crate::state::actor::ActorId;
use crate::state::actor::monster::AllyOrder;
use crate::state::character::notes::Note;
use crate::state::command::Order;
use crate::state::event::{Event, PerceivedActor};
use crate::state::floor::ActorIndex;
use crate::state::geometry::sight::SIGHT_RADIUS;
use crate::state::refusal::Refusal;
use crate::systems::context::FloorContext;
use crate::view::View;

pub(super) fn auto_pick_up(
    view: View<'_>,
    kind: Option<&str>,
    class: Option<&str>,
    on: bool,
) -> Result<Arrangement, Refusal> {
    match (kind.map(|kind| view.rules.find(kind)).transpose()?, class) {
        (Some(kind), None) if view.knows(kind) => Ok(Arrangement::PickUpKind(kind, on)),
        (Some(_), None) => Err(Refusal::Unidentified),
        (None, Some(class)) => Ok(Arrangement::PickUpClass(view.rules.find(class)?, on)),
        _ => Err(Refusal::KindOrClass),
    }
}

pub(super) fn exclude(view: View<'_>, at: Pos, radius: Option<u8>) -> Result<Arrangement, Refusal> {
    view.terrain_at(at).ok_or(Refusal::NeverSeen)?;
    if radius.is_some_and(|radius| i32::from(radius) > SIGHT_RADIUS) {
        return Err(Refusal::ExclusionRadius(SIGHT_RADIUS));
    }
    Ok(Arrangement::Exclude(at, radius))
}

pub(super) fn note(view: View<'_>, text: &str, at: Option<Pos>) -> Result<Arrangement, Refusal> {
    let (text, replaces) = (one_line(text)?, at.is_some_and(|at| view.note_at(at).is_some()));
    match at {
        Some(at) if view.terrain_at(at).is_none() => Err(Refusal::NeverSeen),
        _ if text.is_empty() && !replaces => Err(Refusal::EmptyNote),
        _ if view.notes().len() >= Note::MOST && !replaces => {
            Err(Refusal::TooManyNotes(Note::MOST))
        }
        _ => Ok(Arrangement::Note(text, at)),
    }
}

pub(super) fn inscribe(view: View<'_>, item: char, text: &str) -> Result<Arrangement, Refusal> {
    view.held(item).ok_or(Refusal::NoItem(item))?;
    Ok(Arrangement::Inscribe(item, one_line(text)?))
}

fn one_line(text: &str) -> Result<String, Refusal> {
    let text = text.trim();
    if text.chars().count() > Note::LONGEST {
        return Err(Refusal::TextTooLong(Note::LONGEST));
    }
    Ok(text.replace(char::is_control, " "))
}

pub(super) fn letter(view: View<'_>, item: char, to: char) -> Result<Arrangement, Refusal> {
    view.held(item).ok_or(Refusal::NoItem(item))?;
    to.is_ascii_alphabetic().then_some(Arrangement::Letter(item, to)).ok_or(Refusal::NotALetter)
}

pub(super) fn order(
    view: View<'_>,
    order: Order,
    target: Option<Pos>,
) -> Result<Arrangement, Refusal> {
    own_allies(view).next().ok_or(Refusal::NoAlly)?;
    Ok(Arrangement::Order(match order {
        Order::Attack => {
            let foes = view.foes().filter(|foe| target.is_none_or(|target| foe.pos() == target));
            Some(AllyOrder::Attack(
                foes.min_by_key(|foe| foe.distance()).ok_or(Refusal::NeedsTarget)?.id(),
            ))
        }
        Order::Follow => Some(AllyOrder::Follow),
        Order::Wait => Some(AllyOrder::Wait),
        Order::Free => None,
    }))
}

fn own_allies(view: View<'_>) -> impl Iterator<Item = ActorId> {
    let allies =
        view.creatures().filter(|creature| !creature.is_foe() && creature.kind().is_some());
    allies
        .filter(move |ally| {
            ally.actor.owning_player().is_none_or(|owner| owner == view.character.number)
        })
        .map(|ally| ally.id())
}

pub(super) fn carry_out(ctx: &mut FloorContext<'_>, index: ActorIndex, arrangement: Arrangement) {
    let (place, allies) = (ctx.floor.place, Vec::from_iter(own_allies(View::of(ctx, index))));
    let character = ctx.character_mut(index);
    let knowledge = &mut character.knowledge;
    match arrangement {
        Arrangement::PickUpKind(kind, on) => *knowledge.picked_kinds.entry(kind) = on,
        Arrangement::PickUpClass(class, on) => *knowledge.picked_classes.entry(class) = on,
        Arrangement::Exclude(at, Some(radius)) => drop(knowledge.here.excluded.insert(at, radius)),
        Arrangement::Exclude(at, None) => knowledge
            .here
            .excluded
            .retain(|centre, radius| centre.distance(at) > i32::from(*radius)),
        Arrangement::Note(text, pos) => {
            character.notes.retain(|note| pos.is_none() || (note.place, note.pos) != (place, pos));
            if !text.is_empty() {
                character.notes.push(Note { text, place, pos, actions: character.totals.actions });
            }
        }
        Arrangement::Inscribe(letter, text) => {
            if let Some(carried) = ctx.edit(index).inventory().get_mut(letter) {
                carried.item.inscription = (!text.is_empty()).then(|| text.into());
            }
        }
        Arrangement::Letter(from, to) => {
            knowledge.awaiting_item = None;
            ctx.edit(index).inventory().swap_letters(from, to);
        }
        Arrangement::Order(order) => {
            for id in allies {
                if let Some(ally) = ctx.floor.index_of(id) {
                    ctx.monster_mut(ally).order = order;
                }
            }
            let words = match order {
                Some(AllyOrder::Attack(_)) => "attack",
                Some(AllyOrder::Follow) => "follow you",
                Some(AllyOrder::Wait) => "wait",
                None => "fight as they see fit",
            };
            ctx.tell(
                index,
                Event::Does {
                    who: PerceivedActor::You,
                    verb: format!("order your allies to {words}"),
                },
            );
        }
    }
}
