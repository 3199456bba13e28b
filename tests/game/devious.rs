//! The solver on small levels in which the plain way is the wrong one. Each has a replay that wins it.

use std::convert::Infallible;
use std::fs;
use std::path::{Path, PathBuf};

use hbf::level::Level;
use hbf::play::{Outcome, Recording};
use hbf::solver::{Solver, Status, Task};

use crate::scene::level;

const BUDGET: u64 = 400_000;
/// A level that the solver is known to miss says so in a comment.
const MISSED: &str = "# The solver misses";

/// The file, text and level of each in a half.
fn half(name: &str) -> Vec<(PathBuf, String, Level)> {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/game/samples/devious").join(name);
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let sketches = files.filter(|file| file.extension().is_some_and(|it| it == "txt"));
    let all = Vec::from_iter(sketches.map(|file| {
        let text = fs::read_to_string(&file).unwrap();
        let level = level(&text).unwrap();
        (file, text, level)
    }));
    assert_eq!(all.len(), 15);
    all
}

fn assert_won(name: &str, count: usize) {
    let tried = Vec::from_iter(half(name).into_iter().filter(|it| !it.1.contains(MISSED)));
    assert_eq!(tried.len(), count);
    for (file, _, level) in tried {
        let task = Task { budget: Some(BUDGET), ..Task::default() };
        let mut solver = Solver::new(&level, task).unwrap();
        assert_eq!(solver.finish(), Status::Won, "{}", file.display());
        assert!(solver.solution().is_some(), "{}", file.display());
        println!("{}: {} states", file.display(), solver.progress().nodes);
    }
}

#[test]
fn each_is_won_by_its_replay_with_no_death_or_retry() {
    for (file, _, level) in half("tuned").into_iter().chain(half("held-out")) {
        let file = file.with_extension("replay");
        let replay = Recording::parse(&fs::read_to_string(&file).unwrap(), &file).unwrap();
        let Ok(end) = replay.run(&level, |_| Ok::<_, Infallible>(()));
        assert_eq!((end.outcome(), end.returns()), (Outcome::Won, 0), "{}", file.display());
    }
}

#[test]
fn the_solver_wins_those_that_it_was_tuned_on() {
    assert_won("tuned", 15);
}

#[test]
fn the_solver_wins_all_but_one_of_those_that_were_held_out() {
    assert_won("held-out", 14);
}
