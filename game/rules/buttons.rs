//! The player's buttons and their bindings.

use bb_engine::input::{Button, Controls, Key, Pad};

/// Toward the left of the screen, whatever the gravity.
pub const LEFT: Button = Button::new(0, "left");
/// Toward the right of the screen.
pub const RIGHT: Button = Button::new(1, "right");
/// Toward the top of the screen.
pub const UP: Button = Button::new(2, "up");
/// Toward the bottom of the screen.
pub const DOWN: Button = Button::new(3, "down");
/// Jumps, and swims a stroke.
pub const JUMP: Button = Button::new(4, "jump");
/// Shoots an arrow.
pub const SHOOT: Button = Button::new(5, "shoot");
/// Goes back to the last checkpoint.
pub const RETRY: Button = Button::new(6, "retry");

/// Runs time backward. It acts on the run from outside, so no tick or replay holds it.
pub const REWIND: Button = Button::new(7, "rewind");

/// The assist that wards off every attack. An assist is a button that is held for as long as it is
/// on, so a replay and a rewind keep it tick by tick, and a run without one is not changed at all.
pub const INVINCIBLE: Button = Button::new(8, "invincible");
/// The assist that lets the hero breathe under water.
pub const ENDLESS_AIR: Button = Button::new(9, "endless_air");
/// The assist with which a death costs no life.
pub const ENDLESS_LIVES: Button = Button::new(10, "endless_lives");

/// All that the player presses in a tick.
pub const ALL: [Button; 7] = [LEFT, RIGHT, UP, DOWN, JUMP, SHOOT, RETRY];
/// All that keys can be bound to.
pub const BOUND: [Button; 8] = [LEFT, RIGHT, UP, DOWN, JUMP, SHOOT, RETRY, REWIND];
/// The assists that change play.
pub(crate) const ASSISTS: [Button; 3] = [INVINCIBLE, ENDLESS_AIR, ENDLESS_LIVES];
/// The assists with which a death costs no life.
pub(crate) const SPARE_LIVES: [Button; 2] = [INVINCIBLE, ENDLESS_LIVES];
/// All that a tick can hold, in the order that replays write them.
pub(crate) const RECORDED: [Button; 10] =
    [LEFT, RIGHT, UP, DOWN, JUMP, SHOOT, RETRY, INVINCIBLE, ENDLESS_AIR, ENDLESS_LIVES];

/// The usual bindings.
pub fn controls() -> Controls {
    Controls::default()
        .bind(LEFT, [Key::Left, Key::A])
        .bind(RIGHT, [Key::Right, Key::D])
        .bind(UP, [Key::Up, Key::W])
        .bind(DOWN, [Key::Down, Key::S])
        .bind(JUMP, [Key::Space, Key::Z])
        .bind(SHOOT, [Key::X])
        .bind(RETRY, [Key::R])
        .bind(REWIND, [Key::V, Key::LeftShift])
        .bind(LEFT, [Pad::Left, Pad::StickLeft])
        .bind(RIGHT, [Pad::Right, Pad::StickRight])
        .bind(UP, [Pad::Up, Pad::StickUp])
        .bind(DOWN, [Pad::Down, Pad::StickDown])
        .bind(JUMP, [Pad::South])
        .bind(SHOOT, [Pad::West, Pad::East])
        .bind(RETRY, [Pad::Select])
        .bind(REWIND, [Pad::LeftShoulder, Pad::LeftTrigger])
}
