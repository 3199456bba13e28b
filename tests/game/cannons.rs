//! The cannon and its shell.

use bb_engine::prelude::*;
use hbf::rules::{Fate, Hue};

use crate::scene::*;

/// A cannon that fires along a floor at `t`, with the hero out of the way.
fn range(target: &str) -> Scene {
    let legend = format!("C = {{ kind = 'cannon', every = 60 }}\nt = {target}");
    let mut scene = scene(&legend, &["@", "##", "C.....t.....", "############"]);
    scene.until(NONE, |it| it.heard("cannon"));
    scene.until(NONE, |it| it.count("shell") == 0);
    scene
}

#[test]
fn a_cannon_warns_and_then_fires_to_its_beat() {
    let mut scene = scene("C = { kind = 'cannon', delay = 0.5 }", &["@.C....", "#######"]);
    let times = ["cannon_warn", "cannon", "cannon"].map(|it| scene.until(NONE, |s| s.heard(it)));
    assert!((54..=55).contains(&times[0]) && times[1..] == [36, 150], "{times:?}");
}

#[test]
fn a_cannon_fires_the_way_it_faces_or_overhead_in_every_gravity() {
    for (how, aim) in [
        ("facing = 'left'", Dir::Left),
        ("gravity = 'up'", Dir::Right),
        ("gravity = 'left', facing = 'up'", Dir::Up),
        ("overhead = true", Dir::Up),
        ("overhead = true, gravity = 'up'", Dir::Down),
        ("overhead = true, gravity = 'right'", Dir::Left),
    ] {
        let legend = format!("C = {{ kind = 'cannon', {how} }}");
        let mut scene = scene(&legend, &["@......", "#", ".", "...C", ".", ".", "#######"]);
        scene.until(NONE, |it| it.heard("cannon"));
        let went =
            scene.wait(30).the("shell").rect().centre() - scene.the("cannon").rect().centre();
        assert!((went - aim.vec() * 32).abs().max_element() <= 1, "{how}: {went}");
    }
}

#[test]
fn a_cannon_holds_its_fire_until_its_needs_is_met() {
    let legend = "C = { kind = 'cannon', needs = 'go' }\nz = { kind = 'zone', sends = 'go' }";
    let mut scene = scene(legend, &["@z#C........", "############"]);
    assert!(!scene.watch(300, NONE, |it| it.heard("cannon_warn")).contains(&true));
    scene.until(RIGHT, |it| it.heard("cannon"));
    assert_eq!(scene.ticks().0 / 10, 36);
}

#[test]
fn a_shell_kills_from_the_side_but_is_bounced_on_and_flies_on() {
    let mut scene =
        scene("C = 'cannon'", &[".", ".", ".", ".", ".", "C.......@.......", "################"]);
    scene.until(NONE, |it| it.world.find("shell").is_some_and(|id| it.world[id].rect().x > 90));
    assert_eq!(scene.clone().wait(45).world.state.fate, Fate::Dying);
    scene.until(JUMP, |it| it.heard("stomp"));
    let start = scene.hero().rect().y;
    let top = scene.watch(30, JUMP, |it| it.hero().rect().y).into_iter().min().unwrap();
    assert!((48..56).contains(&(start - top)), "{}", start - top);
    assert_eq!((scene.count("shell"), scene.deaths()), (1, 0));
}

#[test]
fn a_shell_strikes_what_it_hits_as_a_blast_would() {
    assert_eq!(range("{ kind = 'tom', range = 0 }").count("tom"), 0);
    assert_eq!(range("{ kind = 'cannon', delay = 9 }").count("cannon"), 1);
    assert_eq!(range("'color_switch'").world.state.hue, Hue::Gold);
    assert!(range("'lever'").heard("lever_on"));
    assert!(range("'crumble'").heard("crumble_fall"));
    assert!(range("'bomb'").until(NONE, |it| it.heard("explode")) <= 12);
}

#[test]
fn a_shell_stops_at_what_is_solid_and_passes_what_is_not() {
    for (target, stops) in [
        ("'solid'", true),
        ("'dirt'", true),
        ("'crate'", true),
        ("'color_block'", true),
        ("{ kind = 'color_block', color = 'gold' }", false),
        ("'bubble'", false),
    ] {
        assert_eq!(range(target).ticks().0 < 150, stops, "{target}");
    }
}
