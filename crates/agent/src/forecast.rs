//! The forecast, as JSON.

use serde_json::{Map, Value, json};
use tickdelve_rules::ValueRange;
use tickdelve_sim::{Command, Duration, Refusal, View};
use tickdelve_worldgen::Dir;

pub fn json(view: View<'_>, command: &Command) -> Result<Value, Refusal> {
    let forecast = view.forecast(command)?;
    let answers = forecast.answers.iter().map(|answer| {
        json!({
            "id": answer.id,
            "kind": view.rules().key(answer.kind),
            "alert": answer.alert,
            "actions": range(answer.actions),
            "likely": answer.likely,
            "worst": answer.worst,
        })
    });
    Ok(json!({
        "aut": forecast.duration.map_or(0.0, mean_aut),
        "aut_range": range(forecast.duration.map(Duration::range).unwrap_or_default()),
        "worst": forecast.worst,
        "death_permille": if forecast.worst >= view.hp() { view.death_permille(command)? } else { 0 },
        "uncertain": forecast.uncertain,
        "answers": answers.collect::<Value>(),
    }))
}

/// For the commands that a player weighs at every turn. One that would be refused has null.
pub(crate) fn of_usual_commands(view: View<'_>) -> Value {
    let of = |command: Command| json(view, &command).unwrap_or(Value::Null);
    let name = |dir: Dir| json!(dir).as_str().unwrap_or_default().to_owned();
    let steps: Map<_, _> =
        Dir::ALL.into_iter().map(|dir| (name(dir), of(Command::step(dir)))).collect();
    json!({
        "wait": of(Command::Wait),
        "fight": of(Command::Fight { force: false }),
        "fire": of(Command::Fire { item: None, target: None }),
        "move": steps,
    })
}

pub(crate) fn mean_aut(duration: Duration) -> f64 {
    f64::from(duration.mean().0) / 100.0
}

pub(crate) fn range(span: ValueRange) -> Value {
    json!([span.low, span.high])
}
