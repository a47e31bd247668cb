//! The lobby's menu, and the dialogs about other people and their games.

use tickdelve_rules::Rules;
use tickdelve_rules::grammar::{capitalised, indefinite, printable};
use tickdelve_sim::{Build, PlayerName};

use crate::dialog::page::{MenuPage, OnlinePage, Page};
use crate::dialog::{Choice, Dialog, Entry};
use crate::host::server::{
    ChatChannel, GameKind, Leaderboard, LobbyState, ScoreEntry, ServerRequest,
};
use crate::host::{ArchiveRequest, NewGame, Request, Subject};
use crate::key::Key;
use crate::online::Online;
use crate::settings::action::Action;
use crate::text::{Ink, faint, plain, strong, tint};

const BOARDS: [(char, Leaderboard, &str); 5] = [
    ('w', Leaderboard::Shared, "shared world"),
    ('p', Leaderboard::Private, "private runs"),
    ('d', Leaderboard::Today, "today"),
    ('y', Leaderboard::Yesterday, "yesterday"),
    ('m', Leaderboard::Own, "mine"),
];

impl OnlinePage {
    pub(crate) fn dialog(
        &self,
        subject: Subject<'_>,
        online: &Online,
        context: super::Context<'_>,
    ) -> Dialog {
        match (self, subject) {
            (Self::Lobby, Subject::Lobby(rules, lobby_state)) => {
                lobby(lobby_state, online, super::scenarios::menu_entries(rules, context.settings))
            }
            (Self::Start(game_kind), Subject::Lobby(rules, own)) => start(rules, own, *game_kind),
            (Self::Lobby | Self::Start(_), _) => Dialog::default(),
            (Self::Unloadable(game_kind, reason), _) => unloadable(*game_kind, reason),
            (Self::OnlinePlayers, _) => {
                online_players(online, matches!(subject, Subject::Lobby(..)))
            }
            (Self::Mute, _) => mute_by_name(context.typed),
            (Self::Chat, _) => chat(online),
            (Self::Scores(board, entries), _) => scores(subject.rules(), *board, entries),
        }
    }
}

fn server_request(server_request: ServerRequest) -> Choice {
    Choice::Ask(Request::Online(server_request))
}

fn entry(key: char, label: &str, aside: &str, choice: Choice) -> Entry {
    Entry::new(Some(key), plain(format!("{label:<16}")), choice).aside(faint(aside))
}

fn lobby(
    lobby_state: &LobbyState,
    online: &Online,
    modes: [(char, &str, String, Choice); 3],
) -> Dialog {
    let mut dialog = Dialog::default().root();
    let open = |page: OnlinePage| Choice::Open(page.into());
    let daily = if lobby_state.daily_is_spent { "played today" } else { "one ranked try a day" };
    let offers = [('w', "together, in real time"), ('p', "alone, turn by turn"), ('d', daily)];
    for (game_kind, (key, offer)) in GameKind::ALL.into_iter().zip(offers) {
        dialog.entry(match &lobby_state.unfinished[game_kind as usize] {
            Some(_) if game_kind == GameKind::Daily && lobby_state.daily_is_late => entry(
                key,
                game_kind.title(),
                "an earlier day's is unfinished",
                open(OnlinePage::Start(game_kind)),
            ),
            Some(game) => entry(
                key,
                game_kind.title(),
                game,
                server_request(ServerRequest::Enter(game_kind, None)),
            ),
            None => entry(key, game_kind.title(), offer, open(OnlinePage::Start(game_kind))),
        });
    }
    for (key, label, aside, choice) in modes {
        dialog.entry(entry(key, label, &aside, choice));
    }
    let present = format!("{} here; watch a game", online.online_players.len());
    let rest = [
        ('#', "Who is online", present.as_str(), open(OnlinePage::OnlinePlayers)),
        ('t', "Talk", "", Choice::Do(Action::Talk(ChatChannel::All))),
        ('h', "High scores", "and morgue files", server_request(ServerRequest::Scores(None))),
        (
            'r',
            "Records",
            "achievements and past games",
            Choice::Ask(Request::Archive(ArchiveRequest::Records)),
        ),
        ('e', "Encyclopedia", "", Choice::Open(Page::Encyclopedia)),
        ('o', "Options", "", Choice::Open(Page::Options)),
        ('?', "Help", "", Choice::Open(Page::Help)),
        ('q', "Quit", "", Choice::Ask(Request::Quit)),
    ];
    for (key, label, aside, choice) in rest {
        dialog.entry(entry(key, label, aside, choice));
    }
    dialog
}

