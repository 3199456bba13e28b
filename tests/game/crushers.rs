//! The crusher.

use bb_engine::prelude::*;
use hbf::rules::Fate;

use crate::scene::*;

/// A crusher three tiles over columns 6 and 7 of the last of these rows but one.
fn hall(crusher: &str, legend: &str, foot: &[&str]) -> Scene {
    let legend =
        format!("{legend}\nK = {{ kind = 'crusher', {crusher} }}\n[places]\nK = [[6, 2, 2, 2]]");
    scene(&legend, &[&["."; 6], foot].concat())
}

const FLOOR: &str = "##############";

fn slams(scene: &Scene) -> bool {
    scene.heard("crusher_slam")
}

#[test]
fn a_crusher_shudders_and_then_drops_on_a_hero_who_stays_but_not_on_one_who_runs() {
    let mut scene = hall("", "", &["@", FLOOR]);
    assert_eq!(scene.wait(100).the("crusher").rect().y, 32);
    scene.until(RIGHT, |it| it.heard("crusher_warn"));
    assert_eq!(scene.clone().hold(90, RIGHT).deaths(), 0);
    assert_eq!(scene.hold(10, RIGHT).wait(14).the("crusher").rect().y, 32);
    scene.until(NONE, |it| it.world.state.fate == Fate::Dying);
    assert!(scene.heard("crush"));
}

#[test]
fn a_crusher_drops_on_an_enemy_in_every_gravity_and_goes_home() {
    for gravity in ["down", "up", "left", "right"] {
        let legend = format!(
            "K = {{ kind = 'crusher', gravity = '{gravity}' }}\nd = {{ kind = 'hover', speed = 0.5, range = 0.1 }}
            [places]\nK = [[4, 4, 2, 2]]\nd = [[4.5, 1], [4.5, 8], [1, 4.5], [8, 4.5]]"
        );
        let mut rows = ["#........#"; 10];
        (rows[0], rows[1], rows[9]) = ("##########", "#@#......#", "##########");
        rows[2] = "###......#";
        let mut scene = scene(&legend, &rows);
        let home = scene.the("crusher").rect();
        scene.until(NONE, slams);
        assert_eq!(scene.the("crusher").rect(), home.moved(scene.the("crusher").down().vec() * 48));
        assert_eq!(scene.count("hover"), 3, "{gravity}");
        assert_eq!(scene.wait(200).the("crusher").rect(), home);
    }
}

#[test]
fn a_crusher_carries_him_up_but_does_not_press_him_against_a_ceiling() {
    for (roof, top) in [(".", 32), ("......##", 46)] {
        let legend = "K = { kind = 'crusher', margin = 1.5 }\n[places]\nK = [[6, 2, 2, 2]]";
        let mut scene = scene(legend, &[".", roof, ".", ".", ".", ".", ".", ".", ".....@", FLOOR]);
        scene.until(NONE, slams);
        scene.hold(16, JUMP).hold(10, RIGHT | JUMP).until(NONE, |it| it.hero().carrier().is_some());
        scene.wait(300);
        assert_eq!((scene.hero().rect().bottom(), scene.deaths()), (top, 0));
    }
}

#[test]
fn a_crate_props_a_crusher_and_he_walks_under_it() {
    let mut scene = hall("rest = 5, margin = 2", "x = 'crate'", &["....@..x", FLOOR]);
    scene.until(NONE, slams);
    assert_eq!(scene.hold(16, RIGHT).the("crusher").rect().bottom(), 96);
    assert!(scene.hero().rect().x > 96 && scene.deaths() == 0 && scene.count("crate") == 1);
}

#[test]
fn a_crusher_on_a_beat_breaks_through_crumbling_blocks_and_weighs_on_a_plate() {
    let legend = "c = 'crumble'\np = 'plate'";
    let mut scene = hall("every = 5", legend, &["......cc", ".", "@.....p", FLOOR]);
    scene.until(NONE, slams);
    assert_eq!(scene.the("crusher").rect().bottom(), 144);
    assert_eq!(scene.wait(2).the("plate").look.animation, "down");
    assert!((58..64).contains(&scene.until(NONE, |it| it.heard("plate_up"))));
    assert_eq!(scene.wait(100).until(NONE, slams) / 10, 13);
}

#[test]
fn a_crusher_stops_at_a_gate_and_at_the_edge_of_the_map() {
    for (row, bottom) in [("@.....gg", 96), ("@", 128)] {
        let mut scene = hall("every = 9", "g = 'gate'", &[row, "##"]);
        scene.until(NONE, slams);
        assert_eq!(scene.the("crusher").rect(), Rect::new(96, bottom - 32, 32, 32));
    }
}
