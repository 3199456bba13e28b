//! An X server of the test's own, with the game running on it.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbaImage;
use tempfile::TempDir;

const TITLE: &str = "Hero of Bubble Falls";
/// Only so that a test which cannot pass comes to an end.
const PATIENCE: Duration = Duration::from_secs(180);

/// A process that ends with the test.
pub struct Process(Child);

impl Process {
    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{name} {}", self.0.id())])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn is_running(&mut self) -> bool {
        self.0.try_wait().unwrap().is_none()
    }

    /// Waits for it to end well.
    pub fn finish(mut self) {
        until(|| !self.is_running());
        assert!(self.0.wait().unwrap().success());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.is_running() {
            self.signal("TERM");
            // The game catches that signal, so one that is stuck outlives it.
            if !comes_to_pass(|| !self.is_running()) {
                _ = self.0.kill();
            }
            self.0.wait().unwrap();
        }
    }
}

fn comes_to_pass(mut done: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !done() {
        if start.elapsed() > PATIENCE {
            return false;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    true
}

#[track_caller]
pub fn until(done: impl FnMut() -> bool) {
    assert!(comes_to_pass(done), "it never came to pass");
}

pub struct Desktop {
    _server: Process,
    pub display: String,
    folder: TempDir,
}

impl Desktop {
    pub fn new() -> Self {
        let options = "-displayfd 1 -screen 0 1440x810x24 -nolisten tcp -noreset".split(' ');
        let server =
            Command::new("Xvfb").args(options).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb starts").unwrap());
        Self { _server: server, display, folder: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn command(&self, program: &str, words: &str) -> Command {
        let mut command = Command::new(program);
        command.args(words.split_whitespace()).current_dir(&self.folder);
        command.env("DISPLAY", &self.display).env("HBF_HOME", self.path("home"));
        command
    }

    /// Runs the game to its end, and returns what it printed.
    pub fn hbf(&self, words: &str) -> String {
        let output = self.command(env!("CARGO_BIN_EXE_hbf"), words).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Starts the game, and gives its window the keyboard once it has drawn.
    pub fn start(&self, words: &str) -> Process {
        let game = Process(
            self.command(env!("CARGO_BIN_EXE_hbf"), words).stdout(Stdio::null()).spawn().unwrap(),
        );
        until(|| {
            self.screenshot().is_some_and(|shot| shot.pixels().any(|pixel| *pixel != shot[(0, 0)]))
        });
        let focus = self
            .command("xdotool", "search --name")
            .args([TITLE, "windowfocus", "--sync"])
            .status();
        assert!(focus.unwrap().success());
        game
    }

    /// Presses keys as xdotool spells it: `keydown Right sleep 0.1 key x`.
    pub fn keys(&self, script: &str) {
        assert!(self.command("xdotool", script).status().unwrap().success());
    }

    /// Clicks a pixel of the view, in a window of the size and place that it opens at.
    pub fn click(&self, [x, y]: [i32; 2]) {
        self.keys(&format!("mousemove {} {} click 1", 2 * x, 2 * y));
    }

    /// Whether this part of the view, as left, top, width and height, has a colour.
    pub fn shows(&self, [x, y, w, h]: [u32; 4], [r, g, b]: [u8; 3]) -> bool {
        let shot = self.screenshot().unwrap();
        let part = image::imageops::crop_imm(&shot, 2 * x, 2 * y, 2 * w, 2 * h).to_image();
        part.pixels().any(|pixel| pixel.0 == [r, g, b, 255])
    }

    /// Sets the keyboard's layout, as `setxkbmap` names it. Then give [`Self::keys`] their codes.
    pub fn set_layout(&self, layout: &str) {
        // The first fake key gives the server a new keyboard, which has a layout of its own.
        self.keys("key Shift_L");
        assert!(self.command("setxkbmap", layout).status().unwrap().success());
    }

    /// Whether the game's window has this size, written as `960x540`.
    pub fn has_size(&self, size: &str) -> bool {
        let asked =
            self.command("xdotool", "search --name").args([TITLE, "getwindowgeometry"]).output();
        String::from_utf8(asked.unwrap().stdout).unwrap().trim_end().ends_with(&format!(" {size}"))
    }

    /// If `HBF_SHOTS` names a folder, saves a screenshot there.
    pub fn keep_shot(&self, name: &str) {
        if let Some(folder) = std::env::var_os("HBF_SHOTS") {
            let file = PathBuf::from(folder).join(name).with_extension("png");
            self.screenshot().unwrap().save(file).unwrap();
        }
    }

    /// The corner of the screen where the game's window opens. Asked for a window that is not there,
    /// `import` would wait for a click.
    pub fn screenshot(&self) -> Option<RgbaImage> {
        let png = self
            .command("import", "-silent -window root -crop 960x540+0+0 +repage png24:-")
            .output()
            .unwrap()
            .stdout;
        Some(image::load_from_memory(&png).ok()?.into_rgba8())
    }
}
