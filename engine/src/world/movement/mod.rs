//! Moving boxes among tiles, dirt and each other.
//!
//! A box is swept one axis at a time, so nothing tunnels at any speed. Every rule here is stated
//! relative to the sprite's frame or to the direction of travel, never to the screen. That is why a
//! scene turned by a quarter, with its gravity, plays out as the same scene turned.
//!
//! The rules of a move are in `advance` and `along`, written once against a [`mover::Mover`].

mod advance;
mod along;
mod bounce;
mod calls;
mod follow;
mod mover;
mod obstacle;
mod probe;
mod push;
mod slopes;
mod solids;
mod travel;
mod turn;

pub use self::bounce::Bounce;
pub(super) use self::obstacle::Met;
pub use self::obstacle::{Hit, Moved, Obstacle};
pub use self::push::Pushable;
