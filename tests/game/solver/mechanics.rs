//! The solver on a sketch for each mechanic. Each test also checks that the route used it.

use bb_engine::prelude::*;
use hbf::play::Play;
use hbf::rules::{Hbf, Hue};
use hbf::solver::{Guide, Solver, Task};

use super::{ERRAND, MUMMY, search, sketched, solve};
use crate::scene::RETRY;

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
fn a_bomb_that_he_has_passed_draws_him_back_only_while_dirt_is_in_the_way() {
    let gain_of_going_back = |wall| {
        let row = format!("..b.........@.{wall}.D");
        let level = sketched("b = 'bomb'", &[&"#".repeat(17), &row, &"#".repeat(17)]);
        let (guide, mut play) = (Guide::new(&level).unwrap(), Play::new(&level, 0));
        let before = guide.distance(&play);
        (0..30).for_each(|_| play.step(hbf::rules::buttons::LEFT));
        i64::from(before) - i64::from(guide.distance(&play))
    };
    assert!(gain_of_going_back('%') > 0 && gain_of_going_back('.') < 0);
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
