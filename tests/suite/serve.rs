//! The page's server, asked as no browser would ask. `tests/browser` has the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::*;

const FIGHT: &str = "rules = 'mutiny'\nred.type = 'sikhs'\nblue.type = 'ghazi'\n";

/// Serves the folder `club` of a desk.
struct Served {
    desk: Desk,
    child: Child,
    host: String,
}

impl Served {
    fn new() -> Self {
        let desk = Desk::new();
        desk.write("club/fight.toml", FIGHT).write("secret.toml", "password = 'swordfish'");
        let mut command = desk.command("serve club --no-open --port 0");
        let (mut child, mut line) =
            (command.stdout(Stdio::piped()).spawn().unwrap(), String::new());
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let host = line.split('/').nth(2).unwrap().to_owned();
        assert!(host.starts_with("127.0.0.1:"), "{line}");
        Self { desk, child, host }
    }

    fn send(&self, request: &[u8]) -> String {
        let (mut stream, mut reply) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        // A server that has refused need not read the rest.
        let _ = (stream.write_all(request), stream.read_to_end(&mut reply));
        String::from_utf8_lossy(&reply).into_owned()
    }

    fn ask(&self, start: &str, headers: &str, body: &str) -> String {
        let (headers, length) = (headers.replace("HOST", &self.host), body.len());
        let end = format!("Connection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        self.send(format!("{start} HTTP/1.1\r\n{headers}\r\n{end}").as_bytes())
    }

    fn call(&self, name: &str, body: Value) -> Value {
        let headers = "Host: HOST\r\nContent-Type: application/json";
        let reply = self.ask(&format!("POST /api/{name}"), headers, &body.to_string());
        serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    fn play(&self, text: &str) -> Value {
        let mut reply = self.call("play", json!({ "files": [{ "name": "a.toml", "text": text }] }));
        while reply["isDone"] == false {
            reply = self.call("watch", json!({ "job": reply["job"], "seen": reply["edition"] }));
        }
        reply
    }

    fn save(&self, name: &str, text: &str, version: &Value) -> Value {
        self.call("save", json!({ "files": [{ "name": name, "text": text, "version": version }] }))
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

fn fault(reply: &Value) -> &str {
    reply["faults"][0]["message"].as_str().unwrap_or_else(|| panic!("no fault in {reply}"))
}

#[test]
fn other_hosts_and_other_sites_are_refused() {
    let served = Served::new();
    let status = |headers: &str| served.ask("GET /", headers, "")[9..12].to_owned();
    assert_eq!(status("Host: HOST\r\nOrigin: http://HOST\r\nSec-Fetch-Site: same-origin"), "200");
    let named = format!("Host: {}", served.host.replace("127.0.0.1", "127.0.0.1.example.org"));
    for headers in [
        &named,
        "Host: 127.0.0.1:1",
        "Accept: */*",
        "Host: HOST\r\nOrigin: http://example.org",
        "Host: HOST\r\nOrigin: null",
        "Host: HOST\r\nSec-Fetch-Site: same-site",
    ] {
        assert_eq!(status(headers), "403", "{headers}");
    }
    // All that a form can send.
    let form = served.ask("POST /api/folder", "Host: HOST\r\nContent-Type: text/plain", "{}");
    assert_has(&form, &["415"]);
}

#[test]
#[cfg(unix)]
fn nothing_outside_the_folder_is_read_or_written() {
    let served = Served::new();
    let desk = &served.desk;
    desk.succeeds(
        "cd club; ln -s .. up; ln -s ../secret.toml link.toml; ln -s ../new.toml to.toml",
    );
    let whole = desk.path("secret.toml").display().to_string();
    for name in ["../secret.toml", &whole, "up/secret.toml", "link.toml", "to.toml", "up/../b.toml"]
    {
        let battle = format!("rules = 'mutiny'\nred.army = '{name}'\nblue.army = '{name}'");
        for reply in [
            served.call("open", json!({ "name": name })),
            served.call("game", json!({ "rules": name, "files": [] })),
            served.call("list", json!({ "rules": "mutiny", "files": [], "list": name })),
            served.save(name, "", &Value::Null),
            served.play(&battle),
            served.play(&format!("{FIGHT}study = {{ kind = 'effects', fights = ['{name}'] }}")),
        ] {
            assert_has(fault(&reply), &["is not a file in the folder that is served"]);
        }
    }
    assert_eq!(served.call("folder", json!({}))["files"].as_array().unwrap().len(), 1);
    for name in ["run.sh", ".cargo/config.toml"] {
        assert_has(fault(&served.save(name, "", &Value::Null)), &["cannot open or save"]);
    }
    assert_has(&served.ask("GET /../secret.toml", "Host: HOST", ""), &["404"]);
    assert_eq!(desk.files("."), ["club", "secret.toml"]);
}

#[test]
fn a_file_is_replaced_only_as_the_page_last_saw_it() {
    let served = Served::new();
    assert_has(fault(&served.save("fight.toml", "", &Value::Null)), &["is there already"]);
    let first = served.call("open", json!({ "name": "fight.toml" }))["version"].take();
    served.save("fight.toml", "second", &first);
    let both = json!([{ "name": "new.toml" }, { "name": "fight.toml", "version": first }]);
    assert_has(fault(&served.call("save", json!({ "files": both }))), &["has been changed"]);
    assert_eq!(served.desk.read("club/fight.toml"), "second");
    assert_eq!(served.desk.files("club"), ["fight.toml"]);
}

#[test]
fn bad_requests_leave_it_serving() {
    let served = Served::new();
    served.send(b"\x16\x03\x01 nonsense\r\n\r\n");
    let headers = "Host: HOST\r\nContent-Type: application/json";
    for body in ["{", &"[".repeat(100_000)] {
        assert_has(&served.ask("POST /api/play", headers, body), &["400"]);
    }
    for call in ["open", "save", "game", "rulebook", "list", "bill", "play", "watch", "other"] {
        fault(&served.call(call, json!({ "files": 7 })));
    }
    assert_has(fault(&served.play("rules = [")), &["not valid TOML"]);
    let played = served.play(FIGHT);
    let chart = format!("GET /results/{}/none.svg?width=1", played["job"].as_str().unwrap());
    assert_has(&served.ask(&chart, "Host: HOST", ""), &["422", "`width`"]);
    let expected = odds(FIGHT, "").red_score().value;
    assert_eq!(played["view"]["measures"]["red_score"]["ends"][0], expected);
}

#[test]
fn a_missing_folder_and_a_busy_port_are_named() {
    let served = Served::new();
    served.desk.refuses("serve nowhere --no-open", &["nowhere"]);
    let port = served.host.rsplit(':').next().unwrap();
    let second = served.desk.command(&format!("serve --no-open --port {port}")).output().unwrap();
    assert_has(&String::from_utf8_lossy(&second.stderr), &[port, "another --port"]);
}
