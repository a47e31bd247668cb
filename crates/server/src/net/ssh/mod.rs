//! The SSH transport. It offers the game and nothing else: russh refuses every channel and every
//! forwarding that is not accepted here.

mod login;
mod terminal;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use futures_util::future::BoxFuture;
use login::LoginPrompts;
use russh::keys::PrivateKey;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::server::{
    Auth, ChannelOpenHandle, Config, Handler, Msg, PublicKeyOffer, Response, Session,
    VerifiedPublicKey, start_stream,
};
use russh::{Channel, ChannelId, Error, Pty, SshId};
pub(crate) use terminal::COUNT_INPUTS;
use tickdelve_ui_term::Decoder;
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use super::NetState;
use super::listener::Peer;
use crate::auth::{Login, random_bytes};
use crate::db::Database;

const LONGEST_HANDSHAKE: Duration = Duration::from_secs(10);
/// Time to read a fingerprint and to think of a password.
const LONGEST_LOGIN: Duration = Duration::from_secs(180);
const LONGEST_CLOSE: Duration = Duration::from_secs(2);
const WINDOW: u32 = 64 << 10;

/// Made at the first start.
pub(super) fn host_key(database: &Database) -> Result<PrivateKey> {
    let connection = database.connect()?;
    let fresh = PrivateKey::from(Ed25519Keypair::from_seed(&random_bytes()));
    let fresh = fresh.to_openssh(LineEnding::LF)?;
    connection.execute("INSERT OR IGNORE INTO ssh_host_key VALUES (1, ?)", [fresh.as_str()])?;
    let kept: String =
        connection.query_row("SELECT private_key FROM ssh_host_key", [], |row| row.get(0))?;
    Ok(PrivateKey::from_openssh(kept)?)
}

pub(super) fn handler(
    net: Arc<NetState>,
    key: PrivateKey,
) -> impl Fn(TcpStream, Peer) -> BoxFuture<'static, ()> {
    let config = Arc::new(Config {
        server_id: SshId::Standard("SSH-2.0-Tickdelve".into()),
        methods: login::METHODS.into(),
        // Each key that a client offers in vain would wait this long. Passwords have their own rate.
        auth_rejection_time: Duration::ZERO,
        max_auth_attempts: login::MOST_STEPS,
        keys: vec![key],
        window_size: WINDOW,
        channel_buffer_size: 16,
        event_buffer_size: 2,
        // A player may think for as long as they like. TCP finds those who have vanished.
        inactivity_timeout: None,
        ..Config::default()
    });
    move |stream, peer| Box::pin(serve_client(Arc::clone(&net), Arc::clone(&config), stream, peer))
}

async fn serve_client(net: Arc<NetState>, config: Arc<Config>, stream: TcpStream, peer: Peer) {
    let (channel_sender, channel_opened) = oneshot::channel();
    let prompts = LoginPrompts::new(Arc::clone(&net), peer.address);
    let handler =
        SshHandler { net: Arc::clone(&net), prompts, channel_sender: Some(channel_sender) };
    let Ok(Ok((connection, protocol))) =
        timeout(LONGEST_HANDSHAKE, start_stream(config, stream, handler)).await
    else {
        return;
    };
    let game = async {
        if let Ok(Ok((login, channel))) = timeout(LONGEST_LOGIN, channel_opened).await {
            terminal::serve_client(&net, peer.address, login, channel, &connection).await;
            sleep(LONGEST_CLOSE).await;
        }
    };
    tokio::pin!(game);
    tokio::select! {
        // The game sees its channel close, and ends in good order.
        _ = protocol => drop(timeout(Duration::ZERO, game).await),
        () = &mut game => {}
    }
}

struct SshHandler {
    net: Arc<NetState>,
    prompts: LoginPrompts,
    /// Taken by the one session that a connection may open.
    channel_sender: Option<oneshot::Sender<(Login, Channel<Msg>)>>,
}

impl SshHandler {
    fn refuse(&self, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.net.metrics.refuse("ssh-request");
        session.channel_failure(channel)
    }
}

/// A terminal goes on marking pastes if an earlier connection was cut, and `ssh` passes the marks on.
fn without_paste_marks(answer: &str) -> String {
    answer.replace(Decoder::PASTE_START, "").replace(Decoder::PASTE_END, "")
}

/// This only answers requests. They reach [`terminal`] through the channel.
impl Handler for SshHandler {
    type Error = Error;

    async fn auth_password(&mut self, user: &str, password: &str) -> Result<Auth, Error> {
        self.prompts.password(user, without_paste_marks(password)).await
    }

    async fn auth_publickey_offered(
        &mut self,
        user: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        self.prompts.key_offered(user, offer.public_key).await
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        self.prompts.key_proved(user, key.public_key).await
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _submethods: &str,
        response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        let text = |answer: &[u8]| without_paste_marks(&String::from_utf8_lossy(answer));
        let answers = response.map(|answers| answers.take(3).map(|bytes| text(&bytes)).collect());
        self.prompts.exchange(user, answers).await
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if let Some((channel_sender, login)) =
            self.channel_sender.take().zip(self.prompts.take_login())
        {
            reply.accept().await;
            let _ = channel_sender.send((login, channel));
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        _term: &str,
        _columns: u32,
        _rows: u32,
        _pixels_wide: u32,
        _pixels_high: u32,
        _modes: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        _name: &str,
        _value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_success(channel)
    }

    /// The game stands where a shell would.
    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        session.channel_success(id)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.refuse(channel, session)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _name: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.refuse(channel, session)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _single_connection: bool,
        _protocol: &str,
        _cookie: &str,
        _screen: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.refuse(channel, session)
    }
}
