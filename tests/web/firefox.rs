//! Firefox on an X server of its own. Debian has no `geckodriver`, so this speaks Marionette: each
//! message is its length, a colon, and JSON.

use std::cell::RefCell;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::browser::{Driver, PATIENCE, until};

/// Any free port, WebGL in software, and no calls home.
const PREFERENCES: [(&str, &str); 7] = [
    ("marionette.port", "0"),
    ("webgl.force-enabled", "true"),
    ("network.dns.disabled", "true"),
    ("network.proxy.type", "0"),
    ("network.captive-portal-service.enabled", "false"),
    ("network.connectivity-service.enabled", "false"),
    ("datareporting.policy.dataSubmissionEnabled", "false"),
];

pub struct Firefox {
    process: Child,
    marionette: RefCell<BufReader<TcpStream>>,
    _profile: TempDir,
}

impl Firefox {
    pub fn start() -> Self {
        let profile = TempDir::new().unwrap();
        let lines = PREFERENCES.map(|(name, value)| format!("user_pref(\"{name}\", {value});\n"));
        fs::write(profile.path().join("user.js"), lines.concat()).unwrap();
        let mut command = Command::new("xvfb-run");
        command.args(["-a", "-s", "-screen 0 1440x900x24 -nolisten tcp"]);
        command
            .args(["firefox-esr", "--marionette", "--no-remote", "--profile"])
            .arg(profile.path());
        command.env("HOME", profile.path()).stdout(Stdio::null()).stderr(Stdio::null());
        let process = command.spawn().expect("Xvfb is installed");

        let port = || {
            let file = fs::read_to_string(profile.path().join("MarionetteActivePort"));
            file.ok()?.trim().parse::<u16>().ok()
        };
        assert!(until(|| port().is_some()), "firefox-esr did not start");
        let stream = TcpStream::connect(("127.0.0.1", port().unwrap())).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let marionette = BufReader::new(stream).into();
        let firefox = Self { process, marionette, _profile: profile };
        let _greeting = firefox.receive();
        firefox.command(
            "NewSession",
            json!({ "timeouts": { "script": PATIENCE.as_millis() as u64 } }),
        );
        // The home page forbids scripts.
        firefox.go_to("about:blank");
        firefox
    }

    fn send(&self, command: &str, params: Value) -> std::io::Result<()> {
        let message = json!([0, 0, command, params]).to_string();
        let message = format!("{}:{message}", message.len());
        self.marionette.borrow_mut().get_mut().write_all(message.as_bytes())
    }

    fn receive(&self) -> Value {
        let (mut stream, mut length) = (self.marionette.borrow_mut(), Vec::new());
        stream.read_until(b':', &mut length).unwrap();
        let length = String::from_utf8(length).unwrap().trim_end_matches(':').parse().unwrap();
        serde_json::from_reader(stream.by_ref().take(length)).unwrap()
    }

    fn command(&self, name: &str, params: Value) -> Value {
        self.send(&format!("WebDriver:{name}"), params).unwrap();
        let mut answer = self.receive();
        assert!(answer[2].is_null(), "{}", answer[2]);
        answer[3]["value"].take()
    }
}

impl Driver for Firefox {
    fn go_to(&self, url: &str) {
        self.command("Navigate", json!({ "url": url }));
    }

    fn run(&self, script: &str) -> Value {
        // Marionette's own scope does not see the page's `let` and `const`.
        let script = format!("return window.Function({})()", json!(script));
        self.command("ExecuteScript", json!({ "script": script, "args": [] }))
    }

    fn key(&self, code: &str, down: bool) {
        let value = match code {
            "Enter" => "\u{e006}".into(),
            "Escape" => "\u{e00c}".into(),
            "Space" => " ".into(),
            "ArrowLeft" => "\u{e012}".into(),
            "ArrowUp" => "\u{e013}".into(),
            "ArrowRight" => "\u{e014}".into(),
            "ArrowDown" => "\u{e015}".into(),
            letter => letter.strip_prefix("Key").expect("a key that is listed").to_lowercase(),
        };
        let action = json!({ "type": if down { "keyDown" } else { "keyUp" }, "value": value });
        let keyboard = json!({ "type": "key", "id": "keyboard", "actions": [action] });
        self.command("PerformActions", json!({ "actions": [keyboard] }));
    }

    fn resize(&self, width: u32, height: u32) {
        let bars = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]");
        let [across, down]: [u32; 2] = serde_json::from_value(bars).unwrap();
        self.command("SetWindowRect", json!({ "width": width + across, "height": height + down }));
    }

    fn screenshot(&self) -> Value {
        self.command("TakeScreenshot", json!({ "full": false }))
    }

    fn devtools(&self, command: &str, _: Value) -> Value {
        panic!("{command} needs Chromium")
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        _ = self.send("Marionette:Quit", json!({ "flags": ["eForceQuit"] }));
        if !until(|| !matches!(self.process.try_wait(), Ok(None))) {
            _ = self.process.kill();
        }
        _ = self.process.wait();
    }
}
