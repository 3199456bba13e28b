//! Mummies, and through them what all organic enemies share.

use bb_engine::prelude::*;

use crate::scene::*;

const MUMMY: &str = "m = 'mummy'";

/// The animations of a mummy that starts on the left, and how far right it gets.
fn patrol(rows: &[&str]) -> (Vec<&'static str>, i32) {
    let mut scene = scene(MUMMY, &[&["@", "#", ".", ".", "."], rows].concat());
    let seen = scene.watch(600, NONE, |scene| {
        (scene.the("mummy").look.animation.as_str(), scene.the("mummy").rect().x)
    });
    (seen.iter().map(|seen| seen.0).collect(), seen.iter().map(|seen| seen.1).max().unwrap() / 16)
}

#[test]
fn a_mummy_jumps_gaps_and_steps_with_its_own_jump_animation() {
    for rows in [
        &["m.........", "###.######"][..],
        &["m.........", "###...####"],
        &["m...######", "##########"],
        &["....######", "m...######", "##########"],
    ] {
        let (animations, reached) = patrol(rows);
        assert!(animations.contains(&"jump") && reached == 9, "{rows:?}");
    }
}

#[test]
fn a_mummy_turns_back_at_what_it_cannot_jump() {
    for rows in [&["m.........", "####.....#"][..], &["....#", "....#", "m...#", "##########"]] {
        let (animations, reached) = patrol(rows);
        assert!(!animations.contains(&"jump") && reached == 3, "{rows:?}");
    }
}

#[test]
fn a_mummy_walks_over_a_hill() {
    let (animations, reached) = patrol(&["..../\\....", "m../##\\...", "##########"]);
    assert!(animations[5..].iter().all(|animation| *animation == "walk") && reached == 9);
}

#[test]
fn an_enemy_stands_calmly_on_a_narrow_carrier() {
    let mut scene = scene(MUMMY, &[&["."; 20][..], &["m.@", "o.#"]].concat());
    let poses = scene.wait(10).watch(200, NONE, |scene| {
        let mummy = scene.the("mummy");
        (mummy.facing, mummy.rect().x, mummy.look.animation.as_str())
    });
    assert!(poses.iter().all(|pose| *pose == (Facing::Right, poses[0].1, "idle")));
}

#[test]
fn a_mummy_kills_the_hero_that_it_walks_into() {
    assert_eq!(scene(MUMMY, &["m..@", "####"]).wait(50).deaths(), 1);
}

#[test]
fn an_organic_enemy_dies_in_blood_to_an_arrow_or_a_stomp() {
    for (rows, held) in [
        (&["@...m.", "######"][..], Buttons::from(SHOOT)),
        (&["@#", ".#", ".#", ".#", "m#", "##"], NONE),
    ] {
        let mut scene = scene("m = { kind = 'mummy', jumps = false }", rows);
        scene.until(held, |scene| scene.count("mummy") == 0);
        assert!(scene.showed("blood"));
        assert_eq!(scene.wait(30).deaths(), 0);
    }
}

#[test]
fn a_stomp_bounces_him_higher_with_jump_held() {
    let bounce = |held: Buttons| {
        let mut scene = scene(MUMMY, &[".#", ".#", "@#", ".#", "m#", "##"]);
        scene.until(held, |scene| scene.count("mummy") == 0);
        scene.watch(30, held, |scene| 66 - scene.hero().rect().bottom()).into_iter().max().unwrap()
    };
    let (low, high) = (bounce(NONE), bounce(JUMP.into()));
    assert!(low >= 12 && high >= 48, "{low} and {high}");
}
