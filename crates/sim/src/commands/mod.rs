//! From a command to an action: checking it, warning of harm, and carrying it out.
//! Checking reads only the view, so a refusal gives nothing away.

pub(crate) mod auto;
pub(crate) mod displacement;
pub(crate) mod item_actions;
pub(crate) mod perform;
pub(crate) mod preview;
pub(crate) mod rounds;
pub(crate) mod shopping;
pub(crate) mod targeting;
pub(crate) mod validate;
pub(crate) mod warn;

pub(crate) mod arranging;
