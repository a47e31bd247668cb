//! Kills a real server at random moments, while bots trade, fight and die on it.
//!
//! `TICKDELVE_KILLS=20` asks for more than the usual three.

use std::collections::{BTreeMap, BTreeSet};
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use ciborium::Value as Cbor;
use serde_json::{Value, json};
use tickdelve_rules::{Pack, Rng, Rules, load};
use tickdelve_server::{Accounts, Database, SignUp};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::sandbox::Sandbox;
use crate::serve::Serving;

const MOST_LOST: Duration = Duration::from_secs(5);
const TOKENS_EACH: u64 = 20;
/// Each with its partner. The first two stay in the town, and the others take the stairs.
const TRADERS: [(&str, &str); 4] = [("ann", "bob"), ("bob", "ann"), ("cyd", "dot"), ("dot", "cyd")];
const DOOMED: &str = "eve";

/// Only humans bring tokens into the world, and nothing takes one out of it. A starting kit cannot
/// be given away, so each token begins in a parcel.
const PACK: &str = r#"
[tuning.character.props]
max-hp = 5000
speed = 40

[item.token]
class = "scrap"
name = "token"
description = "Counted."

[item.parcel]
class = "food"
name = "parcel"
description = "It holds one token."
use.effects = [{ gift.items = ["token"] }]

[item.hemlock]
class = "food"
name = "hemlock"
description = "Final."
use.effects = [{ damage.amount = 30000 }]

[species.human]
kit = [{ item = "parcel", count = 20 }]

[species.naga]
kit = [{ item = "hemlock" }]
"#;

/// What one bot was shown.
#[derive(Default)]
struct ShownFacts {
    actions: Vec<(Instant, u64)>,
    events: BTreeMap<String, u64>,
    deaths: u64,
}

struct Bot {
    socket: WebSocket<TcpStream>,
    sent: u64,
    rng: Rng,
    shown: ShownFacts,
}

impl Bot {
    /// Each of these gives `None` once the server is dead.
    fn connect(address: &str, token: &str, rng: Rng) -> Option<Self> {
        let stream = TcpStream::connect(address).ok()?;
        let (mut socket, _) = tungstenite::client(format!("ws://{address}/ws/bot"), stream).ok()?;
        socket.send(Message::text(json!({ "token": token }).to_string())).ok()?;
        Some(Self { socket, sent: 0, rng, shown: ShownFacts::default() })
    }

    fn ask(&mut self, line: Value) -> Option<Value> {
        thread::sleep(Duration::from_millis(40));
        self.socket.send(Message::text(line.to_string())).ok()?;
        self.sent += 1;
        loop {
            let Message::Text(text) = self.socket.read().ok()? else { continue };
            let reply: Value = serde_json::from_str(&text).unwrap();
            self.shown
                .actions
                .extend(reply["actions"].as_u64().map(|count| (Instant::now(), count)));

            for event in reply["events"].as_array().into_iter().flatten() {
                *self
                    .shown
                    .events
                    .entry(event["type"].as_str().unwrap().to_owned())
                    .or_default() += 1;
                self.shown.deaths += u64::from(event["type"] == "ended");
            }
            if reply["answered"] == self.sent {
                return Some(reply);
            }
        }
    }

    fn trade(&mut self, partner: &str, roams: bool) -> Option<()> {
        let mut reply = self.ask(json!({ "do": "enter", "game": "shared" }))?;
        loop {
            let view = reply["view"].take();
            assert!(view.is_object(), "a trader is out of the game: {reply}");
            let item = letter(&view, "token");
            let is_threatened =
                view["monsters"].as_array().unwrap().iter().any(|other| other["foe"] == true);
            let command = match self.rng.index(if roams { 8 } else { 4 }) {
                _ if view["depth"] != 0 && is_threatened => json!({ "do": "fight", "force": true }),
                _ if view["busy"] == true && self.rng.index(10) > 0 => json!({ "do": "look" }),
                0 if view["party"] == json!([]) => json!({ "do": "party", "with": partner }),
                0..=2 if item == "Z" => json!({ "do": "use", "item": letter(&view, "parcel") }),
                0 | 1 => json!({ "do": "give", "item": item, "count": 1, "to": partner }),
                2 => json!({ "do": "drop", "item": item, "count": 1 }),
                3 => json!({ "do": "pick-up" }),
                4 if view["depth"] != 0 => json!({ "do": "explore", "force": true }),
                _ if view["depth"] == 0 => json!({ "do": "descend" }),
                5 if view["depth"] == 1 => json!({ "do": "descend" }),
                _ => json!({ "do": "ascend" }),
            };
            reply = self.ask(command)?;
        }
    }

    fn die_again_and_again(&mut self) -> Option<()> {
        let mut reply = Value::Null;
        loop {
            reply = self.ask(match &reply["view"] {
                Value::Null => json!({ "do": "enter", "game": "shared", "species": "naga" }),
                _ if reply["over"] == true => json!({ "do": "leave" }),
                view if view["depth"] == 0 => json!({ "do": "descend" }),
                view => json!({ "do": "use", "item": letter(view, "hemlock"), "force": true }),
            })?;
        }
    }
}

fn letter(view: &Value, kind: &str) -> Value {
    let held = view["inventory"].as_array().unwrap().iter().find(|item| item["kind"] == kind);
    held.map_or(json!("Z"), |item| item["letter"].clone())
}

fn field<'a>(value: &'a Cbor, name: &str) -> Option<&'a Cbor> {
    value.as_map()?.iter().find(|pair| pair.0.as_text() == Some(name)).map(|pair| &pair.1)
}

