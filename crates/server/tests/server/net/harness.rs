//! A listening network, the inbox behind them, and the clients that connect.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use prometheus_client::registry::Registry;
use ratatui::layout::Size;
use serde_json::{Value, json};
use tempfile::TempDir;
use tickdelve_server::link::{self, Frame, Inbox, Kind, LinkId, Message, Outbox, Updates};
use tickdelve_server::{Accounts, Database, Network, Ports, Settings};
use tickdelve_ui::Input;
use tickdelve_ui_term::TerminalInput;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::{WebSocketStream, client_async, tungstenite};

pub(super) const PASSWORD: &str = "correct horse";

/// Turns a hang into a failure.
pub(super) async fn soon<T>(future: impl IntoFuture<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(120), future).await.expect("it never happened")
}

pub(super) struct TestNetwork {
    network: Option<Network>,
    pub(super) inbox: Inbox,
    pub(super) database: Database,
    pub(super) folder: TempDir,
}

pub(super) struct Screen {
    pub(super) link: LinkId,
    pub(super) name: String,
    pub(super) size: Size,
    pub(super) outbox: Outbox<Frame>,
}

pub(super) struct Page {
    pub(super) link: LinkId,
    pub(super) name: String,
    pub(super) outbox: Outbox<Updates>,
}

#[derive(Debug)]
pub(super) struct Reply {
    pub(super) status: u16,
    pub(super) head: String,
    pub(super) body: String,
}

pub(super) struct Socket(pub(super) WebSocketStream<TcpStream>);

impl TestNetwork {
    pub(super) fn new() -> Self {
        Self::with(|_| {})
    }

    pub(super) fn with(adjust: impl FnOnce(&mut Settings)) -> Self {
        let mut settings = Settings::on_any_ports();
        adjust(&mut settings);
        let folder = TempDir::new().unwrap();
        let (database, (to_game_loop, inbox)) =
            (Database::open(folder.path()).unwrap(), link::channel());
        let ports = Ports::bind(&settings).unwrap();
        let network =
            Network::open(ports, &database, to_game_loop, Registry::default(), RULES.clone())
                .unwrap();
        Self { network: Some(network), inbox, database, folder }
    }

    pub(super) fn network(&self) -> &Network {
        self.network.as_ref().unwrap()
    }

    /// On another thread, since one runtime cannot be stopped from within another.
    pub(super) fn close(&mut self) {
        let network = self.network.take();
        std::thread::spawn(move || network.map(Network::close)).join().unwrap();
    }

    /// As an operator's command opens them.
    pub(super) fn accounts(&self) -> Accounts {
        Accounts::open(&self.database).unwrap()
    }

    pub(super) async fn heard(&mut self) -> Message {
        soon(self.inbox.recv()).await.unwrap()
    }

    pub(super) async fn screen(&mut self) -> Screen {
        match self.heard().await {
            Message::Connected { link, account, kind: Kind::Screen { size, outbox, .. } } => {
                Screen { link, name: account.name, size, outbox }
            }
            _ => panic!("no screen connected"),
        }
    }

    pub(super) async fn page(&mut self) -> Page {
        match self.heard().await {
            Message::Connected { link, account, kind: Kind::Page { outbox, .. } } => {
                Page { link, name: account.name, outbox }
            }
            _ => panic!("no page connected"),
        }
    }

    pub(super) async fn page_input(&mut self) -> Input {
        match self.heard().await {
            Message::PageInput(_, sent) => sent.input,
            Message::Input(_, TerminalInput::Late) => Input::Late,
            _ => panic!("that was no input"),
        }
    }

    pub(super) async fn input(&mut self) -> TerminalInput {
        let Message::Input(_, input) = self.heard().await else { panic!("that was no input") };
        input
    }

    /// Waits for `link` to go, and counts what it sent before.
    pub(super) async fn gone(&mut self, link: LinkId) -> usize {
        let mut before = 0;
        while !matches!(self.heard().await, Message::Gone(gone) if gone == link) {
            before += 1;
        }
        before
    }

    pub(super) async fn connect(&self) -> TcpStream {
        TcpStream::connect(self.network().http()).await.unwrap()
    }

    /// `what` is a method and a path.
    pub(super) async fn request(&self, what: &str, headers: &[&str], body: &str) -> Reply {
        exchange(self.connect().await, what, headers, body).await.expect("no answer")
    }

