//! The will of an artifact: what it wants of its wielder, and what it does about it.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Affix, GodRefusal, TriggerEvent};
use crate::{Formula, Id, Prop};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Ego {
    /// What it says on being put on or wielded. This should tell what it wants.
    pub greeting: String,
    /// Whom it will not serve.
    #[serde(default)]
    pub refuses: Vec<GodRefusal>,
    pub opinions: Vec<Opinion>,
    /// It gains a point of this affix at each of the `ranks` of favour.
    pub reward: Id<Affix>,
    pub ranks: Vec<u8>,
    /// What it says on reaching a rank.
    pub pleased: String,
    /// At this much favour below 0 it leaves its wielder, until they come to a new floor.
    pub patience: std::num::NonZeroU8,
    /// What it says then.
    pub leaving: String,
}

impl Ego {
    pub fn rank(&self, favour: i16) -> u8 {
        self.ranks.iter().filter(|&&from| favour >= from.into()).count() as u8
    }

    pub fn is_offended(&self, favour: i16) -> bool {
        favour <= -i16::from(self.patience.get())
    }
}

/// What an ego makes of one deed of its wielder's.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Opinion {
    /// As it follows "likes" or "dislikes": `stabs`.
    pub text: String,
    pub on: TriggerEvent,
    /// The other party has one of `has` and none of `lacks`.
    #[serde(default)]
    pub has: Vec<Prop>,
    #[serde(default)]
    pub lacks: Vec<Prop>,
    /// It counts only if this comes to more than 0 for the wielder.
    pub when: Option<Formula>,
    /// Negative for what it dislikes.
    pub favour: i8,
    /// Said every time if it dislikes the deed, and now and then if it likes it.
    pub says: String,
}
