//! Line charts in SVG, with each line's interval shaded around it.

use maud::{Markup, html};

use crate::interval::Estimate;
use crate::outliers::Measured;

const LEFT: f64 = 46.0;
const RIGHT: f64 = 488.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 200.0;
/// A line of no more points than this has each of them marked.
const MOST_MARKS: usize = 40;

pub(super) struct Chart<'a> {
    pub(super) title: &'a str,
    pub(super) across: &'a str,
    pub(super) series: Vec<Series<'a>>,
}

pub(super) struct Series<'a> {
    pub(super) label: &'a str,
    pub(super) points: Vec<(i32, Estimate)>,
}

/// Runs between round numbers.
struct Axis {
    first: f64,
    step: f64,
    steps: u32,
}

impl Axis {
    fn spanning(values: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let (least, most) = (values.clone().reduce(f64::min)?, values.reduce(f64::max)?);
        let rough = ((most - least) / 5.0).max(1.0);
        let decade = 10_f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0, 10.0].into_iter().find(|times| times * decade >= rough)? * decade;
        let first = (least / step).floor() * step;
        Some(Self { first, step, steps: (((most - first) / step).ceil() as u32).max(1) })
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..=self.steps).map(|at| self.first + f64::from(at) * self.step)
    }

    /// To a tenth of a pixel, which keeps the page small.
    fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        let along = (value - self.first) / (self.step * f64::from(self.steps));
        ((from + along.clamp(0.0, 1.0) * (to - from)) * 10.0).round() / 10.0
    }
}

impl Chart<'_> {
    /// Nothing, if it has no points.
    pub(super) fn draw(&self) -> Markup {
        let points = self.series.iter().flat_map(|series| &series.points);
        let across = Axis::spanning(points.clone().map(|point| point.0.into()));
        let up = Axis::spanning(points.flat_map(|point| [0.0, point.1.value, point.1.high]));
        let Some((across, up)) = across.zip(up) else { return html! {} };
        let (x, y) = (|at| across.place(at, LEFT, RIGHT), |at| up.place(at, BOTTOM, TOP));
        let path = |series: &Series<'_>, edge: fn(Estimate) -> f64| -> Vec<String> {
            let place = |&(at, figure): &(i32, _)| format!("{},{}", x(at.into()), y(edge(figure)));
            series.points.iter().map(place).collect()
        };
        html! {
            figure {
                figcaption {
                    b { (self.title) }
                    @if self.series.len() > 1 {
                        @for (at, series) in self.series.iter().enumerate() {
                            span class={ "key series" (at) } { (series.label) }
                        }
                    }
                }
                svg viewBox="0 0 500 238" role="img" aria-label=(self.title) {
                    @for tick in up.ticks() {
                        line x1=(LEFT) x2=(RIGHT) y1=(y(tick)) y2=(y(tick)) {}
                        text x=(LEFT - 6.0) y=(y(tick) + 4.0) text-anchor="end" { (tick) }
                    }
                    @for tick in across.ticks() {
                        text x=(x(tick)) y=(BOTTOM + 16.0) text-anchor="middle" { (tick) }
                    }
                    text x=(LEFT.midpoint(RIGHT)) y=(BOTTOM + 33.0) text-anchor="middle" { (self.across) }
                    @for (at, series) in self.series.iter().enumerate() {
                        @let back = path(series, |figure| figure.low).into_iter().rev();
                        @let outline: Vec<String> = path(series, |figure| figure.high).into_iter().chain(back).collect();
                        g class={ "series" (at) } {
                            polygon points=(outline.join(" ")) {}
                            polyline points=(path(series, |figure| figure.value).join(" ")) {}
                            @for (at, figure) in series.points.iter().filter(|_| series.points.len() <= MOST_MARKS) {
                                circle cx=(x((*at).into())) cy=(y(figure.value)) r="3" { title { (at) ": " (figure) } }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// A dot for each entry, on a scale of ratios. Those that are odd are named.
pub(super) fn scatter(title: &str, across: &str, dots: &[Measured]) -> Markup {
    let height = |dot: &Measured| dot.ratio.clamp(0.01, 1000.0).log10();
    let Some(axis) = Axis::spanning(dots.iter().map(|dot| dot.across)) else { return html! {} };
    let (least, most) = dots.iter().map(height).fold((-1.0_f64, 1.0_f64), |(least, most), at| {
        (least.min(at.floor()), most.max(at.ceil()))
    });
    let up = Axis { first: least, step: 1.0, steps: (most - least) as u32 };
    let (x, y) = (|at| axis.place(at, LEFT, RIGHT), |at| up.place(at, BOTTOM, TOP));
    html! { figure {
    figcaption { b { (title) } }
    svg viewBox="0 0 500 238" role="img" aria-label=(title) {
    @for tick in up.ticks() {
    line x1=(LEFT) x2=(RIGHT) y1=(y(tick)) y2=(y(tick)) {}
    text x=(LEFT - 6.0) y=(y(tick) + 4.0) text-anchor="end" { "×" (10_f64.powi(tick as i32)) }
    }
    @for tick in axis.ticks() { text x=(x(tick)) y=(BOTTOM + 16.0) text-anchor="middle" { (tick) } }
    text x=(LEFT.midpoint(RIGHT)) y=(BOTTOM + 33.0) text-anchor="middle" { (across) }
    @for dot in dots {
    @let (left, top) = (x(dot.across), y(height(dot)));
    g class={ "series" (u8::from(dot.is_odd)) } { circle cx=(left) cy=(top) r=(if dot.is_odd { 4 } else { 2 }) { title { (dot.id) ": ×" (format!("{:.2}", dot.ratio)) } } }
    @if dot.is_odd { @let is_right = left > LEFT.midpoint(RIGHT); text x=(left + if is_right { -7.0 } else { 7.0 }) y=(top + 4.0) text-anchor=(if is_right { "end" } else { "start" }) { (dot.id) } }
    } } } }
}
