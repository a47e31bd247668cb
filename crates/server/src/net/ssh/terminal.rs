//! A player's terminal, at the far end of a session.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ratatui::layout::Size;
use russh::server::{Handle, Msg};
use russh::{Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf, Error};
use tickdelve_rules::grammar::printable;
use tickdelve_ui::Key;
use tickdelve_ui_term::{Capabilities, Decoder, Encoder, TerminalInput};
use tokio::time::{Instant, sleep_until, timeout};

use super::{LONGEST_CLOSE, LONGEST_HANDSHAKE};
use crate::auth::Login;
use crate::link::{self, Collector, Frame, Kind, Message};
use crate::net::connection::{ClientConnection, CloseReason, screen_size};
use crate::net::heartbeat::BEAT_EVERY;
use crate::net::{NetState, Transport};

/// The alternate screen, with no wrapping and no cursor, clicks reported and pastes marked.
const TAKE_OVER: &str = "\x1b[?1049h\x1b[?7l\x1b[?25l\x1b[?1000h\x1b[?1006h\x1b[?2004h";
const GIVE_BACK: &str = "\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[0m\x1b[?25h\x1b[?7h\x1b[?1049l";
const NEEDS_TERMINAL: &str = "Tickdelve needs a terminal. Try ssh -t.\r\n";
/// A client that sets this gets, as its window's title, the number of its inputs that the screen reflects.
pub(crate) const COUNT_INPUTS: &str = "TICKDELVE_COUNT_INPUTS";
const VARIABLES: [&str; 6] = ["COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG", COUNT_INPUTS];
const REDRAW: TerminalInput = TerminalInput::Key(Key::Ctrl('l'));
/// Bytes that mean nothing are charged as an input for each so many.
const BYTES_TO_AN_INPUT: usize = 16;
/// Pasted bytes are charged far less, so that pasting a large file by mistake is not a flood.
const PASTED_BYTES_TO_AN_INPUT: usize = 64 << 10;

type Writer = ChannelWriteHalf<Msg>;

pub(super) async fn serve_client(
    net: &Arc<NetState>,
    address: IpAddr,
    login: Login,
    channel: Channel<Msg>,
    handle: &Handle,
) {
    let (mut reader, writer) = channel.split();
    let (last_message, status) = match timeout(LONGEST_HANDSHAKE, negotiate(&mut reader)).await {
        Ok(Some((size, environment))) => {
            let capabilities = Capabilities::detect(|name| environment.get(name).cloned());
            let counts_inputs = environment.contains_key(COUNT_INPUTS);
            let (outbox, frames) = link::outbox();
            let kind = Kind::Screen { size, capabilities, outbox, is_reconnecting: false };
            let close_reason = match ClientConnection::begin(
                net,
                Transport::Ssh,
                address,
                login,
                kind,
            )
            .await
            {
                Ok((connection, eviction)) => {
                    let is_garbled = AtomicBool::new(false);
                    let decoder = match capabilities.plain {
                        true => Decoder::without_paste_marks(),
                        false => Decoder::default(),
                    };
                    let reading = async {
                        // Keys that came before the answer to a beat are judged before it.
                        tokio::select! {
                            biased;
                            ended = read_inputs(&connection, &mut reader, decoder, &is_garbled) => ended,
                            ended = send_beats(&connection, handle) => ended,
                        }
                    };
                    let writing = async {
                        match capabilities.plain {
                            true => write_lines(&connection, &writer, frames).await,
                            false => {
                                write_frames(
                                    &connection,
                                    &writer,
                                    frames,
                                    &is_garbled,
                                    counts_inputs,
                                )
                                .await
                            }
                        }
                    };
                    connection.run(eviction, reading, writing).await
                }
                Err(close_reason) => close_reason,
            };
            let is_orderly =
                matches!(close_reason, CloseReason::HungUp | CloseReason::Dismissed(_));
            let give_back = if capabilities.plain { "" } else { GIVE_BACK };
            (
                format!("{give_back}{}\r\n", printable(&close_reason.to_string())),
                u32::from(!is_orderly),
            )
        }
        _ => (NEEDS_TERMINAL.to_owned(), 1),
    };
    // Unread input would hold up the connection, and the farewell with it.
    drop(reader);
    let leave = async {
        writer.data_bytes(last_message).await?;
        writer.exit_status(status).await?;
        writer.eof().await?;
        writer.close().await
    };
    let _ = timeout(LONGEST_CLOSE, leave).await;
}

/// Listens until the client asks for a shell, and returns its size and its environment.
/// `None` if it has no terminal, or wants something else.
async fn negotiate(reader: &mut ChannelReadHalf) -> Option<(Size, BTreeMap<String, String>)> {
    // Many clients send no locale, and nearly all of those show UTF-8.
    let mut environment = BTreeMap::from([("LANG".to_owned(), "C.UTF-8".to_owned())]);
    let mut size = None;
    loop {
        match reader.wait().await? {
            ChannelMsg::RequestPty { term, col_width, row_height, .. } => {
                size = Some(window(col_width, row_height));
                environment.insert("TERM".to_owned(), term);
            }
            ChannelMsg::SetEnv { variable_name, variable_value, .. }
                if VARIABLES.contains(&variable_name.as_str()) =>
            {
                environment.insert(variable_name, variable_value);
            }
            ChannelMsg::RequestShell { .. } => {
                return Some((size?, environment));
            }
            ChannelMsg::Exec { .. } | ChannelMsg::RequestSubsystem { .. } => return None,
            _ => {}
        }
    }
}

