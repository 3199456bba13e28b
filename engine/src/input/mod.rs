//! From keys and pads to the buttons that a tick sees, and from a recording to the same.

mod buttons;
mod controls;
mod device;
mod replay;

pub use buttons::{Button, Buttons, Input};
pub use controls::Controls;
pub use device::{DeviceEvent, Key, Mouse, Pad, PadAxis, PadEvent, PadId, Source, TouchPhase};
pub use replay::{Header, Replay};
