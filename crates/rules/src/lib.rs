//! The schema of content packs, and their loading, overlaying and checking into immutable [`Rules`].
//!
//! Internal to Tickdelve: this interface may change in any release.

mod check;
mod colour;
mod curve;
pub mod describe;
pub mod effect;
mod formula;
mod frequency;
pub mod grammar;
mod id;
mod id_set;
mod json_schema;
mod loot;
mod origin;
mod pack;
mod property;
mod random;
mod rules;
pub mod schema;
pub mod search;
mod suggest;
pub mod text_file;
mod typical_foe;
mod units;
mod weighted;

pub use colour::Colour;
pub use curve::Curve;
pub use formula::{Formula, Quantity, Reading, ValueRange, Vars};
pub use frequency::{DepthTable, Frequency};
pub use id::{ContentKind, Id, IdMap, REFERENCE_MARK, Table, UnknownId};
pub use id_set::IdSet;
pub use loot::{AffixTable, Loot};
pub use origin::Suitability;
pub use pack::{
    Diagnostic, LoadResult, Manifest, Pack, SETTING, Severity, load, load_base, load_with_art,
};
pub use property::{Grants, Prop, Property, Props, prop};
pub use random::Rng;
pub use rules::{HasTable, Rules};
pub use suggest::nearest;
pub use typical_foe::TypicalFoe;
pub use units::{Aut, Depth, Energy, FineAut, Frames};
pub use weighted::WeightedTable;
