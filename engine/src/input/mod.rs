//! From keys, mice and pads to the input that a tick sees, and from a recording to the same.

mod analog;
mod bindings;
mod buttons;
mod controls;
mod device;
mod labels;
mod players;
mod replay;
mod replay_text;
mod tick;

pub use bindings::{Bindings, Refusal};
pub use buttons::{Button, Buttons};
pub use controls::Controls;
pub use device::{
    Device, DeviceEvent, Key, Mouse, Pad, PadAxis, PadEvent, PadId, Source, TouchPhase,
};
pub use players::Players;
pub use replay::{Header, Replay};
pub use tick::{Input, InputValue, Player, PlayerInput, Stick, TickInput};
