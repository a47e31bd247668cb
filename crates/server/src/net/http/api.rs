//! Accounts, keys and saves, as JSON. A token goes in `Authorization: Bearer`; there are no cookies.

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::{FromRequest, FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use russh::keys::PublicKey;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tickdelve_rules::grammar::printable;
use tokio::sync::{Semaphore, oneshot};

use super::caller::Caller;
use super::{LARGEST_BODY, Refusal};
use crate::auth::{Denial, Login, fingerprint};
use crate::link::{Message, Reply};
use crate::net::NetState;

const LARGEST_SAVE: usize = 8 << 20;
const SAVE_HEADERS: [(header::HeaderName, &str); 2] = [
    (header::CONTENT_TYPE, "application/octet-stream"),
    (header::CONTENT_DISPOSITION, "attachment; filename=\"current.save\""),
];
/// Saves that the process holds in memory on their way in or out.
static MOVING_SAVES: Semaphore = Semaphore::const_new(8);

type Answer = Result<Json<Value>, Refusal>;
type SharedState = State<Arc<NetState>>;

/// A JSON body whose faults are explained as every other refusal is.
pub(super) struct Sent<T>(T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Sent<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let Json(value) = Json::from_request(request, state).await.map_err(|fault| {
            let sentence = match fault.status() {
                StatusCode::PAYLOAD_TOO_LARGE => {
                    format!("A request is at most {} KiB.", LARGEST_BODY >> 10)
                }
                _ => printable(&fault.body_text()),
            };
            Refusal(fault.status(), sentence)
        })?;
        Ok(Self(value))
    }
}

pub(super) struct Bearer(Login);

impl FromRequestParts<Arc<NetState>> for Bearer {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, net: &Arc<NetState>) -> Result<Self, Refusal> {
        Ok(Self(net.authenticator.redeem(bearer_token(&parts.headers).unwrap_or_default()).await?))
    }
}

fn bearer_token(headers: &HeaderMap) -> Option<String> {
    let (_, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    Some(token.to_owned())
}

#[derive(Deserialize)]
pub(super) struct Credentials {
    name: String,
    password: String,
    #[serde(default)]
    invitation: String,
}

#[derive(Deserialize)]
pub(super) struct Passwords {
    old: String,
    new: String,
}

#[derive(Deserialize)]
pub(super) struct Logout {
    #[serde(default)]
    everywhere: bool,
}

#[derive(Deserialize)]
pub(super) struct NewKey {
    key: String,
}

#[derive(Deserialize)]
pub(super) struct OldKey {
    fingerprint: String,
}

pub(super) async fn server(State(net): SharedState) -> Json<Value> {
    Json(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "sign_up": net.settings.sign_up,
        "ssh_port": net.settings.ssh.port(),
    }))
}

pub(super) async fn sign_up(
    State(net): SharedState,
    Extension(caller): Extension<Caller>,
    Sent(Credentials { name, password, invitation }): Sent<Credentials>,
) -> Answer {
    token(&net, net.authenticator.sign_up(caller.address, name, password, invitation).await?).await
}

pub(super) async fn log_in(
    State(net): SharedState,
    Extension(caller): Extension<Caller>,
    Sent(Credentials { name, password, .. }): Sent<Credentials>,
) -> Answer {
    token(&net, net.authenticator.log_in(caller.address, &name, password).await?).await
}

pub(super) async fn change_password(
    State(net): SharedState,
    Extension(caller): Extension<Caller>,
    Bearer(login): Bearer,
    Sent(Passwords { old, new }): Sent<Passwords>,
) -> Answer {
    let name = &login.account.name;
    token(&net, net.authenticator.change_password(caller.address, name, old, new).await?).await
}

async fn token(net: &NetState, login: Login) -> Answer {
    let (name, days) = (login.account.name.clone(), net.settings.token_days.get());
    let token = net.authenticator.ask(move |accounts| accounts.issue_token(&login, days)).await?;
    Ok(Json(json!({ "name": name, "token": token, "days": days })))
}

