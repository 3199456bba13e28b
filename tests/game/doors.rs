//! The door, and the keys that it asks for.

use bb_engine::prelude::*;
use hbf::play::Outcome;

use crate::scene::*;

#[test]
fn the_door_ends_the_level_on_touch() {
    let mut scene = scene("", &["@..D", "####"]);
    let ticks = scene.until(RIGHT, |scene| scene.outcome() == Outcome::Won);
    assert!(scene.hero().rect().overlaps(scene.the("door").rect()));
    assert_eq!(scene.wait(10).ticks(), Ticks(ticks));
}

#[test]
fn the_door_needs_every_key_in_the_level() {
    let mut scene = scene("", &["k..@k.D", "#######"]);
    assert_eq!((scene.hold(60, RIGHT).outcome(), scene.world.state.keys), (Outcome::Playing, 1));
    assert_eq!(scene.the("door").look.animation, "locked");
    assert_eq!(
        (scene.hold(60, LEFT).hold(60, RIGHT).outcome(), scene.world.state.keys),
        (Outcome::Won, 2)
    );
}
