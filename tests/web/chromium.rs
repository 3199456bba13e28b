//! Headless Chromium, through `chromedriver`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::browser::{Driver, PATIENCE};

const FLAGS: &str = "--headless --no-first-run --disable-quic --disable-background-networking \
    --disable-component-update --disable-sync --use-angle=swiftshader --enable-unsafe-swiftshader";

pub struct Chromium {
    driver: Child,
    /// The address of the WebDriver session.
    session: String,
}

impl Chromium {
    pub fn start() -> Self {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = driver.expect("chromedriver is installed");
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = lines
            .find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', "")));
        let session = format!("http://127.0.0.1:{}/session", port.expect("chromedriver starts"));
        let mut chromium = Self { driver, session };

        // Chromium's sandbox refuses to start as root.
        let is_root = Command::new("id").arg("-u").output().unwrap().stdout == b"0\n";
        let args: Vec<_> =
            FLAGS.split_whitespace().chain(is_root.then_some("--no-sandbox")).collect();
        let wanted =
            json!({ "goog:chromeOptions": { "args": args }, "timeouts": { "script": null } });
        let opened = chromium.post("", json!({ "capabilities": { "alwaysMatch": wanted } }));
        chromium.session += &format!("/{}", opened["sessionId"].as_str().unwrap());
        chromium
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let request = ureq::post(format!("{}{path}", self.session)).config().proxy(None);
        let request = request.http_status_as_error(false).timeout_global(Some(PATIENCE)).build();
        let mut response = request.send_json(body).unwrap();
        let mut answer: Value = response.body_mut().read_json().unwrap();
        assert!(response.status().is_success(), "{answer}");
        answer["value"].take()
    }
}

impl Driver for Chromium {
    fn go_to(&self, url: &str) {
        self.post("/url", json!({ "url": url }));
    }

    fn run(&self, script: &str) -> Value {
        self.post("/execute/sync", json!({ "script": script, "args": [] }))
    }

    fn key(&self, code: &str, down: bool) {
        let kind = if down { "rawKeyDown" } else { "keyUp" };
        self.devtools("Input.dispatchKeyEvent", json!({ "type": kind, "code": code, "key": code }));
    }

    fn resize(&self, width: u32, height: u32) {
        let metrics =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", metrics);
    }

    fn screenshot(&self) -> Value {
        self.devtools("Page.captureScreenshot", json!({}))["data"].take()
    }

    fn devtools(&self, command: &str, params: Value) -> Value {
        self.post("/goog/cdp/execute", json!({ "cmd": command, "params": params }))
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        let request = ureq::delete(&self.session).config().proxy(None);
        _ = request.timeout_global(Some(PATIENCE)).build().call();
        _ = self.driver.kill();
        _ = self.driver.wait();
    }
}
