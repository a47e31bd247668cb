//! Events as JSON, with content named by id and the log's words beside them.

use serde_json::{Value, json};
use tickdelve_rules::{REFERENCE_MARK, Rules};
use tickdelve_sim::{AttackKind, Event, PerceivedActor, ScoreOutcome, StopReason, View, narrate};

/// What the last command brought.
pub fn json(view: View<'_>) -> impl Iterator<Item = Value> {
    // Steps are for animation. The view already says where everyone is.
    let events = view.events().iter().filter(|event| !matches!(event, Event::Stepped { .. }));
    events.map(move |event| {
        let rules = view.rules();
        let mut value = fields(rules, event);
        name_references(rules, &mut value);
        value["text"] = narrate(rules, event).map(|message| message.text).into();
        value
    })
}

/// Most events go out as they are. These few hold indexes, or more than one shape, or secrets.
fn fields(rules: &Rules, event: &Event) -> Value {
    let mut value = json!(event);
    match event {
        Event::Hit { who, with: AttackKind::Weapon(kind), .. }
            if *who != PerceivedActor::Unseen =>
        {
            value["with"] = json!(kind);
        }
        Event::Hit { .. } => value["with"] = Value::Null,
        Event::Tier { meter, tier } => {
            value["tier"] = json!(rules[*meter].tiers.get(*tier).map(|tier| &tier.id));
        }
        Event::Stopped { why: StopReason::Because(_) } => value["why"] = json!("other"),
        Event::Ended { outcome } => {
            value["outcome"] = json!(ScoreOutcome::from(*outcome));
            value["killer"] = json!(outcome.killer().and_then(|source| source.key(rules)));
        }
        _ => {}
    }
    value
}

fn name_references(rules: &Rules, value: &mut Value) {
    if let Some(id) = referent(rules, value) {
        *value = json!(id);
    }
    match value {
        Value::Array(items) => {
            for item in items.iter_mut() {
                name_references(rules, item);
            }
        }
        Value::Object(fields) => {
            for item in fields.values_mut() {
                name_references(rules, item);
            }
        }
        _ => {}
    }
}

fn referent<'r>(rules: &'r Rules, value: &Value) -> Option<&'r String> {
    let (tag, index) = value.as_object()?.iter().next()?;
    rules.keys_of(tag.strip_prefix(REFERENCE_MARK)?)?.get(index.as_u64()? as usize)
}
