//! Headless Chromium, with the built game served to it on the loopback address.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use base64::prelude::*;
use image::RgbaImage;
use serde_json::{Value, json};
use tiny_http::{Response, Server};

/// Only so that a test which cannot pass comes to an end.
const PATIENCE: Duration = Duration::from_secs(180);
const FLAGS: &str = "--headless --no-first-run --disable-quic --disable-background-networking \
    --disable-component-update --disable-sync --use-angle=swiftshader --enable-unsafe-swiftshader";

pub fn site() -> PathBuf {
    let site = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../ship/web");
    assert!(site.is_dir(), "run `cargo ship web` first");
    site
}

pub struct Browser {
    driver: Child,
    /// The address of the WebDriver session.
    session: String,
    server: Arc<Server>,
}

impl Browser {
    /// Each page runs `probe.js` before its own scripts.
    pub fn new() -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let (serving, site) = (server.clone(), site());
        thread::spawn(move || {
            for request in serving.incoming_requests() {
                let name = request.url().split('?').next().unwrap().trim_start_matches('/');
                let file = fs::read(site.join(name));
                let status = if file.is_ok() { 200 } else { 404 };
                _ = request.respond(
                    Response::from_data(file.unwrap_or_default()).with_status_code(status),
                );
            }
        });

        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = driver.expect("chromedriver is installed");
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = lines
            .find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', "")));
        let session = format!("http://127.0.0.1:{}/session", port.expect("chromedriver starts"));
        let mut browser = Self { driver, session, server };

        // Chromium's sandbox refuses to start as root.
        let is_root = Command::new("id").arg("-u").output().unwrap().stdout == b"0\n";
        let args: Vec<_> =
            FLAGS.split_whitespace().chain(is_root.then_some("--no-sandbox")).collect();
        let wanted =
            json!({ "goog:chromeOptions": { "args": args }, "timeouts": { "script": null } });
        let opened = browser.post("", json!({ "capabilities": { "alwaysMatch": wanted } }));
        browser.session += &format!("/{}", opened["sessionId"].as_str().unwrap());
        let source = include_str!("probe.js");
        browser.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source }));
        browser.resize(480, 270);
        browser
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let request = ureq::post(format!("{}{path}", self.session)).config().proxy(None);
        let request = request.http_status_as_error(false).timeout_global(Some(PATIENCE)).build();
        let mut response = request.send_json(body).unwrap();
        let mut answer: Value = response.body_mut().read_json().unwrap();
        assert!(response.status().is_success(), "{answer}");
        answer["value"].take()
    }

    fn devtools(&self, command: &str, params: Value) -> Value {
        self.post("/goog/cdp/execute", json!({ "cmd": command, "params": params }))
    }

    /// Loads the page, and waits until the game has started or ended.
    pub fn open(&self, query: &str) {
        let url = format!("http://{}/index.html{query}", self.server.server_addr());
        self.post("/url", json!({ "url": url }));
        self.until("document.querySelector('p').hidden || !document.querySelector('p').textContent.startsWith('Loading')");
    }

    pub fn eval(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    #[track_caller]
    pub fn until(&self, expression: &str) {
        let start = Instant::now();
        while self.eval(expression) != true {
            assert!(start.elapsed() < PATIENCE, "{expression}: {}", self.eval("probe.console"));
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// A real press or release of the key with this `KeyboardEvent.code`.
    pub fn key(&self, code: &str, down: bool) {
        let kind = if down { "rawKeyDown" } else { "keyUp" };
        self.devtools("Input.dispatchKeyEvent", json!({ "type": kind, "code": code, "key": code }));
    }

    /// Opens another tab over the page, and then comes back to it.
    pub fn hide_for_a_moment(&self) {
        self.eval("void document.addEventListener('visibilitychange', () => probe.hid = true)");
        let tab = self.devtools("Target.createTarget", json!({ "url": "about:blank" }));
        self.until("probe.hid");
        self.devtools("Target.closeTarget", tab);
        self.devtools("Page.bringToFront", json!({}));
    }

    pub fn resize(&self, width: u32, height: u32) {
        let metrics =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", metrics);
    }

    pub fn screenshot(&self) -> RgbaImage {
        let shot = self.devtools("Page.captureScreenshot", json!({}));
        let png = BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap();
        image::load_from_memory(&png).unwrap().into_rgba8()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = ureq::delete(&self.session).config().proxy(None).build().call();
        _ = self.driver.kill();
        _ = self.driver.wait();
        self.server.unblock();
    }
}
