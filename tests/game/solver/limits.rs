//! What the solver keeps to: budgets, clocks, threads, memory and the pace of buttons.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bb_engine::prelude::*;
use bb_engine::search::Settings;
use hbf::level::Level;
use hbf::play::Play;
use hbf::solver::{Guide, Solution, Solver, Status, Task};

use super::{BUDGET, ERRAND, MUMMY, search, sketched, solve};
use crate::scene::level;

/// The length of each run of the same buttons.
fn holds(solution: &Solution) -> Vec<usize> {
    let held: Vec<_> = solution.recording.replay.ticks().collect();
    held.chunk_by(PartialEq::eq).map(<[_]>::len).collect()
}

/// A search that has not begun, and how often its set-up looked at the clock.
fn set_up(level: &Level) -> (Solver, u32) {
    let count = Arc::new(AtomicU32::new(0));
    let own = count.clone();
    let guide = Guide::until(level, move || own.fetch_add(1, Ordering::Relaxed) == u32::MAX);
    let solver = Solver::guided(&guide.unwrap(), Task::default()).unwrap();
    (solver, count.load(Ordering::Relaxed))
}

#[test]
fn it_wins_one_screen_ten_screens_and_a_far_wall_of_dirt_within_their_budgets() {
    let samples = [
        (include_str!("../samples/one-screen.txt"), 15_000),
        (include_str!("../samples/ten-screens.txt"), BUDGET),
        (include_str!("../samples/devious/tuned/far-wall-of-dirt.txt"), 40_000),
    ];
    for (text, budget) in samples {
        assert!(search(&level(text).unwrap(), Task::default(), budget).solution().is_some());
    }
}

#[test]
#[ignore = "it takes minutes"]
fn it_wins_each_of_the_first_twelve_levels_and_none_in_under_twenty_seconds() {
    let settings =
        Settings { width: 16, threads: 2, snapshot_bytes: 320 << 20, ..Settings::default() };
    for number in 1..=12 {
        let level = hbf::level::campaign::level(&number.to_string()).unwrap();
        let solver = search(&level, Task { settings, ..Task::default() }, 400_000);
        let solution = solver.solution().unwrap_or_else(|| panic!("{number}: {:?}", solver.miss()));
        assert!(solution.end.ticks() >= Ticks::seconds(20.0), "level {number}");
    }
}

#[test]
fn no_hold_is_shorter_than_was_asked_even_after_tidying() {
    let settings = Settings { shortest_hold: Ticks(12), ..Settings::default() };
    let solution =
        solve(&sketched(MUMMY, &ERRAND), Task { settings, polish: true, ..Task::default() });
    let holds = holds(&solution);
    assert!(holds[..holds.len() - 1].iter().all(|&ticks| ticks >= 12), "{holds:?}");
}

#[test]
fn polishing_makes_the_route_shorter_and_calmer() {
    let level = sketched(MUMMY, &ERRAND);
    let [raw, tidy] = [false, true].map(|polish| solve(&level, Task { polish, ..Task::default() }));
    assert!(tidy.end.ticks() < raw.end.ticks());
    assert!(holds(&tidy).len() < holds(&raw).len());
}

#[test]
fn threads_and_memory_do_not_change_the_route() {
    let level = sketched(MUMMY, &ERRAND);
    let [lavish, frugal] = [(3, 64 << 20), (1, 200 << 10)].map(|(threads, snapshot_bytes)| {
        let settings = Settings { threads, snapshot_bytes, ..Settings::default() };
        search(&level, Task { settings, ..Task::default() }, BUDGET)
    });
    assert_eq!(
        lavish.solution().unwrap().recording.replay,
        frugal.solution().unwrap().recording.replay
    );
    assert_eq!(lavish.progress().nodes, frugal.progress().nodes);
    assert!(lavish.progress().ticks < frugal.progress().ticks);
}

#[test]
fn in_a_level_of_many_sprites_a_try_is_not_played_again_from_the_start() {
    let [road, floor, grass] = [".", "#", "g"].map(|cell| cell.repeat(400));
    let rows =
        [format!("@{road}D"), format!("#{floor}#"), format!(".{grass}."), format!("#{floor}#")];
    let level = sketched("g = 'grass'", &rows.each_ref().map(String::as_str));
    let task = Task { settings: Settings { width: 16, ..Settings::default() }, ..Task::default() };
    let mut solver = Solver::new(&level, task).unwrap();
    assert_eq!(solver.finish(), Status::Won);
    let progress = solver.progress();
    assert!(progress.ticks < 10 * progress.nodes, "{progress:?}");
}

