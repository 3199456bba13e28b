//! What a controller did in one tick.

use crate::geom::Vec2;
use crate::world::Moved;

/// What a controller did in one tick, for a game to answer with sound, dust and the like.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Events {
    /// It jumped.
    pub jumped: Option<JumpFrom>,
    /// It came down on its feet, at this speed. Sinking or climbing to the ground is no landing.
    pub landed: Option<f32>,
    /// It dropped through a one-way platform.
    pub dropped_through: bool,
    /// It swam a stroke.
    pub stroked: bool,
    /// It set off on a dash, along this unit vector on the screen.
    pub dashed: Option<Vec2>,
    /// What its move ran into.
    pub moved: Moved,
}

/// What a jump pushed off from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JumpFrom {
    /// The ground, or the air within coyote time.
    Ground,
    /// A ladder.
    Ladder,
    /// The surface of water.
    Water,
    /// A wall.
    Wall,
    /// Nothing: a double jump.
    Air,
}
