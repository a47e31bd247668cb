//! What a terminal can show, going by its environment.

use crate::{Capabilities, Colours};

impl Capabilities {
    pub fn detect(environment: impl Fn(&str) -> Option<String>) -> Self {
        let variable = |name: &str| environment(name).unwrap_or_default().to_lowercase();
        let term = variable("TERM");
        let colours = if !variable("NO_COLOR").is_empty() || term.starts_with("vt") {
            Colours::None
        } else if matches!(&*variable("COLORTERM"), "truecolor" | "24bit")
            || term.ends_with("-direct")
        {
            Colours::True
        } else if term.contains("256") {
            Colours::Indexed
        } else {
            Colours::Sixteen
        };
        let locales = ["LC_ALL", "LC_CTYPE", "LANG"].map(variable);
        let locale = locales.into_iter().find(|locale| !locale.is_empty()).unwrap_or_default();
        Self { colours, unicode: locale.replace('-', "").contains("utf8"), plain: term == "dumb" }
    }
}
