//! Logging in and signing up, through the prompts that `ssh` itself shows. The user is the name.

use std::borrow::Cow;
use std::net::IpAddr;
use std::sync::Arc;

use russh::keys::PublicKey;
use russh::server::Auth;
use russh::{Error, MethodKind};

use crate::auth::{Denial, Login, fingerprint, is_name};
use crate::net::NetState;
use crate::settings::SignUp;

pub(super) const METHODS: &[MethodKind] =
    &[MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password];
/// Keys offered and questions answered, on one connection.
pub(super) const MOST_STEPS: usize = 40;
const OTHER_NAME: &str = "For another name, put it before the host: ssh NAME@HOST";

/// The question that awaits its answer.
enum Asked {
    Password,
    NewPassword,
    KeepKey(Login, String),
    /// The player is let in once they have read something.
    Acknowledgement(Login),
    /// The client has been told why it cannot come in.
    Nothing,
}

pub(super) struct LoginPrompts {
    net: Arc<NetState>,
    address: IpAddr,
    steps: usize,
    /// The first key that the client has proved that it holds, and that the account does not have.
    unknown_key: Option<String>,
    asked: Asked,
    login: Option<Login>,
}

impl LoginPrompts {
    pub(super) fn new(net: Arc<NetState>, address: IpAddr) -> Self {
        Self { net, address, steps: 0, unknown_key: None, asked: Asked::Nothing, login: None }
    }

    pub(super) fn take_login(&mut self) -> Option<Login> {
        self.login.take()
    }

    fn step(&mut self) -> Result<(), Error> {
        self.steps += 1;
        if self.steps > MOST_STEPS { Err(Error::Disconnect) } else { Ok(()) }
    }

    fn finish(&mut self, login: Result<Login, Denial>) -> Auth {
        self.login = login.ok();
        if self.login.is_some() { Auth::Accept } else { reject(METHODS) }
    }

    pub(super) async fn password(&mut self, user: &str, password: String) -> Result<Auth, Error> {
        self.step()?;
        let login = self.net.authenticator.log_in(self.address, user, password).await;
        Ok(self.finish(login))
    }

    async fn owner(&self, user: &str, key: &PublicKey) -> Result<Login, Denial> {
        let (name, key) = (user.to_owned(), fingerprint(key));
        self.net.authenticator.ask(move |accounts| accounts.log_in_by_key(&name, &key)).await
    }

    /// Accepting only asks for proof. Anyone can offer a key, so one is kept only after that.
    pub(super) async fn key_offered(&mut self, user: &str, key: &PublicKey) -> Result<Auth, Error> {
        self.step()?;
        let wants_new_key = self.unknown_key.is_none() && is_name(user);
        if wants_new_key || self.owner(user, key).await.is_ok() {
            return Ok(Auth::Accept);
        }
        Ok(reject(METHODS))
    }

    pub(super) async fn key_proved(&mut self, user: &str, key: &PublicKey) -> Result<Auth, Error> {
        self.step()?;
        let login = self.owner(user, key).await;
        if matches!(login, Err(Denial::WrongPassword)) {
            self.unknown_key.get_or_insert_with(|| fingerprint(key));
        }
        Ok(self.finish(login))
    }

    /// Without `answers`, the conversation starts again.
    pub(super) async fn exchange(
        &mut self,
        user: &str,
        answers: Option<Vec<String>>,
    ) -> Result<Auth, Error> {
        self.step()?;
        let asked = std::mem::replace(&mut self.asked, Asked::Nothing);
        let next = match answers {
            None => self.greet(user).await,
            Some(answers) => self.read_answers(user, asked, answers).await,
        };
        Ok(next.unwrap_or_else(|denial| refusal(denial.to_string())))
    }

