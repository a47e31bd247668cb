//! What each dialog holds.

mod abilities;
mod absorbing;
mod archive;
mod arranging;
mod blueprints;
mod character;
mod choices;
mod creation;
mod ending;
mod find;
mod gods;
mod hotkeys;
mod ignoring;
mod inspect;
mod inventory;
mod item;
mod keys;
mod manual;
mod melding;
mod menu;
mod online;
mod party;
mod places;
mod review;
mod sandbox;
mod scenarios;
mod shop;
mod skills;
mod spells;
mod traits;

use tickdelve_sim::View;

use crate::dialog::Dialog;
use crate::dialog::page::{GamePage, MenuPage, Page};
use crate::host::Subject;
use crate::online::Online;
use crate::play::Play;
use crate::settings::Settings;

/// What dialogs draw on besides the subject.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) play: &'a Play,
    pub(crate) online: Option<&'a Online>,
    pub(crate) typed: &'a str,
    pub(crate) is_spoken: bool,
    pub(crate) is_graphical: bool,
}

impl Page {
    pub(crate) fn dialog(&self, subject: Subject<'_>, context: Context<'_>) -> Dialog {
        match (self, subject) {
            (Self::Help, _) => manual::help(context),
            (Self::Commands, _) => manual::commands(subject.rules(), context),
            (Self::Encyclopedia, _) => manual::encyclopedia(subject.rules(), context),
            (Self::Article(article), _) => manual::article(article),
            (Self::Options, _) => menu::options(context),
            (Self::Keys, _) => keys::list(subject.rules(), context),
            (Self::Rebind(action), _) => keys::prompt(*action, context.settings),
            (Self::Error(error), _) => menu::error(error),
            (Self::Scenarios(mode), _) => scenarios::list(subject, *mode, context.settings),
            (Self::Challenges(chosen), _) => scenarios::challenges(subject.rules(), chosen),
            (Self::Archive(page, games), _) => {
                archive::page(subject.rules(), *page, games, context.online)
            }
            (Self::Morgue(text), _) => archive::morgue(text),
            (Self::Menu(MenuPage::Seed), _) => menu::seed(context.typed),
            (Self::Menu(MenuPage::Species(seed)), _) => creation::species(subject.rules(), seed),
            (Self::Menu(MenuPage::Background(species, seed)), _) => {
                creation::backgrounds(subject.rules(), *species, seed)
            }
            (Self::Menu(MenuPage::Main), Subject::Menu(rules, lobby)) => {
                menu::main(rules, lobby, context)
            }
            (Self::Menu(MenuPage::Overwrite(game)), Subject::Menu(_, lobby)) => {
                menu::overwrite(lobby, game)
            }
            (Self::Menu(MenuPage::Backup(error)), _) => menu::backup(error),
            (Self::Menu(MenuPage::Scores(sprint)), Subject::Menu(rules, lobby)) => {
                menu::scores(rules, lobby, *sprint)
            }
            (Self::Online(page), _) => context
                .online
                .map(|online| page.dialog(subject, online, context))
                .unwrap_or_default(),
            (Self::Game(page), Subject::Game(view)) if view.is_shared() && page.is_live() => {
                page.dialog(view, context).live()
            }
            (Self::Game(page), Subject::Game(view)) => page.dialog(view, context),
            (Self::Menu(_) | Self::Game(_), _) => Dialog::default(),
        }
    }
}

impl GamePage {
    /// Whether monsters, other players or time can change what it lists in the shared world.
    fn is_live(&self) -> bool {
        use GamePage::{
            Abilities, Absorb, Blueprints, Cast, Doors, Find, Floors, Give, Hotkey, Inventory,
            Known, Meld, Memorise, Party, Pile,
        };
        matches!(
            self,
            Inventory(_)
                | Pile
                | Known
                | Find
                | Floors
                | Doors
                | Abilities
                | Absorb(_)
                | Meld
                | Blueprints
                | Cast
                | Memorise
                | Party
                | Give(_)
                | Hotkey(_)
                | GamePage::Orders
        )
    }

    fn dialog(&self, view: View<'_>, context: Context<'_>) -> Dialog {
        match *self {
            Self::Inventory(ref purpose) => inventory::chooser(view, purpose),
            Self::InventoryItem(letter) => inventory::held(view, letter),
            Self::Pile => inventory::pile(view),
            Self::Known => item::known(view, context),
            Self::Ignore(ref rules) => ignoring::chooser(view, rules),
            Self::Cell(pos) => {
                let mut dialog = inspect::cell(view, pos);
                arranging::add_marks(view, pos, &mut dialog);
                dialog
            }
            Self::Goal(shows_hint) => scenarios::goal_page(view, shows_hint),
            Self::Notes => arranging::notes(view),
            Self::Note(at) => arranging::note(view, at, context.typed),
            Self::Inscribe(letter) => arranging::inscribe(view, letter, context.typed),
            Self::Letter(letter) => arranging::letter(view, letter),
            Self::AutoPickUp => arranging::auto_pick_up(view, context.typed),
            Self::Orders => arranging::orders(view),
            Self::End if let Some(id) = view.scenario().filter(|_| !view.has_luck()) => {
                scenarios::result(view, id)
            }
            Self::Find => find::dialog(view, context.typed),
            Self::Sandbox => sandbox::dialog(view, context.typed),
            Self::Shop => shop::shop_items(view),
            Self::ShopItem(index) => shop::shop_item(view, index),
            Self::Party => party::members(view),
            Self::Invite => party::invite(context.typed),
            Self::Give(to) => party::give(view, to),
            Self::Hotkeys => hotkeys::list(context.settings),
            Self::Hotkey(number) => hotkeys::chooser(view, number),
            Self::Floors => places::floors(view),
            Self::Doors => places::which_door(view),
            Self::Abilities => abilities::chooser(view),
            Self::Choices => choices::chooser(view),
            Self::Absorb(ref marked) => absorbing::chooser(view, marked),
            Self::Meld => melding::chooser(view),
            Self::Blueprints => blueprints::list(view),
            Self::Blueprint(id) => blueprints::page(view, id),
            Self::Faith => gods::faith(view),
            Self::Gods => gods::list(view),
            Self::Altar(god) => gods::altar(view, god),
            Self::Cast => spells::to_cast(view),
            Self::Memorise => spells::to_memorise(view),
            Self::Skills => skills::list(view, context.is_spoken),
            Self::SkillTarget(skill) => skills::target(view, skill, context.typed),
            Self::Sheet => character::sheet(view),
            Self::Traits => traits::page(view),
            Self::Log => {
                let mut dialog = Dialog::new("Messages").starting_at_end();
                for paragraph in context.play.log.paragraphs() {
                    dialog.text(paragraph);
                }
                dialog
            }
            Self::Abandon => ending::abandon(),
            Self::End => ending::end(view, context.play),
            Self::Review(back) => review::reviewed_action(back, context),
            Self::PracticeResult(result) => review::result(result),
        }
    }
}
