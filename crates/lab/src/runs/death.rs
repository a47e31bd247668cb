//! Where a character died, and what did the damage in its last fight.

use std::collections::BTreeMap;

use serde::Serialize;
use tickdelve_rules::Depth;
use tickdelve_sim::{Event, Outcome, PerceivedActor, View};

const UNSEEN: &str = "something unseen";
const OTHER: &str = "misadventure";

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Death {
    pub branch: String,
    pub depth: Depth,
    /// By the id of its source, all the damage since the character was last at peace with four fifths of its health.
    pub damage: BTreeMap<String, u64>,
}

impl Death {
    /// The largest first: `ogre 41, rat 6`.
    pub(crate) fn causes(&self) -> String {
        let mut sources = Vec::from_iter(&self.damage);
        sources.sort_by_key(|source| std::cmp::Reverse(source.1));
        Vec::from_iter(
            sources.into_iter().take(4).map(|(source, damage)| format!("{source} {damage}")),
        )
        .join(", ")
    }
}

#[derive(Default)]
pub(super) struct DamageLog(BTreeMap<String, u64>);

impl DamageLog {
    pub(super) fn hear(&mut self, view: View<'_>) {
        let rules = view.rules();
        for event in view.events() {
            let (source, damage) = match *event {
                Event::Hit {
                    who: PerceivedActor::Monster { kind, .. },
                    whom: PerceivedActor::You,
                    damage,
                    ..
                } => (rules.key(kind), damage),
                Event::Hit { whom: PerceivedActor::You, damage, .. } => (UNSEEN, damage),
                Event::Hurt { who: PerceivedActor::You, damage, by, .. } => {
                    (by.map_or(UNSEEN, |by| by.key(rules).unwrap_or(OTHER)), damage)
                }
                _ => continue,
            };
            if damage > 0 {
                *self.0.entry(source.to_owned()).or_default() += u64::from(damage.unsigned_abs());
            }
        }
        if !self.0.is_empty()
            && 10 * view.hp() >= 8 * view.max_hp()
            && view.foes().all(|foe| !foe.is_hunting())
        {
            self.0.clear();
        }
    }

    pub(super) fn finish(self, view: View<'_>) -> Option<Death> {
        matches!(view.outcome(), Some(Outcome::Died(_))).then(|| Death {
            branch: view.rules().key(view.place().branch).to_owned(),
            depth: view.depth(),
            damage: self.0,
        })
    }
}
