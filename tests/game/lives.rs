//! Deaths, lives, retries, and coming back to the last flag.

use std::collections::BTreeSet;

use bb_engine::prelude::*;
use hbf::play::Outcome;

use crate::scene::*;

const SPIKE: &str = "x = { kind = 'spike', hides = false }";

#[test]
fn a_death_costs_a_life_is_animated_and_he_is_back_within_a_second() {
    let mut scene = scene(SPIKE, &["@..x", "####"]);
    let start = scene.hero().rect();
    scene.until(RIGHT, |scene| scene.deaths() == 1);
    assert_eq!(
        (scene.world.state.lives, scene.wait(20).hero().look.animation.as_str()),
        (2, "die")
    );
    assert!(scene.until(NONE, |scene| scene.hero().rect() == start) < 40);
    assert_eq!(scene.world.state.lives, 2);
}

#[test]
fn with_no_lives_left_the_run_is_lost() {
    let mut scene = scene("", &["@", "."]);
    scene.until(NONE, |scene| scene.outcome() == Outcome::Lost);
    assert_eq!((scene.deaths(), scene.world.state.lives), (3, 0));
    assert_eq!(scene.hold(1, RETRY).outcome(), Outcome::Lost);
}

#[test]
fn a_checkpoint_brings_back_the_level_as_it_was_there() {
    let mut scene = scene(SPIKE, &["@k..!..k..x", "###########"]);
    scene.until(RIGHT, |scene| scene.deaths() == 1);
    assert_eq!(scene.world.state.keys, 2);
    scene.until(NONE, |scene| scene.returns() == 1);
    assert_eq!((scene.world.state.keys, scene.count("key")), (1, 1));
    assert_eq!(
        (scene.hero().foot(), scene.hero().vel),
        (scene.the("checkpoint").foot(), Vec2::ZERO)
    );
}

#[test]
fn retry_goes_back_at_once_costs_nothing_and_is_not_repeated_by_holding_it() {
    let mut scene = scene("", &["@......", "#######"]);
    let start = scene.hero().rect();
    assert_eq!(scene.hold(20, RIGHT).hold(1, RETRY).hero().rect(), start);
    scene.hold(20, RETRY | RIGHT);
    assert_eq!((scene.returns(), scene.deaths(), scene.world.state.lives), (1, 0, 3));
}

#[test]
fn no_id_is_used_twice_in_a_run_that_goes_back() {
    let mut scene = scene("", &["@......", "#######"]);
    let ids: BTreeSet<_> =
        (0..3).map(|_| scene.hold(1, RETRY).hold(1, SHOOT).the("arrow").serial()).collect();
    assert_eq!(ids.len(), 3);
}

#[test]
fn a_checkpoint_is_taken_by_passing_over_it_but_not_through_a_floor_or_from_high_above() {
    let (air, ledge) = ("#.......", "====....");
    for (between, taken) in [(&[air; 2][..], true), (&[ledge, air], false), (&[air; 7], false)] {
        let mut scene = scene("", &[&["@......."], between, &["#!......", "########"]].concat());
        scene.until(RIGHT, |scene| scene.hero().rect().x > 24);
        assert!(scene.hero().rect().bottom() < scene.the("checkpoint").rect().y);
        assert_eq!(scene.world.state.checkpoint.is_some(), taken, "{between:?}");
    }
}

#[test]
fn a_hero_who_has_come_back_is_safe_until_he_has_been_moved() {
    let legend = "t = 'titan'";
    let mut scene = scene(legend, &["#@!...t#", "########"]);
    scene.until(RIGHT, |scene| scene.deaths() == 1);
    assert!(scene.wait(900).hero().look.visible && scene.deaths() == 1);
    assert_eq!(scene.hold(1, SHOOT).wait(300).deaths(), 2);
}
