//! `serve` and `admin`, as an operator meets them.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tickdelve_server::Database;

use crate::sandbox::{BINARY, Sandbox};

const ANY_PORTS: &str = "--http 127.0.0.1:0 --ssh 127.0.0.1:0";

/// A real server, which is killed when this is dropped.
pub(crate) struct Serving {
    child: Child,
    pub(crate) http: String,
}

impl Serving {
    pub(crate) fn start(sandbox: &Sandbox, flags: &str) -> Self {
        Self::spawn(sandbox.command(&format!("serve {ANY_PORTS} --stop-after 300 --json {flags}")))
    }

    fn spawn(mut command: Command) -> Self {
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let addresses: Value = serde_json::from_str(&line).unwrap();
        assert!(!addresses["ssh"].as_str().unwrap().ends_with(":0"));
        Self { child, http: addresses["http"].as_str().unwrap().to_owned() }
    }

    /// The status and the body.
    fn call(&self, route: &str, body: &str) -> (u16, String) {
        self.call_as("", route, body)
    }

    fn call_as(&self, token: &str, route: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.http).unwrap();
        let (host, length) = (&self.http, body.len());
        let headers = format!(
            "Host: {host}\r\nConnection: close\r\nContent-Length: {length}\r\n\
             Authorization: Bearer {token}"
        );
        write!(
            stream,
            "{route} HTTP/1.1\r\n{headers}\r\nContent-Type: application/json\r\n\r\n{body}"
        )
        .unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        let reply = String::from_utf8_lossy(&reply);
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn status_of(&self, route: &str, body: Value) -> u16 {
        self.call(&format!("POST /api/{route}"), &body.to_string()).0
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn it_says_how_to_connect_and_stops_by_itself() {
    let ran = Sandbox::new().run(&format!("serve {ANY_PORTS} --stop-after 0"));
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    for words in ["http://127.0.0.1:", "ssh -p ", "SHA256:", "Only this machine"] {
        assert!(ran.stdout.contains(words), "{}", ran.stdout);
    }
}

#[test]
fn what_keeps_it_from_starting_is_named() {
    let sandbox = Sandbox::new();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    let refuses = |flags: &str, words: &str| {
        sandbox.refuses(&format!("serve --stop-after 0 {flags}"), 1, words);
    };
    refuses(&format!("--http {address} --ssh 127.0.0.1:0"), &address.to_string());
    refuses(&format!("--ssh {address} --http 127.0.0.1:0"), "--ssh");
    fs::write(sandbox.path("file"), "").unwrap();
    refuses(&format!("{ANY_PORTS} --data-dir file/data"), "cannot write to the data folder");
    refuses(&format!("{ANY_PORTS} --tls-cert file"), "--tls-key");
    fs::write(sandbox.path("server.toml"), "\nsign-upp = 'open'").unwrap();
    refuses("--config server.toml", "line 2: unknown key `sign-upp`; did you mean `sign-up`?");

    let _first = Serving::start(&sandbox, "");
    refuses(ANY_PORTS, "another server is using");
}

#[test]
fn an_operator_invites_resets_bans_and_backs_up_while_it_runs() {
    let sandbox = Sandbox::new();
    sandbox.refuses("admin accounts", 1, "no server has its data in");
    fs::write(sandbox.path("server.toml"), "sign-up = 'closed'").unwrap();
    let server = Serving::start(&sandbox, "--config server.toml --sign-up invitation");
    let ann = |password: &Value| json!({ "name": "ann", "password": password });
    let first = json!("a long password");

    assert_ne!(server.status_of("sign-up", ann(&first)), 200);
    let mut invited = ann(&first);
    invited["invitation"] = sandbox.json("admin invite --days 2")["invitation"].take();
    assert_eq!(server.status_of("sign-up", invited), 200);

    let second = sandbox.json("admin reset-password ann")["password"].take();
    assert_eq!(server.status_of("login", ann(&first)), 401);
    assert_eq!(server.status_of("login", ann(&second)), 200);
    assert_eq!(sandbox.json("admin log-out ann"), json!({ "name": "ann" }));

    assert_eq!(sandbox.json("admin ban ann")["banned"], true);
    assert_eq!(server.status_of("login", ann(&second)), 403);
    fs::create_dir(sandbox.path("copy")).unwrap();
    sandbox.json("admin backup copy/server.db");
    sandbox.refuses("admin backup copy/server.db", 1, "cannot write");
    sandbox.json("admin unban ann");
    assert_eq!(server.status_of("login", ann(&second)), 200);
    assert_eq!(sandbox.json("admin accounts --data-dir copy")[0]["banned"], true);
    sandbox.refuses("admin ban nobody", 1, "No account has that name");

    assert_eq!(server.call("GET /healthz", "").0, 200);
    let metrics = server.call("GET /metrics", "").1;
    for line in ["tickdelve_frame_seconds_count", "tickdelve_players 0", "tickdelve_floors 0"] {
        assert!(metrics.contains(line), "{metrics}");
    }
}

#[test]
#[cfg(unix)]
fn under_nohup_it_outlives_a_hang_up() {
    let sandbox = Sandbox::new();
    let mut command = Command::new("nohup");
    command.args([BINARY, "serve", "--json", "--stop-after", "300"]).args(ANY_PORTS.split(' '));
    command.env("TICKDELVE_DATA_DIR", sandbox.data_dir()).stdout(Stdio::piped());
    let mut server = Serving::spawn(command);
    let signal = |name: &str| {
        let kill = format!("kill -{name} {}", server.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    };
    signal("HUP");
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert_eq!(server.call("GET /healthz", "").0, 200);
    signal("TERM");
    assert!(server.child.wait().unwrap().success());
}

#[test]
fn a_failing_database_shows_in_the_health_check_and_the_metrics_until_it_works_again() {
    let sandbox = Sandbox::new();
    let server = Serving::start(&sandbox, "");
    let sql = Database::open_existing(&sandbox.data_dir()).unwrap().connect().unwrap();
    let tables = ["accounts", "write_test"];
    for table in tables {
        let refuse = "BEGIN SELECT RAISE(ABORT, 'the disk is full'); END";
        let trigger = format!("CREATE TRIGGER full_{table} BEFORE INSERT ON {table} {refuse}");
        sql.execute_batch(&trigger).unwrap();
    }
    let no_failures = || server.call("GET /metrics", "").1.contains("storage_failures_total 0");
    assert!(no_failures());
    let ann = json!({ "name": "ann", "password": "a long password" });
    assert_eq!(server.status_of("sign-up", ann.clone()), 500);
    assert_eq!((server.call("GET /healthz", "").0, no_failures()), (503, false));

    for table in tables {
        sql.execute_batch(&format!("DROP TRIGGER full_{table}")).unwrap();
    }
    let recovers = (0..600).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        server.call("GET /healthz", "").0 == 200
    });
    assert!(recovers && server.status_of("sign-up", ann) == 200);
}

#[test]
fn head_leaves_a_private_run_ranked_and_a_download_does_not() {
    let sandbox = Sandbox::new();
    let server = Serving::start(&sandbox, "");
    let reply = server.call("POST /api/sign-up", r#"{"name": "ann", "password": "a long one"}"#).1;
    let login: Value = serde_json::from_str(&reply).unwrap();
    let token = login["token"].as_str().unwrap();
    let save = include_bytes!("../samples/saves-v1/golem-melded.save");
    let sql = Database::open_existing(&sandbox.data_dir()).unwrap().connect().unwrap();
    sql.execute("INSERT INTO games VALUES (1, 'private', 'Golem', 0, 0, ?)", [&save[..]]).unwrap();
    for (method, unranked) in [("HEAD", false), ("GET", true)] {
        assert_eq!(server.call_as(token, &format!("{method} /api/save"), "").0, 200);
        let summary = server.call_as(token, "GET /api/save/summary", "").1;
        assert!(summary.contains(&format!(r#""unranked":{unranked}"#)), "{summary}");
    }
}
