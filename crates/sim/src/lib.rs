//! The world: commands in, events out, under either clock, and what each player knows of it.
//!
//! Internal to Tickdelve: this interface may change in any release.

mod action;
mod actor;
mod ai;
mod arena;
mod auto;
mod body;
mod character;
mod combat;
mod command;
mod company;
mod effects;
mod event;
mod floor;
mod magic;
mod narration;
mod refusal;
mod religion;
mod soundness;
mod space;
mod stage;
mod time;
mod view;
mod world;

pub use action::Ware;
pub use actor::{ActiveStatus, ActorId, Awareness, Side, Source};
pub use arena::{Arena, Trace, Vitals};
pub use body::{Progress, Yield};
pub use character::{Build, BuildError, Feat, IgnoreRule, Milestone, Outcome, Tally, Training};
pub use combat::{Odds, Strike, mean_damage};
pub use command::Command;
pub use company::{Comrade, Name};
pub use event::{Event, Manner, Stop, Who};
pub use magic::Mastery;
pub use narration::{Message, Mood, narrate};
pub use refusal::{Refusal, Risk};
pub use religion::Faith;
pub use space::SIGHT_RADIUS;
pub use time::{Duration, FRAMES_PER_SECOND, LostBlows};
pub use view::{
    Answer, Creature, Forecast, Held, KnownFloor, KnownItem, Layer, Profile, Rehearsal, Scene,
    Tile, Trajectory, Upshot, View,
};
pub use world::{Core, PlayerId, Sharing, Snapshot, State, StoredFloor, Traveller, World};
