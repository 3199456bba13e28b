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

/// All that a tick can hold, in the order that replays write them.
pub const ALL: [Button; 7] = [LEFT, RIGHT, UP, DOWN, JUMP, SHOOT, RETRY];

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
        .bind(REWIND, [Key::C, Key::LeftShift])
        .bind(LEFT, [Pad::Left, Pad::StickLeft])
        .bind(RIGHT, [Pad::Right, Pad::StickRight])
        .bind(UP, [Pad::Up, Pad::StickUp])
        .bind(DOWN, [Pad::Down, Pad::StickDown])
        .bind(JUMP, [Pad::South])
        .bind(SHOOT, [Pad::West, Pad::East])
        .bind(RETRY, [Pad::Select])
        .bind(REWIND, [Pad::LeftShoulder, Pad::LeftTrigger])
}
