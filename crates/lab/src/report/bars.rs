//! Bar charts, with a whisker over each bar for its interval.

use maud::{Markup, html};

use crate::interval::Estimate;

/// Nothing, if it has no bars.
pub(super) fn bars(title: &str, bars: impl IntoIterator<Item = (String, Estimate)>) -> Markup {
    let bars = Vec::from_iter(bars);
    let longest = bars.iter().map(|bar| bar.1.high).fold(f64::EPSILON, f64::max);
    let along = |value: f64| format!("{:.1}%", 100.0 * value.max(0.0) / longest);
    html! {
        @if !bars.is_empty() {
            figure {
                figcaption { b { (title) } }
                table.bars {
                    @for (label, figure) in &bars {
                        tr {
                            th { (label) }
                            td {
                                div.bar style={ "width:" (along(figure.value)) } {}
                                div.whisker style={ "margin-left:" (along(figure.low)) ";width:" (along(figure.high - figure.low.max(0.0))) } {}
                            }
                            td.note { (figure) }
                        }
                    }
                }
            }
        }
    }
}
