//! `life serve`, without a browser. `tests/browser` tries the page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use crate::errors::assert_fails;
use crate::sandbox::{Sandbox, life};

const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

struct Server {
    child: Child,
    host: String,
    /// What the printed address has after its slash.
    query: String,
    _sandbox: Sandbox,
}

impl Server {
    fn start() -> Self {
        Self::with_sources("")
    }

    fn with_sources(sources: &str) -> Self {
        let (sandbox, mut address) = (Sandbox::new(), String::new());
        let command = format!("serve --port 0 {sources}");
        let mut child = sandbox.command(&command).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut address)
            .unwrap();
        let address = address.trim_end().strip_prefix("http://").unwrap();
        let (host, query) = address.split_once('/').unwrap();
        Self {
            child,
            host: host.into(),
            query: query.into(),
            _sandbox: sandbox,
        }
    }

    /// What a new tab is sent, up to the end of its first frame's head.
    fn first_replies(&self, query: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let host = &self.host;
        write!(
            stream,
            "GET /socket{query} HTTP/1.1\r\nHost: {host}\r\n{UPGRADE}\r\n"
        )
        .unwrap();
        let mut bytes = BufReader::new(stream.try_clone().unwrap()).bytes();
        let mut received = String::new();
        let mut read_until = |end: &str| {
            while !received.ends_with(end) {
                received.push(bytes.next().unwrap().unwrap().into());
            }
        };
        read_until("\r\n\r\n");
        // One frame of text, under a mask of zeros.
        let action = br#"{"do":"resize","size":[99,99]}"#;
        let head = [0x81, 0x80 | action.len() as u8, 0, 0, 0, 0];
        stream.write_all(&[&head[..], action].concat()).unwrap();
        read_until("mostFileBytes");
        received
    }

    /// The status line and the headers of the response.
    fn get(&self, path: &str, host: &str, headers: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(
            stream,
            "GET {path} HTTP/1.1\r\nHost: {host}\r\n{headers}\r\n"
        )
        .unwrap();
        let lines = BufReader::new(stream).lines().map(Result::unwrap);
        lines
            .take_while(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join("\n")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn the_page_is_served_on_loopback_under_a_strict_policy() {
    let server = Server::start();
    assert!(server.host.starts_with("127.0.0.1:"));
    let response = server.get("/", &server.host, "");
    assert!(
        response.contains(" 200 ")
            && response.contains("content-security-policy: default-src 'none';"),
        "{response}"
    );
    for path in ["/glider.rle", "/..%2fCargo.toml", "/../glider.rle"] {
        assert!(
            server.get(path, &server.host, "").contains(" 404 "),
            "{path}"
        );
    }
}

#[test]
fn every_file_of_the_page_is_served() {
    let server = Server::start();
    let files =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../life-web/page")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    for name in names {
        assert!(
            server
                .get(&format!("/{name}"), &server.host, "")
                .contains(" 200 "),
            "{name}"
        );
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start();
    let own = server.host.as_str();
    assert!(
        server
            .get(
                "/socket",
                own,
                &format!("Origin: http://{own}\r\n{UPGRADE}")
            )
            .contains(" 101 ")
    );
    for (host, origin) in [
        ("other.example", ""),
        ("localhost.other.example:80", ""),
        ("other.example", "Origin: http://other.example\r\n"),
        (own, "Origin: http://other.example\r\n"),
        (own, "Origin: http://127.0.0.1:1\r\n"),
        (own, "Origin: null\r\n"),
    ] {
        assert!(
            server.get("/", host, origin).contains(" 403 "),
            "{host} {origin}"
        );
        assert!(
            server
                .get("/socket", host, &format!("{origin}{UPGRADE}"))
                .contains(" 403 "),
            "{host} {origin}"
        );
    }
}

#[test]
fn the_sources_go_only_to_the_printed_address() {
    let [server, another] = ["pulsar --rule B38/S23"; 2].map(Server::with_sources);
    let has_the_sources = |query: &str| {
        let replies = server.first_replies(query);
        ["Pulsar", "B38/S23", r#""population":"48""#].map(|part| replies.contains(part))
    };
    assert_eq!(has_the_sources(&server.query), [true; 3]);
    let cut_short = &server.query[..server.query.len().saturating_sub(1)];
    for query in ["", "?key=", cut_short, &another.query] {
        assert_eq!(has_the_sources(query), [false; 3], "{query}");
    }
}

#[test]
fn with_nothing_to_hide_the_address_has_no_key() {
    assert_eq!(Server::start().query, "");
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start();
    let (_, port) = server.host.split_once(':').unwrap();
    assert_fails(
        &life(&format!("serve --port {port}")),
        1,
        &format!("port {port} is in use"),
    );
}

#[test]
#[cfg(unix)]
fn ctrl_c_stops_the_server() {
    let mut server = Server::start();
    let kill = format!("kill -INT {}", server.child.id());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    let status = server.child.wait().unwrap();
    assert_eq!(
        std::os::unix::process::ExitStatusExt::signal(&status),
        Some(2)
    );
}
