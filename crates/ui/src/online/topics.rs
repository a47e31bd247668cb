//! The lobby's menu, and the dialogs about other people and their games.

use tickdelve_rules::Rules;
use tickdelve_rules::grammar::{capitalised, indefinite, printable};
use tickdelve_sim::{Build, Name};

use super::{Audience, Board, Call, Entrant, Lodgings, Online, Venue};
use crate::dialog::{Choice, Dialog, Entry};
use crate::paint::ink;
use crate::paint::text::{faint, plain, strong, tint};
use crate::settings::action::Action;
use crate::topics::{MenuTopic, Topic};
use crate::{Key, NewGame, Request, Subject};

const BOARDS: [(char, Board, &str); 5] = [
    ('w', Board::Shared, "shared world"),
    ('p', Board::Private, "private runs"),
    ('d', Board::Today, "today"),
    ('y', Board::Yesterday, "yesterday"),
    ('m', Board::Own, "mine"),
];

#[derive(Clone)]
pub(crate) enum OnlineTopic {
    Lobby,
    /// A character that is chosen above this dialog starts in its venue.
    Start(Venue),
    /// With the reason.
    Unloadable(Venue, String),
    Company,
    /// It asks for a name.
    Mute,
    Chat,
    Scores(Board, Vec<Entrant>),
    Morgue(String),
}

impl From<OnlineTopic> for Topic {
    fn from(topic: OnlineTopic) -> Self {
        Self::Online(topic)
    }
}

impl OnlineTopic {
    pub(crate) fn dialog(&self, subject: Subject<'_>, online: &Online, typed: &str) -> Dialog {
        match (self, subject) {
            (Self::Lobby, Subject::Lobby(_, lodgings)) => lobby(lodgings, online),
            (Self::Start(venue), Subject::Lobby(rules, own)) => start(rules, own, *venue),
            (Self::Lobby | Self::Start(_), _) => Dialog::default(),
            (Self::Unloadable(venue, reason), _) => unloadable(*venue, reason),
            (Self::Company, _) => company(online, matches!(subject, Subject::Lobby(..))),
            (Self::Mute, _) => mute_by_name(typed),
            (Self::Chat, _) => chat(online),
            (Self::Scores(board, entrants), _) => scores(*board, entrants),
            (Self::Morgue(text), _) => {
                let mut dialog = Dialog::new("Morgue file");
                dialog.paragraphs(text.lines().skip(2).map(printable));
                dialog
            }
        }
    }
}

fn call(call: Call) -> Choice {
    Choice::Ask(Request::Online(call))
}

fn entry(key: char, label: &str, aside: &str, choice: Choice) -> Entry {
    Entry::new(Some(key), plain(format!("{label:<16}")), choice).aside(faint(aside))
}

fn lobby(lodgings: &Lodgings, online: &Online) -> Dialog {
    let mut dialog = Dialog::default().root();
    let open = |topic: OnlineTopic| Choice::Open(topic.into());
    let daily = if lodgings.daily_is_spent { "played today" } else { "one ranked try a day" };
    let offers = [('w', "together, in real time"), ('p', "alone, turn by turn"), ('d', daily)];
    for (venue, (key, offer)) in Venue::ALL.into_iter().zip(offers) {
        dialog.entry(match &lodgings.unfinished[venue as usize] {
            Some(_) if venue == Venue::Daily && lodgings.daily_is_late => entry(
                key,
                venue.title(),
                "an earlier day's is unfinished",
                open(OnlineTopic::Start(venue)),
            ),
            Some(game) => entry(key, venue.title(), game, call(Call::Enter(venue, None))),
            None => entry(key, venue.title(), offer, open(OnlineTopic::Start(venue))),
        });
    }
    let present = format!("{} here; watch a game", online.company.len());
    let rest = [
        ('#', "Who is online", present.as_str(), open(OnlineTopic::Company)),
        ('t', "Talk", "", Choice::Do(Action::Talk(Audience::All))),
        ('h', "High scores", "and morgue files", call(Call::Scores(Board::Shared))),
        ('e', "Encyclopedia", "", Choice::Open(Topic::Encyclopedia)),
        ('o', "Options", "", Choice::Open(Topic::Options)),
        ('?', "Help", "", Choice::Open(Topic::Help)),
        ('q', "Quit", "", Choice::Ask(Request::Quit)),
    ];
    for (key, label, aside, choice) in rest {
        dialog.entry(entry(key, label, aside, choice));
    }
    dialog
}

