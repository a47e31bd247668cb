//! Sounds, which the browser makes from a few numbers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One tone or burst of noise. All those of one event are played together.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Sound {
    #[serde(default, skip_serializing)]
    pub name: String,
    pub on: SoundEvent,
    pub wave: Wave,
    /// Its pitch at the start, and at the end.
    pub hertz: (u16, u16),
    /// How long it lasts, in milliseconds.
    pub ms: u16,
    /// The milliseconds before it starts.
    #[serde(default)]
    pub delay: u16,
    /// In percent.
    pub volume: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SoundEvent {
    Step,
    Hit,
    Hurt,
    Miss,
    Block,
    Kill,
    Death,
    WindUp,
    Parry,
    Interrupt,
    Cast,
    Bolt,
    Burst,
    Heal,
    PickUp,
    Use,
    Door,
    Stairs,
    Level,
    Alert,
    Gold,
    Win,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Wave {
    Sine,
    Square,
    Sawtooth,
    Triangle,
    Noise,
}
