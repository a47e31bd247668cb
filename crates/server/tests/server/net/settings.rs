use std::fs;

use tempfile::TempDir;
use tickdelve_server::{Ports, Settings, SignUp};

fn read(bytes: impl AsRef<[u8]>) -> Result<Settings, String> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("server.toml");
    fs::write(&path, bytes).unwrap();
    Settings::read(&path).map_err(|error| format!("{error:#}"))
}

#[test]
fn the_defaults_are_loopback() {
    let settings = read("").unwrap();
    assert!(settings.http.ip().is_loopback() && settings.ssh.ip().is_loopback());
}

#[test]
fn a_file_reads_the_same_from_any_editor() {
    let clean = "sign-up = \"closed\"\n[limits]\nconnections = 7\n";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", clean.replace('\n', " \t\r\n").trim_end()).into_bytes();
    let pasted =
        clean.replace(" = ", "\u{a0}=\u{a0}").replace("\"closed\"", "“closed”").into_bytes();
    for bytes in [clean.as_bytes().to_vec(), utf16, windows, pasted] {
        let settings = read(bytes).unwrap();
        assert_eq!((settings.sign_up, settings.limits.connections.get()), (SignUp::Closed, 7));
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let cases = [
        (
            "\nsignup = \"open\"",
            "server.toml: line 2: unknown key `signup`; did you mean `sign-up`?",
        ),
        ("sign-up = \"open”", "a curly quote"),
        ("http = \"8080\"", "line 1: invalid socket address"),
        ("[limits]\nconnections = 0", "line 2: invalid value"),
        (&"#".repeat(70_000), "over 64 KiB"),
    ];
    for (text, words) in cases {
        let error = read(text).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn version_1_is_read_and_a_later_one_is_refused() {
    assert_eq!(read(include_str!("../../samples/settings-v1.toml")).unwrap().http.port(), 8443);
    assert!(read("version = 2\nnovelty = 1").unwrap_err().contains("reads up to 1"));
}

#[test]
fn the_documented_file_holds_the_defaults() {
    let page = include_str!("../../../../../docs/hosting.md");
    let example = page.split("```toml").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert_eq!(format!("{:?}", read(example).unwrap()), format!("{:?}", Settings::default()));
}

#[test]
fn settings_that_cannot_work_are_refused_before_anything_is_bound() {
    let fine = Settings::on_any_ports;
    let cases = [
        (Settings { http: "0.0.0.0:0".parse().unwrap(), ..fine() }, "--allow-clear-passwords"),
        (Settings { tls_cert: Some("a.pem".into()), ..fine() }, "both --tls-cert and --tls-key"),
        (
            Settings { tls_cert: Some("a.pem".into()), tls_key: Some("b.pem".into()), ..fine() },
            "a.pem",
        ),
        (Settings { url: Some("example.org".into()), ..fine() }, "not an address like"),
    ];
    for (settings, words) in cases {
        let error = format!("{:#}", Ports::bind(&settings).err().unwrap());
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_choice_is_read_in_any_letter_case() {
    let settings = read("sign-up = 'CLOSED'\nlog = 'Json'").unwrap();
    assert_eq!(format!("{:?} {:?}", settings.sign_up, settings.log), "Closed Json");
}
