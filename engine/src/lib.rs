//! A 2D sprite engine for pixel-art games.
//!
//! The simulation is a plain value: a [`World`] knows no window, clock or file, clones cheaply, and
//! gives the same result for the same buttons. So a game can be tested with no display, replayed,
//! [rewound](Timeline) or [searched](search).
//!
//! | To | Start at |
//! |---|---|
//! | Have a game in a window at once | [`arcade`] |
//! | Give it screens and saves of its own | [`app`], [`ui`] and [`store`] |
//! | Write its rules | [`World`], [`Behaviour`], [`Sprite`] and the [`prelude`] |
//! | Run, jump, climb, swim and dash | [`platformer`] |
//! | Have a million bullets | [`swarm`] |
//! | Build its levels | [`tiles`], [`tiled`], [`terrain`], [`grid`] and [`path`] |
//! | Show and sound it in a loop of your own | [`draw`], [`sheets`], [`audio`], [`input`] and [`backend`] |
//!
//! The features `window`, `speakers`, `gamepad` and `hot-reload` are on by default. Without them the engine still
//! steps, draws into an image and mixes into a buffer. The feature `parallel` spreads a large
//! swarm over the processor's cores, and `netplay` adds the module of that name.

// These macros panic on a stream that has been closed. `backend::report` does not.
#![deny(clippy::print_stderr, clippy::print_stdout)]
// `pub` is for what a user can reach. A build with less in it reaches less, so it is not held to that.
#![cfg_attr(
    all(target_os = "linux", feature = "window", feature = "formats"),
    warn(unreachable_pub)
)]

pub mod app;
pub mod arcade;
pub mod audio;
pub mod backend;
mod bits;
mod collision;
mod colour;
pub mod draw;
pub mod files;
pub mod geom;
pub mod grid;
pub mod hash;
mod index;
pub mod input;
mod intern;
pub mod limits;
mod memory;
pub mod names;
#[cfg(feature = "netplay")]
pub mod netplay;
pub mod path;
pub mod platformer;
mod random;
pub mod search;
pub mod sheets;
mod simulation;
pub mod store;
pub mod swarm;
pub mod terrain;
pub mod tiled;
pub mod tiles;
pub mod time;
pub mod tween;
pub mod ui;
mod world;

pub use collision::{CollisionMatrix, Layer, Layers};
pub use intern::Name;
pub use random::Kiss;
pub use simulation::{Desync, Rewind, Simulation, Timeline, sync_test};
pub use world::*;

#[cfg(all(doctest, feature = "window"))]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(all(doctest, feature = "netplay"))]
#[doc = include_str!("../../docs/netplay.md")]
struct NetplayPage;

/// What a file of game rules usually needs.
pub mod prelude {
    pub use crate::colour::Colour;
    pub use crate::geom::{
        Cell, Circle, Dir, Gravity, IVec2, Ray, Rect, Vec2, angle_of, heading, ivec2, vec2,
    };
    pub use crate::grid::{Diamond, Grid, GridSize, Moves, Route, Sentence, Snail};
    pub use crate::input::{Button, Buttons, InputValue, Player, PlayerInput, Stick, TickInput};
    pub use crate::path::{Follower, Path, PathEnd};
    pub use crate::swarm::{AtSprite, AtWall, Chase, Member, Swarm, SwarmHit, SwarmId};
    pub use crate::terrain::Terrain;
    pub use crate::tiles::{Shape, Tile, TileMap};
    pub use crate::time::Ticks;
    pub use crate::tween::{Ease, Tween};
    pub use crate::{
        Behaviour, Bounce, Clips, Distortion, Facing, FrameEvent, Game, Kiss, Layer, Layers, Moved,
        Notice, Obstacle, Pushable, Sprite, SpriteId, Strike, Surface, Weight, World,
    };
}
