//! A bot's end of an SSH session, with a terminal that shows what it is sent.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use russh::client::{self, ChannelOpenHandle, Config, Handle, Handler, Msg, Session};
use russh::keys::PublicKeyOrCertificate;
use russh::{Channel, ChannelMsg};
use tickdelve_ui::Key;
use vt100::{Callbacks, Parser};

use super::bot::{Received, Transport};
use crate::net::COUNT_INPUTS;

const COLUMNS: u16 = 100;
const ROWS: u16 = 30;
/// About what SSH adds to each piece of data.
const PACKET_OVERHEAD: usize = 36;

pub(super) struct SshTerminal {
    channel: Channel<Msg>,
    terminal: Parser<Answered>,
    _connection: Handle<Client>,
}

struct Client;

impl Handler for Client {
    type Error = russh::Error;

    /// The server is the test's own.
    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }

    /// This is the server's beat. Dropping the handle refuses it, as `ssh` does.
    async fn server_channel_open_session(
        &mut self,
        _: Channel<Msg>,
        _: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// The count of inputs that came with the last screen.
struct Answered(Option<u64>);

impl Callbacks for Answered {
    fn set_window_title(&mut self, _: &mut vt100::Screen, title: &[u8]) {
        self.0 = String::from_utf8_lossy(title).parse().ok();
    }
}

impl SshTerminal {
    pub(super) async fn connect(address: SocketAddr, name: String, password: &str) -> Result<Self> {
        let config = Arc::new(Config { nodelay: true, ..Config::default() });
        let mut connection = client::connect(config, address, Client).await?;
        ensure!(
            connection.authenticate_password(name, password).await?.success(),
            "the SSH login failed"
        );
        let channel = connection.channel_open_session().await?;
        channel
            .request_pty(false, "xterm-256color", COLUMNS.into(), ROWS.into(), 0, 0, &[])
            .await?;
        channel.set_env(false, COUNT_INPUTS, "1").await?;
        channel.request_shell(false).await?;
        let terminal =
            Parser::new_with_callbacks(ROWS.try_into()?, COLUMNS.try_into()?, 0, Answered(None));
        Ok(Self { channel, terminal, _connection: connection })
    }
}

impl Transport for SshTerminal {
    async fn press(&mut self, key: Key) -> Result<()> {
        let code = match key {
            Key::Char(letter) => letter,
            Key::Pad(dir) => char::from(b"kulnjbhy"[dir as usize]),
            Key::Tab => '\t',
            Key::Esc => '\x1b',
            _ => bail!("a bot has no key {key}"),
        };
        Ok(self.channel.data_bytes(code.to_string()).await?)
    }

    async fn read(&mut self) -> Result<Received> {
        let ChannelMsg::Data { data } =
            self.channel.wait().await.context("the connection has ended")?
        else {
            return Ok(Received { bytes: 0, answered: None });
        };
        self.terminal.process(&data);
        Ok(Received {
            bytes: PACKET_OVERHEAD + data.len(),
            answered: self.terminal.callbacks_mut().0.take(),
        })
    }

    fn shows(&self, words: &str) -> bool {
        self.terminal.screen().contents().contains(words)
    }

    /// One column is searched for the edge of a frame first, since that is far quicker.
    fn has_dialog(&self) -> bool {
        let screen = self.terminal.screen();
        (0..ROWS)
            .any(|row| screen.cell(row, COLUMNS / 3).is_some_and(|cell| cell.contents() == "─"))
            && self.shows("╰")
    }
}