fn start(rules: &Rules, lobby_state: &LobbyState, game_kind: GameKind) -> Dialog {
    let mut dialog = Dialog::new(game_kind.title());
    let open = |page: MenuPage| Choice::Open(page.into());
    dialog.text(plain(match game_kind {
        GameKind::Shared => {
            "Everyone is in one dungeon, and it does not wait for you. You start in \
                          the town, which is safe."
        }
        GameKind::Private | GameKind::Sprint => {
            "A dungeon of your own, which waits for your every move."
        }
        GameKind::Daily => {
            "Everyone gets the same dungeon, with their own luck, and one try at it. A game \
                         is ranked if it ends by midnight UTC, when the seed is made known."
        }
    }));
    dialog.gap();
    if let Some(game) = &lobby_state.unfinished[game_kind as usize]
        && game_kind == GameKind::Daily
        && lobby_state.daily_is_late
    {
        dialog.text(tint(
            "Your game from an earlier day is unfinished, and no longer ranked. Finish it or \
             abandon it, and then you can play today's.",
            Ink::Warning,
        ));
        dialog.gap();
        dialog.entry(entry(
            'c',
            "Continue it",
            game,
            server_request(ServerRequest::Enter(game_kind, None)),
        ));
    } else if game_kind == GameKind::Daily && lobby_state.daily_is_spent {
        dialog.text(tint("You have had today's try.", Ink::Warning));
    } else {
        let start = &rules.tuning.start;
        let (species, background) = (start.first_species, start.first_background);
        let who = indefinite(&format!("{} {}", rules[species].name, rules[background].name));
        let game = NewGame { build: Build::new(species, background), seed: None };
        dialog.entry(entry('p', "Play now", &format!("as {who}"), Choice::Propose(game)));
        let choose = open(MenuPage::Species(Default::default()));
        dialog.entry(entry('n', "New character", "choose who you are", choose));
    }
    match (game_kind, &lobby_state.yesterdays_seed) {
        (GameKind::Private, _) => {
            dialog.entry(entry(
                'x',
                "Challenges",
                "harder rules, higher score",
                Choice::Open(Page::Challenges(Vec::new())),
            ));
            dialog.entry(entry('s', "Seeded dungeon", "unranked", open(MenuPage::Seed)));
        }
        (GameKind::Daily, Some(seed)) => {
            dialog.gap();
            dialog.text(faint(format!("Yesterday's seed was {seed}.")));
        }
        _ => {}
    }
    dialog
}

fn unloadable(game_kind: GameKind, reason: &str) -> Dialog {
    let mut dialog = Dialog::new(game_kind.title());
    dialog.text(plain(capitalised(&printable(reason))));
    dialog.gap();
    dialog.text(plain(match game_kind {
        GameKind::Daily => {
            "You can set it aside instead. It still counts as that day's try, and only the host \
             can put it back."
        }
        _ => "To start another, you can set it aside. Only the host can put it back.",
    }));
    dialog.confirm("set it aside", server_request(ServerRequest::SetAside(game_kind)));
    dialog
}