    async fn greet(&mut self, user: &str) -> Result<Auth, Denial> {
        if !is_name(user) {
            return Ok(refusal(format!("{}\n{OTHER_NAME}", Denial::BadName)));
        }
        let name = user.to_owned();
        if self.net.authenticator.ask(move |accounts| accounts.exists(&name)).await? {
            Ok(self.ask_password(format!("Welcome back to Tickdelve, {user}.\n{OTHER_NAME}")))
        } else if self.net.settings.sign_up == SignUp::Closed {
            Err(Denial::SignUpClosed)
        } else {
            Ok(self.ask_new_password(format!(
                "Welcome to Tickdelve. The name {user} is free: choose a password to take it.\n\
                 {OTHER_NAME}"
            )))
        }
    }

    async fn read_answers(
        &mut self,
        user: &str,
        asked: Asked,
        answers: Vec<String>,
    ) -> Result<Auth, Denial> {
        let mut answers = answers.into_iter();
        let [first, second, third] = [(); 3].map(|()| answers.next().unwrap_or_default());
        let authenticator = &self.net.authenticator;
        let login = match asked {
            Asked::Nothing => return Ok(reject(&[MethodKind::PublicKey])),
            Asked::Password => match authenticator.log_in(self.address, user, first).await {
                Err(Denial::WrongPassword) => {
                    return Ok(self.ask_password("That password is wrong.".to_owned()));
                }
                login => login?,
            },
            Asked::NewPassword if first != second => {
                return Ok(self.ask_new_password("Those two differ.".to_owned()));
            }
            Asked::NewPassword => {
                match authenticator.sign_up(self.address, user.to_owned(), first, third).await {
                    Err(denial @ (Denial::BadPassword | Denial::BadInvitation)) => {
                        return Ok(self.ask_new_password(denial.to_string()));
                    }
                    login => login?,
                }
            }
            Asked::KeepKey(login, key) => {
                if first.trim_start().starts_with(['y', 'Y']) {
                    let owner = login.clone();
                    let added =
                        authenticator.ask(move |accounts| accounts.add_key(&owner, &key)).await;
                    if let Err(denial) = added {
                        self.asked = Asked::Acknowledgement(login);
                        let preface = format!("The key was not kept. {denial}");
                        return Ok(question(
                            preface,
                            vec![("Press Enter to play. ".into(), false)],
                        ));
                    }
                }
                login
            }
            Asked::Acknowledgement(login) => login,
        };
        let Some(key) = self.unknown_key.take() else { return Ok(self.finish(Ok(login))) };
        let offer = format!("Your ssh has offered the key {key}.");
        self.asked = Asked::KeepKey(login, key);
        Ok(question(offer, vec![("Log in with it from now on? [y/N] ".into(), true)]))
    }

    fn ask_password(&mut self, preface: String) -> Auth {
        self.asked = Asked::Password;
        question(preface, vec![("Password: ".into(), false)])
    }

    fn ask_new_password(&mut self, preface: String) -> Auth {
        self.asked = Asked::NewPassword;
        let mut prompts =
            vec![("New password: ".into(), false), ("The same password again: ".into(), false)];
        if self.net.settings.sign_up == SignUp::Invitation {
            prompts.push(("Invitation: ".into(), true));
        }
        question(preface, prompts)
    }
}

/// Each prompt says whether its answer shows as it is typed. The `preface` becomes part of the
/// first, because OpenSSH hides the protocol's own instructions at `LogLevel=ERROR`.
fn question(preface: String, mut prompts: Vec<(Cow<'static, str>, bool)>) -> Auth {
    if let Some((first, _)) = prompts.first_mut() {
        *first = format!("{preface}\n{first}").into();
    }
    Auth::Partial { name: "".into(), instructions: "".into(), prompts: prompts.into() }
}

fn refusal(reason: String) -> Auth {
    question(reason, vec![("Press Enter to leave. ".into(), false)])
}

fn reject(methods_left: &[MethodKind]) -> Auth {
    Auth::Reject { proceed_with_methods: Some(methods_left.into()), partial_success: false }
}
