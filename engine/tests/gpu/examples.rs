//! The examples that have no menus, as a user starts them. The others are played with no window.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use bb_engine::draw::RgbaImage;
use hashbrown::HashSet;

use crate::stage::{Stage, screenshot_of, xdotool_on};

/// The titles of their windows. In lower case these are their names.
const EXAMPLES: [&str; 5] = ["Platformer", "Shmup", "Digger", "Dungeon", "Bunnymark"];
/// A card's text alone has fewer.
const LEAST_COLOURS: usize = 12;

/// Ends the example if the test fails first.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
    }
}

/// `cargo test` builds the examples beside the tests, unless it is given one target to build.
fn program(title: &str) -> PathBuf {
    let tests = env::current_exe().unwrap();
    let program = tests.ancestors().nth(2).unwrap().join("examples").join(title.to_lowercase());
    assert!(program.exists(), "first run `cargo build -p bb-engine --examples`");
    program
}

fn wait_for(title: &str, what: &str, seen: impl Fn(&RgbaImage) -> bool) -> RgbaImage {
    let looks = (0..200).map(|_| {
        thread::sleep(Duration::from_millis(100));
        screenshot_of(title)
    });
    looks.into_iter().find(seen).unwrap_or_else(|| panic!("{title} does not {what}"))
}

#[test]
#[ignore = "needs Xvfb"]
fn each_example_draws_waits_answers_a_key_and_quits_with_no_file_at_fault() {
    Stage::with_display(&[]).play(|| {
        for title in EXAMPLES {
            let child = Command::new(program(title)).stderr(Stdio::piped()).spawn();
            let mut running = Running(child.unwrap());
            xdotool_on(title, "windowfocus --sync");
            let waiting = wait_for(title, "draw", |window| {
                window.pixels().collect::<HashSet<_>>().len() >= LEAST_COLOURS
            });
            thread::sleep(Duration::from_millis(300));
            assert!(screenshot_of(title) == waiting, "{title} changes with no key pressed");

            xdotool_on(title, "key --window 0 space");
            wait_for(title, "answer a key", |window| *window != waiting);
            xdotool_on(title, "key --window 0 Escape");
            let said = std::io::read_to_string(running.0.stderr.take().unwrap()).unwrap();
            assert!(running.0.wait().unwrap().success(), "{title}: {said}");
            assert!(!said.contains("sheets/") && !said.contains("sounds/"), "{title}: {said}");
        }
    });
}
