//! Short labels for the player's character, and for other creatures.

use tickdelve_rules::schema::Status;
use tickdelve_rules::{Id, Rules, prop};
use tickdelve_sim::{Awareness, Creature, FRAMES_PER_SECOND, Faith, View};

use crate::picture::Picture;
use crate::text::{Ink, Span, Text, faint, picture, tint};

/// `minotaur fighter`.
pub(crate) fn who(view: View<'_>) -> String {
    format!("{} {}", view.rules()[view.species()].name, view.rules()[view.background()].name)
}

/// What a creature is up to, in a word or two.
pub(crate) fn behaviour(creature: Creature<'_>) -> Span {
    match creature.awareness() {
        _ if creature.is_companion() => tint("companion", Ink::Good),
        _ if creature.player_name().is_some() => faint(creature.noun().to_owned()),
        _ if !creature.is_foe() => tint("ally", Ink::Good),
        _ if creature.props().has(prop::DUMMY) => faint("harmless"),
        _ if creature.windup().is_some() => tint("winds up!", Ink::Bad).bold(),
        _ if creature.is_open() => tint("open!", Ink::Good).bold(),
        _ if creature.is_fleeing() => tint("fleeing", Ink::Good),
        Awareness::Asleep => tint("asleep", Ink::Mana),
        Awareness::Lurking => faint("lurking"),
        Awareness::Wandering => faint("unaware"),
        Awareness::Searching => tint("searching", Ink::Warning),
        Awareness::Hunting => tint("hunting", Ink::Bad),
    }
}

/// The auras that a creature stands in, and then its statuses. Without luck, these tell how long they last.
pub(crate) fn status_labels(view: View<'_>, creature: Creature<'_>) -> Vec<Text> {
    let rules = view.rules();
    let own = creature.statuses().iter().map(|status| status.id);
    let own = own.filter(|id| !creature.auras().contains(id));
    let shown =
        creature.telling_auras().chain(own).filter(|&id| !rules[id].quiet && !rules[id].hidden);
    let label = |id: Id<Status>| match creature.statuses().iter().find(|active| active.id == id) {
        Some(active) if !view.has_luck() && !rules[id].lasting => {
            format!("{} {}", rules[id].name, active.left)
        }
        _ => rules[id].name.clone(),
    };
    shown.map(|id| tint(label(id), Ink::Time).into()).collect()
}

/// A star for each rank that has been reached, and a dot for each still to come.
pub(crate) fn stars(rules: &Rules, faith: Faith) -> Text {
    let rank = usize::from(faith.rank(rules));
    tint("*".repeat(rank), Ink::Accent).bold()
        + faint(".".repeat(rules.tuning.religion.ranks.len() - rank))
}

pub(crate) fn conditions(view: View<'_>) -> Vec<Text> {
    let rules = view.rules();
    let timed = view.statuses().map(|active| {
        // What happens when it runs out may depend on its doses.
        let doses = if active.power > 1 && !rules[active.id].then.is_empty() {
            format!(" ×{}", active.power)
        } else {
            String::new()
        };
        (active.id, format!("{doses} {}", active.left.0.div_ceil(10)))
    });
    let energy = match view.energy().0 {
        0 => None,
        held @ 1.. => Some(tint(format!("energy +{held}"), Ink::Good)),
        owed => Some(tint(format!("energy {owed}"), Ink::Bad)),
    };
    let choice = has_choice(view).then(|| tint("a choice waits", Ink::Accent));
    let lasting = view.lasting().map(|active| {
        (
            active.id,
            if rules[active.id].stacks > 1 {
                format!(" ×{}", active.power)
            } else {
                String::new()
            },
        )
    });
    let auras = view.auras().iter().map(|&id| (id, String::new()));
    let statuses = timed.chain(auras).chain(lasting).filter(|status| !rules[status.0].quiet);
    let statuses = statuses.map(|(id, count)| {
        picture(rules, id)
            + tint(format!("{}{count}", rules[id].name), Ink::of_tone(rules[id].tone)).bold()
    });
    let tiers = view.meters().filter(|&(id, _, tier)| !tier.quiet && !rules[id].gauge);
    let tiers = tiers.map(|(.., tier)| tint(&tier.name, Ink::of_tone(tier.tone)));
    let burden = (view.burden() > 0).then(|| tint("burdened", Ink::Warning));
    let idle = (view.unspent_points() > 0
        && view.rules().skills.ids().all(|skill| !view.training(skill).on))
    .then(|| tint("not training", Ink::Warning));
    let cards = view
        .abilities()
        .any(|(id, _)| view.is_card(id))
        .then(|| tint("cards to play", Ink::Accent));
    let others = tiers
        .chain(keys(view))
        .chain(energy)
        .chain(cards)
        .chain(choice)
        .chain(clock(view))
        .chain(view.aut_left().map(|left| tint(format!("{} turns left", left / 10), Ink::Time)))
        .chain(burden)
        .chain(idle)
        .map(|light| light.bold().into());
    statuses.chain(others).collect()
}

pub(crate) fn has_choice(view: View<'_>) -> bool {
    view.offers().next().is_some()
        || view.item_offers().next().is_some()
        || view.has_talent_choice()
}

/// `runes 1/3`, once there is one, until the seal has been passed.
fn keys(view: View<'_>) -> Option<Span> {
    let rules = view.rules();
    let seal =
        rules[rules.tuning.start.branch].seal.filter(|seal| view.totals().deepest < seal.depth)?;
    let (held, class) = (view.count_of(seal.class), &rules[seal.class]);
    (held > 0).then(|| {
        tint(
            format!("{}:{held}/{}", class.heading.to_lowercase(), seal.count),
            Ink::Content(class.colour),
        )
    })
}

fn clock(view: View<'_>) -> impl Iterator<Item = Span> {
    let fallen = view
        .fallen_for()
        .map(|left| tint(format!("FALLEN {} s", left.0 / FRAMES_PER_SECOND), Ink::Bad));
    let asked =
        view.invitations().last().map(|name| tint(format!("invited by {name}"), Ink::Accent));
    let slowed = view.is_slowed().then(|| tint("CLOCK SLOWED", Ink::Time));
    let slowed_by = view.slowed_by().first().map(|name| tint(format!("by {name}"), Ink::Time));
    [fallen, slowed, slowed_by, asked].into_iter().flatten()
}

pub(crate) fn creature_picture(rules: &Rules, creature: Creature<'_>) -> Picture {
    match (creature.kind(), creature.species()) {
        (Some(kind), _) => Picture::monster(rules, kind),
        (_, species) => Picture {
            glyph: '@',
            ..Picture::named("species", species.map_or("", |id| rules.key(id)))
        },
    }
}
