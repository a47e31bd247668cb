//! The line that an agent is sent.

use serde::Serialize;
use serde_json::Value;
use tickdelve_sim::{Refusal, View};

/// An error may quote the line that caused it.
const LONGEST_ERROR: usize = 1000;

#[derive(Serialize)]
pub struct Reply {
    view: Value,
    events: Vec<Value>,
    actions: u64,
    aut: u64,
    /// A server gives none, since it would tell of what the player cannot see.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hash: Option<String>,
    over: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forecast: Option<Value>,
    #[serde(flatten)]
    pub request_error: Option<RequestError>,
}

impl Reply {
    pub fn new(view: View<'_>, events: Vec<Value>) -> Self {
        Self {
            view: crate::view::json(view),
            events,
            actions: view.totals().actions,
            aut: view.totals().aut,
            hash: None,
            over: view.outcome().is_some(),
            forecast: None,
            request_error: None,
        }
    }
}

/// Why a line changed nothing.
#[derive(Serialize)]
pub struct RequestError {
    error: String,
    /// The same command with `force` would go ahead.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    confirm: bool,
}

impl From<anyhow::Error> for RequestError {
    fn from(error: anyhow::Error) -> Self {
        Self {
            error: error.to_string().chars().take(LONGEST_ERROR).collect(),
            confirm: matches!(error.downcast_ref(), Some(Refusal::Confirm(_))),
        }
    }
}