fn online_players(online: &Online, in_lobby: bool) -> Dialog {
    let mut dialog = Dialog::new(format!("Who is online ({})", online.online_players.len())).live();
    for other in online.online_players.iter() {
        let (mark, choice) = if in_lobby && other.watchable {
            ("  watch", server_request(ServerRequest::Watch(other.name.clone())))
        } else {
            ("", Choice::Stay)
        };
        let label = strong(format!("{:<17}", other.name)) + plain(&other.activity);
        let entry = Entry::new(None, label, choice).aside(tint(mark, Ink::Good));
        dialog.entry(with_mute_button(entry, &other.name, online));
    }
    for name in online.muted.iter() {
        if online.online_players.iter().all(|other| other.name != *name) {
            let entry = Entry::new(None, faint(format!("{name:<17}offline")), Choice::Stay);
            dialog.entry(with_mute_button(entry, name, online));
        }
    }
    dialog.button(Key::Char('M'), "mute by name", Choice::Open(OnlinePage::Mute.into()));
    let label = if online.allows_watching { "stop others watching" } else { "let others watch" };
    dialog.button(
        Key::Char('a'),
        label,
        server_request(ServerRequest::AllowWatching(!online.allows_watching)),
    );
    dialog.button(Key::Char('c'), "chat so far", Choice::Open(OnlinePage::Chat.into()));
    dialog
}

fn with_mute_button(entry: Entry, name: &str, online: &Online) -> Entry {
    let is_muted = online.muted.iter().any(|muted| muted == name);
    let (entry, label) = if is_muted {
        (entry.aside(tint("  muted", Ink::Warning)), "unmute")
    } else {
        (entry, "mute")
    };
    entry.id(name).button(
        Key::Char('m'),
        label,
        server_request(ServerRequest::Mute(name.to_owned(), !is_muted)),
    )
}

fn mute_by_name(typed: &str) -> Dialog {
    let mut dialog = Dialog::new("Mute whom?").with_field("Name");
    dialog.text(plain("You will get no chat or invitations from them. They need not be online."));
    match typed.trim().parse::<PlayerName>() {
        Ok(name) => dialog.button(
            Key::Enter,
            "mute",
            server_request(ServerRequest::Mute(name.to_string(), true)),
        ),
        Err(rule) if typed.trim().len() > 1 => dialog.text(tint(rule, Ink::Warning)),
        Err(_) => {}
    }
    dialog
}

fn chat(online: &Online) -> Dialog {
    let mut dialog = Dialog::new("Chat").starting_at_end();
    for paragraph in online.chat.paragraphs() {
        dialog.text(paragraph);
    }
    if online.chat.paragraphs().next().is_none() {
        dialog.text(faint("Nobody has spoken since you came."));
    }
    dialog
}

fn scores(rules: &Rules, board: Leaderboard, entries: &[ScoreEntry]) -> Dialog {
    let name = match board {
        Leaderboard::Sprint(id) => &rules[id].name,
        _ => BOARDS.iter().find(|known| known.1 == board).map_or("", |known| known.2),
    };
    let mut dialog = Dialog::new(format!("High scores: {name}"));
    if entries.is_empty() {
        dialog.text(plain("No game has been finished yet."));
    }
    for (ScoreEntry { id, name, unranked, row }, rank) in entries.iter().zip(1..) {
        let label = faint(format!("{rank:>3} "))
            + tint(format!("{:>7} ", row.score), Ink::Accent)
            + strong(name)
            + plain(format!(", {}", printable(&row.character)));
        let entry =
            Entry::new(None, label, Choice::Ask(Request::Archive(ArchiveRequest::Morgue(*id))))
                .aside(faint(if *unranked { "unranked" } else { "" }))
                .detail(faint(format!("{}, {} actions", printable(&row.fate), row.actions)));
        let entry = entry.button(
            Key::Enter,
            "morgue file",
            Choice::Ask(Request::Archive(ArchiveRequest::Morgue(*id))),
        );
        dialog.entry(if board == Leaderboard::Own {
            entry.button(
                Key::Char('r'),
                "replay",
                Choice::Ask(Request::Archive(ArchiveRequest::Replay(*id))),
            )
        } else {
            entry
        });
    }
    for (key, other, label) in BOARDS.into_iter().filter(|known| known.1 != board) {
        dialog.button(Key::Char(key), label, server_request(ServerRequest::Scores(Some(other))));
    }
    dialog
}
