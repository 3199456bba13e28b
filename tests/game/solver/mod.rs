//! The solver.

mod limits;
mod mechanics;

use hbf::level::Level;
use hbf::solver::{Solution, Solver, Task};

use crate::scene::{level, sketch};

/// Several times the states that the hardest sketch takes.
const BUDGET: u64 = 150_000;
const SPIKE: &str = "x = { kind = \"spike\", hides = false }";

fn sketched(legend: &str, rows: &[&str]) -> Level {
    let level = level(&sketch(&format!("{SPIKE}\n{legend}"), rows)).unwrap();
    assert_eq!(level.warnings(), []);
    level
}

fn search(level: &Level, task: Task, budget: u64) -> Solver {
    let mut solver = Solver::new(level, Task { budget: Some(budget), ..task }).unwrap();
    solver.finish();
    solver
}

#[track_caller]
fn solve(level: &Level, task: Task) -> Solution {
    let solver = search(level, task, BUDGET);
    solver.solution().unwrap_or_else(|| panic!("no route: {:?}", solver.miss()))
}

const ERRAND: [&str; 8] = [
    "..............................",
    ".k............................",
    "###..===..===..===..###H####..",
    ".......................H......",
    ".......................H......",
    ".......................H......",
    ".D..@....xx....m.......H....$.",
    "##############################",
];
const MUMMY: &str = "m = \"mummy\"";
