use std::fs::{self, File};
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::SystemTime;

use rustls::{ClientConfig, RootCertStore};
use serde_json::json;
use tempfile::TempDir;
use tickdelve_server::SignUp;
use tokio_rustls::TlsConnector;

use super::harness::{PASSWORD, TestNetwork, exchange, soon};

const HTTPS: &str = "X-Forwarded-Proto: https";

fn behind_proxy() -> TestNetwork {
    TestNetwork::with(|settings| {
        settings.proxies = vec![Ipv4Addr::LOCALHOST.into()];
        settings.limits.sign_ups_per_hour = 1.try_into().unwrap();
    })
}

async fn sign_up_from(server: &TestNetwork, name: &str, forwarded: &str) -> u16 {
    let body = json!({ "name": name, "password": PASSWORD }).to_string();
    let headers = [HTTPS, &format!("X-Forwarded-For: {forwarded}")];
    server.request("POST /api/sign-up", &headers, &body).await.status
}

#[tokio::test]
async fn a_foreign_origin_is_refused() {
    let server =
        TestNetwork::with(|settings| settings.url = Some("https://Delve.example:443/play/".into()));
    let own = format!("http://{}", server.network().http());
    for path in ["/ws/screen", "/ws/bot"] {
        for origin in
            ["https://other.example", "http://delve.example", "http://127.0.0.1:1", "null"]
        {
            assert_eq!(
                server.socket(path, &[("origin", origin)]).await.err(),
                Some(403),
                "{origin}"
            );
        }
        for origin in [&own, "https://delve.example"] {
            assert!(server.socket(path, &[("origin", origin)]).await.is_ok(), "{origin}");
        }
    }
    let rebound = [("origin", "http://other.example"), ("host", "other.example")];
    assert_eq!(server.socket("/ws/screen", &rebound).await.err(), Some(403));
    let body = json!({ "name": "Ada", "password": PASSWORD }).to_string();
    let reply =
        server.request("POST /api/sign-up", &["Origin: https://other.example"], &body).await;
    assert_eq!(reply.status, 403);
}

#[tokio::test]
async fn forwarded_addresses_count_only_from_a_named_proxy() {
    let direct = TestNetwork::with(|settings| {
        settings.allow_clear_passwords = true;
        settings.limits.sign_ups_per_hour = 1.try_into().unwrap();
    });
    assert_eq!(sign_up_from(&direct, "Ada", "192.0.2.1").await, 200);
    assert_eq!(sign_up_from(&direct, "Bo", "192.0.2.2").await, 429);

    let proxied = behind_proxy();
    assert_eq!(sign_up_from(&proxied, "Ada", "192.0.2.1").await, 200);
    assert_eq!(sign_up_from(&proxied, "Bo", "192.0.2.2").await, 200);
    assert_eq!(sign_up_from(&proxied, "Cy", "192.0.2.3, 192.0.2.1").await, 429);
    assert_eq!(sign_up_from(&proxied, "Cy", "é, 192.0.2.1").await, 429);
    assert_eq!(sign_up_from(&proxied, "Cy", "2001:db8::1").await, 200);
    assert_eq!(sign_up_from(&proxied, "Di", "2001:db8::2").await, 429);
}

#[tokio::test]
async fn a_proxy_must_say_that_its_side_is_encrypted() {
    let server = behind_proxy();
    for (headers, status) in [(&[HTTPS][..], 200), (&["X-Forwarded-Proto: http"], 403), (&[], 403)]
    {
        assert_eq!(server.request("GET /api/server", headers, "").await.status, status);
    }
    let lax = TestNetwork::with(|settings| {
        settings.proxies = vec![Ipv4Addr::LOCALHOST.into()];
        settings.allow_clear_passwords = true;
    });
    assert_eq!(lax.request("GET /api/server", &[], "").await.status, 200);
}

