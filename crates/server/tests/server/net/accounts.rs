use serde_json::json;
use tickdelve_server::SignUp;

use super::harness::{PASSWORD, TestNetwork, update};

#[tokio::test]
async fn a_wrong_password_is_refused_as_an_unknown_name_is() {
    let server = TestNetwork::new();
    server.sign_up("Ada").await;
    let (wrong, unknown) =
        (server.log_in("Ada", "incorrect horse").await, server.log_in("Bo", PASSWORD).await);
    assert_eq!((wrong.status, &wrong.body), (401, &unknown.body));
    assert_eq!(server.log_in("aDA", PASSWORD).await.text("name"), "Ada");
}

#[tokio::test]
async fn names_are_plain_and_unique_in_any_case() {
    let server = TestNetwork::new();
    let too_long = "a".repeat(17);
    for name in
        ["<b>x</b>", "\x1b[2Jx", "a\nb", "a b", "x'); --", "Zoë", "a\0b", "a", "", &too_long]
    {
        assert_eq!(server.try_sign_up(name, "").await.status, 400, "{name:?}");
    }
    server.sign_up("Ada_9-x").await;
    assert_eq!(server.try_sign_up("ADA_9-X", "").await.status, 409);
    assert_eq!(server.accounts().list().unwrap().len(), 1);
}

#[tokio::test]
async fn a_password_has_a_least_and_a_greatest_length() {
    let server = TestNetwork::new();
    for (length, status) in [(7, 400), (129, 400), (128, 200)] {
        let body = json!({ "name": "Ada", "password": "é".repeat(length) });
        assert_eq!(server.call("POST /api/sign-up", "", body).await.status, status);
    }
}

#[tokio::test]
async fn the_database_holds_no_password_token_or_invitation() {
    let server = TestNetwork::new();
    let (token, invitation) = (server.sign_up("Ada").await, server.accounts().invite(1).unwrap());
    let copy = server.folder.path().join("copy.db");
    server.database.back_up(&copy).unwrap();
    let bytes = String::from_utf8_lossy(&std::fs::read(copy).unwrap()).into_owned();
    assert!(bytes.contains("$argon2id$"));
    assert!([PASSWORD, &token, &invitation].iter().all(|secret| !bytes.contains(secret)));
}

#[tokio::test]
async fn a_token_that_is_old_revoked_or_made_up_opens_nothing() {
    let mut server = TestNetwork::new();
    let (revoked, accounts) = (server.sign_up("Ada").await, server.accounts());
    let login = accounts.log_in("Ada", PASSWORD).unwrap();
    let good = accounts.issue_token(&login, 1).unwrap();
    let expired = accounts.issue_token(&login, 0).unwrap();
    assert_eq!(server.call("POST /api/logout", &revoked, json!({})).await.status, 200);
    for token in [&revoked, &expired, "0123456789abcdefghjkmnpqrstvwxyz", ""] {
        assert_eq!(server.call("GET /api/keys", token, json!({})).await.status, 401);
        for path in ["/ws/screen", "/ws/bot"] {
            assert_eq!(server.greet(path, token).await.told("closed").await, "logged-out");
        }
    }
    assert!(server.inbox.is_empty());
    let _socket = server.greet("/ws/screen", &good).await;
    assert_eq!(server.page().await.name, "Ada");
}

#[tokio::test]
async fn logging_out_ends_the_connection_that_used_the_token() {
    let mut server = TestNetwork::new();
    let token = server.sign_up("Ada").await;
    let mut socket = server.greet("/ws/screen", &token).await;
    let screen = server.page().await;
    server.call("POST /api/logout", &token, json!({})).await;
    assert_eq!(socket.told("closed").await, "logged-out");
    server.gone(screen.link).await;
}

#[tokio::test]
async fn an_expired_token_logs_itself_out_and_nobody_else() {
    let mut server = TestNetwork::new();
    let token = server.sign_up("Ada").await;
    let mut socket = server.greet("/ws/screen", &token).await;
    let _screen = server.page().await;
    server.database.connect().unwrap().execute("UPDATE tokens SET expires = 0", []).unwrap();
    let log_out = |body| server.call("POST /api/logout", &token, body);
    assert_eq!(log_out(json!({ "everywhere": true })).await.status, 401);
    assert_eq!(log_out(json!({})).await.status, 200);
    assert_eq!(socket.told("closed").await, "logged-out");
    assert_eq!(log_out(json!({})).await.status, 200);
}

#[tokio::test]
async fn a_new_password_needs_the_old_and_ends_other_logins() {
    let server = TestNetwork::new();
    let token = server.sign_up("Ada").await;
    let change =
        |old| server.call("POST /api/password", &token, json!({"old": old, "new": "a new horse"}));
    assert_eq!(change("a guess").await.status, 401);
    let fresh = change(PASSWORD).await.text("token");
    assert_eq!(server.call("GET /api/keys", &token, json!({})).await.status, 401);
    assert_eq!(server.call("GET /api/keys", &fresh, json!({})).await.status, 200);
    assert_eq!(server.log_in("Ada", PASSWORD).await.status, 401);
    assert_eq!(server.log_in("Ada", "a new horse").await.status, 200);
}

#[tokio::test]
async fn a_ban_shows_out_one_player_and_can_be_lifted() {
    let mut server = TestNetwork::new();
    let ((mut ada, _ada), (mut bo, bo_screen)) =
        (server.browser("Ada").await, server.browser("Bo").await);
    server.accounts().set_banned("ada", true).unwrap();
    assert_eq!(ada.told("message").await, "This account is banned.");
    assert_eq!(server.log_in("Ada", PASSWORD).await.status, 403);
    assert!(bo_screen.outbox.send(update(1, "")));
    bo.told("answered").await;
    server.accounts().set_banned("Ada", false).unwrap();
    assert_eq!(server.log_in("Ada", PASSWORD).await.status, 200);
}

#[tokio::test]
async fn an_invitation_is_good_once() {
    let server = TestNetwork::with(|settings| settings.sign_up = SignUp::Invitation);
    let (code, expired) =
        (server.accounts().invite(1).unwrap(), server.accounts().invite(0).unwrap());
    for wrong in ["", "guess", &expired] {
        assert_eq!(server.try_sign_up("Ada", wrong).await.status, 403);
    }
    assert_eq!(server.try_sign_up("no good", &code).await.status, 400);
    assert_eq!(server.try_sign_up("Ada", &format!(" {} ", code.to_uppercase())).await.status, 200);
    assert_eq!(server.try_sign_up("Bo", &code).await.status, 403);
}

#[tokio::test]
async fn closed_sign_up_takes_nobody() {
    let server = TestNetwork::with(|settings| settings.sign_up = SignUp::Closed);
    let code = server.accounts().invite(1).unwrap();
    assert_eq!(server.try_sign_up("Ada", &code).await.status, 403);
    assert_eq!(server.request("GET /api/server", &[], "").await.text("sign_up"), "closed");
}