#[test]
fn a_search_keeps_no_more_clones_than_its_memory_allows() {
    let level = sketched(
        MUMMY,
        &[
            "###########################",
            "k#.........................",
            "##.........................",
            "@.m.m.m.^^^^^^^^^^.m.m.m..D",
            "###########################",
        ],
    );
    let peak = |snapshot_bytes| {
        let task = Task {
            settings: Settings { snapshot_bytes, ..Settings::default() },
            ..Task::default()
        };
        allocation_counter::measure(|| drop(search(&level, task, 6000))).bytes_max
    };
    let (none, some, all) = (peak(0), peak(1 << 20), peak(1 << 30));
    assert!(some <= none + (1 << 20) && all > none + (2 << 20), "{none} {some} {all}");
}

#[test]
fn it_names_the_key_that_it_could_not_reach_and_stops_by_itself() {
    let level = sketched("", &["########", "k#@k...D", "########"]);
    let mut solver = Solver::new(&level, Task::default()).unwrap();
    assert_eq!(solver.finish(), Status::Exhausted);
    assert!(solver.solution().is_none());
    assert_eq!(solver.miss().unwrap().goals, [("key", Cell { col: 0, row: 1 })]);
}

#[test]
fn once_the_time_is_up_neither_the_set_up_nor_a_round_goes_on() {
    let level = sketched("", &["k..@..^..D", "##########"]);
    let guide = Guide::until(&level, || true).unwrap();
    let mut solver = Solver::guided(&guide, Task::default()).unwrap();
    assert!(!solver.advance());
    assert_eq!((solver.progress().ticks, solver.miss().unwrap().goals[0].0), (0, "key"));
}

#[test]
fn the_set_up_of_a_large_level_looks_at_the_clock_as_it_goes() {
    let looks = |rows: usize| {
        let text = format!("{}@.D\n###", format!("{}\n", ".".repeat(200)).repeat(rows));
        set_up(&level(&text).unwrap()).1
    };
    assert!(looks(200) > looks(1) + 10);
}

#[test]
fn the_set_up_for_forty_keys_takes_no_more_than_a_flood_for_each() {
    // Each flood looks at the clock as it begins.
    let looks = |keys: usize| {
        let row = format!("@{:.<60}D", "k".repeat(keys));
        let (mut solver, looks) = set_up(&sketched("", &[&".".repeat(62), &row, &"#".repeat(62)]));
        assert_eq!(solver.run(2000), Status::Won);
        looks
    };
    assert!(looks(40) <= looks(12) + 2 * 28);
}

#[test]
fn a_search_goes_on_from_any_state_and_a_shared_guide_changes_no_route() {
    let level = sketched(MUMMY, &ERRAND);
    let guide = Guide::new(&level).unwrap();
    let mut play = Play::new(&level, 0);
    (0..20).for_each(|_| play.step(hbf::rules::buttons::LEFT));
    assert!(guide.distance(&play) > guide.distance(&Play::new(&level, 0)));
    let mut solver = Solver::from_play(&guide, play.clone(), Task::default()).unwrap();
    assert_eq!(solver.finish(), Status::Won);
    solver.solution().unwrap().recording.replay.ticks().for_each(|held| play.step(held));
    assert_eq!(play.outcome(), hbf::play::Outcome::Won);

    let mut second = Solver::guided(&guide, Task::default()).unwrap();
    while second.run(100) == Status::Searching {}
    assert_eq!(second.route(), Some(solve(&level, Task::default()).recording.replay));
}

#[test]
fn a_search_stops_within_a_round_of_its_budget() {
    let solver = search(&sketched(MUMMY, &ERRAND), Task::default(), 50);
    assert_eq!(solver.status(), Status::OutOfBudget);
    assert!((50..500).contains(&solver.progress().nodes));
}

#[test]
fn a_clumsy_hero_keeps_to_his_beat_and_cannot_pass_close_to_harm() {
    let clumsy = Task { clumsiness: Ticks(15), polish: true, ..Task::default() };
    let open = ["............", "............", "............", "@....x.....D", "############"];
    let holds = holds(&solve(&sketched("", &open), clumsy));
    assert!(holds[..holds.len() - 1].iter().all(|ticks| ticks % 15 == 0), "{holds:?}");

    let tight = sketched("", &["############", "@..........D", "#####x######", "############"]);
    let wary = Task { clumsiness: Ticks(60), ..Task::default() };
    assert_eq!(search(&tight, Task::default(), 2000).status(), Status::Won);
    assert_ne!(search(&tight, wary, 2000).status(), Status::Won);
}
