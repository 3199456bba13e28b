//! The assists that change play. Each is a button that is held while it is on.

use bb_engine::prelude::Buttons;
use hbf::play::{Outcome, Reprieve};
use hbf::rules::buttons::{ENDLESS_AIR, ENDLESS_LIVES, INVINCIBLE, RETRY};
use hbf::rules::{Fate, Hbf};

use crate::scene::*;

const SPIKE: &str = "x = { kind = 'spike', hides = false }";

#[test]
fn an_invincible_hero_walks_through_what_would_kill_him() {
    for (held, deaths) in [(RIGHT.into(), 1), (RIGHT | INVINCIBLE, 0)] {
        let mut scene = scene(SPIKE, &["@..x..D", "#######"]);
        scene.until(held, |scene| scene.world.state.fate != Fate::Alive);
        assert_eq!(scene.deaths(), deaths);
    }
}

#[test]
fn with_endless_lives_or_invincibility_a_fall_costs_no_life() {
    for assist in [ENDLESS_LIVES, INVINCIBLE] {
        let mut scene = scene("", &["@.........", "#........."]);
        scene.until(RIGHT | assist, |scene| scene.deaths() > Hbf::LIVES);
        assert_eq!((scene.outcome(), scene.world.state.lives), (Outcome::Playing, Hbf::LIVES));
    }
}

#[test]
fn with_endless_air_he_never_drowns() {
    for (held, deaths) in [(NONE, 1), (ENDLESS_AIR.into(), 0)] {
        let mut scene = scene("", &["~~~", "~~~", "~@~", "###"]);
        assert_eq!(scene.hold(Hbf::FULL_AIR.0 + 30, held).deaths(), deaths);
    }
}

/// Whether the retry is on offer after holding each of these for so many ticks.
fn offers<const N: usize>(mut scene: Scene, script: [(u32, Buttons); N]) -> [bool; N] {
    let mut reprieve = Reprieve::default();
    script.map(|(ticks, held)| {
        for _ in 0..ticks {
            reprieve.tick(&scene, held);
            scene.hold(1, held);
        }
        reprieve.stuck_for().is_some()
    })
}

#[test]
fn the_retry_is_offered_to_a_hero_who_stays_where_he_would_have_died_until_he_takes_it() {
    let pit = ["@....", "#..##", "#..##", "#..##", "#..##", "#x.##", "#####"];
    let (wait, right) = (INVINCIBLE.into(), RIGHT | INVINCIBLE);
    // He lands on the spike, and then steps off it.
    let script = [(200, wait), (8, right), (60, wait), (140, right), (2, RETRY | INVINCIBLE)];
    assert_eq!(offers(scene(SPIKE, &pit), script), [false, false, false, true, false]);
}

#[test]
fn the_retry_is_not_offered_to_one_who_walks_on_through() {
    let (row, floor) = (format!("@..xx{}", ".".repeat(30)), "#".repeat(35));
    let script = [(100, RIGHT | INVINCIBLE), (200, INVINCIBLE.into())];
    assert_eq!(offers(scene(SPIKE, &[&row, &floor]), script), [false; 2]);
}

#[test]
fn with_endless_air_the_retry_is_offered_only_after_he_would_have_drowned() {
    let script = [Hbf::FULL_AIR.0, 200].map(|ticks| (ticks, ENDLESS_AIR.into()));
    assert_eq!(offers(scene("", &["###", "~~~", "~@~", "###"]), script), [false, true]);
}