fn start(rules: &Rules, lodgings: &Lodgings, venue: Venue) -> Dialog {
    let mut dialog = Dialog::new(venue.title());
    let open = |topic: MenuTopic| Choice::Open(topic.into());
    dialog.text(plain(match venue {
        Venue::Shared => {
            "Everyone is in one dungeon, and it does not wait for you. You start in \
                          the town, which is safe."
        }
        Venue::Private => "A dungeon of your own, which waits for your every move.",
        Venue::Daily => {
            "Everyone gets the same dungeon, with their own luck, and one try at it. A game \
                         is ranked if it ends by midnight UTC, when the seed is made known."
        }
    }));
    dialog.gap();
    if let Some(game) = &lodgings.unfinished[venue as usize]
        && venue == Venue::Daily
        && lodgings.daily_is_late
    {
        dialog.text(tint(
            "Your game from an earlier day is unfinished, and no longer ranked. Finish it or \
             abandon it, and then you can play today's.",
            ink::WARNING,
        ));
        dialog.gap();
        dialog.entry(entry('c', "Continue it", game, call(Call::Enter(venue, None))));
    } else if venue == Venue::Daily && lodgings.daily_is_spent {
        dialog.text(tint("You have had today's try.", ink::WARNING));
    } else {
        let start = &rules.tuning.start;
        let (species, background) = (start.first_species, start.first_background);
        let who = indefinite(&format!("{} {}", rules[species].name, rules[background].name));
        let game = NewGame { build: Build::new(species, background), seed: None };
        dialog.entry(entry('p', "Play now", &format!("as {who}"), Choice::Propose(game)));
        let choose = open(MenuTopic::Species(None));
        dialog.entry(entry('n', "New character", "choose who you are", choose));
    }
    match (venue, &lodgings.yesterdays_seed) {
        (Venue::Private, _) => {
            dialog.entry(entry('s', "Seeded dungeon", "unranked", open(MenuTopic::Seed)));
        }
        (Venue::Daily, Some(seed)) => {
            dialog.gap();
            dialog.text(faint(format!("Yesterday's seed was {seed}.")));
        }
        _ => {}
    }
    dialog
}

fn unloadable(venue: Venue, reason: &str) -> Dialog {
    let mut dialog = Dialog::new(venue.title());
    dialog.text(plain(capitalised(&printable(reason))));
    dialog.gap();
    dialog.text(plain(match venue {
        Venue::Daily => {
            "You can set it aside instead. It still counts as that day's try, and only the host \
             can put it back."
        }
        _ => "To start another, you can set it aside. Only the host can put it back.",
    }));
    dialog.confirm("set it aside", call(Call::SetAside(venue)));
    dialog
}

fn company(online: &Online, in_lobby: bool) -> Dialog {
    let mut dialog = Dialog::new(format!("Who is online ({})", online.company.len())).live();
    for other in online.company.iter() {
        let (mark, choice) = if in_lobby && other.watchable {
            ("  watch", call(Call::Watch(other.name.clone())))
        } else {
            ("", Choice::Stay)
        };
        let label = strong(format!("{:<17}", other.name)) + plain(&other.doing);
        let entry = Entry::new(None, label, choice).aside(tint(mark, ink::GOOD));
        dialog.entry(with_mute_button(entry, &other.name, online));
    }
    for name in online.muted.iter() {
        if online.company.iter().all(|other| other.name != *name) {
            let entry = Entry::new(None, faint(format!("{name:<17}offline")), Choice::Stay);
            dialog.entry(with_mute_button(entry, name, online));
        }
    }
    dialog.button(Key::Char('M'), "mute by name", Choice::Open(OnlineTopic::Mute.into()));
    let label = if online.allows_watching { "stop others watching" } else { "let others watch" };
    dialog.button(Key::Char('a'), label, call(Call::AllowWatching(!online.allows_watching)));
    dialog.button(Key::Char('c'), "chat so far", Choice::Open(OnlineTopic::Chat.into()));
    dialog
}

fn with_mute_button(entry: Entry, name: &str, online: &Online) -> Entry {
    let is_muted = online.muted.iter().any(|muted| muted == name);
    let (entry, label) = if is_muted {
        (entry.aside(tint("  muted", ink::WARNING)), "unmute")
    } else {
        (entry, "mute")
    };
    entry.id(name).button(Key::Char('m'), label, call(Call::Mute(name.to_owned(), !is_muted)))
}

fn mute_by_name(typed: &str) -> Dialog {
    let mut dialog = Dialog::new("Mute whom?").with_field("Name");
    dialog.text(plain("You will get no chat or invitations from them. They need not be online."));
    match typed.trim().parse::<Name>() {
        Ok(name) => dialog.button(Key::Enter, "mute", call(Call::Mute(name.to_string(), true))),
        Err(rule) if typed.trim().len() > 1 => dialog.text(tint(rule, ink::WARNING)),
        Err(_) => {}
    }
    dialog
}

fn chat(online: &Online) -> Dialog {
    let mut dialog = Dialog::new("Chat").starting_at_end();
    online.chat.paragraphs().for_each(|paragraph| dialog.text(paragraph));
    if online.chat.paragraphs().next().is_none() {
        dialog.text(faint("Nobody has spoken since you came."));
    }
    dialog
}

fn scores(board: Board, entrants: &[Entrant]) -> Dialog {
    let name = BOARDS.iter().find(|known| known.1 == board).map_or("", |known| known.2);
    let mut dialog = Dialog::new(format!("High scores: {name}"));
    if entrants.is_empty() {
        dialog.text(plain("No game has been finished yet."));
    }
    for (Entrant { id, name, unranked, row }, rank) in entrants.iter().zip(1..) {
        let label = faint(format!("{rank:>3} "))
            + tint(format!("{:>7} ", row.score), ink::BRASS)
            + strong(name)
            + plain(format!(", {}", printable(&row.character)));
        let entry = Entry::new(None, label, call(Call::Morgue(*id)))
            .aside(faint(if *unranked { "unranked" } else { "" }))
            .detail(faint(format!("{}, {} actions", printable(&row.fate), row.actions)));
        let entry = entry.button(Key::Enter, "morgue file", call(Call::Morgue(*id)));
        dialog.entry(if board == Board::Own {
            entry.button(Key::Char('r'), "replay", call(Call::Replay(*id)))
        } else {
            entry
        });
    }
    for (key, other, label) in BOARDS.into_iter().filter(|known| known.1 != board) {
        dialog.button(Key::Char(key), label, call(Call::Scores(other)));
    }
    dialog
}
