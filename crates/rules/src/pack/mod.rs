//! From folders of TOML to [`Rules`]: read, parse, overlay, decode, check.

mod collision;
mod decode;
mod diagnostic;
mod history;
mod manifest;
mod node;
mod overlay;
mod parsing;
mod replaced_lists;
mod source;
mod syntax;

pub(crate) use decode::Decoder;
pub(crate) use diagnostic::Report;
pub use diagnostic::{Diagnostic, Severity};
pub(crate) use history::overlap;
pub(crate) use manifest::MANIFEST;
pub use manifest::Manifest;
pub(crate) use overlay::{Catalogue, VERSION};
pub use source::{Pack, SETTING};
pub(crate) use syntax::{Node, Spot, Value};

use crate::{Rules, check};

/// The outcome of loading. There are rules only if no diagnostic is an error.
pub struct LoadResult {
    pub rules: Option<Rules>,
    pub diagnostics: Vec<Diagnostic>,
    /// The entries that the packs add, and those of the base game that they change, as `KIND.ID`.
    pub added: Vec<String>,
    pub changed: Vec<String>,
}

impl LoadResult {
    /// The rules, or every error as a compiler would print it.
    pub fn into_result(self) -> Result<Rules, String> {
        let errors = self.diagnostics.iter().filter(|found| found.severity == Severity::Error);
        self.rules.ok_or_else(|| {
            errors.map(|error| error.rendered.as_str()).collect::<Vec<_>>().join("\n\n")
        })
    }
}

/// Loads the base game with `overlays` on top of it, in order.
pub fn load(overlays: &[Pack]) -> LoadResult {
    load_with(overlays, Extent::Checked)
}

/// The same, with the sprites and the sounds.
pub fn load_with_art(overlays: &[Pack]) -> LoadResult {
    load_with(overlays, Extent::WithArt)
}

/// The base game alone. The tests check its sense, so that each launch need not.
pub fn load_base() -> LoadResult {
    load_with(&[], Extent::Unchecked)
}

pub(crate) fn base_fingerprint() -> u64 {
    let base = Pack::base();
    let packs = [&base];
    Catalogue::gather(&packs, false, &Report::new(&packs)).fingerprint()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Unchecked,
    Checked,
    WithArt,
}

fn load_with(overlays: &[Pack], extent: Extent) -> LoadResult {
    let (checks_sense, has_art) = (extent != Extent::Unchecked, extent == Extent::WithArt);
    let base = if has_art { Pack::base_with_art() } else { Pack::base() };
    let packs: Vec<&Pack> = std::iter::once(&base).chain(overlays).collect();
    let report = Report::new(&packs);
    let catalogue = Catalogue::gather(&packs, has_art, &report);
    let mut rules = build(&catalogue, &report, checks_sense, !overlays.is_empty());
    for collision in &catalogue.collisions {
        collision.warn(&report);
    }
    let diagnostics = report.finish();
    let (added, changed) = catalogue.history.added_and_changed();
    if let Some(rules) = &mut rules {
        rules.packs = overlays.iter().map(|pack| pack.origin.clone()).collect();
        let collisions = diagnostics.iter().filter(|found| found.severity == Severity::Collision);

        rules.collisions = collisions.cloned().collect();
        rules.manifests = (1..packs.len()).map(|pack| catalogue.manifests.of(pack)).collect();
        rules.pack_entries = [&added[..], &changed[..]].concat();
        if !overlays.is_empty() {
            rules.abilities_used_by_effects = catalogue.abilities_used_by_effects();
        }
    }
    LoadResult { rules, diagnostics, added, changed }
}

fn build(
    catalogue: &Catalogue<'_>,
    report: &Report<'_>,
    checks_sense: bool,
    has_packs: bool,
) -> Option<Rules> {
    let decoded = Rules::decode(&Decoder::new(catalogue, report));
    report.now_reading(None);
    // The checks follow references, which are only sound once everything has decoded.
    let mut rules = decoded.filter(|_| !report.has_errors())?;
    if checks_sense {
        rules.unfit_scenarios = check::check(&rules, catalogue, report, has_packs);
    }
    if report.has_errors() {
        return None;
    }
    if checks_sense {
        rules.fingerprint = catalogue.fingerprint().into();
    }
    rules.derive();
    Some(rules)
}
