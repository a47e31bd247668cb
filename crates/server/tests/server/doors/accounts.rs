use serde_json::json;
use tickdelve_server::SignUp;

use super::porch::{PASSWORD, Porch};

#[tokio::test]
async fn a_wrong_password_is_refused_as_an_unknown_name_is() {
    let porch = Porch::new();
    porch.sign_up("Ada").await;
    let (wrong, unknown) =
        (porch.log_in("Ada", "incorrect horse").await, porch.log_in("Bo", PASSWORD).await);
    assert_eq!((wrong.status, &wrong.body), (401, &unknown.body));
    assert_eq!(porch.log_in("aDA", PASSWORD).await.text("name"), "Ada");
}

#[tokio::test]
async fn names_are_plain_and_unique_in_any_case() {
    let porch = Porch::new();
    let too_long = "a".repeat(17);
    for name in
        ["<b>x</b>", "\x1b[2Jx", "a\nb", "a b", "x'); --", "Zoë", "a\0b", "a", "", &too_long]
    {
        assert_eq!(porch.try_sign_up(name, "").await.status, 400, "{name:?}");
    }
    porch.sign_up("Ada_9-x").await;
    assert_eq!(porch.try_sign_up("ADA_9-X", "").await.status, 409);
    assert_eq!(porch.accounts().list().unwrap().len(), 1);
}

#[tokio::test]
async fn a_password_has_a_least_and_a_greatest_length() {
    let porch = Porch::new();
    for (length, status) in [(7, 400), (129, 400), (128, 200)] {
        let body = json!({ "name": "Ada", "password": "é".repeat(length) });
        assert_eq!(porch.call("POST /api/sign-up", "", body).await.status, status);
    }
}

#[tokio::test]
async fn the_database_holds_no_password_token_or_invitation() {
    let porch = Porch::new();
    let (token, invitation) = (porch.sign_up("Ada").await, porch.accounts().invite(1).unwrap());
    let copy = porch.folder.path().join("copy.db");
    porch.database.back_up(&copy).unwrap();
    let bytes = String::from_utf8_lossy(&std::fs::read(copy).unwrap()).into_owned();
    assert!(bytes.contains("$argon2id$"));
    assert!([PASSWORD, &token, &invitation].iter().all(|secret| !bytes.contains(secret)));
}

#[tokio::test]
async fn a_token_that_is_old_revoked_or_made_up_opens_nothing() {
    let mut porch = Porch::new();
    let (revoked, accounts) = (porch.sign_up("Ada").await, porch.accounts());
    let login = accounts.log_in("Ada", PASSWORD).unwrap();
    let good = accounts.issue_token(&login, 1).unwrap();
    let expired = accounts.issue_token(&login, 0).unwrap();
    assert_eq!(porch.call("POST /api/logout", &revoked, json!({})).await.status, 200);
    for token in [&revoked, &expired, "0123456789abcdefghjkmnpqrstvwxyz", ""] {
        assert_eq!(porch.call("GET /api/keys", token, json!({})).await.status, 401);
        for path in ["/ws/screen", "/ws/bot"] {
            assert_eq!(porch.greet(path, token).await.told("closed").await, "logged-out");
        }
    }
    assert!(porch.inbox.is_empty());
    let _socket = porch.greet("/ws/screen", &good).await;
    assert_eq!(porch.screen().await.name, "Ada");
}

#[tokio::test]
async fn logging_out_ends_the_connection_that_used_the_token() {
    let mut porch = Porch::new();
    let token = porch.sign_up("Ada").await;
    let mut socket = porch.greet("/ws/screen", &token).await;
    let screen = porch.screen().await;
    porch.call("POST /api/logout", &token, json!({})).await;
    assert_eq!(socket.told("closed").await, "logged-out");
    porch.gone(screen.link).await;
}

#[tokio::test]
async fn an_expired_token_logs_itself_out_and_nobody_else() {
    let mut porch = Porch::new();
    let token = porch.sign_up("Ada").await;
    let mut socket = porch.greet("/ws/screen", &token).await;
    let _screen = porch.screen().await;
    porch.database.connect().unwrap().execute("UPDATE tokens SET expires = 0", []).unwrap();
    let log_out = |body| porch.call("POST /api/logout", &token, body);
    assert_eq!(log_out(json!({ "everywhere": true })).await.status, 401);
    assert_eq!(log_out(json!({})).await.status, 200);
    assert_eq!(socket.told("closed").await, "logged-out");
    assert_eq!(log_out(json!({})).await.status, 200);
}

#[tokio::test]
async fn a_new_password_needs_the_old_and_ends_other_logins() {
    let porch = Porch::new();
    let token = porch.sign_up("Ada").await;
    let change =
        |old| porch.call("POST /api/password", &token, json!({"old": old, "new": "a new horse"}));
    assert_eq!(change("a guess").await.status, 401);
    let fresh = change(PASSWORD).await.text("token");
    assert_eq!(porch.call("GET /api/keys", &token, json!({})).await.status, 401);
    assert_eq!(porch.call("GET /api/keys", &fresh, json!({})).await.status, 200);
    assert_eq!(porch.log_in("Ada", PASSWORD).await.status, 401);
    assert_eq!(porch.log_in("Ada", "a new horse").await.status, 200);
}

#[tokio::test]
async fn a_ban_shows_out_one_player_and_can_be_lifted() {
    let mut porch = Porch::new();
    let ((mut ada, _ada), (mut bo, bo_screen)) =
        (porch.browser("Ada").await, porch.browser("Bo").await);
    porch.accounts().set_banned("ada", true).unwrap();
    assert_eq!(ada.told("message").await, "This account is banned.");
    assert_eq!(porch.log_in("Ada", PASSWORD).await.status, 403);
    bo_screen.show("still here");
    bo.cells().await;
    porch.accounts().set_banned("Ada", false).unwrap();
    assert_eq!(porch.log_in("Ada", PASSWORD).await.status, 200);
}

#[tokio::test]
async fn an_invitation_is_good_once() {
    let porch = Porch::with(|settings| settings.sign_up = SignUp::Invitation);
    let (code, expired) =
        (porch.accounts().invite(1).unwrap(), porch.accounts().invite(0).unwrap());
    for wrong in ["", "guess", &expired] {
        assert_eq!(porch.try_sign_up("Ada", wrong).await.status, 403);
    }
    assert_eq!(porch.try_sign_up("no good", &code).await.status, 400);
    assert_eq!(porch.try_sign_up("Ada", &format!(" {} ", code.to_uppercase())).await.status, 200);
    assert_eq!(porch.try_sign_up("Bo", &code).await.status, 403);
}

#[tokio::test]
async fn closed_sign_up_takes_nobody() {
    let porch = Porch::with(|settings| settings.sign_up = SignUp::Closed);
    let code = porch.accounts().invite(1).unwrap();
    assert_eq!(porch.try_sign_up("Ada", &code).await.status, 403);
    assert_eq!(porch.request("GET /api/server", &[], "").await.text("sign_up"), "closed");
}
