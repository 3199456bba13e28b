//! The hero's measures, and the ways in which he forgives.

use bb_engine::prelude::*;

use crate::scene::*;

fn field() -> Scene {
    let sky = ".".repeat(30);
    scene("", &[&sky, &sky, &sky, &sky, &sky, "..@", &"#".repeat(30)])
}

fn rise(mut scene: Scene, held_for: u32) -> i32 {
    let start = scene.hero().rect().y;
    let mut heights = scene.watch(held_for, JUMP, |scene| start - scene.hero().rect().y);
    heights.extend(scene.watch(60, NONE, |scene| start - scene.hero().rect().y));
    heights.into_iter().max().unwrap()
}

/// Whether any run to the right with one held jump, from any part of a pixel, gets past `goal`.
fn any_jump_passes(start: &Scene, goal: i32) -> bool {
    let mut tries = (0..5).flat_map(|shuffle| (0..90).map(move |run_up| (shuffle, run_up)));
    tries.any(|(shuffle, run_up)| {
        let mut scene = start.clone();
        scene.hold(shuffle, RIGHT).wait(8).hold(run_up, RIGHT).hold(70, RIGHT | JUMP);
        scene.deaths() == 0 && scene.hero().on_ground() && scene.hero().rect().right() > goal
    })
}

#[test]
fn he_runs_nine_tiles_a_second_and_gets_there_in_a_tenth() {
    let mut scene = field();
    assert!((scene.hold(6, RIGHT).hero().vel.x - 2.4).abs() < 0.001);
    let start = scene.hero().rect().x;
    assert_eq!(scene.hold(60, RIGHT).hero().rect().x - start, 9 * 16);
}

#[test]
fn a_held_jump_rises_54_pixels_and_lasts_at_most_42_ticks() {
    assert_eq!(rise(field(), 60), 54);
    let ticks = field().until(JUMP, |scene| scene.hero().on_ground());
    assert!((38..=42).contains(&ticks), "{ticks}");
}

#[test]
fn a_tap_rises_about_a_tile() {
    let heights = [1, 2, 3].map(|ticks| rise(field(), ticks));
    assert!(heights.iter().all(|height| (14..=22).contains(height)), "{heights:?}");
}

#[test]
fn a_held_jump_mounts_a_wall_of_three_tiles_and_never_one_of_four() {
    for (height, mounts) in [(3, true), (4, false)] {
        let mut rows = vec!["."; 2];
        rows.extend(vec!["........############"; height - 1]);
        rows.extend([".@......############", "####################"]);
        assert_eq!(any_jump_passes(&scene("", &rows), 8 * 16), mounts, "a wall of {height}");
    }
}

#[test]
fn with_a_run_up_he_clears_a_gap_of_five_and_never_one_of_eight() {
    for (gap, clears) in [(5, true), (8, false)] {
        let floor = format!("########{}############", ".".repeat(gap));
        let start = scene("", &[".", ".", ".", ".", ".@", &floor]);
        assert_eq!(any_jump_passes(&start, (8 + gap as i32) * 16), clears, "a gap of {gap}");
    }
}

#[test]
fn he_can_jump_for_a_tenth_of_a_second_after_leaving_a_ledge() {
    for (late, jumps) in [(0, true), (5, true), (6, false)] {
        let mut scene = scene("", &["@.......", "##", ".", ".", "."]);
        scene.until(RIGHT, |scene| !scene.hero().on_ground());
        scene.hold(late, RIGHT).hold(1, JUMP);
        assert_eq!(scene.hero().vel.y < 0.0, jumps, "on tick {} in the air", late + 1);
    }
}

#[test]
fn a_jump_pressed_just_before_landing_is_kept() {
    let drop = scene("", &["@", ".", ".", "#"]);
    let falls_for = drop.clone().until(NONE, |scene| scene.hero().on_ground());
    for (early, jumps) in [(1, true), (5, true), (6, false)] {
        let mut scene = drop.clone();
        scene.wait(falls_for - early).hold(early + 1, JUMP);
        assert_eq!(scene.hero().vel.y < 0.0, jumps, "{early} ticks early");
    }
}

#[test]
fn his_head_slips_round_a_corner() {
    let mut scene = scene("", &["...", "...", "#..", "...", "@..", "###"]);
    let hero = scene.world.state.hero;
    scene.world.move_by(hero, ivec2(7, 0));
    assert!(scene.hold(12, JUMP).hero().rect().y < 32);
}

#[test]
fn he_fits_a_gap_one_tile_high_and_wide() {
    let mut scene = scene("", &["#####", "@...#", "###.#", "###.#", "#####"]);
    assert_eq!(scene.hold(60, RIGHT).hero().rect().max(), ivec2(64, 64));
}

