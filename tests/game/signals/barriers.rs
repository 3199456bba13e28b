//! Gates, locks and coloured keys.

use hbf::play::Outcome;

use super::*;

const COLORS: &str = "r = { kind = 'key', color = 'gold' }
R = { kind = 'lock', color = 'gold' }
B = { kind = 'lock', color = 'blue' }
D = { kind = 'door' }
";

#[test]
fn a_gate_is_solid_until_its_needs_is_met() {
    let legend = "L = { kind = 'lever', sends = 'a' }\nG = { kind = 'gate', needs = 'a' }\nD = { kind = 'door' }";
    let rows = ["##########", "#....G...#", "#L.@.G..D#", "##########"];
    for (mut scene, [on, back]) in in_every_gravity(legend, &rows) {
        assert_eq!(scene.hold(100, on).hold(100, on | JUMP).outcome(), Outcome::Playing);
        assert_eq!(scene.hold(60, back).hold(100, on).outcome(), Outcome::Won);
    }
}

#[test]
fn a_gate_never_shuts_on_a_body() {
    let mut scene = wired("", &["L.@.c.G....#", "############"]);
    scene.pull().until(RIGHT, |scene| scene.the("crate").rect().x >= 6 * 16);
    assert!(scene.pull().wait(60).is_open(), "the crate is in it");
    scene.until(RIGHT, |scene| scene.hero().rect().x >= 6 * 16 + 4);
    assert!(scene.wait(60).is_open(), "the hero is in it");
    assert!(!scene.hold(30, RIGHT).is_open());
    assert_eq!(scene.deaths(), 0);
}

#[test]
fn a_gate_can_start_open_stay_open_or_never_open() {
    for (settings, states) in [
        (", needs = 'not a'", [true, false, true]),
        (", needs = 'a', stays = true", [false, true, true]),
        ("", [false; 3]),
    ] {
        let mut scene = wired(&format!("g = {{ kind = 'gate'{settings} }}"), &["@.g.L", "#####"]);
        assert_eq!([scene.is_open(), scene.pull().is_open(), scene.pull().is_open()], states);
    }
}

#[test]
fn a_lock_is_solid_until_the_hero_touches_it_holding_a_key_of_its_colour() {
    let rows =
        ["#############", "#....R..R.B.#", "#....R..R.B.#", "#r.@.R..R.BD#", "#############"];
    for (mut scene, [on, back]) in in_every_gravity(COLORS, &rows) {
        assert_eq!(scene.hold(60, on).count("lock"), 9);
        assert_eq!(scene.hold(60, back).count("lock"), 9, "the key alone does nothing");
        assert_eq!((scene.hold(200, on).count("lock"), scene.outcome()), (3, Outcome::Playing));
    }
}

#[test]
fn the_door_asks_only_for_keys_with_no_colour_and_they_open_no_lock() {
    assert_eq!(scene(COLORS, &["r.@.D", "#####"]).hold(40, RIGHT).outcome(), Outcome::Won);
    let mut took = scene(COLORS, &["k.@r.D", "######"]);
    assert_eq!((took.hold(60, RIGHT).outcome(), took.world.state.keys), (Outcome::Playing, 0));
    assert_eq!(scene(COLORS, &["@kR.D", "#####"]).hold(60, RIGHT).count("lock"), 1);
}
