#![cfg_attr(feature = "window", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "window"), doc = "A deterministic 2D sprite engine, with no window.")]

pub mod arcade;
pub mod audio;
pub mod backend;
mod collision;
pub mod draw;
pub mod files;
pub mod geom;
pub mod grid;
pub mod hash;
mod index;
pub mod input;
pub mod limits;
pub mod names;
pub mod path;
mod random;
mod rewind;
pub mod search;
pub mod sheets;
pub mod terrain;
pub mod tiled;
pub mod tiles;
pub mod time;
mod world;

pub use collision::{CollisionMatrix, Layer, Layers};
pub use random::Kiss;
pub use rewind::Rewind;
pub use world::*;

/// What a file of game rules usually needs.
pub mod prelude {
    pub use crate::geom::{
        Cell, Circle, Dir, Gravity, IVec2, Ray, Rect, Vec2, heading, ivec2, vec2,
    };
    pub use crate::grid::{Diamond, Grid, GridSize, Moves, Route, Sentence, Snail};
    pub use crate::input::{Button, Buttons};
    pub use crate::path::{Follower, Path, PathEnd};
    pub use crate::terrain::Terrain;
    pub use crate::tiles::{Shape, Tile, TileMap};
    pub use crate::time::Ticks;
    pub use crate::{
        Behaviour, Bounce, Distortion, Facing, Game, Kiss, Layer, Layers, Moved, Notice, Obstacle,
        Sprite, SpriteId, Surface, Weight, World,
    };
}
