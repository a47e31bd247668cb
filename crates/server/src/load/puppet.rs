//! One bot's connection: it sends keys and reads screens just as a browser does.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tickdelve_ui::Key;
use tokio::net::TcpStream;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::Ledger;
use super::screen::Screen;

const READ_BUFFER: usize = 4 << 10;

pub(super) enum Cue {
    /// It is timed if the character is ready.
    Press {
        key: Key,
        is_timed: bool,
    },
    /// And accept the risk.
    Insist(Key),
    StartAgain,
}

pub(super) type Pending = Arc<()>;
pub(super) type Script = UnboundedReceiver<(Cue, Pending)>;

pub(super) struct Puppet {
    token: String,
    script: Script,
    ledger: Ledger,
}

struct Line {
    socket: WebSocketStream<TcpStream>,
    screen: Screen,
    pressed: usize,
    ledger: Ledger,
}

impl Puppet {
    pub(super) fn new(token: String, script: Script, ledger: Ledger) -> Self {
        Self { token, script, ledger }
    }

    pub(super) async fn play(mut self, address: SocketAddr) -> Result<Infallible> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let config = Some(WebSocketConfig::default().read_buffer_size(READ_BUFFER));
        let url = format!("ws://{address}/ws/screen");
        let (mut socket, _) = client_async_with_config(url, stream, config).await?;
        socket
            .send(Message::text(json!({ "token": self.token, "size": [80, 24] }).to_string()))
            .await?;
        let mut line = Line { socket, screen: Screen::default(), pressed: 0, ledger: self.ledger };
        line.start().await?;
        loop {
            tokio::select! {
                read = line.read() => read?,
                Some((cue, _pending)) = self.script.recv() => line.follow(cue).await?,
            }
        }
    }
}

impl Line {
    async fn follow(&mut self, cue: Cue) -> Result<()> {
        match cue {
            Cue::Press { key, is_timed } => {
                let start = Instant::now();
                self.press(key).await?;
                if is_timed {
                    self.ledger.with(|tally| tally.answers.add(start.elapsed()));
                }
                Ok(())
            }
            Cue::Insist(key) => {
                self.press(key).await?;
                self.press(Key::Char('Y')).await
            }
            Cue::StartAgain => {
                self.ledger.with(|tally| tally.deaths += 1);
                self.choose("Morgue file", 'm').await?;
                self.start().await
            }
        }
    }

    async fn start(&mut self) -> Result<()> {
        self.choose("Shared world", 'w').await?;
        self.choose("Play now", 'p').await?;
        // The server limits how fast games are started.
        while self.screen.shows("too fast") {
            tokio::time::sleep(std::time::Duration::from_secs(1)).await;
            for key in [Key::Esc, Key::Char('w'), Key::Char('p')] {
                self.press(key).await?;
            }
        }
        Ok(())
    }

    async fn choose(&mut self, words: &str, key: char) -> Result<()> {
        while !self.screen.shows(words) {
            self.read().await?;
        }
        self.press(Key::Char(key)).await
    }

    /// Returns once a screen that reflects it has been read.
    async fn press(&mut self, key: Key) -> Result<()> {
        self.socket.send(Message::text(json!({ "key": key.to_string() }).to_string())).await?;
        self.pressed += 1;
        self.ledger.with(|tally| tally.keys += 1);
        while self.screen.answered < self.pressed {
            self.read().await?;
        }
        Ok(())
    }

    async fn read(&mut self) -> Result<()> {
        let message = self.socket.next().await.context("the connection has ended")??;
        match &message {
            Message::Binary(cells) => self.screen.update(cells).context("a screen is malformed")?,
            Message::Text(text) if text.starts_with(r#"{"closed""#) => bail!("{text}"),
            _ => {}
        }
        let header = if message.len() < 126 { 2 } else { 4 };
        self.ledger.with(|tally| {
            tally.bytes += (header + message.len()) as u64;
            tally.screens += u64::from(message.is_binary());
        });
        Ok(())
    }
}
