//! What this terminal can show, going by the environment.

use tickdelve_ui::{Capabilities, Colours};

pub(super) fn detect() -> Capabilities {
    let variable = |name: &str| std::env::var(name).unwrap_or_default().to_lowercase();
    let term = variable("TERM");
    let colours = if !variable("NO_COLOR").is_empty() || term.starts_with("vt") {
        Colours::None
    } else if matches!(&*variable("COLORTERM"), "truecolor" | "24bit")
        || term.ends_with("-direct")
        || cfg!(windows)
    {
        Colours::True
    } else if term.contains("256") {
        Colours::Indexed
    } else {
        Colours::Sixteen
    };
    let locale =
        ["LC_ALL", "LC_CTYPE", "LANG"].map(variable).into_iter().find(|locale| !locale.is_empty());
    let unicode = locale.map_or(cfg!(windows), |locale| locale.replace('-', "").contains("utf8"));
    Capabilities { colours, unicode }
}
