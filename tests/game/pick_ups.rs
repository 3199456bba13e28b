//! Gems, lives, the shield, the princess and air vents.

use hbf::play::Outcome;
use hbf::rules::Hbf;

use crate::scene::*;

const CAST: &str =
    "x = { kind = 'spike', hides = false }\nS = 'shield'\nm = 'mummy'\nV = 'air_vent'";

#[test]
fn gems_are_kept_over_a_death_and_cannot_be_taken_twice() {
    let mut scene = scene(CAST, &["@$!.$.x.$", "#########"]);
    for returns in 1..=2 {
        scene.hold(1, SHOOT).wait(60).until(RIGHT, |scene| scene.returns() == returns);
        assert_eq!((scene.world.state.gems, scene.count("gem")), (2, 1));
    }
}

#[test]
fn a_life_is_gained_once_however_often_he_goes_back() {
    let mut scene = scene("", &["@.+.", "####"]);
    assert_eq!(scene.hold(30, RIGHT).world.state.lives, 4);
    assert_eq!(scene.hold(1, RETRY).hold(30, RIGHT).world.state.lives, 4);
}

#[test]
fn a_shield_kills_the_enemies_that_it_touches_except_indestructible_ones() {
    let legend =
        format!("{CAST}\nh = 'hover'\nt = {{ kind = 'titan', facing = 'left', speed = 0.5 }}");
    let mut scene = scene(&legend, &[".", "@S..m..h.....t..x.", "##################"]);
    scene.hold(150, RIGHT);
    let left = ["mummy", "hover", "titan", "spike"].map(|kind| scene.count(kind));
    assert_eq!((left, scene.deaths()), ([0, 0, 1, 1], 0));
    assert!(scene.hero().rect().x > scene.the("spike").rect().x);
}

#[test]
fn a_shield_lasts_eight_seconds_and_is_there_again_after_a_death() {
    let mut scene = scene(CAST, &["@Sx#", "####"]);
    scene.until(RIGHT, |scene| scene.count("shield") == 0);
    assert_eq!(scene.until(RIGHT, |scene| scene.deaths() == 1), 480);
    scene.until(NONE, |scene| scene.returns() == 1);
    assert_eq!(scene.count("shield"), 1);
}

#[test]
fn reaching_the_princess_ends_the_level_with_or_without_the_keys() {
    let mut scene = scene("", &["k.@..P", "######"]);
    scene.until(RIGHT, |scene| scene.outcome() == Outcome::Won);
    assert!(scene.hero().rect().overlaps(scene.the("princess").rect()));
    assert_eq!(scene.wait(1).the("princess").look.animation, "cheer");
}

#[test]
fn a_vent_refills_air_but_not_from_afar() {
    let mut scene = scene(CAST, &["~~~~~", "~@~~V", "#####"]);
    assert_eq!(scene.wait(360).world.state.air_percent(), 50);
    assert_eq!(scene.hold(90, RIGHT).world.state.air, Hbf::FULL_AIR);
    assert_eq!((scene.wait(900).world.state.air, scene.deaths()), (Hbf::FULL_AIR, 0));
}

#[test]
fn a_short_shield_lasts_its_own_time_and_comes_back_as_short() {
    let mut scene = scene("S = { kind = 'shield', seconds = 2 }", &["@.S...", "######"]);
    for _ in 0..2 {
        scene.until(RIGHT, |scene| scene.count("shield") == 0);
        assert!((119..=120).contains(&scene.world.state.shield.0));
        scene.hold(1, hbf::rules::buttons::RETRY);
    }
}