/// Each is enough to show that a request has come through a proxy.
const SIGNS_OF_A_PROXY: [&str; 8] = [
    "X-Forwarded-For: 192.0.2.1",
    "X-Forwarded-For: 127.0.0.1",
    "X-Forwarded-Host: delve.example",
    HTTPS,
    "Forwarded: for=192.0.2.1;proto=https",
    "X-Real-IP: 192.0.2.1",
    "Via: 1.1 proxy",
    "Host: delve.example",
];

#[tokio::test]
async fn a_request_from_an_unnamed_proxy_is_not_a_local_one() {
    let server = TestNetwork::with(|settings| settings.url = Some("http://delve.example".into()));
    let body = json!({ "name": "Ada", "password": PASSWORD }).to_string();
    let from_page =
        server.request("POST /api/sign-up", &["Origin: http://delve.example"], &body).await;
    assert!(from_page.body.contains("--proxy"), "{from_page:?}");
    for sign in SIGNS_OF_A_PROXY {
        let reply = server.request("POST /api/sign-up", &[sign], &body).await;
        assert!(
            reply.status == 403 && reply.body.contains("--proxy 127.0.0.1"),
            "{sign}: {reply:?}"
        );
        assert_eq!(server.request("GET /metrics", &[sign], "").await.status, 403, "{sign}");
        assert_eq!(server.request("GET /healthz", &[sign], "").await.status, 200, "{sign}");
    }
    assert_eq!(server.socket("/ws/bot", &[("x-real-ip", "192.0.2.1")]).await.err(), Some(403));
    for host in ["Host: LOCALHOST:8080", "Host: 127.0.0.1", "Host: [::1]:8080"] {
        for route in ["GET /api/server", "GET /metrics"] {
            assert_eq!(server.request(route, &[host], "").await.status, 200, "{host}");
        }
    }
}

#[tokio::test]
async fn metrics_pass_through_a_proxy_only_to_an_address_that_is_allowed() {
    for is_named in [true, false] {
        let server = TestNetwork::with(|settings| {
            if is_named {
                settings.proxies.push(IpAddr::from(Ipv4Addr::LOCALHOST));
            }
            settings.metrics_from = vec![Ipv4Addr::LOCALHOST.into(), [192, 0, 2, 7].into()];
        });
        let status =
            async |headers: &[&str]| server.request("GET /metrics", headers, "").await.status;
        assert_eq!(status(&[]).await, 200);
        assert_eq!(status(&[HTTPS]).await, 403);
        assert_eq!(status(&["X-Forwarded-For: 192.0.2.1"]).await, 403);
        assert_eq!(status(&["X-Forwarded-For: 192.0.2.7"]).await, if is_named { 200 } else { 403 });
    }
}

#[tokio::test]
async fn guessing_passwords_runs_out() {
    let server =
        TestNetwork::with(|settings| settings.limits.logins_per_minute = 1.try_into().unwrap());
    server.sign_up("Ada").await;
    assert_eq!(server.log_in("Ada", "a guess").await.status, 401);
    assert_eq!(server.log_in("Ada", PASSWORD).await.status, 429);
}

#[tokio::test]
async fn connections_are_limited_in_number_and_given_back() {
    for is_per_address in [true, false] {
        let mut server = TestNetwork::with(|settings| {
            let limits = &mut settings.limits;
            limits.requests_per_minute = u32::MAX.try_into().unwrap();
            *(if is_per_address {
                &mut limits.connections_per_address
            } else {
                &mut limits.connections
            }) = 2.try_into().unwrap();
        });
        let accounts = server.accounts();
        let login = accounts.sign_up(SignUp::Open, "Ada", PASSWORD, "").unwrap();
        let _socket = server.greet("/ws/screen", &accounts.issue_token(&login, 1).unwrap()).await;
        let _screen = server.page().await;
        let idle = server.connect().await;
        let knock = async || exchange(server.connect().await, "GET /healthz", &[], "").await;
        assert!(knock().await.is_none());
        drop(idle);
        soon(async { while knock().await.is_none() {} }).await;
    }
}

