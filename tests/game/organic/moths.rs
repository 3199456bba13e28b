//! The moth.

use hbf::rules::Fate;

use crate::scene::*;

const LEGEND: &str = "m = 'moth'\nb = 'bomb'\nl = { kind = 'lamp', needs = 'not off' }
    L = { kind = 'lever', sends = 'off' }\nf = { kind = 'flame', hides = false }";

fn cave(foot: &str) -> Scene {
    scene(LEGEND, &["################", ".", ".", "........m", ".", foot, "################"])
}

fn from_lamp(scene: &Scene) -> f32 {
    scene.the("moth").rect().middle().distance(scene.the("lamp").rect().middle())
}

#[test]
fn with_no_other_light_a_moth_flares_and_then_flies_at_the_hero() {
    let mut scene = cave("..@");
    scene.until(NONE, |it| it.heard("moth_flare"));
    let place = scene.the("moth").rect();
    assert_eq!(scene.wait(29).the("moth").rect().x, place.x);
    assert!(scene.until(NONE, |it| it.world.state.fate == Fate::Dying) < 150);
}

#[test]
fn a_moth_does_not_see_through_a_wall() {
    let mut scene = scene(LEGEND, &["..#....", "@l#.m..", "..#....", "#######"]);
    let place = scene.the("moth").rect();
    assert!(scene.wait(300).the("moth").rect().overlaps(place));
}

#[test]
fn a_lamp_holds_a_moth_until_it_goes_out() {
    let mut scene = cave("...@.L....l");
    let rounds = scene.wait(90).watch(400, NONE, |it| (from_lamp(it), it.the("moth").rect().x));
    assert!(rounds.iter().all(|it| it.0 < 40.0), "{rounds:?}");
    assert!(rounds.iter().any(|it| it.1 < 150) && rounds.iter().any(|it| it.1 > 175));
    assert!(scene.until(SHOOT, |it| it.heard("moth_flare")) < 20);
}

#[test]
fn a_fuse_draws_a_moth_off_a_lamp_and_its_blast_kills_it() {
    let mut scene = cave("@.....b....l");
    assert!(from_lamp(scene.wait(120)) < 40.0);
    scene.until(SHOOT, |it| it.heard("explode"));
    assert_eq!((scene.count("moth"), scene.deaths()), (0, 0));
}

#[test]
fn a_moth_dies_in_a_flame() {
    let mut scene = cave("..@.........f");
    assert!(scene.until(NONE, |it| it.count("moth") == 0) < 120);
}