/// Every value within, leaving out what a character only remembers or has been told.
fn parts(value: &Cbor) -> Vec<&Cbor> {
    let inner: Vec<&Cbor> = match value {
        Cbor::Array(items) => items.iter().collect(),
        Cbor::Map(pairs) => {
            let is_real =
                |pair: &&(Cbor, Cbor)| !matches!(pair.0.as_text(), Some("knowledge" | "events"));
            pairs.iter().filter(is_real).map(|pair| &pair.1).collect()
        }
        _ => Vec::new(),
    };
    inner.into_iter().flat_map(parts).chain([value]).collect()
}

fn number(value: &Cbor) -> Option<u64> {
    value.as_integer()?.try_into().ok()
}

fn records(rules: &Rules, database: &Database, query: &str) -> Vec<Cbor> {
    let connection = database.connect().unwrap();
    let mut query = connection.prepare(query).unwrap();
    let rows = query.query_map([], |row| row.get::<_, Vec<u8>>(0)).unwrap();
    rows.map(|record| tickdelve_store::from_record(rules, &record.unwrap()).unwrap()).collect()
}

#[test]
fn kill_9_loses_at_most_five_seconds_duplicates_no_item_and_undoes_no_death() {
    let kills = std::env::var("TICKDELVE_KILLS").map_or(3, |kills| kills.parse().unwrap());
    let sandbox = Sandbox::new();
    sandbox.pack("trial", PACK);
    let rules = load(&[Pack::open(&sandbox.path("trial"))]).into_result().unwrap();
    let kinds = ["token", "parcel"].map(|kind| {
        Cbor::serialized(&rules.find::<tickdelve_rules::schema::ItemKind>(kind).unwrap()).unwrap()
    });
    let database = Database::open(&sandbox.data_dir()).unwrap();
    let logins: Vec<_> = (TRADERS.iter().map(|trader| trader.0).chain([DOOMED]))
        .map(|name| {
            let accounts = Accounts::open(&database).unwrap();
            let login = accounts.sign_up(SignUp::Open, name, "a long password", "").unwrap();
            accounts.issue_token(&login, 1).unwrap()
        })
        .collect();

    let (mut rng, mut all, mut worst) =
        (Rng::stream(1, "kills"), ShownFacts::default(), Duration::ZERO);
    for round in 0..kills {
        let server = Serving::start(&sandbox, "--pack trial");
        let address = server.http.clone();

        // The first lasts longer than may be lost, so that a server which never saves cannot pass.
        let life =
            Duration::from_millis(if round == 0 { 6000 } else { 300 + rng.index(7000) as u64 });
        let (witnesses, killed) = thread::scope(|scope| {
            let play = |(number, token): (usize, &String)| {
                let mut bot =
                    Bot::connect(&address, token, Rng::stream(round * 10 + number as u64, "bot"))
                        .unwrap();
                scope.spawn(move || {
                    match TRADERS.get(number) {
                        Some((_, partner)) => bot.trade(partner, number >= 2),
                        None => bot.die_again_and_again(),
                    };
                    bot.shown
                })
            };
            let server = server;
            let bots: Vec<_> = logins.iter().enumerate().map(play).collect();
            thread::sleep(life);
            let killed = Instant::now();
            drop(server);
            (bots.into_iter().map(|bot| bot.join().unwrap()).collect::<Vec<_>>(), killed)
        });

        let stored = records(
            &rules,
            &database,
            "SELECT record FROM floors UNION ALL SELECT contents FROM games",
        );
        let is_token = |part: &&Cbor| field(part, "kind").is_some_and(|kind| kinds.contains(kind));
        let tokens = stored
            .iter()
            .flat_map(parts)
            .filter(is_token)
            .filter_map(|item| number(field(item, "count")?));
        assert_eq!(tokens.sum::<u64>(), TOKENS_EACH * TRADERS.len() as u64, "after kill {round}");

        let traders = records(
            &rules,
            &database,
            "SELECT contents FROM games WHERE account < 5 ORDER BY account",
        );
        for (trader, shown) in traders.iter().zip(&witnesses) {
            let kept = parts(trader)
                .into_iter()
                .find_map(|part| number(field(field(part, "tally")?, "actions")?));
            let first_lost = shown.actions.iter().find(|shown| Some(shown.1) > kept);
            worst = worst.max(
                first_lost
                    .map_or(Duration::ZERO, |shown| killed.saturating_duration_since(shown.0)),
            );
        }
        assert!(worst <= MOST_LOST, "{worst:?} were lost at kill {round}");

        for shown in witnesses {
            all.deaths += shown.deaths;
            for (kind, count) in shown.events {
                *all.events.entry(kind).or_default() += count;
            }
        }
        let filed = "SELECT count(*) FROM scores WHERE score ->> 'outcome' = 'died'";
        let filed: u64 =
            database.connect().unwrap().query_row(filed, [], |row| row.get(0)).unwrap();
        assert!(filed >= all.deaths, "{} deaths were shown, and {filed} kept", all.deaths);
        // Each character and each party takes a number, so one that came back would be counted twice.
        let core = &records(&rules, &database, "SELECT record FROM world")[0];
        let alive = records(&rules, &database, "SELECT contents FROM games").len() as u64;
        let parties: BTreeSet<_> = traders
            .iter()
            .flat_map(parts)
            .filter_map(|part| number(field(part, "party")?))
            .collect();
        assert_eq!(
            field(core, "next_number").and_then(number),
            Some(alive + filed + parties.len() as u64)
        );
    }
    let count = |kind: &str| all.events.get(kind).copied().unwrap_or(0);
    let (gifts, stairs, blows) = (count("gave"), count("arrived"), count("hit"));
    println!(
        "{kills} kills, at most {worst:?} lost; {gifts} gifts, {stairs} arrivals, {blows} blows, {} deaths",
        all.deaths
    );
    assert!(gifts > 0 && stairs > 0 && all.deaths > 0);
}