#[test]
fn he_drops_through_a_ledge_with_jump_and_down_but_jumps_from_solid_ground() {
    let mut scene = scene("", &["@", "=", ".", "#"]);
    assert_eq!(scene.hold(20, DOWN).hero().rect().bottom(), 16);
    assert_eq!(scene.hold(30, DOWN | JUMP).hero().rect().bottom(), 48);
    assert!(scene.wait(1).hold(2, DOWN | JUMP).hero().vel.y < 0.0);
}

#[test]
fn he_climbs_a_ladder_through_a_narrow_hole_stands_on_it_and_comes_back() {
    let mut scene = scene("", &["...", "#H#", ".H.", "@H.", "###"]);
    scene.hold(6, RIGHT).wait(6).hold(10, UP);
    let held = scene.hero().rect();
    assert_eq!(scene.wait(20).hero().rect(), held);
    assert_eq!(scene.hero().look.animation, "climb");
    scene.hold(60, UP);
    assert_eq!((scene.hero().rect().bottom(), scene.hero().on_ground()), (16, true));
    scene.hold(60, DOWN);
    assert_eq!((scene.hero().rect().bottom(), scene.hero().climbing), (64, false));
}

#[test]
fn he_swims_up_treads_water_and_leaps_out() {
    let mut scene = scene("", &["......", "......", "~~~###", "~~~###", "~@~###", "######"]);
    let heights = scene.hold(60, UP).watch(30, UP, |scene| scene.hero().rect().y);
    assert!(heights.iter().all(|y| *y == heights[0] && (24..32).contains(y)), "{heights:?}");
    scene.hold(50, RIGHT | JUMP);
    assert_eq!((scene.hero().rect().bottom(), scene.hero().on_ground()), (32, true));
}

#[test]
fn air_drains_under_water_in_twelve_seconds_and_at_zero_he_drowns() {
    let mut scene = scene("", &["~~~", "~@~", "###"]);
    assert_eq!(scene.wait(360).world.state.air_percent(), 50);
    assert_eq!((scene.wait(359).world.state.air_percent(), scene.deaths()), (1, 0));
    assert_eq!((scene.wait(1).world.state.air_percent(), scene.deaths()), (0, 1));
}

#[test]
fn air_refills_at_the_surface() {
    let mut scene = scene("", &["...", "~~~", "~@~", "###"]);
    assert_eq!(scene.wait(360).hold(90, UP).world.state.air_percent(), 100);
}

#[test]
fn one_press_shoots_one_arrow_the_way_he_faces_and_a_wall_stops_it() {
    let mut scene = scene("", &["#.....@.", "########"]);
    scene.hold(1, LEFT).hold(30, SHOOT);
    assert_eq!((scene.count("arrow"), scene.the("arrow").rect().x), (1, 16));
    assert_eq!(scene.wait(60).count("arrow"), 0);
}

#[test]
fn pushing_into_the_corner_of_a_slope_and_a_ceiling_shows_one_pose() {
    let roof = "c = { kind = 'slope', gravity = 'up' }";
    for (rows, held) in [
        (["######", "...../", "@.../#", "######"], RIGHT),
        (["######", "\\.....", "#\\...@", "######"], LEFT),
        (["######", "....c#", "@.../#", "######"], RIGHT),
        (["######", "....c#", "@....c", "######"], RIGHT),
    ] {
        let poses =
            scene(roof, &rows).hold(90, held).watch(8, held, |scene| scene.hero().look.animation);
        assert_eq!(poses, ["idle"; 8], "{rows:#?}");
    }
}

#[test]
fn pushing_against_a_wall_shows_one_pose_and_a_slope_is_run_up() {
    for (rows, pose) in
        [(["...#", "@..#", "####"], "idle"), (["...../", "@.../#", "######"], "run")]
    {
        let poses = scene("", &rows)
            .hold(24, RIGHT)
            .watch(8, RIGHT, |scene| scene.hero().look.animation.as_str());
        assert_eq!(poses, [pose; 8]);
    }
}

#[test]
fn a_level_can_give_the_hero_more_lives() {
    let mut scene = scene("'@' = { kind = 'hero', lives = 9 }", &["@^", "##"]);
    assert_eq!(scene.world.state.lives, 9);
    scene.until(RIGHT, |it| it.returns() == 1);
    assert_eq!(scene.world.state.lives, 8);
    let hash = |legend| level(&sketch(legend, &["@", "#"])).unwrap().hash();
    assert_eq!(hash("'@' = { kind = 'hero', lives = 3 }"), hash(""));
}
