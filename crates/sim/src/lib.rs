//! The world: commands in, events out, under either clock, and what each player knows of it.
//!
//! Internal to Tickdelve: this interface may change in any release.

mod commands;
mod state;
mod systems;
mod view;
mod world;

pub use state::actor::monster::Awareness;
pub use state::actor::strike::Strike;
pub use state::actor::{ActiveStatus, ActorId, DamageSource, Side};
pub use state::character::build::{Build, BuildError};
pub use state::character::faith::Faith;
pub use state::character::history::{GameTotals, Milestone, MilestoneKind, Outcome};
pub use state::character::ignoring::IgnoreRule;
pub use state::character::notes::Note;
pub use state::character::skills::SkillTraining;
pub use state::command::{Command, Order};
pub use state::costs::Costs;
pub use state::duration::{Duration, FRAMES_PER_SECOND, LostBlows};
pub use state::event::{AttackKind, AttackLine, Crowd, Event, PerceivedActor, Sound, StopReason};
pub use state::geometry::sight::SIGHT_RADIUS;
pub use state::known_item::KnownItem;
pub use state::party::PartyMember;
pub use state::player_name::PlayerName;
pub use state::refusal::{Refusal, Risk};
pub use state::trace::TraceEntry;
pub use systems::character_view::CharacterView;
pub use systems::character_view::combat_stats::CombatStats;
pub use systems::character_view::comparison::{GearComparison, GearVerdict};
pub use systems::character_view::inventory::InventoryItem;
pub use systems::combat::odds::{StrikeOdds, mean_damage};
pub use systems::items::absorbing::AbsorptionYield;
pub use systems::items::blueprints::BlueprintProgress;
pub use systems::magic::casting::CastingStats;
pub use view::View;
pub use view::aim::Trajectory;
pub use view::creature::Creature;
pub use view::forecast::{FoeResponse, Forecast, death_band};
pub use view::fork::Fork;
pub use view::known_floors::KnownFloor;
pub use view::materials::Whereabouts;
pub use view::narration::{Message, MessageTone, narrate};
pub use view::records::{Records, Tally};
pub use view::schedule::{Moment, MomentKind};
pub use view::score::{Score, ScoreOutcome};
pub use view::shops::ShopItem;
pub use view::tiles::{RecordedFrame, Tile, TileLayer};
pub use world::arena::{ActorFacts, Arena};
pub use world::floor_step::{FloorMessages, FloorStep};
pub use world::practice::{PracticeFight, PracticeResult};
pub use world::sandbox::SandboxEdit;
pub use world::sharing::SharedOptions;
pub use world::storing::{StoredCharacter, StoredFloor, WorldHeader, WorldSnapshot};
pub use world::{PlayerId, World, WorldState};
