//! Hints for someone new. Each is given once, when it first applies.

use tickdelve_rules::effect::Impact;
use tickdelve_rules::schema::UseVerb;
use tickdelve_sim::{Command, Event, View};
use tickdelve_worldgen::StairKind;

use crate::describe::character::has_choice;
use crate::settings::action::Action;
use crate::settings::{Keymap, Preference, Settings};

struct Hint {
    id: &'static str,
    applies: fn(View<'_>) -> bool,
    /// Each `{}` stands for the key of the next of `keys`.
    text: &'static str,
    keys: &'static [Action],
}

const HINTS: &[Hint] = &[
    Hint {
        id: "windup",
        applies: |view| view.foes().any(|foe| foe.windup().is_some()),
        text: "The marked cells will be struck at the ! on the timeline. Any action that ends before it is safe. Then step off them.",
        keys: &[],
    },
    Hint {
        id: "parry",
        applies: |view| {
            view.foes()
                .filter_map(|foe| foe.windup())
                .any(|(id, _)| view.rules()[id].is_parryable())
        },
        text: "This blow can be parried. Press {} to wait until just before it lands, and then {}.",
        keys: &[Action::WaitForDeadline, Action::CombatMove(2)],
    },
    Hint {
        id: "open",
        applies: |view| view.foes().any(|foe| foe.is_open()),
        text: "An open foe cannot dodge, and takes more damage. Press {} if your heavy attack would land while it still is.",
        keys: &[Action::CombatMove(1)],
    },
    Hint {
        id: "stance",
        applies: |view| view.foes().any(|foe| foe.stance().is_some()),
        text: "That foe waits to punish a full swing. Press {} to spend its guard with a quick one.",
        keys: &[Action::CombatMove(0)],
    },
    Hint {
        id: "choice",
        applies: |view| has_choice(view),
        text: "A choice is waiting. Press {} when you are ready to make it.",
        keys: &[Action::Choose],
    },
    Hint {
        id: "strip",
        applies: |view| view.foes().any(|foe| foe.is_hunting()),
        text: "The timeline shows your action as a bar, and each x is a foe's attack. Press {} to preview another action.",
        keys: &[Action::NextPreview],
    },
    Hint {
        id: "fearsome",
        applies: |view| view.foes().any(|foe| foe.is_unusually_strong()),
        text: "A name marked with ! is a foe from further down, or a famous one. Press {} and v for the odds: leaving it be is no disgrace.",
        keys: &[Action::Look],
    },
    Hint {
        id: "foe",
        applies: |view| view.foes().next().is_some(),
        text: "Press {} to close in and attack, or {} and then v for the odds.",
        keys: &[Action::Fight, Action::Look],
    },
    Hint {
        id: "exile",
        applies: |view| view.is_exiled(),
        text: "Keep moving until you see a way back. Then {} walks there and takes it.",
        keys: &[Action::Descend],
    },
    Hint {
        id: "trap",
        applies: |view| view.map().layers().any(|(id, _)| view.rules()[id].is_trap()),
        text: "Traps are always in plain sight, and a foe on the hunt will walk into one. Press {} to see what this does.",
        keys: &[Action::Look],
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
        text: "That leads to a side branch. Press {} to walk to it at any time, and {} on it to go in.",
        keys: &[Action::GoTo, Action::Descend],
    },
    Hint {
        id: "shaft",
        applies: |view| view.stairs().iter().any(|stair| stair.way == StairKind::Shaft),
        text: "A shaft skips floors, and nothing follows you down it. Press {} on it to jump.",
        keys: &[Action::Descend],
    },
    Hint {
        id: "cards",
        applies: |view| view.abilities().any(|(id, _)| view.is_card(id)),
        text: "Cards lie face up. Press {} to play one of them.",
        keys: &[Action::Ability],
    },
    Hint {
        id: "cloud",
        applies: |view| view.harmful_clouds().next().is_some(),
        text: "That cloud harms whoever stands in it. Press {} to see how.",
        keys: &[Action::Look],
    },
    Hint {
        id: "aura",
        applies: |view| view.own_auras().next().is_some(),
        text: "The marked ground around you is your aura. Press {} to see what it does.",
        keys: &[Action::Traits],
    },
    Hint {
        id: "absorb",
        applies: |view| view.absorbs(),
        text: "You live on the magic in items. Press {} to absorb some when you run low.",
        keys: &[Action::Eat],
    },
    Hint {
        id: "altar",
        applies: |view| view.landmarks().iter().any(|&pos| view.altar_at(pos).is_some()),
        text: "Stand on an altar and press {} to read of its god. Elsewhere it lists the gods.",
        keys: &[Action::Pray],
    },
    Hint {
        id: "god",
        applies: |view| view.faith().is_some(),
        text: "Press {} for what your god likes and gives, and {} to use its abilities.",
        keys: &[Action::Faith, Action::Ability],
    },
    Hint {
        id: "blueprint",
        applies: |view| !view.blueprints().is_empty(),
        text: "Press {} to see what a blueprint still lacks, and to apply it.",
        keys: &[Action::Ability],
    },
    Hint {
        id: "meld",
        applies: |view| view.inventory().any(|held| view.could_meld(&held.item)),
        text: "Press {} to meld an item, and keep its magic without wearing it.",
        keys: &[Action::Meld],
    },
    Hint {
        id: "lasting",
        applies: |view| view.lasting().next().is_some(),
        text: "Time will not undo that change. Press {} to see what it does.",
        keys: &[Action::Traits],
    },
    Hint {
        id: "hunger",
        applies: |view| has_refill(view, UseVerb::Eat),
        text: "Press {} to eat. Going without slows your healing, and in the end it kills.",
        keys: &[Action::Eat],
    },
    Hint {
        id: "rest",
        applies: |view| view.hp() * 4 < view.max_hp() * 3 && view.foes().next().is_none(),
        text: "Press {} to rest until you are healed.",
        keys: &[Action::Rest],
    },
    Hint {
        id: "unknown-item",
        applies: |view| view.inventory().any(|held| held.item.kind.is_none()),
        text: "Using an unknown item shows what it is. Press {} for your pack.",
        keys: &[Action::Inventory],
    },
    Hint {
        id: "gear",
        applies: |view| view.events().iter().any(|event| matches!(event, Event::Found { .. })),
        text: "Press {} to compare the items you have seen, and walk to one.",
        keys: &[Action::Find],
    },
    Hint {
        id: "stairs",
        applies: |view| {
            !view.is_exiled() && view.stairs().iter().any(|stair| stair.way == StairKind::Down)
        },
        text: "Press {} to walk to the nearest stairs down, and take them.",
        keys: &[Action::Descend],
    },
    Hint {
        id: "skills",
        applies: |view| view.level() > 1,
        text: "Press {} to choose what to train. Weapon skill makes swings faster.",
        keys: &[Action::Skills],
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

pub(super) fn next(view: View<'_>, settings: &mut Settings) -> Option<String> {
    if !settings.is_on(Preference::Hints) || view.is_busy() || view.outcome().is_some() {
        return None;
    }
    let mut unseen = HINTS.iter().filter(|hint| settings.seen_hints.iter().all(|id| id != hint.id));
    let hint = unseen.find(|hint| (hint.applies)(view))?;
    settings.seen_hints.push(hint.id.to_owned());
    Some(hint.worded(&settings.keys))
}

impl Hint {
    fn worded(&self, keys: &Keymap) -> String {
        let fill = |text: String, &action: &Action| text.replacen("{}", &keys.name(action), 1);
        self.keys.iter().fold(format!("Hint: {}", self.text), fill)
    }
}