/// A token that has expired or been revoked can log itself out, but nobody else.
pub(super) async fn log_out(
    State(net): SharedState,
    headers: HeaderMap,
    Sent(Logout { everywhere }): Sent<Logout>,
) -> Answer {
    let token = bearer_token(&headers).ok_or(Denial::StaleToken)?;
    if everywhere {
        let name = net.authenticator.redeem(token).await?.account.name;
        net.authenticator.ask(move |accounts| accounts.log_out_everywhere(&name)).await?;
    } else {
        net.authenticator.ask(move |accounts| accounts.revoke_token(&token)).await?;
    }
    Ok(Json(json!({})))
}

pub(super) async fn keys(State(net): SharedState, Bearer(login): Bearer) -> Answer {
    let keys = net.authenticator.ask(move |accounts| accounts.keys(&login)).await?;
    Ok(Json(json!({ "keys": keys })))
}

pub(super) async fn add_key(
    net: SharedState,
    Bearer(login): Bearer,
    Sent(NewKey { key }): Sent<NewKey>,
) -> Answer {
    let key = PublicKey::from_openssh(key.trim()).map_err(|_| Denial::BadKey)?;
    let owner = login.clone();
    net.authenticator.ask(move |accounts| accounts.add_key(&owner, &fingerprint(&key))).await?;
    keys(net, Bearer(login)).await
}

pub(super) async fn remove_key(
    net: SharedState,
    Bearer(login): Bearer,
    Sent(OldKey { fingerprint }): Sent<OldKey>,
) -> Answer {
    let owner = login.clone();
    net.authenticator.ask(move |accounts| accounts.remove_key(&owner, &fingerprint)).await?;
    keys(net, Bearer(login)).await
}

pub(super) async fn describe_save(
    State(net): SharedState,
    Bearer(Login { account, .. }): Bearer,
) -> Answer {
    let run = ask_game_loop(&net, |reply| Message::DescribeSave { account, reply }).await?;
    Ok(Json(json!({ "run": run })))
}

/// `HEAD`. It would otherwise be answered by [`export_save`], which unranks the run.
pub(super) async fn check_save(
    State(net): SharedState,
    Bearer(Login { account, .. }): Bearer,
) -> Result<impl IntoResponse, Refusal> {
    match ask_game_loop(&net, |reply| Message::DescribeSave { account, reply }).await? {
        Some(_) => Ok(SAVE_HEADERS),
        None => Err(Refusal::new(StatusCode::CONFLICT, "you have no private run")),
    }
}

pub(super) async fn export_save(
    State(net): SharedState,
    Bearer(Login { account, .. }): Bearer,
) -> Result<impl IntoResponse, Refusal> {
    let _moving = MOVING_SAVES.try_acquire().map_err(|_| Denial::Busy)?;
    let save = ask_game_loop(&net, |reply| Message::ExportSave { account, reply }).await?;
    Ok((SAVE_HEADERS, save))
}

pub(super) async fn import_save(
    State(net): SharedState,
    Bearer(Login { account, .. }): Bearer,
    body: Body,
) -> Answer {
    let _moving = MOVING_SAVES.try_acquire().map_err(|_| Denial::Busy)?;
    let save = to_bytes(body, LARGEST_SAVE).await.map_err(|_| {
        let sentence = format!("A save is at most {} MiB.", LARGEST_SAVE >> 20);
        Refusal(StatusCode::PAYLOAD_TOO_LARGE, sentence)
    })?;
    ask_game_loop(&net, |reply| Message::ImportSave { account, save: save.into(), reply }).await?;
    Ok(Json(json!({})))
}

async fn ask_game_loop<T>(
    net: &NetState,
    ask: impl FnOnce(Reply<T>) -> Message,
) -> Result<T, Refusal> {
    let (reply, answer) = oneshot::channel();
    net.to_game_loop.send(ask(reply)).await.map_err(|_| Denial::Busy)?;
    let answer = answer.await.map_err(|_| Denial::Busy)?;
    answer.map_err(|sentence| Refusal(StatusCode::CONFLICT, sentence))
}
