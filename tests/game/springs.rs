//! Springs.

use bb_engine::prelude::*;

use crate::scene::*;

fn shaft(legend: &str, bottom: &[&str]) -> Scene {
    scene(legend, &[&["."; 12], bottom].concat())
}

/// The greatest height of a sprite's feet over the floor.
fn peak(scene: &mut Scene, kind: &str, held: impl Into<Buttons>) -> i32 {
    let floor = scene.world.tiles.bounds().bottom() - 16;
    scene
        .watch(120, held, |scene| floor - scene.the(kind).rect().bottom())
        .into_iter()
        .max()
        .unwrap()
}

#[test]
fn a_spring_lifts_the_hero_six_tiles_and_never_eight_whatever_he_holds() {
    let dropped = shaft("", &["@", "s", "#"]);
    let spring = dropped.the("spring").rect().h;
    for pressed_at in 0..30 {
        let height = peak(dropped.clone().wait(pressed_at), "hero", JUMP);
        assert!(
            (6 * 16 + spring..8 * 16).contains(&height),
            "{height} px, jump pressed at {pressed_at}"
        );
    }
    assert!(peak(&mut dropped.clone(), "hero", NONE) >= 6 * 16 + spring);
}

#[test]
fn walking_into_a_spring_is_as_good_as_landing_on_it() {
    let landing = peak(&mut shaft("", &["@", "s", "#"]), "hero", NONE);
    assert_eq!(peak(&mut shaft("", &["@s", "##"]), "hero", RIGHT), landing);
}

#[test]
fn a_spring_launches_whoever_lands_on_it_with_a_multiple_of_their_own_jump() {
    let launch = |kind: &str, rider: &str| {
        let legend = "m = 'mummy'\ns = { kind = 'spring', power = 2 }";
        let mut scene = shaft(legend, &[rider, "s#.", "###"]);
        scene.until(NONE, |scene| scene.the(kind).vel.y < 0.0);
        -scene.the(kind).vel.y / hbf::registry::named(kind).unwrap().jump
    };
    assert_eq!([launch("hero", "@#."), launch("mummy", "m#@")], [2.0; 2]);
}

#[test]
fn a_spring_works_in_any_gravity() {
    for (gravity, rows, away) in [
        ("up", &["#", "s", "h", ".", "."][..], vec2(0.0, 1.0)),
        ("left", &["sh......"], vec2(1.0, 0.0)),
        ("right", &["......hs"], vec2(-1.0, 0.0)),
    ] {
        let legend = format!(
            "h = {{ kind = 'hero', gravity = '{gravity}' }}\ns = {{ kind = 'spring', gravity = '{gravity}' }}"
        );
        let mut scene = scene(&legend, rows);
        assert!(
            scene.until(NONE, |scene| scene.hero().screen_vel().dot(away) > 8.0) < 15,
            "{gravity}"
        );
    }
}

#[test]
fn a_spring_does_nothing_to_one_who_meets_it_from_below_or_has_no_room_over_it() {
    for (rows, held) in [
        (&["#", "s", ".", "@", "#"][..], Buttons::from(JUMP)),
        (&["####", "@s..", "####"], RIGHT.into()),
    ] {
        let mut scene = scene("", rows);
        let thrown = scene.watch(90, held, |scene| scene.the("spring").look.animation == "bounce");
        assert!(!thrown.contains(&true) && scene.hero().on_ground(), "{rows:?}");
    }
}
