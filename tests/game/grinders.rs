//! The grinder.

use bb_engine::prelude::*;
use hbf::rules::Fate;

use crate::scene::*;

fn tunnel(grinder: &str, legend: &str, row: &str) -> Scene {
    let legend =
        format!("{legend}\nG = {{ kind = 'grinder', {grinder} }}\n[places]\nG = [[0, 0, 2, 2]]");
    scene(&legend, &[".", row, &"#".repeat(30)])
}

fn front(scene: &Scene) -> i32 {
    scene.the("grinder").rect().right()
}

#[test]
fn a_grinder_revs_when_its_needs_is_met_advances_and_goes_back_when_it_is_not() {
    let legend = "L = { kind = 'lever', sends = 'go' }";
    let mut scene = tunnel("needs = 'go', back = 10, range = 8", legend, "..............@.L");
    assert_eq!(front(scene.wait(100)), 32);
    scene.until(SHOOT, |it| it.heard("grinder_rev"));
    assert_eq!(scene.until(NONE, |it| front(it) > 32), 60);
    assert!((front(scene.wait(60)) - 113).abs() <= 1);
    assert_eq!(front(scene.wait(100)), 160);
    assert_eq!(front(scene.hold(70, SHOOT)), 32);
}

#[test]
fn a_grinder_goes_any_way_through_walls_as_far_as_the_edge_of_the_map() {
    for (direction, x, y) in [("left", 0, 32), ("right", 64, 32), ("up", 32, 0), ("down", 32, 64)] {
        let legend = format!("G = {{ kind = 'grinder', direction = '{direction}' }}");
        let mut scene = scene(&legend, &["@....", "#.#..", ".#G#.", "..#..", "....."]);
        assert_eq!(scene.wait(120).the("grinder").rect(), Rect::new(x, y, 16, 16));
    }
}

#[test]
fn a_grinder_eats_dirt_crates_and_enemies_and_leaves_gems_and_spikes() {
    let legend = "x = 'crate'\nb = 'bomb'\ne = 'eye'\nc = { kind = 'crumble', gone = 0 }\nk = { kind = 'crab', speed = 0 }";
    let mut scene = tunnel("range = 14", legend, "...%%x.k.c.e.$^b....#........@");
    scene.until(NONE, |it| front(it) == 256);
    assert!(scene.wait(20).world.terrain.is_empty());
    let left = ["crate", "crab", "crumble", "eye", "gem", "spike"].map(|kind| scene.count(kind));
    assert_eq!(left, [0, 0, 0, 0, 1, 1]);
}

#[test]
fn a_grinder_kills_through_a_shield_and_no_flag_is_taken_just_before_it() {
    let mut scene = tunnel("", "S = 'shield'", ".....@S!");
    assert_eq!(scene.hold(20, RIGHT).world.state.checkpoint, None);
    assert!(scene.world.state.shield.is_running());
    assert!(scene.until(NONE, |it| it.world.state.fate == Fate::Dying) < 150);
    let mut far_ahead = tunnel("", "", "....................@.!");
    assert!(far_ahead.hold(20, RIGHT).world.state.checkpoint.is_some());
}

#[test]
fn a_new_bomb_bubble_or_ball_waits_until_a_grinder_has_left_its_place() {
    for kind in ["bomb", "bubble", "ball"] {
        let legend = format!(
            "b = '{kind}'\nL = {{ kind = 'lever', sends = 'back' }}
G = {{ kind = 'grinder', range = 3, back = 9, needs = 'not back' }}\n[places]\nG = [[0, 0, 2, 2]]"
        );
        let mut scene = scene(&legend, &[".", "....b.......@.L", "###############"]);
        let first = scene.id(kind);
        scene.until(NONE, |it| !it.world.is_alive(first));
        let second = scene.id(kind);
        assert!(!scene.wait(600).the(kind).look.visible, "{kind}");
        scene.hold(1, SHOOT).wait(120);
        assert!(scene.id(kind) == second && scene.the(kind).look.visible, "{kind}");
    }
}
