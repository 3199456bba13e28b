//! The solver on a sketch for each mechanic. Each test also checks that the route used it.

use bb_engine::prelude::*;
use bb_engine::search::Settings;
use hbf::level::Level;
use hbf::play::Play;
use hbf::rules::{Hbf, Hue};
use hbf::solver::{Guide, Solution, Solver, Status, Task};

use crate::scene::{RETRY, level, sketch};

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

/// Solves a sketch, and returns for how many ticks of the route something was so.
#[track_caller]
fn ticks_with(legend: &str, rows: &[&str], is_so: impl Fn(&Play) -> bool) -> u32 {
    let (level, mut count) = (sketched(legend, rows), 0);
    let tally = |play: &Play| {
        count += u32::from(is_so(play));
        Ok::<_, ()>(())
    };
    solve(&level, Task::default()).recording.run(&level, tally).unwrap();
    count
}

fn hero(play: &Play) -> &Sprite {
    &play.world[play.world.state.hero]
}

fn rides(kind: &str) -> impl Fn(&Play) -> bool {
    move |play| hero(play).carrier().is_some_and(|id| play.world[id].kind() == kind)
}

/// The length of each run of the same buttons.
fn holds(solution: &Solution) -> Vec<usize> {
    let held: Vec<_> = solution.recording.replay.ticks().collect();
    held.chunk_by(PartialEq::eq).map(<[_]>::len).collect()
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

#[test]
fn it_crosses_a_chasm_on_crumbling_blocks_and_on_shells() {
    let rows = [".", ".", ".", ".@.................D", "###...c...c...c..###"];
    assert!(ticks_with("c = 'crumble'", &rows, rides("crumble")) > 0);
    let rows = [".", ".", ".", ".", ".@............D", "###..........###", "###.........C###"];
    let cannon = "C = { kind = 'cannon', facing = 'left', every = 1 }";
    let bounces = |play: &Play| hero(play).vel.y == -6.0;
    assert!(ticks_with(cannon, &rows, bounces) > 0);
}

#[test]
fn it_goes_up_a_cliff_by_a_gust_a_tide_and_a_crusher() {
    let cliff = |legend: &str, is_so: &dyn Fn(&Play) -> bool| {
        let mut rows = vec![".", ".", ".........D"];
        rows.extend(["........##"; 7]);
        rows.extend(["L.@.....##", "##########"]);
        let legend = format!("L = {{ kind = 'lever', sends = 'on' }}\n{legend}");
        assert!(ticks_with(&legend, &rows, is_so) > 20, "{legend}");
    };
    let gust = "w = { kind = 'wind', direction = 'up', gust = 2 }\n[places]\nw = [[6, 2, 2, 9]]";
    cliff(gust, &|play| hero(play).vel.y < 0.0);
    let tide = "F = { kind = 'flood', needs = 'on', speed = 2 }\n[places]\nF = [[0, 4, 8, 7]]";
    cliff(tide, &|play| play.world.in_water(play.world.state.hero));
    cliff("K = 'crusher'\n[places]\nK = [[6, 3, 2, 2]]", &rides("crusher"));
}

#[test]
fn it_goes_away_from_the_door_and_up_a_ladder_for_the_key() {
    assert!(ticks_with(MUMMY, &ERRAND, |play| hero(play).climbing) > 0);
}

#[test]
fn it_fetches_the_keys_in_the_only_order_that_works() {
    let rows = [
        "k.............@.......",
        "################..####",
        "################..####",
        "################..####",
        "################..####",
        "################..####",
        "D...............k.....",
        "######################",
    ];
    assert!(ticks_with("", &rows, |play| play.world.state.keys == 2) > 0);
}

#[test]
fn it_dives_and_stops_at_a_vent_for_air() {
    let (wall, water) = ("#".repeat(96), "~".repeat(48));
    let rows = [
        &format!("##{wall}##"),
        &format!("@.{wall}.D"),
        &format!("#~{wall}~#"),
        &format!("#{water}a~{water}#"),
        &format!("##{wall}##"),
    ];
    let short_of_air = |play: &Play| play.world.state.air.0 < Hbf::FULL_AIR.0 / 2;
    assert!(ticks_with("a = \"air_vent\"", &rows.map(String::as_str), short_of_air) > 0);
}

#[test]
fn it_goes_back_to_a_spring() {
    let rows = [
        "..................",
        "..................",
        ".................D",
        "...###############",
        "..................",
        "..................",
        "..................",
        "..................",
        ".s..........@.....",
        "##################",
    ];
    let thrown = |play: &Play| hero(play).vel.y < -hbf::registry::named("hero").unwrap().jump;
    assert!(ticks_with("", &rows, thrown) > 0);
}

#[test]
fn it_rides_a_bubble_and_one_from_a_source() {
    for (legend, foot) in [("", "@..o...###"), ("b = \"bubble_source\"", "@..b...###")] {
        let mut rows = vec!["..........", ".........D"];
        rows.extend([".......###"; 13]);
        rows.extend([foot, "##########"]);
        assert!(ticks_with(legend, &rows, rides("bubble")) > 0);
    }
}

#[test]
fn it_waits_for_a_platform_that_is_far_away() {
    let rows = [
        "..................................",
        "..................................",
        "..................................",
        "@................................D",
        "###.......................p....###",
        "###xxxxxxxxxxxxxxxxxxxxxxxxxxxx###",
        "##################################",
    ];
    assert!(ticks_with("p = \"platform\"", &rows, rides("platform")) > 0);
}

#[test]
fn it_rolls_the_ball_over_spikes() {
    let rows = [
        "......................",
        "......................",
        "......................",
        "@.b.xxxxxxxxxxxxxxx#.D",
        "######################",
    ];
    assert!(ticks_with("b = \"ball\"", &rows, rides("ball")) > 0);
}

#[test]
fn it_waits_for_spikes_to_hide_and_for_a_trap_door_to_open() {
    let rows = [
        "###################",
        "@..^^^^^...fffff...",
        "#################_#",
        "D..................",
        "###################",
    ];
    assert!(ticks_with("", &rows, |play| hero(play).vel == Vec2::ZERO) > 0);
}

#[test]
fn it_walks_on_the_ceiling_and_the_wall() {
    let legend = "u = { kind = \"gravity\", direction = \"up\" }\nr = { kind = \"gravity\", direction = \"right\" }";
    let rows = [
        "########################",
        "...................r...#",
        "...................r...#",
        "u..................r...#",
        "u..................r...#",
        "u...@xxxxxxxxxxxxxxxx..#",
        "#####################..#",
        "#####################.D#",
        "########################",
    ];
    for gravity in [Gravity::Up, Gravity::Right] {
        assert!(ticks_with(legend, &rows, |play| hero(play).gravity() == gravity) > 0);
    }
}

#[test]
fn it_swims_round_a_black_hole_with_no_gravity() {
    let legend = "n = { kind = \"gravity\", direction = \"none\" }\nb = \"black_hole\"";
    let mut rows = vec!["######################", "....................D."];
    rows.extend(["......................"; 3]);
    rows.push("...........b..........");
    rows.extend(["......................"; 3]);
    rows.extend(["@n....................", "######################"]);
    assert!(ticks_with(legend, &rows, |play| hero(play).gravity() == Gravity::None) > 0);
}

#[test]
fn it_shoots_one_switch_to_pass_and_touches_another_to_climb() {
    let legend = "B = \"color_block\"\ng = \"color_switch\"\nb = { kind = \"color_switch\", color = \"blue\" }";
    let rows = [
        "##########################",
        "##############..........D#",
        "##############........####",
        "##############........####",
        "##############.....BB.####",
        "##############........####",
        "##############.BB.....####",
        "g.xxxxx....@.B.......b####",
        "##########################",
    ];
    assert!(ticks_with(legend, &rows, |play| play.world.state.hue == Hue::Gold) > 0);
}

#[test]
fn it_gets_past_a_droid_in_a_tunnel_and_an_eye() {
    let legend = "d = \"droid\"\ne = \"eye\"";
    let rows = [
        "########################",
        "###############....e....",
        "###############.........",
        "@..........d...........D",
        "########################",
    ];
    assert!(ticks_with(legend, &rows, |play| play.world.count_kind("droid") == 0) > 0);
}

#[test]
fn it_draws_an_eyes_fire_onto_a_guard_that_no_arrow_can_reach() {
    let legend = "e = 'eye'\nh = { kind = 'hover', vertical = false }";
    let rows = [
        "###########",
        "#####.e.###",
        "#.........#",
        "#.........#",
        "#@........#",
        "######.####",
        "######h####",
        "######.####",
        "######D####",
        "###########",
    ];
    assert!(ticks_with(legend, &rows, |play| play.world.count_kind("hover") == 0) > 0);
}

#[test]
fn it_takes_a_key_before_a_checkpoint_from_which_there_is_no_way_back() {
    let mut rows = vec!["k.............@....."];
    rows.extend(["################..##"; 5]);
    rows.extend(["D...............!...", "####################"]);
    let solution = solve(&sketched("", &rows), Task { checkpoint: Some(1), ..Task::default() });
    assert_eq!((solution.end.returns(), solution.end.world.state.keys), (1, 1));
}

#[test]
fn it_wins_the_samples_of_one_screen_and_of_ten_within_their_budgets() {
    let samples = [
        (include_str!("samples/one-screen.txt"), 15_000),
        (include_str!("samples/ten-screens.txt"), BUDGET),
    ];
    for (text, budget) in samples {
        assert!(search(&level(text).unwrap(), Task::default(), budget).solution().is_some());
    }
}

#[test]
#[ignore = "it takes minutes"]
fn it_wins_each_level_of_the_campaign_and_none_in_under_twenty_seconds() {
    let settings =
        Settings { width: 16, threads: 2, snapshot_bytes: 320 << 20, ..Settings::default() };
    for number in 1..=hbf::level::campaign::files().len() {
        let level = hbf::level::campaign::level(&number.to_string()).unwrap();
        let solver = search(&level, Task { settings, ..Task::default() }, 400_000);
        let solution = solver.solution().unwrap_or_else(|| panic!("{number}: {:?}", solver.miss()));
        assert!(solution.end.ticks() >= Ticks::seconds(20.0), "level {number}");
    }
}

#[test]
fn it_blasts_through_a_wall_of_dirt_and_down_through_a_floor_of_it() {
    let wall = ["##############", "........%%....", "@....b..%%...D", "##############"];
    let floor = [
        "@....b.....",
        "%%%%%%%%%%%",
        "%%%%%%%%%%%",
        "%%%%%%%%%%%",
        "...........",
        "D..........",
        "###########",
    ];
    for rows in [&wall[..], &floor] {
        let whole = bb_engine::hash::of(&sketched("b = \"bomb\"", rows).world(0).terrain);
        let is_dug = |play: &Play| bb_engine::hash::of(&play.world.terrain) != whole;
        assert!(ticks_with("b = \"bomb\"", rows, is_dug) > 0);
    }
}

#[test]
fn it_takes_every_gem_only_when_asked_to() {
    let level = sketched("", &["$.........@...D", "###############"]);
    for gems in [false, true] {
        let solution = solve(&level, Task { gems, ..Task::default() });
        assert_eq!(solution.end.world.state.gems, u32::from(gems));
    }
}

#[test]
fn it_wins_from_a_checkpoint_and_finds_one_that_is_a_trap() {
    let mut rows = vec!["@.!.......D"];
    rows.extend(["#####..####"; 5]);
    rows.extend(["#####.!####", "###########"]);
    let level = sketched("", &rows);
    let from = |number| Task { checkpoint: Some(number), ..Task::default() };
    let solution = solve(&level, from(1));
    assert!(solution.recording.replay.ticks().any(|held| held.has(RETRY)));
    assert_eq!(solution.end.returns(), 1);
    let miss = search(&level, from(2), 3000).miss().unwrap();
    assert!(miss.after_checkpoint);
    assert_eq!(miss.goals, [("door", Cell { col: 10, row: 0 })]);
    let error = Solver::new(&level, from(3)).err().unwrap().to_string();
    assert!(error.contains("no checkpoint 3; the level has 2"), "{error}");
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
    let mut solver = Solver::until(&level, Task::default(), || true).unwrap();
    assert!(!solver.advance());
    assert_eq!((solver.progress().ticks, solver.miss().unwrap().goals[0].0), (0, "key"));
}

#[test]
fn the_set_up_of_a_large_level_looks_at_the_clock_as_it_goes() {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU32, Ordering};

    let looks = |rows: usize| {
        let text = format!("{}@.D\n###", format!("{}\n", ".".repeat(200)).repeat(rows));
        let count = Arc::new(AtomicU32::new(0));
        let own = count.clone();
        let clock = move || own.fetch_add(1, Ordering::Relaxed) == u32::MAX;
        Solver::until(&level(&text).unwrap(), Task::default(), clock).unwrap();
        count.load(Ordering::Relaxed)
    };
    assert!(looks(200) > looks(1) + 10);
}

#[test]
fn the_set_up_for_forty_keys_takes_no_more_than_a_flood_for_each() {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU32, Ordering};

    // Each flood looks at the clock as it begins.
    let looks = |keys: usize| {
        let row = format!("@{:.<60}D", "k".repeat(keys));
        let count = Arc::new(AtomicU32::new(0));
        let own = count.clone();
        let clock = move || own.fetch_add(1, Ordering::Relaxed) == u32::MAX;
        let level = sketched("", &[&".".repeat(62), &row, &"#".repeat(62)]);
        let mut solver = Solver::until(&level, Task::default(), clock).unwrap();
        let looks = count.load(Ordering::Relaxed);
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
