//! What a pack says of itself under `[pack]`.

use std::fmt;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::diagnostic::Report;
use super::syntax::{Field, Spot, Value};
use super::{Node, Pack};
use crate::suggest;

pub(crate) const MANIFEST: &str = "pack";
const LONGEST_TEXT: usize = 100;

/// Who made a pack, and what it is called. Every field is optional.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Manifest {
    /// Saves and other packs know it by this, wherever it lies.
    pub name: Option<String>,
    pub version: Option<String>,
    pub author: Option<String>,
    /// The names of the packs that must be loaded before it.
    pub needs: Vec<String>,
}

impl Manifest {
    /// Whether both have a name, and it is the same.
    pub fn has_name_of(&self, other: &Self) -> bool {
        self.name
            .as_ref()
            .zip(other.name.as_ref())
            .is_some_and(|(ours, theirs)| ours.eq_ignore_ascii_case(theirs))
    }
}

/// `frost 1.2 by Ann`, or as much of that as is known.
impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let author = self.author.as_ref().map(|author| format!("by {author}"));
        f.write_str(
            &Vec::from_iter(
                [self.name.clone(), self.version.clone(), author].into_iter().flatten(),
            )
            .join(" "),
        )
    }
}

/// The manifest of each pack, as the files are read.
#[derive(Default)]
pub(crate) struct Manifests {
    by_pack: Vec<Option<Manifest>>,
    needs: Vec<(usize, String, Spot)>,
}

impl Manifests {
    pub(super) fn read(&mut self, pack: usize, section: &Field<'_>, report: &Report<'_>) {
        self.by_pack.resize(self.by_pack.len().max(pack + 1), None);
        if self.by_pack[pack].is_some() {
            return report
                .error(section.key_spot, "this pack already has a `[pack]` section".to_owned());
        }
        if !matches!(section.node.value, Value::Table(_)) {
            return report.error(
                section.key_spot,
                "write `[pack]`, and under it `name = \"...\"`".to_owned(),
            );
        }
        let mut manifest = Manifest::default();
        for Field { key, key_spot, node } in section.node.fields() {
            match &**key {
                "name" => manifest.name = text(node, report),
                "version" => manifest.version = text(node, report),
                "author" => manifest.author = text(node, report),
                "needs" => {
                    for need in node.as_list() {
                        manifest.needs.extend(
                            text(need, report)
                                .inspect(|name| self.needs.push((pack, name.clone(), need.spot))),
                        );
                    }
                }
                _ => {
                    let hint =
                        suggest::hint(key, ["name", "version", "author", "needs"].into_iter());
                    report.error(*key_spot, format!("unknown key `{key}`{hint}"));
                }
            }
        }
        self.by_pack[pack] = Some(manifest);
    }

    pub(super) fn of(&self, pack: usize) -> Manifest {
        self.by_pack.get(pack).cloned().flatten().unwrap_or_default()
    }

    /// Whether every pack comes after those that it needs. One with no name goes by that of its file or folder.
    pub(super) fn check_needs(&self, packs: &[&Pack], report: &Report<'_>) -> bool {
        let name_of = |at: usize| {
            self.of(at).name.or_else(|| {
                Some(Path::new(&packs[at].origin).file_stem()?.to_string_lossy().into_owned())
            })
        };
        let names = Vec::from_iter((0..packs.len()).map(|at| name_of(at).unwrap_or_default()));
        let mut are_met = true;
        for (pack, need, spot) in &self.needs {
            let message = match names.iter().position(|name| name.eq_ignore_ascii_case(need)) {
                Some(at) if at <= *pack => continue,
                Some(_) => format!("this pack needs `{need}`, so give that one first"),
                None => format!("this pack needs the pack `{need}`; add it with an earlier --pack"),
            };
            report.error(*spot, message);
            are_met = false;
        }
        are_met
    }
}

fn text(node: &Node<'_>, report: &Report<'_>) -> Option<String> {
    match &node.value {
        Value::Text(text) if (1..=LONGEST_TEXT).contains(&text.trim().chars().count()) => {
            return Some(text.trim().to_owned());
        }
        Value::Number(number) => return Some(number.to_string()),
        Value::Faulty => {}
        _ => report.error(
            node.spot,
            format!(
                "expected text of 1 to {LONGEST_TEXT} characters, in quotes, found {}",
                node.summary()
            ),
        ),
    }
    None
}
