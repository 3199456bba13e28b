//! The assists that change play. Each is a button that is held while it is on.

use hbf::play::Outcome;
use hbf::rules::buttons::{ENDLESS_AIR, ENDLESS_LIVES, INVINCIBLE};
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
