//! Hints for someone new. Each is given once, when it first applies.

use tickdelve_rules::effect::Impact;
use tickdelve_rules::schema::UseVerb;
use tickdelve_sim::{Command, Event, View};
use tickdelve_worldgen::StairKind;

use crate::describe::character::has_choice;
use crate::settings::{Preference, Settings};
use crate::text::Medium;

struct Hint {
    id: &'static str,
    applies: fn(View<'_>) -> bool,
    /// As [`Keymap::fill`] takes it.
    text: &'static str,
    /// For a screen with buttons.
    pointer_text: &'static str,
    /// For a screen reader, where `text` speaks of something drawn.
    spoken_text: Option<&'static str>,
}

const HINTS: &[Hint] = &[
    Hint {
        id: "windup",
        applies: |view| view.foes().any(|foe| foe.windup().is_some()),
        text: "The marked cells will be struck at the ! on the timeline. Any action that ends before it is safe. Then step off them.",
        pointer_text: "The red cells will be struck when the foe's bar on the timeline ends. Any action that ends before then is safe. Then step off them.",
        spoken_text: Some(
            "A foe has announced a blow. If it is aimed at your cell, you hear when it will land and which steps avoid it. Any action that ends before then is safe.",
        ),
    },
    Hint {
        id: "parry",
        applies: |view| {
            view.foes()
                .filter_map(|foe| foe.windup())
                .any(|(id, _)| view.rules()[id].is_parryable())
        },
        text: "This blow can be parried. Press {wait-for-deadline} to wait until just before it lands, and then {defend}.",
        pointer_text: "This blow can be parried. Beside the timeline, choose the wait that ends just before it lands, and then guard.",
        spoken_text: None,
    },
    Hint {
        id: "open",
        applies: |view| view.foes().any(|foe| foe.is_open()),
        text: "An open foe cannot dodge, and takes more damage. Press {heavy-attack} if your heavy attack would land while it still is.",
        pointer_text: "An open foe cannot dodge, and takes more damage. Choose the heavy blow beside the timeline, if it would land while the foe is still open.",
        spoken_text: None,
    },
    Hint {
        id: "stance",
        applies: |view| view.foes().any(|foe| foe.stance().is_some()),
        text: "That foe waits to punish a full swing. Press {quick-attack} to spend its guard with a quick one.",
        pointer_text: "That foe waits to punish a full swing. Choose the jab beside the timeline, to spend its guard.",
        spoken_text: None,
    },
    Hint {
        id: "choice",
        applies: |view| has_choice(view),
        text: "A choice is waiting. Press {choose} when you are ready to make it.",
        pointer_text: "A choice is waiting. Press Choose when you are ready to make it.",
        spoken_text: None,
    },
    Hint {
        id: "strip",
        applies: |view| view.foes().any(|foe| foe.is_hunting()),
        text: "The timeline shows your action as a bar, and each x is a foe's attack. Press {next-preview} to preview another action.",
        pointer_text: "The timeline shows your action as a bar, over each foe's attacks. Point at another action, or hold a finger on it, to preview it.",
        spoken_text: Some(
            "In a fight you hear how many turns an action takes, and how often each foe would act meanwhile. Press {state} to hear that for every action.",
        ),
    },
    Hint {
        id: "fearsome",
        applies: |view| view.foes().any(|foe| foe.is_unusually_strong()),
        text: "A name marked with ! is a foe from further down, or a famous one. Press {look} and v for the odds: leaving it be is no disgrace.",
        pointer_text: "A name marked with ! is a foe from further down, or a famous one. Right-click or hold it for the odds: leaving it be is no disgrace.",
        spoken_text: Some(
            "A foe that is called fearsome is from further down, or is a famous one. Press {look} and v for the odds: leaving it be is no disgrace.",
        ),
    },
    Hint {
        id: "foe",
        applies: |view| view.foes().next().is_some(),
        text: "Press {fight} to close in and attack, or {look} and then v for the odds.",
        pointer_text: "Press Fight to close in and attack. Right-click or hold a foe for the odds.",
        spoken_text: None,
    },
    Hint {
        id: "exile",
        applies: |view| view.is_exiled(),
        text: "Keep moving until you see a way back. Then {descend} walks there and takes it.",
        pointer_text: "Keep moving until you see a way back. Then press Way back.",
        spoken_text: None,
    },
    Hint {
        id: "trap",
        applies: |view| view.map().layers().any(|(id, _)| view.rules()[id].is_trap()),
        text: "Traps are always in plain sight, and a foe on the hunt will walk into one. Press {look} to see what this does.",
        pointer_text: "Traps are always in plain sight, and a foe on the hunt will walk into one. Right-click or hold it to see what it does.",
        spoken_text: None,
    },
    Hint {
        id: "entrance",
        applies: |view| {
            let mut branches = view
                .stairs()
                .iter()
                .filter(|stair| stair.way == StairKind::Side)
                .filter_map(|stair| stair.branch);
            branches.any(|id| view.rules()[id].exit.is_none())
        },
        text: "That leads to a side branch. Press {go-to} to walk to it at any time, and {descend} on it to go in.",
        pointer_text: "That leads to a side branch. Go to, in the Menu, walks to it at any time.",
        spoken_text: None,
    },
    Hint {
        id: "shaft",
        applies: |view| view.stairs().iter().any(|stair| stair.way == StairKind::Shaft),
        text: "A shaft skips floors, and nothing follows you down it. Press {descend} on it to jump.",
        pointer_text: "A shaft skips floors, and nothing follows you down it. Stand on it and press Go in to jump.",
        spoken_text: None,
    },
    Hint {
        id: "cards",
        applies: |view| view.abilities().any(|(id, _)| view.is_card(id)),
        text: "Cards lie face up. Press {ability} to play one of them.",
        pointer_text: "Cards lie face up. Press Powers to play one of them.",
        spoken_text: None,
    },
    Hint {
        id: "cloud",
        applies: |view| view.harmful_clouds().next().is_some(),
        text: "That cloud harms whoever stands in it. Press {look} to see how.",
        pointer_text: "That cloud harms whoever stands in it. Right-click or hold it to see how.",
        spoken_text: None,
    },
    Hint {
        id: "aura",
        applies: |view| view.own_auras().next().is_some(),
        text: "The marked ground around you is your aura. Press {traits} to see what it does.",
        pointer_text: "The tinted ground around you is your aura. Traits, in the Menu, says what it does.",
        spoken_text: Some(
            "You have an aura, which affects the cells around you. Press {traits} to hear what it does.",
        ),
    },
    Hint {
        id: "absorb",
        applies: |view| view.absorbs(),
        text: "You live on the magic in items. Press {eat} to absorb some when you run low.",
        pointer_text: "You live on the magic in items. When you run low, choose one in your Pack and absorb it.",
        spoken_text: None,
    },
    Hint {
        id: "altar",
        applies: |view| view.landmarks().iter().any(|&pos| view.altar_at(pos).is_some()),
        text: "Stand on an altar and press {pray} to read of its god. Elsewhere it lists the gods.",
        pointer_text: "Stand on an altar and press Pray to read of its god.",
        spoken_text: None,
    },
    Hint {
        id: "god",
        applies: |view| view.faith().is_some(),
        text: "Press {god} for what your god likes and gives, and {ability} to use its abilities.",
        pointer_text: "God, in the Menu, says what your god likes and gives. Its abilities are under Powers.",
        spoken_text: None,
    },
    Hint {
        id: "blueprint",
        applies: |view| !view.blueprints().is_empty(),
        text: "Press {ability} to see what a blueprint still lacks, and to apply it.",
        pointer_text: "Press Powers to see what a blueprint still lacks, and to apply it.",
        spoken_text: None,
    },
    Hint {
        id: "meld",
        applies: |view| view.inventory().any(|held| view.could_meld(&held.item)),
        text: "Press {meld} to meld an item, and keep its magic without wearing it.",
        pointer_text: "Choose an item in your Pack and meld it, to keep its magic without wearing it.",
        spoken_text: None,
    },
    Hint {
        id: "lasting",
        applies: |view| view.lasting().next().is_some(),
        text: "Time will not undo that change. Press {traits} to see what it does.",
        pointer_text: "Time will not undo that change. Traits, in the Menu, says what it does.",
        spoken_text: None,
    },
    Hint {
        id: "hunger",
        applies: |view| has_refill(view, UseVerb::Eat),
        text: "Press {eat} to eat. Going without slows your healing, and in the end it kills.",
        pointer_text: "Press Eat. Going without slows your healing, and in the end it kills.",
        spoken_text: None,
    },
    Hint {
        id: "rest",
        applies: |view| view.hp() * 4 < view.max_hp() * 3 && view.foes().next().is_none(),
        text: "Press {rest} to rest until you are healed.",
        pointer_text: "Press Rest to wait until you are healed.",
        spoken_text: None,
    },
    Hint {
        id: "unknown-item",
        applies: |view| view.inventory().any(|held| held.item.kind.is_none()),
        text: "Using an unknown item shows what it is. Press {inventory} for your pack.",
        pointer_text: "Using an unknown item shows what it is. It is in your Pack.",
        spoken_text: None,
    },
    Hint {
        id: "gear",
        applies: |view| view.events().iter().any(|event| matches!(event, Event::Found { .. })),
        text: "Press {find} to compare the items you have seen, and walk to one.",
        pointer_text: "Point at an item, or hold a finger on it, to compare it with yours. Find, in the Menu, lists all that you have seen.",
        spoken_text: None,
    },
    Hint {
        id: "stairs",
        applies: |view| {
            !view.is_exiled() && view.stairs().iter().any(|stair| stair.way == StairKind::Down)
        },
        text: "Press {descend} to walk to the nearest stairs down, and take them.",
        pointer_text: "Press Descend to walk to the nearest stairs down, and take them.",
        spoken_text: None,
    },
    Hint {
        id: "skills",
        applies: |view| view.level() > 1,
        text: "Press {skills} to choose what to train. Weapon skill makes swings faster.",
        pointer_text: "Skills, in the Menu, chooses what to train. Weapon skill makes swings faster.",
        spoken_text: None,
    },
];

/// Whether a meter is low, and the pack holds something that would refill it if used in this way.
pub(super) fn has_refill(view: View<'_>, verb: UseVerb) -> bool {
    let Some(meter) = view.low_meter() else { return false };
    let refills = |impact: Impact<'_>| matches!(impact, Impact::Meter { id, .. } if id == meter);
    view.inventory().any(|held| {
        view.rules()[held.item.class].verb == Some(verb)
            && held.item.usage().is_some_and(|usage| usage.has_impact(refills))
            && view.check(&Command::use_item(held.letter)).is_ok()
    })
}

pub(super) fn next(view: View<'_>, settings: &mut Settings, medium: Medium) -> Option<String> {
    if !settings.is_on(Preference::Hints) || view.is_busy() || view.outcome().is_some() {
        return None;
    }
    let mut unseen = HINTS.iter().filter(|hint| settings.seen_hints.iter().all(|id| id != hint.id));
    let hint = unseen.find(|hint| (hint.applies)(view))?;
    settings.seen_hints.push(hint.id.to_owned());
    let text = match medium {
        Medium::Terminal => hint.text,
        Medium::Browser => hint.pointer_text,
        Medium::Speech => hint.spoken_text.unwrap_or(hint.text),
    };
    Some(format!("Hint: {}", settings.keys.fill(text)))
}
