//! Saves by other processes: killed, racing, or short of room. Each test runs itself as the other.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::*;

const HOME: &str = "HBF_TEST_CHILD_HOME";
const NAME: &str = "HBF_TEST_CHILD_NAME";

/// Starts the test that is running again, in a shell that has first run `setup`.
fn start_again(home: &TempDir, name: &str, setup: &str) -> Child {
    let mut command = Command::new("sh");
    command
        .args(["-c", &format!("{setup} exec \"$@\""), "sh"])
        .arg(std::env::current_exe().unwrap());
    command.args(["--exact", "--nocapture", std::thread::current().name().unwrap()]);
    command.env(HOME, home.path()).env(NAME, name).stdout(Stdio::piped()).spawn().unwrap()
}

/// The store and the name, if this is the other process.
fn as_child() -> Option<(Store, String)> {
    Some((open(std::env::var_os(HOME)?), std::env::var(NAME).ok()?))
}

#[test]
fn killing_the_game_at_any_moment_leaves_the_old_save_or_the_new_one() {
    let levels = || (0..200).map(|level| level.to_string());
    if let Some((mut store, _)) = as_child() {
        let best = store.progress().of("0").map_or(u32::MAX, |record| record.best.ticks);
        // Each save betters every level at once. Printing fails, and ends this, if the test is gone.
        for ticks in (0..best).rev() {
            levels().for_each(|level| store.progress_mut().add(&level, &win(ticks)));
            store.save();
            println!("saved {ticks}");
        }
        return;
    }
    let home = TempDir::new().unwrap();
    for round in 0..20 {
        let mut child = start_again(&home, "", "");
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let saved = |line: String| line.split_once("saved ")?.1.parse::<u32>().ok();
        let first = lines.find_map(saved).unwrap();
        std::thread::sleep(Duration::from_micros(round * 1700));
        child.kill().unwrap();
        child.wait().unwrap();
        let last = lines.filter_map(saved).last().unwrap_or(first);

        let mut store = open(&home);
        assert_eq!(store.take_notices(), [""; 0]);
        let progress = store.progress();
        let whole = |ticks| levels().all(|level| progress.of(&level) == Some(&win(ticks)));
        assert!(whole(last) || whole(last - 1));
    }
    // The save, its lock, and at most one draft.
    assert!(fs::read_dir(&home).unwrap().count() <= 3);
}

#[test]
fn two_copies_running_at_once_lose_no_progress() {
    let levels = |name| (0..40).map(move |level| format!("{name}{level}"));
    if let Some((mut store, name)) = as_child() {
        for level in levels(name.clone()) {
            store.progress_mut().add(&level, &win(5));
            store.save();
        }
        // On a busy machine a copy may give up waiting for the lock. It then tries again, as the game does.
        for _ in 0..6000 {
            if open(&store.folders().unwrap().data).progress().of(&format!("{name}39")).is_some() {
                return;
            }
            std::thread::sleep(Duration::from_millis(10));
            store.save();
        }
        panic!("it was never saved: {:?}", store.take_notices());
    }
    let home = TempDir::new().unwrap();
    for child in ["a", "b"].map(|name| start_again(&home, name, "")) {
        assert!(child.wait_with_output().unwrap().status.success());
    }
    let store = open(&home);
    assert!(
        levels("a".into())
            .chain(levels("b".into()))
            .all(|level| store.progress().of(&level).is_some())
    );
}

/// A limit on the size of files stops a write part of the way through, as a full disk does.
#[test]
fn on_a_full_disk_the_old_save_stays_and_the_player_is_told() {
    if let Some((mut store, _)) = as_child() {
        (0..100).for_each(|level| store.progress_mut().add(&level.to_string(), &win(5)));
        store.save();
        return println!("{:?} {}", store.take_notices(), store.progress().of("99").is_some());
    }
    let home = home_with("progress.toml", PROGRESS);
    let output = start_again(&home, "", "trap '' XFSZ; ulimit -f 1;").wait_with_output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(said.contains("Your progress cannot be saved") && said.contains("] true"), "{said}");
    assert_eq!(text(&home, "progress.toml"), PROGRESS);
}
