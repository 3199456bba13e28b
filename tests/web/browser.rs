//! A browser, with the built game served to it.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use base64::prelude::*;
use image::RgbaImage;
use serde_json::{Value, json};

use crate::chromium::Chromium;
use crate::firefox::Firefox;
use crate::server::Server;

/// Only so that a test which cannot pass comes to an end.
pub const PATIENCE: Duration = Duration::from_secs(180);

/// Whether it came to pass.
pub fn until(mut done: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !done() {
        if start.elapsed() > PATIENCE {
            return false;
        }
        thread::sleep(Duration::from_millis(20));
    }
    true
}

/// What each browser does in its own way.
pub trait Driver {
    fn go_to(&self, url: &str);
    /// Runs the body of a function in the page.
    fn run(&self, script: &str) -> Value;
    fn key(&self, code: &str, down: bool);
    fn resize(&self, width: u32, height: u32);
    /// A PNG in Base64.
    fn screenshot(&self) -> Value;
    fn devtools(&self, command: &str, params: Value) -> Value;
}

pub struct Browser {
    driver: Box<dyn Driver>,
    pub server: Server,
}

impl Browser {
    /// Chromium, at the size of the view.
    pub fn new() -> Self {
        Self::with(Chromium::start())
    }

    pub fn firefox() -> Self {
        Self::with(Firefox::start())
    }

    /// Chromium as a phone of this size in CSS pixels, each of which is 3 of the screen's.
    pub fn phone(width: u32, height: u32) -> Self {
        let browser = Self::new();
        let touch = json!({ "enabled": true, "maxTouchPoints": 5 });
        browser.driver.devtools("Emulation.setTouchEmulationEnabled", touch);
        browser.turn_phone(width, height);
        browser
    }

    pub fn turn_phone(&self, width: u32, height: u32) {
        let metrics =
            json!({ "width": width, "height": height, "deviceScaleFactor": 3, "mobile": true });
        self.driver.devtools("Emulation.setDeviceMetricsOverride", metrics);
    }

    fn with(driver: impl Driver + 'static) -> Self {
        driver.resize(480, 270);
        Self { driver: Box::new(driver), server: Server::start() }
    }

    /// Loads the page, and waits until the game has started or ended.
    pub fn open(&self, query: &str) {
        self.driver.go_to(&(self.server.page() + query));
        self.until("!probe.status().startsWith('Loading')");
    }

    pub fn eval(&self, expression: &str) -> Value {
        self.driver.run(&format!("return {expression}"))
    }

    #[track_caller]
    pub fn until(&self, expression: &str) {
        let came_true = until(|| self.eval(expression) == true);
        assert!(came_true, "{expression}: {}", self.eval("probe.console"));
    }

    /// A real press or release of the key with this `KeyboardEvent.code`.
    pub fn key(&self, code: &str, down: bool) {
        self.driver.key(code, down);
    }

    /// Presses and releases each key in turn, with a frame after each change.
    pub fn tap_keys(&self, codes: &[&str]) {
        for (code, down) in codes.iter().flat_map(|code| [(code, true), (code, false)]) {
            self.key(code, down);
            self.eval("probe.frames(1)");
        }
    }

    /// Puts down or moves a finger at a place in CSS pixels, or lifts it from there.
    pub fn finger(&self, kind: &str, id: usize, [x, y]: [f64; 2]) {
        let before = self.eval("probe.pointerEvents");
        let points = json!([{ "id": id, "x": x, "y": y }]);
        let event = json!({ "type": kind, "touchPoints": points });
        self.driver.devtools("Input.dispatchTouchEvent", event);
        self.until(&format!("probe.pointerEvents > {before}"));
    }

    /// Drags the mouse from one place in CSS pixels to another, which may be the same.
    pub fn drag(&self, [from, to]: [[i32; 2]; 2]) {
        let steps =
            [("Moved", from, 0), ("Pressed", from, 1), ("Moved", to, 1), ("Released", to, 0)];
        for (step, (kind, [x, y], buttons)) in steps.into_iter().enumerate() {
            let (kind, button) = (format!("mouse{kind}"), if step == 0 { "none" } else { "left" });
            let event =
                json!({ "type": kind, "x": x, "y": y, "button": button, "buttons": buttons });
            self.driver.devtools("Input.dispatchMouseEvent", event);
        }
    }

    pub fn allow_clipboard_and_downloads(&self, folder: &Path) {
        let permissions =
            json!({ "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"] });
        self.driver.devtools("Browser.grantPermissions", permissions);
        let downloads = json!({ "behavior": "allow", "downloadPath": folder });
        self.driver.devtools("Browser.setDownloadBehavior", downloads);
    }

    /// If `HBF_SHOTS` names a folder, saves a screenshot there.
    pub fn keep_shot(&self, name: &str) {
        if let Some(folder) = std::env::var_os("HBF_SHOTS") {
            self.screenshot().save(Path::new(&folder).join(name).with_extension("png")).unwrap();
        }
    }

    /// Drags files and folders from the disk onto the page.
    pub fn drop_files(&self, paths: &[&Path]) {
        let data = json!({ "items": [], "files": paths, "dragOperationsMask": 1 });
        for kind in ["dragEnter", "dragOver", "drop"] {
            let event = json!({ "type": kind, "x": 100, "y": 100, "data": data });
            self.driver.devtools("Input.dispatchDragEvent", event);
        }
    }

    /// Answers the file picker with a file.
    pub fn pick_file(&self, path: &Path) {
        let asked = json!({ "expression": "document.getElementById('picker')" });
        let input = self.driver.devtools("Runtime.evaluate", asked)["result"]["objectId"].take();
        self.driver
            .devtools("DOM.setFileInputFiles", json!({ "objectId": input, "files": [path] }));
    }

    /// Opens another tab over the page, and then comes back to it.
    pub fn hide_for_a_moment(&self) {
        self.eval("void document.addEventListener('visibilitychange', () => probe.hid = true)");
        let tab = self.driver.devtools("Target.createTarget", json!({ "url": "about:blank" }));
        self.until("probe.hid");
        self.driver.devtools("Target.closeTarget", tab);
        self.driver.devtools("Page.bringToFront", json!({}));
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.driver.resize(width, height);
    }

    pub fn screenshot(&self) -> RgbaImage {
        let png = BASE64_STANDARD.decode(self.driver.screenshot().as_str().unwrap()).unwrap();
        image::load_from_memory(&png).unwrap().into_rgba8()
    }
}
