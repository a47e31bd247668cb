//! What the main screen says about the player's choices. It is the costly part of a screen.

use std::sync::Arc;

use tickdelve_rules::schema::{Aim, Spell, UseVerb};
use tickdelve_sim::{Command, View};

use super::pointer;
use crate::describe::character::has_choice;
use crate::describe::forecast;
use crate::describe::forecast::Preview;
use crate::input::Target;
use crate::key::Key;
use crate::play::hints::has_refill;
use crate::play::{Play, graphics, quick_bar};
use crate::screen::{KeyHint, QuickSlot, Timeline};
use crate::settings::action::Action;
use crate::settings::{Keymap, Settings};

#[derive(Clone)]
pub(super) struct Guidance {
    pub(super) timeline: Arc<Timeline>,
    /// The most health that the next action could cost.
    pub(super) at_risk: i32,
    pub(super) suggestions: Arc<[KeyHint]>,
    pub(super) quick_bar: Arc<[QuickSlot]>,
}

impl Play {
    /// In a crowd, most screens show only that someone else has walked by, and keep the last guidance.
    pub(super) fn guidance(
        &mut self,
        view: View<'_>,
        settings: &Settings,
        is_graphical: bool,
        selected: Option<Command>,
    ) -> Guidance {
        let can_keep = view.is_shared()
            && selected.is_none()
            && self.pointed.is_none()
            && self.cursor.is_none();
        let digest = can_keep.then(|| view.digest_of_choices());
        match &self.kept_guidance {
            Some((then, guidance)) if Some(*then) == digest => guidance.clone(),
            _ => {
                let guidance = self.work_out_guidance(view, settings, is_graphical, selected);
                self.kept_guidance = digest.map(|digest| (digest, guidance.clone()));
                guidance
            }
        }
    }

    pub(crate) fn forget_guidance(&mut self) {
        self.kept_guidance = None;
    }

    fn work_out_guidance(
        &mut self,
        view: View<'_>,
        settings: &Settings,
        is_graphical: bool,
        selected: Option<Command>,
    ) -> Guidance {
        let keys = &settings.keys;
        let mut previews: Vec<_> = match &self.cursor {
            Some(cursor) => cursor.preview(view).into_iter().collect(),
            None => {
                self.spell_to_repeat(view).into_iter().chain(forecast::previews(view)).collect()
            }
        };
        let pointed = selected
            .or_else(|| self.pointed_command(view))
            .filter(|_| self.cursor.is_none())
            .and_then(|command| pointer::preview(view, command));
        let chosen = match (pointed, &self.pointed) {
            (Some(preview), _) => {
                previews.push(preview);
                Some(previews.len() - 1)
            }
            (_, &Some(Target::Choice(number))) if number < previews.len() => Some(number),
            _ => None,
        };
        let shown = chosen.or(self.timeline.previewed.checked_rem(previews.len()));
        let mut timeline = self.timeline.timeline(view, &previews, shown, keys);
        let at_risk = match (&self.cursor, &self.question, shown) {
            (Some(_), _, Some(_)) => previews[0].forecast.worst,
            (_, Some(question), _) => {
                view.forecast(&question.command).map_or(0, |forecast| forecast.worst)
            }
            (.., Some(shown)) if shown > 0 || chosen.is_some() => previews[shown].forecast.worst,
            _ => forecast::worst_ahead(view, &previews),
        };

        if is_graphical {
            graphics::add_attacks(view, &mut timeline);
        }
        let has_prompt = self.cursor.is_some() || self.question.is_some();
        Guidance {
            timeline: Arc::new(timeline),
            at_risk,
            suggestions: if has_prompt { Arc::default() } else { suggestions(view, keys).into() },
            quick_bar: if is_graphical {
                quick_bar::slots(view, settings).into()
            } else {
                Arc::default()
            },
        }
    }

    /// Someone who has just cast a spell at a foe is likely to cast it again.
    fn spell_to_repeat(&self, view: View<'_>) -> Option<Preview> {
        let command =
            self.command_to_repeat(view).filter(|_| view.foes().any(|foe| foe.is_hunting()))?;
        let Command::Cast { spell, .. } = &command else { return None };
        let spell = &view.rules()[view.rules().find::<Spell>(spell).ok()?];
        (spell.usage.aim != Aim::User)
            .then(|| Preview::of(view, &spell.name, command, Some(Action::Repeat)))?
    }
}

/// The few keys that matter most just now.
fn suggestions(view: View<'_>, keys: &Keymap) -> Vec<KeyHint> {
    if view.outcome().is_some() {
        return vec![KeyHint::new(Key::Enter, "how it ended")];
    }
    let calm = view.threat().is_none();
    let can_fire = view.missile_strike(view.best_missile()).is_some();
    let has_cards = view.abilities().any(|(id, _)| view.is_card(id));
    let can_absorb = view.pile(view.pos()).any(|item| view.absorption(&item).is_some());
    let onward = view.depth_below(view.pos()).map(|depth| format!("go in, to depth {depth}"));
    let offers = [
        (!view.has_luck() && view.totals().actions > 0, Action::Undo, "undo"),
        (!view.has_luck(), Action::Goal, "hint, restart"),
        (view.check(&Command::Raise).is_ok(), Action::Raise, "raise"),
        (calm && has_choice(view), Action::Choose, "choose"),
        (view.shop().is_some(), Action::Shop, "browse"),
        (
            view.check(&Command::Enter { force: true }).is_ok(),
            Action::Descend,
            onward.as_deref().unwrap_or("go in"),
        ),
        (
            !view.invitations().is_empty()
                || calm && view.creatures().any(|other| other.player_name().is_some()),
            Action::Party,
            "party",
        ),
        (!calm && view.is_shared(), Action::Slow, "slow"),
        (view.altar_at(view.pos()).is_some(), Action::Pray, "pray"),
        (has_cards, Action::Ability, "play a card"),
        (calm && has_refill(view, UseVerb::Eat), Action::Eat, "eat"),
        (calm && has_refill(view, UseVerb::Quaff), Action::Quaff, "drink"),
        (view.check(&Command::Explore { force: false }).is_ok(), Action::Explore, "explore"),
        (!calm, Action::Fight, "fight"),
        (!calm && can_fire, Action::Fire, "fire"),
        (!calm && !view.spells().is_empty(), Action::Cast, "cast"),
        (!calm && !has_cards && view.abilities().next().is_some(), Action::Ability, "ability"),
        (view.pile(view.pos()).next().is_some(), Action::PickUp, "pick up"),
        (can_absorb, Action::Eat, "absorb"),
        (view.check(&Command::Rest).is_ok(), Action::Rest, "rest"),
        (
            calm && view.check(&Command::Descend).is_ok()
                && view.check(&Command::Enter { force: true }).is_err(),
            Action::Descend,
            if view.is_exiled() { "way back" } else { "descend" },
        ),
        (
            !calm
                && view
                    .check(&Command::Order { order: tickdelve_sim::Order::Free, target: None })
                    .is_ok(),
            Action::Orders,
            "orders",
        ),
        (true, Action::Look, "look"),
        (true, Action::Inventory, "pack"),
        (true, Action::Help, "help"),
    ];
    let offered = offers.into_iter().filter(|offer| offer.0);
    offered
        .filter_map(|(_, action, label)| Some(KeyHint::new(keys.keys(action).next()?, label)))
        .collect()
}
