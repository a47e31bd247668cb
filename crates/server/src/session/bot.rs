//! A program, which speaks the agent protocol and a few words more.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tickdelve_agent::{self as agent, Reply, RequestError};
use tickdelve_rules::Rules;
use tickdelve_sim::{Build, PlayerName, View};
use tickdelve_ui::{
    ChatChannel, ChatMessage, GameKind, LobbyState, NewGame, OnlinePlayer, Request, ServerRequest,
    Subject,
};
use tickdelve_worldgen::Seed;

use super::{ClientMessage, Staleness};
use crate::link::{Lines, Outbox};

const MOST_UNANSWERED: usize = 32;
/// Of more than this between two lines, the oldest are dropped.
const MOST_EVENTS: usize = 1000;
const LONGEST_SEED: usize = 60;

pub(super) struct Bot {
    pub(super) outbox: Outbox<Lines>,
    lines: VecDeque<String>,
    answered: u64,
    events: VecDeque<Value>,
    request_error: Option<RequestError>,
    forecast: Option<Value>,
    online_players: Arc<[OnlinePlayer]>,
    muted: Arc<[String]>,
    /// Only in the shared world is a line sent unasked.
    is_live: bool,
    was_ready: bool,
    pub(super) is_paused: bool,
    last_line: String,
}

