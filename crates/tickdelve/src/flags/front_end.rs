//! The flags that say where a game is shown.

use anyhow::Result;
use serde_json::json;
use tickdelve_rules::Rules;

use crate::browser::BrowserFrontEnd;
use crate::flags::GlobalFlags;
use crate::local::settings_file;
use crate::output;
use crate::terminal::TerminalFrontEnd;

#[derive(clap::Args, Default)]
pub(crate) struct FrontEndFlags {
    /// Tell everything in lines of text, for a screen reader
    #[arg(long)]
    pub(crate) plain: bool,
    /// Play in a browser, with pictures and sound
    #[arg(long, conflicts_with = "plain")]
    pub(crate) web: bool,
    /// Only print the address, and leave the browser for you to open
    #[arg(long, requires = "web")]
    no_open: bool,
}

impl FrontEndFlags {
    pub(crate) fn rules(&self, global: &GlobalFlags) -> Result<std::sync::Arc<Rules>> {
        if self.web { global.rules_with_art() } else { global.rules() }
    }

    pub(crate) fn terminal(&self, global: &GlobalFlags) -> Result<TerminalFrontEnd> {
        TerminalFrontEnd::open(
            settings_file::load(&global.data_dir()?.settings_file())?,
            self.plain,
        )
    }

    /// `rules` must hold the sprites.
    pub(crate) fn browser(&self, rules: &Rules, global: &GlobalFlags) -> Result<BrowserFrontEnd> {
        let mut browser = BrowserFrontEnd::listen(
            rules,
            settings_file::load(&global.data_dir()?.settings_file())?,
        )?;
        if global.json {
            output::json(&json!({ "url": browser.url() }))?;
        } else {
            output::print(format_args!(
                "Tickdelve is open at {}\nCtrl-C stops it, and saves any game that can be saved.",
                browser.url()
            ))?;
        }
        if !self.no_open && browser.open_browser().is_err() {
            output::note("No browser could be started. Please open that address yourself.");
        }
        Ok(browser)
    }
}
