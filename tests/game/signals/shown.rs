//! Marks, sounds from afar, camera zones and secrets.

use bb_engine::audio::Audio;
use hbf::assets::Assets;
use hbf::view::{self, SIZE};

use super::*;
use crate::view::{Show, show};

fn cell(col: i32, row: i32) -> Rect {
    Rect::new(col * 16, row * 16, 16, 16)
}

#[test]
fn linked_things_share_a_mark_that_lights_up_and_other_signals_have_another() {
    let legend = format!(
        "{WIRED}g = {{ kind = 'gate', needs = 'b' }}\nM = {{ kind = 'lever', sends = 'b' }}"
    );
    let mut show = show("", &legend, &["...........", "@.L...G.g.M", "###########"]);
    let marks = |show: &mut Show| {
        let under = |col| cell(col, 2).centre() - ivec2(0, 2);
        let places = [under(2), cell(6, 1).centre(), cell(8, 1).centre(), under(10)];
        places.map(|at| show.pixels(Rect::new(at.x - 3, at.y - 3, 7, 7)))
    };
    let [lever, gate, other_gate, other_lever] = marks(&mut show);
    assert!(lever == gate && other_lever == other_gate && gate != other_gate);
    let [lit_lever, lit_gate, ..] = marks(show.hold(1, SHOOT).hold(90, NONE));
    assert!(lit_lever == lit_gate && lit_gate != gate);
}

#[test]
fn a_gate_has_a_mark_if_a_flood_works_it_and_none_if_a_zone_does() {
    let [by_flood, by_zone, by_lever] = ["flood", "zone", "lever"].map(|kind| {
        let legend = format!("{WIRED}F = {{ kind = '{kind}', sends = 'a' }}");
        show("", &legend, &["...........", "@.F...G....", "###########"]).pixels(cell(6, 1))
    });
    assert!(by_flood == by_lever && by_flood != by_zone);
}

#[test]
fn a_far_gate_is_heard_once_and_pointed_to_if_the_hero_worked_it_but_not_if_clockwork_did() {
    let rows =
        |start: &str| [format!("{:.<90}G", ""), format!("{start:.<80}T.........G"), "#".repeat(91)];
    let voices = |start: &str, timer: &str| {
        let legend = format!("T = {{ kind = 'timer', seconds = 1, {timer} }}");
        let mut scene = wired(&legend, &rows(start).each_ref().map(String::as_str));
        let was_open = scene.wait(5).is_open();
        scene.until(RIGHT, |scene| scene.is_open() != was_open);
        let (mut audio, _output) = Audio::new(Assets);
        view::sound(&scene, &mut audio);
        audio.voices()
    };
    assert_eq!(voices("@.L#", "needs = 'b'"), 1);
    assert_eq!(voices("@#", "needs = 'not a', sends = 'a'"), 0);

    let legend = format!("{WIRED}T = 'grass'");
    let mut show = show("", &legend, &rows("@..L").each_ref().map(String::as_str));
    let at_edge = |show: &mut Show| show.count(Rect::new(SIZE.x - 32, -8, 32, 40), &[0x2fd0b5]);
    assert_eq!(at_edge(&mut show), 0);
    assert!(at_edge(show.hold(1, SHOOT).hold(30, NONE)) > 10);
    assert_eq!(at_edge(show.hold(90, NONE)), 0);
}

#[test]
fn a_camera_zone_holds_the_view_while_the_hero_is_in_it_and_its_needs_is_met() {
    let corners = |needs: &str| {
        let legend = format!("{WIRED}C = {{ kind = 'camera', needs = '{needs}' }}");
        let row = format!("{:.<20}{:C<30}{:.<40}", "@", "", "");
        let mut show = show("", &legend, &[&row, &"#".repeat(90)]);
        [180, 120, 120].map(|ticks| show.hold(ticks, RIGHT).corner().x)
    };
    let (held, free) = (corners(""), corners("a"));
    assert_eq!(held[..2], [20 * 16; 2]);
    assert!(free[0] < free[1] && (held[2] - free[2]).abs() < 8, "{held:?} {free:?}");
}

#[test]
fn a_secret_looks_just_like_ground_until_the_hero_is_in_it() {
    let rows = |room: &str| {
        [
            "............".into(),
            "....########".into(),
            format!("@...{room}###"),
            "#".repeat(12),
            ".".repeat(12),
        ]
    };
    let [mut secret, mut ground] = ["ss$ss", "#####"]
        .map(|room| show("", "s = 'secret'", &rows(room).each_ref().map(String::as_str)));
    let hill = cell(3, 0).union(cell(11, 3));
    assert!(secret.pixels(hill) == ground.pixels(hill));
    let shows_gem = |show: &mut Show| {
        show.pixels(cell(6, 2)).iter().any(|&[red, _, blue, _]| red < 90 && blue > 140)
    };
    assert!(!shows_gem(&mut secret) && shows_gem(secret.hold(30, RIGHT).hold(30, NONE)));
    assert!(!shows_gem(secret.hold(40, LEFT).hold(30, NONE)));
}

#[test]
fn in_the_dark_a_secret_stops_light_as_ground_does_until_the_hero_is_in_it() {
    let [mut secret, mut ground] = ["ssslss", "######"].map(|room| {
        let rows = ["...#########", &format!("@..{room}###"), "############"];
        show("dark = true\n", "s = 'secret'\nl = 'lamp'", &rows)
    });
    let hill = cell(3, 0).union(cell(11, 2));
    assert!(secret.pixels(hill) == ground.pixels(hill));
    let far_end = |show: &mut Show| show.hold(25, RIGHT).hold(30, NONE).brightness(cell(8, 1));
    assert!(far_end(&mut secret) > far_end(&mut ground));
}
