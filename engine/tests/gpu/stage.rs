//! A process can open one window, so each test runs again in a child with its own X server.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::{env, thread};

use bb_engine::draw::RgbaImage;

pub const TITLE: &str = "bb-engine test";
/// Set in the child.
const ON_STAGE: &str = "BB_TEST_ON_STAGE";
/// Seconds until the child is ended, with all that it has started. `xdotool` and `import` would wait
/// for ever for a window that never opens.
const PATIENCE: &str = "300";

pub struct Stage {
    server: Option<Child>,
    display: String,
    child: Command,
}

fn is_child() -> bool {
    env::var_os(ON_STAGE).is_some()
}

impl Stage {
    pub fn without_display(display: Option<&str>) -> Self {
        let mut child = Command::new("timeout");
        child.args(["--verbose", "--signal=KILL", PATIENCE]).arg(env::current_exe().unwrap());
        child.args([
            thread::current().name().unwrap(),
            "--exact",
            "--include-ignored",
            "--nocapture",
        ]);
        child.env(ON_STAGE, "1").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        child.envs(display.map(|display| ("DISPLAY", display)));
        Self { server: None, display: String::new(), child }
    }

    pub fn with_display(options: &[&str]) -> Self {
        let mut stage = Self::without_display(None);
        if !is_child() {
            let mut server = Command::new("Xvfb");
            server.args("-displayfd 1 -screen 0 1440x810x24 -nolisten tcp -noreset".split(' '));
            let server = server.args(options).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
            let server = stage.server.insert(server.expect("Xvfb is installed"));
            let number = BufReader::new(server.stdout.as_mut().unwrap()).lines().next();
            stage.display = format!(":{}", number.expect("Xvfb starts").unwrap());
            stage.child.env("DISPLAY", &stage.display);
        }
        stage
    }

    pub fn with_dpi(self, dpi: u32) -> Self {
        if !is_child() {
            let set = "-root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER".split(' ');
            output(
                Command::new("xprop")
                    .env("DISPLAY", &self.display)
                    .args(set)
                    .arg(format!("Xft.dpi: {dpi}")),
            );
        }
        self
    }

    /// Xlib fails on this as it does on a dead server, and no other server can come to have the name.
    pub fn on_a_missing_screen(mut self) -> Self {
        self.child.env("DISPLAY", format!("{}.7", self.display));
        self
    }

    pub fn without_egl(mut self) -> Self {
        self.child.env("__EGL_VENDOR_LIBRARY_FILENAMES", "");
        self
    }

    /// Runs `test` in the child, which must pass and print no panic.
    pub fn play(mut self, test: impl FnOnce()) {
        if is_child() {
            return test();
        }
        let done = self.child.output().unwrap();
        let said = String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned();
        assert!(said.contains("1 passed") && !said.contains("panicked"), "{said}");
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        if let Some(server) = &mut self.server {
            // Unlike `Child::kill`, this lets the server remove its socket.
            output(Command::new("sh").args(["-c", &format!("kill {}", server.id())]));
            server.wait().unwrap();
        }
    }
}

/// A program that runs until this is dropped.
pub struct Beside(Child);

pub fn beside(command: &mut Command) -> Beside {
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    Beside(child.unwrap_or_else(|why| panic!("{command:?}: {why}")))
}

impl Drop for Beside {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub fn output(command: &mut Command) -> Vec<u8> {
    let done = command.output().unwrap_or_else(|why| panic!("{command:?}: {why}"));
    assert!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
    done.stdout
}

/// Runs a chain of commands on the test's window.
pub fn xdotool(commands: &str) {
    xdotool_on(TITLE, commands);
}

pub fn xdotool_on(title: &str, commands: &str) {
    output(
        Command::new("xdotool")
            .args(["search", "--sync", "--onlyvisible", "--name", title])
            .args(commands.split(' ')),
    );
}

/// The window as the X server has it.
pub fn screenshot() -> RgbaImage {
    screenshot_of(TITLE)
}

pub fn screenshot_of(title: &str) -> RgbaImage {
    let png = output(Command::new("import").args(["-silent", "-window", title, "png24:-"]));
    image::load_from_memory(&png).unwrap().into_rgba8()
}

/// xdotool cannot press a close button where there is no window manager, so this sets the flag that
/// the button would. The library looks at the flag after the next event.
pub fn ask_to_close() {
    macroquad::miniquad::window::request_quit();
    xdotool("windowfocus --sync key --window 0 a");
}
