//! The game's collision layers, and which of them meet.

use bb_engine::{CollisionMatrix, Layer, Layers};

/// Meets nothing: a hidden spike, a dying hero.
pub const APART: Layer = Layer::new(0);
/// The hero.
pub const HERO: Layer = Layer::new(1);
/// Enemies that move or can be shot.
pub const ENEMY: Layer = Layer::new(2);
/// Fixed dangers that only the hero need fear.
pub(crate) const HAZARD: Layer = Layer::new(3);
/// Arrows in flight.
pub(crate) const ARROW: Layer = Layer::new(4);
/// What is stood on and does not fall: springs, trap doors, blocks.
pub const SOLID: Layer = Layer::new(5);
/// Bubbles.
pub const BUBBLE: Layer = Layer::new(6);
/// What is stood on and also falls, such as a ball.
pub(crate) const PROP: Layer = Layer::new(7);
/// Pick-ups, doors and markers: only the hero touches them.
pub(crate) const MARKER: Layer = Layer::new(8);
/// What acts on any body that enters it.
pub(crate) const ZONE: Layer = Layer::new(9);
/// What the hero can work by a touch or an arrow.
pub(crate) const SWITCH: Layer = Layer::new(10);
/// Enemies that can be shot but that nothing moves or turns.
pub(crate) const TURRET: Layer = Layer::new(11);
/// Bombs: bodies that are stood on, pushed and shot.
pub(crate) const BOMB: Layer = Layer::new(12);
/// Moving platforms, which turn back at what is [`SOLID`].
pub const PLATFORM: Layer = Layer::new(13);
/// What bends as things pass.
pub(crate) const PLANT: Layer = Layer::new(14);
/// Crates: bodies that are solid on every side, and are pushed.
pub const CRATE: Layer = Layer::new(15);

/// What falls, rides and obeys gravity zones.
pub const BODIES: Layers = Layers::of(&[HERO, ENEMY, PROP, BOMB, CRATE]);
/// What an arrow stops at.
pub const TARGETS: Layers = Layers::of(&[ENEMY, TURRET, BUBBLE, SWITCH, BOMB, CRATE]);
/// What a laser or lava hurts.
pub(crate) const BURNED: Layers = Layers::of(&[HERO, ENEMY, TURRET, BOMB]);

/// The matrix of every level.
pub fn matrix() -> CollisionMatrix {
    let mut matrix = CollisionMatrix::default();
    matrix
        .touch(HERO, ENEMY | HAZARD | MARKER | SWITCH)
        .touch(ENEMY, ENEMY)
        .touch(HERO | ENEMY, TURRET)
        .block(HERO | ENEMY, BOMB)
        .block(BOMB | CRATE, BUBBLE | PROP)
        .block(CRATE, BOMB)
        .block(BODIES, CRATE)
        .touch(ARROW, TARGETS)
        .touch(BODIES, ZONE)
        .touch(BODIES | ARROW, PLANT)
        .block(BODIES, PLATFORM)
        .block(PLATFORM, SOLID)
        .block(HERO | ENEMY, BUBBLE | PROP)
        .block(BODIES | ARROW | BUBBLE, SOLID);
    matrix
}
