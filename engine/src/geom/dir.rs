//! The four directions, the five gravities, and the frames that they define.

use glam::{IVec2, Vec2, ivec2, vec2};
use serde::{Deserialize, Serialize};

/// A direction on the screen.
///
/// A direction also names a *frame*: the screen turned so that this direction is down. In a frame,
/// `x` runs along the floor and `y` is the way things fall. Frames are rotations, never mirror images.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dir {
    /// Toward larger `y`.
    #[default]
    Down,
    /// Toward smaller `x`.
    Left,
    /// Toward smaller `y`.
    Up,
    /// Toward larger `x`.
    Right,
}

impl Dir {
    /// All four, clockwise from down.
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Up, Self::Right];

    /// One pixel in this direction.
    #[inline]
    pub fn vec(self) -> IVec2 {
        static UNITS: [IVec2; 4] = [ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1), ivec2(1, 0)];
        UNITS[self as usize]
    }

    /// This direction after some quarter turns clockwise. A negative number turns the other way.
    #[inline]
    pub fn turned(self, quarters: i32) -> Self {
        match (self as i32).wrapping_add(quarters) & 3 {
            0 => Self::Down,
            1 => Self::Left,
            2 => Self::Up,
            _ => Self::Right,
        }
    }

    /// The quarter turns clockwise, 0 to 3, that take [`Dir::Down`] to this direction.
    #[inline]
    pub fn quarters(self) -> i32 {
        self as i32
    }

    /// The other way.
    #[inline]
    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    /// Whether this is left or right.
    #[inline]
    pub fn is_horizontal(self) -> bool {
        self as u8 & 1 != 0
    }

    /// Where `local`, a direction in this frame, points on the screen.
    #[inline]
    pub fn dir_to_screen(self, local: Dir) -> Dir {
        local.turned(self.quarters())
    }

    /// Where `screen`, a direction on the screen, points in this frame.
    #[inline]
    pub fn dir_to_local(self, screen: Dir) -> Dir {
        screen.turned(-self.quarters())
    }

    /// A vector in this frame as a vector on the screen.
    #[inline]
    pub fn to_screen(self, local: Vec2) -> Vec2 {
        match self {
            Self::Down => local,
            Self::Left => vec2(-local.y, local.x),
            Self::Up => -local,
            Self::Right => vec2(local.y, -local.x),
        }
    }

    /// A vector on the screen as a vector in this frame.
    #[inline]
    pub fn to_local(self, screen: Vec2) -> Vec2 {
        Self::Down.turned(-self.quarters()).to_screen(screen)
    }
}

/// Which way a sprite falls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gravity {
    /// Toward the bottom of the screen.
    #[default]
    Down,
    /// Toward the top of the screen.
    Up,
    /// Toward the left of the screen.
    Left,
    /// Toward the right of the screen.
    Right,
    /// It floats, and keeps the frame that it had.
    None,
}

impl Gravity {
    /// The way it pulls, if it does.
    #[inline]
    pub fn dir(self) -> Option<Dir> {
        match self {
            Self::Down => Some(Dir::Down),
            Self::Up => Some(Dir::Up),
            Self::Left => Some(Dir::Left),
            Self::Right => Some(Dir::Right),
            Self::None => None,
        }
    }
}

impl From<Dir> for Gravity {
    fn from(dir: Dir) -> Self {
        [Self::Down, Self::Left, Self::Up, Self::Right][dir as usize]
    }
}
