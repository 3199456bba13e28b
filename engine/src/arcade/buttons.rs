//! Six buttons that are enough for many games. A game's own can start at index 6.

use crate::input::{Button, Controls, Key, Pad};

/// The left arrow, A, or left on a pad.
pub const LEFT: Button = Button::new(0, "left");
/// The right arrow, D, or right on a pad.
pub const RIGHT: Button = Button::new(1, "right");
/// The up arrow, W, or up on a pad.
pub const UP: Button = Button::new(2, "up");
/// The down arrow, S, or down on a pad.
pub const DOWN: Button = Button::new(3, "down");
/// Space, Z, or a pad's south button.
pub const JUMP: Button = Button::new(4, "jump");
/// X, the left Shift, or a pad's west button.
pub const FIRE: Button = Button::new(5, "fire");

/// The four ways, for [`Input::direction`](crate::input::Input::direction).
pub const MOVE: [Button; 4] = [LEFT, RIGHT, UP, DOWN];
/// Runs time backward in an arcade that has a [rewind](super::Arcade::rewind). No tick sees it.
pub const REWIND: Button = Button::new(31, "rewind");

/// The usual bindings of the six buttons.
pub fn controls() -> Controls {
    let bindings: [(_, _, &[Pad]); 6] = [
        (LEFT, [Key::Left, Key::A], &[Pad::Left, Pad::StickLeft]),
        (RIGHT, [Key::Right, Key::D], &[Pad::Right, Pad::StickRight]),
        (UP, [Key::Up, Key::W], &[Pad::Up, Pad::StickUp]),
        (DOWN, [Key::Down, Key::S], &[Pad::Down, Pad::StickDown]),
        (JUMP, [Key::Space, Key::Z], &[Pad::South]),
        (FIRE, [Key::X, Key::LeftShift], &[Pad::West]),
    ];
    bindings.into_iter().fold(Controls::default(), |controls, (button, keys, pads)| {
        controls.bind(button, keys).bind(button, pads.iter().copied())
    })
}