    pub(super) async fn call(&self, what: &str, token: &str, body: Value) -> Reply {
        self.request(what, &[&format!("Authorization: Bearer {token}")], &body.to_string()).await
    }

    pub(super) async fn log_in(&self, name: &str, password: &str) -> Reply {
        self.call("POST /api/login", "", json!({ "name": name, "password": password })).await
    }

    pub(super) async fn try_sign_up(&self, name: &str, invitation: &str) -> Reply {
        let body = json!({ "name": name, "password": PASSWORD, "invitation": invitation });
        self.call("POST /api/sign-up", "", body).await
    }

    /// Returns a token.
    pub(super) async fn sign_up(&self, name: &str) -> String {
        self.try_sign_up(name, "").await.text("token")
    }

    /// The error is the status of a refusal.
    pub(super) async fn socket(
        &self,
        path: &str,
        headers: &[(&'static str, &str)],
    ) -> Result<Socket, u16> {
        let mut request =
            format!("ws://{}{path}", self.network().http()).into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        match soon(client_async(request, self.connect().await)).await {
            Ok((socket, _)) => Ok(Socket(socket)),
            Err(tungstenite::Error::Http(refusal)) => Err(refusal.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    pub(super) async fn greet(&self, path: &str, token: &str) -> Socket {
        let mut socket = self.socket(path, &[]).await.unwrap();
        socket.send(json!({ "token": token })).await;
        socket
    }

    /// A new player's browser, and the game loop's end of it.
    pub(super) async fn browser(&mut self, name: &str) -> (Socket, Page) {
        let socket = self.greet("/ws/screen", &self.sign_up(name).await).await;
        (socket, self.page().await)
    }
}

impl Drop for TestNetwork {
    fn drop(&mut self) {
        let network = self.network.take();
        std::thread::spawn(|| drop(network)).join().unwrap();
    }
}

/// `None` if the server hangs up without a word.
pub(super) async fn exchange(
    mut stream: impl AsyncRead + AsyncWrite + Unpin,
    what: &str,
    headers: &[&str],
    body: &str,
) -> Option<Reply> {
    let has_host = headers.iter().any(|line| line.starts_with("Host:"));
    let host = if has_host { "" } else { "Host: localhost\r\n" };
    let headers: String = headers.iter().map(|line| format!("{line}\r\n")).collect();
    let request = format!(
        "{what} HTTP/1.1\r\n{host}Connection: close\r\n{headers}\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    let mut bytes = Vec::new();
    // A refusal may come, and the connection end, before all of the request is taken.
    let _ = stream.write_all(request.as_bytes()).await;
    let _ = soon(stream.read_to_end(&mut bytes)).await;
    let text = String::from_utf8_lossy(&bytes);
    let (head, body) = text.split_once("\r\n\r\n")?;
    Some(Reply { status: head.get(9..12)?.parse().ok()?, head: head.into(), body: body.into() })
}

impl Reply {
    pub(super) fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    pub(super) fn text(&self, key: &str) -> String {
        self.json()[key].as_str().unwrap_or_else(|| panic!("no {key} in {self:?}")).to_owned()
    }
}

impl Socket {
    pub(super) async fn send(&mut self, text: impl ToString) {
        self.0.send(tungstenite::Message::text(text.to_string())).await.unwrap();
    }

    async fn next(&mut self) -> tungstenite::Message {
        soon(self.0.next()).await.expect("the socket has closed").unwrap()
    }

    /// The value of `key` in the next message that has it.
    pub(super) async fn told(&mut self, key: &str) -> Value {
        loop {
            if let tungstenite::Message::Text(text) = self.next().await
                && let Some(value) = serde_json::from_str::<Value>(&text).unwrap().get(key)
            {
                return value.clone();
            }
        }
    }
}

static RULES: std::sync::LazyLock<std::sync::Arc<tickdelve_rules::Rules>> =
    std::sync::LazyLock::new(|| tickdelve_rules::load(&[]).into_result().unwrap().into());

/// A page's first screen, which is sent whole.
pub(super) fn update(answered: u32, notice: &str) -> tickdelve_ui_web::Update {
    let screen =
        tickdelve_ui::screen::Screen { notice: Some(notice.to_owned()), ..Default::default() };
    tickdelve_ui_web::Updater::default().update(screen, answered)
}
