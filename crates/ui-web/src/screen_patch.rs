//! Which parts of a screen are patched field by field, and which are sent whole.

use tickdelve_ui::screen::{
    ActionChoice, ActionForecast, Chart, ChartRow, ChatInput, CreatureRow, DialogView, FaithRow,
    Field, Figure, FigureState, Hud, KeyHint, LogEntry, Map, MeterRow, PartyRow, Prompt, QuickSlot,
    ReplayControls, RowView, Screen, Timeline,
};
use tickdelve_ui::text::{Bar, Ink, Span, Text};
use tickdelve_ui::{Key, Picture};
use tickdelve_worldgen::Pos;

use crate::patch::{Patch, write_member};

macro_rules! sent_whole {
    ($($kind:ty),*) => {$(
        impl Patch for $kind {
            const IS_WHOLE: bool = true;

            fn is_same(&self, other: &Self) -> bool {
                self == other
            }
        }
    )*};
}

/// Every field has to be named, so that a new one cannot be forgotten. Those after `except` are not in the JSON.
macro_rules! patched_by_field {
    ($($kind:ident { $($field:ident),* $(; except $($unsent:ident),*)? })*) => {$(
        impl Patch for $kind {
            fn is_same(&self, other: &Self) -> bool {
                let Self { $($field,)* $($($unsent: _,)*)? } = self;
                $($field.is_same(&other.$field))&&*
            }

            fn write_changes(&self, old: &Self, out: &mut Vec<u8>) -> bool {
                $(write_member(out, stringify!($field), &old.$field, &self.$field);)*
                true
            }
        }
    )*};
}

sent_whole!(
    bool,
    char,
    u8,
    u32,
    u64,
    usize,
    i32,
    String,
    &'static str,
    Pos,
    Ink,
    Key,
    Span,
    Picture
);
sent_whole!(FigureState, Prompt, RowView, Field, ChatInput, KeyHint);

impl<A: PartialEq + serde::Serialize, B: PartialEq + serde::Serialize> Patch for (A, B) {
    const IS_WHOLE: bool = true;

    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

impl Patch for Text {
    fn is_same(&self, other: &Self) -> bool {
        self == other
    }

    fn write_changes(&self, old: &Self, out: &mut Vec<u8>) -> bool {
        self.spans[..].write_changes(&old.spans, out)
    }
}

patched_by_field! {
    Screen {
        map, hud, timeline, guide, log, dialog, prompt, suggestions, shows_title, is_online, chat_input,
        watching, notice, replay, quick_bar, tooltip, is_still, is_colour_blind;
        except cues, speech
    }
    Map { width, height, visit, player, focus, cursor, marks, zone, figures, step_ms; except cells }
    Figure { key, pos, picture, gear, name, health, is_foe, state }
    Hud {
        character, level, level_progress, zone, depth, floor, health, mana, meters, faith, armour,
        evasion, block, strength, intelligence, dexterity, gold, weapon, blows, actions, aut, slowing,
        conditions, party, creatures
    }
    Bar { value, at_risk, most, ink }
    MeterRow { name, bar, has_maximum, tier }
    FaithRow { god, piety }
    PartyRow { name, health, fallen_for, depth }
    CreatureRow { pos, glyph, ink, name, health, behaviour, statuses, brief, advice }
    Timeline { actions, chart }
    ActionForecast { cost, responses, summary, risk, worst }
    Chart { span, action, length, is_delayed, risk, rows, choices }
    ChartRow { pos, glyph, ink, name, moments, windup, open, note, actions, attack }
    ActionChoice { key, verb, duration, ink, is_previewed, action, worst }
    LogEntry { text, is_new }
    QuickSlot { name, picture, note, key, is_ready }
    ReplayControls { title, status, progress, pace, keys }
    DialogView {
        id, title, picture, field, rows, selected, buttons, scroll, starts_at_end, has_two_columns,
        is_live, waits_for_animation
    }
}