#[tokio::test]
async fn a_malformed_or_oversized_request_is_refused() {
    let server = TestNetwork::new();
    let long = json!({ "name": "Ada", "password": "x".repeat(9000) }).to_string();
    assert!(server.request("POST /api/login", &[], &long).await.body.contains("at most 8 KiB"));
    for (body, status) in [("{", 400), ("{\"name\": 1}", 422), (&long, 413)] {
        let reply = server.request("POST /api/login", &[], body).await;
        assert_eq!(reply.status, status);
        assert!(!reply.text("error").is_empty());
    }
    let header = format!("X-Long: {}", "x".repeat(100_000));
    let reply = exchange(server.connect().await, "GET /", &[&header], "").await;
    assert!(reply.is_none_or(|reply| reply.status == 431));
    assert_eq!(server.request("GET /../Cargo.toml", &[], "").await.status, 404);
}

#[tokio::test]
async fn every_file_of_the_client_is_served_and_names_no_other_host() {
    let server = TestNetwork::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/web")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let reply = server.request(&format!("GET /{name}"), &[], "").await;
        assert_eq!(reply.status, 200, "{name}");
        assert!(reply.head.contains("content-security-policy: default-src 'self'"));
        assert!(!reply.body.replace("http://www.w3.org/2000/svg", "").contains("://"), "{name}");
    }
    assert!(server.request("GET /", &[], "").await.body.contains("<canvas"));
}

#[tokio::test]
async fn health_follows_the_game_loop_and_metrics_stay_with_the_operator() {
    let mut server = TestNetwork::new();
    let _browser = server.browser("Ada").await;
    let metrics = server.request("GET /metrics", &[], "").await.body;
    assert!(metrics.contains("tickdelve_sign_ups_total 1\n"), "{metrics}");
    assert_eq!(
        server.request("GET /metrics", &["X-Forwarded-For: 192.0.2.1"], "").await.status,
        403
    );
    assert_eq!(server.request("GET /healthz", &[], "").await.status, 200);
    server.inbox.close();
    assert_eq!(server.request("GET /healthz", &[], "").await.status, 503);
}

#[tokio::test]
#[expect(deprecated, reason = "the server is built on ring too")]
async fn tls_serves_its_certificate_and_then_the_renewed_one() {
    let folder = TempDir::new().unwrap();
    let (cert, key) = (folder.path().join("cert.pem"), folder.path().join("key.pem"));
    let issue = || {
        let issued = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
        fs::write(&cert, issued.cert.pem()).unwrap();
        fs::write(&key, issued.signing_key.serialize_pem()).unwrap();
        let mut roots = RootCertStore::empty();
        roots.add(issued.cert.der().clone()).unwrap();
        let trusting =
            ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into())
                .with_safe_default_protocol_versions()
                .unwrap()
                .with_root_certificates(roots)
                .with_no_client_auth();
        TlsConnector::from(Arc::new(trusting))
    };
    let first = issue();
    File::options().write(true).open(&cert).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let server = TestNetwork::with(|settings| {
        (settings.tls_cert, settings.tls_key) = (Some(cert.clone()), Some(key.clone()));
    });
    let status = async |client: &TlsConnector| {
        let stream = client.connect("localhost".try_into().unwrap(), server.connect().await).await;
        Some(exchange(stream.ok()?, "GET /api/server", &[], "").await?.status)
    };
    assert_eq!(status(&first).await, Some(200));
    assert!(exchange(server.connect().await, "GET /api/server", &[], "").await.is_none());
    let renewed = issue();
    assert_eq!((status(&first).await, status(&renewed).await), (None, Some(200)));
    fs::write(&cert, "half written").unwrap();
    assert_eq!(status(&renewed).await, Some(200));

    // A file can become usable with no change to its time, as it does when its mode is put right.
    let third = issue();
    let secret = fs::read(&key).unwrap();
    for (bytes, client) in [(&b"unusable"[..], &renewed), (&secret, &third)] {
        fs::write(&key, bytes).unwrap();
        File::options()
            .write(true)
            .open(&key)
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
        assert_eq!(status(client).await, Some(200));
    }
    assert!(server.network().directions().0.starts_with("https://127.0.0.1:"));
}
