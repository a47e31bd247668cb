//! What each dialog holds.

mod abilities;
mod absorbing;
mod blueprints;
mod character;
mod creation;
mod ending;
mod find;
mod gods;
mod hotkeys;
mod ignoring;
mod inspect;
mod item;
mod keys;
mod manual;
mod melding;
mod menu;
mod pack;
mod party;
mod places;
mod review;
mod shop;
mod skills;
mod spells;
mod traits;

use tickdelve_rules::Id;
use tickdelve_rules::describe::Article;
use tickdelve_rules::schema::{Blueprint, God, Skill, Species};
use tickdelve_sim::{IgnoreRule, Name, Upshot, View};
use tickdelve_worldgen::{Pos, Seed};

use crate::Capabilities;
use crate::dialog::Dialog;
use crate::online::Online;
use crate::online::topics::OnlineTopic;
use crate::play::Play;
use crate::settings::action::Action;
use crate::{NewGame, Settings, Subject};
pub(crate) use item::notes;
pub(crate) use pack::Errand;
pub(crate) use places::doors;

#[derive(Clone)]
pub(crate) enum Topic {
    Help,
    Commands,
    Encyclopedia,
    Article(Article),
    Options,
    Keys,
    /// It waits for the key to bind.
    Rebind(Action),
    Trouble(String),
    Menu(MenuTopic),
    Game(GameTopic),
    Online(OnlineTopic),
}

#[derive(Clone)]
pub(crate) enum MenuTopic {
    Main,
    Seed,
    Species(Option<Seed>),
    Background(Id<Species>, Option<Seed>),
    Overwrite(NewGame),
    Backup(String),
    Scores,
}

#[derive(Clone)]
pub(crate) enum GameTopic {
    Pack(Errand),
    Held(char),
    Pile,
    Known,
    Ignore(Vec<IgnoreRule>),
    Cell(Pos),
    Find,
    Floors,
    Doors,
    Abilities,
    /// With what has been marked so far, once for each item of a stack.
    Absorb(Vec<absorbing::Spot>),
    Meld,
    Blueprints,
    Blueprint(Id<Blueprint>),
    Faith,
    Gods,
    Altar(Id<God>),
    Cast,
    Memorise,
    Skills,
    SkillTarget(Id<Skill>),
    Sheet,
    Traits,
    Shop,
    Ware(usize),
    Party,
    Invite,
    Give(Name),
    Hotkeys,
    Hotkey(u8),
    Log,
    Abandon,
    End,
    /// How many actions before the last.
    Review(usize),
    Upshot(Upshot),
}

impl From<MenuTopic> for Topic {
    fn from(topic: MenuTopic) -> Self {
        Self::Menu(topic)
    }
}

impl From<GameTopic> for Topic {
    fn from(topic: GameTopic) -> Self {
        Self::Game(topic)
    }
}

/// What dialogs draw on besides the subject.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) play: &'a Play,
    pub(crate) online: Option<&'a Online>,
    pub(crate) typed: &'a str,
    pub(crate) shown: Capabilities,
}

impl Topic {
    pub(crate) fn dialog(&self, subject: Subject<'_>, context: Context<'_>) -> Dialog {
        match (self, subject) {
            (Self::Help, _) => manual::help(&context.settings.keys),
            (Self::Commands, _) => manual::commands(subject.rules(), context),
            (Self::Encyclopedia, _) => manual::encyclopedia(subject.rules(), context),
            (Self::Article(article), _) => manual::article(article),
            (Self::Options, _) => menu::options(context.settings, context.online.is_some()),
            (Self::Keys, _) => keys::list(subject.rules(), context),
            (Self::Rebind(action), _) => keys::prompt(*action, context.settings),
            (Self::Trouble(trouble), _) => menu::trouble(trouble),
            (Self::Menu(MenuTopic::Seed), _) => menu::seed(context.typed),
            (Self::Menu(MenuTopic::Species(seed)), _) => creation::species(subject.rules(), seed),
            (Self::Menu(MenuTopic::Background(species, seed)), _) => {
                creation::backgrounds(subject.rules(), *species, seed)
            }
            (Self::Menu(MenuTopic::Main), Subject::Menu(rules, lobby)) => menu::main(rules, lobby),
            (Self::Menu(MenuTopic::Overwrite(game)), Subject::Menu(_, lobby)) => {
                menu::overwrite(lobby, game)
            }
            (Self::Menu(MenuTopic::Backup(trouble)), _) => menu::backup(trouble),
            (Self::Menu(MenuTopic::Scores), Subject::Menu(_, lobby)) => menu::scores(lobby),
            (Self::Online(topic), _) => context
                .online
                .map(|online| topic.dialog(subject, online, context.typed))
                .unwrap_or_default(),
            (Self::Game(topic), Subject::Game(view)) if view.is_shared() && topic.is_live() => {
                topic.dialog(view, context).live()
            }
            (Self::Game(topic), Subject::Game(view)) => topic.dialog(view, context),
            (Self::Menu(_) | Self::Game(_), _) => Dialog::default(),
        }
    }
}

impl GameTopic {
    /// Whether monsters, other players or time can change what it lists in the shared world.
    fn is_live(&self) -> bool {
        use GameTopic::{Abilities, Absorb, Doors, Find, Give, Known, Meld, Memorise, Pack};
        use GameTopic::{Blueprints, Cast, Floors, Hotkey, Party, Pile};
        matches!(
            self,
            Pack(_)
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
        )
    }

    fn dialog(&self, view: View<'_>, context: Context<'_>) -> Dialog {
        match *self {
            Self::Pack(ref errand) => pack::chooser(view, errand),
            Self::Held(letter) => pack::held(view, letter),
            Self::Pile => pack::pile(view),
            Self::Known => item::known(view, context),
            Self::Ignore(ref rules) => ignoring::chooser(view, rules),
            Self::Cell(pos) => inspect::cell(view, pos),
            Self::Find => find::dialog(view, context.typed),
            Self::Shop => shop::wares(view),
            Self::Ware(index) => shop::ware(view, index),
            Self::Party => party::roster(view),
            Self::Invite => party::invite(context.typed),
            Self::Give(to) => party::give(view, to),
            Self::Hotkeys => hotkeys::list(context.settings),
            Self::Hotkey(number) => hotkeys::chooser(view, number),
            Self::Floors => places::floors(view),
            Self::Doors => places::which_door(view),
            Self::Abilities => abilities::chooser(view),
            Self::Absorb(ref marked) => absorbing::chooser(view, marked),
            Self::Meld => melding::chooser(view),
            Self::Blueprints => blueprints::list(view),
            Self::Blueprint(id) => blueprints::page(view, id),
            Self::Faith => gods::faith(view),
            Self::Gods => gods::list(view),
            Self::Altar(god) => gods::altar(view, god),
            Self::Cast => spells::to_cast(view),
            Self::Memorise => spells::to_memorise(view),
            Self::Skills => skills::list(view, context.shown.plain),
            Self::SkillTarget(skill) => skills::target(view, skill, context.typed),
            Self::Sheet => character::sheet(view),
            Self::Traits => traits::page(view),
            Self::Log => {
                let mut dialog = Dialog::new("Messages").starting_at_end();
                context.play.log.paragraphs().for_each(|paragraph| dialog.text(paragraph));
                dialog
            }
            Self::Abandon => ending::abandon(),
            Self::End => ending::end(view, context.play),
            Self::Review(back) => review::moment(back, context),
            Self::Upshot(upshot) => review::upshot(upshot),
        }
    }
}
