//! What this terminal can show, going by the environment.

use tickdelve_ui_term::Capabilities;

pub(super) fn detect() -> Capabilities {
    // The Windows console shows everything, and sets no variable to say so.
    let implied = |name: &str| match name {
        "COLORTERM" if cfg!(windows) => Some("truecolor".to_owned()),
        "LANG" if cfg!(windows) => Some("C.UTF-8".to_owned()),
        _ => None,
    };
    Capabilities::detect(|name| std::env::var(name).ok().or_else(|| implied(name)))
}
