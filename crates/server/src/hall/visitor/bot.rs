//! A program, which speaks the agent protocol and a few words more.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tickdelve_agent::{self as agent, Complaint, Reply};
use tickdelve_rules::Rules;
use tickdelve_sim::{Build, Name, View};
use tickdelve_ui::{Audience, Call, Lodgings, NewGame, Presence, Request, Said, Subject, Venue};
use tickdelve_worldgen::Seed;

use super::{Staleness, Tiding};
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
    complaint: Option<Complaint>,
    forecast: Option<Value>,
    company: Arc<[Presence]>,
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
enum Word {
    Enter(Entrance),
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
        name: Name,
        on: bool,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entrance {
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
    complaint: Option<Complaint>,
}

#[derive(Serialize)]
struct InLobby {
    lobby: Value,
    events: Vec<Value>,
    #[serde(flatten)]
    complaint: Option<Complaint>,
}

impl Bot {
    pub(super) fn new(outbox: Outbox<Lines>) -> Self {
        let (lines, answered, events, complaint, forecast, company, is_live) = Default::default();
        Self {
            outbox,
            lines,
            answered,
            events,
            complaint,
            forecast,
            company,
            is_live,
            muted: Arc::default(),
            was_ready: true,
            is_paused: false,
            last_line: String::new(),
        }
    }

    pub(super) fn receive(&mut self, tiding: Tiding) -> Staleness {
        match tiding {
            Tiding::Line(line) if self.lines.len() < MOST_UNANSWERED => self.lines.push_back(line),
            Tiding::Line(_) => {
                self.outbox.close("Too many lines were sent ahead of their answers.")
            }
            Tiding::Said(said) => {
                self.note(match &*said {
                    Said::Chat { from, to, text } => {
                        json!({ "type": "chat", "from": from, "party": *to == Audience::Party, "text": text })
                    }
                    Said::Notice(text) => json!({ "type": "notice", "text": text }),
                });
                if self.is_live {
                    return Staleness::Stale;
                }
            }
            Tiding::Company(company) => self.company = company,
            Tiding::Muted(muted) => self.muted = muted,
            Tiding::Input(_) | Tiding::Resized(_) => {}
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
            self.complain(error);
            None
        })
    }

    pub(super) fn take_request_to_leave(&mut self) -> Option<Request> {
        let line = self.lines.pop_front()?;
        self.answered += 1;
        match Word::deserialize(agent::parse_line(line.as_bytes()).ok()?) {
            Ok(Word::Leave {}) => Some(Request::Menu),
            _ => None,
        }
    }

    fn read(&mut self, line: &str, subject: Subject<'_>) -> Result<Option<Request>> {
        let value = agent::parse_line(line.as_bytes())?;
        if matches!(
            value["do"].as_str(),
            Some("enter" | "leave" | "set-aside" | "look" | "say" | "allow-watching" | "mute")
        ) {
            return Word::deserialize(value)?.request(subject);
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

    pub(super) fn complain(&mut self, error: anyhow::Error) {
        self.complaint = Some(error.into());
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
        agent::events(view).for_each(|event| self.note(event));
    }

    fn note(&mut self, event: Value) {
        if self.events.len() == MOST_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(event);
    }

    pub(super) fn write(&mut self, subject: Subject<'_>) {
        let (events, complaint) = (take(&mut self.events).into(), self.complaint.take());
        match subject {
            Subject::Game(view) => {
                let mut reply = Reply::new(view, events);
                (reply.complaint, reply.forecast) = (complaint, self.forecast.take());
                self.send(reply);
            }
            Subject::Lobby(_, lodgings) => {
                self.send(InLobby { lobby: self.lobby(lodgings), events, complaint });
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
        let complaint = self.complaint.take();
        self.send(Repeat { earlier, events, complaint });
    }

    fn send(&mut self, contents: impl Serialize) {
        let line = Line { contents, answered: self.answered, paused: self.is_paused };
        self.last_line = serde_json::to_string(&line).expect("a line is plain data");
        self.outbox.send(self.last_line.clone());
    }

    fn lobby(&self, lodgings: &Lodgings) -> Value {
        let games =
            Venue::ALL.map(|venue| (venue.id(), lodgings.unfinished[venue as usize].clone()));
        json!({
            "unfinished": games.into_iter().collect::<Value>(),
            "daily_is_spent": lodgings.daily_is_spent,
            "daily_is_late": lodgings.daily_is_late,
            "muted": *self.muted,
            "yesterdays_seed": lodgings.yesterdays_seed,
            "online": self.company.iter().map(|other| other.name.as_str()).collect::<Value>(),
        })
    }
}

fn is_from_outside_the_game(event: &Value) -> bool {
    event["type"] == "notice" || event["type"] == "chat"
}

fn venue_named(id: &str) -> Result<Venue> {
    let venue = Venue::ALL.into_iter().find(|venue| venue.id() == id);
    venue.context("`game` is shared, private or daily")
}

impl Word {
    fn request(self, subject: Subject<'_>) -> Result<Option<Request>> {
        let call = match (self, subject) {
            (Self::Look {}, _) => return Ok(None),
            (Self::Leave {}, _) => return Ok(Some(Request::Menu)),
            (Self::Enter(entrance), Subject::Lobby(rules, _)) => entrance.call(rules)?,
            (Self::SetAside { game }, Subject::Lobby(..)) => Call::SetAside(venue_named(&game)?),
            (Self::Enter(_) | Self::SetAside { .. }, _) => {
                bail!("you are in a game; leave it first")
            }
            (Self::AllowWatching { on }, _) => Call::AllowWatching(on),
            (Self::Mute { name, on }, _) => Call::Mute(name.to_string(), on),
            (Self::Say { text, party }, _) => {
                let most = Said::LONGEST;
                ensure!(
                    text.chars().count() <= most,
                    "a line of chat has at most {most} characters"
                );
                Call::Say(if party { Audience::Party } else { Audience::All }, text)
            }
        };
        Ok(Some(Request::Online(call)))
    }
}

impl Entrance {
    fn call(self, rules: &Rules) -> Result<Call> {
        let venue = venue_named(&self.game)?;
        let mut build = Build::standard(rules);
        build.species = self.species.map_or(Ok(build.species), |id| rules.find(&id))?;
        build.background = self.background.map_or(Ok(build.background), |id| rules.find(&id))?;
        if let Some(seed) = &self.seed {
            ensure!(venue == Venue::Private, "only a private run takes a seed");
            ensure!(seed.len() <= LONGEST_SEED, "a seed has at most {LONGEST_SEED} bytes");
        }
        Ok(Call::Enter(venue, Some(NewGame { build, seed: self.seed.as_deref().map(Seed::new) })))
    }
}