/// A terminal that does not know its size says 0.
fn window(columns: u32, rows: u32) -> Size {
    if columns == 0 || rows == 0 { screen_size(80, 24) } else { screen_size(columns, rows) }
}

async fn read_inputs(
    connection: &ClientConnection,
    reader: &mut ChannelReadHalf,
    mut decoder: Decoder,
    is_garbled: &AtomicBool,
) -> Result<(), CloseReason> {
    let mut pasted_bytes = 0;
    let pass_on = async |inputs: Vec<TerminalInput>| {
        for input in inputs {
            is_garbled.fetch_or(input == REDRAW, Ordering::Relaxed);
            let input = if input == REDRAW { TerminalInput::Resize } else { input };
            connection.input(|link| Message::Input(link, input)).await?;
        }
        Ok::<_, CloseReason>(())
    };
    loop {
        let Ok(message) = timeout(decoder.timeout().unwrap_or(Duration::MAX), reader.wait()).await
        else {
            // The rest of a paste that a stall has interrupted must not be taken for keys.
            if !connection.heartbeat().is_late() {
                pass_on(decoder.flush()).await?;
            }
            continue;
        };
        match message.unwrap_or(ChannelMsg::Close) {
            ChannelMsg::Data { data } => {
                let was_in_paste = decoder.is_in_paste();
                let inputs = decoder.feed(&data);
                let has_paste = inputs.iter().any(|input| matches!(input, TerminalInput::Paste(_)));
                let cost = if was_in_paste || has_paste || decoder.is_in_paste() {
                    pasted_bytes = pasted_bytes % PASTED_BYTES_TO_AN_INPUT + data.len();
                    pasted_bytes / PASTED_BYTES_TO_AN_INPUT
                } else {
                    data.len().div_ceil(BYTES_TO_AN_INPUT).max(1)
                };
                for _ in inputs.len()..cost {
                    connection.charge()?;
                }
                pass_on(inputs).await?;
            }
            ChannelMsg::WindowChange { col_width, row_height, .. } => {
                is_garbled.store(true, Ordering::Relaxed);
                connection
                    .notify(|link| Message::Resized(link, window(col_width, row_height)))
                    .await?;
            }
            ChannelMsg::Eof | ChannelMsg::Close => break,
            ChannelMsg::WindowAdjusted { .. } => {}
            _ => drop(connection.charge()?),
        }
    }
    Ok(())
}

/// A beat is a request to open a session on the client, which every client refuses without a word
/// to its user (RFC 4254, 6.1). russh does not report the answers to its keepalives.
async fn send_beats(connection: &ClientConnection, handle: &Handle) -> Result<(), CloseReason> {
    loop {
        let sent = Instant::now();
        match handle.channel_open_session().await {
            Err(Error::ChannelOpenFailure(_)) => {}
            Ok(channel) => channel.close().await.map_err(|_| CloseReason::HungUp)?,
            Err(_) => return Err(CloseReason::HungUp),
        }
        connection.heartbeat().answer(sent);
        sleep_until(sent + BEAT_EVERY).await;
    }
}

/// For a terminal that says it cannot move its cursor, as one with a screen reader may.
async fn write_lines(
    connection: &ClientConnection,
    writer: &Writer,
    frames: Collector<Frame>,
) -> Result<(), CloseReason> {
    loop {
        let lines = frames.next().await.map_err(CloseReason::Dismissed)?.log;
        let text: String = lines.iter().map(|line| printable(line) + "\r\n").collect();
        if !text.is_empty() {
            connection.send(text.len(), writer.data_bytes(text)).await?;
        }
    }
}

async fn write_frames(
    connection: &ClientConnection,
    writer: &Writer,
    frames: Collector<Frame>,
    is_garbled: &AtomicBool,
    counts_inputs: bool,
) -> Result<(), CloseReason> {
    let mut encoder = Encoder::default();
    connection.send(TAKE_OVER.len(), writer.data_bytes(TAKE_OVER)).await?;
    loop {
        let frame = frames.next().await.map_err(CloseReason::Dismissed)?;
        let Some(buffer) = frame.buffer else { continue };
        if is_garbled.swap(false, Ordering::Relaxed) {
            encoder.forget();
        }
        let mut codes = encoder.encode(buffer);
        if counts_inputs {
            codes += &format!("\x1b]2;{}\x07", frame.answered);
        }
        if !codes.is_empty() {
            connection.send(codes.len(), writer.data_bytes(codes)).await?;
        }
    }
}
