//! Wind: what it blows, updrafts, and gusts.

use bb_engine::prelude::*;

use crate::scene::*;

/// A hall of 30 x 12 tiles that is all wind, with these rows at its foot.
fn windy(wind: &str, legend: &str, foot: &[&str]) -> Scene {
    let mut rows = vec![".............................."; 12 - foot.len()];
    rows.extend(foot);
    let legend =
        format!("{legend}\nw = {{ kind = 'wind', {wind} }}\n[places]\nw = [[0, 0, 30, 12]]");
    scene(&legend, &rows)
}

const FLOOR: &str = "##############################";

/// How far the first sprite of a kind goes in a second.
fn in_a_second(scene: &mut Scene, kind: &str, held: impl Into<Buttons>) -> IVec2 {
    let start = scene.the(kind).rect().min();
    scene.hold(60, held).the(kind).rect().min() - start
}

#[test]
fn a_wind_adds_its_speed_to_the_heros_whether_he_stands_or_runs() {
    let start = windy("speed = 4", "", &["..........@", FLOOR]);
    for (held, tiles) in [(NONE, 4), (RIGHT.into(), 13), (LEFT.into(), -5)] {
        let went = in_a_second(start.clone().hold(10, held), "hero", held);
        assert!((went.x - 16 * tiles).abs() <= 2 && went.y == 0, "{went}");
    }
}

#[test]
fn a_hero_who_is_blown_over_a_hill_keeps_his_feet() {
    let mut scene = windy("speed = 6", "", &["..../#\\", ".@./###\\", FLOOR]);
    assert!(scene.watch(90, NONE, |it| it.hero().on_ground()).iter().all(|&stands| stands));
    assert!(scene.hero().rect().x > 9 * 16);
}

#[test]
fn a_hero_on_a_ladder_holds_fast() {
    let mut scene = windy("speed = 2", "", &["..H", "..H", "..H", ".@H", FLOOR]);
    scene.until(UP, |it| it.hero().climbing);
    assert_eq!(in_a_second(scene.hold(10, UP), "hero", NONE), IVec2::ZERO);
}

#[test]
fn an_updraft_lifts_him_at_its_speed_in_every_gravity() {
    for (gravity, direction, up) in [
        ("down", "up", Dir::Up),
        ("up", "down", Dir::Down),
        ("left", "right", Dir::Right),
        ("right", "left", Dir::Left),
    ] {
        let legend = format!(
            "'@' = {{ kind = 'hero', gravity = '{gravity}' }}
            w = {{ kind = 'wind', direction = '{direction}', speed = 6 }}
            [places]\nw = [[0, 0, 21, 21]]\n'@' = [[10, 10]]"
        );
        let mut scene = scene(&legend, &["....................."; 21]);
        let went = in_a_second(scene.wait(15), "hero", NONE);
        assert!((went - up.vec() * 96).abs().max_element() <= 2, "{gravity}: {went}");
    }
}

#[test]
fn a_bubble_waits_in_a_wind_and_then_takes_its_rider_along() {
    let mut scene = windy("speed = 1", "", &[".@", "..", ".o.......o", FLOOR]);
    let waiting = scene.world.find_all("bubble").last().unwrap();
    let place = scene.world[waiting].rect();
    scene.until(NONE, |it| it.hero().carrier().is_some());
    let bubble = scene.hero().carrier().unwrap();
    let went = in_a_second(&mut scene, "hero", NONE);
    assert!((went - ivec2(16, -48)).abs().max_element() <= 2, "{went}");
    assert_eq!((scene.hero().carrier(), scene.world[waiting].rect()), (Some(bubble), place));
}

#[test]
fn bombs_puffers_and_moths_are_blown_but_not_crates_or_walkers_that_stand() {
    for (thing, kind, blown) in [
        ("'bomb'", "bomb", true),
        ("'puffer'", "puffer", true),
        ("{ kind = 'moth', range = 1 }", "moth", true),
        ("'crate'", "crate", false),
        ("{ kind = 'crab', speed = 0 }", "crab", false),
    ] {
        let mut scene = windy("speed = 4", &format!("t = {thing}"), &["@.........t", FLOOR]);
        let went = in_a_second(scene.wait(5), kind, NONE).x;
        assert!((went - 64 * i32::from(blown)).abs() <= 2, "{kind}: {went}");
    }
}

#[test]
fn an_updraft_carries_an_arrow_off_its_line() {
    let legend = "w = { kind = 'wind', direction = 'up' }\n[places]\nw = [[3, 0, 20, 4]]";
    let mut scene = scene(legend, &[".", ".", ".", "@", FLOOR]);
    let line = scene.hold(1, SHOOT).the("arrow").rect().y;
    assert!(scene.wait(30).the("arrow").rect().y < line - 16);
}

#[test]
fn a_gust_stirs_before_it_blows_and_so_does_a_wind_that_is_switched_on() {
    let stirs = |it: &Scene| it.heard("wind_rise");
    let switched = "speed = 8, needs = 'on'";
    let zone = "z = { kind = 'zone', sends = 'on' }";
    for (wind, rows) in [("speed = 8, gust = 1, lull = 2", ["z", "@"]), (switched, ["@", "z"])] {
        let mut scene = windy(wind, zone, &[rows[0], rows[1], FLOOR]);
        let start = scene.hero().rect().x;
        scene.until(NONE, stirs);
        assert_eq!(scene.until(NONE, |it| it.hero().rect().x != start), 36, "{wind}");
    }
    let mut scene = windy("gust = 1, lull = 2", "", &["@", FLOOR]);
    let went = [(); 6].map(|()| (in_a_second(&mut scene, "hero", NONE).x + 8) / 16);
    assert_eq!(went, [0, 0, 4, 0, 0, 4]);
}
