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

use super::SharedCounts;
use serde::Deserialize;
use serde_json::Value;
use tickdelve_ui_web::apply_patch;

const READ_BUFFER: usize = 4 << 10;

pub(super) enum Instruction {
    /// It is timed if the character is ready.
    Press {
        key: Key,
        is_timed: bool,
    },
    /// And accept the risk.
    PressAndConfirm(Key),
    StartAgain,
}

pub(super) type Pending = Arc<()>;
pub(super) type Instructions = UnboundedReceiver<(Instruction, Pending)>;

pub(super) struct LoadBot {
    token: String,
    receiver: Instructions,
    shared_counts: SharedCounts,
}

struct BotConnection {
    socket: WebSocketStream<TcpStream>,
    screen: Value,
    answered: u64,
    pressed: u64,
    shared_counts: SharedCounts,
}

#[derive(Default, Deserialize)]
struct Update {
    answered: Option<u64>,
    screen: Option<Value>,
    closed: Option<String>,
}

impl LoadBot {
    pub(super) fn new(token: String, receiver: Instructions, shared_counts: SharedCounts) -> Self {
        Self { token, receiver, shared_counts }
    }

    pub(super) async fn play(mut self, address: SocketAddr) -> Result<Infallible> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let config = Some(WebSocketConfig::default().read_buffer_size(READ_BUFFER));
        let url = format!("ws://{address}/ws/screen");
        let (mut socket, _) = client_async_with_config(url, stream, config).await?;
        socket.send(Message::text(json!({ "token": self.token }).to_string())).await?;
        let mut connection = BotConnection {
            socket,
            screen: Value::Null,
            answered: 0,
            pressed: 0,
            shared_counts: self.shared_counts,
        };
        connection.start().await?;
        loop {
            tokio::select! {
                read = connection.read() => read?,
                Some((instruction, _pending)) = self.receiver.recv() => connection.follow(instruction).await?,
            }
        }
    }
}

impl BotConnection {
    async fn follow(&mut self, instruction: Instruction) -> Result<()> {
        match instruction {
            Instruction::Press { key, is_timed } => {
                let start = Instant::now();
                self.press(key).await?;
                if is_timed {
                    self.shared_counts.with(|counts| counts.answers.add(start.elapsed()));
                }
                Ok(())
            }
            Instruction::PressAndConfirm(key) => {
                self.press(key).await?;
                self.press(Key::Char('Y')).await
            }
            Instruction::StartAgain => {
                self.shared_counts.with(|counts| counts.deaths += 1);
                self.choose("Morgue file", 'm').await?;
                self.start().await
            }
        }
    }

    async fn start(&mut self) -> Result<()> {
        self.choose("Shared world", 'w').await?;
        self.choose("Play now", 'p').await?;
        // The server limits how fast games are started.
        while self.shows("too fast") {
            tokio::time::sleep(std::time::Duration::from_secs(1)).await;
            for key in [Key::Esc, Key::Char('w'), Key::Char('p')] {
                self.press(key).await?;
            }
        }
        Ok(())
    }

    fn shows(&self, words: &str) -> bool {
        self.screen["dialog"].to_string().contains(words)
    }

    async fn choose(&mut self, words: &str, key: char) -> Result<()> {
        while !self.shows(words) {
            self.read().await?;
        }
        self.press(Key::Char(key)).await
    }

    /// Returns once a screen that reflects it has been read.
    async fn press(&mut self, key: Key) -> Result<()> {
        self.socket.send(Message::text(json!({ "key": key.to_string() }).to_string())).await?;
        self.pressed += 1;
        self.shared_counts.with(|counts| counts.keys += 1);
        while self.answered < self.pressed {
            self.read().await?;
        }
        Ok(())
    }

    async fn read(&mut self) -> Result<()> {
        let message = self.socket.next().await.context("the connection has ended")??;
        let update: Update = match &message {
            Message::Text(text) => serde_json::from_str(text)?,
            _ => Update::default(),
        };
        if update.closed.is_some() {
            bail!("{message}");
        }
        if let Some(patch) = update.screen {
            apply_patch(&mut self.screen, patch).context("a screen is malformed")?;
        }
        self.answered = update.answered.unwrap_or(self.answered);
        let header = if message.len() < 126 { 2 } else { 4 };
        self.shared_counts.with(|counts| {
            counts.bytes += (header + message.len()) as u64;
            counts.screens += u64::from(update.answered.is_some());
        });
        Ok(())
    }
}
