//! A bot's end of a browser's WebSocket. It reads every message, and keeps only the open dialog.

use std::net::SocketAddr;

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tickdelve_ui::Key;
use tickdelve_ui_web::apply_patch;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::bot::{Received, Transport};

const READ_BUFFER: usize = 4 << 10;

pub(super) struct Page {
    socket: WebSocketStream<TcpStream>,
    dialog: Value,
}

#[derive(Default, Deserialize)]
struct ServerMessage<'a> {
    answered: Option<u64>,
    #[serde(borrow)]
    screen: Option<&'a RawValue>,
    beat: Option<u64>,
    closed: Option<String>,
}

impl Page {
    pub(super) async fn connect(address: SocketAddr, token: String) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let config = Some(WebSocketConfig::default().read_buffer_size(READ_BUFFER));
        let url = format!("ws://{address}/ws/screen");
        let (socket, _) = client_async_with_config(url, stream, config).await?;
        let mut page = Self { socket, dialog: Value::Null };
        page.send(json!({ "token": token })).await?;
        Ok(page)
    }

    async fn send(&mut self, message: Value) -> Result<()> {
        Ok(self.socket.send(Message::text(message.to_string())).await?)
    }

    fn update_dialog(&mut self, patch: &str) -> Option<()> {
        match serde_json::from_str(patch).ok()? {
            Value::Array(mut whole) => self.dialog = whole.pop()?.get_mut("dialog")?.take(),
            Value::Object(mut members) => {
                if let Some(patch) = members.remove("dialog") {
                    apply_patch(&mut self.dialog, patch)?;
                }
            }
            _ => return None,
        }
        Some(())
    }
}

impl Transport for Page {
    async fn press(&mut self, key: Key) -> Result<()> {
        self.send(json!({ "key": key.to_string() })).await
    }

    async fn read(&mut self) -> Result<Received> {
        let message = self.socket.next().await.context("the connection has ended")??;
        let fields: ServerMessage<'_> = match &message {
            Message::Text(text) => serde_json::from_str(text)?,
            _ => ServerMessage::default(),
        };
        if fields.closed.is_some() {
            bail!("{message}");
        }
        if let Some(patch) = fields.screen.filter(|patch| patch.get().contains("\"dialog\":")) {
            self.update_dialog(patch.get()).context("a screen is malformed")?;
        }
        if let Some(beat) = fields.beat {
            self.send(json!({ "beat": beat })).await?;
        }
        let header = if message.len() < 126 { 2 } else { 4 };
        Ok(Received { bytes: header + message.len(), answered: fields.answered })
    }

    fn shows(&self, words: &str) -> bool {
        self.dialog.to_string().contains(words)
    }

    fn has_dialog(&self) -> bool {
        !self.dialog.is_null()
    }
}
