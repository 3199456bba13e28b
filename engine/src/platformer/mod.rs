//! A character controller for platformers, and an eight-way mover for a view from above.
//!
//! A [`Controller`] runs, jumps, climbs and swims, and can slide down walls, jump off them, double
//! jump and dash. Its [`Tuning`] is the feel. Each tick it is given an [`Intent`], from a player or an
//! AI, and answers with [`Events`]. It works in every gravity, and as a field of a behaviour it is
//! cloned, hashed and rewound with the world.

mod body;
mod climb;
mod controller;
mod dash;
mod eight_way;
mod events;
mod intent;
mod jump;
mod run;
mod swim;
mod tuning;
mod wall;

pub use self::controller::{Controller, State};
pub use self::eight_way::EightWay;
pub use self::events::{Events, JumpFrom};
pub use self::intent::Intent;
pub use self::swim::can_breathe;
pub use self::tuning::{Climb, Dash, JumpCut, Swim, Tuning, WallJump};