/// The requests that only a server knows.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
enum ServerCommand {
    Enter(EnterCommand),
    Leave {},
    SetAside {
        game: String,
    },
    Look {},
    Say {
        text: String,
        #[serde(default)]
        party: bool,
    },
    AllowWatching {
        on: bool,
    },
    Mute {
        name: PlayerName,
        on: bool,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EnterCommand {
    game: String,
    species: Option<String>,
    background: Option<String>,
    seed: Option<String>,
}

#[derive(Serialize)]
struct Line<T> {
    #[serde(flatten)]
    contents: T,
    /// How many of the bot's lines this one comes after.
    answered: u64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    paused: bool,
}

/// What an earlier line showed, with nothing newer but the server's own remarks.
#[derive(Serialize)]
struct Repeat {
    #[serde(flatten)]
    earlier: Map<String, Value>,
    events: VecDeque<Value>,
    #[serde(flatten)]
    request_error: Option<RequestError>,
}

#[derive(Serialize)]
struct InLobby {
    lobby: Value,
    events: Vec<Value>,
    #[serde(flatten)]
    request_error: Option<RequestError>,
}

impl Bot {
    pub(super) fn new(outbox: Outbox<Lines>) -> Self {
        let (lines, answered, events, request_error, forecast, online_players, is_live) =
            Default::default();
        Self {
            outbox,
            lines,
            answered,
            events,
            request_error,
            forecast,
            online_players,
            is_live,
            muted: Arc::default(),
            was_ready: true,
            is_paused: false,
            last_line: String::new(),
        }
    }

    pub(super) fn receive(&mut self, message: ClientMessage) -> Staleness {
        match message {
            ClientMessage::Line(line) if self.lines.len() < MOST_UNANSWERED => {
                self.lines.push_back(line)
            }
            ClientMessage::Line(_) => {
                self.outbox.close("Too many lines were sent ahead of their answers.")
            }
            ClientMessage::Chat(chat_message) => {
                self.note(match &*chat_message {
                    ChatMessage::Chat { from, to, text } => {
                        json!({ "type": "chat", "from": from, "party": *to == ChatChannel::Party, "text": text })
                    }
                    ChatMessage::Notice(text) => json!({ "type": "notice", "text": text }),
                });
                if self.is_live {
                    return Staleness::Stale;
                }
            }
            ClientMessage::OnlinePlayers(online_players) => self.online_players = online_players,
            ClientMessage::Muted(muted) => self.muted = muted,
            ClientMessage::Input(_)
            | ClientMessage::Resized(_)
            | ClientMessage::Reloaded
            | ClientMessage::DistantParty(_) => {}
        }
        Staleness::Fresh
    }

    pub(super) fn has_input(&self) -> bool {
        !self.lines.is_empty()
    }

    pub(super) fn take_input(&mut self, subject: Subject<'_>) -> Option<Request> {
        let line = self.lines.pop_front()?;
        self.answered += 1;
        self.read(&line, subject).unwrap_or_else(|error| {
            self.report_error(error);
            None
        })
    }

    pub(super) fn take_request_to_leave(&mut self) -> Option<Request> {
        let line = self.lines.pop_front()?;
        self.answered += 1;
        match ServerCommand::deserialize(agent::parse_line(line.as_bytes()).ok()?) {
            Ok(ServerCommand::Leave {}) => Some(Request::Menu),
            _ => None,
        }
    }

    fn read(&mut self, line: &str, subject: Subject<'_>) -> Result<Option<Request>> {
        let value = agent::parse_line(line.as_bytes())?;
        if matches!(
            value["do"].as_str(),
            Some("enter" | "leave" | "set-aside" | "look" | "say" | "allow-watching" | "mute")
        ) {
            return ServerCommand::deserialize(value)?.request(subject);
        }
        match (agent::Request::from_json(value)?, subject) {
            (agent::Request::Save(_), _) => bail!("a server keeps its games by itself"),
            (agent::Request::Act(command), Subject::Game(view)) => {
                view.check(&command)?;
                Ok(Some(Request::Command(command)))
            }
            (agent::Request::Forecast(command), Subject::Game(view)) => {
                self.forecast = Some(agent::forecast(view, &command)?);
                Ok(None)
            }
            _ => bail!(r#"you are in the lobby; try {{"do": "enter", "game": "shared"}}"#),
        }
    }

    pub(super) fn report_error(&mut self, error: anyhow::Error) {
        self.request_error = Some(error.into());
    }

    pub(super) fn enter(&mut self, view: View<'_>) {
        self.is_live = view.is_shared();
        self.observe(view);
    }

    pub(super) fn leave(&mut self) {
        self.is_live = false;
        if self.is_paused {
            // They may tell of an end that is not yet on the disk.
            self.events.retain(is_from_outside_the_game);
        }
    }

    pub(super) fn has_become_ready(&mut self, view: View<'_>) -> bool {
        !std::mem::replace(&mut self.was_ready, view.is_ready()) && self.was_ready
    }

    pub(super) fn observe(&mut self, view: View<'_>) {
        for event in agent::events(view) {
            self.note(event);
        }
    }

    fn note(&mut self, event: Value) {
        if self.events.len() == MOST_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(event);
    }

    pub(super) fn write(&mut self, subject: Subject<'_>) {
        let (events, request_error) = (take(&mut self.events).into(), self.request_error.take());
        match subject {
            Subject::Game(view) => {
                let mut reply = Reply::new(view, events);
                (reply.request_error, reply.forecast) = (request_error, self.forecast.take());
                self.send(reply);
            }
            Subject::Lobby(_, lobby_state) => {
                self.send(InLobby { lobby: self.lobby(lobby_state), events, request_error });
            }
            Subject::Menu(..) => {}
        }
    }

    pub(super) fn repeat_last_view(&mut self) {
        let mut earlier: Map<_, _> = serde_json::from_str(&self.last_line).unwrap_or_default();
        earlier
            .retain(|key, _| ["view", "lobby", "actions", "aut", "over"].contains(&key.as_str()));
        let events;
        (events, self.events) =
            take(&mut self.events).into_iter().partition(is_from_outside_the_game);
        let request_error = self.request_error.take();
        self.send(Repeat { earlier, events, request_error });
    }

    fn send(&mut self, contents: impl Serialize) {
        let line = Line { contents, answered: self.answered, paused: self.is_paused };
        self.last_line = serde_json::to_string(&line).expect("a line is plain data");
        self.outbox.send(self.last_line.clone());
    }

    fn lobby(&self, lobby_state: &LobbyState) -> Value {
        let games = GameKind::ALL
            .map(|game_kind| (game_kind.id(), lobby_state.unfinished[game_kind as usize].clone()));
        json!({
            "unfinished": games.into_iter().collect::<Value>(),
            "daily_is_spent": lobby_state.daily_is_spent,
            "daily_is_late": lobby_state.daily_is_late,
            "muted": *self.muted,
            "yesterdays_seed": lobby_state.yesterdays_seed,
            "online": self.online_players.iter().map(|other| other.name.as_str()).collect::<Value>(),
        })
    }
}

fn is_from_outside_the_game(event: &Value) -> bool {
    event["type"] == "notice" || event["type"] == "chat"
}

fn game_kind_named(id: &str) -> Result<GameKind> {
    let game_kind = GameKind::ALL.into_iter().find(|game_kind| game_kind.id() == id);
    game_kind.context("`game` is shared, private or daily")
}

impl ServerCommand {
    fn request(self, subject: Subject<'_>) -> Result<Option<Request>> {
        let server_request = match (self, subject) {
            (Self::Look {}, _) => return Ok(None),
            (Self::Leave {}, _) => return Ok(Some(Request::Menu)),
            (Self::Enter(command), Subject::Lobby(rules, _)) => command.server_request(rules)?,
            (Self::SetAside { game }, Subject::Lobby(..)) => {
                ServerRequest::SetAside(game_kind_named(&game)?)
            }
            (Self::Enter(_) | Self::SetAside { .. }, _) => {
                bail!("you are in a game; leave it first")
            }
            (Self::AllowWatching { on }, _) => ServerRequest::AllowWatching(on),
            (Self::Mute { name, on }, _) => ServerRequest::Mute(name.to_string(), on),
            (Self::Say { text, party }, _) => {
                let most = ChatMessage::LONGEST;
                ensure!(
                    text.chars().count() <= most,
                    "a line of chat has at most {most} characters"
                );
                ServerRequest::Say(if party { ChatChannel::Party } else { ChatChannel::All }, text)
            }
        };
        Ok(Some(Request::Online(server_request)))
    }
}

impl EnterCommand {
    fn server_request(self, rules: &Rules) -> Result<ServerRequest> {
        let game_kind = game_kind_named(&self.game)?;
        let mut build = Build::standard(rules);
        build.species = self.species.map_or(Ok(build.species), |id| rules.find(&id))?;
        build.background = self.background.map_or(Ok(build.background), |id| rules.find(&id))?;
        if let Some(seed) = &self.seed {
            ensure!(game_kind == GameKind::Private, "only a private run takes a seed");
            ensure!(seed.len() <= LONGEST_SEED, "a seed has at most {LONGEST_SEED} bytes");
        }
        Ok(ServerRequest::Enter(
            game_kind,
            Some(NewGame { build, seed: self.seed.as_deref().map(Seed::new) }),
        ))
    }
}
